// Which plants a list has, and at what level of detail. Far cards and cover go by whole chunks, straight from the
// chunks' buffers. Near trees are sorted by distance, so that each level of each part is one run of them.
#include "land/plants/plants.h"

#include "render/detail.h"

#include <float.h>

typedef struct gatherer {
    pc_engine *engine;
    pc_gathering *gathering;
    pc_plant_kind *kind;
    pc_vec3 origin, watcher; // The node in the world, and the shot's eye in the node's space.
    pc_vec4 looker;
    const pc_drawn_ground *ground;
    float cards_from, thins_from;
    pc_bounds near_feet;
    float dissolves_until; // The distance of the furthest tree that has leaves at the eye.
} gatherer;

// Some of a buffer's records.
typedef struct run {
    pc_device_buffer *records;
    uint32_t first, count;
    pc_bounds bounds; // In the world.
} run;

pc_bounds pc_plant_reach(const pc_plant_kind *kind, pc_bounds feet) {
    const float fullest_lean = 1.5f; // As a multiple of the bend in a gust.
    const float slack = 0.15f;       // Of its size, for swinging branches, cards and coarse ground.
    const pc_plant_figure *figure = &kind->figure;
    bool widens = kind->desc.form != PC_PLANT_MESHES;
    float scale = kind->desc.scatter.max_scale, margin = slack * pc_max(figure->height, figure->radius);
    float sideways =
        figure->radius * (widens ? PC_MAX_WIDENING : 1) + fullest_lean * pc_plant_bend(kind) * figure->height + margin;
    return (pc_bounds){pc_vec3_add_scaled(feet.min, (pc_vec3){-sideways, figure->bottom - margin, -sideways}, scale),
                       pc_vec3_add_scaled(feet.max, (pc_vec3){sideways, figure->height + margin, sideways}, scale)};
}

static pc_bounds reach_in_world(const gatherer *g, pc_bounds feet) {
    return pc_plant_reach(g->kind, (pc_bounds){pc_vec3_add(feet.min, g->origin), pc_vec3_add(feet.max, g->origin)});
}

static bool may_be_seen(const gatherer *g, pc_bounds feet) {
    return pc_distance_to_bounds(g->watcher, feet) < g->kind->desc.range
           && pc_frustum_touches(&g->gathering->frustum, reach_in_world(g, feet));
}

// From where a length of the largest plant is smaller than the view's `detail_pixels`. It may be INFINITY.
static float unnoticed_from(const gatherer *g, float length) {
    float at_eye = pc_allowed_error(g->gathering->shot, 0), growth = pc_allowed_error(g->gathering->shot, 1) - at_eye;
    float excess = length * g->kind->desc.scatter.max_scale - at_eye;
    if (excess < 0) return 0;
    return growth > 0 ? excess / growth : INFINITY;
}

static void choose_distances(gatherer *g) {
    const float pixels_in_a_texel = 2, pixels_in_a_thinned_card = 8, cover_thins_from = 12;
    const pc_plant_kind *kind = g->kind;
    g->cards_from = g->thins_from = INFINITY;
    if (pc_plant_has_cards(kind)) {
        float texel = kind->card.block.size / kind->card.block.texels;
        g->cards_from = pc_max(kind->card.distance, unnoticed_from(g, texel / pixels_in_a_texel));
        g->thins_from = pc_max(g->cards_from * (1 + PC_CHANGE_OVER),
                               unnoticed_from(g, kind->figure.height / pixels_in_a_thinned_card));
    } else if (kind->desc.form != PC_PLANT_MESHES && pc_plant_goes_by_chunks(kind)) {
        g->thins_from = cover_thins_from;
    }
}

static bool add_run(const gatherer *g, pc_plant_draw draw, pc_level level, run plants, pc_error *err) {
    if (!plants.count || !level.count) return true;
    pc_plant_draw *kept = pc_arena_allocate(&pc_shot_graph(g->gathering->shot)->arena, 1, sizeof *kept, err);
    if (!kept) return false;
    *kept = draw;
    kept->kind = g->kind, kept->shot = g->gathering->shot, kept->looker = g->looker, kept->ground = g->ground;
    const pc_draw_item item = {
        .material = pc_material_find(g->engine, (draw.part ? draw.part->part : g->kind->card.part).material, NULL),
        .first_instance = plants.first,
        .instance_count = plants.count,
        .instances_mirror = draw.part && pc_mat4_mirrors(&draw.part->to_plant),
        .is_two_handed = draw.part && g->kind->desc.form != PC_PLANT_MESHES,
        .part = draw.part ? (uint32_t)(draw.part - g->kind->parts.items) : 0,
        .records = plants.records,
        .kind_data = kept};
    return pc_gather_item(g->gathering, item, level, plants.bounds, err);
}

// ---- Whole chunks

// Those that thinning has left at a distance.
static run run_of(const gatherer *g, const pc_plant_chunk *chunk, float distance) {
    const float softness = 0.1f; // As in width_at().
    float widening = pc_min(pc_pow(pc_max(distance / g->thins_from, 1), PC_THINNING_POWER), PC_MAX_WIDENING);
    uint32_t rank = pc_min_u32((uint32_t)(PC_PLANT_RANKS * (1 + softness) / widening), PC_PLANT_RANKS - 1);
    return (run){chunk->stream.buffer, 0, chunk->up_to_rank[rank], reach_in_world(g, chunk->feet)};
}

static bool add_cover(const gatherer *g, const pc_plant_chunk *chunk, float distance, pc_error *err) {
    float allowed = pc_allowed_error(g->gathering->shot, distance) / g->kind->desc.scatter.max_scale;
    for (size_t i = 0; i < g->kind->parts.count; i++) {
        const pc_plant_part *part = &g->kind->parts.items[i];
        const pc_mesh_record *mesh = pc_mesh_find(g->engine, part->part.mesh, NULL);
        if (!mesh) continue;
        uint32_t level = pc_level_within(mesh, allowed / pc_largest_scale(&part->to_plant), false);
        const pc_plant_draw draw = {.part = part, .to = INFINITY, .thins_from = g->thins_from};
        if (!add_run(g, draw, pc_level_of(g->engine, mesh, level), run_of(g, chunk, distance), err)) return false;
    }
    return true;
}

static bool add_cards(const gatherer *g, run plants, pc_error *err) {
    const pc_plant_draw draw = {.from = g->cards_from, .to = INFINITY, .thins_from = g->thins_from};
    const pc_level square = pc_level_of(g->engine, pc_mesh_find(g->engine, g->kind->card.part.mesh, NULL), 0);
    return add_run(g, draw, square, plants, err);
}

// ---- Near plants, one by one

static bool note_near(gatherer *g, const pc_plant_chunk *chunk, pc_error *err) {
    const float dissolving_reach = 2; // As in plant_surface.glsl.
    const pc_allocator *allocator = &g->engine->context.allocator;
    pc_plant_kind *kind = g->kind;
    for (size_t i = 0; i < chunk->records.count; i++) {
        const pc_vec3 foot = pc_foot_of(&chunk->records.items[i]);
        if (!may_be_seen(g, (pc_bounds){foot, foot})) continue;
        float distance = pc_vec3_distance(foot, g->watcher);
        const pc_order_entry entry = {{pc_order_key(distance), kind->near.count}, kind->near.count};
        if (!pc_array_push(allocator, &kind->order.entries, entry, err)
            || !pc_array_push(allocator, &kind->near, chunk->records.items[i], err))
            return false;
        g->near_feet = pc_bounds_with(g->near_feet, foot);
        if (pc_distance_to_bounds(g->watcher, pc_plant_reach(kind, (pc_bounds){foot, foot})) < dissolving_reach)
            g->dissolves_until = pc_max(g->dissolves_until, distance * (1 + FLT_EPSILON));
    }
    return true;
}

static pc_device_buffer *upload_near(const gatherer *g, pc_error *err) {
    const pc_allocator *allocator = &g->engine->context.allocator;
    pc_plant_kind *kind = g->kind;
    if (!pc_order_sort(allocator, &kind->order, err)
        || !pc_array_reserve(allocator, &kind->ranked, kind->near.count, err))
        return NULL;
    for (size_t i = 0; i < kind->near.count; i++)
        kind->ranked.items[i] = kind->near.items[kind->order.entries.items[i].index];
    return pc_record_buffers_add(g->engine, &kind->near_buffers, kind->ranked.items, kind->near.count, err);
}

static uint32_t count_nearer(const pc_order *order, float distance) {
    uint32_t low = 0, high = (uint32_t)order->entries.count, key = pc_order_key(distance);
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (order->entries.items[middle].keys[0] < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// Those that are coming, those that are whole, and those that are going.
static bool add_level(const gatherer *g, pc_plant_draw draw, pc_level level, run all, pc_error *err) {
    float whole_from = pc_min(pc_max(draw.from * (1 + PC_CHANGE_OVER), g->dissolves_until), draw.to);
    const float distances[] = {draw.from, whole_from, draw.to, draw.to * (1 + PC_CHANGE_OVER)};
    for (size_t i = 0; i + 1 < PC_COUNT_OF(distances); i++) {
        all.first = count_nearer(&g->kind->order, distances[i]);
        all.count = count_nearer(&g->kind->order, distances[i + 1]) - all.first;
        draw.is_dithered = i != 1;
        if (!add_run(g, draw, level, all, err)) return false;
    }
    return true;
}

static bool add_levels(const gatherer *g, const pc_plant_part *part, run all, pc_error *err) {
    const float leniency = g->gathering->is_for_shadows ? 3 : 1; // A shadow is blurred over about so many pixels.
    const pc_mesh_record *mesh = pc_mesh_find(g->engine, part->part.mesh, NULL);
    pc_plant_draw draw = {.part = part, .thins_from = INFINITY};
    for (uint32_t level = 0; mesh && level < pc_level_count(mesh); level++, draw.from = draw.to) {
        draw.to = g->cards_from;
        if (level + 1 < pc_level_count(mesh)) {
            float error = pc_level_of(g->engine, mesh, level + 1).error * pc_largest_scale(&part->to_plant);
            draw.to = pc_min(unnoticed_from(g, error / leniency), draw.to);
        }
        if (draw.from < draw.to && !add_level(g, draw, pc_level_of(g->engine, mesh, level), all, err)) return false;
    }
    return true;
}

static bool add_near(const gatherer *g, pc_error *err) {
    if (!g->kind->near.count) return true;
    run all = {upload_near(g, err), .bounds = reach_in_world(g, g->near_feet)};
    if (!all.records) return false;
    for (size_t i = 0; i < g->kind->parts.count; i++)
        if (!add_levels(g, &g->kind->parts.items[i], all, err)) return false;
    all.first = count_nearer(&g->kind->order, g->cards_from);
    all.count = (uint32_t)g->kind->near.count - all.first;
    return !all.count || add_cards(g, all, err);
}

// ---- The chunks in range

static bool visit_chunk(gatherer *g, int64_t x, int64_t z, pc_error *err) {
    pc_plant_kind *kind = g->kind;
    float side = kind->spacing * (float)kind->chunk_sites;
    pc_bounds column = kind->area;
    column.min.x += side * (float)x, column.min.z += side * (float)z;
    column.max.x = column.min.x + side, column.max.z = column.min.z + side;
    if (!may_be_seen(g, column)) return true;
    if (kind->terrain
        && !may_be_seen(g, pc_ground_bounds_within(kind->terrain, (pc_vec2){column.min.x, column.min.z},
                                                   (pc_vec2){column.max.x, column.max.z})))
        return true;
    const pc_plant_chunk *chunk = pc_chunk_get(g->engine, kind, x, z, err);
    if (!chunk) return false;
    if (pc_bounds_is_empty(chunk->feet) || !may_be_seen(g, chunk->feet)) return true;

    float distance = pc_distance_to_bounds(g->watcher, chunk->feet);
    if (pc_plant_goes_by_chunks(kind)) return add_cover(g, chunk, distance, err);
    // Large cards are worth sorting, as those behind are then rejected before they are shaded.
    const float sorted_until = 3;
    return distance < sorted_until * g->cards_from ? note_near(g, chunk, err)
                                                   : add_cards(g, run_of(g, chunk, distance), err);
}

static bool only_moves(const pc_mat4 *matrix) {
    const pc_mat4 identity = pc_mat4_identity();
    for (int i = 0; i < 12; i++)
        if (matrix->m[i] != identity.m[i]) return false;
    return true;
}

static pc_vec4 looker_of(const pc_eye *eye) {
    bool is_parallel = pc_eye_lens(eye).m[11] == 0;
    const pc_vec3 v = is_parallel ? eye->back : eye->position;
    return pc_vec4_of_vec3(v, !is_parallel);
}

bool pc_plants_gather(pc_drawable *self, pc_gathering *gathering, pc_error *err) {
    pc_plant_kind *kind = (pc_plant_kind *)self;
    if (gathering->is_for_shadows && kind->desc.form == PC_PLANT_BLADES) return true;
    if (gathering->eye->glass.enabled && pc_plant_goes_by_chunks(kind)) return true; // Cover is lost in a reflection.
    if (!only_moves(&gathering->node->world))
        return pc_fail(err, PC_ERROR_UNSUPPORTED, "a node of plants may be moved, but not turned or scaled");
    const pc_vec3 origin = pc_mat4_column(&gathering->node->world, 3);
    const pc_vec3 eye = pc_vec3_subtract(gathering->shot->eye.position, origin);
    gatherer g = {gathering->shot->engine,       gathering, kind, origin, eye, looker_of(gathering->eye),
                  .near_feet = pc_bounds_empty()};
    if (!pc_plant_follow_ground(g.engine, kind)) return true;
    if (kind->terrain && !pc_ground_prepare(kind->terrain, gathering->shot, &g.ground, err)) return false;
    choose_distances(&g);
    kind->near.count = kind->order.entries.count = 0;

    float range = kind->desc.range;
    const pc_sites sites =
        pc_sites_between(kind, (pc_vec2){eye.x - range, eye.z - range}, (pc_vec2){eye.x + range, eye.z + range});
    for (int64_t z = sites.first_z / kind->chunk_sites; z * kind->chunk_sites < sites.end_z; z++)
        for (int64_t x = sites.first_x / kind->chunk_sites; x * kind->chunk_sites < sites.end_x; x++)
            if (!visit_chunk(&g, x, z, err)) return false;
    return add_near(&g, err);
}
