#include "animation/fixture.h"

pc_rig rig;
pc_player player;

#define STILL(joint, channel, ...)                                                                                   \
    {                                                                                                                \
        joint, PC_CHANNEL_##channel, PC_INTERPOLATION_LINEAR, 1, (const float[]){0}, (const float[]) { __VA_ARGS__ } \
    }
#define AT(joint, x) STILL(joint, TRANSLATION, x, 0, 0)
#define RESTS_AT(x)                                                              \
    {                                                                            \
        .translation = {x, 0, 0}, .rotation = {0, 0, 0, 1}, .scale = { 1, 1, 1 } \
    }

static const pc_joint joints[JOINTS] = {
    [HIPS] = {"hips", PC_NONE, RESTS_AT(1), 0, NULL},
    [LEG] = {NULL, HIPS, RESTS_AT(2), 0, NULL},
    [ARM] = {"arm", HIPS, RESTS_AT(3), 0, NULL},
    [HAND] = {"hand", ARM, RESTS_AT(4), 0, NULL},
    [FACE] = {"face", HIPS, RESTS_AT(5), 2, (const float[]){0.1f, 0}},
};

static const pc_track walk[] = {AT(LEG, 10), AT(ARM, 20), STILL(ARM, ROTATION, 0, 0, 0.17364818f, 0.98480775f),
                                STILL(ARM, SCALE, 3, 3, 3), STILL(FACE, WEIGHTS, 0.4f, 0.2f)};
static const pc_track run[] = {AT(LEG, 30), AT(HAND, 44), STILL(ARM, ROTATION, 0, 0, 0.76604444f, 0.64278761f),
                               STILL(FACE, WEIGHTS, 0.8f, 1)};
static const pc_track wave[] = {AT(LEG, 50), AT(ARM, 60), AT(HAND, 84)};
static const pc_track point[] = {AT(ARM, 100)};
static const pc_track smile[] = {STILL(FACE, WEIGHTS, 0.5f, 0.5f)};
static const pc_track gape[] = {STILL(FACE, WEIGHTS, 1.5f, 0.9f)};
static const pc_track slide[] = {{ARM, PC_CHANNEL_TRANSLATION, PC_INTERPOLATION_LINEAR, 2, (const float[]){0, 2},
                                  (const float[]){0, 0, 0, 2, 0, 0}}};

#define CLIP(tracks) \
    { #tracks, tracks, PC_COUNT_OF(tracks) }
static const pc_clip clips[CLIPS] = {CLIP(walk),  CLIP(run),  CLIP(wave), CLIP(point),
                                     CLIP(smile), CLIP(gape), CLIP(slide)};

pc_rig_desc fixture_desc(void) { return (pc_rig_desc){PC_STAMP, joints, JOINTS, clips, CLIPS}; }

int fixture_tear_down(void **state) {
    (void)state;
    pc_engine_destroy(stage.engine);
    return stage.heap.live_blocks ? -1 : 0;
}

int fixture_set_up(void **state) {
    stage.heap.refused_request = 0;
    pc_engine_desc setup = pc_engine_defaults();
    setup.threads = 2;
    setup.allocator = test_allocator(&stage.heap);
    setup.warnings.warn = note_warning;
    assert_ok(pc_engine_create(&setup, &stage.engine, &err));
    int status = stage_set_up(state);
    const pc_rig_desc desc = fixture_desc();
    assert_ok(pc_rig_create(stage.engine, &desc, &rig, &err));
    assert_ok(pc_player_create(stage.engine, rig, &player, &err));
    return status;
}

pc_playback playback_of(uint32_t clip) {
    pc_playback playback = pc_playback_defaults();
    playback.clip = clip;
    return playback;
}

void play(uint32_t clip, float fade) {
    const pc_playback playback = playback_of(clip);
    assert_ok(pc_player_play(stage.engine, player, &playback, fade, &err));
}

void advance(double seconds) { assert_ok(pc_player_advance(stage.engine, player, seconds, &err)); }

void set_layer(uint32_t index, uint32_t clip, float weight, pc_mask mask) {
    const pc_layer layer = {PC_STAMP, playback_of(clip), mask, weight};
    assert_ok(pc_player_set_layer(stage.engine, player, index, &layer, &err));
}

pc_mask branch(const char *name) {
    pc_mask mask;
    assert_ok(pc_mask_from_branch(stage.engine, rig, name, &mask, &err));
    return mask;
}

pc_pose pose_now(void) {
    pc_pose pose;
    assert_ok(pc_player_get_pose(stage.engine, player, &pose, &err));
    return pose;
}

float x_of(uint32_t joint) { return pose_now().transforms[joint].translation.x; }
float weight_of(uint32_t target) { return pose_now().weights[target]; }

float degrees_of(uint32_t joint) {
    pc_quat q = pose_now().transforms[joint].rotation;
    return 2 * atan2f(q.z, q.w) / DEGREES;
}
