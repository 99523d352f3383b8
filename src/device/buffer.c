#include "device/front.h"

#include <string.h>

bool pc_buffer_build(pc_device *device, pc_buffer_record *record, const void *data, pc_error *err) {
    record->buffer.desc.data = data;
    record->built = device->functions->create_buffer(device->self, &record->buffer, err);
    record->buffer.desc.data = NULL;
    return record->built;
}

void pc_buffer_unbuild(pc_device *device, pc_buffer_record *record) {
    if (record->built) device->functions->destroy_buffer(device->self, &record->buffer);
    record->built = false;
    record->buffer.native = NULL;
}

static bool keep_copy(pc_device *device, pc_buffer_record *record, const pc_buffer_desc *desc, pc_error *err) {
    if (!device->keeps_copies) return true;
    record->copy = pc_allocate_zeroed(&device->context->allocator, desc->size, 1, err);
    if (record->copy && desc->data) memcpy(record->copy, desc->data, desc->size);
    return record->copy != NULL;
}

bool pc_device_create_buffer(pc_device *device, const pc_buffer_desc *desc, pc_device_buffer **out, pc_error *err) {
    *out = NULL;
    if (!pc_device_check_idle(device, "create a buffer", err)) return false;
    if (desc->size == 0 || desc->size > INT32_MAX)
        return pc_fail(err, PC_ERROR_ARGUMENT, "buffer size is %zu; it must be from 1 to %d", desc->size, INT32_MAX);
    uint32_t slot = 0, generation = 0;
    pc_buffer_record *record = pc_pool_add(&device->buffers, &slot, &generation, err);
    if (!record) return false;
    *record = (pc_buffer_record){.buffer.desc = *desc, .slot = slot};
    if (!keep_copy(device, record, desc, err) || !pc_buffer_build(device, record, desc->data, err)) {
        pc_device_destroy_buffer(device, &record->buffer);
        return false;
    }
    *out = &record->buffer;
    return true;
}

bool pc_device_write_buffer(pc_device *device, pc_device_buffer *buffer, size_t offset, const void *data, size_t size,
                            pc_error *err) {
    pc_buffer_record *record = (pc_buffer_record *)buffer;
    if (!pc_device_check_idle(device, "write a buffer", err)) return false;
    if (!record || !record->built) return pc_fail(err, PC_ERROR_ARGUMENT, "the buffer to write is missing");
    if (offset > buffer->desc.size || size > buffer->desc.size - offset)
        return pc_fail(err, PC_ERROR_ARGUMENT, "%zu bytes at offset %zu do not fit in a buffer of %zu", size, offset,
                       buffer->desc.size);
    if (buffer->desc.borrows)
        return pc_fail(err, PC_ERROR_ARGUMENT, "a buffer that borrows its data cannot be written");
    if (size == 0) return true;
    if (!data) return pc_fail(err, PC_ERROR_ARGUMENT, "the data to write to a buffer is NULL");
    if (!device->functions->write_buffer(device->self, buffer, offset, data, size, err)) return false;
    if (record->copy) memcpy(record->copy + offset, data, size);
    return true;
}

void pc_device_destroy_buffer(pc_device *device, pc_device_buffer *buffer) {
    pc_buffer_record *record = (pc_buffer_record *)buffer;
    if (!record) return;
    pc_pass_note_destruction(device, "buffer");
    pc_buffer_unbuild(device, record);
    pc_release(&device->context->allocator, record->copy);
    pc_pool_remove(&device->buffers, record->slot);
}
