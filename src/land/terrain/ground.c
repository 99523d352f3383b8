// The exact surface, on the CPU.
#include "land/terrain/terrain.h"

pc_terrain *pc_terrain_of(const pc_node_record *node) {
    return node->drawable && node->drawable->kind == &pc_terrain_kind ? (pc_terrain *)node->drawable : NULL;
}

uint64_t pc_ground_version(const pc_terrain *terrain) { return terrain->version; }
pc_bounds pc_ground_bounds(const pc_terrain *terrain) { return terrain->drawable.bounds; }

pc_bounds pc_bounds_of_texels(const pc_terrain *terrain, pc_vec2 low, pc_vec2 high) {
    const pc_height_range range = pc_relief_range(&terrain->relief, low, high);
    const pc_vec2 corner = terrain->corner;
    const float spacing = terrain->spacing;
    return (pc_bounds){{corner.x + low.x * spacing, (float)range.low * terrain->scale, corner.y + low.y * spacing},
                       {corner.x + high.x * spacing, (float)range.high * terrain->scale, corner.y + high.y * spacing}};
}

pc_bounds pc_ground_bounds_within(const pc_terrain *terrain, pc_vec2 low, pc_vec2 high) {
    pc_bounds box = pc_bounds_of_texels(terrain, pc_terrain_texel(terrain, low), pc_terrain_texel(terrain, high));
    return (pc_bounds){{low.x, box.min.y, low.y}, {high.x, box.max.y, high.y}};
}

// ---- Sampling

typedef struct window {
    float texels[4][4];
} window;

// Two by two at a time, each from the tile of its first texel, as shaders/land/terrain_ground.glsl reads them.
static bool read_quarter(pc_terrain *terrain, int32_t left, int32_t top, int quarter, window *out, pc_error *err) {
    const pc_relief *relief = &terrain->relief;
    const int32_t size = (int32_t)relief->tile_size, i = quarter % 2 * 2, j = quarter / 2 * 2;
    left = pc_min_i32(left + i, (int32_t)relief->columns - 1), top = pc_min_i32(top + j, (int32_t)relief->rows - 1);
    const int32_t page_x = pc_max_i32(left, 0) / size, page_y = pc_max_i32(top, 0) / size;
    const uint16_t *tile;
    bool ok = pc_keep_tile(terrain, (uint32_t)page_y * relief->tiles_across + (uint32_t)page_x, &tile, err);
    for (int32_t y = top; y < top + 2; y++)
        for (int32_t x = left; x < left + 2; x++)
            out->texels[j + y - top][i + x - left] =
                tile ? (float)tile[(y - page_y * size + 1) * (size + 2) + x - page_x * size + 1]
                     : pc_relief_coarse_height(relief, (pc_vec2){(float)x, (float)y});
    return ok;
}

static bool read_window(pc_terrain *terrain, int32_t left, int32_t top, window *out, pc_error *err) {
    if (!terrain->relief.folder) {
        for (int32_t y = 0; y < 4; y++)
            for (int32_t x = 0; x < 4; x++) out->texels[y][x] = pc_grey_at(&terrain->relief.heights, left + x, top + y);
        return true;
    }
    bool ok = true;
    pc_lock_enter(&terrain->notes.lock);
    for (int quarter = 0; quarter < 4; quarter++) ok &= read_quarter(terrain, left, top, quarter, out, err);
    pc_lock_leave(&terrain->notes.lock);
    return ok;
}

static float weigh(const float values[4], const float weights[4]) {
    return values[0] * weights[0] + values[1] * weights[1] + values[2] * weights[2] + values[3] * weights[3];
}

bool pc_ground_try_sample(pc_terrain *terrain, pc_vec2 place, pc_terrain_point *out, pc_error *err) {
    const pc_vec2 texel = pc_terrain_texel(terrain, place), last = pc_last_texel(&terrain->relief);
    const float u = pc_clamp(texel.x, 0, last.x), v = pc_clamp(texel.y, 0, last.y);
    const int32_t x = (int32_t)u, y = (int32_t)v;
    window around;
    bool ok = read_window(terrain, x - 1, y - 1, &around, err);

    float across[4], across_slopes[4], down[4], down_slopes[4], rows[4], row_slopes[4];
    pc_spline_weights(u - (float)x, across, across_slopes);
    pc_spline_weights(v - (float)y, down, down_slopes);
    for (int j = 0; j < 4; j++)
        rows[j] = weigh(around.texels[j], across), row_slopes[j] = weigh(around.texels[j], across_slopes);
    const float steepness = terrain->scale / terrain->spacing;
    const pc_vec3 up = {-weigh(row_slopes, down) * steepness, 1, -weigh(rows, down_slopes) * steepness};
    *out = (pc_terrain_point){weigh(rows, down) * terrain->scale, pc_vec3_scale(up, 1 / pc_vec3_length(up))};
    return ok;
}

pc_terrain_point pc_ground_sample(pc_terrain *terrain, pc_vec2 place) {
    pc_terrain_point point;
    pc_ground_try_sample(terrain, place, &point, NULL);
    return point;
}
