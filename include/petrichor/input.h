/// The keyboard, the mouse and gamepads, as window.h reports them.
#ifndef PETRICHOR_INPUT_H
#define PETRICHOR_INPUT_H

#include <petrichor/maths.h>

/// Keys by their place, named for what a US keyboard has there. The values are USB HID usages, so a key with no name
/// here can be had by its number.
// clang-format off
typedef enum pc_key {
    PC_KEY_A = 4, PC_KEY_B, PC_KEY_C, PC_KEY_D, PC_KEY_E, PC_KEY_F, PC_KEY_G, PC_KEY_H, PC_KEY_I, PC_KEY_J, PC_KEY_K,
    PC_KEY_L, PC_KEY_M, PC_KEY_N, PC_KEY_O, PC_KEY_P, PC_KEY_Q, PC_KEY_R, PC_KEY_S, PC_KEY_T, PC_KEY_U, PC_KEY_V,
    PC_KEY_W, PC_KEY_X, PC_KEY_Y, PC_KEY_Z,
    PC_KEY_1, PC_KEY_2, PC_KEY_3, PC_KEY_4, PC_KEY_5, PC_KEY_6, PC_KEY_7, PC_KEY_8, PC_KEY_9, PC_KEY_0,
    PC_KEY_ENTER, PC_KEY_ESCAPE, PC_KEY_BACKSPACE, PC_KEY_TAB, PC_KEY_SPACE,
    PC_KEY_MINUS, PC_KEY_EQUALS, PC_KEY_LEFT_BRACKET, PC_KEY_RIGHT_BRACKET, PC_KEY_BACKSLASH,
    PC_KEY_SEMICOLON = 51, PC_KEY_APOSTROPHE, PC_KEY_GRAVE, PC_KEY_COMMA, PC_KEY_PERIOD, PC_KEY_SLASH, PC_KEY_CAPS_LOCK,
    PC_KEY_F1, PC_KEY_F2, PC_KEY_F3, PC_KEY_F4, PC_KEY_F5, PC_KEY_F6, PC_KEY_F7, PC_KEY_F8, PC_KEY_F9, PC_KEY_F10,
    PC_KEY_F11, PC_KEY_F12,
    PC_KEY_PRINT_SCREEN, PC_KEY_SCROLL_LOCK, PC_KEY_PAUSE,
    PC_KEY_INSERT, PC_KEY_HOME, PC_KEY_PAGE_UP, PC_KEY_DELETE, PC_KEY_END, PC_KEY_PAGE_DOWN,
    PC_KEY_RIGHT, PC_KEY_LEFT, PC_KEY_DOWN, PC_KEY_UP,
    PC_KEY_LEFT_CONTROL = 224, PC_KEY_LEFT_SHIFT, PC_KEY_LEFT_ALT, PC_KEY_LEFT_SUPER,
    PC_KEY_RIGHT_CONTROL, PC_KEY_RIGHT_SHIFT, PC_KEY_RIGHT_ALT, PC_KEY_RIGHT_SUPER,
    PC_KEY_COUNT = 256
} pc_key;

typedef enum pc_mouse_button {
    PC_MOUSE_LEFT, PC_MOUSE_MIDDLE, PC_MOUSE_RIGHT, PC_MOUSE_BACK, PC_MOUSE_FORWARD, PC_MOUSE_BUTTON_COUNT
} pc_mouse_button;

/// The four under the right thumb are named for their places: south is an Xbox pad's A.
typedef enum pc_gamepad_button {
    PC_GAMEPAD_SOUTH, PC_GAMEPAD_EAST, PC_GAMEPAD_WEST, PC_GAMEPAD_NORTH,
    PC_GAMEPAD_BACK, PC_GAMEPAD_GUIDE, PC_GAMEPAD_START,
    PC_GAMEPAD_LEFT_STICK, PC_GAMEPAD_RIGHT_STICK, PC_GAMEPAD_LEFT_SHOULDER, PC_GAMEPAD_RIGHT_SHOULDER,
    PC_GAMEPAD_UP, PC_GAMEPAD_DOWN, PC_GAMEPAD_LEFT, PC_GAMEPAD_RIGHT,
    PC_GAMEPAD_BUTTON_COUNT
} pc_gamepad_button;
// clang-format on

enum { PC_MAX_GAMEPADS = 4 };

typedef struct pc_button {
    bool held;                 ///< It is down now.
    uint8_t pressed, released; ///< How often it went down, and up. A key that repeats counts once.
} pc_button;

typedef struct pc_mouse {
    pc_vec2 position; ///< In pixels of the window's target, from its top left. A drag may leave the window.
    pc_vec2 motion;   ///< How far it moved.
    pc_vec2 wheel;    ///< Notches turned, to the right and away from the user.
    pc_button buttons[PC_MOUSE_BUTTON_COUNT];
} pc_mouse;

/// A gamepad keeps its place until it is unplugged, which releases its buttons.
typedef struct pc_gamepad {
    bool connected;
    pc_vec2 left_stick, right_stick;   ///< To the right and up, at most 1 long, and 0 near the middle.
    float left_trigger, right_trigger; ///< From 0 to 1.
    pc_button buttons[PC_GAMEPAD_BUTTON_COUNT];
} pc_gamepad;

/// How things stand, and what has happened since the last frame or the last step.
typedef struct pc_input {
    pc_button keys[PC_KEY_COUNT];
    pc_mouse mouse;
    pc_gamepad gamepads[PC_MAX_GAMEPADS];
} pc_input;

#endif
