// Draws water over the frame so far, from a copy of its colours and depths. It writes depth, as a solid does.
#include "frame/post.h"
#include "render/lighting/lighting.h"
#include "render/water/water.h"

#include "water_copy_shader.h"
#include "water_murk_shader.h"

enum { MAX_MESH_CELLS = 128, CORNERS_IN_A_CELL = 6, RIM_CELLS = 2 };

// ---- The copy

static bool copy_frame(pc_graph *graph, const void *data, pc_error *err) {
    const pc_shot *shot = *(const pc_shot *const *)data;
    const pc_pipeline_key key = {.shader = &pc_water_copy_shader};
    pc_draw draw = pc_fullscreen_draw(pc_pipelines_get(&shot->engine->frames->pipelines, key, err));
    if (!draw.pipeline) return false;
    pc_water_copy_block block = {.pixel = shot->block.pixel};
    pc_shot_depth_terms(shot, &block.over, &block.under);
    pc_graph_begin_pass(graph);
    draw.uniforms[PC_WATER_COPY_BLOCK_WATER_COPY] = pc_device_push_uniforms(graph->device, &block, sizeof block);
    draw.textures[PC_WATER_COPY_SAMPLER_FRAME].texture = pc_graph_texture(graph, shot->frame);
    draw.textures[PC_WATER_COPY_SAMPLER_DEPTHS].texture = pc_graph_texture(graph, shot->depth);
    draw.has_scissor = true;
    draw.scissor = shot->water->area;
    pc_graph_draw(graph, &draw, PC_TOPOLOGY_TRIANGLES);
    return true;
}

static bool add_copy(pc_shot *shot, pc_error *err) {
    pc_graph *graph = pc_shot_graph(shot);
    pc_shot_water *plan = shot->water;
    const pc_target_shape depths = {shot->width, shot->height, PC_FORMAT_R32UI};
    if (!plan->colors
        && !(pc_graph_add_target(graph, "under water", pc_graph_shape(graph, shot->frame), &plan->colors, err)
             && pc_graph_add_target(graph, "depths under water", depths, &plan->depths, err)))
        return false;
    const pc_resource reads[] = {shot->frame, shot->depth};
    const pc_graph_pass pass = {
        .name = "water copy",
        .reads = reads,
        .read_count = PC_COUNT_OF(reads),
        .color_count = 2,
        .colors = {{.resource = plan->colors, .load = PC_LOAD_ANY}, {.resource = plan->depths, .load = PC_LOAD_ANY}},
        .run = copy_frame,
        .data = &shot,
        .data_size = sizeof(pc_shot *)};
    return pc_graph_add_pass(graph, &pass, err);
}

// ---- Uniforms

static void describe_body(const pc_shot *shot, const pc_water_record *water, pc_water_surface_block *block) {
    const pc_rect area = shot->water->area;
    const pc_vec2 whole = pc_shot_whole_size(shot), corner = shot->crop.corner;
    block->to_world = water->node->world;
    block->to_world.m[12] -= shot->eye.position.x;
    block->to_world.m[13] -= shot->eye.position.y;
    block->to_world.m[14] -= shot->eye.position.z;
    block->color = pc_vec3_of_rgb(water->desc.color);
    block->extinction = pc_vec3_of_rgb(water->desc.extinction);
    block->refraction = water->desc.refraction;
    block->half_size = (pc_vec2){water->desc.size.x / 2, water->desc.size.y / 2};
    block->frame_size = (pc_vec2){(float)shot->width, (float)shot->height};
    block->copied = (pc_vec4){(float)area.x + 0.5f, (float)area.y + 0.5f, (float)(area.x + area.width) - 0.5f,
                              (float)(area.y + area.height) - 0.5f};
    block->picture = (pc_vec4){-corner.x, -corner.y, whole.x - corner.x, whole.y - corner.y};
    block->phase = ((float)shot->sample + 0.5f) / (float)shot->sample_count;
}

static void describe_swell(const pc_water_record *water, pc_water_surface_block *block) {
    const pc_waves *grid = &water->swell.grid;
    if (!water->swell.is_stirred) return;
    pc_mat4 to_node;
    pc_mat4_invert(&water->node->world, &to_node);
    const float rise = water->node->world.m[5], *m = to_node.m;
    block->slope_to_world = (pc_vec4){m[0] * rise, m[8] * rise, m[2] * rise, m[10] * rise};
    block->grid_corner = pc_swell_corner(&water->swell);
    block->grid_size = (pc_vec2){(float)grid->count * grid->spacing, (float)grid->rows * grid->spacing};
    block->mesh_cells =
        (pc_vec2){(float)pc_min_u32(grid->count, MAX_MESH_CELLS), (float)pc_min_u32(grid->rows, MAX_MESH_CELLS)};
    block->cell_size = grid->spacing * pc_largest_scale(&water->node->world);
}

static void describe_mirror(const pc_shot *shot, const pc_shot *mirror, pc_water_surface_block *block) {
    const pc_looking_glass *glass = &mirror->eye.glass;
    const pc_vec2 whole = mirror->crop.whole, texel = mirror->block.pixel;
    pc_mat4 from_eye = pc_mat4_identity();
    from_eye.m[13] = shot->eye.position.y - mirror->eye.position.y;
    block->to_mirror = pc_mat4_multiply(&mirror->block.to_clip, &from_eye);
    block->mirrored = (pc_vec4){texel.x / 2, texel.y / 2, ((glass->high.x - glass->low.x) * whole.x - 1) * texel.x / 2,
                                ((glass->high.y - glass->low.y) * whole.y - 1) * texel.y / 2};
}

// ---- The draws

static const pc_shot *mirror_of(const pc_shot *shot, int index) {
    const pc_shot *samples = index < 0 ? NULL : shot->water->mirrors[index];
    return samples ? &samples[shot->sample] : NULL;
}

static void describe_surface(uint32_t state, pc_pipeline_desc *desc) {
    (void)state;
    desc->depth_compare = PC_COMPARE_LESS_EQUAL;
    desc->depth_write = true;
}

// Its shaders have the lit meshes' numbers for all that is about light.
static uint64_t light_features(const pc_shot *shot) {
    const pc_draw_item lit = {0};
    return pc_feature(PC_MESH_CONSTANT_IS_LOW_RANGE, pc_post_is_low_range(shot->engine))
           | pc_lighting_features(shot, &lit) | pc_shadow_features(shot);
}

static pc_device_pipeline *pipeline_for(const pc_shot *shot, const pc_seen_water *seen, pc_error *err) {
    const uint64_t features = light_features(shot)
                              | pc_feature(PC_WATER_SURFACE_CONSTANT_HAS_MIRROR, mirror_of(shot, seen->mirror))
                              | pc_feature(PC_WATER_SURFACE_CONSTANT_HAS_SWELL, seen->water->swell.is_stirred)
                              | pc_feature(PC_WATER_SURFACE_CONSTANT_HAS_RINGS, shot->scene->weather.rain > 0)
                              | pc_feature(PC_WATER_SURFACE_CONSTANT_IS_FROM_BELOW, !seen->is_above);
    const pc_pipeline_key key = {&pc_water_surface_shader, features, 0, describe_surface};
    return pc_pipelines_get(&shot->engine->frames->pipelines, key, err);
}

static void draw_surface(const pc_shot *shot, const pc_seen_water *seen, pc_draw draw) {
    pc_graph *graph = pc_shot_graph(shot);
    const pc_shot *mirror = mirror_of(shot, seen->mirror);
    pc_water_surface_block block = {.immersion = seen->water == shot->water->around_eye};
    describe_body(shot, seen->water, &block);
    describe_swell(seen->water, &block);
    pc_chop_describe(shot, seen->water, &block);
    if (mirror) describe_mirror(shot, mirror, &block);
    draw.uniforms[PC_WATER_SURFACE_BLOCK_WATER_SURFACE] = pc_device_push_uniforms(graph->device, &block, sizeof block);
    draw.textures[PC_WATER_SURFACE_SAMPLER_MIRROR] =
        pc_bilinear_binding(mirror ? pc_graph_texture(graph, mirror->frame) : NULL);
    draw.textures[PC_WATER_SURFACE_SAMPLER_SWELL] = pc_bilinear_binding(seen->water->swell.texture);
    const uint32_t rim = seen->water->swell.is_stirred ? RIM_CELLS : 1;
    draw.count = CORNERS_IN_A_CELL * ((uint32_t)block.mesh_cells.x + rim);
    draw.instance_count = (uint32_t)block.mesh_cells.y + rim;
    pc_graph_draw(graph, &draw, PC_TOPOLOGY_TRIANGLES);
}

static void draw_murk(const pc_shot *shot, pc_draw draw) {
    pc_water_surface_block block = {0};
    describe_body(shot, shot->water->around_eye, &block);
    draw.uniforms[PC_WATER_MURK_BLOCK_WATER_SURFACE] =
        pc_device_push_uniforms(shot->engine->device, &block, sizeof block);
    pc_graph_draw(pc_shot_graph(shot), &draw, PC_TOPOLOGY_TRIANGLES);
}

static pc_draw shared_draw(const pc_shot *shot, pc_device_pipeline *pipeline) {
    const pc_graph *graph = pc_shot_graph(shot);
    pc_draw draw = pc_fullscreen_draw(pipeline);
    draw.uniforms[PC_MESH_BLOCK_VIEW] = pc_device_push_uniforms(graph->device, &shot->block, sizeof shot->block);
    draw.textures[PC_MESH_SAMPLER_ENVIRONMENT] = shot->environment;
    pc_lighting_bind(shot, &draw);
    pc_shadows_bind(shot, &draw);
    draw.textures[PC_WATER_SURFACE_SAMPLER_FRAME_COLORS] =
        pc_bilinear_binding(pc_graph_texture(graph, shot->water->colors));
    draw.textures[PC_WATER_SURFACE_SAMPLER_FRAME_DEPTHS] =
        (pc_texture_binding){.texture = pc_graph_texture(graph, shot->water->depths)};
    draw.has_scissor = true;
    draw.scissor = shot->water->area;
    return draw;
}

static bool draw_waters(pc_graph *graph, const void *data, pc_error *err) {
    const pc_shot *shot = *(const pc_shot *const *)data;
    const pc_shot_water *plan = shot->water;
    const pc_pipeline_key murk_key = {.shader = &pc_water_murk_shader, .features = light_features(shot)};
    pc_device_pipeline *murk =
        plan->around_eye ? pc_pipelines_get(&shot->engine->frames->pipelines, murk_key, err) : NULL;
    if (plan->around_eye && !murk) return false;
    pc_device_pipeline **pipelines = pc_arena_allocate(&graph->arena, plan->count, sizeof(pc_device_pipeline *), err);
    if (!pipelines || !pc_lighting_upload(shot, err)) return false;
    for (uint32_t i = 0; i < plan->count; i++) {
        pipelines[i] = pipeline_for(shot, &plan->seen[i], err);
        if (!pipelines[i] || !pc_swell_upload(shot->engine, &plan->seen[i].water->swell, err)) return false;
    }

    pc_graph_begin_pass(graph);
    pc_draw draw = shared_draw(shot, murk);
    if (murk) draw_murk(shot, draw);
    for (uint32_t i = 0; i < plan->count; i++) {
        draw.pipeline = pipelines[i];
        draw_surface(shot, &plan->seen[i], draw);
    }
    return true;
}

bool pc_water_passes_add(pc_shot *shot, pc_error *err) {
    enum { OTHER_READS = 3 };
    const pc_shot_water *plan = shot->water;
    if (!plan) return true;
    if (!add_copy(shot, err)) return false;
    pc_resource reads[OTHER_READS + PC_MAX_MIRRORS] = {shot->shadow_map, plan->colors, plan->depths};
    for (uint32_t i = 0; i < plan->mirror_count; i++)
        reads[OTHER_READS + i] = plan->mirrors[i] ? plan->mirrors[i]->frame : 0;
    const pc_graph_pass pass = {.name = "water",
                                .reads = reads,
                                .read_count = PC_COUNT_OF(reads),
                                .color_count = 1,
                                .colors = {{.resource = shot->frame, .load = PC_LOAD_KEEP}},
                                .depth = {.resource = shot->depth, .load = PC_LOAD_KEEP},
                                .run = draw_waters,
                                .data = &shot,
                                .data_size = sizeof(pc_shot *)};
    return pc_graph_add_pass(pc_shot_graph(shot), &pass, err);
}
