// One tile from start to end: load or clear, draw its bins, store.
#include "device/cpu/vector/tile.h"
#include "device/cpu/vector/functions.h"

// A vector's worth of bytes that repeats the texel.
static vint clear_pattern(const pc_cpu_surface *surface, const float clear[4]) {
    const pc_cpu_texture *texture = surface->texture;
    vfloat color[4];
    vint words[4], pattern;
    for (int c = 0; c < 4; c++) color[c] = texture->integer ? (vfloat)vf_to_unsigned(vf(clear[c])) : vf(clear[c]);
    pc_encode_texels(texture->storage, texture, color, words);
    for (int lane = 0; lane < PC_WIDTH; lane++)
        pattern[lane] = words[lane % (surface->texel_size / sizeof(int32_t))][0];
    return pattern;
}

// The last vector of a row may reach into the border and the padding after it, which no other tile touches.
static void clear_color(const pc_tile *tile, uint32_t target) {
    const pc_cpu_surface *surface = &tile->pass->colors[target];
    vint pattern = clear_pattern(surface, tile->pass->desc->colors[target].clear);
    size_t row_size = (size_t)tile->width * surface->texel_size, pitch = (size_t)surface->pitch * surface->texel_size;
    uint8_t *row = pc_surface_texel(surface, tile->x, tile->y + tile->first_row);
    for (int32_t y = tile->first_row; y < tile->end_row; y++, row += pitch) {
        pc_prefetch_next_tile(row, surface->texel_size, PC_TILE);
        for (size_t x = 0; x < row_size; x += sizeof pattern) vi_store(row + x, pattern);
    }
}

static void copy_stencil(pc_tile *tile, bool to_texture) {
    const pc_cpu_surface *surface = &tile->pass->depth;
    for (int32_t y = tile->first_row; y < tile->end_row; y++)
        for (int32_t x = 0; x < tile->width; x++) {
            uint8_t *stored = &surface->stencil[(tile->y + y) * surface->pitch + tile->x + x];
            int32_t *held = (int32_t *)tile->stencil + (y & -2) * PC_TILE + 2 * (x & -2) + 2 * (y & 1) + (x & 1);
            if (to_texture)
                *stored = (uint8_t)*held;
            else
                *held = *stored;
        }
}

// Between the tile and the texture. As in clear_color(), the last vector of a row may reach past the picture.
static void copy_depth(pc_tile *tile, bool to_texture) {
    const pc_cpu_surface surface = tile->pass->depth;
    const int32_t width = tile->width;
    uint8_t spare_row[PC_TILE * sizeof(float)]; // Below an odd height, a vector could reach into the next surface.
    for (int32_t y = tile->first_row; y < tile->end_row; y += 2) {
        uint8_t *top = pc_surface_texel(&surface, tile->x, tile->y + y), *bottom = top + surface.pitch * sizeof(float);
        pc_prefetch_next_tile(top, sizeof(float), PC_TILE);
        pc_prefetch_next_tile(bottom, sizeof(float), PC_TILE);
        if (to_texture && y + 1 == tile->end_row) bottom = spare_row;
        vfloat *held = &tile->depth[y * PC_TILE / PC_WIDTH];
        for (size_t at = 0; at < width * sizeof(float); at += sizeof *held / 2, held++) {
            if (to_texture)
                vi_store_strip(top + at, bottom + at, (vint)*held);
            else
                *held = (vfloat)vi_load_strip(top + at, bottom + at);
        }
    }
    if (surface.stencil) copy_stencil(tile, to_texture);
}

static void start_depth(pc_tile *tile) {
    const pc_depth_target *target = &tile->pass->desc->depth;
    if (!tile->pass->first_round || target->load == PC_LOAD_KEEP) {
        copy_depth(tile, false);
        return;
    }
    vfloat depth = vf_saturate(vf(target->clear_depth));
    for (size_t at = 0; at < PC_COUNT_OF(tile->depth); at++) tile->depth[at] = depth;
    for (size_t at = 0; tile->pass->depth.stencil && at < PC_COUNT_OF(tile->stencil); at++)
        tile->stencil[at] = vi(target->clear_stencil);
}

// Deferred draws wait together. Any other draw that shades must follow them, and be finished before the next.
static bool must_shade_before(const pc_tile *tile, const pc_cpu_draw *draw) {
    if (!tile->group_count || tile->groups[0] == draw) return false;
    return tile->groups[0]->path == PC_PATH_IN_ORDER || draw->path == PC_PATH_IN_ORDER;
}

static void place_tile(pc_tile *tile, const pc_cpu_pass *pass, uint32_t index, int32_t band) {
    tile->pass = pass;
    tile->x = (int32_t)(index % pass->tiles_across) * PC_TILE;
    tile->y = (int32_t)(index / pass->tiles_across) * PC_TILE;
    tile->width = pc_min_i32(PC_TILE, pass->width - tile->x);
    const int32_t height = pc_min_i32(PC_TILE, pass->height - tile->y), quad_rows = (height + 1) / 2;
    tile->first_row = quad_rows * band / (int32_t)pass->bands * 2;
    tile->end_row = pc_min_i32(quad_rows * (band + 1) / (int32_t)pass->bands * 2, height);
}

void pc_draw_tile(pc_tile *tile, const pc_cpu_pass *pass, uint32_t job) {
    const pc_device_pass *desc = pass->desc;
    const uint32_t index = job / pass->bands;
    const pc_bin *bins = pass->tiles[index];
    place_tile(tile, pass, index, (int32_t)(job % pass->bands));
    if (tile->first_row >= tile->end_row) return;
    for (uint32_t target = 0; pass->first_round && target < desc->color_count; target++)
        if (desc->colors[target].load == PC_LOAD_CLEAR) clear_color(tile, target);

    bool changes_depth = pass->depth.texture && (bins || (pass->first_round && desc->depth.load != PC_LOAD_KEEP));
    bool stores_depth = changes_depth && !(pass->last_round && desc->depth.discard);
    if (changes_depth && (bins || stores_depth)) start_depth(tile);
    for (const pc_bin *bin = bins; bin; bin = bin->next) {
        if (must_shade_before(tile, bin->draw)) pc_shade_waiting(tile);
        pc_rasterise_bin(tile, bin);
    }
    pc_shade_waiting(tile);
    if (stores_depth) copy_depth(tile, true);
}
