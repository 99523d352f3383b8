// The public functions of a terrain, and its lifetime.
#include "land/terrain/fields.h"
#include "land/terrain/pages.h"
#include "scene/world.h"

pc_terrain_desc pc_terrain_defaults(void) {
    return (pc_terrain_desc){
        .stamp = PC_STAMP,
        .size = 1000,
        .height = 100,
        .noise = {.resolution = 1025,
                  .hill_size = 1000,
                  .octaves = 8,
                  .roughness = 0.5f,
                  .ridges = 0.5f,
                  .valley_width = 2400},
        .colors = {.grass = {0.085f, 0.135f, 0.045f},
                   .dry_grass = {0.2f, 0.195f, 0.085f},
                   .rock = {0.2f, 0.185f, 0.165f},
                   .snow = {0.8f, 0.82f, 0.86f},
                   .rock_slope = 38 * PC_PI / 180,
                   .rock_height = PC_FAR,
                   .snow_height = PC_FAR,
                   .variation = 1},
        .paging = true,
        .tile_budget = 64,
        .tile_size = 256,
        .coarse_size = PC_MAX_COARSE_SIZE,
    };
}

static bool check_terrain(const pc_terrain_desc *desc, pc_error *err) {
    if (!pc_check_stamp(desc->stamp, "terrain", err) || !pc_fields_check(&pc_terrain_fields, desc, "terrain", err))
        return false;
    if ((desc->texels != NULL) + (desc->picture != NULL) + (desc->tiles != NULL) > 1)
        return pc_fail(err, PC_ERROR_ARGUMENT, "terrain has more than one of texels, picture and tiles");
    if (desc->tiles && desc->color_picture)
        return pc_fail(err, PC_ERROR_ARGUMENT,
                       "terrain has tiles and a color_picture; cut the colours with the heights");
    return !desc->texels
           || (pc_check_range(desc->columns, 2, PC_MAX_BITMAP_SIDE, "terrain columns", err)
               && pc_check_range(desc->rows, 2, PC_MAX_BITMAP_SIDE, "terrain rows", err));
}

static void destroy(pc_engine *engine, pc_drawable *self) {
    pc_terrain *terrain = (pc_terrain *)self;
    const pc_allocator *allocator = terrain->allocator;
    pc_pages_destroy(engine, terrain->pages);
    pc_notes_release(terrain);
    pc_relief_release(allocator, &terrain->relief);
    pc_texture_destroy(engine, terrain->slopes);
    pc_texture_destroy(engine, terrain->grain);
    pc_texture_destroy(engine, terrain->coarse_colors);
    pc_mesh_destroy(engine, terrain->patch);
    pc_record_buffers_release(engine, &terrain->patch_buffers);
    pc_release(allocator, terrain->patches.items);
    pc_release(allocator, terrain);
}

// The finest cells are small enough that their flat triangles stay within millimetres of the curved surface.
static void measure(pc_terrain *terrain, const pc_terrain_desc *desc) {
    const float finest_metres = 0.25f, finest_texels = 1.0f / 8, finest_allowed = 1.0f / 256;
    const pc_vec2 last = pc_last_texel(&terrain->relief);
    terrain->spacing = desc->size / last.x;
    terrain->scale = desc->height / PC_TOP_TEXEL;
    terrain->corner = (pc_vec2){-desc->size / 2, -terrain->spacing * last.y / 2};
    terrain->drawable.bounds = pc_bounds_of_texels(terrain, (pc_vec2){0, 0}, last);
    terrain->finest_cell = terrain->coarsest_cell = finest_texels;
    while (terrain->finest_cell * terrain->spacing > finest_metres && terrain->finest_cell > finest_allowed)
        terrain->finest_cell /= 2;
    while (terrain->coarsest_cell * PC_PATCH_CELLS < pc_max(last.x, last.y)) terrain->coarsest_cell *= 2;
}

static pc_terrain *create(pc_engine *engine, pc_node_record *node, const pc_terrain_desc *desc, pc_error *err) {
    pc_terrain *terrain = pc_allocate_zeroed(&engine->context.allocator, 1, sizeof *terrain, err);
    if (!terrain) return NULL;
    terrain->drawable = (pc_drawable){.kind = &pc_terrain_kind, .destroy = destroy};
    terrain->allocator = &engine->context.allocator;
    terrain->node = node;
    terrain->version = ++engine->world->serial;
    terrain->colors = desc->colors;
    terrain->material = (pc_material_record){.desc = pc_material_defaults(), .serial = terrain->version};
    terrain->material.desc.lighting = PC_LIGHTING_LAMBERT;
    bool ok = pc_relief_create(&engine->context, desc, &terrain->relief, err);
    if (ok) measure(terrain, desc);
    if (ok && pc_notes_create(terrain, err) && pc_pages_create(engine, terrain, desc, err)
        && pc_terrain_textures_create(engine, terrain, err) && pc_patch_create(engine, terrain, err))
        return terrain;
    destroy(engine, &terrain->drawable);
    return NULL;
}

bool pc_node_set_terrain(pc_engine *engine, pc_node node, const pc_terrain_desc *desc, pc_error *err) {
    pc_node_record *record = pc_node_lookup(engine, node, err);
    if (!record || (desc && !check_terrain(desc, err))) return false;
    pc_terrain *old = pc_terrain_of(record);
    if (!old && !desc) return true;
    if (!old && record->drawable)
        return pc_fail(err, PC_ERROR_ARGUMENT, "the node draws plants or water, so it cannot have a terrain too");
    pc_terrain *fresh = desc ? create(engine, record, desc, err) : NULL;
    if (desc && !fresh) return false;
    pc_node_set_drawable(record, fresh ? &fresh->drawable : NULL);
    if (old) destroy(engine, &old->drawable);
    if (fresh) pc_warn_of_tiles(engine, fresh);
    return true;
}

static pc_terrain *find_terrain(const pc_engine *engine, pc_node node, pc_error *err) {
    const pc_node_record *record = pc_node_lookup(engine, node, err);
    pc_terrain *terrain = record ? pc_terrain_of(record) : NULL;
    if (record && !terrain) pc_error_set(err, PC_ERROR_ARGUMENT, "node %u has no terrain", node.slot);
    return terrain;
}

bool pc_terrain_set_colors(pc_engine *engine, pc_node node, const pc_terrain_colors *colors, pc_error *err) {
    pc_terrain *terrain = find_terrain(engine, node, err);
    if (!terrain || !pc_fields_check(&pc_terrain_color_fields, colors, "terrain colors", err)) return false;
    terrain->colors = *colors;
    return true;
}

bool pc_terrain_sample(pc_engine *engine, pc_node node, float x, float z, pc_terrain_point *out, pc_error *err) {
    const float most_lean = 1e-5f;
    pc_terrain *terrain = find_terrain(engine, node, err);
    if (!terrain) return false;
    if (!isfinite(x) || !isfinite(z)) return pc_fail(err, PC_ERROR_ARGUMENT, "the place %g, %g is not finite", x, z);
    pc_node_refresh(terrain->node);
    const pc_mat4 *to_world = &terrain->node->world;
    pc_mat4 to_node;
    if (!pc_mat4_invert(to_world, &to_node)
        || fabsf(to_world->m[4]) + fabsf(to_world->m[6]) > most_lean * to_world->m[5])
        return pc_fail(err, PC_ERROR_ARGUMENT, "the terrain's node is tilted or flattened, so it has no one height");
    const pc_vec3 place = pc_mat4_point(&to_node, (pc_vec3){x, to_world->m[13], z});
    pc_terrain_point own;
    if (!pc_ground_try_sample(terrain, (pc_vec2){place.x, place.z}, &own, err)) return false;
    pc_warn_of_tiles(engine, terrain);
    const pc_vec3 normal = {pc_vec3_dot(pc_mat4_column(&to_node, 0), own.normal),
                            pc_vec3_dot(pc_mat4_column(&to_node, 1), own.normal),
                            pc_vec3_dot(pc_mat4_column(&to_node, 2), own.normal)};
    *out = (pc_terrain_point){pc_mat4_point(to_world, (pc_vec3){place.x, own.height, place.z}).y,
                              pc_vec3_normalize_or(normal, (pc_vec3){0, 1, 0})};
    return true;
}

bool pc_terrain_get_stats(pc_engine *engine, pc_node node, pc_terrain_stats *out, pc_error *err) {
    const pc_terrain *terrain = find_terrain(engine, node, err);
    if (!terrain) return false;
    *out = terrain->pages->stats;
    out->damaged_tiles = terrain->notes.damaged_count;
    return true;
}

bool pc_terrain_cut(pc_engine *engine, const pc_terrain_desc *desc, const char *folder, pc_error *err) {
    if (!check_terrain(desc, err)) return false;
    if (!folder) return pc_fail(err, PC_ERROR_ARGUMENT, "the folder for the terrain's tiles is NULL");
    if (desc->tiles) return pc_fail(err, PC_ERROR_ARGUMENT, "the terrain is in tiles already");
    pc_relief relief;
    bool ok = pc_relief_create(&engine->context, desc, &relief, err)
              && pc_folder_write(&engine->context, &relief, folder, err);
    pc_relief_release(&engine->context.allocator, &relief);
    return ok;
}
