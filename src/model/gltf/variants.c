// KHR_materials_variants: named sets of materials, of which a user chooses one.
#include "model/gltf/gltf.h"

static pc_json variant_list(const pc_gltf *gltf) {
    return pc_json_member(pc_gltf_extension(gltf->root, "KHR_materials_variants"), "variants");
}

bool pc_gltf_read_variant_names(pc_gltf *gltf) {
    pc_json list = variant_list(gltf);
    for (uint32_t i = 0; i < pc_json_count(list); i++) {
        const char *name = pc_gltf_name(gltf, pc_json_item(list, i));
        if (!name || !pc_array_push(gltf->allocator, &gltf->document->variants, name, gltf->err)) return false;
    }
    return pc_json_ok(list);
}

static bool read_mapping(pc_gltf *gltf, pc_json mapping, pc_geometry *geometry, uint32_t *materials) {
    pc_json variants = pc_json_required(mapping, "variants"), list = variant_list(gltf);
    uint32_t material;
    if (!pc_gltf_material(gltf, pc_json_required(mapping, "material"), &material)) return false;
    for (uint32_t i = 0; i < pc_json_count(variants); i++) {
        uint32_t variant = pc_json_index(pc_json_item(variants, i), list);
        if (variant != PC_NO_INDEX) materials[variant] = material;
    }
    return pc_json_ok(mapping) && pc_document_make_tangents(gltf->document, material, geometry, gltf->err);
}

bool pc_gltf_read_variants(pc_gltf *gltf, pc_json json, pc_document_primitive *primitive) {
    pc_json mappings = pc_json_member(pc_gltf_extension(json, "KHR_materials_variants"), "mappings");
    size_t count = gltf->document->variants.count;
    if (pc_json_count(mappings) == 0) return pc_json_ok(json);
    if (!pc_gltf_spend(gltf, mappings, count)
        || !pc_gltf_take(gltf, mappings, (pc_usage){.decoded_bytes = count * sizeof(uint32_t)}))
        return false;
    uint32_t *materials = pc_arena_allocate(&gltf->document->arena, count, sizeof *materials, gltf->err);
    if (!materials) return false;
    for (size_t i = 0; i < count; i++) materials[i] = primitive->material;
    for (uint32_t i = 0; i < pc_json_count(mappings); i++)
        if (!read_mapping(gltf, pc_json_item(mappings, i), &primitive->geometry, materials)) return false;
    primitive->variant_materials = materials;
    return true;
}
