// Debug lines, and the bounds of what a view shows.
#include "render/aids/aids.h"

#include "frame/post.h"
#include "render/renderer.h"

#include "line_shader.h"

#include <petrichor/debug.h>

enum { BOX_ENDS = 24 };
static const pc_rgb BOUNDS_COLOR = {0.1f, 0.9f, 0.2f};

// Each edge joins two corners whose numbers differ in one bit.
static pc_line_end *put_box(pc_line_end *next, pc_bounds box, pc_rgb color) {
    for (int corner = 0; corner < 8; corner++)
        for (int bit = 1; bit < 8; bit *= 2) {
            if (corner & bit) continue;
            *next++ = (pc_line_end){pc_bounds_corner(box, corner), color};
            *next++ = (pc_line_end){pc_bounds_corner(box, corner | bit), color};
        }
    return next;
}

// Lines last through every view of the frame that first draws them.
static void forget_drawn_lines(const pc_engine *engine, pc_scene_record *scene) {
    if (!scene->lines_drawn_in || (scene->lines_drawn_in == engine->frames->count && engine->frames->open)) return;
    scene->lines.count = 0;
    scene->lines_drawn_in = 0;
}

static pc_line_end *make_room(pc_engine *engine, pc_scene handle, pc_bounds ends, pc_rgb color, size_t count,
                              pc_error *err) {
    pc_scene_record *scene = pc_scene_find(engine, handle, err);
    if (!scene || !pc_check_rgb(color, PC_HALF_MAX, "debug line color", err)) return NULL;
    if (!pc_vec3_is_finite(ends.min) || !pc_vec3_is_finite(ends.max)) {
        pc_error_set(err, PC_ERROR_ARGUMENT, "an end of a debug line is not finite");
        return NULL;
    }
    forget_drawn_lines(engine, scene);
    if (!pc_array_reserve(&engine->context.allocator, &scene->lines, scene->lines.count + count, err)) return NULL;
    scene->lines.count += count;
    return scene->lines.items + scene->lines.count - count;
}

bool pc_debug_line(pc_engine *engine, pc_scene scene, pc_vec3 from, pc_vec3 to, pc_rgb color, pc_error *err) {
    pc_line_end *ends = make_room(engine, scene, (pc_bounds){from, to}, color, 2, err);
    if (!ends) return false;
    ends[0] = (pc_line_end){from, color};
    ends[1] = (pc_line_end){to, color};
    return true;
}

bool pc_debug_box(pc_engine *engine, pc_scene scene, pc_bounds box, pc_rgb color, pc_error *err) {
    if (pc_bounds_is_empty(box)) return pc_scene_find(engine, scene, err);
    pc_line_end *ends = make_room(engine, scene, box, color, BOX_ENDS, err);
    return ends && put_box(ends, box, color);
}

// ---- Drawing

void pc_lines_fit_depth(pc_shot *shot) {
    pc_scene_record *scene = shot->scene;
    forget_drawn_lines(shot->engine, scene);
    scene->lines_drawn_in = shot->engine->frames->count;
    const pc_frustum frustum = pc_eye_frustum(&shot->eye);
    for (size_t i = 0; i < scene->lines.count; i += 2) {
        pc_vec3 from = scene->lines.items[i].position;
        pc_bounds box = pc_bounds_with((pc_bounds){from, from}, scene->lines.items[i + 1].position);
        if (pc_frustum_touches(&frustum, box))
            shot->draws.depth = pc_eye_widen_depth(&shot->eye, shot->draws.depth, box);
    }
}

static size_t most_ends(const pc_shot *shot) {
    return shot->scene->lines.count + (shot->view.shows_bounds ? BOX_ENDS * shot->draws.count : 0);
}

// As the shader takes them.
static size_t list_ends(const pc_shot *shot, pc_line_end *ends) {
    const pc_scene_record *scene = shot->scene;
    pc_line_end *next = ends;
    for (size_t i = 0; i < scene->lines.count; i++) *next++ = scene->lines.items[i];
    for (size_t i = 0; shot->view.shows_bounds && i < shot->draws.count; i++)
        next = put_box(next, pc_node_box(shot->draws.items[i].node), BOUNDS_COLOR);
    for (pc_line_end *end = ends; end < next; end++) {
        pc_vec4 color = pc_post_flat_color(shot->engine, (pc_rgba){end->color.r, end->color.g, end->color.b, 1});
        *end = (pc_line_end){pc_vec3_subtract(end->position, shot->eye.position), {color.x, color.y, color.z}};
    }
    return (size_t)(next - ends);
}

static void describe(uint32_t state, pc_pipeline_desc *desc) {
    (void)state;
    desc->attributes[PC_LINE_ATTRIBUTE_IN_POSITION] =
        (pc_vertex_attribute){3, PC_VERTEX_FLOAT, 0, offsetof(pc_line_end, position)};
    desc->attributes[PC_LINE_ATTRIBUTE_IN_COLOR] =
        (pc_vertex_attribute){3, PC_VERTEX_FLOAT, 0, offsetof(pc_line_end, color)};
    desc->streams[0].stride = sizeof(pc_line_end);
    desc->topology = PC_TOPOLOGY_LINES;
    desc->depth_compare = PC_COMPARE_LESS_EQUAL;
}

static bool run(pc_graph *graph, const void *data, pc_error *err) {
    const pc_shot *shot = *(const pc_shot *const *)data;
    pc_stream *stream = &shot->engine->renderer->line_ends;
    pc_line_end *ends = pc_arena_allocate(&graph->arena, most_ends(shot), sizeof *ends, err);
    if (!ends) return false;
    pc_draw draw = {.count = (uint32_t)list_ends(shot, ends), .instance_count = 1};
    if (!pc_stream_write(graph->device, stream,
                         (pc_buffer_desc){.size = draw.count * sizeof *ends, .dynamic = true, .data = ends}, err))
        return false;
    draw.vertices[0].buffer = stream->buffer;
    draw.pipeline =
        pc_pipelines_get(&shot->engine->frames->pipelines, (pc_pipeline_key){&pc_line_shader, 0, 0, describe}, err);
    if (!draw.pipeline) return false;
    pc_graph_begin_pass(graph);
    draw.uniforms[PC_LINE_BLOCK_VIEW] = pc_device_push_uniforms(graph->device, &shot->block, sizeof shot->block);
    pc_graph_draw(graph, &draw, PC_TOPOLOGY_LINES);
    return true;
}

bool pc_line_pass_add(const pc_shot *shot, pc_error *err) {
    const pc_graph_pass pass = {"lines",
                                .color_count = 1,
                                .colors = {{.resource = shot->frame, .load = PC_LOAD_KEEP}},
                                .depth = {.resource = shot->depth, .load = PC_LOAD_KEEP},
                                .run = run,
                                .data = &shot,
                                .data_size = sizeof(pc_shot *)};
    return !most_ends(shot) || pc_graph_add_pass(pc_shot_graph(shot), &pass, err);
}
