// From MTL's description of a surface to the metallic-roughness model.
#include "image/bitmap.h"
#include "image/pixel.h"
#include "model/merge.h"
#include "model/obj/library.h"

#include <float.h>
#include <string.h>

static float given_or(float value, float fallback) { return isnan(value) ? fallback : value; }

// NULL means failure. The result moves when another image is found.
static pc_mtl_image *find_image(pc_mtl_library *library, const char *from, const char *name, pc_error *err) {
    uint32_t number;
    if (!pc_mtl_number_name(&library->image_names, from, (pc_span){name, strlen(name)}, &number, err)) return NULL;
    pc_mtl_image image = {0};
    bool ok = number < library->images.count
              || (pc_document_add_image_file(library->document, from, name, &image.index, err)
                  && pc_array_push(library->scratch.allocator, &library->images, image, err));
    return ok ? &library->images.items[number] : NULL;
}

static bool attach_map(pc_mtl_library *library, const pc_mtl_material *source, pc_mtl_map_kind kind,
                       pc_document_material *material, pc_map_slot slot, pc_error *err) {
    const pc_mtl_map *given = &source->maps[kind];
    if (!given->file) return true;
    const pc_mtl_image *image = find_image(library, source->library, given->file, err);
    if (!image) return false;
    material->images[slot] = image->index;
    pc_map *map = pc_material_map(&material->desc, slot);
    // The file's V runs up the picture, and ours down.
    map->scale = given->scale;
    map->offset = (pc_vec2){given->offset.x, pc_clamp(1 - given->offset.y - given->scale.y, -FLT_MAX, FLT_MAX)};
    if (given->clamp) map->sampling.wrap_u = map->sampling.wrap_v = PC_WRAP_CLAMP;
    return true;
}

// A bump map should hold heights, but Blender and others name normal maps so. Those are blue; heights are grey.
static bool classify_bump(const pc_mtl_library *library, pc_mtl_image *image, pc_error *err) {
    enum { LEAST_BLUENESS = 64 }; // A flat normal's blue is 127 above its red and its green.
    const pc_allocator *allocator = library->scratch.allocator;
    pc_bitmap bitmap;
    image->bump_kind = PC_MTL_NORMALS; // If it is damaged, whoever decodes it next reports that.
    if (!pc_bitmap_decode(allocator, library->document->images.items[image->index].encoded, &bitmap, err)
        || !pc_bitmap_expand(allocator, &bitmap, err))
        return pc_bitmap_release(allocator, &bitmap), err->code != PC_ERROR_MEMORY;
    int64_t count = (int64_t)bitmap.width * bitmap.height, blueness = 0;
    const pc_rgba8 *pixels = bitmap.levels[0];
    for (int64_t i = 0; bitmap.format != PC_PIXEL_FLOAT && i < count; i++)
        blueness += pixels[i].b - (pixels[i].r + pixels[i].g) / 2;
    if (blueness < LEAST_BLUENESS * count) image->bump_kind = PC_MTL_HEIGHTS;
    pc_bitmap_release(allocator, &bitmap);
    return true;
}

static bool attach_normals(pc_mtl_library *library, const pc_mtl_material *source, pc_document_material *material,
                           pc_error *err) {
    pc_mtl_map_kind kind = source->maps[PC_MTL_NORMAL].file ? PC_MTL_NORMAL : PC_MTL_BUMP;
    const pc_mtl_map *map = &source->maps[kind];
    if (!map->file) return true;
    pc_mtl_image *image = find_image(library, source->library, map->file, err);
    if (!image) return false;
    if (kind == PC_MTL_BUMP && image->index != PC_NO_INDEX) {
        if (image->bump_kind == PC_MTL_UNSEEN && !classify_bump(library, image, err)) return false;
        if (image->bump_kind == PC_MTL_HEIGHTS)
            return pc_document_omit(library->document, err, "bump map %s: it holds heights, not normals", map->file);
    }
    material->desc.normal_scale = given_or(map->bump_scale, 1);
    return attach_map(library, source, kind, material, PC_MAP_NORMAL, err);
}

static bool find_index(pc_mtl_library *library, const pc_mtl_material *source, pc_mtl_map_kind kind, uint32_t *out,
                       pc_error *err) {
    *out = PC_NO_INDEX;
    if (!source->maps[kind].file) return true;
    const pc_mtl_image *image = find_image(library, source->library, source->maps[kind].file, err);
    if (image) *out = image->index;
    return image != NULL;
}

// Materials that pair the same pictures share the result. One that is damaged makes it PC_NO_INDEX.
static bool merge(pc_mtl_library *library, pc_merge_kind kind, uint32_t first, uint32_t second, uint32_t *out,
                  pc_error *err) {
    uint32_t number;
    if (!pc_key_set_add(&library->merge_keys, (uint32_t[]){kind, first, second}, &number, err)) return false;
    if (number < library->merges.count) {
        *out = library->merges.items[number];
        return true;
    }
    *out = PC_NO_INDEX;
    return (pc_document_merge_images(library->document, kind, first, second, out, err)
            || pc_document_forgive(library->document, "texture", err))
           && pc_array_push(library->scratch.allocator, &library->merges, *out, err);
}

// Each map replaces its number. One picture that both name already has them in green and blue, or is grey.
static bool attach_roughness(pc_mtl_library *library, const pc_mtl_material *source, pc_document_material *material,
                             pc_error *err) {
    uint32_t roughness, metallic, *image = &material->images[PC_MAP_METALLIC_ROUGHNESS];
    if (!find_index(library, source, PC_MTL_ROUGHNESS, &roughness, err)
        || !find_index(library, source, PC_MTL_METALLIC, &metallic, err)
        || !attach_map(library, source, roughness != PC_NO_INDEX ? PC_MTL_ROUGHNESS : PC_MTL_METALLIC, material,
                       PC_MAP_METALLIC_ROUGHNESS, err))
        return false;
    bool usable = roughness == metallic || (metallic == PC_NO_INDEX && material->desc.metallic == 0);
    if (!usable && !merge(library, PC_MERGE_ROUGHNESS_METALLIC, roughness, metallic, image, err)) return false;
    if (*image != PC_NO_INDEX && roughness != PC_NO_INDEX) material->desc.roughness = 1;
    if (*image != PC_NO_INDEX && metallic != PC_NO_INDEX) material->desc.metallic = 1;
    return true;
}

static bool attach_opacity(pc_mtl_library *library, const pc_mtl_material *source, pc_document_material *material,
                           pc_error *err) {
    uint32_t opacity, color = material->images[PC_MAP_BASE_COLOR], merged = color;
    if (!find_index(library, source, PC_MTL_OPACITY, &opacity, err)) return false;
    if (opacity == PC_NO_INDEX) return true;
    if (opacity != color && !merge(library, PC_MERGE_COLOR_OPACITY, color, opacity, &merged, err)) return false;
    if (merged == PC_NO_INDEX) return true;
    if (color == PC_NO_INDEX && !attach_map(library, source, PC_MTL_OPACITY, material, PC_MAP_BASE_COLOR, err))
        return false;
    material->images[PC_MAP_BASE_COLOR] = merged;
    material->desc.alpha_mode = PC_ALPHA_BLEND;
    return true;
}

// A map multiplies its colour. Exporters that mean the map alone leave the colour out, or write black.
static pc_rgb color_under_map(pc_rgb given, bool has_map, float fallback, float most) {
    if (isnan(given.r) || (has_map && given.r == 0 && given.g == 0 && given.b == 0))
        return has_map ? (pc_rgb){1, 1, 1} : (pc_rgb){fallback, fallback, fallback};
    return (pc_rgb){pc_clamp(given.r, 0, most), pc_clamp(given.g, 0, most), pc_clamp(given.b, 0, most)};
}

// A Phong exponent n has the highlight of a microfacet slope of sqrt(2 / (n + 2)), and roughness is the slope's root.
static float roughness_of_shininess(float exponent) { return sqrtf(sqrtf(2 / (pc_max(exponent, 0) + 2))); }

// Maya writes neither d nor Tr, but puts opacity in Tf, under one of the illumination models for glass.
static float opacity_of_filter(const pc_mtl_material *source) {
    float model = source->illumination, mean = (source->filter.r + source->filter.g + source->filter.b) / 3;
    return (model == 4 || model == 6 || model == 7 || model == 9) && mean > 0 ? mean : 1;
}

// Tr is 1 - d to most programs and d to some, so d wins. MeshLab is among the others, and writes "Tr 1" alone for a
// solid; nobody exports a material in order that it may not be seen.
static float opacity_of(const pc_mtl_material *source) {
    if (!isnan(source->dissolve)) return source->dissolve;
    if (isnan(source->transparency)) return opacity_of_filter(source);
    return source->transparency < 1 ? 1 - source->transparency : 1;
}

static bool convert(pc_mtl_library *library, const pc_mtl_material *source, pc_document_material *material,
                    pc_error *err) {
    const float default_grey = 0.8f;
    pc_material_desc *desc = &material->desc;
    desc->double_sided = true; // The format says nothing of sides, and its models are seldom wound with care.
    desc->metallic = pc_clamp(given_or(source->metallic, 0), 0, 1);
    if (!isnan(source->shininess)) desc->roughness = roughness_of_shininess(source->shininess);
    desc->roughness = pc_clamp(given_or(source->roughness, desc->roughness), 0, 1);
    desc->alpha = pc_clamp(opacity_of(source), 0, 1);
    if (desc->alpha < 1) desc->alpha_mode = PC_ALPHA_BLEND;
    if (!attach_map(library, source, PC_MTL_DIFFUSE, material, PC_MAP_BASE_COLOR, err)
        || !attach_map(library, source, PC_MTL_EMISSIVE, material, PC_MAP_EMISSIVE, err))
        return false;
    desc->base_color = color_under_map(source->diffuse, source->maps[PC_MTL_DIFFUSE].file, default_grey, 1);
    bool glows_by_map = material->images[PC_MAP_EMISSIVE] != PC_NO_INDEX;
    if (glows_by_map || !source->maps[PC_MTL_EMISSIVE].file)
        desc->emissive = color_under_map(source->emissive, glows_by_map, 0, FLT_MAX);
    return attach_normals(library, source, material, err) && attach_roughness(library, source, material, err)
           && attach_opacity(library, source, material, err);
}

bool pc_mtl_use(pc_mtl_library *library, uint32_t number, pc_span name, uint32_t *out, pc_error *err) {
    pc_document *document = library->document;
    pc_mtl_material *source = &library->materials.items[number];
    if (source->index == PC_NO_INDEX) {
        pc_document_material material = {.name = pc_arena_copy_text(&document->arena, name.text, name.length, err),
                                         .desc = pc_material_defaults()};
        for (int slot = 0; slot < PC_MAP_SLOTS; slot++) material.images[slot] = PC_NO_INDEX;
        if (!material.name || !convert(library, source, &material, err)) return false;
        if (!source->defined && name.length > 0 && !library->incomplete
            && !pc_document_omit(document, err, "material \"%s\": no library defines it", material.name))
            return false;
        if (material.desc.alpha == 0
            && !pc_document_omit(document, err, "material \"%s\": its d is 0, so it is invisible", material.name))
            return false;
        source->index = (uint32_t)document->materials.count;
        if (!pc_array_push(pc_document_allocator(document), &document->materials, material, err)) return false;
    }
    *out = source->index;
    return true;
}
