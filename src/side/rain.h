// The rain that a side view's camera sees.
#pragma once

#include "side/moment.h"
#include "weather/splash.h"

struct pc_side_record;

// A drop that has stopped falls on unseen, and returns only when it leaves the view. So a roof takes rain from under
// it without adding any elsewhere.
typedef struct pc_falling_drop {
    pc_drop drop;
    float seen_until; // The share of the latest step for which it showed: above 1 if it still does.
    float response;   // To the wind, over a step.
    float layer;      // Its place among the depths, from 0 to 1.
    float quantile;   // And among the sizes. It keeps both for good, which keeps their distributions exact.
    float shrink;     // The inverse of the scale at its depth.
    pc_box box;       // What the camera sees at that depth.
} pc_falling_drop;

// The part of the world that the drops are spread evenly over.
typedef struct pc_rain_view {
    pc_ground ground;
    pc_side_camera camera;
    float drift; // The farthest that the wind takes a drop in a step.
} pc_rain_view;

// {0} is empty.
typedef struct pc_side_rain {
    PC_ARRAY(pc_falling_drop) drops;
    pc_splashes splashes;
    pc_splashes on_basins; // Only rings, which are drawn with the basins and not on flat water.
    pc_rain_view view;
    bool is_primed;
} pc_side_rain;

void pc_side_rain_release(const pc_allocator *allocator, pc_side_rain *rain);

// These are for a scene that is settled. Until its first step, this one puts its rain in a steady state.
bool pc_side_prime_rain(const pc_allocator *allocator, struct pc_side_record *scene, pc_error *err);
bool pc_side_step_rain(const pc_allocator *allocator, struct pc_side_record *scene, pc_error *err);
// Writes at most pc_rain_drop_count() drops as they are at `blend`, for a camera, and returns their number.
uint32_t pc_side_pose_rain(const struct pc_side_record *scene, const pc_side_camera *camera, float blend,
                           pc_posed_drop *out);
