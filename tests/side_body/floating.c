// Bodies in basins, against Archimedes.
#include "yard.h"

static pc_element drop(float x, float y, float width, float height, float density, pc_float_form form) {
    pc_element_desc desc = box(PC_BODY_DYNAMIC, x, y, width, height);
    desc.body.density = density;
    desc.body.floats = form;
    return add(desc);
}

TEST(density_decides_between_floating_hanging_and_sinking) {
    pc_element pool = add_pool(pc_liquid_water()), half[2], hanging[2], stone[2];
    for (pc_float_form form = PC_FLOAT_BY_AREA; form <= PC_FLOAT_BY_BOX; form++) {
        float x = form ? 2 : -10;
        half[form] = drop(x, 1, 2, 1, 500, form);
        hanging[form] = drop(x + 4, -5, 1, 1, 1000, form);
        stone[form] = drop(x + 8, -5, 1, 1, 1100, form);
    }
    pc_element unaware = drop(13, -1, 1, 1, 500, PC_FLOAT_NEVER);
    step(900);
    pc_liquid_surface surface;
    assert_ok(pc_basin_get_surface(street.engine, pool, &surface, &err));
    for (int i = 0; i < 2; i++) {
        pc_vec2 at = get(half[i]).position;
        assert_near(at.y, pc_liquid_surface_height(&surface, at.x), 0.01); // 2% of the half that is under.
        assert_near(get(hanging[i]).position.y, -5, 0.01);
        require(get(stone[i]).position.y < -10);
    }
    require(get(unaware).position.y < -100);
}

TEST(a_plank_dropped_nearly_on_end_lies_flat) {
    add_pool(pc_liquid_water());
    pc_element planks[] = {drop(-5, 2, 2, 0.15f, 500, PC_FLOAT_BY_AREA), drop(5, 2, 2, 0.15f, 500, PC_FLOAT_BY_BOX)};
    for (int i = 0; i < 2; i++)
        assert_ok(pc_element_move(street.engine, planks[i], get(planks[i]).position, 1.52f, &err));
    step(900);
    for (int i = 0; i < 2; i++) assert_near(sinf(get(planks[i]).rotation), 0, 0.01);
}

TEST(a_ball_and_a_raft_of_parts_displace_their_weight) {
    pc_element pool = add_pool(pc_liquid_water());
    pc_element_desc ball = box(PC_BODY_DYNAMIC, -8, 1, 1, 1), raft = box(PC_BODY_DYNAMIC, 4, 1, 1, 1);
    pc_element_desc hull = box(PC_BODY_PART, 0, 0, 4, 1), load = box(PC_BODY_PART, 0, 0.75f, 1, 0.5f);
    ball.kind = PC_ELEMENT_ELLIPSE;
    raft.kind = PC_ELEMENT_GROUP;
    raft.facing = PC_FACING_LEFT;
    hull.body.density = 250;
    load.body.density = 2000;
    pc_element round = add(ball), whole = hull.parent = load.parent = add(raft);
    add(hull);
    add(load);
    step(900);
    assert_near(get(round).position.y, 0, 0.01);
    assert_near(get(whole).position.y, 0, 0.01);
    const pc_side_event *events;
    uint32_t count;
    assert_ok(pc_side_events(street.engine, street.side, &events, &count, &err));
    require(count == 2 && pc_element_is(events[1].element, whole) && pc_element_is(events[1].other, pool));
}

static int count_bobs(pc_liquid liquid) {
    pc_element pool = add_pool(liquid), crate = drop(0, 1, 1.2f, 0.8f, liquid.density / 2, PC_FLOAT_BY_AREA);
    int bobs = 0;
    bool was_low = false;
    for (int i = 0; i < 600; i++) {
        step(1);
        pc_liquid_surface surface; // Following the hollow of its own splash is not a bob.
        assert_ok(pc_basin_get_surface(street.engine, pool, &surface, &err));
        bool is_low = get(crate).position.y < pc_min(pc_liquid_surface_height(&surface, 0), 0) - 0.04f;
        bobs += is_low && !was_low;
        was_low = is_low;
    }
    assert_near(get(crate).position.y, 0, 0.03);
    pc_element_destroy(street.engine, crate);
    pc_element_destroy(street.engine, pool);
    return bobs;
}

TEST(a_crate_bobs_in_water_and_not_in_lava) {
    assert_in_range(count_bobs(pc_liquid_water()), 2, 3);
    assert_int_equal(count_bobs(pc_liquid_lava()), 0);
}

TEST(a_body_at_100_metres_a_second_gives_no_blow_up) {
    pc_element pool = add_pool(pc_liquid_water()), bodies[6];
    add(box(PC_BODY_STATIC, 0, -20.5f, 40, 1));
    const float densities[] = {20, 500, 8000};
    for (int i = 0; i < 6; i++) {
        bodies[i] = drop(4 * (float)i - 10, 3, 1, 0.3f, densities[i / 2], i % 2 ? PC_FLOAT_BY_BOX : PC_FLOAT_BY_AREA);
        assert_ok(pc_body_set_velocity(street.engine, bodies[i], (pc_vec2){0, -100}, 20, &err));
    }
    for (int i = 0; i < 1200; i++) {
        step(1);
        for (int k = 0; k < 6; k++) require(fabsf(body_of(bodies[k]).velocity.y) < 101);
    }
    for (int i = 0; i < 6; i++) {
        assert_near(get(bodies[i]).position.y, i < 4 ? 0 : -19.7, 0.25);
        assert_near(body_of(bodies[i]).velocity.y, 0, 0.05);
    }
    pc_liquid_surface surface;
    assert_ok(pc_basin_get_surface(street.engine, pool, &surface, &err));
    for (uint32_t i = 0; i < surface.count; i++) assert_near(surface.heights[i], 0, 0.02);
}

int run_floating_tests(void) {
    const struct CMUnitTest tests[] = {
        STREET_TEST(density_decides_between_floating_hanging_and_sinking),
        STREET_TEST(a_plank_dropped_nearly_on_end_lies_flat),
        STREET_TEST(a_ball_and_a_raft_of_parts_displace_their_weight),
        STREET_TEST(a_crate_bobs_in_water_and_not_in_lava),
        STREET_TEST(a_body_at_100_metres_a_second_gives_no_blow_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
