// glTF 2.0: the version, the extensions, and the order of the other steps.
#include "model/gltf/gltf.h"

#include <stdlib.h>
#include <string.h>

const char *pc_gltf_name(pc_gltf *gltf, pc_json object) {
    const char *name = pc_json_text(pc_json_member(object, "name"), "");
    return pc_arena_copy_text(&gltf->document->arena, name, strlen(name), gltf->err);
}

int pc_gltf_choice(const char *text, const char *const *names, int count) {
    while (count-- > 0 && strcmp(text, names[count]) != 0) continue;
    return count;
}

float pc_gltf_factor(pc_json owner, const char *name, float fallback, float most) {
    return pc_clamp(pc_json_number(pc_json_member(owner, name), fallback), 0, most);
}

pc_rgb pc_gltf_color(pc_json owner, const char *name, pc_rgb fallback, float most) {
    float c[3] = {fallback.r, fallback.g, fallback.b};
    pc_json_numbers(pc_json_member(owner, name), c, 3);
    return (pc_rgb){pc_clamp(c[0], 0, most), pc_clamp(c[1], 0, most), pc_clamp(c[2], 0, most)};
}

void pc_gltf_color_and_alpha(pc_json owner, const char *name, pc_rgb *color, float *alpha) {
    float c[4] = {1, 1, 1, 1};
    pc_json_numbers(pc_json_member(owner, name), c, 4);
    *color = (pc_rgb){pc_clamp(c[0], 0, 1), pc_clamp(c[1], 0, 1), pc_clamp(c[2], 0, 1)};
    *alpha = pc_clamp(c[3], 0, 1);
}

static bool check_version(const pc_gltf *gltf) {
    pc_json asset = pc_json_required(gltf->root, "asset");
    pc_json version = pc_json_required(asset, "version"), oldest = pc_json_member(asset, "minVersion");
    // A later 2.x can be read as 2.0, unless it says otherwise.
    const char *text = pc_json_text(version, "2.0"), *oldest_text = pc_json_text(oldest, "2.0");
    if (strtol(text, NULL, 10) != 2)
        pc_json_set_error(version, PC_ERROR_UNSUPPORTED, "the file is glTF %s; only 2.0 can be read", text);
    if (strcmp(oldest_text, "2.0") != 0)
        pc_json_set_error(oldest, PC_ERROR_UNSUPPORTED, "the file needs glTF %s; only 2.0 can be read", oldest_text);
    return pc_json_ok(asset);
}

// Where a library is missing or too old for one of these, the part that needs it says so.
static bool is_supported(const char *extension) {
    static const char *const names[] = {
        "EXT_mesh_gpu_instancing",
        "EXT_meshopt_compression",
        "EXT_texture_webp",
        "KHR_draco_mesh_compression",
        "KHR_lights_punctual",
        "KHR_materials_clearcoat",
        "KHR_materials_emissive_strength",
        "KHR_materials_ior",
        "KHR_materials_pbrSpecularGlossiness",
        "KHR_materials_sheen",
        "KHR_materials_specular",
        "KHR_materials_transmission",
        "KHR_materials_unlit",
        "KHR_materials_variants",
        "KHR_materials_volume",
        "KHR_mesh_quantization",
        "KHR_meshopt_compression",
        "KHR_texture_basisu",
        "KHR_texture_transform",
    };
    return pc_gltf_choice(extension, names, PC_COUNT_OF(names)) >= 0;
}

static bool check_extensions(pc_gltf *gltf) {
    pc_json required = pc_gltf_list(gltf, "extensionsRequired"), used = pc_gltf_list(gltf, "extensionsUsed");
    for (uint32_t i = 0; i < pc_json_count(required); i++) {
        const char *name = pc_json_text(pc_json_item(required, i), "");
        if (!is_supported(name))
            pc_json_set_error(gltf->root, PC_ERROR_UNSUPPORTED, "it requires the extension %s, which is not supported",
                              name);
    }
    for (uint32_t i = 0; i < pc_json_count(used) && pc_json_ok(used); i++) {
        const char *name = pc_json_text(pc_json_item(used, i), "");
        if (pc_json_ok(used) && !is_supported(name)
            && !pc_document_omit(gltf->document, gltf->err, "extension %s: it is not supported", name))
            return false;
    }
    return pc_json_ok(used);
}

static pc_gltf_result *allocate_results(pc_gltf *gltf, pc_json list) {
    size_t count = (size_t)pc_json_count(list) + 1;
    return pc_arena_allocate_zeroed(&gltf->scratch, count, sizeof(pc_gltf_result), gltf->err);
}

// Primitives, instances and tracks are counted as they are met.
static bool take_lists(pc_gltf *gltf) {
    static const char *const names[] = {"nodes", "meshes", "materials", "images", "skins", "cameras", "animations"};
    for (size_t i = 0; i < PC_COUNT_OF(names); i++) {
        pc_json list = pc_gltf_list(gltf, names[i]);
        if (!pc_gltf_take(gltf, list, (pc_usage){.elements = pc_json_count(list)})) return false;
    }
    return true;
}

static bool read_root(pc_gltf *gltf) {
    if (!check_version(gltf) || !check_extensions(gltf) || !take_lists(gltf)) return false;
    gltf->images = allocate_results(gltf, pc_gltf_list(gltf, "images"));
    gltf->meshes = allocate_results(gltf, pc_gltf_list(gltf, "meshes"));
    gltf->skins = allocate_results(gltf, pc_gltf_list(gltf, "skins"));
    gltf->materials = allocate_results(gltf, pc_gltf_list(gltf, "materials"));
    gltf->uv_sources = pc_arena_allocate(&gltf->scratch, (size_t)pc_json_count(pc_gltf_list(gltf, "materials")) + 1,
                                         sizeof *gltf->uv_sources, gltf->err);
    gltf->cameras = allocate_results(gltf, pc_gltf_list(gltf, "cameras"));
    gltf->lights = allocate_results(gltf, pc_gltf_light_list(gltf));
    return pc_json_ok(gltf->root) && pc_gltf_read_buffers(gltf) && pc_gltf_read_variant_names(gltf)
           && pc_gltf_read_scene(gltf) && pc_gltf_read_clips(gltf) && pc_json_ok(gltf->root);
}

bool pc_gltf_read_parts(const char *path, pc_bytes json, pc_bytes binary, pc_document *document, pc_error *err) {
    const pc_allocator *allocator = pc_document_allocator(document);
    pc_gltf gltf = {.path = path,
                    .document = document,
                    .allocator = allocator,
                    .err = err,
                    .binary_chunk = binary,
                    .scratch.allocator = allocator};
    pc_gltf_start_allowance(&gltf, json.size + binary.size);
    while (json.size > 0 && json.data[json.size - 1] == 0) json.size--; // Some writers pad with zeros, not spaces.
    pc_tree tree;
    bool ok = pc_tree_parse(document->reading, json, PC_TREE_EXPORTED, &tree, err)
              && pc_json_start(&tree, &gltf.root, err) && read_root(&gltf);
    pc_release(allocator, tree.block);
    for (size_t i = 0; i < gltf.files.count; i++) pc_release(allocator, gltf.files.items[i].data);
    pc_release(allocator, gltf.files.items);
    pc_arena_release(&gltf.scratch);
    return ok;
}

bool pc_gltf_read(const char *path, pc_bytes contents, pc_document *document, pc_error *err) {
    document->format = "glTF";
    return pc_gltf_read_parts(path, contents, (pc_bytes){0}, document, err);
}
