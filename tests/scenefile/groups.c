// Groups, repeats and the paths into them.
#include "fixture.h"

#include <stdio.h>
#include <string.h>

#define LAMP                                                                                                        \
    "'groups': {'lamp': {'size': [1, 4], 'depth': 0.5, 'children': [{'name': 'bulb', 'light': {'intensity': 7}}]}," \
    "'tall': {'use': 'lamp', 'size': {'y': 6}}},"

TEST(test_a_placement_overrides_only_its_own_copy) {
    load(SIDE(LAMP "'elements': [{'use': 'lamp'}, {'use': 'tall', 'name': 'b', 'depth': 0.25,"
                   "'children': [{'name': 'sign'}], 'set': {'bulb.light.range': 3, 'sign.visible': false}}]"));
    require(info().item_count == 5 && element("lamp").depth == 0.5f && element("lamp").size.y == 4);
    require(element("b").depth == 0.25f && element("b").size.x == 1 && element("b").size.y == 6);
    require(element("b/bulb").light.range == 3 && element("b/bulb").light.intensity == 7 && !element("b/sign").visible);
    require(element("lamp/bulb").light.range == pc_element_defaults().light.range);
}

TEST(test_repeats) {
    load(SIDE("'elements': [{'name': 'row', 'repeat': {'count': 3, 'step': [0, 2]}, 'children': [{'name': 'a',"
              "'position': {'x': {'keys': [[0, 1], [10, 11]]}},"
              "'repeat': {'count': 4, 'step': {'position.x': 10, 'size': [-0.25, 1]}, 'time_offset': 0.5}}]}]"));
    require(info().item_count == 15 && value("elements.row[2].position.y") == 4
            && value("elements[1].position.y") == 2);
    require(value("elements.row[1].a[3].position.x") == 32.5 && value_at(1, "elements.a[3].position.x") == 33.5);
    require(value("elements.a[3].size.x") == 0.25 && value("elements.a[3].size.y") == 4);
}

TEST(test_paths_find_every_match_and_prefer_fields) {
    load(SIDE(LAMP "'elements': [{'use': 'lamp', 'repeat': {'count': 2}},"
                   "{'name': 'pond', 'children': [{'name': 'water', 'depth': 0.25}]}]"));
    assert_ok(pc_scene_file_set(engine, file, "elements.bulb.light.color.g", 0.5, &err));
    require(value("elements.lamp[0].bulb.light.color.g") == 0.5 && value("elements.lamp[1]/bulb.light.color.g") == 0.5);
    require(value("elements.pond.water.depth") == 1 && value("elements.water.depth") == 0.25);
    require(value("elements.pond.water.position.x") == 0);
}

TEST(test_wrong_groups) {
    refuse(SIDE(LAMP "'elements': [{'use': 'lmap'}]"),
           "elements[0].use is \"lmap\", which is not among the groups; the nearest is \"lamp\"");
    refuse(SIDE(LAMP "'elements': [{'use': 'lamp', 'set': {'blub.depth': 1}}]"),
           "elements[0].set has blub.depth: nothing there is called \"blub\"; the nearest is \"bulb\"");
    refuse(SIDE(LAMP "'elements': [{'use': 'lamp', 'set': {'bulb.gloss': 2}}]"), "elements[0].set.bulb.gloss is 2");
    refuse(SIDE("'groups': {'unused': {'gloss': 2}}"), "groups.unused.gloss is 2");
    refuse(SIDE("'groups': {'a': {'repeat': {'count': 2}}}"), "groups.a.repeat is not a field");
    refuse(SIDE("'groups': {'a': {'use': 'b'}, 'b': {'children': [{'use': 'a'}]}}"), "places \"a\" within itself");
    refuse(SIDE("'elements': [{'repeat': {'count': 0}}]"), "repeat.count is 0");
    refuse(SIDE("'elements': [{'repeat': {}}]"), "repeat.count is missing");
    refuse(SIDE("'elements': [{'repeat': {'count': 3, 'step': {'gloss': 0.75}}}]"), "after 2 steps the value is 1.5");
    refuse(SIDE("'elements': [{'repeat': {'count': 2, 'step': {'visible': 1}}}]"), "not a value that can be added to");
}

TEST(test_expansion_is_bounded) {
    assert_fails(
        try_load(SIDE("'elements': [{'repeat': {'count': 100000}, 'children': [{'repeat': {'count': 100000}}]}]"), NULL,
                 &err),
        PC_ERROR_LIMIT, "too large");
    char text[8192] = "{'version': 1, 'kind': 'side', 'groups': {";
    for (int i = 0; i < 300; i++) snprintf(text + strlen(text), 64, "'%d': {'use': '%d'},", i, i + 1);
    snprintf(text + strlen(text), 64, "'300': {}}}");
    assert_fails(try_load(text, NULL, &err), PC_ERROR_LIMIT, "the limit on nesting");
    snprintf(text, 64, "{'version': 1, 'kind': 'side', 'elements': [{");
    for (int i = 0; i < 141; i++) snprintf(text + strlen(text), 64, "%s", i < 70 ? "'children': [{" : "}]");
    snprintf(text + strlen(text), 64, "}");
    assert_ok(try_load(text, NULL, &err)); // 70 levels of children are within the limit on nesting.
}

int test_groups(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(test_a_placement_overrides_only_its_own_copy),
        SCENE_TEST(test_repeats),
        SCENE_TEST(test_paths_find_every_match_and_prefer_fields),
        SCENE_TEST(test_wrong_groups),
        SCENE_TEST(test_expansion_is_bounded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
