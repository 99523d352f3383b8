#include "render/lighting/scattering.h"

// Lengths are in kilometres. Depths are optical depths straight up from the ground, for red, green and blue.
static const float earth_radius = 6360, air_top = 80, eye_height = 0.2f;
static const float air_height = 8, haze_height = 1.2f; // In which each thins by a factor of e.
static const float ozone_height = 25;
static const pc_vec3 air_depth = {0.052f, 0.108f, 0.255f};   // Rayleigh's law, near 610, 550 and 450 nm.
static const pc_vec3 haze_depth = {0.012f, 0.013f, 0.016f};  // For a haze of 1.
static const pc_vec3 ozone_depth = {0.049f, 0.046f, 0.002f}; // It absorbs orange, which keeps the twilight blue.

static float decay(float depth) {
    const float log2_e = 1.44269504f, deepest = 60;
    return pc_exp2(-log2_e * pc_clamp(depth, -deepest, deepest));
}

static pc_vec3 decay3(pc_vec3 depth) { return (pc_vec3){decay(depth.x), decay(depth.y), decay(depth.z)}; }
static pc_vec3 product(pc_vec3 a, pc_vec3 b) { return (pc_vec3){a.x * b.x, a.y * b.y, a.z * b.z}; }
static pc_vec3 blend(pc_vec3 a, pc_vec3 b, float t) { return pc_vec3_add_scaled(a, pc_vec3_subtract(b, a), t); }

// The gas on the way to space from `height`, in vertical columns: a fit to Chapman's function that is exact straight
// up and level. A ray that dips has twice the level path from its lowest point, less the path behind it. One that
// meets the ground so finds an enormous depth, which is the Earth's shadow.
static float columns_along(float height, float rise, float scale_height) {
    float radius = earth_radius + height, level = sqrtf(PC_PI / 2 * radius / scale_height);
    float upwards = decay(height / scale_height) * level / ((level - 1) * fabsf(rise) + 1);
    if (rise >= 0) return upwards;
    float lowest = radius * sqrtf(pc_max(1 - rise * rise, 0)) - earth_radius;
    return 2 * level * decay(lowest / scale_height) - upwards;
}

// A shell, which a ray that dips from above crosses twice.
static float ozone_columns(float height, float rise) {
    const float thickness = 0.004f; // Over the Earth's radius. It limits a grazing path.
    float nearest = (earth_radius + height) / (earth_radius + ozone_height);
    float crossings = 1 + pc_clamp(-rise / sqrtf(thickness), 0, 1) * pc_min(height / ozone_height, 1);
    return crossings / sqrtf(pc_max(1 - nearest * nearest * (1 - rise * rise), 0) + thickness);
}

// `rise` is the sine of the sun's elevation there.
static pc_vec3 sunlight_at(float height, float rise, float haze) {
    pc_vec3 depth = pc_vec3_scale(air_depth, columns_along(height, rise, air_height));
    depth = pc_vec3_add_scaled(depth, haze_depth, haze * columns_along(height, rise, haze_height));
    return decay3(pc_vec3_add_scaled(depth, ozone_depth, ozone_columns(height, rise)));
}

pc_vec3 pc_sunlight(float sun_elevation, float haze) { return sunlight_at(eye_height, pc_sin(sun_elevation), haze); }

// Steps lengthen as the air thins.
static pc_scattered march(pc_vec3 direction, pc_vec3 to_sun, float haze) {
    enum { STEPS = 24 };
    float radius = earth_radius + eye_height, top = earth_radius + air_top, ahead = radius * direction.y;
    float length = sqrtf(ahead * ahead + (top - radius) * (top + radius)) - ahead;
    pc_scattered sum = {0};
    pc_vec3 depth = {0, 0, 0};
    for (int i = 0; i < STEPS; i++) {
        float share = ((float)i + 0.5f) / STEPS, step = 2 * share * length / STEPS;
        pc_vec3 point = pc_vec3_add_scaled((pc_vec3){0, radius, 0}, direction, share * share * length);
        float distance = pc_vec3_length(point), height = distance - earth_radius;
        pc_vec3 air = pc_vec3_scale(air_depth, decay(height / air_height) * step / air_height);
        pc_vec3 dust = pc_vec3_scale(haze_depth, haze * decay(height / haze_height) * step / haze_height);
        pc_vec3 both = pc_vec3_add(air, dust);
        pc_vec3 light = product(sunlight_at(height, pc_vec3_dot(point, to_sun) / distance, haze),
                                decay3(pc_vec3_add_scaled(depth, both, 0.5f)));
        sum.by_air = pc_vec3_add(sum.by_air, product(light, air));
        sum.by_haze = pc_vec3_add(sum.by_haze, product(light, dust));
        depth = pc_vec3_add(depth, both);
    }
    sum.opacity = pc_vec3_subtract((pc_vec3){1, 1, 1}, decay3(depth));
    return sum;
}

// Rayleigh's phase function for the air, and Henyey and Greenstein's for the haze. The halo round the sun is bright
// enough without the sky's gain.
static pc_vec3 scattered_once(const pc_scattered *ray, float cosine) {
    const float forwardness = 0.85f;
    float spread = 1 + forwardness * (forwardness - 2 * cosine);
    return pc_vec3_add_scaled(pc_vec3_scale(ray->by_air, 3 / (16 * PC_PI) * (1 + cosine * cosine)), ray->by_haze,
                              (1 - forwardness * forwardness) / (4 * PC_PI * spread * sqrtf(spread) * PC_SKY_GAIN));
}

static pc_vec3 direction_to_sun(float elevation) { return (pc_vec3){0, pc_sin(elevation), -pc_cos(elevation)}; }

// Airglow and stars, made far brighter than they are, as eyes that are used to the dark see them.
static const pc_vec3 night_glow = {1.2e-6f, 2.2e-6f, 5e-6f};

float pc_sky_brightness(float sun_elevation, float haze) {
    const pc_vec3 probe = {0, 0.5f, -0.8660254f}; // A third of the way up, on the sun's side.
    pc_scattered ray = march(probe, direction_to_sun(sun_elevation), haze);
    return scattered_once(&ray, 0).y + night_glow.y;
}

// Rows crowd towards the horizon, and columns towards the sun.
static pc_vec3 direction_of(int row, int column) {
    float up = (float)row / (PC_SKY_ROWS - 1), round = (float)column / (PC_SKY_COLUMNS - 1);
    float y = up * up, level = sqrtf(1 - y * y), cosine = 1 - 2 * round * round;
    return (pc_vec3){level * sqrtf(1 - cosine * cosine), y, -level * cosine};
}

// Later bounces are taken to be even in all directions, fed by the mean of the first and by the ground.
void pc_sky_table_fill(pc_sky_table *table, float sun_elevation, float haze, pc_vec3 ground_color) {
    const float returned = 1.5f; // The share of the mean radiance that all later bounces add up to.
    table->to_sun = direction_to_sun(sun_elevation);
    pc_vec3 mean = {0, 0, 0};
    float total = 0;
    for (int row = 0; row < PC_SKY_ROWS; row++)
        for (int column = 0; column < PC_SKY_COLUMNS; column++) {
            const pc_scattered *ray = &table->rays[row][column];
            table->rays[row][column] = march(direction_of(row, column), table->to_sun, haze);
            float weight = (float)(row * row * row); // Its solid angle, times the cosine at which it meets the ground.
            mean = pc_vec3_add_scaled(mean, pc_vec3_add(ray->by_air, ray->by_haze), weight / (4 * PC_PI));
            total += weight;
        }
    mean = pc_vec3_add_scaled(night_glow, mean, 1 / total);
    pc_vec3 direct = pc_vec3_scale(pc_sunlight(sun_elevation, haze), pc_max(table->to_sun.y, 0) / PC_PI);
    table->ground = product(ground_color, pc_vec3_add(pc_vec3_scale(direct, 1 / PC_SKY_GAIN), mean));
    table->glow = pc_vec3_scale(pc_vec3_add(mean, table->ground), returned / 2);
}

static pc_scattered blend_rays(const pc_scattered *a, const pc_scattered *b, float t) {
    return (pc_scattered){blend(a->by_air, b->by_air, t), blend(a->by_haze, b->by_haze, t),
                          blend(a->opacity, b->opacity, t)};
}

static pc_scattered look_up(const pc_sky_table *table, pc_vec3 direction) {
    const float least = 1e-6f;
    float cosine = -direction.z / pc_max(sqrtf(direction.x * direction.x + direction.z * direction.z), least);
    float y = sqrtf(pc_clamp(direction.y, 0, 1)) * (PC_SKY_ROWS - 1);
    float x = sqrtf(pc_clamp((1 - cosine) / 2, 0, 1)) * (PC_SKY_COLUMNS - 1);
    uint32_t row = pc_min_u32((uint32_t)y, PC_SKY_ROWS - 2), column = pc_min_u32((uint32_t)x, PC_SKY_COLUMNS - 2);
    const pc_scattered *low = &table->rays[row][column], *high = &table->rays[row + 1][column];
    const pc_scattered below = blend_rays(low, low + 1, x - (float)column),
                       above = blend_rays(high, high + 1, x - (float)column);
    return blend_rays(&below, &above, y - (float)row);
}

pc_vec3 pc_sky_radiance(const pc_sky_table *table, pc_vec3 direction) {
    // The lowest air is left out. Its light depends most on later bounces, and would be a brown line without them.
    const float lowest = 0.035f;
    const float ground_haze = 0.04f; // The sine of the dip at which the land is half hidden.
    float up = pc_max(direction.y, 0);
    const pc_scattered ray = look_up(table, (pc_vec3){direction.x, sqrtf(up * up + lowest * lowest), direction.z});
    pc_vec3 light =
        pc_vec3_add(scattered_once(&ray, pc_vec3_dot(direction, table->to_sun)), product(table->glow, ray.opacity));
    float dip = (up - direction.y) / ground_haze;
    return pc_vec3_scale(blend(table->ground, pc_vec3_add(light, night_glow), 1 / (1 + dip * dip)), PC_SKY_GAIN);
}
