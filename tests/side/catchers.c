#include "street.h"

#include "weather/splash.h"

typedef struct tally {
    int hits, splashes;
    pc_bounds bounds;
} tally;

static void hear(void *user, const pc_drop *drop, bool splashed) {
    tally *t = user;
    t->bounds = pc_bounds_with(t->hits++ ? t->bounds : pc_bounds_empty(), drop->position);
    t->splashes += splashed;
}

static pc_element add_heard(pc_element_desc desc, tally *t) {
    desc.catcher.enabled = true;
    desc.catcher.hit = hear;
    desc.catcher.user = t;
    return add(desc);
}

static int drops_within(pc_bounds b) {
    pc_side_moment moment = capture(1);
    int count = 0;
    for (uint32_t i = 0; i < moment.drop_count; i++) {
        pc_vec3 p = moment.drops[i].drop.position;
        count += is_raindrop(&moment.drops[i]) && p.x > b.min.x && p.x < b.max.x && p.y > b.min.y && p.y < b.max.y
                 && p.z > b.min.z && p.z < b.max.z;
    }
    return count;
}

TEST(an_umbrella_shelters_only_its_own_depths_from_the_first_frame) {
    pc_element_desc umbrella = roof(0, 2, 4);
    umbrella.depth = 0.5f;
    umbrella.catcher.front = 0.1f;
    umbrella.catcher.back = -0.1f;
    add(umbrella);
    let_it_rain(30, 0);
    for (int i = 0; i < 20; i++, step(7)) {
        require(drops_within((pc_bounds){{-2, 0, 3.6f}, {2, 2.1f, 5.4f}}) == 0);
        require(drops_within((pc_bounds){{-2, 0, 5.4f}, {2, 2, 7.2f}}) > 20);
        require(drops_within((pc_bounds){{-2, 0, 1.8f}, {2, 2, 3.6f}}) > 10);
        require(drops_within((pc_bounds){{-2, 2.1f, 3.6f}, {2, 4, 5.4f}}) > 10);
    }
}

TEST(a_roof_catches_only_rain_from_behind_the_street_line) {
    tally t = {0};
    pc_element_desc desc = roof(0, 4, 6);
    desc.catcher.front = pc_element_defaults().catcher.front;
    add_heard(desc, &t);
    let_it_rain(10, 0);
    capture(1);
    require(t.hits == 0);
    step(120);
    require(t.hits > 50 && t.splashes > 10 && t.splashes < t.hits && t.bounds.max.z <= 0);
    assert_near(t.bounds.min.y, 4.1, 1e-4);
    assert_near(t.bounds.max.y, 4.1, 1e-4);
}

TEST(a_roof_above_the_view_shelters_it_as_the_camera_pans) {
    add(roof(150, 40, 100));
    let_it_rain(10, 0);
    step(1);
    for (int i = 0; i < 60; i++) {
        street.desc.camera.center.x += 2;
        apply();
        step(1);
        require(drops_within((pc_bounds){{100, 0, -99}, {200, 40, 99}}) == 0);
    }
    require(capture(1).drop_count < 500);
}

TEST(a_drop_stops_at_the_earliest_catcher) {
    tally lower = {0}, upper = {0};
    add_heard(roof(0, 1.99f, 2), &lower);
    pc_element top = add_heard(roof(0, 2, 2), &upper);
    let_it_rain(10, 0);
    step(60);
    require(upper.hits > 50 && lower.hits == 0);
    pc_element_destroy(street.engine, top);
    step(60);
    require(lower.hits > 50);
}

TEST(a_tie_goes_to_the_deeper_water) {
    for (int has_ground = 0; has_ground < 2; has_ground++) {
        tally before = {0}, deep = {0}, after = {0};
        street.desc.ground.present = has_ground;
        pc_element all[] = {add_heard(water(PC_ELEMENT_RECTANGLE, 6, 4, 0.1f), &before),
                            add_heard(water(PC_ELEMENT_RECTANGLE, 6, 4, 0.9f), &deep),
                            add_heard(water(PC_ELEMENT_RECTANGLE, 6, 4, 0.5f), &after)};
        let_it_rain(10, 0);
        step(60);
        require(deep.hits > 50 && before.hits == 0 && after.hits == 0);
        assert_near(deep.bounds.min.y, has_ground ? 0 : 2, 1e-4); // With no ground, by its top.
        for (size_t i = 0; i < PC_COUNT_OF(all); i++) pc_element_destroy(street.engine, all[i]);
    }
}

// A level sheet at a height of 3, left of the origin.
static bool stop_on_sheet(void *user, const pc_drop *drop, pc_vec3 end, float *share) {
    (void)user;
    *share = (drop->position.y - 3) / (drop->position.y - end.y);
    return end.x < 0 && *share >= 0 && *share <= 1;
}

TEST(a_games_catcher_decides_where_drops_stop) {
    tally t = {0};
    pc_element_desc desc = pc_element_defaults();
    desc.catcher.stops = stop_on_sheet;
    add_heard(desc, &t);
    let_it_rain(10, 0);
    require(drops_within((pc_bounds){{-99, 0, -99}, {0, 3, 99}}) == 0);
    step(30);
    require(t.hits > 100 && t.bounds.max.x < 0 && t.bounds.max.z > 5);
    assert_near(t.bounds.min.y, 3, 1e-4);
    require(drops_within((pc_bounds){{0, 0, -99}, {99, 3, 99}}) > 200);
}

typedef struct landings {
    pc_drop drops[256];
    bool splashed[256];
    int count;
} landings;

static void note_landing(void *user, const pc_drop *drop, bool splashed) {
    landings *l = user;
    require(l->count < (int)PC_COUNT_OF(l->drops));
    l->drops[l->count] = *drop;
    l->splashed[l->count++] = splashed;
}

TEST(burst_and_ring_start_in_the_same_step_at_the_same_spot) {
    landings l = {0};
    let_it_rain(20, 0);
    step(1);
    pc_element_desc desc = water(PC_ELEMENT_RECTANGLE, 40, 9, 1);
    desc.catcher = (pc_catcher){.enabled = true, .hit = note_landing, .user = &l};
    add(desc);
    step(1);
    pc_side_moment moment = capture(1);
    require(l.count > 10 && moment.ring_count == (uint32_t)l.count);
    for (int i = 0; i < l.count; i++) {
        pc_vec3 spot = l.drops[i].position;
        require(spot.y == 0 && moment.rings[i].center.x == spot.x && moment.rings[i].center.z == spot.z);
        require(l.splashed[i] == (pc_splash_number(l.drops[i].diameter, -l.drops[i].velocity.y) > 57.7f));
        float age = moment.rings[i].age * 0.7f * powf(l.drops[i].diameter / PC_LARGE_DROP, 0.25f);
        int droplets = 0;
        for (uint32_t j = 0; j < moment.drop_count; j++) {
            const pc_drop *drop = &moment.drops[j].drop;
            droplets += fabsf(drop->position.x - drop->velocity.x * age - spot.x) < 1e-4f
                        && fabsf(drop->position.z - drop->velocity.z * age - spot.z) < 1e-4f && drop->velocity.y > 0;
        }
        require((droplets > 0) == l.splashed[i]);
    }
    require(capture(0).ring_count == 0);
}

TEST(only_the_wet_part_of_a_puddle_catches) {
    tally t = {0};
    pc_element_desc desc = water(PC_ELEMENT_ELLIPSE, 8, 8, 1);
    desc.wetting = (pc_wetting){.wetness = 0.25f};
    add_heard(desc, &t);
    let_it_rain(30, 0);
    step(120);
    assert_near(t.bounds.max.x, 1.9, 0.1);
    assert_near(t.bounds.min.z, 4.5 - 1.9, 0.1);
    assert_ok(pc_side_set_wetness(street.engine, street.side, 0, &err));
    t.hits = 0;
    step(60);
    require(t.hits == 0 && capture(1).ring_count == 0 && capture(1).element_count == 0);
}

int run_catcher_tests(void) {
    const struct CMUnitTest tests[] = {
        STREET_TEST(an_umbrella_shelters_only_its_own_depths_from_the_first_frame),
        STREET_TEST(a_roof_catches_only_rain_from_behind_the_street_line),
        STREET_TEST(a_roof_above_the_view_shelters_it_as_the_camera_pans),
        STREET_TEST(a_drop_stops_at_the_earliest_catcher),
        STREET_TEST(a_tie_goes_to_the_deeper_water),
        STREET_TEST(a_games_catcher_decides_where_drops_stop),
        STREET_TEST(burst_and_ring_start_in_the_same_step_at_the_same_spot),
        STREET_TEST(only_the_wet_part_of_a_puddle_catches),
    };
    return cmocka_run_group_tests_name("catchers", tests, NULL, NULL);
}
