// The engine's state for drawing frames, whatever is in them.
#pragma once

#include "frame/atlas.h"
#include "frame/graph.h"
#include "frame/pipelines.h"

typedef struct pc_frames {
    pc_graph graph;
    pc_pipelines pipelines;
    pc_device_readback *readback;
    pc_device_buffer *quad_indices; // NULL until pc_frames_prepare_quads().
    pc_pool textures;               // Of pc_texture_record.
    PC_ARRAY(pc_texture) transient; // Handles that go when the frame ends.
    struct pc_fonts *fonts;         // NULL until there is text.
    pc_atlas atlas;
    uint64_t count; // Of frames begun.
    bool open;      // Between pc_frame_begin() and the frame's end.
    // Hears of each frame that fails or is dropped. May be NULL.
    void (*on_failure)(pc_engine *engine, const pc_error *why);
} pc_frames;

bool pc_frames_create(pc_engine *engine, pc_error *err);
void pc_frames_destroy(pc_engine *engine);

// A public function that adds to the frame starts with the first of these, and passes its result through the second,
// which ends the frame on failure.
bool pc_frame_check_open(const pc_engine *engine, pc_error *err);
bool pc_frame_continue_if(pc_engine *engine, bool ok, const pc_error *err);

// Waits for a surface and copies it out in its own format.
bool pc_frames_read(pc_engine *engine, pc_device_texture *texture, void *data, size_t size, pc_error *err);

// A draw of the one triangle with which fullscreen.vert covers a target.
static inline pc_draw pc_fullscreen_draw(pc_device_pipeline *pipeline) {
    return (pc_draw){.pipeline = pipeline, .count = 3, .instance_count = 1};
}

// Between passes: makes the indices that the next function uses.
bool pc_frames_prepare_quads(pc_engine *engine, pc_error *err);
// A draw of `count` instances of shaders/quad_corner.glsl's rectangle. `instances` is NULL if they have no attributes.
pc_draw pc_quads_draw(const pc_engine *engine, pc_device_buffer *instances, uint32_t count);

static inline pc_sampling pc_sampling_clamped(pc_filter filter, pc_mip_filter mip) {
    return (pc_sampling){filter, filter, mip, PC_WRAP_CLAMP, PC_WRAP_CLAMP, 1};
}

static inline pc_texture_binding pc_clamped_binding(pc_device_texture *texture, pc_filter filter, pc_mip_filter mip) {
    return (pc_texture_binding){.texture = texture, .sampling = pc_sampling_clamped(filter, mip)};
}

static inline pc_texture_binding pc_bilinear_binding(pc_device_texture *texture) {
    return pc_clamped_binding(texture, PC_FILTER_LINEAR, PC_MIP_NONE);
}
