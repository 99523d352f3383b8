// Each limit refuses, by name, and before the memory is asked for.
#include "files.h"

static pc_memory_file files[4];
static pc_load_options options;

static void offer(const char *path, pc_bytes bytes) {
    files[0] = (pc_memory_file){path, bytes};
    options = in_memory(files);
}

static bool load_scene(pc_scene_file *out, pc_error *err) {
    pc_scene_file_desc desc = pc_scene_file_defaults();
    desc.path = files[0].path, desc.loading = &options;
    return pc_scene_file_load(stage.engine, &desc, out, err);
}
#define LOAD(err) load_scene(&(pc_scene_file){0}, err)

TEST(test_file_bytes) {
    offer("a.obj", TEXT(square_obj));
    options.limits.file_bytes = strlen(square_obj);
    assert_ok(LOAD(&err));
    options.limits.file_bytes--;
    assert_fails(LOAD(&err), PC_ERROR_LIMIT, "the limit on file_bytes");
    options.source = (pc_file_source){0};
    assert_fails(
        pc_model_load(stage.engine, write_bytes("a.obj", TEXT(square_obj)).text, &options, &(pc_model){0}, &err),
        PC_ERROR_LIMIT, "the limit on file_bytes");
}

TEST(test_a_picture_is_judged_by_its_header) {
    static uint8_t runs[18 + 4 * 512] = {[2] = 10, [13] = 1, [15] = 1, [16] = 24}; // 256 by 256, in runs of 128.
    for (size_t i = 18; i < sizeof runs; i += 4) runs[i] = 0xff;
    offer("a.tga", (pc_bytes){runs, sizeof runs});
    assert_ok(pc_image_load(stage.engine, "a.tga", &options, &(pc_image){0}, &err));
    const long requests = stage.heap.requests;
    options.limits.picture_side = 255;
    assert_fails(pc_image_load(stage.engine, "a.tga", &options, &(pc_image){0}, &err), PC_ERROR_LIMIT,
                 "256x256 pixels, and the limit on picture_side is 255");
    options.limits = pc_load_defaults().limits;
    options.limits.decoded_bytes = 256 * 256 * 4 - 1;
    assert_fails(pc_image_load(stage.engine, "a.tga", &options, &(pc_image){0}, &err), PC_ERROR_LIMIT, "decoded_bytes");
    assert_int_equal(stage.heap.requests, requests);
}

TEST(test_a_scene_and_its_models_are_limited_together) {
    offer("a.json", TEXT("{\"version\": 1, \"kind\": \"3d\", \"models\": {\"a\": {\"file\": \"a.obj\"}, \"b\": "
                         "{\"file\": \"a.obj\"}}}"));
    files[1] = (pc_memory_file){"a.obj", TEXT(square_obj)};
    pc_usage usage = {0};
    options.usage = &usage;
    assert_ok(pc_model_load(stage.engine, "a.obj", &options, &(pc_model){0}, &err));
    require(usage.vertices >= 4);
    options.usage = NULL;
    options.limits.vertices = 2 * usage.vertices;
    assert_ok(LOAD(&err));
    options.limits.vertices--;
    assert_fails(LOAD(&err), PC_ERROR_LIMIT, "the limit on vertices");
}

TEST(test_elements_and_nesting) {
    offer("a.json", TEXT("{\"version\": 1, \"kind\": \"3d\",\n\"nodes\": [{\"repeat\": {\"count\": 100}}]}"));
    assert_ok(LOAD(&err));
    options.limits.elements = 100;
    assert_fails(LOAD(&err), PC_ERROR_LIMIT, "the limit on elements, which is 100");
    options.limits.nesting = 3;
    assert_fails(LOAD(&err), PC_ERROR_LIMIT, "line 2: the JSON passes the limit on nesting, which is 3");
}

TEST(test_simulated_time) {
    pc_scene_file file;
    offer("a.json", TEXT("{\"version\": 1, \"kind\": \"side\"}"));
    options.limits.seconds = 2;
    assert_ok(load_scene(&file, &err) && pc_scene_file_run_to(stage.engine, file, 2, &err));
    assert_fails(pc_scene_file_run_to(stage.engine, file, 2.5, &err), PC_ERROR_LIMIT, "the limit on seconds is 2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_file_bytes),
        STAGE_TEST(test_a_picture_is_judged_by_its_header),
        STAGE_TEST(test_a_scene_and_its_models_are_limited_together),
        STAGE_TEST(test_elements_and_nesting),
        STAGE_TEST(test_simulated_time),
    };
    return run_on_stage(tests);
}
