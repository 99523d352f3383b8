// The wave map has a row for each basin of a layer, and in it a texel for each column: its height, slope and curvature,
// and how restless the surface is around it.
#include "side/draw/basins.h"

#include "weather/decay.h"
#include "weather/waves.h"

enum { MAP_WIDTH = 2048, CHANNELS = 4 }; // The widest texture that every device has.

// One more texel repeats the last, for filtering.
static uint32_t texel_count(const pc_posed_basin *basin) { return pc_min_u32(basin->count, MAP_WIDTH - 1); }

pc_vec4 pc_wave_mapping(const pc_posed_basin *basin, uint32_t row, float camera_x) {
    float used = (float)texel_count(basin) / MAP_WIDTH, per_metre = used / (basin->right - basin->left);
    return (pc_vec4){per_metre, (camera_x - basin->left) * per_metre, used, ((float)row + 0.5f) / PC_BASINS_IN_A_LAYER};
}

static float height_at(const pc_posed_basin *basin, float x) {
    return pc_columns_at(basin->heights, basin->count, x / (basin->right - basin->left));
}

static void measure(const pc_posed_basin *basin, pc_vec4 *texels, uint32_t count) {
    const float least_lens = 0.12f; // Half the width over which curvature is taken, so that shafts do not sparkle.
    float spacing = (basin->right - basin->left) / (float)count, lens = pc_max(least_lens, spacing);
    for (uint32_t i = 0; i < count; i++) {
        float x = ((float)i + 0.5f) * spacing, height = height_at(basin, x);
        float slope = (height_at(basin, x + spacing) - height_at(basin, x - spacing)) / (2 * spacing);
        float curvature = (height_at(basin, x - lens) - 2 * height + height_at(basin, x + lens)) / (lens * lens);
        texels[i] = (pc_vec4){height, slope, curvature, fabsf(slope)};
    }
}

// Blurs the steepness each way, and takes it from 0 to 1.
static void spread_unrest(pc_vec4 *texels, uint32_t count, float spacing) {
    const float reach = 0.8f, half_restless_slope = 0.02f;
    float share = (float)pc_decayed(spacing / reach);
    for (uint32_t i = 1; i < count; i++) texels[i].w = pc_mix(texels[i - 1].w, texels[i].w, share);
    for (uint32_t i = count - 1; i-- > 0;) texels[i].w = pc_mix(texels[i + 1].w, texels[i].w, share);
    for (uint32_t i = 0; i < count; i++) texels[i].w /= texels[i].w + half_restless_slope;
}

// Filtering may touch the rows beside its own, so they must hold numbers.
static bool make_map(const pc_picture *picture, pc_error *err) {
    pc_device *device = picture->engine->device;
    const pc_allocator *allocator = &picture->engine->context.allocator;
    const pc_device_texture_desc desc = {PC_TEXTURE_2D, PC_FORMAT_RGBA16F, MAP_WIDTH, PC_BASINS_IN_A_LAYER, 1, 1};
    pc_device_texture *map = NULL;
    void *zeros = pc_allocate_zeroed(allocator, (size_t)desc.width * desc.height, CHANNELS * sizeof(uint16_t), err);
    if (zeros && pc_device_create_texture(device, &desc, &map, err)
        && pc_device_write_texture(device, (pc_surface){.texture = map}, NULL, zeros, err))
        picture->painter->wave_map = map;
    else
        pc_device_destroy_texture(device, map);
    pc_release(allocator, zeros);
    return picture->painter->wave_map;
}

bool pc_upload_waves(const pc_picture *picture, const pc_posed_basin *basin, uint32_t row, pc_error *err) {
    const float largest = 1000; // Well within a half float.
    uint32_t count = texel_count(basin);
    pc_vec4 *texels = pc_arena_allocate(pc_picture_arena(picture), count, sizeof *texels, err);
    uint16_t *halves = pc_arena_allocate(pc_picture_arena(picture), count + 1, CHANNELS * sizeof *halves, err);
    if (!texels || !halves || (!picture->painter->wave_map && !make_map(picture, err))) return false;
    measure(basin, texels, count);
    spread_unrest(texels, count, (basin->right - basin->left) / (float)count);
    for (uint32_t i = 0; i <= count; i++) {
        pc_vec4 texel = texels[pc_min_u32(i, count - 1)];
        const float values[CHANNELS] = {texel.x, texel.y, texel.z, texel.w};
        for (uint32_t c = 0; c < CHANNELS; c++)
            halves[i * CHANNELS + c] = pc_float_to_half(pc_clamp(values[c], -largest, largest));
    }
    const pc_rect rect = {0, (int32_t)row, (int32_t)count + 1, 1};
    return pc_device_write_texture(picture->engine->device, (pc_surface){.texture = picture->painter->wave_map}, &rect,
                                   halves, err);
}
