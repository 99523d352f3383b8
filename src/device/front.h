// The state that the files of the device's front end share.
#pragma once

#include "base/scalar.h"
#include "device/backend.h"

// Each record starts with the part that callers and back ends see, so that a pointer to one points to the other.
// `built` says that the back end has the object: it is false after destruction and during a rebuild.
typedef struct pc_buffer_record {
    pc_device_buffer buffer;
    uint32_t slot;
    bool built;
    uint8_t *copy; // NULL unless the device keeps copies.
} pc_buffer_record;

typedef struct pc_texture_record {
    pc_device_texture texture;
    uint32_t slot;
    bool built, filterable;
    pc_scalar_kind scalar;
    uint64_t target_of_pass; // The number of the last pass that it was attached to.
    uint8_t **copies;        // By level and then layer, each NULL until it is written.
} pc_texture_record;

// What a pipeline asks of the buffer behind one of its streams.
typedef struct pc_stream_needs {
    uint16_t extent; // From the start of a vertex to the end of its last attribute.
    uint16_t alignment;
} pc_stream_needs;

typedef struct pc_pipeline_record {
    pc_device_pipeline pipeline;
    uint32_t slot;
    bool built;
    uint32_t streams, blocks, samplers; // A bit for each binding in use.
    pc_stream_needs needs[PC_MAX_VERTEX_BUFFERS];
    uint64_t fits_pass; // The number of the last pass whose targets it was found to suit.
} pc_pipeline_record;

typedef struct pc_readback_record {
    pc_device_readback readback;
    uint32_t slot;
    size_t requested; // Bytes; 0 without a request.
} pc_readback_record;

typedef struct pc_pass_recorder {
    bool open;
    uint64_t number; // Counts passes from 1.
    pc_device_pass desc;
    pc_rect area;
    PC_ARRAY(pc_draw) draws;
    PC_ARRAY(uint8_t) uniforms;
    pc_error fault; // PC_OK until something goes wrong.
} pc_pass_recorder;

struct pc_device {
    const pc_context *context;
    pc_backend backend;
    const struct pc_backend_functions *functions;
    void *self;
    bool running; // The back end exists.
    bool lost;    // A rebuild has begun and has not succeeded.
    bool keeps_copies;
    pc_device_caps caps;
    uint32_t epoch;
    uint64_t submitted, completed;
    pc_pool buffers, textures, pipelines, readbacks;
    pc_pass_recorder pass;
};

// Fails during a pass and on a lost device. `action` reads like "create a buffer".
bool pc_device_check_idle(const pc_device *device, const char *action, pc_error *err);
// Spoils the open pass, if there is one, since its draws may point to the `kind` of resource that is going.
void pc_pass_note_destruction(pc_device *device, const char *kind);

// Fails unless the surface exists and holds `rect`. `*area` is that rectangle, or the whole surface for NULL.
bool pc_surface_check(pc_surface surface, const pc_rect *rect, pc_rect *area, pc_error *err);
// Fails unless the device can draw into the surface, which reading it back needs too.
bool pc_surface_check_attachable(const pc_device *device, pc_surface surface, pc_error *err);

typedef enum pc_float_width { PC_NOT_FLOAT, PC_FLOAT_16, PC_FLOAT_32 } pc_float_width;
pc_float_width pc_format_float_width(pc_format format);
const char *pc_scalar_name(pc_scalar_kind kind);

// These give the back end an object for a record, with the data that was kept for it.
bool pc_buffer_build(pc_device *device, pc_buffer_record *record, const void *data, pc_error *err);
bool pc_texture_build(pc_device *device, pc_texture_record *record, pc_error *err);
bool pc_pipeline_build(pc_device *device, pc_pipeline_record *record, pc_error *err);
// These take it away again, if it is there.
void pc_buffer_unbuild(pc_device *device, pc_buffer_record *record);
void pc_texture_unbuild(pc_device *device, pc_texture_record *record);
void pc_pipeline_unbuild(pc_device *device, pc_pipeline_record *record);
void pc_readback_unbuild(pc_device *device, pc_readback_record *record);
