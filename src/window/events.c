#include "events.h"

#include <math.h>

#define FOR_EACH_RECORD(input, events) \
    for (pc_input * (input) = (events)->pending; (input) < (events)->pending + PC_LISTENERS; (input)++)

_Static_assert((int)PC_KEY_UP == SDL_SCANCODE_UP && (int)PC_KEY_RIGHT_SUPER == SDL_SCANCODE_RGUI, "keys are scancodes");
_Static_assert((int)PC_GAMEPAD_RIGHT == SDL_CONTROLLER_BUTTON_DPAD_RIGHT, "gamepad buttons are in SDL's order");

static void set_button(pc_button *button, bool held) {
    uint8_t *count = held ? &button->pressed : &button->released;
    if (button->held != held && *count < UINT8_MAX) ++*count;
    button->held = held;
}

// ---- The mouse

static void move_pointer(pc_events *events, int32_t x, int32_t y, float scale) {
    pc_vec2 position = {(float)x * scale, (float)y * scale};
    FOR_EACH_RECORD(input, events) {
        if (events->knows_pointer) {
            input->mouse.motion.x += position.x - input->mouse.position.x;
            input->mouse.motion.y += position.y - input->mouse.position.y;
        }
        input->mouse.position = position;
    }
    events->knows_pointer = true;
}

static void turn_wheel(pc_events *events, const SDL_MouseWheelEvent *wheel) {
    FOR_EACH_RECORD(input, events) {
        input->mouse.wheel.x += (float)wheel->x;
        input->mouse.wheel.y += (float)wheel->y;
    }
}

static void click(pc_events *events, const SDL_MouseButtonEvent *button, float scale) {
    uint32_t index = (uint32_t)button->button - SDL_BUTTON_LEFT;
    move_pointer(events, button->x, button->y, scale);
    if (index >= PC_MOUSE_BUTTON_COUNT) return;
    FOR_EACH_RECORD(input, events) set_button(&input->mouse.buttons[index], button->state == SDL_PRESSED);
}

// ---- Gamepads

// The place of a gamepad, or of a free one for NULL; or -1.
static int place_of(const pc_events *events, const SDL_GameController *gamepad) {
    for (int place = 0; place < PC_MAX_GAMEPADS; place++)
        if (events->gamepads[place] == gamepad) return place;
    return -1;
}

static int place_of_id(const pc_events *events, SDL_JoystickID id) {
    const SDL_GameController *gamepad = events->sdl->GameControllerFromInstanceID(id);
    return gamepad ? place_of(events, gamepad) : -1;
}

static void unplug(pc_events *events, int place) {
    events->sdl->GameControllerClose(events->gamepads[place]);
    events->gamepads[place] = NULL;
    FOR_EACH_RECORD(input, events) {
        for (int i = 0; i < PC_GAMEPAD_BUTTON_COUNT; i++) set_button(&input->gamepads[place].buttons[i], false);
    }
}

// A gamepad that found no place takes the first to come free.
static void match_gamepads(pc_events *events) {
    const pc_sdl *sdl = events->sdl;
    for (int place = 0; place < PC_MAX_GAMEPADS; place++)
        if (events->gamepads[place] && !sdl->GameControllerGetAttached(events->gamepads[place])) unplug(events, place);
    for (int device = 0; device < sdl->NumJoysticks(); device++) {
        int vacant = place_of(events, NULL);
        if (vacant >= 0 && place_of_id(events, sdl->JoystickGetDeviceInstanceID(device)) < 0)
            events->gamepads[vacant] = sdl->GameControllerOpen(device); // NULL for a joystick that is no gamepad.
    }
}

static void press_gamepad(pc_events *events, const SDL_ControllerButtonEvent *button) {
    int place = place_of_id(events, button->which);
    if (place < 0 || button->button >= PC_GAMEPAD_BUTTON_COUNT) return;
    FOR_EACH_RECORD(input, events) {
        set_button(&input->gamepads[place].buttons[button->button], button->state == SDL_PRESSED);
    }
}

static float read_axis(const pc_events *events, int place, SDL_GameControllerAxis axis) {
    SDL_GameController *gamepad = events->gamepads[place];
    return gamepad ? (float)events->sdl->GameControllerGetAxis(gamepad, axis) / SDL_JOYSTICK_AXIS_MAX : 0;
}

// The dead zone is round and what lies beyond it is stretched, so that direction is kept and slow moves can be had.
static pc_vec2 read_stick(const pc_events *events, int place, SDL_GameControllerAxis across) {
    const float dead_zone = 0.2f;
    float x = read_axis(events, place, across), y = -read_axis(events, place, across + 1), tilt = sqrtf(x * x + y * y);
    if (tilt <= dead_zone) return (pc_vec2){0};
    float gain = (fminf(tilt, 1) - dead_zone) / (1 - dead_zone) / tilt;
    return (pc_vec2){x * gain, y * gain};
}

static void read_gamepad(const pc_events *events, int place, pc_gamepad *out) {
    out->connected = events->gamepads[place] != NULL;
    out->left_stick = read_stick(events, place, SDL_CONTROLLER_AXIS_LEFTX);
    out->right_stick = read_stick(events, place, SDL_CONTROLLER_AXIS_RIGHTX);
    out->left_trigger = read_axis(events, place, SDL_CONTROLLER_AXIS_TRIGGERLEFT);
    out->right_trigger = read_axis(events, place, SDL_CONTROLLER_AXIS_TRIGGERRIGHT);
}

// ---- The queue

static void press_key(pc_events *events, const SDL_KeyboardEvent *key) {
    if ((uint32_t)key->keysym.scancode >= PC_KEY_COUNT) return;
    FOR_EACH_RECORD(input, events) set_button(&input->keys[key->keysym.scancode], key->state == SDL_PRESSED);
}

bool pc_events_poll(pc_events *events, float scale) {
    bool wants_to_close = false, has_clicked = false;
    // What follows a click waits for the next frame, so that even a slow one knows where the click was.
    for (SDL_Event event; !has_clicked && events->sdl->PollEvent(&event);) {
        switch (event.type) {
        case SDL_QUIT: wants_to_close = true; break;
        case SDL_KEYDOWN:
        case SDL_KEYUP: press_key(events, &event.key); break;
        case SDL_MOUSEMOTION: move_pointer(events, event.motion.x, event.motion.y, scale); break;
        case SDL_MOUSEWHEEL: turn_wheel(events, &event.wheel); break;
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP:
            click(events, &event.button, scale);
            has_clicked = true;
            break;
        case SDL_CONTROLLERDEVICEADDED:
        case SDL_CONTROLLERDEVICEREMOVED: match_gamepads(events); break;
        case SDL_CONTROLLERBUTTONDOWN:
        case SDL_CONTROLLERBUTTONUP: press_gamepad(events, &event.cbutton); break;
        default: break;
        }
    }
    FOR_EACH_RECORD(input, events) {
        for (int place = 0; place < PC_MAX_GAMEPADS; place++) read_gamepad(events, place, &input->gamepads[place]);
    }
    return wants_to_close;
}

static void forget_changes(pc_button *buttons, int count) {
    for (int i = 0; i < count; i++) buttons[i].pressed = buttons[i].released = 0;
}

void pc_events_take(pc_events *events, pc_listener listener, pc_input *out) {
    pc_input *input = &events->pending[listener];
    *out = *input;
    input->mouse.motion = input->mouse.wheel = (pc_vec2){0};
    forget_changes(input->keys, PC_KEY_COUNT);
    forget_changes(input->mouse.buttons, PC_MOUSE_BUTTON_COUNT);
    for (int i = 0; i < PC_MAX_GAMEPADS; i++) forget_changes(input->gamepads[i].buttons, PC_GAMEPAD_BUTTON_COUNT);
}

void pc_events_release(pc_events *events) {
    for (int place = 0; place < PC_MAX_GAMEPADS; place++)
        if (events->gamepads[place]) unplug(events, place);
}
