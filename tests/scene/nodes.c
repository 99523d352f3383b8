#include "support/stage.h"

#include "base/maths.h"
#include "base/random.h"

static pc_node add_child(pc_node parent, const char *name, pc_vec3 translation) {
    pc_node_desc desc = pc_node_defaults();
    desc.parent = parent;
    desc.name = name;
    desc.transform.translation = translation;
    return add_node(desc);
}

static pc_vec3 position_of(pc_node node) {
    pc_mat4 world;
    assert_ok(pc_node_world_matrix(stage.engine, node, &world, &err));
    return pc_mat4_column(&world, 3);
}

static const pc_vec3 origin = {0, 0, 0}, ones = {1, 1, 1};

TEST(a_world_matrix_is_current_as_soon_as_an_ancestor_moves) {
    pc_node arm = add_child((pc_node){0}, "arm", origin), other = add_child((pc_node){0}, "other", origin);
    pc_node hand = add_child(add_child(arm, "elbow", (pc_vec3){1, 0, 0}), "hand", (pc_vec3){1, 0, 0});
    uint64_t version = describe(hand).version;
    place(other, ones, ones);
    assert_true(describe(hand).version == version);

    // A quarter turn about Y takes +X to -Z.
    const pc_transform turned = {{0, 5, 0}, pc_quat_from_axis_angle((pc_vec3){0, 1, 0}, PC_PI / 2), {3, 3, 3}};
    assert_ok(pc_node_set_transform(stage.engine, arm, turned, &err));
    assert_near(pc_vec3_length(pc_vec3_subtract(position_of(hand), (pc_vec3){0, 5, -6})), 0, 1e-5);
    assert_true(describe(hand).version > version);
    assert_ok(pc_node_set_parent(stage.engine, hand, other, &err));
    assert_near(position_of(hand).x, 2, 0);
}

TEST(a_node_that_is_set_to_what_it_has_does_not_change) {
    pc_node node = add_square(unlit(1, 1, 1));
    pc_mat4 matrices[] = {pc_mat4_identity(), pc_mat4_identity()};
    matrices[0].m[0] = -1; // Mirrored instances are kept in another order.
    uint64_t version = 0;
    for (int round = 0; round < 2; round++) {
        version = describe(node).version;
        place(node, ones, ones);
        assert_ok(pc_node_set_instances(stage.engine, node, matrices, 2, &err));
    }
    assert_true(describe(node).version == version);
    matrices[1].m[12] = 5;
    assert_ok(pc_node_set_instances(stage.engine, node, matrices, 2, &err));
    assert_true(describe(node).version > version);
    assert_near(scene_bounds().max.x, 7, 0);
}

// Every node carries a square, so the scene's bounds follow from the sums of translations too.
TEST(random_edits_agree_with_walking_up_the_tree) {
    enum { COUNT = 24 };
    pc_random random = {3};
    pc_node nodes[COUNT];
    for (int i = 0; i < COUNT; i++) nodes[i] = add_square(unlit(1, 1, 1));
    for (int step = 0; step < 1500; step++) {
        pc_node a = nodes[pc_random_below(&random, COUNT)], b = nodes[pc_random_below(&random, COUNT)];
        uint32_t action = pc_random_below(&random, 4);
        if (action == 0) place(a, (pc_vec3){pc_random_below(&random, 9), 0, 0}, ones);
        if (action == 1) pc_node_set_parent(stage.engine, a, step % 3 ? b : (pc_node){0}, NULL);
        if (action == 2) assert_ok(pc_node_set_visible(stage.engine, a, step % 5, &err));
        if (action != 3) continue;
        float rightmost = -INFINITY, found = scene_bounds().max.x;
        for (int i = 0; i < COUNT; i++) {
            float x = 0, world_x = position_of(nodes[i]).x;
            bool shown = true;
            for (pc_node node = nodes[i]; node.generation; node = describe(node).parent) {
                x += describe(node).transform.translation.x;
                shown &= describe(node).visible;
            }
            assert_near(world_x, x, 0);
            if (shown) rightmost = pc_max(rightmost, x + 1);
        }
        assert_true(found == rightmost);
    }
}

TEST(nodes_are_found_by_name_and_walked_in_order) {
    pc_node root, found, left = add_child((pc_node){0}, "left", origin),
                         right = add_child((pc_node){0}, "right", origin);
    pc_node right_hand = add_child(right, "hand", origin), left_hand = add_child(left, "hand", origin);
    assert_ok(pc_scene_root(stage.engine, stage.scene, &root, &err)
              && pc_node_find(stage.engine, root, "hand", &found, &err));
    assert_int_equal(found.slot, left_hand.slot);
    assert_ok(pc_node_find(stage.engine, right, "hand", &found, &err));
    assert_int_equal(found.slot, right_hand.slot);
    assert_fails(pc_node_find(stage.engine, left, "right", &found, &err), PC_ERROR_ARGUMENT,
                 "no node is named \"right\"");
    assert_fails(pc_node_find(stage.engine, root, NULL, &found, &err), PC_ERROR_ARGUMENT, "name is NULL");
    assert_string_equal(describe(describe(describe(root).first_child).next_sibling).name, "right");
}

TEST(bad_edits_are_refused) {
    pc_node top = add_child((pc_node){0}, "top", origin), under = add_child(top, "under", origin), foreign, root;
    assert_fails(pc_node_set_parent(stage.engine, top, under, &err), PC_ERROR_ARGUMENT, "under itself");
    assert_ok(pc_scene_root(stage.engine, stage.scene, &root, &err));
    assert_fails(pc_node_set_parent(stage.engine, root, top, &err), PC_ERROR_ARGUMENT, "under itself");
    pc_scene other;
    assert_ok(pc_scene_create(stage.engine, &other, &err) && pc_scene_root(stage.engine, other, &foreign, &err));
    assert_fails(pc_node_set_parent(stage.engine, top, foreign, &err), PC_ERROR_ARGUMENT, "another scene");
    assert_fails(pc_node_set_transform(stage.engine, top, (pc_transform){.scale = ones}, &err), PC_ERROR_ARGUMENT,
                 "length 0");
    assert_fails(pc_node_set_matrix(stage.engine, top, &(pc_mat4){{0}}, &err), PC_ERROR_ARGUMENT, "last row");
    assert_fails(pc_node_set_instances(stage.engine, top, &(pc_mat4){{NAN}}, 1, &err), PC_ERROR_ARGUMENT, "instance 0");
    pc_light_desc spot = pc_light_defaults();
    spot.kind = PC_LIGHT_SPOT;
    spot.inner_angle = 1;
    assert_fails(pc_node_set_light(stage.engine, top, &spot, &err), PC_ERROR_ARGUMENT, "outer_angle");

    pc_node_destroy(stage.engine, top);
    add_child((pc_node){0}, "takes the slot", origin);
    assert_fails(pc_node_set_visible(stage.engine, top, true, &err), PC_ERROR_HANDLE, "was destroyed");
    assert_fails(pc_node_set_visible(stage.engine, under, true, &err), PC_ERROR_HANDLE, "was destroyed");
}

TEST(a_chain_of_100000_nodes_is_culled_moved_and_destroyed) {
    enum { COUNT = 100000 };
    pc_node first = add_square(unlit(1, 0, 0)), last = first;
    pc_node_desc link = pc_node_defaults();
    link.mesh = describe(first).parts[0].mesh;
    link.material = make_material(unlit(0, 1, 0));
    link.transform.translation.x = 4;
    for (int i = 1; i < COUNT; i++) {
        link.parent = last;
        assert_ok(pc_node_create(stage.engine, stage.scene, &link, &last, &err));
    }
    assert_near(position_of(last).x, 4 * (COUNT - 1), 0);
    draw();
    assert_rgba(pixel_at(0, 0), 1, 0, 0, 1, 0);
    assert_int_equal(pc_frame_get_stats(stage.engine).passes[0].draws, 1);
    place(first, (pc_vec3){-4 * (COUNT - 1), 0, 0}, ones);
    draw();
    assert_rgba(pixel_at(0, 0), 0, 1, 0, 1, 0);
    assert_int_equal(pc_frame_get_stats(stage.engine).passes[0].draws, 1);
    pc_node_destroy(stage.engine, first);
    assert_true(pc_bounds_is_empty(scene_bounds()));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_world_matrix_is_current_as_soon_as_an_ancestor_moves),
        STAGE_TEST(a_node_that_is_set_to_what_it_has_does_not_change),
        STAGE_TEST(random_edits_agree_with_walking_up_the_tree),
        STAGE_TEST(nodes_are_found_by_name_and_walked_in_order),
        STAGE_TEST(bad_edits_are_refused),
        STAGE_TEST(a_chain_of_100000_nodes_is_culled_moved_and_destroyed),
    };
    return run_on_stage(tests);
}
