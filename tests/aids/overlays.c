// The x-ray, insets and debug lines.
#include "slow_device.h"

#include <math.h>
#include <string.h>

static const pc_rgb RED = {1, 0, 0}, GREEN = {0, 1, 0}, GREY = {0.5f, 0.5f, 0.5f};

static pc_node marked(pc_node node) {
    stage.view.xray = (pc_xray){6, {0, 0, 1, 0.5f}};
    assert_ok(pc_node_set_layers(stage.engine, node, 4, &err));
    return node;
}

// It hides the left half of the picture.
static void add_wall(void) { add_patch(GREY, -2, 0, 1, 2); }

TEST(the_x_ray_paints_only_what_is_hidden_and_paints_it_once) {
    add_wall();
    pc_node ball = add_shape(pc_shape_sphere(0.6f), unlit(1, 0, 0));
    draw();
    require(!count_passes("x-ray"));
    marked(ball);
    marked(add_patch(GREEN, 0, 0, -2, 0.9f));
    draw();
    assert_rgba(pixel_at(0.3f, 0), 1, 0, 0, 1, 0); // The marked square does not show through the marked ball.
    assert_rgba(pixel_at(0.8f, 0), 0, 1, 0, 1, 0);
    assert_rgba(pixel_at(-0.3f, 0), 0.25f, 0.25f, 0.75f, 1, 0.001f);
    assert_rgba(pixel_at(-0.8f, 0), 0.25f, 0.25f, 0.75f, 1, 0.001f);
    assert_rgba(pixel_at(-0.97f, 0), 0.5f, 0.5f, 0.5f, 1, 0);
    stage.view.xray.layers = 1;
    draw();
    assert_rgba(pixel_at(-0.3f, 0), 0.5f, 0.5f, 0.5f, 1, 0);
}

TEST(the_x_ray_follows_parents_instances_and_skins) {
    add_wall();
    pc_node skinned = add_posed_patch(-0.5f, 0.5f, 0.2f), batch = add_patch(RED, 0, 0, 0, 1);
    assert_ok(pc_node_set_parent(stage.engine, batch, marked(skinned), &err));
    const pc_mat4 below = matrix_of((pc_vec3){-0.5f, -0.5f, 0}, (pc_vec3){0.2f, 0.2f, 1});
    assert_ok(pc_node_set_instances(stage.engine, batch, &below, 1, &err));
    draw();
    require(pixel_at(-0.5f, 0.5f).b == 0.75f && pixel_at(-0.5f, -0.5f).b == 0.75f && pixel_at(-0.5f, 0).b == 0.5f);
}

// Occlusion is made from the surface buffer, so any change to that would show outside the paint.
TEST(the_x_ray_leaves_the_surface_buffer_alone) {
    static pc_rgba before[STAGE_SIDE][STAGE_SIDE];
    stage.view.environment_intensity = 1;
    place(add_square(physical(1, 0, 1)), (pc_vec3){-2, 0, 0}, (pc_vec3){2, 2, 1});
    pc_node ball = add_shape(pc_shape_sphere(0.6f), physical(1, 0, 1));
    draw();
    memcpy(before, stage.pixels, sizeof before);
    marked(ball);
    stage.view.xray.color.a = 0;
    draw();
    require(count_passes("x-ray"));
    assert_memory_equal(before, stage.pixels, sizeof before);
}

// Makes a second scene the one that is added to, and returns the first.
static pc_scene start_inset(void) {
    pc_scene first = stage.scene;
    assert_ok(pc_scene_create(stage.engine, &stage.scene, &err));
    stage.view.inset.scene = stage.scene;
    return first;
}

static void shine(pc_rgb color, pc_vec3 direction) {
    pc_light_desc sun = sunlight(1);
    sun.color = color;
    add_light(sun, (pc_vec3){0, 0, 0}, direction);
}

TEST(an_inset_has_its_own_depth_and_lights) {
    add_square(physical(1, 0, 1));
    shine(RED, (pc_vec3){0, 0, -1});
    pc_scene first = start_inset(), second = stage.scene;
    pc_node held = add_square(physical(1, 0, 1));
    place(held, (pc_vec3){0.5f, 0, -3}, (pc_vec3){0.3f, 0.3f, 1}); // Far behind the first scene's wall.
    shine(GREEN, (pc_vec3){0, 0, -1});
    stage.scene = first;
    pc_pick question;
    pc_pick_answer answer;
    assert_ok(pc_scene_pick(stage.engine, second, 3 * STAGE_SIDE / 4, STAGE_MIDDLE, &question, &err));
    draw();
    require(pixel_at(-0.5f, 0).r > 0.2f && pixel_at(-0.5f, 0).g == 0);
    require(pixel_at(0.5f, 0).g > 0.2f && pixel_at(0.5f, 0).r == 0);
    assert_ok(pc_pick_collect(stage.engine, question, true, &answer, &err));
    assert_int_equal(answer.node.slot, held.slot);
    const uint8_t *still = render_still() + 4 * (STAGE_MIDDLE * STAGE_SIDE + 3 * STAGE_SIDE / 4);
    require(still[1] > 100 && still[0] == 0);
}

TEST(an_inset_has_its_own_shadows) {
    add_square(physical(1, 0, 1));
    add_patch((pc_rgb){0, 0, 0}, 0.5f, 0.5f, 1, 0.3f); // Its shadow falls at -0.5, 0.5.
    shine(RED, (pc_vec3){-1, 0, -1});
    pc_scene first = start_inset();
    place(add_square(physical(1, 0, 1)), (pc_vec3){0, -0.5f, 0}, (pc_vec3){1, 0.5f, 1});
    add_patch((pc_rgb){0, 0, 0}, -0.5f, -0.5f, 1, 0.3f); // And this one's at 0.5, -0.5.
    shine(GREEN, (pc_vec3){1, 0, -1});
    stage.scene = first;
    for (int frame = 0; frame < 3; frame++) {
        draw();
        require(pixel_at(-0.5f, 0.5f).r < 0.01f && pixel_at(0, 0.5f).r > 0.15f);
        require(pixel_at(0.5f, -0.5f).g < 0.01f && pixel_at(0, -0.5f).g > 0.15f);
    }
}

TEST(an_inset_keeps_to_its_corners_with_its_own_view) {
    add_patch(RED, 0, 0, 0, 1);
    pc_view_desc own = stage.view;
    own.background = PC_BACKGROUND_COLOR;
    own.background_color = GREY;
    pc_scene first = start_inset();
    add_patch(GREEN, 0, 0, 0, 0.5f);
    stage.view.inset = (pc_inset){stage.scene, &own, {0.5f, 0}, {1, 0.5f}};
    stage.scene = first;
    draw();
    assert_rgba(pixel_at(0.5f, 0.5f), 0, 1, 0, 1, 0);
    assert_rgba(pixel_at(0.03f, 0.03f), 0.5f, 0.5f, 0.5f, 1, 0);
    assert_rgba(pixel_at(-0.03f, 0.03f), 1, 0, 0, 1, 0);
    assert_rgba(pixel_at(0.03f, -0.03f), 1, 0, 0, 1, 0);
    own.inset = stage.view.inset;
    assert_fails(pc_scene_draw(stage.engine, stage.scene, &stage.view, stage.target, &err), PC_ERROR_ARGUMENT,
                 "more than 4");
}

TEST(debug_lines_are_hidden_by_what_is_nearer_and_last_one_frame) {
    const float row = 0.5f / STAGE_MIDDLE;
    add_wall();
    stage.view.exposure = -1;
    assert_ok(pc_debug_line(stage.engine, stage.scene, (pc_vec3){-1, row, -9}, (pc_vec3){1, row, -9}, GREEN, &err));
    assert_ok(
        pc_debug_box(stage.engine, stage.scene, (pc_bounds){{-0.72f, -0.72f, 1}, {-0.28f, -0.28f, 1}}, RED, &err));
    draw();
    assert_rgba(pixel_at(0.5f, row), 0, 1, 0, 1, 0);
    assert_rgba(pixel_at(-0.5f, row), 0.25f, 0.25f, 0.25f, 1, 0);
    assert_rgba(pixel_at(-0.5f, -0.72f), 1, 0, 0, 1, 0);
    draw();
    require(!count_passes("lines"));
    assert_fails(pc_debug_line(stage.engine, stage.scene, (pc_vec3){INFINITY, 0, 0}, (pc_vec3){0}, RED, &err),
                 PC_ERROR_ARGUMENT, "finite");
}

static int green_pixels_with_a_line(void) {
    assert_ok(
        pc_debug_line(stage.engine, stage.scene, (pc_vec3){-0.9f, 0, -0.3f}, (pc_vec3){0.9f, 0, 0.5f}, GREEN, &err));
    draw();
    int count = 0;
    for (int i = 0; i < STAGE_SIDE * STAGE_SIDE; i++) count += stage.pixels[i / STAGE_SIDE][i % STAGE_SIDE].g == 1;
    return count;
}

TEST(a_debug_line_on_a_floor_is_unbroken) {
    stage.view.position = (pc_vec3){0, 1, 3};
    for (int is_perspective = 0; is_perspective <= 1; is_perspective++) {
        if (is_perspective) stage.view.camera = pc_camera_defaults();
        int alone = green_pixels_with_a_line();
        pc_node floor = add_shape(pc_shape_plane(4, 4), unlit(1, 0, 0));
        require(alone > STAGE_MIDDLE);
        assert_int_equal(green_pixels_with_a_line(), alone);
        pc_node_destroy(stage.engine, floor);
    }
}

TEST(a_view_can_show_bounds) {
    add_shape(pc_shape_sphere(0.72f), unlit(1, 0, 0));
    stage.view.shows_bounds = true;
    draw();
    require(pixel_at(0.6f, 0.72f).g > 0.5f && pixel_at(0.6f, 0.6f).a == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(the_x_ray_paints_only_what_is_hidden_and_paints_it_once),
        STAGE_TEST(the_x_ray_follows_parents_instances_and_skins),
        STAGE_TEST(the_x_ray_leaves_the_surface_buffer_alone),
        STAGE_TEST(an_inset_has_its_own_depth_and_lights),
        STAGE_TEST(an_inset_has_its_own_shadows),
        STAGE_TEST(an_inset_keeps_to_its_corners_with_its_own_view),
        STAGE_TEST(debug_lines_are_hidden_by_what_is_nearer_and_last_one_frame),
        STAGE_TEST(a_debug_line_on_a_floor_is_unbroken),
        STAGE_TEST(a_view_can_show_bounds),
    };
    return run_on_stage(tests);
}
