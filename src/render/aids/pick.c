// Each question draws the few things that touch its pixel into a target of one pixel, and reads that back.
#include "render/aids/aids.h"

#include "render/mesh_batch.h"
#include "render/renderer.h"
#include "render/shading.h"

#include "identity_shader.h"

#include <petrichor/pick.h>

typedef enum progress { WAITING, CLAIMED, IN_VIEW, PLANNED, IN_FLIGHT, FOUND_NOTHING, FAILED } progress;

typedef struct question {
    pc_pick handle;
    pc_scene scene;
    uint32_t x, y;
    progress state;
    pc_resource target; // While a view and its insets are planned. None until one of them covers the pixel.
    pc_error error;
    pc_device_readback *readback;
    uint32_t epoch; // The device's, when that was asked for.
} question;

static question *find(const pc_engine *engine, pc_pick pick, pc_error *err) {
    return pc_pool_find(&engine->renderer->questions, pick.slot, pick.generation, err);
}

static bool is_about(const question *asked, pc_scene scene) {
    return asked && asked->scene.slot == scene.slot && asked->scene.generation == scene.generation;
}

// ---- The life of a question

bool pc_scene_pick(pc_engine *engine, pc_scene scene, uint32_t x, uint32_t y, pc_pick *out, pc_error *err) {
    *out = (pc_pick){0};
    question *asked = pc_scene_find(engine, scene, err)
                          ? pc_pool_add(&engine->renderer->questions, &out->slot, &out->generation, err)
                          : NULL;
    if (asked) *asked = (question){*out, scene, x, y, .state = WAITING};
    return asked;
}

void pc_pick_cancel(pc_engine *engine, pc_pick pick) {
    question *asked = find(engine, pick, NULL);
    if (!asked) return;
    pc_device_destroy_readback(engine->device, asked->readback);
    pc_pool_remove(&engine->renderer->questions, pick.slot);
}

void pc_picks_claim(pc_engine *engine, pc_scene scene) {
    for (uint32_t slot = 0; slot < engine->renderer->questions.slot_count; slot++) {
        question *asked = pc_pool_at(&engine->renderer->questions, slot);
        if (is_about(asked, scene) && asked->state == WAITING) asked->state = CLAIMED;
    }
}

static void hear_of_failed_frame(pc_engine *engine, const pc_error *why) {
    for (uint32_t slot = 0; slot < engine->renderer->questions.slot_count; slot++) {
        question *asked = pc_pool_at(&engine->renderer->questions, slot);
        if (!asked || asked->state < CLAIMED || asked->state > PLANNED) continue;
        asked->state = FAILED;
        asked->error = *why;
    }
}

void pc_picks_create(pc_engine *engine) {
    engine->renderer->questions =
        (pc_pool){.allocator = &engine->context.allocator, .kind = "question", .item_size = sizeof(question)};
    engine->frames->on_failure = hear_of_failed_frame;
}

// The device destroys their read-backs.
void pc_picks_destroy(pc_engine *engine) {
    engine->frames->on_failure = NULL;
    pc_pool_release(&engine->renderer->questions);
}

static bool read_answer(pc_engine *engine, const question *asked, pc_pick_answer *out, pc_error *err) {
    uint32_t texel[4];
    if (!pc_device_collect_read(engine->device, asked->readback, texel, sizeof texel, err)) return false;
    *out = (pc_pick_answer){true, {texel[0], texel[1]}, texel[2], texel[3]};
    // The draw counted instances as they are stored, with the mirrored ones last.
    const pc_node_record *node = pc_node_lookup(engine, out->node, NULL);
    const pc_instances *instances = node ? pc_node_instances(node) : NULL;
    if (instances && out->instance < instances->matrices.count)
        out->instance = pc_instance_number(instances, out->instance);
    return true;
}

static bool answer(pc_engine *engine, const question *asked, bool wait, pc_pick_answer *out, pc_error *err) {
    switch (asked->state) {
    case WAITING: return pc_scene_find(engine, asked->scene, err);
    case FOUND_NOTHING: out->is_ready = true; return true;
    case FAILED: return pc_fail(err, asked->error.code, "%s", asked->error.message);
    case IN_FLIGHT:
        if (asked->epoch != pc_device_epoch(engine->device))
            return pc_fail(err, PC_ERROR_DEVICE, "the device was lost before it answered");
        return (!wait && !pc_device_read_is_ready(engine->device, asked->readback))
               || read_answer(engine, asked, out, err);
    default: return true;
    }
}

bool pc_pick_collect(pc_engine *engine, pc_pick pick, bool wait, pc_pick_answer *out, pc_error *err) {
    *out = (pc_pick_answer){0};
    const question *asked = find(engine, pick, err);
    bool ok = asked && answer(engine, asked, wait, out, err);
    if (!ok || out->is_ready) pc_pick_cancel(engine, pick);
    return ok;
}

// ---- Drawing

typedef struct pick_pass {
    const pc_shot *shot;
    pc_view_block view; // It shows the one pixel.
    pc_frustum frustum;
} pick_pass;

static bool restyle(const void *user, const pc_draw_item *item, pc_pipeline_key *key) {
    const pick_pass *pass = user;
    *key = pc_outline_key(item, &pc_identity_shader, false);
    return pc_frustum_touches(&pass->frustum, pc_node_box(item->node));
}

static void bind(const void *user, const pc_draw_item *item, pc_draw *draw) {
    const pick_pass *pass = user;
    const pc_identity_block block = {.slot = item->node->handle.slot,
                                     .generation = item->node->handle.generation,
                                     .part = item->part,
                                     .first_instance = item->first_instance};
    draw->uniforms[PC_IDENTITY_BLOCK_IDENTITY] =
        pc_device_push_uniforms(pass->shot->engine->device, &block, sizeof block);
}

static bool draw(pc_graph *graph, const void *data, pc_error *err) {
    (void)graph;
    const pick_pass *pass = data;
    const pc_shot *shot = pass->shot;
    return pc_run_mesh_pass(shot->engine, &shot->draws, (pc_mesh_style){restyle, bind, pass, .role = PC_ROLE_IDENTITY},
                            &pass->view, sizeof pass->view, shot->eye.position, err);
}

static bool ask(pc_graph *graph, const void *data, pc_error *err) {
    (void)err;
    question *asked = *(question *const *)data;
    const pc_surface surface = {.texture = pc_graph_texture(graph, asked->target)};
    bool ok = pc_device_create_readback(graph->device, &asked->readback, &asked->error)
              && pc_device_request_read(graph->device, asked->readback, surface, NULL, &asked->error);
    asked->state = ok ? IN_FLIGHT : FAILED;
    asked->epoch = pc_device_epoch(graph->device);
    return true;
}

// Makes one pixel's share of clip space the whole of it. A still's shift is undone, so that the pixel's middle counts.
static pc_mat4 zoom_to(const pc_shot *shot, float x, float y) {
    float width = (float)shot->width, height = (float)shot->height;
    const pc_vec2 whole = pc_shot_whole_size(shot), corner = shot->crop.corner;
    const pc_mat4 zoom = {{[0] = width,
                           [5] = height,
                           [10] = 1,
                           [15] = 1,
                           [12] = width - whole.x * shot->eye.shift.x - 2 * (x - corner.x) - 1,
                           [13] = height - whole.y * shot->eye.shift.y - 2 * (y - corner.y) - 1}};
    return pc_mat4_multiply(&zoom, &shot->block.to_clip);
}

// An inset that shows the same scene again hides the answer under it, except where it is transparent.
static bool add_drawing(const pc_shot *shot, question *asked, int64_t x, int64_t y, pc_error *err) {
    const pc_vec2 whole = pc_shot_whole_size(shot); // The first tile of a still answers for all.
    if (x < 0 || y < 0 || x >= (int64_t)whole.x || y >= (int64_t)whole.y) return true;
    pc_graph *graph = pc_shot_graph(shot);
    pick_pass data = {shot, .view = shot->block};
    data.view.to_clip = zoom_to(shot, (float)x, (float)y);
    data.frustum = pc_frustum_from_matrix(&data.view.to_clip, shot->eye.position);
    pc_load load = asked->target && shot->view.background == PC_BACKGROUND_TRANSPARENT ? PC_LOAD_KEEP : PC_LOAD_CLEAR;
    pc_resource depth;
    if ((!asked->target
         && !pc_graph_add_target(graph, "identity", (pc_target_shape){1, 1, PC_FORMAT_RGBA32UI}, &asked->target, err))
        || !pc_graph_add_target(graph, "identity's depth", (pc_target_shape){1, 1, PC_FORMAT_DEPTH}, &depth, err))
        return false;
    const pc_graph_pass drawing = {"pick",
                                   .color_count = 1,
                                   .colors = {{.resource = asked->target, .load = load}},
                                   .depth = {depth, PC_LOAD_CLEAR, .clear = {1}},
                                   .run = draw,
                                   .data = &data,
                                   .data_size = sizeof data};
    return pc_graph_add_pass(graph, &drawing, err);
}

static bool add_reading(pc_graph *graph, question *asked, pc_error *err) {
    const pc_graph_pass reading = {"pick read-back",   &asked->target, 1,
                                   .run = ask,         .data = &asked, .data_size = sizeof(question *),
                                   .always_runs = true};
    asked->state = asked->target ? PLANNED : FOUND_NOTHING;
    return !asked->target || pc_graph_add_pass(graph, &reading, err);
}

bool pc_pick_passes_add(const pc_shot *shot, int32_t left, int32_t top, pc_error *err) {
    const pc_pool *questions = &shot->engine->renderer->questions;
    bool is_topmost = !shot->view.inset.scene.generation;
    for (uint32_t slot = 0; slot < questions->slot_count; slot++) {
        question *asked = pc_pool_at(questions, slot);
        bool is_shown = is_about(asked, shot->scene->handle);
        if (is_shown && asked->state == CLAIMED) asked->state = IN_VIEW;
        if (!asked || asked->state != IN_VIEW) continue;
        if ((is_shown && !add_drawing(shot, asked, (int64_t)asked->x - left, (int64_t)asked->y - top, err))
            || (is_topmost && !add_reading(pc_shot_graph(shot), asked, err)))
            return false;
    }
    return true;
}
