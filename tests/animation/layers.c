// Layers and masks. Each expected value is worked out from the rules and the table in fixture.h.
#include "animation/fixture.h"

#include <string.h>

static const pc_mask EVERY_JOINT = {0};

static void fade_layer(uint32_t index, float weight, float seconds) {
    assert_ok(pc_player_fade_layer(stage.engine, player, index, weight, seconds, &err));
}

TEST(on_its_joints_a_layer_replaces_the_base) {
    play(WALK, 0);
    set_layer(0, WAVE, 1, branch("arm"));
    assert_near(x_of(ARM), 60, 0);
    assert_near(x_of(HAND), 84, 0);
    assert_near(x_of(LEG), 10, 0);
    set_layer(0, WAVE, 0.25f, branch("arm"));
    assert_about(x_of(ARM), 0.75 * 20 + 0.25 * 60);
}

TEST(what_a_layer_does_not_animate_stays_with_the_base) {
    play(WALK, 0);
    set_layer(0, POINT, 1, EVERY_JOINT);
    assert_near(x_of(ARM), 100, 0);
    assert_about(degrees_of(ARM), 20);
    assert_near(x_of(LEG), 10, 0);
    assert_near(weight_of(0), 0.4f, 0);
}

TEST(a_later_layer_wins) {
    play(WALK, 0);
    set_layer(PC_MAX_LAYERS - 1, POINT, 1, EVERY_JOINT);
    set_layer(2, WAVE, 1, EVERY_JOINT);
    assert_near(x_of(ARM), 100, 0);
    assert_near(x_of(LEG), 50, 0);
    fade_layer(PC_MAX_LAYERS - 1, 0.25f, 0);
    fade_layer(2, 0.5f, 0);
    assert_about(x_of(ARM), 0.75 * (0.5 * 20 + 0.5 * 60) + 0.25 * 100);
}

TEST(a_joint_that_the_base_leaves_alone_follows_the_crossfades_rule) {
    play(WALK, 0);
    set_layer(0, WAVE, 0.25f, EVERY_JOINT);
    assert_about(x_of(HAND), 0.75 * 4 + 0.25 * 84);
    assert_ok(pc_player_set_absent_rule(stage.engine, player, PC_ABSENT_YIELDS, &err));
    assert_near(x_of(HAND), 84, 0);
    assert_about(x_of(ARM), 0.75 * 20 + 0.25 * 60);
}

TEST(each_layer_has_its_own_time_looping_and_speed) {
    play(SLIDE, 0);
    const pc_layer layer = {PC_STAMP, {PC_STAMP, SLIDE, PC_REPEAT_PING_PONG, 4, 0.75}, EVERY_JOINT, 0.5f};
    assert_ok(pc_player_set_layer(stage.engine, player, 3, &layer, &err));
    advance(0.5);
    assert_about(x_of(ARM), 0.5 * 0.5 + 0.5 * (4 - 2.75));
    pc_layer now;
    assert_ok(pc_player_get_layer(stage.engine, player, 3, &now, &err));
    assert_near(now.playback.time, 2.75, 0);
    assert_ok(pc_player_get_layer(stage.engine, player, 2, &now, &err));
    assert_int_equal(now.playback.clip, PC_NONE);
}

TEST(a_layers_weight_fades_evenly_from_where_it_is) {
    play(WALK, 0);
    set_layer(0, WAVE, 0, EVERY_JOINT);
    fade_layer(0, 1, 2);
    advance(1);
    assert_about(x_of(ARM), 0.5 * 20 + 0.5 * 60);
    fade_layer(0, 0.1f, 4);
    advance(1);
    assert_about(x_of(ARM), 0.6 * 20 + 0.4 * 60);
    advance(100);
    pc_layer now;
    assert_ok(pc_player_get_layer(stage.engine, player, 0, &now, &err));
    assert_near(now.weight, 0.1f, 0);
}

TEST(a_layer_lies_over_a_crossfade) {
    play(WALK, 0);
    play(RUN, 1);
    set_layer(0, WAVE, 0.5f, EVERY_JOINT);
    advance(0.25);
    assert_about(x_of(LEG), 0.5 * (0.75 * 10 + 0.25 * 30) + 0.5 * 50);
}

TEST(morph_weights_from_layers_add_scaled_by_the_layers_weight) {
    set_layer(0, SMILE, 0.5f, EVERY_JOINT);
    assert_about(weight_of(0), 0.1 + 0.5 * 0.5);
    play(WALK, 0);
    set_layer(1, GAPE, 0.2f, branch("face"));
    set_layer(2, SMILE, 1, branch("arm"));
    assert_about(weight_of(0), 0.4 + 0.5 * 0.5 + 0.2 * 1.5);
    assert_about(weight_of(1), 0.2 + 0.5 * 0.5 + 0.2 * 0.9);
}

TEST(that_sum_stops_at_one) {
    play(WALK, 0);
    set_layer(0, SMILE, 1, EVERY_JOINT);
    set_layer(1, SMILE, 0.5f, EVERY_JOINT);
    assert_near(weight_of(0), 1, 0);
    assert_about(weight_of(1), 0.2 + 0.5 + 0.25);
}

TEST(a_files_own_track_may_go_past_one) {
    play(GAPE, 0);
    assert_near(weight_of(0), 1.5, 0);
    set_layer(0, SMILE, 1, EVERY_JOINT);
    assert_near(weight_of(0), 1.5, 0);
    assert_near(weight_of(1), 1, 0);
}

static void assert_same_bits_as(pc_player plain) {
    pc_pose expected, actual = pose_now();
    assert_ok(pc_player_get_pose(stage.engine, plain, &expected, &err));
    assert_memory_equal(actual.transforms, expected.transforms, JOINTS * sizeof(pc_transform));
    assert_memory_equal(actual.weights, expected.weights, 2 * sizeof(float));
}

TEST(with_no_layer_poses_are_bit_identical) {
    const pc_player plain = player;
    pc_player layered;
    assert_ok(pc_player_create(stage.engine, rig, &layered, &err));
    for (int i = 0; i < 2 * CLIPS; i++) {
        for (int each = 0; each < 2; each++) {
            player = each ? layered : plain;
            assert_ok(pc_player_set_absent_rule(stage.engine, player, (pc_absent_rule)(i / CLIPS), &err));
            play(i % CLIPS, 0.7f);
            advance(0.37);
        }
        set_layer(1, RUN, 0.3f, EVERY_JOINT);
        set_layer(4, WAVE, 0.6f, EVERY_JOINT);
        pose_now();
        assert_ok(pc_player_set_layer(stage.engine, player, 4, NULL, &err));
        fade_layer(1, 0, 0);
        assert_same_bits_as(plain);
        set_layer(1, PC_NONE, 1, EVERY_JOINT);
        assert_same_bits_as(plain);
    }
}

TEST(with_no_layer_a_pose_is_the_clips_own_numbers) {
    play(GAPE, 0);
    set_layer(0, RUN, 0, EVERY_JOINT);
    const pc_rig_desc desc = fixture_desc();
    assert_memory_equal(pose_now().weights, desc.clips[GAPE].tracks[0].values, 2 * sizeof(float));
    for (int j = 0; j < JOINTS; j++)
        assert_memory_equal(&pose_now().transforms[j], &desc.joints[j].rest, sizeof(pc_transform));
}

static void assert_wave_reaches(pc_mask mask, bool leg, bool arm, bool hand) {
    set_layer(0, WAVE, 1, mask);
    assert_near(x_of(LEG), leg ? 50 : 2, 0);
    assert_near(x_of(ARM), arm ? 60 : 3, 0);
    assert_near(x_of(HAND), hand ? 84 : 4, 0);
}

TEST(a_mask_is_a_set_of_joints) {
    pc_mask mask;
    assert_ok(pc_mask_create(stage.engine, rig, (const uint32_t[]){ARM, LEG, ARM}, 3, &mask, &err));
    assert_wave_reaches(mask, true, true, false);
    assert_ok(pc_mask_create(stage.engine, rig, NULL, 0, &mask, &err));
    assert_wave_reaches(mask, false, false, false);
}

TEST(a_mask_from_a_name_holds_that_joint_and_all_under_it) {
    assert_wave_reaches(branch("hips"), true, true, true);
    assert_wave_reaches(branch("arm"), false, true, true);
    assert_wave_reaches(branch("hand"), false, false, true);
    assert_int_equal(stage.warning_count, 0);
}

TEST(an_unknown_name_gives_an_empty_mask_and_a_warning) {
    assert_wave_reaches(branch("tail"), false, false, false);
    assert_int_equal(stage.warning_count, 1);
    require(strstr(stage.last_warning, "\"tail\""));
    assert_wave_reaches(branch(""), false, false, false);
    assert_int_equal(stage.warning_count, 2);
}

TEST(a_layer_whose_mask_is_destroyed_drives_nothing) {
    pc_mask mask = branch("arm");
    set_layer(0, WAVE, 1, mask);
    pc_mask_destroy(stage.engine, mask);
    branch("hips"); // It takes the same slot.
    assert_near(x_of(ARM), 3, 0);
    assert_near(x_of(LEG), 2, 0);
}

TEST(bad_layers_and_masks_are_refused) {
    pc_engine *engine = stage.engine;
    pc_layer layer = pc_layer_defaults();
    assert_fails(pc_player_set_layer(engine, player, PC_MAX_LAYERS, &layer, &err), PC_ERROR_ARGUMENT, "layer index");
    assert_fails(pc_player_fade_layer(engine, player, 1, 1, 1, &err), PC_ERROR_ARGUMENT, "no layer 1");
    layer.weight = NAN;
    assert_fails(pc_player_set_layer(engine, player, 0, &layer, &err), PC_ERROR_ARGUMENT, "layer weight");
    assert_fails(pc_mask_create(engine, rig, (const uint32_t[]){JOINTS}, 1, &layer.mask, &err), PC_ERROR_ARGUMENT,
                 "no joint 5");
    const pc_rig_desc desc = fixture_desc();
    assert_ok(pc_rig_create(engine, &desc, &rig, &err));
    layer = (pc_layer){PC_STAMP, playback_of(WAVE), branch("arm"), 1};
    assert_fails(pc_player_set_layer(engine, player, 0, &layer, &err), PC_ERROR_ARGUMENT, "another rig");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(on_its_joints_a_layer_replaces_the_base),
        RIG_TEST(what_a_layer_does_not_animate_stays_with_the_base),
        RIG_TEST(a_later_layer_wins),
        RIG_TEST(a_joint_that_the_base_leaves_alone_follows_the_crossfades_rule),
        RIG_TEST(each_layer_has_its_own_time_looping_and_speed),
        RIG_TEST(a_layers_weight_fades_evenly_from_where_it_is),
        RIG_TEST(a_layer_lies_over_a_crossfade),
        RIG_TEST(morph_weights_from_layers_add_scaled_by_the_layers_weight),
        RIG_TEST(that_sum_stops_at_one),
        RIG_TEST(a_files_own_track_may_go_past_one),
        RIG_TEST(with_no_layer_poses_are_bit_identical),
        RIG_TEST(with_no_layer_a_pose_is_the_clips_own_numbers),
        RIG_TEST(a_mask_is_a_set_of_joints),
        RIG_TEST(a_mask_from_a_name_holds_that_joint_and_all_under_it),
        RIG_TEST(an_unknown_name_gives_an_empty_mask_and_a_warning),
        RIG_TEST(a_layer_whose_mask_is_destroyed_drives_nothing),
        RIG_TEST(bad_layers_and_masks_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
