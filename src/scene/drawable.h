// Something that a node draws in place of parts, such as terrain. A later layer defines each kind, and the passes draw
// it through src/render/drawables.h.
#pragma once

#include "base/context.h"

#include <petrichor/maths.h>

// The first member of a kind's own record.
typedef struct pc_drawable {
    const struct pc_drawable_kind *kind;
    pc_bounds bounds; // In the node's space. After changing them, call pc_node_set_drawable() again.
    void (*destroy)(pc_engine *engine, struct pc_drawable *self); // With its node.
} pc_drawable;

struct pc_node_record;
void pc_node_set_drawable(struct pc_node_record *node, pc_drawable *drawable);
