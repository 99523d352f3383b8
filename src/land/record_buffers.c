#include "land/record_buffers.h"

pc_device_buffer *pc_record_buffers_add(pc_engine *engine, pc_record_buffers *buffers,
                                        const pc_instance_record *records, size_t count, pc_error *err) {
    if (buffers->frame != engine->frames->count) buffers->used = 0;
    buffers->frame = engine->frames->count;
    if (buffers->used == buffers->streams.count
        && !pc_array_push(&engine->context.allocator, &buffers->streams, (pc_stream){0}, err))
        return NULL;
    pc_stream *stream = &buffers->streams.items[buffers->used++];
    const pc_buffer_desc desc = {.size = count * sizeof *records, .dynamic = true, .data = records};
    return pc_stream_write(engine->device, stream, desc, err) ? stream->buffer : NULL;
}

void pc_record_buffers_release(pc_engine *engine, pc_record_buffers *buffers) {
    for (size_t i = 0; i < buffers->streams.count; i++) pc_stream_release(engine->device, &buffers->streams.items[i]);
    pc_release(&engine->context.allocator, buffers->streams.items);
}
