// The part of space that a camera sees.
#pragma once

#include "base/maths.h"

enum { PC_FRUSTUM_PLANES = 6 };

// A point p is inside when dot(plane.xyz, p - origin) + plane.w is 0 or more for every plane.
typedef struct pc_frustum {
    pc_vec3 origin;
    pc_vec4 planes[PC_FRUSTUM_PLANES];
} pc_frustum;

// `to_clip` takes positions relative to `origin` to OpenGL's clip space.
pc_frustum pc_frustum_from_matrix(const pc_mat4 *to_clip, pc_vec3 origin);
// False only for a box that is wholly outside. One that lies just beyond a corner may pass.
bool pc_frustum_touches(const pc_frustum *frustum, pc_bounds bounds);

// The rectangle around a box as `to_clip` shows it, in x and y. The picture is from -1 to 1, and the rectangle may pass
// its edges. False if any corner is level with the eye or behind it, when the box may cover anything.
bool pc_project_bounds(const pc_mat4 *to_clip, pc_vec3 origin, pc_bounds bounds, pc_bounds *out);
