#include "weather/rain.h"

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
    const float g = 0.7f;
    float spread = 1 + g * g - 2 * g * cosine;
    return (1 - g * g) / (spread * sqrtf(spread));
}
