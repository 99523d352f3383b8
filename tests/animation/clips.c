// Interpolation, against the formulas in appendix C of the glTF 2.0 specification, and the passing of time.
#include "animation/fixture.h"
#include "base/random.h"

// Makes `player` one of a rig of one joint, with two weights and one track.
static void use_track(pc_channel channel, pc_interpolation how, uint32_t keys, const float *times,
                      const float *values) {
    const pc_joint joint = {.parent = PC_NONE, .rest = pc_transform_identity(), .weight_count = 2};
    const pc_track track = {0, channel, how, keys, times, values};
    const pc_clip clip = {.tracks = &track, .track_count = 1};
    const pc_rig_desc desc = {PC_STAMP, &joint, 1, &clip, 1};
    pc_rig_destroy(stage.engine, rig);
    assert_ok(pc_rig_create(stage.engine, &desc, &rig, &err));
    assert_ok(pc_player_create(stage.engine, rig, &player, &err));
}

static void start(uint32_t clip, pc_repeat repeat, float speed, double time) {
    const pc_playback playback = {PC_STAMP, clip, repeat, speed, time};
    assert_ok(pc_player_play(stage.engine, player, &playback, 0, &err));
}

static pc_transform at(double time) {
    start(0, PC_REPEAT_ONCE, 1, time);
    return pose_now().transforms[0];
}

static pc_player_state state_now(void) {
    pc_player_state now;
    assert_ok(pc_player_get_state(stage.engine, player, &now, &err));
    return now;
}

static const float TIMES[] = {1, 2, 4}, PLACES[] = {10, 0, 0, 20, 2, 0, -20, 0, 8};

TEST(steps_hold_each_key_until_the_next) {
    use_track(PC_CHANNEL_TRANSLATION, PC_INTERPOLATION_STEP, 3, TIMES, PLACES);
    const float expected[][2] = {{0, 10}, {1.999f, 10}, {2, 20}, {3.999f, 20}, {4, -20}, {9, -20}};
    for (size_t i = 0; i < PC_COUNT_OF(expected); i++) assert_near(at(expected[i][0]).translation.x, expected[i][1], 0);
}

TEST(linear_tracks_join_keys_and_hold_their_ends) {
    use_track(PC_CHANNEL_SCALE, PC_INTERPOLATION_LINEAR, 3, TIMES, PLACES);
    const float expected[][2] = {{0.5f, 10}, {1.25f, 12.5f}, {2, 20}, {3.5f, -10}, {4, -20}};
    for (size_t i = 0; i < PC_COUNT_OF(expected); i++) assert_near(at(expected[i][0]).scale.x, expected[i][1], 0);
    assert_near(at(3).scale.y, 1, 0);
    assert_near(at(3).scale.z, 4, 0);
}

TEST(two_keys_at_one_time_make_a_jump) {
    use_track(PC_CHANNEL_WEIGHTS, PC_INTERPOLATION_LINEAR, 4, (const float[]){0, 1, 1, 2},
              (const float[]){0, 0, 1, 0, 5, 0, 7, 0});
    const float expected[][2] = {{0.5f, 0.5f}, {1, 5}, {1.5f, 6}};
    for (size_t i = 0; i < PC_COUNT_OF(expected); i++) {
        at(expected[i][0]);
        assert_near(weight_of(0), expected[i][1], 0);
    }
}

TEST(rotations_turn_evenly_and_the_short_way) {
    // The second key is a turn of 160 degrees, negated and twice too long.
    use_track(PC_CHANNEL_ROTATION, PC_INTERPOLATION_LINEAR, 2, (const float[]){0, 1},
              (const float[]){0, 0, 0, 1, 0, 0, -2 * sinf(80 * DEGREES), -2 * cosf(80 * DEGREES)});
    for (int eighth = 0; eighth < 8; eighth++) {
        at(eighth / 8.0);
        assert_about(degrees_of(0), 20 * eighth);
    }
}

TEST(slerp_follows_the_specification_at_any_angle) {
    pc_random random = {5};
    for (int i = 0; i < 20000; i++) {
        float r[8], apart = exp2f(pc_random_between(&random, -12, 4)), t = pc_random_between(&random, 0, 1);
        for (int k = 0; k < 8; k++) r[k] = pc_random_between(&random, -1, 1);
        pc_quat p = pc_quat_normalize_or((pc_quat){r[0], r[1], r[2], r[3]}, (pc_quat){0});
        pc_quat q = {p.x + apart * r[4], p.y + apart * r[5], p.z + apart * r[6], p.w + apart * r[7]};
        q = pc_quat_normalize_or(q, p);
        double dot = (double)p.x * q.x + (double)p.y * q.y + (double)p.z * q.z + (double)p.w * q.w;
        double angle = fmax(acos(fmin(fabs(dot), 1)), 1e-9);
        double a = sin(angle * (1.0 - t)) / sin(angle), b = copysign(sin(angle * t) / sin(angle), dot);
        pc_quat got = pc_quat_slerp(p, q, t);
        const double last_place = 0x1p-23;
        assert_near(got.x, a * p.x + b * q.x, last_place);
        assert_near(got.y, a * p.y + b * q.y, last_place);
        assert_near(got.z, a * p.z + b * q.z, last_place);
        assert_near(got.w, a * p.w + b * q.w, last_place);
    }
}

// A Hermite curve with a cubic's values and slopes is that cubic. The slopes marked 99 are never used.
TEST(cubic_keys_give_back_the_polynomials_they_came_from) {
    use_track(PC_CHANNEL_WEIGHTS, PC_INTERPOLATION_CUBIC, 3, TIMES,
              (const float[]){99, 99, 1, -1, 3, -2, 12, -4, 8, -4, 12, -4, 48, -8, 64, -16, 99, 99});
    for (int tenth = 10; tenth <= 40; tenth++) {
        double t = tenth / 10.0;
        at(t);
        assert_about(weight_of(0), t * t * t);
        assert_about(weight_of(1), -t * t);
    }
}

TEST(cubic_rotations_are_normalised_even_through_zero) {
    float keys[24] = {[7] = 1, [18] = 1}; // From no turn to half a turn, with no slopes.
    use_track(PC_CHANNEL_ROTATION, PC_INTERPOLATION_CUBIC, 2, TIMES, keys);
    // A quarter of the way, the curve is at 5/32 and 27/32.
    assert_about(at(1.25).rotation.z, 5 / sqrt(5 * 5 + 27 * 27));
    assert_about(at(1.25).rotation.w, 27 / sqrt(5 * 5 + 27 * 27));
    keys[18] = 0;
    keys[19] = -1;
    use_track(PC_CHANNEL_ROTATION, PC_INTERPOLATION_CUBIC, 2, TIMES, keys);
    assert_near(fabsf(at(1.5).rotation.w), 1, 0);
}

TEST(every_key_of_a_long_clip_is_found) {
    enum { KEYS = 5000 };
    static float times[KEYS], values[KEYS][3];
    pc_random random = {7};
    for (int uneven = 0; uneven < 2; uneven++) {
        for (int k = 1; k < KEYS; k++) {
            times[k] = uneven ? times[k - 1] + exp2f(pc_random_between(&random, -8, 1)) : (float)k / 30;
            values[k][0] = (float)k;
        }
        use_track(PC_CHANNEL_TRANSLATION, PC_INTERPOLATION_STEP, KEYS, times, &values[0][0]);
        for (int k = 1; k < KEYS; k++) {
            assert_near(at(times[k]).translation.x, k, 0);
            assert_near(at(nextafterf(times[k], 0)).translation.x, k - 1, 0);
        }
    }
}

TEST(clips_loop_hold_and_turn_back_at_any_speed) {
    const struct {
        pc_repeat repeat;
        float speed, from, seconds, position;
        bool has_ended;
    } cases[] = {
        {PC_REPEAT_LOOP, 1, 0, 4.5f, 0.5f, false},       {PC_REPEAT_LOOP, 3, 0, 0.5f, 1.5f, false},
        {PC_REPEAT_LOOP, -1, 0, 0.5f, 1.5f, false},      {PC_REPEAT_LOOP, 0, 1, 7, 1, false},
        {PC_REPEAT_ONCE, 1, 0, 1.5f, 1.5f, false},       {PC_REPEAT_ONCE, 1, 0, 5, 2, true},
        {PC_REPEAT_ONCE, -1, 2, 0.5f, 1.5f, false},      {PC_REPEAT_ONCE, -1, 2, 5, 0, true},
        {PC_REPEAT_ONCE, 1, -1, 0.5f, 0, false},         {PC_REPEAT_PING_PONG, 1, 0, 2, 2, false},
        {PC_REPEAT_PING_PONG, 1, 0, 2.5f, 1.5f, false},  {PC_REPEAT_PING_PONG, 1, 0, 4.5f, 0.5f, false},
        {PC_REPEAT_PING_PONG, -1, 0, 0.5f, 0.5f, false},
    };
    for (size_t i = 0; i < PC_COUNT_OF(cases); i++) {
        start(SLIDE, cases[i].repeat, cases[i].speed, cases[i].from);
        advance(cases[i].seconds);
        assert_near(x_of(ARM), cases[i].position, 0);
        assert_near(state_now().position, cases[i].position, 0);
        assert_int_equal(state_now().has_ended, cases[i].has_ended);
    }
}

TEST(an_ended_clip_reverses_at_once) {
    start(SLIDE, PC_REPEAT_ONCE, 1, 0);
    advance(60);
    pc_playback back = state_now().playback;
    back.speed = -1;
    assert_ok(pc_player_adjust(stage.engine, player, &back, &err));
    advance(0.5);
    assert_near(x_of(ARM), 1.5, 0);
}

TEST(a_clip_of_no_length_is_a_pose) {
    for (pc_repeat repeat = PC_REPEAT_LOOP; repeat <= PC_REPEAT_PING_PONG; repeat++) {
        start(POINT, repeat, -2, 3);
        advance(1);
        assert_near(x_of(ARM), 100, 0);
        assert_near(state_now().position, 0, 0);
    }
}

TEST(a_day_of_frames_does_not_drift) {
    play(SLIDE, 0);
    for (int frame = 0; frame < 24 * 3600 * 30 + 15; frame++) pc_player_advance(stage.engine, player, 1.0 / 30, NULL);
    assert_near(x_of(ARM), 0.5, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(steps_hold_each_key_until_the_next),
        RIG_TEST(linear_tracks_join_keys_and_hold_their_ends),
        RIG_TEST(two_keys_at_one_time_make_a_jump),
        RIG_TEST(rotations_turn_evenly_and_the_short_way),
        RIG_TEST(slerp_follows_the_specification_at_any_angle),
        RIG_TEST(cubic_keys_give_back_the_polynomials_they_came_from),
        RIG_TEST(cubic_rotations_are_normalised_even_through_zero),
        RIG_TEST(every_key_of_a_long_clip_is_found),
        RIG_TEST(clips_loop_hold_and_turn_back_at_any_speed),
        RIG_TEST(an_ended_clip_reverses_at_once),
        RIG_TEST(a_clip_of_no_length_is_a_pose),
        RIG_TEST(a_day_of_frames_does_not_drift),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
