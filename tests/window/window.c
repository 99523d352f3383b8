#include "tests.h"

#include "base/random.h"
#include "window/clock.h"

#include <petrichor/window.h>

static test_heap heap;
static pc_window *window;
static pc_window_frame frame;

static pc_window_desc small_window(void) {
    pc_window_desc desc = pc_window_defaults();
    desc.width = 64;
    desc.height = 48;
    desc.backend = PC_WINDOW_CPU;
    desc.vsync = false;
    desc.step = 0.0001; // So that a millisecond's sleep always makes the most steps due.
    desc.max_steps = 3;
    desc.engine.allocator = test_allocator(&heap);
    return desc;
}

static void next_frame(void) {
    SDL_Delay(1);
    assert_ok(pc_window_begin_frame(window, &frame, &err));
}

static int open_window(void **state) {
    (void)state;
    const pc_window_desc desc = small_window();
    assert_ok(pc_window_create(&desc, &window, &err));
    next_frame();
    return 0;
}

static int close_window(void **state) {
    (void)state;
    pc_window_destroy(window);
    return heap.live_blocks != 0;
}

static void send_key(SDL_Scancode key, bool down) {
    SDL_PushEvent(&(SDL_Event){.key = {down ? SDL_KEYDOWN : SDL_KEYUP, .state = down, .keysym.scancode = key}});
}

static void send_click(int x, bool down) {
    SDL_PushEvent(&(SDL_Event){
        .button = {down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP, .button = SDL_BUTTON_RIGHT, .state = down, .x = x}});
}

TEST(steps_and_blend_add_up_to_the_time_and_catching_up_is_capped) {
    pc_step_clock clock = {.step = 1.0 / 60, .max_steps = 8};
    double time = 0, steps = 0;
    for (uint64_t i = 0; i < 1000; i++) {
        double seconds = (double)(pc_hash(i) % 1000) / 20000;
        time += seconds;
        steps += pc_step_clock_advance(&clock, seconds);
        assert_true(clock.owed >= 0 && clock.owed < 1);
        assert_near((steps + clock.owed) / 60, time, 1e-9);
    }
    assert_int_equal(pc_step_clock_advance(&clock, 3600), 8);
    assert_int_equal(pc_step_clock_advance(&clock, 0), 0);
}

TEST(a_press_reaches_one_frame_and_one_step) {
    send_key(SDL_SCANCODE_W, true);
    send_key(SDL_SCANCODE_W, true); // It repeats.
    for (int i = 0; i < 4; i++) send_key(SDL_SCANCODE_SPACE, i % 2 == 0);
    SDL_PushEvent(&(SDL_Event){.wheel = {SDL_MOUSEWHEEL, .y = 2}});
    next_frame(); // It takes no step.
    assert_int_equal(frame.input->keys[PC_KEY_SPACE].pressed, 2);
    next_frame();
    assert_int_equal(frame.input->keys[PC_KEY_SPACE].pressed, 0);
    assert_int_equal(frame.steps, 3);
    for (int step = 0; step < 3; step++) {
        const pc_input *input = pc_window_step(window);
        require(input);
        pc_button w = input->keys[PC_KEY_W], space = input->keys[PC_KEY_SPACE];
        assert_true(w.held && !w.released && !space.held);
        assert_int_equal(w.pressed, step == 0);
        assert_int_equal(space.pressed + space.released, step == 0 ? 4 : 0);
        assert_near(input->mouse.wheel.y, step == 0 ? 2 : 0, 0);
    }
    assert_null(pc_window_step(window));
}

TEST(a_frame_knows_where_each_click_was) {
    send_click(5, true);
    send_click(30, false);
    next_frame();
    assert_true(frame.input->mouse.buttons[PC_MOUSE_RIGHT].held);
    assert_near(frame.input->mouse.position.x, 5, 0);
    next_frame();
    assert_int_equal(frame.input->mouse.buttons[PC_MOUSE_RIGHT].released, 1);
    assert_near(frame.input->mouse.motion.x, 25, 0);
    assert_false(frame.close_requested);
    SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
    for (int i = 0; i < 3 && !frame.close_requested; i++) next_frame();
    assert_true(frame.close_requested);
}

static SDL_Joystick *plug_in(void) {
    int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                           SDL_CONTROLLER_BUTTON_MAX, 0);
    SDL_Joystick *joystick = SDL_JoystickOpen(device);
    require(joystick);
    next_frame();
    return joystick;
}

static void pull_out(SDL_Joystick *joystick) {
    for (int device = 0; device < SDL_NumJoysticks(); device++)
        if (SDL_JoystickGetDeviceInstanceID(device) == SDL_JoystickInstanceID(joystick))
            SDL_JoystickDetachVirtual(device);
    SDL_JoystickClose(joystick);
    next_frame();
}

TEST(gamepads_come_and_go_and_keep_their_places) {
    if (SDL_NumJoysticks() > 0) skip(); // A real one would take a place.
    const pc_gamepad *pads = frame.input->gamepads;
    assert_false(pads[0].connected);
    SDL_Joystick *first = plug_in(), *second = plug_in();
    assert_true(pads[0].connected && pads[1].connected && !pads[2].connected);

    SDL_JoystickSetVirtualButton(first, SDL_CONTROLLER_BUTTON_A, 1);
    SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_RIGHTX, 3000);
    SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
    next_frame();
    assert_int_equal(pads[0].buttons[PC_GAMEPAD_SOUTH].pressed, 1);
    assert_false(pads[1].buttons[PC_GAMEPAD_SOUTH].held);
    assert_near(pads[1].left_stick.y, 1, 1e-6);
    assert_near(pads[1].right_stick.x, 0, 0);
    assert_near(pads[1].right_trigger, 1, 1e-6);

    pull_out(first);
    assert_true(!pads[0].connected && pads[1].connected);
    assert_int_equal(pads[0].buttons[PC_GAMEPAD_SOUTH].released, 1);
    assert_near(pads[1].left_stick.y, 1, 1e-6);
    SDL_Joystick *third = plug_in();
    assert_true(pads[0].connected && !pads[2].connected);
    pull_out(second);
    pull_out(third);
}

TEST(the_target_follows_the_window_and_a_steady_frame_allocates_nothing) {
    assert_true(frame.resized && frame.width == 64 && frame.height == 48 && frame.scale == 1);
    long requests = 0;
    for (int i = 0; i < 3; i++) {
        requests = heap.requests;
        assert_ok(pc_window_present(window, &err));
        next_frame();
    }
    assert_false(frame.resized);
    assert_int_equal(heap.requests, requests);

    SDL_DisplayMode desktop;
    SDL_GetDesktopDisplayMode(0, &desktop);
    assert_ok(pc_window_set_fullscreen(window, true, &err));
    next_frame();
    assert_true(frame.fullscreen && frame.resized && frame.width == (uint32_t)desktop.w);
    assert_ok(pc_window_present(window, &err));
}

TEST(bad_windows_are_refused) {
    pc_window *other;
    pc_window_desc desc = small_window();
    assert_fails(pc_window_create(&desc, &other, &err), PC_ERROR_ARGUMENT, "already has a window");
    desc.step = 0;
    assert_fails(pc_window_create(&desc, &other, &err), PC_ERROR_ARGUMENT, "window step is 0");
    assert_fails(pc_window_create(&(pc_window_desc){0}, &other, &err), PC_ERROR_ARGUMENT, "pc_window_defaults");
    pc_gl_show_desc show = pc_gl_show_defaults();
    show.target = frame.target;
    assert_fails(pc_gl_show(pc_window_engine(window), &show, &err), PC_ERROR_UNSUPPORTED, "OpenGL context");
}

#define WINDOW_TEST(name) cmocka_unit_test_setup_teardown(name, open_window, close_window)

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_and_blend_add_up_to_the_time_and_catching_up_is_capped),
        WINDOW_TEST(a_press_reaches_one_frame_and_one_step),
        WINDOW_TEST(a_frame_knows_where_each_click_was),
        WINDOW_TEST(gamepads_come_and_go_and_keep_their_places),
        WINDOW_TEST(the_target_follows_the_window_and_a_steady_frame_allocates_nothing),
        WINDOW_TEST(bad_windows_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) | run_own_context_tests();
}
