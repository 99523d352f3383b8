// What stops rain, sorted into columns along the street so that a drop meets only those near it.
#pragma once

#include "base/maths2d.h"
#include "base/memory.h"

#include <petrichor/element.h>

struct pc_element_record;
struct pc_side_record;

// A street longer than this many columns uses them again, which costs a few more tests of bounds and nothing else.
enum { PC_CATCH_COLUMNS = 128 };

typedef struct pc_catch_shape {
    pc_bounds bounds;   // Of the places where it stops drops.
    pc_affine to_local; // From x and y, or if it is flat from x and the metres behind its depth.
    const struct pc_element_record *element;
} pc_catch_shape;

typedef struct pc_catch_column {
    uint32_t first, count; // Among the members.
    float top, front;      // Above and nearer than these it is empty.
} pc_catch_column;

typedef struct pc_catch_grid {
    PC_ARRAY(pc_catch_shape) shapes;
    PC_ARRAY(uint32_t) members;
    pc_catch_column columns[PC_CATCH_COLUMNS];
    float top, front;
} pc_catch_grid;

// {0} is empty.
typedef struct pc_catchers {
    pc_catch_grid upright, flat;
    PC_ARRAY(const struct pc_element_record *) custom; // Those that decide for themselves.
    bool has_ground;
    float extent;
} pc_catchers;

// Where a drop stops.
typedef struct pc_catch {
    float share;                             // Of its way.
    pc_vec3 normal;                          // 0 if it was already inside the catcher.
    const struct pc_element_record *element; // NULL for bare ground.
} pc_catch;

// Fills the scene's catchers from its elements, which must be posed.
bool pc_catchers_gather(const pc_allocator *allocator, struct pc_side_record *scene, pc_error *err);
void pc_catchers_release(const pc_allocator *allocator, pc_catchers *catchers);

// False for most drops at most steps, which need no more than this.
static inline bool pc_catchers_may_stop(const pc_catchers *catchers, pc_vec3 end) {
    return (end.y <= 0) | (catchers->custom.count > 0)
           | ((end.z <= catchers->upright.front) & (end.y <= catchers->upright.top));
}
// The first thing that stops a drop on its way down to `end`.
bool pc_catchers_stop(const pc_catchers *catchers, const pc_drop *drop, pc_vec3 end, pc_catch *out);
// Whether something would have stopped a drop before it got where it is. If it is to wet an element, `wetted` is that.
bool pc_catchers_shelter(const pc_catchers *catchers, const pc_drop *drop, const struct pc_element_record *wetted);
// The deepest water at a place on the ground or, with no ground, at a point of the picture. NULL if there is none.
const struct pc_element_record *pc_catchers_water_at(const pc_catchers *catchers, pc_vec3 place);
