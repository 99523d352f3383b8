#include "street.h"

#include <string.h>

static pc_element add_named(const char *name, pc_element parent) {
    pc_element_desc desc = rectangle(1, 0, 1, 1);
    desc.name = name;
    desc.parent = parent;
    return add(desc);
}

static uint32_t find(const char *name) {
    pc_element found;
    assert_ok(pc_element_find(street.engine, street.side, name, &found, &err));
    return found.slot;
}

static void assert_order(const char *initials) {
    pc_side_moment moment = capture(1);
    assert_int_equal(moment.element_count, strlen(initials));
    for (uint32_t i = 0; i < moment.element_count; i++) assert_int_equal(moment.elements[i].desc->name[0], initials[i]);
}

TEST(children_follow_their_parents) {
    pc_element_desc desc = shape(PC_ELEMENT_GROUP, 5, 1, 1, 1);
    desc.rotation = PC_PI / 2;
    desc.scale = (pc_vec2){2, 2};
    desc.depth = 0.25f;
    pc_element parent = add(desc), child = add_named("child", add_named("middle", parent));
    assert_near(state_of(child).position.x, 5, 1e-5);
    assert_near(state_of(child).position.y, 5, 1e-5);
    desc.rotation = 0;
    desc.facing = PC_FACING_LEFT;
    set(parent, desc);
    assert_near(state_of(child).position.x, 1, 1e-5);
    assert_near(state_of(child).depth, 0.25, 0);
}

TEST(the_tree_keeps_its_order_as_it_changes) {
    pc_element a = add_named("a", (pc_element){0}), b = add_named("b", (pc_element){0});
    pc_element c = add_named("c", a);
    add_named("d", b);
    assert_order("acbd");
    pc_element_desc desc = get(a);
    desc.parent = b;
    set(a, desc);
    assert_order("bacd");
    desc.visible = false;
    set(a, desc);
    assert_order("bd");
    pc_element_destroy(street.engine, a);
    pc_element_destroy(street.engine, a);
    assert_fails(pc_element_get(street.engine, c, &desc, &err), PC_ERROR_HANDLE, "destroyed");
    pc_side_destroy(street.engine, street.side);
    assert_fails(pc_element_get(street.engine, b, &desc, &err), PC_ERROR_HANDLE, "destroyed");
    assert_fails(pc_side_step(street.engine, street.side, &err), PC_ERROR_HANDLE, "destroyed");
}

TEST(elements_are_found_by_name_and_by_path) {
    pc_element first = add_named("torch", add_named("guard", (pc_element){0}));
    pc_element second = add_named("torch", add_named("arm", add_named("walker", (pc_element){0}))), none;
    require(find("torch") == first.slot && find("walker/torch") == second.slot);
    require(find("walker/arm/torch") == second.slot);
    assert_fails(pc_element_find(street.engine, street.side, "guard/arm", &none, &err), PC_ERROR_ARGUMENT, "guard/arm");
    assert_fails(pc_element_find(street.engine, street.side, "blowtorch", &none, &err), PC_ERROR_ARGUMENT,
                 "no element");
}

TEST(an_element_keeps_copies_of_what_it_points_to) {
    char name[] = "wire";
    pc_vec2 points[] = {{0, 0}, {1, 0}};
    pc_element_desc desc = shape(PC_ELEMENT_LINE, 0, 0, 1, 1);
    desc.name = name;
    desc.points = points;
    desc.point_count = 2;
    pc_element wire = add(desc);
    name[0] = 'f';
    points[1].x = 7;
    require(!strcmp(get(wire).name, "wire") && get(wire).points[1].x == 1);
    desc = get(wire);
    desc.name = "cable"; // Its other pointers are into the block that this replaces.
    set(wire, desc);
    require(get(wire).points[1].x == 1);
    desc = get(wire);
    desc.points = points;
    set(wire, desc);
    require(capture(1).elements[0].outline.max.x == 7);
}

#define assert_refused(change, code, words)                                                        \
    do {                                                                                           \
        pc_element_desc desc = get(element);                                                       \
        change;                                                                                    \
        assert_fails(pc_element_set(street.engine, element, &desc, &err), PC_ERROR_##code, words); \
    } while (0)

TEST(bad_descriptors_are_refused_with_the_cause) {
    pc_element element = add_named("a", (pc_element){0}), child = add_named("b", element), stranger;
    pc_element gone = add_named("c", element);
    pc_element_destroy(street.engine, gone);
    pc_side other;
    pc_element_desc plain = pc_element_defaults();
    assert_ok(pc_side_create(street.engine, &street.desc, &other, &err));
    assert_ok(pc_element_create(street.engine, other, &plain, &stranger, &err));
    const int32_t cells[] = {0, -1, 1};
    const pc_tiles ragged = {cells, 3, 2}, beyond = {cells, 3, 3};

    assert_refused(desc.stamp = 0, ARGUMENT, "pc_element_defaults");
    assert_refused(desc.position.x = NAN, ARGUMENT, "position.x");
    assert_refused(desc.parent = child, ARGUMENT, "under it");
    assert_refused(desc.parent = element, ARGUMENT, "itself");
    assert_refused(desc.parent = stranger, ARGUMENT, "another scene");
    assert_refused(desc.parent = gone, HANDLE, "element parent");
    assert_refused(desc.normal_map.generation = 9, HANDLE, "normal_map");
    assert_refused(desc.text.font.generation = 9, HANDLE, "text.font");
    assert_refused(desc.kind = PC_ELEMENT_POLYGON, ARGUMENT, "at least 3");
    assert_refused(desc.kind = PC_ELEMENT_LINE, ARGUMENT, "at least 2");
    assert_refused(desc.catcher.back = 1, ARGUMENT, "catcher.back");
    assert_refused((desc.kind = PC_ELEMENT_TEXT, desc.water.enabled = true), ARGUMENT, "water needs");
    assert_refused((desc.kind = PC_ELEMENT_SPRITE, desc.sheet.frame_count = 2), ARGUMENT, "reach cell 1");
    assert_refused((desc.kind = PC_ELEMENT_TILES, desc.tiles = ragged), ARGUMENT, "multiple");
    assert_refused((desc.kind = PC_ELEMENT_TILES, desc.tiles = beyond), ARGUMENT, "cells[2]");
    street.desc.weather.rain = -1;
    assert_fails(pc_side_set(street.engine, street.side, &street.desc, &err), PC_ERROR_ARGUMENT, "weather.rain");
}

TEST(moves_interpolate_but_flips_and_new_elements_do_not) {
    pc_element_desc desc = rectangle(0, 0, 1, 1);
    pc_element element = add(desc);
    step(1);
    desc.position.x = street.desc.camera.center.x = 4;
    desc.rotation = PC_PI / 2;
    set(element, desc);
    apply();
    require(capture(0.25f).elements[0].transform.origin.x == 4 && capture(0.25f).desc.camera.center.x == 4);
    add(desc);
    step(1);
    pc_side_moment moment = capture(0.5f);
    require(moment.elements[0].transform.origin.x == 2 && moment.desc.camera.center.x == 2);
    assert_near(moment.elements[0].transform.x.y, sqrt(0.5), 1e-5);
    require(moment.elements[1].transform.origin.x == 4);
    assert_near(moment.seconds, 1.5 / 60, 1e-9);
    step(1);
    require(capture(0).elements[0].transform.origin.x == 4);
    desc.rotation = 0;
    desc.facing = PC_FACING_LEFT;
    set(element, desc);
    step(1);
    require(capture(0.5f).elements[0].transform.x.x == -1);
}

TEST(a_sprite_loops_through_its_cells) {
    pc_element_desc desc = shape(PC_ELEMENT_SPRITE, 0, 0, 1, 1);
    desc.sheet.columns = 8;
    desc.sheet.frame = 2;
    desc.sheet.frame_count = 3;
    add(desc);
    for (int i = 0; i < 40; i++, step(1)) assert_int_equal(capture(1).elements[0].frame, 2 + i / 6 % 3);
}

TEST(children_inherit_how_water_shows_them) {
    pc_element_desc desc = pc_element_defaults();
    pc_element_desc marked = desc, child = desc, never = desc;
    marked.parent = add(desc);
    marked.reflection = (pc_reflection){true, 1.5f, {0.5f, 1, 1, 1}};
    marked.seen = PC_SEEN_IN_WATER;
    child.parent = never.parent = add(marked);
    child.reflection.tint.r = 0.5f;
    never.seen = PC_SEEN_DIRECTLY;
    add(child);
    add(never);
    pc_side_moment moment = capture(1);
    const pc_posed_element *root = &moment.elements[0], *leaf = &moment.elements[2];
    require(moment.element_count == 3 && !root->reflectable && root->base == PC_AUTO);
    require(leaf->reflectable && leaf->base == 1.5f && leaf->mirror_tint.r == 0.25f && leaf->seen == PC_SEEN_IN_WATER);
}

static bool build_and_run(pc_error *err) {
    const pc_vec2 points[] = {{0, 0}, {2, 0}, {1, 0.5f}, {1, 2}};
    pc_side_desc desc = pc_side_defaults();
    desc.weather.rain = 10;
    desc.weather.drops = 20;
    pc_element_desc puddle = water(PC_ELEMENT_ELLIPSE, 9, 9, 1), cover = roof(0, 3, 2);
    pc_side side;
    pc_element element;
    pc_side_moment moment;
    bool ok = pc_side_create(street.engine, &desc, &side, err)
              && pc_element_create(street.engine, side, &puddle, &element, err)
              && pc_element_create(street.engine, side, &cover, &element, err);
    cover.kind = PC_ELEMENT_POLYGON;
    cover.points = points;
    cover.point_count = PC_COUNT_OF(points);
    ok = ok && pc_element_set(street.engine, element, &cover, err) && pc_side_step(street.engine, side, err)
         && pc_side_splash(street.engine, side, (pc_vec2){0, -1}, 1, NULL, err)
         && pc_side_capture(street.engine, side, 1, &street.arena, &moment, err);
    pc_side_destroy(street.engine, side);
    return ok;
}

TEST(any_allocation_may_fail) {
    for (long refused = 1;; refused++) {
        street_tear_down(NULL);
        require(street.heap.live_blocks == 0);
        street_set_up(NULL);
        street.heap.refused_request = street.heap.requests + refused;
        pc_error err = {0};
        if (build_and_run(&err)) break;
        assert_int_equal(err.code, PC_ERROR_MEMORY);
        assert_true(build_and_run(NULL));
    }
    require(street.heap.requests < street.heap.refused_request);
}

int run_element_tests(void) {
    const struct CMUnitTest tests[] = {
        STREET_TEST(children_follow_their_parents),
        STREET_TEST(the_tree_keeps_its_order_as_it_changes),
        STREET_TEST(elements_are_found_by_name_and_by_path),
        STREET_TEST(an_element_keeps_copies_of_what_it_points_to),
        STREET_TEST(bad_descriptors_are_refused_with_the_cause),
        STREET_TEST(moves_interpolate_but_flips_and_new_elements_do_not),
        STREET_TEST(a_sprite_loops_through_its_cells),
        STREET_TEST(children_inherit_how_water_shows_them),
        STREET_TEST(any_allocation_may_fail),
    };
    return cmocka_run_group_tests_name("elements", tests, NULL, NULL);
}
