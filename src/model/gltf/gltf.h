// The state of reading one glTF file, and the steps that the files here take. Whatever a scene uses is read when it
// is first met, and once only.
#pragma once

#include "model/gltf/draco_codec.h"
#include "model/json.h"
#include "model/reader.h"

typedef struct pc_gltf_view {
    pc_bytes bytes;  // With no data until it is unpacked, or if its buffer has none.
    uint32_t stride; // 0 for packed elements.
} pc_gltf_view;

// What an object of the file became in the document.
typedef struct pc_gltf_result {
    bool known;
    uint32_t index; // Or PC_NO_INDEX for one that was left out.
} pc_gltf_result;

// Which TEXCOORD_n each of our UV sets is read from.
typedef struct pc_gltf_uv_sources {
    uint32_t sets[PC_UV_SETS];
} pc_gltf_uv_sources;

typedef struct pc_gltf {
    const char *path;
    pc_document *document;
    const pc_allocator *allocator;
    pc_error *err; // Shared with `root`.
    pc_json root;
    pc_bytes binary_chunk;
    pc_arena scratch;              // Lasts as long as the reading.
    PC_ARRAY(pc_model_file) files; // The buffers that are not in the GLB.
    pc_bytes *buffers;             // One that is only a fallback for compressed data has no data until it is needed.
    pc_gltf_view *views;           // For each of the file's, checked against its buffer.
    pc_gltf_result *images, *meshes, *skins, *cameras, *lights;
    pc_gltf_result *materials;      // The default material follows the file's own.
    pc_gltf_uv_sources *uv_sources; // For each of the document's materials.
    uint32_t *node_copies;          // For each of the file's nodes, the document's or PC_NO_INDEX.
    uint32_t *instance_counts;      // For each of the file's nodes. Its instances follow its copy.
    uint64_t elements_left;         // See pc_gltf_spend().
} pc_gltf;

static inline pc_json pc_gltf_list(const pc_gltf *gltf, const char *name) { return pc_json_member(gltf->root, name); }
static inline pc_json pc_gltf_extension(pc_json object, const char *name) {
    return pc_json_member(pc_json_member(object, "extensions"), name);
}

// ---- gltf.c

// `binary` is the buffer that a GLB holds, or {0}.
bool pc_gltf_read_parts(const char *path, pc_bytes json, pc_bytes binary, pc_document *document, pc_error *err);
// A copy that lasts as long as the document, or NULL.
const char *pc_gltf_name(pc_gltf *gltf, pc_json object);
// The place of a text among `names`, or -1.
int pc_gltf_choice(const char *text, const char *const *names, int count);
// A member of `owner`, from 0 to `most`. Exporters write 1.0000001 and worse, so these clamp and do not refuse.
float pc_gltf_factor(pc_json owner, const char *name, float fallback, float most);
pc_rgb pc_gltf_color(pc_json owner, const char *name, pc_rgb fallback, float most);
// The same for four numbers from 0 to 1, which are all 1 if it is absent.
void pc_gltf_color_and_alpha(pc_json owner, const char *name, pc_rgb *color, float *alpha);

// ---- allowance.c

// A few bytes can ask for billions of zeros, or for one large accessor over and over. So every element that is
// decoded is paid for, from an allowance that grows with the input.
void pc_gltf_start_allowance(pc_gltf *gltf, size_t input_bytes);
void pc_gltf_earn(pc_gltf *gltf, size_t input_bytes);
bool pc_gltf_spend(pc_gltf *gltf, pc_json place, uint64_t elements);
// Counts against the caller's limits, before the memory is asked for.
bool pc_gltf_take(pc_gltf *gltf, pc_json place, pc_usage amount);
// A block that is not cleared, and has been counted against those limits.
void *pc_gltf_allocate(pc_gltf *gltf, pc_json place, uint64_t count, size_t size);

// ---- buffers.c

bool pc_gltf_read_buffers(pc_gltf *gltf);
// A compressed view is unpacked the first time.
bool pc_gltf_view_at(pc_gltf *gltf, pc_json reference, pc_gltf_view *out);
// The bytes of a data URI, or of the file that a URI names. It fails through `err`, which is not the reader's own.
bool pc_gltf_read_uri(const pc_gltf *gltf, const char *uri, pc_file_kind kind, pc_model_file *out, pc_error *err);
bool pc_gltf_is_data_uri(const char *uri);

// ---- meshopt.c

// Whichever of the two extensions a buffer or a view has.
pc_json pc_gltf_meshopt_extension(pc_json owner);
// Whether the data is in a coding that the installed library does not know.
bool pc_gltf_meshopt_is_too_new(pc_bytes packed);
// `view` comes with its size alone.
bool pc_gltf_meshopt_unpack(pc_gltf *gltf, pc_json json, pc_bytes packed, pc_bytes *view);

// ---- accessors.c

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
    const uint32_t *elements;          // NULL for all, in order.
    const struct pc_gltf_draco *draco; // The attributes that it has replace their accessors' data. May be NULL.
} pc_gltf_selection;

// Fails unless each element has from `fewest` to `most` components.
bool pc_gltf_open_accessor(pc_gltf *gltf, pc_json reference, uint32_t fewest, uint32_t most, pc_gltf_accessor *out);
// Writes `width` floats for each selected element; components that it lacks are 1. Fails if one is not finite, unless
// `forgiving`: then it is 0.
bool pc_gltf_read_floats(pc_gltf *gltf, const pc_gltf_accessor *accessor, const pc_gltf_selection *selection,
                         uint32_t width, bool forgiving, float *out);
// Fails unless the elements are unsigned integers below `vertex_count`. If `may_restart`, the largest of their type is
// allowed too, and reads as PC_NO_INDEX.
bool pc_gltf_read_indices(const pc_gltf_accessor *accessor, uint32_t vertex_count, bool may_restart, uint32_t *out);

// How a kind of vertex attribute is read.
typedef struct pc_gltf_attribute_kind {
    uint32_t fewest, most; // Components in the file.
    uint32_t width;        // Floats in the result.
    bool forgiving;        // Of values that are not finite.
    bool is_fraction;      // Integers are normalised, whatever the accessor says.
} pc_gltf_attribute_kind;

// Reads the attribute `name` of `owner` into a new block. NULL means failure.
void *pc_gltf_read_attribute(pc_gltf *gltf, pc_json owner, const char *name, const pc_gltf_selection *selection,
                             pc_gltf_attribute_kind kind);

// ---- draco.c

typedef struct pc_gltf_draco {
    pc_draco_geometry *geometry; // NULL if the primitive is read from its accessors.
    pc_draco_counts counts;
    pc_json ids; // Draco's number for each attribute.
} pc_gltf_draco;

// Close it even after a failure.
bool pc_gltf_draco_open(pc_gltf *gltf, pc_json primitive, pc_gltf_draco *out);
void pc_gltf_draco_close(pc_gltf_draco *draco);
// Gives the geometry its topology and indices.
bool pc_gltf_draco_connect(pc_gltf *gltf, const pc_gltf_draco *draco, pc_geometry *out);
// Points the accessor at a new block, which the caller releases. NULL means failure.
uint8_t *pc_gltf_draco_attribute(pc_gltf *gltf, const pc_gltf_draco *draco, pc_json id, pc_gltf_accessor *accessor);

// ---- materials.c

// The document's material for a primitive's "material", which may be absent.
bool pc_gltf_material(pc_gltf *gltf, pc_json reference, uint32_t *out);

// ---- material_layers.c

// Adds what a material's extensions say to `desc`, and their texture references to `maps`.
void pc_gltf_read_layers(pc_json material, pc_material_desc *desc, pc_json maps[PC_MAP_SLOTS]);

// ---- meshes.c

// The document's mesh for a node that has one; PC_NO_INDEX if it draws nothing.
bool pc_gltf_mesh(pc_gltf *gltf, pc_json node, uint32_t *out);

// ---- variants.c

bool pc_gltf_read_variant_names(pc_gltf *gltf);
// Gives a primitive its materials for each variant, and the tangents that they need.
bool pc_gltf_read_variants(pc_gltf *gltf, pc_json json, pc_document_primitive *primitive);

// ---- deformation.c

// Reads a primitive's influences and morph targets.
bool pc_gltf_read_deformation(pc_gltf *gltf, pc_json primitive, const pc_gltf_selection *selection,
                              pc_geometry *geometry);
// Fills in what follows from those, for a mesh whose primitives have been read.
bool pc_gltf_describe_deformation(pc_gltf *gltf, pc_json json, pc_document_mesh *mesh);
// Leaves `*out` alone if the mesh or node has no "weights".
bool pc_gltf_read_weights(pc_gltf *gltf, pc_json owner, uint32_t count, const float **out);
// Gives a node that has a mesh its skin, if any. All nodes must have been copied.
bool pc_gltf_skin(pc_gltf *gltf, pc_json json, pc_document_node *node);

// ---- clips.c

bool pc_gltf_read_clips(pc_gltf *gltf);

// ---- fixtures.c

pc_json pc_gltf_light_list(const pc_gltf *gltf);
// Each gives what the node has, if anything. One with impossible values is an omission.
bool pc_gltf_read_camera(pc_gltf *gltf, pc_json node, uint32_t *out);
bool pc_gltf_read_light(pc_gltf *gltf, pc_json node, uint32_t *out);

// ---- instances.c

// If the document's newest node is instanced, moves its mesh to a child for each instance.
bool pc_gltf_place_instances(pc_gltf *gltf, pc_json json, uint32_t *count);

// ---- nodes.c

// The rotation may have any length, even none.
pc_transform pc_gltf_transform(const float translation[3], const float rotation[4], const float scale[3]);
bool pc_gltf_read_scene(pc_gltf *gltf);
// The document's node for a reference to one of the file's, or PC_NO_INDEX.
uint32_t pc_gltf_node_copy(const pc_gltf *gltf, pc_json reference);
