// Level of detail: a quadtree of square patches, whose cells grow with distance.
//
// A patch is split while some of it wants cells smaller than its own. Its vertices slide onto its parent's grid as the
// size that they want nears the parent's (terrain_ground.glsl), so levels meet without cracks and change without pops.
#include "land/terrain/terrain.h"
#include "render/detail.h"

static const float CELL_PIXELS = 16; // The most that a cell covers, for each of the view's `detail_pixels`.
// Any faster, and a patch would begin to slide where it meets a finer one: the limit is 1 / (2 sqrt(2) cells).
static const float FASTEST_GROWTH = 1.0f / 24;
static const float SLOWEST_GROWTH = 1.0f / 160; // This bounds the number of patches.

pc_fineness pc_fineness_for(const pc_terrain *terrain, const pc_shot *shot) {
    pc_mat4 to_node;
    pc_mat4_invert(&terrain->node->world, &to_node);
    const pc_vec3 eye = pc_mat4_point(&to_node, shot->eye.position);
    const pc_vec2 texel = pc_terrain_texel(terrain, (pc_vec2){eye.x, eye.z});
    const float texel_size = terrain->spacing * pc_largest_scale(&terrain->node->world);
    const float base = CELL_PIXELS * pc_allowed_error(shot, 0), growth = CELL_PIXELS * pc_allowed_error(shot, 1) - base;
    const float lift = eye.y - pc_relief_coarse_height(&terrain->relief, texel) * terrain->scale;
    const bool is_parallel = base > 0 && growth <= 0;
    return (pc_fineness){texel, is_parallel ? 0 : pc_max(lift, 0) / terrain->spacing,
                         pc_clamp(base / texel_size, 0, PC_MAX_BITMAP_SIDE),
                         pc_clamp(growth, SLOWEST_GROWTH, FASTEST_GROWTH)};
}

float pc_fineness_cell(const pc_fineness *fineness, float distance) {
    return fineness->base + fineness->growth * sqrtf(distance * distance + fineness->lift * fineness->lift);
}

float pc_fineness_reach(const pc_fineness *fineness, float cell) {
    float slant = (cell - fineness->base) / fineness->growth;
    return slant >= fineness->lift ? sqrtf(slant * slant - fineness->lift * fineness->lift) : -INFINITY;
}

bool pc_patch_create(pc_engine *engine, pc_terrain *terrain, pc_error *err) {
    enum { SIDE = PC_PATCH_CELLS + 1, CORNERS = 6 };
    static const uint32_t corners[CORNERS] = {0, SIDE, SIDE + 1, 0, SIDE + 1, 1};
    pc_vec3 positions[SIDE * SIDE];
    uint32_t indices[PC_PATCH_CELLS * PC_PATCH_CELLS * CORNERS];
    pc_mesh_desc desc = pc_mesh_defaults();
    for (uint32_t z = 0; z < SIDE; z++)
        for (uint32_t x = 0; x < SIDE; x++) {
            positions[desc.vertex_count++] = (pc_vec3){(float)x, 0, (float)z};
            for (int i = 0; i < CORNERS && x + 1 < SIDE && z + 1 < SIDE; i++)
                indices[desc.index_count++] = z * SIDE + x + corners[i];
        }
    desc.positions = positions, desc.indices = indices;
    return pc_mesh_create(engine, &desc, &terrain->patch, err);
}

typedef struct choice {
    pc_terrain *terrain;
    const pc_fineness *fineness;
    const pc_frustum *frustum;
    pc_vec2 last; // Texel.
    pc_bounds bounds;
} choice;

// NOLINTNEXTLINE(misc-no-recursion): it goes one deeper for each level, and there are at most 20.
static bool visit(choice *self, pc_vec2 low, float cell, pc_error *err) {
    pc_terrain *terrain = self->terrain;
    const float size = cell * PC_PATCH_CELLS;
    if (low.x >= self->last.x || low.y >= self->last.y) return true;
    const pc_vec2 high = {pc_min(low.x + size, self->last.x), pc_min(low.y + size, self->last.y)};
    const pc_bounds box = pc_bounds_transform(pc_bounds_of_texels(terrain, low, high), &terrain->node->world);
    if (!pc_frustum_touches(self->frustum, box)) return true;

    const pc_vec2 eye = self->fineness->eye;
    const float dx = pc_clamp(eye.x, low.x, low.x + size) - eye.x, dy = pc_clamp(eye.y, low.y, low.y + size) - eye.y;
    if (cell > terrain->finest_cell && pc_fineness_cell(self->fineness, sqrtf(dx * dx + dy * dy)) < cell) {
        const int nearest = (eye.x > low.x + size / 2) | (eye.y > low.y + size / 2) << 1;
        for (int i = 0; i < 4; i++) {
            const int child = i ^ nearest;
            const pc_vec2 corner = {low.x + (child & 1 ? size / 2 : 0), low.y + (child & 2 ? size / 2 : 0)};
            if (!visit(self, corner, cell / 2, err)) return false;
        }
        return true;
    }
    self->bounds = pc_bounds_union(self->bounds, box);
    const pc_instance_record patch = {.place = {low.x, low.y, cell, 0}};
    return pc_array_push(terrain->allocator, &terrain->patches, patch, err);
}

bool pc_patches_choose(pc_terrain *terrain, const pc_fineness *fineness, const pc_frustum *frustum, pc_bounds *bounds,
                       pc_error *err) {
    const pc_vec2 last = pc_last_texel(&terrain->relief);
    choice self = {terrain, fineness, frustum, last, pc_bounds_empty()};
    terrain->patches.count = 0;
    bool ok = visit(&self, (pc_vec2){0, 0}, terrain->coarsest_cell, err);
    *bounds = self.bounds;
    return ok;
}
