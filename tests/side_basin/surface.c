// A basin's surface: splashes, rain, changes, and the questions that a game can ask.
#include "pool.h"

#include "base/random.h"

static double volume(void) {
    pc_liquid_surface now = surface();
    double sum = 0;
    for (uint32_t i = 0; i < now.count; i++) sum += now.heights[i] - now.bottom;
    return sum * (now.right - now.left) / now.count;
}

static float trough_beyond(float x) {
    float lowest = x;
    for (int centimetres = 0; centimetres < 1000; centimetres++)
        if (height_at(x + (float)centimetres / 100) < height_at(lowest)) lowest = x + (float)centimetres / 100;
    return lowest;
}

TEST(a_splash_spreads_at_the_wave_speed) {
    pool.water.size.x = 30;
    pool.water.basin.wave_speed = 3;
    splash(0, 0.6f, -3);
    wait_for(1);
    float first = trough_beyond(0);
    wait_for(2);
    assert_near((trough_beyond(0) - first) / 2, 3, 3 * 0.05);
}

TEST(ten_minutes_of_splashing_keep_the_volume_and_it_comes_to_rest) {
    pc_random random = {3};
    pool.scene.particles = 16;
    for (int i = 0; i < 1200; i++) {
        float x = pc_random_between(&random, -4, 4), width = pc_random_between(&random, 0.1f, 2);
        splash(x, width, pc_random_between(&random, -20, 10));
        wait_for(0.5);
        assert_near(volume() / 16, 1, 1e-5);
    }
    require(swell(-4, 4) > 0.01f);
    wait_for(30);
    require(swell(-4, 4) == 0);
}

static float dent(float width, float speed) {
    splash(0, width, speed);
    wait_for(0.1);
    float middle = height_at(0), beside = height_at(width);
    require(middle * beside < 0);
    wait_for(30);
    return middle;
}

TEST(a_splash_goes_by_speed_and_width_and_the_neighbours_take_up_the_difference) {
    float usual = dent(0.5f, -3);
    require(usual < -0.02f && dent(0.5f, -6) < 1.8f * usual && dent(1, -3) < usual && dent(0.5f, 3) > 0.01f);
}

TEST(droplets_fall_back_and_bubbles_burst) {
    splash(0, 1, -5);
    wait_for(0.2);
    require(particles() > 30);
    wait_for(2.2); // Less than the life of the longest.
    require(particles() < 5);
}

TEST(droplets_that_miss_it_do_not_fall_on_through_its_bank) {
    pool.water.basin.liquid.clarity = 0.01f; // Too murky for bubbles.
    splash(4, 1, -4.4f);
    require(particles() > 50);
    wait_for(1); // They leave at 4 m/s at most, so are back at the level in 0.82 s.
    assert_int_equal(particles(), 0);
}

TEST(lava_is_sluggish) {
    splash(0, 0.4f, -4);
    wait_for(1);
    float water = swell(-4, 4);
    wait_for(30);
    pool.water.basin.liquid = pc_liquid_lava();
    splash(0, 0.4f, -4);
    wait_for(1);
    require(swell(-4, 4) > 0 && swell(-4, 4) < water / 5);
}

TEST(extreme_settings_stay_bounded) {
    const float widths[] = {0, 0.001f, 0.2f, 1e6f}, depths[] = {0, 0.05f, 50};
    pool.water.basin.damping = 0;
    pool.water.basin.wave_speed = 100;
    pool.water.basin.columns = 4096;
    for (size_t w = 0; w < PC_COUNT_OF(widths); w++)
        for (size_t d = 0; d < PC_COUNT_OF(depths); d++) {
            pool.water.size = (pc_vec2){widths[w], depths[d]};
            for (int i = 0; i < 5; i++) {
                splash(widths[w] / 4, 1e6f, -1e6f);
                step();
                require(swell(-1e6f, 1e6f) <= fminf(depths[d], 1.001f));
            }
        }
}

TEST(a_rising_flood_keeps_its_waves) {
    splash(1, 0.6f, -4);
    wait_for(0.1);
    float before = height_at(1);
    pool.water.position.y = 1;
    pool.water.size = (pc_vec2){8.2f, 3};
    apply();
    assert_near(height_at(1.025f), 1 + before, 1e-3);
    step();
    assert_int_equal(surface().count, 164);
    assert_near(height_at(1.025f), 1 + before, 0.03);
    assert_near(volume(), 8.2 * 3, 1e-4);
}

TEST(asking_about_a_passing_size_changes_nothing) {
    float results[2];
    for (int asks = 0; asks < 2; asks++) {
        splash(1, 0.6f, -4);
        wait_for(0.1);
        pool.water.basin.columns = 7;
        apply();
        if (asks) surface();
        pool.water.basin.columns = 0;
        wait_for(0.1);
        results[asks] = height_at(1);
        wait_for(30);
    }
    require(results[0] == results[1]);
}

static void note_lowest(void *user, const pc_drop *drop, bool splashed) {
    (void)splashed;
    *(float *)user = fminf(*(float *)user, drop->position.y);
}

TEST(rain_stops_at_the_surface_and_stirs_it_where_there_is_no_shelter) {
    float lowest = INFINITY;
    pc_element_desc roof = rectangle(-2.5f, 1, 5, 0.1f);
    roof.catcher.enabled = true;
    roof.catcher.front = 2;
    put(roof);
    pool.water.catcher = (pc_catcher){.enabled = true, .hit = note_lowest, .user = &lowest};
    pool.scene.weather.rain = 20;
    wait_for(0.5);
    assert_near(lowest, 0, 0.02);
    require(swell(0, 4) > 0.001f && swell(-4, -2) < 1e-6f); // Waves have not yet come so far.
    wait_for(5);
    require(swell(-4, 4) < 0.05f);
}

TEST(the_game_can_ask_what_is_at_a_place) {
    pc_element found;
    const pc_vec2 outside[] = {{0, 0.01f}, {4.1f, -1}, {0, -2.1f}};
    assert_ok(pc_side_basin_at(pool.engine, pool.side, (pc_vec2){0, -0.01f}, &found, &err));
    assert_memory_equal(&found, &pool.basin, sizeof found);
    for (size_t i = 0; i < PC_COUNT_OF(outside); i++) {
        assert_ok(pc_side_basin_at(pool.engine, pool.side, outside[i], &found, &err));
        assert_int_equal(found.generation, 0);
    }
    splash(0, 1, -4);
    wait_for(0.1);
    assert_ok(pc_side_basin_at(pool.engine, pool.side, (pc_vec2){0, -0.01f}, &found, &err));
    assert_int_equal(found.generation, 0);
}

TEST(light_fades_with_depth_and_lava_gives_it) {
    pool.water.basin.liquid.clarity = 1.5f;
    assert_near(light_at(0, -1.5f, 0).b, exp(-1), 1e-4);
    require(light_at(0, -1.5f, 0).r < light_at(0, -1.5f, 0).b / 2 && light_at(0, 0.1f, 0).r == 1);
    pool.scene.night = (pc_night){.darkness = 1, .glow = 1};
    require(light_at(0, 1, 0).r == 0);
    pool.water.basin.liquid = pc_liquid_lava();
    require(light_at(0, 1, 0).r > 0.5f && light_at(0, 4, 0).r < light_at(0, 1, 0).r / 4);
    for (int i = -8; i <= 8; i++) assert_near(light_at((float)i / 4, 1, 0).r / light_at(0, 1, 0).r, 1, 0.25);
}

#define assert_refused(change, words)                                                                 \
    do {                                                                                              \
        pc_element_desc desc = pool.water;                                                            \
        desc.change;                                                                                  \
        assert_fails(pc_element_set(pool.engine, pool.basin, &desc, &err), PC_ERROR_ARGUMENT, words); \
    } while (0)

TEST(what_cannot_work_is_refused) {
    assert_refused(kind = PC_ELEMENT_ELLIPSE, "basin needs a rectangle");
    assert_refused(rotation = 0.1f, "basin cannot be rotated");
    assert_refused(water.enabled = true, "basin cannot also be water");
    assert_refused(flat = true, "basin cannot be flat");
    assert_refused(pinned = true, "basin cannot be pinned");
    assert_refused(basin.wave_speed = NAN, "basin.wave_speed");
    assert_refused(basin.liquid.density = 0, "basin.liquid.density");
    assert_fails(pc_basin_splash(pool.engine, pool.basin, NAN, 1, 1, &err), PC_ERROR_ARGUMENT, "splash x");
    pc_element_desc tilted = rectangle(0, 0, 1, 1);
    tilted.rotation = 0.3f;
    pool.water.parent = put(tilted);
    assert_fails(pc_basin_splash(pool.engine, pool.water.parent, 0, 1, 1, &err), PC_ERROR_ARGUMENT, "not a basin");
    apply();
    assert_fails(pc_side_step(pool.engine, pool.side, &err), PC_ERROR_ARGUMENT, "an element that is rotated");
}

int run_surface_tests(void) {
    const struct CMUnitTest tests[] = {
        POOL_TEST(a_splash_spreads_at_the_wave_speed),
        POOL_TEST(ten_minutes_of_splashing_keep_the_volume_and_it_comes_to_rest),
        POOL_TEST(a_splash_goes_by_speed_and_width_and_the_neighbours_take_up_the_difference),
        POOL_TEST(droplets_fall_back_and_bubbles_burst),
        POOL_TEST(droplets_that_miss_it_do_not_fall_on_through_its_bank),
        POOL_TEST(lava_is_sluggish),
        POOL_TEST(extreme_settings_stay_bounded),
        POOL_TEST(a_rising_flood_keeps_its_waves),
        POOL_TEST(asking_about_a_passing_size_changes_nothing),
        POOL_TEST(rain_stops_at_the_surface_and_stirs_it_where_there_is_no_shelter),
        POOL_TEST(the_game_can_ask_what_is_at_a_place),
        POOL_TEST(light_fades_with_depth_and_lava_gives_it),
        POOL_TEST(what_cannot_work_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
