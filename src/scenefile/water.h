// A node's water, as a scene file gives it.
#pragma once

#include "base/fields.h"

#include <petrichor/water.h>

typedef struct pc_node_water {
    bool enabled;
    pc_water_desc desc;
} pc_node_water;

extern const pc_field_table pc_node_water_fields;
