// Plays the example platformer through its keyboard input alone.
#include "support/check.h"

#include "game.h"

enum { RIGHT = 1, UP = 2, DOWN = 4, JUMP = 8 };

static game g;

static void press(int keys) {
    pc_input input = {0};
    input.keys[PC_KEY_RIGHT].held = keys & RIGHT;
    input.keys[PC_KEY_UP].held = keys & UP;
    input.keys[PC_KEY_DOWN].held = keys & DOWN;
    input.keys[PC_KEY_SPACE].pressed = (keys & JUMP) != 0;
    game_step(&g, &input);
    if (g.err.code) fail_test("%s", g.err.message);
}

// Each line of a script waits for what a player would see, since Box2D's numbers differ a little between machines.
#define HOLD(keys, until)                   \
    for (int left = 1200; !(until); left--) \
    left ? press(keys) : fail_test("stuck at %g, %g, waiting for %s", g.hero.place.x, g.hero.place.y, #until)

static void wait_for(double seconds) {
    for (int i = 0; i < seconds / PC_STEP; i++) press(0);
}

static pc_body_state state_of(pc_element body) {
    pc_body_state state;
    assert_ok(pc_body_get_state(g.engine, body, &state, &err));
    return state;
}

static bool stands_on(pc_element body) { return pc_element_is(state_of(g.hero.body).ground, body); }
static bool stands(void) { return !stands_on((pc_element){0}); }

static float light_on_hero(void) {
    pc_rgb light;
    assert_ok(pc_side_light_at(g.engine, g.side, (pc_vec2){g.hero.place.x, g.hero.place.y + 1}, 0, &light, &err));
    return light.r;
}

static void swim_and_take_the_torch(void) {
    HOLD(RIGHT, g.hero.submerged > 0.5f);
    HOLD(RIGHT | DOWN, g.hero.place.x > 12.4f);
    assert_true(g.hero.place.y < -2);
    HOLD(UP, g.hero.submerged < 0.9f);
    HOLD(RIGHT | JUMP, g.hero.place.x > 15.2f);
    assert_false(g.hero.has_torch);
    HOLD(RIGHT, g.hero.has_torch);
}

static void cross_by_the_crate(void) {
    HOLD(RIGHT, state_of(g.crate).center.x > 25.3f);
    wait_for(4);
    HOLD(RIGHT, g.hero.place.x > 24.6f);
    HOLD(RIGHT | JUMP, g.hero.place.x > state_of(g.crate).center.x - 0.5f);
    HOLD(0, stands_on(g.crate));
    HOLD(RIGHT, g.hero.place.x > state_of(g.crate).center.x + 0.5f);
    HOLD(RIGHT | JUMP, g.hero.place.x > 30.6f);
    HOLD(0, stands());
    assert_true(g.hero.health == 1);
    assert_true(light_on_hero() > 1); // No brazier is near.
}

static void bounce_up_to_the_ledge(void) {
    HOLD(RIGHT, g.hero.place.x > 32.4f);
    HOLD(RIGHT | JUMP, g.hero.place.x > 33.4f);
    HOLD(0, g.hero.place.y > 2.5f);
    HOLD(RIGHT, g.hero.place.x > 37);
    wait_for(0.5);
    assert_near(g.hero.place.y, 3.4, 0.05);
}

static void ride_to_the_door(void) {
    HOLD(0, state_of(g.ferry).center.x < 39.02f);
    HOLD(RIGHT, g.hero.place.x > 38.7f);
    HOLD(0, state_of(g.ferry).center.x > 43.95f);
    assert_true(stands_on(g.ferry));
    HOLD(RIGHT, g.has_won);
}

static int set_up(void **state) {
    (void)state;
    game_restart(&g);
    return g.err.code;
}

TEST(the_hero_reaches_the_exit) {
    swim_and_take_the_torch();
    cross_by_the_crate();
    bounce_up_to_the_ledge();
    ride_to_the_door();
    assert_int_equal(g.deaths, 0);

    enum { WIDTH = 160, HEIGHT = 90 };
    static uint8_t pixels[WIDTH * HEIGHT][4];
    pc_texture target;
    assert_ok(pc_texture_create_target(g.engine, WIDTH, HEIGHT, PC_PIXEL_SRGB8, &target, &err));
    game_draw(&g, target, 1, 1.0f / 8);
    if (g.err.code) fail_test("%s", g.err.message);
    assert_ok(pc_texture_read(g.engine, target, pixels, sizeof pixels, &err));
    int fiery = 0, dark = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) fiery += pixels[i][0] > 2 * pixels[i][2] + 50, dark += pixels[i][0] < 40;
    assert_true(fiery > 100 && dark > 100);
}

TEST(the_foul_water_cannot_be_jumped) {
    swim_and_take_the_torch();
    pc_element_destroy(g.engine, g.crate);
    HOLD(RIGHT, g.hero.place.x > 25);
    HOLD(RIGHT | JUMP, g.hero.submerged > 0.3f);
    HOLD(RIGHT, g.deaths == 1);
}

TEST(lava_kills_and_the_hero_starts_again_at_the_last_brazier) {
    swim_and_take_the_torch();
    cross_by_the_crate();
    bounce_up_to_the_ledge();
    HOLD(0, state_of(g.ferry).center.x > 43);
    HOLD(RIGHT, g.deaths == 1);
    assert_true(g.hero.place.x > 38 && g.hero.place.y < 2);
    wait_for(2);
    assert_near(g.hero.place.x, 36, 0.01);
    ride_to_the_door();
}

int main(void) {
    enum { SKIPPED = 77 };
    if (!pc_bodies_available()) return SKIPPED;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(the_hero_reaches_the_exit, set_up),
        cmocka_unit_test_setup(the_foul_water_cannot_be_jumped, set_up),
        cmocka_unit_test_setup(lava_kills_and_the_hero_starts_again_at_the_last_brazier, set_up),
    };
    pc_engine_desc setup = pc_engine_defaults();
    pc_engine *engine;
    if (!pc_engine_create(&setup, &engine, NULL)) return 1;
    game_start(&g, engine);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    pc_engine_destroy(engine);
    return failures;
}
