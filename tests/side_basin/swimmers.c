// The events and the waves of what swims.
#include "pool.h"

typedef struct tally {
    int enters, stays, leaves;
    pc_side_event enter, stay, leave; // The latest of each.
} tally;

static void step_and_count(tally *t) {
    const pc_side_event *events;
    uint32_t count;
    step();
    assert_ok(pc_side_events(pool.engine, pool.side, &events, &count, &err));
    for (const pc_side_event *event = events; event < events + count; event++) {
        if (event->kind == PC_SIDE_EVENT_ENTER) t->enters++, t->enter = *event;
        if (event->kind == PC_SIDE_EVENT_IN_LIQUID) t->stays++, t->stay = *event;
        if (event->kind == PC_SIDE_EVENT_LEAVE) t->leaves++, t->leave = *event;
    }
}

static pc_element swimmer(float x, float y) {
    pc_element_desc desc = rectangle(x, y, 0.5f, 0.5f);
    desc.swims = true;
    return put(desc);
}

static tally carry(pc_element element, pc_vec2 from, pc_vec2 velocity, int steps) {
    tally t = {0};
    for (int i = 0; i <= steps; i++) {
        float seconds = (float)(i * PC_STEP);
        move(element, from.x + velocity.x * seconds, from.y + velocity.y * seconds);
        step_and_count(&t);
    }
    return t;
}

TEST(a_dive_is_reported_with_its_place_speed_width_and_harm) {
    pool.water.basin.liquid.harm = 3;
    apply();
    pc_element box = swimmer(1, 0.52f);
    tally down = carry(box, (pc_vec2){1, 0.52f}, (pc_vec2){0, -3}, 9);
    require(down.enters == 1 && down.stays == 4 && down.leaves == 0 && particles() > 0 && height_at(1) < -0.02f);
    assert_memory_equal(&down.enter.element, &box, sizeof box);
    assert_memory_equal(&down.enter.other, &pool.basin, sizeof box);
    assert_near(down.enter.point.x, 1, 1e-5);
    assert_near(down.enter.point.y, 0, 1e-5);
    assert_near(down.enter.speed, 3, 1e-3);
    assert_near(down.enter.width, 0.5, 1e-5);
    assert_near(down.enter.submerged, 0.03 / 0.5, 1e-3);
    require(down.enter.harm == 3 && down.stay.harm == 3);

    require(carry(box, (pc_vec2){1, -1}, (pc_vec2){0, 0}, 900).stay.submerged == 1);
    tally up = carry(box, (pc_vec2){1, -1}, (pc_vec2){0, 4}, 24);
    require(up.enters == 0 && up.leaves == 1 && up.leave.submerged == 0 && height_at(1) > 0.01f);
    assert_near(up.leave.speed, 4, 1e-3);
}

TEST(starting_inside_or_being_put_there_makes_no_splash) {
    pc_element box = swimmer(0, 0);
    tally t = carry(box, (pc_vec2){0, 0}, (pc_vec2){0, 0}, 30);
    require(t.enters == 1 && t.enter.speed == 0 && t.stays == 31 && particles() == 0 && swell(-4, 4) == 0);
    assert_near(t.stay.submerged, 0.5, 1e-4);
    t = carry(box, (pc_vec2){0, 50}, (pc_vec2){0, 0}, 1);
    require(t.leaves == 1 && t.leave.speed == 0 && particles() == 0);
}

TEST(a_bullet_through_a_shallow_pool_splashes_once) {
    pool.water.size.y = 0.3f;
    apply();
    tally t = carry(swimmer(0, 2.3f), (pc_vec2){0, 2.3f}, (pc_vec2){0, -100}, 8);
    require(t.enters == 1 && t.stays == 1 && t.leaves == 1 && particles() > 0 && particles() < 200);
    assert_near(t.enter.speed, 100, 0.01);
    require(swell(-4, 4) > 0.05f && swell(-4, 4) < 0.3f);
}

TEST(a_point_swims_too_and_a_way_in_by_the_wall_is_quiet) {
    pc_element_desc point = pc_element_defaults();
    point.swims = true;
    tally t = carry(put(point), (pc_vec2){-4.5f, -1}, (pc_vec2){3, -0.5f}, 30);
    require(t.enters == 1 && t.stay.submerged == 1 && particles() == 0);
}

TEST(moving_along_the_surface_heaps_water_in_front) {
    carry(swimmer(-2, 0), (pc_vec2){-2, 0}, (pc_vec2){1.5f, 0}, 30);
    require(height_at(-0.8f) > 0.005f && height_at(-1.3f) < -0.005f && particles() == 0);
}

TEST(skimming_the_surface_does_not_chatter) {
    pc_element box = swimmer(0, 0.25f);
    tally t = {0};
    for (int i = 0; i < 200; i++) {
        move(box, 0, 0.25f + 0.02f * sinf((float)i / 5));
        step_and_count(&t);
    }
    require(t.enters == 1 && t.leaves == 0);
}

// The game's own physics, on the buoyancy functions, with a quarter of their usual drag.
TEST(a_floating_box_enters_once_and_comes_to_rest) {
    const float sides[] = {0.1f, 0.5f, 2}, seconds = (float)PC_STEP;
    for (size_t i = 0; i < PC_COUNT_OF(sides); i++) {
        pc_floater body = pc_floater_defaults();
        body.center.y = sides[i] * 0.7f;
        body.linear_drag /= 4;
        pc_element_desc desc = rectangle(0, body.center.y, sides[i], sides[i]);
        desc.swims = true;
        pc_element box = put(desc);
        tally t = {0};
        for (int j = 0; j < 3600; j++) {
            pc_liquid_surface now = surface();
            float lift = pc_buoyancy_of_box(&now, &body, (pc_vec2){sides[i] / 2, sides[i] / 2}).force.y;
            body.velocity.y += (lift / body.mass - body.gravity) * seconds;
            body.center.y += body.velocity.y * seconds;
            move(box, 0, body.center.y);
            step_and_count(&t);
        }
        require(t.enters == 1 && t.leaves == 0);
        assert_near(body.center.y, 0, 1e-3);
        assert_near(swell(-4, 4), 0, 1e-3);
        pc_element_destroy(pool.engine, box);
        step();
    }
}

TEST(rigid_bodies_splash_once_and_come_to_rest) {
    if (!pc_bodies_available()) skip();
    pc_element_desc crate = rectangle(0, 1, 0.6f, 0.4f);
    crate.body.kind = PC_BODY_DYNAMIC;
    for (int i = 0; i < 3; i++) {
        crate.position = (pc_vec2){(float)i - 1, 1 + (float)i};
        crate.body.density = 400 + 200 * (float)i;
        put(crate);
    }
    tally t = {0};
    for (int i = 0; i < 3600; i++) step_and_count(&t);
    require(t.enters == 3 && t.leaves == 0);
    assert_near(t.enter.speed, sqrt(2 * 9.81 * 2.8), 0.3);
    assert_near(t.stay.submerged, 0.8, 0.016);
    assert_near(swell(-4, 4), 0, 1e-3);
}

TEST(hiding_or_destroying_either_party_ends_it) {
    tally t = {0};
    pc_element first = swimmer(0, -1);
    swimmer(1, -1);
    step_and_count(&t);
    pc_element_destroy(pool.engine, first);
    step_and_count(&t);
    require(t.enters == 2 && t.leaves == 1);
    assert_memory_equal(&t.leave.element, &first, sizeof first);
    for (int shows = 0; shows < 2; shows++) {
        pool.water.visible = shows;
        apply();
        step_and_count(&t);
        step_and_count(&t);
        require(t.enters == 2 + shows && t.leaves == 2);
    }
    pc_element_destroy(pool.engine, pool.basin);
    step_and_count(&t);
    step_and_count(&t);
    require(t.enters == 3 && t.leaves == 3 && t.stays == 5);
}

TEST(a_swimmer_can_be_in_two_basins) {
    pc_element_desc lava = pool.water;
    lava.position.x = 8;
    lava.basin.liquid = pc_liquid_lava();
    put(lava);
    tally t = carry(swimmer(4, -1), (pc_vec2){4, -1}, (pc_vec2){0, 0}, 2);
    require(t.enters == 2 && t.stays == 6 && t.stay.harm == lava.basin.liquid.harm);
    assert_near(t.stay.submerged, 0.5, 1e-4);
}

TEST(a_crowd_falls_in_without_allocating) {
    enum { CROWD = 300 };
    pc_element crowd[CROWD];
    for (int i = 0; i < CROWD; i++) crowd[i] = swimmer(0, 1);
    splash(0, 1, -1);
    step();
    long requests = pool.heap.requests;
    for (int j = 0; j < 20; j++) {
        for (int i = 0; i < CROWD; i++) move(crowd[i], (float)i / 100, 1 - 0.1f * (float)j);
        step();
        require(swell(-4, 4) <= 1.001f);
    }
    assert_int_equal(pool.heap.requests, requests);
}

TEST(a_failed_allocation_can_be_tried_again) {
    for (long refused = 1, reached = 1; reached; refused++) {
        pool_tear_down(NULL);
        require(pool_set_up(NULL) == 0);
        pc_element box = swimmer(0, 0.3f);
        pool.heap.refused_request = pool.heap.requests + refused;
        pc_side_step(pool.engine, pool.side, NULL);
        move(box, 0, 0.2f);
        pc_side_step(pool.engine, pool.side, NULL);
        reached = pool.heap.requests >= pool.heap.refused_request;
        pool.heap.refused_request = 0;
        tally t = carry(box, (pc_vec2){0, 0.2f}, (pc_vec2){0, 0}, 1);
        require(t.stays == 2 && t.leaves == 0);
    }
}

int run_swimmer_tests(void) {
    const struct CMUnitTest tests[] = {
        POOL_TEST(a_dive_is_reported_with_its_place_speed_width_and_harm),
        POOL_TEST(starting_inside_or_being_put_there_makes_no_splash),
        POOL_TEST(a_bullet_through_a_shallow_pool_splashes_once),
        POOL_TEST(a_point_swims_too_and_a_way_in_by_the_wall_is_quiet),
        POOL_TEST(moving_along_the_surface_heaps_water_in_front),
        POOL_TEST(skimming_the_surface_does_not_chatter),
        POOL_TEST(a_floating_box_enters_once_and_comes_to_rest),
        POOL_TEST(rigid_bodies_splash_once_and_come_to_rest),
        POOL_TEST(hiding_or_destroying_either_party_ends_it),
        POOL_TEST(a_swimmer_can_be_in_two_basins),
        POOL_TEST(a_crowd_falls_in_without_allocating),
        POOL_TEST(a_failed_allocation_can_be_tried_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
