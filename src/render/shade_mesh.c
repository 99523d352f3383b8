#include "render/shading.h"

#include "render/placing.h"

#include "layered_shader.h"
#include "shadow_only_shader.h"

#define FEATURE(name) (UINT64_C(1) << PC_MESH_CONSTANT_##name)
#define LAYER(name) (UINT64_C(1) << PC_LAYERED_CONSTANT_##name)
#define ALL_LAYERS (UINT64_MAX << PC_CONSTANT_IS_LAYERED)

// A pipeline key's state: a bit for each array that is read, then these.
enum {
    STATE_ARRAYS = (1 << PC_MESH_ARRAYS) - 1,
    STATE_MIRRORED = 1 << PC_MESH_ARRAYS,
    STATE_CULL_SHIFT = PC_MESH_ARRAYS + 1,
    STATE_TOPOLOGY_SHIFT = STATE_CULL_SHIFT + 2,
    STATE_IGNORES_MATERIAL = 1 << (STATE_TOPOLOGY_SHIFT + 2),
};

void pc_describe_mesh(uint32_t state, pc_pipeline_desc *desc) {
    pc_describe_placing(state & STATE_ARRAYS, desc);
    desc->topology = state >> STATE_TOPOLOGY_SHIFT & 3;
    desc->cull = state >> STATE_CULL_SHIFT & 3;
    desc->front_clockwise = !(state & STATE_MIRRORED); // Putting the top row first is itself a mirror.
    desc->depth_compare = PC_COMPARE_LESS_EQUAL;
    desc->depth_write = !desc->constants[PC_MESH_CONSTANT_IS_BLENDED];
    if (!desc->depth_write) desc->blend = pc_blend_over();
}

// As glTF asks, lines and points are lit only if they have normals, and bumped only if they have tangents too.
static uint64_t limit_to_topology(const pc_mesh_record *mesh, uint64_t features) {
    if (mesh->topology == PC_TOPOLOGY_TRIANGLES) return features;
    if (!mesh->has[PC_ARRAY_NORMALS]) features |= FEATURE(IS_UNLIT);
    if (!mesh->has[PC_ARRAY_TANGENTS]) features &= ~(FEATURE(HAS_NORMAL_MAP) | LAYER(HAS_COAT_BUMPS));
    return features & ~FEATURE(IS_DOUBLE_SIDED);
}

static pc_cull cull_of(const pc_draw_item *item) {
    if (item->backs_only) return PC_CULL_FRONT;
    return pc_item_shows_both_sides(item) && !item->fronts_only ? PC_CULL_NONE : PC_CULL_BACK;
}

pc_pipeline_key pc_shading_key(const pc_draw_item *item, uint64_t features, bool view_mirrors) {
    const uint64_t lighting = FEATURE(HAS_METALLIC_ROUGHNESS_MAP) | FEATURE(HAS_NORMAL_MAP) | FEATURE(HAS_OCCLUSION_MAP)
                              | FEATURE(HAS_PACKED_OCCLUSION) | FEATURE(HAS_LIGHTMAP) | FEATURE(SHOWS_NORMALS);
    const pc_mesh_record *mesh = item->mesh;
    if (item->is_two_handed) features |= FEATURE(IS_DOUBLE_SIDED);
    features = limit_to_topology(mesh, features);
    if (features & FEATURE(IS_UNLIT)) features &= ~(lighting | ALL_LAYERS);
    if (item->kind_data) features &= ~ALL_LAYERS; // A drawable has shaders of its own.
    if (pc_item_shows_only_shadows(item)) features = (features & ~(lighting | ALL_LAYERS)) | FEATURE(IS_BLENDED);

    bool reads[PC_MESH_ARRAYS] = {[PC_ARRAY_POSITIONS] = true, [PC_ARRAY_COLORS] = true};
    reads[PC_ARRAY_NORMALS] = !(features & FEATURE(IS_UNLIT));
    reads[PC_ARRAY_TANGENTS] =
        features & (FEATURE(HAS_NORMAL_MAP) | LAYER(HAS_COAT_BUMPS)) && mesh->has[PC_ARRAY_NORMALS];
    reads[PC_ARRAY_UV0] = reads[PC_ARRAY_UV1] = features & FEATURE(HAS_UVS);
    uint32_t state = (uint32_t)mesh->topology << STATE_TOPOLOGY_SHIFT | (uint32_t)cull_of(item) << STATE_CULL_SHIFT
                     | (item->mirrored != view_mirrors ? STATE_MIRRORED : 0);
    for (pc_mesh_array i = 0; i < PC_MESH_ARRAYS; i++) {
        reads[i] &= mesh->has[i];
        state |= (uint32_t)reads[i] << i;
    }
    features |= pc_feature(PC_MESH_CONSTANT_HAS_NORMALS, reads[PC_ARRAY_NORMALS])
                | pc_feature(PC_MESH_CONSTANT_HAS_TANGENTS, reads[PC_ARRAY_TANGENTS])
                | pc_feature(PC_MESH_CONSTANT_HAS_COLORS, reads[PC_ARRAY_COLORS])
                | pc_placing_features(item, state & STATE_ARRAYS);
    const pc_shader *shader = pc_item_shows_only_shadows(item) ? &pc_shadow_only_shader
                              : features & ALL_LAYERS          ? &pc_layered_shader
                                                               : &pc_mesh_shader;
    return (pc_pipeline_key){shader, features, state, pc_describe_mesh};
}

pc_pipeline_key pc_outline_key(const pc_draw_item *item, const pc_shader *shader, bool keeps_normals) {
    const uint64_t alpha = FEATURE(IS_MASKED) | FEATURE(HAS_UVS) | FEATURE(HAS_COLORS) | FEATURE(HAS_BASE_COLOR_MAP)
                           | FEATURE(HAS_SEPARATE_MAPPINGS);
    bool is_masked = item->key.features & FEATURE(IS_MASKED);
    uint32_t arrays = 1 << PC_ARRAY_POSITIONS | (keeps_normals ? 1 << PC_ARRAY_NORMALS : 0)
                      | (is_masked ? 1 << PC_ARRAY_UV0 | 1 << PC_ARRAY_UV1 | 1 << PC_ARRAY_COLORS : 0);
    arrays &= item->key.state;
    uint64_t kept = (is_masked ? alpha : 0) | (keeps_normals ? FEATURE(HAS_NORMALS) | FEATURE(IS_DOUBLE_SIDED) : 0);
    return (pc_pipeline_key){shader, (item->key.features & kept) | pc_placing_features(item, arrays),
                             (item->key.state & ~STATE_ARRAYS) | arrays | (is_masked ? 0 : STATE_IGNORES_MATERIAL),
                             pc_describe_mesh};
}

pc_pipeline_key pc_key_with_material(pc_pipeline_key key) {
    key.state &= ~(uint32_t)STATE_IGNORES_MATERIAL;
    return key;
}

uint32_t pc_key_arrays(pc_pipeline_key key) { return key.state & STATE_ARRAYS; }
bool pc_key_is_unlit(pc_pipeline_key key) { return key.features & FEATURE(IS_UNLIT); }
bool pc_key_is_lightmapped(pc_pipeline_key key) { return key.features & FEATURE(HAS_LIGHTMAP); }
bool pc_key_shows_normals(pc_pipeline_key key) { return key.features & FEATURE(SHOWS_NORMALS); }
bool pc_key_reads_material(pc_pipeline_key key) { return !(key.state & STATE_IGNORES_MATERIAL); }
bool pc_key_transmits(pc_pipeline_key key) { return key.features & LAYER(IS_TRANSMISSIVE); }
bool pc_key_is_layered(pc_pipeline_key key) { return key.features & ALL_LAYERS; }
