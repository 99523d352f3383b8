#include "frame/target_pool.h"

enum {
    FRAMES_IN_FLIGHT = 3,  // A caller who runs further ahead of the device waits, or the pool would grow without end.
    IDLE_FRAMES = 4,       // A target unused for this long is idle...
    IDLE_BYTES = 64 << 20, // ...and idle ones go when they hold this much and none fits, as when a window is resized.
    FORGOTTEN_FRAMES = 256,
};

static bool same_shape(pc_target_shape a, pc_target_shape b) {
    return a.width == b.width && a.height == b.height && a.format == b.format;
}

static void free_older_than(pc_target_pool *pool, uint64_t age) {
    size_t kept = 0;
    for (size_t i = 0; i < pool->targets.count; i++) {
        pc_pooled_target target = pool->targets.items[i];
        if (pool->frame - target.frame >= age)
            pc_device_destroy_texture(pool->device, target.texture);
        else
            pool->targets.items[kept++] = target;
    }
    pool->targets.count = kept;
}

static uint64_t bytes_older_than(const pc_target_pool *pool, uint64_t age) {
    uint64_t bytes = 0;
    for (size_t i = 0; i < pool->targets.count; i++) {
        pc_target_shape shape = pool->targets.items[i].shape;
        if (pool->frame - pool->targets.items[i].frame >= age)
            bytes += (uint64_t)shape.width * shape.height * pc_format_describe(shape.format)->texel_size;
    }
    return bytes;
}

// The target of this shape that has gone unused for the longest, unless this frame has them all.
static pc_pooled_target *find_oldest(const pc_target_pool *pool, pc_target_shape shape) {
    pc_pooled_target *oldest = NULL;
    for (size_t i = 0; i < pool->targets.count; i++) {
        pc_pooled_target *target = &pool->targets.items[i];
        if (same_shape(target->shape, shape) && target->frame < (oldest ? oldest->frame : pool->frame)) oldest = target;
    }
    return oldest;
}

// How many earlier frames last used a target of this shape.
static uint32_t count_holders(const pc_target_pool *pool, pc_target_shape shape) {
    const pc_pooled_target *targets = pool->targets.items;
    uint32_t count = 0;
    for (size_t i = 0; i < pool->targets.count; i++) {
        bool is_new = same_shape(targets[i].shape, shape) && targets[i].frame < pool->frame;
        for (size_t j = 0; is_new && j < i; j++)
            is_new = targets[j].frame != targets[i].frame || !same_shape(targets[j].shape, shape);
        count += is_new;
    }
    return count;
}

static pc_device_texture *add_target(pc_target_pool *pool, pc_target_shape shape, pc_error *err) {
    if (bytes_older_than(pool, IDLE_FRAMES) > IDLE_BYTES) free_older_than(pool, IDLE_FRAMES);
    const pc_device_texture_desc desc = {PC_TEXTURE_2D, shape.format, shape.width, shape.height, 1, 1};
    pc_pooled_target target = {.shape = shape, .frame = pool->frame};
    if (!pc_array_reserve(pool->allocator, &pool->targets, pool->targets.count + 1, err)
        || !pc_device_create_texture(pool->device, &desc, &target.texture, err))
        return NULL;
    pool->targets.items[pool->targets.count++] = target;
    return target.texture;
}

pc_device_texture *pc_target_pool_borrow(pc_target_pool *pool, pc_target_shape shape, pc_error *err) {
    pc_pooled_target *target = find_oldest(pool, shape);
    if (!target) return add_target(pool, shape, err);
    if (target->busy_until > pc_device_completed(pool->device)) {
        if (count_holders(pool, shape) < FRAMES_IN_FLIGHT) return add_target(pool, shape, err);
        if (!pc_device_finish(pool->device, err)) return NULL;
    }
    target->frame = pool->frame;
    return target->texture;
}

void pc_target_pool_end_frame(pc_target_pool *pool) {
    uint64_t point = pc_device_submit(pool->device);
    for (size_t i = 0; i < pool->targets.count; i++)
        if (pool->targets.items[i].frame == pool->frame) pool->targets.items[i].busy_until = point;
    pool->frame++;
    free_older_than(pool, FORGOTTEN_FRAMES);
}

void pc_target_pool_shed(pc_target_pool *pool) {
    enum { WORTH_KEEPING = 32 << 20 }; // Small stills come in runs, and are quick enough for new targets to show.
    if (bytes_older_than(pool, 0) > WORTH_KEEPING) free_older_than(pool, 0);
}

void pc_target_pool_release(pc_target_pool *pool) {
    free_older_than(pool, 0);
    pc_release(pool->allocator, pool->targets.items);
}
