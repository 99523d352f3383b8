// Boxes around posed meshes, found without visiting a vertex.
#include "scene/deform/deformation.h"

// Around every a + weight * b.
static pc_bounds add_scaled(pc_bounds a, pc_bounds b, float weight) {
    return (pc_bounds){pc_vec3_add_scaled(a.min, weight < 0 ? b.max : b.min, weight),
                       pc_vec3_add_scaled(a.max, weight < 0 ? b.min : b.max, weight)};
}

// Both hold the same points, so only rounding can part them. It must not leave the result empty.
static pc_bounds overlap(pc_bounds a, pc_bounds b) {
    pc_vec3 low = {pc_max(a.min.x, b.min.x), pc_max(a.min.y, b.min.y), pc_max(a.min.z, b.min.z)};
    pc_vec3 high = {pc_min(a.max.x, b.max.x), pc_min(a.max.y, b.max.y), pc_min(a.max.z, b.max.z)};
    return pc_bounds_with((pc_bounds){low, low}, high);
}

// A vertex is its rest position plus the weighted shifts. It is also a weighted sum of its rest position and the
// places where the targets would take it. The first is tight for targets that move much of the mesh alike, and the
// second for those that change its shape. Both add up targets that move different vertices, which most_shift does not.
pc_morphed_bounds pc_morph_bounds(const pc_node_record *node, const pc_mesh_record *mesh, size_t place) {
    const pc_morph *morph = pc_morph_of(node, mesh);
    pc_bounds shift = {0}, mixed = {0};
    if (!morph) return (pc_morphed_bounds){shift, mesh->bounds};
    const pc_active_target *list = pc_morph_list(morph, place);
    float rest_share = 1, least_weight = 0, most_weight = 0;
    for (uint32_t i = 0; i < morph->list_length; i++) {
        if ((size_t)list[i].target >= mesh->motion.targets.count) continue;
        const pc_target_record *target = &mesh->motion.targets.items[(size_t)list[i].target];
        shift = add_scaled(shift, target->shift, list[i].weight);
        mixed = add_scaled(mixed, target->arrival, list[i].weight);
        rest_share -= list[i].weight;
        least_weight = pc_min(least_weight, list[i].weight);
        most_weight = pc_max(most_weight, list[i].weight);
    }
    pc_bounds forwards = add_scaled((pc_bounds){0}, mesh->motion.most_shift, most_weight);
    shift = overlap(shift, add_scaled(forwards, mesh->motion.most_shift, least_weight));
    mixed = add_scaled(mixed, mesh->bounds, rest_share);
    return (pc_morphed_bounds){shift, overlap(add_scaled(mesh->bounds, shift, 1), mixed)};
}

pc_bounds pc_morphed_box(const pc_morphed_bounds *morphed, pc_bounds box) {
    return overlap(add_scaled(box, morphed->shift, 1), morphed->bounds);
}

// The least and the most that one row of a joint's matrix makes of a box.
static void widen(pc_vec4 row, pc_vec3 middle, pc_vec3 half, float *min, float *max) {
    float at = row.x * middle.x + row.y * middle.y + row.z * middle.z + row.w;
    float reach = fabsf(row.x) * half.x + fabsf(row.y) * half.y + fabsf(row.z) * half.z;
    *min = pc_min(*min, at - reach);
    *max = pc_max(*max, at + reach);
}

static const pc_vec4 *rows_of(const pc_skin *skin, const pc_joint_box *box) {
    return skin->matrices[pc_min_u32(box->joint, skin->joint_count - 1)].rows;
}

// A vertex lies between the places where each of its joints alone would take it, and so within their boxes.
static pc_bounds skinned_bounds(const pc_skin *skin, const pc_mesh_motion *motion, const pc_morphed_bounds *morphed) {
    pc_bounds all = pc_bounds_empty();
    for (size_t i = 0; i < motion->joint_boxes.count; i++) {
        const pc_joint_box *own = &motion->joint_boxes.items[i];
        pc_bounds box = motion->targets.count ? pc_morphed_box(morphed, own->bounds) : own->bounds;
        pc_vec3 middle = pc_bounds_center(box), half = pc_vec3_subtract(box.max, middle);
        const pc_vec4 *rows = rows_of(skin, own);
        widen(rows[0], middle, half, &all.min.x, &all.max.x);
        widen(rows[1], middle, half, &all.min.y, &all.max.y);
        widen(rows[2], middle, half, &all.min.z, &all.max.z);
    }
    return all;
}

// In the skin's space if there is a skin, and otherwise in the mesh's.
static pc_bounds posed_bounds(const pc_node_record *node, const pc_mesh_record *mesh, size_t place) {
    const pc_skin *skin = pc_skin_of(node, mesh);
    pc_morphed_bounds morphed = pc_morph_bounds(node, mesh, place);
    return skin ? skinned_bounds(skin, &mesh->motion, &morphed) : morphed.bounds;
}

static pc_bounds world_bounds(const pc_node_record *node, const pc_mesh_record *mesh) {
    const pc_skin *skin = pc_skin_of(node, mesh);
    const pc_instances *instances = pc_node_instances(node);
    if (!instances) {
        pc_mat4 to_world = skin ? pc_skin_to_world(skin) : node->world;
        return pc_bounds_transform(posed_bounds(node, mesh, 0), &to_world);
    }
    pc_mat4 to_node = skin ? pc_skin_to_node(skin, node) : pc_mat4_identity();
    bool each_differs = pc_morph_of(node, mesh) && node->deformation->morph.lists_are_per_instance;
    pc_bounds one = pc_bounds_empty(), all = one;
    for (size_t place = 0; place < instances->matrices.count; place++) {
        if (place == 0 || each_differs) one = pc_bounds_transform(posed_bounds(node, mesh, place), &to_node);
        all = pc_bounds_union(all, pc_bounds_transform(one, &instances->matrices.items[place]));
    }
    return pc_bounds_transform(all, &node->world);
}

// A joint that is scaled to nothing has no say.
static void find_handedness(const pc_skin *skin, const pc_mesh_motion *motion, pc_posed_part *part) {
    size_t left = 0, right = 0;
    for (size_t i = 0; i < motion->joint_boxes.count; i++) {
        const pc_vec4 *rows = rows_of(skin, &motion->joint_boxes.items[i]);
        float volume =
            pc_vec3_dot(pc_vec3_of_vec4(rows[0]), pc_vec3_cross(pc_vec3_of_vec4(rows[1]), pc_vec3_of_vec4(rows[2])));
        left += volume < 0;
        right += volume > 0;
    }
    part->mirrored = left > right;
    part->is_two_handed = left && right;
}

void pc_deformation_measure(const pc_engine *engine, pc_deformation *deformation) {
    const pc_node_record *node = deformation->node;
    for (uint32_t i = 0; i < node->part_count; i++) {
        pc_posed_part *part = &deformation->parts.items[i];
        *part = (pc_posed_part){.bounds = pc_bounds_empty()};
        const pc_mesh_record *mesh = pc_mesh_find(engine, node->parts[i].mesh, NULL);
        if (!mesh || !mesh->count) continue;
        part->bounds = world_bounds(node, mesh);
        if (pc_skin_of(node, mesh)) find_handedness(deformation->skin, &mesh->motion, part);
    }
}
