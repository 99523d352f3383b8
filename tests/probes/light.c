// What a probe sees, and which meshes read it.
#include "room.h"

#include <math.h>
#include <string.h>

static const pc_vec3 origin = {0, 0, 0};

static pc_node add_static(pc_vec3 position) { return add_probe(small_probe(PC_PROBE_STATIC), position); }

static void hide(pc_node node) { assert_ok(pc_node_set_visible(stage.engine, node, false, &err)); }

// A white surface in an even glow shows that glow, as energy is conserved.
TEST(a_probe_replaces_the_environment_at_its_own_intensity_at_every_roughness) {
    light_with(blue_sky);
    stage.view.environment_intensity = 3;
    pc_probe_desc probe = small_probe(PC_PROBE_STATIC);
    probe.intensity = 0.5f;
    add_probe(probe, origin);
    for (int metallic = 0; metallic <= 1; metallic++)
        for (int quarters = 0; quarters <= 4; quarters++) {
            set_material(mirror, physical(1, (float)metallic, (float)quarters / 4));
            assert_rgba(look(), 0.5f, 0, 0, 1, 0.015f);
        }
    stage.view.probes = false;
    assert_rgba(look(), 0, 0, 3, 1, 0.09f);
}

static pc_rgb lopsided(pc_vec3 d) { return (pc_rgb){1 + d.x, d.y > 0.3f ? 2 : 0.2f, 1 + d.z * d.x + 0.5f * d.z}; }

TEST(a_probe_of_nothing_but_the_environment_looks_like_it_from_every_side) {
    static pc_rgba expected[STAGE_SIDE][STAGE_SIDE];
    light_with(lopsided);
    stage.view.environment_rotation = 1;
    hide(room);
    hide(mirror);
    pc_node ball = add_shape(pc_shape_sphere(1), physical(1, 1, 0));
    add_probe(pc_probe_defaults(), origin);
    for (int thirds = 0; thirds <= 3; thirds++) {
        set_material(ball, physical(1, 1, (float)thirds / 3));
        stage.view.probes = false;
        draw();
        memcpy(expected, stage.pixels, sizeof expected);
        stage.view.probes = true;
        draw();
        for (int y = 0; y < STAGE_SIDE; y++)
            for (int x = 0; x < STAGE_SIDE; x++) // 2% of the peak, or twice that at a sharp edge.
                check_rgba(stage.pixels[y][x], expected[y][x], thirds ? 0.04f : 0.08f, __FILE__, __LINE__);
    }
}

TEST(a_mesh_reads_the_nearest_probe_that_reaches_it) {
    light_with(blue_sky);
    pc_probe_desc desc = small_probe(PC_PROBE_STATIC);
    desc.intensity = 0.25f;
    pc_node near = add_probe(desc, (pc_vec3){2, 0, 1}), far = add_static((pc_vec3){0, 0, 3});
    draw();
    assert_rgba(look(), 0.25f, 0, 0, 1, 0.01f);
    desc.range = 2;
    assert_ok(pc_node_set_probe(stage.engine, near, &desc, &err));
    assert_rgba(look(), 1, 0, 0, 1, 0.01f);
    hide(far);
    assert_rgba(look(), 0, 0, 1, 1, 0.01f);

    // Draws that read a probe and draws that do not, in one pass.
    place(mirror, (pc_vec3){-0.6f, 0, 0}, (pc_vec3){0.2f, 1, 1});
    for (int i = 1; i <= 2; i++)
        place(add_square(physical(1, 1, 0)), (pc_vec3){0.6f, 0.6f - 1.2f * (float)(i - 1), i == 1 ? 1 : -4},
              (pc_vec3){0.2f, 0.2f, 1});
    draw();
    assert_rgba(pixel_at(-0.6f, 0), 0, 0, 1, 1, 0.01f);
    assert_rgba(pixel_at(0.6f, 0.6f), 0.25f, 0, 0, 1, 0.01f);
    assert_rgba(pixel_at(0.6f, -0.6f), 0, 0, 1, 1, 0.01f);
}

TEST(a_lightmapped_surface_reads_no_probe) {
    light_with(blue_sky);
    add_static(origin);
    pc_material_desc baked = physical(1, 0, 1);
    baked.lighting = PC_LIGHTING_LAMBERT;
    set_material(mirror, baked);
    assert_rgba(look(), 1, 0, 0, 1, 0.01f);
    baked.lightmap.texture = stage_texture(1, 1, PC_PIXEL_FLOAT, &(pc_rgba){0, 0.5f, 0, 1});
    baked.lightmap.uv_set = 0;
    set_material(mirror, baked);
    assert_rgba(look(), 0, 0.5f, 1, 1, 0.01f);
}

// A flat mirror in a parallel view shows what is straight ahead of each of its points.
TEST(a_box_puts_reflections_where_a_mirror_shows_them) {
    place(add_square(glowing(0, 1, 0)), (pc_vec3){2, 2, 9.9f}, (pc_vec3){2, 2, 1});
    pc_probe_desc desc = small_probe(PC_PROBE_STATIC);
    pc_node probe = add_probe(desc, (pc_vec3){-3, -1, 4});
    assert_rgba(look(), 1, 0, 0, 1, 0.01f);
    assert_rgba(pixel_at(0.5f, 0.5f), 1, 0, 0, 1, 0.01f);

    // The node's +X is the world's -Z, and its units are 2 m.
    const pc_transform turned = {{-3, -1, 4}, pc_quat_from_axis_angle((pc_vec3){0, 1, 0}, M_PI / 2), {2, 2, 2}};
    assert_ok(pc_node_set_transform(stage.engine, probe, turned, &err));
    desc.box = (pc_probe_box){true, {-3, -4.5f, -3.5f}, {7, 5.5f, 6.5f}};
    assert_ok(pc_node_set_probe(stage.engine, probe, &desc, &err));
    draw();
    assert_rgba(pixel_at(0.4f, 0.4f), 0, 1, 0, 1, 0.02f);
    assert_rgba(pixel_at(-0.4f, 0.4f), 1, 0, 0, 1, 0.02f);
    assert_rgba(pixel_at(0.4f, -0.4f), 1, 0, 0, 1, 0.02f);
}

TEST(any_brightness_is_kept_whatever_the_exposure_was) {
    pc_node probe = add_static(origin);
    for (int stops = -30; stops <= 30; stops += 30) {
        paint_room(ldexpf(1, stops), ldexpf(0.001f, stops), 0);
        recapture(probe);
        stage.view.exposure = stops > 0 ? 20 : -20;
        draw();
        stage.view.exposure = (float)-stops;
        assert_near(look().r, 1, 0.01);
        assert_near(look().g, 0.001, 0.00002);
    }
}

// A white Lambertian wall under E lux has a radiance of E / pi.
TEST(a_capture_has_shadows_and_shares_a_lamp_s_maps_with_the_view) {
    pc_material_desc wall = physical(1, 0, 1);
    wall.lighting = PC_LIGHTING_LAMBERT;
    wall.double_sided = true;
    set_material(room, wall);
    pc_light_desc lamp = pc_light_defaults();
    lamp.intensity = 100; // 8 m before the wall and 6 m aside: 1 lux, at a cosine of 0.8.
    add_light(lamp, (pc_vec3){6, 0, 2}, (pc_vec3){0, 0, 1});
    draw();
    uint32_t maps = count_passes("shadow map");
    pc_node probe = add_static((pc_vec3){0, 0, 1});
    assert_near(look().r, 0.8 / M_PI, 0.005);
    require(maps > 0 && count_passes("probe face") == 6 && count_passes("shadow map") == 0);

    place(add_shape(pc_shape_box(1, 1, 1), wall), (pc_vec3){3, 0, 6}, (pc_vec3){1, 1, 1});
    recapture(probe);
    assert_near(look().r, 0, 0.005);
}

TEST(a_capture_has_the_sky_as_it_lights_the_scene_without_the_sun_s_disc) {
    hide(room);
    stage.view.environment_intensity = 0.5f;
    stage.view.sky.enabled = true;
    stage.view.sky.sun_elevation = 0.1f;
    stage.view.sky.sun_azimuth = M_PI;
    stage.view.sky.sun_size = 0.17f;
    set_material(mirror, physical(1, 1, 0.6f));
    pc_rgba expected = look();
    add_probe(pc_probe_defaults(), (pc_vec3){0, 0, 1});
    hide(mirror);
    draw();
    assert_ok(pc_node_set_visible(stage.engine, mirror, true, &err));
    check_rgba(look(), expected, 0.02f * expected.r, __FILE__, __LINE__);
}

// The wall is 10 m from the mirror and the mirror 5 m from the camera, so a twentieth of its light is left.
TEST(fog_is_captured_and_keeps_the_environment_s_colour) {
    light_with(blue_sky);
    stage.view.fog = (pc_fog){.enabled = true, .visibility = 15, .color = {1, 1, 1}, .takes_sky = true};
    add_static(origin);
    assert_rgba(look(), 0.05f, 0, 0.95f, 1, 0.01f);
}

TEST(screen_space_reflections_take_the_probe_s_place_and_do_not_add_to_it) {
    stage.view.camera.projection = PC_PROJECTION_PERSPECTIVE;
    stage.view.position = (pc_vec3){0, -3, 1};
    stage.view.up = (pc_vec3){0, 0, 1};
    stage.view.camera.vertical_fov = 1.6f;
    add_static((pc_vec3){0, 0, 1});
    assert_rgba(look(), 1, 0, 0, 1, 0.02f);
    place(add_shape(pc_shape_box(6, 1, 4), glowing(0, 1, 0)), (pc_vec3){0, 2, 1}, (pc_vec3){1, 1, 1});
    stage.view.reflections.enabled = true;
    pc_rgba seen = look();
    require(seen.g > 0.5f);
    assert_near(seen.r + seen.g, 1, 0.05);
}

TEST(a_still_seen_from_outside_does_not_shade_a_probe_with_the_environment_s_shadows) {
    light_with(blue_sky);
    hide(room);
    pc_material_desc shell = glowing(1, 0, 0); // The camera looks in through a gap between two walls.
    for (int side = -1; side <= 1; side += 2)
        place(add_shape(pc_shape_box(2, 4, 0.1f), shell), (pc_vec3){1.2f * (float)side, 0, 1}, (pc_vec3){1, 1, 1});
    set_material(mirror, physical(1, 0, 1));
    add_static((pc_vec3){0, 0, 0.1f});
    const uint8_t *usual = render_still();
    stage.view.occlusion.environment_shadows = PC_ENVIRONMENT_SHADOWS_NEVER;
    assert_memory_equal(usual, render_still(), (size_t)4 * STAGE_SIDE * STAGE_SIDE);
}

TEST(bad_probes_are_refused) {
    pc_probe_desc desc = {0};
    pc_probe_status status;
    assert_fails(pc_node_set_probe(stage.engine, room, &desc, &err), PC_ERROR_ARGUMENT, "pc_probe_defaults");
    desc = pc_probe_defaults();
    desc.size = 100;
    assert_fails(pc_node_set_probe(stage.engine, room, &desc, &err), PC_ERROR_ARGUMENT, "power of two");
    desc.size = 128;
    desc.range = NAN;
    assert_fails(pc_node_set_probe(stage.engine, room, &desc, &err), PC_ERROR_ARGUMENT, "range");
    desc.range = 1;
    desc.box.min.y = 0.5f;
    assert_fails(pc_node_set_probe(stage.engine, room, &desc, &err), PC_ERROR_ARGUMENT, "box.min");
    assert_fails(pc_probe_recapture(stage.engine, room, &err), PC_ERROR_ARGUMENT, "has no probe");
    assert_fails(pc_probe_get_status(stage.engine, room, &status, &err), PC_ERROR_ARGUMENT, "has no probe");
}

static pc_rgb red_towards_x(pc_vec3 direction) { return (pc_rgb){1 + direction.x, 0, 0}; }

TEST(fog_turns_with_the_environment) {
    hide(room);
    hide(mirror);
    light_with(red_towards_x);
    stage.view.background = PC_BACKGROUND_ENVIRONMENT;
    stage.view.environment_rotation = 1;
    float clear = look().r;
    stage.view.fog = (pc_fog){.enabled = true, .visibility = 1, .color = {1, 1, 1}, .takes_sky = true};
    require(fabsf(clear - 1) > 0.8f);
    assert_near(look().r, clear, 0.15); // The blur takes away about an eighth of the swing.
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ROOM_TEST(a_probe_replaces_the_environment_at_its_own_intensity_at_every_roughness),
        ROOM_TEST(a_probe_of_nothing_but_the_environment_looks_like_it_from_every_side),
        ROOM_TEST(a_mesh_reads_the_nearest_probe_that_reaches_it),
        ROOM_TEST(a_lightmapped_surface_reads_no_probe),
        ROOM_TEST(a_box_puts_reflections_where_a_mirror_shows_them),
        ROOM_TEST(any_brightness_is_kept_whatever_the_exposure_was),
        ROOM_TEST(a_capture_has_shadows_and_shares_a_lamp_s_maps_with_the_view),
        ROOM_TEST(a_capture_has_the_sky_as_it_lights_the_scene_without_the_sun_s_disc),
        ROOM_TEST(fog_is_captured_and_keeps_the_environment_s_colour),
        ROOM_TEST(screen_space_reflections_take_the_probe_s_place_and_do_not_add_to_it),
        ROOM_TEST(a_still_seen_from_outside_does_not_shade_a_probe_with_the_environment_s_shadows),
        ROOM_TEST(bad_probes_are_refused),
        ROOM_TEST(fog_turns_with_the_environment),
    };
    return run_on_stage(tests);
}
