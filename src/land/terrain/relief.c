#include "land/terrain/relief.h"

#include <string.h>

static uint32_t block_size(const pc_relief *relief) { return relief->step * PC_BLOCK_STEPS; }

void pc_relief_lay_out(pc_relief *relief) {
    relief->tiles_across = pc_divide_up(relief->columns, relief->tile_size);
    relief->tiles_down = pc_divide_up(relief->rows, relief->tile_size);
    relief->coarse.width = pc_divide_up(relief->columns - 1, relief->step) + 1;
    relief->coarse.height = pc_divide_up(relief->rows - 1, relief->step) + 1;
    relief->ranges[0].width = 2 * pc_divide_up(relief->columns - 1, block_size(relief));
    relief->ranges[0].height = pc_divide_up(relief->rows - 1, block_size(relief));
}

// ---- Ranges

static pc_height_range *range_at(const pc_grey *level, uint32_t x, uint32_t y) {
    return (pc_height_range *)(level->texels + (size_t)y * level->width) + x;
}

static pc_height_range joined(pc_height_range a, pc_height_range b) {
    return (pc_height_range){a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high};
}

// Both corners are included, and may lie beyond the level.
static pc_height_range range_over(const pc_grey *level, uint32_t left, uint32_t top, uint32_t right, uint32_t bottom) {
    pc_height_range all = {PC_TOP_TEXEL, 0};
    right = pc_min_u32(right, level->width / 2 - 1), bottom = pc_min_u32(bottom, level->height - 1);
    for (uint32_t y = pc_min_u32(top, bottom); y <= bottom; y++)
        for (uint32_t x = pc_min_u32(left, right); x <= right; x++) all = joined(all, *range_at(level, x, y));
    return all;
}

pc_height_range pc_relief_range(const pc_relief *relief, pc_vec2 low, pc_vec2 high) {
    enum { MAX_BLOCKS = 3 }; // Along a side.
    const pc_vec2 last = pc_last_texel(relief);
    uint32_t left = (uint32_t)pc_clamp(low.x, 0, last.x), right = (uint32_t)pc_clamp(high.x, (float)left, last.x);
    uint32_t top = (uint32_t)pc_clamp(low.y, 0, last.y), bottom = (uint32_t)pc_clamp(high.y, (float)top, last.y);
    uint32_t level = 0, size = block_size(relief);
    while (level + 1 < relief->range_levels && pc_max_u32(right - left, bottom - top) > (MAX_BLOCKS - 1) * size)
        level++, size *= 2;
    return range_over(&relief->ranges[level], left / size, top / size, right / size, bottom / size);
}

// A B-spline stays within the texels that it weighs, and those lie up to two outside a block.
static void measure_blocks(void *user, uint32_t row, uint32_t worker) {
    (void)worker;
    const pc_relief *relief = user;
    const int32_t size = (int32_t)block_size(relief), top = (int32_t)row * size;
    for (uint32_t block = 0; block < relief->ranges[0].width / 2; block++) {
        pc_height_range range = {PC_TOP_TEXEL, 0};
        const int32_t left = (int32_t)block * size;
        for (int32_t y = top - 1; y <= top + size + 1; y++)
            for (int32_t x = left - 1; x <= left + size + 1; x++) {
                uint16_t texel = pc_grey_at(&relief->heights, x, y);
                range = joined(range, (pc_height_range){texel, texel});
            }
        *range_at(&relief->ranges[0], block, row) = range;
    }
}

static bool stack_ranges(const pc_allocator *allocator, pc_relief *relief, pc_error *err) {
    for (relief->range_levels = 1; relief->range_levels < PC_MAX_RANGE_LEVELS; relief->range_levels++) {
        pc_grey *level = &relief->ranges[relief->range_levels];
        const pc_grey *finer = level - 1;
        if (finer->width == 2 && finer->height == 1) break;
        if (!pc_grey_create(allocator, 2 * pc_divide_up(finer->width, 4), pc_divide_up(finer->height, 2), level, err))
            return false;
        for (uint32_t y = 0; y < level->height; y++)
            for (uint32_t x = 0; x < level->width / 2; x++)
                *range_at(level, x, y) = range_over(finer, 2 * x, 2 * y, 2 * x + 1, 2 * y + 1);
    }
    return true;
}

// ---- The coarse maps

float pc_relief_coarse_height(const pc_relief *relief, pc_vec2 place) {
    const pc_grey *map = &relief->coarse;
    float u = pc_clamp(place.x, 0, (float)(relief->columns - 1)) / (float)relief->step;
    float v = pc_clamp(place.y, 0, (float)(relief->rows - 1)) / (float)relief->step;
    int32_t x = (int32_t)u, y = (int32_t)v;
    return pc_mix(pc_mix(pc_grey_at(map, x, y), pc_grey_at(map, x + 1, y), u - (float)x),
                  pc_mix(pc_grey_at(map, x, y + 1), pc_grey_at(map, x + 1, y + 1), u - (float)x), v - (float)y);
}

// At a texel, the B-spline weighs it and its two neighbours by 1, 4 and 1 sixths.
static void sample_surface(void *user, uint32_t row, uint32_t worker) {
    (void)worker;
    const pc_relief *relief = user;
    const pc_grey *fine = &relief->heights;
    const int32_t y = (int32_t)pc_min_u32(row * relief->step, relief->rows - 1);
    for (uint32_t column = 0; column < relief->coarse.width; column++) {
        int32_t x = (int32_t)pc_min_u32(column * relief->step, relief->columns - 1), sum = 0;
        for (int32_t j = -1; j <= 1; j++)
            for (int32_t i = -1; i <= 1; i++) sum += (i ? 1 : 4) * (j ? 1 : 4) * pc_grey_at(fine, x + i, y + j);
        relief->coarse.texels[(size_t)row * relief->coarse.width + column] = (uint16_t)((sum + 18) / 36);
    }
}

static bool summarize(const pc_context *context, const pc_terrain_desc *desc, pc_relief *relief, pc_error *err) {
    relief->columns = relief->heights.width, relief->rows = relief->heights.height;
    if (relief->columns < 2 || relief->rows < 2)
        return pc_fail(err, PC_ERROR_ARGUMENT, "the height map is %u by %u; it must be at least 2 by 2",
                       relief->columns, relief->rows);
    relief->tile_size = desc->tile_size;
    relief->step = 1;
    while (pc_max_u32(relief->columns, relief->rows) - 1 > (desc->coarse_size - 1) * relief->step) relief->step *= 2;
    pc_relief_lay_out(relief);
    pc_grey *coarse = &relief->coarse, *ranges = &relief->ranges[0];
    if (!pc_grey_create(&context->allocator, coarse->width, coarse->height, coarse, err)
        || !pc_grey_create(&context->allocator, ranges->width, ranges->height, ranges, err))
        return false;
    pc_workers_run(context->workers, coarse->height, sample_surface, relief);
    pc_workers_run(context->workers, ranges->height, measure_blocks, relief);
    return true;
}

// ---- Sources

static bool get_heights(const pc_context *context, pc_reading *reading, const pc_terrain_desc *desc, pc_grey *out,
                        pc_error *err) {
    if (desc->picture) return pc_grey_load(reading, desc->picture, out, err);
    uint32_t side = desc->noise.resolution;
    if (!desc->texels && !pc_reading_take_bytes(reading, sizeof *out->texels * (uint64_t)side * side, err))
        return false;
    if (!pc_grey_create(&context->allocator, desc->texels ? desc->columns : side, desc->texels ? desc->rows : side, out,
                        err))
        return false;
    if (desc->texels)
        memcpy(out->texels, desc->texels, (size_t)out->width * out->height * sizeof *out->texels);
    else
        pc_landform_fill(context->workers, &desc->noise, desc->size, out);
    return true;
}

static bool get_colors(pc_reading *reading, const pc_terrain_desc *desc, pc_relief *relief, pc_error *err) {
    const pc_allocator *allocator = reading->allocator;
    pc_bitmap *colors = &relief->colors;
    if (!pc_colors_load(reading, desc->color_picture, colors, err)) return false;
    // To the nearest, so that 1024 colours serve 1025 heights, and the other way round.
    uint32_t scale = (colors->width + relief->columns / 2) / relief->columns;
    relief->color_scale = pc_min_u32(pc_max_u32(scale, 1), PC_MAX_COLOR_SCALE);
    if (!pc_bitmap_build_mips(allocator, colors, err)) return false;
    pc_pixels small = pc_bitmap_level(colors, 0);
    for (uint32_t level = 1; pc_max_u32(small.width, small.height) > desc->coarse_size; level++)
        small = pc_bitmap_level(colors, level);
    if (!pc_bitmap_create(allocator, small.width, small.height, small.format, &relief->coarse_colors, err))
        return false;
    memcpy(relief->coarse_colors.levels[0], small.data, (size_t)small.width * small.height * sizeof(pc_rgba8));
    return true;
}

bool pc_relief_create(const pc_context *context, const pc_terrain_desc *desc, pc_relief *out, pc_error *err) {
    const pc_allocator *allocator = &context->allocator;
    pc_reading reading;
    *out = (pc_relief){0};
    if (!pc_reading_start(allocator, desc->loading, &reading, err)) return false;
    bool ok = desc->tiles
                  ? pc_folder_open(&reading, desc->tiles, out, err)
                  : get_heights(context, &reading, desc, &out->heights, err) && summarize(context, desc, out, err)
                        && (!desc->color_picture || get_colors(&reading, desc, out, err));
    return ok && stack_ranges(allocator, out, err);
}

void pc_relief_release(const pc_allocator *allocator, pc_relief *relief) {
    for (int i = 0; i < PC_MAX_RANGE_LEVELS; i++) pc_release(allocator, relief->ranges[i].texels);
    pc_release(allocator, relief->coarse.texels);
    pc_release(allocator, relief->heights.texels);
    pc_release(allocator, relief->folder);
    pc_bitmap_release(allocator, &relief->coarse_colors);
    pc_bitmap_release(allocator, &relief->colors);
}
