#include "render/lighting/clusters.h"

#include <string.h>

enum { WIDTH = 1024, MAX_ROWS = 2048 }; // Of the texture. shaders/lights.glsl has the width too.
enum { LIGHT_TEXELS = 4, NUMBERS_PER_TEXEL = 4 };
static const uint8_t finest_grid[3] = {32, 16, 32};

_Static_assert(sizeof(pc_light_struct) == LIGHT_TEXELS * sizeof(pc_vec4), "A light is uploaded as it is.");

bool pc_clusters_start(const pc_shot *shot, pc_clusters *out, pc_error *err) {
    const float thinnest = 1e-3f;
    pc_arena *arena = &pc_shot_graph(shot)->arena;
    pc_depth_range depth = shot->draws.depth;
    if (!(depth.near < depth.far && isfinite(depth.far - depth.near))) depth = (pc_depth_range){0, 1};
    *out = (pc_clusters){.to_clip = shot->block.to_clip,
                         .forward = shot->block.forward,
                         .near = depth.near,
                         .inverse_depth = 1 / pc_max(depth.far - depth.near, thinnest),
                         .lights = pc_arena_allocate(arena, shot->light_count, sizeof *out->lights, err),
                         .boxes = pc_arena_allocate(arena, shot->light_count, sizeof *out->boxes, err)};
    return out->lights && out->boxes;
}

// From the plane on which a coordinate of clip space is `at` times w. It holds for any projection.
static float distance_from_plane(const pc_mat4 *to_clip, int axis, float at, pc_vec3 point) {
    const float *m = to_clip->m;
    pc_vec3 normal = {m[axis] - at * m[3], m[4 + axis] - at * m[7], m[8 + axis] - at * m[11]};
    return (pc_vec3_dot(normal, point) + m[12 + axis] - at * m[15]) / pc_vec3_length(normal);
}

static void bound_on_screen(const pc_clusters *clusters, pc_vec3 centre, float radius, int axis, pc_cell_box *box) {
    float before = distance_from_plane(&clusters->to_clip, axis, -1, centre);
    for (uint8_t cell = 0; cell < finest_grid[axis]; cell++) {
        float edge = 2 * (float)(cell + 1) / (float)finest_grid[axis] - 1;
        float after = distance_from_plane(&clusters->to_clip, axis, edge, centre);
        if (before > -radius && after < radius) {
            if (!box->end[axis]) box->first[axis] = cell;
            box->end[axis] = cell + 1;
        }
        before = after;
    }
}

// As cluster_at() in the shader: slices thicken with distance.
static uint8_t slice_at(const pc_clusters *clusters, float depth) {
    float share = sqrtf(pc_max((depth - clusters->near) * clusters->inverse_depth, 0));
    return (uint8_t)pc_min(share * (float)finest_grid[2], (float)finest_grid[2] - 1);
}

static size_t volume_of(pc_cell_box box) {
    return (size_t)(box.end[0] - box.first[0]) * (size_t)(box.end[1] - box.first[1])
           * (size_t)(box.end[2] - box.first[2]);
}

static pc_cell_box whole_grid(void) { return (pc_cell_box){.end = {finest_grid[0], finest_grid[1], finest_grid[2]}}; }

bool pc_clusters_take(pc_clusters *clusters, const pc_light_struct *light, float largest_share) {
    float radius = 1 / sqrtf(light->inverse_range_squared), depth = pc_vec3_dot(light->position, clusters->forward);
    pc_cell_box box = {.first[2] = slice_at(clusters, depth - radius),
                       .end[2] = slice_at(clusters, depth + radius) + 1};
    for (int axis = 0; axis < 2; axis++) bound_on_screen(clusters, light->position, radius, axis, &box);
    if ((float)volume_of(box) > largest_share * (float)volume_of(whole_grid())) return false;
    clusters->lights[clusters->count] = *light;
    clusters->boxes[clusters->count++] = box;
    return true;
}

// ---- The lists

// The same box in a grid that has been halved `halvings` times.
static pc_cell_box coarsened(pc_cell_box box, uint32_t halvings) {
    for (int axis = 0; axis < 3; axis++) {
        box.first[axis] >>= halvings;
        box.end[axis] = (uint8_t)((box.end[axis] + (1 << halvings) - 1) >> halvings);
    }
    return box;
}

// Each list may waste most of its last texel.
static size_t most_texels(const pc_clusters *clusters, uint32_t halvings) {
    size_t numbers = 0;
    for (uint32_t i = 0; i < clusters->count; i++) numbers += volume_of(coarsened(clusters->boxes[i], halvings));
    return 2 * volume_of(coarsened(whole_grid(), halvings)) + (size_t)LIGHT_TEXELS * clusters->count
           + numbers / NUMBERS_PER_TEXEL;
}

// Counts each light into its cells and, if the lists have been given their places, writes its number there.
static void enter_lights(pc_light_lists *lists, const pc_clusters *clusters, uint32_t halvings, bool writes) {
    pc_vec4 *texels = lists->texels.items;
    for (uint32_t i = 0; i < clusters->count; i++) {
        const pc_cell_box box = coarsened(clusters->boxes[i], halvings);
        const float number = (float)i;
        for (size_t z = box.first[2]; z < box.end[2]; z++)
            for (size_t y = box.first[1]; y < box.end[1]; y++)
                for (size_t x = box.first[0]; x < box.end[0]; x++) {
                    pc_vec4 *cell = &texels[(z * lists->grid[1] + y) * lists->grid[0] + x];
                    if (writes)
                        memcpy((char *)&texels[(size_t)cell->x] + (size_t)cell->y * sizeof number, &number,
                               sizeof number);
                    cell->y++;
                }
    }
}

// Returns the texels used.
static size_t fill(pc_light_lists *lists, const pc_clusters *clusters, uint32_t halvings) {
    const pc_cell_box grid = coarsened(whole_grid(), halvings);
    for (int axis = 0; axis < 3; axis++) lists->grid[axis] = grid.end[axis];
    pc_vec4 *texels = lists->texels.items;
    size_t cells = volume_of(grid), used = cells;
    for (uint32_t i = 0; i < clusters->count; i++, used += LIGHT_TEXELS) {
        const pc_light_struct *light = &clusters->lights[i];
        memcpy(&texels[used], light, sizeof *light);
        texels[used + LIGHT_TEXELS - 1] = (pc_vec4){light->cone_offset, (float)light->shadow, 0, 0};
    }
    enter_lights(lists, clusters, halvings, false);
    for (size_t cell = 0; cell < cells; cell++) {
        size_t length = (size_t)texels[cell].y;
        texels[cell] = (pc_vec4){(float)used, 0, 0, 0};
        used += (length + NUMBERS_PER_TEXEL - 1) / NUMBERS_PER_TEXEL;
    }
    enter_lights(lists, clusters, halvings, true);
    return used;
}

static bool make_room(pc_engine *engine, pc_light_lists *lists, size_t texels, pc_error *err) {
    if (texels <= lists->texels.count) return true;
    size_t rows = 1;
    while (rows * WIDTH < texels) rows *= 2;
    const pc_device_texture_desc desc = {PC_TEXTURE_2D, PC_FORMAT_RGBA32F, WIDTH, (uint32_t)rows, 1, 1};
    pc_device_texture *grown = NULL;
    if (!pc_array_reserve(&engine->context.allocator, &lists->texels, rows * WIDTH, err)
        || !pc_device_create_texture(engine->device, &desc, &grown, err))
        return false;
    pc_device_destroy_texture(engine->device, lists->texture);
    lists->texture = grown;
    lists->texels.count = rows * WIDTH;
    return true;
}

bool pc_light_lists_upload(pc_engine *engine, pc_light_lists *lists, const pc_clusters *clusters, pc_error *err) {
    // Lights that overlap enough to pass this gain little from a fine grid.
    const size_t modest_size = (size_t)256 * WIDTH;
    uint32_t halvings = 0;
    while (most_texels(clusters, halvings) > modest_size && volume_of(coarsened(whole_grid(), halvings)) > 1)
        halvings++;
    size_t most = most_texels(clusters, halvings);
    if (most > (size_t)MAX_ROWS * WIDTH)
        return pc_fail(err, PC_ERROR_UNSUPPORTED, "%u lights reach the view, which is more than a texture can list",
                       clusters->count);
    if (!make_room(engine, lists, most, err)) return false;
    memset(lists->texels.items, 0, (most + WIDTH - 1) / WIDTH * WIDTH * sizeof(pc_vec4));
    const pc_rect rows = {0, 0, WIDTH, (int32_t)((fill(lists, clusters, halvings) + WIDTH - 1) / WIDTH)};
    return pc_device_write_texture(engine->device, (pc_surface){.texture = lists->texture}, &rows, lists->texels.items,
                                   err);
}

void pc_light_lists_release(pc_engine *engine, pc_light_lists *lists) {
    pc_device_destroy_texture(engine->device, lists->texture);
    pc_release(&engine->context.allocator, lists->texels.items);
}
