// Fits the subject into a cell, from the distance at which its card will be seen.
#include "land/impostor/impostor.h"

#include "base/fields.h"
#include "scene/mesh.h"

enum { GUTTERS_IN_A_CELL = 32 }; // A gutter of this share keeps cells apart down to mip levels of 16 texels a cell.

static float box_reach(pc_bounds box, pc_vec3 center) {
    pc_vec3 low = pc_vec3_subtract(center, box.min), high = pc_vec3_subtract(box.max, center);
    return pc_vec3_length((pc_vec3){pc_max(low.x, high.x), pc_max(low.y, high.y), pc_max(low.z, high.z)});
}

static float mesh_reach(const pc_mesh_record *mesh, const pc_mat4 *world, pc_vec3 center) {
    float reach = 0;
    for (uint32_t i = 0; i < mesh->count; i++) {
        pc_vec3 corner = mesh->positions.items[pc_mesh_corner(mesh, i)];
        reach = pc_max(pc_vec3_distance(pc_mat4_point(world, corner), center), reach);
    }
    return reach;
}

// A posed node's vertices are only on the device, so its box must serve.
static float node_reach(const pc_engine *engine, const pc_node_record *node, pc_vec3 center) {
    if (node->deformation || node->drawable) return box_reach(pc_node_box(node), center);
    float reach = 0;
    for (uint32_t part = 0; part < node->part_count; part++) {
        const pc_mesh_record *mesh = pc_mesh_find(engine, node->parts[part].mesh, NULL);
        for (size_t place = 0; mesh && place < pc_node_place_count(node); place++) {
            pc_mat4 world = pc_node_place_to_world(node, place);
            reach = pc_max(mesh_reach(mesh, &world, center), reach);
        }
    }
    return reach;
}

static bool check_lens(const pc_impostor_desc *desc, pc_error *err) {
    const float narrowest = 1e-4f, widest = 3.13f; // Radians: a little over 179 degrees.
    if (desc->has_center && !(pc_vec3_length(desc->center) <= PC_FAR))
        return pc_fail(err, PC_ERROR_ARGUMENT, "impostor center is not finite, or is over %g m away", PC_FAR);
    return pc_check_range(desc->distance, 0, PC_FAR, "impostor distance", err)
           && pc_check_range(desc->fov, narrowest, widest, "impostor fov", err);
}

bool pc_impostor_frame(const pc_engine *engine, const pc_scene_record *scene, const pc_impostor_desc *desc,
                       pc_impostor *impostor, pc_error *err) {
    if (!check_lens(desc, err)) return false;
    pc_vec3 center = desc->has_center ? desc->center : pc_bounds_center(pc_bvh_bounds(&scene->bvh));
    float radius = 0;
    for (uint32_t leaf = 0; (leaf = pc_bvh_next(&scene->bvh, NULL, leaf));)
        radius = pc_max(node_reach(engine, pc_bvh_item(&scene->bvh, leaf), center), radius);
    if (!(radius > 0)) return pc_fail(err, PC_ERROR_ARGUMENT, "the impostor's scene has nothing to draw");
    if (desc->distance > 0 && desc->distance <= radius)
        return pc_fail(err, PC_ERROR_ARGUMENT, "impostor distance is %g; it must be more than the subject's radius, %g",
                       desc->distance, radius);

    uint32_t gutter = pc_max_u32(desc->cell_size / GUTTERS_IN_A_CELL, 1);
    float filled = 1 - 2 * (float)gutter / (float)desc->cell_size;
    // These are tangents of half angles: of the ball's outline, and of the cell.
    float distance = desc->distance, ball = pc_tan(desc->fov / 2) * filled;
    if (distance > 0)
        ball = radius / sqrtf((distance - radius) * (distance + radius));
    else
        distance = radius * sqrtf(1 + ball * ball) / ball;
    float cell = ball / filled;
    impostor->center = center;
    impostor->radius = radius;
    impostor->distance = distance;
    impostor->fov = 2 * pc_atan2(cell, 1);
    impostor->card_size = 2 * distance * cell;
    return true;
}
