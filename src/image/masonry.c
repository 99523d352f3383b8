// The numbers here that are not the caller's were chosen by eye, so that each value looks natural at about a third.
#include "image/masonry.h"

#include "base/random.h"
#include "image/noise.h"
#include "image/pixel.h"

#define PC_FIELD_OWNER pc_masonry
static const pc_field masonry_rows[] = {
    PC_ROW(bond, NUMBER, 0, 1, "", "How far each course is set along from the one above, as a share of a brick."),
    PC_ROW(stagger, NUMBER, 0, 1, "", "How far the upright joints stray from their places."),
    PC_ROW(mortar, NUMBER, 0, 1, "", "The width of a joint, as a share of a brick's shorter side."),
    PC_ROW(mortar_color, RGBA, 0, PC_BRIGHT, "", "Of the joints."),
    PC_ROW(variation, NUMBER, 0, 1, "", "Of brightness from brick to brick."),
    PC_ROW(grain, NUMBER, 0, 1, "", "Fine speckle and pitting."),
    PC_ROW(streaks, NUMBER, 0, 1, "", "Grain that runs along each brick, as in wood or slate."),
    PC_ROW(stains, NUMBER, 0, 1, "", "Broad patches of dirt that run down over bricks and joints alike."),
    PC_ROW(bevel, NUMBER, 0, 1, "", "The width of the slope at a brick's edge, as a share of its shorter side."),
    PC_ROW(rounding, NUMBER, 0, 1, "", "Of the corners: 1 makes cobbles."),
    PC_ROW(unevenness, NUMBER, 0, 1, "", "How far edges wander and faces tilt."),
};
const pc_field_table pc_masonry_fields = PC_TABLE("masonry", masonry_rows);
#undef PC_FIELD_OWNER

pc_masonry pc_masonry_defaults(void) {
    return (pc_masonry){.bond = 0.5f,
                        .mortar = 0.14f,
                        .mortar_color = {0.25f, 0.23f, 0.2f, 1},
                        .variation = 0.3f,
                        .grain = 0.3f,
                        .stains = 0.3f,
                        .bevel = 0.12f,
                        .rounding = 0.15f,
                        .unevenness = 0.3f};
}

typedef enum layer { JOINTS, BRICKS, EDGES, GRAIN, MOTTLE, STAINS } layer;

// The brick under a point. Lengths are in pixels.
typedef struct brick {
    pc_random dice; // The same all over it.
    pc_vec2 offset; // Of the point from its middle.
    pc_vec2 half;   // Half its size, with its share of the joints.
    float unit;     // The shorter side of a regular brick.
    uint32_t courses;
} brick;

static uint64_t seed_of(const pc_pattern *pattern, layer which) { return pc_hash(pc_hash(pattern->seed) + which); }

static pc_random dice_for(const pc_pattern *pattern, layer which, uint32_t course, int32_t column) {
    int32_t count = (int32_t)pattern->cells;
    return (pc_random){seed_of(pattern, which)
                       ^ pc_hash((uint64_t)course << 32 | (uint32_t)((column % count + count) % count))};
}

// Where the joint before a brick is, in bricks along its course. Joints never cross.
static float joint_at(const pc_pattern *pattern, uint32_t course, int32_t column) {
    pc_random dice = dice_for(pattern, JOINTS, course, column);
    return column + pattern->masonry.stagger * pc_random_between(&dice, -0.35f, 0.35f);
}

static brick brick_at(const pc_pattern *pattern, pc_vec2 uv) {
    uint32_t courses = pattern->cells_down ? pattern->cells_down : 3 * pattern->cells;
    uint32_t course = pc_min_u32((uint32_t)(uv.y * courses), courses - 1);
    float shift = course * pattern->masonry.bond, along = uv.x * pattern->cells + (shift - floorf(shift));
    int32_t column = (int32_t)along;
    column += (along >= joint_at(pattern, course, column + 1)) - (along < joint_at(pattern, course, column));
    float left = joint_at(pattern, course, column), right = joint_at(pattern, course, column + 1);
    pc_vec2 size = {(float)pattern->width / pattern->cells, (float)pattern->height / courses};
    return (brick){.dice = dice_for(pattern, BRICKS, course, column),
                   .offset = {(along - (left + right) / 2) * size.x, (uv.y * courses - course - 0.5f) * size.y},
                   .half = {(right - left) / 2 * size.x, size.y / 2},
                   .unit = pc_min(size.x, size.y),
                   .courses = courses};
}

// Noise whose coarsest cells are about that many pixels wide and high.
static float noise_of_size(const pc_pattern *pattern, uint64_t seed, pc_vec2 cell, uint32_t octaves, pc_vec2 uv) {
    uint32_t across = (uint32_t)pc_clamp(pattern->width / cell.x, 1, pattern->width);
    uint32_t down = (uint32_t)pc_clamp(pattern->height / cell.y, 1, pattern->height);
    return pc_noise_at((pc_noise){seed, across, down, octaves, 0.65f}, uv);
}

// Pixels from the edge of the brick's face, a rounded box, and positive inside it.
static float depth_within(const pc_pattern *pattern, const brick *self, pc_vec2 uv) {
    const pc_masonry *style = &pattern->masonry;
    float joint = style->mortar * self->unit / 2;
    pc_vec2 half = {self->half.x - joint, self->half.y - joint};
    float radius = style->rounding * pc_max(pc_min(half.x, half.y), 0);
    float x = fabsf(self->offset.x) - half.x + radius, y = fabsf(self->offset.y) - half.y + radius;
    float outside = sqrtf(pc_max(x, 0) * pc_max(x, 0) + pc_max(y, 0) * pc_max(y, 0)) + pc_min(pc_max(x, y), 0);
    float wander = noise_of_size(pattern, seed_of(pattern, EDGES), (pc_vec2){self->unit, self->unit}, 3, uv);
    return radius - outside + wander * style->unevenness * self->unit * 0.3f;
}

static pc_rgba brighten(pc_rgba color, float stops) {
    float factor = pc_exp2(stops);
    return (pc_rgba){color.r * factor, color.g * factor, color.b * factor, color.a};
}

static pc_painted face_at(const pc_pattern *pattern, brick self, float depth, pc_vec2 uv) {
    const pc_masonry *style = &pattern->masonry;
    float hue = pc_random_between(&self.dice, 0, 1), tone = pc_random_between(&self.dice, -1, 1);
    float tilt_x = pc_random_between(&self.dice, -1, 1), tilt_y = pc_random_between(&self.dice, -1, 1);
    uint64_t own_seed = pc_random_bits(&self.dice);
    float length = self.unit * 4, fibre = self.unit / 5;
    bool lies = (float)pattern->width * self.courses >= (float)pattern->height * pattern->cells;
    pc_vec2 streak_cell = lies ? (pc_vec2){length, fibre} : (pc_vec2){fibre, length};
    float streak = style->streaks > 0 ? style->streaks * noise_of_size(pattern, own_seed, streak_cell, 3, uv) : 0;
    float mottle = style->grain * noise_of_size(pattern, own_seed + MOTTLE, (pc_vec2){self.unit, self.unit}, 2, uv);

    float bevel = style->bevel * self.unit, sunk = 1 - pc_clamp(depth / pc_max(bevel, 1), 0, 1);
    float tilt =
        style->unevenness * 0.25f * (tilt_x * self.offset.x * self.unit / (2 * self.half.x) + tilt_y * self.offset.y);
    float stops = 1.2f * style->variation * tone + 2 * streak + 1.5f * mottle - (bevel > 0 ? 0.5f * sunk * sunk : 0);
    return (pc_painted){brighten(pc_rgba_mix(pattern->from, pattern->to, hue), stops),
                        (1 - sunk * sunk) * (0.6f * bevel + 0.5f + tilt) + (streak + mottle) * self.unit * 0.06f};
}

pc_painted pc_masonry_at(const pc_pattern *pattern, pc_vec2 uv) {
    const pc_masonry *style = &pattern->masonry;
    brick self = brick_at(pattern, uv);
    float depth = depth_within(pattern, &self, uv), cover = pc_clamp(depth + 0.5f, 0, 1);
    pc_painted face = face_at(pattern, self, depth, uv);
    float grain = style->grain * noise_of_size(pattern, seed_of(pattern, GRAIN), (pc_vec2){3.3f, 3.3f}, 2, uv);
    float dirt = pc_noise_at((pc_noise){seed_of(pattern, STAINS), 4, 2, 4, 0.6f}, uv);
    float stain = style->stains * pc_clamp(0.3f + 2.2f * dirt, 0, 1);
    return (pc_painted){brighten(pc_rgba_mix(style->mortar_color, face.color, cover), 1.6f * grain - 2 * stain),
                        face.height * cover + grain};
}
