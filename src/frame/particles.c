#include "frame/particles.h"

#include "weather/decay.h"

#define PC_FIELD_OWNER pc_spray
static const char *const shapes[] = {"disc", "puff", "bubble", NULL};
static const char *const media[] = {"any", "air", "liquid", NULL};
static const pc_field rows[] = {
    PC_ROW(area, VEC2, 0, PC_FAR, "m", "The width and height of the source."),
    PC_ROW(aim, ANGLE, -PC_FAR, PC_FAR, "degrees", "Counter-clockwise from +X."),
    PC_ROW(spread, ANGLE, 0, 180, "degrees", "To either side of the aim."),
    PC_ROW(speed, NUMBER, 0, 1000, "m/s", "At which they leave."),
    PC_ROW(life, NUMBER, 0, 3600, "s", "How long they last."),
    PC_ROW(variety, NUMBER, 0, 1, "", "Speed, life and size each fall short by a random share of up to this."),
    PC_ROW(gravity, NUMBER, -100, 100, "", "As a share of the scene's; negative rises."),
    PC_ROW(drag, NUMBER, 0, 1000, "1/s", "The share of their speed that they lose each second."),
    PC_ROW(fall, NUMBER, 0, PC_FAR, "m", "They end this far below their source; 0 is no limit."),
    PC_CHOICE_ROW(medium, media, "They end on leaving this, as a droplet falls back and a bubble bursts."),
    PC_CHOICE_ROW(shape, shapes, "A puff thins towards its edge, and a bubble is a bright rim."),
    PC_ROW(size, NUMBER, 0, 1000, "m", "The diameter at birth."),
    PC_ROW(end_size, NUMBER, 0, 1000, "m", "The diameter at the end."),
    PC_ROW(trail, NUMBER, 0, 1, "s", "Each is drawn out over this much of its way."),
    PC_ROW(color, RGBA, 0, PC_BRIGHT, "", "At birth."),
    PC_ROW(end_color, RGBA, 0, PC_BRIGHT, "", "At the end."),
    PC_ROW(emission, NUMBER, 0, PC_BRIGHT, "", "Above 0, they add their colour times this, and take no light."),
};
const pc_field_table pc_spray_fields = PC_TABLE("spray", rows);

pc_spray pc_spray_defaults(void) {
    return (pc_spray){.stamp = PC_STAMP,
                      .aim = PC_PI / 2,
                      .spread = 0.5f,
                      .speed = 2,
                      .life = 1,
                      .variety = 0.5f,
                      .gravity = 1,
                      .size = 0.05f,
                      .end_size = 0.05f,
                      .color = {1, 1, 1, 1},
                      .end_color = {1, 1, 1, 0}};
}

bool pc_particles_resize(const pc_allocator *allocator, pc_particles *pool, uint32_t capacity, pc_error *err) {
    if (capacity == pool->capacity) return true;
    pc_particles resized = {pc_allocate(allocator, capacity, sizeof(pc_particle), err), capacity, 0,
                            pc_min_u32(pool->count, capacity)};
    if (!resized.items) return false;
    for (uint32_t i = 0; i < resized.count; i++)
        resized.items[i] = *pc_particle_at(pool, pool->count - resized.count + i);
    pc_release(allocator, pool->items);
    *pool = resized;
    return true;
}

static pc_vec3 along_nozzle(const pc_nozzle *nozzle, float x, float y) {
    return pc_vec3_add(pc_vec3_scale(nozzle->right, x), pc_vec3_scale(nozzle->up, y));
}

// Each random number is drawn in a statement of its own, since C leaves the order of arguments open.
static pc_particle make_particle(const pc_spray *spray, const pc_nozzle *nozzle, pc_random *random) {
    float x = spray->area.x * pc_random_between(random, -0.5f, 0.5f);
    float y = spray->area.y * pc_random_between(random, -0.5f, 0.5f);
    float angle = spray->aim + spray->spread * pc_random_between(random, -1, 1);
    float speed = spray->speed * pc_random_between(random, 1 - spray->variety, 1);
    float life = spray->life * pc_random_between(random, 1 - spray->variety, 1);
    float scale = pc_random_between(random, 1 - spray->variety, 1);
    pc_vec3 position = pc_vec3_add(nozzle->position, along_nozzle(nozzle, x, y));
    return (pc_particle){.position = position,
                         .before = position,
                         .velocity = along_nozzle(nozzle, speed * pc_cos(angle), speed * pc_sin(angle)),
                         .life = life,
                         .floor = spray->fall > 0 ? nozzle->position.y - spray->fall : -INFINITY,
                         .gravity = spray->gravity,
                         .kept_speed = pc_exp(-spray->drag * (float)PC_STEP),
                         .size = spray->size * scale,
                         .end_size = spray->end_size * scale,
                         .trail = spray->trail,
                         .emission = spray->emission,
                         .color = spray->color,
                         .end_color = spray->end_color,
                         .shape = spray->shape,
                         .medium = spray->medium};
}

void pc_particles_spray(pc_particles *pool, const pc_spray *spray, const pc_nozzle *nozzle, uint32_t count,
                        pc_random *random) {
    if (spray->life == 0) return;
    for (uint32_t i = 0; i < pc_min_u32(count, pool->capacity); i++) {
        if (pool->count == pool->capacity)
            pool->first = (pool->first + 1) % pool->capacity;
        else
            pool->count++;
        *pc_particle_at(pool, pool->count - 1) = make_particle(spray, nozzle, random);
    }
}

// The mean of the two speeds makes free flight an exact parabola.
static void fly(pc_particle *particle, float gravity) {
    const float step = (float)PC_STEP;
    pc_vec3 was = particle->velocity;
    particle->velocity.y -= gravity * particle->gravity * step;
    particle->velocity = pc_vec3_scale(particle->velocity, particle->kept_speed);
    particle->before = particle->position;
    particle->position = pc_vec3_add(particle->position, pc_vec3_scale(pc_vec3_add(was, particle->velocity), step / 2));
    particle->age += step;
}

static bool keeps_to_medium(pc_particle *particle, pc_is_liquid_function *is_liquid, const void *user) {
    const float time_to_arrive = 0.1f;
    if (particle->medium == PC_MEDIUM_ANY) return true;
    bool is_in = is_liquid(user, particle->position) == (particle->medium == PC_MEDIUM_LIQUID);
    particle->has_been_in_medium |= is_in;
    return is_in || (!particle->has_been_in_medium && particle->age < time_to_arrive);
}

void pc_particles_step(pc_particles *pool, float gravity, pc_is_liquid_function *is_liquid, const void *user) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < pool->count; i++) {
        pc_particle *particle = pc_particle_at(pool, i);
        fly(particle, gravity);
        bool is_spent = particle->age >= particle->life || particle->position.y < particle->floor;
        if (is_spent || !keeps_to_medium(particle, is_liquid, user)) continue;
        if (kept != i) *pc_particle_at(pool, kept) = *particle;
        kept++;
    }
    pool->count = kept;
}

pc_posed_particle pc_particle_pose(const pc_particle *particle, float blend) {
    float age = pc_max(particle->age - (1 - blend) * (float)PC_STEP, 0), t = age > 0 ? age / particle->life : 0;
    pc_vec3 head =
        pc_vec3_add(particle->before, pc_vec3_scale(pc_vec3_subtract(particle->position, particle->before), blend));
    pc_rgba from = particle->color, to = particle->end_color;
    bool is_astray = particle->medium != PC_MEDIUM_ANY && !particle->has_been_in_medium;
    return (pc_posed_particle){
        .head = head,
        .tail = pc_vec3_subtract(head, pc_vec3_scale(particle->velocity, pc_min(particle->trail, age))),
        .size = pc_mix(particle->size, particle->end_size, t),
        .emission = particle->emission,
        .color = {pc_mix(from.r, to.r, t), pc_mix(from.g, to.g, t), pc_mix(from.b, to.b, t),
                  is_astray ? 0 : pc_mix(from.a, to.a, t)},
        .shape = particle->shape,
    };
}
