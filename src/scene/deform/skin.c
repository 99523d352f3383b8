// Skins: which nodes are joints, and the matrices that they give.
#include "scene/deform/deformation.h"

enum { MAX_JOINTS = 65536 };

pc_skin_desc pc_skin_defaults(void) { return (pc_skin_desc){.stamp = PC_STAMP}; }

static bool check_skin(const pc_engine *engine, const pc_node_record *node, const pc_skin_desc *desc, pc_error *err) {
    if (!pc_check_stamp(desc->stamp, "skin", err)
        || !pc_check_range(desc->joint_count, 1, MAX_JOINTS, "skin joint_count", err))
        return false;
    if (!desc->joints) return pc_fail(err, PC_ERROR_ARGUMENT, "skin counts %u joints but has none", desc->joint_count);
    for (uint32_t i = 0; i < desc->joint_count; i++) {
        const pc_node_record *joint = pc_node_lookup(engine, desc->joints[i], err);
        if (!joint || (desc->inverse_binds && !pc_check_affine(&desc->inverse_binds[i], err)))
            return pc_fail_within(err, "skin joint %u", i);
        if (joint->scene != node->scene) return pc_fail(err, PC_ERROR_ARGUMENT, "skin joint %u is in another scene", i);
    }
    return true;
}

static pc_mat4 inverse_bind_of(const pc_skin_desc *desc, uint32_t joint) {
    return desc->inverse_binds ? desc->inverse_binds[joint] : pc_mat4_identity();
}

static bool matches(const pc_engine *engine, const pc_skin *skin, const pc_skin_desc *desc) {
    if (skin->joint_count != desc->joint_count) return false;
    for (uint32_t i = 0; i < skin->joint_count; i++) {
        if (skin->joints[i].node != pc_node_lookup(engine, desc->joints[i], NULL)) return false;
        pc_mat4 wanted = inverse_bind_of(desc, i);
        if (!pc_mat4_same(&skin->joints[i].inverse_bind, &wanted)) return false;
    }
    return true;
}

static pc_skin *find_skin(const pc_engine *engine, const pc_skin_desc *desc) {
    for (const pc_skin_joint *joint = pc_node_lookup(engine, desc->joints[0], NULL)->joints; joint; joint = joint->next)
        if (joint == joint->skin->joints && matches(engine, joint->skin, desc)) return joint->skin;
    return NULL;
}

static void link_joint(pc_skin_joint *joint) {
    joint->link = &joint->node->joints;
    joint->next = *joint->link;
    if (joint->next) joint->next->link = &joint->next;
    *joint->link = joint;
}

static void unlink_joint(pc_skin_joint *joint) {
    *joint->link = joint->next;
    if (joint->next) joint->next->link = joint->link;
    joint->node = NULL;
}

// One block holds the skin, its joints and its matrices.
static pc_skin *make_skin(pc_engine *engine, pc_scene_record *scene, const pc_skin_desc *desc, pc_error *err) {
    const pc_allocator *allocator = &engine->context.allocator;
    if (!pc_array_reserve(allocator, &scene->moved_skins, scene->skin_count + 1, err)) return NULL;
    size_t size = sizeof(pc_skin) + desc->joint_count * (sizeof(pc_skin_joint) + sizeof(pc_joint_matrix));
    pc_skin *skin = pc_allocate_zeroed(allocator, 1, size, err);
    if (!skin) return NULL;
    scene->skin_count++;
    skin->joint_count = desc->joint_count;
    skin->joints = (pc_skin_joint *)(skin + 1);
    skin->matrices = (pc_joint_matrix *)(skin->joints + skin->joint_count);
    for (uint32_t i = 0; i < skin->joint_count; i++) {
        pc_node_record *node = pc_node_lookup(engine, desc->joints[i], NULL);
        skin->joints[i] = (pc_skin_joint){.node = node, .skin = skin, .inverse_bind = inverse_bind_of(desc, i)};
        link_joint(&skin->joints[i]);
    }
    return skin;
}

void pc_skin_take_off(pc_engine *engine, pc_deformation *wearer) {
    pc_skin *skin = wearer->skin;
    if (!skin) return;
    wearer->skin = NULL;
    *wearer->wearer_link = wearer->next_wearer;
    if (wearer->next_wearer) wearer->next_wearer->wearer_link = wearer->wearer_link;
    if (skin->wearers) return;
    for (uint32_t i = 0; i < skin->joint_count; i++)
        if (skin->joints[i].node) unlink_joint(&skin->joints[i]);
    wearer->node->scene->skin_count--;
    pc_release(&engine->context.allocator, skin);
}

static void put_on(pc_deformation *wearer, pc_skin *skin) {
    wearer->skin = skin;
    wearer->wearer_link = &skin->wearers;
    wearer->next_wearer = skin->wearers;
    if (skin->wearers) skin->wearers->wearer_link = &wearer->next_wearer;
    skin->wearers = wearer;
}

bool pc_node_set_skin(pc_engine *engine, pc_node node, const pc_skin_desc *skin, pc_error *err) {
    pc_node_record *record = pc_node_lookup(engine, node, err);
    if (!record || (skin && !check_skin(engine, record, skin, err))) return false;
    if (!skin && !record->deformation) return true;
    pc_deformation *wearer = pc_deformation_of(engine, record, err);
    if (!wearer) return false;
    pc_node_mark_changed(record);
    pc_skin *worn = skin ? find_skin(engine, skin) : NULL;
    if (skin && !worn) worn = make_skin(engine, record->scene, skin, err);
    if (skin && !worn) return false;
    if (worn == wearer->skin) return true;
    pc_skin_take_off(engine, wearer);
    if (worn) put_on(wearer, worn);
    return true;
}

// ---- Matrices

// A node's world matrix, but from `anchor`. Its exact origin keeps the joints of a far figure from trembling.
static pc_mat4 from_anchor(const pc_node_record *node, pc_vec3 anchor) {
    pc_mat4 matrix = node->world;
    matrix.m[12] = (float)(node->origin[0] - anchor.x);
    matrix.m[13] = (float)(node->origin[1] - anchor.y);
    matrix.m[14] = (float)(node->origin[2] - anchor.z);
    return matrix;
}

static void pose_joint(const pc_skin_joint *joint) {
    pc_skin *skin = joint->skin;
    pc_mat4 placed = from_anchor(joint->node, skin->anchor), matrix = pc_mat4_multiply(&placed, &joint->inverse_bind);
    const float *m = matrix.m;
    for (int row = 0; row < 3; row++)
        skin->matrices[joint - skin->joints].rows[row] = (pc_vec4){m[row], m[4 + row], m[8 + row], m[12 + row]};
}

void pc_skin_pose(pc_skin *skin) {
    pc_vec3 old_anchor = skin->anchor;
    const pc_node_record *first = skin->joints[0].node;
    if (first && pc_vec3_is_finite(pc_mat4_column(&first->world, 3))) skin->anchor = pc_mat4_column(&first->world, 3);
    pc_vec3 back = pc_vec3_subtract(old_anchor, skin->anchor);
    for (uint32_t i = 0; i < skin->joint_count; i++) {
        pc_vec4 *rows = skin->matrices[i].rows;
        if (skin->joints[i].node) {
            pose_joint(&skin->joints[i]);
        } else {
            rows[0].w += back.x;
            rows[1].w += back.y;
            rows[2].w += back.z;
        }
    }
    skin->version++;
}

// Leaves a joint's matrix where its node last stood, though the scene was not updated since.
static void catch_up(pc_node_record *node, const pc_skin_joint *joint) {
    if (joint->skin->version && node->placed_version == node->version) return;
    for (int axis = 0; axis < 3; axis++) node->origin[axis] = node->world.m[12 + axis];
    pose_joint(joint);
    if (joint->skin->version) joint->skin->version++;
    for (pc_deformation *wearer = joint->skin->wearers; wearer; wearer = wearer->next_wearer)
        if (!wearer->node->link_to_changed) pc_node_mark_changed(wearer->node);
}

void pc_node_release_joints(pc_node_record *node) {
    if (node->joints) pc_node_refresh(node);
    for (pc_skin_joint *joint = node->joints; joint; joint = joint->next) {
        catch_up(node, joint);
        unlink_joint(joint);
    }
}

pc_mat4 pc_skin_matrix(const pc_skin *skin, uint32_t joint) {
    const pc_vec4 *r = skin->matrices[pc_min_u32(joint, skin->joint_count - 1)].rows;
    return (pc_mat4){
        {r[0].x, r[1].x, r[2].x, 0, r[0].y, r[1].y, r[2].y, 0, r[0].z, r[1].z, r[2].z, 0, r[0].w, r[1].w, r[2].w, 1}};
}

pc_mat4 pc_skin_to_world(const pc_skin *skin) {
    return (pc_mat4){{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, skin->anchor.x, skin->anchor.y, skin->anchor.z, 1}};
}

pc_mat4 pc_skin_to_node(const pc_skin *skin, const pc_node_record *node) {
    pc_mat4 to_skin = from_anchor(node, skin->anchor), to_node;
    pc_mat4_invert(&to_skin, &to_node);
    return to_node;
}
