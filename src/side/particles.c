// A scene's particles: its emitters, and what the game and the liquids throw.
#include "frame/particles.h"
#include "side/scene.h"

struct pc_side_particles {
    pc_particles pool;
    pc_random random;
};

#define PC_FIELD_OWNER pc_emitter
static const pc_field rows[] = {
    PC_FLAG_ROW(enabled, "It sprays."),
    PC_ROW(rate, NUMBER, 0, 1e6, "1/s", "Particles a second."),
    PC_TABLE_ROW(spray, pc_spray_fields, "How they leave, move and look."),
};
const pc_field_table pc_emitter_fields = PC_TABLE("emitter", rows);

void pc_side_particles_release(pc_engine *engine, pc_side_record *scene) {
    if (scene->particles) pc_release(&engine->context.allocator, scene->particles->pool.items);
    pc_release(&engine->context.allocator, scene->particles);
}

// A scene that never sprays has no pool.
static bool make_pool(pc_engine *engine, pc_side_record *scene, pc_error *err) {
    const pc_allocator *allocator = &engine->context.allocator;
    if (!scene->particles) {
        scene->particles = pc_allocate_zeroed(allocator, 1, sizeof *scene->particles, err);
        if (!scene->particles) return false;
        scene->particles->random.state = pc_hash(~(uint64_t)scene->desc.seed); // Apart from the rain's numbers.
    }
    return pc_particles_resize(allocator, &scene->particles->pool, scene->desc.particles, err);
}

bool pc_side_spray(pc_engine *engine, pc_side side, const pc_spray *spray, pc_vec2 place, float depth, uint32_t count,
                   pc_error *err) {
    pc_side_record *scene = pc_side_find(engine, side, err);
    if (!scene || !pc_check_stamp(spray->stamp, "spray", err)
        || !pc_fields_check(&pc_spray_fields, spray, "spray", err))
        return false;
    const pc_nozzle nozzle = {{place.x, place.y, depth * scene->desc.ground.extent}, {1, 0, 0}, {0, 1, 0}};
    if (!pc_vec3_is_finite(nozzle.position))
        return pc_fail(err, PC_ERROR_ARGUMENT, "the place of a spray is not finite");
    if (!make_pool(engine, scene, err)) return false;
    pc_particles_spray(&scene->particles->pool, spray, &nozzle, count, &scene->particles->random);
    return true;
}

bool pc_side_particle_count(pc_engine *engine, pc_side side, uint32_t *out, pc_error *err) {
    const pc_side_record *scene = pc_side_find(engine, side, err);
    *out = scene && scene->particles ? scene->particles->pool.count : 0;
    return scene;
}

static pc_vec3 unit_axis(pc_vec2 axis, pc_vec3 otherwise) {
    return pc_vec3_normalize_or((pc_vec3){axis.x, axis.y, 0}, otherwise);
}

static void emit(pc_side_record *scene, pc_element_record *element) {
    const pc_emitter *emitter = &element->desc.emitter;
    const pc_placement *placement = &element->placement;
    const pc_nozzle nozzle = {pc_placement_point(placement, &scene->desc.ground, &scene->desc.camera, (pc_vec2){0, 0}),
                              unit_axis(placement->transform.x, (pc_vec3){1, 0, 0}),
                              unit_axis(placement->transform.y, (pc_vec3){0, 1, 0})};
    float owed = element->roles.owed_particles + emitter->rate * (float)PC_STEP, due = floorf(owed);
    element->roles.owed_particles = owed - due;
    pc_particles_spray(&scene->particles->pool, &emitter->spray, &nozzle, (uint32_t)due, &scene->particles->random);
}

static bool is_liquid(const void *scene, pc_vec3 point) { return pc_basins_at(scene, (pc_vec2){point.x, point.y}); }

bool pc_side_particles_step(pc_engine *engine, pc_side_record *scene, pc_error *err) {
    if (!scene->particles && !scene->emitting.count) return true;
    if (!make_pool(engine, scene, err)) return false;
    for (size_t i = 0; i < scene->emitting.count; i++) emit(scene, scene->emitting.items[i]);
    pc_particles_step(&scene->particles->pool, scene->desc.gravity, is_liquid, scene);
    return true;
}

bool pc_side_particles_capture(const pc_side_record *scene, float blend, pc_arena *arena, pc_side_moment *moment,
                               pc_error *err) {
    if (!scene->particles) return true;
    const pc_particles *pool = &scene->particles->pool;
    pc_posed_particle *posed = pc_arena_allocate(arena, pool->count, sizeof *posed, err);
    if (!posed) return false;
    for (uint32_t i = 0; i < pool->count; i++) {
        posed[moment->particle_count] = pc_particle_pose(pc_particle_at(pool, i), blend);
        moment->particle_count += posed[moment->particle_count].color.a > 0 && posed[moment->particle_count].size > 0;
    }
    moment->particles = posed;
    return true;
}
