#include "figures.h"

#include <stdio.h>
#include <string.h>

static const pc_vec3 quarter = {0.25f, 0.25f, 0.25f};

TEST(a_cube_whose_target_moves_it_12_metres_is_drawn_where_it_arrives) {
    pc_mesh_desc cube = cube_desc();
    cube.target_count = 2;
    cube.targets = (pc_morph_target[]){{.positions = all_shifted((pc_vec3){12, 0, 0})},
                                       {.positions = all_shifted((pc_vec3){0, 0, 12})}};
    pc_node node = add_mesh(cube, unlit(1, 1, 1));
    assert_covers(-0.5f, -0.5f, 0.5f, 0.5f);
    assert_ok(pc_node_set_weight(stage.engine, node, 0, 1, &err));
    assert_int_equal(count_covered(), 0);
    assert_int_equal(pc_frame_get_stats(stage.engine).passes[0].draws, 0);
    assert_bounds((pc_vec3){11.5f, -0.5f, -0.5f}, (pc_vec3){12.5f, 0.5f, 0.5f});
    stage.view.position.x = stage.view.target.x = 12;
    assert_covers(-0.5f, -0.5f, 0.5f, 0.5f);
    assert_ok(pc_node_set_weight(stage.engine, node, 1, -1, &err)); // The fitted depth must follow too.
    assert_covers(-0.5f, -0.5f, 0.5f, 0.5f);

    stage.view.position.x = stage.view.target.x = 0;
    stage.view.viewpoint = PC_VIEWPOINT_FRAME;
    stage.view.margin = 0.25f;
    assert_covers(-0.75f, -0.75f, 0.75f, 0.75f);
}

TEST(bounds_shrink_with_a_target_that_shrinks_the_mesh) {
    pc_vec3 inwards[4];
    for (int i = 0; i < 4; i++) inwards[i] = pc_vec3_scale(square_desc().positions[i], -0.75f);
    add_morphing_square(&(pc_morph_target){.positions = inwards, .rest_weight = 1}, 1);
    assert_bounds((pc_vec3){-0.25f, -0.25f, 0}, (pc_vec3){0.25f, 0.25f, 0});
}

TEST(targets_that_move_different_vertices_do_not_add_up_in_the_bounds) {
    const pc_vec3 lifts[4][4] = {{[0] = {0, 0, 1}}, {[1] = {0, 0, 1}}, {[2] = {0, 0, 1}}, {[3] = {0, 0, 1}}};
    pc_morph_target targets[4];
    for (int i = 0; i < 4; i++) targets[i] = (pc_morph_target){.positions = lifts[i]};
    pc_node node = add_morphing_square(targets, 4);
    assert_ok(pc_node_set_weights(stage.engine, node, (float[]){2, 2, -1, -1}, 4, &err));
    assert_bounds((pc_vec3){-1, -1, -1}, (pc_vec3){1, 1, 2});
}

TEST(nodes_that_share_a_mesh_start_at_rest_and_have_their_own_weights) {
    const pc_morph_target targets[] = {{"right", all_shifted((pc_vec3){2, 0, 0}), .rest_weight = 0.5f},
                                       {"up", .positions = all_shifted((pc_vec3){0, 2, 0})}};
    pc_node node = add_morphing_square(targets, 2), twin = add_twin(node);
    place(node, ZERO, quarter);
    place(twin, ZERO, quarter);
    assert_ok(pc_node_set_named_weight(stage.engine, twin, "up", 1, &err));
    assert_covers(0, -0.25f, 0.5f, 0.75f);

    uint64_t version = version_of(twin);
    assert_ok(pc_node_set_weights(stage.engine, twin, (float[]){0.5f, 1}, 2, &err));
    assert_int_equal(version_of(twin), version);
    assert_ok(pc_node_set_weight(stage.engine, twin, 1, 0.75f, &err));
    require(version_of(twin) > version);

    // A new material is no reason to lose an expression.
    assert_ok(pc_node_set_parts(stage.engine, twin, &(pc_part){.mesh = part_of(twin).mesh}, 1, &err));
    const float *weights;
    uint32_t count;
    assert_ok(pc_node_get_weights(stage.engine, twin, &weights, &count, &err));
    require(count == 2 && weights[0] == 0.5f && weights[1] == 0.75f);
}

TEST(an_updated_mesh_brings_its_new_targets) {
    pc_node node = add_square(unlit(1, 1, 1));
    const pc_node_info info = describe(node);
    pc_mesh_desc mesh = square_desc();
    for (int metres = 0; metres < 3; metres++) {
        const pc_morph_target target = {.positions = all_shifted((pc_vec3){metres, 0, 0}), .rest_weight = 0.5f};
        mesh.target_count = metres > 0;
        mesh.targets = &target;
        assert_ok(pc_mesh_update(stage.engine, info.parts[0].mesh, &mesh, &err));
        assert_covers(0.5f * metres - 1, -1, 1, 1);
        assert_near(scene_bounds().min.x, 0.5 * metres - 1, 1e-6);
    }
}

// Every target moves the square one pixel for each unit of weight.
static pc_node add_face(uint32_t count) {
    static char names[100][16];
    pc_morph_target targets[100];
    for (uint32_t i = 0; i < count; i++) {
        snprintf(names[i], sizeof names[i], "shape%u", i);
        targets[i] = (pc_morph_target){names[i], .positions = all_shifted((pc_vec3){1.0f / STAGE_MIDDLE, 0, 0})};
    }
    return add_morphing_square(targets, count);
}

TEST(all_52_targets_of_a_face_count) {
    pc_node node = add_face(52);
    float weights[52];
    for (int i = 0; i < 52; i++) weights[i] = i % 2 ? -1 : 1.5f;
    assert_ok(pc_node_set_weights(stage.engine, node, weights, 52, &err));
    assert_covers(13.0f / STAGE_MIDDLE - 1, -1, 1, 1);
    assert_int_equal(stage.warning_count, 0);
}

TEST(past_the_limit_the_weakest_are_left_out_and_named_once) {
    enum { COUNT = PC_MAX_ACTIVE_TARGETS + 2 };
    pc_node node = add_face(COUNT);
    float weights[COUNT];
    for (int frame = 0; frame < 3; frame++) {
        for (int i = 0; i < COUNT; i++) weights[i] = (i % 2 ? -9.0f : 9.0f) * (frame + 1);
        weights[2] = weights[41] = 4;
        assert_ok(pc_node_set_weights(stage.engine, node, weights, COUNT, &err));
        assert_covers(-1, -1, 1, 1);
    }
    assert_int_equal(stage.warning_count, 1);
    require(strstr(stage.last_warning, "a node with no name has"));
    require(
        strstr(stage.last_warning, "66 active morph targets, over the limit of 64; left out: \"shape2\", \"shape41\""));
}

TEST(instances_keep_their_own_weights_whichever_are_mirrored) {
    pc_node node = add_morphing_square(&(pc_morph_target){.positions = all_shifted((pc_vec3){0, 1, 0})}, 1);
    pc_mat4 matrices[4];
    for (int mirrors = 0; mirrors < 16; mirrors++) {
        for (int i = 0; i < 4; i++)
            matrices[i] =
                matrix_of((pc_vec3){0.5f * i - 0.75f, 0, 0}, (pc_vec3){mirrors >> i & 1 ? -0.125f : 0.125f, 0.125f, 1});
        assert_ok(pc_node_set_instances(stage.engine, node, matrices, 4, &err));
        if (mirrors == 0) {
            assert_ok(pc_node_set_instance_weights(stage.engine, node, 0, 3, (float[]){-6, 0, 6}, &err));
            assert_ok(pc_node_set_weight(stage.engine, node, 0, 3, &err));
        }
        assert_int_equal(count_covered(), 4 * 16);
        const float heights[4] = {-0.75f, 0, 0.75f, 0.375f};
        for (int i = 0; i < 4; i++) require(pixel_at(0.5f * i - 0.75f, heights[i]).a > 0);
        assert_bounds((pc_vec3){-0.875f, -0.875f, 0}, (pc_vec3){0.875f, 0.875f, 0});
    }
    assert_ok(pc_node_set_instance_weights(stage.engine, node, 0, 4, NULL, &err));
    assert_bounds((pc_vec3){-0.875f, 0.25f, 0}, (pc_vec3){0.875f, 0.5f, 0});
}

TEST(bad_targets_and_weights_are_refused) {
    pc_engine *engine = stage.engine;
    pc_node node = add_face(2);
    assert_fails(pc_node_set_named_weight(engine, node, "grin", 1, &err), PC_ERROR_ARGUMENT,
                 "named \"grin\"; the node has \"shape0\", \"shape1\"");
    assert_fails(pc_node_set_weight(engine, node, 2, 1, &err), PC_ERROR_ARGUMENT, "no morph target 2; the node has 2");
    assert_fails(pc_node_set_weight(engine, node, 0, NAN, &err), PC_ERROR_ARGUMENT, "finite");
    assert_fails(pc_node_set_weights(engine, node, (float[3]){0}, 3, &err), PC_ERROR_ARGUMENT, "has 2 morph targets");
    assert_fails(pc_node_set_instance_weights(engine, node, 0, 1, (float[2]){0}, &err), PC_ERROR_ARGUMENT,
                 "node has 0");
    pc_mesh mesh;
    pc_mesh_desc desc = square_desc();
    desc.target_count = 1;
    assert_fails(pc_mesh_create(engine, &desc, &mesh, &err), PC_ERROR_ARGUMENT, "has none");
    desc.targets = &(pc_morph_target){.normals = all_shifted((pc_vec3){INFINITY, 0, 0})};
    assert_fails(pc_mesh_create(engine, &desc, &mesh, &err), PC_ERROR_ARGUMENT, "target 0: normal 0 is not finite");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_cube_whose_target_moves_it_12_metres_is_drawn_where_it_arrives),
        STAGE_TEST(bounds_shrink_with_a_target_that_shrinks_the_mesh),
        STAGE_TEST(targets_that_move_different_vertices_do_not_add_up_in_the_bounds),
        STAGE_TEST(nodes_that_share_a_mesh_start_at_rest_and_have_their_own_weights),
        STAGE_TEST(an_updated_mesh_brings_its_new_targets),
        STAGE_TEST(all_52_targets_of_a_face_count),
        STAGE_TEST(past_the_limit_the_weakest_are_left_out_and_named_once),
        STAGE_TEST(instances_keep_their_own_weights_whichever_are_mirrored),
        STAGE_TEST(bad_targets_and_weights_are_refused),
    };
    return run_on_stage(tests);
}
