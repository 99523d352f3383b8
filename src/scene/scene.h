// What stands behind a pc_scene and a pc_node.
//
// Changing a node only stamps it with the scene's clock and lists it as changed. World matrices are worked out when
// they are read, and the tree of bounds is brought up to date before it is searched. Nothing here recurses.
#pragma once

#include "base/vectors.h"
#include "frame/meter.h"
#include "frame/stream.h"
#include "geometry/bvh.h"
#include "scene/drawable.h"
#include "scene/weather.h"

#include <petrichor/model.h>
#include <petrichor/weather.h>

enum { PC_SCENE_SEED = 1 }; // Of every 3D scene's wind.

typedef struct pc_node_record pc_node_record;

// The instances that mirror their mesh come last, since they need a draw with the opposite winding.
typedef struct pc_instances {
    PC_ARRAY(pc_mat4) matrices;
    PC_ARRAY(uint32_t) numbers; // The caller's for each. Read it with pc_instance_number().
    uint32_t mirrored_count;
    float largest_scale;
    pc_stream stream;
    bool enabled;
} pc_instances;

static inline uint32_t pc_instance_number(const pc_instances *instances, size_t place) {
    return instances->numbers.items[place];
}

struct pc_node_record {
    pc_node handle;
    struct pc_scene_record *scene;
    pc_node_record *parent, *first_child, *last_child, *previous, *next;
    uint64_t serial;
    char *name; // NULL for "".

    pc_transform transform;
    pc_mat4 local;
    bool visible, casts_no_shadow;
    uint32_t own_layers;
    uint64_t changed_at; // The scene's clock when this node was last changed.

    // These follow from the node and those above it, and are current when `checked_at` is the scene's clock.
    pc_mat4 world;
    bool shown, casts_shadow;
    uint32_t layers;
    uint64_t version; // The latest `changed_at` among them.
    uint64_t checked_at;
    pc_node_record *way_down; // Scratch for pc_node_refresh().

    pc_part *parts; // Either `&only_part` or a block of `part_capacity`.
    uint32_t part_count, part_capacity;
    pc_part only_part;
    pc_instances *instances;
    pc_drawable *drawable;
    float allowed_error; // What last chose its levels of detail, in its meshes' units. (render/detail.c)
    pc_light_desc *light;
    size_t light_index; // In the scene's list.
    pc_camera_desc *camera;
    struct pc_probe *probe;             // (probe.h)
    struct pc_deformation *deformation; // Its skin and weights, if it has any. (deform/)
    struct pc_skin_joint *joints;       // Its parts in skins. (deform/)
    struct pc_model_copy *copy;         // Of a node that pc_model_place() gave. (model_copies.c)
    struct pc_ray_cache *ray_cache;     // Trees over its instances and its posed parts. (ray_trees.c)

    pc_node_record *next_changed, **link_to_changed; // The second is NULL while it is not listed.
    uint64_t placed_version;                         // What `leaf` and `content` were made from.
    uint32_t leaf;                                   // In the scene's tree of bounds, or 0.
    pc_bounds content;                               // Around its parts and their instances, in its own space.
    bool content_is_stale;
    double origin[3]; // The last column of `world` when it was placed, without its rounding.
};

typedef struct pc_line_end {
    pc_vec3 position;
    pc_rgb color;
} pc_line_end;

typedef struct pc_scene_record {
    pc_scene handle;
    pc_node_record *root;
    pc_weather weather;
    pc_climate climate;
    pc_drawable *stepped; // A list of those that have a `step`.
    pc_meter meter;
    PC_ARRAY(pc_line_end) lines; // For debugging. (render/aids/lines.c)
    uint64_t lines_drawn_in;     // A frame, or 0.
    pc_model model;              // The one that it owns, if any.
    uint64_t clock;
    uint64_t mesh_clock; // The world's, when the bounds were last brought up to date.
    pc_node_record *changed;
    pc_bvh bvh; // Of the nodes that are shown and have something to draw.
    PC_ARRAY(pc_node_record *) lights;
    struct pc_probe *probes;  // A list.
    uint64_t probes_drawn_in; // The last live frame that worked on them.
    size_t skin_count;
    PC_ARRAY(struct pc_skin *) moved_skins; // These two are empty outside pc_scene_update(). (deform/)
    PC_ARRAY(pc_node_record *) deformed;
    struct pc_drivers *drivers; // The players that drive it, if any has. (drivers.c)
} pc_scene_record;

pc_scene_record *pc_scene_find(const pc_engine *engine, pc_scene scene, pc_error *err);
// Brings every node and the tree of bounds up to date, in time that depends on what changed.
bool pc_scene_update(pc_engine *engine, pc_scene_record *scene, pc_error *err);

// As pc_scene_find(). The name pc_node_find() is public, for a search by name.
pc_node_record *pc_node_lookup(const pc_engine *engine, pc_node node, pc_error *err);
// A visible node with no transform and no contents. `parent` is NULL for a root.
pc_node_record *pc_node_add(pc_engine *engine, pc_scene_record *scene, pc_node_record *parent, const char *name,
                            pc_error *err);
// Destroys a node, even a root, and all under it.
void pc_node_remove(pc_engine *engine, pc_node_record *top);
// The node after this one at or under `top`, each before those under it; NULL at the end.
pc_node_record *pc_node_walk(const pc_node_record *top, const pc_node_record *node, bool into_children);

void pc_node_mark_changed(pc_node_record *node);
void pc_node_unlist_changed(pc_node_record *node);
// Makes `world`, `shown` and `version` current.
void pc_node_refresh(pc_node_record *node);
bool pc_check_affine(const pc_mat4 *matrix, pc_error *err);
bool pc_mat4_same(const pc_mat4 *a, const pc_mat4 *b);

static inline float pc_largest_scale(const pc_mat4 *matrix) {
    float largest = 0;
    for (int axis = 0; axis < 3; axis++) largest = pc_max(largest, pc_vec3_length(pc_mat4_column(matrix, axis)));
    return largest;
}

// NULL unless the node is instanced.
static inline const pc_instances *pc_node_instances(const pc_node_record *node) {
    return node->instances && node->instances->enabled ? node->instances : NULL;
}
// A node shows its parts once, or at each of its instances. `place` counts those as they are stored.
static inline size_t pc_node_place_count(const pc_node_record *node) {
    return pc_node_instances(node) ? node->instances->matrices.count : 1;
}
static inline pc_mat4 pc_node_place_to_world(const pc_node_record *node, size_t place) {
    const pc_instances *instances = pc_node_instances(node);
    return instances ? pc_mat4_multiply(&node->world, &instances->matrices.items[place]) : node->world;
}

// In the world. The scene must be up to date, and the node in its tree of bounds.
static inline pc_bounds pc_node_box(const pc_node_record *node) {
    return pc_bvh_leaf_bounds(&node->scene->bvh, node->leaf);
}

void pc_node_release_contents(pc_engine *engine, pc_node_record *node);
void pc_node_release_copy(pc_engine *engine, pc_node_record *node);       // (model_copies.c)
void pc_node_release_ray_cache(pc_engine *engine, pc_node_record *node);  // (ray_trees.c)
void pc_scene_release_drivers(pc_engine *engine, pc_scene_record *scene); // (drivers.c)
