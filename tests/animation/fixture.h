// A small rig whose clips mostly stand still, so that the result of a blend can be worked out on paper.
#pragma once

#include "base/maths.h"
#include "support/stage.h"

#define DEGREES (PC_PI / 180)

// HIPS holds LEG, ARM and FACE, and ARM holds HAND; FACE has two weights. Joint j rests at x = j + 1,
// and the weights at 0.1 and 0.
enum { HIPS, LEG, ARM, HAND, FACE, JOINTS };

// clang-format off
enum {
    WALK,  // x: LEG 10, ARM 20. ARM turns 20 degrees, and its scale is 3. Weights 0.4, 0.2.
    RUN,   // x: LEG 30, HAND 44. ARM turns 100 degrees. Weights 0.8, 1.
    WAVE,  // x: LEG 50, ARM 60, HAND 84.
    POINT, // x: ARM 100.
    SMILE, // Weights 0.5, 0.5, and nothing else.
    GAPE,  // Weights 1.5, 0.9, and nothing else.
    SLIDE, // ARM's x is the time, for 2 seconds.
    CLIPS
};
// clang-format on

extern pc_rig rig;
extern pc_player player;

// Each test has a cpu engine of its own on the stage, with the rig and a player of it, and must leak nothing.
int fixture_set_up(void **state);
int fixture_tear_down(void **state);
#define RIG_TEST(name) cmocka_unit_test_setup_teardown(name, fixture_set_up, fixture_tear_down)

pc_rig_desc fixture_desc(void);
pc_playback playback_of(uint32_t clip);
void play(uint32_t clip, float fade);
void advance(double seconds);
void set_layer(uint32_t index, uint32_t clip, float weight, pc_mask mask);
pc_mask branch(const char *name);

pc_pose pose_now(void);
float x_of(uint32_t joint);
// About Z.
float degrees_of(uint32_t joint);
float weight_of(uint32_t target);

// Floats of up to 100 are good to a few hundred-thousandths.
#define assert_about(actual, expected) assert_near(actual, expected, 5e-5)
