#include "base/random.h"
#include "image/bitmap.h"
#include "image/pixel.h"

#include <petrichor/pattern.h>

enum { MAX_OCTAVES = 12 };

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
                        .end = {0, 1}};
}

pc_pattern pc_pattern_checker(pc_rgba from, pc_rgba to) { return pattern_of(PC_PATTERN_CHECKER, from, to); }
pc_pattern pc_pattern_gradient(pc_rgba from, pc_rgba to) { return pattern_of(PC_PATTERN_GRADIENT, from, to); }

pc_pattern pc_pattern_noise(pc_rgba from, pc_rgba to, uint64_t seed) {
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

// The height at an offset from a lattice point, of a plane through it that slopes in one of eight directions.
static float slope_height(uint64_t seed, uint32_t x, uint32_t y, pc_vec2 offset) {
    static const pc_vec2 directions[8] = {{1, 0},  {0.70710678f, 0.70710678f},   {0, 1},  {-0.70710678f, 0.70710678f},
                                          {-1, 0}, {-0.70710678f, -0.70710678f}, {0, -1}, {0.70710678f, -0.70710678f}};
    pc_vec2 slope = directions[pc_hash(seed ^ ((uint64_t)y << 32 | x)) % PC_COUNT_OF(directions)];
    return slope.x * offset.x + slope.y * offset.y;
}

// Level in both slope and curvature at 0 and 1, so that the lattice does not show.
static float fade(float t) { return t * t * t * (t * (t * 6 - 15) + 10); }

// Perlin's gradient noise, from -1 to 1, on a lattice that wraps after `cells`.
static float gradient_noise(uint64_t seed, uint32_t cells, pc_vec2 uv) {
    const float to_unit_range = 1.41421356f; // Four unit slopes reach the root of 1/2 in the middle of a cell.
    float u = uv.x * cells, v = uv.y * cells, s = u - floorf(u), t = v - floorf(v);
    uint32_t left = (uint32_t)u % cells, right = (left + 1) % cells, top = (uint32_t)v % cells, low = (top + 1) % cells;
    float upper = pc_mix(slope_height(seed, left, top, (pc_vec2){s, t}),
                         slope_height(seed, right, top, (pc_vec2){s - 1, t}), fade(s));
    float lower = pc_mix(slope_height(seed, left, low, (pc_vec2){s, t - 1}),
                         slope_height(seed, right, low, (pc_vec2){s - 1, t - 1}), fade(s));
    return pc_mix(upper, lower, fade(t)) * to_unit_range;
}

static float noise_share(const pc_pattern *pattern, pc_vec2 uv) {
    pc_random seeds = {pattern->seed};
    float sum = 0, total_strength = 0;
    for (uint32_t octave = 0; octave < pattern->octaves; octave++) {
        float strength = 1.0f / (float)(1u << octave);
        sum += strength * gradient_noise(pc_random_bits(&seeds), pattern->cells << octave, uv);
        total_strength += strength;
    }
    return 0.5f + 0.5f * sum / total_strength;
}

static float gradient_share(const pc_pattern *pattern, pc_vec2 uv) {
    pc_vec2 span = {pattern->end.x - pattern->start.x, pattern->end.y - pattern->start.y};
    return ((uv.x - pattern->start.x) * span.x + (uv.y - pattern->start.y) * span.y)
           / (span.x * span.x + span.y * span.y);
}

static pc_rgba blend(const pc_pattern *pattern, float share) {
    pc_rgba a = pattern->from, b = pattern->to;
    float t = pc_clamp(share, 0, 1);
    return (pc_rgba){pc_mix(a.r, b.r, t), pc_mix(a.g, b.g, t), pc_mix(a.b, b.b, t), pc_mix(a.a, b.a, t)};
}

static pc_rgba color_at(const pc_pattern *pattern, uint32_t x, uint32_t y) {
    pc_vec2 uv = {(x + 0.5f) / pattern->width, (y + 0.5f) / pattern->height};
    switch (pattern->kind) {
    case PC_PATTERN_CHECKER:
        return (x * pattern->cells / pattern->width + y * pattern->cells / pattern->height) % 2 ? pattern->to
                                                                                                : pattern->from;
    case PC_PATTERN_NOISE: return blend(pattern, noise_share(pattern, uv));
    case PC_PATTERN_GRADIENT: return blend(pattern, gradient_share(pattern, uv));
    default: return pattern->function(pattern->user, uv);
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
    return pc_check_range(pattern->kind, PC_PATTERN_CHECKER, PC_PATTERN_CUSTOM, "pattern kind", err)
           && pc_check_range(pattern->cells, 1, PC_MAX_BITMAP_SIDE, "pattern cells", err)
           && pc_check_range(pattern->octaves, 1, MAX_OCTAVES, "pattern octaves", err);
}

bool pc_image_from_pattern(pc_engine *engine, const pc_pattern *pattern, pc_image *out, pc_error *err) {
    *out = (pc_image){0};
    pc_bitmap bitmap;
    if (!check_pattern(pattern, err)
        || !pc_bitmap_create(&engine->context.allocator, pattern->width, pattern->height, pattern->format, &bitmap,
                             err))
        return false;
    pc_rgba *floats = bitmap.levels[0];
    pc_rgba8 *bytes = bitmap.levels[0];
    for (uint32_t y = 0; y < bitmap.height; y++)
        for (uint32_t x = 0; x < bitmap.width; x++) {
            pc_rgba color = color_at(pattern, x, y);
            if (bitmap.format == PC_PIXEL_FLOAT)
                *floats++ = color;
            else
                *bytes++ = bitmap.format == PC_PIXEL_SRGB8 ? pc_pixel_to_srgb(color) : pc_pixel_to_bytes(color);
        }
    return pc_image_adopt(engine, &bitmap, out, err);
}
