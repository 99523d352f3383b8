// What a 3D scene remembers of its weather. It is kept as it was when the weather last changed, and worked out from
// there, so that a step costs nothing and the result does not depend on when it is asked for.
#pragma once

#include "weather/soak_table.h"

struct pc_scene_record;

typedef struct pc_climate {
    uint64_t steps, changed_at;
    bool has_history; // Until then, things are as wet as the weather would keep them.
    pc_soak_table wetness;
    double drift[2];    // How far the mean wind had carried the air by then, in x and z.
    pc_vec3 slant;      // The way that a typical drop of the latest rain fell, at length 1.
    float drop_spacing; // 0 suits it to the scene.
} pc_climate;

pc_soak_table pc_scene_soak_table(const struct pc_scene_record *scene);
// How far the mean wind has carried the air at a view's time.
void pc_scene_drift(const struct pc_scene_record *scene, double seconds, double drift[2]);
