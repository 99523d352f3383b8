// Primitives packed by KHR_draco_mesh_compression. Compression renumbers vertices and not every exporter brings its
// accessors up to date, so counts and types are taken from the decoded data.
#include "model/gltf/gltf.h"

static bool use_fallback(const pc_gltf *gltf, pc_json primitive, pc_json extension) {
    pc_json reference = pc_json_member(pc_json_member(primitive, "attributes"), "POSITION");
    if (pc_json_member(pc_json_follow(reference, pc_gltf_list(gltf, "accessors")), "bufferView").value) return true;
    pc_json_set_error(extension, PC_ERROR_UNSUPPORTED,
                      "this build of Petrichor has no Draco, and the file has no uncompressed copy of the mesh");
    return false;
}

static bool fail_with(pc_json place, const pc_error *cause) {
    pc_json_set_error(place, cause->code, "%s", cause->message);
    return false;
}

bool pc_gltf_draco_open(pc_gltf *gltf, pc_json primitive, pc_gltf_draco *out) {
    const pc_draco_codec *codec = pc_draco_codec_get();
    pc_json json = pc_gltf_extension(primitive, "KHR_draco_mesh_compression");
    *out = (pc_gltf_draco){0};
    if (!json.value) return pc_json_ok(json);
    if (!codec) return use_fallback(gltf, primitive, json);
    out->ids = pc_json_required(json, "attributes");
    pc_gltf_view view;
    pc_draco_counts claimed;
    pc_error cause;
    if (!pc_gltf_view_at(gltf, pc_json_required(json, "bufferView"), &view)) return false;
    if (!codec->measure(view.bytes.data, view.bytes.size, &claimed, &cause)) return fail_with(json, &cause);
    uint64_t corners = 3 * (uint64_t)claimed.triangles;
    const pc_usage least = {.vertices = claimed.vertices,
                            .decoded_bytes = claimed.vertices * sizeof(pc_vec3) + corners * sizeof(uint32_t)};
    if (!pc_gltf_spend(gltf, json, claimed.vertices + corners) || !pc_gltf_take(gltf, json, least)) return false;
    out->geometry = codec->decode(view.bytes.data, view.bytes.size, &out->counts, &cause);
    if (!out->geometry) return fail_with(json, &cause);
    uint32_t at_seams = out->counts.vertices - pc_min_u32(claimed.vertices, out->counts.vertices);
    return pc_gltf_take(gltf, json, (pc_usage){.vertices = at_seams});
}

void pc_gltf_draco_close(pc_gltf_draco *draco) {
    if (draco->geometry) pc_draco_codec_get()->release(draco->geometry);
}

// Whatever mode the primitive names, Draco gives a list of triangles or a cloud of points.
bool pc_gltf_draco_connect(pc_gltf *gltf, const pc_gltf_draco *draco, pc_geometry *out) {
    out->topology = draco->counts.triangles ? PC_TOPOLOGY_TRIANGLES : PC_TOPOLOGY_POINTS;
    out->index_count = draco->counts.triangles ? 3 * draco->counts.triangles : draco->counts.vertices;
    out->indices = pc_gltf_allocate(gltf, draco->ids, out->index_count, sizeof *out->indices);
    if (!out->indices) return false;
    pc_draco_codec_get()->copy_indices(draco->geometry, out->indices);
    for (uint32_t i = 0; i < out->index_count; i++) {
        if (out->topology == PC_TOPOLOGY_POINTS) out->indices[i] = i;
        if (out->indices[i] >= draco->counts.vertices)
            return pc_json_fail(draco->ids, "the Draco data is damaged: index %u is out of range", out->indices[i]);
    }
    return true;
}

uint8_t *pc_gltf_draco_attribute(pc_gltf *gltf, const pc_gltf_draco *draco, pc_json id, pc_gltf_accessor *accessor) {
    const pc_draco_codec *codec = pc_draco_codec_get();
    uint32_t number = (uint32_t)pc_json_whole(id, 0, UINT32_MAX);
    pc_draco_format format;
    if (!codec->describe_attribute(draco->geometry, number, &format) || !format.component_type
        || format.components != accessor->components) {
        pc_json_set_error(id, PC_ERROR_FORMAT, "the Draco data has no attribute %u that matches %s", number,
                          PC_JSON_PLACE(accessor->json));
        return NULL;
    }
    uint8_t *elements = pc_gltf_allocate(gltf, id, draco->counts.vertices, format.element_size);
    if (!elements) return NULL;
    if (!codec->copy_attribute(draco->geometry, number, elements)) {
        pc_release(gltf->allocator, elements);
        pc_json_set_error(id, PC_ERROR_FORMAT, "the Draco data is damaged: a vertex has no value");
        return NULL;
    }
    accessor->count = draco->counts.vertices;
    accessor->component_type = format.component_type;
    accessor->normalized |= format.normalized;
    accessor->elements = elements;
    accessor->stride = format.element_size;
    return elements;
}
