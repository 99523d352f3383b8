#include "scene/probe.h"

#include "scene/material.h"

const char *const pc_probe_update_names[] = {"static", "rolling", NULL};

#define PC_FIELD_OWNER pc_probe_box
static const pc_field box_rows[] = {
    PC_FLAG_ROW(enabled, "Whether it has one."),
    PC_ROW(min, VEC3, -PC_FAR, 0, "m", "Its least corner, in the node's own space."),
    PC_ROW(max, VEC3, 0, PC_FAR, "m", "Its greatest corner."),
};
const pc_field_table pc_probe_box_fields = PC_TABLE("probe_box", box_rows);
#undef PC_FIELD_OWNER

#define PC_FIELD_OWNER pc_probe_desc
static const pc_field probe_rows[] = {PC_PROBE_ROWS()};
static const pc_field_table probe_fields = PC_TABLE("probe", probe_rows);
#undef PC_FIELD_OWNER

pc_probe_desc pc_probe_defaults(void) {
    return (pc_probe_desc){
        .stamp = PC_STAMP, .range = 10, .intensity = 1, .size = 128, .box = {.min = {-1, -1, -1}, .max = {1, 1, 1}}};
}

static bool check_probe(const pc_probe_desc *desc, pc_error *err) {
    if (!pc_check_stamp(desc->stamp, "probe", err) || !pc_fields_check(&probe_fields, desc, "probe", err)) return false;
    return !(desc->size & (desc->size - 1))
           || pc_fail(err, PC_ERROR_ARGUMENT, "probe size is %u; it must be a power of two", desc->size);
}

bool pc_probes_are_supported(const pc_engine *engine) {
    const pc_device_caps *caps = pc_device_capabilities(engine->device);
    return caps->half_targets && caps->mip_targets;
}

static void drop_cube(pc_engine *engine, pc_probe_cube *cube) {
    pc_device_destroy_texture(engine->device, cube->texture);
    *cube = (pc_probe_cube){0};
}

void pc_probe_drop_work(pc_engine *engine, pc_probe *probe) {
    drop_cube(engine, &probe->drawing);
    drop_cube(engine, &probe->drawn);
    drop_cube(engine, &probe->blurring);
    probe->face = 0;
}

static void drop_all(pc_engine *engine, pc_probe *probe) {
    pc_probe_drop_work(engine, probe);
    drop_cube(engine, &probe->shown);
    probe->captured_in = 0;
}

void pc_probe_forget_if_lost(pc_engine *engine, pc_probe *probe) {
    if (probe->epoch != pc_device_epoch(engine->device)) drop_all(engine, probe);
    probe->epoch = pc_device_epoch(engine->device);
}

void pc_node_release_probe(pc_engine *engine, pc_node_record *node) {
    pc_probe *probe = node->probe;
    if (!probe) return;
    drop_all(engine, probe);
    *probe->link = probe->next;
    if (probe->next) probe->next->link = probe->link;
    pc_release(&engine->context.allocator, probe);
    node->probe = NULL;
}

static bool add_probe(pc_engine *engine, pc_node_record *node, pc_error *err) {
    pc_probe **first = &node->scene->probes;
    pc_probe *probe = node->probe = pc_allocate(&engine->context.allocator, 1, sizeof *probe, err);
    if (!probe) return false;
    *probe = (pc_probe){.node = node, .next = *first, .link = first};
    if (probe->next) probe->next->link = &probe->next;
    *first = probe;
    return true;
}

bool pc_node_set_probe(pc_engine *engine, pc_node node, const pc_probe_desc *probe, pc_error *err) {
    pc_node_record *record = pc_node_lookup(engine, node, err);
    if (!record) return false;
    if (!probe) {
        pc_node_release_probe(engine, record);
        return true;
    }
    if (!check_probe(probe, err) || (!record->probe && !add_probe(engine, record, err))) return false;
    pc_probe *kept = record->probe;
    if (probe->size != kept->desc.size || probe->update != kept->desc.update) pc_probe_drop_work(engine, kept);
    kept->is_stale |= probe->size != kept->desc.size;
    kept->desc = *probe;
    return true;
}

static pc_probe *find_probe(const pc_engine *engine, pc_node node, pc_error *err) {
    const pc_node_record *record = pc_node_lookup(engine, node, err);
    if (record && !record->probe) pc_fail(err, PC_ERROR_ARGUMENT, "node %u has no probe", node.slot);
    return record ? record->probe : NULL;
}

bool pc_probe_recapture(pc_engine *engine, pc_node node, pc_error *err) {
    pc_probe *probe = find_probe(engine, node, err);
    if (probe) probe->is_stale = probe->is_requested = true;
    return probe;
}

bool pc_probe_get_status(pc_engine *engine, pc_node node, pc_probe_status *out, pc_error *err) {
    const pc_probe *probe = find_probe(engine, node, err);
    *out = pc_probes_are_supported(engine) ? PC_PROBE_WAITING : PC_PROBE_UNSUPPORTED;
    if (probe && probe->shown.texture && probe->epoch == pc_device_epoch(engine->device))
        *out = probe->is_stale ? PC_PROBE_STALE : PC_PROBE_CAPTURED;
    return probe;
}
