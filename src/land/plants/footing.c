// The ground under a kind's plants.
#include "land/plants/plants.h"

static pc_terrain *terrain_under(const pc_engine *engine, const pc_plant_kind *kind) {
    const pc_node_record *node = pc_node_lookup(engine, kind->desc.terrain, NULL);
    return node ? pc_terrain_of(node) : NULL;
}

bool pc_plant_find_ground(pc_engine *engine, pc_plant_kind *kind, pc_error *err) {
    if (!kind->desc.terrain.generation) return true;
    kind->terrain = terrain_under(engine, kind);
    if (!kind->terrain) return pc_fail(err, PC_ERROR_ARGUMENT, "the node that plants are to stand on has no terrain");
    kind->area = kind->land = pc_ground_bounds(kind->terrain);
    kind->ground_version = pc_ground_version(kind->terrain);
    return true;
}

bool pc_plant_follow_ground(pc_engine *engine, pc_plant_kind *kind) {
    if (!kind->desc.terrain.generation) return true;
    kind->terrain = terrain_under(engine, kind);
    if (!kind->terrain || pc_ground_version(kind->terrain) == kind->ground_version) return kind->terrain;
    kind->ground_version = pc_ground_version(kind->terrain);
    kind->land = pc_ground_bounds(kind->terrain);
    kind->area.min.y = kind->land.min.y, kind->area.max.y = kind->land.max.y;
    kind->drawable.bounds = pc_plant_reach(kind, kind->area);
    pc_node_set_drawable(kind->node, &kind->drawable);
    pc_chunks_forget(kind);
    return true;
}

bool pc_plant_footing(const pc_plant_kind *kind, pc_vec2 place, pc_terrain_point *out) {
    const pc_bounds land = kind->land;
    *out = (pc_terrain_point){0, {0, 1, 0}};
    if (!kind->terrain) return true;
    if (place.x < land.min.x || place.x > land.max.x || place.y < land.min.z || place.y > land.max.z) return false;
    *out = pc_ground_sample(kind->terrain, place);
    return true;
}
