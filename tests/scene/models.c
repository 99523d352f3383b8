#include "support/stage.h"

#include "device/gl/gl.h"

#include <string.h>

// One triangle that covers the view, with every UV at 0, 0. Its node is moved right by 1, and a camera looks at it.
static const char model_text[] =
    "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0,1]}],"
    "\"extensionsUsed\":[\"KHR_materials_unlit\",\"EXT_unheard_of\"],"
    "\"nodes\":[{\"name\":\"sail\",\"mesh\":0,\"translation\":[1,0,0]},{\"camera\":0,\"translation\":[1,0,2]}],"
    "\"cameras\":[{\"type\":\"orthographic\",\"orthographic\":{\"xmag\":2,\"ymag\":2,\"znear\":1,\"zfar\":3}}],"
    "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0,\"TEXCOORD_0\":1},\"material\":0}]}],"
    "\"materials\":[{\"pbrMetallicRoughness\":{\"baseColorFactor\":[1,0.5,1,1],\"baseColorTexture\":{\"index\":0}},"
    "\"extensions\":{\"KHR_materials_unlit\":{}}}],"
    "\"textures\":[{\"source\":0}],\"images\":[{\"uri\":\"paint.png\"}],"
    "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\","
    "\"min\":[-1,-1,0],\"max\":[1,1,0]},"
    "{\"bufferView\":0,\"byteOffset\":36,\"componentType\":5126,\"count\":3,\"type\":\"VEC2\"}],"
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":60}],\"buffers\":[{\"uri\":\"sail.bin\",\"byteLength\":60}]}";

static test_path write_model(void) {
    const float vertices[15] = {-1, -1, 0, 1, -1, 0, 0, 1, 0};
    write_scratch_file("sail.bin", vertices, sizeof vertices);
    pc_image image;
    assert_ok(
        pc_image_create(stage.engine, &(pc_pixels){1, 1, PC_PIXEL_SRGB8, (uint8_t[]){0, 255, 255, 255}}, &image, &err));
    assert_ok(pc_image_save_png(stage.engine, image, scratch_path("paint.png").text, &err));
    pc_image_destroy(stage.engine, image);
    return write_text("sail.gltf", model_text);
}

static void load_as_scene(test_path path) {
    pc_scene_destroy(stage.engine, stage.scene);
    assert_ok(pc_scene_load(stage.engine, path.text, NULL, &stage.scene, &err));
}

TEST(a_file_is_seen_through_its_own_camera) {
    load_as_scene(write_model());
    assert_int_equal(stage.warning_count, 1);
    assert_non_null(strstr(stage.last_warning, "EXT_unheard_of"));
    stage.view.viewpoint = PC_VIEWPOINT_NODE;
    assert_ok(pc_scene_camera(stage.engine, stage.scene, 0, &stage.view.node, &err));
    draw();
    assert_rgba(pixel_at(0, -0.45f), 0, 0.5f, 1, 1, 0.002f);
    assert_rgba(pixel_at(0, -0.55f), 0, 0, 0, 0, 0);
    assert_fails(pc_scene_camera(stage.engine, stage.scene, 1, &stage.view.node, &err), PC_ERROR_ARGUMENT,
                 "the scene has 1");
}

TEST(a_damaged_texture_is_a_warning_and_the_model_still_draws) {
    test_path path = write_model();
    write_scratch_file("paint.png", "\x89PNG\r\n\x1a\n", 8);
    load_as_scene(path);
    assert_int_equal(stage.warning_count, 2);
    assert_non_null(strstr(stage.last_warning, "paint.png"));
    draw();
    assert_rgba(pixel_at(0.9f, -0.5f), 1, 0.5f, 1, 1, 0.002f);
}

TEST(copies_move_apart_and_go_with_their_model) {
    pc_model model;
    pc_node first, second, sail;
    assert_ok(pc_model_load(stage.engine, write_model().text, NULL, &model, &err));
    assert_ok(pc_model_place(stage.engine, model, stage.scene, &first, &err));
    assert_ok(pc_model_place(stage.engine, model, stage.scene, &second, &err));
    place(second, (pc_vec3){-2, 0, 0}, (pc_vec3){1, 1, 1});
    draw();
    assert_near(pixel_at(-0.9f, -0.5f).a + pixel_at(0.9f, -0.5f).a, 2, 0);

    pc_node_info info;
    assert_ok(pc_node_find(stage.engine, second, "sail", &sail, &err)
              && pc_node_describe(stage.engine, sail, &info, &err));
    pc_part part = info.parts[0];
    pc_model_destroy(stage.engine, model);
    pc_material_desc desc;
    assert_fails(pc_material_get(stage.engine, part.material, &desc, &err), PC_ERROR_HANDLE, "was destroyed");
    assert_fails(pc_node_describe(stage.engine, first, &info, &err), PC_ERROR_HANDLE, "was destroyed");
    assert_fails(pc_model_place(stage.engine, model, stage.scene, &first, &err), PC_ERROR_HANDLE, "was destroyed");
}

TEST(loading_and_releasing_leaves_nothing_behind) {
    test_path path = write_model();
    long settled = 0;
    for (int round = 0; round < 8; round++) {
        load_as_scene(path);
        draw();
        if (round == 3) settled = stage.heap.live_blocks;
    }
    assert_int_equal(stage.heap.live_blocks, settled);
}

TEST(every_allocation_of_a_load_may_fail) {
    test_path path = write_model();
    for (long request = 1;; request++) {
        long refused = stage.heap.refused_request = stage.heap.requests + request;
        pc_scene scene;
        pc_error err;
        bool ok = pc_scene_load(stage.engine, path.text, NULL, &scene, &err);
        stage.heap.refused_request = 0;
        pc_scene_destroy(stage.engine, scene);
        if (!ok && err.code != PC_ERROR_MEMORY) fail_test("request %ld: %s", request, err.message);
        if (stage.heap.requests < refused) break;
    }
}

// The first round leaves what the renderer keeps for all models: its pipelines, targets and shared buffers.
TEST(loading_and_releasing_leaves_no_gl_object) {
    if (stage.backend.functions != pc_backend_gl().functions) skip();
    test_path path = write_model();
    pc_gl_census settled = {0}, loaded, released;
    for (int round = 0; round < 5; round++) {
        pc_model model;
        pc_node root;
        assert_ok(pc_model_load(stage.engine, path.text, NULL, &model, &err));
        assert_ok(pc_model_place(stage.engine, model, stage.scene, &root, &err));
        draw();
        assert_ok(pc_gl_count_objects(stage.engine->device, &loaded, &err));
        pc_model_destroy(stage.engine, model);
        assert_ok(pc_gl_count_objects(stage.engine->device, &released, &err));
        assert_int_equal(released.textures, loaded.textures - 1);
        assert_true(released.buffers < loaded.buffers && released.vertex_arrays < loaded.vertex_arrays);
        if (round == 0) settled = released;
        assert_memory_equal(&released, &settled, sizeof settled);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_file_is_seen_through_its_own_camera),
        STAGE_TEST(a_damaged_texture_is_a_warning_and_the_model_still_draws),
        STAGE_TEST(copies_move_apart_and_go_with_their_model),
        STAGE_TEST(loading_and_releasing_leaves_no_gl_object),
        STAGE_TEST(loading_and_releasing_leaves_nothing_behind),
        STAGE_TEST(every_allocation_of_a_load_may_fail),
    };
    return run_on_stage(tests);
}
