#include "frame/stream.h"

bool pc_stream_write(pc_device *device, pc_stream *stream, pc_buffer_desc desc, pc_error *err) {
    if (!desc.size) return true;
    if (desc.size <= stream->capacity)
        return pc_device_write_buffer(device, stream->buffer, 0, desc.data, desc.size, err);
    pc_device_buffer *grown = NULL;
    pc_buffer_desc room = desc;
    // What changes every frame also varies in size, so it gets room to spare.
    if (desc.dynamic) room = (pc_buffer_desc){2 * desc.size, desc.indices, .dynamic = true};
    if (!pc_device_create_buffer(device, &room, &grown, err)) return false;
    if (desc.dynamic && !pc_device_write_buffer(device, grown, 0, desc.data, desc.size, err)) {
        pc_device_destroy_buffer(device, grown);
        return false;
    }
    pc_stream_release(device, stream);
    *stream = (pc_stream){grown, room.size};
    return true;
}

void pc_stream_release(pc_device *device, pc_stream *stream) {
    pc_device_destroy_buffer(device, stream->buffer);
    *stream = (pc_stream){0};
}
