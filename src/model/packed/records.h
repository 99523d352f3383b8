// A model's sections in a pack, each an array of one of these. They never change: what is new gets a new section.
#pragma once

#include "model/document.h"
#include "pack/pack.h"

#define PC_PACK_NODES "NODE"
#define PC_PACK_MESHES "MESH"
#define PC_PACK_PRIMITIVES "PRIM"
#define PC_PACK_MATERIALS "MATL"
#define PC_PACK_IMAGES "IMAG"
#define PC_PACK_CAMERAS "CAMR"
#define PC_PACK_LIGHTS "LITE"
#define PC_PACK_SKINS "SKIN"
#define PC_PACK_CLIPS "CLIP"
#define PC_PACK_VARIANTS "VARI"  // Of pc_place: texts.
#define PC_PACK_OMISSIONS "OMIT" // The same.

typedef struct pc_packed_node {
    pc_place name, weights;
    uint32_t parent, mesh, skin, camera, light, has_matrix;
    pc_mat4 matrix;
    pc_transform transform;
} pc_packed_node;

// Its primitives follow those of the mesh before.
typedef struct pc_packed_mesh {
    pc_place name, target_names, weights;
    uint32_t primitive_count, target_count;
} pc_packed_mesh;

typedef struct pc_packed_primitive {
    uint32_t topology, vertex_count, index_count, influence_sets, target_count, material;
    pc_bounds bounds;
    pc_place positions, normals, tangents, uvs[PC_UV_SETS], colors, indices, influences, displacements[PC_MORPH_KINDS];
    pc_place variant_materials;
} pc_packed_primitive;

// A value that is not the default, by its name in the field table: "normal_map.scale". A texture is one more than the
// index of its image.
typedef struct pc_packed_field {
    pc_place name;
    uint32_t words[PC_FIELD_MAX_NUMBERS];
} pc_packed_field;

// A material, of fields; a clip, of tracks; an image, of the bytes of a pack.
typedef struct pc_packed_list {
    pc_place name, items;
    uint64_t count;
} pc_packed_list;

typedef struct pc_packed_camera {
    pc_place name;
    float vertical_fov, height, near, far;
    uint32_t orthographic, unused;
} pc_packed_camera;

typedef struct pc_packed_light {
    pc_place name;
    uint32_t kind;
    pc_rgb color;
    float intensity, range, inner_angle, outer_angle;
} pc_packed_light;

typedef struct pc_packed_skin {
    pc_place joints, inverse_binds;
    uint32_t joint_count, unused;
} pc_packed_skin;

typedef struct pc_packed_track {
    uint32_t joint, channel, interpolation, key_count;
    pc_place times, values;
} pc_packed_track;

_Static_assert(sizeof(pc_packed_node) == 144 && sizeof(pc_packed_primitive) == 144 && sizeof(pc_influences) == 24,
               "the public types that records hold are part of the format");

// The bytes of a field that are stored.
static inline size_t pc_packed_field_size(const pc_field *field) {
    if (field->type == PC_FIELD_FLAG) return sizeof(bool);
    return sizeof(uint32_t) * (field->type == PC_FIELD_HANDLE ? 1 : pc_field_width(field));
}
