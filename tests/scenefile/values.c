// Values, and the messages about wrong ones.
#include "fixture.h"

#include "side/fields.h"

#include <math.h>

TEST(test_values_reach_the_engine) {
    load(SIDE("'seed': 4294967295, 'weather': {'rain': 12.5}, 'camera': {'center': {'x': 3}}, 'elements': [{"
              "'name': 'a', 'comment': 'x', 'kind': 'polygon', 'points': [[0, 0], [2, 0], [1, 3]], 'rotation': 90,"
              "'facing': 'left', 'flat': true, 'light': {'spread': 90}, 'wetting': {'dry_rate': 'auto'}},"
              "{'name': 'b', 'kind': 'tiles', 'tiles': {'cells': [0, -1], 'columns': 2}, 'text': {'string': 'é'}}]"));
    pc_side_desc side;
    assert_ok(pc_side_get(engine, info().side, &side, &err));
    require(side.seed == UINT32_MAX && side.weather.rain == 12.5f
            && side.weather.gusts == pc_side_defaults().weather.gusts);
    require(side.camera.center.x == 3 && side.camera.center.y == pc_side_defaults().camera.center.y);
    pc_element_desc a = element("a"), b = element("b");
    require(a.kind == PC_ELEMENT_POLYGON && a.point_count == 3 && a.points[2].y == 3 && a.flat);
    require(a.facing == PC_FACING_LEFT && a.wetting.dry_rate == PC_AUTO);
    assert_near(a.rotation, M_PI / 2, 1e-7);
    require(value("elements.a.rotation") == 90);
    require(b.tiles.count == 2 && b.tiles.cells[1] == -1);
    assert_string_equal(b.text.string, "é");
}

// By IEC 61966-2-1, the byte 0x80 is 0.21586 of white. Alpha is not encoded.
TEST(test_colours) {
    load(SIDE("'elements': [{'name': 'a', 'color': '#FF800080'}, {'name': 'b', 'color': [0.5, 2, 0]}]"));
    pc_rgba a = element("a").color, b = element("b").color;
    require(a.r == 1 && a.b == 0 && b.r == 0.5f && b.g == 2 && b.a == 1);
    assert_near(a.g, 0.21586, 1e-5);
    assert_near(a.a, 128 / 255.0, 1e-7);
}

TEST(test_giving_a_role_turns_it_on) {
    load(SIDE("'elements': [{'name': 'a', 'kind': 'ellipse', 'water': {'depth': 0.5}, 'reflection': true, 'light': {},"
              "'catcher': false, 'wetting': {'enabled': false}}, {'name': 'b', 'light': {'kind': 'cone'}}]"));
    pc_element_desc a = element("a");
    require(a.water.enabled && a.reflection.enabled && !a.catcher.enabled && !a.wetting.enabled);
    require(a.light.kind == PC_LAMP_POINT && element("b").light.kind == PC_LAMP_CONE && info().light_count == 2);
}

TEST(test_mistakes_name_their_place) {
    static const char *const cases[][2] = {
        {SIDE("'wether': {}"), "scene.json: wether is not a field; the nearest is \"weather\""},
        {SIDE("'wetnes': 1"), "the nearest is \"wetness\""},
        {SIDE("'weather': {'rian': 1}"), "weather.rian is not a field; the nearest is \"rain\""},
        {SIDE("'camera': {'aspect': 1}"), "camera.aspect is not a field"},
        {SIDE("'weather': {'rain': 301}"), "weather.rain is 301; it must be from 0 to 300 mm/h"},
        {SIDE("'weather': {'rain': '3'}"), "weather.rain is \"3\"; it must be a number"},
        {SIDE("'weather': {'rain': 'auto'}"), "it must be a number"},
        {SIDE("'weather': {'rain': null}"), "weather.rain is null"},
        {SIDE("'weather': {'drops': 1.5}"), "a whole number"},
        {SIDE("'weather': []"), "weather is a list of 0; it must be an object, with fields such as \"rain\""},
        {SIDE("'sky': '#12345'"), "sky is \"#12345\"; it must be \"#rrggbb\""},
        {SIDE("'sky': '#11223344'"), "it must be \"#rrggbb\" or a list of 3"},
        {SIDE("'sky': [1, -1, 0]"), "sky[1] is -1"},
        {SIDE("'sky': {'x': 1}"), "sky.x is not a field"},
        {SIDE("'elements': [{'color': [1, 1, 1, 2]}]"), "elements[0].color[3] is 2; it must be from 0 to 1"},
        {SIDE("'elements': [{'kind': 'elipse'}]"), "the nearest is \"ellipse\""},
        {SIDE("'elements': [{'visible': 1}]"), "true or false"},
        {SIDE("'elements': [{'childern': []}]"), "the nearest is \"children\""},
        {SIDE("'elements': [{'points': [[0, 0], [1]]}]"), "elements[0].points[1] is a list of 1"},
        {SIDE("'elements': [{'name': 'a.b'}]"), "which paths use"},
        {SIDE("'elements': [3]"), "elements[0] is 3; it must be an object"},
        {SIDE("'elements': [{}, {'children': [{'children': [{'children': [{'children': [{'light': {'spread': "
              "91}}]}]}]}]}]"),
         "elements[1].children[0].children[0].children[0].children[0].light.spread is 91; it must be from 0 to 90 "
         "degrees"},
        {SIDE("'nodes': []"), "nodes is not a field"},
        {SOLID("'view': {'viewpoint': 'node'}"), "view: the viewpoint is \"node\""},
        {"{'kind': 'side'}", "version is missing"},
        {"{'version': 0.5, 'kind': 'side'}", "version is 0.5"},
        {"{'version': '1', 'kind': 'side'}", "version is \"1\"; it must be the number 1"},
        {"{'version': 1}", "kind is missing"},
        {"[]", "not an object"},
        {"{\r\n'version': 1,\r\n  ]", "line 3, column 3"},
        {SIDE("'seed': 1, 'seed': 2"), "duplicate"},
    };
    for (size_t i = 0; i < PC_COUNT_OF(cases); i++) refuse(cases[i][0], cases[i][1]);
    assert_fails(try_load("{'new': 1, 'version': 2}", NULL, &err), PC_ERROR_UNSUPPORTED,
                 "version 2 of the scene format");
    assert_fails(try_load(SIDE("'elements': [{'name': 'a', 'children': [{}, {'kind': 'polygon'}]}]"), NULL, &err),
                 PC_ERROR_ARGUMENT, "scene.json: elements.a.children[1]: ");
    require(!try_load("{", NULL, NULL) && file.generation == 0);
}

TEST(test_a_byte_order_mark_and_crlf_are_fine) {
    load("\xef\xbb\xbf" SIDE("\r\n'seed': 7\r\n") "\r\n");
    require(value("seed") == 7);
}

TEST(test_tables_validate_descriptors) {
    pc_element_desc desc = pc_element_defaults();
    assert_ok(pc_fields_check(&pc_element_fields, &desc, "element", &err));
    desc.light.color.g = NAN;
    assert_fails(pc_fields_check(&pc_element_fields, &desc, "element", &err), PC_ERROR_ARGUMENT,
                 "element light.color.g is");
    desc.point_count = 1;
    assert_fails(pc_fields_check(&pc_element_fields, &desc, "element", &err), PC_ERROR_ARGUMENT, "points is NULL");
    desc.points = &(pc_vec2){0, INFINITY};
    assert_fails(pc_fields_check(&pc_element_fields, &desc, "element", &err), PC_ERROR_ARGUMENT, "points[0] is inf");
    load(SIDE("'mirror': {'squash': 0.05}")); // A bound that is no float.
}

int test_values(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(test_values_reach_the_engine),
        SCENE_TEST(test_colours),
        SCENE_TEST(test_giving_a_role_turns_it_on),
        SCENE_TEST(test_mistakes_name_their_place),
        SCENE_TEST(test_a_byte_order_mark_and_crlf_are_fine),
        SCENE_TEST(test_tables_validate_descriptors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
