#include "frame/pipelines.h"

void pc_describe_over(uint32_t state, pc_pipeline_desc *desc) {
    (void)state;
    desc->blend = pc_blend_over();
}

// Draws are sorted, so a frame asks once for each of a few dozen pipelines, and a plain search is enough.
pc_device_pipeline *pc_pipelines_get(pc_pipelines *pipelines, pc_pipeline_key key, pc_error *err) {
    for (size_t i = 0; i < pipelines->entries.count; i++)
        if (pc_pipeline_keys_equal(pipelines->entries.items[i].key, key)) return pipelines->entries.items[i].pipeline;

    pc_pipeline_desc desc = {.shader = key.shader};
    for (uint32_t id = 0; id < PC_MAX_CONSTANTS; id++) desc.constants[id] = key.features >> id & 1;
    if (key.describe) key.describe(key.state, &desc);
    pc_device_pipeline *pipeline = NULL;
    if (!pc_array_reserve(pipelines->allocator, &pipelines->entries, pipelines->entries.count + 1, err)
        || !pc_device_create_pipeline(pipelines->device, &desc, &pipeline, err))
        return NULL;
    pipelines->entries.items[pipelines->entries.count++] = (pc_pipeline_entry){key, pipeline};
    return pipeline;
}

bool pc_pipelines_relink(pc_pipelines *pipelines, const pc_shader *old, const pc_shader *fresh, pc_error *err) {
    for (size_t i = 0; i < pipelines->entries.count; i++) {
        pc_pipeline_key key = pipelines->entries.items[i].key;
        if (key.shader != old) continue;
        key.shader = fresh;
        if (!pc_pipelines_get(pipelines, key, err)) return false;
    }
    return true;
}

void pc_pipelines_forget(pc_pipelines *pipelines, const pc_shader *shader) {
    pc_pipeline_entry *entries = pipelines->entries.items;
    for (size_t i = pipelines->entries.count; i-- > 0;) {
        if (entries[i].key.shader != shader) continue;
        pc_device_destroy_pipeline(pipelines->device, entries[i].pipeline);
        entries[i] = entries[--pipelines->entries.count];
    }
}

void pc_pipelines_release(pc_pipelines *pipelines) {
    for (size_t i = 0; i < pipelines->entries.count; i++)
        pc_device_destroy_pipeline(pipelines->device, pipelines->entries.items[i].pipeline);
    pc_release(pipelines->allocator, pipelines->entries.items);
}
