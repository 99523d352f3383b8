// What the files of this folder share.
//
// Only a step, or an element's end, touches the solver. Queries work from the descriptors and the links, so they are
// right at any time and never change what later steps do.
#pragma once

#include "side/body/solver.h"
#include "side/scene.h"

enum { PC_ROUND_CORNERS = 32 };
#define PC_BODY_FARTHEST 1e5f // From the world's origin. Floats are 8 mm apart there.
#define PC_BODY_LONGEST 1e4f  // From a body's origin to any of its corners.
#define PC_BODY_THINNEST 0.002f

// An area, its centroid, and its mean squared offsets from that.
typedef struct pc_spread {
    float area;
    pc_vec2 center;
    float xx, xy, yy;
} pc_spread;

typedef enum pc_figure_kind {
    PC_FIGURE_NONE,    // A group, whose parts are its shape.
    PC_FIGURE_OUTLINE, // The element's own.
    PC_FIGURE_BOX,
    PC_FIGURE_CIRCLE,
    PC_FIGURE_CAPSULE,
    PC_FIGURE_TILES,
} pc_figure_kind;

// The shape by which an element collides, in its own space.
typedef struct pc_figure {
    pc_figure_kind kind;
    pc_box bounds;
    pc_spread spread;
    pc_vec2 corners[PC_ROUND_CORNERS + 2]; // Of a box, a circle, a capsule or a group.
    uint32_t corner_count;
    PC_ARRAY(pc_box) runs; // Of filled tiles, along each row.
} pc_figure;

// A whole body, along the world's axes.
typedef struct pc_bulk {
    float mass, inertia, area;
    float reach;         // No corner is farther from the element's origin.
    bool is_all_sensors; // Otherwise its sensors weigh nothing.
    pc_vec2 offset;      // From the element's origin to what it turns about.
} pc_bulk;

// Of an element that is a body, or a part of one.
typedef struct pc_body_link {
    pc_element_record *element;
    struct pc_body_link *whole;     // Itself, unless it is a part.
    struct pc_body_link *next_part; // A list that starts at `whole`.
    pc_figure figure;
    uint64_t figure_version; // One more than the element's `shape_version` that the figure was traced for.

    // As the solver has it.
    pc_piece_owner owner;
    pc_affine in_body; // From its own space to its body's frame.
    uint64_t build;    // Which of the scene's builds put it there, or 0 if it has changed since.

    // The rest is only for a whole.
    pc_solver_body *solid;
    uint32_t member_count;
    pc_bulk bulk;         // As it was built, except that the offset is in its own frame.
    pc_vec2 half_extents; // In its own frame.
    pc_affine posed;      // The element's transform when it last agreed with `motion`.
    pc_motion motion;     // After the latest step.
    pc_vec2 velocity;     // For the next step. A kinematic body's leaves out how the game moves it.
    float spin;
    pc_vec2 glide; // What takes a kinematic body to where the game has put it.
    float glide_spin;
    pc_motion before; // Going into the latest step.
    pc_element ground;
    pc_vec2 ground_velocity;
    float ground_upness;
} pc_body_link;

// Two elements that touch. The first is the elder.
typedef struct pc_touch {
    uint64_t serials[2];
    size_t found; // Its place in the solver's list, which settles ties.
    pc_side_event event;
} pc_touch;

typedef PC_ARRAY(pc_touch) pc_touch_list;

struct pc_bodies {
    const pc_solver *solver;
    pc_solver_world *world;
    PC_ARRAY(pc_body_link *) links; // The shown ones, each before those under it.
    bool needs_sweep;
    uint64_t builds;
    pc_touch_list touches, spare; // Those of the latest step, and room for the next.
    PC_ARRAY(pc_vec2) corners;    // Room for one outline.
};

static inline bool pc_affine_keeps_circles(const pc_affine *m) {
    const float unseen = 1e-3f;
    float x = pc_vec2_length(m->x), y = pc_vec2_length(m->y);
    return fabsf(x - y) <= unseen * x && fabsf(pc_vec2_dot(m->x, m->y)) <= unseen * x * y;
}

static inline const pc_affine *pc_link_transform(const pc_body_link *link) {
    return &link->element->placement.transform;
}
static inline const pc_body *pc_link_desc(const pc_body_link *link) { return &link->element->desc.body; }
static inline bool pc_link_was_moved(const pc_body_link *whole) {
    const pc_affine *a = &whole->posed, *b = pc_link_transform(whole);
    return a->origin.x != b->origin.x || a->origin.y != b->origin.y || a->x.x != b->x.x || a->x.y != b->x.y
           || a->y.x != b->y.x || a->y.y != b->y.y;
}
// Whether a liquid lifts this member of a body.
static inline bool pc_link_displaces(const pc_body_link *link) {
    const pc_body *desc = pc_link_desc(link);
    return link->figure.spread.area > 0 && desc->floats != PC_FLOAT_NEVER
           && (!desc->sensor || link->whole->bulk.is_all_sensors);
}

// ---- figure.c

pc_figure_kind pc_figure_kind_of(const pc_element_desc *desc);
// The box of its size and anchor, or of a whole tile map.
pc_box pc_figure_box(const pc_element_desc *desc);
bool pc_figure_trace(const pc_allocator *allocator, pc_body_link *link, pc_error *err);
// A figure is this many outlines. One of a tile map points into `room`. Only the element's own has triangles.
size_t pc_figure_count(const pc_figure *figure);
pc_outline pc_figure_outline(const pc_body_link *link, size_t index, pc_vec2 room[4]);

// ---- pieces.c

// Gives the solver a link's figure, as `in_body` places it. `bodies->corners` must have room for its outline.
void pc_pieces_add(pc_bodies *bodies, const pc_body_link *link);

// ---- links.c

// Poses the scene and brings its links up to date. `scene->bodies` stays NULL until an element has asked for a body.
bool pc_bodies_settle(pc_engine *engine, pc_side_record *scene, pc_error *err);
// Ends the bodies of elements that are hidden, or no longer ask for one.
void pc_bodies_sweep(pc_side_record *scene);
// Both keep within the top speed and spin.
void pc_link_set_velocity(pc_body_link *link, pc_vec2 velocity, float spin);
void pc_link_accelerate(pc_body_link *link, double x, double y, double spin);

// ---- check.c

// Names the element in front of the message. It is false.
bool pc_body_blame(const pc_element_record *element, pc_error *err);
// Checks what only shows once a body is posed.
bool pc_body_measure(const pc_body_link *whole, pc_bulk *out, pc_error *err);
bool pc_body_check_place(const pc_body_link *whole, pc_error *err);

// ---- build.c

// Brings the solver's body up to date with its elements.
bool pc_body_build(const pc_allocator *allocator, pc_bodies *bodies, pc_body_link *whole, pc_error *err);

// ---- floating.c

// Adds a step of lift and drag to a dynamic body's velocity.
void pc_body_float(const pc_side_record *scene, pc_body_link *whole);

// ---- touches.c

// Raises the events of the step just taken, and finds what each body stands on.
bool pc_bodies_report(pc_engine *engine, pc_side_record *scene, pc_error *err);
