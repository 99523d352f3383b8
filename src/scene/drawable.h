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
    void (*step)(struct pc_drawable *self); // For pc_scene_step(), or NULL. Set it before the node gets the drawable.
    struct pc_drawable *next_stepped;
    bool lets_rain_through, lets_light_through;
} pc_drawable;

struct pc_node_record;
// One with a `step` must be replaced before it is destroyed.
void pc_node_set_drawable(struct pc_node_record *node, pc_drawable *drawable);
