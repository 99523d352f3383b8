// The state of reading one glTF file, and the steps that the files here take. Whatever a scene uses is read when it
// is first met, and once only.
#pragma once

#include "model/json.h"
#include "model/reader.h"

typedef struct pc_gltf_view {
    pc_bytes bytes;  // With no data if its buffer has none, as those that stand in for compressed ones may not.
    uint32_t stride; // 0 for packed elements.
} pc_gltf_view;

// What an object of the file became in the document.
typedef struct pc_gltf_result {
    bool known;
    uint32_t index; // Or PC_NO_INDEX for one that was left out.
} pc_gltf_result;

typedef struct pc_gltf {
    const char *path;
    pc_document *document;
    const pc_allocator *allocator;
    pc_error *err; // Shared with `root`.
    pc_json root;
    pc_bytes binary_chunk;
    pc_arena scratch;              // Lasts as long as the reading.
    PC_ARRAY(pc_model_file) files; // The buffers that are not in the GLB.
    pc_gltf_view *views;           // For each of the file's, checked against its buffer.
    pc_gltf_result *images, *meshes, *skins;
    pc_gltf_result *materials; // The default material follows the file's own.
    uint32_t *node_copies;     // For each of the file's nodes, the document's or PC_NO_INDEX.
    uint64_t elements_left;    // See pc_gltf_spend().
} pc_gltf;

static inline pc_json pc_gltf_list(const pc_gltf *gltf, const char *name) { return pc_json_member(gltf->root, name); }
static inline pc_json pc_gltf_extension(pc_json object, const char *name) {
    return pc_json_member(pc_json_member(object, "extensions"), name);
}

// --- gltf.c

// A copy that lasts as long as the document, or NULL.
const char *pc_gltf_name(pc_gltf *gltf, pc_json object);
// A few bytes can ask for billions of zeros, or for one large accessor over and over. So every element that is
// decoded is paid for, from an allowance that grows with the input.
void pc_gltf_earn(pc_gltf *gltf, size_t input_bytes);
bool pc_gltf_spend(pc_gltf *gltf, pc_json place, uint64_t elements);

// --- buffers.c

bool pc_gltf_read_buffers(pc_gltf *gltf);
bool pc_gltf_view_at(const pc_gltf *gltf, pc_json reference, pc_gltf_view *out);
// The bytes of a data URI, or of the file that a URI names. It fails through `err`, which is not the reader's own.
bool pc_gltf_read_uri(const pc_gltf *gltf, const char *uri, pc_model_file *out, pc_error *err);
bool pc_gltf_is_data_uri(const char *uri);

// --- accessors.c

// A checked sequence of elements.
typedef struct pc_gltf_accessor {
    pc_json json;
    uint32_t count, components, component_type;
    bool normalized;
    const uint8_t *elements; // NULL for zeros.
    size_t stride;
    struct {
        uint32_t count, index_type;
        const uint8_t *indices, *values;
    } sparse;
} pc_gltf_accessor;

// The vertices to read, of those that a primitive's accessors hold.
typedef struct pc_gltf_selection {
    uint32_t available, count;
    const uint32_t *elements; // NULL for all, in order.
} pc_gltf_selection;

// Fails unless each element has from `fewest` to `most` components.
bool pc_gltf_open_accessor(pc_gltf *gltf, pc_json reference, uint32_t fewest, uint32_t most, pc_gltf_accessor *out);
// Writes the selected elements `width` floats apart. Fails if one is not finite, unless `forgiving`: then it is 0.
bool pc_gltf_read_floats(pc_gltf *gltf, const pc_gltf_accessor *accessor, const pc_gltf_selection *selection,
                         uint32_t width, bool forgiving, float *out);
// Fails unless the elements are unsigned integers below `vertex_count`.
bool pc_gltf_read_indices(const pc_gltf_accessor *accessor, uint32_t vertex_count, uint32_t *out);
// Opens and reads a vertex attribute into a new block. Components that it lacks are 1. NULL means failure.
void *pc_gltf_read_attribute(pc_gltf *gltf, pc_json reference, const pc_gltf_selection *selection, uint32_t fewest,
                             uint32_t width, bool forgiving);

// --- materials.c

// The document's material for a primitive's "material", which may be absent.
bool pc_gltf_material(pc_gltf *gltf, pc_json reference, uint32_t *out);

// --- meshes.c

// The document's mesh for a node that has one; PC_NO_INDEX if it draws nothing.
bool pc_gltf_mesh(pc_gltf *gltf, pc_json node, uint32_t *out);

// --- deformation.c

// Reads a primitive's influences and morph targets.
bool pc_gltf_read_deformation(pc_gltf *gltf, pc_json primitive, const pc_gltf_selection *selection,
                              pc_geometry *geometry);
// Fills in what follows from those, for a mesh whose primitives have been read.
bool pc_gltf_describe_deformation(pc_gltf *gltf, pc_json json, pc_document_mesh *mesh);
// Leaves `*out` alone if the mesh or node has no "weights".
bool pc_gltf_read_weights(pc_gltf *gltf, pc_json owner, uint32_t count, const float **out);
// Gives a node that has a mesh its skin, if any. All nodes must have been copied.
bool pc_gltf_skin(pc_gltf *gltf, pc_json json, pc_document_node *node);

// --- clips.c

bool pc_gltf_read_clips(pc_gltf *gltf);

// --- fixtures.c

// Each adds what the node has, if anything. One with impossible values is an omission.
bool pc_gltf_read_camera(pc_gltf *gltf, pc_json node, uint32_t *out);
bool pc_gltf_read_light(pc_gltf *gltf, pc_json node, uint32_t *out);

// --- nodes.c

bool pc_gltf_read_scene(pc_gltf *gltf);
// The document's node for a reference to one of the file's, or PC_NO_INDEX.
uint32_t pc_gltf_node_copy(const pc_gltf *gltf, pc_json reference);
