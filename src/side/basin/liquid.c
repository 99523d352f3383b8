// Liquids and basins as values: presets, fields and checks.
#include "side/basin/basin.h"

pc_liquid pc_liquid_water(void) {
    return (pc_liquid){.density = 1000, .viscosity = 0.001f, .color = {0.012f, 0.13f, 0.2f}, .clarity = 3};
}

pc_liquid pc_liquid_toxic(void) {
    return (pc_liquid){.density = 1100,
                       .viscosity = 2,
                       .color = {0.05f, 0.13f, 0.012f},
                       .clarity = 1.6f,
                       .glow = {0.04f, 0.13f, 0.006f},
                       .harm = 1};
}

pc_liquid pc_liquid_lava(void) {
    return (pc_liquid){.density = 2700,
                       .viscosity = 500,
                       .color = {0.03f, 0.018f, 0.015f},
                       .clarity = 0.001f,
                       .glow = {3, 0.5f, 0.04f},
                       .harm = 10};
}

pc_basin pc_basin_defaults(void) {
    return (pc_basin){.liquid = pc_liquid_water(), .wave_speed = 2.5f, .damping = 0.6f, .refraction = 1};
}

#define PC_FIELD_OWNER pc_liquid
static const pc_field liquid_rows[] = {
    PC_ROW(density, NUMBER, 1, 1e5, "kg/m3", "What is less dense floats."),
    PC_ROW(viscosity, NUMBER, 0, 1e6, "Pa s", "It drags bodies, damps short waves and holds back droplets."),
    PC_ROW(color, RGB, 0, 1, "", "What a great depth of it looks like in white light."),
    PC_ROW(clarity, NUMBER, 0.001, PC_FAR, "m", "The depth of it that leaves 1 / e of the light of its own colour."),
    PC_ROW(glow, RGB, 0, 1000, "", "The light that it gives off, which lights what is near."),
    PC_ROW(harm, NUMBER, -PC_FAR, PC_FAR, "", "Handed to the game in events."),
};
static const pc_field_table liquid_fields = PC_TABLE("liquid", liquid_rows);
#undef PC_FIELD_OWNER

static void fill_liquid(uint32_t index, void *value) {
    const pc_liquid liquids[] = {pc_liquid_water(), pc_liquid_toxic(), pc_liquid_lava()};
    *(pc_liquid *)value = liquids[index];
}
static const char *const liquid_names[] = {"water", "toxic", "lava", NULL};
static const pc_field_presets liquid_presets = {liquid_names, fill_liquid};

#define PC_FIELD_OWNER pc_basin
static const pc_field basin_rows[] = {
    PC_FLAG_ROW(enabled, "Fills an upright rectangle with liquid, whose level at rest is its top."),
    PC_TABLE_ROW(liquid, liquid_fields, "What it holds.", .presets = &liquid_presets),
    PC_ROW(wave_speed, NUMBER, 0.01, 100, "m/s", "At which waves travel."),
    PC_ROW(damping, NUMBER, 0, 100, "1/s", "A wave keeps exp(-damping) of its height each second, before viscosity."),
    PC_ROW(columns, WHOLE, 0, PC_MAX_COLUMNS, "", "Of the surface; 0 gives one every 5 cm."),
    PC_ROW(refraction, NUMBER, 0, 4, "", "How far waves bend what is seen through it."),
};
const pc_field_table pc_basin_fields = PC_TABLE("basin", basin_rows);
#undef PC_FIELD_OWNER

bool pc_basin_check(const pc_element_desc *desc, pc_error *err) {
    if (!desc->basin.enabled) return true;
    const char *fault = desc->kind != PC_ELEMENT_RECTANGLE   ? "needs a rectangle"
                        : desc->water.enabled                ? "cannot also be water, which lies flat"
                        : desc->rotation != 0                ? "cannot be rotated, since its surface is level"
                        : desc->flat                         ? "cannot be flat, since it is seen in section"
                        : desc->pinned                       ? "cannot be pinned to the camera"
                        : desc->body.kind == PC_BODY_DYNAMIC ? "cannot be a dynamic body"
                                                             : NULL;
    return !fault || pc_fail(err, PC_ERROR_ARGUMENT, "element basin %s", fault);
}

float pc_liquid_fluidity(const pc_liquid *liquid) {
    const float halving = 0.1f; // The kinematic viscosity that halves a splash, chosen by eye.
    return halving / (halving + liquid->viscosity / liquid->density);
}

// A liquid has its colour because it takes the other colours sooner.
pc_rgb pc_liquid_extinction(const pc_liquid *liquid) {
    const float most_haste = 3;
    pc_rgb color = liquid->color;
    float strongest = pc_rgb_greatest(color), rate = 1 / liquid->clarity;
    if (strongest == 0) return (pc_rgb){rate, rate, rate};
    return (pc_rgb){rate * pc_mix(most_haste, 1, color.r / strongest),
                    rate * pc_mix(most_haste, 1, color.g / strongest),
                    rate * pc_mix(most_haste, 1, color.b / strongest)};
}
