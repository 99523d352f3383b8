// What a light's descriptor may hold.
#pragma once

#include "base/fields.h"

#include <petrichor/light.h>

enum { PC_SOFTEST_SHADOW = 5 }; // In texels.

extern const pc_field_table pc_light_shadow_fields;

bool pc_check_light(const pc_light_desc *light, pc_error *err);
