// A large still, drawn in tiles so that the passes' memory does not grow with it.
//
// All that is geometry or light goes by the whole picture, so tiles agree where they overlap. Occlusion and reflections
// search the picture and so may not, and for their sake each tile fades into the next.
#include "render/view_passes.h"

#include "frame/texture.h"
#include "image/pixel.h"

enum { ALIGNMENT = 16, OVERLAPS_IN_A_TILE = 8 }; // Tiles start at multiples of the first, as dither patterns do.

// The tiles along one side of the picture. The last may overhang it.
typedef struct division {
    uint32_t count, size, overlap;
} division;

static uint32_t round_up(uint32_t value, uint32_t step) { return (value + step - 1) / step * step; }

static division divide(uint32_t side, uint32_t largest) {
    largest -= largest % ALIGNMENT;
    if (side <= largest) return (division){1, side, 0};
    uint32_t overlap = round_up(largest / OVERLAPS_IN_A_TILE, ALIGNMENT), step = largest - overlap;
    uint32_t count = (side - overlap + step - 1) / step;
    return (division){count, round_up((side - overlap + count - 1) / count, ALIGNMENT) + overlap, overlap};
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
    pc_view_request *request;
    division across, down;
    pc_texture target;
    pc_rgba8 *tile, *strip; // A strip is one row of tiles.
    pc_bitmap picture;
} tiling;

static bool draw_tile(tiling *t, uint32_t column, uint32_t row, pc_error *err) {
    pc_engine *engine = t->request->engine;
    uint32_t left = start_of(t->across, column), width = t->across.size;
    t->request->crop.corner = (pc_vec2){(float)left, (float)start_of(t->down, row)};
    if (column || row) pc_frame_begin(engine);
    bool ok =
        pc_texture_for_drawing(engine, t->target, &t->request->target, err) && pc_view_passes_add(t->request, err);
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

bool pc_still_needs_tiles(const pc_engine *engine, const pc_view_desc *view) {
    return (uint64_t)view->width * view->height > (uint64_t)view->tile_size * view->tile_size
           || pc_max_u32(view->width, view->height) > largest_side(engine);
}

bool pc_still_draw_tiles(pc_view_request *request, pc_image *out, pc_error *err) {
    pc_engine *engine = request->engine;
    const pc_allocator *allocator = &engine->context.allocator;
    const pc_view_desc *view = &request->stack.levels[0].view;
    uint32_t largest = pc_min_u32(view->tile_size, largest_side(engine));
    tiling t = {request, divide(view->width, largest), .down = divide(view->height, largest)};
    request->crop.whole = (pc_vec2){(float)view->width, (float)view->height};
    t.tile = pc_allocate(allocator, (size_t)t.across.size * t.down.size, sizeof(pc_rgba8), err);
    t.strip = pc_allocate(allocator, (size_t)view->width * t.down.size, sizeof(pc_rgba8), err);
    bool ok = t.tile && t.strip
              && pc_bitmap_create(allocator, view->width, view->height, PC_PIXEL_SRGB8, &t.picture, err)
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
