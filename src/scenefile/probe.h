// A node's reflection probe, as a scene file gives it.
#pragma once

#include "base/fields.h"

#include <petrichor/probe.h>

typedef struct pc_node_probe {
    bool enabled;
    pc_probe_desc desc;
} pc_node_probe;

extern const pc_field_table pc_node_probe_fields;
