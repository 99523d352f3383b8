// Overrides, sliders, and changes to a running world.
#include "fixture.h"

#include <math.h>
#include <string.h>

#define STREET                                                                                                  \
    "'weather': {'rain': {'keys': [[0, 0], [10, 10]]}, 'drops': 50}, 'textures': {'t': {'pattern': 'checker', " \
    "'width': 2}},"                                                                                             \
    "'elements': [{'name': 'walker', 'position': {'keys': [[0, [0, 0]], [10, [10, 10]]]}},"                     \
    "{'name': 'wall', 'kind': 'rectangle', 'wetting': {'wetness': 0.25}},"                                      \
    "{'name': 'road', 'kind': 'rectangle', 'water': true, 'wetting': {'wetness': 0.75}}]"

TEST(test_overrides_replace_values_and_keys) {
    static const struct {
        const char *assignment, *path;
        double at_one_second;
    } cases[] = {
        {"weather.rain=7", "weather.rain", 7},
        {"weather={\"wind\": -2}", "weather.wind", -2},
        {"night.haze={\"keys\": [[0, 0], [2, 1]]}", "night.haze", 0.5},
        {"elements.walker.position=3,4", "elements.walker.position.y", 4},
        {"elements.walker.position.x=3", "elements.walker.position.y", 1},
        {"elements.walker.facing=left", "elements.walker.facing", PC_FACING_LEFT},
        {"elements.wall.visible=0", "elements.wall.visible", 0},
        {"elements.wall.light=true", "elements.wall.light.kind", PC_LAMP_POINT},
        {"sky=#00ff00", "sky.g", 1},
        {"textures.t.cells=2", "textures.t.cells", 2},
    };
    for (size_t i = 0; i < PC_COUNT_OF(cases); i++) {
        assert_ok(try_load(SIDE(STREET), cases[i].assignment, &err));
        assert_near(value_at(1, cases[i].path), cases[i].at_one_second, 0);
    }
    assert_ok(try_load(SIDE(STREET), "elements.wall.text.string=1, 2=3", &err));
    assert_string_equal(element("wall").text.string, "1, 2=3");
}

TEST(test_wrong_paths) {
    static const char *const cases[][2] = {
        {"weather.rain", "must be PATH=VALUE"},
        {"wether.rain=1", "nothing there is called \"wether\"; the nearest is \"weather\""},
        {"weather.rian=1", "the nearest is \"rain\""},
        {"element.wall.depth=1", "the nearest is \"elements\""},
        {"elements.waker.depth=1", "the nearest is \"walker\""},
        {"elements.wall.light.rnge=1", "the nearest is \"range\""},
        {"elements.wall.position.z=1", "called \"z\""},
        {"elements.wall[1].depth=1", "called \"wall[1]\""},
        {"elements.wall=1", "stops short of a value"},
    };
    for (size_t i = 0; i < PC_COUNT_OF(cases); i++)
        assert_fails(try_load(SIDE(STREET), cases[i][0], &err), PC_ERROR_ARGUMENT, cases[i][1]);
    assert_fails(try_load(SIDE(STREET), "weather.rain=-1", &err), PC_ERROR_FORMAT, "override: weather.rain is -1");
    assert_fails(try_load(SIDE(STREET), "sky=[1,", &err), PC_ERROR_FORMAT, "truncated");
}

TEST(test_a_value_set_by_hand_wins_and_restarts_nothing) {
    load(SIDE(STREET));
    double wetness = value_at(1, "wetness");
    long requests = heap.requests;
    assert_ok(pc_scene_file_set(engine, file, "elements.walker.position.x", -2, &err));
    assert_ok(pc_scene_file_set(engine, file, "elements.wall.gloss", 0.5, &err));
    require(info().steps == 60 && value("wetness") == wetness && heap.requests == requests);
    require(value_at(2, "elements.walker.position.x") == -2 && element("walker").position.y == 2);

    pc_side_desc side; // What the game changes itself outlasts the keys of other values.
    assert_ok(pc_side_get(engine, info().side, &side, &err));
    side.camera.height = 3;
    assert_ok(pc_side_set(engine, info().side, &side, &err));
    require(value_at(3, "weather.rain") == 3 && value("camera.height") == 3);
    assert_ok(pc_scene_file_assign(engine, file, "elements.wall.texture=t", &err));
    require(element("wall").texture.generation != 0);
}

TEST(test_a_refused_change_changes_nothing) {
    load(SIDE(STREET));
    assert_fails(pc_scene_file_set(engine, file, "weather.rain", NAN, &err), PC_ERROR_ARGUMENT, "weather.rain is");
    assert_fails(pc_scene_file_set(engine, file, "weather.rain, night.haze", 5, &err), PC_ERROR_ARGUMENT,
                 "night.haze is 5");
    assert_fails(pc_scene_file_set(engine, file, "sky", 1, &err), PC_ERROR_ARGUMENT, "as in sky.r");
    assert_fails(pc_scene_file_set(engine, file, "textures.t.cells", 1, &err), PC_ERROR_ARGUMENT, "fixed");
    assert_fails(pc_scene_file_assign(engine, file, "weather={\"rain\": 50, \"wind\": 99}", &err), PC_ERROR_FORMAT,
                 "wind");
    require(value_at(1, "weather.rain") == 1);
    pc_scene_file_destroy(engine, file);
    assert_fails(pc_scene_file_step(engine, file, &err), PC_ERROR_HANDLE, "destroyed");
}

TEST(test_wetness_sets_every_wettable_element) {
    load(SIDE(STREET));
    assert_near(value("wetness"), 0.5, 1e-6);
    load(SIDE(STREET ", 'wetness': 1"));
    require(value("wetness") == 1);
    assert_ok(pc_scene_file_set(engine, file, "wetness", 0, &err));
    require(value("wetness") == 0 && value_at(2, "wetness") > 0);
}

TEST(test_sliders) {
    load(SIDE(STREET ", 'sliders': [{'path': 'weather.rain', 'max': 60}, {'path': 'weather.drops'},"
                     "{'label': 'Road', 'path': 'elements.road.visible, !elements.wall.visible'}]"));
    const pc_slider *sliders = info().sliders;
    require(info().slider_count == 3 && sliders[0].min == 0 && sliders[0].max == 60 && !sliders[0].is_switch);
    require(strcmp(sliders[0].unit, "mm/h") == 0 && strcmp(sliders[0].label, "weather.rain") == 0);
    require(sliders[1].step == 1 && sliders[2].is_switch && value(sliders[2].path) == 1);
    for (int on = 0; on < 2; on++) {
        assert_ok(pc_scene_file_set(engine, file, sliders[2].path, on, &err));
        require(element("road").visible == on && element("wall").visible != on);
    }
    refuse(SIDE("'sliders': [{}]"), "sliders[0]: \"path\" is missing");
    refuse(SIDE("'sliders': [{'path': 'night.haze', 'min': 1}]"), "min must be less");
    assert_fails(try_load(SIDE("'sliders': [{'path': 'night.haze', 'max': 2}]"), NULL, &err), PC_ERROR_ARGUMENT,
                 "haze is 2");
    assert_fails(try_load(SIDE("'sliders': [{'path': '!night.haze'}]"), NULL, &err), PC_ERROR_ARGUMENT, "not a flag");
}

TEST(test_the_camera_takes_the_shape_of_the_view) {
    pc_side_desc side;
    load(SIDE("'view': {'width': 30, 'height': 10}"));
    assert_ok(pc_side_get(engine, info().side, &side, &err));
    require(side.camera.aspect == 3);
    assert_ok(pc_scene_file_resize(engine, file, 8, 16, &err) && pc_side_get(engine, info().side, &side, &err));
    require(side.camera.aspect == 0.5f && info().side_view->width == 8);
}

int test_changes(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(test_overrides_replace_values_and_keys),
        SCENE_TEST(test_wrong_paths),
        SCENE_TEST(test_a_value_set_by_hand_wins_and_restarts_nothing),
        SCENE_TEST(test_a_refused_change_changes_nothing),
        SCENE_TEST(test_wetness_sets_every_wettable_element),
        SCENE_TEST(test_sliders),
        SCENE_TEST(test_the_camera_takes_the_shape_of_the_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
