// What a back end implements. The device has checked every argument before it gets here.
#pragma once

#include "device/device.h"

// Each resource has the back end's own object in `native`.
struct pc_device_buffer {
    pc_buffer_desc desc;
    void *native;
};

struct pc_device_texture {
    pc_device_texture_desc desc;
    pc_block_format blocks;
    void *native;
};

struct pc_device_pipeline {
    pc_pipeline_desc desc; // Attributes and constants that the shader lacks are zero, and a bool is 0 or 1.
    void *native;
};

struct pc_device_readback {
    void *native; // NULL until the back end first needs one.
};

// The bits of pc_backend.options from this one up are the back end's own. Those below are pc_device_option.
enum { PC_FIRST_BACKEND_OPTION = 1 << 16 };

// Sets of channels, as in pc_pipeline_desc.kept_channels.
enum { PC_RED = 1, PC_GREEN = 2, PC_BLUE = 4, PC_ALPHA = 8, PC_ALL_CHANNELS = 15 };

enum { PC_UNIFORM_ALIGNMENT = 256 }; // The most that any OpenGL asks of a block's offset.

// A whole pass. Every draw has its viewport and its scissor set, the scissor lies within the targets and the
// viewport and is not empty, anisotropy is from 1 to the device's limit, and no draw has a count of zero. Counts
// are of whole primitives, and each vertex buffer in use holds at least one vertex after its offset. Bindings that
// the shader does not use are unchecked.
typedef struct pc_recorded_pass {
    pc_device_pass desc;
    uint32_t width, height;
    const pc_draw *draws;
    size_t draw_count;
    const uint8_t *uniforms;
    size_t uniform_size;
} pc_recorded_pass;

enum { PC_MAX_CANDIDATES = 2 };

// `self` is what `create` made. A function that fails to create something leaves nothing to destroy.
struct pc_backend_functions {
    // Only in a back end that stands for others, which has nothing else: lists them, best first, and counts them.
    size_t (*candidates)(pc_backend out[PC_MAX_CANDIDATES]);

    bool (*create)(const pc_context *context, pc_backend backend, void **self, pc_device_caps *caps, pc_error *err);
    void (*destroy)(void *self);

    bool (*create_buffer)(void *self, pc_device_buffer *buffer, pc_error *err); // From buffer->desc, data included.
    bool (*write_buffer)(void *self, pc_device_buffer *buffer, size_t offset, const void *data, size_t size,
                         pc_error *err);
    void (*destroy_buffer)(void *self, pc_device_buffer *buffer);

    bool (*create_texture)(void *self, pc_device_texture *texture, pc_error *err);
    bool (*write_texture)(void *self, pc_surface surface, pc_rect rect, const void *data, pc_error *err);
    void (*destroy_texture)(void *self, pc_device_texture *texture);

    bool (*create_pipeline)(void *self, pc_device_pipeline *pipeline, pc_error *err);
    void (*destroy_pipeline)(void *self, pc_device_pipeline *pipeline);

    bool (*run_pass)(void *self, const pc_recorded_pass *pass, pc_error *err);
    bool (*draw_outside)(void *self, uint32_t framebuffer, const pc_draw *draw, pc_error *err); // May be NULL.

    // NULL in a back end whose work is done when run_pass returns.
    void (*submit)(void *self, uint64_t point);
    uint64_t (*completed)(void *self);
    bool (*finish)(void *self, pc_error *err);

    bool (*request_read)(void *self, pc_device_readback *readback, pc_surface surface, pc_rect rect, pc_error *err);
    bool (*read_is_ready)(void *self, pc_device_readback *readback);
    bool (*collect_read)(void *self, pc_device_readback *readback, void *data, size_t size, pc_error *err);
    void (*destroy_readback)(void *self, pc_device_readback *readback);
};

// The bytes of one component of a vertex attribute.
static inline uint32_t pc_vertex_type_size(pc_vertex_type type) {
    if (type == PC_VERTEX_FLOAT || type == PC_VERTEX_UINT32 || type == PC_VERTEX_INT32) return 4;
    return type == PC_VERTEX_UNORM8 || type == PC_VERTEX_SNORM8 || type == PC_VERTEX_UINT8 ? 1 : 2;
}

// A texture's width or height at a level.
static inline uint32_t pc_level_side(uint32_t side, uint32_t level) { return side >> level ? side >> level : 1; }
