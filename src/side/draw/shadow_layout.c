#include "side/draw/shadow_layout.h"

enum {
    BORDER = 2,          // Texels around a tile, so that a filtered read stays within it.
    MIRROR_MARGIN = 128, // A mirror reaches this many pixels past the picture, and up and down its height more.
    SMALLEST_MAP = 128,
    LARGEST_MAP = 4096,
};

// ---- What a tile covers

static pc_box around(pc_vec2 center, float radius) { return pc_box_around(center, (pc_vec2){radius, radius}); }

static pc_box overlap(pc_box a, pc_box b) {
    return (pc_box){{pc_max(a.min.x, b.min.x), pc_max(a.min.y, b.min.y)},
                    {pc_min(a.max.x, b.max.x), pc_min(a.max.y, b.max.y)}};
}

// Around a lamp's circle, or a cone's sector and the halo that spills from it.
static pc_box lit_places(const pc_shine *shine, bool has_haze) {
    const pc_vec2 center = {shine->position.x, shine->position.y}, axis = shine->axis;
    if (!pc_shine_is_cone(shine)) return around(center, shine->range);
    pc_vec2 along = pc_vec2_scale(axis, shine->edge),
            across = pc_vec2_scale(pc_vec2_left(axis), sqrtf(1 - shine->edge * shine->edge));
    const pc_vec2 extremes[] = {
        pc_vec2_add(along, across), pc_vec2_subtract(along, across), {1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    pc_box box = around(center, has_haze ? pc_halo_radius(shine) : 0);
    for (size_t i = 0; i < PC_COUNT_OF(extremes); i++)
        if (i < 2 || pc_vec2_dot(extremes[i], axis) > shine->edge)
            box = pc_box_with(box, pc_vec2_add(center, pc_vec2_scale(extremes[i], shine->range)));
    return box;
}

// The lowest and highest of some heights. It is empty when `low` is above `high`.
typedef struct span {
    float low, high;
} span;

static span span_with(span heights, float height) {
    return (span){pc_min(height, heights.low), pc_max(height, heights.high)};
}

// The heights about which anything may be mirrored, with 0 among them. None if there is no water.
static span find_mirror_lines(const pc_picture *picture) {
    const pc_side_moment *moment = &picture->moment;
    span lines = {INFINITY, -INFINITY}, bases = {0, 0};
    for (const pc_posed_element *e = moment->elements;
         picture->view.water && e < moment->elements + moment->element_count; e++) {
        lines = span_with(lines, pc_water_line(picture, e));
        if (e->base != PC_AUTO) bases = span_with(bases, e->base);
    }
    if (lines.low > lines.high) return lines;
    return span_with(span_with(bases, lines.low), lines.high + moment->desc.ground.eye_height);
}

static pc_box with_places_in(pc_box box, const pc_stand *stand, pc_box pixels) {
    return pc_box_with(pc_box_with(box, pc_stand_point_at(stand, pixels.min)), pc_stand_point_at(stand, pixels.max));
}

// Around the places that the picture or a mirror shows at any depth in a lamp's reach, and at 0 for pinned things.
static pc_box seen_places(const pc_picture *picture, const pc_shine *shine, span mirror_lines) {
    const float extent = picture->moment.desc.ground.extent, z = shine->position.z;
    const float depths[] = {(z - shine->range) / extent, (z + shine->range) / extent, 0};
    pc_lens mirror = picture->lens;
    mirror.mirrors = true;
    const pc_box mirrored =
        pc_box_widened((pc_box){{0, -mirror.size.y}, {mirror.size.x, 2 * mirror.size.y}}, MIRROR_MARGIN);
    pc_box box = pc_box_empty();
    for (size_t i = 0; i < PC_COUNT_OF(depths); i++) {
        pc_stand stand = pc_stand_at(&picture->lens, depths[i], 0);
        box = with_places_in(box, &stand, pc_lens_box(&picture->lens));
        stand.lens = &mirror;
        for (int end = 0; end < 2 && mirror_lines.low <= mirror_lines.high; end++) {
            stand.base = (end ? mirror_lines.high : mirror_lines.low) / pc_min(stand.scale, 1);
            box = with_places_in(box, &stand, mirrored);
        }
    }
    return box;
}

static bool gather_edges(const pc_picture *picture, const pc_shine *shine, pc_shadow_tile *tile, pc_error *err) {
    pc_edge_search search =
        pc_search_shading_edges(picture->moment.shadows, shine, tile->source, tile->box.min, tile->box.max);
    pc_caster_search casters = search.casters;
    size_t most = 0;
    for (const pc_caster *caster = pc_next_caster(&casters); caster; caster = pc_next_caster(&casters))
        most += caster->edge_count;
    pc_edge *edges = pc_arena_allocate(pc_picture_arena(picture), most, sizeof *edges, err);
    for (pc_edge edge; edges && pc_next_shading_edge(&search, &edge);) edges[tile->edge_count++] = edge;
    tile->edges = edges;
    return edges;
}

// A source that is a pixel or more across blurs its own shadows, and half the resolution serves.
static float density_for(const pc_lens *lens, const pc_shine *shine) {
    const pc_ground *ground = &lens->scene->ground;
    float pixels_per_metre = lens->pixels_per_metre * pc_ground_scale(ground, shine->position.z / ground->extent);
    return 2 * shine->radius * lens->pixels_per_metre < 1 ? pixels_per_metre : pixels_per_metre / 2;
}

static bool plan_tile(const pc_picture *picture, const pc_shine *shine, span mirror_lines, pc_shadow_tile *tile,
                      pc_error *err) {
    if (shine->casts_no_shadow) return true;
    pc_box lit = lit_places(shine, picture->moment.desc.night.haze > 0),
           seen = seen_places(picture, shine, mirror_lines);
    if (!pc_boxes_meet(lit, seen)) return true;
    tile->box = overlap(lit, seen);
    tile->source = pc_place_source(picture->moment.shadows, shine);
    tile->texels_per_metre = density_for(&picture->lens, shine);
    return gather_edges(picture, shine, tile, err);
}

// ---- Packing

// The texels are fixed to the world, so that nothing crawls as the camera or the lamp moves.
static void measure(pc_shadow_tile *tile) {
    const float density = tile->texels_per_metre;
    const double left = floor((double)tile->box.min.x * density) - BORDER,
                 bottom = floor((double)tile->box.min.y * density) - BORDER;
    pc_vec2 size = pc_vec2_scale(pc_box_size(tile->box), density);
    tile->rect.width = (int32_t)pc_clamp(size.x, 0, LARGEST_MAP) + 2 * (BORDER + 1);
    tile->rect.height = (int32_t)pc_clamp(size.y, 0, LARGEST_MAP) + 2 * (BORDER + 1);
    tile->center = (pc_vec2){(float)((double)tile->source.center.x * density - left),
                             (float)((double)tile->source.center.y * density - bottom)};
}

// Sides are powers of two, so that the frames of a moving scene can use the same few targets.
static uint32_t side_for(float texels) {
    uint32_t side = SMALLEST_MAP;
    while ((float)side < texels && side <= LARGEST_MAP) side *= 2;
    return side;
}

// On shelves, from tall tiles to low ones, in classes of height that each span a factor of two.
static void shelve(pc_shadow_layout *layout, pc_shadow_tile *end) {
    int32_t x = 0, y = 0, top = 0;
    for (int32_t least = LARGEST_MAP; least > 0 && top <= LARGEST_MAP; least /= 2) {
        for (pc_shadow_tile *tile = layout->tiles; tile < end && top <= LARGEST_MAP; tile++) {
            if (!tile->edge_count || tile->rect.height < least || tile->rect.height >= 2 * least) continue;
            if (x + tile->rect.width > (int32_t)layout->width) x = 0, y = top;
            tile->rect.x = x, tile->rect.y = y;
            tile->center = pc_vec2_add(tile->center, (pc_vec2){(float)x, (float)y});
            x += tile->rect.width;
            top = pc_max_i32(top, y + tile->rect.height);
        }
    }
    layout->height = side_for((float)top);
}

static bool try_to_pack(pc_shadow_layout *layout, pc_shadow_tile *end, uint32_t largest) {
    float area = 0, widest = 0;
    for (pc_shadow_tile *tile = layout->tiles; tile < end; tile++) {
        if (!tile->edge_count) continue;
        measure(tile);
        area += (float)tile->rect.width * (float)tile->rect.height;
        widest = pc_max(widest, (float)tile->rect.width);
    }
    layout->width = side_for(pc_max(widest, sqrtf(area)));
    shelve(layout, end);
    return layout->width <= largest && layout->height <= largest;
}

// Tiles that do not fit in the largest map are all made coarser until they do.
static bool pack(const pc_picture *picture, pc_shadow_layout *layout, pc_error *err) {
    enum { MAX_TRIES = 64 };
    const float coarsening = 0.75f;
    uint32_t largest = pc_min_u32(pc_device_capabilities(picture->engine->device)->max_texture_side, LARGEST_MAP);
    pc_shadow_tile *end = layout->tiles + picture->moment.shine_count;
    for (int i = 0; i < MAX_TRIES; i++) {
        if (try_to_pack(layout, end, largest)) return true;
        for (pc_shadow_tile *tile = layout->tiles; tile < end; tile++) tile->texels_per_metre *= coarsening;
    }
    return pc_fail(err, PC_ERROR_UNSUPPORTED, "too many lamps cast shadows in one picture to fit in its shadow map");
}

bool pc_lay_out_shadows(pc_picture *picture, pc_error *err) {
    const pc_side_moment *moment = &picture->moment;
    if (picture->shadow_layout || !moment->shadows || !picture->view.lighting) return true;
    pc_arena *arena = pc_picture_arena(picture);
    pc_shadow_layout *layout = pc_arena_allocate(arena, 1, sizeof *layout, err);
    pc_shadow_tile *tiles = layout ? pc_arena_allocate_zeroed(arena, moment->shine_count, sizeof *tiles, err) : NULL;
    if (!tiles) return false;
    *layout = (pc_shadow_layout){.tiles = tiles};
    span mirror_lines = find_mirror_lines(picture);
    for (uint32_t i = 0; i < moment->shine_count; i++) {
        if (!plan_tile(picture, &moment->shines[i], mirror_lines, &tiles[i], err)) return false;
        layout->edge_count += tiles[i].edge_count;
    }
    picture->shadow_layout = layout;
    return pack(picture, layout, err);
}

pc_vec4 pc_shadow_mapping(const pc_picture *picture, const pc_shine *shine) {
    const pc_shadow_tile *tile = pc_shadow_tile_of(picture, shine);
    if (!tile) return (pc_vec4){0, 0, 0, 0};
    float width = (float)picture->shadow_layout->width, height = (float)picture->shadow_layout->height;
    pc_vec2 shift = pc_vec2_subtract((pc_vec2){shine->position.x, shine->position.y}, tile->source.center);
    pc_vec2 lamp = pc_vec2_add(tile->center, pc_vec2_scale(shift, tile->texels_per_metre));
    return (pc_vec4){tile->texels_per_metre / width, tile->texels_per_metre / height, lamp.x / width, lamp.y / height};
}
