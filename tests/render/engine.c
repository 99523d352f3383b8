// What must hold of the engine as a whole.
#include "support/stage.h"

#include "base/maths.h"
#include "base/random.h"
#include "device/device.h"

#include <stdlib.h>

// A little of everything.
typedef struct sample {
    pc_engine *engine;
    pc_scene scene;
    pc_texture texture, target;
    pc_material material;
    pc_mesh mesh;
    pc_node node, batch;
    pc_view_desc view;
} sample;

static const uint8_t texels[4][4] = {{255, 40, 40, 255}, {40, 255, 40, 255}, {40, 40, 255, 255}, {255, 255, 255, 255}};
static const pc_pixels picture = {2, 2, PC_PIXEL_SRGB8, texels};

static bool move_things(sample *s, float turn, pc_error *err) {
    pc_transform place = pc_transform_identity();
    place.rotation = pc_quat_from_axis_angle((pc_vec3){0, 1, 0}, turn);
    pc_mat4 instances[2] = {pc_mat4_identity(), pc_mat4_identity()};
    instances[0].m[12] = 2.5f + 10 * turn;
    instances[1].m[13] = -2;
    return pc_node_set_transform(s->engine, s->node, place, err)
           && pc_node_set_instances(s->engine, s->batch, instances, 2, err);
}

static bool build(sample *s, const pc_engine_desc *setup, pc_error *err) {
    *s = (sample){.view = pc_view_defaults()};
    s->view.width = s->view.height = STAGE_SIDE;
    s->view.environment_intensity = 0;
    pc_texture_desc texture = pc_texture_defaults();
    texture.pixels = picture;
    texture.dynamic = true;
    pc_shape ball = pc_shape_sphere(1);
    pc_material_desc material = physical(1, 0.5f, 0.4f);
    pc_node_desc node = pc_node_defaults();
    node.name = "ball";
    pc_light_desc light = pc_light_defaults();
    light.kind = PC_LIGHT_DIRECTIONAL;
    if (!pc_engine_create(setup, &s->engine, err) || !pc_texture_create(s->engine, &texture, &s->texture, err))
        return false;
    material.base_color_map.texture = s->texture;
    if (!pc_material_create(s->engine, &material, &s->material, err)
        || !pc_mesh_from_shape(s->engine, &ball, &s->mesh, err))
        return false;
    node.mesh = s->mesh;
    node.material = s->material;
    return pc_scene_create(s->engine, &s->scene, err) && pc_node_create(s->engine, s->scene, &node, &s->node, err)
           && pc_node_create(s->engine, s->scene, &node, &s->batch, err)
           && pc_node_set_light(s->engine, s->batch, &light, err) && move_things(s, 0, err)
           && pc_texture_create_target(s->engine, STAGE_SIDE, STAGE_SIDE, PC_PIXEL_SRGB8, &s->target, err);
}

static pc_engine_desc setup_with(test_heap *heap) {
    pc_engine_desc setup = pc_engine_defaults();
    setup.backend = stage.backend;
    setup.threads = 2;
    setup.allocator = test_allocator(heap);
    return setup;
}

enum { PICTURE_BYTES = STAGE_SIDE * STAGE_SIDE * 4 };

static const uint8_t *still_of(sample *s) {
    pc_image image;
    pc_pixels pixels;
    assert_ok(pc_scene_render(s->engine, s->scene, &s->view, &image, &err)
              && pc_image_pixels(s->engine, image, &pixels, &err));
    return pixels.data;
}

TEST(a_steady_frame_allocates_nothing) {
    test_heap heap = {0};
    pc_engine_desc setup = setup_with(&heap);
    sample s;
    assert_ok(build(&s, &setup, &err));
    s.view.environment_intensity = 1;
    s.view.background = PC_BACKGROUND_ENVIRONMENT;
    pc_vec3 corners[4] = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}};
    pc_mesh_desc mesh = square_desc();
    mesh.positions = corners;
    pc_quad_desc quad = pc_quad_defaults();
    pc_pass_desc pass = pc_pass_defaults();
    pass.target = s.target;
    pass.quads = &quad;
    pass.quad_count = 1;
    long settled = 0;
    for (int frame = 0; frame < 30; frame++) {
        if (frame == 15) settled = heap.requests;
        corners[2].x = 1 + frame % 3;
        uint8_t bytes[PICTURE_BYTES];
        assert_ok(move_things(&s, 0.2f * (frame % 5), &err) && pc_mesh_update(s.engine, s.mesh, &mesh, &err)
                  && pc_texture_update(s.engine, s.texture, &picture, &err));
        pc_frame_begin(s.engine);
        assert_ok(pc_frame_add_target(s.engine, "view", 24, 24, PC_PIXEL_SRGB8, &quad.texture, &err));
        assert_ok(pc_frame_add_view(s.engine, s.scene, &s.view, quad.texture, &err)
                  && pc_frame_add_pass(s.engine, &pass, &err));
        assert_ok(pc_frame_end(s.engine, &err) && pc_frame_wait(s.engine, &err));
        assert_ok(pc_texture_read(s.engine, s.target, bytes, sizeof bytes, &err));
    }
    assert_int_equal(heap.requests, settled);
    pc_engine_destroy(s.engine);
    assert_int_equal(heap.live_blocks, 0);
}

TEST(a_still_depends_on_no_earlier_frame_and_no_thread_count) {
    test_heap heap = {0};
    pc_engine_desc setup = setup_with(&heap);
    sample fresh, used;
    assert_ok(build(&fresh, &setup, &err));
    setup.threads = 7;
    assert_ok(build(&used, &setup, &err));
    fresh.view.environment_intensity = used.view.environment_intensity = 1;
    for (int frame = 3; frame >= 0; frame--) {
        still_of(&used);
        assert_ok(move_things(&used, frame, &err)
                  && pc_scene_draw(used.engine, used.scene, &used.view, used.target, &err));
    }
    assert_memory_equal(still_of(&fresh), still_of(&used), PICTURE_BYTES);
    pc_engine_destroy(fresh.engine);
    pc_engine_destroy(used.engine);
}

TEST(a_lesser_device_draws_nearly_the_same_picture) {
    const uint32_t lacks[] = {0, PC_WITHOUT_MIP_TARGETS,
                              PC_WITHOUT_HALF_TARGETS | PC_WITHOUT_FLOAT_TARGETS | PC_WITHOUT_FLOAT_FILTERING};
    test_heap heap = {0};
    sample samples[PC_COUNT_OF(lacks)];
    const uint8_t *best = NULL;
    for (size_t i = 0; i < PC_COUNT_OF(lacks); i++) {
        pc_engine_desc setup = setup_with(&heap);
        setup.backend = pc_backend_with(stage.backend, lacks[i]);
        assert_ok(build(&samples[i], &setup, &err));
        samples[i].view.environment_intensity = 1;
        samples[i].view.samples = 20;
        samples[i].view.occlusion.environment_shadows = PC_ENVIRONMENT_SHADOWS_NEVER; // The least device has none.
        const uint8_t *bytes = still_of(&samples[i]);
        if (!best) best = bytes;
        long difference = 0;
        for (int j = 0; j < PICTURE_BYTES; j++) difference += abs(bytes[j] - best[j]);
        // Without float targets, samples are averaged after encoding, which changes edges a little.
        assert_near((double)difference / PICTURE_BYTES, 0, lacks[i] & PC_WITHOUT_HALF_TARGETS ? 1.5 : 0.1);
    }
    pc_texture target;
    assert_fails(pc_texture_create_target(samples[2].engine, 4, 4, PC_PIXEL_FLOAT, &target, &err), PC_ERROR_UNSUPPORTED,
                 "cannot draw");
    for (size_t i = 0; i < PC_COUNT_OF(lacks); i++) pc_engine_destroy(samples[i].engine);
}

TEST(things_can_be_destroyed_in_any_order) {
    pc_random random = {11};
    for (int round = 0; round < 6; round++) {
        test_heap heap = {0};
        pc_engine_desc setup = setup_with(&heap);
        sample s;
        assert_ok(build(&s, &setup, &err));
        bool can_draw = true;
        for (int step = 0; step < 8; step++) {
            uint32_t victim = pc_random_below(&random, step < 5 ? 5 : 7);
            if (victim == 0) pc_texture_destroy(s.engine, s.texture);
            if (victim == 1) pc_material_destroy(s.engine, s.material);
            if (victim == 2) pc_mesh_destroy(s.engine, s.mesh);
            if (victim == 3) pc_node_destroy(s.engine, s.node);
            if (victim == 4) pc_node_destroy(s.engine, s.batch);
            if (victim == 5) pc_scene_destroy(s.engine, s.scene);
            if (victim == 6) pc_texture_destroy(s.engine, s.target);
            can_draw &= victim < 5;
            pc_error err = {0};
            pc_scene_draw(s.engine, s.scene, &s.view, s.target, &err);
            assert_int_equal(err.code, can_draw ? PC_OK : PC_ERROR_HANDLE);
        }
        pc_engine_destroy(s.engine);
        assert_int_equal(heap.live_blocks, 0);
    }
}

// Starting OpenGL some hundreds of times would take minutes, and what is tested here is above the device.
TEST(every_allocation_may_fail) {
    if (stage.backend.functions != pc_backend_cpu().functions) skip();
    for (long request = 1;; request++) {
        test_heap heap = {.refused_request = request};
        pc_engine_desc setup = setup_with(&heap);
        setup.threads = 1;
        sample s;
        pc_image image;
        pc_error err;
        bool ok = build(&s, &setup, &err);
        s.view.samples = 2;
        ok = ok && pc_scene_render(s.engine, s.scene, &s.view, &image, &err);
        if (!ok && err.code != PC_ERROR_MEMORY) fail_test("request %ld: %s", request, err.message);
        pc_engine_destroy(s.engine);
        assert_int_equal(heap.live_blocks, 0);
        if (heap.requests < request) break;
    }
}

TEST(a_bad_engine_is_refused) {
    pc_engine *engine;
    pc_engine_desc setup = pc_engine_defaults();
    setup.threads = 0;
    assert_fails(pc_engine_create(&setup, &engine, &err), PC_ERROR_ARGUMENT, "threads is 0");
    assert_fails(pc_engine_create(&(pc_engine_desc){0}, &engine, &err), PC_ERROR_ARGUMENT, "pc_engine_defaults");
    assert_null(engine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_steady_frame_allocates_nothing),
        STAGE_TEST(a_still_depends_on_no_earlier_frame_and_no_thread_count),
        STAGE_TEST(a_lesser_device_draws_nearly_the_same_picture),
        STAGE_TEST(things_can_be_destroyed_in_any_order),
        STAGE_TEST(every_allocation_may_fail),
        STAGE_TEST(a_bad_engine_is_refused),
    };
    return run_on_stage(tests);
}
