#include "device/front.h"

bool pc_device_create_readback(pc_device *device, pc_device_readback **out, pc_error *err) {
    *out = NULL;
    if (!pc_device_check_idle(device, "create a read-back", err)) return false;
    uint32_t slot = 0, generation = 0;
    pc_readback_record *record = pc_pool_add(&device->readbacks, &slot, &generation, err);
    if (!record) return false;
    record->slot = slot;
    *out = &record->readback;
    return true;
}

void pc_readback_unbuild(pc_device *device, pc_readback_record *record) {
    if (record->readback.native) device->functions->destroy_readback(device->self, &record->readback);
    record->readback.native = NULL;
    record->requested = 0;
}

void pc_device_destroy_readback(pc_device *device, pc_device_readback *readback) {
    pc_readback_record *record = (pc_readback_record *)readback;
    if (!record) return;
    pc_readback_unbuild(device, record);
    pc_pool_remove(&device->readbacks, record->slot);
}

bool pc_device_request_read(pc_device *device, pc_device_readback *readback, pc_surface surface, const pc_rect *rect,
                            pc_error *err) {
    pc_readback_record *record = (pc_readback_record *)readback;
    pc_rect area;
    record->requested = 0;
    if (!pc_device_check_idle(device, "read a texture back", err) || !pc_surface_check(surface, rect, &area, err))
        return false;
    const pc_format_info *format = pc_format_describe(surface.texture->desc.format);
    if (format->depth) return pc_fail(err, PC_ERROR_ARGUMENT, "a depth texture cannot be read back");
    if (!pc_surface_check_attachable(device, surface, err)
        || !device->functions->request_read(device->self, readback, surface, area, err))
        return false;
    record->requested = (size_t)area.width * (size_t)area.height * format->texel_size;
    return true;
}

bool pc_device_read_is_ready(pc_device *device, pc_device_readback *readback) {
    return ((pc_readback_record *)readback)->requested && device->functions->read_is_ready(device->self, readback);
}

bool pc_device_collect_read(pc_device *device, pc_device_readback *readback, void *data, size_t size, pc_error *err) {
    size_t requested = ((pc_readback_record *)readback)->requested;
    if (!pc_device_check_idle(device, "collect a read-back", err)) return false;
    if (!requested) return pc_fail(err, PC_ERROR_ARGUMENT, "the read-back has no request to collect");
    if (!data || size < requested)
        return pc_fail(err, PC_ERROR_ARGUMENT, "the read-back has %zu bytes, and room was given for %zu", requested,
                       data ? size : 0);
    return device->functions->collect_read(device->self, readback, data, requested, err);
}
