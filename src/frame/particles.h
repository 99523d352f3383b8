// A pool of particles, for either view. It knows how they move, and nothing of where they are drawn.
#pragma once

#include "base/fields.h"
#include "base/maths.h"
#include "base/random.h"

#include <petrichor/particles.h>

extern const pc_field_table pc_spray_fields;

typedef struct pc_particle {
    pc_vec3 position, before, velocity; // `before` is where it was a step ago.
    float age, life;
    float floor;               // The height below which it ends.
    float gravity, kept_speed; // The latter is the share that drag leaves it after a step.
    float size, end_size, trail, emission;
    pc_rgba color, end_color;
    pc_particle_shape shape;
    pc_medium medium;
    bool has_been_in_medium; // A droplet may be born just under the surface, and a bubble just above it.
} pc_particle;

// A ring with the oldest first. {0} is empty, and has no room.
typedef struct pc_particles {
    pc_particle *items;
    uint32_t capacity, first, count;
} pc_particles;

static inline pc_particle *pc_particle_at(const pc_particles *pool, uint32_t index) {
    uint32_t at = pool->first + index;
    return &pool->items[at < pool->capacity ? at : at - pool->capacity];
}

// Keeps the youngest that fit.
bool pc_particles_resize(const pc_allocator *allocator, pc_particles *pool, uint32_t capacity, pc_error *err);

// Where a spray starts. Its own +X and +Y lie along `right` and `up`, which have length 1.
typedef struct pc_nozzle {
    pc_vec3 position, right, up;
} pc_nozzle;

void pc_particles_spray(pc_particles *pool, const pc_spray *spray, const pc_nozzle *nozzle, uint32_t count,
                        pc_random *random);

// Whether there is liquid at a point.
typedef bool pc_is_liquid_function(const void *user, pc_vec3 point);
// Moves them by PC_STEP, and drops those that have ended.
void pc_particles_step(pc_particles *pool, float gravity, pc_is_liquid_function *is_liquid, const void *user);

// A particle at one moment.
typedef struct pc_posed_particle {
    pc_vec3 head, tail;
    float size, emission;
    pc_rgba color;
    pc_particle_shape shape;
} pc_posed_particle;

pc_posed_particle pc_particle_pose(const pc_particle *particle, float blend);
