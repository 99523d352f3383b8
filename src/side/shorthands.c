// Common changes, each as one call.
#include <petrichor/element.h>

bool pc_element_move(pc_engine *engine, pc_element element, pc_vec2 position, float rotation, pc_error *err) {
    pc_element_desc desc;
    if (!pc_element_get(engine, element, &desc, err)) return false;
    desc.position = position;
    desc.rotation = rotation;
    return pc_element_set(engine, element, &desc, err);
}

bool pc_element_set_facing(pc_engine *engine, pc_element element, pc_facing facing, pc_error *err) {
    pc_element_desc desc;
    if (!pc_element_get(engine, element, &desc, err)) return false;
    desc.facing = facing;
    return pc_element_set(engine, element, &desc, err);
}

bool pc_element_set_visible(pc_engine *engine, pc_element element, bool visible, pc_error *err) {
    pc_element_desc desc;
    if (!pc_element_get(engine, element, &desc, err)) return false;
    desc.visible = visible;
    return pc_element_set(engine, element, &desc, err);
}

bool pc_side_look_at(pc_engine *engine, pc_side side, pc_vec2 center, pc_error *err) {
    pc_side_desc desc;
    if (!pc_side_get(engine, side, &desc, err)) return false;
    desc.camera.center = center;
    return pc_side_set(engine, side, &desc, err);
}
