// EXT_mesh_gpu_instancing. Each instance becomes a child node, so that it is culled, sorted and picked by itself.
#include "model/gltf/gltf.h"

enum { TRANSLATION, ROTATION, SCALE, ATTRIBUTES };

// One that is absent is left with no components.
static bool open_attributes(pc_gltf *gltf, pc_json json, pc_gltf_accessor accessors[ATTRIBUTES], uint32_t *count) {
    static const char *const names[ATTRIBUTES] = {"TRANSLATION", "ROTATION", "SCALE"};
    bool counted = false;
    for (int i = 0; i < ATTRIBUTES; i++) {
        pc_json reference = pc_json_member(json, names[i]);
        uint32_t width = i == ROTATION ? 4 : 3;
        if (!reference.value) continue;
        if (!pc_gltf_open_accessor(gltf, reference, width, width, &accessors[i])) return false;
        if (counted && accessors[i].count != *count)
            return pc_json_fail(reference, "it has %u elements, and the attribute before it has %u", accessors[i].count,
                                *count);
        *count = accessors[i].count;
        counted = true;
    }
    return pc_json_ok(json);
}

static bool read_transform(pc_gltf *gltf, const pc_gltf_accessor accessors[ATTRIBUTES], uint32_t instance,
                           pc_transform *out) {
    float values[ATTRIBUTES][4] = {[ROTATION] = {0, 0, 0, 1}, [SCALE] = {1, 1, 1}};
    const pc_gltf_selection one = {.count = 1, .elements = &instance};
    for (int i = 0; i < ATTRIBUTES; i++)
        if (accessors[i].components && !pc_gltf_read_floats(gltf, &accessors[i], &one, 4, false, values[i]))
            return false;
    *out = pc_gltf_transform(values[TRANSLATION], values[ROTATION], values[SCALE]);
    return true;
}

bool pc_gltf_place_instances(pc_gltf *gltf, pc_json json, uint32_t *count) {
    enum { NODE_COST = 32 }; // In elements: a node takes about as much memory as these.
    pc_document *document = gltf->document;
    uint32_t owner = (uint32_t)document->nodes.count - 1;
    const pc_document_node node = document->nodes.items[owner];
    pc_json attributes = pc_json_member(pc_gltf_extension(json, "EXT_mesh_gpu_instancing"), "attributes");
    *count = 0;
    if (!attributes.value || node.mesh == PC_NO_INDEX) return pc_json_ok(json);
    const pc_document_mesh *mesh = &document->meshes.items[node.mesh];
    if (mesh->joints_needed && pc_json_member(json, "skin").value)
        return pc_document_omit(document, gltf->err, "the instances of %s: its skin alone places its mesh",
                                PC_JSON_PLACE(json));
    pc_gltf_accessor accessors[ATTRIBUTES] = {0};
    if (!open_attributes(gltf, attributes, accessors, count)
        || !pc_gltf_spend(gltf, attributes, *count * (NODE_COST + (uint64_t)mesh->target_count))
        || !pc_gltf_take(gltf, attributes, (pc_usage){.elements = *count}))
        return false;
    pc_document_node instance = pc_document_empty_node("");
    instance.parent = owner;
    instance.mesh = node.mesh;
    instance.weights = node.weights;
    for (uint32_t i = 0; i < *count; i++)
        if (!read_transform(gltf, accessors, i, &instance.transform)
            || !pc_array_push(gltf->allocator, &document->nodes, instance, gltf->err))
            return false;
    if (*count == 0) return true;
    document->nodes.items[owner].mesh = PC_NO_INDEX;
    document->nodes.items[owner].weights = NULL;
    return true;
}
