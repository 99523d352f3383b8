// The sphere is cut in two again and again, each time through the part whose shadow would be the most wrong: the
// brightest and widest. So a sun gets a narrow beam to itself, and a dim sky shares a few wide ones.
#include "render/beams.h"

#include "render/cube.h"

enum { SIDE = 32, SPOT_COUNT = PC_CUBE_FACES * SIDE * SIDE };

typedef struct spot {
    float toward[3];
    pc_vec3 light;
} spot;

typedef struct cluster {
    spot *spots;
    size_t count;
    pc_vec3 light;
    float mean[3], variance;
    int widest_axis;
} cluster;

static float power_of(pc_vec3 light) { return (light.x + light.y + light.z) / 3; }

static void read_face(const pc_bitmap *face, uint32_t index, spot *out) {
    uint32_t level = 0;
    while (face->width >> level > SIDE) level++;
    const uint16_t *texel = face->levels[level];
    for (uint32_t y = 0; y < SIDE; y++)
        for (uint32_t x = 0; x < SIDE; x++, texel += 4) {
            pc_vec3 toward = pc_cube_texel_direction(index, x, y, SIDE);
            pc_vec3 radiance = {pc_half_to_float(texel[0]), pc_half_to_float(texel[1]), pc_half_to_float(texel[2])};
            *out++ = (spot){{toward.x, toward.y, toward.z}, pc_vec3_scale(radiance, pc_half_to_float(texel[3]))};
        }
}

static cluster cluster_of(spot *spots, size_t count) {
    cluster c = {.spots = spots, .count = count};
    double total = 0, sums[3] = {0}, squares[3] = {0}, widest = 0;
    for (const spot *s = spots; s < spots + count; s++) {
        double power = power_of(s->light);
        c.light = pc_vec3_add(c.light, s->light);
        total += power;
        for (int axis = 0; axis < 3; axis++) {
            sums[axis] += power * s->toward[axis];
            squares[axis] += power * s->toward[axis] * s->toward[axis];
        }
    }
    for (int axis = 0; total > 0 && axis < 3; axis++) {
        double mean = sums[axis] / total, variance = squares[axis] / total - mean * mean;
        c.mean[axis] = (float)mean;
        c.variance += pc_max((float)variance, 0);
        if (variance <= widest) continue;
        widest = variance;
        c.widest_axis = axis;
    }
    return c;
}

static float urgency_of(const cluster *c) { return power_of(c->light) * c->variance; }

// Keeps one half, and returns the other.
static cluster split(cluster *c) {
    size_t kept = 0, count = c->count;
    for (size_t i = 0; i < count; i++) {
        spot s = c->spots[i];
        if (s.toward[c->widest_axis] > c->mean[c->widest_axis]) continue;
        c->spots[i] = c->spots[kept];
        c->spots[kept++] = s;
    }
    *c = cluster_of(c->spots, kept);
    return cluster_of(c->spots + kept, count - kept);
}

// The mean distance, unlike the variance, is not swayed by the dim light around a lamp.
static pc_beam beam_of(const cluster *c, float total) {
    const float radius_over_mean = 1.5f; // For an even disc.
    const pc_vec3 mean = {c->mean[0], c->mean[1], c->mean[2]};
    float power = power_of(c->light), sum = 0;
    if (!(power > 0)) return (pc_beam){.toward = {0, 1, 0}};
    for (const spot *s = c->spots; s < c->spots + c->count; s++)
        sum += power_of(s->light) * pc_vec3_distance((pc_vec3){s->toward[0], s->toward[1], s->toward[2]}, mean);
    return (pc_beam){pc_vec3_normalize_or(mean, (pc_vec3){0, 1, 0}), pc_vec3_scale(c->light, 1 / total),
                     radius_over_mean * sum / power};
}

bool pc_find_beams(const pc_allocator *allocator, const pc_bitmap *faces, pc_beam beams[PC_BEAM_COUNT], pc_error *err) {
    spot *spots = pc_allocate(allocator, SPOT_COUNT, sizeof *spots, err);
    if (!spots) return false;
    for (uint32_t face = 0; face < PC_CUBE_FACES; face++)
        read_face(&faces[face], face, spots + (size_t)face * SIDE * SIDE);
    cluster clusters[PC_BEAM_COUNT] = {cluster_of(spots, SPOT_COUNT)};
    float total = power_of(clusters[0].light);
    for (size_t count = 1; count < PC_BEAM_COUNT; count++) {
        cluster *worst = clusters;
        for (cluster *c = clusters; c < clusters + count; c++)
            if (urgency_of(c) > urgency_of(worst)) worst = c;
        clusters[count] = split(worst);
    }
    for (size_t i = 0; i < PC_BEAM_COUNT; i++) beams[i] = beam_of(&clusters[i], total);
    pc_release(allocator, spots);
    return true;
}
