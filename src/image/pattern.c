#include "base/maths.h"
#include "image/bitmap.h"
#include "image/masonry.h"
#include "image/noise.h"
#include "image/pixel.h"

#include <petrichor/pattern.h>

enum { MAX_OCTAVES = 12, MAX_CONTRAST = 1000, MAX_RELIEF = 100 };

static pc_pattern pattern_of(pc_pattern_kind kind, pc_rgba from, pc_rgba to) {
    return (pc_pattern){.stamp = PC_STAMP,
                        .kind = kind,
                        .width = 256,
                        .height = 256,
                        .format = PC_PIXEL_SRGB8,
                        .from = from,
                        .to = to,
                        .cells = 8,
                        .octaves = 4,
                        .end = {0, 1},
                        .persistence = 0.5f,
                        .threshold = 0.5f,
                        .contrast = 1,
                        .masonry = pc_masonry_defaults()};
}

pc_pattern pc_pattern_checker(pc_rgba from, pc_rgba to) { return pattern_of(PC_PATTERN_CHECKER, from, to); }
pc_pattern pc_pattern_gradient(pc_rgba from, pc_rgba to) { return pattern_of(PC_PATTERN_GRADIENT, from, to); }

pc_pattern pc_pattern_noise(pc_rgba from, pc_rgba to, uint32_t seed) {
    pc_pattern pattern = pattern_of(PC_PATTERN_NOISE, from, to);
    pattern.seed = seed;
    return pattern;
}

pc_pattern pc_pattern_custom(pc_pattern_function *function, void *user) {
    pc_pattern pattern = pattern_of(PC_PATTERN_CUSTOM, (pc_rgba){0}, (pc_rgba){0});
    pattern.function = function;
    pattern.user = user;
    return pattern;
}

pc_pattern pc_pattern_masonry(pc_rgba from, pc_rgba to, uint32_t seed) {
    pc_pattern pattern = pattern_of(PC_PATTERN_MASONRY, from, to);
    pattern.seed = seed;
    return pattern;
}

pc_pattern pc_pattern_normals(pc_pattern pattern, float relief) {
    pattern.relief = relief;
    pattern.format = PC_PIXEL_RGBA8;
    return pattern;
}

static uint32_t cells_down(const pc_pattern *pattern) {
    return pattern->cells_down ? pattern->cells_down : pattern->cells;
}

static float noise_share(const pc_pattern *pattern, pc_vec2 uv) {
    pc_noise noise = {pattern->seed, pattern->cells, cells_down(pattern), pattern->octaves, pattern->persistence};
    return 0.5f + (0.5f * pc_noise_at(noise, uv) + (0.5f - pattern->threshold)) * pattern->contrast;
}

static float gradient_share(const pc_pattern *pattern, pc_vec2 uv) {
    pc_vec2 span = {pattern->end.x - pattern->start.x, pattern->end.y - pattern->start.y};
    return ((uv.x - pattern->start.x) * span.x + (uv.y - pattern->start.y) * span.y)
           / (span.x * span.x + span.y * span.y);
}

// `size` is that of the pattern's features, in pixels. The second colour stands a fixed share of it above the first.
static pc_painted between(const pc_pattern *pattern, float share, float size) {
    const float height_per_size = 0.25f;
    float t = pc_clamp(share, 0, 1);
    return (pc_painted){pc_rgba_mix(pattern->from, pattern->to, t), t * size * height_per_size};
}

static pc_painted paint(const pc_pattern *pattern, uint32_t x, uint32_t y) {
    pc_vec2 uv = {(x + 0.5f) / pattern->width, (y + 0.5f) / pattern->height};
    float cell = pc_min((float)pattern->width / pattern->cells, (float)pattern->height / cells_down(pattern));
    switch (pattern->kind) {
    case PC_PATTERN_CHECKER: {
        bool odd = (x * pattern->cells / pattern->width + y * cells_down(pattern) / pattern->height) % 2;
        return (pc_painted){odd ? pattern->to : pattern->from, odd};
    }
    case PC_PATTERN_NOISE: return between(pattern, noise_share(pattern, uv), cell);
    case PC_PATTERN_GRADIENT: return between(pattern, gradient_share(pattern, uv), (float)pattern->width);
    case PC_PATTERN_MASONRY: return pc_masonry_at(pattern, uv);
    default: {
        pc_rgba color = pattern->function(pattern->user, uv);
        return (pc_painted){color, (color.r + color.g + color.b) / 3 * cell};
    }
    }
}

static void store(pc_bitmap *bitmap, size_t index, pc_rgba color) {
    if (bitmap->format == PC_PIXEL_FLOAT)
        ((pc_rgba *)bitmap->levels[0])[index] = color;
    else
        ((pc_rgba8 *)bitmap->levels[0])[index] =
            bitmap->format == PC_PIXEL_SRGB8 ? pc_pixel_to_srgb(color) : pc_pixel_to_bytes(color);
}

typedef struct painting {
    const pc_pattern *pattern;
    pc_bitmap *bitmap;
    float *heights; // If set, these are wanted and not the colours.
} painting;

static void paint_row(void *user, uint32_t y, uint32_t worker) {
    (void)worker;
    const painting *p = user;
    for (uint32_t x = 0; x < p->bitmap->width; x++) {
        size_t index = (size_t)y * p->bitmap->width + x;
        pc_painted pixel = paint(p->pattern, x, y);
        if (p->heights)
            p->heights[index] = pixel.height;
        else
            store(p->bitmap, index, pixel.color);
    }
}

// The slope across a pixel of a row or column. A pattern that tiles has neighbours beyond its edges.
static float slope_at(const float *heights, size_t stride, uint32_t count, uint32_t at, bool tiles) {
    uint32_t before = at > 0 ? at - 1 : tiles ? count - 1 : at, after = at + 1 < count ? at + 1 : tiles ? 0 : at;
    return (heights[after * stride] - heights[before * stride]) / (tiles || after - before == 2 ? 2.0f : 1.0f);
}

static void store_normals(const pc_pattern *pattern, const float *heights, pc_bitmap *bitmap) {
    bool tiles = pattern->kind != PC_PATTERN_GRADIENT;
    size_t width = bitmap->width;
    for (uint32_t y = 0; y < bitmap->height; y++)
        for (uint32_t x = 0; x < width; x++) {
            pc_vec3 tilted = {-slope_at(heights + y * width, 1, bitmap->width, x, tiles) * pattern->relief,
                              slope_at(heights + x, width, bitmap->height, y, tiles) * pattern->relief, 1};
            pc_vec3 normal = pc_vec3_normalize_or(tilted, (pc_vec3){0, 0, 1});
            store(bitmap, y * width + x, (pc_rgba){(normal.x + 1) / 2, (normal.y + 1) / 2, (normal.z + 1) / 2, 1});
        }
}

static bool is_finite_color(pc_rgba c) { return isfinite(c.r) && isfinite(c.g) && isfinite(c.b) && isfinite(c.a); }

static bool check_pattern(const pc_pattern *pattern, pc_error *err) {
    if (pattern->stamp != PC_STAMP)
        return pc_fail(err, PC_ERROR_ARGUMENT, "pattern is not set up; start from a function like pc_pattern_noise()");
    if (pattern->kind == PC_PATTERN_CUSTOM && !pattern->function)
        return pc_fail(err, PC_ERROR_ARGUMENT, "a custom pattern needs a function");
    if (pattern->kind == PC_PATTERN_GRADIENT && !isfinite(gradient_share(pattern, (pc_vec2){0, 0})))
        return pc_fail(err, PC_ERROR_ARGUMENT, "a gradient's start and end must be finite and apart");
    if (!is_finite_color(pattern->from) || !is_finite_color(pattern->to))
        return pc_fail(err, PC_ERROR_ARGUMENT, "a pattern's colours must be finite");
    return pc_check_range(pattern->kind, PC_PATTERN_CHECKER, PC_PATTERN_MASONRY, "pattern kind", err)
           && pc_check_range(pattern->cells, 1, PC_MAX_BITMAP_SIDE, "pattern cells", err)
           && pc_check_range(pattern->octaves, 1, MAX_OCTAVES, "pattern octaves", err)
           && pc_check_range(pattern->cells_down, 0, PC_MAX_BITMAP_SIDE, "pattern cells_down", err)
           && pc_check_range(pattern->persistence, 0, 1, "pattern persistence", err)
           && pc_check_range(pattern->threshold, 0, 1, "pattern threshold", err)
           && pc_check_range(pattern->contrast, 0, MAX_CONTRAST, "pattern contrast", err)
           && pc_check_range(pattern->relief, 0, MAX_RELIEF, "pattern relief", err)
           && pc_fields_check(&pc_masonry_fields, &pattern->masonry, "pattern masonry", err);
}

bool pc_image_from_pattern(pc_engine *engine, const pc_pattern *pattern, pc_image *out, pc_error *err) {
    *out = (pc_image){0};
    const pc_allocator *allocator = &engine->context.allocator;
    pc_bitmap bitmap;
    if (!check_pattern(pattern, err)
        || !pc_bitmap_create(allocator, pattern->width, pattern->height, pattern->format, &bitmap, err))
        return false;
    float *heights = NULL;
    if (pattern->relief > 0
        && !(heights = pc_allocate(allocator, (size_t)bitmap.width * bitmap.height, sizeof *heights, err))) {
        pc_bitmap_release(allocator, &bitmap);
        return false;
    }
    // A user's function is promised the caller's thread, and rows in order.
    pc_workers *workers = pattern->kind == PC_PATTERN_CUSTOM ? NULL : engine->context.workers;
    pc_workers_run(workers, bitmap.height, paint_row, &(painting){pattern, &bitmap, heights});
    if (heights) store_normals(pattern, heights, &bitmap);
    pc_release(allocator, heights);
    return pc_image_adopt(engine, &bitmap, out, err);
}
