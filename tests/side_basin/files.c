// Liquids by name, in scene files.
#include "pool.h"

#include <stdio.h>

static pc_scene_file file;

static bool load(const char *liquid, const char *override, pc_error *err) {
    char text[512];
    snprintf(text, sizeof text,
             "{\"version\": 1, \"kind\": \"side\", \"elements\": "
             "[{\"name\": \"pit\", \"kind\": \"rectangle\", \"basin\": {\"liquid\": %s}}]}",
             liquid);
    test_path path = write_text("liquid.json", text);
    pc_scene_file_desc desc = pc_scene_file_defaults();
    desc.path = path.text;
    desc.overrides = &override;
    desc.override_count = override != NULL;
    pc_scene_file_destroy(pool.engine, file);
    return pc_scene_file_load(pool.engine, &desc, &file, err);
}

static void expect(pc_liquid expected, float harm) {
    pc_scene_file_info info;
    pc_element pit;
    pc_element_desc desc;
    assert_ok(pc_scene_file_step(pool.engine, file, &err) && pc_scene_file_describe(pool.engine, file, &info, &err)
              && pc_element_find(pool.engine, info.side, "pit", &pit, &err)
              && pc_element_get(pool.engine, pit, &desc, &err));
    expected.harm = harm;
    assert_memory_equal(&desc.basin.liquid, &expected, sizeof expected);
}

TEST(a_preset_comes_first_and_other_members_change_it) {
    assert_ok(load("\"lava\"", NULL, &err));
    expect(pc_liquid_lava(), pc_liquid_lava().harm);
    assert_ok(load("{\"harm\": 3, \"preset\": \"lava\"}", NULL, &err));
    expect(pc_liquid_lava(), 3);
    assert_ok(load("{\"harm\": 4}", NULL, &err));
    expect(pc_liquid_water(), 4);
}

TEST(a_preset_can_be_assigned_and_replaces_keys) {
    assert_ok(load("{\"harm\": {\"keys\": [[0, 5], [1, 6]]}}", "elements.pit.basin.liquid=toxic", &err));
    expect(pc_liquid_toxic(), pc_liquid_toxic().harm);
    assert_ok(pc_scene_file_assign(pool.engine, file, "elements.pit.basin.liquid.preset=water", &err));
    expect(pc_liquid_water(), 0);
    assert_ok(
        pc_scene_file_assign(pool.engine, file, "elements.pit.basin.liquid={\"preset\":\"lava\",\"harm\":3}", &err));
    expect(pc_liquid_lava(), 3);
}

TEST(an_unknown_preset_is_named) {
    assert_fails(load("\"larva\"", NULL, &err), PC_ERROR_FORMAT, "one of water, toxic, lava");
    assert_fails(load("{\"preset\": 2}", NULL, &err), PC_ERROR_FORMAT, "liquid.preset");
    assert_fails(load("{\"prest\": \"lava\"}", NULL, &err), PC_ERROR_FORMAT, "\"preset\"");
}

int run_file_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_preset_comes_first_and_other_members_change_it),
        cmocka_unit_test(a_preset_can_be_assigned_and_replaces_keys),
        cmocka_unit_test(an_unknown_preset_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
