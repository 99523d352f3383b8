#include "large.h"

#include "render/screen/screen.h"

static const pc_vec3 origin = {0, 0, 0}, above = {0, 3, 4};

static void add_floor(float grey) { add_shape(pc_shape_plane(8, 8), physical(grey, 0, 1)); }
static pc_node add_wall(pc_material_desc material) {
    return add_box((pc_vec3){0, 1, -0.5f}, (pc_vec3){8, 2, 1}, material);
}

// Linear green in a still, or in a live frame.
static float green_at(pc_vec3 point, bool is_still) {
    if (!is_still) return draw_large()[pixel_of(point)].g;
    stage.view.width = stage.view.height = LARGE;
    stage.view.samples = 2;
    return pc_srgb_to_linear((float)render_still()[4 * pixel_of(point) + 1] / 255);
}

static float share_at(pc_vec3 point, bool is_still) {
    stage.view.occlusion.enabled = false;
    float open = green_at(point, is_still);
    stage.view.occlusion.enabled = true;
    return green_at(point, is_still) / open;
}

// The foot of a wall sees half of the sky. A search that starts a texel out and fades with distance finds a bit less.
TEST(the_foot_of_a_wall_gets_about_half_the_light) {
    light_with(even_white);
    add_floor(0.1f);
    add_wall(physical(0.1f, 0, 1));
    for (size_t i = 0; i < PC_COUNT_OF(projections); i++) {
        look(projections[i], above, origin);
        assert_near(share_at((pc_vec3){0, 0, 0.04f}, false), 0.6, 0.12);
        assert_near(share_at((pc_vec3){0, 0, 1.6f}, false), 1, 0.005);
    }
}

TEST(radius_and_strength_can_be_set) {
    const pc_vec3 point = {0, 0, 0.15f};
    light_with(even_white);
    add_floor(0.1f);
    add_wall(physical(0.1f, 0, 1));
    look(PC_PROJECTION_PERSPECTIVE, above, origin);
    float lost = 1 - share_at(point, false);
    require(lost > 0.15f);
    stage.view.occlusion.strength = 0.5f;
    assert_near(1 - share_at(point, false), lost / 2, 0.02);
    stage.view.occlusion.radius = 0.05f;
    assert_near(share_at(point, false), 1, 0.005);
    stage.view.occlusion.radius = -1;
    assert_fails(pc_scene_draw(stage.engine, stage.scene, &stage.view, stage.target, &err), PC_ERROR_ARGUMENT,
                 "radius");
}

TEST(the_default_radius_follows_the_size_of_the_scene) {
    light_with(even_white);
    pc_node floor = add_shape(pc_shape_plane(2, 2), physical(0.1f, 0, 1)), wall = add_wall(physical(0.1f, 0, 1));
    float shares[2];
    for (int i = 0; i < 2; i++) {
        float s = i ? 500 : 0.01f;
        place(floor, origin, (pc_vec3){s, s, s});
        place(wall, (pc_vec3){0, s / 2, -s / 2}, (pc_vec3){2 * s, s, s});
        look(PC_PROJECTION_PERSPECTIVE, pc_vec3_scale(above, s), origin);
        shares[i] = share_at((pc_vec3){0, 0, 0.08f * s}, false);
    }
    require(shares[0] < 0.9f);
    assert_near(shares[0], shares[1], 0.01);
}

TEST(pale_things_lose_less_than_dark_ones) {
    pc_material_desc green = physical(0.1f, 0, 1);
    green.base_color.g = 1;
    light_with(even_white);
    add_shape(pc_shape_plane(8, 8), green);
    add_wall(green);
    look(PC_PROJECTION_PERSPECTIVE, above, origin);
    const pc_rgba *picture = draw_large();
    pc_rgba foot = picture[pixel_of((pc_vec3){0, 0, 0.04f})], open = picture[pixel_of((pc_vec3){0, 0, 1.6f})];
    require(foot.g / open.g > foot.r / open.r + 0.1f);
}

TEST(a_white_sphere_under_white_light_stays_white) {
    light_with(even_white);
    stage.view.reflections.enabled = true;
    stage.view.exposure = -1;
    stage.view.width = stage.view.height = 96;
    stage.view.samples = 1;
    look(PC_PROJECTION_PERSPECTIVE, (pc_vec3){1, 1, 3}, origin);
    for (int i = 0; i < 6; i++) {
        pc_node sphere = add_shape(pc_shape_sphere(1), physical(1, (float)(i & 1), 0.5f * (float)(i >> 1)));
        const pc_rgba *live = draw_large();
        for (int p = 0; p < LARGE * LARGE; p++)
            if (live[p].a > 0) assert_near(2 * live[p].g, 1, 0.03);
        const uint8_t *still = render_still();
        for (size_t p = 0; p < (size_t)96 * 96; p++)
            if (still[4 * p + 3] == 255) assert_near(2 * pc_srgb_to_linear((float)still[4 * p + 1] / 255), 1, 0.03);
        pc_node_destroy(stage.engine, sphere);
    }
}

TEST(a_thing_far_in_front_of_a_wall_has_no_halo) {
    light_with(even_white);
    add_box((pc_vec3){0, 0, -3}, (pc_vec3){12, 12, 0.1f}, physical(0.2f, 0, 1));
    add_shape(pc_shape_sphere(0.5f), physical(0.2f, 0, 1));
    look(PC_PROJECTION_PERSPECTIVE, (pc_vec3){0, 0, 4}, origin);
    const pc_rgba *with = draw_large();
    stage.view.occlusion.enabled = false;
    const pc_rgba *without = draw_large();
    for (int p = 0; p < LARGE * LARGE; p++) assert_near(with[p].g / without[p].g, 1, 0.01);
}

TEST(lamps_and_blended_surfaces_are_not_dimmed) {
    const pc_vec3 foot = {0, 0, 0.04f};
    add_floor(0.1f);
    add_wall(physical(0.1f, 0, 1));
    look(PC_PROJECTION_PERSPECTIVE, above, origin);
    pc_node lamp = add_light(sunlight(1), origin, (pc_vec3){0, -1, -1});
    assert_near(share_at(foot, false), 1, 0);

    pc_node_destroy(stage.engine, lamp);
    light_with(even_white);
    pc_material_desc film = physical(0.1f, 0, 1);
    film.alpha_mode = PC_ALPHA_BLEND;
    place(add_shape(pc_shape_plane(2, 2), film), (pc_vec3){0, 0.002f, 0}, (pc_vec3){1, 1, 1});
    assert_near(share_at(foot, false), 1, 0);
}

TEST(a_baked_map_that_is_darker_is_not_darkened_further) {
    pc_material_desc baked = physical(0.1f, 0, 1);
    baked.occlusion_map.texture = stage_texture(1, 1, PC_PIXEL_RGBA8, (uint8_t[]){64, 64, 64, 255});
    light_with(even_white);
    add_shape(pc_shape_plane(8, 8), baked);
    add_wall(baked);
    look(PC_PROJECTION_PERSPECTIVE, above, origin);
    assert_near(share_at((pc_vec3){0, 0, 0.04f}, false), 1, 0.001);
}

TEST(off_or_plain_adds_no_pass) {
    add_floor(1);
    light_with(even_white);
    look(PC_PROJECTION_PERSPECTIVE, above, origin);
    draw();
    require(count_passes("surface") && count_passes("occlusion") && !count_passes("reflections"));
    stage.view.occlusion.enabled = false;
    draw();
    require(!count_passes("surface"));
    stage.view.occlusion.enabled = stage.view.reflections.enabled = stage.view.plain = true;
    draw();
    require(!count_passes("surface"));
}

// Halfway up the sky, towards +X.
static pc_rgb small_sun(pc_vec3 d) {
    float light = (d.x + d.y) / sqrtf(2) > 0.99f ? 100 : 0.01f;
    return (pc_rgb){light, light, light};
}

TEST(a_sun_in_the_panorama_casts_a_shadow_that_turns_with_it) {
    const pc_vec3 west = {-1.2f, 0, 0}, east = {1.2f, 0, 0}, south = {0, 0, 1.2f};
    light_with(small_sun);
    add_floor(0.3f);
    pc_node ball = add_shape(pc_shape_sphere(0.4f), physical(0.3f, 0, 1));
    place(ball, (pc_vec3){0, 1.2f, 0}, (pc_vec3){1, 1, 1});
    for (size_t i = 0; i < PC_COUNT_OF(projections); i++) {
        look(projections[i], above, origin);
        require(share_at(west, true) < 0.15f);
        assert_near(share_at(east, true), 1, 0.03);
    }
    stage.view.environment_rotation = PC_PI / 2; // From +X to -Z.
    require(share_at(south, true) < 0.15f);
    stage.view.occlusion.environment_shadows = PC_ENVIRONMENT_SHADOWS_NEVER;
    assert_near(share_at(south, true), 1, 0.03);
}

// A ball of radius r at height h hides (r / h)^2 of the light that even surroundings give the floor below it.
TEST(a_ball_hides_its_form_factor_of_an_even_sky) {
    light_with(even_white);
    add_shape(pc_shape_plane(4, 4), physical(0.3f, 0, 1));
    place(add_shape(pc_shape_sphere(0.6f), unlit(0, 0, 0)), (pc_vec3){0, 1, 0}, (pc_vec3){1, 1, 1});
    look(PC_PROJECTION_PERSPECTIVE, (pc_vec3){0, 2, 5}, origin);
    assert_near(share_at(origin, true), 1 - 0.36, 0.08); // Light that bounces off the ball is guessed at.
}

// The crowd hides inside the ball. Its draws are too many for one pass, and nothing else may change.
TEST(a_crowd_casts_the_same_environment_shadows_in_more_passes) {
    enum { CROWD = 1100 };
    light_with(even_white);
    add_shape(pc_shape_plane(4, 4), physical(0.3f, 0, 1));
    place(add_shape(pc_shape_sphere(0.6f), unlit(0, 0, 0)), (pc_vec3){0, 1, 0}, (pc_vec3){1, 1, 1});
    look(PC_PROJECTION_PERSPECTIVE, (pc_vec3){0, 2, 5}, origin);
    stage.view.samples = 1;
    stage.view.occlusion.radius = 0.5f;
    const uint8_t *alone = render_still();
    const uint32_t passes = count_passes("environment depth");
    pc_node_desc member = pc_node_defaults();
    member.mesh = shape_mesh(pc_shape_plane(0.2f, 0.2f));
    member.material = make_material(unlit(0, 0, 0));
    member.transform.translation.y = 1;
    for (int i = 0; i < CROWD; i++) add_node(member);
    assert_memory_equal(render_still(), alone, (size_t)4 * stage.view.width * stage.view.height);
    require(passes > 0 && count_passes("environment depth") == 2 * passes);
}

TEST(a_room_keeps_its_light_when_seen_from_inside) {
    light_with(even_white);
    add_floor(0.3f);
    add_box((pc_vec3){0, 2, 0}, (pc_vec3){8, 0.1f, 8}, physical(0.3f, 0, 1));
    look(PC_PROJECTION_PERSPECTIVE, (pc_vec3){0, 1, 3}, origin);
    assert_near(share_at(origin, true), 1, 0.02);
    stage.view.occlusion.environment_shadows = PC_ENVIRONMENT_SHADOWS_ALWAYS;
    require(share_at(origin, true) < 0.4f);
}

static bool read_depths(pc_graph *graph, const void *data, pc_error *err) {
    static float depths[STAGE_SIDE][STAGE_SIDE];
    pc_device_texture *texture = pc_graph_texture(graph, *(const pc_resource *)data);
    if (!pc_frames_read(stage.engine, texture, depths, sizeof depths, err)) return false;
    // The wall is 200 m down the axis, and leans back by a centimetre a row: a twelfth of a 16-bit float's step.
    for (int y = 0; y < STAGE_SIDE; y++) assert_near(depths[y][3], 200 + 0.01 * (STAGE_MIDDLE - 0.5 - y), 0.001);
    return true;
}

static void check_depths(void) {
    const pc_vec3 corners[] = {{-2, -2, -194.68f}, {2, -2, -194.68f}, {2, 2, -195.32f}, {-2, 2, -195.32f}};
    pc_mesh_desc mesh = square_desc();
    mesh.positions = corners;
    pc_node wall = add_mesh(mesh, physical(1, 0, 1));
    look(PC_PROJECTION_PERSPECTIVE, (pc_vec3){0, 0, 5}, origin);
    stage.view.camera.vertical_fov = 2 * atanf(1.0f / 200);
    stage.view.camera.fit_depth = false; // The depth buffer's own steps are then 2 cm.
    pc_frame_begin(stage.engine);
    pc_shot shot = {stage.engine,         pc_scene_find(stage.engine, stage.scene, NULL),
                    stage.view,           .width = STAGE_SIDE,
                    .height = STAGE_SIDE, .sample_count = 1};
    assert_ok(pc_scene_update(stage.engine, shot.scene, &err)
              && pc_eye_from_view(stage.engine, shot.scene, &shot.view, 1, &shot.eye, &err)
              && pc_shot_prepare(&shot, &err) && pc_shot_add_passes(&shot, (pc_vec2){0, 0}, &err));
    const pc_graph_pass reader = {
        "reader",           &shot.screen->surface[PC_SURFACE_DEPTHS],         1,
        .run = read_depths, .data = &shot.screen->surface[PC_SURFACE_DEPTHS], .data_size = sizeof(pc_resource),
        .always_runs = true};
    assert_ok(pc_graph_add_pass(pc_shot_graph(&shot), &reader, &err) && pc_frame_end(stage.engine, &err));
    pc_node_destroy(stage.engine, wall);
    stage.view.camera = pc_camera_defaults();
}

TEST(depth_is_good_to_a_millimetre_at_200_metres) { check_depths(); }

static void check_depths_and_occlusion(void) {
    check_depths();
    light_with(even_white);
    add_floor(0.1f);
    add_wall(physical(0.1f, 0, 1));
    look(PC_PROJECTION_PERSPECTIVE, above, origin);
    stage.view.reflections.enabled = true; // It has none, and must not fail.
    assert_near(share_at((pc_vec3){0, 0, 0.04f}, true), 0.6, 0.12);
    assert_near(share_at((pc_vec3){0, 0, 1.6f}, true), 1, 0.005);
}

TEST(a_device_without_float_targets_has_the_same_depth_and_has_occlusion) {
    on_device_with(PC_WITHOUT_HALF_TARGETS | PC_WITHOUT_FLOAT_TARGETS | PC_WITHOUT_MIP_TARGETS
                       | PC_WITHOUT_LARGE_TEXTURES,
                   check_depths_and_occlusion);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(the_foot_of_a_wall_gets_about_half_the_light),
        STAGE_TEST(radius_and_strength_can_be_set),
        STAGE_TEST(the_default_radius_follows_the_size_of_the_scene),
        STAGE_TEST(pale_things_lose_less_than_dark_ones),
        STAGE_TEST(a_white_sphere_under_white_light_stays_white),
        STAGE_TEST(a_thing_far_in_front_of_a_wall_has_no_halo),
        STAGE_TEST(lamps_and_blended_surfaces_are_not_dimmed),
        STAGE_TEST(a_baked_map_that_is_darker_is_not_darkened_further),
        STAGE_TEST(off_or_plain_adds_no_pass),
        STAGE_TEST(a_sun_in_the_panorama_casts_a_shadow_that_turns_with_it),
        STAGE_TEST(a_ball_hides_its_form_factor_of_an_even_sky),
        STAGE_TEST(a_crowd_casts_the_same_environment_shadows_in_more_passes),
        STAGE_TEST(a_room_keeps_its_light_when_seen_from_inside),
        STAGE_TEST(depth_is_good_to_a_millimetre_at_200_metres),
        STAGE_TEST(a_device_without_float_targets_has_the_same_depth_and_has_occlusion),
    };
    return run_on_stage(tests);
}
