// The wave rule, against the solutions of the wave equation.
#include "support/check.h"

#include "base/random.h"
#include "weather/waves.h"

#include <math.h>
#include <string.h>

enum { MOST = 1600 };
static const float WIDTH = 20;
static float heights[MOST], speeds[MOST], scratch[MOST];

static pc_waves still(uint32_t count) {
    memset(heights, 0, sizeof heights);
    memset(speeds, 0, sizeof speeds);
    return (pc_waves){heights, speeds, scratch, count, WIDTH / (float)count, 1};
}

static double x_of(const pc_waves *waves, uint32_t column) { return (column + 0.5) * waves->spacing; }
static double bell(double x) { return 0.1 * exp(-x * x / (2 * 0.6 * 0.6)); }

static pc_waves hump(uint32_t count, double x) {
    pc_waves waves = still(count);
    for (uint32_t i = 0; i < count; i++) heights[i] = (float)bell(x_of(&waves, i) - x);
    return waves;
}

static void run(const pc_waves *waves, pc_wave_medium medium, double seconds, double frame) {
    for (long i = lround(seconds / frame); i > 0; i--) pc_waves_advance(waves, &medium, NULL, (float)frame);
}

static double crest_beyond(const pc_waves *waves, double x) {
    uint32_t best = (uint32_t)(x / waves->spacing);
    for (uint32_t i = best; i < waves->count; i++)
        if (heights[i] > heights[best]) best = i;
    return x_of(waves, best);
}

static double largest(const pc_waves *waves) {
    double most = 0;
    for (uint32_t i = 0; i < waves->count; i++) {
        require(isfinite(heights[i]) && isfinite(speeds[i]));
        most = fmax(most, fabsf(heights[i]));
    }
    return most;
}

TEST(a_pulse_travels_at_the_stated_speed_at_any_frame_rate_and_column_count) {
    const double frames[] = {1.0 / 240, 1.0 / 60, 1.0 / 24, 1}, seconds = 2;
    const float wave_speeds[] = {1.5f, 2.5f, 4};
    for (uint32_t count = 200; count <= MOST; count *= 2)
        for (size_t f = 0; f < PC_COUNT_OF(frames); f++)
            for (size_t s = 0; s < PC_COUNT_OF(wave_speeds); s++) {
                pc_waves waves = hump(count, 10);
                run(&waves, (pc_wave_medium){wave_speeds[s], 0.1f, 1e-6f}, seconds, frames[f]);
                assert_near((crest_beyond(&waves, 10) - 10) / seconds / wave_speeds[s], 1, 0.03);
            }
}

// D'Alembert: a hump parts into halves, and a wall sends one back as if from its mirror image, the same way up.
TEST(waves_reflect_from_the_ends) {
    const double mean = 0.1 * 0.6 * sqrt(2 * M_PI) / WIDTH;
    for (uint32_t count = 400; count <= MOST; count *= 2) {
        pc_waves waves = hump(count, 16);
        run(&waves, (pc_wave_medium){2, 0, 0}, 4, count == MOST ? 1 : 1.0 / 60);
        for (uint32_t i = 0; i < count; i++)
            assert_near(heights[i] + mean, (bell(x_of(&waves, i) - 8) + bell(x_of(&waves, i) - 16)) / 2, 0.001);
    }
}

// The rate at which a standing wave with that many half lengths dies, over ten of its periods.
static double decay_rate(pc_wave_medium medium, int half_waves, double frame) {
    pc_waves waves = still(800);
    double k = half_waves * M_PI / WIDTH, seconds = 10 * 2 * M_PI / (k * medium.speed);
    for (uint32_t i = 0; i < waves.count; i++) heights[i] = (float)cos(k * x_of(&waves, i));
    run(&waves, medium, seconds, frame);
    return -log(hypot(heights[0], speeds[0] / (k * medium.speed))) / seconds;
}

// Lamb's rate for viscosity is 2 nu k^2.
TEST(damping_and_viscosity_have_their_units) {
    assert_near(decay_rate((pc_wave_medium){5, 0.4f, 0}, 10, 1.0 / 60), 0.4, 0.01);
    assert_near(decay_rate((pc_wave_medium){5, 0.4f, 0}, 10, 1), 0.4, 0.01);
    assert_near(decay_rate((pc_wave_medium){5, 0, 0.02f}, 10, 1.0 / 60) / (2 * 0.02 * M_PI * M_PI / 4), 1, 0.03);
    assert_near(decay_rate((pc_wave_medium){5, 0, 0.02f}, 20, 1.0 / 60) / (2 * 0.02 * M_PI * M_PI), 1, 0.03);
}

TEST(a_push_moves_no_volume_even_against_a_wall) {
    const float places[] = {0, 0.1f, 7.03f, WIDTH}, widths[] = {0, 0.5f, 100};
    for (size_t p = 0; p < PC_COUNT_OF(places); p++)
        for (size_t w = 0; w < PC_COUNT_OF(widths); w++) {
            pc_waves waves = still(400);
            pc_waves_push(&waves, places[p], widths[w], -1);
            double sum = 0;
            for (uint32_t i = 0; i < waves.count; i++) sum += speeds[i];
            assert_near(sum, 0, 1e-4);
            require(pc_columns_at(speeds, waves.count, places[p] / WIDTH) < -0.5f);
        }
}

TEST(a_spike_leaves_no_ringing_of_single_columns) {
    pc_waves waves = still(400);
    heights[200] = 0.1f;
    run(&waves, (pc_wave_medium){2.5f, 0, 0}, 1, 1.0 / 60);
    for (uint32_t i = 180; i < 220; i++) assert_near(heights[i], heights[i + 1], 1e-4);
}

TEST(no_setting_blows_up) {
    pc_random random = {7};
    for (int trial = 0; trial < 60; trial++) {
        pc_waves waves = still(1 + pc_random_below(&random, 60));
        for (uint32_t i = 0; i < waves.count; i++) heights[i] = pc_random_between(&random, -1, 1);
        float speed = powf(10, pc_random_between(&random, -2, 2)), damping = (float)(trial % 3 * 50);
        const pc_wave_medium medium = {speed, damping, powf(10, pc_random_between(&random, -7, 6))};
        for (int i = 0; i < 10; i++)
            pc_waves_advance(&waves, &medium, NULL, powf(10, pc_random_between(&random, -4, 0.5f)));
        require(largest(&waves) < 3); // Random heights can meet, but not grow.
    }
    pc_waves waves = hump(20, 10);
    pc_waves_advance(&waves, &(pc_wave_medium){2.5f, 1e-4f, 0}, NULL, 1e30f);
    require(largest(&waves) == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pulse_travels_at_the_stated_speed_at_any_frame_rate_and_column_count),
        cmocka_unit_test(waves_reflect_from_the_ends),
        cmocka_unit_test(damping_and_viscosity_have_their_units),
        cmocka_unit_test(a_push_moves_no_volume_even_against_a_wall),
        cmocka_unit_test(a_spike_leaves_no_ringing_of_single_columns),
        cmocka_unit_test(no_setting_blows_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
