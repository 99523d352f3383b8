#include "ground.h"

#include <math.h>

enum { SQUARES = 32, POINTS = SQUARES + 1 };

// The rectangle under the scene, as half of each side, and how far the ground goes past it.
typedef struct footprint {
    float x, z, spread;
} footprint;

// It thins out past the footprint, so that a long shadow fades and is not cut off by the picture's edge.
static float cover_at(footprint under, pc_vec3 point) {
    const float x = fmaxf(fabsf(point.x) - under.x, 0), z = fmaxf(fabsf(point.z) - under.z, 0);
    const float left = fmaxf(1 - sqrtf(x * x + z * z) / under.spread, 0);
    return left * left * (3 - 2 * left);
}

static bool make_mesh(pc_engine *engine, footprint under, pc_mesh *out, pc_error *err) {
    pc_vec3 positions[POINTS * POINTS], normals[POINTS * POINTS];
    pc_rgba colors[POINTS * POINTS];
    uint32_t indices[SQUARES * SQUARES * 6];
    pc_mesh_desc grid = pc_mesh_defaults();
    for (uint32_t i = 0; i < COUNT_OF(positions); i++) {
        const uint32_t row = i / POINTS, column = i % POINTS;
        positions[i] = (pc_vec3){(2.0f * (float)column / SQUARES - 1) * (under.x + under.spread), 0,
                                 (2.0f * (float)row / SQUARES - 1) * (under.z + under.spread)};
        normals[i] = (pc_vec3){0, 1, 0};
        colors[i] = (pc_rgba){1, 1, 1, cover_at(under, positions[i])};
        const uint32_t corners[] = {i, i + POINTS, i + 1, i + 1, i + POINTS, i + POINTS + 1};
        for (size_t k = 0; row < SQUARES && column < SQUARES && k < COUNT_OF(corners); k++)
            indices[grid.index_count++] = corners[k];
    }
    grid.vertex_count = COUNT_OF(positions);
    grid.positions = positions, grid.normals = normals, grid.colors = colors, grid.indices = indices;
    return pc_mesh_create(engine, &grid, out, err);
}

bool add_ground(pc_engine *engine, stage *self, pc_error *err) {
    const float spread = 0.22f; // In diagonals of the scene.
    const float gap = 0.001f;   // The same. A model's own flat base must not fight it.
    pc_bounds box;
    if (!pc_scene_bounds(engine, self->info.scene, &box, err)) return false;
    const pc_vec3 size = {box.max.x - box.min.x, box.max.y - box.min.y, box.max.z - box.min.z};
    const float diagonal = sqrtf(size.x * size.x + size.y * size.y + size.z * size.z);
    if (box.min.x > box.max.x || !(diagonal > 0)) return true;

    // Left to themselves, both would go by the scene's size, which is now the ground's.
    pc_occlusion *occlusion = &self->info.view->occlusion;
    if (occlusion->radius == 0) occlusion->radius = diagonal / 10;
    if (occlusion->environment_shadows == PC_ENVIRONMENT_SHADOWS_AUTO)
        occlusion->environment_shadows = PC_ENVIRONMENT_SHADOWS_ALWAYS;

    pc_material_desc material = pc_material_defaults();
    material.lighting = PC_LIGHTING_SHADOWS;
    pc_node_desc node = pc_node_defaults();
    node.transform.translation = (pc_vec3){self->center.x, box.min.y - gap * diagonal, self->center.z};
    const footprint under = {size.x / 2, size.z / 2, spread * diagonal};
    if (!make_mesh(engine, under, &self->ground_mesh, err)
        || !pc_material_create(engine, &material, &self->ground_material, err))
        return false;
    node.mesh = self->ground_mesh, node.material = self->ground_material;
    return pc_node_create(engine, self->info.scene, &node, &(pc_node){0}, err);
}
