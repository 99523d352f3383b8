// When probes are captured, and what shows meanwhile.
#include "room.h"

#include "device/device.h"

enum { STILL_BYTES = 4 * STAGE_SIDE * STAGE_SIDE };

static pc_node add_at(pc_probe_update update, float z) { return add_probe(small_probe(update), (pc_vec3){0, 0, z}); }

static uint32_t faces_drawn(void) { return count_passes("probe face"); }

TEST(a_static_probe_is_captured_once_and_on_request) {
    pc_node probe = add_at(PC_PROBE_STATIC, 1);
    require(status_of(probe) == PC_PROBE_WAITING);
    assert_rgba(look(), 1, 0, 0, 1, 0.01f);
    require(faces_drawn() == 6 && status_of(probe) == PC_PROBE_CAPTURED);
    paint_room(0, 1, 0);
    const pc_probe_desc same = small_probe(PC_PROBE_STATIC);
    assert_ok(pc_node_set_probe(stage.engine, probe, &same, &err));
    assert_rgba(look(), 1, 0, 0, 1, 0.01f);
    require(faces_drawn() == 0);
    recapture(probe);
    require(status_of(probe) == PC_PROBE_STALE);
    assert_rgba(look(), 0, 1, 0, 1, 0.01f);
    require(faces_drawn() == 6 && status_of(probe) == PC_PROBE_CAPTURED);
}

TEST(a_frame_captures_one_cube_however_many_views_it_has) {
    const pc_node probes[] = {add_at(PC_PROBE_STATIC, 4), add_at(PC_PROBE_STATIC, 3), add_at(PC_PROBE_STATIC, 2)};
    stage.view.inset.scene = stage.scene;
    for (int frame = 0; frame < 3; frame++) {
        draw();
        require(faces_drawn() == 6);
        for (int i = 0; i < 3; i++) require((status_of(probes[i]) == PC_PROBE_WAITING) == (i > frame));
        recapture(probes[0]); // It must not starve the others.
    }
}

TEST(a_waiting_probe_binds_nothing) {
    light_with(blue_sky);
    pc_probe_desc elsewhere = small_probe(PC_PROBE_STATIC);
    elsewhere.range = 1;
    add_probe(elsewhere, stage.view.position);
    pc_node probe = add_at(PC_PROBE_STATIC, 1);
    assert_rgba(look(), 0, 0, 1, 1, 0.01f);
    require(status_of(probe) == PC_PROBE_WAITING);
    assert_rgba(look(), 1, 0, 0, 1, 0.01f);
}

TEST(a_stale_probe_keeps_showing_even_at_a_new_size) {
    pc_node probe = add_at(PC_PROBE_STATIC, 1);
    draw();
    paint_room(0, 1, 0);
    const pc_probe_desc larger = pc_probe_defaults();
    assert_ok(pc_node_set_probe(stage.engine, probe, &larger, &err));
    add_at(PC_PROBE_STATIC, 8); // It has no picture, so it goes first.
    assert_rgba(look(), 1, 0, 0, 1, 0.01f);
    require(status_of(probe) == PC_PROBE_STALE);
    assert_rgba(look(), 0, 1, 0, 1, 0.01f);
}

TEST(a_rolling_probe_draws_a_face_a_frame_outside_the_ration) {
    pc_node rolling = add_at(PC_PROBE_ROLLING, 1);
    add_at(PC_PROBE_ROLLING, 2);
    add_at(PC_PROBE_STATIC, 3);
    for (int frame = 0; frame < 8; frame++) {
        draw();
        require(faces_drawn() == (frame ? 2 : 2 + 6));
        require(status_of(rolling) == (frame < 5 ? PC_PROBE_WAITING : PC_PROBE_CAPTURED));
    }
    paint_room(0, 1, 0);
    recapture(rolling);
    assert_rgba(look(), 0, 1, 0, 1, 0.01f);
    require(faces_drawn() == 1 + 6);
}

// A ball shows all six faces, and a rough one shows each face's blur of its neighbours.
TEST(a_rolling_probe_changes_all_at_once_and_allocates_nothing) {
    assert_ok(pc_node_set_visible(stage.engine, mirror, false, &err));
    add_shape(pc_shape_sphere(1), physical(1, 1, 0.5f));
    add_at(PC_PROBE_ROLLING, 0);
    for (int frame = 0; frame < 18; frame++) draw();
    paint_room(0, 1, 0);
    draw();
    long requests = stage.heap.requests;
    for (int frame = 2; frame <= 12; frame++) {
        draw();
        const float places[][2] = {{0, 0}, {0.7f, 0}, {-0.7f, 0}, {0, 0.7f}, {0, -0.7f}, {0.65f, 0.65f}};
        for (size_t i = 0; i < PC_COUNT_OF(places); i++)
            assert_rgba(pixel_at(places[i][0], places[i][1]), frame < 12, frame == 12, 0, 1, 0.03f);
    }
    assert_int_equal(stage.heap.requests, requests);
}

TEST(a_still_waits_for_all_probes_and_depends_on_no_earlier_frame) {
    add_shape(pc_shape_sphere(0.5f), physical(1, 1, 0.3f));
    place(add_shape(pc_shape_sphere(1), physical(1, 0, 1)), (pc_vec3){1.5f, 1, 7}, (pc_vec3){1, 1, 1});
    stage.view.post.auto_exposure.enabled = true;
    const pc_node probes[] = {add_at(PC_PROBE_ROLLING, 1), add_at(PC_PROBE_STATIC, 5)};
    const uint8_t *first = render_still();
    require(first[0] > 64 && faces_drawn() == 0); // The frame of the samples captures nothing more.
    for (int i = 0; i < 2; i++) require(status_of(probes[i]) == PC_PROBE_CAPTURED);

    paint_room(0, 1, 0);
    for (int i = 0; i < 2; i++) recapture(probes[i]);
    for (int frame = 0; frame < 4; frame++) draw();
    paint_room(1, 0, 0);
    assert_memory_equal(first, render_still(), STILL_BYTES);
}

TEST(a_failed_frame_leaves_the_old_picture_or_the_new) {
    pc_node probe = add_at(PC_PROBE_STATIC, 1);
    draw();
    paint_room(0, 1, 0);
    recapture(probe);
    int failures = 0;
    for (bool ok = false; !ok; failures += !ok) {
        stage.heap.refused_request = stage.heap.requests + failures + 1;
        ok = pc_scene_draw(stage.engine, stage.scene, &stage.view, stage.target, NULL);
        stage.heap.refused_request = 0;
        bool is_new = status_of(probe) == PC_PROBE_CAPTURED;
        pc_node queue_jumper = add_at(PC_PROBE_STATIC, 8);
        assert_rgba(look(), !is_new, is_new, 0, 1, 0.01f);
        pc_node_destroy(stage.engine, queue_jumper);
    }
    require(failures > 0 && status_of(probe) == PC_PROBE_CAPTURED);
}

static void rebuild_and_look(void) {
    room_set_up(NULL);
    light_with(blue_sky);
    set_material(mirror, physical(1, 0, 1));
    pc_node probe = add_at(PC_PROBE_STATIC, 1);
    pc_rgba before = look();
    assert_ok(pc_device_rebuild(stage.engine->device, &err));
    require(status_of(probe) == PC_PROBE_WAITING && before.r > 0.9f);
    check_rgba(look(), before, 0, __FILE__, __LINE__);
    stage.view.probes = false;
    assert_rgba(look(), 0, 0, 1, 1, 0.03f);
}

TEST(probes_and_environments_are_drawn_again_after_a_rebuild) { on_device_with(PC_KEEP_COPIES, rebuild_and_look); }

static void look_without_probes(void) {
    room_set_up(NULL);
    light_with(blue_sky);
    pc_node probe = add_at(PC_PROBE_STATIC, 1);
    const uint8_t *still = render_still();
    require(still[0] == 0 && still[2] > 250 && status_of(probe) == PC_PROBE_UNSUPPORTED);
}

TEST(a_lesser_device_keeps_the_environment) {
    on_device_with(PC_WITHOUT_MIP_TARGETS, look_without_probes);
    on_device_with(PC_WITHOUT_HALF_TARGETS, look_without_probes);
}

TEST(probes_that_are_off_hidden_or_gone_cost_nothing) {
    light_with(blue_sky);
    draw();
    uint32_t passes = pc_frame_get_stats(stage.engine).pass_count;
    pc_node probe = add_at(PC_PROBE_ROLLING, 1);
    long requests = stage.heap.requests;
    stage.view.probes = false;
    assert_rgba(look(), 0, 0, 1, 1, 0.01f);
    require(pc_frame_get_stats(stage.engine).pass_count == passes && stage.heap.requests == requests);
    stage.view.probes = stage.view.plain = true;
    draw();
    require(faces_drawn() == 0);
    stage.view.plain = false;
    assert_ok(pc_node_set_visible(stage.engine, probe, false, &err));
    draw();
    require(pc_frame_get_stats(stage.engine).pass_count == passes);
    assert_ok(pc_node_set_visible(stage.engine, probe, true, &err));
    recapture(probe);
    assert_rgba(look(), 1, 0, 0, 1, 0.01f);
    assert_ok(pc_node_set_probe(stage.engine, probe, NULL, &err));
    assert_rgba(look(), 0, 0, 1, 1, 0.01f);
    require(pc_frame_get_stats(stage.engine).pass_count == passes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ROOM_TEST(a_static_probe_is_captured_once_and_on_request),
        ROOM_TEST(a_frame_captures_one_cube_however_many_views_it_has),
        ROOM_TEST(a_waiting_probe_binds_nothing),
        ROOM_TEST(a_stale_probe_keeps_showing_even_at_a_new_size),
        ROOM_TEST(a_rolling_probe_draws_a_face_a_frame_outside_the_ration),
        ROOM_TEST(a_rolling_probe_changes_all_at_once_and_allocates_nothing),
        ROOM_TEST(a_still_waits_for_all_probes_and_depends_on_no_earlier_frame),
        ROOM_TEST(a_failed_frame_leaves_the_old_picture_or_the_new),
        ROOM_TEST(probes_and_environments_are_drawn_again_after_a_rebuild),
        ROOM_TEST(a_lesser_device_keeps_the_environment),
        ROOM_TEST(probes_that_are_off_hidden_or_gone_cost_nothing),
    };
    return run_on_stage(tests);
}
