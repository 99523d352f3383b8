// What transmissive surfaces show through them: a copy of the frame so far, with smaller levels for the rough ones.
// The levels lie side by side in one texture, since not every device can draw into a texture's own.
#include "frame/fullscreen_pass.h"
#include "render/shading.h"
#include "render/shot.h"

#include "frame_copy_shader.h"
#include "layered_shader.h"

enum { MAX_LEVELS = 10 };

// The width of the blur at roughness 1, as a share of the picture's height. How far away the things behind are is not
// known, so this is a choice: that of something a hand's breadth behind frosted glass, seen at arm's length.
static const float WIDEST_BLUR = 0.15f;

// A still's samples, and the copies of one sample, all use the same targets.
typedef struct pc_shot_behind {
    uint32_t level_count;
    pc_rect places[MAX_LEVELS];     // In `whole`, as shaders/layers/behind.glsl finds them.
    pc_resource levels[MAX_LEVELS]; // The first is the frame itself.
    pc_resource whole;
    pc_vec2 texel;
    float blur;
} pc_shot_behind;

// ---- When to copy

// The part of the picture that an item's node may touch, in clip space.
static pc_bounds picture_bounds(const pc_shot *shot, const pc_mat4 *to_clip, const pc_draw_item *item) {
    pc_bounds seen;
    if (pc_project_bounds(to_clip, shot->eye.position, pc_node_box(item->node), &seen)) return seen;
    return (pc_bounds){{-1, -1, 0}, {1, 1, 0}};
}

static bool overlap(pc_bounds a, pc_bounds b) {
    return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y;
}

pc_draw_run pc_transmission_run(const pc_shot *shot, pc_draw_run within, bool is_farthest) {
    const pc_draw_list *list = &shot->draws;
    const pc_mat4 to_clip = pc_eye_to_clip(&shot->eye, list->depth); // Of the whole picture, so that tiles agree.
    pc_draw_run run = {within.end, within.end, false};
    pc_bounds glass = pc_bounds_empty();
    for (; run.first > within.first; run.first--) {
        const pc_draw_item *item = &list->items[run.first - 1];
        bool transmits = pc_key_transmits(item->key);
        if (!transmits && !run.transmits) continue;
        const pc_bounds bounds = picture_bounds(shot, &to_clip, item);
        if (!is_farthest && overlap(bounds, glass)) break;
        if (transmits) glass = pc_bounds_union(glass, bounds);
        run.transmits |= transmits;
    }
    return run;
}

// ---- The copy

static bool make_targets(const pc_shot *shot, pc_shot_behind *behind, pc_error *err) {
    pc_graph *graph = pc_shot_graph(shot);
    pc_target_shape shape = pc_graph_shape(graph, shot->frame);
    // The whole is half as wide again as its first level, and must still be a texture that the device can have.
    const int32_t width =
        (int32_t)pc_min_u32(shape.width, pc_device_capabilities(graph->device)->max_texture_side / 3 * 2);
    const int32_t height = (int32_t)shape.height;
    *behind =
        (pc_shot_behind){1, {{0, 0, width, height}}, {shot->frame}, .blur = WIDEST_BLUR * pc_shot_whole_size(shot).y};
    for (int i = 1; i < MAX_LEVELS && width >> i && height >> i && (float)(1 << (i - 1)) < behind->blur; i++) {
        behind->places[i] = (pc_rect){width, height - (height >> (i - 1)), width >> i, height >> i};
        const pc_target_shape level = {(uint32_t)width >> i, (uint32_t)height >> i, shape.format};
        if (!pc_graph_add_target(graph, "behind glass, blurred", level, &behind->levels[i], err)) return false;
        behind->level_count++;
    }
    shape.width = (uint32_t)(width + width / 2);
    behind->texel = (pc_vec2){1 / (float)shape.width, 1 / (float)shape.height};
    return pc_graph_add_target(graph, "behind glass", shape, &behind->whole, err);
}

static bool add_halving(const pc_shot *shot, uint32_t level, pc_error *err) {
    const float reach = 0.375f; // In the new texels. The four taps then weigh the old ones 1 3 3 1 each way.
    const pc_rect size = shot->behind->places[level];
    const pc_vec2 texel = {1 / (float)size.width, 1 / (float)size.height};
    const pc_frame_copy_block block = {.to_source = texel, .reach = {reach * texel.x, reach * texel.y}};
    const pc_fullscreen_pass pass = {.name = "transmission",
                                     .key.shader = &pc_frame_copy_shader,
                                     .target = shot->behind->levels[level],
                                     .inputs[PC_FRAME_COPY_SAMPLER_SOURCE] = shot->behind->levels[level - 1],
                                     .filtered = 1 << PC_FRAME_COPY_SAMPLER_SOURCE,
                                     .block = &block,
                                     .block_size = sizeof block};
    return pc_fullscreen_pass_add(shot->engine, pass, err);
}

static pc_texture_binding filtered(const pc_graph *graph, pc_resource resource) {
    return pc_clamped_binding(pc_graph_texture(graph, resource), PC_FILTER_LINEAR, PC_MIP_NONE);
}

static bool gather_levels(pc_graph *graph, const void *data, pc_error *err) {
    const pc_shot *shot = *(const pc_shot *const *)data;
    const pc_pipeline_key key = {.shader = &pc_frame_copy_shader};
    pc_draw draw = pc_fullscreen_draw(pc_pipelines_get(&shot->engine->frames->pipelines, key, err));
    if (!draw.pipeline) return false;
    pc_graph_begin_pass(graph);
    draw.has_viewport = draw.has_scissor = true;
    for (uint32_t i = 0; i < shot->behind->level_count; i++) {
        const pc_rect place = draw.viewport = draw.scissor = shot->behind->places[i];
        const pc_frame_copy_block block = {.corner = {(float)place.x, (float)place.y},
                                           .to_source = {1 / (float)place.width, 1 / (float)place.height}};
        draw.uniforms[PC_FRAME_COPY_BLOCK_FRAME_COPY] = pc_device_push_uniforms(graph->device, &block, sizeof block);
        draw.textures[PC_FRAME_COPY_SAMPLER_SOURCE] = filtered(graph, shot->behind->levels[i]);
        pc_graph_draw(graph, &draw, PC_TOPOLOGY_TRIANGLES);
    }
    return true;
}

bool pc_transmission_passes_add(pc_shot *shot, pc_resource *copy, pc_error *err) {
    pc_graph *graph = pc_shot_graph(shot);
    if (!shot->behind) {
        shot->behind = pc_arena_allocate(&graph->arena, 1, sizeof *shot->behind, err);
        if (!shot->behind || !make_targets(shot, shot->behind, err)) return false;
    }
    for (uint32_t i = 1; i < shot->behind->level_count; i++)
        if (!add_halving(shot, i, err)) return false;
    const pc_graph_pass pass = {.name = "transmission",
                                .reads = shot->behind->levels,
                                .read_count = shot->behind->level_count,
                                .color_count = 1,
                                .colors = {{.resource = *copy = shot->behind->whole, .load = PC_LOAD_CLEAR}},
                                .run = gather_levels,
                                .data = &shot,
                                .data_size = sizeof(pc_shot *)};
    return pc_graph_add_pass(graph, &pass, err);
}

// ---- The draws that read it

// What a picture will be laid over is not known, so tinted glass takes it to be a middle grey.
static pc_vec3 background_of(const pc_view_desc *view) {
    const float unknown = 0.5f;
    const pc_rgb color = view->background_color;
    bool is_known = view->background == PC_BACKGROUND_BACKDROP || view->background == PC_BACKGROUND_COLOR;
    return is_known ? pc_vec3_of_rgb(color) : (pc_vec3){unknown, unknown, unknown};
}

static pc_behind_block block_of(const pc_shot *shot, const pc_draw_item *item) {
    const pc_shot_behind *behind = shot->behind;
    pc_behind_block block = {.background = background_of(&shot->view),
                             .blur = behind->blur,
                             .size = {(float)behind->places[0].width, (float)behind->places[0].height},
                             .texel = behind->texel,
                             .last_level = (float)(behind->level_count - 1)};
    // The instances of one draw all take the scale of the first.
    const pc_mat4 placing = pc_node_place_to_world(item->node, item->first_instance);
    for (int i = 0; i < 3; i++) block.to_world[i] = pc_vec4_of_vec3(pc_mat4_column(&placing, i), 0);
    return block;
}

// A shader that has the block needs one, even for a draw that does not read it.
void pc_transmission_bind(const pc_shot *shot, const pc_draw_item *item, pc_draw *draw) {
    pc_uniforms *uniforms = &draw->uniforms[PC_LAYERED_BLOCK_BEHIND];
    bool transmits = pc_key_transmits(item->key);
    if (!transmits && (uniforms->size || !item->key.shader->blocks[PC_LAYERED_BLOCK_BEHIND].name)) return;
    const pc_behind_block block = transmits ? block_of(shot, item) : (pc_behind_block){0};
    if (transmits) draw->textures[PC_LAYERED_SAMPLER_VISIBILITY] = filtered(pc_shot_graph(shot), shot->behind->whole);
    *uniforms = pc_device_push_uniforms(shot->engine->device, &block, sizeof block);
}
