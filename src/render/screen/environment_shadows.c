// Shadows in the environment's light, for stills. The scene's depth is drawn along each of the environment's beams,
// sixteen to a texture, and each texel of the surface buffer adds up the light that it faces and the part that arrives.
#include "render/screen/screen.h"

#include "frame/post.h"
#include "render/environment.h"
#include "render/mesh_batch.h"
#include "render/renderer.h"
#include "render/shading.h"

#include "screen_beams_shader.h"
#include "surface_buffer_shader.h"

enum { COLUMNS = 4, BATCH = COLUMNS * COLUMNS }; // As in shaders/screen/beams.frag.
_Static_assert(PC_BEAM_COUNT % BATCH == 0, "beams come in whole batches");

typedef struct beam_maps {
    const pc_shot *shot;
    pc_draw_list casters;
    pc_vec3 middle; // Of a ball around the scene, from the eye.
    float radius;
    uint32_t side;
    pc_beams_block block;
    int32_t first, end;    // The beams of the block that one pass draws.
    pc_mesh_batch *meshes; // The first of those passes prepares them for all.
} beam_maps;

static const pc_beam *beams_of(const pc_shot *shot) {
    const pc_pool *environments = &shot->engine->renderer->environments;
    for (uint32_t slot = 0; shot->environment.texture && slot < environments->slot_count; slot++) {
        const pc_environment_record *record = pc_pool_at(environments, slot);
        if (record && record->cube == shot->environment.texture) return record->beams;
    }
    return NULL;
}

// From inside, the environment stands for the light that fills a room, which its walls must not shut out. And maps of
// a scene that is far larger than the picture would be too coarse to show anything.
static bool suits(const beam_maps *maps, pc_bounds bounds) {
    const float most_pictures_across = 6;
    const pc_grid_block *grid = &maps->shot->screen->grid;
    pc_vec3 eye = maps->shot->eye.position;
    bool is_inside = eye.x > bounds.min.x && eye.x < bounds.max.x && eye.y > bounds.min.y && eye.y < bounds.max.y
                     && eye.z > bounds.min.z && eye.z < bounds.max.z;
    float w = pc_vec3_dot(maps->middle, maps->shot->block.forward) * grid->to_w.x + grid->to_w.y;
    return !is_inside && 2 * maps->radius < most_pictures_across * w * grid->unit_width * grid->size.y;
}

static bool casts(const void *user, const pc_node_record *node) {
    (void)user;
    return node->casts_shadow;
}

static bool find_casters(beam_maps *maps, pc_error *err) {
    const pc_shot *shot = maps->shot;
    pc_eye eye = {.right = {1, 0, 0}, .up = {0, 1, 0}, .back = {0, 0, 1}, .camera = pc_camera_defaults(), .aspect = 1};
    eye.position = pc_vec3_add(pc_vec3_add(shot->eye.position, maps->middle), (pc_vec3){0, 0, 2 * maps->radius});
    eye.camera.projection = PC_PROJECTION_ORTHOGRAPHIC;
    eye.camera.height = 2 * maps->radius;
    eye.camera.fit_depth = true;
    return pc_draw_list_build(shot, &eye, &(pc_node_filter){casts, NULL}, &maps->casters, err);
}

// To texels from one side of the ball.
static pc_vec4 map_axis(const beam_maps *maps, pc_vec3 axis) {
    axis = pc_vec3_scale(axis, 1 / maps->block.texel_width);
    return pc_vec4_of_vec3(axis, maps->block.side / 2 - pc_vec3_dot(axis, maps->middle));
}

static pc_beam_struct aim(const beam_maps *maps, const pc_beam *beam) {
    const float gain = 256;      // Keeps sums of dim light clear of the smallest 16-bit floats.
    const float overlap = 1.25f; // Discs that only touched would leave gaps between their shadows.
    pc_vec2 turn = maps->shot->block.environment_turn;
    pc_vec3 from = beam->toward, light = pc_vec3_scale(beam->light, gain);
    pc_vec3 toward = {turn.x * from.x + turn.y * from.z, from.y, turn.x * from.z - turn.y * from.x};
    pc_vec3 right = pc_vec3_perpendicular(toward);
    return (pc_beam_struct){map_axis(maps, right),
                            map_axis(maps, pc_vec3_cross(toward, right)),
                            map_axis(maps, pc_vec3_scale(toward, -1)),
                            {toward.x, toward.y, toward.z, beam->spread * overlap},
                            {light.x, light.y, light.z, (light.x + light.y + light.z) / 3}};
}

static pc_mat4 to_clip(const pc_beam_struct *beam, float side) {
    const pc_vec4 x = beam->x, y = beam->y, z = beam->z;
    const pc_mat4 to_texels = {{x.x, y.x, z.x, 0, x.y, y.y, z.y, 0, x.z, y.z, z.z, 0, x.w, y.w, z.w, 1}};
    const pc_mat4 from_texels = {{[0] = 2 / side, [5] = 2 / side, [10] = 2 / side, [12] = -1, -1, -1, 1}};
    return pc_mat4_multiply(&from_texels, &to_texels);
}

// A sheet stops light from either side.
static void describe_caster(uint32_t state, pc_pipeline_desc *desc) {
    pc_describe_mesh(state, desc);
    desc->cull = PC_CULL_NONE;
}

static bool restyle(const void *user, const pc_draw_item *item, pc_pipeline_key *key) {
    (void)user;
    *key = pc_outline_key(item, &pc_surface_buffer_shader, false);
    key->describe = describe_caster;
    return item->mesh->topology == PC_TOPOLOGY_TRIANGLES;
}

static bool draw_maps(pc_graph *graph, const void *data, pc_error *err) {
    const beam_maps *maps = data;
    pc_engine *engine = maps->shot->engine;
    const pc_mesh_style style = {restyle, .role = PC_ROLE_SURFACE};
    if (maps->first == 0
        && (!pc_mesh_batch_prepare(engine, maps->casters.items, maps->casters.opaque_count, style, maps->meshes, err)
            || !pc_upload_poses(engine, err)))
        return false;
    pc_graph_begin_pass(graph);
    pc_view_block view = maps->shot->block;
    pc_draw shared = {.has_viewport = true};
    pc_shadows_bind(maps->shot, &shared); // The shader has that block, though nothing here reads it.
    for (int32_t i = maps->first, side = (int32_t)maps->side; i < maps->end; i++) {
        if (maps->block.list[i].light.w == 0) continue;
        view.to_clip = to_clip(&maps->block.list[i], maps->block.side);
        shared.uniforms[PC_MESH_BLOCK_VIEW] = pc_device_push_uniforms(graph->device, &view, sizeof view);
        shared.viewport = (pc_rect){i % COLUMNS * side, i / COLUMNS * side, side, side};
        pc_mesh_batch_draw(engine, maps->meshes, maps->shot->eye.position, shared);
    }
    return true;
}

// A device holds all the draws of a pass at once, at over a kilobyte each, so a crowded scene takes several passes.
static bool add_depth_passes(beam_maps *maps, pc_resource depth, pc_error *err) {
    enum { AMPLE_DRAWS = 16 * 1024 };
    const size_t count = maps->casters.opaque_count;
    const int32_t step = count * BATCH <= AMPLE_DRAWS ? BATCH : pc_max_i32((int32_t)(AMPLE_DRAWS / count), 1);
    for (maps->first = 0; maps->first < BATCH; maps->first = maps->end) {
        maps->end = pc_min_i32(maps->first + step, BATCH);
        const pc_graph_pass pass = {.name = "environment depth",
                                    .depth = {depth, maps->first ? PC_LOAD_KEEP : PC_LOAD_CLEAR, .clear = {1}},
                                    .run = draw_maps,
                                    .data = maps,
                                    .data_size = sizeof *maps};
        if (!pc_graph_add_pass(pc_shot_graph(maps->shot), &pass, err)) return false;
    }
    return true;
}

static bool add_batches(beam_maps *maps, const pc_beam *beams, const pc_beam_sums *sums, pc_error *err) {
    pc_graph *graph = pc_shot_graph(maps->shot);
    const pc_target_shape shape = {COLUMNS * maps->side, COLUMNS * maps->side, PC_FORMAT_DEPTH};
    pc_resource depth;
    maps->meshes = pc_arena_allocate(&graph->arena, 1, sizeof *maps->meshes, err);
    if (!maps->meshes || !pc_graph_add_target(graph, "environment depth", shape, &depth, err)) return false;
    for (size_t first = 0; first < PC_BEAM_COUNT; first += BATCH) {
        for (size_t i = 0; i < BATCH; i++) maps->block.list[i] = aim(maps, &beams[first + i]);
        const pc_screen_step sum = {"environment shadows",
                                    &pc_screen_beams_shader,
                                    .sources = {depth},
                                    .outputs = {sums->lit, sums->whole},
                                    .adds = first > 0,
                                    .block = &maps->block,
                                    .block_size = sizeof maps->block};
        if (!add_depth_passes(maps, depth, err) || !pc_screen_step_add(maps->shot, sum, err)) return false;
    }
    return true;
}

bool pc_environment_shadows_add(const pc_shot *shot, pc_beam_sums *out, pc_error *err) {
    const uint32_t least_side = 128, most_side = 384;
    const float margin = 1.02f;
    *out = (pc_beam_sums){0};
    pc_environment_shadows when = shot->view.occlusion.environment_shadows;
    if (!shot->is_still || when == PC_ENVIRONMENT_SHADOWS_NEVER || pc_post_is_low_range(shot->engine)) return true;
    const pc_beam *beams = beams_of(shot);
    pc_bounds bounds = pc_bvh_bounds(&shot->scene->bvh);
    beam_maps maps = {.shot = shot,
                      .middle = pc_vec3_subtract(pc_bounds_center(bounds), shot->eye.position),
                      .radius = margin * pc_bounds_diagonal(bounds) / 2,
                      .side = pc_min_u32(pc_max_u32(2 * shot->height, least_side), most_side)};
    if (!beams || !(maps.radius > 0) || (when == PC_ENVIRONMENT_SHADOWS_AUTO && !suits(&maps, bounds))) return true;
    maps.block.side = (float)maps.side;
    maps.block.texel_width = 2 * maps.radius / maps.block.side;
    return find_casters(&maps, err) && pc_screen_target(shot, "arriving light", &out->lit, err)
           && pc_screen_target(shot, "whole light", &out->whole, err) && add_batches(&maps, beams, out, err);
}
