// A device buffer that grows to hold whatever it is given.
#pragma once

#include "device/device.h"

// {0} is empty.
typedef struct pc_stream {
    pc_device_buffer *buffer;
    size_t capacity;
} pc_stream;

// Replaces the contents with the data of `desc`. On failure the old buffer stays.
bool pc_stream_write(pc_device *device, pc_stream *stream, pc_buffer_desc desc, pc_error *err);
void pc_stream_release(pc_device *device, pc_stream *stream);
