#include "scenefile/terrain.h"

#include "land/terrain/fields.h"

#define PC_FIELD_OWNER pc_node_terrain
static const pc_field terrain_rows[] = {
    PC_FLAG_ROW(enabled, "Whether the node has it.", .fixed = true),
    PC_TERRAIN_ROW(desc., picture, TEXT, 0, 0, "", "A PNG file of heights, best of 16-bit grey."),
    PC_TERRAIN_ROW(desc., color_picture, TEXT, 0, 0, "", "A picture that covers the map, in place of `colors`."),
    PC_TERRAIN_ROW(desc., tiles, TEXT, 0, 0, "", "A folder that `petrichor tiles` wrote, in place of those two."),
    PC_TERRAIN_ROWS(desc.),
};
const pc_field_table pc_node_terrain_fields = PC_TABLE("terrain", terrain_rows);
#undef PC_FIELD_OWNER

pc_node_terrain pc_node_terrain_defaults(void) {
    pc_node_terrain terrain = {.desc = pc_terrain_defaults()};
    terrain.desc.picture = terrain.desc.color_picture = terrain.desc.tiles = "";
    return terrain;
}

static bool locate(pc_script *script, const char **name, pc_error *err) {
    if (**name) return pc_script_locate(script, *name, PC_FILE_PICTURE, name, err);
    *name = NULL;
    return true;
}

bool pc_node_terrain_create(pc_script *script, pc_node node, const pc_node_terrain *terrain, pc_error *err) {
    if (!terrain->enabled) return true;
    pc_terrain_desc desc = terrain->desc;
    desc.loading = &script->origin->options;
    if (!script->info.terrain.generation) script->info.terrain = node;
    return locate(script, &desc.picture, err) && locate(script, &desc.color_picture, err)
           && locate(script, &desc.tiles, err) && pc_node_set_terrain(script->engine, node, &desc, err);
}

bool pc_node_terrain_push(pc_script *script, pc_node node, const pc_node_terrain *terrain, pc_error *err) {
    return !terrain->enabled || pc_terrain_set_colors(script->engine, node, &terrain->desc.colors, err);
}
