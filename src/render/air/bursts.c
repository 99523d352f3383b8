// The droplets of drops that have landed. Each layer has a lattice across the rain's slant, whose cells hold columns
// down which a drop comes now and then. Only the shelter's map knows where a column ends, so the shader finds it.
#include "render/air/air.h"

#include "render/renderer.h"
#include "render/shadows/plan.h"
#include "weather/rain.h"
#include "weather/splash.h"

static const double PERIOD = 0.45; // Between a column's drops, in seconds. Few droplets fly for longer.

typedef struct lattice {
    const pc_shower *shower;
    const pc_shower_layer *layer;
    pc_vec3 axes[3];    // Two across the slant, and then down it.
    pc_vec4 planes[12]; // Around what is both in the layer and in the scene.
    float columns_a_cell;
} lattice;

// The lowest point in view of the column through `point`, which is likely to be near where it ends.
static bool find_foot(const lattice *l, pc_vec3 *point) {
    float top = -INFINITY, foot = INFINITY;
    for (const pc_vec4 *plane = l->planes; plane < l->planes + PC_COUNT_OF(l->planes); plane++) {
        const float inside = pc_plane_distance(*plane, *point);
        const float rate = pc_vec3_dot((pc_vec3){plane->x, plane->y, plane->z}, l->axes[2]);
        if (rate > 0) top = pc_max(-inside / rate, top);
        if (rate < 0) foot = pc_min(-inside / rate, foot);
        if (rate == 0 && inside < 0) return false;
    }
    *point = pc_vec3_add(*point, pc_vec3_scale(l->axes[2], foot));
    return top < foot;
}

static const pc_drop_class *choose_size(const pc_shower *shower, pc_random *random) {
    const pc_drop_class *size = shower->classes;
    for (float left = pc_random_between(random, 0, 1); size + 1 < shower->classes + PC_DROP_CLASSES; size++)
        if ((left -= size->share) < 0) break;
    return size;
}

static bool add_burst(const lattice *l, pc_vec3 column, float age, pc_random *random, pc_error *err) {
    const float fineness = 0.55f; // A droplet stands for fewer than a drop does.
    const pc_drop_class *size = choose_size(l->shower, random);
    const pc_impact impact = {{.velocity.y = -size->fall_speed, .diameter = size->diameter}, {0, 1, 0}, age};
    pc_droplet droplets[PC_MAX_DROPLETS];
    pc_splashes crown = {.droplets = {.items = droplets, .capacity = PC_MAX_DROPLETS}};
    pc_splashes_burst(&crown, &impact, random);
    pc_engine *engine = l->shower->shot->engine;
    for (const pc_droplet *droplet = droplets; droplet < droplets + crown.droplets.count; droplet++) {
        if (age >= droplet->life) continue;
        const pc_drop drop = pc_droplet_at(droplet, age);
        pc_air_streak streak = pc_streak_of(l->shower, l->layer, &drop, pc_droplet_opacity(droplet, age));
        streak.width *= fineness;
        streak.column = pc_vec3_scale(column, l->shower->scale);
        streak.least_cosine = pc_splash_least_speed(size->diameter) * -l->axes[2].y / size->fall_speed;
        if (!pc_array_push(&engine->context.allocator, &engine->renderer->streak_list, streak, err)) return false;
    }
    return true;
}

// `corner` is along the first two axes, from the eye.
static bool fill_cell(const lattice *l, pc_vec2 corner, uint64_t key, pc_error *err) {
    pc_random phases = {key};
    const float cell = l->layer->cell, count = l->columns_a_cell - pc_random_between(&phases, 0, 1);
    for (uint32_t i = 0; (float)i < count; i++) {
        const double turns = l->shower->shot->view.time / PERIOD + pc_random_between(&phases, 0, 1);
        pc_random random = {pc_cell_key(pc_cell_key(key, i), (int64_t)floor(turns))};
        pc_vec3 column = pc_vec3_scale(l->axes[0], corner.x + pc_random_between(&random, 0, cell));
        column = pc_vec3_add(column, pc_vec3_scale(l->axes[1], corner.y + pc_random_between(&random, 0, cell)));
        if (find_foot(l, &column) && !add_burst(l, column, (float)((turns - floor(turns)) * PERIOD), &random, err))
            return false;
    }
    return true;
}

static bool fill_lattice(const lattice *l, pc_error *err) {
    const pc_bounds box = l->layer->box;
    const pc_vec3 half = pc_vec3_scale(pc_vec3_subtract(box.max, box.min), 0.5f);
    const double *at = l->shower->eye, cell = l->layer->cell;
    double eye[2];
    int64_t first[2], last[2];
    for (int i = 0; i < 2; i++) {
        const pc_vec3 axis = l->axes[i];
        const float middle = pc_vec3_dot(axis, pc_bounds_center(box));
        const float reach = pc_vec3_dot((pc_vec3){fabsf(axis.x), fabsf(axis.y), fabsf(axis.z)}, half);
        eye[i] = axis.x * at[0] + axis.y * at[1] + axis.z * at[2];
        first[i] = (int64_t)floor((eye[i] + middle - reach) / cell);
        last[i] = (int64_t)floor((eye[i] + middle + reach) / cell);
    }
    const uint64_t key = pc_cell_key(~(uint64_t)PC_SCENE_SEED, ilogbf(l->layer->cell));
    for (int64_t y = first[1]; y <= last[1]; y++)
        for (int64_t x = first[0]; x <= last[0]; x++) {
            const pc_vec2 corner = {(float)((double)x * cell - eye[0]), (float)((double)y * cell - eye[1])};
            if (!fill_cell(l, corner, pc_cell_key(pc_cell_key(key, y), x), err)) return false;
        }
    return true;
}

static void set_planes(lattice *l) {
    const float highest_flight = 0.2f; // A burst just outside may throw droplets in.
    const pc_shot *shot = l->shower->shot;
    const pc_bounds scene = shot->shadows->scene_bounds;
    const pc_vec3 low = pc_vec3_scale(pc_vec3_subtract(scene.min, shot->eye.position), 1 / l->shower->scale);
    const pc_vec3 high = pc_vec3_scale(pc_vec3_subtract(scene.max, shot->eye.position), 1 / l->shower->scale);
    const pc_vec3 back = shot->eye.back;
    const pc_vec4 *sides = l->shower->sides;
    const pc_vec4 planes[] = {sides[0],
                              sides[1],
                              sides[2],
                              sides[3],
                              {-back.x, -back.y, -back.z, -l->layer->near},
                              {back.x, back.y, back.z, l->layer->far},
                              {1, 0, 0, -low.x},
                              {0, 1, 0, -low.y},
                              {0, 0, 1, -low.z},
                              {-1, 0, 0, high.x},
                              {0, -1, 0, high.y},
                              {0, 0, -1, high.z}};
    for (size_t i = 0; i < PC_COUNT_OF(planes); i++) {
        l->planes[i] = planes[i];
        l->planes[i].w += highest_flight;
    }
}

bool pc_list_droplets(const pc_shower *shower, pc_error *err) {
    const float furthest = 20;            // Beyond it a burst is a speck.
    const float drops_for_a_column = 180; // In view, for one in each cell. Bursts are a sample too.
    const float drop_count = (float)pc_rain_drop_count(&shower->shot->scene->weather);
    lattice l = {shower, .columns_a_cell = drop_count / drops_for_a_column};
    pc_axes_along(shower->shot->scene->climate.slant, l.axes);
    for (uint32_t i = 0; i < shower->layer_count && (i == 0 || shower->layers[i].far < furthest); i++) {
        l.layer = &shower->layers[i];
        set_planes(&l);
        if (!fill_lattice(&l, err)) return false;
    }
    return true;
}
