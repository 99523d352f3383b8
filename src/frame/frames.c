#include "frame/frames.h"

#include "frame/texture.h"

bool pc_frames_create(pc_engine *engine, pc_error *err) {
    const pc_allocator *allocator = &engine->context.allocator;
    pc_frames *frames = engine->frames = pc_allocate_zeroed(allocator, 1, sizeof *frames, err);
    if (!frames) return false;
    pc_graph_init(&frames->graph, allocator, engine->device);
    frames->pipelines = (pc_pipelines){.allocator = allocator, .device = engine->device};
    frames->textures = (pc_pool){.allocator = allocator, .kind = "texture", .item_size = sizeof(pc_texture_record)};
    return pc_device_create_readback(engine->device, &frames->readback, err);
}

void pc_frames_destroy(pc_engine *engine) {
    pc_frames *frames = engine->frames;
    if (!frames) return;
    pc_atlas_release(engine);
    pc_font_release_all(engine);
    pc_texture_release_all(engine);
    pc_device_destroy_readback(engine->device, frames->readback);
    pc_device_destroy_buffer(engine->device, frames->quad_indices);
    pc_pipelines_release(&frames->pipelines);
    pc_graph_release(&frames->graph);
    pc_release(&engine->context.allocator, frames->transient.items);
    pc_release(&engine->context.allocator, frames);
}

bool pc_frames_read(pc_engine *engine, pc_device_texture *texture, void *data, size_t size, pc_error *err) {
    pc_device_readback *readback = engine->frames->readback;
    return pc_device_request_read(engine->device, readback, (pc_surface){.texture = texture}, NULL, err)
           && pc_device_collect_read(engine->device, readback, data, size, err);
}

static const uint16_t QUAD_INDICES[] = {0, 1, 2, 2, 1, 3};

bool pc_frames_prepare_quads(pc_engine *engine, pc_error *err) {
    const pc_buffer_desc desc = {.size = sizeof QUAD_INDICES, .indices = true, .data = QUAD_INDICES};
    return engine->frames->quad_indices
           || pc_device_create_buffer(engine->device, &desc, &engine->frames->quad_indices, err);
}

pc_draw pc_quads_draw(const pc_engine *engine, pc_device_buffer *instances, uint32_t count) {
    return (pc_draw){.vertices = {{instances, 0}},
                     .indices = engine->frames->quad_indices,
                     .short_indices = true,
                     .count = PC_COUNT_OF(QUAD_INDICES),
                     .instance_count = count};
}

static void close_frame(pc_engine *engine) {
    pc_frames *frames = engine->frames;
    while (frames->transient.count) pc_texture_destroy(engine, frames->transient.items[--frames->transient.count]);
    frames->open = false;
}

bool pc_frame_check_open(const pc_engine *engine, pc_error *err) {
    return engine->frames->open || pc_fail(err, PC_ERROR_ARGUMENT, "no frame is open; call pc_frame_begin() first");
}

bool pc_frame_continue_if(pc_engine *engine, bool ok, const pc_error *err) {
    static const pc_error unknown = {PC_ERROR_ARGUMENT, "the frame failed in a call that was given no pc_error"};
    if (ok) return true;
    if (engine->frames->on_failure) engine->frames->on_failure(engine, err ? err : &unknown);
    close_frame(engine);
    return false;
}

void pc_frame_begin(pc_engine *engine) {
    static const pc_error dropped = {PC_ERROR_ARGUMENT, "the frame was dropped: another began before it was ended"};
    pc_frame_continue_if(engine, !engine->frames->open, &dropped);
    pc_graph_reset(&engine->frames->graph);
    engine->frames->count++;
    engine->frames->open = true;
}

bool pc_frame_end(pc_engine *engine, pc_error *err) {
    pc_error own;
    if (!err) err = &own;
    bool ok = pc_frame_continue_if(engine,
                                   pc_frame_check_open(engine, err) && pc_graph_run(&engine->frames->graph, err), err);
    close_frame(engine);
    return ok;
}

bool pc_frame_wait(pc_engine *engine, pc_error *err) { return pc_device_finish(engine->device, err); }

void pc_frame_time_passes(pc_engine *engine, bool enabled) { engine->frames->graph.times_passes = enabled; }

pc_frame_stats pc_frame_get_stats(const pc_engine *engine) { return engine->frames->graph.stats; }
