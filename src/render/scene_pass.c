// Opaque, sky and see-through draws share one device pass, so that depth never has to leave a tile. Only what reads the
// picture so far parts them: reflections, which must lie under what is blended, water and transmissive surfaces.
#include "frame/post.h"
#include "render/mesh_batch.h"
#include "render/shading.h"
#include "render/shot.h"

enum { MAX_RUNS = 4 }; // Each may cost a copy of the frame.

typedef struct scene_step {
    const pc_shot *shot;
    bool draws_opaque;
    pc_draw_run blended;
} scene_step;

static bool restyle(const void *user, const pc_draw_item *item, pc_pipeline_key *key) {
    const pc_shot *shot = user;
    key->features |= pc_feature(PC_MESH_CONSTANT_IS_LOW_RANGE, pc_post_is_low_range(shot->engine))
                     | pc_lighting_features(shot, item) | pc_probe_features(shot, item);
    if (!pc_key_is_unlit(*key))
        key->features |= pc_shadow_features(shot) | pc_screen_features(shot, item) | pc_wet_features(shot, item);
    return true;
}

static void bind(const void *user, const pc_draw_item *item, pc_draw *draw) { pc_transmission_bind(user, item, draw); }

static void bind_with_probe(const void *user, const pc_draw_item *item, pc_draw *draw) {
    pc_probe_bind(user, item, draw);
    pc_transmission_bind(user, item, draw);
}

static bool run(pc_graph *graph, const void *data, pc_error *err) {
    const scene_step *step = data;
    const pc_shot *shot = step->shot;
    const pc_draw_list *list = &shot->draws;
    const pc_mesh_style style = {restyle, pc_shot_has_probes(shot) ? bind_with_probe : bind, shot, PC_ROLE_LIT,
                                 shot->sample};
    size_t opaque_count = step->draws_opaque ? list->opaque_count : 0;
    size_t blended_count = step->blended.end - step->blended.first;
    pc_engine *engine = shot->engine;
    pc_mesh_batch opaque, blended;
    pc_device_pipeline *sky = NULL;
    if (!pc_lighting_upload(shot, err) || (step->draws_opaque && !pc_sky_pipeline(shot, &sky, err))
        || !pc_mesh_batch_prepare(engine, list->items, opaque_count, style, &opaque, err)
        || !pc_mesh_batch_prepare(engine, list->items + step->blended.first, blended_count, style, &blended, err)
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

static bool add_step(pc_shot *shot, bool draws_opaque, pc_draw_run blended, pc_error *err) {
    pc_resource behind = 0;
    if (blended.transmits && !pc_transmission_passes_add(shot, &behind, err)) return false;
    const scene_step step = {shot, draws_opaque, blended};
    const pc_resource reads[] = {shot->shadow_map, shot->occlusion, behind};
    pc_load load = draws_opaque ? PC_LOAD_CLEAR : PC_LOAD_KEEP;
    const pc_graph_pass pass = {
        .name = shot->is_probe            ? "probe face"
                : shot->eye.glass.enabled ? "water mirror"
                : draws_opaque            ? "scene"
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

// With `has_opaque`, the opaque draws come first.
static bool add_runs(pc_shot *shot, bool has_opaque, pc_draw_run left, pc_error *err) {
    // They are found from the eye outwards, so that if there are too few, it is the farthest glass that goes without.
    pc_draw_run runs[MAX_RUNS], with_opaque = {0};
    size_t count = 0;
    for (; left.end > left.first; left.end = runs[count++].first)
        runs[count] = pc_transmission_run(shot, left, count + 1 == MAX_RUNS);
    bool reflects = pc_screen_reflects(shot);
    if (has_opaque && count && !reflects && !runs[count - 1].transmits) with_opaque = runs[--count];

    bool ok =
        !has_opaque || (add_step(shot, true, with_opaque, err) && (!reflects || pc_reflection_passes_add(shot, err)));
    while (ok && count) ok = add_step(shot, false, runs[--count], err);
    return ok;
}

bool pc_scene_passes_add(pc_shot *shot, pc_error *err) {
    size_t split;
    return pc_water_plan(shot, &split, err)
           && add_runs(shot, true, (pc_draw_run){.first = shot->draws.opaque_count, .end = split}, err)
           && pc_water_passes_add(shot, err)
           && add_runs(shot, false, (pc_draw_run){.first = split, .end = shot->draws.count}, err);
}
