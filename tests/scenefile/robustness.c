// Whole files: the frozen sample and the examples, cut short, and short of memory.
#include "base/file.h"
#include "base/path.h"
#include "fixture.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXAMPLES SOURCE_FOLDER "/examples/scenes"

static const char sample[] = SOURCE_FOLDER "/tests/scenefile/version-1.json";

static bool open_file(const char *path, pc_error *err) {
    pc_scene_file_desc desc = pc_scene_file_defaults();
    desc.path = path;
    desc.width = 32;
    desc.height = 18;
    pc_scene_file_destroy(engine, file);
    return pc_scene_file_load(engine, &desc, &file, err);
}

TEST(test_version_1_keeps_its_meaning) {
    assert_ok(open_file(sample, &err));
    require(info().item_count == 7 && info().slider_count == 2 && info().side_view->tonemap == PC_TONEMAP_AGX);
    require(value("wetness") == 0.5 && value("elements.lamp[1].position.x") == 4 && element("puddle").water.enabled);
    assert_near(element("lamp/bulb").light.aim, -1.5707963, 1e-6);
    require(value_at(1, "weather.rain") == 10 && element("walker").position.x == 2 && element("bulb").light.range == 6);
    require(pixel(16, 17) == 0xffffff);
}

static int is_scene(const struct dirent *entry) { return fnmatch("*.json", entry->d_name, FNM_PERIOD) == 0; }

TEST(test_every_example_runs_and_its_sliders_move) {
    struct dirent **entries = NULL;
    const int count = scandir(EXAMPLES, &entries, is_scene, alphasort);
    require(count >= 3);
    for (int i = 0; i < count; i++) {
        char path[PC_PATH_ROOM];
        require(snprintf(path, sizeof path, "%s/%s", EXAMPLES, entries[i]->d_name) < (int)sizeof path);
        free(entries[i]);
        pc_error refusal = {0};
        if (!open_file(path, &refusal)) {
            if (!pc_bodies_available() && refusal.code == PC_ERROR_UNSUPPORTED) continue;
            fail_test("%s", refusal.message);
        }
        assert_ok(pc_scene_file_run_to(engine, file, 0.1, &err));
        require(pixel(16, 6) != pixel(3, 15) && info().slider_count > 0);
        for (const pc_slider *slider = info().sliders; slider < info().sliders + info().slider_count; slider++)
            assert_ok(pc_scene_file_set(engine, file, slider->path, slider->min, &err)
                      && pc_scene_file_step(engine, file, &err)
                      && pc_scene_file_set(engine, file, slider->path, slider->max, &err)
                      && pc_scene_file_step(engine, file, &err));
    }
    free((void *)entries);
}

TEST(test_a_scene_cut_short_is_refused) {
    pc_allocator allocator = pc_system_allocator();
    uint8_t *text;
    size_t size;
    assert_ok(pc_file_read(&allocator, sample, &text, &size, &err));
    for (size_t length = (size_t)(strrchr((char *)text, '}') - (char *)text) + 1; length-- > 0;) {
        text[length] = 0;
        refuse((char *)text, "scene.json: line ");
    }
    pc_release(&allocator, text);
}

#define SMALL_3D                                                                                        \
    SOLID("'textures': {'t': {'pattern': 'noise', 'width': 2, 'height': 2}}, 'shapes': {'s': {}},"      \
          "'materials': {'m': {'normal_map': {'texture': 't'}}}, 'models': {'o': {'file': 'one.obj'}}," \
          "'view': {'width': 4, 'height': 4, 'samples': 1, 'environment_intensity': 0},"                \
          "'nodes': [{'shape': 's', 'material': 'm', 'light': true, 'instances': [{}]}, {'model': 'o'}]")

static bool use_a_scene(bool is_3d, pc_error *err) {
    pc_image image = {0};
    bool ok = (is_3d ? try_load(SMALL_3D, "view.up=0,1,0", err) : open_file(sample, err))
              && pc_scene_file_step(engine, file, err) && pc_scene_file_render(engine, file, &image, err);
    pc_image_destroy(engine, image);
    pc_scene_file_destroy(engine, file);
    return ok;
}

// Once the engine's pools have grown, a file leaves no block behind, whether or not it loaded.
TEST(test_each_allocation_may_fail_and_nothing_is_left) {
    write_text("one.obj", TRIANGLE_OBJ);
    for (int is_3d = 0; is_3d < 2; is_3d++) {
        for (int i = 0; i < 4; i++) assert_ok(use_a_scene(is_3d, &err));
        long blocks = heap.live_blocks, refused = 0;
        do {
            pc_error err = {0};
            heap.refused_request = heap.requests + ++refused;
            if (!use_a_scene(is_3d, &err)) check_error(&err, PC_ERROR_MEMORY, "memory", __FILE__, __LINE__);
            require(heap.live_blocks <= blocks);
        } while (heap.requests >= heap.refused_request);
        heap.refused_request = 0;
        require(refused > 10);
    }
}

int test_robustness(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(test_version_1_keeps_its_meaning),
        SCENE_TEST(test_every_example_runs_and_its_sliders_move),
        SCENE_TEST(test_a_scene_cut_short_is_refused),
        SCENE_TEST(test_each_allocation_may_fail_and_nothing_is_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
