// The sky and fog.
#include "support/stage.h"

#include "base/maths.h"
#include "render/lighting/scattering.h"

#include <stdatomic.h>

static const float degree = PC_PI / 180;

static pc_rgba look(pc_vec3 direction) {
    stage.view.camera = pc_camera_defaults();
    stage.view.camera.vertical_fov = degree / 2;
    stage.view.target = pc_vec3_add(stage.view.position, direction);
    draw();
    return pixel_at(0, 0);
}

static void show_sky(float sun_elevation, float sun_azimuth) {
    stage.view.background = PC_BACKGROUND_BACKDROP;
    stage.view.environment_intensity = 1;
    stage.view.sky.enabled = true;
    stage.view.sky.sun_elevation = sun_elevation * degree;
    stage.view.sky.sun_azimuth = sun_azimuth * degree;
}

static void set_red_fog(float visibility, float falloff) {
    stage.view.fog = (pc_fog){.enabled = true, .visibility = visibility, .falloff = falloff, .color = {1, 0, 0}};
}

TEST(a_twentieth_is_left_at_the_distance_of_visibility_all_over_a_parallel_view) {
    add_square(unlit(0, 1, 0));
    set_red_fog(stage.view.position.z, 0);
    draw();
    assert_rgba(pixel_at(0, 0), 0.95f, 0.05f, 0, 1, 0.001f);
    assert_rgba(pixel_at(0.9f, -0.9f), 0.95f, 0.05f, 0, 1, 0.001f);
    stage.view.fog.start = stage.view.position.z / 2;
    draw();
    assert_near(pixel_at(0, 0).g, sqrt(0.05), 0.001);
}

TEST(a_blended_surface_is_fogged_by_its_own_share) {
    pc_material_desc glass = unlit(0, 1, 0);
    glass.alpha_mode = PC_ALPHA_BLEND;
    glass.alpha = 0.5f;
    add_square(glass);
    set_red_fog(stage.view.position.z, 0);
    draw();
    assert_rgba(pixel_at(0, 0), 0.95f, 0.05f, 0, 0.5f, 0.001f);
}

TEST(height_fog_matches_a_sum_along_the_ray) {
    enum { STEPS = 1000 };
    add_square(unlit(0, 1, 0));
    set_red_fog(20, 0.4f);
    stage.view.fog.base = 1;
    for (int height = -3; height <= 6; height += 3) {
        stage.view.position = (pc_vec3){0, (float)height, 4};
        double depth = 0, step = hypot(height, 4) / STEPS;
        for (int i = 0; i < STEPS; i++) depth += log(20) / 20 * exp(-0.4 * (height * (i + 0.5) / STEPS - 1)) * step;
        assert_near(look(pc_vec3_scale(stage.view.position, -1)).g, exp(-depth), 0.002);
    }
}

TEST(far_land_melts_into_the_horizon) {
    show_sky(10, 60);
    const pc_vec3 ahead = {0, 0.04f, -1};
    pc_rgba horizon = look(ahead);
    stage.view.fog.enabled = true;
    stage.view.fog.visibility = 0.1f;
    pc_rgba fogged_sky = look(ahead);
    add_square(unlit(0, 1, 0));
    assert_rgba(look(ahead), fogged_sky.r, fogged_sky.g, fogged_sky.b, 1, 0.001f);
    // The fog has only the horizon's broad shape.
    assert_rgba(look(ahead), horizon.r, horizon.g, horizon.b, 1, 0.15f * horizon.r);
}

// The measured air mass at the horizon is 38, and a clear sky passes 80 to 90% of green light from overhead.
TEST(sunlight_crosses_as_much_air_as_is_measured) {
    assert_near(pc_sunlight(90 * degree, 1).y, 0.85, 0.05);
    assert_near(logf(pc_sunlight(30 * degree, 0).z) / logf(pc_sunlight(90 * degree, 0).z), 2, 0.1);
    assert_near(logf(pc_sunlight(0, 0).z) / logf(pc_sunlight(90 * degree, 0).z), 38, 4);
}

TEST(the_sky_is_blue_by_day_red_at_sunset_and_dim_at_dusk) {
    const pc_vec3 high = {0, 2, -1}, low_east = {1, 0.05f, 0}, low_west = {-1, 0.05f, 0};
    show_sky(60, 90);
    pc_rgba noon = look(high);
    assert_true(noon.b > noon.g && noon.g > noon.r && noon.b > 0.2f && noon.b < 1);
    show_sky(0, 90);
    pc_rgba sunset = look(low_east);
    assert_true(sunset.r > 2 * sunset.b && sunset.r > 2 * look(low_west).r);
    show_sky(-6, 90);
    pc_rgba dusk = look(high);
    assert_true(dusk.b > dusk.r && dusk.b < noon.b / 3);
}

TEST(the_suns_disc_is_seen_but_only_its_light_falls_on_things) {
    show_sky(45, 180);
    assert_true(look((pc_vec3){0, 1, 1}).r > 20);
    pc_material_desc matte = physical(1, 0, 1);
    matte.lighting = PC_LIGHTING_LAMBERT;
    add_square(matte);
    float both = look((pc_vec3){0, 0, -1}).r;
    stage.view.sky.sun_is_light = false;
    float sky_alone = look((pc_vec3){0, 0, -1}).r;
    assert_true(sky_alone > 0.03f && sky_alone < both / 3 && both > 0.6f && both < 1.2f);
    stage.view.sky.sun_size = 0;
    assert_near(look((pc_vec3){0, 0, -1}).r, sky_alone, 0);
}

static pc_rgb counted_sky(void *calls, pc_vec3 direction) {
    atomic_fetch_add((atomic_int *)calls, 1);
    return (pc_rgb){0.5f + 0.5f * direction.x, NAN, -1};
}

TEST(a_users_sky_is_shown_lights_the_scene_and_is_asked_again_only_when_it_changes) {
    atomic_int calls = 0;
    show_sky(0, 0);
    stage.view.sky.color = counted_sky;
    stage.view.sky.user = &calls;
    assert_rgba(look((pc_vec3){1, 0, 0}), 1, 0, 0, 1, 0.01f);
    int once = calls;
    add_square(physical(1, 0, 1));
    assert_rgba(look((pc_vec3){0, 0, -1}), 0.5f, 0, 0, 1, 0.02f);
    assert_int_equal(calls, once);
    stage.view.sky.revision++;
    draw();
    assert_int_equal(calls, 2 * once);
}

static pc_rgb green(pc_vec3 direction) {
    (void)direction;
    return (pc_rgb){0, 1, 0};
}

TEST(fog_without_a_sky_takes_the_environment_and_a_sky_can_leave_it_to_light_the_scene) {
    light_with(green);
    add_square(physical(1, 0, 1));
    stage.view.sky.enabled = true;
    stage.view.sky.is_environment = stage.view.sky.sun_is_light = false;
    assert_rgba(look((pc_vec3){0, 0, -1}), 0, 1, 0, 1, 0.02f);
    stage.view.sky.enabled = false;
    stage.view.fog = (pc_fog){.enabled = true, .visibility = 0.1f, .color = {0.5f, 0.5f, 0.5f}, .takes_sky = true};
    assert_rgba(look((pc_vec3){0, 0, -1}), 0, 0.5f, 0, 1, 0.01f);
}

TEST(a_still_does_not_depend_on_where_the_sun_was) {
    add_shape(pc_shape_sphere(0.8f), physical(1, 1, 0.3f));
    show_sky(5.1f, 100);
    const uint8_t *first = render_still();
    for (int i = 0; i < 3; i++) {
        show_sky(6 - (float)i / 2, 0);
        draw();
    }
    show_sky(5.1f, 100);
    assert_memory_equal(first, render_still(), (size_t)4 * STAGE_SIDE * STAGE_SIDE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_twentieth_is_left_at_the_distance_of_visibility_all_over_a_parallel_view),
        STAGE_TEST(a_blended_surface_is_fogged_by_its_own_share),
        STAGE_TEST(height_fog_matches_a_sum_along_the_ray),
        STAGE_TEST(far_land_melts_into_the_horizon),
        STAGE_TEST(sunlight_crosses_as_much_air_as_is_measured),
        STAGE_TEST(the_sky_is_blue_by_day_red_at_sunset_and_dim_at_dusk),
        STAGE_TEST(the_suns_disc_is_seen_but_only_its_light_falls_on_things),
        STAGE_TEST(a_users_sky_is_shown_lights_the_scene_and_is_asked_again_only_when_it_changes),
        STAGE_TEST(fog_without_a_sky_takes_the_environment_and_a_sky_can_leave_it_to_light_the_scene),
        STAGE_TEST(a_still_does_not_depend_on_where_the_sun_was),
    };
    return run_on_stage(tests);
}
