// All that is geometry or light goes by the whole picture, so tiles agree where they overlap. Occlusion, reflections
// and blurs search the picture and so may not, and for their sake each tile fades into the next.
#include "frame/tiles.h"

#include "frame/texture.h"
#include "image/pixel.h"

enum { ALIGNMENT = 16, OVERLAPS_IN_A_TILE = 8 }; // Tiles start at multiples of the first, as dither patterns do.

// The tiles along one side of the picture. The last may overhang it.
typedef struct division {
    uint32_t count, size, overlap;
} division;

static division divide(uint32_t side, uint32_t largest) {
    largest -= largest % ALIGNMENT;
    if (side <= largest) return (division){1, side, 0};
    uint32_t overlap = (uint32_t)pc_round_up(largest / OVERLAPS_IN_A_TILE, ALIGNMENT), step = largest - overlap;
    uint32_t count = (side - overlap + step - 1) / step;
    return (division){count, (uint32_t)pc_round_up((side - overlap + count - 1) / count, ALIGNMENT) + overlap, overlap};
}

static uint32_t start_of(division d, uint32_t tile) { return tile * (d.size - d.overlap); }

// How much a tile counts, so far into it. Nothing of the outer quarters of an overlap is used.
static float weight_at(division d, uint32_t tile, uint32_t offset) {
    return tile ? pc_clamp(2 * ((float)offset + 0.5f) / (float)d.overlap - 0.5f, 0, 1) : 1;
}

static uint8_t mix_bytes(uint8_t a, uint8_t b, float weight) { return (uint8_t)(pc_mix(a, b, weight) + 0.5f); }

static void fade_to(pc_rgba8 *pixel, pc_rgba8 next, float weight) {
    if (weight > 0 && weight < 1)
        *pixel = (pc_rgba8){mix_bytes(pixel->r, next.r, weight), mix_bytes(pixel->g, next.g, weight),
                            mix_bytes(pixel->b, next.b, weight), mix_bytes(pixel->a, next.a, weight)};
    else if (weight > 0)
        *pixel = next;
}

typedef struct tiling {
    pc_engine *engine;
    const pc_tiled_still *still;
    division across, down;
    pc_texture target;
    pc_rgba8 *tile, *strip; // A strip is one row of tiles.
    pc_bitmap picture;
} tiling;

static bool draw_tile(tiling *t, uint32_t column, uint32_t row, pc_error *err) {
    pc_engine *engine = t->engine;
    uint32_t left = start_of(t->across, column), width = t->across.size;
    const pc_crop crop = {{(float)t->picture.width, (float)t->picture.height},
                          {(float)left, (float)start_of(t->down, row)}};
    if (column || row) pc_frame_begin(engine);
    bool ok = t->still->add_tile(t->still->user, crop, t->target, err);
    if (!pc_frame_continue_if(engine, ok, err) || !pc_frame_end(engine, err)
        || !pc_frames_read(engine, pc_texture_find(engine, t->target, NULL)->texture, t->tile,
                           (size_t)width * t->down.size * sizeof(pc_rgba8), err))
        return false;
    for (size_t y = 0; y < t->down.size; y++)
        for (uint32_t x = 0; x < width && left + x < t->picture.width; x++)
            fade_to(&t->strip[y * t->picture.width + left + x], t->tile[y * width + x],
                    weight_at(t->across, column, x));
    return true;
}

static bool draw_strip(tiling *t, uint32_t row, pc_error *err) {
    for (uint32_t column = 0; column < t->across.count; column++)
        if (!draw_tile(t, column, row, err)) return false;
    size_t top = start_of(t->down, row), width = t->picture.width;
    pc_rgba8 *pixels = t->picture.levels[0];
    for (uint32_t y = 0; y < t->down.size && top + y < t->picture.height; y++) {
        float weight = weight_at(t->down, row, y);
        for (size_t x = 0; x < width; x++) fade_to(&pixels[(top + y) * width + x], t->strip[y * width + x], weight);
    }
    return true;
}

static uint32_t largest_side(const pc_engine *engine) {
    return pc_device_capabilities(engine->device)->max_texture_side;
}

pc_target_shape pc_overview_shape(pc_crop crop) {
    const float most_rows = 1024, most_columns = 2048; // Bloom has no use for more, and every device has as many.
    float scale = pc_min(pc_min(most_rows / crop.whole.y, most_columns / crop.whole.x), 1);
    return (pc_target_shape){.width = (uint32_t)pc_max(crop.whole.x * scale, 1),
                             .height = (uint32_t)pc_max(crop.whole.y * scale, 1)};
}

static bool needs_tiles(const pc_engine *engine, const pc_tiled_still *still) {
    return (uint64_t)still->width * still->height > (uint64_t)still->tile_size * still->tile_size
           || pc_max_u32(still->width, still->height) > largest_side(engine);
}

static tiling plan_tiles(pc_engine *engine, const pc_tiled_still *still) {
    uint32_t side = still->tile_size, limit = largest_side(engine);
    division across = still->in_strips ? (division){1, still->width, 0} : divide(still->width, pc_min_u32(side, limit));
    if (still->in_strips) side = pc_max_u32(side * side / still->width, PC_SMALLEST_TILE);
    return (tiling){engine, still, across, .down = divide(still->height, pc_min_u32(side, limit))};
}

static bool draw_in_tiles(pc_engine *engine, const pc_tiled_still *still, pc_image *out, pc_error *err) {
    const pc_allocator *allocator = &engine->context.allocator;
    tiling t = plan_tiles(engine, still);
    t.tile = pc_allocate(allocator, (size_t)t.across.size * t.down.size, sizeof(pc_rgba8), err);
    t.strip = pc_allocate(allocator, (size_t)still->width * t.down.size, sizeof(pc_rgba8), err);
    bool ok = t.tile && t.strip
              && pc_bitmap_create(allocator, still->width, still->height, PC_PIXEL_SRGB8, &t.picture, err)
              && pc_texture_create_target(engine, t.across.size, t.down.size, PC_PIXEL_SRGB8, &t.target, err);
    ok = pc_frame_continue_if(engine, ok, err);
    for (uint32_t row = 0; ok && row < t.down.count; row++) ok = draw_strip(&t, row, err);
    ok = ok && pc_image_adopt(engine, &t.picture, out, err);
    pc_texture_destroy(engine, t.target);
    pc_bitmap_release(allocator, &t.picture);
    pc_release(allocator, t.strip);
    pc_release(allocator, t.tile);
    return ok;
}

static bool draw_whole(pc_engine *engine, const pc_tiled_still *still, pc_image *out, pc_error *err) {
    pc_texture target = {0};
    bool ok = pc_texture_create_target(engine, still->width, still->height, PC_PIXEL_SRGB8, &target, err)
              && still->add_tile(still->user, (pc_crop){0}, target, err);
    ok = pc_frame_continue_if(engine, ok, err) && pc_frame_end(engine, err);
    pc_target_pool_shed(&engine->frames->graph.pool); // Before the picture's own memory is added to it.
    ok = ok && pc_target_to_image(engine, target, out, err);
    pc_texture_destroy(engine, target);
    return ok;
}

bool pc_still_draw(pc_engine *engine, const pc_tiled_still *still, pc_image *out, pc_error *err) {
    if (!needs_tiles(engine, still)) return draw_whole(engine, still, out, err);
    bool ok = draw_in_tiles(engine, still, out, err);
    pc_target_pool_shed(&engine->frames->graph.pool);
    return ok;
}
