#include "street.h"

#include <string.h>

static pc_vec2 in_view(const pc_side_moment *moment, pc_vec3 place) { // From 0 to 1 each way.
    const pc_side_camera *camera = &moment->desc.camera;
    pc_vec2 point = pc_ground_project(&moment->desc.ground, camera->center.x, (pc_vec2){place.x, place.y},
                                      place.z / moment->desc.ground.extent);
    return (pc_vec2){(point.x - camera->center.x) / (camera->height * camera->aspect) + 0.5f,
                     (point.y - camera->center.y) / camera->height + 0.5f};
}

// Each of 6 by 3 cells of the view must have its share of the drops in view, within five standard deviations.
static void assert_rain_is_even(float blend) {
    enum { COLUMNS = 6, ROWS = 3 };
    int cells[ROWS * COLUMNS] = {0}, total = 0;
    pc_side_moment moment = capture(blend);
    for (uint32_t i = 0; i < moment.drop_count; i++) {
        pc_vec2 p = in_view(&moment, moment.drops[i].drop.position);
        if (!is_raindrop(&moment.drops[i]) || p.x < 0 || p.x >= 1 || p.y < 0 || p.y >= 1) continue;
        cells[(int)(p.y * ROWS) * COLUMNS + (int)(p.x * COLUMNS)]++;
        total++;
    }
    require(total > 900);
    double mean = (double)total / (ROWS * COLUMNS);
    for (int i = 0; i < ROWS * COLUMNS; i++) assert_near(cells[i], mean, 5 * sqrt(mean));
}

static void look_above_the_ground(void) { street.desc.camera.center.y = 12; }

static uint64_t fingerprint(pc_side_moment moment) {
    const unsigned char *drops = (const unsigned char *)moment.drops, *rings = (const unsigned char *)moment.rings;
    uint64_t sum = 0;
    for (size_t i = 0; i < moment.drop_count * sizeof *moment.drops; i++) sum = sum * 31 + drops[i];
    for (size_t i = 0; i < moment.ring_count * sizeof *moment.rings; i++) sum = sum * 31 + rings[i];
    return sum;
}

TEST(no_rain_makes_no_drops) {
    require(capture(1).drop_count == 0);
    let_it_rain(10, 0);
    step(5);
    let_it_rain(0, 0);
    step(60);
    require(capture(1).drop_count == 0);
}

TEST(the_first_frame_is_as_full_as_a_later_one) {
    add(water(PC_ELEMENT_RECTANGLE, 40, 9, 1));
    let_it_rain(10, 2);
    pc_side_moment first = capture(1);
    step(400);
    pc_side_moment later = capture(1);
    require(later.ring_count > 200 && later.drop_count > 2700);
    assert_near(first.ring_count, later.ring_count, 0.15 * later.ring_count);
    assert_near(first.drop_count, later.drop_count, 0.08 * later.drop_count);
}

// Above 0.3 mm, an exponential's mean is 1 / slope further on. Fast drops pass sooner, but must be no rarer for it.
TEST(drops_keep_their_sizes_and_fill_every_depth) {
    let_it_rain(1, 0);
    step(1);
    let_it_rain(50, 0);
    step(500);
    pc_side_moment moment = capture(1);
    double count = 0, diameters = 0, nearest = 0, farthest = 0;
    for (uint32_t i = 0; i < moment.drop_count; i++) {
        if (!is_raindrop(&moment.drops[i])) continue;
        count++;
        diameters += 1000 * moment.drops[i].drop.diameter;
        nearest = fmax(nearest, moment.drops[i].drop.position.z / 9);
        farthest = fmin(farthest, moment.drops[i].drop.position.z / 9);
        require(moment.drops[i].drop.position.y > 0);
    }
    assert_near(diameters / count, 0.3 + 1 / (4.1 * pow(50, -0.21)), 0.03);
    require(nearest > 1.05 && farthest < -0.25);
}

TEST(rain_fills_the_view_through_pans_zooms_and_gales) {
    look_above_the_ground();
    let_it_rain(10, 0);
    assert_rain_is_even(1);
    // The pan across and up and the zoom of each step, and the wind.
    const float changes[][4] = {{0.3f, 0, 1, 0}, {0, 0.2f, 1, 25}, {0, 0, 1.03f, -25}, {-9, 0, 0.98f, 0}};
    for (size_t i = 0; i < PC_COUNT_OF(changes); i++)
        for (int frame = 0; frame < 40; frame++) {
            street.desc.camera.center.x += changes[i][0];
            street.desc.camera.center.y += changes[i][1];
            street.desc.camera.height *= changes[i][2];
            let_it_rain(10, changes[i][3]);
            step(1);
            if (frame % 13 == 0) assert_rain_is_even(0.5f);
        }
    street.desc.camera = (pc_side_camera){{5000, 80}, 100, 1};
    street.desc.ground.extent = 20;
    apply();
    assert_rain_is_even(1); // Without a step, as in a paused game.
}

TEST(with_no_ground_rain_falls_through_the_view) {
    street.desc.ground.present = false;
    street.desc.camera.center.y = -1;
    let_it_rain(10, 3);
    step(100);
    assert_rain_is_even(1);
    require(capture(1).drop_count == 2500);
}

TEST(a_small_change_leaves_drops_where_they_are) {
    let_it_rain(10, 0);
    step(1);
    pc_posed_drop before[200];
    memcpy(before, capture(1).drops, sizeof before);
    street.desc.camera.center.x += 0.05f;
    street.desc.camera.height *= 1.005f;
    let_it_rain(30, 0);
    step(1);
    pc_side_moment moment = capture(0);
    int kept = 0;
    for (size_t i = 0; i < PC_COUNT_OF(before); i++)
        for (uint32_t j = 0; j < 2 * PC_COUNT_OF(before); j++)
            kept += pc_vec3_length(pc_vec3_subtract(before[i].drop.position, moment.drops[j].drop.position)) < 1e-4f;
    require(kept >= 190 && kept <= 200);
}

TEST(drops_born_together_make_no_row) {
    street.desc.ground.present = false;
    street.desc.weather.drops = 20000;
    let_it_rain(10, 0);
    step(20);
    enum { BANDS = 25 }; // Of 2 cm, down from the view's top.
    int bands[BANDS] = {0};
    pc_side_moment moment = capture(1);
    for (uint32_t i = 0; i < moment.drop_count; i++) {
        float band = (7 - moment.drops[i].drop.position.y) / 0.02f;
        if (band >= 0 && band < BANDS) bands[(int)band]++;
    }
    for (int i = 0; i < BANDS; i++) assert_near(bands[i], 37, 25); // Four standard deviations of such a count.
}

TEST(small_drops_answer_the_wind_sooner) {
    street.desc.ground.present = false;
    let_it_rain(10, 0);
    step(1);
    let_it_rain(10, 5);
    step(12);
    pc_side_moment moment = capture(1);
    uint32_t lagging = 0;
    for (uint32_t i = 0; i < moment.drop_count; i++) {
        pc_vec3 velocity = moment.drops[i].drop.velocity;
        if (velocity.x == 5) continue; // It was born in this wind.
        assert_near(velocity.x, 5 * (1 - exp(0.2 * 9.81 / velocity.y)), 1e-3);
        lagging++;
    }
    require(lagging > 0.9 * moment.drop_count);
}

static uint64_t run(uint32_t seed, bool is_watched) {
    pc_side_destroy(street.engine, street.side);
    street.desc = pc_side_defaults();
    street.desc.seed = seed;
    street.desc.weather.drops = 300;
    assert_ok(pc_side_create(street.engine, &street.desc, &street.side, &err));
    pc_element puddle = add(water(PC_ELEMENT_ELLIPSE, 9, 9, 1)), cover = add(roof(0, 2, 3));
    for (int i = 0; i < 50; i++) {
        street.desc.camera.center.x += 0.5f;
        street.desc.weather.rain = 60;
        apply();
        if (is_watched) capture(0.3f);
        street.desc.camera.center.x -= 0.4f;
        street.desc.weather.rain = 5 + (float)i;
        street.desc.weather.wind = 3;
        apply();
        if (is_watched) state_of(puddle);
        set(cover, roof((float)i / 10, 2, 3));
        step(1);
    }
    return fingerprint(capture(1));
}

TEST(the_seed_decides_everything_and_looking_changes_nothing) {
    uint64_t unwatched = run(1, false);
    require(run(1, true) == unwatched && run(2, false) != unwatched);
}

TEST(a_steady_step_and_capture_allocate_nothing) {
    add(water(PC_ELEMENT_RECTANGLE, 40, 9, 1));
    pc_element umbrella = add(roof(0, 2, 1));
    let_it_rain(30, 2);
    long requests = 0;
    for (int i = 0; i < 150; i++) {
        if (i == 3) requests = street.heap.requests;
        set(umbrella, roof((float)i / 50, 2, 1));
        street.desc.camera.center.x += 0.02f;
        apply();
        step(1);
        capture(0.5f);
    }
    assert_int_equal(street.heap.requests, requests);
}

TEST(extreme_views_give_finite_drops) {
    street.desc.weather.drops = 30;
    pc_element_desc vast = roof(0, 1, 1e6f);
    vast.scale = (pc_vec2){1e6f, 1e-30f};
    for (int i = 0; i < 8; i++) vast.parent = add(vast);
    for (int i = 0; i < 32; i++) {
        street.desc.camera = (pc_side_camera){{i & 1 ? 1e6f : 0, i & 2 ? -1e6f : 1e6f}, i & 4 ? 1e6f : 0.001f, 1};
        street.desc.ground.extent = street.desc.ground.nearest = i & 8 ? 0.01f : 1000;
        street.desc.ground.present = i & 16;
        let_it_rain(300, 50);
        step(2);
        pc_side_moment moment = capture(0.5f);
        for (uint32_t j = 0; j < moment.drop_count; j++) require(pc_vec3_is_finite(moment.drops[j].drop.position));
    }
}

int run_rain_tests(void) {
    const struct CMUnitTest tests[] = {
        STREET_TEST(no_rain_makes_no_drops),
        STREET_TEST(the_first_frame_is_as_full_as_a_later_one),
        STREET_TEST(drops_keep_their_sizes_and_fill_every_depth),
        STREET_TEST(rain_fills_the_view_through_pans_zooms_and_gales),
        STREET_TEST(with_no_ground_rain_falls_through_the_view),
        STREET_TEST(a_small_change_leaves_drops_where_they_are),
        STREET_TEST(drops_born_together_make_no_row),
        STREET_TEST(small_drops_answer_the_wind_sooner),
        STREET_TEST(the_seed_decides_everything_and_looking_changes_nothing),
        STREET_TEST(a_steady_step_and_capture_allocate_nothing),
        STREET_TEST(extreme_views_give_finite_drops),
    };
    return cmocka_run_group_tests_name("rain", tests, NULL, NULL);
}
