// The marked nodes are drawn into a depth of their own, which is then compared with the scene's. So each pixel is
// painted once, and never where any marked node shows.
#include "render/aids/aids.h"

#include "frame/fullscreen_pass.h"
#include "frame/post.h"
#include "render/mesh_batch.h"
#include "render/shading.h"

#include "identity_shader.h"
#include "xray_shader.h"

static bool is_marked(const pc_shot *shot, const pc_draw_item *item) {
    return item->node->layers & shot->view.xray.layers;
}

static bool restyle(const void *shot, const pc_draw_item *item, pc_pipeline_key *key) {
    *key = pc_outline_key(item, &pc_identity_shader, false);
    return is_marked(shot, item);
}

static void bind(const void *shot, const pc_draw_item *item, pc_draw *draw) {
    (void)item;
    pc_uniforms *unread = &draw->uniforms[PC_IDENTITY_BLOCK_IDENTITY];
    if (!unread->size)
        *unread = pc_device_push_uniforms(((const pc_shot *)shot)->engine->device, &(pc_identity_block){0},
                                          sizeof(pc_identity_block));
}

static bool run(pc_graph *graph, const void *data, pc_error *err) {
    (void)graph;
    const pc_shot *shot = *(const pc_shot *const *)data;
    return pc_run_mesh_pass(shot->engine, &shot->draws, (pc_mesh_style){restyle, bind, shot, .role = PC_ROLE_IDENTITY},
                            &shot->block, sizeof shot->block, shot->eye.position, err);
}

static float to_pixels(float clip, uint32_t side) { return pc_clamp(clip / 2 + 0.5f, 0, 1) * (float)side; }

// The pixels that a box may touch.
static pc_rect rect_around(const pc_shot *shot, pc_bounds box) {
    pc_bounds seen;
    if (!pc_project_bounds(&shot->block.to_clip, shot->eye.position, box, &seen))
        return (pc_rect){0, 0, (int32_t)shot->width, (int32_t)shot->height};
    int32_t left = (int32_t)to_pixels(seen.min.x, shot->width), top = (int32_t)to_pixels(seen.min.y, shot->height);
    return (pc_rect){left, top, (int32_t)ceilf(to_pixels(seen.max.x, shot->width)) - left,
                     (int32_t)ceilf(to_pixels(seen.max.y, shot->height)) - top};
}

bool pc_xray_passes_add(const pc_shot *shot, pc_error *err) {
    pc_bounds marked = pc_bounds_empty();
    for (size_t i = 0; shot->view.xray.layers && i < shot->draws.count; i++) {
        const pc_draw_item *item = &shot->draws.items[i];
        if (is_marked(shot, item)) marked = pc_bounds_union(marked, pc_node_box(item->node));
    }
    if (pc_bounds_is_empty(marked)) return true;
    pc_graph *graph = pc_shot_graph(shot);
    pc_resource depth;
    if (!pc_graph_add_target(graph, "marked depth", pc_graph_shape(graph, shot->depth), &depth, err)) return false;
    const pc_graph_pass marking = {"x-ray depth", .depth = {depth, PC_LOAD_CLEAR, .clear = {1}}, .run = run,
                                   .data = &shot, .data_size = sizeof(pc_shot *)};
    const pc_xray_block block = {.color = pc_post_flat_color(shot->engine, shot->view.xray.color)};
    const pc_rect area = rect_around(shot, marked);
    const pc_fullscreen_pass painting = {
        .name = "x-ray",
        .key.shader = &pc_xray_shader,
        .target = shot->frame,
        .blends = true,
        .scissor = &area,
        .inputs = {[PC_XRAY_SAMPLER_MARKED_DEPTH] = depth, [PC_XRAY_SAMPLER_SCENE_DEPTH] = shot->depth},
        .block = &block,
        .block_size = sizeof block,
    };
    return pc_graph_add_pass(graph, &marking, err) && pc_fullscreen_pass_add(shot->engine, painting, err);
}
