#include "figures.h"

static const pc_node none;
static const pc_vec3 quarter = {0.25f, 0.25f, 0.25f};

TEST(a_cube_whose_joint_moves_12_metres_is_drawn_where_it_arrives) {
    pc_mesh_desc cube = cube_desc();
    cube.influence_sets = 1;
    cube.influences = all_following(0);
    pc_node joint = add_joint(none, ZERO);
    give_skin(add_mesh(cube, unlit(1, 1, 1)), &joint, 1);
    assert_covers(-0.5f, -0.5f, 0.5f, 0.5f);
    place(joint, (pc_vec3){12, 0, 0}, ONE);
    assert_int_equal(count_covered(), 0);
    assert_int_equal(pc_frame_get_stats(stage.engine).passes[0].draws, 0);
    assert_bounds((pc_vec3){11.5f, -0.5f, -0.5f}, (pc_vec3){12.5f, 0.5f, 0.5f});
    stage.view.position.x = stage.view.target.x = 12;
    assert_covers(-0.5f, -0.5f, 0.5f, 0.5f);
    place(joint, (pc_vec3){12, 0, -12}, ONE); // The fitted depth must follow too.
    assert_covers(-0.5f, -0.5f, 0.5f, 0.5f);

    stage.view.position.x = stage.view.target.x = 0;
    stage.view.viewpoint = PC_VIEWPOINT_FRAME;
    stage.view.margin = 0.25f;
    assert_covers(-0.75f, -0.75f, 0.75f, 0.75f);
}

TEST(only_the_joints_move_a_skinned_node_and_they_raise_its_version) {
    pc_node joint = add_joint(none, ZERO), other = add_joint(none, ZERO), node = add_skinned_square(joint);
    place(joint, ZERO, quarter);
    place(node, (pc_vec3){9, 9, 9}, ZERO);
    assert_covers(-0.25f, -0.25f, 0.25f, 0.25f);
    uint64_t version = version_of(node);
    place(other, ONE, ONE);
    assert_int_equal(version_of(node), version);
    place(joint, ONE, ONE);
    require(version_of(node) > version);

    place(node, (pc_vec3){0.5f, 0, 0}, ONE); // A joint may lie under the node that it moves.
    assert_ok(pc_node_set_parent(stage.engine, joint, node, &err));
    place(joint, ZERO, quarter);
    assert_covers(0.25f, -0.25f, 0.75f, 0.25f);
    version = version_of(node);
    assert_int_equal(version_of(node), version);
    assert_ok(pc_node_set_skin(stage.engine, node, NULL, &err));
    assert_covers(-0.5f, -1, 1, 1);
}

// Twenty equal shares among 5,000 joints, of which only the last moves.
TEST(thousands_of_joints_and_twenty_influences_all_count) {
    enum { JOINTS = 5000, SETS = 5 };
    static pc_node joints[JOINTS];
    for (int i = 0; i < JOINTS; i++) joints[i] = add_joint(i ? joints[i - 1] : none, ZERO);
    pc_influences influences[4 * SETS];
    for (int i = 0; i < 16 * SETS; i++) {
        influences[i / 4].joints[i % 4] = (uint16_t)(i % (4 * SETS) * 263 + 2);
        influences[i / 4].weights[i % 4] = 3;
    }
    pc_mesh_desc mesh = square_desc();
    mesh.influence_sets = SETS;
    mesh.influences = influences;
    give_skin(add_mesh(mesh, unlit(1, 1, 1)), joints, JOINTS);
    place(joints[0], ZERO, quarter);
    place(joints[JOINTS - 1], (pc_vec3){40, 0, 0}, ONE);
    assert_covers(0.25f, -0.25f, 0.75f, 0.25f);
}

// Two squares that face +Z and follow a joint each. Lit head on, a rough white surface gives 0.97.
TEST(mirrored_joints_and_roots_still_face_outwards) {
    pc_mesh_desc mesh = square_desc();
    pc_vec3 positions[12], normals[12];
    pc_influences influences[12];
    for (int i = 0; i < 12; i++) {
        positions[i] = mesh.positions[mesh.indices[i % 6]];
        normals[i] = mesh.normals[0];
        influences[i] = (pc_influences){{(uint16_t)(i / 6)}, {1}};
    }
    mesh = (pc_mesh_desc){PC_STAMP,           .vertex_count = 12,  .positions = positions,
                          .normals = normals, .influence_sets = 1, .influences = influences};
    pc_node root = add_joint(none, ZERO), joints[2] = {add_joint(root, ZERO), add_joint(root, ZERO)};
    pc_node node = add_mesh(mesh, physical(1, 0, 1));
    give_skin(node, joints, 2);
    add_light(sunlight(PC_PI), ZERO, (pc_vec3){0, 0, -1});
    for (int mirrors = 0; mirrors < 16; mirrors++) {
        place(root, ZERO, (pc_vec3){mirrors & 1 ? -1 : 1, 1, 1});
        place(joints[0], (pc_vec3){-0.5f, 0, 0}, (pc_vec3){mirrors & 2 ? -0.25f : 0.25f, 0.25f, 1});
        place(joints[1], (pc_vec3){0.5f, 0, 0}, (pc_vec3){0.25f, mirrors & 4 ? -0.25f : 0.25f, 1});
        place(node, ZERO, (pc_vec3){mirrors & 8 ? -1 : 1, 1, 1});
        draw();
        assert_near(pixel_at(-0.5f, 0).r, 0.97, 0.01);
        assert_near(pixel_at(0.5f, 0).r, 0.97, 0.01);
    }
}

// Floats are a whole metre apart out here.
TEST(joints_keep_their_places_far_from_the_origin) {
    const float far = 1e7f;
    pc_node root = add_joint(none, (pc_vec3){far, 0, 0}), joint = add_joint(root, ZERO);
    add_skinned_square(joint);
    place(joint, (pc_vec3){0.375f, 0, 0}, quarter);
    stage.view.position.x = stage.view.target.x = far;
    assert_covers(0.125f, -0.25f, 0.625f, 0.25f);
}

TEST(instances_repeat_the_pose_in_the_nodes_space) {
    pc_node joint = add_joint(none, ZERO), node = add_skinned_square(joint);
    place(joint, (pc_vec3){0.25f, 0, 0}, quarter);
    place(node, (pc_vec3){0, 7, 0}, (pc_vec3){2, 2, 2});
    const pc_mat4 matrices[] = {matrix_of(ZERO, (pc_vec3){-1, 1, 1}), matrix_of(ZERO, ONE),
                                matrix_of((pc_vec3){0.25f, 0, 0}, ONE)};
    assert_ok(pc_node_set_instances(stage.engine, node, matrices, 3, &err));
    assert_covers(-0.5f, -0.25f, 1, 0.25f);
    assert_bounds((pc_vec3){-0.5f, -0.25f, 0}, (pc_vec3){1, 0.25f, 0});
}

TEST(a_destroyed_joint_stays_where_it_was_and_a_missing_one_counts_as_the_last) {
    pc_mesh_desc mesh = square_desc();
    mesh.influence_sets = 1;
    mesh.influences = all_following(9);
    pc_node joints[2] = {add_joint(none, ZERO), add_joint(none, ZERO)};
    give_skin(add_mesh(mesh, unlit(1, 1, 1)), joints, 2);
    draw();
    place(joints[1], (pc_vec3){0.5f, 0, 0}, quarter);
    pc_node_destroy(stage.engine, joints[1]);
    assert_covers(0.25f, -0.25f, 0.75f, 0.25f);
    place(joints[0], ONE, ONE);
    assert_covers(0.25f, -0.25f, 0.75f, 0.25f);
}

TEST(each_part_is_culled_by_its_own_pose) {
    pc_node joints[2] = {add_joint(none, ZERO), add_joint(none, (pc_vec3){12, 0, 0})}, node = add_joint(none, ZERO);
    pc_part parts[2] = {0};
    for (uint16_t i = 0; i < 2; i++) {
        pc_mesh_desc mesh = square_desc();
        mesh.influence_sets = 1;
        mesh.influences = all_following(i);
        assert_ok(pc_mesh_create(stage.engine, &mesh, &parts[i].mesh, &err));
    }
    assert_ok(pc_node_set_parts(stage.engine, node, parts, 2, &err));
    give_skin(node, joints, 2);
    stage.view.position.x = stage.view.target.x = 12;
    assert_covers(-1, -1, 1, 1);
    assert_int_equal(pc_frame_get_stats(stage.engine).passes[0].draws, 1);
}

TEST(bad_skins_and_influences_are_refused) {
    pc_node node = add_joint(none, ZERO), joint = add_joint(none, ZERO);
    pc_skin_desc skin = pc_skin_defaults();
    assert_fails(pc_node_set_skin(stage.engine, node, &skin, &err), PC_ERROR_ARGUMENT, "joint_count");
    skin.joint_count = 1;
    assert_fails(pc_node_set_skin(stage.engine, node, &skin, &err), PC_ERROR_ARGUMENT, "has none");
    skin.joints = &joint;
    skin.inverse_binds = &(pc_mat4){{NAN}};
    assert_fails(pc_node_set_skin(stage.engine, node, &skin, &err), PC_ERROR_ARGUMENT, "joint 0: matrix element 0");
    pc_node_destroy(stage.engine, joint);
    assert_fails(pc_node_set_skin(stage.engine, node, &skin, &err), PC_ERROR_HANDLE, "destroyed");
    pc_scene other;
    assert_ok(pc_scene_create(stage.engine, &other, &err) && pc_scene_root(stage.engine, other, &joint, &err));
    skin.inverse_binds = NULL;
    assert_fails(pc_node_set_skin(stage.engine, node, &skin, &err), PC_ERROR_ARGUMENT, "another scene");

    pc_mesh mesh;
    pc_mesh_desc desc = square_desc();
    desc.influences = (pc_influences[4]){[2] = {.weights = {1, -1}}};
    assert_fails(pc_mesh_create(stage.engine, &desc, &mesh, &err), PC_ERROR_ARGUMENT, "influence_sets is 0");
    desc.influence_sets = 1;
    assert_fails(pc_mesh_create(stage.engine, &desc, &mesh, &err), PC_ERROR_ARGUMENT, "vertex 2: joint weight is -1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_cube_whose_joint_moves_12_metres_is_drawn_where_it_arrives),
        STAGE_TEST(only_the_joints_move_a_skinned_node_and_they_raise_its_version),
        STAGE_TEST(thousands_of_joints_and_twenty_influences_all_count),
        STAGE_TEST(mirrored_joints_and_roots_still_face_outwards),
        STAGE_TEST(joints_keep_their_places_far_from_the_origin),
        STAGE_TEST(instances_repeat_the_pose_in_the_nodes_space),
        STAGE_TEST(a_destroyed_joint_stays_where_it_was_and_a_missing_one_counts_as_the_last),
        STAGE_TEST(each_part_is_culled_by_its_own_pose),
        STAGE_TEST(bad_skins_and_influences_are_refused),
    };
    return run_on_stage(tests);
}
