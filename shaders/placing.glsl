// Where a mesh's vertex is: its morph targets move it, then its joints, its instance and its node. A vertex shader of
// any pass includes this, after vector.glsl, and src/render/placing.c feeds it. So its numbers are the same in all.

layout(constant_id = 5) const bool is_instanced = false;
layout(constant_id = 20) const bool is_skinned = false;
layout(constant_id = 21) const bool has_more_influences = false; // Than four.
layout(constant_id = 22) const bool is_morphed = false;
layout(constant_id = 23) const bool morphs_normals = false;
layout(constant_id = 24) const bool morphs_tangents = false;

layout(std140, set = 0, binding = 2) uniform Object {
    mat4 to_world;
    mat3 normal_to_world;
    float handedness;      // -1 where the node, its instances and its joints together mirror the mesh.
    float skin_handedness; // The same for most of the joints alone.
    int vertex_count;      // The length of a column of `motion`.
    int joints_start, last_joint;
    int first_influence_column, end_of_columns;
    int lists_start, list_length, list_step; // Of the active targets. The step is 0 if all instances share a list.
    int target_count, columns_per_target;
    mat4 skin_to_node; // For instances, which are placed in the node's space.
} object;

// Both are long lists of vectors. src/render/pose_store.h and src/scene/deform/motion.h say what is in them.
layout(set = 1, binding = 14) uniform highp sampler2D poses;
layout(set = 1, binding = 15) uniform highp sampler2DArray motion;

layout(location = 0) in vec3 in_position;
layout(location = 1) in vec3 in_normal;
layout(location = 2) in vec4 in_tangent;
layout(location = 6) in vec3 in_instance_x;
layout(location = 7) in vec3 in_instance_y;
layout(location = 8) in vec3 in_instance_z;
layout(location = 9) in vec3 in_instance_origin;
layout(location = 10) in vec4 in_joints; // The strongest four, in order. Normalised, as an integer input could not be left out.
layout(location = 11) in vec4 in_weights;

const int WIDTH_BITS = 11, LAYER_ROW_BITS = 8; // PC_LIST_WIDTH and PC_LIST_LAYER_ROWS.

vec4 pose_at(int i) { return texelFetch(poses, ivec2(i & ((1 << WIDTH_BITS) - 1), i >> WIDTH_BITS), 0); }

vec4 motion_at(int column) {
    int i = column * object.vertex_count + gl_VertexIndex, row = i >> WIDTH_BITS;
    ivec3 texel = ivec3(i & ((1 << WIDTH_BITS) - 1), row & ((1 << LAYER_ROW_BITS) - 1), row >> LAYER_ROW_BITS);
    return texelFetch(motion, texel, 0);
}

struct Vertex {
    vec3 position, normal;
    vec4 tangent;
};

// The cofactors keep normals square to an unevenly scaled surface. Their sign is in normal_to_world.
vec3 turn_normal(mat3 m, vec3 normal) {
    return mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])) * normal;
}

Vertex transformed(Vertex v, mat3 m, vec3 origin, bool with_normal, bool with_tangent) {
    v.position = m * v.position + origin;
    if (with_normal) v.normal = turn_normal(m, v.normal);
    if (with_tangent) v.tangent.xyz = m * v.tangent.xyz;
    return v;
}

Vertex morphed(Vertex v, bool with_normal, bool with_tangent) {
    int list = object.lists_start + gl_InstanceIndex * object.list_step;
    for (int i = 0; i < object.list_length; i++) {
        vec2 entry = pose_at(list + i).xy;
        int target = int(entry.x), column = target * object.columns_per_target;
        float weight = entry.y;
        if (weight == 0.0 || target >= object.target_count) break; // A list is in order, and ends in zeros.
        v.position += weight * motion_at(column).xyz;
        if (morphs_normals) {
            if (with_normal) v.normal += weight * motion_at(column + 1).xyz;
        }
        if (morphs_tangents) {
            if (with_tangent) v.tangent.xyz += weight * motion_at(column + object.columns_per_target - 1).xyz;
        }
    }
    return v;
}

// Its columns are the rows of the joint's matrix.
mat3x4 joint_rows(int joint, float weight) {
    int at = object.joints_start + 3 * min(joint, object.last_joint);
    return mat3x4(pose_at(at), pose_at(at + 1), pose_at(at + 2)) * weight;
}

// Most vertices have only one or two joints, and so do their neighbours.
mat3x4 sum_of_set(ivec4 joints, vec4 weights) {
    mat3x4 sum = joint_rows(joints.x, weights.x);
    if (weights.y > 0.0) sum += joint_rows(joints.y, weights.y);
    if (weights.z > 0.0) sum += joint_rows(joints.z, weights.z);
    if (weights.w > 0.0) sum += joint_rows(joints.w, weights.w);
    return sum;
}

Vertex skinned(Vertex v, bool with_normal, bool with_tangent) {
    mat3x4 rows = sum_of_set(ivec4(in_joints * 65535.0 + 0.5), in_weights);
    if (has_more_influences) {
        for (int column = object.first_influence_column; column < object.end_of_columns; column += 2) {
            vec4 weights = motion_at(column + 1);
            if (weights.x == 0.0) break;
            rows += sum_of_set(ivec4(motion_at(column)), weights);
        }
    }
    mat4x3 m = transpose(rows);
    v = transformed(v, mat3(m), m[3], with_normal, with_tangent);
    // Joints of the other hand than the rest show a triangle's back, whose whole frame is turned round for shading.
    if (with_tangent) {
        if (dot(m[0], cross(m[1], m[2])) * object.skin_handedness < 0.0) v.tangent.xyz = -v.tangent.xyz;
    }
    if (is_instanced)
        v = transformed(v, mat3(object.skin_to_node), object.skin_to_node[3].xyz, with_normal, with_tangent);
    return v;
}

// With the world's axes, and the camera as the origin. The arguments should be constants.
Vertex place_vertex(bool with_normal, bool with_tangent) {
    Vertex v = Vertex(in_position, vec3(0.0), vec4(0.0));
    if (with_normal) v.normal = in_normal;
    if (with_tangent) v.tangent = in_tangent;
    if (is_morphed) v = morphed(v, with_normal, with_tangent);
    if (is_skinned) v = skinned(v, with_normal, with_tangent);
    if (is_instanced) {
        mat3 axes = mat3(in_instance_x, in_instance_y, in_instance_z);
        v = transformed(v, axes, in_instance_origin, with_normal, with_tangent);
    }
    v.position = mat3(object.to_world) * v.position + object.to_world[3].xyz;
    if (with_normal) v.normal = unit(object.normal_to_world * v.normal);
    if (with_tangent) v.tangent = vec4(unit(mat3(object.to_world) * v.tangent.xyz), v.tangent.w * object.handedness);
    return v;
}

// For a pass that shades nothing. It reads neither normals nor tangents.
vec3 place_position() { return place_vertex(false, false).position; }
