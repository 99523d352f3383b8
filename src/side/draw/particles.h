// All of a scene's particles, as one draw of instanced quads.
#pragma once

#include "side/draw/picture.h"

typedef struct pc_particle_batch {
    struct pc_particle_quad *quads;
    uint32_t count;
} pc_particle_batch;

// Works out the light on each, once for every lens.
bool pc_light_particles(pc_picture *picture, pc_error *err);
bool pc_record_particles(const pc_picture *picture, const pc_lens *lens, pc_particle_batch *out, pc_error *err);
// Between passes. The draw is for pc_draw_quads().
bool pc_upload_particles(const pc_picture *picture, const pc_particle_batch *batch, pc_draw *draw, pc_error *err);
