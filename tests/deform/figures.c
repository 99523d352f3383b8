#include "figures.h"

enum { MAX_VERTICES = 8 };

pc_mesh_desc cube_desc(void) {
    static pc_vec3 corners[8];
    static const uint32_t indices[] = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                       2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};
    for (int i = 0; i < 8; i++)
        corners[i] = pc_bounds_corner((pc_bounds){{-0.5f, -0.5f, -0.5f}, {0.5f, 0.5f, 0.5f}}, i);
    return (pc_mesh_desc){
        .stamp = PC_STAMP, .vertex_count = 8, .positions = corners, .index_count = 36, .indices = indices};
}

const pc_influences *all_following(uint16_t joint) {
    static pc_influences influences[MAX_VERTICES];
    for (int i = 0; i < MAX_VERTICES; i++) influences[i] = (pc_influences){{joint}, {1}};
    return influences;
}

const pc_vec3 *all_shifted(pc_vec3 shift) {
    static pc_vec3 arrays[128][MAX_VERTICES];
    static size_t calls;
    pc_vec3 *shifts = arrays[calls++ % PC_COUNT_OF(arrays)];
    for (int i = 0; i < MAX_VERTICES; i++) shifts[i] = shift;
    return shifts;
}

pc_node add_joint(pc_node parent, pc_vec3 translation) {
    pc_node_desc desc = pc_node_defaults();
    desc.parent = parent;
    desc.transform.translation = translation;
    return add_node(desc);
}

pc_node add_twin(pc_node node) {
    pc_node twin = add_joint((pc_node){0}, ZERO);
    const pc_node_info info = describe(node);
    assert_ok(pc_node_set_parts(stage.engine, twin, info.parts, info.part_count, &err));
    return twin;
}

void give_skin(pc_node node, const pc_node *joints, uint32_t count) {
    pc_skin_desc skin = pc_skin_defaults();
    skin.joints = joints;
    skin.joint_count = count;
    assert_ok(pc_node_set_skin(stage.engine, node, &skin, &err));
}

pc_node add_skinned_square(pc_node joint) {
    pc_mesh_desc mesh = square_desc();
    mesh.influence_sets = 1;
    mesh.influences = all_following(0);
    pc_node node = add_mesh(mesh, unlit(1, 1, 1));
    give_skin(node, &joint, 1);
    return node;
}

pc_node add_morphing_square(const pc_morph_target *targets, uint32_t count) {
    pc_mesh_desc mesh = square_desc();
    mesh.targets = targets;
    mesh.target_count = count;
    return add_mesh(mesh, unlit(1, 1, 1));
}

uint64_t version_of(pc_node node) {
    scene_bounds();
    return describe(node).version;
}

void assert_bounds(pc_vec3 min, pc_vec3 max) {
    pc_bounds bounds = scene_bounds();
    assert_near(pc_vec3_length(pc_vec3_subtract(bounds.min, min)), 0, 1e-4);
    assert_near(pc_vec3_length(pc_vec3_subtract(bounds.max, max)), 0, 1e-4);
}

void assert_covers(float left, float bottom, float right, float top) {
    draw();
    for (int row = 0; row < STAGE_SIDE; row++)
        for (int column = 0; column < STAGE_SIDE; column++) {
            float x = (column + 0.5f) / STAGE_MIDDLE - 1, y = 1 - (row + 0.5f) / STAGE_MIDDLE;
            bool inside = x > left && x < right && y > bottom && y < top;
            if ((stage.pixels[row][column].a > 0) != inside)
                fail_test("%g, %g should be %s", x, y, inside ? "covered" : "empty");
        }
}
