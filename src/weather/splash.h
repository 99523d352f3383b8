// What a drop leaves where it lands: a burst of droplets, and on water a ring.
#pragma once

#include "base/maths.h"
#include "base/memory.h"
#include "base/random.h"

#include <petrichor/weather.h>

#define PC_SPLASH_THRESHOLD 57.7f // The splash number above which a drop bursts.
#define PC_LARGE_DROP 0.002f      // The diameter for which rings have their stated size.
enum { PC_MAX_DROPLETS = 16 };

typedef struct pc_impact {
    pc_drop drop;   // Where it stopped.
    pc_vec3 normal; // Of what it hit, at length 1.
    float age;      // Seconds since then.
} pc_impact;

// Both are functions of their age, so they can be shown at any time between steps.
typedef struct pc_droplet {
    pc_drop launch;
    float age, life;
} pc_droplet;

typedef struct pc_ring {
    pc_vec3 center;
    float age, life;
    float last_radius, first_bend;
} pc_ring;

// {0} is empty. Nothing is added beyond the room that was reserved.
typedef struct pc_splashes {
    PC_ARRAY(pc_droplet) droplets;
    PC_ARRAY(pc_ring) rings;
} pc_splashes;

// K = We^0.5 Re^0.25, for water that meets a surface at `speed`.
float pc_splash_number(float diameter, float speed);
uint32_t pc_splash_droplet_count(float splash_number);
// The speed along a surface's normal above which a drop bursts.
float pc_splash_least_speed(float diameter);

bool pc_splashes_reserve(const pc_allocator *allocator, pc_splashes *splashes, size_t droplets, size_t rings,
                         pc_error *err);
void pc_splashes_release(const pc_allocator *allocator, pc_splashes *splashes);
// Throws droplets if the drop hit hard enough, and says whether it did.
bool pc_splashes_burst(pc_splashes *splashes, const pc_impact *impact, pc_random *random);
// On water of a depth and a wetness from 0 to 1.
void pc_splashes_ring(pc_splashes *splashes, const pc_impact *impact, float depth, float wetness);
// Ages them all, and forgets those that ended before this step began.
void pc_splashes_step(pc_splashes *splashes);

// Each of these is for an age from 0 to its life.
pc_drop pc_droplet_at(const pc_droplet *droplet, float age);
float pc_droplet_opacity(const pc_droplet *droplet, float age);
float pc_ring_radius(const pc_ring *ring, float age);
float pc_ring_bend(const pc_ring *ring, float age);
