// What lets a mesh change its shape: the influences and morph targets of its vertices, its weights, and skins.
#include "model/gltf/gltf.h"

#include <stdio.h>
#include <string.h>

// ---- Vertices

static const pc_gltf_attribute_kind joints_kind = {4, 4, .width = 4};
static const pc_gltf_attribute_kind weights_kind = {4, 4, .width = 4, .forgiving = true};
static const pc_gltf_attribute_kind displacements_kind = {3, 4, .width = 3, .forgiving = true};

static pc_json set_member(pc_json attributes, const char *kind, uint32_t set, char key[32]) {
    snprintf(key, 32, "%s_%u", kind, set);
    return pc_json_member(attributes, key);
}

// An influence with no weight may name any joint, and exporters leave rubbish there.
static bool store_influences(pc_json place, const float *joints, const float *weights, uint32_t set,
                             pc_geometry *geometry) {
    for (size_t i = 0; i < 4 * (size_t)geometry->vertex_count; i++) {
        if (!(weights[i] > 0)) continue;
        if (!(joints[i] >= 0 && joints[i] <= UINT16_MAX))
            return pc_json_fail(place, "joint %g is out of range", joints[i]);
        pc_influences *influences = &geometry->influences[i / 4 * geometry->influence_sets + set];
        influences->joints[i % 4] = (uint16_t)joints[i];
        influences->weights[i % 4] = weights[i];
    }
    return true;
}

static bool read_influences(pc_gltf *gltf, pc_json attributes, const pc_gltf_selection *selection,
                            pc_geometry *geometry) {
    char joints_key[32], weights_key[32];
    uint32_t sets = 0;
    while (set_member(attributes, "JOINTS", sets, joints_key).value) sets++;
    if (!sets) return true;
    uint64_t count = (uint64_t)sets * selection->count;
    if (!pc_gltf_spend(gltf, attributes, count)
        || !pc_gltf_take(gltf, attributes, (pc_usage){.decoded_bytes = count * sizeof(pc_influences)}))
        return false;
    geometry->influence_sets = sets;
    geometry->influences =
        pc_allocate_zeroed(gltf->allocator, selection->count, sets * sizeof(pc_influences), gltf->err);
    bool ok = geometry->influences;
    for (uint32_t set = 0; ok && set < sets; set++) {
        pc_json place = set_member(attributes, "JOINTS", set, joints_key);
        set_member(attributes, "WEIGHTS", set, weights_key);
        float *joints = pc_gltf_read_attribute(gltf, attributes, joints_key, selection, joints_kind);
        float *weights = pc_gltf_read_attribute(gltf, attributes, weights_key, selection, weights_kind);
        ok = joints && weights && store_influences(place, joints, weights, set, geometry);
        pc_release(gltf->allocator, joints);
        pc_release(gltf->allocator, weights);
    }
    return ok;
}

static bool read_displacements(pc_gltf *gltf, pc_json targets, const char *name, const pc_gltf_selection *selection,
                               pc_vec3 **out) {
    uint32_t count = pc_json_count(targets);
    size_t size = selection->count * sizeof(pc_vec3);
    const pc_gltf_selection plain = {selection->available, selection->count, selection->elements, .draco = NULL};
    for (uint32_t i = 0; i < count; i++) {
        pc_json target = pc_json_item(targets, i);
        if (!pc_json_member(target, name).value) continue;
        if (!*out && pc_gltf_spend(gltf, targets, (uint64_t)count * selection->count)
            && pc_gltf_take(gltf, targets, (pc_usage){.decoded_bytes = count * size}))
            *out = pc_allocate_zeroed(gltf->allocator, count, size, gltf->err);
        pc_vec3 *offsets = *out ? pc_gltf_read_attribute(gltf, target, name, &plain, displacements_kind) : NULL;
        if (!offsets) return false;
        memcpy(*out + (size_t)i * selection->count, offsets, size);
        pc_release(gltf->allocator, offsets);
    }
    return true;
}

static bool omit_other_displacements(pc_gltf *gltf, pc_json targets) {
    static const char *const names[] = {"TEXCOORD_0", "TEXCOORD_1", "COLOR_0"};
    for (uint32_t i = 0; i < pc_json_count(targets); i++)
        for (size_t k = 0; k < PC_COUNT_OF(names); k++)
            if (pc_json_member(pc_json_item(targets, i), names[k]).value)
                return pc_document_omit(gltf->document, gltf->err,
                                        "morph targets of UVs and colours: only positions, normals and tangents morph");
    return true;
}

bool pc_gltf_read_deformation(pc_gltf *gltf, pc_json primitive, const pc_gltf_selection *selection,
                              pc_geometry *geometry) {
    pc_json targets = pc_json_member(primitive, "targets");
    pc_vec3 **moves = geometry->displacements;
    geometry->target_count = pc_json_count(targets);
    return read_influences(gltf, pc_json_member(primitive, "attributes"), selection, geometry)
           && pc_gltf_spend(gltf, primitive, geometry->target_count)
           && read_displacements(gltf, targets, "POSITION", selection, &moves[PC_MORPH_POSITIONS])
           && (!geometry->normals || read_displacements(gltf, targets, "NORMAL", selection, &moves[PC_MORPH_NORMALS]))
           && (!geometry->tangents
               || read_displacements(gltf, targets, "TANGENT", selection, &moves[PC_MORPH_TANGENTS]))
           && omit_other_displacements(gltf, targets) && pc_json_ok(primitive);
}

// ---- Meshes

bool pc_gltf_read_weights(pc_gltf *gltf, pc_json owner, uint32_t count, const float **out) {
    pc_json json = pc_json_member(owner, "weights");
    if (!json.value || !count) return true;
    if (pc_json_count(json) != count)
        return pc_json_fail(json, "there are %u, and the mesh has %u morph targets", pc_json_count(json), count);
    float *weights = pc_arena_allocate(&gltf->document->arena, count, sizeof *weights, gltf->err);
    *out = weights;
    return weights && pc_json_numbers(json, weights, count) && pc_json_ok(json);
}

// The specification leaves names to convention, and "extras" may hold anything at all.
static bool read_target_names(pc_gltf *gltf, pc_json json, pc_document_mesh *mesh) {
    const pc_value *list = pc_value_member(pc_value_member(json.value, "extras"), "targetNames");
    const char **names = pc_arena_allocate(&gltf->document->arena, mesh->target_count, sizeof *names, gltf->err);
    for (uint32_t i = 0; names && i < mesh->target_count; i++) {
        const char *name = pc_value_text(pc_value_item(list, i));
        names[i] = name ? pc_arena_copy_text(&gltf->document->arena, name, strlen(name), gltf->err) : "";
        if (!names[i]) return false;
    }
    mesh->target_names = names;
    return names;
}

bool pc_gltf_describe_deformation(pc_gltf *gltf, pc_json json, pc_document_mesh *mesh) {
    for (uint32_t i = 0; i < mesh->primitive_count; i++) {
        const pc_geometry *geometry = &gltf->document->primitives.items[mesh->first_primitive + i].geometry;
        mesh->target_count = pc_max_u32(mesh->target_count, geometry->target_count);
        mesh->joints_needed = pc_max_u32(mesh->joints_needed, pc_geometry_joints_needed(geometry));
    }
    return !mesh->target_count
           || (read_target_names(gltf, json, mesh)
               && pc_gltf_read_weights(gltf, json, mesh->target_count, &mesh->weights));
}

// ---- Skins

static bool read_inverse_binds(pc_gltf *gltf, pc_json reference, pc_document_skin *skin) {
    pc_gltf_accessor accessor;
    if (!pc_gltf_open_accessor(gltf, reference, 16, 16, &accessor)) return false;
    if (accessor.count < skin->joint_count)
        return pc_json_fail(reference, "it has %u matrices, and the skin has %u joints", accessor.count,
                            skin->joint_count);
    if (!pc_gltf_take(gltf, reference, (pc_usage){.decoded_bytes = skin->joint_count * sizeof(pc_mat4)})) return false;
    pc_mat4 *matrices = pc_arena_allocate(&gltf->document->arena, skin->joint_count, sizeof *matrices, gltf->err);
    const pc_gltf_selection all = {.count = skin->joint_count};
    if (!matrices || !pc_gltf_read_floats(gltf, &accessor, &all, 16, false, (float *)matrices)) return false;
    for (uint32_t i = 0; i < skin->joint_count; i++) { // Inverting leaves rounding in the last row.
        float *m = matrices[i].m;
        m[3] = m[7] = m[11] = 0;
        m[15] = 1;
    }
    skin->inverse_binds = matrices;
    return true;
}

static bool read_skin(pc_gltf *gltf, pc_json json, uint32_t *out) {
    pc_json list = pc_json_required(json, "joints"), reference = pc_json_member(json, "inverseBindMatrices");
    pc_document_skin skin = {.joint_count = pc_json_count(list)};
    if (skin.joint_count < 1 || skin.joint_count > UINT16_MAX + 1)
        return pc_json_fail(list, "there are %u; a skin has from 1 to %d", skin.joint_count, UINT16_MAX + 1);
    uint32_t *joints = pc_arena_allocate(&gltf->document->arena, skin.joint_count, sizeof *joints, gltf->err);
    if (!joints || (reference.value && !read_inverse_binds(gltf, reference, &skin))) return false;
    for (uint32_t i = 0; i < skin.joint_count; i++) joints[i] = pc_gltf_node_copy(gltf, pc_json_item(list, i));
    skin.joints = joints;
    *out = (uint32_t)gltf->document->skins.count;
    return pc_json_ok(json) && pc_array_push(gltf->allocator, &gltf->document->skins, skin, gltf->err);
}

bool pc_gltf_skin(pc_gltf *gltf, pc_json json, pc_document_node *node) {
    pc_json reference = pc_json_member(json, "skin"), skins = pc_gltf_list(gltf, "skins");
    uint32_t needed = gltf->document->meshes.items[node->mesh].joints_needed, index = pc_json_index(reference, skins);
    if (index == PC_NO_INDEX || !needed) return pc_json_ok(json);
    pc_gltf_result *result = &gltf->skins[index];
    if (!result->known && !read_skin(gltf, pc_json_item(skins, index), &result->index)) return false;
    result->known = true;
    node->skin = result->index;
    uint32_t count = gltf->document->skins.items[node->skin].joint_count;
    if (needed > count)
        return pc_json_fail(reference, "the mesh's joint %u is out of range; the skin has %u", needed - 1, count);
    return pc_gltf_spend(gltf, reference, count);
}
