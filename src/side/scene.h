// What stands behind a pc_side and a pc_element. Nothing here draws.
//
// All that is worked out lazily is a function of the descriptors alone. So a query or a capture, which may bring that
// work forward, never changes what later steps do.
#pragma once

#include "base/context.h"
#include "frame/meter.h"
#include "side/catchers.h"
#include "side/outline.h"
#include "side/rain.h"
#include "side/roles.h"
#include "weather/noise.h"
#include "weather/wetness.h"

typedef struct pc_sides {
    pc_pool scenes, elements;
    pc_outline_scratch scratch;
} pc_sides;

// Where an element is. The fields are as in pc_posed_element.
typedef struct pc_placement {
    pc_affine transform;
    float depth;
    bool flat, pinned;
} pc_placement;

typedef PC_ARRAY(pc_element_record *) pc_element_list;

typedef struct pc_children {
    pc_element_record *first, *last;
} pc_children;

struct pc_element_record {
    // What it inherits. (pose.c)
    pc_placement placement, before; // `before` is as it was at the step before `moved_for`.
    uint64_t moved_for, shown_for;  // The steps ahead of which it last moved, and appeared.
    bool shown, reflectable;
    bool is_queued; // In the scene's `moved`.
    pc_seen seen;
    float base;
    pc_rgba mirror_tint;

    // Its water. (wetting.c)
    double wetness;
    float exposure;
    bool is_fresh;      // No step has yet used its exposure.
    bool finds_wetness; // Until one has, it is at the weather's level.

    pc_outline outline;
    pc_element_desc desc;
    pc_vec2 aim; // Its lamp's axis, in its own space.
    float edge;  // The cosine of its lamp's spread.

    pc_role_states roles;

    pc_element handle;
    uint64_t serial; // Among its scene's elements.
    struct pc_side_record *scene;
    pc_element_record *parent, *previous, *next;
    pc_children children;
    void *copies; // Of all that `desc` points to.
    pc_outline_store store;
};

struct pc_side_record {
    pc_side handle;
    pc_side_desc desc;
    uint64_t steps;
    pc_side_camera camera_before, camera_latest; // At the last two steps.

    pc_children roots;
    size_t element_count;
    uint64_t serial;
    // Each has room for every element. All but `moved` hold only shown ones, each before its children.
    pc_element_list shown, lamps, catching, wettable, blocking, filled, swimming, emitting, moved;
    bool lists_are_stale, is_settled;
    bool has_fresh;       // An element may be `is_fresh`.
    uint64_t changed_for; // The step ahead of which anything last changed.
    uint64_t changes;     // Counts them.

    pc_meter meter;
    pc_catchers catchers;
    pc_side_rain rain;
    pc_splashes game_splashes; // Apart from the rain's, which can neither crowd them out nor restart them.

    pc_shadows *shadows; // Each of these is NULL until it is needed.
    pc_basins *basins;
    pc_bodies *bodies;
    pc_side_particles *particles;
    bool wants_bodies;              // An element has asked for a body at some time.
    bool links_are_stale;           // Which elements are bodies or parts may have changed.
    PC_ARRAY(pc_side_event) events; // Of the latest step.
};

enum { PC_ELEMENT_LISTS = 9 };
static inline pc_element_list *pc_side_list(pc_side_record *scene, size_t index) {
    pc_element_list *lists[PC_ELEMENT_LISTS] = {&scene->shown,    &scene->lamps,    &scene->catching,
                                                &scene->wettable, &scene->blocking, &scene->filled,
                                                &scene->swimming, &scene->emitting, &scene->moved};
    return lists[index];
}

// ---- scene.c

bool pc_sides_create(pc_engine *engine, pc_error *err);
void pc_sides_destroy(pc_engine *engine);
pc_side_record *pc_side_find(const pc_engine *engine, pc_side side, pc_error *err);
void pc_side_mark_changed(pc_side_record *scene);
// Brings placements, roles, catchers and the wetness of new elements up to date.
bool pc_side_settle(pc_engine *engine, pc_side_record *scene, pc_error *err);
bool pc_side_report(pc_engine *engine, pc_side_record *scene, const pc_side_event *event, pc_error *err);

static inline bool pc_same_camera(const pc_side_camera *a, const pc_side_camera *b) {
    return a->center.x == b->center.x && a->center.y == b->center.y && a->height == b->height && a->aspect == b->aspect;
}

// ---- element.c

pc_element_record *pc_element_lookup(const pc_engine *engine, pc_element element, pc_error *err);
void pc_element_remove(pc_engine *engine, pc_element_record *top);
// Has it and all under it posed again, after a change to where its descriptor puts it.
void pc_element_mark_moved(pc_element_record *element);
// The next element, each before its children, within `top` or with NULL within the scene.
pc_element_record *pc_element_walk(const pc_element_record *top, const pc_element_record *element);

static inline bool pc_element_swims(const pc_element_desc *desc) {
    return desc->swims || desc->body.kind == PC_BODY_DYNAMIC || desc->body.kind == PC_BODY_KINEMATIC;
}

// ---- check.c

bool pc_check_side(const pc_side_desc *desc, pc_error *err);
// `element` is the one that is being set, or NULL for a new one.
bool pc_check_element(pc_engine *engine, const pc_side_record *scene, const pc_element_record *element,
                      const pc_element_desc *desc, pc_error *err);

// ---- pose.c

// Brings placements and the lists of roles up to date.
void pc_side_pose(pc_side_record *scene);
// Where it is, `blend` of the way from the step before to the latest.
pc_placement pc_element_placement(const pc_element_record *element, float blend);
// A point of its own space as a place, with z in metres. `camera` matters only if it is pinned.
pc_vec3 pc_placement_point(const pc_placement *placement, const pc_ground *ground, const pc_side_camera *camera,
                           pc_vec2 point);
pc_bounds pc_element_bounds(const pc_element_record *element);

// ---- wetting.c

static inline bool pc_element_is_wettable(const pc_element_desc *desc) {
    return desc->wetting.enabled || desc->water.enabled;
}
static inline bool pc_element_is_puddle(const pc_element_desc *desc) {
    return desc->water.enabled && desc->kind != PC_ELEMENT_RECTANGLE;
}
// Gives it the water that its descriptor starts with.
void pc_element_start_wetness(pc_element_record *element);
void pc_side_settle_wetness(pc_side_record *scene);
void pc_side_step_wetness(pc_side_record *scene);
pc_wet_look pc_element_wet_look(const pc_element_record *element);
// From a puddle's full outline to what is left of it, in its own space.
pc_affine pc_puddle_shrinking(const pc_element_record *puddle);

// ---- light.c

float pc_element_flicker(const pc_element_record *element, pc_instant time);
pc_shine pc_element_shine(const pc_element_record *element, const pc_placement *placement, const pc_side_camera *camera,
                          float flicker);
