// An aspen: a pale, scarred trunk, and a narrow crown of rising branches with their leaves in sprays.
#include "land/growth/grower.h"

enum { BRANCHES = 44, SPRAYS = 3, MAX_KNOTS = 112 };
// As shares of the height, and the last of its square.
static const float BARE = 0.34f, LONGEST_BRANCH = 0.2f, TRUNK_RADIUS = 0.0115f, SPRAY_RADIUS = 0.045f,
                   LEAF_AREA = 0.52f;

static const struct {
    uint32_t leaves; // In a spray.
    uint32_t knots, sides;
} LEVELS[PC_GROWTH_LEVELS] = {{48, MAX_KNOTS, 7}, {20, 12, 5}, {7, 8, 4}, {2, 4, 3}};

// It wanders by less than its own thickness, so that distance from the axis still tells trunk from leaf.
static pc_vec3 along_trunk(const pc_grower *g, float height) {
    pc_random random = pc_random_for_part(g, BRANCHES);
    float phase = pc_random_between(&random, 0, 2 * PC_PI), wander = TRUNK_RADIUS * pc_min(3 * height, 1);
    return (pc_vec3){wander * pc_sin(7 * height + phase), height, wander * pc_sin(5 * height - phase)};
}

// Only the finest level has vertices close enough to show scars, and most of them are near the foot.
static void grow_trunk(pc_grower *g) {
    const float buried = -0.04f, top = 0.95f, scarring = 0.13f;
    pc_knot knots[MAX_KNOTS];
    uint32_t count = LEVELS[g->level].knots;
    pc_rgb bark = pc_tinted(g->desc->stem_color, g->level ? 1 - scarring : 1);
    for (uint32_t i = 0; i < count; i++) {
        float t = (float)i / (float)(count - 1),
              height = pc_mix(buried, top, g->level ? t : t * (0.35f + 0.65f * t * t));
        knots[i] = (pc_knot){along_trunk(g, height), TRUNK_RADIUS * (1.05f - height), bark};
    }
    g->scarring = g->level ? 0 : scarring;
    pc_grow_stem(g, knots, count, LEVELS[g->level].sides);
    g->scarring = 0;
}

// The finest are rhombuses, and the rest triangles, of the same area in all.
static void grow_spray(pc_grower *g, pc_vec3 center, pc_rgb color, pc_random *random) {
    uint32_t count = LEVELS[g->level].leaves;
    float reach = sqrtf(LEAF_AREA / (float)(BRANCHES * SPRAYS * count) / 2);
    for (uint32_t i = 0; i < count; i++) {
        pc_vec3 at = pc_vec3_add_scaled(center, pc_random_in_ball(random), pc_max(SPRAY_RADIUS - reach / 2, 0));
        pc_vec3 hanging = pc_random_in_ball(random);
        hanging.y -= 0.4f;
        hanging = pc_unit_or_up(hanging);
        pc_vec3 across = pc_unit_or_up(pc_vec3_cross(hanging, pc_random_in_ball(random)));
        pc_vec3 stalk = pc_vec3_add_scaled(at, hanging, -reach), tip = pc_vec3_add_scaled(at, hanging, reach);
        pc_vec3 shoulder = g->level ? stalk : pc_vec3_add_scaled(at, hanging, -reach / 4);
        const pc_vec3 points[] = {tip, pc_vec3_add_scaled(shoulder, across, reach),
                                  g->level ? pc_vec3_add_scaled(shoulder, across, -reach) : stalk,
                                  pc_vec3_add_scaled(shoulder, across, -reach)};
        pc_rgb own = pc_tinted(color, pc_random_between(random, 0.82f, 1.18f));
        pc_grow_leaf(g, points, g->level ? 3 : 4, own, own);
    }
}

static void grow_branch(pc_grower *g, uint32_t number) {
    pc_random random = pc_random_for_part(g, number);
    float up = ((float)number + pc_random_between(&random, 0, 1)) / BRANCHES;
    float length = LONGEST_BRANCH * pc_sin(PC_PI * pc_mix(0.2f, 0.92f, up)) * pc_random_between(&random, 0.65f, 1.15f);
    pc_vec3 way = pc_compass(PC_GOLDEN_ANGLE * (float)number + pc_random_between(&random, -0.5f, 0.5f));
    way.y = pc_mix(0.45f, 1.5f, up);
    pc_vec3 root = along_trunk(g, pc_mix(BARE, 0.91f, up)), end = pc_vec3_add_scaled(root, pc_unit_or_up(way), length);
    pc_rgb color = pc_tinted(g->desc->color, pc_random_between(&random, 0.8f, 1.2f)),
           bark = pc_tinted(g->desc->stem_color, 0.5f);
    pc_vec3 sprays[SPRAYS];
    for (int i = 0; i < SPRAYS; i++) {
        pc_vec3 on_branch = pc_vec3_add_scaled(end, pc_vec3_subtract(root, end), 0.25f * (float)i);
        sprays[i] = pc_vec3_add_scaled(on_branch, pc_random_in_ball(&random), i ? SPRAY_RADIUS : 0);
    }
    for (int i = 0; i < SPRAYS; i++) grow_spray(g, sprays[i], color, &random);
    const float thickness = 0.014f;
    if (g->level < 2)
        pc_grow_stem(g, (pc_knot[]){{root, length * thickness, bark}, {end, length * thickness / 4, bark}}, 2, 3);
}

void pc_grow_aspen(pc_grower *g) {
    grow_trunk(g);
    for (uint32_t number = 0; number < BRANCHES; number++) grow_branch(g, number);
}
