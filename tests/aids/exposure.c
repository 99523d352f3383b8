// Auto exposure.
#include "slow_device.h"

#include "device/device.h"

#include <math.h>

#define METER stage.view.post.auto_exposure

static float stops(void) {
    float value;
    assert_ok(pc_scene_auto_exposure(stage.engine, stage.scene, &value, &err));
    return value;
}

static pc_node fill(float level) { return add_patch((pc_rgb){level, level, level}, 0, 0, 0, 2); }

static void draw_at(double time) {
    stage.view.time = time;
    draw_unread();
}

TEST(it_is_off_by_default) {
    fill(8);
    draw_unread();
    require(!count_passes("meter") && !reads.requests && stops() == 0);
}

TEST(a_still_is_settled_at_any_brightness_and_keeps_the_view_s_own_exposure) {
    METER.enabled = true;
    METER.min_stops = -32;
    METER.max_stops = 32;
    const float levels[] = {1e-6f, 0.3f, 1e6f};
    for (size_t i = 0; i < PC_COUNT_OF(levels); i++) {
        pc_node patch = fill(levels[i]);
        stage.view.exposure = 0;
        assert_near(render_still()[0], 188, 1);
        assert_near(stops(), log2f(0.5f / levels[i]), 0.01);
        stage.view.exposure = -1;
        assert_near(render_still()[0], 137, 1);
        pc_node_destroy(stage.engine, patch);
    }
}

// A quarter of the picture is 16, and the rest is 1.
TEST(it_averages_the_band_in_stops) {
    METER.enabled = true;
    METER.target = 1;
    stage.view.width = stage.view.height = 256;
    stage.view.samples = 1;
    fill(1);
    add_patch((pc_rgb){16, 16, 16}, 1, 1, 1, 1);
    const float cases[][3] = {{0.8f, 1, -4}, {0, 0.7f, 0}, {0.5f, 1, -2}, {0, 1, -1}, {1, 1, -4}};
    for (size_t i = 0; i < PC_COUNT_OF(cases); i++) {
        METER.low = cases[i][0], METER.high = cases[i][1];
        render_still();
        assert_near(stops(), cases[i][2], 0.02);
    }
    METER.min_stops = -1.5f;
    render_still();
    assert_near(stops(), -1.5, 0);
    METER.high = 0.5f;
    assert_fails(pc_scene_draw(stage.engine, stage.scene, &stage.view, stage.target, &err), PC_ERROR_ARGUMENT,
                 "auto_exposure.high");
}

TEST(what_the_scene_leaves_uncovered_does_not_count) {
    METER.enabled = true;
    render_still();
    assert_near(stops(), 0, 0);
    add_patch((pc_rgb){2, 2, 2}, 0, 0, 0, 0.25f);
    render_still();
    assert_near(stops(), -2, 0.01);
}

TEST(a_live_view_rises_and_falls_at_its_own_rates) {
    METER.enabled = true;
    fill(0.5f / 16);
    draw_at(1);
    draw_at(1);
    assert_near(stops(), 4, 0.01); // The first reading is taken as it is.
    pc_node bright = add_patch((pc_rgb){2, 2, 2}, 0, 0, 1, 2);
    draw_at(1);
    draw_at(1.5);
    assert_near(stops(), 4 - 3 * 0.5, 0.01);
    render_still(); // It leaves the live view as it was.
    draw_at(2);
    assert_near(stops(), 1, 0.01);
    draw_at(10);
    assert_near(stops(), -2, 0.01);
    pc_node_destroy(stage.engine, bright);
    draw_at(10);
    draw_at(12);
    assert_near(stops(), -2 + 1 * 2, 0.01);
    METER.max_stops = 3;
    draw_at(100);
    read_target(stage.target);
    assert_near(pixel_at(0, 0).r, 0.25, 0.002);
}

TEST(one_read_back_is_in_flight_and_none_is_waited_for) {
    METER.enabled = reads.are_late = true;
    fill(2);
    for (int frame = 0; frame < 5; frame++) draw_unread();
    require(reads.requests == 1 && !reads.stalls && !count_passes("meter") && stops() == 0);
    reads.are_late = false;
    draw_unread();
    require(reads.requests == 2);
    assert_near(stops(), -2, 0.01);
}

TEST(a_refused_read_back_costs_a_reading_and_the_meter_asks_again) {
    METER.enabled = reads.are_refused = true;
    fill(2);
    draw_unread();
    draw_unread();
    require(reads.requests == 2 && stops() == 0);
    reads.are_refused = false;
    draw_unread();
    draw_unread();
    assert_near(stops(), -2, 0.01);
}

static void check_settling_in_bytes(void) {
    METER.enabled = true;
    fill(50);
    assert_near(render_still()[0], 188, 3);
}

TEST(a_device_without_float_targets_settles_too) {
    on_device_with(PC_WITHOUT_HALF_TARGETS | PC_WITHOUT_FLOAT_TARGETS, check_settling_in_bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SLOW_TEST(it_is_off_by_default),
        SLOW_TEST(a_still_is_settled_at_any_brightness_and_keeps_the_view_s_own_exposure),
        SLOW_TEST(it_averages_the_band_in_stops),
        SLOW_TEST(what_the_scene_leaves_uncovered_does_not_count),
        SLOW_TEST(a_live_view_rises_and_falls_at_its_own_rates),
        SLOW_TEST(one_read_back_is_in_flight_and_none_is_waited_for),
        SLOW_TEST(a_refused_read_back_costs_a_reading_and_the_meter_asks_again),
        SLOW_TEST(a_device_without_float_targets_settles_too),
    };
    return run_on_stage(tests);
}
