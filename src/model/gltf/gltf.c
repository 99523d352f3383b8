// glTF 2.0: the GLB container, the version, the extensions, and the order of the other steps.
#include "model/gltf/gltf.h"

#include <stdlib.h>
#include <string.h>

// The allowance is far above what sharing of accessors costs in real files.
enum { FREE_ELEMENTS = 1 << 22, ELEMENTS_PER_BYTE = 64, MAX_ELEMENTS_AT_ONCE = 1 << 29 };

// A caller who raises the limit on decoded bytes raises the allowance as many times.
static uint64_t generosity(const pc_document *document) {
    enum { MOST = 1 << 16 }; // Keeps the sums from overflowing.
    const uint64_t times = document->reading->options.limits.decoded_bytes / pc_load_defaults().limits.decoded_bytes;
    return times < 1 ? 1 : times < MOST ? times : MOST;
}

void pc_gltf_earn(pc_gltf *gltf, size_t input_bytes) {
    gltf->elements_left += (uint64_t)input_bytes * ELEMENTS_PER_BYTE * generosity(gltf->document);
}

bool pc_gltf_spend(pc_gltf *gltf, pc_json place, uint64_t elements) {
    if (elements <= gltf->elements_left && elements <= MAX_ELEMENTS_AT_ONCE) {
        gltf->elements_left -= elements;
        return true;
    }
    if (elements <= gltf->elements_left)
        pc_json_set_error(place, PC_ERROR_UNSUPPORTED, "it has %.0f elements, and one array may have %d",
                          (double)elements, MAX_ELEMENTS_AT_ONCE);
    else
        pc_json_set_error(place, PC_ERROR_LIMIT,
                          "with these %.0f elements, the model unpacks to more than a file of its size may; "
                          "doubling the limit on decoded_bytes from its default allows twice as much",
                          (double)elements);
    return false;
}

bool pc_gltf_take(pc_gltf *gltf, pc_json place, pc_usage amount) {
    pc_reading *reading = gltf->document->reading;
    pc_error cause;
    if (pc_reading_take_elements(reading, amount.elements, &cause)
        && pc_reading_take_vertices(reading, amount.vertices, &cause)
        && pc_reading_take_bytes(reading, amount.decoded_bytes, &cause))
        return true;
    pc_json_set_error(place, cause.code, "%s", cause.message);
    return false;
}

void *pc_gltf_allocate(pc_gltf *gltf, pc_json place, uint64_t count, size_t size) {
    if (!pc_json_ok(place) || !pc_gltf_take(gltf, place, (pc_usage){.decoded_bytes = count * size})) return NULL;
    return pc_allocate(gltf->allocator, count, size, gltf->err);
}

const char *pc_gltf_name(pc_gltf *gltf, pc_json object) {
    const char *name = pc_json_text(pc_json_member(object, "name"), "");
    return pc_arena_copy_text(&gltf->document->arena, name, strlen(name), gltf->err);
}

int pc_gltf_choice(const char *text, const char *const *names, int count) {
    while (count-- > 0 && strcmp(text, names[count]) != 0) continue;
    return count;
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

static bool read_parts(const char *path, pc_bytes json, pc_bytes binary, pc_document *document, pc_error *err) {
    const pc_allocator *allocator = pc_document_allocator(document);
    pc_gltf gltf = {.path = path,
                    .document = document,
                    .allocator = allocator,
                    .err = err,
                    .binary_chunk = binary,
                    .scratch.allocator = allocator,
                    .elements_left = FREE_ELEMENTS * generosity(document)};
    pc_gltf_earn(&gltf, json.size + binary.size);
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
    return read_parts(path, contents, (pc_bytes){0}, document, err);
}

static uint32_t get_u32(const uint8_t *at) {
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

bool pc_glb_read(const char *path, pc_bytes contents, pc_document *document, pc_error *err) {
    enum { HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8 };
    document->format = "GLB";
    if (contents.size < HEADER_SIZE) return pc_fail(err, PC_ERROR_FORMAT, "it is truncated within the GLB header");
    if (memcmp(contents.data, "glTF", 4) != 0) return pc_fail(err, PC_ERROR_FORMAT, "it does not start as a GLB does");
    uint32_t version = get_u32(contents.data + 4), length = get_u32(contents.data + 8);
    if (version != 2) return pc_fail(err, PC_ERROR_UNSUPPORTED, "it is GLB version %u; only 2 can be read", version);
    if (length > contents.size)
        return pc_fail(err, PC_ERROR_FORMAT, "it is truncated: its header gives %u bytes, and it has %zu", length,
                       contents.size);
    pc_bytes json = {0}, binary = {0};
    for (size_t at = HEADER_SIZE; at + CHUNK_HEADER_SIZE <= length;) {
        const uint8_t *type = contents.data + at + 4;
        pc_bytes chunk = {contents.data + at + CHUNK_HEADER_SIZE, get_u32(contents.data + at)};
        if (chunk.size > length - at - CHUNK_HEADER_SIZE)
            return pc_fail(err, PC_ERROR_FORMAT,
                           "the chunk at byte %zu has %zu bytes, which passes the end of the file", at, chunk.size);
        if (!json.data && memcmp(type, "JSON", 4) == 0) json = chunk;
        if (!binary.data && memcmp(type, "BIN", 4) == 0) binary = chunk;
        at += CHUNK_HEADER_SIZE + chunk.size;
        // Some writers leave the padding out of a chunk's length, and others leave it out altogether.
        size_t aligned = pc_round_up(at, 4);
        if (aligned + CHUNK_HEADER_SIZE <= length && memcmp(contents.data + aligned + 4, "BIN", 4) == 0) at = aligned;
    }
    if (!json.data) return pc_fail(err, PC_ERROR_FORMAT, "it has no JSON chunk");
    if (json.size >= 3 && memcmp(json.data, "\xef\xbb\xbf", 3) == 0) // .NET's writers start text with this mark.
        json = (pc_bytes){json.data + 3, json.size - 3};
    return read_parts(path, json, binary, document, err);
}
