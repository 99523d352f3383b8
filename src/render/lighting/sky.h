// Skies, baked into environments and kept while they are in use.
#pragma once

#include "base/maths.h"
#include "base/memory.h"
#include "render/environment.h"

#include <petrichor/view.h>

// A sky as one shot sees it.
typedef struct pc_sky_light {
    pc_environment environment; // It lasts for the frame, and has the horizon's scale and rotation.
    pc_horizon horizon;
    pc_vec3 to_sun, sunlight; // The second is in lux. It is 0 for a user's sky.
} pc_sky_light;

// {0} is empty.
typedef struct pc_sky_cache {
    PC_ARRAY(struct pc_baked_sky) entries;
} pc_sky_cache;

bool pc_sky_find(pc_engine *engine, pc_sky_cache *cache, const pc_sky *sky, bool is_still, pc_sky_light *out,
                 pc_error *err);
