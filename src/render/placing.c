#include "render/placing.h"

#include "frame/frames.h"
#include "render/drawables.h"
#include "render/renderer.h"

#include "mesh_shader.h" // For the numbers of placing.glsl, which are the same in every shader.

enum { INSTANCE_BUFFER = PC_MESH_ARRAYS, INFLUENCE_BUFFER };

uint64_t pc_placing_features(const pc_draw_item *item, uint32_t arrays) {
    if (item->kind_data) return pc_feature(PC_CONSTANT_HAS_RECORDS, item->records);
    uint64_t features = pc_feature(PC_MESH_CONSTANT_IS_INSTANCED, pc_node_instances(item->node));
    const pc_mesh_motion *motion = &item->mesh->motion;
    if (pc_skin_of(item->node, item->mesh))
        features |= pc_feature(PC_MESH_CONSTANT_IS_SKINNED, true)
                    | pc_feature(PC_MESH_CONSTANT_HAS_MORE_INFLUENCES, motion->set_count > 1);
    if (pc_morph_of(item->node, item->mesh))
        features |=
            pc_feature(PC_MESH_CONSTANT_IS_MORPHED, true)
            | pc_feature(PC_MESH_CONSTANT_MORPHS_NORMALS, motion->moves_normals && arrays >> PC_ARRAY_NORMALS & 1)
            | pc_feature(PC_MESH_CONSTANT_MORPHS_TANGENTS, motion->moves_tangents && arrays >> PC_ARRAY_TANGENTS & 1);
    return features;
}

static void describe_instances(pc_pipeline_desc *desc) {
    desc->streams[INSTANCE_BUFFER] = (pc_vertex_stream){sizeof(pc_mat4), true};
    for (uint32_t column = 0; column < 4; column++)
        desc->attributes[PC_MESH_ATTRIBUTE_IN_INSTANCE_X + column] =
            (pc_vertex_attribute){3, PC_VERTEX_FLOAT, INSTANCE_BUFFER, column * sizeof(pc_vec4)};
}

static void describe_records(pc_pipeline_desc *desc) {
    desc->streams[INSTANCE_BUFFER] = (pc_vertex_stream){sizeof(pc_instance_record), true};
    desc->attributes[PC_MESH_ATTRIBUTE_IN_INSTANCE_X] = (pc_vertex_attribute){4, PC_VERTEX_FLOAT, INSTANCE_BUFFER, 0};
    desc->attributes[PC_MESH_ATTRIBUTE_IN_INSTANCE_Y] =
        (pc_vertex_attribute){4, PC_VERTEX_UNORM16, INSTANCE_BUFFER, offsetof(pc_instance_record, traits)};
}

static void describe_influences(pc_pipeline_desc *desc) {
    desc->streams[INFLUENCE_BUFFER].stride = sizeof(pc_influences);
    desc->attributes[PC_MESH_ATTRIBUTE_IN_JOINTS] =
        (pc_vertex_attribute){4, PC_VERTEX_UNORM16, INFLUENCE_BUFFER, offsetof(pc_influences, joints)};
    desc->attributes[PC_MESH_ATTRIBUTE_IN_WEIGHTS] =
        (pc_vertex_attribute){4, PC_VERTEX_FLOAT, INFLUENCE_BUFFER, offsetof(pc_influences, weights)};
}

void pc_describe_placing(uint32_t arrays, pc_pipeline_desc *desc) {
    static const uint8_t locations[PC_MESH_ARRAYS] = {
        PC_MESH_ATTRIBUTE_IN_POSITION, PC_MESH_ATTRIBUTE_IN_NORMAL, PC_MESH_ATTRIBUTE_IN_TANGENT,
        PC_MESH_ATTRIBUTE_IN_UV0,      PC_MESH_ATTRIBUTE_IN_UV1,    PC_MESH_ATTRIBUTE_IN_COLOR,
    };
    for (pc_mesh_array i = 0; i < PC_MESH_ARRAYS; i++) {
        if (!(arrays >> i & 1)) continue;
        uint8_t width = (uint8_t)pc_mesh_array_width(i);
        desc->attributes[locations[i]] = (pc_vertex_attribute){width, PC_VERTEX_FLOAT, (uint8_t)i, 0};
        desc->streams[i].stride = width * sizeof(float);
    }
    if (desc->constants[PC_MESH_CONSTANT_IS_INSTANCED]) describe_instances(desc);
    if (desc->constants[PC_CONSTANT_HAS_RECORDS]) describe_records(desc);
    if (desc->constants[PC_MESH_CONSTANT_IS_SKINNED]) describe_influences(desc);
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
        block->normal_to_world[i] = pc_vec4_of_vec3(column, 0);
    }
}

static void set_skin(pc_object_block *block, const pc_draw_item *item, const pc_skin *skin) {
    const pc_mesh_motion *motion = &item->mesh->motion;
    if (pc_node_instances(item->node))
        block->skin_to_node = pc_skin_to_node(skin, item->node);
    else
        block->to_world = pc_skin_to_world(skin);
    block->skin_handedness = item->mirrored != item->instances_mirror ? -1 : 1;
    block->joints_start = (int32_t)skin->slot.start;
    block->last_joint = (int32_t)skin->joint_count - 1;
    block->first_influence_column = (int32_t)(pc_columns_per_target(motion) * motion->targets.count);
    block->end_of_columns = block->first_influence_column + 2 * (int32_t)(motion->set_count - 1);
}

static void set_morph(pc_object_block *block, const pc_draw_item *item, const pc_morph *morph) {
    block->list_length = (int32_t)morph->list_length;
    block->list_step = morph->lists_are_per_instance ? block->list_length : 0;
    block->lists_start = (int32_t)morph->slot.start + (int32_t)item->first_instance * block->list_step;
    block->target_count = (int32_t)item->mesh->motion.targets.count;
    block->columns_per_target = (int32_t)pc_columns_per_target(&item->mesh->motion);
}

static pc_uniforms push_object(pc_device *device, const pc_draw_item *item, pc_vec3 origin) {
    const pc_skin *skin = pc_skin_of(item->node, item->mesh);
    const pc_morph *morph = pc_morph_of(item->node, item->mesh);
    pc_object_block block = {.to_world = item->node->world,
                             .handedness = item->mirrored ? -1 : 1,
                             .vertex_count = (int32_t)item->mesh->positions.count};
    if (skin) set_skin(&block, item, skin);
    if (morph) set_morph(&block, item, morph);
    block.to_world.m[12] -= origin.x;
    block.to_world.m[13] -= origin.y;
    block.to_world.m[14] -= origin.z;
    set_normal_matrix(&block);
    return pc_device_push_uniforms(device, &block, sizeof block);
}

static pc_texture_binding list_binding(pc_device_texture *texture) {
    return pc_clamped_binding(texture, PC_FILTER_NEAREST, PC_MIP_NONE);
}

void pc_bind_placing(pc_engine *engine, const pc_draw_item *item, uint32_t arrays, pc_vec3 origin, pc_draw *draw) {
    const pc_mesh_record *mesh = item->mesh;
    bool is_skinned = pc_skin_of(item->node, mesh), is_posed = is_skinned || pc_morph_of(item->node, mesh);
    draw->uniforms[PC_MESH_BLOCK_OBJECT] = push_object(engine->device, item, origin);
    draw->textures[PC_MESH_SAMPLER_POSES] = list_binding(is_posed ? engine->renderer->poses.texture : NULL);
    draw->textures[PC_MESH_SAMPLER_MOTION] = list_binding(is_posed ? mesh->motion.texture : NULL);

    for (pc_mesh_array i = 0; i < PC_MESH_ARRAYS; i++)
        draw->vertices[i].buffer = arrays >> i & 1 ? mesh->arrays[i].buffer : NULL;
    const pc_instances *instances = pc_node_instances(item->node);
    draw->vertices[INSTANCE_BUFFER].buffer = instances ? instances->stream.buffer : NULL;
    draw->vertices[INSTANCE_BUFFER].offset = item->first_instance * sizeof(pc_mat4);
    if (item->records)
        draw->vertices[INSTANCE_BUFFER] =
            (pc_vertex_binding){item->records, item->first_instance * sizeof(pc_instance_record)};
    draw->vertices[INFLUENCE_BUFFER].buffer = is_skinned ? mesh->motion.first_set.buffer : NULL;
    draw->indices = item->indices;
    draw->count = item->corner_count;
    draw->instance_count = item->instance_count;
}
