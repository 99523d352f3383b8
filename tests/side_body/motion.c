// Bodies against the mechanics of a school book.
#include "yard.h"

static const float G = 9.81f;

TEST(a_body_falls_lands_and_is_seen_to_touch) {
    pc_element floor = add_floor(), crate = add(box(PC_BODY_DYNAMIC, 0, 5.5f, 2, 1));
    assert_near(body_of(crate).mass, 1000, 0.01);
    step(30);
    assert_near(body_of(crate).velocity.y, -G / 2, 1e-3);
    assert_near(get(crate).position.y, 5.5 - G / 8, 0.05); // Euler's steps are ahead by half of one.
    require(!body_of(crate).ground.generation);
    float drawn = capture(0.5f).elements[1].transform.origin.y;
    assert_near(drawn, get(crate).position.y + G / 2 * PC_STEP / 2, 1e-3);

    heard landing = listen(crate, 120);
    require(landing.touches == 1 && landing.partings == 0 && pc_element_is(landing.first.other, floor));
    assert_near(landing.first.speed, sqrtf(2 * G * 5), 0.3);
    assert_near(landing.first.normal.y, 1, 1e-4);
    assert_near(landing.first.point.y, 0, 0.02);
    assert_near(get(crate).position.y, 0.5, 0.003);
    require(pc_element_is(body_of(crate).ground, floor));
    set_velocity(crate, 0, 5);
    step(1);
    require(!body_of(crate).ground.generation);
}

TEST(friction_stops_a_slide_where_coulomb_says) {
    add_floor();
    pc_element_desc desc = box(PC_BODY_DYNAMIC, 0, 0.25f, 2, 0.5f);
    desc.body.velocity.x = 6;
    pc_element sled = add(desc);
    step(120);
    assert_near(get(sled).position.x, 36 / (2 * 0.5 * G), 0.1);
}

TEST(a_ball_bounces_and_rolls) {
    add_floor();
    pc_element_desc desc = box(PC_BODY_DYNAMIC, 0, 4.5f, 1, 1);
    desc.kind = PC_ELEMENT_ELLIPSE;
    desc.body.bounce = 0.5f;
    pc_element ball = add(desc);
    for (int steps = 0; !listen(ball, 1).touches; steps++) require(steps < 120); // It falls for 0.9 s.
    assert_near(body_of(ball).velocity.y, 0.5 * sqrtf(2 * G * 4), 0.15);
    step(240);
    set_velocity(ball, 3, 0);
    step(60);
    assert_near(body_of(ball).velocity.x, 2, 0.02); // A disc that starts to roll keeps two thirds.
    assert_near(body_of(ball).spin, -4, 0.05);
}

TEST(a_push_gives_speed_and_spin) {
    pc_element_desc desc = box(PC_BODY_DYNAMIC, 0, 0, 2, 1);
    desc.body.gravity_scale = 0;
    pc_element crate = add(desc);
    assert_ok(pc_body_push(street.engine, crate, (pc_vec2){0, 500}, (pc_vec2){1, 0}, &err));
    step(60);
    assert_near(get(crate).position.y, 0.5, 1e-3);
    assert_near(get(crate).rotation, 500 / (1000 * 5.0 / 12), 1e-3);
    desc = get(crate);
    desc.body.air_drag = 1;
    set(crate, desc);
    step(60);
    assert_near(body_of(crate).velocity.y, 0.5 * exp(-1), 0.005);
}

TEST(a_kinematic_body_carries_its_rider_however_it_is_moved) {
    pc_element lift = add(box(PC_BODY_KINEMATIC, 0, -0.5f, 4, 1)), rider = add(box(PC_BODY_DYNAMIC, 0, 0.25f, 1, 0.5f));
    for (int i = 1; i <= 120; i++) {
        assert_ok(pc_element_move(street.engine, lift, (pc_vec2){(float)i / 60, -0.5f}, 0, &err));
        step(1);
    }
    require(get(lift).position.x == 2);
    assert_near(get(rider).position.x, 2 - 1 / (2 * 0.5 * G), 0.02); // It slips until it has caught up.
    assert_near(body_of(rider).ground_velocity.x, 1, 1e-3);
    set_velocity(lift, 0, 1);
    step(60);
    assert_near(get(lift).position.y, 0.5, 1e-3);
    assert_near(get(rider).position.y, 1.25, 0.01);
}

TEST(sensors_and_filters_stop_nothing) {
    pc_element_desc gate = box(PC_BODY_STATIC, 0, 4, 4, 1), ghost = box(PC_BODY_STATIC, 0, 2, 4, 1);
    pc_element_desc falling = box(PC_BODY_DYNAMIC, 0, 6, 0.5f, 0.5f);
    gate.body.sensor = true;
    ghost.body.layers = 2;
    falling.body.meets = 1;
    add_floor();
    add(ghost);
    pc_element sensor = add(gate), crate = add(falling);
    heard passing = listen(sensor, 120);
    require(passing.touches == 1 && passing.partings == 1 && pc_element_is(passing.first.other, crate));
    assert_near(get(crate).position.y, 0.25, 0.005);
    require(pc_element_is(cast(0, 9, 0, -9).element, crate));
}

TEST(a_one_way_platform_holds_only_what_has_cleared_it) {
    add_floor();
    pc_element_desc shelf = box(PC_BODY_STATIC, 0, 2.9f, 4, 0.2f), desc = box(PC_BODY_DYNAMIC, 0, 0.9f, 0.6f, 1.8f);
    shelf.body.one_way = desc.body.upright = true;
    desc.body.collider = PC_COLLIDER_CAPSULE;
    pc_element platform = add(shelf), jumper = add(desc);
    for (int i = 0; i < 8; i++) { // Its head gets through, and its feet do not.
        set_velocity(jumper, 0, sqrtf(2 * G * (1.4f + 0.2f * (float)i)));
        require(listen(platform, 150).touches == 0);
        assert_near(get(jumper).position.y, 0.9, 0.01);
    }
    set_velocity(jumper, 0, 30);
    require(listen(platform, 420).touches == 1);
    assert_near(get(jumper).position.y, 3.9, 0.01);
    require(!cast(1, 1, 1, 5).element.generation && pc_element_is(cast(1, 5, 1, 1).element, platform));
}

TEST(a_fast_body_does_not_pass_through_a_thin_one) {
    pc_element_desc bullet = box(PC_BODY_DYNAMIC, -5.7f, 0, 0.1f, 0.1f), plate = box(PC_BODY_DYNAMIC, 0, 0, 0.1f, 4);
    bullet.body.fast = true;
    pc_element shot = add(bullet);
    add(plate);
    set_velocity(shot, 1000, 0);
    assert_near(body_of(shot).velocity.x, 120, 1e-3);
    step(10);
    assert_near(body_of(shot).velocity.x, 120 * 5 / 205.0, 0.1); // They move off together.
}

TEST(events_come_in_the_order_in_which_elements_were_made) {
    pc_element crates[5];
    for (int i = 0; i < 5; i++) crates[i] = add(box(PC_BODY_DYNAMIC, (float)(i * 3 % 5) * 2, 0.5f, 1, 1));
    pc_element floor = add_floor();
    step(1);
    const pc_side_event *events;
    uint32_t count;
    assert_ok(pc_side_events(street.engine, street.side, &events, &count, &err));
    require(count == 10);
    for (uint32_t i = 0; i < count; i++) require(pc_element_is(events[i].element, i % 2 ? floor : crates[i / 2]));
}

int run_motion_tests(void) {
    const struct CMUnitTest tests[] = {
        STREET_TEST(a_body_falls_lands_and_is_seen_to_touch),
        STREET_TEST(friction_stops_a_slide_where_coulomb_says),
        STREET_TEST(a_ball_bounces_and_rolls),
        STREET_TEST(a_push_gives_speed_and_spin),
        STREET_TEST(a_kinematic_body_carries_its_rider_however_it_is_moved),
        STREET_TEST(sensors_and_filters_stop_nothing),
        STREET_TEST(a_one_way_platform_holds_only_what_has_cleared_it),
        STREET_TEST(a_fast_body_does_not_pass_through_a_thin_one),
        STREET_TEST(events_come_in_the_order_in_which_elements_were_made),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
