#include "base/maths.h"

pc_vec3 pc_vec3_normalize_or(pc_vec3 v, pc_vec3 fallback) {
    // Doubles hold the square of any float, so very short and very long vectors keep their direction.
    double x = v.x, y = v.y, z = v.z, length = sqrt(x * x + y * y + z * z);
    if (!(length > 0) || isinf(length)) return fallback;
    double scale = 1 / length;
    return (pc_vec3){(float)(x * scale), (float)(y * scale), (float)(z * scale)};
}

pc_vec3 pc_vec3_perpendicular(pc_vec3 unit) {
    pc_vec3 other = fabsf(unit.x) > fabsf(unit.z) ? (pc_vec3){-unit.y, unit.x, 0} : (pc_vec3){0, -unit.z, unit.y};
    return pc_vec3_normalize_or(other, (pc_vec3){1, 0, 0});
}

pc_quat pc_quat_from_axis_angle(pc_vec3 axis, float angle) {
    pc_vec3 v = pc_vec3_scale(pc_vec3_normalize_or(axis, (pc_vec3){0, 1, 0}), pc_sin(angle / 2));
    return (pc_quat){v.x, v.y, v.z, pc_cos(angle / 2)};
}

pc_quat pc_quat_multiply(pc_quat second, pc_quat first) {
    pc_vec3 a = {second.x, second.y, second.z}, b = {first.x, first.y, first.z};
    pc_vec3 v = pc_vec3_add(pc_vec3_add(pc_vec3_scale(a, first.w), pc_vec3_scale(b, second.w)), pc_vec3_cross(a, b));
    return (pc_quat){v.x, v.y, v.z, second.w * first.w - pc_vec3_dot(a, b)};
}

// Shepperd's method: each candidate is the rotation times one of its own components, and the largest is the safest.
static pc_quat quat_from_axes(pc_vec3 x, pc_vec3 y, pc_vec3 z) {
    const float candidates[4][4] = {{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
                                    {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                                    {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                                    {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    int best = 0;
    for (int i = 1; i < 4; i++)
        if (candidates[i][i] > candidates[best][best]) best = i;
    const float *q = candidates[best], scale = 0.5f / sqrtf(q[best]);
    return (pc_quat){q[0] * scale, q[1] * scale, q[2] * scale, q[3] * scale};
}

pc_quat pc_quat_look(pc_vec3 direction, pc_vec3 up) {
    pc_vec3 back = pc_vec3_normalize_or(pc_vec3_scale(direction, -1), (pc_vec3){0, 0, 1});
    // Looking straight along `up`, keep +X to the right if that is possible.
    pc_vec3 level = back.x == 0 ? (pc_vec3){1, 0, 0} : pc_vec3_perpendicular(back);
    pc_vec3 right = pc_vec3_normalize_or(pc_vec3_cross(up, back), level);
    return quat_from_axes(right, pc_vec3_cross(back, right), back);
}

pc_transform pc_transform_identity(void) { return (pc_transform){.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}}; }

static double quat_dot(pc_quat a, pc_quat b) {
    return (double)a.x * b.x + (double)a.y * b.y + (double)a.z * b.z + (double)a.w * b.w;
}

pc_quat pc_quat_normalize_or(pc_quat q, pc_quat fallback) {
    double length = sqrt(quat_dot(q, q));
    if (!(length > 0) || isinf(length)) return fallback;
    double scale = 1 / length;
    return (pc_quat){(float)(q.x * scale), (float)(q.y * scale), (float)(q.z * scale), (float)(q.w * scale)};
}

// sin(share * angle) / sin(angle), summed as a power series in cos(angle) - 1. That needs no special case for a small
// angle, and there, between neighbouring keys, it takes only two or three terms. Up to a right angle each term is at
// most half the last.
static double sine_ratio(double share, double cosine) {
    const double negligible = 0x1p-27; // An eighth of a float's last place.
    double sum = share, term = share;
    for (int n = 1; fabs(term) > negligible; n++) {
        term *= (share * share - n * n) * (cosine - 1) / (n * (2 * n + 1));
        sum += term;
    }
    return sum;
}

pc_quat pc_quat_slerp(pc_quat from, pc_quat to, float share) {
    if (share == 1) return to;
    if (share == 0 || (from.x == to.x && from.y == to.y && from.z == to.z && from.w == to.w)) return from;
    double cosine = quat_dot(from, to);
    double a = sine_ratio(1.0 - share, fabs(cosine)), b = sine_ratio(share, fabs(cosine));
    if (cosine < 0) b = -b;
    return (pc_quat){(float)(a * from.x + b * to.x), (float)(a * from.y + b * to.y), (float)(a * from.z + b * to.z),
                     (float)(a * from.w + b * to.w)};
}

pc_mat4 pc_transform_matrix(pc_transform transform) {
    float x = transform.rotation.x, y = transform.rotation.y, z = transform.rotation.z, w = transform.rotation.w;
    pc_vec3 a =
        pc_vec3_scale((pc_vec3){1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)}, transform.scale.x);
    pc_vec3 b =
        pc_vec3_scale((pc_vec3){2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)}, transform.scale.y);
    pc_vec3 c =
        pc_vec3_scale((pc_vec3){2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)}, transform.scale.z);
    pc_vec3 t = transform.translation;
    return (pc_mat4){{a.x, a.y, a.z, 0, b.x, b.y, b.z, 0, c.x, c.y, c.z, 0, t.x, t.y, t.z, 1}};
}

pc_mat4 pc_mat4_multiply(const pc_mat4 *second, const pc_mat4 *first) {
    pc_mat4 product;
    for (int column = 0; column < 4; column++) {
        const float *a = second->m, *b = &first->m[4 * column];
        for (int row = 0; row < 4; row++)
            product.m[4 * column + row] = a[row] * b[0] + a[4 + row] * b[1] + a[8 + row] * b[2] + a[12 + row] * b[3];
    }
    return product;
}

// One step of Gauss-Jordan elimination with partial pivoting.
static bool eliminate_column(double rows[4][8], int column) {
    int pivot = column;
    for (int row = column + 1; row < 4; row++)
        if (fabs(rows[row][column]) > fabs(rows[pivot][column])) pivot = row;
    double divisor = rows[pivot][column];
    if (!(fabs(divisor) > 0)) return false;
    for (int i = 0; i < 8; i++) {
        double scaled = rows[pivot][i] / divisor;
        rows[pivot][i] = rows[column][i];
        rows[column][i] = scaled;
    }
    for (int row = 0; row < 4; row++) {
        double factor = row == column ? 0 : rows[row][column];
        for (int i = 0; i < 8; i++) rows[row][i] -= factor * rows[column][i];
    }
    return true;
}

bool pc_mat4_invert(const pc_mat4 *matrix, pc_mat4 *out) {
    double rows[4][8];
    for (int i = 0; i < 16; i++) {
        rows[i % 4][i / 4] = matrix->m[i];
        rows[i % 4][4 + i / 4] = i % 4 == i / 4;
    }
    bool ok = true;
    for (int column = 0; ok && column < 4; column++) ok = eliminate_column(rows, column);
    for (int i = 0; ok && i < 16; i++) {
        out->m[i] = (float)rows[i % 4][4 + i / 4];
        ok = isfinite(out->m[i]);
    }
    if (!ok) *out = pc_mat4_identity();
    return ok;
}

pc_vec4 pc_mat4_apply(const pc_mat4 *matrix, pc_vec4 v) {
    const float *m = matrix->m;
    pc_vec3 d = pc_mat4_direction(matrix, (pc_vec3){v.x, v.y, v.z});
    return (pc_vec4){d.x + m[12] * v.w, d.y + m[13] * v.w, d.z + m[14] * v.w,
                     m[3] * v.x + m[7] * v.y + m[11] * v.z + m[15] * v.w};
}

pc_vec3 pc_mat4_direction(const pc_mat4 *matrix, pc_vec3 direction) {
    const float *m = matrix->m, x = direction.x, y = direction.y, z = direction.z;
    return (pc_vec3){m[0] * x + m[4] * y + m[8] * z, m[1] * x + m[5] * y + m[9] * z, m[2] * x + m[6] * y + m[10] * z};
}

pc_vec3 pc_mat4_point(const pc_mat4 *matrix, pc_vec3 point) {
    return pc_vec3_add(pc_mat4_direction(matrix, point), pc_mat4_column(matrix, 3));
}

bool pc_mat4_mirrors(const pc_mat4 *matrix) {
    pc_vec3 normal = pc_vec3_cross(pc_mat4_column(matrix, 0), pc_mat4_column(matrix, 1));
    return pc_vec3_dot(normal, pc_mat4_column(matrix, 2)) < 0;
}

pc_bounds pc_bounds_transform(pc_bounds bounds, const pc_mat4 *matrix) {
    pc_bounds moved = pc_bounds_empty();
    if (pc_bounds_is_empty(bounds)) return moved;
    for (int corner = 0; corner < 8; corner++)
        moved = pc_bounds_with(moved, pc_mat4_point(matrix, pc_bounds_corner(bounds, corner)));
    return moved;
}

pc_rgb pc_rgb_from_hex(uint32_t srgb) {
    return (pc_rgb){pc_srgb_to_linear((float)(srgb >> 16 & 255) / 255),
                    pc_srgb_to_linear((float)(srgb >> 8 & 255) / 255), pc_srgb_to_linear((float)(srgb & 255) / 255)};
}
