#include "weather/splash.h"

#include "weather/rain.h"
#include "weather/wind.h"

// Water at 20 C, in SI units.
static const float DENSITY = 998, SURFACE_TENSION = 0.0728f, VISCOSITY = 0.001f;

// A large drop's ring, on the thinnest film and in a puddle.
static const float FILM_RING_WIDTH = 0.22f, PUDDLE_RING_WIDTH = 0.6f;
static const float FILM_RING_LIFE = 0.3f, PUDDLE_RING_LIFE = 0.7f;
static const float FILM_RING_BEND = 0.25f;

// Mundo, Sommerfeld and Tropea (1995).
float pc_splash_number(float diameter, float speed) {
    float weber = DENSITY * speed * speed * diameter / SURFACE_TENSION;
    float reynolds = DENSITY * speed * diameter / VISCOSITY;
    return sqrtf(weber * sqrtf(reynolds));
}

// The number goes with the speed to the power of 5/4.
float pc_splash_least_speed(float diameter) {
    return pc_pow(PC_SPLASH_THRESHOLD / pc_splash_number(diameter, 1), 0.8f);
}

// Like the drops, these are a sample of the real number.
uint32_t pc_splash_droplet_count(float splash_number) {
    if (!(splash_number > PC_SPLASH_THRESHOLD)) return 0;
    return (uint32_t)pc_min(2 * sqrtf(splash_number / PC_SPLASH_THRESHOLD), PC_MAX_DROPLETS);
}

bool pc_splashes_reserve(const pc_allocator *allocator, pc_splashes *splashes, size_t droplets, size_t rings,
                         pc_error *err) {
    return pc_array_reserve(allocator, &splashes->droplets, droplets, err)
           && pc_array_reserve(allocator, &splashes->rings, rings, err);
}

void pc_splashes_release(const pc_allocator *allocator, pc_splashes *splashes) {
    pc_release(allocator, splashes->droplets.items);
    pc_release(allocator, splashes->rings.items);
}

// A crown: up and out on every side at a fraction of the speed of impact, leaning as the surface does.
static pc_droplet throw_droplet(const pc_impact *impact, float speed, pc_random *random) {
    const float spread = 0.18f, lean = 0.15f, slowest_rise = 0.12f, fastest_rise = 0.3f, least_size = 0.25f,
                most_size = 0.5f;
    pc_vec3 direction;
    direction.x = pc_random_between(random, -spread, spread) + lean * impact->normal.x;
    direction.y = pc_random_between(random, slowest_rise, fastest_rise);
    direction.z = pc_random_between(random, -spread, spread) + lean * impact->normal.z;
    float diameter = pc_min(impact->drop.diameter, PC_LARGEST_DROP) * pc_random_between(random, least_size, most_size);
    return (pc_droplet){.launch = {impact->drop.position, pc_vec3_scale(direction, speed), diameter},
                        .age = impact->age,
                        .life = 2 * direction.y * speed / PC_GRAVITY};
}

bool pc_splashes_burst(pc_splashes *splashes, const pc_impact *impact, pc_random *random) {
    float speed = fabsf(pc_vec3_dot(impact->drop.velocity, impact->normal));
    uint32_t count = pc_splash_droplet_count(pc_splash_number(impact->drop.diameter, speed));
    for (uint32_t i = 0; i < count && splashes->droplets.count < splashes->droplets.capacity; i++)
        splashes->droplets.items[splashes->droplets.count++] = throw_droplet(impact, speed, random);
    return count > 0;
}

void pc_splashes_ring(pc_splashes *splashes, const pc_impact *impact, float depth, float wetness) {
    if (splashes->rings.count == splashes->rings.capacity) return;
    float size = sqrtf(impact->drop.diameter / PC_LARGE_DROP);
    splashes->rings.items[splashes->rings.count++] = (pc_ring){
        .center = impact->drop.position,
        .age = impact->age,
        .life = pc_mix(FILM_RING_LIFE, PUDDLE_RING_LIFE, depth) * sqrtf(size),
        .last_radius = pc_mix(FILM_RING_WIDTH, PUDDLE_RING_WIDTH, depth) / 2 * size,
        .first_bend = pc_mix(FILM_RING_BEND, 1, depth) * size * wetness,
    };
}

void pc_splashes_step(pc_splashes *splashes) {
    size_t kept = 0;
    for (size_t i = 0; i < splashes->droplets.count; i++) {
        pc_droplet droplet = splashes->droplets.items[i];
        if (droplet.age >= droplet.life) continue;
        droplet.age += (float)PC_STEP;
        splashes->droplets.items[kept++] = droplet;
    }
    splashes->droplets.count = kept;
    kept = 0;
    for (size_t i = 0; i < splashes->rings.count; i++) {
        pc_ring ring = splashes->rings.items[i];
        if (ring.age >= ring.life) continue;
        ring.age += (float)PC_STEP;
        splashes->rings.items[kept++] = ring;
    }
    splashes->rings.count = kept;
}

pc_drop pc_droplet_at(const pc_droplet *droplet, float age) {
    pc_drop drop = droplet->launch;
    drop.position = pc_vec3_add(drop.position, pc_vec3_scale(drop.velocity, age));
    drop.position.y -= PC_GRAVITY * age * age / 2;
    drop.velocity.y -= PC_GRAVITY * age;
    return drop;
}

float pc_droplet_opacity(const pc_droplet *droplet, float age) {
    const float fading_share = 0.4f; // Of its life.
    return pc_min((1 - age / droplet->life) / fading_share, 1);
}

// The short, fast ripples die first, so a ring slows: here to a third of its first speed.
float pc_ring_radius(const pc_ring *ring, float age) {
    float t = age / ring->life;
    return ring->last_radius * t * (3 - t) / 2;
}

float pc_ring_bend(const pc_ring *ring, float age) {
    float left = 1 - age / ring->life;
    return ring->first_bend * left * sqrtf(left);
}
