#include "fixture.h"

#include <stdlib.h>
#include <string.h>

pc_engine *engine;
test_heap heap;
pc_scene_file file;

int set_up(void **state) {
    (void)state;
    heap = (test_heap){0};
    file = (pc_scene_file){0};
    pc_engine_desc desc = pc_engine_defaults();
    desc.threads = 1;
    desc.allocator = test_allocator(&heap);
    return !pc_engine_create(&desc, &engine, NULL);
}

int tear_down(void **state) {
    (void)state;
    pc_engine_destroy(engine);
    return heap.live_blocks != 0;
}

test_path write_json(const char *name, const char *text) {
    char *json = strdup(text);
    require(json);
    for (char *c = json; (c = strchr(c, '\''));) *c = '"';
    test_path path = write_text(name, json);
    free(json);
    return path;
}

bool try_load(const char *text, const char *override, pc_error *err) {
    test_path path = write_json("scene.json", text);
    pc_scene_file_desc desc = pc_scene_file_defaults();
    desc.path = path.text;
    desc.overrides = &override;
    desc.override_count = override != NULL;
    pc_scene_file_destroy(engine, file);
    return pc_scene_file_load(engine, &desc, &file, err);
}

pc_scene_file_info info(void) {
    pc_scene_file_info result;
    assert_ok(pc_scene_file_describe(engine, file, &result, &err));
    return result;
}

double value(const char *path) {
    double result;
    assert_ok(pc_scene_file_get(engine, file, path, &result, &err));
    return result;
}

double value_at(double seconds, const char *path) {
    assert_ok(pc_scene_file_run_to(engine, file, seconds, &err));
    return value(path);
}

pc_element_desc element(const char *name) {
    pc_element found;
    pc_element_desc desc;
    assert_ok(pc_element_find(engine, info().side, name, &found, &err) && pc_element_get(engine, found, &desc, &err));
    return desc;
}

uint32_t pixel(uint32_t x, uint32_t y) {
    pc_image image;
    pc_pixels pixels;
    assert_ok(pc_scene_file_render(engine, file, &image, &err) && pc_image_pixels(engine, image, &pixels, &err));
    require(x < pixels.width && y < pixels.height);
    const uint8_t *bytes = (const uint8_t *)pixels.data + 4 * (y * pixels.width + x);
    uint32_t color = (uint32_t)(bytes[0] << 16 | bytes[1] << 8 | bytes[2]);
    pc_image_destroy(engine, image);
    return color;
}
