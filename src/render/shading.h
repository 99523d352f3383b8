// From meshes and materials to the mesh shader's constants, uniforms and bindings.
#pragma once

#include "render/draw_list.h"

#include "mesh_shader.h"

// Set in the key of an item whose material uses glTF's extensions. No shader declares it. The constants of
// shaders/layers/block.glsl are all those above it.
enum { PC_CONSTANT_IS_LAYERED = 58 };

// The constants that a material asks for, as bits.
uint64_t pc_material_features(const pc_engine *engine, const pc_material_record *material);
// Adds what the item's mesh decides, and drops what it cannot serve.
pc_pipeline_key pc_shading_key(const pc_draw_item *item, uint64_t features, bool view_mirrors);

// A key's state has these bits free, for a pass's own `describe`.
enum { PC_PASS_STATE_SHIFT = 16 };
// Fills in a key's vertex inputs, topology and culling, and the depth and blending of a lit draw.
void pc_describe_mesh(uint32_t state, pc_pipeline_desc *desc);
// The key for a shader that needs only an item's outline: its positions, and its alpha if it is masked. With
// `keeps_normals`, it has the normals too, without their map. It is never blended.
pc_pipeline_key pc_outline_key(const pc_draw_item *item, const pc_shader *shader, bool keeps_normals);
pc_pipeline_key pc_key_with_material(pc_pipeline_key key); // An outline's, with the material's plain values too.

uint32_t pc_key_arrays(pc_pipeline_key key); // A bit for each pc_mesh_array that it reads.
bool pc_key_is_unlit(pc_pipeline_key key);
bool pc_key_is_lightmapped(pc_pipeline_key key);
bool pc_key_shows_normals(pc_pipeline_key key);
bool pc_key_reads_material(pc_pipeline_key key);
bool pc_key_transmits(pc_pipeline_key key);
bool pc_key_is_layered(pc_pipeline_key key);

// The draw that a pass starts from can say how many taps its trilinear maps get, if they ask for no more than 1.
void pc_share_anisotropy(pc_draw *shared, uint32_t anisotropy);
uint32_t pc_shared_anisotropy(const pc_draw *shared);
// Inside a pass, this fills the material's share of a draw.
void pc_bind_material(pc_engine *engine, const pc_material_record *material, uint32_t anisotropy, pc_draw *draw);
pc_mapping_struct pc_map_mapping(const pc_map *map);
pc_sampling pc_map_sampling(const pc_map *map, uint32_t anisotropy);

// The layers' part in pc_material_features() and pc_bind_material(). (shade_layers.c)
uint64_t pc_layer_features(const pc_engine *engine, const pc_material_record *material);
void pc_bind_layers(pc_engine *engine, const pc_material_record *material, uint32_t anisotropy, pc_draw *draw);
