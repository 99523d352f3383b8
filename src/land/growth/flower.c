// A clump of daisies: leaning stalks, each with a leaf and a head of petals about a yellow eye.
#include "land/growth/grower.h"

enum { STALKS = 4, PETALS = 9 };
static const float HEAD_RADIUS = 0.085f, EYE_SHARE = 0.3f, STALK_RADIUS = 0.007f; // As shares of the height.
static const pc_rgb EYE = {0.8f, 0.45f, 0.02f};

typedef struct head {
    pc_vec3 center, normal, x, y;
} head;

static pc_vec3 on_head(const head *h, float turns, float out) {
    const float cupping = 0.3f;
    pc_vec3 turn = pc_compass(2 * PC_PI * turns), way = pc_vec3_add_scaled(pc_vec3_scale(h->x, turn.x), h->y, turn.z);
    return pc_vec3_add_scaled(h->center, pc_vec3_add_scaled(way, h->normal, cupping), out * HEAD_RADIUS);
}

static void grow_disc(pc_grower *g, const head *h, uint32_t corners, float out, pc_rgb color) {
    pc_vec3 points[PETALS];
    for (uint32_t i = 0; i < corners; i++) points[i] = on_head(h, (float)i / (float)corners, out);
    pc_grow_leaf(g, points, corners, color, color);
}

static void grow_head(pc_grower *g, pc_vec3 center, pc_vec3 normal) {
    head h = {center, normal, .x = pc_unit_or_up(pc_vec3_cross(normal, (pc_vec3){0, 0, 1}))};
    h.y = pc_vec3_cross(normal, h.x);
    const pc_rgb color = g->desc->color;
    if (g->level) {
        grow_disc(g, &h, g->level == 1 ? 5 : 3, g->level == 1 ? 0.95f : 1.3f, color);
        return;
    }
    for (int i = 0; i < PETALS; i++) {
        const float half_width = 0.45f / PETALS, widest = 0.75f;
        float turns = (float)i / PETALS;
        const pc_vec3 points[] = {center, on_head(&h, turns - half_width, widest), on_head(&h, turns, 1),
                                  on_head(&h, turns + half_width, widest)};
        pc_grow_leaf(g, points, 4, pc_tinted(color, 0.7f), color);
    }
    h.center = pc_vec3_add_scaled(center, normal, HEAD_RADIUS / 20);
    grow_disc(g, &h, 6, EYE_SHARE, EYE);
}

static void grow_stalk(pc_grower *g, uint32_t number) {
    pc_random random = pc_random_for_part(g, number);
    pc_vec3 way = pc_compass(PC_GOLDEN_ANGLE * (float)number + pc_random_between(&random, -0.5f, 0.5f));
    pc_vec3 top = pc_vec3_scale(way, pc_random_between(&random, 0.1f, 0.35f)), foot = pc_vec3_scale(top, 0.15f);
    top.y = (1 - HEAD_RADIUS / 2) * (number ? pc_random_between(&random, 0.6f, 0.95f) : 1);
    const pc_vec3 knee = {top.x * 0.4f, top.y * 0.55f, top.z * 0.4f}, across = {-way.z, 0, way.x};
    const pc_rgb green = g->desc->stem_color;
    grow_head(g, top, pc_unit_or_up(pc_vec3_add_scaled((pc_vec3){0, 1, 0}, way, pc_random_between(&random, 0.3f, 1))));
    if (g->level) {
        const pc_vec3 blade[] = {top, pc_vec3_add_scaled(foot, across, 2 * STALK_RADIUS),
                                 pc_vec3_add_scaled(foot, across, -2 * STALK_RADIUS)};
        if (g->level < 3) pc_grow_leaf(g, blade, 3, green, green);
        return;
    }
    pc_grow_stem(g, (pc_knot[]){{foot, STALK_RADIUS, green}, {knee, STALK_RADIUS, green}, {top, STALK_RADIUS, green}},
                 3, 3);
    const float leaf_length = 0.22f, leaf_width = 0.03f;
    pc_vec3 rising = {-way.x, 0.7f, -way.z}, middle = pc_vec3_add_scaled(knee, rising, leaf_length / 2);
    const pc_vec3 leaf[] = {knee, pc_vec3_add_scaled(middle, across, leaf_width),
                            pc_vec3_add_scaled(knee, rising, leaf_length),
                            pc_vec3_add_scaled(middle, across, -leaf_width)};
    pc_grow_leaf(g, leaf, 4, green, green);
}

void pc_grow_flower(pc_grower *g) {
    for (uint32_t number = 0; number < STALKS; number++) grow_stalk(g, number);
}
