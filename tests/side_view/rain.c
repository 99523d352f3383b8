// Rain as it is drawn, and the whole frame.
#include "street.h"

#include "device/device.h"
#include "side/draw/picture.h"

#include <string.h>

// The streak of one drop in daylight, falling at its terminal speed.
static pc_streak streak_of(float diameter, float depth, bool mirrored) {
    const pc_posed_drop drop = {{{0, 1, depth * 9}, {0, -pc_rain_fall_speed(diameter), 0}, diameter}, .opacity = 1};
    pc_picture picture = {street.engine, .view = street.view,
                          .moment = {.desc = street.scene, .drops = &drop, .drop_count = 1}};
    pc_lens lens = pc_lens_of_camera(&street.scene, 4000, 3000); // So fine that no streak is widened to a pixel.
    picture.lens = lens;
    assert_ok(pc_light_drops(&picture, &err));
    lens.mirrors = mirrored;
    pc_streak streak;
    require(pc_make_streaks(&picture, &lens, &streak) == 1);
    return streak;
}

TEST(a_streak_is_one_exposure_long_and_as_bright_as_diameter_over_speed) {
    const float per_metre = 250, small_speed = 3.997f, large_speed = 7.947f; // Atlas's, at 1 and 3 mm.
    pc_streak far = streak_of(0.001f, 0, false), near = streak_of(0.001f, 7.0f / 9, false),
              large = streak_of(0.003f, 0, false);
    assert_near(far.head.y - far.tail.y, small_speed * street.view.shutter * per_metre, 0.1);
    assert_near(near.head.y - near.tail.y, 2 * (far.head.y - far.tail.y), 0.1);
    assert_near(near.half_width, 2 * far.half_width, 0.01);
    assert_near(large.light.r / far.light.r, (3 / large_speed) / (1 / small_speed), 0.01);
}

TEST(a_drop_is_mirrored_about_the_spot_where_it_will_land) {
    pc_streak direct = streak_of(0.001f, 7.0f / 9, false), image = streak_of(0.001f, 7.0f / 9, true);
    assert_near((direct.head.y + image.head.y) / 2, (8 + 1.7) * 250, 0.1);
    assert_true(image.tail.y > image.head.y);
}

TEST(all_rain_is_one_draw_and_shows_in_water) {
    street.scene.ground.present = false;
    street.scene.weather.rain = 20;
    show();
    assert_int_equal(passes("world").draws, 1);
    for (int quarter = -2; quarter < 2; quarter++)
        assert_true(red_within(4.0f * quarter, 6, 4.0f * quarter + 4, 8) > 0.01f);
    add(flood());
    show();
    assert_int_equal(passes("mirror").draws, 1);
    street.view.rain = false;
    show();
    assert_near(red_within(-8, 0.1f, 8, 8), 0, 0);
}

TEST(things_hide_the_rain_behind_them_and_not_that_before) {
    static const uint8_t left_half[] = {0, 0, 0, 255, 0, 0, 0, 0};
    street.scene.ground.present = false;
    street.scene.weather.rain = 20;
    pc_element_desc far = block(-6, 0, 4, 8), near = block(-2, 0, 4, 8), figure = block(4, 0, 8, 8);
    far.color = near.color = (pc_rgba){0, 0, 0, 1};
    near.depth = figure.depth = 2;
    figure.kind = PC_ELEMENT_SPRITE, figure.texture = paint(2, 1, PC_PIXEL_SRGB8, left_half), figure.pixelated = true;
    add(far), add(near), add(figure);
    show();
    assert_true(red_within(-8, 1, -4.1f, 7) > 0.01f && red_within(4.1f, 1, 8, 7) > 0.01f);
    assert_near(red_within(-3.9f, 1, -0.1f, 7) + red_within(0.1f, 1, 3.9f, 7), 0, 0);
}

TEST(rain_shows_in_a_lamps_colour_and_only_near_it) {
    fall_dark();
    street.scene.weather.rain = 20;
    pc_element_desc warm = lamp(-4, 3, 0.2f, 20);
    warm.light.color = (pc_rgb){1, 0, 0}, warm.light.range = 3;
    add(warm);
    show();
    assert_true(red_within(-8, 0, 0, 8) > 0.01f);
    assert_near(red_within(1, -4, 8, 8), 0, 0);
    for (int i = 0; i < STREET_WIDTH * STREET_HEIGHT; i++)
        assert_near(street.pixels[i / STREET_WIDTH][i % STREET_WIDTH].g, 0, 0);
}

static pc_side make_wet_street(pc_engine *engine, pc_error *err) {
    pc_side_desc scene = street.scene;
    scene.weather.rain = 20, scene.night.darkness = 0.9f, scene.night.haze = 0.5f;
    scene.sky = (pc_rgb){0.1f, 0.1f, 0.2f};
    pc_element_desc elements[] = {flood(), block(-2, 0, 6, 5), lamp(2, 3, 0.2f, 10)};
    elements[0].water = pc_element_defaults().water, elements[0].water.enabled = true;
    elements[0].water.roughness = 0.5f;
    elements[1].reflection.enabled = elements[1].wetting.enabled = elements[2].light.bulb = true;
    pc_side side = {0};
    pc_element element;
    bool ok = pc_side_create(engine, &scene, &side, err);
    for (size_t i = 0; ok && i < PC_COUNT_OF(elements); i++)
        ok = pc_element_create(engine, side, &elements[i], &element, err);
    return ok ? side : (pc_side){0};
}

TEST(a_steady_frame_allocates_nothing) {
    pc_side_destroy(street.engine, street.side);
    street.side = make_wet_street(street.engine, NULL);
    long settled = 0;
    for (int frame = 0; frame < 24; frame++) {
        if (frame == 8) settled = street.heap.requests;
        assert_ok(pc_side_step(street.engine, street.side, &err));
        assert_ok(pc_side_draw(street.engine, street.side, &street.view, street.target, &err)
                  && pc_frame_wait(street.engine, &err));
    }
    assert_int_equal(street.heap.requests, settled);
}

enum { STILL_WIDTH = 96, STILL_HEIGHT = 72, STILL_BYTES = STILL_WIDTH * STILL_HEIGHT * 4 };

static bool render_wet_street(pc_engine *engine, uint8_t *bytes, pc_error *err) {
    pc_side_view_desc view = pc_side_view_defaults();
    view.width = STILL_WIDTH, view.height = STILL_HEIGHT;
    pc_side side = make_wet_street(engine, err);
    pc_image image = {0};
    pc_pixels pixels;
    bool ok = side.generation && pc_side_render(engine, side, &view, &image, err)
              && pc_image_pixels(engine, image, &pixels, err);
    if (ok) memcpy(bytes, pixels.data, STILL_BYTES);
    pc_side_destroy(engine, side);
    return ok;
}

static double mean_difference_from(const uint8_t *expected, pc_backend backend, uint32_t threads) {
    static uint8_t actual[STILL_BYTES];
    pc_engine_desc setup = pc_engine_defaults();
    setup.backend = backend, setup.threads = threads;
    pc_engine *engine = NULL;
    assert_ok(pc_engine_create(&setup, &engine, &err) && render_wet_street(engine, actual, &err));
    pc_engine_destroy(engine);
    double sum = 0;
    for (int i = 0; i < STILL_BYTES; i++) sum += fabs((double)actual[i] - expected[i]);
    return sum / STILL_BYTES;
}

TEST(back_ends_thread_counts_and_lesser_devices_agree) {
    static uint8_t here[STILL_BYTES];
    assert_ok(render_wet_street(street.engine, here, &err));
    bool is_cpu = strncmp(pc_engine_device_name(street.engine), "cpu", 3) == 0;
    assert_near(mean_difference_from(here, pc_backend_cpu(), 7), 0, is_cpu ? 0 : 0.5);
    // With 8-bit targets, bulbs are clipped before they are mirrored, and there is no bloom.
    assert_near(mean_difference_from(here, pc_backend_with(pc_backend_cpu(), PC_WITHOUT_HALF_TARGETS), 1), 0, 25);
}

TEST(a_wrong_view_is_refused_by_name) {
    pc_image image;
    street.view.shutter = -1;
    assert_fails(pc_side_render(street.engine, street.side, &street.view, &image, &err), PC_ERROR_ARGUMENT, "shutter");
    street.view.shutter = 0;
    assert_fails(pc_side_draw(street.engine, (pc_side){0}, &street.view, street.target, &err), PC_ERROR_HANDLE,
                 "never created");
}

int run_rain_tests(void) {
    const struct CMUnitTest tests[] = {
        STREET_TEST(a_streak_is_one_exposure_long_and_as_bright_as_diameter_over_speed),
        STREET_TEST(a_drop_is_mirrored_about_the_spot_where_it_will_land),
        STREET_TEST(all_rain_is_one_draw_and_shows_in_water),
        STREET_TEST(things_hide_the_rain_behind_them_and_not_that_before),
        STREET_TEST(rain_shows_in_a_lamps_colour_and_only_near_it),
        STREET_TEST(a_steady_frame_allocates_nothing),
        STREET_TEST(back_ends_thread_counts_and_lesser_devices_agree),
        STREET_TEST(a_wrong_view_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
