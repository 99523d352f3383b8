// Making rigs and players, and what is refused.
#include "animation/fixture.h"

// A sound rig, for a test to spoil.
typedef struct draft {
    pc_joint joint;
    float times[2], values[8];
    pc_track tracks[2];
    pc_clip clip;
    pc_rig_desc desc;
} draft;

static void start_draft(draft *d) {
    *d = (draft){.joint = {.parent = PC_NONE, .rest = pc_transform_identity()}, .times = {0, 1}};
    d->values[3] = d->values[7] = 1;
    d->tracks[0] = d->tracks[1] = (pc_track){0, PC_CHANNEL_ROTATION, PC_INTERPOLATION_LINEAR, 2, d->times, d->values};
    d->clip = (pc_clip){NULL, d->tracks, 1};
    d->desc = (pc_rig_desc){PC_STAMP, &d->joint, 1, &d->clip, 1};
}

#define assert_refused(change, words) (start_draft(&d), (change), check_refused(&d, words))
static void check_refused(const draft *d, const char *words) {
    pc_rig made;
    assert_fails(pc_rig_create(stage.engine, &d->desc, &made, &err), PC_ERROR_ARGUMENT, words);
    assert_int_equal(made.generation, 0);
}

TEST(a_bad_rig_is_refused_with_the_place_and_the_cause) {
    draft d;
    assert_refused(d.desc.stamp = 0, "pc_rig_defaults");
    assert_refused(d.desc.joints = NULL, "counts 1 joints");
    assert_refused(d.desc.clips = NULL, "counts 1 clips");
    assert_refused(d.joint.parent = 0, "rig joint 0: its parent is 0");
    assert_refused(d.joint.rest.scale.y = INFINITY, "not finite");
    assert_refused(d.joint.rest.rotation.w = 0, "rest rotation is 0, 0, 0, 0");
    assert_refused((d.joint.weight_count = 1, d.joint.rest_weights = (const float[]){NAN}), "rest weight 0");
    assert_refused(d.clip.tracks = NULL, "counts 1 tracks");
    assert_refused(d.clip.track_count = 2, "rig clip 0: track 1: an earlier track");
    assert_refused(d.tracks[0].joint = 1, "no joint 1");
    assert_refused(d.tracks[0].channel = (pc_channel)9, "channel is 9");
    assert_refused(d.tracks[0].channel = PC_CHANNEL_WEIGHTS, "joint 0 has none");
    assert_refused(d.tracks[0].interpolation = (pc_interpolation)3, "interpolation is 3");
    assert_refused(d.tracks[0].key_count = 0, "at least one key");
    assert_refused(d.times[0] = -1, "key 0 is at -1");
    assert_refused(d.times[0] = 2, "key 1 is at 1");
    assert_refused(d.times[1] = NAN, "the time of key 1 is not finite");
    assert_refused(d.values[5] = NAN, "key 1: number 1 is not finite");
    assert_refused(d.values[7] = 0, "key 1 is a rotation of length 0");
}

TEST(a_rig_is_a_copy) {
    draft d;
    start_draft(&d);
    assert_ok(pc_rig_create(stage.engine, &d.desc, &rig, &err));
    d = (draft){0};
    pc_rig_desc kept;
    assert_ok(pc_rig_get(stage.engine, rig, &kept, &err));
    assert_string_equal(kept.joints[0].name, "");
    assert_string_equal(kept.clips[0].name, "");
    assert_near(pc_clip_duration(&kept.clips[0]), 1, 0);
    assert_near(kept.clips[0].tracks[0].values[7], 1, 0);
}

TEST(an_empty_rig_plays) {
    const pc_rig_desc desc = pc_rig_defaults();
    assert_ok(pc_rig_create(stage.engine, &desc, &rig, &err));
    assert_ok(pc_player_create(stage.engine, rig, &player, &err));
    play(PC_NONE, 1);
    assert_int_equal(pose_now().joint_count, 0);
    uint32_t clip;
    assert_fails(pc_rig_find_clip(stage.engine, rig, "0", &clip, &err), PC_ERROR_ARGUMENT, "there are no clips");
}

TEST(clips_are_found_by_name_or_number) {
    uint32_t clip;
    assert_ok(pc_rig_find_clip(stage.engine, rig, "wave", &clip, &err));
    assert_int_equal(clip, WAVE);
    assert_ok(pc_rig_find_clip(stage.engine, rig, "4", &clip, &err));
    assert_int_equal(clip, 4);
    const char *const unknown[] = {"swim", "7", "", "-1", "4294967296", "99999999999999999999999"};
    for (size_t i = 0; i < PC_COUNT_OF(unknown); i++)
        assert_fails(pc_rig_find_clip(stage.engine, rig, unknown[i], &clip, &err), PC_ERROR_ARGUMENT,
                     "0 \"walk\", 1 \"run\"");
}

TEST(bad_playback_is_refused) {
    pc_engine *engine = stage.engine;
    pc_playback playback = playback_of(CLIPS);
    assert_fails(pc_player_play(engine, player, &playback, 0, &err), PC_ERROR_ARGUMENT, "no clip 7");
    playback = playback_of(WALK);
    assert_fails(pc_player_play(engine, player, &playback, -1, &err), PC_ERROR_ARGUMENT, "crossfade time");
    playback.speed = INFINITY;
    assert_fails(pc_player_adjust(engine, player, &playback, &err), PC_ERROR_ARGUMENT, "playback speed");
    assert_fails(pc_player_advance(engine, player, NAN, &err), PC_ERROR_ARGUMENT, "time to advance");
}

TEST(a_rig_takes_its_players_and_masks_with_it) {
    const pc_layer layer = {PC_STAMP, playback_of(WAVE), branch("arm"), 1};
    pc_rig_destroy(stage.engine, rig);
    pc_rig_destroy(stage.engine, rig);
    assert_fails(pc_player_advance(stage.engine, player, 1, &err), PC_ERROR_HANDLE, "player 0 was destroyed");
    const pc_rig_desc desc = fixture_desc();
    assert_ok(pc_rig_create(stage.engine, &desc, &rig, &err));
    assert_ok(pc_player_create(stage.engine, rig, &player, &err));
    assert_fails(pc_player_set_layer(stage.engine, player, 0, &layer, &err), PC_ERROR_HANDLE, "mask 0 was destroyed");
}

// Tearing the stage down finds any leak.
TEST(any_allocation_may_fail) {
    const pc_rig_desc desc = fixture_desc();
    pc_node nodes[JOINTS] = {0};
    assert_ok(pc_scene_root(stage.engine, stage.scene, &nodes[ARM], &err));
    long refused = 0;
    for (bool ok = false; !ok;) {
        stage.heap.refused_request = stage.heap.requests + ++refused;
        pc_error err = {0};
        pc_mask mask;
        ok = pc_rig_create(stage.engine, &desc, &rig, &err) && pc_player_create(stage.engine, rig, &player, &err)
             && pc_player_drive(stage.engine, player, nodes, JOINTS, &err)
             && pc_mask_from_branch(stage.engine, rig, "arm", &mask, &err);
        assert_int_equal(err.code, ok ? PC_OK : PC_ERROR_MEMORY);
    }
    require(refused > 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_bad_rig_is_refused_with_the_place_and_the_cause),
        RIG_TEST(a_rig_is_a_copy),
        RIG_TEST(an_empty_rig_plays),
        RIG_TEST(clips_are_found_by_name_or_number),
        RIG_TEST(bad_playback_is_refused),
        RIG_TEST(a_rig_takes_its_players_and_masks_with_it),
        RIG_TEST(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
