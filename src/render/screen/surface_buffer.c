// Draws the opaque triangles' depths and normals, and for reflections their finish too.
#include "render/screen/screen.h"

#include "render/mesh_batch.h"
#include "render/shading.h"

#include "layered_surface_shader.h"
#include "surface_buffer_shader.h"

// Pixels along one texel of the passes. A small picture has none to spare, and a still has more time.
static uint32_t reduction_of(const pc_shot *shot) {
    const uint32_t most_live_rows = 240, most_still_rows = 512, least_fine_samples = 16;
    if (shot->sample_count >= least_fine_samples) return 1;
    return shot->height > (shot->is_still ? most_still_rows : most_live_rows) ? 2 : 1;
}

static bool restyle(const void *user, const pc_draw_item *item, pc_pipeline_key *key) {
    const uint64_t maps_that_hold_water = pc_feature(PC_MESH_CONSTANT_HAS_METALLIC_ROUGHNESS_MAP, true)
                                          | pc_feature(PC_MESH_CONSTANT_HAS_OCCLUSION_MAP, true);
    const pc_shot *shot = user;
    bool reflects = shot->screen->reflects && shot->view.reflections.enabled
                    && item->material->desc.lighting == PC_LIGHTING_PHYSICAL;
    const uint64_t wet = shot->screen->reflects && !pc_key_is_unlit(*key) ? pc_wet_features(shot, item) : 0;
    if (reflects && pc_key_is_layered(*key)) {
        key->shader = &pc_layered_surface_shader;
    } else if (reflects || shot->is_still
               || (wet && key->features & maps_that_hold_water)) { // A still bounces light off the albedo.
        key->shader = &pc_surface_buffer_shader;
        key->features |= pc_feature(PC_SURFACE_BUFFER_CONSTANT_REFLECTS, reflects);
    } else {
        *key = pc_outline_key(item, &pc_surface_buffer_shader, true);
        if (wet) *key = pc_key_with_material(*key);
    }
    if (wet) key->features |= wet | (pc_shadow_features(shot) & pc_feature(PC_MESH_CONSTANT_HAS_TENT_FILTER, true));
    key->features &= ~pc_feature(PC_MESH_CONSTANT_IS_BLENDED, true);
    return pc_screen_holds(item);
}

static bool run(pc_graph *graph, const void *data, pc_error *err) {
    const pc_shot *shot = *(const pc_shot *const *)data;
    const pc_mesh_style style = {restyle, NULL, shot, PC_ROLE_SURFACE, shot->sample};
    pc_mesh_batch batch;
    if (!pc_mesh_batch_prepare(shot->engine, shot->draws.items, shot->draws.count, style, &batch, err)
        || !pc_upload_poses(shot->engine, err))
        return false;
    pc_graph_begin_pass(graph);
    pc_draw shared = {.uniforms[PC_MESH_BLOCK_VIEW] =
                          pc_device_push_uniforms(graph->device, &shot->block, sizeof shot->block)};
    pc_shadows_bind(shot, &shared);
    pc_mesh_batch_draw(shot->engine, &batch, shot->eye.position, shared);
    return true;
}

// It holds for any projection whose w depends on depth alone. The projection's own z, which is coarse far away, plays
// no part.
static pc_grid_block grid_of(const pc_shot *shot, pc_target_shape shape, uint32_t stride) {
    const float slack = 0.01f, least_span = 1e-6f; // The second is for a wall that faces the eye.
    pc_grid_block grid = {.size = {(float)shape.width, (float)shape.height}, .stride = (int32_t)stride};
    const pc_vec3 ahead = shot->block.forward;
    const float forward[4] = {ahead.x, ahead.y, ahead.z, 0};
    pc_mat4 affine;
    for (size_t column = 0; column < 4; column++) {
        const float *clip = &shot->block.to_clip.m[4 * column];
        float *to = &grid.to_grid.m[4 * column];
        to[0] = affine.m[4 * column] = (clip[0] + clip[3]) * grid.size.x / 2;
        to[1] = affine.m[4 * column + 1] = (clip[1] + clip[3]) * grid.size.y / 2;
        to[2] = affine.m[4 * column + 2] = forward[column];
        to[3] = clip[3];
        affine.m[4 * column + 3] = column == 3 ? 1 : 0;
        grid.to_w.x += clip[3] * forward[column];
    }
    pc_mat4_invert(&affine, &grid.from_grid);
    grid.to_w.y = grid.to_grid.m[15];
    grid.unit_width = pc_vec3_length(pc_mat4_column(&grid.from_grid, 1));
    const pc_depth_range depth = shot->draws.depth;
    grid.depth_range = (pc_vec2){depth.near * (1 - slack), pc_max(depth.far, depth.near) * (1 + slack) + least_span};
    return grid;
}

bool pc_surface_pass_add(pc_shot *shot, pc_error *err) {
    static const pc_format formats[PC_SURFACE_TARGETS] = {PC_FORMAT_R32UI, PC_FORMAT_RGBA8, PC_FORMAT_R32UI,
                                                          PC_FORMAT_RGBA8};
    pc_graph *graph = pc_shot_graph(shot);
    pc_shot_screen *screen = shot->screen;
    uint32_t reduction = reduction_of(shot);
    screen->width = (shot->width + reduction - 1) / reduction;
    screen->height = (shot->height + reduction - 1) / reduction;
    // Reflections need every pixel's reflectance, unless it is water's, which changes slowly.
    const bool is_whole = screen->reflects && !screen->is_rough;
    pc_target_shape shape = {screen->width, screen->height, PC_FORMAT_DEPTH};
    if (is_whole) shape = pc_graph_shape(graph, shot->depth);
    screen->grid = grid_of(shot, shape, is_whole ? reduction : 1);
    if (is_whole || reduction == 1) screen->surface_z = shot->depth;
    if (!screen->surface_z && !pc_graph_add_target(graph, "surface z", shape, &screen->surface_z, err)) return false;

    pc_graph_pass pass = {
        .name = "surface",
        .reads = &shot->shadow_map,
        .read_count = 1,
        .color_count = screen->reflects ? PC_SURFACE_TARGETS : PC_SURFACE_FINISHES,
        .depth = {screen->surface_z, PC_LOAD_CLEAR, .clear = {1}},
        .run = run,
        .data = &shot,
        .data_size = sizeof(pc_shot *),
    };
    for (uint32_t i = 0; i < pass.color_count; i++) {
        shape.format = formats[i];
        if (!screen->surface[i] && !pc_graph_add_target(graph, "surface", shape, &screen->surface[i], err))
            return false;
        pass.colors[i] = (pc_attachment){.resource = screen->surface[i], .load = PC_LOAD_CLEAR};
    }
    return pc_graph_add_pass(graph, &pass, err);
}
