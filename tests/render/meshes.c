#include "support/stage.h"

#include "base/maths.h"

// The plane z = -x, stretched to three times the width, has the normal (1, 0, 3) over the root of 10.
TEST(normals_stay_square_to_stretched_and_mirrored_nodes_and_instances) {
    const pc_vec3 slope[4] = {{-1, -1, 1}, {1, -1, -1}, {1, 1, -1}, {-1, 1, 1}};
    const pc_vec3 n = {sqrtf(0.5f), 0, sqrtf(0.5f)}, normals[4] = {n, n, n, n}, origin = {0, 0, 0};
    pc_mesh_desc mesh = square_desc();
    mesh.positions = slope;
    mesh.normals = normals;
    pc_node node = add_mesh(mesh, physical(1, 0, 1));
    const pc_vec3 direction = {-0.6f, 0, -0.8f};
    add_light(sunlight(PC_PI), direction, direction); // A rough white surface under it gives 0.97 times the cosine.
    const float stretches[][2] = {{3, 0}, {-3, 0}, {1, 3}, {1, -3}, {-1.5f, 2}, {-2, -1.5f}}; // Node, instance.
    for (size_t i = 0; i < PC_COUNT_OF(stretches); i++) {
        float by_node = stretches[i][0], by_instance = stretches[i][1];
        pc_mat4 instance = matrix_of(origin, (pc_vec3){by_instance, 1, 1});
        place(node, origin, (pc_vec3){by_node, 1, 1});
        assert_ok(pc_node_set_instances(stage.engine, node, by_instance ? &instance : NULL, 1, &err));
        draw();
        double side = by_node * (by_instance ? by_instance : 1) > 0 ? 1 : -1;
        assert_near(pixel_at(0, 0).r, 0.97 * (0.6 * side + 2.4) / sqrt(10), 0.01);
    }
}

TEST(instances_are_one_draw_for_each_winding_and_are_culled_by_where_they_are) {
    pc_node node = add_square(unlit(1, 1, 1));
    place(node, (pc_vec3){-100, 0, 0}, (pc_vec3){1, 1, 1});
    pc_mat4 matrices[4];
    for (int i = 0; i < 4; i++)
        matrices[i] = matrix_of((pc_vec3){99.25f + 0.5f * i, 0, 0}, (pc_vec3){0.125f, i == 1 ? -0.125f : 0.125f, 1});
    assert_ok(pc_node_set_instances(stage.engine, node, matrices, 4, &err));
    assert_int_equal(count_covered(), 4 * 16);
    assert_int_equal(pc_frame_get_stats(stage.engine).passes[0].draws, 2);
    assert_int_equal(pc_frame_get_stats(stage.engine).passes[0].triangles, 8);
    assert_ok(pc_node_set_instances(stage.engine, node, matrices, 0, &err));
    assert_int_equal(count_covered(), 0);
}

TEST(lines_and_points_are_a_pixel_wide_and_unlit_without_normals) {
    const float middle = 1.0f / STAGE_SIDE;
    const pc_vec3 ends[2] = {{-0.5f + middle, middle, 0}, {0.5f + middle, middle, 0}};
    pc_mesh_desc mesh = pc_mesh_defaults();
    mesh.positions = ends;
    mesh.vertex_count = 2;
    mesh.topology = PC_TOPOLOGY_LINES;
    pc_material_desc material = physical(0.5f, 0, 1);
    material.emissive.r = 1;
    pc_node node = add_mesh(mesh, material);
    assert_in_range(count_covered(), 16, 17);
    assert_rgba(pixel_at(0, middle), 1.5f, 0.5f, 0.5f, 1, 0);
    mesh.topology = PC_TOPOLOGY_POINTS;
    assert_ok(pc_mesh_update(stage.engine, part_of(node).mesh, &mesh, &err));
    assert_int_equal(count_covered(), 2);
}

TEST(an_updated_mesh_is_culled_by_its_new_bounds_and_a_destroyed_one_is_gone) {
    const pc_vec3 away[3] = {{50, 0, 0}, {51, 0, 0}, {50, 1, 0}};
    pc_mesh_desc desc = pc_mesh_defaults();
    desc.positions = away;
    desc.vertex_count = 3;
    pc_mesh mesh = part_of(add_mesh(desc, unlit(1, 1, 1))).mesh;
    assert_int_equal(count_covered(), 0);
    assert_int_equal(pc_frame_get_stats(stage.engine).passes[0].draws, 0);
    desc = square_desc();
    assert_ok(pc_mesh_update(stage.engine, mesh, &desc, &err));
    assert_int_equal(count_covered(), STAGE_SIDE * STAGE_SIDE);
    pc_mesh_destroy(stage.engine, mesh);
    assert_int_equal(count_covered(), 0);
    assert_true(pc_bounds_is_empty(scene_bounds()));
}

TEST(each_part_of_a_node_has_its_own_material) {
    pc_node box = add_shape(pc_shape_box(1, 1, 1), unlit(1, 0, 0)), square = add_square(unlit(0, 1, 0));
    const pc_part parts[2] = {part_of(box), part_of(square)};
    pc_node_destroy(stage.engine, box);
    assert_ok(pc_node_set_parts(stage.engine, square, parts, 2, &err));
    draw();
    assert_rgba(pixel_at(0, 0), 1, 0, 0, 1, 0);
    assert_rgba(pixel_at(0.8f, 0), 0, 1, 0, 1, 0);
}

TEST(bad_meshes_are_refused) {
    pc_mesh mesh;
    pc_mesh_desc desc = square_desc();
    desc.vertex_count = 3;
    assert_fails(pc_mesh_create(stage.engine, &desc, &mesh, &err), PC_ERROR_ARGUMENT,
                 "index 5 is 3, but there are 3 vertices");
    desc.index_count = 4;
    assert_fails(pc_mesh_create(stage.engine, &desc, &mesh, &err), PC_ERROR_ARGUMENT, "multiple of 3");
    desc.index_count = 3;
    desc.positions = (pc_vec3[3]){[2] = {0, INFINITY, 0}};
    assert_fails(pc_mesh_create(stage.engine, &desc, &mesh, &err), PC_ERROR_ARGUMENT, "position 2 is not finite");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(normals_stay_square_to_stretched_and_mirrored_nodes_and_instances),
        STAGE_TEST(instances_are_one_draw_for_each_winding_and_are_culled_by_where_they_are),
        STAGE_TEST(lines_and_points_are_a_pixel_wide_and_unlit_without_normals),
        STAGE_TEST(an_updated_mesh_is_culled_by_its_new_bounds_and_a_destroyed_one_is_gone),
        STAGE_TEST(each_part_of_a_node_has_its_own_material),
        STAGE_TEST(bad_meshes_are_refused),
    };
    return run_on_stage(tests);
}
