#include "render/shading.h"

#include "mesh_shader.h"

#define FEATURE(name) (1u << PC_MESH_CONSTANT_##name)

enum { INSTANCE_BUFFER = PC_MESH_ARRAYS };

// A pipeline key's state: a bit for each array that is read, then these.
enum {
    STATE_MIRRORED = 1 << PC_MESH_ARRAYS,
    STATE_CULL_SHIFT = PC_MESH_ARRAYS + 1,
    STATE_TOPOLOGY_SHIFT = STATE_CULL_SHIFT + 2,
};

static void describe_inputs(uint32_t state, pc_pipeline_desc *desc) {
    static const uint8_t locations[PC_MESH_ARRAYS] = {
        PC_MESH_ATTRIBUTE_IN_POSITION, PC_MESH_ATTRIBUTE_IN_NORMAL, PC_MESH_ATTRIBUTE_IN_TANGENT,
        PC_MESH_ATTRIBUTE_IN_UV0,      PC_MESH_ATTRIBUTE_IN_UV1,    PC_MESH_ATTRIBUTE_IN_COLOR,
    };
    for (pc_mesh_array i = 0; i < PC_MESH_ARRAYS; i++) {
        if (!(state >> i & 1)) continue;
        uint8_t width = (uint8_t)pc_mesh_array_width(i);
        desc->attributes[locations[i]] = (pc_vertex_attribute){width, PC_VERTEX_FLOAT, (uint8_t)i, 0};
        desc->streams[i].stride = width * sizeof(float);
    }
    if (!desc->constants[PC_MESH_CONSTANT_IS_INSTANCED]) return;
    desc->streams[INSTANCE_BUFFER] = (pc_vertex_stream){sizeof(pc_mat4), true};
    for (uint32_t column = 0; column < 4; column++)
        desc->attributes[PC_MESH_ATTRIBUTE_IN_INSTANCE_X + column] =
            (pc_vertex_attribute){3, PC_VERTEX_FLOAT, INSTANCE_BUFFER, column * sizeof(pc_vec4)};
}

static void describe(uint32_t state, pc_pipeline_desc *desc) {
    describe_inputs(state, desc);
    desc->topology = state >> STATE_TOPOLOGY_SHIFT;
    desc->cull = state >> STATE_CULL_SHIFT & 3;
    desc->front_clockwise = !(state & STATE_MIRRORED); // Putting the top row first is itself a mirror.
    desc->depth_compare = PC_COMPARE_LESS_EQUAL;
    desc->depth_write = !desc->constants[PC_MESH_CONSTANT_IS_BLENDED];
    if (!desc->depth_write) desc->blend = pc_blend_over();
}

// As glTF asks, lines and points are lit only if they have normals, and bumped only if they have tangents too.
static uint32_t limit_to_topology(const pc_mesh_record *mesh, uint32_t features) {
    if (mesh->topology == PC_TRIANGLES) return features;
    if (!mesh->has[PC_ARRAY_NORMALS]) features |= FEATURE(IS_UNLIT);
    if (!mesh->has[PC_ARRAY_TANGENTS]) features &= ~FEATURE(HAS_NORMAL_MAP);
    return features & ~FEATURE(IS_DOUBLE_SIDED);
}

static pc_cull cull_of(const pc_draw_item *item) {
    if (item->backs_only) return PC_CULL_FRONT;
    return item->material->desc.double_sided && !item->fronts_only ? PC_CULL_NONE : PC_CULL_BACK;
}

pc_pipeline_key pc_shading_key(const pc_draw_item *item, uint32_t features, bool view_mirrors) {
    const uint32_t lighting = FEATURE(HAS_METALLIC_ROUGHNESS_MAP) | FEATURE(HAS_NORMAL_MAP) | FEATURE(HAS_OCCLUSION_MAP)
                              | FEATURE(HAS_PACKED_OCCLUSION) | FEATURE(HAS_ENVIRONMENT) | FEATURE(HAS_LIGHTS);
    const pc_mesh_record *mesh = item->mesh;
    features = limit_to_topology(mesh, features);
    if (features & FEATURE(IS_UNLIT)) features &= ~lighting;

    bool reads[PC_MESH_ARRAYS] = {[PC_ARRAY_POSITIONS] = true, [PC_ARRAY_COLORS] = true};
    reads[PC_ARRAY_NORMALS] = !(features & FEATURE(IS_UNLIT));
    reads[PC_ARRAY_TANGENTS] = features & FEATURE(HAS_NORMAL_MAP) && mesh->has[PC_ARRAY_NORMALS];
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
                | pc_feature(PC_MESH_CONSTANT_IS_INSTANCED, pc_node_instances(item->node));
    return (pc_pipeline_key){&pc_mesh_shader, features, state, describe};
}

// The cofactors turn normals as the inverse transpose does, and exist even for a node that is squashed flat. They
// have the determinant's sign, which `handedness` undoes. Their size does not matter, so it is kept near 1.
static void set_normal_matrix(pc_object_block *block) {
    pc_vec3 axes[3];
    float longest = 0;
    for (int i = 0; i < 3; i++) longest = pc_max(pc_vec3_length(pc_mat4_column(&block->to_world, i)), longest);
    for (int i = 0; i < 3; i++)
        axes[i] = pc_vec3_scale(pc_mat4_column(&block->to_world, i), longest > 0 ? 1 / longest : 0);
    for (int i = 0; i < 3; i++) {
        pc_vec3 column = pc_vec3_scale(pc_vec3_cross(axes[(i + 1) % 3], axes[(i + 2) % 3]), block->handedness);
        block->normal_to_world[i] = (pc_vec4){column.x, column.y, column.z, 0};
    }
}

void pc_bind_item(pc_device *device, const pc_draw_item *item, pc_vec3 eye_position, pc_draw *draw) {
    pc_object_block block = {.to_world = item->node->world, .handedness = item->mirrored ? -1 : 1};
    block.to_world.m[12] -= eye_position.x;
    block.to_world.m[13] -= eye_position.y;
    block.to_world.m[14] -= eye_position.z;
    set_normal_matrix(&block);
    draw->uniforms[PC_MESH_BLOCK_OBJECT] = pc_device_push_uniforms(device, &block, sizeof block);

    const pc_mesh_record *mesh = item->mesh;
    for (pc_mesh_array i = 0; i < PC_MESH_ARRAYS; i++)
        draw->vertices[i].buffer = item->key.state >> i & 1 ? mesh->arrays[i].buffer : NULL;
    const pc_instances *instances = pc_node_instances(item->node);
    draw->vertices[INSTANCE_BUFFER].buffer = instances ? instances->stream.buffer : NULL;
    draw->vertices[INSTANCE_BUFFER].offset = item->first_instance * sizeof(pc_mat4);
    draw->pipeline = item->pipeline;
    draw->indices = mesh->indexed ? mesh->indices.buffer : NULL;
    draw->count = mesh->count;
    draw->instance_count = item->instance_count;
}
