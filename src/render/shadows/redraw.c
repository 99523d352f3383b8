// Brings a layer up to date with as little drawing as it can. A face whose casters are as they were is left alone.
// Where some move, the rest are drawn once into a backing, from which the texels that the movers spoilt are restored.
#include "render/shadows/casters.h"

#include "caster_shader.h"
#include "shadow_clear_shader.h"
#include "shadow_restore_shader.h"

typedef struct face_job {
    const pc_shadow_face *face;
    pc_caster_set set; // With only the moving casters, `wiped` is restored. Otherwise it is cleared.
    pc_rect wiped;
} face_job;

typedef struct layer_job {
    const pc_shot *shot;
    face_job faces[PC_CUBE_FACES];
    uint32_t count;
    bool clears_layer;
    pc_resource backing; // If it is read.
} layer_job;

// ---- Drawing

static void describe_wipe(uint32_t state, pc_pipeline_desc *desc) {
    (void)state;
    desc->depth_write = true;
}

static bool find_wipe(const layer_job *job, const face_job *face, pc_device_pipeline **out, pc_error *err) {
    *out = NULL;
    if (job->clears_layer || !face->wiped.width) return true;
    const pc_shader *shader = face->set == PC_CASTERS_MOVING ? &pc_shadow_restore_shader : &pc_shadow_clear_shader;
    *out = pc_pipelines_get(&job->shot->engine->frames->pipelines, (pc_pipeline_key){shader, .describe = describe_wipe},
                            err);
    return *out;
}

static void draw_face(const layer_job *job, const face_job *face, pc_device_pipeline *wipe,
                      const pc_mesh_batch *casters) {
    pc_graph *graph = pc_shot_graph(job->shot);
    if (wipe) {
        pc_draw draw = pc_fullscreen_draw(wipe);
        draw.has_viewport = draw.has_scissor = true;
        draw.viewport = draw.scissor = face->wiped;
        draw.textures[PC_SHADOW_RESTORE_SAMPLER_BACKING] =
            pc_clamped_binding(pc_graph_texture(graph, job->backing), PC_FILTER_NEAREST, PC_MIP_NONE);
        pc_graph_draw(graph, &draw, PC_TOPOLOGY_TRIANGLES);
    }
    const pc_caster_block block = {.to_clip = pc_shadow_face_to_clip(face->face)};
    pc_draw shared = {
        .has_viewport = true, .has_scissor = true, .viewport = face->face->rect, .scissor = face->face->rect};
    shared.uniforms[PC_CASTER_BLOCK_CASTER] = pc_device_push_uniforms(graph->device, &block, sizeof block);
    pc_mesh_batch_draw(job->shot->engine, casters, face->face->origin, shared);
}

static bool run(pc_graph *graph, const void *data, pc_error *err) {
    const layer_job *job = data;
    pc_device_pipeline *wipes[PC_CUBE_FACES] = {0};
    pc_mesh_batch batches[PC_CUBE_FACES] = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < job->count; i++)
        ok = find_wipe(job, &job->faces[i], &wipes[i], err)
             && pc_prepare_casters(job->shot, job->faces[i].face, job->faces[i].set, &batches[i], err);
    // Even after a failure, since no request for a pose may outlive the pass.
    if (!pc_upload_poses(job->shot->engine, ok ? err : NULL) || !ok) return false;
    pc_graph_begin_pass(graph);
    for (uint32_t i = 0; i < job->count; i++) draw_face(job, &job->faces[i], wipes[i], &batches[i]);
    return true;
}

static bool add_pass(const char *name, const layer_job *job, pc_resource target, uint32_t layer, pc_error *err) {
    if (!job->count) return true;
    const pc_graph_pass pass = {
        .name = name,
        .reads = &job->backing,
        .read_count = 1,
        .depth = {target, job->clears_layer ? PC_LOAD_CLEAR : PC_LOAD_KEEP, .clear = {1}, .layer = layer},
        .run = run,
        .data = job,
        .data_size = sizeof *job,
    };
    return pc_graph_add_pass(pc_shot_graph(job->shot), &pass, err);
}

// ---- Deciding what to draw

typedef struct redraw {
    const pc_shadow_atlas *atlas;
    pc_shadow_layer *layer;
    layer_job backing, map;
} redraw;

// The range is left out: it matters only through the casters that it admits.
static uint64_t hash_view(const pc_shadow_face *face) {
    pc_shadow_face view = *face;
    view.range = 0;
    return pc_hash_words(0, &view, sizeof view);
}

static bool plan_face(redraw *plan, const pc_shadow_face *face, pc_face_contents *held, pc_error *err) {
    const pc_shot *shot = plan->map.shot;
    pc_caster_survey survey;
    if (!pc_survey_casters(shot, face, &survey, err)) return false;
    uint64_t view = hash_view(face), still = view + survey.still, all = still + survey.moving;
    if (all == held->all) return true;

    // While the light or a cascade is on the move, a backing would never be used twice.
    bool wants_backing = survey.moving && view == held->view;
    if (wants_backing && !pc_shadow_layer_back(shot->engine, plan->atlas, plan->layer, err)) return false;
    if (wants_backing && plan->layer->backing && held->backing != still) {
        plan->backing.faces[plan->backing.count++] = (face_job){face, PC_CASTERS_STILL, face->rect};
        held->backing = still;
    }
    bool is_backed = held->backing == still;
    plan->map.faces[plan->map.count++] = (face_job){face, is_backed ? PC_CASTERS_MOVING : PC_CASTERS_ALL,
                                                    is_backed && held->still == still ? held->dirty : face->rect};
    plan->map.clears_layer &= !is_backed;
    *held = (pc_face_contents){view, all, still, held->backing, survey.moving_rect};
    return true;
}

// A cascade or a cone lies over several of a cube's faces, in the layer and in its backing.
static void forget_other_layout(pc_shadow_layer *layer, const pc_shadow_map *map) {
    int32_t side = map->faces[0].rect.width;
    if (layer->face_side == side && layer->face_count == map->face_count) return;
    for (int i = 0; i < PC_CUBE_FACES; i++) layer->faces[i] = (pc_face_contents){0};
    layer->face_side = side;
    layer->face_count = map->face_count;
}

bool pc_shadow_map_redraw(const pc_shot *shot, pc_shadow_atlas *atlas, const pc_shadow_map *map, pc_error *err) {
    pc_shadow_state *state = shot->engine->renderer->shadows;
    pc_shadow_layer *layer = &atlas->layers[map->layer];
    redraw plan = {atlas, layer, .backing = {.shot = shot}, .map = {.shot = shot, .clears_layer = true}};
    forget_other_layout(layer, map);
    for (uint32_t i = 0; i < map->face_count; i++) {
        if (!plan_face(&plan, &map->faces[i], &layer->faces[i], err)) return false;
        if (plan.map.count) state->awaited = shot->shadows;
    }
    plan.map.clears_layer &= plan.map.count == map->face_count;
    if (layer->backing
        && !pc_graph_import(pc_shot_graph(shot), "shadow backing", layer->backing, &plan.map.backing, err))
        return false;
    return add_pass("shadow backing", &plan.backing, plan.map.backing, 0, err)
           && add_pass("shadow map", &plan.map, shot->shadow_map, map->layer, err);
}
