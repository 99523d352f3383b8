// Posed vertices for those who need them off the device, such as rays.
#include "scene/deform/deformation.h"

#include <string.h>

static void add_targets(const pc_morph *morph, size_t place, const pc_mesh_record *mesh, pc_vec3 *positions) {
    const pc_active_target *list = pc_morph_list(morph, place);
    for (uint32_t i = 0; i < morph->list_length && list[i].weight != 0; i++) {
        size_t target = (size_t)list[i].target;
        if (target >= mesh->motion.targets.count) continue;
        const pc_vec3 *shifts = &mesh->motion.shifts.items[target * mesh->positions.count];
        for (size_t v = 0; v < mesh->positions.count; v++)
            positions[v] = pc_vec3_add_scaled(positions[v], shifts[v], list[i].weight);
    }
}

static pc_vec3 follow_joints(const pc_skin *skin, const pc_mesh_record *mesh, size_t vertex, pc_vec3 position) {
    pc_vec3 sum = {0};
    for (size_t set = 0; set < mesh->motion.set_count; set++) {
        const pc_influences *four = &mesh->motion.influences.items[set * mesh->positions.count + vertex];
        for (int k = 0; k < 4 && four->weights[k] > 0; k++) {
            pc_mat4 matrix = pc_skin_matrix(skin, four->joints[k]);
            sum = pc_vec3_add_scaled(sum, pc_mat4_point(&matrix, position), four->weights[k]);
        }
    }
    return sum;
}

static size_t place_of(const pc_instances *instances, uint32_t instance) {
    size_t place = instances->mirrored_count ? 0 : instance;
    while (place + 1 < instances->matrices.count && pc_instance_number(instances, place) != instance) place++;
    return place;
}

void pc_deform_positions(const pc_node_record *node, const pc_mesh_record *mesh, uint32_t instance, pc_vec3 *out) {
    if (!mesh->positions.count) return;
    memcpy(out, mesh->positions.items, mesh->positions.count * sizeof *out);
    const pc_morph *morph = pc_morph_of(node, mesh);
    if (morph) add_targets(morph, morph->lists_are_per_instance ? place_of(node->instances, instance) : 0, mesh, out);
    const pc_skin *skin = pc_skin_of(node, mesh);
    if (!skin) return;
    pc_mat4 to_node = pc_skin_to_node(skin, node);
    for (size_t v = 0; v < mesh->positions.count; v++)
        out[v] = pc_mat4_point(&to_node, follow_joints(skin, mesh, v, out[v]));
}
