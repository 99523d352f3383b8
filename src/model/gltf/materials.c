// Materials, and the textures, samplers and images that they use.
#include "model/gltf/gltf.h"

#include <float.h>
#include <string.h>

// glTF names these by OpenGL's numbers.
enum { NEAREST = 9728, LINEAR };
enum { NEAREST_MIPMAP_NEAREST = 9984, LINEAR_MIPMAP_NEAREST, NEAREST_MIPMAP_LINEAR, LINEAR_MIPMAP_LINEAR };
enum { REPEAT = 10497, CLAMP_TO_EDGE = 33071, MIRRORED_REPEAT = 33648 };

// An image that is missing or unreadable is an omission. A broken reference inside the file is an error.
static bool read_image(pc_gltf *gltf, pc_json image, uint32_t *out) {
    const char *uri = pc_json_text(pc_json_member(image, "uri"), NULL), *place = PC_JSON_PLACE(image);
    const char *name = pc_json_text(pc_json_member(image, "name"), "");
    pc_gltf_view view = {0};
    if (!pc_json_ok(image) || (!uri && !pc_gltf_view_at(gltf, pc_json_required(image, "bufferView"), &view)))
        return false;
    if (uri && !pc_gltf_is_data_uri(uri)) name = uri;
    pc_model_file file = {0};
    pc_error cause;
    bool ok = (!uri || pc_gltf_read_uri(gltf, uri, PC_FILE_PICTURE, &file, &cause))
              && pc_document_add_image(gltf->document, name[0] ? name : place,
                                       uri ? (pc_bytes){file.data, file.size} : view.bytes, out, &cause);
    pc_release(gltf->allocator, file.data);
    if (!ok) *out = PC_NO_INDEX;
    if (ok || pc_document_forgive(gltf->document, "texture", &cause)) return true;
    *gltf->err = cause;
    return false;
}

// A texture may have a picture in each of several formats. The first of these that can be read is taken: KTX2
// comes last because its blocks have lost more of the picture.
static bool find_image(pc_gltf *gltf, pc_json texture, uint32_t *out) {
    const pc_json owners[] = {pc_gltf_extension(texture, "EXT_texture_webp"), texture,
                              pc_gltf_extension(texture, "KHR_texture_basisu")};
    pc_json images = pc_gltf_list(gltf, "images");
    bool has_source = false;
    for (size_t i = 0; i < PC_COUNT_OF(owners) && *out == PC_NO_INDEX; i++) {
        uint32_t index = pc_json_index(pc_json_member(owners[i], "source"), images);
        if (!pc_json_ok(texture)) return false;
        if (index == PC_NO_INDEX) continue;
        pc_gltf_result *result = &gltf->images[index];
        if (!result->known && !read_image(gltf, pc_json_item(images, index), &result->index)) return false;
        result->known = has_source = true;
        *out = result->index;
    }
    return has_source
           || pc_document_omit(gltf->document, gltf->err, "%s: it has no PNG, JPEG, WebP or KTX2 source",
                               PC_JSON_PLACE(texture));
}

static pc_wrap read_wrap(pc_json json) {
    uint32_t mode = (uint32_t)pc_json_whole(json, REPEAT, UINT32_MAX);
    if (mode == CLAMP_TO_EDGE) return PC_WRAP_CLAMP;
    if (mode == MIRRORED_REPEAT) return PC_WRAP_MIRROR;
    if (mode != REPEAT) pc_json_set_error(json, PC_ERROR_FORMAT, "%u is not a wrap mode", mode);
    return PC_WRAP_REPEAT;
}

static void read_filter(pc_json json, pc_filter *filter, pc_mip_filter *mip) {
    switch (pc_json_whole(json, LINEAR_MIPMAP_LINEAR, UINT32_MAX)) {
    case NEAREST: *filter = PC_FILTER_NEAREST, *mip = PC_MIP_NONE; break;
    case LINEAR: *filter = PC_FILTER_LINEAR, *mip = PC_MIP_NONE; break;
    case NEAREST_MIPMAP_NEAREST: *filter = PC_FILTER_NEAREST, *mip = PC_MIP_NEAREST; break;
    case LINEAR_MIPMAP_NEAREST: *filter = PC_FILTER_LINEAR, *mip = PC_MIP_NEAREST; break;
    case NEAREST_MIPMAP_LINEAR: *filter = PC_FILTER_NEAREST, *mip = PC_MIP_LINEAR; break;
    case LINEAR_MIPMAP_LINEAR: *filter = PC_FILTER_LINEAR, *mip = PC_MIP_LINEAR; break;
    default: pc_json_set_error(json, PC_ERROR_FORMAT, "%.0f is not a filter", pc_json_number(json, 0));
    }
}

static void read_sampler(pc_json sampler, pc_sampling *out) {
    pc_mip_filter unused;
    read_filter(pc_json_member(sampler, "magFilter"), &out->magnify, &unused);
    read_filter(pc_json_member(sampler, "minFilter"), &out->minify, &out->mip);
    out->wrap_u = read_wrap(pc_json_member(sampler, "wrapS"));
    out->wrap_v = read_wrap(pc_json_member(sampler, "wrapT"));
}

static pc_vec2 read_vec2(pc_json json, pc_vec2 fallback) {
    float v[2] = {fallback.x, fallback.y};
    pc_json_numbers(json, v, 2);
    return (pc_vec2){v[0], v[1]};
}

static uint32_t read_uv_set(pc_json info) {
    uint64_t set = pc_json_whole(pc_json_member(info, "texCoord"), 0, UINT32_MAX);
    pc_json transform = pc_gltf_extension(info, "KHR_texture_transform");
    return (uint32_t)pc_json_whole(pc_json_member(transform, "texCoord"), set, UINT32_MAX);
}

// PC_UV_SETS if none of ours is read from that set.
static uint32_t find_uv_set(const pc_gltf_uv_sources *sources, uint32_t set) {
    uint32_t ours = 0;
    while (ours < PC_UV_SETS && sources->sets[ours] != set) ours++;
    return ours;
}

// Sets 0 and 1 keep their numbers, and a later one takes the place of one that the material does not use. With
// variants, several materials share a primitive's UVs, so nothing moves.
static pc_gltf_uv_sources choose_uv_sources(const pc_gltf *gltf, const pc_json maps[PC_MAP_SLOTS]) {
    pc_gltf_uv_sources sources = {{0, 1}};
    if (gltf->document->variants.count) return sources;
    bool is_taken[PC_UV_SETS] = {false};
    for (pc_map_slot slot = 0; slot < PC_MAP_SLOTS; slot++)
        if (maps[slot].value && read_uv_set(maps[slot]) < PC_UV_SETS) is_taken[read_uv_set(maps[slot])] = true;
    for (pc_map_slot slot = 0; slot < PC_MAP_SLOTS; slot++) {
        const uint32_t set = maps[slot].value ? read_uv_set(maps[slot]) : 0, spare = is_taken[0] ? 1 : 0;
        if (set < PC_UV_SETS || find_uv_set(&sources, set) < PC_UV_SETS || is_taken[spare]) continue;
        sources.sets[spare] = set;
        is_taken[spare] = true;
    }
    return sources;
}

static bool read_map(pc_gltf *gltf, pc_json info, const pc_gltf_uv_sources *sources, pc_map *map, uint32_t *image) {
    *image = PC_NO_INDEX;
    if (!info.value) return true;
    pc_json texture = pc_json_follow(pc_json_required(info, "index"), pc_gltf_list(gltf, "textures"));
    read_sampler(pc_json_follow(pc_json_member(texture, "sampler"), pc_gltf_list(gltf, "samplers")), &map->sampling);
    pc_json transform = pc_gltf_extension(info, "KHR_texture_transform");
    map->offset = read_vec2(pc_json_member(transform, "offset"), map->offset);
    map->scale = read_vec2(pc_json_member(transform, "scale"), map->scale);
    map->rotation = pc_json_number(pc_json_member(transform, "rotation"), 0);
    const uint32_t theirs = read_uv_set(info), uv_set = find_uv_set(sources, theirs);
    if (!pc_json_ok(info)) return false;
    if (uv_set >= PC_UV_SETS)
        return pc_document_omit(gltf->document, gltf->err,
                                "%s: it uses UV set %u, and its mesh has room for only two sets", PC_JSON_PLACE(info),
                                theirs);
    map->uv_set = uv_set;
    return find_image(gltf, texture, image);
}

static void read_factors(pc_json material, pc_json pbr, pc_material_desc *desc) {
    pc_gltf_color_and_alpha(pbr, "baseColorFactor", &desc->base_color, &desc->alpha);
    float glow[3] = {0, 0, 0};
    pc_json_numbers(pc_json_member(material, "emissiveFactor"), glow, 3);
    pc_json strength =
        pc_json_member(pc_gltf_extension(material, "KHR_materials_emissive_strength"), "emissiveStrength");
    for (int i = 0; i < 3; i++) glow[i] = pc_clamp(glow[i] * pc_json_number(strength, 1), 0, FLT_MAX);
    desc->emissive = (pc_rgb){glow[0], glow[1], glow[2]};
    desc->metallic = pc_gltf_factor(pbr, "metallicFactor", 1, 1);
    desc->roughness = pc_gltf_factor(pbr, "roughnessFactor", 1, 1);
    desc->normal_scale = pc_json_number(pc_json_member(pc_json_member(material, "normalTexture"), "scale"), 1);
    desc->occlusion_strength = pc_gltf_factor(pc_json_member(material, "occlusionTexture"), "strength", 1, 1);
    desc->alpha_cutoff = pc_max(pc_json_number(pc_json_member(material, "alphaCutoff"), 0.5f), 0);
}

static pc_alpha_mode read_alpha_mode(pc_json json) {
    const char *mode = pc_json_text(json, "OPAQUE");
    if (strcmp(mode, "MASK") == 0) return PC_ALPHA_MASK;
    if (strcmp(mode, "BLEND") == 0) return PC_ALPHA_BLEND;
    if (strcmp(mode, "OPAQUE") != 0)
        pc_json_set_error(json, PC_ERROR_FORMAT, "it is \"%s\"; it must be OPAQUE, MASK or BLEND", mode);
    return PC_ALPHA_OPAQUE;
}

// An absent material reads as glTF's default one.
static bool read_material(pc_gltf *gltf, pc_json json, uint32_t *out) {
    pc_document_material material = {.name = pc_gltf_name(gltf, json), .desc = pc_material_defaults()};
    pc_json pbr = pc_json_member(json, "pbrMetallicRoughness");
    read_factors(json, pbr, &material.desc);
    material.desc.alpha_mode = read_alpha_mode(pc_json_member(json, "alphaMode"));
    material.desc.double_sided = pc_json_flag(pc_json_member(json, "doubleSided"));
    if (pc_gltf_extension(json, "KHR_materials_unlit").value) material.desc.lighting = PC_LIGHTING_UNLIT;
    pc_json maps[PC_MAP_SLOTS] = {
        [PC_MAP_BASE_COLOR] = pc_json_member(pbr, "baseColorTexture"),
        [PC_MAP_METALLIC_ROUGHNESS] = pc_json_member(pbr, "metallicRoughnessTexture"),
        [PC_MAP_NORMAL] = pc_json_member(json, "normalTexture"),
        [PC_MAP_OCCLUSION] = pc_json_member(json, "occlusionTexture"),
        [PC_MAP_EMISSIVE] = pc_json_member(json, "emissiveTexture"),
    };
    pc_gltf_read_layers(json, &material.desc, maps);
    pc_gltf_uv_sources *sources = &gltf->uv_sources[gltf->document->materials.count];
    *sources = choose_uv_sources(gltf, maps);
    for (pc_map_slot slot = 0; slot < PC_MAP_SLOTS; slot++)
        if (!read_map(gltf, maps[slot], sources, pc_material_map(&material.desc, slot), &material.images[slot]))
            return false;
    // The map says where a surface glows. Without it the factor, usually white, would flood the whole model.
    if (maps[PC_MAP_EMISSIVE].value && material.images[PC_MAP_EMISSIVE] == PC_NO_INDEX)
        material.desc.emissive = (pc_rgb){0, 0, 0};
    *out = (uint32_t)gltf->document->materials.count;
    return pc_json_ok(json) && pc_array_push(gltf->allocator, &gltf->document->materials, material, gltf->err);
}

bool pc_gltf_material(pc_gltf *gltf, pc_json reference, uint32_t *out) {
    pc_json materials = pc_gltf_list(gltf, "materials");
    uint32_t index = pc_min_u32(pc_json_index(reference, materials), pc_json_count(materials));
    pc_gltf_result *result = &gltf->materials[index];
    if (!result->known && !read_material(gltf, pc_json_item(materials, index), &result->index)) return false;
    result->known = true;
    *out = result->index;
    return pc_json_ok(reference);
}
