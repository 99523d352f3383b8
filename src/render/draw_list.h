// What a view can see, in the order in which to draw it.
#pragma once

#include "frame/pipelines.h"
#include "render/eye.h"
#include "render/order.h"
#include "scene/material.h"
#include "scene/mesh.h"

typedef struct pc_draw_item {
    const pc_node_record *node;
    const pc_mesh_record *mesh;
    const pc_material_record *material;
    uint32_t first_instance, instance_count;
    bool instances_mirror;
    bool backs_only, fronts_only; // Of a double-sided material that is drawn in two halves.
    bool mirrored;                // By its node or its joints, and its instances, together.
    bool is_two_handed;           // Only some of its joints mirror it, so either side of a triangle may be the outside.
    uint32_t part;
    pc_device_buffer *indices; // These two are the mesh's own, or those of a level of detail.
    uint32_t corner_count;
    pc_device_buffer *records; // A drawable's instances, or NULL. (drawables.h)
    const void *kind_data;     // What its kind wants to know of this item; NULL for a node's part.
    pc_pipeline_key key;       // Of its lit draw, with all that its mesh and its material decide.
} pc_draw_item;

static inline bool pc_item_shows_both_sides(const pc_draw_item *item) {
    return item->material->desc.double_sided || item->is_two_handed;
}

static inline bool pc_item_shows_only_shadows(const pc_draw_item *item) {
    return item->material->desc.lighting == PC_LIGHTING_SHADOWS && !item->kind_data;
}

// Opaque items come first, grouped by state and then near to far. Blended and transmissive ones follow, far to
// near.
typedef struct pc_draw_list {
    const pc_draw_item *items;
    size_t count, opaque_count;
    pc_depth_range depth;
} pc_draw_list;

typedef struct pc_node_filter {
    bool (*admits)(const void *user, const pc_node_record *node);
    const void *user;
} pc_node_filter;

// The scene must be up to date. The list is in the frame's arena. `casters` makes it a list for shadows, or is NULL.
// Levels of detail go by the shot's own eye, so that shadows match what it sees.
struct pc_shot;
bool pc_draw_list_build(const struct pc_shot *shot, const pc_eye *eye, const pc_node_filter *casters, pc_draw_list *out,
                        pc_error *err);

// The memory in which lists are sorted. {0} is empty.
typedef struct pc_draw_sorter {
    PC_ARRAY(pc_draw_item) items;
    pc_order order; // Its entries index the items.
} pc_draw_sorter;
