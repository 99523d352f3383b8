// What a light's descriptor may hold.
#pragma once

#include "base/fields.h"
#include "base/vectors.h"

#include <petrichor/light.h>

enum { PC_SOFTEST_SHADOW = 5 }; // In texels.

extern const pc_field_table pc_light_shadow_fields;

bool pc_check_light(const pc_light_desc *light, pc_error *err);

// In its strongest channel: candela, or lux for a directional light.
static inline float pc_light_strength(const pc_light_desc *light) {
    return light->intensity * pc_rgb_greatest(light->color);
}
