// The rules: what the engine's events mean, and where the camera looks.
#include "game.h"

#include <math.h>

static const float EYE_LEVEL = 1.3f, TRAMPOLINE_SPEED = 10.5f, HEALING = 0.3f;
enum { STEPS_DEAD = 70 };

void game_start(game *g, pc_engine *engine) {
    *g = (game){.engine = engine};
    level_paint(g);
    game_restart(g);
}

void game_restart(game *g) {
    pc_side_destroy(g->engine, g->side);
    *g = (game){.engine = g->engine, .err = g->err, .art = g->art, .camera = {3, EYE_LEVEL}};
    pc_side_desc world = pc_side_defaults();
    world.ground.present = false;
    world.camera.center = g->camera;
    world.camera.height = 8.5f;
    world.night = (pc_night){.ambient = {0.13f, 0.17f, 0.27f}, .darkness = 1, .glow = 1, .haze = 0.25f};
    world.weather.rain = 15;
    world.weather.wind = 1;
    world.weather.drops = 900;
    world.gravity = GRAVITY;
    TRY(g, pc_side_create, &world, &g->side);
    level_build(g);
    hero_create(g);
    hero_place(g, g->checkpoint);
}

static void bounce(game *g) {
    pc_body_state state = {0};
    TRY(g, pc_body_get_state, g->hero.body, &state);
    TRY(g, pc_body_set_velocity, g->hero.body, (pc_vec2){state.velocity.x, TRAMPOLINE_SPEED}, 0);
}

static void touch(game *g, const pc_side_event *event) {
    if (pc_element_is(event->other, g->trampoline) && event->normal.y > 0.5f) bounce(g);
    if (pc_element_is(event->other, g->door)) g->has_won = true;
    if (pc_element_is(event->other, g->torch_stand)) {
        g->hero.has_torch = true;
        pc_element_destroy(g->engine, g->torch_stand);
    }
    for (size_t i = 0; i < BRAZIERS; i++) {
        pc_element_state brazier = {0};
        if (!pc_element_is(event->other, g->braziers[i])) continue;
        TRY(g, pc_element_get_state, g->braziers[i], &brazier);
        g->checkpoint = brazier.position;
    }
}

// In this game, a liquid's harm is the health that it takes each second.
static void hear_events(game *g) {
    const pc_side_event *events = NULL;
    uint32_t count = 0;
    float harm = 0;
    TRY(g, pc_side_events, g->side, &events, &count);
    g->hero.submerged = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!pc_element_is(events[i].element, g->hero.body)) continue;
        if (events[i].kind == PC_SIDE_EVENT_TOUCH) touch(g, &events[i]);
        if (events[i].kind != PC_SIDE_EVENT_IN_LIQUID) continue;
        g->hero.submerged = events[i].submerged;
        harm = events[i].harm;
    }
    g->hero.health = fminf(1, g->hero.health + (harm > 0 ? -harm : HEALING) * (float)PC_STEP);
}

static void die(game *g) {
    pc_spray embers = pc_spray_defaults();
    embers.area = (pc_vec2){0.4f, 1};
    embers.spread = 1;
    embers.speed = 6;
    embers.trail = 0.04f;
    embers.color = opaque(0xffc838);
    embers.emission = 8;
    TRY(g, pc_side_spray, g->side, &embers, (pc_vec2){g->hero.place.x, g->hero.place.y + 0.6f}, 0.02f, 80);
    TRY(g, pc_element_set_visible, g->hero.body, false);
    g->steps_dead = 1;
    g->deaths++;
}

static void follow_hero(game *g) {
    const float share_a_step = 0.06f, look_ahead = 1.2f, leftmost = 3, rightmost = 45;
    g->camera.x += (fminf(fmaxf(g->hero.place.x + look_ahead, leftmost), rightmost) - g->camera.x) * share_a_step;
    g->camera.y += (g->hero.place.y + EYE_LEVEL / 2 - g->camera.y) * share_a_step;
    TRY(g, pc_side_look_at, g->side, g->camera);
}

void game_step(game *g, const pc_input *input) {
    static const pc_input idle;
    if (g->steps_dead && ++g->steps_dead > STEPS_DEAD) {
        g->steps_dead = 0;
        hero_place(g, g->checkpoint);
    }
    g->steps++;
    level_step(g);
    if (!g->steps_dead) hero_control(g, g->has_won ? &idle : input);
    follow_hero(g);
    TRY(g, pc_side_step, g->side);
    if (g->steps_dead) return;
    hear_events(g);
    hero_follow_body(g);
    if (g->hero.health <= 0) die(g);
}

void game_draw(game *g, pc_texture target, float blend, float scale) {
    pc_side_view_desc view = pc_side_view_defaults();
    view.blend = blend;
    view.tonemap = PC_TONEMAP_ACES;
    view.exposure = 0.2f;

    pc_overlay_item items[] = {pc_overlay_item_defaults(), pc_overlay_item_defaults()};
    pc_overlay_item *health = &items[0], *caption = &items[1];
    health->offset = (pc_vec2){24, 24};
    health->size = (pc_vec2){10 + 150 * fmaxf(g->hero.health, 0), 10};
    health->corner_radius = 5;
    health->color = opaque(0xe85840);
    caption->anchor = g->has_won ? PC_ANCHOR_CENTER : PC_ANCHOR_BOTTOM;
    caption->offset.y = -20;
    caption->text = g->has_won ? "Daylight! R plays again." : "Arrows run and swim. Space jumps. R starts again.";
    caption->text_size = g->has_won ? 44 : 18;
    pc_overlay_desc overlay = pc_overlay_defaults();
    overlay.target = target;
    overlay.items = items;
    overlay.item_count = COUNT(items);
    overlay.scale = scale;

    pc_frame_begin(g->engine);
    TRY(g, pc_frame_add_side_view, g->side, &view, target);
    TRY(g, pc_frame_add_overlay, &overlay);
    if (!g->err.code) pc_frame_end(g->engine, &g->err);
}
