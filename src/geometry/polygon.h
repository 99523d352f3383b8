// Polygons in space, which need be neither convex nor quite flat.
#pragma once

#include "base/maths.h"
#include "base/memory.h"

// Room that is kept from one polygon to the next. {0} is empty; pc_release() its items at the end.
typedef PC_ARRAY(struct pc_polygon_corner) pc_polygon_scratch;

// Of length 1, towards the side from which the points run counter-clockwise; or 0 if they enclose nothing.
pc_vec3 pc_polygon_normal(const pc_vec3 *points, uint32_t count);

// Writes `count` - 2 triangles, as indices into `points`, wound as the polygon is. They cover it exactly unless its
// outline crosses itself. Fails on a concave polygon with so many corners that cutting it would take minutes.
bool pc_polygon_triangulate(const pc_allocator *allocator, pc_polygon_scratch *scratch, const pc_vec3 *points,
                            uint32_t count, uint32_t *indices, pc_error *err);
