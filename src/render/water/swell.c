// The waves that splashes make: where their grid lies, its steps, and its texture.
#include "render/water/water.h"

enum { ARRAYS = 3, TEXEL_HALVES = 4, ROWS_IN_A_WRITE = 4, MAX_CELLS = 1024 };

// The cells are square, and are fitted to the shorter side. Along the longer they end within half a cell of the walls.
pc_swell pc_swell_for(const pc_water_desc *desc) {
    const float fewest_cells = 4, most_substeps = 8;
    const float finest = desc->wave_speed * (float)PC_STEP / (PC_WAVE_COURANT * most_substeps);
    const float shorter = pc_min(desc->size.x, desc->size.y), sides[2] = {desc->size.x, desc->size.y};
    const float fitted = shorter / pc_max(roundf(shorter / desc->cell_size), fewest_cells);
    pc_swell swell = {.grid.spacing = pc_max(fitted, finest)};
    for (int axis = 0; axis < 2; axis++)
        swell.lattice[axis] = (uint32_t)pc_max(roundf(sides[axis] / swell.grid.spacing), fewest_cells);
    swell.grid.count = pc_min_u32(swell.lattice[0], desc->max_cells);
    swell.grid.rows = pc_min_u32(swell.lattice[1], desc->max_cells);
    return swell;
}

void pc_swell_release(pc_engine *engine, pc_swell *swell) {
    pc_release(&engine->context.allocator, swell->grid.heights);
    pc_device_destroy_texture(engine->device, swell->texture);
}

// Any steeper, and the shortest waves that the grid carries would break.
float pc_swell_highest(const pc_swell *swell) {
    const float in_cells = 4;
    return in_cells * swell->grid.spacing;
}

static float edge_of(const pc_swell *swell, int axis) {
    return (float)(((double)swell->first[axis] - swell->lattice[axis] / 2.0) * swell->grid.spacing);
}

pc_vec2 pc_swell_corner(const pc_swell *swell) { return (pc_vec2){edge_of(swell, 0), edge_of(swell, 1)}; }

static uint32_t cells_along(const pc_swell *swell, int axis) { return axis ? swell->grid.rows : swell->grid.count; }

// Calm water centres the grid on a splash. Stirred water moves it only as far as keeps the splash in its middle half.
static void follow(pc_swell *swell, pc_vec2 place) {
    int32_t moves[2];
    for (int axis = 0; axis < 2; axis++) {
        const double cells = cells_along(swell, axis), play = swell->is_stirred ? cells / 4 : 0;
        const double centered =
            (double)(axis ? place.y : place.x) / swell->grid.spacing + (swell->lattice[axis] - cells) / 2;
        const double wanted = fmin(fmax(swell->first[axis], centered - play), centered + play);
        const uint32_t first = (uint32_t)fmin(fmax(wanted, 0), swell->lattice[axis] - cells);
        moves[axis] = (int32_t)first - (int32_t)swell->first[axis];
        swell->first[axis] = first;
    }
    if (swell->is_stirred && (moves[0] || moves[1])) pc_wave_grid_slide(&swell->grid, moves[0], moves[1]);
}

static pc_vec2 on_grid(const pc_swell *swell, pc_vec2 place) {
    return (pc_vec2){place.x - edge_of(swell, 0), place.y - edge_of(swell, 1)};
}

bool pc_swell_push(pc_engine *engine, pc_swell *swell, pc_vec2 place, float width, float speed, pc_error *err) {
    pc_waves *grid = &swell->grid;
    if (!grid->heights) {
        const size_t total = pc_waves_total(grid);
        grid->heights = pc_allocate_zeroed(&engine->context.allocator, ARRAYS * total, sizeof(float), err);
        if (!grid->heights) return false;
        grid->speeds = grid->heights + total, grid->scratch = grid->speeds + total;
    }
    follow(swell, place);
    const float own = pc_wave_grid_at(grid, on_grid(swell, place)).speed;
    pc_wave_grid_push(grid, on_grid(swell, place), width, pc_waves_push_taken(grid, speed, own, width));
    swell->is_stirred = swell->texture_is_stale = true;
    return true;
}

void pc_swell_step(pc_swell *swell, const pc_water_desc *desc) {
    const float viscosity = 1e-6f; // Of water at 20 C.
    if (!swell->is_stirred) return;
    pc_open_sides open;
    for (int axis = 0; axis < 2; axis++) {
        open.low[axis] = swell->first[axis] > 0;
        open.high[axis] = swell->first[axis] + cells_along(swell, axis) < swell->lattice[axis];
    }
    pc_wave_grid_absorb(&swell->grid, open, desc->wave_speed, (float)PC_STEP);
    pc_waves_advance(&swell->grid, &(pc_wave_medium){desc->wave_speed, desc->damping, viscosity}, NULL, (float)PC_STEP);
    swell->is_stirred = pc_waves_limit(&swell->grid, pc_swell_highest(swell));
    swell->texture_is_stale = true;
}

pc_wave_point pc_swell_at(const pc_swell *swell, pc_vec2 place) {
    const pc_waves *grid = &swell->grid;
    const pc_vec2 at = on_grid(swell, place), cell = {at.x / grid->spacing, at.y / grid->spacing};
    bool is_covered = cell.x > -1 && cell.y > -1 && cell.x < (float)grid->count + 1 && cell.y < (float)grid->rows + 1;
    return swell->is_stirred && is_covered ? pc_wave_grid_at(grid, at) : (pc_wave_point){0};
}

static bool write_rows(pc_device *device, const pc_swell *swell, uint32_t first, uint32_t end, pc_error *err) {
    uint16_t halves[ROWS_IN_A_WRITE * MAX_CELLS * TEXEL_HALVES], *next = halves;
    for (uint32_t row = first; row < end; row++)
        for (uint32_t column = 0; column < swell->grid.count; column++) {
            const pc_wave_point cell = pc_wave_grid_cell(&swell->grid, column, row);
            *next++ = pc_float_to_half(cell.slope.x), *next++ = pc_float_to_half(cell.slope.y);
            *next++ = pc_float_to_half(cell.height), *next++ = 0;
        }
    const pc_rect rect = {0, (int32_t)first, (int32_t)swell->grid.count, (int32_t)(end - first)};
    return pc_device_write_texture(device, (pc_surface){.texture = swell->texture}, &rect, halves, err);
}

bool pc_swell_upload(pc_engine *engine, pc_swell *swell, pc_error *err) {
    if (!swell->is_stirred || !swell->texture_is_stale) return true;
    const uint32_t rows = swell->grid.rows;
    const pc_device_texture_desc desc = {PC_TEXTURE_2D, PC_FORMAT_RGBA16F, swell->grid.count, rows, 1, 1};
    if (!swell->texture && !pc_device_create_texture(engine->device, &desc, &swell->texture, err)) return false;
    for (uint32_t row = 0; row < rows; row += ROWS_IN_A_WRITE)
        if (!write_rows(engine->device, swell, row, pc_min_u32(row + ROWS_IN_A_WRITE, rows), err)) return false;
    swell->texture_is_stale = false;
    return true;
}
