// Each expected value is worked out from the rules and the table in fixture.h.
#include "animation/fixture.h"

static void fade_a_quarter(uint32_t from, uint32_t to) {
    play(from, 0);
    play(to, 2);
    advance(0.5);
}

static float faded_in(void) {
    pc_player_state now;
    assert_ok(pc_player_get_state(stage.engine, player, &now, &err));
    return now.faded_in;
}

TEST(a_crossfade_blends_whole_poses_with_their_weights) {
    fade_a_quarter(WALK, RUN);
    assert_about(faded_in(), 0.25);
    assert_about(x_of(LEG), 0.75 * 10 + 0.25 * 30);
    assert_about(degrees_of(ARM), 0.75 * 20 + 0.25 * 100);
    assert_about(weight_of(0), 0.75 * 0.4 + 0.25 * 0.8);
    assert_about(weight_of(1), 0.75 * 0.2 + 0.25 * 1);
    assert_near(x_of(HIPS), 1, 0);
}

TEST(a_clip_that_leaves_a_joint_alone_gives_its_rest_pose) {
    fade_a_quarter(WALK, RUN);
    assert_about(x_of(ARM), 0.75 * 20 + 0.25 * 3);
    assert_about(pose_now().transforms[ARM].scale.y, 0.75 * 3 + 0.25 * 1);
    assert_about(x_of(HAND), 0.75 * 4 + 0.25 * 44);
    fade_a_quarter(WALK, WAVE);
    assert_about(degrees_of(ARM), 0.75 * 20);
    assert_about(weight_of(0), 0.75 * 0.4 + 0.25 * 0.1);
}

TEST(as_an_option_the_side_that_animates_it_is_taken_as_it_is) {
    assert_ok(pc_player_set_absent_rule(stage.engine, player, PC_ABSENT_YIELDS, &err));
    fade_a_quarter(WALK, RUN);
    assert_near(x_of(ARM), 20, 0);
    assert_near(x_of(HAND), 44, 0);
    assert_about(x_of(LEG), 0.75 * 10 + 0.25 * 30);
    fade_a_quarter(WALK, WAVE);
    assert_near(weight_of(0), 0.4f, 0);
    fade_a_quarter(WAVE, WALK);
    assert_near(weight_of(0), 0.4f, 0);
}

TEST(a_crossfade_starts_and_ends_on_its_clips) {
    play(WALK, 0);
    play(RUN, 2);
    assert_near(x_of(ARM), 20, 0);
    assert_near(x_of(HAND), 4, 0);
    advance(2);
    assert_near(faded_in(), 1, 0);
    assert_near(x_of(ARM), 3, 0);
    assert_near(x_of(HAND), 44, 0);
}

TEST(a_player_fades_from_and_to_rest) {
    play(POINT, 1);
    advance(0.5);
    assert_about(x_of(ARM), 0.5 * 3 + 0.5 * 100);
    fade_a_quarter(POINT, PC_NONE);
    assert_about(x_of(ARM), 0.75 * 100 + 0.25 * 3);
}

TEST(the_clip_that_fades_out_keeps_playing) {
    fade_a_quarter(SLIDE, POINT);
    assert_about(x_of(ARM), 0.75 * 0.5 + 0.25 * 100);
}

TEST(adjusting_the_clip_leaves_the_fade_running) {
    fade_a_quarter(POINT, SLIDE);
    pc_playback later = playback_of(SLIDE);
    later.time = 1;
    assert_ok(pc_player_adjust(stage.engine, player, &later, &err));
    advance(0.5);
    assert_about(x_of(ARM), 0.5 * 100 + 0.5 * 1.5);
}

TEST(an_interrupted_crossfade_goes_on_from_where_it_was) {
    fade_a_quarter(WALK, RUN);
    play(WAVE, 1);
    assert_about(x_of(LEG), 15);
    advance(0.5);
    assert_about(x_of(LEG), 0.5 * (0.5 * 10 + 0.5 * 30) + 0.5 * 50);
    advance(0.5);
    assert_near(x_of(LEG), 50, 0);
}

TEST(no_number_of_interruptions_makes_a_snap) {
    const uint32_t clips[] = {WALK, RUN, WAVE, SLIDE, GAPE};
    for (size_t i = 0; i < 40; i++) {
        const float before[] = {x_of(LEG), x_of(ARM), degrees_of(ARM), weight_of(0)};
        play(clips[i % PC_COUNT_OF(clips)], 1);
        const float after[] = {x_of(LEG), x_of(ARM), degrees_of(ARM), weight_of(0)};
        assert_memory_equal(before, after, sizeof before);
        advance(0.01);
        assert_near(x_of(LEG), before[0], 3 * 0.48); // Three fades each move it at most a hundredth of its range of 48.
        advance(0.09);
    }
    play(WALK, 1);
    advance(1);
    assert_near(x_of(LEG), 10, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_crossfade_blends_whole_poses_with_their_weights),
        RIG_TEST(a_clip_that_leaves_a_joint_alone_gives_its_rest_pose),
        RIG_TEST(as_an_option_the_side_that_animates_it_is_taken_as_it_is),
        RIG_TEST(a_crossfade_starts_and_ends_on_its_clips),
        RIG_TEST(a_player_fades_from_and_to_rest),
        RIG_TEST(the_clip_that_fades_out_keeps_playing),
        RIG_TEST(adjusting_the_clip_leaves_the_fade_running),
        RIG_TEST(an_interrupted_crossfade_goes_on_from_where_it_was),
        RIG_TEST(no_number_of_interruptions_makes_a_snap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
