#include "scene/deform/motion.h"

#include "base/context.h"

#include <float.h>
#include <string.h>

enum { MAX_SETS = 64, MAX_TARGETS = 65536 };

static bool check_influences(const pc_mesh_desc *desc, pc_error *err) {
    if (!pc_check_range(desc->influence_sets, 0, MAX_SETS, "mesh influence_sets", err)) return false;
    if (desc->influence_sets && !desc->influences)
        return pc_fail(err, PC_ERROR_ARGUMENT, "mesh counts %u sets of influences but has none", desc->influence_sets);
    if (desc->influences && !desc->influence_sets)
        return pc_fail(err, PC_ERROR_ARGUMENT, "mesh has influences, but its influence_sets is 0");
    for (size_t i = 0; i < (size_t)desc->vertex_count * desc->influence_sets; i++)
        for (int k = 0; k < 4; k++)
            if (!pc_check_range(desc->influences[i].weights[k], 0, FLT_MAX, "joint weight", err))
                return pc_fail_within(err, "mesh vertex %zu", i / desc->influence_sets);
    return true;
}

static bool check_shifts(const pc_vec3 *shifts, uint32_t count, const char *what, pc_error *err) {
    for (uint32_t i = 0; shifts && i < count; i++)
        if (!pc_vec3_is_finite(shifts[i])) return pc_fail(err, PC_ERROR_ARGUMENT, "%s %u is not finite", what, i);
    return true;
}

bool pc_check_motion(const pc_mesh_desc *desc, pc_error *err) {
    if (!check_influences(desc, err) || !pc_check_range(desc->target_count, 0, MAX_TARGETS, "mesh target_count", err))
        return false;
    if (desc->target_count && !desc->targets)
        return pc_fail(err, PC_ERROR_ARGUMENT, "mesh counts %u targets but has none", desc->target_count);
    for (uint32_t i = 0; i < desc->target_count; i++) {
        const pc_morph_target *target = &desc->targets[i];
        if (!pc_check_range(target->rest_weight, -FLT_MAX, FLT_MAX, "rest_weight", err)
            || !check_shifts(target->positions, desc->vertex_count, "position", err)
            || !check_shifts(target->normals, desc->vertex_count, "normal", err)
            || !check_shifts(target->tangents, desc->vertex_count, "tangent", err))
            return pc_fail_within(err, "mesh target %u", i);
    }
    return true;
}

// ---- Influences

typedef struct influence {
    uint16_t joint;
    float weight;
} influence;

// Puts a vertex's influences strongest first, adding up to 1, and returns how many have any weight.
static uint32_t rank_influences(const pc_influences *sets, uint32_t set_count, influence *ranked) {
    uint32_t count = 0;
    double sum = 0;
    for (uint32_t i = 0; i < 4 * set_count; i++) {
        influence next = {sets[i / 4].joints[i % 4], sets[i / 4].weights[i % 4]};
        if (next.weight == 0) continue;
        uint32_t place = count++;
        for (; place > 0 && ranked[place - 1].weight < next.weight; place--) ranked[place] = ranked[place - 1];
        ranked[place] = next;
        sum += next.weight;
    }
    for (uint32_t i = 0; i < count; i++) ranked[i].weight = (float)(ranked[i].weight / sum);
    if (!count) ranked[count++] = (influence){sets[0].joints[0], 1};
    return count;
}

// Returns the number of joints up to the last that is used. Sets that no vertex needs are dropped.
static uint32_t copy_influences(pc_mesh_motion *motion, const pc_mesh_desc *desc) {
    uint32_t joint_count = 0;
    memset(motion->influences.items, 0, (size_t)desc->vertex_count * desc->influence_sets * sizeof(pc_influences));
    for (size_t vertex = 0; vertex < desc->vertex_count; vertex++) {
        influence ranked[4 * MAX_SETS];
        uint32_t count =
            rank_influences(&desc->influences[vertex * desc->influence_sets], desc->influence_sets, ranked);
        motion->set_count = pc_max_u32(motion->set_count, (count + 3) / 4);
        for (size_t i = 0; i < count; i++) {
            pc_influences *set = &motion->influences.items[i / 4 * desc->vertex_count + vertex];
            set->joints[i % 4] = ranked[i].joint;
            set->weights[i % 4] = ranked[i].weight;
            joint_count = pc_max_u32(joint_count, ranked[i].joint + 1u);
        }
    }
    return joint_count;
}

static void measure_joints(pc_mesh_motion *motion, const pc_mesh_desc *desc, uint32_t joint_count) {
    pc_joint_box *boxes = motion->joint_boxes.items;
    for (uint32_t joint = 0; joint < joint_count; joint++) boxes[joint] = (pc_joint_box){pc_bounds_empty(), joint};
    for (size_t set = 0; set < motion->set_count; set++)
        for (uint32_t i = 0; i < pc_corners_of(desc); i++) {
            uint32_t vertex = pc_corner_at(desc, i);
            const pc_influences *four = &motion->influences.items[set * desc->vertex_count + vertex];
            for (int k = 0; k < 4 && four->weights[k] > 0; k++)
                boxes[four->joints[k]].bounds = pc_bounds_with(boxes[four->joints[k]].bounds, desc->positions[vertex]);
        }
    for (uint32_t joint = 0; joint < joint_count; joint++)
        if (!pc_bounds_is_empty(boxes[joint].bounds)) boxes[motion->joint_boxes.count++] = boxes[joint];
}

static bool store_influences(const pc_allocator *allocator, pc_mesh_motion *motion, const pc_mesh_desc *desc,
                             pc_error *err) {
    if (!desc->influence_sets) return true;
    if (!pc_array_reserve(allocator, &motion->influences, (size_t)desc->vertex_count * desc->influence_sets, err))
        return false;
    uint32_t joint_count = copy_influences(motion, desc);
    if (!pc_array_reserve(allocator, &motion->joint_boxes, joint_count, err)) return false;
    measure_joints(motion, desc, joint_count);
    return true;
}

// ---- Targets

static void measure_target(pc_target_record *target, const pc_vec3 *shifts, const pc_mesh_desc *desc) {
    target->shift = target->arrival = pc_bounds_empty();
    for (uint32_t i = 0; i < pc_corners_of(desc); i++) {
        uint32_t vertex = pc_corner_at(desc, i);
        target->shift = pc_bounds_with(target->shift, shifts[vertex]);
        target->arrival = pc_bounds_with(target->arrival, pc_vec3_add(desc->positions[vertex], shifts[vertex]));
    }
}

static void measure_most_shift(pc_mesh_motion *motion, uint32_t vertex_count) {
    motion->most_shift = (pc_bounds){0};
    for (uint32_t vertex = 0; vertex < vertex_count; vertex++) {
        pc_bounds sum = {0};
        for (size_t i = 0; i < motion->targets.count; i++) {
            pc_bounds one = pc_bounds_with((pc_bounds){0}, motion->shifts.items[i * vertex_count + vertex]);
            sum = (pc_bounds){pc_vec3_add(sum.min, one.min), pc_vec3_add(sum.max, one.max)};
        }
        motion->most_shift = pc_bounds_union(motion->most_shift, sum);
    }
}

static bool store_name(const pc_allocator *allocator, pc_mesh_motion *motion, const char *name, pc_error *err) {
    size_t size = strlen(name) + 1;
    if (!pc_array_reserve(allocator, &motion->names, motion->names.count + size, err)) return false;
    memcpy(&motion->names.items[motion->names.count], name, size);
    motion->names.count += size;
    return true;
}

static bool store_targets(const pc_allocator *allocator, pc_mesh_motion *motion, const pc_mesh_desc *desc,
                          pc_error *err) {
    if (!desc->target_count) return true;
    if (!pc_array_reserve(allocator, &motion->targets, desc->target_count, err)
        || !pc_array_reserve(allocator, &motion->shifts, (size_t)desc->target_count * desc->vertex_count, err))
        return false;
    for (size_t i = 0; i < desc->target_count; i++) {
        const pc_morph_target *given = &desc->targets[i];
        pc_target_record *target = &motion->targets.items[motion->targets.count++];
        *target = (pc_target_record){.name = motion->names.count, .rest_weight = given->rest_weight};
        if (!store_name(allocator, motion, given->name ? given->name : "", err)) return false;
        pc_vec3 *shifts = &motion->shifts.items[i * desc->vertex_count];
        for (uint32_t v = 0; v < desc->vertex_count; v++)
            shifts[v] = given->positions ? given->positions[v] : (pc_vec3){0};
        measure_target(target, shifts, desc);
        motion->moves_normals |= given->normals && desc->normals;
        motion->moves_tangents |= given->tangents && desc->tangents;
    }
    measure_most_shift(motion, desc->vertex_count);
    return true;
}

static void make_rigid(pc_mesh_motion *motion) {
    motion->set_count = 0;
    motion->joint_boxes.count = motion->targets.count = motion->names.count = 0;
    motion->moves_normals = motion->moves_tangents = false;
}

bool pc_motion_store(pc_engine *engine, pc_mesh_motion *motion, const pc_mesh_desc *desc, pc_error *err) {
    const pc_allocator *allocator = &engine->context.allocator;
    make_rigid(motion);
    bool ok = store_influences(allocator, motion, desc, err) && store_targets(allocator, motion, desc, err)
              && pc_motion_upload(engine, motion, desc, err);
    if (!ok) make_rigid(motion);
    return ok;
}

void pc_motion_release(pc_engine *engine, pc_mesh_motion *motion) {
    void *blocks[] = {motion->influences.items, motion->joint_boxes.items, motion->targets.items,
                      motion->names.items,      motion->shifts.items,      motion->row.items};
    for (size_t i = 0; i < PC_COUNT_OF(blocks); i++) pc_release(&engine->context.allocator, blocks[i]);
    pc_stream_release(engine->device, &motion->first_set);
    pc_device_destroy_texture(engine->device, motion->texture);
}
