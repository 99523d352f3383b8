// The forest example keeps the manual's promises.
#include "support/check.h"

#include <petrichor/petrichor.h>

static const float HALF_SIDE = 2500;

// A kind is a child of its terrain, and the first two are the trees.
static size_t count_trees(pc_engine *engine, pc_node terrain) {
    pc_node_info info;
    assert_ok(pc_node_describe(engine, terrain, &info, &err));
    size_t sum = 0, count;
    pc_node kind = info.first_child;
    for (int i = 0; i < 2; i++, kind = info.next_sibling) {
        assert_ok(pc_plants_find(engine, kind, (pc_vec2){-HALF_SIDE, -HALF_SIDE}, (pc_vec2){HALF_SIDE, HALF_SIDE}, NULL,
                                 0, &count, &err));
        assert_ok(pc_node_describe(engine, kind, &info, &err));
        sum += count;
    }
    return sum;
}

TEST(it_has_200000_trees_and_the_camera_stands_at_eye_height) {
    const char *const unbaked[] = {"plants.spruces.impostor.enabled=false", "plants.aspens.impostor.enabled=false"};
    const pc_engine_desc setup = pc_engine_defaults();
    pc_scene_file_desc desc = pc_scene_file_defaults();
    desc.path = FOREST;
    desc.overrides = unbaked, desc.override_count = PC_COUNT_OF(unbaked);
    pc_engine *engine;
    pc_scene_file file;
    pc_scene_file_info info;
    pc_terrain_point ground;
    assert_ok(pc_engine_create(&setup, &engine, &err));
    assert_ok(pc_scene_file_load(engine, &desc, &file, &err));
    assert_ok(pc_scene_file_describe(engine, file, &info, &err));
    pc_vec3 eye = info.view->position;
    assert_ok(pc_terrain_sample(engine, info.terrain, eye.x, eye.z, &ground, &err));
    assert_near(eye.y - ground.height, 1.7, 0.2);
    size_t trees = count_trees(engine, info.terrain);
    print_message("%zu trees\n", trees);
    assert_in_range(trees, 200000, 1000000);
    pc_engine_destroy(engine);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_has_200000_trees_and_the_camera_stands_at_eye_height)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
