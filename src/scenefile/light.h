// A node's light, as a scene file gives it.
#pragma once

#include "base/fields.h"

#include <petrichor/light.h>

typedef struct pc_node_light {
    bool enabled;
    pc_light_desc desc;
} pc_node_light;

extern const pc_field_table pc_node_light_fields;
