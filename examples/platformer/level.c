// From the left: a yard in the rain, a cistern to dive through, a torch, foul water, a trampoline, lava and the door.
#include "game.h"

#include <math.h>

static const pc_element none;
static const uint32_t iron = 0x30323a, oak = 0xb08858;
static const float WALL_DEPTH = -0.06f, LIQUID_DEPTH = 0.01f;

static surface paint(game *g, pc_pattern pattern, float size) {
    surface made = {.size = size};
    pc_pattern bumps = pc_pattern_normals(pattern, 1);
    TRY(g, pc_texture_from_pattern, &pattern, &made.color);
    TRY(g, pc_texture_from_pattern, &bumps, &made.bumps);
    return made;
}

void level_paint(game *g) {
    pc_pattern stones = pc_pattern_masonry(opaque(0x585c64), opaque(0x84807c), 5);
    stones.cells = 4;
    stones.cells_down = 7;
    stones.masonry.rounding = stones.masonry.stagger = 0.6f;
    stones.masonry.mortar_color = opaque(0x1c1c20);
    g->art.rock = paint(g, stones, 3);

    pc_pattern bricks = pc_pattern_masonry(opaque(0x8c7c70), opaque(0xc0b0a0), 3);
    bricks.cells = 6;
    bricks.masonry.mortar_color = opaque(0x48423c);
    g->art.brick = paint(g, bricks, 3);

    pc_pattern boards = pc_pattern_masonry(opaque(0xc8c0b8), opaque(0xffffff), 9);
    boards.cells = 1;
    boards.cells_down = 8;
    boards.masonry.mortar = 0.06f;
    boards.masonry.mortar_color = opaque(0x302820);
    boards.masonry.streaks = 0.7f;
    g->art.planks = paint(g, boards, 1.8f);
}

static pc_element_desc clad(pc_element_desc desc, surface in) {
    desc.texture = in.color;
    desc.normal_map = in.bumps;
    desc.texture_size = (pc_vec2){in.size, in.size};
    return desc;
}

// It stops bodies, light and rain.
static pc_element_desc solid(pc_element_desc desc, pc_body_kind kind) {
    desc.body.kind = kind;
    desc.blocker.enabled = desc.catcher.enabled = true;
    desc.catcher.front = 2; // Nearer than any rain.
    return desc;
}

static void add_rock(game *g) {
    static const pc_vec2 floor[] = {{-9, 12},    {-9, -9},       {60, -9},    {60, 12},   {51, 12},   {51, 3.4f},
                                    {45, 3.4f},  {45, 0.4f},     {38, 0.4f},  {38, 3.4f}, {35, 3.4f}, {35, 0},
                                    {30.5f, 0},  {30.5f, -2.4f}, {25, -2.4f}, {25, 0},    {15, 0},    {15, -2.6f},
                                    {14, -3.4f}, {9, -3.4f},     {8, -2.6f},  {8, 0},     {-3, 0},    {-3, 12}};
    static const pc_vec2 roof[] = {{5, 12},     {5, 3},     {9.6f, 3},     {11, 1.8f}, {11, -1.3f},
                                   {12, -1.3f}, {12, 1.8f}, {13.6f, 3.6f}, {22, 3.6f}, {23, 4.4f},
                                   {30, 4.4f},  {31.5f, 7}, {51, 7},       {51, 12}};
    add(g, none, solid(clad(polygon(floor, COUNT(floor), 0x808898), g->art.rock), PC_BODY_STATIC));
    add(g, none, solid(clad(polygon(roof, COUNT(roof), 0x808898), g->art.rock), PC_BODY_STATIC));
    for (size_t i = 1; i < COUNT(floor); i++) { // A pale edge on each floor shows where it is safe to land.
        pc_vec2 right = floor[i - 1], left = floor[i];
        if (left.y == right.y && left.x < right.x)
            add(g, none,
                clad(block((left.x + right.x) / 2, left.y - 0.14f, right.x - left.x, 0.14f, 0xffffff), g->art.rock));
    }
}

static void add_backdrop(game *g) {
    pc_element_desc sky = block(0, -0.5f, 4, 1, 0x7088b0);
    sky.gradient = (pc_gradient){PC_GRADIENT_LINEAR, opaque(0x141c34), {0, 0}, {0, 1}};
    sky.emission = 1;
    sky.pinned = true;
    sky.depth = -2;
    add(g, none, sky);
    static const pc_vec2 hills[] = {{-9, -1},     {6, -1},    {6, 2.4f}, {3.5f, 1.5f},
                                    {1.4f, 2.1f}, {-1, 1.2f}, {-4, 2},   {-9, 1}};
    pc_element_desc far = polygon(hills, COUNT(hills), 0x28344c);
    far.emission = 1;
    far.depth = -1.5f;
    add(g, none, far);

    pc_element_desc wall = clad(block(28.5f, -4, 46, 12, 0xc4c0c0), g->art.brick);
    wall.depth = WALL_DEPTH;
    add(g, none, wall);
    for (int i = 0; i < 9; i++) {
        pc_element_desc pier = clad(block(5.7f + 5.1f * (float)i, -4, 0.75f, 12, 0x8c8c94), g->art.brick);
        pier.depth = WALL_DEPTH;
        add(g, none, pier);
    }
}

static pc_element_desc cold_light(float x, float y) {
    pc_element_desc desc = pc_element_defaults();
    desc.position = (pc_vec2){x, y};
    desc.depth = 0.12f;
    desc.light.kind = PC_LAMP_POINT;
    desc.light.color = pc_rgb_from_hex(0xc8e0ff);
    desc.light.intensity = 4;
    desc.light.bulb = false;
    return desc;
}

static void add_basin(game *g, float left, float right, float bottom, float top, pc_liquid liquid) {
    pc_element_desc desc = block((left + right) / 2, bottom, right - left, top - bottom, 0xffffff);
    desc.depth = LIQUID_DEPTH;
    desc.basin.enabled = true;
    desc.basin.liquid = liquid;
    desc.basin.wave_speed = 4; // Waves that kept pace with the swimming hero would pile up in front.
    add(g, none, desc);
}

// A dim light on its floor shows the way under the wall.
static void add_cistern(game *g) {
    pc_liquid water = pc_liquid_water();
    water.clarity = 8;
    add_basin(g, 8, 15, -3.4f, -0.3f, water);
    add(g, none, cold_light(11.5f, -2.7f));
}

// A sensor that the hero walks into.
static pc_element_desc trigger(pc_element_desc desc) {
    desc.body.kind = PC_BODY_STATIC;
    desc.body.sensor = true;
    desc.depth = WALL_DEPTH / 2;
    return desc;
}

static pc_element add_brazier(game *g, float x, float y) {
    static const pc_vec2 bowl[] = {{-0.1f, 1.4f}, {0.1f, 1.4f}, {0.28f, 1.62f}, {-0.28f, 1.62f}};
    pc_element post = add(g, none, trigger(block(x, y, 0.07f, 1.4f, iron)));
    add_flame(g, post, 0, 1.68f, 0.34f);
    add(g, post, polygon(bowl, COUNT(bowl), iron));
    return post;
}

static void add_crate(game *g) {
    pc_element_desc crate = solid(clad(block(22.6f, 0, 2, 0.9f, oak), g->art.planks), PC_BODY_DYNAMIC);
    crate.body.density = 200;
    crate.body.friction = 0.3f;
    g->crate = add(g, none, crate);
    for (int i = -1; i <= 1; i++) add(g, g->crate, block(0.94f * (float)i, 0, 0.12f, 0.9f, 0x6a4c2c));
}

static void add_trampoline(game *g) {
    pc_element_desc bed = solid(block(33.8f, 0.22f, 1.5f, 0.1f, 0xe04838), PC_BODY_STATIC);
    bed.body.bounce = 0.8f;
    bed.body.one_way = true;
    g->trampoline = add(g, none, bed);
    for (int i = -1; i <= 1; i += 2) add(g, g->trampoline, block(0.65f * (float)i, -0.22f, 0.08f, 0.22f, iron));
}

static void add_door(game *g) {
    static const pc_vec2 arch[] = {{-0.6f, 0}, {0.6f, 0},       {0.6f, 1.5f}, {0.42f, 1.92f},
                                   {0, 2.1f},  {-0.42f, 1.92f}, {-0.6f, 1.5f}};
    pc_element_desc door = trigger(polygon(arch, COUNT(arch), 0xfff0c8));
    door.position = (pc_vec2){49.4f, 3.4f};
    door.gradient = (pc_gradient){PC_GRADIENT_LINEAR, opaque(0x88b8ff), {0, 0}, {0, 1}};
    door.emission = 2;
    g->door = add(g, none, door);
    add(g, g->door, cold_light(0, 1));
}

void level_build(game *g) {
    add_backdrop(g);
    add_rock(g);
    add_cistern(g);
    add_basin(g, 25, 30.5f, -2.4f, -0.55f, pc_liquid_toxic());
    add_basin(g, 38, 45, 0.4f, 2, pc_liquid_lava());

    g->braziers[0] = add_brazier(g, 7, 0);
    g->braziers[1] = add_brazier(g, 15.9f, 0);
    g->braziers[2] = add_brazier(g, 36, 3.4f);
    g->torch_stand = add(g, none, trigger(block(19, 0.7f, 0.06f, 0.5f, oak)));
    add_flame(g, g->torch_stand, 0, 0.55f, 0.18f);

    add_crate(g);
    add_trampoline(g);
    pc_element_desc ferry = solid(clad(block(39, 3.2f, 1.8f, 0.2f, oak), g->art.planks), PC_BODY_KINEMATIC);
    ferry.body.one_way = true;
    g->ferry = add(g, none, ferry);
    for (int i = -1; i <= 1; i += 2) add(g, g->ferry, block(0.8f * (float)i, 0.2f, 0.03f, 3.6f, iron));
    add_door(g);
}

void level_step(game *g) {
    const float middle = 41.5f, swing = 2.5f, radians_a_second = 0.8f;
    float x = middle - swing * cosf(radians_a_second * (float)(g->steps * PC_STEP));
    TRY(g, pc_element_move, g->ferry, (pc_vec2){x, 3.2f}, 0);
}
