#include "support/stage.h"

#include "base/maths.h"

static const pc_vec3 origin = {0, 0, 0}, ones = {1, 1, 1};

typedef struct extent {
    int left, right, top, bottom; // The last two of each pair are one past the end.
} extent;

static extent covered(void) {
    draw();
    extent e = {STAGE_SIDE, 0, STAGE_SIDE, 0};
    for (int y = 0; y < STAGE_SIDE; y++)
        for (int x = 0; x < STAGE_SIDE; x++)
            if (stage.pixels[y][x].a > 0)
                e = (extent){pc_min_i32(e.left, x), pc_max_i32(e.right, x + 1), pc_min_i32(e.top, y),
                             pc_max_i32(e.bottom, y + 1)};
    return e;
}

static void assert_covers(int left, int right, int top, int bottom) {
    extent e = covered();
    if (e.left != left || e.right != right || e.top != top || e.bottom != bottom)
        fail_test("columns %d to %d and rows %d to %d are covered", e.left, e.right, e.top, e.bottom);
}

static void use_right_angle_lens(float distance) {
    stage.view.camera.projection = PC_PROJECTION_PERSPECTIVE;
    stage.view.camera.vertical_fov = PC_PI / 2;
    stage.view.position = (pc_vec3){0, 0, distance};
}

TEST(perspective_halves_size_at_twice_the_distance_and_parallel_does_not) {
    place(add_square(unlit(1, 1, 1)), (pc_vec3){1, 1, 0}, ones);
    stage.view.camera.height = 8;
    assert_covers(16, 24, 8, 16);
    stage.view.position.z = 500;
    assert_covers(16, 24, 8, 16);
    use_right_angle_lens(4);
    assert_covers(16, 24, 8, 16);
    use_right_angle_lens(8);
    assert_covers(16, 20, 12, 16);
}

TEST(a_users_matrix_may_be_off_centre_or_mirrored) {
    place(add_square(unlit(1, 1, 1)), (pc_vec3){1, 1, 0}, ones);
    use_right_angle_lens(4);
    stage.view.camera.projection = PC_PROJECTION_MATRIX;
    // glFrustum(-0.5, 1.5, -1, 1, 1, 9).
    stage.view.camera.matrix = (pc_mat4){{1, 0, 0, 0, 0, 1, 0, 0, 0.5f, 0, -1.25f, -1, 0, 0, -2.25f, 0}};
    assert_covers(8, 16, 8, 16);
    stage.view.camera.matrix.m[0] = -1;
    assert_covers(0, 8, 8, 16);
    stage.view.camera.matrix.m[0] = 0;
    assert_fails(pc_scene_draw(stage.engine, stage.scene, &stage.view, stage.target, &err), PC_ERROR_ARGUMENT,
                 "no inverse");
}

TEST(given_planes_clip) {
    add_square(unlit(1, 0, 0));
    place(add_square(unlit(0, 1, 0)), (pc_vec3){0, 0, -2}, ones);
    stage.view.camera.fit_depth = false;
    for (pc_projection kind = PC_PROJECTION_PERSPECTIVE; kind <= PC_PROJECTION_ORTHOGRAPHIC; kind++) {
        stage.view.camera.projection = kind;
        stage.view.camera.near_distance = 6;
        stage.view.camera.far_distance = INFINITY;
        draw();
        assert_rgba(pixel_at(0, 0), 0, 1, 0, 1, 0);
        stage.view.camera.far_distance = 6.5f;
        draw();
        assert_near(pixel_at(0, 0).a, 0, 0);
    }
}

TEST(framing_fills_the_picture_at_any_scale_and_place) {
    pc_node ball = add_shape(pc_shape_sphere(1), unlit(1, 1, 1));
    stage.view.viewpoint = PC_VIEWPOINT_FRAME;
    stage.view.position = (pc_vec3){1, 2, 3};
    stage.view.margin = 0.25f;
    const float sizes[] = {1e-5f, 1, 1e6f};
    for (int i = 0; i < 6; i++) {
        float size = sizes[i / 2];
        stage.view.camera.projection = i % 2 ? PC_PROJECTION_PERSPECTIVE : PC_PROJECTION_ORTHOGRAPHIC;
        place(ball, (pc_vec3){100 * size, -30 * size, 0}, pc_vec3_scale(ones, size));
        assert_covers(4, 28, 4, 28);
    }
    assert_ok(pc_view_frame_scene(stage.engine, stage.scene, &stage.view, &err));
    assert_covers(4, 28, 4, 28);
    place(ball, origin, ones); // The camera now stays where it is.
    assert_int_equal(covered().right, 0);
}

static void assert_framed_in_the_middle(pc_vec3 from) {
    use_right_angle_lens(1);
    stage.view.viewpoint = PC_VIEWPOINT_FRAME;
    stage.view.position = from;
    stage.view.margin = 0.125f;
    extent e = covered();
    assert_near(e.left, STAGE_SIDE - e.right, 1);
    assert_near(e.top, STAGE_SIDE - e.bottom, 1);
    assert_near(pc_min_i32(e.left, e.top), 2, 1);
}

TEST(framing_centres_a_deep_scene_in_the_room_that_it_leaves) {
    place(add_square(unlit(1, 1, 1)), origin, (pc_vec3){1, 4, 1});
    place(add_square(unlit(1, 1, 1)), (pc_vec3){8, 0, -20}, (pc_vec3){4, 4, 1});
    assert_framed_in_the_middle((pc_vec3){0, 0, 1});
}

TEST(framing_ignores_the_empty_corners_of_a_meshs_box) {
    // It rises away from the eye, so the nearest top edge of its box is far from any vertex.
    const pc_vec3 corners[] = {{-1, 0, 2}, {1, 0, 2}, {1, 2, -2}, {-1, 2, -2}};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    pc_mesh_desc ramp = pc_mesh_defaults();
    ramp.positions = corners;
    ramp.vertex_count = 4;
    ramp.indices = indices;
    ramp.index_count = 6;
    add_mesh(ramp, unlit(1, 1, 1));
    assert_framed_in_the_middle((pc_vec3){0, 0, 1});
}

TEST(fitted_planes_serve_a_near_floor_and_a_far_wall_at_once) {
    place(add_shape(pc_shape_plane(4000, 4000), unlit(0, 0, 1)), (pc_vec3){0, -1.5f, 0}, ones);
    // Half a metre apart, a kilometre away. The rear one is drawn last, so it would win a tie.
    place(add_square(unlit(0, 1, 0)), (pc_vec3){0, 0, -1000}, (pc_vec3){900, 900, 1});
    place(add_square(unlit(1, 0, 0)), (pc_vec3){0, 0, -1000.5f}, (pc_vec3){900, 900, 1});
    use_right_angle_lens(1);
    draw();
    assert_rgba(pixel_at(0, -0.99f), 0, 0, 1, 1, 0);
    for (int x = 4; x < 28; x++) assert_rgba(stage.pixels[8][x], 0, 1, 0, 1, 0);
}

TEST(an_eye_in_the_plane_of_a_flat_mesh_still_sees_the_far_wall) {
    use_right_angle_lens(1);
    pc_vec3 eye = stage.view.position;
    place(add_shape(pc_shape_plane(1e-3f, 1e-3f), unlit(0, 0, 1)), eye, ones);
    pc_node wall = add_square(unlit(0, 1, 0));
    for (int metres = 3; metres < 40; metres++) {
        place(wall, (pc_vec3){0, 0, eye.z - (float)metres}, (pc_vec3){50, 50, 1});
        draw();
        for (int x = 0; x < STAGE_SIDE; x++) assert_rgba(stage.pixels[8][x], 0, 1, 0, 1, 0);
    }
}

// At 4,194,304 m a float counts in half metres, so the mesh would collapse if it were ever put in world space.
TEST(small_things_keep_their_shape_far_from_the_origin) {
    const float far = 1 << 22;
    place(add_square(unlit(1, 1, 1)), (pc_vec3){far, far, 0}, (pc_vec3){0.125f, 0.0625f, 1});
    stage.view.position = (pc_vec3){far, far, 5};
    stage.view.target = (pc_vec3){far, far, 0};
    assert_covers(14, 18, 15, 17);
}

TEST(a_view_from_a_node_takes_its_camera_while_it_has_one) {
    place(add_square(unlit(1, 1, 1)), (pc_vec3){1, 1, 0}, ones);
    pc_node_desc tripod = pc_node_defaults();
    tripod.transform.translation.z = 8;
    pc_camera_desc lens = pc_camera_defaults();
    lens.vertical_fov = PC_PI / 2;
    stage.view.camera.height = 8;
    stage.view.viewpoint = PC_VIEWPOINT_NODE;
    assert_ok(pc_node_create(stage.engine, stage.scene, &tripod, &stage.view.node, &err));
    assert_ok(pc_node_set_camera(stage.engine, stage.view.node, &lens, &err));
    assert_covers(16, 20, 12, 16);
    assert_ok(pc_node_set_camera(stage.engine, stage.view.node, NULL, &err));
    assert_covers(16, 24, 8, 16);
}

TEST(bad_views_are_refused) {
    pc_image image;
    pc_view_desc view = stage.view;
    view.target = view.position;
    assert_fails(pc_scene_render(stage.engine, stage.scene, &view, &image, &err), PC_ERROR_ARGUMENT, "the same point");
    view = stage.view;
    view.samples = 0;
    assert_fails(pc_scene_render(stage.engine, stage.scene, &view, &image, &err), PC_ERROR_ARGUMENT, "samples is 0");
    view = stage.view;
    view.viewpoint = PC_VIEWPOINT_NODE;
    assert_fails(pc_scene_render(stage.engine, stage.scene, &view, &image, &err), PC_ERROR_HANDLE, "view node");
    assert_int_equal(image.generation, 0);
}

// With the near plane at 0.1 m, a step of 24-bit depth is 1.3 m at 1500 m.
TEST(grass_around_the_eye_leaves_enough_depth_for_the_distance) {
    pc_plants_desc grass = pc_plants_defaults();
    grass.form = PC_PLANT_BLADES, grass.height = 0.4f, grass.range = 10;
    grass.scatter.density = 60, grass.scatter.max_scale = 1, grass.scatter.size = (pc_vec2){1000, 1000};
    pc_node meadow, blue = add_square(unlit(0, 0, 1)), red = add_square(unlit(1, 0, 0));
    assert_ok(pc_plants_create(stage.engine, stage.scene, &grass, &meadow, &err));
    stage.view.camera = pc_camera_defaults();
    stage.view.position = (pc_vec3){0.5f, 0.42f, 0.5f};
    stage.view.target = (pc_vec3){0, 0, -1500};
    for (int step = 0; step < 8; step++) {
        float z = -1500 - 3 * (float)step, gap = step % 2 ? 5 : -5;
        place(blue, (pc_vec3){0, 0, z}, (pc_vec3){500, 500, 1});
        place(red, (pc_vec3){0, 0, z - gap}, (pc_vec3){500, 500, 1});
        draw();
        assert_rgba(pixel_at(0, 0.5f), (gap < 0), 0, (gap > 0), 1, 0.01f);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(perspective_halves_size_at_twice_the_distance_and_parallel_does_not),
        STAGE_TEST(a_users_matrix_may_be_off_centre_or_mirrored),
        STAGE_TEST(given_planes_clip),
        STAGE_TEST(a_view_from_a_node_takes_its_camera_while_it_has_one),
        STAGE_TEST(framing_fills_the_picture_at_any_scale_and_place),
        STAGE_TEST(framing_centres_a_deep_scene_in_the_room_that_it_leaves),
        STAGE_TEST(framing_ignores_the_empty_corners_of_a_meshs_box),
        STAGE_TEST(fitted_planes_serve_a_near_floor_and_a_far_wall_at_once),
        STAGE_TEST(an_eye_in_the_plane_of_a_flat_mesh_still_sees_the_far_wall),
        STAGE_TEST(small_things_keep_their_shape_far_from_the_origin),
        STAGE_TEST(bad_views_are_refused),
        STAGE_TEST(grass_around_the_eye_leaves_enough_depth_for_the_distance),
    };
    return run_on_stage(tests);
}
