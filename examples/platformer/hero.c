// How the hero looks, runs, jumps and swims.
#include "game.h"

#include <math.h>

static const float RUN_SPEED = 4.5f, SWIM_SPEED = 2.4f, JUMP_SPEED = 6.2f;
static const float GRIP_ON_GROUND = 35, GRIP_IN_AIR = 18, GRIP_IN_LIQUID = 14; // Accelerations.
static const float SWIMMING_DEPTH = 0.5f;                                      // As a share of the body.
enum { GRACE_STEPS = 6 }; // A jump may be asked for this long before landing, or after leaving an edge.

static pc_element_desc hung(pc_element_desc desc) {
    desc.anchor.y = 1;
    return desc;
}

static pc_element_desc breath(void) {
    pc_element_desc desc = pc_element_defaults();
    pc_spray *spray = &desc.emitter.spray;
    desc.position = (pc_vec2){0.15f, 1.05f};
    desc.emitter.enabled = true;
    desc.emitter.rate = 5;
    spray->shape = PC_PARTICLE_BUBBLE;
    spray->medium = PC_MEDIUM_LIQUID;
    spray->speed = 0.4f;
    spray->life = 4;
    spray->gravity = -0.2f;
    spray->drag = 2.5f;
    spray->size = spray->end_size = 0.1f;
    return desc;
}

static void add_figure(game *g, hero *h) {
    static const pc_vec2 coat[] = {{-0.26f, 0.36f}, {0.22f, 0.36f}, {0.14f, 0.92f}, {-0.16f, 0.92f}};
    static const pc_vec2 hood[] = {{-0.2f, 0.86f}, {0.02f, 0.88f},  {0.03f, 1.08f}, {0.2f, 1.14f},
                                   {0.06f, 1.25f}, {-0.14f, 1.22f}, {-0.29f, 1.06f}};
    h->figure = add(g, h->body, pc_element_defaults());
    for (size_t i = 0; i < COUNT(h->legs); i++) {
        h->legs[i] = add(g, h->figure, hung(block(0, 0.45f, 0.11f, 0.45f, 0x384058)));
        add(g, h->legs[i], block(0.035f, -0.45f, 0.19f, 0.1f, 0x503424));
    }
    pc_element_desc face = block(0.03f, 0.88f, 0.29f, 0.3f, 0xb88868);
    face.kind = PC_ELEMENT_ELLIPSE;
    add(g, add(g, h->figure, face), block(0.075f, 0.13f, 0.03f, 0.055f, 0x181418));
    add(g, h->figure, polygon(coat, COUNT(coat), 0xb87810));
    add(g, h->figure, polygon(hood, COUNT(hood), 0xc88c1c));
    h->arm = add(g, h->figure, hung(block(0, 0.82f, 0.1f, 0.38f, 0x8c5810)));

    pc_element_desc torch = block(0.36f, 0.62f, 0.05f, 0.5f, 0x503420);
    torch.rotation = -0.25f;
    torch.visible = false;
    h->torch = add(g, h->figure, torch);
    h->flame = add_flame(g, h->torch, 0, 0.53f, 0.18f);
    h->breath = add(g, h->figure, breath());
}

void hero_create(game *g) {
    pc_element_desc body = block(0, 0, 0.44f, 1.2f, 0);
    body.kind = PC_ELEMENT_GROUP;
    body.body.kind = PC_BODY_DYNAMIC;
    body.body.collider = PC_COLLIDER_CAPSULE;
    body.body.density = 760;
    body.body.friction = 0; // Or the hero would cling to walls.
    body.body.upright = true;
    g->hero.body = add(g, (pc_element){0}, body);
    add_figure(g, &g->hero);
}

void hero_place(game *g, pc_vec2 place) {
    hero *h = &g->hero;
    h->place = place;
    h->health = 1;
    h->steps_since_asked_to_jump = GRACE_STEPS;
    TRY(g, pc_element_set_visible, h->body, true);
    TRY(g, pc_element_move, h->body, place, 0);
    TRY(g, pc_body_set_velocity, h->body, (pc_vec2){0, 0}, 0);
}

static float axis(const pc_input *input, pc_key less, pc_key also_less, pc_key more, pc_key also_more, float stick) {
    const pc_button *keys = input->keys;
    int pressed = (keys[more].held || keys[also_more].held) - (keys[less].held || keys[also_less].held);
    return pressed ? (float)pressed : stick;
}

static float approach(float speed, float wanted, float acceleration) {
    float most = acceleration * (float)PC_STEP;
    return speed + fmaxf(-most, fminf(most, wanted - speed));
}

static void animate(game *g, float run, float speed) {
    const float radians_a_metre = 4, swing = 0.7f, holding_out = 1.35f;
    hero *h = &g->hero;
    bool swims = h->submerged > SWIMMING_DEPTH, is_still = fabsf(speed) < 0.2f && !swims;
    h->stride = is_still ? 0 : h->stride + (swims ? SWIM_SPEED : fabsf(speed)) * radians_a_metre * (float)PC_STEP;
    float angle = h->steps_in_air > GRACE_STEPS && !swims ? swing : swing * sinf(h->stride);
    TRY(g, pc_element_move, h->legs[0], (pc_vec2){-0.04f, 0.45f}, angle);
    TRY(g, pc_element_move, h->legs[1], (pc_vec2){0.04f, 0.45f}, -angle);
    TRY(g, pc_element_move, h->arm, (pc_vec2){0, 0.82f}, h->has_torch ? holding_out : -angle);
    if (run != 0) TRY(g, pc_element_set_facing, h->figure, run < 0 ? PC_FACING_LEFT : PC_FACING_RIGHT);
}

void hero_control(game *g, const pc_input *input) {
    const float fully_under = 0.95f;
    const pc_gamepad *pad = &input->gamepads[0];
    float run = axis(input, PC_KEY_LEFT, PC_KEY_A, PC_KEY_RIGHT, PC_KEY_D, pad->left_stick.x);
    float rise = axis(input, PC_KEY_DOWN, PC_KEY_S, PC_KEY_UP, PC_KEY_W, pad->left_stick.y);
    hero *h = &g->hero;
    pc_body_state state = {0};
    TRY(g, pc_body_get_state, h->body, &state);
    bool stands = !pc_element_is_none(state.ground), swims = h->submerged > SWIMMING_DEPTH;
    h->steps_in_air = stands || (swims && h->submerged < fully_under) ? 0 : h->steps_in_air + 1;
    h->steps_since_asked_to_jump++;
    if (input->keys[PC_KEY_SPACE].pressed || pad->buttons[PC_GAMEPAD_SOUTH].pressed) h->steps_since_asked_to_jump = 0;

    pc_vec2 velocity = state.velocity;
    if (swims) {
        velocity.x = approach(velocity.x, run * SWIM_SPEED, GRIP_IN_LIQUID);
        if (rise != 0) velocity.y = approach(velocity.y, rise * SWIM_SPEED, GRIP_IN_LIQUID);
    } else {
        velocity.x =
            approach(velocity.x, state.ground_velocity.x + run * RUN_SPEED, stands ? GRIP_ON_GROUND : GRIP_IN_AIR);
    }
    if (h->steps_since_asked_to_jump < GRACE_STEPS && h->steps_in_air < GRACE_STEPS) {
        velocity.y = fmaxf(velocity.y, JUMP_SPEED);
        h->steps_since_asked_to_jump = h->steps_in_air = GRACE_STEPS;
    }
    TRY(g, pc_body_set_velocity, h->body, velocity, 0);
    animate(g, run, velocity.x - state.ground_velocity.x);
}

void hero_follow_body(game *g) {
    const float over_the_head = 0.9f;
    hero *h = &g->hero;
    pc_element_state state = {0};
    TRY(g, pc_element_get_state, h->body, &state);
    h->place = state.position;
    TRY(g, pc_element_set_visible, h->torch, h->has_torch);
    TRY(g, pc_element_set_visible, h->flame, h->submerged < over_the_head);
    TRY(g, pc_element_set_visible, h->breath, h->submerged >= over_the_head);
}
