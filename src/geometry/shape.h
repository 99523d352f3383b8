// A shape's triangles in arrays of their own.
#pragma once

#include "geometry/geometry.h"

#include <petrichor/shape.h>

// Gives positions, normals, tangents, the first UV set and indices. On failure `*out` is {0}.
bool pc_shape_build(const pc_allocator *allocator, const pc_shape *shape, pc_geometry *out, pc_error *err);
