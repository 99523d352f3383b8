// A scene as it looks at one moment between its last two steps.
#include "side/scene.h"

#include "weather/rain.h"

static pc_side_camera camera_at(const pc_side_record *scene, float blend) {
    pc_side_camera camera = scene->desc.camera;
    if (blend == 1 || !pc_same_camera(&camera, &scene->camera_latest)) return camera;
    camera.center = pc_vec2_mix(scene->camera_before.center, camera.center, blend);
    camera.height = pc_mix(scene->camera_before.height, camera.height, blend);
    return camera;
}

static uint32_t frame_at(const pc_sheet *sheet, double seconds) {
    const double rounding = 1e-6; // A cell that is due at a step shows at that step.
    if (sheet->frame_count < 2) return sheet->frame;
    return sheet->frame + (uint32_t)((uint64_t)(seconds * sheet->frame_rate + rounding) % sheet->frame_count);
}

static pc_posed_element pose_element(const pc_element_record *element, const pc_placement *placement, pc_instant time,
                                     double seconds) {
    pc_wet_look look = element->wetness > 0 ? pc_element_wet_look(element) : (pc_wet_look){.darkening = 1};
    pc_posed_element posed = {
        .desc = &element->desc,
        .outline = element->outline,
        .transform = placement->transform,
        .depth = placement->depth,
        .flat = placement->flat,
        .pinned = placement->pinned,
        .reflectable = element->reflectable,
        .seen = element->seen,
        .base = element->base,
        .mirror_tint = element->mirror_tint,
        .wetness = (float)element->wetness,
        .darkening = look.darkening,
        .film = look.film,
        .flicker = pc_element_flicker(element, time),
        .frame = frame_at(&element->desc.sheet, seconds),
        .shine = -1,
    };
    if (pc_element_is_puddle(&element->desc)) {
        pc_affine shrinking = pc_puddle_shrinking(element);
        posed.transform = pc_affine_multiply(&placement->transform, &shrinking);
    }
    return posed;
}

static bool capture_elements(const pc_side_record *scene, float blend, pc_arena *arena, pc_side_moment *moment,
                             pc_error *err) {
    pc_posed_element *elements = pc_arena_allocate(arena, scene->shown.count, sizeof *elements, err);
    size_t most_shines = scene->lamps.count + pc_basins_shine_count(scene);
    pc_shine *shines = elements ? pc_arena_allocate(arena, most_shines, sizeof *shines, err) : NULL;
    if (!shines) return false;
    pc_instant time = blend == 1 ? (pc_instant){scene->steps, 0} : (pc_instant){scene->steps - 1, blend};
    moment->seconds = ((double)time.steps + time.share) * PC_STEP;
    for (size_t i = 0; i < scene->shown.count; i++) {
        const pc_element_record *element = scene->shown.items[i];
        bool has_lamp = element->desc.light.kind != PC_LAMP_NONE;
        if (element->desc.water.enabled && element->wetness == 0 && !has_lamp) continue;
        pc_placement placement = pc_element_placement(element, blend);
        pc_posed_element *posed = &elements[moment->element_count++];
        *posed = pose_element(element, &placement, time, moment->seconds);
        if (element->desc.basin.enabled && !pc_basin_capture(element, blend, arena, posed, err)) return false;
        if (!has_lamp) continue;
        posed->shine = (int32_t)moment->shine_count;
        shines[moment->shine_count++] = pc_element_shine(element, &placement, &moment->desc.camera, posed->flicker);
    }
    for (uint32_t i = 0; i < most_shines - scene->lamps.count; i++)
        shines[moment->shine_count++] = pc_basins_shine(scene, i, time);
    moment->elements = elements;
    moment->shines = shines;
    return true;
}

// These two add those that were alive `ago` seconds before the latest step, and return their number.
static uint32_t pose_droplets(const pc_splashes *splashes, float ago, pc_posed_drop *out) {
    uint32_t count = 0;
    for (size_t i = 0; i < splashes->droplets.count; i++) {
        const pc_droplet *droplet = &splashes->droplets.items[i];
        float age = droplet->age - ago;
        if (age < 0 || age >= droplet->life) continue;
        out[count++] = (pc_posed_drop){pc_droplet_at(droplet, age), pc_droplet_opacity(droplet, age)};
    }
    return count;
}

static uint32_t pose_rings(const pc_splashes *splashes, float ago, pc_posed_ring *out) {
    uint32_t count = 0;
    for (size_t i = 0; i < splashes->rings.count; i++) {
        const pc_ring *ring = &splashes->rings.items[i];
        float age = ring->age - ago;
        if (age < 0 || age >= ring->life) continue;
        out[count++] =
            (pc_posed_ring){ring->center, pc_ring_radius(ring, age), age / ring->life, pc_ring_bend(ring, age)};
    }
    return count;
}

// It asks the arena for all that there is room for, since that is the same from frame to frame.
static bool capture_weather(const pc_side_record *scene, float blend, pc_arena *arena, pc_side_moment *moment,
                            pc_error *err) {
    const pc_splashes *rain = &scene->rain.splashes, *game = &scene->game_splashes;
    size_t most_drops = pc_rain_drop_count(&scene->desc.weather) + rain->droplets.capacity + game->droplets.capacity;
    pc_posed_drop *drops = pc_arena_allocate(arena, most_drops, sizeof *drops, err);
    size_t most_rings = rain->rings.capacity + game->rings.capacity + scene->rain.on_basins.rings.capacity;
    pc_posed_ring *rings = drops ? pc_arena_allocate(arena, most_rings, sizeof *rings, err) : NULL;
    if (!rings) return false;
    float ago = (1 - blend) * (float)PC_STEP;
    moment->drop_count = pc_side_pose_rain(scene, &moment->desc.camera, blend, drops);
    moment->drop_count += pose_droplets(rain, ago, drops + moment->drop_count);
    moment->drop_count += pose_droplets(game, ago, drops + moment->drop_count);
    moment->ring_count = pose_rings(game, ago, rings);
    moment->ring_count += pose_rings(rain, ago, rings + moment->ring_count);
    moment->basin_ring_count = pose_rings(&scene->rain.on_basins, ago, rings + moment->ring_count);
    moment->basin_rings = rings + moment->ring_count;
    moment->drops = drops;
    moment->rings = rings;
    return true;
}

bool pc_side_capture(pc_engine *engine, pc_side side, float blend, pc_arena *arena, pc_side_moment *out,
                     pc_error *err) {
    *out = (pc_side_moment){0};
    pc_side_record *scene = pc_side_find(engine, side, err);
    if (!scene || !pc_check_range(blend, 0, 1, "side view blend", err) || !pc_side_settle(engine, scene, err)
        || !pc_side_prime_rain(&engine->context.allocator, scene, err) || !pc_basins_settle(engine, scene, err))
        return false;
    if (scene->steps == 0) blend = 1;
    out->desc = scene->desc;
    out->desc.camera = camera_at(scene, blend);
    return capture_elements(scene, blend, arena, out, err) && capture_weather(scene, blend, arena, out, err)
           && pc_shadows_capture(engine, scene, blend, out, err)
           && pc_side_particles_capture(scene, blend, arena, out, err);
}
