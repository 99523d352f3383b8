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
    pc_pipeline_key key;
    pc_device_pipeline *pipeline; // For the pass to fill in.
} pc_draw_item;

static inline bool pc_item_shows_both_sides(const pc_draw_item *item) {
    return item->material->desc.double_sided || item->is_two_handed;
}

// Opaque items come first, grouped by state and then near to far. Blended ones follow, far to near.
typedef struct pc_draw_list {
    PC_ARRAY(pc_draw_item) items;
    pc_order order; // Its entries index the items.
    size_t opaque_count;
    pc_depth_range depth;
    bool has_deformed;
} pc_draw_list;

// The scene must be up to date. `view_features` are the mesh shader's constants that the view decides.
bool pc_draw_list_build(pc_engine *engine, const pc_scene_record *scene, const pc_eye *eye, uint64_t view_features,
                        pc_draw_list *list, pc_error *err);

static inline pc_draw_item *pc_draw_list_at(const pc_draw_list *list, size_t place) {
    return &list->items.items[list->order.entries.items[place].index];
}
