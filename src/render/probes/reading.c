// Which probe a lit draw reads, and its uniforms.
#include "render/probes/probes.h"
#include "render/shading.h"
#include "scene/deform/deformation.h"

// A batch of instances is one draw, so it has one middle.
static pc_vec3 middle_of(const pc_draw_item *item) {
    const pc_node_record *node = item->node;
    if (node->deformation) return pc_bounds_center(node->deformation->parts.items[item->part].bounds);
    if (pc_node_instances(node)) return pc_bounds_center(pc_node_box(node));
    return pc_mat4_point(&node->world, pc_bounds_center(item->mesh->bounds));
}

static bool is_showing(const pc_probe *probe) { return probe->shown.texture && probe->node->shown; }

bool pc_shot_has_probes(const pc_shot *shot) {
    const pc_probe *probe = pc_view_has_probes(&shot->view) ? shot->scene->probes : NULL;
    while (probe && !is_showing(probe)) probe = probe->next;
    return probe;
}

// A lightmap holds the room's bounced light already.
static const pc_probe *probe_for(const pc_shot *shot, const pc_draw_item *item) {
    if (!pc_shot_has_probes(shot) || pc_key_is_unlit(item->key) || pc_key_shows_normals(item->key)
        || pc_key_is_lightmapped(item->key))
        return NULL;
    pc_vec3 middle = middle_of(item);
    const pc_probe *nearest = NULL;
    float least = INFINITY;
    for (const pc_probe *probe = shot->scene->probes; probe; probe = probe->next) {
        if (!is_showing(probe)) continue;
        float distance = pc_vec3_distance(pc_probe_position(probe), middle);
        if (!(distance <= probe->desc.range && distance <= least)) continue;
        if (nearest && distance == least && nearest->node->serial < probe->node->serial) continue;
        nearest = probe;
        least = distance;
    }
    return nearest;
}

uint64_t pc_probe_features(const pc_shot *shot, const pc_draw_item *item) {
    if (!probe_for(shot, item)) return 0;
    return pc_feature(PC_MESH_CONSTANT_HAS_ENVIRONMENT, true) | pc_feature(PC_MESH_CONSTANT_HAS_PROBE, true);
}

// A node that is squashed flat has no box.
static pc_probe_block block_of(const pc_probe *probe, pc_vec3 eye) {
    const pc_probe_box *box = &probe->desc.box;
    pc_probe_block block = {.position = pc_vec3_subtract(pc_probe_position(probe), eye),
                            .scale = probe->desc.intensity / probe->shown.exposure,
                            .levels = (float)(pc_device_describe_texture(probe->shown.texture)->levels - 1),
                            .box_min = box->min,
                            .box_max = box->max};
    pc_mat4 to_box;
    block.has_box = box->enabled && pc_mat4_invert(&probe->node->world, &to_box);
    for (int i = 0; block.has_box && i < 3; i++) block.to_box[i] = pc_vec4_of_vec3(pc_mat4_column(&to_box, i), 0);
    return block;
}

void pc_probe_bind(const pc_shot *shot, const pc_draw_item *item, pc_draw *draw) {
    const pc_probe *probe = item ? probe_for(shot, item) : NULL;
    pc_texture_binding *cube = &draw->textures[PC_MESH_SAMPLER_ENVIRONMENT];
    if (probe && cube->texture == probe->shown.texture) return; // The draw before read it too.
    *cube = shot->environment;
    if (item && !probe) return;
    const pc_probe_block block = probe ? block_of(probe, shot->eye.position) : (pc_probe_block){0};
    draw->uniforms[PC_MESH_BLOCK_PROBE] = pc_device_push_uniforms(shot->engine->device, &block, sizeof block);
    if (probe) *cube = pc_clamped_binding(probe->shown.texture, PC_FILTER_LINEAR, PC_MIP_LINEAR);
}
