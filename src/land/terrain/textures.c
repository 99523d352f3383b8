// The pictures that shade a terrain, all with mip levels. shaders/land/terrain_surface.glsl reads them.
#include "frame/texture.h"
#include "image/noise.h"
#include "land/terrain/terrain.h"

enum { GRAIN_SIDE = 256 };

static uint8_t signed_byte(float value) { return pc_unit_to_byte((128 + 127 * value) / 255); }

static float coarse_texel(const pc_terrain *terrain, int32_t x, int32_t y) {
    return (float)pc_grey_at(&terrain->relief.coarse, x, y) * terrain->scale;
}

typedef struct painting {
    const pc_terrain *terrain;
    pc_bitmap bitmap;
} painting;

// How far the ground lies below its surroundings, as a slope.
static float hollowness(const pc_terrain *terrain, int32_t x, int32_t y, float spacing) {
    enum { REACH = 3 };
    float around = coarse_texel(terrain, x - REACH, y) + coarse_texel(terrain, x + REACH, y)
                   + coarse_texel(terrain, x, y - REACH) + coarse_texel(terrain, x, y + REACH);
    return (around - 4 * coarse_texel(terrain, x, y)) / (REACH * spacing);
}

static float broad_patches(pc_vec2 place) {
    const float large = 310, middling = 97, small = 37; // In metres.
    return 0.9f * pc_landform_noise(1, (pc_vec2){place.x / large, place.y / large})
           + 0.7f * pc_landform_noise(2, (pc_vec2){place.y / middling, place.x / middling})
           + 0.4f * pc_landform_noise(3, (pc_vec2){place.x / small, place.y / small});
}

// The normal's x and z, broad patches, and hollowness.
static void paint_slopes(void *user, uint32_t row, uint32_t worker) {
    (void)worker;
    const painting *job = user;
    const pc_terrain *terrain = job->terrain;
    const int32_t y = (int32_t)row, width = (int32_t)job->bitmap.width, height = (int32_t)job->bitmap.height;
    const float spacing = terrain->spacing * (float)terrain->relief.step;
    pc_rgba8 *out = (pc_rgba8 *)job->bitmap.levels[0] + (size_t)row * job->bitmap.width;
    for (int32_t x = 0; x < width; x++) {
        float run_x = x && x + 1 < width ? 2 * spacing : spacing, run_y = y && y + 1 < height ? 2 * spacing : spacing;
        pc_vec3 up = {(coarse_texel(terrain, x - 1, y) - coarse_texel(terrain, x + 1, y)) / run_x, 1,
                      (coarse_texel(terrain, x, y - 1) - coarse_texel(terrain, x, y + 1)) / run_y};
        up = pc_vec3_scale(up, 1 / pc_vec3_length(up));
        out[x] = (pc_rgba8){signed_byte(up.x), signed_byte(up.z),
                            signed_byte(broad_patches((pc_vec2){(float)x * spacing, (float)y * spacing})),
                            signed_byte(hollowness(terrain, x, y, spacing))};
    }
}

// It tiles. Blue and alpha are two kinds of mottling; slope_grain() fills red and green.
static void paint_grain(void *user, uint32_t row, uint32_t worker) {
    (void)worker;
    const pc_noise lumps = {1, 6, 6, 5, 0.7f}, specks = {2, 16, 16, 4, 0.9f};
    const float contrast = 2.2f;
    pc_rgba8 *out = (pc_rgba8 *)((painting *)user)->bitmap.levels[0] + (size_t)row * GRAIN_SIDE;
    for (uint32_t x = 0; x < GRAIN_SIDE; x++) {
        const pc_vec2 uv = {((float)x + 0.5f) / GRAIN_SIDE, ((float)row + 0.5f) / GRAIN_SIDE};
        out[x] = (pc_rgba8){.b = signed_byte(contrast * pc_noise_at(lumps, uv)),
                            .a = signed_byte(contrast * pc_noise_at(specks, uv))};
    }
}

static void slope_grain(pc_rgba8 (*grain)[GRAIN_SIDE]) {
    const float steepness = 1.0f / 64;
    for (uint32_t y = 0; y < GRAIN_SIDE; y++)
        for (uint32_t x = 0; x < GRAIN_SIDE; x++) {
            int along_x = grain[y][(x - 1) % GRAIN_SIDE].b - grain[y][(x + 1) % GRAIN_SIDE].b;
            int along_y = grain[(y - 1) % GRAIN_SIDE][x].b - grain[(y + 1) % GRAIN_SIDE][x].b;
            grain[y][x].r = signed_byte((float)along_x * steepness);
            grain[y][x].g = signed_byte((float)along_y * steepness);
        }
}

static bool upload(pc_engine *engine, pc_bitmap *bitmap, pc_texture *out, pc_error *err) {
    bitmap->ignores_alpha = true;
    return pc_bitmap_build_mips(&engine->context.allocator, bitmap, err)
           && pc_texture_from_bitmap(engine, bitmap, out, err);
}

static bool paint(pc_engine *engine, uint32_t width, uint32_t height, pc_job *row, painting *job, pc_error *err) {
    if (!pc_bitmap_create(&engine->context.allocator, width, height, PC_PIXEL_RGBA8, &job->bitmap, err)) return false;
    pc_workers_run(engine->context.workers, height, row, job);
    return true;
}

bool pc_terrain_textures_create(pc_engine *engine, pc_terrain *terrain, pc_error *err) {
    pc_relief *relief = &terrain->relief;
    painting slopes = {.terrain = terrain}, grain = slopes;
    bool ok = paint(engine, relief->coarse.width, relief->coarse.height, paint_slopes, &slopes, err)
              && paint(engine, GRAIN_SIDE, GRAIN_SIDE, paint_grain, &grain, err);
    if (ok) slope_grain(grain.bitmap.levels[0]);
    ok = ok && upload(engine, &slopes.bitmap, &terrain->slopes, err)
         && upload(engine, &grain.bitmap, &terrain->grain, err)
         && (!relief->color_scale || upload(engine, &relief->coarse_colors, &terrain->coarse_colors, err));
    pc_bitmap_release(terrain->allocator, &slopes.bitmap);
    pc_bitmap_release(terrain->allocator, &grain.bitmap);
    return ok;
}
