// The buffers and the texture that every side view of an engine shares.
#include "side/draw/painter.h"

#include "side/draw/picture.h"

#include "streak_shader.h"

enum { NOISE_SIDE = 128, NOISE_CELLS = 16, NOISE_CHANNELS = 3 };

static bool paint_noise_channel(pc_engine *engine, uint8_t *texels, uint32_t channel, pc_error *err) {
    pc_pattern pattern = pc_pattern_noise((pc_rgba){0, 0, 0, 1}, (pc_rgba){1, 1, 1, 1}, channel);
    pattern.width = pattern.height = NOISE_SIDE;
    pattern.format = PC_PIXEL_RGBA8;
    pattern.cells = NOISE_CELLS;
    pattern.octaves = 2;
    pc_image image = {0};
    pc_pixels pixels = {0};
    bool ok = pc_image_from_pattern(engine, &pattern, &image, err) && pc_image_pixels(engine, image, &pixels, err);
    for (size_t i = 0; ok && i < NOISE_SIDE * NOISE_SIDE; i++)
        texels[4 * i + channel] = ((const uint8_t *)pixels.data)[4 * i];
    pc_image_destroy(engine, image);
    return ok;
}

// Three unrelated channels of smooth noise, for chop and damp trails.
static bool make_noise(pc_engine *engine, pc_texture *out, pc_error *err) {
    uint8_t *texels = pc_allocate_zeroed(&engine->context.allocator, NOISE_SIDE * NOISE_SIDE, 4, err);
    bool ok = texels;
    for (uint32_t channel = 0; ok && channel < NOISE_CHANNELS; channel++)
        ok = paint_noise_channel(engine, texels, channel, err);
    pc_texture_desc desc = pc_texture_defaults();
    desc.pixels = (pc_pixels){NOISE_SIDE, NOISE_SIDE, PC_PIXEL_RGBA8, texels};
    desc.mips = false;
    ok = ok && pc_texture_create(engine, &desc, out, err);
    pc_release(&engine->context.allocator, texels);
    return ok;
}

pc_side_painter *pc_side_painter_get(pc_engine *engine, pc_error *err) {
    if (engine->side_painter) return engine->side_painter;
    pc_side_painter *painter = engine->side_painter =
        pc_allocate_zeroed(&engine->context.allocator, 1, sizeof *painter, err);
    if (!painter) return NULL;
    painter->canvas = (pc_canvas){&engine->context.allocator, .workers = engine->context.workers};
    if (!pc_frames_prepare_quads(engine, err) || !make_noise(engine, &painter->noise, err))
        pc_side_painter_destroy(engine);
    return engine->side_painter;
}

void pc_side_painter_destroy(pc_engine *engine) {
    pc_side_painter *painter = engine->side_painter;
    if (!painter) return;
    pc_texture_destroy(engine, painter->noise);
    pc_device_destroy_texture(engine->device, painter->wave_map);
    pc_stream_release(engine->device, &painter->basin_rings);
    pc_stream_release(engine->device, &painter->particles);
    pc_stream_release(engine->device, &painter->instances);
    pc_stream_release(engine->device, &painter->indices);
    pc_stream_release(engine->device, &painter->vertices);
    pc_canvas_release(&painter->canvas);
    pc_release(&engine->context.allocator, painter);
    engine->side_painter = NULL;
}

static bool upload(pc_device *device, pc_stream *stream, const void *data, size_t size, bool indices, pc_error *err) {
    return pc_stream_write(device, stream, (pc_buffer_desc){size, indices, true, .data = data}, err);
}

bool pc_upload_drawing(const pc_picture *picture, const pc_drawing *drawing, pc_draw *draw, pc_error *err) {
    pc_side_painter *painter = picture->painter;
    pc_device *device = picture->engine->device;
    bool ok =
        upload(device, &painter->vertices, drawing->vertices, drawing->vertex_count * sizeof(pc_card_vertex), false,
               err)
        && upload(device, &painter->indices, drawing->indices, drawing->index_count * sizeof(uint32_t), true, err);
    *draw =
        (pc_draw){.vertices = {{painter->vertices.buffer, 0}}, .indices = painter->indices.buffer, .instance_count = 1};
    return ok;
}

bool pc_upload_quads(const pc_picture *picture, const pc_quad_instances *instances, pc_draw *draw, pc_error *err) {
    pc_engine *engine = picture->engine;
    *draw = (pc_draw){0};
    if (!instances->count) return true;
    if (!upload(engine->device, instances->stream, instances->items, instances->count * instances->size, false, err))
        return false;
    *draw = pc_quads_draw(engine, instances->stream->buffer, instances->count);
    draw->pipeline = pc_pipelines_get(&engine->frames->pipelines, instances->key, err);
    return draw->pipeline;
}

// Every such shader has the streaks' numbers for these two blocks.
void pc_draw_quads(const pc_picture *picture, const pc_lens *lens, pc_draw draw, pc_uniforms view) {
    if (!draw.instance_count) return;
    pc_graph *graph = pc_picture_graph(picture);
    const pc_canvas_block canvas = {.pixel = {2 / lens->size.x, 2 / lens->size.y}};
    draw.uniforms[PC_STREAK_BLOCK_SIDE_VIEW] = view;
    draw.uniforms[PC_STREAK_BLOCK_CANVAS] = pc_device_push_uniforms(graph->device, &canvas, sizeof canvas);
    pc_graph_draw(graph, &draw, PC_TOPOLOGY_TRIANGLES);
}

pc_texture_binding pc_noise_binding(const pc_picture *picture) {
    return (pc_texture_binding){
        .texture = pc_graph_texture(pc_picture_graph(picture), picture->noise),
        .sampling = {PC_FILTER_LINEAR, PC_FILTER_LINEAR, PC_MIP_NONE, PC_WRAP_REPEAT, PC_WRAP_REPEAT, 1}};
}
