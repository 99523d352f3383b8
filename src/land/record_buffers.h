// A drawable's instance records on the device. A frame builds several draw lists before it draws any, so each list gets
// a buffer of its own, and the next frame uses them again.
#pragma once

#include "render/drawables.h"

// {0} is empty.
typedef struct pc_record_buffers {
    PC_ARRAY(pc_stream) streams;
    size_t used;
    uint64_t frame; // That has used so many.
} pc_record_buffers;

// A buffer that holds the records for the rest of the frame, or NULL. There must be at least one.
pc_device_buffer *pc_record_buffers_add(pc_engine *engine, pc_record_buffers *buffers,
                                        const pc_instance_record *records, size_t count, pc_error *err);
void pc_record_buffers_release(pc_engine *engine, pc_record_buffers *buffers);
