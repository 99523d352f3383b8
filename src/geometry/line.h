// A ray against one box or one triangle, in double precision.
#pragma once

#include "base/maths.h"

// The points origin + distance * direction, for distances of 0 or more.
typedef struct pc_line {
    double origin[3], direction[3];
    double reciprocal[3]; // Of the direction.
    bool is_everywhere;   // It enters every box at once.
} pc_line;

// Distances are in metres, whatever the direction's length, which must not be 0.
pc_line pc_line_from(pc_vec3 origin, pc_vec3 direction);
// The same line, with the same distances, in the space that an affine matrix starts from. If the matrix flattens that
// space, the result is everywhere.
pc_line pc_line_before(const pc_line *line, const pc_mat4 *matrix);
pc_vec3 pc_line_point(const pc_line *line, double distance);

// The distance at which it enters a box, or INFINITY. It errs towards entering, and early.
double pc_line_enters(const pc_line *line, const pc_bounds *box);

typedef struct pc_line_hit {
    double distance;
    pc_vec2 barycentric;
    pc_vec3 normal;    // On the side that the line came from.
    bool is_clockwise; // As seen from there.
} pc_line_hit;

// Against a triangle whose corners `matrix` moves. No line slips between triangles that share an edge or a corner.
bool pc_line_meets(const pc_line *line, const pc_vec3 corners[3], const pc_mat4 *matrix, pc_line_hit *out);
