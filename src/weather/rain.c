#include "weather/rain.h"

#include "base/maths.h"
#include "weather/decay.h"

static const float MM_PER_METRE = 1000;

// Atlas, Srivastava and Sekhon (1973).
float pc_rain_fall_speed(float diameter) {
    return 9.65f - 10.3f * pc_exp(-0.6f * MM_PER_METRE * pc_clamp(diameter, PC_SMALLEST_DROP, PC_LARGEST_DROP));
}

// Marshall and Palmer (1948): there are N0 exp(-slope D) drops of each diameter, and N0 is the same at every rate.
pc_drop_sizes pc_rain_sizes(float rate) {
    float slope = 4.1f * MM_PER_METRE * pc_pow(rate, -0.21f);
    return (pc_drop_sizes){slope, 1 - pc_exp(-slope * (PC_LARGEST_DROP - PC_SMALLEST_DROP))};
}

float pc_rain_diameter(pc_drop_sizes sizes, float quantile) {
    return pc_min(PC_SMALLEST_DROP - pc_log2(1 - quantile * sizes.span) / (PC_LOG2_E * sizes.slope), PC_LARGEST_DROP);
}

// The integral of D^2 exp(-slope D) from a diameter up, but for a factor.
static float area_above(pc_drop_sizes sizes, float diameter) {
    float x = sizes.slope * diameter;
    return (x * x + 2 * x + 2) * pc_exp(-sizes.slope * (diameter - PC_SMALLEST_DROP));
}

float pc_rain_area_below(pc_drop_sizes sizes, float diameter) {
    float all = area_above(sizes, PC_SMALLEST_DROP);
    return (all - area_above(sizes, diameter)) / (all - area_above(sizes, PC_LARGEST_DROP));
}

// The drops in a volume of air, over N0.
static float concentration(float rate) {
    pc_drop_sizes sizes = pc_rain_sizes(rate);
    return pc_exp(-sizes.slope * PC_SMALLEST_DROP) * sizes.span / sizes.slope;
}

uint32_t pc_rain_drop_count(const pc_weather *weather) {
    if (weather->rain <= 0) return 0;
    return (uint32_t)rintf((float)weather->drops * (concentration(weather->rain) / concentration(PC_STEADY_RAIN)));
}

// Henyey and Greenstein (1941), times 4 pi.
float pc_rain_phase(float cosine) {
    const float g = PC_RAIN_ASYMMETRY;
    float spread = 1 + g * g - 2 * g * cosine;
    return (1 - g * g) / (spread * sqrtf(spread));
}

// A drop so much larger than a wavelength takes twice its own cross-section out of a beam. Over all of Marshall and
// Palmer's drops, that comes to pi N0 / slope^3.
float pc_rain_extinction(float rate) {
    const float n0 = 8e6f; // In a cubic metre, for each metre of diameter.
    if (rate <= 0) return 0;
    float slope = pc_rain_sizes(rate).slope;
    return PC_PI * n0 / (slope * slope * slope);
}

float pc_streak_width(const pc_drop *drop) {
    const float millimetre = 0.001f;
    return sqrtf(drop->diameter / millimetre);
}

// A drop shows at a spot for as long as it takes to fall its own diameter. Each that is drawn stands for many.
float pc_streak_strength(const pc_drop *drop) {
    const float strength_a_second = 1100;
    const float longest = 8e-4f; // A droplet at the top of its arc stands still.
    return pc_min(drop->diameter / pc_vec3_length(drop->velocity), longest) * strength_a_second;
}
