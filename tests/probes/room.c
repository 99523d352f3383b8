#include "room.h"

pc_node room, mirror;

pc_material_desc glowing(float r, float g, float b) {
    pc_material_desc desc = unlit(0, 0, 0);
    desc.lighting = PC_LIGHTING_LAMBERT;
    desc.emissive = (pc_rgb){r, g, b};
    desc.double_sided = true;
    return desc;
}

int room_set_up(void **state) {
    stage_set_up(state);
    stage.view.shadows.cascade_size = 256;
    stage.view.shadows.face_size = 128;
    stage.view.samples = 2;
    room = add_shape(pc_shape_box(20, 20, 20), glowing(1, 0, 0));
    mirror = add_square(physical(1, 1, 0));
    return 0;
}

void set_material(pc_node node, pc_material_desc material) {
    assert_ok(pc_node_set_parts(stage.engine, node, &(pc_part){part_of(node).mesh, make_material(material)}, 1, &err));
}

void paint_room(float r, float g, float b) { set_material(room, glowing(r, g, b)); }

pc_rgb blue_sky(pc_vec3 direction) {
    (void)direction;
    return (pc_rgb){0, 0, 1};
}

pc_probe_desc small_probe(pc_probe_update update) {
    pc_probe_desc probe = pc_probe_defaults();
    probe.size = 64;
    probe.update = update;
    return probe;
}

pc_node add_probe(pc_probe_desc probe, pc_vec3 position) {
    pc_node_desc desc = pc_node_defaults();
    desc.transform.translation = position;
    pc_node node = add_node(desc);
    assert_ok(pc_node_set_probe(stage.engine, node, &probe, &err));
    return node;
}

void recapture(pc_node probe) { assert_ok(pc_probe_recapture(stage.engine, probe, &err)); }

pc_probe_status status_of(pc_node node) {
    pc_probe_status status;
    assert_ok(pc_probe_get_status(stage.engine, node, &status, &err));
    return status;
}

pc_rgba look(void) {
    draw();
    return pixel_at(0, 0);
}
