// Changing, hiding and destroying live bodies, by hand and from a scene file.
#include "yard.h"

#include "support/scene_text.h"

#include <petrichor/scene_file.h>

TEST(a_change_keeps_velocity_and_raises_no_event) {
    pc_element floor = add_floor();
    pc_element_desc desc = box(PC_BODY_DYNAMIC, 0, 0.5f, 1, 1);
    desc.anchor.x = 0.3f;
    desc.body.friction = 0;
    pc_element crate = add(desc);
    set_velocity(crate, 2, 0);
    step(5);
    for (int i = 0; i < 12; i++) {
        pc_element changed = i % 4 == 3 ? floor : crate;
        desc = get(changed);
        if (i % 4 == 0) desc.facing = desc.facing == PC_FACING_LEFT ? PC_FACING_RIGHT : PC_FACING_LEFT;
        if (i % 4 == 1) desc.color.r /= 2;
        if (i % 4 == 2) desc.body.density *= 2;
        if (i % 4 == 3) desc.body.friction /= 2;
        set(changed, desc);
        heard events = listen(crate, 3);
        require(events.touches == 0 && events.partings == 0 && pc_element_is(body_of(crate).ground, floor));
        assert_near(body_of(crate).velocity.x, 2, 1e-3);
    }
    assert_near(get(crate).position.x, 2 * 41 * PC_STEP, 1e-3);
}

static pc_element_desc tumble(bool meddles) {
    assert_ok(pc_side_create(street.engine, &street.desc, &street.side, &err));
    add_floor();
    pc_element top = {0};
    for (int i = 0; i < 120; i++) {
        if (i % 10 == 0) top = add(box(PC_BODY_DYNAMIC, 0.01f * (float)i, 3, 0.8f, 0.3f));
        if (meddles) {
            set(top, get(top));
            require(cast(0, 9, 0, -9).element.generation && body_of(top).mass > 0);
        }
        step(1);
    }
    step(60);
    return get(top);
}

TEST(round_trips_and_queries_change_nothing) {
    pc_element_desc alone = tumble(false), meddled = tumble(true);
    require(alone.position.x == meddled.position.x && alone.position.y == meddled.position.y);
    require(alone.rotation == meddled.rotation && alone.rotation != 0);
}

TEST(sleepers_notice_what_comes_and_goes) {
    pc_element floor = add_floor(), crate = add(box(PC_BODY_DYNAMIC, 0, 0.5f, 1, 1));
    step(120);
    pc_element_desc desc = box(PC_BODY_STATIC, 0, 0.5f, 3, 3);
    desc.body.sensor = true;
    pc_element sensor = add(desc);
    require(listen(sensor, 120).touches == 1);
    desc.size.x = 4;
    set(sensor, desc);
    require(listen(sensor, 120).partings == 0);
    assert_ok(pc_element_move(street.engine, sensor, (pc_vec2){9, 0}, 0, &err));
    require(listen(sensor, 120).partings == 1);
    pc_element_destroy(street.engine, floor);
    require(!body_of(crate).ground.generation && listen(crate, 30).partings == 1 && get(crate).position.y < 0);
}

TEST(hiding_ends_a_body_and_placing_keeps_its_speed) {
    pc_element floor = add_floor(), crate = add(box(PC_BODY_DYNAMIC, 0, 0.5f, 1, 1));
    step(5);
    assert_ok(pc_element_set_visible(street.engine, crate, false, &err));
    require(pc_element_is(cast(0, 9, 0, -9).element, floor) && listen(floor, 5).partings == 1);
    assert_fails(pc_body_get_state(street.engine, crate, &(pc_body_state){0}, &err), PC_ERROR_ARGUMENT, "hidden");
    assert_ok(pc_element_set_visible(street.engine, crate, true, &err));
    require(listen(floor, 5).touches == 1);
    set_velocity(crate, 6, 0);
    assert_ok(pc_element_move(street.engine, crate, (pc_vec2){20, 9}, 1, &err));
    step(10);
    assert_near(get(crate).position.x, 21, 1e-3);
    assert_near(get(crate).rotation, 1, 1e-5);
}

TEST(steady_steps_allocate_nothing) {
    add_pool(pc_liquid_water());
    for (int i = 0; i < 6; i++) add(box(PC_BODY_DYNAMIC, 0, (float)i * 0.3f, 2, 0.25f));
    step(300);
    long before = street.heap.requests;
    step(60);
    require(street.heap.requests == before);
}

static double read_path(pc_scene_file file, const char *path) {
    double value;
    assert_ok(pc_scene_file_get(street.engine, file, path, &value, &err));
    return value;
}

TEST(keys_carry_riders_and_leave_dynamic_bodies_where_they_are) {
    const char *text =
        "{\"version\": 1, \"kind\": \"side\", \"elements\": ["
        "{\"kind\": \"rectangle\", \"size\": [4, 1], \"body\": {\"kind\": \"kinematic\"},"
        " \"position\": {\"keys\": [[1, [0, -0.5]], [5, [4, 1.5]]], \"ease\": \"smooth\"}},"
        "{\"name\": \"rider\", \"kind\": \"rectangle\", \"position\": [0, 2], \"body\": {\"kind\": \"dynamic\"},"
        " \"emission\": {\"keys\": [[0, 0], [9, 1]]}}]}";
    pc_scene_file file = load_scene_text(street.engine, text);
    assert_ok(pc_scene_file_run_to(street.engine, file, 3, &err));
    assert_ok(pc_scene_file_set(street.engine, file, "elements.rider.body.friction", 0.9, &err));
    assert_ok(pc_scene_file_assign(street.engine, file, "elements.rider.color=#ff0000", &err));
    assert_ok(pc_scene_file_run_to(street.engine, file, 6, &err));
    assert_near(read_path(file, "elements.rider.position.x"), 4, 0.02);
    assert_near(read_path(file, "elements.rider.position.y"), 2.5, 0.01);
}

int run_change_tests(void) {
    const struct CMUnitTest tests[] = {
        STREET_TEST(a_change_keeps_velocity_and_raises_no_event),
        STREET_TEST(round_trips_and_queries_change_nothing),
        STREET_TEST(sleepers_notice_what_comes_and_goes),
        STREET_TEST(hiding_ends_a_body_and_placing_keeps_its_speed),
        STREET_TEST(steady_steps_allocate_nothing),
        STREET_TEST(keys_carry_riders_and_leave_dynamic_bodies_where_they_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
