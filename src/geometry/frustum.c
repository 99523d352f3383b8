#include "geometry/frustum.h"

#include "base/vectors.h"

// Each of -w <= x, y, z <= w is a plane made of two rows of the matrix (Gribb and Hartmann, 2001).
pc_frustum pc_frustum_from_matrix(const pc_mat4 *to_clip, pc_vec3 origin) {
    pc_frustum frustum = {.origin = origin};
    const float *m = to_clip->m;
    for (int i = 0; i < PC_FRUSTUM_PLANES; i++) {
        int row = i / 2;
        float sign = i % 2 ? -1 : 1;
        frustum.planes[i] = (pc_vec4){m[3] + sign * m[row], m[7] + sign * m[4 + row], m[11] + sign * m[8 + row],
                                      m[15] + sign * m[12 + row]};
    }
    return frustum;
}

bool pc_frustum_touches(const pc_frustum *frustum, pc_bounds bounds) {
    pc_vec3 min = pc_vec3_subtract(bounds.min, frustum->origin), max = pc_vec3_subtract(bounds.max, frustum->origin);
    for (int i = 0; i < PC_FRUSTUM_PLANES; i++) {
        pc_vec4 plane = frustum->planes[i];
        pc_vec3 innermost = {plane.x > 0 ? max.x : min.x, plane.y > 0 ? max.y : min.y, plane.z > 0 ? max.z : min.z};
        if (plane.x * innermost.x + plane.y * innermost.y + plane.z * innermost.z + plane.w < 0) return false;
    }
    return true;
}

bool pc_project_bounds(const pc_mat4 *to_clip, pc_vec3 origin, pc_bounds bounds, pc_bounds *out) {
    *out = pc_bounds_empty();
    for (int i = 0; i < 8; i++) {
        pc_vec3 corner = pc_vec3_subtract(pc_bounds_corner(bounds, i), origin);
        pc_vec4 clip = pc_mat4_apply(to_clip, pc_vec4_of_vec3(corner, 1));
        if (!(clip.w > 0)) return false;
        *out = pc_bounds_with(*out, (pc_vec3){clip.x / clip.w, clip.y / clip.w, 0});
    }
    return true;
}
