// The rest pose. Default morph weights and the joints' own transforms are applied to the vertices, once.
#include "model/gltf/gltf.h"

#include <stdio.h>

static bool read_joints(pc_gltf *gltf, pc_json skin, pc_gltf_pose *pose) {
    pc_json joints = pc_json_required(skin, "joints"), reference = pc_json_member(skin, "inverseBindMatrices");
    uint32_t count = pose->joint_count = pc_json_count(joints);
    if (!pc_json_ok(skin) || !pc_gltf_spend(gltf, skin, count)) return false;
    pose->joints = pc_allocate(gltf->allocator, count, sizeof *pose->joints, gltf->err);
    if (!pose->joints) return false;
    for (uint32_t i = 0; i < count; i++) pose->joints[i] = pc_mat4_identity();
    if (reference.value) {
        pc_gltf_accessor matrices;
        if (!pc_gltf_open_accessor(gltf, reference, 16, 16, &matrices)) return false;
        if (matrices.count < count)
            return pc_json_fail(reference, "it has %u matrices, and the skin has %u joints", matrices.count, count);
        if (!pc_gltf_read_floats(gltf, &matrices, &(pc_gltf_selection){.count = count}, 16, false,
                                 (float *)pose->joints))
            return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t node = pc_json_index(pc_json_item(joints, i), pc_gltf_list(gltf, "nodes"));
        if (node == PC_NO_INDEX) return false;
        pose->joints[i] = pc_mat4_multiply(&gltf->world_matrices[node], &pose->joints[i]);
    }
    return pc_document_omit(gltf->document, gltf->err, "skins: their meshes are fixed in the rest pose");
}

bool pc_gltf_read_pose(pc_gltf *gltf, pc_json node, pc_json mesh, pc_gltf_pose *out) {
    *out = (pc_gltf_pose){.weights = pc_json_member(node, "weights")};
    if (!out->weights.value) out->weights = pc_json_member(mesh, "weights");
    pc_json skin = pc_json_follow(pc_json_member(node, "skin"), pc_gltf_list(gltf, "skins"));
    return pc_json_ok(node) && (!skin.value || read_joints(gltf, skin, out));
}

static bool add_target(pc_gltf *gltf, pc_json target, float weight, const pc_gltf_selection *selection,
                       pc_geometry *geometry) {
    const struct {
        const char *name;
        void *values;
        uint32_t width, moved; // Floats in an element, and how many of them a target moves.
    } attributes[] = {{"POSITION", geometry->positions, 3, 3}, {"NORMAL", geometry->normals, 3, 3},
                      {"TANGENT", geometry->tangents, 4, 3},   {"TEXCOORD_0", geometry->uvs[0], 2, 2},
                      {"TEXCOORD_1", geometry->uvs[1], 2, 2},  {"COLOR_0", geometry->colors, 4, 4}};
    for (size_t a = 0; a < PC_COUNT_OF(attributes); a++) {
        pc_json reference = pc_json_member(target, attributes[a].name);
        float *values = attributes[a].values;
        if (!reference.value || !values) continue;
        pc_gltf_accessor accessor;
        if (!pc_gltf_open_accessor(gltf, reference, pc_min_u32(attributes[a].moved, 3), attributes[a].moved, &accessor))
            return false;
        size_t moved = accessor.components, width = attributes[a].width;
        float *offsets = pc_gltf_read_attribute(gltf, reference, selection, moved, moved, true);
        if (!offsets) return false;
        for (size_t i = 0; i < selection->count; i++)
            for (size_t k = 0; k < moved; k++) values[i * width + k] += weight * offsets[i * moved + k];
        pc_release(gltf->allocator, offsets);
    }
    return true;
}

static bool morph(pc_gltf *gltf, pc_json weights, pc_json targets, const pc_gltf_selection *selection,
                  pc_geometry *geometry) {
    uint32_t count = pc_json_count(targets);
    if (count == 0) return true;
    if (weights.value && pc_json_count(weights) != count)
        return pc_json_fail(weights, "there are %u, and %s has %u", pc_json_count(weights), PC_JSON_PLACE(targets),
                            count);
    if (!pc_gltf_spend(gltf, targets, count)) return false;
    for (uint32_t i = 0; i < count; i++) {
        float weight = pc_json_number(pc_json_item(weights, i), 0);
        if (weight != 0 && !add_target(gltf, pc_json_item(targets, i), weight, selection, geometry)) return false;
    }
    return pc_document_omit(gltf->document, gltf->err, "morph targets: their meshes are fixed at the default weights");
}

// The weighted sum of a vertex's joint matrices.
typedef struct blend {
    pc_mat4 matrix;
    float weight;
} blend;

// JOINTS_n and WEIGHTS_n give four influences for each vertex.
static bool add_influences(pc_gltf *gltf, const pc_gltf_pose *pose, pc_json joint_set, pc_json weight_set,
                           const pc_gltf_selection *selection, blend *blends) {
    float *joints = pc_gltf_read_attribute(gltf, joint_set, selection, 4, 4, false);
    float *weights = pc_gltf_read_attribute(gltf, weight_set, selection, 4, 4, true);
    bool ok = joints && weights;
    for (size_t i = 0; ok && i < 4 * (size_t)selection->count; i++) {
        if (!(weights[i] > 0)) continue;
        if (!(joints[i] >= 0 && joints[i] < (double)pose->joint_count)) {
            ok = pc_json_fail(joint_set, "joint %g is out of range; the skin has %u", joints[i], pose->joint_count);
            break;
        }
        const pc_mat4 *joint = &pose->joints[(uint32_t)joints[i]];
        for (int k = 0; k < 16; k++) blends[i / 4].matrix.m[k] += weights[i] * joint->m[k];
        blends[i / 4].weight += weights[i];
    }
    pc_release(gltf->allocator, joints);
    pc_release(gltf->allocator, weights);
    return ok;
}

// By the inverse transpose, but for its scale.
static pc_vec3 move_normal(const pc_mat4 *matrix, pc_vec3 normal) {
    pc_vec3 x = pc_mat4_column(matrix, 0), y = pc_mat4_column(matrix, 1), z = pc_mat4_column(matrix, 2);
    pc_vec3 moved = pc_vec3_add(
        pc_vec3_scale(pc_vec3_cross(y, z), normal.x),
        pc_vec3_add(pc_vec3_scale(pc_vec3_cross(z, x), normal.y), pc_vec3_scale(pc_vec3_cross(x, y), normal.z)));
    return pc_mat4_mirrors(matrix) ? pc_vec3_scale(moved, -1) : moved;
}

static void move_vertex(pc_geometry *geometry, uint32_t i, const blend *sum) {
    if (!(sum->weight > 0)) return;
    // Weights should add up to 1, and often do not.
    geometry->positions[i] = pc_vec3_scale(pc_mat4_point(&sum->matrix, geometry->positions[i]), 1 / sum->weight);
    if (geometry->normals) geometry->normals[i] = move_normal(&sum->matrix, geometry->normals[i]);
    if (geometry->tangents) {
        pc_vec4 old = geometry->tangents[i];
        pc_vec3 moved = pc_mat4_direction(&sum->matrix, (pc_vec3){old.x, old.y, old.z});
        geometry->tangents[i] = (pc_vec4){moved.x, moved.y, moved.z, pc_mat4_mirrors(&sum->matrix) ? -old.w : old.w};
    }
}

static bool skin(pc_gltf *gltf, const pc_gltf_pose *pose, pc_json attributes, const pc_gltf_selection *selection,
                 pc_geometry *geometry) {
    blend *blends = pc_allocate_zeroed(gltf->allocator, selection->count, sizeof *blends, gltf->err);
    bool ok = blends != NULL;
    for (uint32_t set = 0; ok; set++) {
        char joints[32], weights[32];
        snprintf(joints, sizeof joints, "JOINTS_%u", set);
        snprintf(weights, sizeof weights, "WEIGHTS_%u", set);
        if (!pc_json_member(attributes, joints).value) break;
        ok = add_influences(gltf, pose, pc_json_member(attributes, joints), pc_json_required(attributes, weights),
                            selection, blends);
    }
    for (uint32_t i = 0; ok && i < selection->count; i++) move_vertex(geometry, i, &blends[i]);
    pc_release(gltf->allocator, blends);
    return ok;
}

static bool is_finite_vertex(const pc_geometry *geometry, uint32_t i) {
    for (int set = 0; set < PC_UV_SETS; set++)
        if (geometry->uvs[set] && !(isfinite(geometry->uvs[set][i].x) && isfinite(geometry->uvs[set][i].y)))
            return false;
    return pc_vec3_is_finite(geometry->positions[i]);
}

bool pc_gltf_apply_pose(pc_gltf *gltf, const pc_gltf_pose *pose, pc_json primitive, const pc_gltf_selection *selection,
                        pc_geometry *geometry) {
    if (!morph(gltf, pose->weights, pc_json_member(primitive, "targets"), selection, geometry)
        || (pose->joints && !skin(gltf, pose, pc_json_member(primitive, "attributes"), selection, geometry)))
        return false;
    for (uint32_t i = 0; (pose->joints || pose->weights.value) && i < geometry->vertex_count; i++)
        if (!is_finite_vertex(geometry, i)) return pc_json_fail(primitive, "its pose moves a vertex to infinity");
    return pc_json_ok(primitive);
}
