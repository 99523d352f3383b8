// Values over time.
#include "fixture.h"

#define X "elements.a.position.x"
#define MOVING(manner) SIDE("'elements': [{'name': 'a', 'position': {'keys': [[1, [0, 5]], [3, [8, 7]]]" manner "}}]")

TEST(test_eases) {
    load(MOVING(""));
    require(value(X) == 0 && value_at(1.5, X) == 2 && element("a").position.y == 5.5f && value_at(4, X) == 8);
    load(MOVING(", 'ease': 'smooth'")); // 3t^2 - 2t^3 is 5/32 at a quarter.
    require(value_at(1.5, X) == 1.25 && value_at(2, X) == 4);
    load(MOVING(", 'ease': 'step'"));
    require(value_at(2.9, X) == 0 && value_at(3, X) == 8);
}

TEST(test_plays_and_offsets) {
    load(MOVING(", 'play': 'loop'"));
    require(value(X) == 4 && value_at(3.5, X) == 2 && value_at(5.5, X) == 2);
    load(MOVING(", 'play': 'ping_pong'"));
    require(value_at(3.5, X) == 6 && value_at(5.5, X) == 2);
    load(MOVING(", 'time_offset': 1.5"));
    require(value(X) == 2);
    load(SIDE("'elements': [{'time_offset': 1, 'children': [{'name': 'a', 'time_offset': 2,"
              "'position': {'x': {'keys': [[0, 0], [10, 10]]}, 'y': 4}}]}]"));
    require(value(X) == 3 && value_at(1, X) == 4 && element("a").position.y == 4);
}

TEST(test_every_type_can_be_keyed) {
    load(SIDE(
        "'weather': {'rain': {'keys': [[0, 10], [0.1, 10], [0.1, 0]]}}, "
        "'view': {'exposure': {'keys': [[0, 0], [2, 2]]}},"
        "'elements': [{'name': 'a', 'visible': {'keys': [[0, true], [1, false]]},"
        "'facing': {'keys': [[0, 'right'], [1, 'left']]}, 'color': {'keys': [[0, '#000000'], [1, '#ffffff']]},"
        "'rotation': {'keys': [[0, 0], [1, 360]]}, 'sheet': {'columns': 8, 'frame': {'keys': [[0, 0], [1, 5]]}}}]"));
    require(info().keyed_count == 7 && value_at(5 * PC_STEP, "weather.rain") == 10
            && value_at(0.1, "weather.rain") == 0);
    require(value_at(0.5, "elements.a.rotation") == 180 && info().side_view->exposure == 0.5f);
    pc_element_desc a = element("a");
    require(a.visible && a.facing == PC_FACING_RIGHT && a.color.g == 0.5f && a.sheet.frame == 2);
    require(value_at(1, "elements.a.visible") == 0 && element("a").facing == PC_FACING_LEFT);
}

TEST(test_time_between_steps) {
    load(MOVING(""));
    assert_ok(pc_scene_file_run_to(engine, file, 2.25 * PC_STEP, &err));
    uint64_t steps;
    assert_ok(pc_side_steps(engine, info().side, &steps, &err));
    require(steps == 3 && info().side_view->blend == 0.25f);
    assert_fails(pc_scene_file_run_to(engine, file, PC_STEP, &err), PC_ERROR_ARGUMENT, "cannot go back");
    assert_fails(pc_scene_file_run_to(engine, file, -1, &err), PC_ERROR_ARGUMENT, "the time is -1");

    load(SOLID("'nodes': [{'name': 'a', 'position': {'x': {'keys': [[0, 0], [1, 60]]}}}]"));
    assert_near(value_at(2.25 * PC_STEP, "nodes.a.position.x"), 2.25, 1e-6);
}

TEST(test_wrong_keys) {
#define RAIN(keys) SIDE("'weather': {'rain': " keys "}")
    refuse(RAIN("{}"), "weather.rain.keys is missing");
    refuse(RAIN("{'keys': []}"), "one or more");
    refuse(RAIN("{'keys': [[1]]}"), "keys[0] is a list of 1; it must be [time, value]");
    refuse(RAIN("{'keys': [[1, 0], [0, 1]]}"), "keys[1][0] is 0, which is before");
    refuse(RAIN("{'keys': [[0, 999]]}"), "keys[0][1] is 999");
    refuse(RAIN("{'keys': [[0, 1]], 'play': 'pingpong'}"), "the nearest is \"ping_pong\"");
    refuse(RAIN("{'keys': [[0, 1]], 'eas': 'step'}"), "the nearest is \"ease\"");
    refuse(SIDE("'view': {'width': {'keys': [[0, 1]]}}"), "view.width has keys, but it is fixed");
    refuse(SIDE("'wetness': {'keys': [[0, 'auto']]}"), "it must be a number");
    refuse(SIDE("'textures': {'a': {'seed': {'keys': [[0, 1]]}}}"), "textures.a.seed has keys, but it is fixed");
}

int test_keys(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(test_eases),
        SCENE_TEST(test_plays_and_offsets),
        SCENE_TEST(test_every_type_can_be_keyed),
        SCENE_TEST(test_time_between_steps),
        SCENE_TEST(test_wrong_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
