// Textures as the cpu back end stores them. Each surface has a border one texel wide that repeats the opposite edge,
// or the neighbouring face of a cube, so the four texels of a bilinear tap are always two adjacent pairs.
#pragma once

#include "device/backend.h"

// The many formats share few layouts. Channels that a format lacks are stored as 0, 0, 0, 1.
typedef enum pc_storage {
    PC_STORE_BYTES,  // Four normalised bytes.
    PC_STORE_WORD,   // One float or integer.
    PC_STORE_SHORTS, // Four normalised 16-bit numbers: sRGB, made linear ahead of filtering.
    PC_STORE_HALVES, // Four half floats.
    PC_STORE_WORDS,  // Four floats or integers.
} pc_storage;

static inline uint32_t pc_storage_size(pc_storage storage) {
    return storage <= PC_STORE_WORD ? 4 : storage == PC_STORE_WORDS ? 16 : 8;
}

enum {
    PC_CPU_MAX_SIDE = 16384,
    PC_CPU_MAX_LAYERS = 2048,
    PC_CPU_LEVEL_SLOTS = 16,
    PC_ROW_STEP = 16, // Rows start on cache lines, so threads that draw neighbouring tiles share none.
};

typedef struct pc_cpu_texture {
    pc_device_texture_desc desc;
    pc_storage storage;
    uint32_t channels;
    bool integer;
    uint8_t *texels;
    int32_t texel_count;                       // With all borders and padding.
    uint8_t *stencil;                          // A byte a texel, at the same indices. May be NULL.
    int32_t level_corners[PC_CPU_LEVEL_SLOTS]; // The index of the border's first texel, in layer 0.
    bool *defined;                             // By level, then layer. Other surfaces hold whatever the allocator left.
    bool all_defined;
    uint32_t stale_borders; // A bit a level.
} pc_cpu_texture;

// The texels from one row to the next. It is a macro so that it serves vectors too.
#define PC_PITCH(width) (((width) + 2 + PC_ROW_STEP - 1) & -PC_ROW_STEP)

// One level of one layer. Columns -1 to `width` and rows -1 to `height` may be addressed.
typedef struct pc_cpu_surface {
    const pc_cpu_texture *texture;
    uint8_t *texels, *stencil; // At texel 0, 0.
    int32_t width, height, pitch;
    uint32_t texel_size;
} pc_cpu_surface;

static inline uint8_t *pc_surface_texel(const pc_cpu_surface *surface, int32_t x, int32_t y) {
    return surface->texels + ((ptrdiff_t)y * surface->pitch + x) * surface->texel_size;
}

pc_cpu_texture *pc_cpu_texture_create(const pc_allocator *allocator, const pc_device_texture_desc *desc, pc_error *err);
void pc_cpu_texture_destroy(const pc_allocator *allocator, pc_cpu_texture *texture);
pc_cpu_surface pc_cpu_texture_surface(const pc_cpu_texture *texture, uint32_t layer, uint32_t level);

// Call one of these before touching a surface. Texels that were never written become zeros, so that no picture
// depends on old memory; a texture that is only ever overwritten or never stored to does not pay for that.
pc_cpu_surface pc_cpu_texture_open_to_read(pc_cpu_texture *texture, uint32_t layer, uint32_t level);
pc_cpu_surface pc_cpu_texture_open_to_write(pc_cpu_texture *texture, uint32_t layer, uint32_t level, bool whole);
void pc_cpu_texture_open_to_sample(pc_cpu_texture *texture, bool needs_borders);

// Between packed rows in the texture's format and a surface. `srgb_to_linear` has 256 entries.
void pc_cpu_surface_write(pc_workers *workers, const uint16_t *srgb_to_linear, const pc_cpu_surface *surface,
                          pc_rect rect, const void *data);
void pc_cpu_surface_read(const uint16_t *srgb_to_linear, const pc_cpu_surface *surface, pc_rect rect, void *data);

void pc_cpu_texture_fill_borders(const pc_cpu_texture *texture, uint32_t level);
