// What the files of this folder share.
#pragma once

#include "render/lighting/clusters.h"
#include "render/lighting/sky.h"
#include "render/shot.h"

#include "sky_shader.h"

typedef struct pc_lighting_state {
    pc_sky_cache skies;
    pc_light_lists lists;
} pc_lighting_state;

typedef struct pc_shot_lighting {
    pc_device_texture *backdrop_cube;
    pc_backdrop_block backdrop;
    const pc_node_record *sun; // The sky's, if it is a light.
    const pc_horizon *horizon; // The environment's, or NULL.

    // These differ between the samples of a still.
    pc_light_struct *common; // For every pixel. The View block has their count.
    pc_clusters clusters;    // The other lights.
} pc_shot_lighting;

// Made on first use.
pc_lighting_state *pc_lighting_state_of(pc_engine *engine, pc_error *err);

// The shot's light of that number. One with no range of its own ends where it no longer shows.
pc_light_struct pc_finite_light(const pc_shot *shot, uint32_t index);

// Fills the fog's part of the View block. `horizon` is NULL with neither a sky nor an environment.
void pc_set_fog(pc_shot *shot, const pc_horizon *horizon);
// The constant of shaders/fog.glsl, as a bit.
uint64_t pc_fog_features(const pc_shot *shot);
