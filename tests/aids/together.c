// Every feature of a 3D view in one frame.
#include "slow_device.h"

#include <string.h>

static pc_node ball;

static void add_everything(void) {
    pc_scene first = stage.scene;
    assert_ok(pc_scene_create(stage.engine, &stage.scene, &err));
    place(add_square(physical(1, 0, 1)), (pc_vec3){0.8f, -0.8f, 0}, (pc_vec3){0.2f, 0.2f, 1});
    stage.view.inset.scene = stage.scene;
    stage.scene = first;

    add_square(physical(0.5f, 1, 0.2f));
    ball = add_shape(pc_shape_sphere(0.4f), physical(1, 0, 0.5f));
    pc_node lamp = add_light(pc_light_defaults(), (pc_vec3){0.5f, 0.5f, 1}, (pc_vec3){0, 0, -1});
    pc_probe_desc probe = pc_probe_defaults();
    probe.size = 64;
    assert_ok(pc_node_set_layers(stage.engine, ball, 1, &err) && pc_node_set_probe(stage.engine, lamp, &probe, &err));
    pc_view_desc *view = &stage.view;
    view->shadows.cascade_size = view->shadows.face_size = 64;
    view->sky.enabled = view->fog.enabled = view->shows_bounds = view->post.dither = true;
    view->shadows.enabled = view->occlusion.enabled = view->reflections.enabled = true;
    view->post.auto_exposure.enabled = true;
    view->xray.layers = 1;
}

// It fails if the frame does or the question does, but never leaves the question open.
static bool draw_and_pick(void) {
    pc_pick question;
    pc_pick_answer answer;
    if (!pc_scene_pick(stage.engine, stage.scene, STAGE_MIDDLE, STAGE_MIDDLE, &question, NULL)) return false;
    bool is_drawn = pc_scene_draw(stage.engine, stage.scene, &stage.view, stage.target, NULL);
    pc_error why;
    if (!pc_pick_collect(stage.engine, question, true, &answer, &why)) {
        assert_int_equal(why.code, PC_ERROR_MEMORY);
        return false;
    }
    require(answer.is_ready && answer.node.slot == ball.slot);
    return is_drawn;
}

TEST(every_question_ends_when_memory_runs_out) {
    add_everything();
    int failures = 0;
    for (bool ok = false; !ok; failures += !ok) {
        stage.heap.refused_request = stage.heap.requests + 1 + failures;
        ok = draw_and_pick();
    }
    stage.heap.refused_request = 0;
    require(failures > 0 && draw_and_pick());
}

TEST(a_steady_frame_allocates_nothing) {
    add_everything();
    long settled = 0;
    for (int frame = 0; frame < 12; frame++) {
        if (frame == 8) settled = stage.heap.requests;
        place(ball, (pc_vec3){0.1f * (float)(frame % 2), 0, 0}, (pc_vec3){1, 1, 1});
        draw_unread();
    }
    require(count_passes("shadow map") && count_passes("x-ray") && count_passes("meter") && count_passes("inset"));
    assert_int_equal(stage.heap.requests, settled);
}

TEST(what_is_turned_off_again_leaves_no_pass_and_no_trace) {
    static pc_rgba bare[STAGE_SIDE][STAGE_SIDE];
    stage.view.environment_intensity = 1;
    stage.view.shadows.enabled = stage.view.occlusion.enabled = stage.view.probes = false;
    const pc_view_desc off = stage.view;
    add_everything();
    pc_view_desc on = stage.view;
    on.probes = true;
    stage.view = off;
    draw();
    memcpy(bare, stage.pixels, sizeof bare);
    stage.view = on;
    draw();
    stage.view = off;
    draw();
    assert_memory_equal(bare, stage.pixels, sizeof bare);
    require(count_passes("scene") == 1 && pc_frame_get_stats(stage.engine).pass_count == 2); // And tone mapping.
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(every_question_ends_when_memory_runs_out),
        STAGE_TEST(a_steady_frame_allocates_nothing),
        STAGE_TEST(what_is_turned_off_again_leaves_no_pass_and_no_trace),
    };
    return run_on_stage(tests);
}
