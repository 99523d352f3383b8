#include "street.h"

static const pc_ground ground = {.present = true, .extent = 6, .eye_height = 2, .nearest = 4};

TEST(the_ground_is_seen_through_a_pinhole) {
    assert_near(pc_ground_distance(&ground, 0), 10, 1e-6);
    assert_near(pc_ground_distance(&ground, 1), 4, 1e-6);
    assert_near(pc_ground_distance(&ground, -1), 16, 1e-6);
    assert_near(pc_ground_scale(&ground, 1), 2.5, 1e-6);
    assert_near(pc_ground_row(&ground, 1), -3, 1e-6);
    require(pc_ground_row(&ground, 0) == 0 && isfinite(pc_ground_scale(&ground, 100)));
    for (int tenths = -30; tenths <= 14; tenths++) {
        float depth = (float)tenths / 10, distance = 10 - 6 * depth, row = pc_ground_row(&ground, depth);
        assert_near(row, 2 - 20 / distance, 1e-4); // Linear in 1 / distance.
        assert_near(pc_ground_depth_at(&ground, row), depth, 1e-4);
        assert_near(pc_ground_view_angle(&ground, depth), atan2(2, distance), 1e-5);
    }
    require(pc_ground_depth_at(&ground, 2) == -INFINITY && pc_ground_depth_at(&ground, 3) == -INFINITY);
}

TEST(a_pan_slides_each_depth_by_its_scale) {
    const pc_vec2 place = {3, 1};
    pc_vec2 seen = pc_ground_project(&ground, 1, place, 1), panned = pc_ground_project(&ground, 2, place, 1);
    assert_near(seen.x, 6, 1e-5);
    assert_near(seen.y, -0.5, 1e-5);
    assert_near((seen.x - 1) - (panned.x - 2), 2.5, 1e-5);
    pc_vec2 back = pc_ground_unproject(&ground, 1, seen, 1);
    assert_near(back.x, 3, 1e-5);
    assert_near(back.y, 1, 1e-5);
}

TEST(without_a_ground_depth_moves_nothing) {
    pc_ground none = ground;
    none.present = false;
    pc_vec2 seen = pc_ground_project(&none, 7, (pc_vec2){3, 1}, 0.8f);
    require(seen.x == 3 && seen.y == 1 && pc_ground_row(&none, 1) == 0 && pc_ground_depth_at(&none, -2) == 0);
}

int run_ground_tests(void) {
    const struct CMUnitTest tests[] = {
        STREET_TEST(the_ground_is_seen_through_a_pinhole),
        STREET_TEST(a_pan_slides_each_depth_by_its_scale),
        STREET_TEST(without_a_ground_depth_moves_nothing),
    };
    return cmocka_run_group_tests_name("ground", tests, NULL, NULL);
}
