// Rays whose answers are plain from the geometry. The stage's square faces +Z and reaches 1 each way.
#include "base/maths.h"
#include "base/random.h"
#include "support/stage.h"

static const pc_vec3 ONES = {1, 1, 1};

static pc_ray ray_from(pc_vec3 origin, pc_vec3 direction) {
    pc_ray ray = pc_ray_defaults();
    ray.origin = origin;
    ray.direction = direction;
    return ray;
}

static pc_ray_hit cast(pc_ray ray) {
    pc_ray_hit hit;
    assert_ok(pc_scene_cast_ray(stage.engine, stage.scene, &ray, &hit, &err));
    return hit;
}

// From z = 10.
static pc_ray_hit cast_at(float x, float y, bool deformed) {
    pc_ray ray = ray_from((pc_vec3){x, y, 10}, (pc_vec3){0, 0, -3});
    ray.deformed = deformed;
    return cast(ray);
}

static bool met(pc_ray_hit hit, pc_node node) {
    return hit.node.slot == node.slot && hit.node.generation == node.generation;
}
static bool missed(pc_ray_hit hit) { return !hit.node.generation; }

static pc_mat4 moved(float x, float width) { return matrix_of((pc_vec3){x, 0, 0}, (pc_vec3){width, 1, 1}); }

static const pc_vec3 WEDGE[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {4, 0, 0}, {6, 0, -2}, {4, 2, 0}};

static pc_mesh_desc wedge_desc(void) {
    pc_mesh_desc desc = pc_mesh_defaults();
    desc.vertex_count = PC_COUNT_OF(WEDGE);
    desc.positions = WEDGE;
    return desc;
}

TEST(a_hit_gives_node_triangle_point_and_normal) {
    require(missed(cast_at(0, 0, false)));
    pc_node node = add_mesh(wedge_desc(), unlit(1, 1, 1));
    place(node, (pc_vec3){0, 0, 1}, (pc_vec3){2, 1, 1});
    pc_ray_hit hit = cast_at(10, 0.5f, false);
    require(met(hit, node));
    assert_int_equal(hit.triangle, 1);
    assert_near(hit.distance, 10, 1e-6);
    assert_near(hit.point.x, 10, 0);
    assert_near(hit.point.z, 0, 1e-6);
    assert_near(hit.barycentric.x, 0.5, 1e-6);
    assert_near(hit.barycentric.y, 0.25, 1e-6);
    // Stretched, the slope falls 1 in 2.
    assert_near(hit.normal.x, 1 / sqrt(5), 1e-6);
    assert_near(hit.normal.z, 2 / sqrt(5), 1e-6);
}

TEST(the_nearest_visible_node_within_reach_is_met) {
    pc_node far = add_square(unlit(1, 1, 1)), near = add_square(unlit(1, 1, 1)), behind = add_square(unlit(1, 1, 1));
    place(near, (pc_vec3){0, 0, 2}, ONES);
    place(behind, (pc_vec3){0, 0, 11}, ONES);
    require(met(cast_at(0, 0, false), near));
    assert_ok(pc_node_set_visible(stage.engine, near, false, &err));
    pc_ray ray = ray_from((pc_vec3){0, 0, 10}, (pc_vec3){0, 0, -1e-30f});
    ray.range = 10;
    require(met(cast(ray), far));
    ray.range = 9.999f;
    require(missed(cast(ray)));
}

TEST(backs_are_met_if_asked_for_or_double_sided) {
    pc_node node = add_square(unlit(1, 1, 1));
    pc_ray ray = ray_from((pc_vec3){0, 0, -1}, (pc_vec3){0, 0, 1});
    require(missed(cast(ray)));
    ray.backs = true;
    assert_near(cast(ray).normal.z, -1, 0);
    pc_node_destroy(stage.engine, node);
    pc_material_desc both = unlit(1, 1, 1);
    both.double_sided = true;
    node = add_square(both);
    ray.backs = false;
    require(met(cast(ray), node));
}

TEST(mirrored_and_flattened_nodes_keep_their_fronts) {
    pc_node node = add_square(unlit(1, 1, 1));
    const pc_vec3 scales[] = {{-1, 1, 1}, {-2, -3, 1}, {1, 1, 0}};
    for (size_t i = 0; i < PC_COUNT_OF(scales); i++) {
        place(node, (pc_vec3){0}, scales[i]);
        assert_near(cast_at(0.5f, 0.25f, false).normal.z, 1, 0);
        require(missed(cast(ray_from((pc_vec3){0, 0, -1}, (pc_vec3){0, 0, 1}))));
    }
}

TEST(instances_have_the_callers_numbers) {
    pc_node node = add_square(unlit(1, 1, 1));
    const pc_mat4 matrices[] = {moved(0, -1), moved(3, 1), moved(6, -1), moved(9, 1)};
    assert_ok(pc_node_set_instances(stage.engine, node, matrices, 4, &err));
    for (uint32_t i = 0; i < 4; i++) {
        require(met(cast_at(3.0f * i, 0, false), node));
        assert_int_equal(cast_at(3.0f * i, 0, false).instance, i);
    }
    assert_ok(pc_node_set_instances(stage.engine, node, matrices + 2, 2, &err));
    assert_int_equal(cast_at(9, 0, false).instance, 1);
    require(missed(cast_at(3, 0, false)));
}

TEST(rays_follow_changes_to_a_mesh) {
    pc_mesh_desc desc = square_desc();
    pc_node node = add_mesh(desc, unlit(1, 1, 1));
    require(met(cast_at(-0.5f, 0, false), node));
    const pc_mesh mesh = part_of(node).mesh;
    desc = wedge_desc();
    assert_ok(pc_mesh_update(stage.engine, mesh, &desc, &err));
    require(missed(cast_at(-0.5f, 0, false)) && met(cast_at(4.5f, 0.5f, false), node));
    desc.topology = PC_TOPOLOGY_LINES;
    assert_ok(pc_mesh_update(stage.engine, mesh, &desc, &err));
    require(missed(cast_at(4.5f, 0.5f, false)));
    const pc_mat4 matrix = moved(0, 1);
    assert_ok(pc_node_set_instances(stage.engine, node, &matrix, 1, &err));
    require(missed(cast_at(4.5f, 0.5f, false)));
    desc.topology = PC_TOPOLOGY_TRIANGLES;
    assert_ok(pc_mesh_update(stage.engine, mesh, &desc, &err));
    require(met(cast_at(4.5f, 0.5f, false), node));
    pc_mesh_destroy(stage.engine, mesh);
    require(missed(cast_at(4.5f, 0.5f, false)));
}

TEST(a_mesh_that_is_updated_on_every_frame_keeps_the_memory_of_its_tree) {
    pc_mesh_desc desc = wedge_desc();
    desc.dynamic = true;
    pc_node node = add_mesh(desc, unlit(1, 1, 1));
    const pc_mesh mesh = part_of(node).mesh;
    for (int frame = 0; frame < 3; frame++) {
        long requests = stage.heap.requests;
        assert_ok(pc_mesh_update(stage.engine, mesh, &desc, &err));
        require(met(cast_at(4.5f, 0.5f, false), node));
        require(frame == 0 || stage.heap.requests == requests);
    }
}

// A closed octahedron, met from inside, with rays aimed at its corners and along its edges.
TEST(no_ray_slips_between_triangles) {
    const pc_vec3 corners[] = {{1.1f, 0, 0}, {-0.7f, 0, 0}, {0, 1.3f, 0}, {0, -0.9f, 0}, {0, 0, 0.3f}, {0, 0, -1.7f}};
    const uint32_t indices[] = {0, 2, 4, 2, 1, 4, 1, 3, 4, 3, 0, 4, 2, 0, 5, 1, 2, 5, 3, 1, 5, 0, 3, 5};
    pc_mesh_desc desc = pc_mesh_defaults();
    desc.positions = corners;
    desc.vertex_count = PC_COUNT_OF(corners);
    desc.indices = indices;
    desc.index_count = PC_COUNT_OF(indices);
    pc_node node = add_mesh(desc, unlit(1, 1, 1));
    pc_random random = {3};
    for (int turn = 0; turn < 20; turn++) {
        const pc_transform where = {{37.0f * turn, 0, 0}, pc_quat_from_axis_angle((pc_vec3){1, 2, 3}, turn), {1, 3, 7}};
        const pc_mat4 matrix = pc_transform_matrix(where);
        assert_ok(pc_node_set_transform(stage.engine, node, where, &err));
        for (uint32_t i = 0; i < 1200; i++) {
            uint32_t corner = i % 24, next = corner - corner % 3 + (corner + 1) % 3;
            pc_vec3 a = corners[indices[corner]], edge = pc_vec3_subtract(corners[indices[next]], a);
            pc_vec3 aim = pc_vec3_add(a, pc_vec3_scale(edge, i < 24 ? 0 : pc_random_between(&random, 0, 1)));
            pc_ray ray = ray_from(where.translation, pc_mat4_direction(&matrix, aim));
            ray.backs = true;
            require(met(cast(ray), node));
        }
    }
}

static pc_node add_morphing_square(void) {
    static const pc_vec3 shifts[] = {{12, 0, 0}, {12, 0, 0}, {12, 0, 0}, {12, 0, 0}};
    static const pc_morph_target target = {.positions = shifts};
    pc_mesh_desc desc = square_desc();
    desc.targets = &target;
    desc.target_count = 1;
    return add_mesh(desc, unlit(1, 1, 1));
}

TEST(a_morphed_mesh_is_met_at_rest_unless_the_ray_asks) {
    pc_node node = add_morphing_square();
    const float weights[] = {1, 0.5f, 0, -1};
    for (size_t i = 0; i < PC_COUNT_OF(weights); i++) {
        float y = 5.0f * i, x = 12 * weights[i];
        place(node, (pc_vec3){0, y, 0}, ONES);
        assert_ok(pc_node_set_weight(stage.engine, node, 0, weights[i], &err));
        require(met(cast_at(0, y, false), node) && met(cast_at(x, y, true), node));
        require(x == 0 || (missed(cast_at(x, y, false)) && missed(cast_at(0, y, true))));
    }
    assert_ok(pc_node_set_visible(stage.engine, node, false, &err));
    require(missed(cast_at(0, 15, false)));
    pc_node_destroy(stage.engine, node);
    require(missed(cast_at(0, 15, false)));
}

TEST(each_instance_is_met_in_its_own_pose) {
    pc_node node = add_morphing_square();
    const pc_mat4 matrices[] = {moved(0, -1), moved(30, 1), moved(60, 1)};
    assert_ok(pc_node_set_instances(stage.engine, node, matrices, 3, &err));
    assert_ok(pc_node_set_instance_weights(stage.engine, node, 0, 3, (const float[]){1, 0.5f, 0}, &err));
    const float posed_x[] = {-12, 36, 60};
    for (uint32_t i = 0; i < 3; i++) {
        pc_ray_hit posed = cast_at(posed_x[i], 0, true), at_rest = cast_at(30.0f * i, 0, false);
        require(met(posed, node) && met(at_rest, node));
        assert_int_equal(posed.instance, i);
        assert_int_equal(at_rest.instance, i);
    }
}

TEST(a_skinned_mesh_follows_its_joint_and_allocates_once) {
    const pc_influences one = {.weights = {1}}, influences[] = {one, one, one, one};
    pc_mesh_desc desc = square_desc();
    desc.influences = influences;
    desc.influence_sets = 1;
    pc_node node = add_mesh(desc, unlit(1, 1, 1));
    pc_node joint = add_node(pc_node_defaults());
    pc_skin_desc skin = pc_skin_defaults();
    skin.joints = &joint;
    skin.joint_count = 1;
    assert_ok(pc_node_set_skin(stage.engine, node, &skin, &err));
    for (int frame = 0; frame < 4; frame++) {
        long requests = stage.heap.requests;
        place(node, (pc_vec3){0, 5, 0}, (pc_vec3){frame & 1 ? -1 : 1, 1, 1});
        place(joint, (pc_vec3){12, 0, frame}, (pc_vec3){frame & 2 ? -1 : 1, 1, 1});
        assert_near(cast_at(12, 0, true).distance, 10 - frame, 1e-5);
        require(met(cast_at(0, 5, false), node) && missed(cast_at(12, 0, false)) && missed(cast_at(0, 5, true)));
        require(frame == 0 || stage.heap.requests == requests);
    }
}

TEST(any_allocation_may_fail) {
    for (long refused = 1, failures = 1; failures; refused++) {
        pc_node node = add_morphing_square();
        const pc_mat4 matrices[] = {moved(0, 1), moved(30, 1)};
        assert_ok(pc_node_set_instances(stage.engine, node, matrices, 2, &err));
        assert_ok(pc_node_set_weight(stage.engine, node, 0, 0.01f, &err));
        stage.heap.refused_request = stage.heap.requests + refused;
        failures = 0;
        for (int deformed = 0; deformed < 2; deformed++) {
            pc_ray ray = ray_from((pc_vec3){30, 0, 1}, (pc_vec3){0, 0, -1});
            ray.deformed = deformed;
            pc_ray_hit hit;
            failures += !pc_scene_cast_ray(stage.engine, stage.scene, &ray, &hit, NULL);
            require(met(cast(ray), node));
        }
        stage.heap.refused_request = 0;
        require(failures || refused > 5);
        pc_node_destroy(stage.engine, node);
    }
}

TEST(bad_rays_are_refused) {
    pc_ray_hit hit;
    pc_ray ray = ray_from((pc_vec3){0}, (pc_vec3){0});
    assert_fails(pc_scene_cast_ray(stage.engine, stage.scene, &ray, &hit, &err), PC_ERROR_ARGUMENT, "ray direction");
    ray = ray_from((pc_vec3){NAN, 0, 0}, ONES);
    assert_fails(pc_scene_cast_ray(stage.engine, stage.scene, &ray, &hit, &err), PC_ERROR_ARGUMENT, "ray origin");
    ray = ray_from(ONES, ONES);
    ray.range = -1;
    assert_fails(pc_scene_cast_ray(stage.engine, stage.scene, &ray, &hit, &err), PC_ERROR_ARGUMENT, "ray range");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_hit_gives_node_triangle_point_and_normal),
        STAGE_TEST(the_nearest_visible_node_within_reach_is_met),
        STAGE_TEST(backs_are_met_if_asked_for_or_double_sided),
        STAGE_TEST(mirrored_and_flattened_nodes_keep_their_fronts),
        STAGE_TEST(instances_have_the_callers_numbers),
        STAGE_TEST(rays_follow_changes_to_a_mesh),
        STAGE_TEST(a_mesh_that_is_updated_on_every_frame_keeps_the_memory_of_its_tree),
        STAGE_TEST(no_ray_slips_between_triangles),
        STAGE_TEST(a_morphed_mesh_is_met_at_rest_unless_the_ray_asks),
        STAGE_TEST(each_instance_is_met_in_its_own_pose),
        STAGE_TEST(a_skinned_mesh_follows_its_joint_and_allocates_once),
        STAGE_TEST(any_allocation_may_fail),
        STAGE_TEST(bad_rays_are_refused),
    };
    return run_on_stage(tests);
}
