#include "render/mesh_batch.h"

#include "frame/frames.h"
#include "render/drawables.h"
#include "render/placing.h"
#include "render/renderer.h"
#include "render/shading.h"

#include "mesh_shader.h"

typedef struct pc_batch_entry {
    const pc_draw_item *item;
    pc_device_pipeline *pipeline;
    uint32_t arrays;
    bool reads_material;
} entry;

static bool add_entries(pc_engine *engine, const pc_draw_item *items, size_t count, pc_mesh_batch *batch,
                        pc_error *err) {
    pc_pipeline_key previous = {0};
    pc_device_pipeline *pipeline = NULL;
    for (const pc_draw_item *item = items; item < items + count; item++) {
        pc_pipeline_key key = item->key;
        if (!batch->style.restyle(batch->style.user, item, &key)) continue;
        if (item->kind_data && !item->node->drawable->kind->restyle(item, batch->style.role, &key)) continue;
        if (!pc_pipeline_keys_equal(previous, key)) pipeline = pc_pipelines_get(&engine->frames->pipelines, key, err);
        if (!pipeline) return false;
        previous = key;
        batch->entries[batch->count++] = (entry){item, pipeline, pc_key_arrays(key), pc_key_reads_material(key)};
        if (item->node->deformation
            && !pc_pose_store_request(&engine->context.allocator, &engine->renderer->poses, item->node, item->mesh,
                                      err))
            return false;
    }
    return true;
}

bool pc_mesh_batch_prepare(pc_engine *engine, const pc_draw_item *items, size_t count, pc_mesh_style style,
                           pc_mesh_batch *out, pc_error *err) {
    *out = (pc_mesh_batch){style, pc_arena_allocate(&engine->frames->graph.arena, count, sizeof(entry), err), 0};
    if (out->entries && add_entries(engine, items, count, out, err)) return true;
    engine->renderer->poses.requests.count = 0;
    return false;
}

bool pc_upload_poses(pc_engine *engine, pc_error *err) {
    return pc_pose_store_upload(engine, &engine->renderer->poses, err);
}

// It has a copy of the draw, so that what it binds does not reach the items after it.
static void draw_with_kind(pc_engine *engine, const pc_draw_item *item, pc_vec3 origin, uint32_t sample, pc_draw draw) {
    item->node->drawable->kind->bind(engine, item, origin, sample, &draw);
    pc_graph_draw(&engine->frames->graph, &draw, item->mesh->topology);
}

void pc_mesh_batch_draw(pc_engine *engine, const pc_mesh_batch *batch, pc_vec3 origin, pc_draw shared) {
    const pc_material_record *bound = NULL;
    uint32_t anisotropy = pc_shared_anisotropy(&shared);
    for (const entry *next = batch->entries; next < batch->entries + batch->count; next++) {
        const pc_draw_item *item = next->item;
        if (!bound || (next->reads_material && item->material != bound))
            pc_bind_material(engine, bound = item->material, anisotropy, &shared);
        shared.pipeline = next->pipeline;
        pc_bind_placing(engine, item, next->arrays, origin, &shared);
        if (batch->style.bind) batch->style.bind(batch->style.user, item, &shared);
        if (item->kind_data)
            draw_with_kind(engine, item, origin, batch->style.sample, shared);
        else
            pc_graph_draw(&engine->frames->graph, &shared, item->mesh->topology);
    }
}

bool pc_run_mesh_pass(pc_engine *engine, const pc_draw_list *list, pc_mesh_style style, const void *view,
                      size_t view_size, pc_vec3 origin, pc_error *err) {
    pc_mesh_batch batch;
    if (!pc_mesh_batch_prepare(engine, list->items, list->count, style, &batch, err) || !pc_upload_poses(engine, err))
        return false;
    pc_graph_begin_pass(&engine->frames->graph);
    pc_mesh_batch_draw(
        engine, &batch, origin,
        (pc_draw){.uniforms[PC_MESH_BLOCK_VIEW] = pc_device_push_uniforms(engine->device, view, view_size)});
    return true;
}
