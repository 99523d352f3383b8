// A spruce: a straight trunk, and a spiral of boughs that sag, turn up at the tip and trail their twigs.
#include "land/growth/grower.h"

enum { BOUGHS = 150 };
// As shares of the height.
static const float BARE = 0.1f, LONGEST_BOUGH = 0.2f, SHORTEST_BOUGH = 0.018f, TRUNK_RADIUS = 0.015f;
static const float TWIG_SHARE = 0.36f; // Of the longest bough, at its widest. Shorter ones are bushier.

static const struct {
    uint32_t twigs;   // Along each side of the longest bough.
    uint32_t needles; // Tufts along each side of a twig, or 0 for one triangle.
    uint32_t sides;   // Of the trunk.
} LEVELS[PC_GROWTH_LEVELS] = {{10, 4, 9}, {11, 0, 6}, {4, 0, 4}, {1, 0, 3}};

typedef struct bough {
    pc_vec3 root, outwards;
    float length, rise; // The second is its slope where it starts.
    pc_rgb color;
} bough;

static pc_vec3 along_bough(const bough *b, float t) {
    const float sag = 0.75f, upturn = 0.48f;
    pc_vec3 point = pc_vec3_add_scaled(b->root, b->outwards, b->length * t);
    point.y += b->length * t * (b->rise - sag * t + upturn * t * t);
    return point;
}

// New growth at the tips is lighter and yellower.
static pc_rgb fresh(pc_rgb color) { return (pc_rgb){color.r * 1.7f, color.g * 1.45f, color.b * 1.1f}; }

// A twig fills the triangle between two points of its bough and its tip.
static void grow_twig(pc_grower *g, const bough *b, pc_vec3 from, pc_vec3 to, pc_vec3 tip, pc_random *random) {
    const float tuft_reach = 1.1f, ragged = 0.4f;
    uint32_t tufts = LEVELS[g->level].needles;
    if (!tufts) {
        pc_grow_leaf(g, (pc_vec3[]){tip, from, to}, 3, fresh(b->color), b->color);
        return;
    }
    pc_vec3 across = pc_vec3_scale(pc_vec3_subtract(to, from), 0.5f), root = pc_vec3_add(from, across);
    pc_vec3 step = pc_vec3_scale(pc_vec3_subtract(tip, root), 1 / (float)(tufts + 1));
    for (uint32_t i = 0; i < 2 * tufts; i++) {
        uint32_t pair = i / 2;
        float left = 1 - (float)pair / (float)tufts;
        pc_vec3 start = pc_vec3_add_scaled(root, step, (float)pair), end = pc_vec3_add(start, step);
        pc_vec3 point = pc_vec3_add_scaled(pc_vec3_add(end, step), across,
                                           (i % 2 ? tuft_reach : -tuft_reach) * pc_mix(0.25f, 1.25f, left));
        point = pc_vec3_add_scaled(point, pc_random_in_ball(random), ragged * pc_vec3_length(step));
        pc_grow_leaf(g, (pc_vec3[]){point, start, end}, 3, fresh(b->color), b->color);
    }
}

static void grow_twigs(pc_grower *g, const bough *b, uint32_t count, pc_random *random) {
    const float first = 0.12f, overlap = 1.5f, sweep = 0.55f, ragged = 0.25f;
    const pc_vec3 sideways = {-b->outwards.z, 0, b->outwards.x};
    float stretch = (1 - first) / (float)count;
    for (uint32_t i = 0; i < 2 * count; i++) {
        uint32_t pair = i / 2;
        float start = first + stretch * (float)pair, middle = start + stretch / 2;
        float length = sqrtf(b->length * LONGEST_BOUGH) * TWIG_SHARE * pc_sin(PC_PI * pc_mix(0.15f, 0.9f, middle))
                       * pc_random_between(random, 1 - ragged, 1 + ragged);
        pc_vec3 way = pc_vec3_add_scaled(pc_vec3_scale(sideways, i % 2 ? 1 : -1), b->outwards, sweep);
        way.y = -pc_random_between(random, 0.2f, 1.5f); // Some lie out, and some hang.
        grow_twig(g, b, along_bough(b, start), along_bough(b, pc_min(start + stretch * overlap, 1)),
                  pc_vec3_add_scaled(along_bough(b, middle), pc_unit_or_up(way), length), random);
    }
}

static void grow_bough(pc_grower *g, uint32_t number) {
    pc_random random = pc_random_for_part(g, number);
    float up = ((float)number + pc_random_between(&random, 0, 1)) / BOUGHS; // From the lowest to the top.
    bough b = {.root.y = pc_mix(BARE, 0.98f, up), .rise = pc_mix(-0.05f, 0.9f, up * up)};
    b.outwards = pc_compass(PC_GOLDEN_ANGLE * (float)number + pc_random_between(&random, -0.4f, 0.4f));
    b.length = pc_mix(LONGEST_BOUGH, SHORTEST_BOUGH, up) * pc_random_between(&random, 0.7f, 1.12f);
    b.color = pc_tinted(g->desc->color, pc_random_between(&random, 0.75f, 1.25f));
    grow_twigs(g, &b, (uint32_t)ceilf((float)LEVELS[g->level].twigs * sqrtf(b.length / LONGEST_BOUGH) - 0.1f), &random);
    if (g->level) return;
    const float thickness = 0.009f;
    const pc_knot wood[] = {{b.root, b.length * thickness, g->desc->stem_color},
                            {along_bough(&b, 0.4f), b.length * thickness / 2, g->desc->stem_color}};
    pc_grow_stem(g, wood, 2, 3);
}

void pc_grow_conifer(pc_grower *g) {
    const float buried = -0.04f, flare = 1.6f; // So that it meets the ground on a slope.
    const pc_rgb bark = g->desc->stem_color;
    const pc_knot trunk[] = {
        {{0, buried, 0}, TRUNK_RADIUS * flare, bark}, {{0, 0.04f, 0}, TRUNK_RADIUS, bark},
        {{0, 0.25f, 0}, TRUNK_RADIUS * 0.82f, bark},  {{0, 0.5f, 0}, TRUNK_RADIUS * 0.58f, bark},
        {{0, 0.75f, 0}, TRUNK_RADIUS * 0.3f, bark},   {{0, 1, 0}, TRUNK_RADIUS * 0.08f, g->desc->color}};
    pc_grow_stem(g, trunk, PC_COUNT_OF(trunk), LEVELS[g->level].sides);
    for (uint32_t number = 0; number < BOUGHS; number++) grow_bough(g, number);
}
