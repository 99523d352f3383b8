// What makes shadow maps be drawn again, and what they cost.
#include "yard.h"

#include "base/random.h"
#include "render/shadows/state.h"

#include <string.h>

static uint32_t redraws(void) {
    draw();
    return count_passes("shadow*");
}

#define assert_redraws_once() (require(redraws() > 0), assert_int_equal(redraws(), 0))
#define assert_change_redraws(call) \
    do {                            \
        assert_ok(call);            \
        assert_redraws_once();      \
    } while (0)

static void forget_maps(void) { pc_shadow_atlases_release(stage.engine); }

static void assert_same_as_fresh(void) {
    static pc_rgba kept[STAGE_SIDE][STAGE_SIDE];
    memcpy(kept, stage.pixels, sizeof kept);
    forget_maps();
    require(redraws() > 0);
    assert_memory_equal(kept, stage.pixels, sizeof kept);
}

TEST(a_change_to_a_caster_redraws) {
    uint8_t texel[] = {255, 255, 255, 255};
    pc_material_desc material = matte();
    material.base_color_map.texture = stage_texture(1, 1, PC_PIXEL_SRGB8, texel);
    const pc_mesh_desc mesh = square_desc();
    add_slanting_light(light_of(PC_LIGHT_POINT));
    assert_redraws_once();
    pc_node blocker = add_blocker(mesh, material);
    assert_redraws_once();
    move_blocker(blocker, 0.1f);
    assert_redraws_once();
    const pc_part part = part_of(blocker);
    assert_change_redraws(pc_node_set_visible(stage.engine, blocker, false, &err));
    assert_change_redraws(pc_node_set_visible(stage.engine, blocker, true, &err));
    assert_change_redraws(pc_mesh_update(stage.engine, part.mesh, &mesh, &err));
    material.alpha_mode = PC_ALPHA_MASK;
    assert_change_redraws(pc_material_set(stage.engine, part.material, &material, &err));
    material.alpha_cutoff = 0.75f;
    assert_change_redraws(pc_material_set(stage.engine, part.material, &material, &err));
    texel[3] = 0;
    assert_change_redraws(pc_texture_update(stage.engine, material.base_color_map.texture,
                                            &(pc_pixels){1, 1, PC_PIXEL_SRGB8, texel}, &err));
    pc_node_destroy(stage.engine, blocker);
    assert_redraws_once();
}

TEST(a_change_to_the_light_or_the_size_redraws) {
    pc_light_desc desc = light_of(PC_LIGHT_SPOT);
    pc_node light = add_slanting_light(desc);
    assert_redraws_once();
    place(light, (pc_vec3){0, 0, 2}, (pc_vec3){1, 1, 1});
    assert_redraws_once();
    desc.outer_angle = 0.5f;
    assert_change_redraws(pc_node_set_light(stage.engine, light, &desc, &err));
    desc.shadow.faces = PC_SHADOW_FACES_BOTH;
    assert_change_redraws(pc_node_set_light(stage.engine, light, &desc, &err));
    stage.view.shadows.face_size = 64;
    assert_redraws_once();
}

TEST(what_only_the_look_up_reads_redraws_nothing) {
    pc_node blocker = add_blocker(square_desc(), matte());
    for (pc_light_kind kind = 0; kind <= PC_LIGHT_SPOT; kind++) {
        pc_light_desc desc = light_of(kind);
        pc_node light = add_slanting_light(desc);
        assert_redraws_once();
        desc.intensity /= 2;
        desc.color.g = 0;
        desc.shadow = (pc_light_shadow){.enabled = true, .bias = 2, .normal_offset = 3, .softness = 4};
        assert_ok(pc_node_set_light(stage.engine, light, &desc, &err));
        const pc_material_desc shiny = physical(1, 1, 0.25f * (float)kind);
        assert_ok(pc_material_set(stage.engine, part_of(blocker).material, &shiny, &err));
        move_blocker(blocker, 0); // To where it is.
        assert_int_equal(redraws(), 0);
    }
}

TEST(only_what_moves_is_drawn_again) {
    pc_node ball = add_shape(pc_shape_sphere(0.5f), matte()), blocker = add_blocker(square_desc(), matte());
    place(ball, (pc_vec3){0, 0.5f, 0.3f}, (pc_vec3){0.5f, 0.5f, 0.5f});
    add_slanting_light(light_of(PC_LIGHT_SPOT));
    for (int frame = 0; frame < 6; frame++) {
        long requests = stage.heap.requests;
        move_blocker(blocker, 0.02f * (float)frame);
        draw();
        assert_int_equal(count_passes("shadow backing"), frame == 1);
        // The blocker, and one for restoring.
        if (frame) assert_int_equal(sum_passes(stage.engine, "shadow map").triangles, 3);
        if (frame > 3) assert_int_equal(stage.heap.requests, requests);
    }
}

TEST(a_kept_frame_is_the_same_as_a_fresh_one) {
    enum { BOXES = 4 };
    pc_random random = {7};
    pc_node boxes[BOXES];
    for (int i = 0; i < BOXES; i++) boxes[i] = add_shape(pc_shape_box(1, 1, 1), matte());
    for (pc_light_kind kind = 0; kind <= PC_LIGHT_SPOT; kind++) add_slanting_light(light_of(kind));
    for (int frame = 1; frame <= 60; frame++) {
        pc_vec3 to = {.x = 3 * pc_random_between(&random, 0, 1) - 2};
        to.y = 2 * pc_random_between(&random, 0, 1) - 1;
        to.z = pc_random_between(&random, 0, 1);
        place(boxes[frame % 9 ? frame / 20 : BOXES - 1], to, (pc_vec3){0.3f, 0.3f, 0.3f});
        draw();
        if (frame % 5 == 0) assert_same_as_fresh();
    }
}

TEST(the_samples_of_a_still_share_their_maps) {
    add_blocker(square_desc(), matte());
    add_slanting_light(light_of(PC_LIGHT_POINT));
    const uint8_t *first = render_still();
    assert_int_equal(count_passes("shadow*"), 1);
    assert_memory_equal(first, render_still(), sizeof(uint32_t) * STAGE_SIDE * STAGE_SIDE);
    assert_int_equal(count_passes("shadow*"), 0);
}

TEST(views_and_scenes_in_one_frame_keep_their_own_maps) {
    enum { VIEWS = 3 };
    pc_scene scenes[VIEWS] = {stage.scene, stage.scene};
    pc_view_desc views[VIEWS] = {stage.view, stage.view, stage.view};
    views[1].camera.height = 1;
    add_blocker(square_desc(), matte());
    add_slanting_light(light_of(PC_LIGHT_DIRECTIONAL));
    assert_ok(pc_scene_create(stage.engine, &scenes[2], &err));
    stage.scene = scenes[2];
    add_square(matte());
    add_slanting_light(light_of(PC_LIGHT_DIRECTIONAL));
    stage.scene = scenes[0];
    pc_texture targets[VIEWS];
    for (int i = 0; i < VIEWS; i++)
        assert_ok(pc_texture_create_target(stage.engine, STAGE_SIDE, STAGE_SIDE, PC_PIXEL_FLOAT, &targets[i], &err));
    for (int frame = 0; frame < 3; frame++) {
        pc_frame_begin(stage.engine);
        for (int i = 0; i < VIEWS; i++)
            assert_ok(pc_frame_add_view(stage.engine, scenes[i], &views[i], targets[i], &err));
        assert_ok(pc_frame_end(stage.engine, &err));
        for (int i = 0; i < VIEWS; i++) {
            read_target(targets[i]);
            require((pixel_at(0, 0).r > 0.01f) == (i == 2));
        }
    }
    assert_int_equal(count_passes("shadow*"), 0);
    pc_scene_destroy(stage.engine, scenes[2]);
}

static size_t bytes_of_maps(void) {
    const pc_shadow_state *shadows = stage.engine->renderer->shadows;
    size_t bytes = 0;
    for (size_t i = 0; i < shadows->atlases.count; i++) {
        const pc_shadow_atlas *atlas = &shadows->atlases.items[i];
        for (uint32_t layer = 0; layer < atlas->layer_count; layer++)
            bytes += sizeof(float) * atlas->width * atlas->height * (atlas->layers[layer].backing ? 2 : 1);
    }
    return bytes;
}

TEST(maps_take_under_128_mib_and_are_freed_when_idle) {
    stage.view.shadows = pc_view_defaults().shadows;
    stage.view.camera = pc_camera_defaults();
    stage.view.position.z = 2;
    place(ground, (pc_vec3){0, 0, 0}, (pc_vec3){500, 500, 1});
    pc_node blocker = add_blocker(square_desc(), matte());
    add_slanting_light(light_of(PC_LIGHT_DIRECTIONAL));
    for (int i = 0; i < 20; i++) add_slanting_light(light_of(PC_LIGHT_POINT));
    for (int frame = 0; frame < 2; frame++) {
        move_blocker(blocker, 0.1f * (float)frame);
        draw();
    }
    assert_in_range(bytes_of_maps(), 100 << 20, 128 << 20);
    stage.view.shadows.enabled = false;
    for (int frame = 0; frame < 64; frame++) draw();
    assert_int_equal(bytes_of_maps(), 0);
}

TEST(a_failed_frame_leaves_no_wrong_map) {
    pc_node blocker = add_blocker(square_desc(), matte());
    add_slanting_light(light_of(PC_LIGHT_POINT));
    int failures = 0;
    for (bool ok = false; !ok; failures += !ok) {
        forget_maps();
        move_blocker(blocker, 0.5f);
        draw();
        move_blocker(blocker, 0);
        stage.heap.refused_request = stage.heap.requests + failures + 1;
        ok = pc_scene_draw(stage.engine, stage.scene, &stage.view, stage.target, NULL);
        stage.heap.refused_request = 0;
        draw();
        assert_same_as_fresh();
    }
    require(failures > 0);
}

static void check_shadows_after_rebuild(void) {
    yard_set_up(NULL);
    stage.view.shadows.face_size = 2048;
    add_blocker(square_desc(), matte());
    add_slanting_light(light_of(PC_LIGHT_POINT));
    assert_near(share_at(0, 0), 0, 0.01);
    assert_ok(pc_device_rebuild(stage.engine->device, &err));
    assert_redraws_once();
    require(pixel_at(0, 0).r == 0);
}

TEST(a_lesser_device_has_shadows_and_redraws_them_when_it_is_rebuilt) {
    on_device_with(PC_WITHOUT_LARGE_TEXTURES | PC_WITHOUT_MIP_TARGETS | PC_KEEP_COPIES, check_shadows_after_rebuild);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        YARD_TEST(a_change_to_a_caster_redraws),
        YARD_TEST(a_change_to_the_light_or_the_size_redraws),
        YARD_TEST(what_only_the_look_up_reads_redraws_nothing),
        YARD_TEST(only_what_moves_is_drawn_again),
        YARD_TEST(a_kept_frame_is_the_same_as_a_fresh_one),
        YARD_TEST(the_samples_of_a_still_share_their_maps),
        YARD_TEST(views_and_scenes_in_one_frame_keep_their_own_maps),
        YARD_TEST(maps_take_under_128_mib_and_are_freed_when_idle),
        YARD_TEST(a_failed_frame_leaves_no_wrong_map),
        YARD_TEST(a_lesser_device_has_shadows_and_redraws_them_when_it_is_rebuilt),
    };
    return run_on_stage(tests);
}
