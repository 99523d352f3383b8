// What the bodies ask of Box2D. box2d.cpp gives it, or absent.c in a build without. Box2D aborts on bad values, and
// nothing behind this line checks them.
#pragma once

#include <petrichor/body.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pc_solver_world pc_solver_world;
typedef struct pc_solver_body pc_solver_body;

enum { PC_PIECE_CORNERS = 8 };
#define PC_TOP_SPEED 120.0f // 2 m a step.
#define PC_TOP_SPIN 94.0f   // A quarter of a turn a step.

// A body's frame has its origin at its centre of mass.
typedef struct pc_motion {
    pc_vec2 center, velocity;
    float angle, spin;
} pc_motion;

typedef enum pc_piece_kind {
    PC_PIECE_POLYGON, // Convex and counter-clockwise.
    PC_PIECE_CIRCLE,  // About the first point.
    PC_PIECE_EDGE,    // From the second point to the third, solid to its left. The other two are its neighbours' ends.
} pc_piece_kind;

// In its body's frame.
typedef struct pc_piece {
    pc_piece_kind kind;
    pc_vec2 points[PC_PIECE_CORNERS];
    uint32_t count;
    float radius;
} pc_piece;

// What the pieces of one element share. It must last until the next step.
typedef struct pc_piece_owner {
    struct pc_body_link *link;
    bool one_way;
    pc_vec2 up; // In its body's frame.
} pc_piece_owner;

typedef struct pc_solver_contact {
    struct pc_body_link *a, *b;
    bool is_solid;         // Without this it has no point or normal.
    pc_vec2 point, normal; // From `a` towards `b`.
} pc_solver_contact;

typedef struct pc_solver {
    size_t world_size;
    pc_solver_world *(*start)(void *memory);
    void (*end)(pc_solver_world *world);
    void (*step)(pc_solver_world *world, float gravity);
    // Calls `visit` for each two pieces that touch, which is at most `count_contacts` times.
    size_t (*count_contacts)(const pc_solver_world *world);
    void (*visit_contacts)(pc_solver_world *world, void (*visit)(void *user, const pc_solver_contact *), void *user);

    pc_solver_body *(*add)(pc_solver_world *world, const pc_body *desc, const pc_motion *at, float mass, float inertia);
    void (*add_piece)(pc_solver_body *body, const pc_piece *piece, const pc_body *desc, const pc_piece_owner *owner);
    void (*remove)(pc_solver_body *body);
    void (*place)(pc_solver_body *body, pc_vec2 center, float angle);
    void (*set_velocity)(pc_solver_body *body, pc_vec2 velocity, float spin);
    pc_motion (*motion)(const pc_solver_body *body);
} pc_solver;

// NULL in a build without Box2D.
const pc_solver *pc_solver_get(void);

#ifdef __cplusplus
}
#endif
