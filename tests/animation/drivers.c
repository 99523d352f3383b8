// Players that drive the nodes of a scene.
#include "animation/fixture.h"
#include "base/random.h"

static pc_node nodes[JOINTS];

static void add_driven_nodes(pc_engine *engine, pc_scene scene, pc_player driver) {
    const pc_joint *joints = fixture_desc().joints;
    for (int j = 0; j < JOINTS; j++) {
        pc_node_desc desc = pc_node_defaults();
        desc.transform = joints[j].rest;
        if (joints[j].parent != PC_NONE) desc.parent = nodes[joints[j].parent];
        assert_ok(pc_node_create(engine, scene, &desc, &nodes[j], &err));
    }
    assert_ok(pc_player_drive(engine, driver, nodes, JOINTS, &err));
}

static void drive(void) { add_driven_nodes(stage.engine, stage.scene, player); }
static void animate(double seconds) { assert_ok(pc_scene_animate(stage.engine, stage.scene, seconds, &err)); }

static pc_node_info info(uint32_t joint) { return describe(nodes[joint]); }

static float node_x(uint32_t joint) { return info(joint).matrix.m[12]; }

TEST(a_pose_reaches_the_world_matrices) {
    drive();
    play(WALK, 0);
    animate(0);
    pc_mat4 hand;
    assert_ok(pc_node_world_matrix(stage.engine, nodes[HAND], &hand, &err));
    assert_about(hand.m[12], 1 + 20 + 3 * 4 * cosf(20 * DEGREES));
    assert_about(hand.m[13], 3 * 4 * sinf(20 * DEGREES));
    play(SLIDE, 0);
    animate(0.5);
    assert_near(node_x(ARM), 0.5, 0);
}

TEST(a_weights_track_alone_reaches_its_node_and_then_lets_go) {
    drive();
    const pc_morph_target targets[2] = {{.rest_weight = 0.1f}};
    pc_mesh_desc desc = square_desc();
    desc.targets = targets;
    desc.target_count = 2;
    pc_part part = {0};
    assert_ok(pc_mesh_create(stage.engine, &desc, &part.mesh, &err));
    assert_ok(pc_node_set_parts(stage.engine, nodes[FACE], &part, 1, &err));
    const float *weights;
    uint32_t count;
    assert_ok(pc_node_get_weights(stage.engine, nodes[FACE], &weights, &count, &err));
    play(GAPE, 0);
    animate(0);
    assert_near(weights[0], 1.5, 0);
    assert_near(weights[1], 0.9f, 0);
    const uint64_t version = info(FACE).version;
    animate(1);
    assert_int_equal(info(FACE).version, version);
    play(POINT, 0);
    animate(0);
    assert_near(weights[0], 0.1f, 0);
    assert_ok(pc_node_set_weight(stage.engine, nodes[FACE], 0, 0.7f, &err));
    animate(1);
    assert_near(weights[0], 0.7f, 0);
}

TEST(the_game_keeps_what_no_clip_animates) {
    drive();
    const pc_mat4 sheared = {{1, 0, 0, 0, 0.5f, 1, 0, 0, 0, 0, 1, 0, 7, 0, 0, 1}};
    assert_ok(pc_node_set_matrix(stage.engine, nodes[HIPS], &sheared, &err));
    assert_ok(pc_node_set_matrix(stage.engine, nodes[FACE], &sheared, &err));
    play(SLIDE, 0);
    set_layer(0, SMILE, 1, (pc_mask){0});
    place(nodes[ARM], (pc_vec3){9, 9, 9}, (pc_vec3){5, 5, 5});
    animate(1);
    const pc_node_info hips = info(HIPS), face = info(FACE);
    assert_memory_equal(&hips.matrix, &sheared, sizeof sheared);
    assert_memory_equal(&face.matrix, &sheared, sizeof sheared);
    assert_near(node_x(ARM), 1, 0);
    assert_near(info(ARM).transform.scale.x, 5, 0);
}

TEST(a_clip_takes_over_a_node_that_was_given_by_a_matrix) {
    drive();
    const pc_mat4 moved = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 7, 0, 0, 1}};
    assert_ok(pc_node_set_matrix(stage.engine, nodes[ARM], &moved, &err));
    play(SLIDE, 0);
    animate(0);
    assert_near(node_x(ARM), 0, 0);
}

TEST(a_channel_that_stops_being_animated_returns_to_rest_once) {
    drive();
    play(WAVE, 0);
    animate(0);
    play(POINT, 0);
    animate(0);
    assert_near(node_x(LEG), 2, 0);
    place(nodes[LEG], (pc_vec3){9, 0, 0}, (pc_vec3){1, 1, 1});
    animate(1);
    assert_near(node_x(LEG), 9, 0);
}

TEST(a_pose_that_did_not_change_marks_no_node) {
    drive();
    play(WALK, 0);
    set_layer(0, RUN, 0.3f, (pc_mask){0});
    set_layer(1, SLIDE, 0.5f, (pc_mask){0});
    animate(0.25);
    const uint64_t leg = info(LEG).version, hand = info(HAND).version;
    animate(0);
    assert_int_equal(info(HAND).version, hand);
    animate(0.25);
    require(info(HAND).version > hand);
    assert_int_equal(info(LEG).version, leg);
}

TEST(players_may_share_a_node) {
    drive();
    play(RUN, 0);
    assert_ok(pc_player_create(stage.engine, rig, &player, &err));
    assert_ok(pc_player_drive(stage.engine, player, nodes, JOINTS, &err));
    play(WAVE, 0);
    for (int frame = 0; frame < 3; frame++) {
        animate(0);
        assert_near(node_x(ARM), 60, 0);
        assert_near(node_x(LEG), 50, 0);
        assert_about(info(ARM).matrix.m[0], cosf(100 * DEGREES));
    }
}

TEST(a_player_drives_one_scene_until_told_to_stop) {
    pc_scene other;
    assert_ok(pc_scene_create(stage.engine, &other, &err));
    add_driven_nodes(stage.engine, other, player);
    const pc_node foreign = nodes[LEG];
    drive();
    play(SLIDE, 0);
    assert_ok(pc_scene_animate(stage.engine, other, 1, &err));
    animate(0.5);
    assert_ok(pc_player_drive(stage.engine, player, NULL, 0, &err));
    animate(0.5);
    assert_near(node_x(ARM), 0.5, 0);
    assert_near(x_of(ARM), 0.5, 0);

    assert_fails(pc_player_drive(stage.engine, player, nodes, 2, &err), PC_ERROR_ARGUMENT, "a rig of 5 joints");
    nodes[LEG] = foreign;
    assert_fails(pc_player_drive(stage.engine, player, nodes, JOINTS, &err), PC_ERROR_ARGUMENT, "another scene");
}

TEST(a_new_player_in_an_old_slot_drives_nothing) {
    drive();
    pc_player_destroy(stage.engine, player);
    assert_ok(pc_player_create(stage.engine, rig, &player, &err));
    play(POINT, 0);
    animate(1);
    assert_near(node_x(ARM), 3, 0);
}

TEST(things_may_be_destroyed_in_any_order) {
    const pc_rig_desc desc = fixture_desc();
    for (int order = 0; order < 4 * 4 * 4 * 4; order++) {
        pc_scene scene;
        assert_ok(pc_scene_create(stage.engine, &scene, &err));
        assert_ok(pc_rig_create(stage.engine, &desc, &rig, &err));
        assert_ok(pc_player_create(stage.engine, rig, &player, &err));
        add_driven_nodes(stage.engine, scene, player);
        play(WAVE, 1);
        bool has_scene = true;
        for (int step = 0; step < 4; step++) {
            int victim = order >> 2 * step & 3;
            if (victim == 0) pc_node_destroy(stage.engine, nodes[ARM]);
            if (victim == 1) pc_player_destroy(stage.engine, player);
            if (victim == 2) pc_rig_destroy(stage.engine, rig);
            if (victim == 3) pc_scene_destroy(stage.engine, scene);
            has_scene &= victim != 3;
            assert_int_equal(pc_scene_animate(stage.engine, scene, 0.1, NULL), has_scene);
        }
    }
}

// Returns a hash of where every hand ends up.
static uint64_t run_crowd(uint32_t threads) {
    enum { COPIES = 200 };
    test_heap heap = {0};
    pc_engine_desc setup = pc_engine_defaults();
    setup.threads = threads;
    setup.allocator = test_allocator(&heap);
    const pc_rig_desc desc = fixture_desc();
    pc_engine *engine;
    pc_scene scene;
    pc_node hands[COPIES];
    assert_ok(pc_engine_create(&setup, &engine, &err) && pc_scene_create(engine, &scene, &err)
              && pc_rig_create(engine, &desc, &rig, &err));
    for (uint32_t i = 0; i < COPIES; i++) {
        const pc_playback from = {PC_STAMP, SLIDE, PC_REPEAT_LOOP, 1, 0.01 * i}, to = playback_of(i % CLIPS);
        assert_ok(pc_player_create(engine, rig, &player, &err) && pc_player_play(engine, player, &from, 0, &err)
                  && pc_player_play(engine, player, &to, 1, &err));
        add_driven_nodes(engine, scene, player);
        hands[i] = nodes[HAND];
    }
    long requests = heap.requests;
    for (int frame = 0; frame < 20; frame++) assert_ok(pc_scene_animate(engine, scene, 1.0 / 60, &err));
    assert_int_equal(heap.requests, requests);

    uint64_t hash = 0;
    for (uint32_t i = 0; i < COPIES; i++) {
        pc_mat4 world;
        assert_ok(pc_node_world_matrix(engine, hands[i], &world, &err));
        require(world.m[12] != 1 + 3 + 4); // It has left its rest.
        for (size_t byte = 0; byte < sizeof world; byte++) hash = pc_hash(hash + ((const uint8_t *)&world)[byte]);
    }
    pc_engine_destroy(engine);
    return hash;
}

TEST(a_crowd_allocates_nothing_and_is_the_same_at_any_thread_count) {
    uint64_t alone = run_crowd(1);
    assert_int_equal(run_crowd(2), alone);
    assert_int_equal(run_crowd(7), alone);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_pose_reaches_the_world_matrices),
        RIG_TEST(a_weights_track_alone_reaches_its_node_and_then_lets_go),
        RIG_TEST(the_game_keeps_what_no_clip_animates),
        RIG_TEST(a_clip_takes_over_a_node_that_was_given_by_a_matrix),
        RIG_TEST(a_channel_that_stops_being_animated_returns_to_rest_once),
        RIG_TEST(a_pose_that_did_not_change_marks_no_node),
        RIG_TEST(players_may_share_a_node),
        RIG_TEST(a_player_drives_one_scene_until_told_to_stop),
        RIG_TEST(a_new_player_in_an_old_slot_drives_nothing),
        RIG_TEST(things_may_be_destroyed_in_any_order),
        RIG_TEST(a_crowd_allocates_nothing_and_is_the_same_at_any_thread_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
