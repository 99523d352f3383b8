// A small platformer. The game has no window and no sound of its own, so a test can play it too.
#pragma once

#include <petrichor/input.h>
#include <petrichor/petrichor.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
// Calls the engine. The first failure is kept, and makes all later calls do nothing.
#define TRY(g, function, ...) ((void)((g)->err.code || function((g)->engine, __VA_ARGS__, &(g)->err)))

typedef struct hero {
    pc_element body, figure, legs[2], arm, torch, flame, breath;
    pc_vec2 place;   // Of the feet.
    float submerged; // The share of the hero that is under a liquid.
    float health;    // From 1 down to 0.
    float stride;    // The phase of the legs.
    int steps_in_air, steps_since_asked_to_jump;
    bool has_torch;
} hero;

enum { BRAZIERS = 3 };

typedef struct surface {
    pc_texture color, bumps;
    float size; // After which they repeat.
} surface;

typedef struct art {
    surface rock, brick, planks;
} art;

typedef struct game {
    pc_engine *engine;
    pc_side side;
    pc_error err;
    art art;

    hero hero;
    pc_element torch_stand, crate, trampoline, ferry, door, braziers[BRAZIERS];
    pc_vec2 camera, checkpoint;
    int steps, deaths, steps_dead;
    bool has_won;
} game;

static const float GRAVITY = 14; // More than the Earth's, since a true jump feels floaty.

// ---- game.c
void game_start(game *g, pc_engine *engine);
void game_restart(game *g);
void game_step(game *g, const pc_input *input);
// `scale` is that of the overlay.
void game_draw(game *g, pc_texture target, float blend, float scale);

// ---- level.c
void level_paint(game *g);
void level_build(game *g);
void level_step(game *g);

// ---- hero.c
void hero_create(game *g);
void hero_place(game *g, pc_vec2 place);
void hero_control(game *g, const pc_input *input);
// After the world has stepped, and its events are heard.
void hero_follow_body(game *g);

// ---- parts.c
pc_rgba opaque(uint32_t hex);
pc_element add(game *g, pc_element parent, pc_element_desc desc);
// A rectangle that stands on x, y.
pc_element_desc block(float x, float y, float width, float height, uint32_t color);
pc_element_desc polygon(const pc_vec2 *points, size_t count, uint32_t color);
// A fire whose foot is at x, y, with its light and sparks.
pc_element add_flame(game *g, pc_element parent, float x, float y, float size);
