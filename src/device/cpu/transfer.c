// Texels between the packed form that callers use and the form that is stored.
#include "base/scalar.h"
#include "device/cpu/texture.h"

#include <string.h>

enum { TEXELS_PER_JOB = 64 * 1024, BYTE_TO_SHORT = 257, HALF_ONE = 0x3c00 };

typedef struct upload {
    const uint16_t *srgb_to_linear;
    const pc_cpu_surface *surface;
    pc_rect rect;
    const uint8_t *data;
    int32_t rows_per_job;
} upload;

static uint32_t packed_size(const pc_cpu_surface *surface) {
    return pc_format_describe(surface->texture->desc.format)->texel_size;
}

static void decode_srgb(const uint16_t *table, uint16_t *restrict to, const uint8_t *restrict from, int32_t count) {
    for (; count > 0; count--, to += 4, from += 4) {
        to[0] = table[from[0]];
        to[1] = table[from[1]];
        to[2] = table[from[2]];
        to[3] = from[3] * BYTE_TO_SHORT;
    }
}

// The table rises strictly, so searching it gives back the very byte that was written.
static uint8_t find_srgb_code(const uint16_t *table, uint16_t linear) {
    uint8_t code = 0;
    for (uint8_t bit = 0x80; bit; bit >>= 1)
        if (table[code | bit] <= linear) code |= bit;
    return code;
}

static void encode_srgb(const uint16_t *table, uint8_t *to, const uint16_t *from, int32_t count) {
    for (int32_t i = 0; i < 4 * count; i++)
        to[i] = i % 4 == 3 ? from[i] / BYTE_TO_SHORT : find_srgb_code(table, from[i]);
}

// Copies texels that lack some channels, or some high bits, over a pattern that supplies the rest.
static void widen(const pc_cpu_surface *surface, uint8_t *to, const uint8_t *from, int32_t count) {
    static const uint8_t bytes[4] = {0, 0, 0, UINT8_MAX}, word[4] = {0};
    static const uint16_t halves[4] = {0, 0, 0, HALF_ONE};
    pc_storage storage = surface->texture->storage;
    const void *pattern = storage == PC_STORE_BYTES ? bytes : storage == PC_STORE_WORD ? word : (const void *)halves;
    for (uint32_t size = packed_size(surface); count > 0; count--, to += surface->texel_size, from += size) {
        memcpy(to, pattern, surface->texel_size);
        memcpy(to, from, size);
    }
}

static void upload_rows(void *user, uint32_t job, uint32_t worker) {
    (void)worker;
    const upload *u = user;
    const pc_cpu_surface *surface = u->surface;
    size_t size = packed_size(surface), row_size = size * u->rect.width;
    int32_t first = (int32_t)job * u->rows_per_job, end = pc_min_i32(first + u->rows_per_job, u->rect.height);
    for (int32_t row = first; row < end; row++) {
        uint8_t *to = pc_surface_texel(surface, u->rect.x, u->rect.y + row);
        const uint8_t *from = u->data + row * row_size;
        if (surface->texture->storage == PC_STORE_SHORTS)
            decode_srgb(u->srgb_to_linear, (uint16_t *)to, from, u->rect.width);
        else if (size < surface->texel_size)
            widen(surface, to, from, u->rect.width);
        else
            memcpy(to, from, row_size);
    }
}

void pc_cpu_surface_write(pc_workers *workers, const uint16_t *srgb_to_linear, const pc_cpu_surface *surface,
                          pc_rect rect, const void *data) {
    upload u = {srgb_to_linear, surface, rect, data, TEXELS_PER_JOB / pc_max_i32(rect.width, 1)};
    pc_workers_run(workers, (uint32_t)((rect.height + u.rows_per_job - 1) / u.rows_per_job), upload_rows, &u);
}

void pc_cpu_surface_read(const uint16_t *srgb_to_linear, const pc_cpu_surface *surface, pc_rect rect, void *data) {
    size_t size = packed_size(surface), row_size = size * rect.width;
    for (int32_t row = 0; row < rect.height; row++) {
        uint8_t *to = (uint8_t *)data + row * row_size;
        const uint8_t *from = pc_surface_texel(surface, rect.x, rect.y + row);
        if (surface->texture->storage == PC_STORE_SHORTS)
            encode_srgb(srgb_to_linear, to, (const uint16_t *)from, rect.width);
        else if (size < surface->texel_size)
            for (size_t x = 0; x < (size_t)rect.width; x++) memcpy(to + x * size, from + x * surface->texel_size, size);
        else
            memcpy(to, from, row_size);
    }
}
