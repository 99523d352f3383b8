// Opaque, sky and blended draws share one device pass, so that depth never has to leave a tile. Only reflections part
// them, as those read the opaque picture and must lie under what is blended.
#include "frame/post.h"
#include "render/mesh_batch.h"
#include "render/shading.h"
#include "render/shot.h"

typedef struct scene_step {
    const pc_shot *shot;
    bool draws_opaque, draws_blended;
} scene_step;

static bool restyle(const void *user, const pc_draw_item *item, pc_pipeline_key *key) {
    const pc_shot *shot = user;
    key->features |= pc_feature(PC_MESH_CONSTANT_IS_LOW_RANGE, pc_post_is_low_range(shot->engine))
                     | pc_lighting_features(shot, item) | pc_probe_features(shot, item);
    if (!pc_key_is_unlit(*key)) key->features |= pc_shadow_features(shot, item) | pc_screen_features(shot, item);
    return true;
}

static void bind_probe(const void *user, const pc_draw_item *item, pc_draw *draw) { pc_probe_bind(user, item, draw); }

static bool run(pc_graph *graph, const void *data, pc_error *err) {
    const scene_step *step = data;
    const pc_shot *shot = step->shot;
    const pc_draw_list *list = &shot->draws;
    const pc_mesh_style style = {restyle, pc_shot_has_probes(shot) ? bind_probe : NULL, shot, PC_ROLE_LIT};
    size_t opaque_count = step->draws_opaque ? list->opaque_count : 0;
    size_t blended_count = step->draws_blended ? list->count - list->opaque_count : 0;
    pc_engine *engine = shot->engine;
    pc_mesh_batch opaque, blended;
    pc_device_pipeline *sky = NULL;
    if (!pc_lighting_upload(shot, err) || (step->draws_opaque && !pc_sky_pipeline(shot, &sky, err))
        || !pc_mesh_batch_prepare(engine, list->items, opaque_count, style, &opaque, err)
        || !pc_mesh_batch_prepare(engine, list->items + list->opaque_count, blended_count, style, &blended, err)
        || !pc_upload_poses(engine, err))
        return false;

    pc_graph_begin_pass(graph);
    pc_draw shared = {.uniforms[PC_MESH_BLOCK_VIEW] =
                          pc_device_push_uniforms(graph->device, &shot->block, sizeof shot->block)};
    pc_probe_bind(shot, NULL, &shared);
    pc_lighting_bind(shot, &shared);
    pc_shadows_bind(shot, &shared);
    pc_screen_bind(shot, &shared);
    pc_mesh_batch_draw(engine, &opaque, shot->eye.position, shared);
    if (sky) pc_sky_draw(shot, sky, &shared);
    pc_mesh_batch_draw(engine, &blended, shot->eye.position, shared);
    return true;
}

static bool add_step(scene_step step, pc_error *err) {
    const pc_shot *shot = step.shot;
    const pc_resource reads[] = {shot->shadow_map, shot->occlusion};
    pc_load load = step.draws_opaque ? PC_LOAD_CLEAR : PC_LOAD_KEEP;
    const pc_graph_pass pass = {
        .name = shot->is_probe      ? "probe face"
                : step.draws_opaque ? "scene"
                                    : "blended",
        .reads = reads,
        .read_count = PC_COUNT_OF(reads),
        .color_count = 1,
        .colors = {{.resource = shot->frame, .load = load}},
        .depth = {shot->depth, load, .clear = {1}},
        .run = run,
        .data = &step,
        .data_size = sizeof step,
    };
    return pc_graph_add_pass(pc_shot_graph(shot), &pass, err);
}

bool pc_scene_passes_add(pc_shot *shot, pc_error *err) {
    if (!pc_screen_reflects(shot)) return add_step((scene_step){shot, true, true}, err);
    return add_step((scene_step){shot, .draws_opaque = true}, err) && pc_reflection_passes_add(shot, err)
           && (shot->draws.count == shot->draws.opaque_count
               || add_step((scene_step){shot, .draws_blended = true}, err));
}
