// Colliders, parts, parents and rays.
#include "yard.h"

static pc_element_desc through(pc_element_kind kind, const pc_vec2 *points, uint32_t count) {
    pc_element_desc desc = box(PC_BODY_STATIC, 0, 0, 1, 1);
    desc.kind = kind;
    desc.points = points;
    desc.point_count = count;
    return desc;
}

static float resting_height(float x) {
    pc_element_desc desc = box(PC_BODY_DYNAMIC, x, 6, 0.2f, 0.2f);
    desc.body.upright = true;
    pc_element probe = add(desc);
    step(90);
    float y = get(probe).position.y - 0.1f;
    pc_element_destroy(street.engine, probe);
    return y;
}

TEST(a_concave_polygon_keeps_its_hollow_when_scaled_and_mirrored) {
    const pc_vec2 cup[] = {{-2, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 0.5f}, {-1, 0.5f}, {-1, 2}, {-2, 2}};
    pc_element_desc desc = through(PC_ELEMENT_POLYGON, cup, PC_COUNT_OF(cup));
    pc_element element = add(desc);
    const float heights[] = {2, 0.5f, 1};
    for (int i = 0; i < 3; i++) assert_near(resting_height(1.5f * (float)(i - 1)), heights[i], 0.005);
    desc.facing = PC_FACING_LEFT;
    desc.scale = (pc_vec2){2, 1.5f};
    set(element, desc);
    for (int i = 0; i < 3; i++) {
        assert_near(cast(3 * (float)(1 - i), 9, 3 * (float)(1 - i), -9).point.y, 1.5f * heights[i], 1e-4);
        assert_near(resting_height(3 * (float)(1 - i)), 1.5f * heights[i], 0.005);
    }
}

TEST(lines_and_ellipses_are_solid) {
    const pc_vec2 path[] = {{-9, 3}, {-6, 1}, {-4, 1}, {-3, 4}};
    pc_element_desc line = through(PC_ELEMENT_LINE, path, PC_COUNT_OF(path)), mound = box(PC_BODY_STATIC, 5, 0, 6, 2);
    line.thickness = 0.2f;
    mound.kind = PC_ELEMENT_ELLIPSE;
    add(line);
    add(mound);
    assert_near(resting_height(-5), 1.1, 0.005);
    assert_near(resting_height(5), 1, 0.005);
}

// A box with no friction, pressed against the floor and then the wall, keeps all of its speed along them.
TEST(a_tile_map_has_no_seams) {
    enum { SIDE = 24 };
    int32_t cells[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        int column = i % SIDE, row = i / SIDE;
        cells[i] =
            row == SIDE - 2 || (row == SIDE - 1 && column % 2) || column == 1 || (column == 0 && row % 2) ? 0 : -1;
    }
    for (int side = 1; side >= -1; side -= 2) {
        pc_element_desc map = box(PC_BODY_STATIC, (float)-side * 2, -2, 1, 1),
                        desc = box(PC_BODY_DYNAMIC, (float)side * 20, 0.4f, 0.8f, 0.8f);
        map.kind = PC_ELEMENT_TILES;
        map.tiles = (pc_tiles){cells, SIDE * SIDE, SIDE};
        map.anchor = (pc_vec2){0, 0};
        map.facing = side < 0 ? PC_FACING_LEFT : PC_FACING_RIGHT;
        desc.body.friction = 0;
        desc.body.upright = true;
        pc_element level = add(map), walker = add(desc);
        for (int i = 0; i < 240; i++) {
            set_velocity(walker, (float)-side * 4, -3);
            step(1);
            assert_near(body_of(walker).velocity.x, -side * 4, 1e-3);
        }
        for (int i = 0; i < 240; i++) {
            set_velocity(walker, (float)-side * 6, 4);
            step(1);
            assert_near(body_of(walker).velocity.y, 4 - 9.81 * PC_STEP, 1e-3);
        }
        assert_near(get(walker).position.x, side * 0.4, 0.005);
        assert_near(cast((float)side * 5, 5, (float)-side * 5, 5).normal.x, side, 1e-6);
        pc_element_destroy(street.engine, level);
        pc_element_destroy(street.engine, walker);
    }
}

TEST(a_capsule_walks_over_a_row_of_boxes) {
    for (int i = 0; i < 12; i++) add(box(PC_BODY_STATIC, (float)i, -0.5f, 1, 1));
    pc_element_desc desc = box(PC_BODY_DYNAMIC, 0, 0, 0.6f, 1.8f);
    desc.kind = PC_ELEMENT_GROUP;
    desc.anchor.y = desc.body.friction = 0;
    desc.body.collider = PC_COLLIDER_CAPSULE;
    desc.body.upright = true;
    pc_element walker = add(desc);
    assert_near(body_of(walker).mass, 500 * (0.6 * 1.2 + PC_PI * 0.09), 2);
    assert_near(body_of(walker).center.y, 0.9, 1e-4);
    for (int i = 0; i < 150; i++) {
        set_velocity(walker, 4, body_of(walker).velocity.y);
        step(1);
    }
    assert_near(get(walker).position.x, 10, 0.05);
    assert_near(get(walker).position.y, 0, 0.02);
}

TEST(parts_add_mass_and_raise_their_own_events) {
    add_floor();
    pc_element_desc group = box(PC_BODY_DYNAMIC, 0, 2, 1, 1), light = box(PC_BODY_PART, -1, 0, 1, 1);
    pc_element_desc heavy = box(PC_BODY_PART, 1, 0, 1, 1), feet = box(PC_BODY_PART, 0, -0.5f, 0.5f, 0.2f);
    group.kind = PC_ELEMENT_GROUP;
    heavy.body.density = 1500;
    feet.body.sensor = true;
    pc_element whole = light.parent = heavy.parent = feet.parent = add(group);
    add(light);
    pc_element weight = add(heavy), sensor = add(feet);
    assert_near(body_of(sensor).mass, 2000, 0.01);
    assert_near(body_of(whole).center.x, 0.5, 1e-5);
    require(listen(sensor, 90).touches == 1);
    assert_near(get(whole).position.y, 0.5, 0.005);
    pc_element_destroy(street.engine, weight);
    heard after = listen(sensor, 30);
    require(after.touches == 0 && after.partings == 0);
    assert_near(body_of(whole).center.x, -1, 0.01);
}

TEST(a_body_falls_straight_down_under_any_parent) {
    pc_element_desc parents[] = {shape(PC_ELEMENT_GROUP, 3, 4, 1, 1), box(PC_BODY_DYNAMIC, 9, 4, 1, 1)};
    parents[0].scale = (pc_vec2){2, -2};
    parents[0].facing = PC_FACING_LEFT;
    parents[0].rotation = parents[1].body.spin = 0.7f;
    parents[1].body.velocity = (pc_vec2){5, 5};
    for (size_t i = 0; i < PC_COUNT_OF(parents); i++) {
        pc_element_desc desc = box(PC_BODY_DYNAMIC, -2, 1, 1, 0.5f);
        desc.parent = add(parents[i]);
        desc.anchor = (pc_vec2){0, 0};
        desc.facing = PC_FACING_LEFT;
        desc.body.spin = 3;
        pc_element child = add(desc);
        pc_body_state start = body_of(child);
        assert_near(start.mass, i ? 250 : 1000, 0.01);
        step(60);
        assert_near(body_of(child).center.x, start.center.x, 1e-3);
        assert_near(body_of(child).center.y, start.center.y - 9.81 * 61 / 120, 1e-3);
    }
}

TEST(rays_need_no_step) {
    require(!cast(0, 0, 1, 1).element.generation);
    pc_element_desc desc = box(PC_BODY_DYNAMIC, 5, 0, 2, 2);
    desc.body.collider = PC_COLLIDER_CIRCLE;
    pc_element wall = add(box(PC_BODY_STATIC, 9, 0, 2, 9)), ball = add(desc);
    pc_body_hit hit = cast(0, 0.6f, 10, 0.6f);
    require(pc_element_is(hit.element, ball));
    assert_near(hit.share, 0.42, 1e-5);
    assert_near(hit.normal.x, -0.8, 1e-5);
    assert_near(hit.normal.y, 0.6, 1e-5);
    require(pc_element_is(cast(5, 0, 10, 0).element, wall));
    require(!cast(0, 0, 3.9f, 0).element.generation && !cast(5, 0, 5, 0).element.generation);
    assert_ok(pc_element_move(street.engine, ball, (pc_vec2){5, 3}, 0, &err));
    assert_near(cast(0, 0, 10, 0).point.x, 8, 1e-5);
}

int run_shape_tests(void) {
    const struct CMUnitTest tests[] = {
        STREET_TEST(a_concave_polygon_keeps_its_hollow_when_scaled_and_mirrored),
        STREET_TEST(lines_and_ellipses_are_solid),
        STREET_TEST(a_tile_map_has_no_seams),
        STREET_TEST(a_capsule_walks_over_a_row_of_boxes),
        STREET_TEST(parts_add_mass_and_raise_their_own_events),
        STREET_TEST(a_body_falls_straight_down_under_any_parent),
        STREET_TEST(rays_need_no_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
