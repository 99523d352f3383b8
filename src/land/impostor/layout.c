// Which way each cell of an atlas looks.
#include "land/impostor/impostor.h"

#include "image/bitmap.h"

const char *const pc_impostor_layout_names[] = {"ring", "octahedral", "hemi-octahedral", NULL};

uint32_t pc_impostor_cell_count(const pc_impostor *impostor) {
    return impostor->layout == PC_IMPOSTOR_RING ? impostor->views : impostor->views * impostor->views;
}

bool pc_impostor_lay_out(pc_impostor *impostor, pc_error *err) {
    bool is_ring = impostor->layout == PC_IMPOSTOR_RING;
    if (!pc_check_range(impostor->layout, 0, PC_IMPOSTOR_HEMI_OCTAHEDRAL, "impostor layout", err)
        || !pc_check_range(impostor->views, is_ring ? 1 : 2,
                           is_ring ? PC_IMPOSTOR_MAX_IN_A_RING : PC_IMPOSTOR_MAX_IN_A_ROW, "impostor views", err)
        || !pc_check_range(impostor->cell_size, PC_IMPOSTOR_SMALLEST_CELL, PC_MAX_BITMAP_SIDE, "impostor cell_size",
                           err)
        || !pc_check_range(impostor->elevation, -PC_PI / 2, PC_PI / 2, "impostor elevation", err))
        return false;
    uint32_t count = pc_impostor_cell_count(impostor), columns = 1;
    while (columns * columns < count) columns *= 2;
    impostor->columns = is_ring ? pc_min_u32(columns, count) : impostor->views;
    impostor->rows = (count + impostor->columns - 1) / impostor->columns;
    if (impostor->columns * impostor->cell_size <= PC_MAX_BITMAP_SIDE) return true;
    return pc_fail(err, PC_ERROR_ARGUMENT, "an impostor with %u columns of %u pixels is wider than %d",
                   impostor->columns, impostor->cell_size, PC_MAX_BITMAP_SIDE);
}

// The square is the octahedron seen from above, with its lower half folded out into the corners.
static pc_vec3 on_octahedron(float u, float v) {
    float height = 1 - fabsf(u) - fabsf(v);
    if (height >= 0) return (pc_vec3){u, height, v};
    return (pc_vec3){copysignf(1 - fabsf(v), u), height, copysignf(1 - fabsf(u), v)};
}

pc_vec3 pc_impostor_direction(const pc_impostor *impostor, uint32_t cell) {
    if (impostor->layout == PC_IMPOSTOR_RING || impostor->views < 2) {
        float azimuth = 2 * PC_PI * (float)cell / (float)pc_max_u32(impostor->views, 1),
              level = pc_cos(impostor->elevation);
        return (pc_vec3){pc_sin(azimuth) * level, pc_sin(impostor->elevation), pc_cos(azimuth) * level};
    }
    uint32_t column = cell % impostor->views, row = cell / impostor->views;
    float last = (float)(impostor->views - 1), u = 2 * (float)column / last - 1, v = 2 * (float)row / last - 1;
    pc_vec3 point =
        impostor->layout == PC_IMPOSTOR_OCTAHEDRAL ? on_octahedron(u, v) : on_octahedron((u + v) / 2, (v - u) / 2);
    return pc_vec3_scale(point, 1 / pc_vec3_length(point));
}

pc_vec3 pc_impostor_up(pc_vec3 direction) {
    const float at_a_pole = 1e-4f;
    pc_vec3 right = {direction.z, 0, -direction.x};
    float length = pc_vec3_length(right);
    return pc_vec3_cross(direction, length < at_a_pole ? (pc_vec3){1, 0, 0} : pc_vec3_scale(right, 1 / length));
}
