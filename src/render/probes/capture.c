// Draws one face of a probe, and stores it with its mips in a cube.
#include "render/cube.h"
#include "render/probes/probes.h"

#include "probe_store_shader.h"

// A cube's faces are mirror images of what a camera at its centre sees. Storing them turns them round.
static pc_eye eye_of(const pc_probe *probe, uint32_t face) {
    const pc_cube_face axes = pc_cube_face_axes(face);
    pc_eye eye = {pc_probe_position(probe),        pc_vec3_scale(axes.right, -1), pc_vec3_scale(axes.down, -1),
                  pc_vec3_scale(axes.forward, -1), pc_camera_defaults(),          .aspect = 1};
    eye.camera.vertical_fov = PC_PI / 2;
    // Fitted planes would differ from face to face, and fail for a probe that lies in the plane of a floor.
    const float share_of_scene = 1e-3f, nearest = 1e-6f, furthest = 0.05f;
    const pc_bounds bounds = pc_bvh_bounds(&probe->node->scene->bvh);
    float diagonal = pc_bounds_diagonal(bounds);
    eye.camera.fit_depth = false;
    eye.camera.near_distance = pc_clamp(diagonal * share_of_scene, nearest, furthest);
    return eye;
}

// It reads no probe, so it depends on no order. What is worked out in a picture's own space would leave seams.
static pc_view_desc view_for(const pc_view_desc *outer, uint32_t side) {
    pc_view_desc view = *outer;
    view.probes = view.occlusion.enabled = view.reflections.enabled = false;
    view.background = PC_BACKGROUND_ENVIRONMENT;
    // Larger cascades set the size of the layers, which must stay the same for lamps' maps to be shared.
    if (view.shadows.cascade_size <= 2 * view.shadows.face_size)
        view.shadows.cascade_size = pc_min_u32(view.shadows.cascade_size, 2 * side);
    return view;
}

typedef struct store_step {
    pc_pipelines *pipelines;
    pc_resource source;
    pc_store_block block;
} store_step;

static bool store_level(pc_graph *graph, const void *data, pc_error *err) {
    const store_step *step = data;
    const pc_pipeline_key key = {.shader = &pc_probe_store_shader};
    pc_draw draw = pc_fullscreen_draw(pc_pipelines_get(step->pipelines, key, err));
    if (!draw.pipeline) return false;
    pc_graph_begin_pass(graph);
    draw.uniforms[PC_PROBE_STORE_BLOCK_STORE] =
        pc_device_push_uniforms(graph->device, &step->block, sizeof step->block);
    draw.textures[PC_PROBE_STORE_SAMPLER_SOURCE].texture = pc_graph_texture(graph, step->source);
    pc_graph_draw(graph, &draw, PC_TOPOLOGY_TRIANGLES);
    return true;
}

// A pass may not read the cube that it draws into, so each level also goes into a target for the next to read.
static bool add_levels(const pc_shot *shot, pc_device_texture *texture, uint32_t face, pc_error *err) {
    pc_graph *graph = pc_shot_graph(shot);
    const pc_device_texture_desc *desc = pc_device_describe_texture(texture);
    pc_resource cube, source = shot->frame, copy;
    if (!pc_graph_import(graph, "probe", texture, &cube, err)) return false;
    for (uint32_t level = 0; level < desc->levels; level++, source = copy) {
        uint32_t side = desc->width >> level, source_side = pc_graph_shape(graph, source).width;
        if (!pc_graph_add_target(graph, "probe level", (pc_target_shape){side, side, desc->format}, &copy, err))
            return false;
        const store_step step = {
            &shot->engine->frames->pipelines,
            source,
            {.source_side = (int32_t)source_side, .ratio = (int32_t)(source_side / side), .mirrors = level == 0}};
        const pc_graph_pass pass = {
            .name = "probe level",
            .reads = &source,
            .read_count = 1,
            .color_count = 2,
            .colors = {{cube, PC_LOAD_ANY, .layer = face, .level = level}, {.resource = copy, .load = PC_LOAD_ANY}},
            .run = store_level,
            .data = &step,
            .data_size = sizeof step,
        };
        if (!pc_graph_add_pass(graph, &pass, err)) return false;
    }
    return true;
}

bool pc_probe_face_add(const pc_capture *capture, uint32_t face, uint32_t fineness, pc_error *err) {
    pc_probe *probe = capture->probe;
    pc_shot *shot = pc_arena_allocate(&capture->engine->frames->graph.arena, 1, sizeof *shot, err);
    if (!shot) return false;
    uint32_t side = probe->desc.size * fineness;
    *shot = (pc_shot){capture->engine,
                      probe->node->scene,
                      view_for(capture->view, side),
                      eye_of(probe, face),
                      side,
                      side,
                      .is_still = capture->is_for_still,
                      .sample_count = 1,
                      .is_probe = true};
    if (!pc_shot_prepare(shot, err)) return false;
    if (face == 0) probe->drawing.exposure = pc_probe_exposure(shot);
    shot->block.exposure = probe->drawing.exposure;
    shot->is_still = true; // It has shared a live view's sky, but its shadows must not fade in.
    return pc_shot_add_passes(shot, (pc_vec2){0, 0}, err) && add_levels(shot, probe->drawing.texture, face, err);
}
