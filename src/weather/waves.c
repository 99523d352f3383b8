#include "weather/waves.h"

#include "weather/decay.h"

#include <string.h>

// Columns carry waves of their own size too slowly, and those would ring on where a splash was. This takes 1/e of the
// shortest while a wave crosses four columns, and a hundredth as much of one that is ten columns long.
static const float SMOOTHING = 1.0f / 32;
static const float STILL_HEIGHT = 1e-5f, STILL_SPEED = 1e-4f;

// A time cut into substeps that are stable.
typedef struct wave_rule {
    uint32_t substeps;
    float seconds;   // Of each.
    float pull;      // The speed gained in half of one, for each metre of (left + right - 2 * own) height.
    float kept;      // The share of speed that damping leaves in half of one.
    float diffusion; // Of speed in one, in columns squared.
    float smoothing; // The share of the fourth difference of speed that one takes away.
    float left_over; // The share of a wave that outlasts any time beyond MAX_SUBSTEPS.
} wave_rule;

enum { MAX_SUBSTEPS = 1 << 16 };

static wave_rule rule_for(const pc_wave_medium *medium, float spacing, float seconds) {
    const float longest_substep = 1.0f / 60; // Slow waves on wide columns would otherwise be timed coarsely.
    float longest = pc_min(PC_WAVE_COURANT * spacing / medium->speed, longest_substep);
    float followed = pc_min(seconds, longest * MAX_SUBSTEPS);
    uint32_t substeps = (uint32_t)pc_clamp(ceilf(followed / longest), 1, MAX_SUBSTEPS);
    float substep = followed / (float)substeps, crossings = medium->speed / spacing;
    return (wave_rule){
        .substeps = substeps,
        .seconds = substep,
        .pull = crossings * crossings * substep / 2,
        .kept = pc_exp(-medium->damping * substep),
        .diffusion = 4 * medium->viscosity * substep / (spacing * spacing),
        .smoothing = SMOOTHING * crossings * substep,
        .left_over = pc_exp(-medium->damping * (seconds - followed)),
    };
}

// Adds `scale` times the second difference. A wall mirrors the column beside it, which reflects waves.
static void add_row_curvature(float *restrict to, const float *restrict of, uint32_t count, float scale) {
    to[0] += scale * (of[1] - of[0]);
    for (uint32_t i = 1; i + 1 < count; i++) to[i] += scale * ((of[i - 1] - of[i]) + (of[i + 1] - of[i]));
    to[count - 1] += scale * (of[count - 2] - of[count - 1]);
}

// Along each axis.
static void add_curvature(const pc_waves *waves, float *restrict to, const float *restrict of, float scale) {
    const uint32_t count = waves->count, total = pc_waves_total(waves);
    for (uint32_t start = 0; start < total; start += count) {
        const float *own = of + start;
        add_row_curvature(to + start, own, count, scale);
        if (total == count) break;
        const float *before = start ? own - count : own, *after = start + count < total ? own + count : own;
        for (uint32_t i = 0; i < count; i++) to[start + i] += scale * ((before[i] - own[i]) + (after[i] - own[i]));
    }
}

static void scale_all(float *values, uint32_t count, float scale) {
    for (uint32_t i = 0; i < count; i++) values[i] *= scale;
}

static void accelerate(const pc_waves *waves, const wave_rule *rule, const float *load) {
    add_curvature(waves, waves->speeds, waves->heights, rule->pull);
    if (load) add_curvature(waves, waves->speeds, load, rule->pull);
}

static void smooth(const pc_waves *waves, float smoothing) {
    memset(waves->scratch, 0, pc_waves_total(waves) * sizeof *waves->scratch);
    add_curvature(waves, waves->scratch, waves->speeds, 1);
    add_curvature(waves, waves->speeds, waves->scratch, -smoothing);
}

// Backward Euler, which is stable however thick the liquid, by Thomas's elimination. It is arranged so that nothing
// is subtracted: `inertia` is the weight of the columns so far, as the next one feels it.
static void diffuse_line(float *speeds, float *follows, size_t count, size_t stride, float diffusion) {
    float inertia = 1, momentum = speeds[0];
    size_t last = count - 1;
    for (size_t i = 0; i < last; i++) {
        float share = 1 / (inertia + diffusion);
        follows[i] = diffusion * share;
        speeds[i * stride] = momentum * share;
        inertia = 1 + inertia * follows[i];
        momentum = speeds[(i + 1) * stride] + momentum * follows[i];
    }
    speeds[last * stride] = momentum / inertia;
    for (size_t i = last; i-- > 0;) speeds[i * stride] += follows[i] * speeds[(i + 1) * stride];
}

static void diffuse(const pc_waves *waves, float diffusion) {
    for (uint32_t start = 0; start < pc_waves_total(waves); start += waves->count)
        diffuse_line(waves->speeds + start, waves->scratch, waves->count, 1, diffusion);
    for (uint32_t i = 0; waves->rows > 1 && i < waves->count; i++)
        diffuse_line(waves->speeds + i, waves->scratch, waves->rows, waves->count, diffusion);
}

static void remove_mean(float *values, uint32_t count) {
    double sum = 0;
    for (uint32_t i = 0; i < count; i++) sum += values[i];
    float mean = (float)(sum / count);
    for (uint32_t i = 0; i < count; i++) values[i] -= mean;
}

// Velocity Verlet, so heights and speeds are of the same instant and a change of the time step disturbs nothing.
static void substep(const pc_waves *waves, const wave_rule *rule, const float *load) {
    const float least_diffusion = 1e-4f; // Water's is far less, and not worth solving for.
    scale_all(waves->speeds, pc_waves_total(waves), rule->kept);
    accelerate(waves, rule, load);
    smooth(waves, rule->smoothing);
    if (rule->diffusion > least_diffusion) diffuse(waves, rule->diffusion);
    for (uint32_t i = 0, total = pc_waves_total(waves); i < total; i++)
        waves->heights[i] += waves->speeds[i] * rule->seconds;
    accelerate(waves, rule, load);
    scale_all(waves->speeds, pc_waves_total(waves), rule->kept);
}

void pc_waves_advance(const pc_waves *waves, const pc_wave_medium *medium, const float *load, float seconds) {
    if (waves->count > 1 && seconds > 0) {
        wave_rule rule = rule_for(medium, waves->spacing, seconds);
        for (uint32_t i = 0; i < rule.substeps; i++) substep(waves, &rule, load);
        scale_all(waves->heights, pc_waves_total(waves), rule.left_over);
        scale_all(waves->speeds, pc_waves_total(waves), rule.left_over);
    }
    remove_mean(waves->heights, pc_waves_total(waves)); // Only rounding leaves any.
    remove_mean(waves->speeds, pc_waves_total(waves));
}

// The area under a push up to `u` radii from its middle. The push is the slope of this: 1 in the middle, 0 a third of
// the way out, and negative from there to 1. Both ends are at 0, so it adds no volume.
static float pushed_area(float u) {
    float window = pc_max(1 - u * u, 0);
    return u * (window * window) * (window * window);
}

void pc_waves_push(const pc_waves *waves, float x, float width, float speed) {
    const float radii_a_width = 1.5f, fewest_columns = 4;
    float count = (float)waves->count, middle = pc_clamp(x / waves->spacing, 0, count);
    float radius = pc_min(pc_max(radii_a_width * width / waves->spacing, fewest_columns), count);
    int32_t walls = 2 * (int32_t)waves->count;
    for (int32_t i = (int32_t)floorf(middle - radius); (float)i < middle + radius; i++) {
        int32_t column = (i + walls) % walls; // What is beyond a wall folds back.
        float area = pushed_area(((float)i + 1 - middle) / radius) - pushed_area(((float)i - middle) / radius);
        waves->speeds[pc_min_i32(column, walls - 1 - column)] += speed * radius * area;
    }
}

static float largest(const float *values, uint32_t count) {
    float most = 0;
    for (uint32_t i = 0; i < count; i++) most = pc_max(fabsf(values[i]), most);
    return most;
}

bool pc_waves_limit(const pc_waves *waves, float most_height) {
    float height = largest(waves->heights, pc_waves_total(waves));
    bool moves = height > STILL_HEIGHT || largest(waves->speeds, pc_waves_total(waves)) > STILL_SPEED;
    if (moves && height <= most_height) return true;
    float scale = moves ? most_height / height : 0;
    scale_all(waves->heights, pc_waves_total(waves), scale);
    scale_all(waves->speeds, pc_waves_total(waves), scale);
    return moves;
}

float pc_columns_at(const float *values, uint32_t count, float share) {
    float place = pc_clamp(share * (float)count - 0.5f, 0, (float)(count - 1));
    uint32_t column = (uint32_t)place;
    return pc_mix(values[column], values[pc_min_u32(column + 1, count - 1)], place - (float)column);
}
