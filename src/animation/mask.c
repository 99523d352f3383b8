// Sets of a rig's joints.
#include "animation/animations.h"
#include "animation/rig.h"

#include <string.h>

const pc_mask_record *pc_mask_find(const pc_engine *engine, pc_mask mask, pc_error *err) {
    return pc_pool_find(&engine->animations->masks, mask.slot, mask.generation, err);
}

// Makes an empty mask, and returns its flags.
static bool *add_mask(pc_engine *engine, const pc_rig_record *rig, pc_mask *out, pc_error *err) {
    pc_mask handle = {0};
    bool *holds = pc_allocate_zeroed(&engine->context.allocator, rig->desc.joint_count, sizeof *holds, err);
    pc_mask_record *mask =
        holds ? pc_pool_add(&engine->animations->masks, &handle.slot, &handle.generation, err) : NULL;
    if (!mask) {
        pc_release(&engine->context.allocator, holds);
        return NULL;
    }
    *mask = (pc_mask_record){handle, rig, holds};
    *out = handle;
    return holds;
}

bool pc_mask_create(pc_engine *engine, pc_rig rig, const uint32_t *joints, uint32_t count, pc_mask *out,
                    pc_error *err) {
    *out = (pc_mask){0};
    const pc_rig_record *record = pc_rig_find(engine, rig, err);
    if (!record) return false;
    if (count && !joints) return pc_fail(err, PC_ERROR_ARGUMENT, "mask counts %u joints but has none", count);
    for (uint32_t i = 0; i < count; i++)
        if (joints[i] >= record->desc.joint_count)
            return pc_fail(err, PC_ERROR_ARGUMENT, "mask: there is no joint %u; the rig has %u", joints[i],
                           record->desc.joint_count);
    bool *holds = add_mask(engine, record, out, err);
    for (uint32_t i = 0; holds && i < count; i++) holds[joints[i]] = true;
    return holds;
}

bool pc_mask_from_branch(pc_engine *engine, pc_rig rig, const char *name, pc_mask *out, pc_error *err) {
    *out = (pc_mask){0};
    const pc_rig_record *record = pc_rig_find(engine, rig, err);
    if (!record) return false;
    if (!name) return pc_fail(err, PC_ERROR_ARGUMENT, "the joint's name is NULL");
    bool *holds = add_mask(engine, record, out, err), found = false;
    if (!holds) return false;
    for (uint32_t i = 0; i < record->desc.joint_count; i++) {
        const pc_joint *joint = &record->desc.joints[i];
        bool is_top = *name && strcmp(joint->name, name) == 0; // "" would match every joint that has no name.
        holds[i] = is_top || (joint->parent != PC_NONE && holds[joint->parent]);
        found |= is_top;
    }
    if (!found) pc_warn(&engine->context.warnings, "no joint is named \"%s\", so its mask is empty", name);
    return true;
}

void pc_mask_destroy(pc_engine *engine, pc_mask mask) {
    const pc_mask_record *record = pc_mask_find(engine, mask, NULL);
    if (!record) return;
    pc_release(&engine->context.allocator, record->holds);
    pc_pool_remove(&engine->animations->masks, mask.slot);
}
