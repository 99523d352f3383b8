#include "geometry/line.h"

static double dot(const double a[3], const double b[3]) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

static void cross(const double a[3], const double b[3], double out[3]) {
    for (int i = 0; i < 3; i++) out[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
}

pc_line pc_line_from(pc_vec3 origin, pc_vec3 direction) {
    pc_line line = {.origin = {origin.x, origin.y, origin.z}, .direction = {direction.x, direction.y, direction.z}};
    double length = sqrt(dot(line.direction, line.direction));
    for (int i = 0; i < 3; i++) {
        line.direction[i] /= length;
        line.reciprocal[i] = line.direction[i] != 0 ? 1 / line.direction[i] : 0;
    }
    return line;
}

pc_line pc_line_before(const pc_line *line, const pc_mat4 *matrix) {
    const float *m = matrix->m;
    const double columns[3][3] = {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}};
    const double offset[3] = {line->origin[0] - m[12], line->origin[1] - m[13], line->origin[2] - m[14]};
    double rows[3][3]; // Of the inverse, times the determinant.
    for (int i = 0; i < 3; i++) cross(columns[(i + 1) % 3], columns[(i + 2) % 3], rows[i]);
    double determinant = dot(rows[0], columns[0]);
    // Columns that lie this near to one plane would magnify rounding past the margin that boxes are given.
    const double flattest = 1e-7;
    double if_square = sqrt(dot(columns[0], columns[0]) * dot(columns[1], columns[1]) * dot(columns[2], columns[2]));
    pc_line moved = {.is_everywhere = line->is_everywhere || !(fabs(determinant) > flattest * if_square)};
    for (int i = 0; i < 3 && !moved.is_everywhere; i++) {
        moved.origin[i] = dot(rows[i], offset) / determinant;
        moved.direction[i] = dot(rows[i], line->direction) / determinant;
        moved.reciprocal[i] = moved.direction[i] != 0 ? 1 / moved.direction[i] : 0;
    }
    return moved;
}

pc_vec3 pc_line_point(const pc_line *line, double distance) {
    const double *o = line->origin, *d = line->direction;
    return (pc_vec3){(float)(o[0] + distance * d[0]), (float)(o[1] + distance * d[1]), (float)(o[2] + distance * d[2])};
}

double pc_line_enters(const pc_line *line, const pc_bounds *box) {
    // Boxes were rounded to floats as they were moved, and the line to doubles. Each margin is some units in the last
    // place of those.
    const double of_box = 0x1p-20, of_origin = 0x1p-40;
    if (line->is_everywhere) return 0;
    const double lows[3] = {box->min.x, box->min.y, box->min.z}, highs[3] = {box->max.x, box->max.y, box->max.z};
    double near = 0, far = INFINITY;
    for (int i = 0; i < 3; i++) {
        double margin = of_box * (fabs(lows[i]) + fabs(highs[i])) + of_origin * fabs(line->origin[i]);
        double low = lows[i] - margin - line->origin[i], high = highs[i] + margin - line->origin[i];
        if (line->direction[i] == 0) {
            if (low > 0 || high < 0) return INFINITY;
            continue;
        }
        double in = (line->direction[i] > 0 ? low : high) * line->reciprocal[i];
        double out = (line->direction[i] > 0 ? high : low) * line->reciprocal[i];
        if (in > near) near = in;
        if (out < far) far = out;
    }
    return near <= far ? near : INFINITY;
}

static int steepest_axis(const double v[3]) {
    int axis = fabs(v[1]) > fabs(v[0]);
    return fabs(v[2]) > fabs(v[axis]) ? 2 : axis;
}

static void face(const pc_line *line, double points[3][3], pc_line_hit *out) {
    double sides[2][3], normal[3];
    for (int i = 0; i < 3; i++) {
        sides[0][i] = points[1][i] - points[0][i];
        sides[1][i] = points[2][i] - points[0][i];
    }
    cross(sides[0], sides[1], normal);
    double length = sqrt(dot(normal, normal));
    const double *along = length > 0 ? normal : line->direction; // Rounding can give a sliver no area.
    double scale = length > 0 ? (out->is_clockwise ? -1 : 1) / length : -1;
    out->normal = (pc_vec3){(float)(along[0] * scale), (float)(along[1] * scale), (float)(along[2] * scale)};
}

// Space is sheared until the line is an axis, which leaves a test of a point against three edges in a plane. A corner
// lands on the same bits in every triangle that uses it, and an edge taken backwards gives exactly the opposite area,
// so whatever is outside one triangle at an edge is inside its neighbour.
bool pc_line_meets(const pc_line *line, const pc_vec3 corners[3], const pc_mat4 *matrix, pc_line_hit *out) {
    const float *m = matrix->m;
    int z = steepest_axis(line->direction), x = (z + 1) % 3, y = (z + 2) % 3;
    double points[3][3], across[3], up[3], depth[3], areas[3];
    for (int c = 0; c < 3; c++) {
        for (int i = 0; i < 3; i++)
            points[c][i] = (double)m[i] * corners[c].x + (double)m[4 + i] * corners[c].y
                           + (double)m[8 + i] * corners[c].z + m[12 + i] - line->origin[i];
        depth[c] = points[c][z] * line->reciprocal[z];
        across[c] = points[c][x] - depth[c] * line->direction[x];
        up[c] = points[c][y] - depth[c] * line->direction[y];
    }
    for (int c = 0; c < 3; c++)
        areas[c] = across[(c + 1) % 3] * up[(c + 2) % 3] - up[(c + 1) % 3] * across[(c + 2) % 3];
    bool is_inside =
        (areas[0] >= 0 && areas[1] >= 0 && areas[2] >= 0) || (areas[0] <= 0 && areas[1] <= 0 && areas[2] <= 0);
    double whole = areas[0] + areas[1] + areas[2];
    if (!is_inside || whole == 0) return false;
    out->distance = dot(areas, depth) / whole;
    if (!(out->distance >= 0)) return false;
    out->barycentric = (pc_vec2){(float)(areas[1] / whole), (float)(areas[2] / whole)};
    out->is_clockwise = (whole > 0) == (line->direction[z] > 0);
    face(line, points, out);
    return true;
}
