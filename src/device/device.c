// A device's life: choosing and starting a back end, rebuilding it, and following its progress.
#include "device/front.h"

enum { WEBGL_TEXTURE_SIDE = 2048, WEBGL_ARRAY_LAYERS = 256 };

// Visits each live record of a pool.
#define FOR_EACH(type, record, pool)                           \
    for (uint32_t slot = 0; slot < (pool)->slot_count; slot++) \
        for (__typeof__(type) *(record) = pc_pool_at(pool, slot); record; (record) = NULL)

pc_backend pc_backend_with(pc_backend backend, uint32_t options) {
    backend.options |= options;
    return backend;
}

static void withhold(pc_device_caps *caps, uint32_t options) {
    if (options & PC_WITHOUT_HALF_TARGETS) caps->half_targets = false;
    if (options & PC_WITHOUT_FLOAT_TARGETS) caps->float_targets = caps->float_blending = false;
    if (options & PC_WITHOUT_FLOAT_BLENDING) caps->float_blending = false;
    if (options & PC_WITHOUT_FLOAT_FILTERING) caps->float_filtering = false;
    if (options & PC_WITHOUT_MIP_TARGETS) caps->mip_targets = false;
    if (options & PC_WITHOUT_ANISOTROPY) caps->max_anisotropy = 1;
    if (options & PC_WITHOUT_BLOCKS) caps->block_families = 0;
    if (options & PC_WITHOUT_LARGE_TEXTURES) {
        caps->max_texture_side = pc_min_u32(caps->max_texture_side, WEBGL_TEXTURE_SIDE);
        caps->max_array_layers = pc_min_u32(caps->max_array_layers, WEBGL_ARRAY_LAYERS);
    }
}

static bool start(pc_device *device, pc_backend backend, pc_error *err) {
    pc_device_caps caps = {0};
    if (!backend.functions->create(device->context, backend, &device->self, &caps, err)) return false;
    withhold(&caps, backend.options);
    device->caps = caps;
    device->backend = backend;
    device->functions = backend.functions;
    device->running = true;
    return true;
}

static bool start_best(pc_device *device, pc_backend backend, pc_error *err) {
    if (!backend.functions->candidates) return start(device, backend, err);
    pc_backend candidates[PC_MAX_CANDIDATES];
    size_t count = backend.functions->candidates(candidates);
    for (size_t i = 0; i < count; i++)
        if (start(device, pc_backend_with(candidates[i], backend.options), i + 1 == count ? err : NULL)) return true;
    return false;
}

static void stop(pc_device *device) {
    if (!device->running) return;
    FOR_EACH(pc_readback_record, record, &device->readbacks) pc_readback_unbuild(device, record);
    FOR_EACH(pc_pipeline_record, record, &device->pipelines) pc_pipeline_unbuild(device, record);
    FOR_EACH(pc_texture_record, record, &device->textures) pc_texture_unbuild(device, record);
    FOR_EACH(pc_buffer_record, record, &device->buffers) pc_buffer_unbuild(device, record);
    device->functions->destroy(device->self);
    device->running = false;
    device->completed = device->submitted;
}

bool pc_device_create(const pc_context *context, pc_backend backend, pc_device **out, pc_error *err) {
    *out = NULL;
    if (!backend.functions)
        return pc_fail(err, PC_ERROR_ARGUMENT, "no back end is given; get one from a function like pc_backend_cpu()");
    const pc_allocator *allocator = &context->allocator;
    pc_device *device = pc_allocate(allocator, 1, sizeof *device, err);
    if (!device) return false;
    *device = (pc_device){
        .context = context,
        .buffers = {.allocator = allocator, .kind = "buffer", .item_size = sizeof(pc_buffer_record)},
        .textures = {.allocator = allocator, .kind = "texture", .item_size = sizeof(pc_texture_record)},
        .pipelines = {.allocator = allocator, .kind = "pipeline", .item_size = sizeof(pc_pipeline_record)},
        .readbacks = {.allocator = allocator, .kind = "read-back", .item_size = sizeof(pc_readback_record)},
    };
    if (!start_best(device, backend, err)) {
        pc_release(allocator, device);
        return false;
    }
    device->keeps_copies = device->caps.can_be_lost || (backend.options & PC_KEEP_COPIES);
    *out = device;
    return true;
}

void pc_device_destroy(pc_device *device) {
    if (!device) return;
    stop(device);
    FOR_EACH(pc_texture_record, record, &device->textures) pc_device_destroy_texture(device, &record->texture);
    FOR_EACH(pc_buffer_record, record, &device->buffers) pc_device_destroy_buffer(device, &record->buffer);
    pc_pool_release(&device->readbacks);
    pc_pool_release(&device->pipelines);
    pc_pool_release(&device->textures);
    pc_pool_release(&device->buffers);
    const pc_allocator *allocator = &device->context->allocator;
    pc_release(allocator, device->pass.draws.items);
    pc_release(allocator, device->pass.uniforms.items);
    pc_release(allocator, device);
}

const pc_device_caps *pc_device_capabilities(const pc_device *device) { return &device->caps; }

bool pc_device_check_idle(const pc_device *device, const char *action, pc_error *err) {
    if (device->pass.open)
        return pc_fail(err, PC_ERROR_ARGUMENT, "cannot %s during pass '%s'", action, device->pass.desc.name);
    if (device->lost) return pc_fail(err, PC_ERROR_DEVICE, "cannot %s: the device is lost", action);
    return true;
}

static bool build_all(pc_device *device, pc_error *err) {
    bool ok = true;
    FOR_EACH(pc_buffer_record, record, &device->buffers) ok = ok && pc_buffer_build(device, record, record->copy, err);
    FOR_EACH(pc_texture_record, record, &device->textures) ok = ok && pc_texture_build(device, record, err);
    FOR_EACH(pc_pipeline_record, record, &device->pipelines) ok = ok && pc_pipeline_build(device, record, err);
    return ok;
}

bool pc_device_rebuild(pc_device *device, pc_error *err) {
    if (device->pass.open) return pc_device_check_idle(device, "rebuild the device", err);
    if (!device->keeps_copies)
        return pc_fail(err, PC_ERROR_ARGUMENT, "cannot rebuild a device that keeps no copies of its data");
    stop(device);
    device->epoch++;
    device->lost = !(start(device, device->backend, err) && build_all(device, err));
    return !device->lost || pc_fail_within(err, "rebuilding the device");
}

uint32_t pc_device_epoch(const pc_device *device) { return device->epoch; }

uint64_t pc_device_submit(pc_device *device) {
    device->submitted++;
    if (device->running && device->functions->submit)
        device->functions->submit(device->self, device->submitted);
    else
        device->completed = device->submitted;
    return device->submitted;
}

uint64_t pc_device_completed(pc_device *device) {
    if (device->completed < device->submitted) {
        uint64_t reached = device->functions->completed(device->self);
        if (reached > device->completed) device->completed = reached;
    }
    return device->completed;
}

bool pc_device_finish(pc_device *device, pc_error *err) {
    if (!pc_device_check_idle(device, "wait for the device", err)) return false;
    return !device->functions->finish || device->functions->finish(device->self, err);
}
