// A terrain as a drawable: one instanced item in each list.
#include "frame/texture.h"
#include "land/terrain/pages.h"
#include "render/fingerprint.h"

#include "terrain_caster_shader.h"
#include "terrain_identity_shader.h"
#include "terrain_surface_shader.h"

// Sizes of cell, in texels of the coarse map. At the first, every vertex lies on one of those, so it needs no tile. At
// the second, one of them covers two pixels.
static const float COARSE_FROM = 1.1f, COARSE_COLORS_FROM = 8;
static const float SPLINE_REACH = 4; // Texels from a vertex to the furthest that it reads, rounded up.

static pc_vec2 inverse_size(const pc_device_texture *texture) {
    const pc_device_texture_desc *desc = pc_device_describe_texture(texture);
    return (pc_vec2){1 / (float)desc->width, 1 / (float)desc->height};
}

static pc_ground_block describe_ground(const pc_terrain *terrain, const pc_fineness *fineness, float exact_until) {
    const pc_relief *relief = &terrain->relief;
    const pc_pages *pages = terrain->pages;
    return (pc_ground_block){
        .eye = fineness->eye,
        .lift_squared = fineness->lift * fineness->lift,
        .base_cell = fineness->base,
        .growth = fineness->growth,
        .finest_cell = terrain->finest_cell,
        .coarsest_cell = terrain->coarsest_cell,
        .coarse_from = COARSE_FROM * (float)relief->step,
        .exact_until = exact_until,
        .corner = terrain->corner,
        .spacing = terrain->spacing,
        .scale = terrain->scale,
        .last = pc_last_texel(relief),
        .unpack = pages->is_filtered ? (pc_vec2){1, 0} : (pc_vec2){255, 255 * 256},
        .overview_texel = inverse_size(pages->overview),
        .tile_texel = inverse_size(pages->heights),
        .to_coarse = 1 / (float)relief->step,
        .tile_size = (float)relief->tile_size,
        .tile_stride = pages->slots ? (float)relief->tile_size : 0,
        .table_row = (int32_t)relief->coarse.height,
    };
}

bool pc_ground_prepare(pc_terrain *terrain, const pc_shot *shot, const pc_drawn_ground **out, pc_error *err) {
    const uint64_t frame = shot->engine->frames->count;
    *out = terrain->drawn;
    if (terrain->frame == frame && terrain->shot == shot) return true;

    pc_node_refresh(terrain->node);
    const pc_fineness fineness = pc_fineness_for(terrain, shot);
    const float step = (float)terrain->relief.step;
    const float color_reach = pc_min(COARSE_COLORS_FROM * step, pc_fineness_cell(&fineness, pc_pages_reach(terrain)));
    const float largest_cell = pc_max(COARSE_FROM * step, terrain->relief.color_scale ? color_reach : 0);
    float complete;
    pc_drawn_ground *drawn = pc_arena_allocate(&pc_shot_graph(shot)->arena, 1, sizeof *drawn, err);
    if (!drawn
        || !pc_pages_update(terrain, shot, fineness.eye, pc_fineness_reach(&fineness, largest_cell) + SPLINE_REACH,
                            &complete, err))
        return false;
    pc_warn_of_tiles(shot->engine, terrain);
    // Where cells are smaller than texels, and their tiles are there, the mesh is as good as the surface.
    const float exact_until = pc_min(1, pc_fineness_cell(&fineness, pc_max(complete - SPLINE_REACH, 0)));
    *drawn = (pc_drawn_ground){terrain, fineness, color_reach, describe_ground(terrain, &fineness, exact_until)};
    terrain->frame = frame;
    terrain->shot = shot;
    *out = terrain->drawn = drawn;
    return true;
}

void pc_ground_bind(pc_engine *engine, const pc_drawn_ground *ground, pc_draw *draw) {
    const pc_ground_block level = {.spacing = 1, .exact_until = 1}; // Every place wants a cell of size 0.
    const pc_pages *pages = ground ? ground->terrain->pages : &(pc_pages){0};
    draw->uniforms[PC_TERRAIN_BLOCK_GROUND] =
        pc_device_push_uniforms(engine->device, ground ? &ground->block : &level, sizeof level);
    draw->textures[PC_TERRAIN_SAMPLER_GROUND_OVERVIEW] =
        pc_clamped_binding(pages->overview, PC_FILTER_LINEAR, PC_MIP_NONE);
    draw->textures[PC_TERRAIN_SAMPLER_GROUND_TILES] = pc_clamped_binding(pages->heights, PC_FILTER_LINEAR, PC_MIP_NONE);
}

static bool gather(pc_drawable *self, pc_gathering *gathering, pc_error *err) {
    pc_terrain *terrain = (pc_terrain *)self;
    pc_engine *engine = gathering->shot->engine;
    const pc_drawn_ground *drawn;
    pc_bounds bounds;
    if (!pc_ground_prepare(terrain, gathering->shot, &drawn, err)
        || !pc_patches_choose(terrain, &drawn->fineness, &gathering->frustum, &bounds, err))
        return false;
    if (!terrain->patches.count) return true;
    pc_device_buffer *records =
        pc_record_buffers_add(engine, &terrain->patch_buffers, terrain->patches.items, terrain->patches.count, err);
    const pc_draw_item item = {.material = &terrain->material,
                               .instance_count = (uint32_t)terrain->patches.count,
                               .records = records,
                               .kind_data = drawn};
    const pc_mesh_record *patch = pc_mesh_find(engine, terrain->patch, err);
    return records && patch && pc_gather_item(gathering, item, pc_level_of(engine, patch, 0), bounds, err);
}

static bool restyle(const pc_draw_item *item, pc_pass_role role, pc_pipeline_key *key) {
    static const pc_shader *const shaders[PC_PASS_ROLES] = {
        [PC_ROLE_LIT] = &pc_terrain_shader,
        [PC_ROLE_SURFACE] = &pc_terrain_surface_shader,
        [PC_ROLE_CASTER] = &pc_terrain_caster_shader,
        [PC_ROLE_IDENTITY] = &pc_terrain_identity_shader,
    };
    const pc_drawn_ground *drawn = item->kind_data;
    key->shader = shaders[role];
    key->features |=
        pc_feature(PC_TERRAIN_CONSTANT_HAS_COLOR_PICTURE, role == PC_ROLE_LIT && drawn->terrain->relief.color_scale);
    return true;
}

static pc_terrain_block describe_look(const pc_drawn_ground *drawn, pc_vec3 origin) {
    const pc_terrain *terrain = drawn->terrain;
    const pc_terrain_colors *colors = &terrain->colors;
    const pc_grey *coarse = &terrain->relief.coarse;
    pc_terrain_block block = {
        .to_world = terrain->node->world,
        .grass = pc_vec3_of_rgb(colors->grass),
        .dry_grass = pc_vec3_of_rgb(colors->dry_grass),
        .rock = pc_vec3_of_rgb(colors->rock),
        .snow = pc_vec3_of_rgb(colors->snow),
        .rock_sine = pc_sin(colors->rock_slope),
        .rock_height = colors->rock_height,
        .snow_height = colors->snow_height,
        .variation = colors->variation,
        .slope_texel = {1 / (float)coarse->width, 1 / (float)coarse->height},
        .color_scale = (float)terrain->relief.color_scale,
        .color_reach = drawn->color_reach,
    };
    if (terrain->pages->colors) block.color_texel = inverse_size(terrain->pages->colors);
    pc_mat4 inverse;
    pc_mat4_invert(&block.to_world, &inverse);
    for (int i = 0; i < 3; i++)
        block.normal_to_world[i] = (pc_vec4){inverse.m[i], inverse.m[4 + i], inverse.m[8 + i], 0};
    block.to_world.m[12] -= origin.x, block.to_world.m[13] -= origin.y, block.to_world.m[14] -= origin.z;
    return block;
}

static pc_texture_binding with_mips(const pc_engine *engine, pc_texture texture, pc_wrap wrap) {
    const pc_texture_record *record = pc_texture_find(engine, texture, NULL);
    return (pc_texture_binding){.texture = record ? record->texture : NULL,
                                .sampling = {PC_FILTER_LINEAR, PC_FILTER_LINEAR, PC_MIP_LINEAR, wrap, wrap, 1}};
}

static void bind(pc_engine *engine, const pc_draw_item *item, pc_vec3 origin, uint32_t sample, pc_draw *draw) {
    (void)sample;
    const pc_drawn_ground *drawn = item->kind_data;
    const pc_terrain *terrain = drawn->terrain;
    const pc_terrain_block block = describe_look(drawn, origin);
    pc_ground_bind(engine, drawn, draw);
    draw->uniforms[PC_TERRAIN_BLOCK_TERRAIN] = pc_device_push_uniforms(engine->device, &block, sizeof block);
    draw->textures[PC_TERRAIN_SAMPLER_SLOPE_MAP] = with_mips(engine, terrain->slopes, PC_WRAP_CLAMP);
    draw->textures[PC_TERRAIN_SAMPLER_GRAIN_MAP] = with_mips(engine, terrain->grain, PC_WRAP_REPEAT);
    draw->textures[PC_TERRAIN_SAMPLER_COARSE_COLORS] = with_mips(engine, terrain->coarse_colors, PC_WRAP_CLAMP);
    draw->textures[PC_TERRAIN_SAMPLER_COLOR_TILES] =
        pc_clamped_binding(terrain->pages->colors, PC_FILTER_LINEAR, PC_MIP_NONE);
}

static uint64_t fingerprint(const pc_drawable *self, const pc_shot *shot) {
    const pc_terrain *terrain = (const pc_terrain *)self;
    const pc_fineness fineness = pc_fineness_for(terrain, shot);
    return pc_hash_words(pc_hash_word(terrain->version, terrain->pages->stats.loads), &fineness, sizeof fineness);
}

const pc_drawable_kind pc_terrain_kind = {gather, restyle, bind, fingerprint};
