#include "support/check.h"

#include "weather/rain.h"
#include "weather/splash.h"
#include "weather/wetness.h"
#include "weather/wind.h"

static const pc_weather steady = {.rain = 10, .wind = 4, .gusts = 0.5f, .drying = 1, .drops = 1000};

static pc_weather raining(float rate) {
    pc_weather weather = steady;
    weather.rain = rate;
    return weather;
}

// Gunn and Kinzer (1949) measured these in still air. Atlas's fit is within about 2% of them at these sizes.
TEST(drops_fall_at_measured_speeds) {
    const float measured[][2] = {{0.0005f, 2.06f}, {0.001f, 4.03f}, {0.002f, 6.49f}, {0.003f, 8.06f}, {0.005f, 9.09f}};
    for (size_t i = 0; i < PC_COUNT_OF(measured); i++)
        assert_near(pc_rain_fall_speed(measured[i][0]), measured[i][1], 0.025 * measured[i][1]);
    require(pc_rain_fall_speed(0) > 1);
}

TEST(sizes_follow_marshall_and_palmer) {
    const float rates[] = {0.1f, 1, 10, 50, 300};
    for (size_t i = 0; i < PC_COUNT_OF(rates); i++) {
        pc_drop_sizes sizes = pc_rain_sizes(rates[i]);
        double slope = 4.1 * pow(rates[i], -0.21), all = exp(-slope * 0.3) - exp(-slope * 6);
        for (int percent = 0; percent <= 100; percent += 5) {
            double mm = 1000 * pc_rain_diameter(sizes, (float)percent / 100);
            require(mm >= 0.29999 && mm <= 6.00001);
            assert_near((exp(-slope * 0.3) - exp(-slope * mm)) / all, percent / 100.0, 1e-4);
        }
    }
}

// Integrating 8000 exp(-slope D) from 0.3 mm gives 570 drops in a cubic metre at 1 mm/h, 1482 at 10 and 2583 at 50.
TEST(the_number_of_drops_follows_the_real_one) {
    const float expected[][2] = {{0, 0}, {1e-30f, 0}, {1, 570 / 1.482f}, {10, 1000}, {50, 2583 / 1.482f}};
    for (size_t i = 0; i < PC_COUNT_OF(expected); i++) {
        pc_weather weather = raining(expected[i][0]);
        assert_near(pc_rain_drop_count(&weather), expected[i][1], 0.003 * expected[i][1]);
    }
}

static float wind_at(uint32_t seed, float x, double seconds) {
    return pc_weather_wind(&steady, seed, (pc_vec3){x, 0, 0}, seconds).x;
}

TEST(gusts_swing_smoothly_about_the_wind_at_any_age) {
    const double day = 86400, starts[] = {0, day, 36500 * day};
    for (size_t i = 0; i < PC_COUNT_OF(starts); i++) {
        enum { STEPS = 60000 };
        double sum = 0, least = INFINITY, most = 0;
        for (int step = 0; step < STEPS; step++) {
            double now = starts[i] + step * PC_STEP;
            float wind = wind_at(1, 0, now), next = wind_at(1, 0, now + PC_STEP);
            assert_near(next, wind, 0.06);
            assert_near(wind_at(1, 0, now + PC_STEP / 2), (wind + next) / 2, 0.001);
            sum += wind;
            least = fmin(least, wind);
            most = fmax(most, wind);
        }
        assert_near(sum / STEPS, 4, 0.15);
        require(least >= 2 && least < 2.7 && most <= 6 && most > 5.3);
    }
    require(wind_at(1, 0, 0) != wind_at(2, 0, 0));
}

// 30 m at 4 m/s is 7.5 s.
TEST(a_gust_reaches_a_place_downwind_after_the_distance_over_the_speed) {
    double best_delay = 0, least_difference = INFINITY;
    for (int tenths = 0; tenths < 140; tenths++) {
        double difference = 0;
        for (int second = 0; second < 200; second++)
            difference += fabsf(wind_at(1, 1000, second) - wind_at(1, 1030, second + tenths / 10.0));
        if (difference < least_difference) least_difference = difference, best_delay = tenths / 10.0;
    }
    assert_near(best_delay, 7.5, 0.01);
    assert_near(least_difference, 0, 0.01);
}

TEST(the_heading_turns_the_wind_and_its_gusts_about_y) {
    pc_weather turned = steady;
    turned.heading = PC_PI / 2;
    pc_vec3 wind = pc_weather_wind(&turned, 1, (pc_vec3){0, 0, -12}, 3);
    assert_near(wind.x, 0, 1e-5);
    assert_near(wind.z, -wind_at(1, 12, 3), 1e-4);
}

TEST(drag_takes_fall_speed_over_g_to_answer_the_wind) {
    assert_near(pc_drag_response(4, 4 / 9.81f), 1 - exp(-1), 1e-5);
    assert_near(pc_drag_response(9, 0.01f), 1 - exp(-0.01 * 9.81 / 9), 1e-7);
}

// The mean of the cosine under Henyey and Greenstein's function is its g.
TEST(scattering_keeps_the_light_and_sends_it_forwards) {
    enum { SLICES = 20000 };
    double total = 0, mean_cosine = 0;
    for (int i = 0; i < SLICES; i++) {
        double cosine = 2 * (i + 0.5) / SLICES - 1, share = pc_rain_phase((float)cosine) / (double)SLICES;
        total += share;
        mean_cosine += share * cosine;
    }
    assert_near(total, 1, 1e-3);
    assert_near(mean_cosine, 0.7, 1e-3);
}

static pc_impact impact_of(float diameter) {
    return (pc_impact){{{1, 2, 3}, {0, -pc_rain_fall_speed(diameter), 0}, diameter}, {0, 1, 0}, 0};
}

typedef struct pool {
    pc_allocator allocator;
    pc_splashes splashes;
    pc_random random;
} pool;

static pool open_pool(void) {
    pool p = {.allocator = pc_system_allocator()};
    assert_ok(pc_splashes_reserve(&p.allocator, &p.splashes, 64, 8, &err));
    return p;
}

TEST(only_a_hard_hit_splashes_and_a_harder_one_throws_more) {
    assert_near(pc_splash_number(0.001f, pc_rain_fall_speed(0.001f)), 118, 1);
    assert_near(pc_splash_number(0.0005f, pc_rain_fall_speed(0.0005f)), 30, 0.5);
    require(pc_splash_droplet_count(57.6f) == 0 && pc_splash_droplet_count(57.8f) > 0);

    pool p = open_pool();
    pc_impact small = impact_of(0.0005f), middling = impact_of(0.001f), large = impact_of(0.004f), glancing = large;
    glancing.normal = (pc_vec3){0.9999f, 0.014f, 0};
    require(!pc_splashes_burst(&p.splashes, &small, &p.random)
            && !pc_splashes_burst(&p.splashes, &glancing, &p.random));
    require(p.splashes.droplets.count == 0 && pc_splashes_burst(&p.splashes, &middling, &p.random));
    size_t few = p.splashes.droplets.count;
    require(few > 0 && pc_splashes_burst(&p.splashes, &large, &p.random) && p.splashes.droplets.count > 3 * few);
    pc_splashes_release(&p.allocator, &p.splashes);
}

TEST(droplets_rise_fall_back_and_are_forgotten) {
    pool p = open_pool();
    pc_impact impact = impact_of(0.003f);
    for (int i = 0; i < 100; i++) pc_splashes_burst(&p.splashes, &impact, &p.random);
    require(p.splashes.droplets.count == p.splashes.droplets.capacity);
    for (size_t i = 0; i < p.splashes.droplets.count; i++) {
        const pc_droplet *droplet = &p.splashes.droplets.items[i];
        require(pc_droplet_at(droplet, droplet->life / 2).position.y > 2.01f);
        assert_near(pc_droplet_at(droplet, droplet->life).position.y, 2, 1e-5);
        require(pc_droplet_opacity(droplet, 0) == 1 && pc_droplet_opacity(droplet, droplet->life) == 0);
        require(droplet->launch.diameter < 0.003f);
    }
    for (int i = 0; i < 60; i++) pc_splashes_step(&p.splashes);
    require(p.splashes.droplets.count == 0);
    pc_splashes_release(&p.allocator, &p.splashes);
}

TEST(rings_go_by_the_depth_the_drop_and_the_wetness) {
    pool p = open_pool();
    pc_impact large = impact_of(PC_LARGE_DROP), small = impact_of(0.0005f);
    pc_splashes_ring(&p.splashes, &large, 0, 1);
    pc_splashes_ring(&p.splashes, &large, 1, 1);
    pc_splashes_ring(&p.splashes, &small, 1, 1);
    pc_splashes_ring(&p.splashes, &large, 1, 0.3f);
    const pc_ring *film = p.splashes.rings.items, *puddle = film + 1, *slight = film + 2, *drying = film + 3;
    assert_near(2 * pc_ring_radius(film, film->life), 0.22, 1e-5);
    assert_near(film->life, 0.3, 1e-5);
    assert_near(2 * pc_ring_radius(puddle, puddle->life), 0.6, 1e-5);
    assert_near(puddle->life, 0.7, 1e-5);
    require(slight->last_radius < puddle->last_radius && slight->life < puddle->life);
    assert_near(pc_ring_bend(puddle, 0), 1, 1e-5);
    require(pc_ring_bend(film, 0) < 0.5f && pc_ring_bend(drying, 0) < 0.5f && pc_ring_bend(slight, 0) < 0.9f);
    require(pc_ring_radius(puddle, 0) == 0 && pc_ring_bend(puddle, puddle->life) == 0);
    pc_splashes_release(&p.allocator, &p.splashes);
}

TEST(wetness_does_not_depend_on_the_step) {
    pc_soaking soaking = pc_soaking_in(&steady, 0.004f, 0.002f, 1);
    const int counts[] = {1, 7, 6000, 100000};
    for (size_t i = 0; i < PC_COUNT_OF(counts); i++) {
        double wetness = 0;
        for (int step = 0; step < counts[i]; step++) wetness = pc_wetness_after(wetness, soaking, 100.0 / counts[i]);
        assert_near(wetness, 2.0 / 3 * (1 - exp(-0.6)), 1e-6);
    }
}

TEST(wetness_settles_by_the_rain_the_cover_and_the_drying) {
    pc_weather drizzle = raining(1), downpour = raining(50), humid = raining(0);
    humid.drying = 0;
    assert_near(pc_wetness_after(1, pc_soaking_in(&drizzle, 0.1f, 0.05f, 1), 1e4), 1 / 6.0, 1e-6);
    assert_near(pc_wetness_after(0, pc_soaking_in(&downpour, 0.1f, 0.05f, 1), 1e4), 10 / 11.0, 1e-6);
    require(pc_wetness_after(1, pc_soaking_in(&downpour, 0.1f, 0.05f, 0), 200) == 0);
    require(pc_wetness_after(0.5, pc_soaking_in(&humid, 0.1f, 0.05f, 1), 1e4) == 0.5);
    assert_near(pc_water_dry_rate(0.1f), 0.02, 1e-7);
    assert_near(pc_water_dry_rate(1), 0.002, 1e-7);
    require(pc_water_dry_rate(0) < PC_SOLID_DRY_RATE);
}

TEST(pores_fill_before_a_film_forms) {
    assert_near(pc_wet_surface(1, 1).darkening, 0.2, 1e-6);
    require(pc_wet_surface(1, 0).darkening == 1 && pc_wet_surface(0.1f, 0).film > 0);
    for (int tenths = 1; tenths <= 10; tenths++) {
        float porosity = (float)tenths / 10;
        pc_wet_look before = pc_wet_surface(0, porosity), full = pc_wet_surface(1, porosity);
        require(before.darkening == 1 && before.film == 0 && full.film == 1);
        for (int percent = 1; percent <= 100; percent++) {
            pc_wet_look look = pc_wet_surface((float)percent / 100, porosity);
            require(look.darkening <= before.darkening && look.film >= before.film);
            if (look.film > 0) assert_near(look.darkening, 1 - 0.8 * porosity, 1e-6);
            before = look;
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drops_fall_at_measured_speeds),
        cmocka_unit_test(sizes_follow_marshall_and_palmer),
        cmocka_unit_test(the_number_of_drops_follows_the_real_one),
        cmocka_unit_test(gusts_swing_smoothly_about_the_wind_at_any_age),
        cmocka_unit_test(a_gust_reaches_a_place_downwind_after_the_distance_over_the_speed),
        cmocka_unit_test(the_heading_turns_the_wind_and_its_gusts_about_y),
        cmocka_unit_test(drag_takes_fall_speed_over_g_to_answer_the_wind),
        cmocka_unit_test(scattering_keeps_the_light_and_sends_it_forwards),
        cmocka_unit_test(only_a_hard_hit_splashes_and_a_harder_one_throws_more),
        cmocka_unit_test(droplets_rise_fall_back_and_are_forgotten),
        cmocka_unit_test(rings_go_by_the_depth_the_drop_and_the_wetness),
        cmocka_unit_test(wetness_does_not_depend_on_the_step),
        cmocka_unit_test(wetness_settles_by_the_rain_the_cover_and_the_drying),
        cmocka_unit_test(pores_fill_before_a_film_forms),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
