// Textures that frames borrow. One is lent again only when the device has finished the frame that last used it.
#pragma once

#include "device/device.h"

typedef struct pc_target_shape {
    uint32_t width, height;
    pc_format format;
} pc_target_shape;

typedef struct pc_pooled_target {
    pc_device_texture *texture;
    pc_target_shape shape;
    uint64_t frame;      // The last that borrowed it.
    uint64_t busy_until; // The device's point at the end of that frame.
} pc_pooled_target;

// Set the first two fields and leave the rest zero.
typedef struct pc_target_pool {
    const pc_allocator *allocator;
    pc_device *device;
    PC_ARRAY(pc_pooled_target) targets;
    uint64_t frame;
} pc_target_pool;

// Lends a texture until the frame ends. NULL means failure.
pc_device_texture *pc_target_pool_borrow(pc_target_pool *pool, pc_target_shape shape, pc_error *err);
// Submits the frame's work, takes its textures back, and frees those that have long been idle.
void pc_target_pool_end_frame(pc_target_pool *pool);
// Between frames, frees every target if they take much memory.
void pc_target_pool_shed(pc_target_pool *pool);
void pc_target_pool_release(pc_target_pool *pool);
