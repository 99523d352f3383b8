// Mip chains. Each texel is the mean, in linear light, of the area that it covers in the level above. Colours are
// weighed by their alpha, so that whatever lies in a cut-out's clear parts does not bleed into its edge.
#include "image/bitmap.h"
#include "image/pixel.h"

#include <string.h>

// Light is held in 16 bits, and looked up by its top 14: five entries to the finest step of sRGB.
enum { LIGHT_MAX = 65535, LOOKUP_SHIFT = 2, LOOKUP_SIZE = (LIGHT_MAX >> LOOKUP_SHIFT) + 1 };

typedef struct srgb_tables {
    uint16_t light[256];
    uint8_t code[LOOKUP_SIZE];
} srgb_tables;

static uint32_t light_of(float code) { return (uint32_t)(pc_srgb_to_linear(code / 255) * LIGHT_MAX + 0.5f); }

static void fill_tables(srgb_tables *tables) {
    for (uint32_t code = 0, start = 0; code < 256; code++) {
        uint32_t end = code == 255 ? LOOKUP_SIZE : (light_of(code + 0.5f) + (1 << LOOKUP_SHIFT) / 2) >> LOOKUP_SHIFT;
        tables->light[code] = (uint16_t)light_of(code);
        memset(tables->code + start, (int)code, end - start);
        start = end;
    }
}

// --- The common case: bytes, and both sides even.

typedef uint64_t two_pairs __attribute__((vector_size(4 * sizeof(pc_rgba8))));

// Gives `count` pixels, 1 or 2. Alternate channels are added in 16-bit lanes, so that it takes a few instructions.
static inline void halve_data(const pc_rgba8 *upper, const pc_rgba8 *lower, pc_rgba8 *out, size_t count) {
    const uint64_t lanes = 0x00ff00ff00ff00ff, halves = 0x00020002;
    two_pairs a = {0}, b = {0};
    memcpy(&a, upper, 2 * count * sizeof *upper);
    memcpy(&b, lower, 2 * count * sizeof *lower);
    two_pairs even = (a & lanes) + (b & lanes), odd = (a >> 8 & lanes) + (b >> 8 & lanes);
    even = (even + (even >> 32) + halves) >> 2 & lanes;
    odd = (odd + (odd >> 32) + halves) >> 2 & lanes;
    const two_pairs means = even | odd << 8;
    for (size_t i = 0; i < count; i++) memcpy(out + i, &(uint32_t){(uint32_t)means[i]}, sizeof *out);
}

static void halve_data_row(const pc_rgba8 *upper, const pc_rgba8 *lower, pc_rgba8 *out, uint32_t width) {
    size_t x = 0;
    for (; x + 2 <= width; x += 2) halve_data(upper + 2 * x, lower + 2 * x, out + x, 2);
    if (x < width) halve_data(upper + 2 * x, lower + 2 * x, out + x, 1);
}

// Much of an emissive map or an atlas is one flat colour.
static bool are_all_alike(const pc_rgba8 *upper, const pc_rgba8 *lower) {
    return memcmp(upper, lower, 2 * sizeof *upper) == 0 && memcmp(upper, upper + 1, sizeof *upper) == 0;
}

static void halve_color_row(const srgb_tables *tables, bool weigh, const pc_rgba8 *upper, const pc_rgba8 *lower,
                            pc_rgba8 *out, uint32_t width) {
    const uint16_t *light = tables->light;
    for (size_t x = 0; x < width; x++) {
        if (are_all_alike(&upper[2 * x], &lower[2 * x])) {
            out[x] = upper[2 * x];
            continue;
        }
        const uint8_t *a = &upper[2 * x].r, *b = &upper[2 * x + 1].r, *c = &lower[2 * x].r, *d = &lower[2 * x + 1].r;
        uint32_t alpha = a[3] + b[3] + c[3] + d[3];
        uint8_t mean[4] = {[3] = (uint8_t)((alpha + 2) / 4)};
        if (!weigh || alpha == 4 * 255 || alpha == 0) {
#pragma GCC unroll 3
            for (int i = 0; i < 3; i++)
                mean[i] = tables->code[(light[a[i]] + light[b[i]] + light[c[i]] + light[d[i]]) / 4u >> LOOKUP_SHIFT];
        } else {
            for (int i = 0; i < 3; i++) {
                uint32_t sum = light[a[i]] * a[3] + light[b[i]] * b[3] + light[c[i]] * c[3] + light[d[i]] * d[3];
                mean[i] = tables->code[sum / alpha >> LOOKUP_SHIFT];
            }
        }
        out[x] = (pc_rgba8){mean[0], mean[1], mean[2], mean[3]};
    }
}

static void halve_even_bytes(const srgb_tables *tables, bool weigh, const pc_pixels *from, pc_rgba8 *out) {
    uint32_t width = from->width / 2;
    for (size_t y = 0; y < from->height / 2; y++, out += width) {
        const pc_rgba8 *upper = (const pc_rgba8 *)from->data + 2 * y * from->width, *lower = upper + from->width;
        if (from->format == PC_PIXEL_SRGB8)
            halve_color_row(tables, weigh, upper, lower, out, width);
        else
            halve_data_row(upper, lower, out, width);
    }
}

// --- Any size and format.

typedef float color __attribute__((vector_size(4 * sizeof(float))));

// The texels that one texel of the next level covers along a side, starting at twice its own place.
typedef struct footprint {
    uint32_t count;
    float weights[3];
} footprint;

// Of 2n + 1 texels each of the n covers a little over two, and the overhang moves from one end to the other.
static footprint footprint_of(uint32_t place, uint32_t side) {
    if (side == 1) return (footprint){1, {1}};
    if (side % 2 == 0) return (footprint){2, {0.5f, 0.5f}};
    uint32_t n = side / 2;
    return (footprint){3, {(float)(n - place) / side, (float)n / side, (float)(place + 1) / side}};
}

static color load(const srgb_tables *tables, const pc_pixels *pixels, size_t index) {
    if (pixels->format == PC_PIXEL_FLOAT) return ((const color *)pixels->data)[index];
    pc_rgba8 p = ((const pc_rgba8 *)pixels->data)[index];
    if (pixels->format == PC_PIXEL_RGBA8) return (color){p.r, p.g, p.b, p.a};
    return (color){tables->light[p.r], tables->light[p.g], tables->light[p.b], p.a};
}

static void store(const srgb_tables *tables, pc_pixel_format format, void *pixels, size_t index, color value) {
    if (format == PC_PIXEL_FLOAT) {
        ((color *)pixels)[index] = value;
        return;
    }
    uint8_t *bytes = (uint8_t *)pixels + index * sizeof(pc_rgba8);
    for (int i = 0; i < 4; i++) {
        uint32_t rounded = pc_min_u32((uint32_t)(value[i] + 0.5f), LIGHT_MAX);
        bytes[i] = format == PC_PIXEL_SRGB8 && i < 3 ? tables->code[rounded >> LOOKUP_SHIFT] : (uint8_t)rounded;
    }
}

static color mean_at(const srgb_tables *tables, bool weigh, const pc_pixels *from, uint32_t x, uint32_t y) {
    footprint columns = footprint_of(x, from->width), rows = footprint_of(y, from->height);
    color plain = {0}, weighed = {0};
    for (size_t row = 0; row < rows.count; row++)
        for (size_t column = 0; column < columns.count; column++) {
            color texel = load(tables, from, (2 * y + row) * from->width + 2 * x + column);
            color share = texel * (rows.weights[row] * columns.weights[column]);
            plain += share;
            weighed += share * texel[3];
        }
    if (!weigh || !(plain[3] > 0)) return plain;
    weighed /= plain[3];
    weighed[3] = plain[3];
    return weighed;
}

static void build_level(const srgb_tables *tables, pc_bitmap *bitmap, uint32_t level) {
    pc_pixels from = pc_bitmap_level(bitmap, level - 1), to = pc_bitmap_level(bitmap, level);
    bool weigh = from.format != PC_PIXEL_RGBA8 && !bitmap->ignores_alpha;
    if (from.format != PC_PIXEL_FLOAT && from.width % 2 == 0 && from.height % 2 == 0) {
        halve_even_bytes(tables, weigh, &from, bitmap->levels[level]);
        return;
    }
    for (uint32_t y = 0; y < to.height; y++)
        for (uint32_t x = 0; x < to.width; x++)
            store(tables, to.format, bitmap->levels[level], (size_t)y * to.width + x,
                  mean_at(tables, weigh, &from, x, y));
}

// --- Cut-outs. Averaging pulls alpha towards its mean, which for sparse leaves is below the cut-off.

// Scales alpha so that `share` of the texels reach `cutoff`. Of those with the deciding alpha, as many pass as are
// needed, evenly spread.
static void keep_coverage(pc_rgba8 *texels, size_t count, uint32_t cutoff, double share) {
    size_t histogram[256] = {0}, missing = (size_t)(share * (double)count + 0.5), owed = 0;
    for (size_t i = 0; i < count; i++) histogram[texels[i].a]++;
    uint32_t deciding = UINT8_MAX;
    while (deciding > 1 && histogram[deciding] < missing) missing -= histogram[deciding--];
    for (size_t i = 0; i < count; i++) {
        uint32_t alpha = pc_min_u32(texels[i].a * cutoff / deciding, UINT8_MAX);
        if (texels[i].a == deciding && (owed += missing) >= histogram[deciding]) {
            owed -= histogram[deciding];
            alpha = pc_max_u32(alpha, texels[i].a);
        } else if (texels[i].a == deciding) {
            alpha = cutoff - 1;
        }
        texels[i].a = (uint8_t)alpha;
    }
}

static void keep_coverages(pc_bitmap *bitmap) {
    const pc_rgba8 *top = bitmap->levels[0];
    uint32_t cutoff = (uint32_t)ceilf(bitmap->cutoff * UINT8_MAX);
    size_t count = (size_t)bitmap->width * bitmap->height, covered = 0;
    for (size_t i = 0; i < count; i++) covered += top[i].a >= cutoff;
    for (uint32_t level = 1; covered && covered < count && level < bitmap->level_count; level++) {
        pc_pixels size = pc_bitmap_level(bitmap, level);
        keep_coverage(bitmap->levels[level], (size_t)size.width * size.height, cutoff, (double)covered / (double)count);
    }
}

static bool build_from(const pc_allocator *allocator, pc_bitmap *bitmap, uint32_t first, pc_error *err) {
    bitmap->layer_count = 1;
    bitmap->is_cube = false;
    if (!pc_bitmap_own_pixels(allocator, bitmap, err)) return false;
    srgb_tables tables;
    fill_tables(&tables);
    for (uint32_t level = first; (bitmap->width | bitmap->height) >> level; level++) {
        if (level == bitmap->level_count) {
            pc_pixels size = pc_bitmap_level(bitmap, level);
            bitmap->levels[level] =
                pc_allocate(allocator, (size_t)size.width * size.height, pc_pixel_size(size.format), err);
            if (!bitmap->levels[level]) return false;
            bitmap->level_count++;
        }
        build_level(&tables, bitmap, level);
    }
    if (bitmap->cutoff > 0 && bitmap->format != PC_PIXEL_FLOAT) keep_coverages(bitmap);
    return true;
}

bool pc_bitmap_build_mips(const pc_allocator *allocator, pc_bitmap *bitmap, pc_error *err) {
    return build_from(allocator, bitmap, 1, err);
}

bool pc_bitmap_finish_mips(const pc_allocator *allocator, pc_bitmap *bitmap, pc_error *err) {
    return build_from(allocator, bitmap, bitmap->level_count, err);
}
