// A probe outlasts any one exposure of the view, so it has its own, from the strongest source of light in its scene.
#include "render/probes/probes.h"
#include "scene/light.h"

static float strength_of_node(const pc_engine *engine, const pc_node_record *node) {
    float strength = node->light ? pc_light_strength(node->light) : 0;
    for (uint32_t i = 0; i < node->part_count; i++) {
        const pc_material_record *material = pc_material_find(engine, node->parts[i].material, NULL);
        if (!material) continue;
        const pc_material_desc *desc = &material->desc;
        strength = pc_max(strength, pc_rgb_greatest(desc->emissive));
        if (desc->lighting == PC_LIGHTING_UNLIT) strength = pc_max(strength, pc_rgb_greatest(desc->base_color));
        if (desc->lightmap.texture.generation) strength = pc_max(strength, desc->lightmap_intensity);
    }
    return strength;
}

float pc_probe_exposure(const pc_shot *shot) {
    // The strongest source is stored as about this, which leaves 11 stops above it and 19 of full precision below.
    const float stored = 32, most_stops = 64;
    const pc_view_desc *view = &shot->view;
    const pc_node_record *root = shot->scene->root;
    float strength = pc_max(pc_rgb_greatest(view->ambient.above), pc_rgb_greatest(view->ambient.below));
    if (view->fog.enabled && !view->fog.takes_sky) strength = pc_max(strength, pc_rgb_greatest(view->fog.color));
    for (const pc_node_record *node = root; node; node = pc_node_walk(root, node, node->shown))
        if (node->shown) strength = pc_max(strength, strength_of_node(shot->engine, node));
    // The environment's texels may fill the range already.
    float scale = pc_max(strength / stored, shot->block.environment_scale);
    return scale > 0 ? pc_exp2(-pc_clamp(ceilf(pc_log2(scale)), -most_stops, most_stops)) : 1;
}
