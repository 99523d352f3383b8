// What nodes carry: parts, instances, lights and cameras.
#include "scene/camera.h"
#include "scene/deform.h"
#include "scene/light.h"
#include "scene/material.h"
#include "scene/probe.h"

#include <string.h>

static void release_parts(pc_engine *engine, pc_node_record *node) {
    if (node->parts != &node->only_part) pc_release(&engine->context.allocator, node->parts);
}

static bool has_meshes_of(const pc_node_record *node, const pc_part *parts, uint32_t count) {
    for (uint32_t i = 0; i < count && i < node->part_count; i++)
        if (node->parts[i].mesh.slot != parts[i].mesh.slot
            || node->parts[i].mesh.generation != parts[i].mesh.generation)
            return false;
    return count == node->part_count;
}

bool pc_node_set_parts(pc_engine *engine, pc_node node, const pc_part *parts, uint32_t count, pc_error *err) {
    pc_node_record *record = pc_node_lookup(engine, node, err);
    if (!record) return false;
    if (count && !parts) return pc_fail(err, PC_ERROR_ARGUMENT, "node counts %u parts but has none", count);
    for (uint32_t i = 0; i < count; i++)
        if (!pc_mesh_find(engine, parts[i].mesh, err)
            || (parts[i].material.generation && !pc_material_find(engine, parts[i].material, err)))
            return pc_fail_within(err, "node part %u", i);
    bool meshes_change = !has_meshes_of(record, parts, count);
    if (count > record->part_capacity) {
        pc_part *grown = pc_allocate(&engine->context.allocator, count, sizeof *grown, err);
        if (!grown) return false;
        release_parts(engine, record);
        record->parts = grown;
        record->part_capacity = count;
    }
    if (count) memmove(record->parts, parts, count * sizeof *parts); // They may be the node's own.
    record->part_count = count;
    record->content_is_stale = true;
    pc_node_mark_changed(record);
    return pc_node_fit_weights(engine, record, meshes_change, err);
}

static void unlist_stepped(pc_node_record *node) {
    pc_drawable **link = &node->scene->stepped;
    while (*link && *link != node->drawable) link = &(*link)->next_stepped;
    if (*link) *link = (*link)->next_stepped;
}

void pc_node_set_drawable(pc_node_record *node, pc_drawable *drawable) {
    unlist_stepped(node);
    if (drawable && drawable->step) {
        drawable->next_stepped = node->scene->stepped;
        node->scene->stepped = drawable;
    }
    node->drawable = drawable;
    node->content_is_stale = true;
    pc_node_mark_changed(node);
}

static bool store_instances(pc_engine *engine, pc_instances *instances, const pc_mat4 *matrices, uint32_t count,
                            pc_error *err) {
    const pc_allocator *allocator = &engine->context.allocator;
    if (!pc_array_reserve(allocator, &instances->matrices, count, err)
        || !pc_array_reserve(allocator, &instances->numbers, count, err))
        return false;
    uint32_t mirrored_count = 0;
    for (uint32_t i = 0; i < count; i++) mirrored_count += pc_mat4_mirrors(&matrices[i]);
    uint32_t next[2] = {0, count - mirrored_count};
    instances->largest_scale = 0;
    for (uint32_t i = 0; i < count; i++) {
        instances->largest_scale = pc_max(instances->largest_scale, pc_largest_scale(&matrices[i]));
        uint32_t place = next[pc_mat4_mirrors(&matrices[i])]++;
        instances->matrices.items[place] = matrices[i];
        instances->numbers.items[place] = i;
    }

    const pc_buffer_desc buffer = {.size = count * sizeof(pc_mat4), .dynamic = true, .data = instances->matrices.items};
    bool ok = pc_stream_write(engine->device, &instances->stream, buffer, err);
    instances->matrices.count = ok ? count : 0;
    instances->mirrored_count = ok ? mirrored_count : 0;
    instances->enabled = true;
    return ok;
}

static bool has_instances(const pc_node_record *node, const pc_mat4 *matrices, uint32_t count) {
    const pc_instances *kept = pc_node_instances(node);
    if (!kept || !matrices) return !kept && !matrices;
    if (kept->matrices.count != count) return false;
    for (uint32_t place = 0; place < count; place++)
        if (!pc_mat4_same(&kept->matrices.items[place], &matrices[kept->numbers.items[place]])) return false;
    return true;
}

bool pc_node_set_instances(pc_engine *engine, pc_node node, const pc_mat4 *matrices, uint32_t count, pc_error *err) {
    pc_node_record *record = pc_node_lookup(engine, node, err);
    if (!record) return false;
    if (has_instances(record, matrices, count)) return true;
    for (uint32_t i = 0; matrices && i < count; i++)
        if (!pc_check_affine(&matrices[i], err)) return pc_fail_within(err, "instance %u", i);
    record->content_is_stale = true;
    pc_node_mark_changed(record);
    if (!matrices && record->instances) record->instances->enabled = false;
    if (matrices && !record->instances)
        record->instances = pc_allocate_zeroed(&engine->context.allocator, 1, sizeof(pc_instances), err);
    bool ok = !matrices || (record->instances && store_instances(engine, record->instances, matrices, count, err));
    pc_node_fit_instance_weights(record);
    return ok;
}

static void remove_light(pc_engine *engine, pc_node_record *node) {
    if (!node->light) return;
    pc_scene_record *scene = node->scene;
    pc_node_record *last = scene->lights.items[--scene->lights.count];
    scene->lights.items[node->light_index] = last;
    last->light_index = node->light_index;
    pc_release(&engine->context.allocator, node->light);
    node->light = NULL;
}

static bool add_light(pc_engine *engine, pc_node_record *node, pc_error *err) {
    const pc_allocator *allocator = &engine->context.allocator;
    pc_scene_record *scene = node->scene;
    if (!pc_array_reserve(allocator, &scene->lights, scene->lights.count + 1, err)) return false;
    node->light = pc_allocate(allocator, 1, sizeof *node->light, err);
    if (!node->light) return false;
    node->light_index = scene->lights.count++;
    scene->lights.items[node->light_index] = node;
    return true;
}

bool pc_node_set_light(pc_engine *engine, pc_node node, const pc_light_desc *light, pc_error *err) {
    pc_node_record *record = pc_node_lookup(engine, node, err);
    if (!record) return false;
    if (!light) {
        remove_light(engine, record);
        return true;
    }
    if (!pc_check_light(light, err) || (!record->light && !add_light(engine, record, err))) return false;
    *record->light = *light;
    return true;
}

bool pc_node_set_camera(pc_engine *engine, pc_node node, const pc_camera_desc *camera, pc_error *err) {
    pc_node_record *record = pc_node_lookup(engine, node, err);
    if (!record) return false;
    if (!camera) {
        pc_release(&engine->context.allocator, record->camera);
        record->camera = NULL;
        return true;
    }
    if (!pc_check_camera(camera, err)) return false;
    if (!record->camera) record->camera = pc_allocate(&engine->context.allocator, 1, sizeof *camera, err);
    if (record->camera) *record->camera = *camera;
    return record->camera;
}

void pc_node_release_contents(pc_engine *engine, pc_node_record *node) {
    const pc_allocator *allocator = &engine->context.allocator;
    if (node->drawable) unlist_stepped(node);
    if (node->drawable) node->drawable->destroy(engine, node->drawable);
    release_parts(engine, node);
    remove_light(engine, node);
    pc_node_release_probe(engine, node);
    pc_node_release_deformation(engine, node);
    pc_node_release_copy(engine, node);
    pc_node_release_ray_cache(engine, node);
    pc_release(allocator, node->camera);
    if (!node->instances) return;
    pc_stream_release(engine->device, &node->instances->stream);
    pc_release(allocator, node->instances->matrices.items);
    pc_release(allocator, node->instances->numbers.items);
    pc_release(allocator, node->instances);
}
