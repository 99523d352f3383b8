// Levels of detail.
#include "support/scene_text.h"
#include "support/stage.h"

#include "base/scalar.h"

#include <string.h>

static const pc_vec3 ONES = {1, 1, 1};

static pc_node add_white(pc_mesh mesh) {
    pc_node_desc desc = pc_node_defaults();
    desc.mesh = mesh;
    desc.material = make_material(unlit(1, 1, 1));
    return add_node(desc);
}

static uint64_t triangles_drawn(void) {
    pc_frame_stats stats = pc_frame_get_stats(stage.engine);
    for (uint32_t i = 0; i < stats.pass_count; i++)
        if (strcmp(stats.passes[i].name, "scene") == 0) return stats.passes[i].triangles;
    fail_test("there was no scene pass");
}

// Through a right angle, a pixel of the 32 is a 16th of the distance. The box's face is half a metre from its middle.
static uint64_t triangles_from(float distance) {
    stage.view.camera = pc_camera_defaults();
    stage.view.camera.vertical_fov = PC_PI / 2;
    stage.view.position = (pc_vec3){0, 0, distance + 0.5f};
    draw();
    return triangles_drawn();
}

// A box of 12 triangles becomes a plane of 2 at 16 m.
static pc_node add_box_with_a_level(pc_mesh *plane) {
    pc_mesh box = shape_mesh(pc_shape_box(1, 1, 1));
    *plane = shape_mesh(pc_shape_plane(1, 1));
    assert_ok(pc_mesh_set_levels(stage.engine, box, &(pc_mesh_level){*plane, 1}, 1, &err));
    return add_white(box);
}

TEST(a_level_serves_once_its_error_is_under_a_pixel_and_does_not_flicker_there) {
    pc_mesh plane;
    add_box_with_a_level(&plane);
    const struct {
        float distance;
        uint64_t triangles;
    } walk[] = {{4, 12}, {15, 12}, {17, 12}, {15, 12}, {19, 2}, {15, 2}, {17, 2}, {13, 12}};
    for (size_t i = 0; i < PC_COUNT_OF(walk); i++)
        assert_int_equal(triangles_from(walk[i].distance), walk[i].triangles);
    stage.view.position.z = 17;
    render_still();
    assert_int_equal(triangles_drawn(), 2); // A still has no memory.
    stage.view.detail_pixels = 0;
    assert_int_equal(triangles_from(1000), 12);
}

TEST(scale_counts_and_a_lost_level_leaves_the_full_mesh) {
    pc_mesh plane;
    pc_node node = add_box_with_a_level(&plane);
    place(node, (pc_vec3){0, 0, 0}, (pc_vec3){4, 1, 1});
    require(triangles_from(40) == 12 && triangles_from(100) == 2);
    const pc_mat4 wider = matrix_of((pc_vec3){0, 0, 0}, (pc_vec3){4, 1, 1});
    assert_ok(pc_node_set_instances(stage.engine, node, &wider, 1, &err));
    require(triangles_from(100) == 12 && triangles_from(400) == 2);
    pc_mesh_destroy(stage.engine, plane);
    assert_int_equal(triangles_from(400), 12);
}

static double covered_pixels(void) {
    double sum = 0;
    for (int i = 0; i < STAGE_SIDE * STAGE_SIDE; i++) sum += stage.pixels[i / STAGE_SIDE][i % STAGE_SIDE].a;
    return sum;
}

TEST(made_levels_have_far_fewer_triangles_and_keep_the_outline_within_a_pixel) {
    pc_mesh ball = shape_mesh(pc_shape_sphere(0.75f)); // 12 pixels.
    add_white(ball);
    draw();
    uint64_t full = triangles_drawn();
    assert_ok(pc_mesh_make_levels(stage.engine, ball, &err));
    draw();
    require(triangles_drawn() < full / 5);
    assert_near(sqrt(covered_pixels() / PC_PI), 12, 1);
    uint64_t near = triangles_drawn();
    require(triangles_from(200) < near);
    pc_mesh_desc square = square_desc();
    assert_ok(pc_mesh_update(stage.engine, ball, &square, &err));
    assert_int_equal(triangles_from(200), 2);
}

TEST(bad_levels_are_refused) {
    pc_mesh box = shape_mesh(pc_shape_box(1, 1, 1));
    const pc_mesh_level falling[] = {{box, 2}, {box, 1}}, lost = {{9, 9}, 1};
    assert_fails(pc_mesh_set_levels(stage.engine, box, falling, 2, &err), PC_ERROR_ARGUMENT, "mesh level 1");
    assert_fails(pc_mesh_set_levels(stage.engine, box, &lost, 1, &err), PC_ERROR_HANDLE, "mesh level 0");
    assert_fails(pc_mesh_set_levels(stage.engine, box, NULL, 1, &err), PC_ERROR_ARGUMENT, "has none");
}

TEST(a_scene_file_gives_levels_and_wind) {
    static const char text[] =
        "{\"version\": 1, \"kind\": \"3d\", \"weather\": {\"wind\": 3, \"gusts\": 0, \"heading\": 90},"
        " \"shapes\": {\"flat\": {\"kind\": \"plane\"}, \"box\": {\"levels\": [{\"shape\": \"flat\", \"error\": 1}]},"
        " \"ball\": {\"kind\": \"sphere\", \"makes_levels\": true}}, \"nodes\": [{\"shape\": \"box\"}, {\"shape\": "
        "\"ball\"}]}";
    pc_scene_file file = load_scene_text(stage.engine, text);
    pc_scene_file_info info;
    assert_ok(pc_scene_file_describe(stage.engine, file, &info, &err));
    stage.scene = info.scene;
    require(triangles_from(100) <= 2 + 30 && triangles_from(0.01f) > 2000);
    pc_vec3 wind;
    assert_ok(pc_scene_file_set(stage.engine, file, "weather.wind", 5, &err));
    assert_ok(pc_scene_wind_at(stage.engine, info.scene, ONES, 2, &wind, &err));
    assert_near(wind.z, -5, 1e-5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_level_serves_once_its_error_is_under_a_pixel_and_does_not_flicker_there),
        STAGE_TEST(scale_counts_and_a_lost_level_leaves_the_full_mesh),
        STAGE_TEST(made_levels_have_far_fewer_triangles_and_keep_the_outline_within_a_pixel),
        STAGE_TEST(bad_levels_are_refused),
        STAGE_TEST(a_scene_file_gives_levels_and_wind),
    };
    return run_on_stage(tests);
}
