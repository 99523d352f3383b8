// The statements of MTL files.
#include "model/obj/library.h"

#include "base/random.h"

#include <stdio.h>
#include <string.h>

pc_mtl_library pc_mtl_library_make(pc_document *document) {
    pc_key_set names = {.allocator = pc_document_allocator(document), .key_words = 2};
    return (pc_mtl_library){.document = document,
                            .scratch.allocator = names.allocator,
                            .material_names = names,
                            .image_names = names,
                            .library_names = names,
                            .merge_keys = {.allocator = names.allocator, .key_words = 3}};
}

void pc_mtl_library_release(pc_mtl_library *library) {
    pc_key_set_release(&library->material_names);
    pc_key_set_release(&library->image_names);
    pc_key_set_release(&library->library_names);
    pc_key_set_release(&library->merge_keys);
    pc_release(library->scratch.allocator, library->merges.items);
    pc_release(library->scratch.allocator, library->materials.items);
    pc_release(library->scratch.allocator, library->images.items);
    pc_arena_release(&library->scratch);
}

bool pc_mtl_number_name(pc_key_set *set, const char *folder, pc_span name, uint32_t *number, pc_error *err) {
    uint64_t hash = name.length;
    for (; *folder; folder++) hash = pc_hash(hash ^ (uint8_t)*folder);
    for (size_t i = 0; i < name.length; i++) hash = pc_hash(hash ^ (uint8_t)name.text[i]);
    return pc_key_set_add(set, (uint32_t[]){(uint32_t)hash, (uint32_t)(hash >> 32)}, number, err);
}

static pc_mtl_material undefined_material(void) {
    return (pc_mtl_material){.diffuse.r = NAN,
                             .emissive.r = NAN,
                             .filter.r = NAN,
                             .illumination = NAN,
                             .shininess = NAN,
                             .dissolve = NAN,
                             .transparency = NAN,
                             .roughness = NAN,
                             .metallic = NAN,
                             .index = PC_NO_INDEX};
}

bool pc_mtl_find(pc_mtl_library *library, pc_span name, uint32_t *number, pc_error *err) {
    return pc_mtl_number_name(&library->material_names, "", name, number, err)
           && (*number < library->materials.count
               || (pc_reading_take_elements(library->document->reading, 1, err)
                   && pc_array_push(library->scratch.allocator, &library->materials, undefined_material(), err)));
}

static bool read_number(pc_scanner *scanner, float *out, pc_error *err) {
    pc_scanner after_option = *scanner;
    if (pc_span_is(pc_scan_word(&after_option), "-halo")) *scanner = after_option;
    return pc_scan_float(scanner, out) || pc_scan_fail_number(scanner, err);
}

// CIE XYZ to linear sRGB, by the matrix of IEC 61966-2-1.
static pc_rgb rgb_of_xyz(float x, float y, float z) {
    return (pc_rgb){3.2406f * x - 1.5372f * y - 0.4986f * z, -0.9689f * x + 1.8758f * y + 0.0415f * z,
                    0.0557f * x - 0.2040f * y + 1.0570f * z};
}

// One number stands for all three. A colour with a NaN in it counts as not given.
static bool read_color(pc_mtl_library *library, pc_scanner *scanner, pc_rgb *out, pc_error *err) {
    pc_scanner rest = *scanner;
    pc_span space = pc_scan_word(&rest);
    if (pc_span_is(space, "spectral"))
        return pc_document_omit(library->document, err, "spectral colours: only RGB and XYZ are read");
    bool is_xyz = pc_span_is(space, "xyz");
    if (is_xyz) *scanner = rest;
    float c[3];
    uint32_t count = pc_scan_floats(scanner, c, 3);
    if (count != 3 && (count != 1 || pc_scan_has_more(scanner))) return pc_scan_fail_number(scanner, err);
    if (count == 1) c[1] = c[2] = c[0];
    *out = is_xyz ? rgb_of_xyz(c[0], c[1], c[2]) : (pc_rgb){c[0], c[1], c[2]};
    if (isnan(out->g) || isnan(out->b)) out->r = NAN;
    return true;
}

// These two only help to tell opacity, so one that cannot be read does no harm.
static void read_hint(pc_scanner *scanner, pc_span keyword, pc_mtl_material *material) {
    float c[3];
    uint32_t count = pc_scan_floats(scanner, c, 3);
    if (count > 0 && pc_span_is(keyword, "illum")) material->illumination = c[0];
    if (count > 0 && pc_span_is(keyword, "tf"))
        material->filter = count == 3 ? (pc_rgb){c[0], c[1], c[2]} : (pc_rgb){c[0], c[0], c[0]};
}

static pc_vec2 read_uv_option(pc_scanner *scanner, float fallback) {
    float uvw[3] = {fallback, fallback, fallback};
    pc_scan_floats(scanner, uvw, 3);
    return (pc_vec2){isnan(uvw[0]) ? fallback : uvw[0], isnan(uvw[1]) ? fallback : uvw[1]};
}

// False, with nothing taken, if the next word is not an option; a file's name may start with a dash too.
static bool read_map_option(pc_scanner *scanner, pc_mtl_map *map) {
    static const char *const with_a_word[] = {"-blendu",  "-blendv", "-boost", "-cc",
                                              "-imfchan", "-texres", "-type",  "-colorspace"};
    pc_scanner rest = *scanner;
    pc_span option = pc_scan_word(&rest);
    float unused[3];
    if (pc_span_is(option, "-o")) {
        map->offset = read_uv_option(&rest, 0);
    } else if (pc_span_is(option, "-s")) {
        map->scale = read_uv_option(&rest, 1);
    } else if (pc_span_is(option, "-bm")) {
        pc_scan_float(&rest, &map->bump_scale);
    } else if (pc_span_is(option, "-clamp")) {
        map->clamp = pc_span_is(pc_scan_word(&rest), "on");
    } else if (pc_span_is(option, "-t") || pc_span_is(option, "-mm")) {
        pc_scan_floats(&rest, unused, 3);
    } else {
        size_t i = 0;
        while (i < PC_COUNT_OF(with_a_word) && !pc_span_is(option, with_a_word[i])) i++;
        if (i == PC_COUNT_OF(with_a_word)) return false;
        pc_scan_word(&rest);
    }
    *scanner = rest;
    return true;
}

// Options should come first, but some exporters put them after the name.
static pc_span read_map_name(pc_scanner *scanner, pc_mtl_map *map) {
    while (read_map_option(scanner, map)) continue;
    pc_span name = pc_scan_name(scanner);
    for (size_t i = 1; i < name.length; i++) {
        if (name.text[i] != '-' || (name.text[i - 1] != ' ' && name.text[i - 1] != '\t')) continue;
        pc_scanner options = {name.text + i, scanner->line};
        pc_mtl_map changed = *map;
        while (read_map_option(&options, &changed)) continue;
        if (pc_scan_has_more(&options)) continue;
        *map = changed;
        while (name.text[i - 1] == ' ' || name.text[i - 1] == '\t') i--;
        name.length = i;
    }
    return name;
}

static bool read_map(pc_mtl_library *library, pc_scanner *scanner, pc_mtl_map *map, pc_error *err) {
    *map = (pc_mtl_map){.scale = {1, 1}, .bump_scale = 1};
    pc_span name = read_map_name(scanner, map);
    if (name.length == 0) return true;
    if (name.length >= PC_PATH_ROOM) return pc_fail(err, PC_ERROR_FORMAT, "the file name is too long");
    map->file = pc_arena_copy_text(&library->scratch, name.text, name.length, err);
    return map->file != NULL;
}

static bool read_property(pc_mtl_library *library, pc_scanner *scanner, pc_span keyword, pc_mtl_material *material,
                          pc_error *err) {
    static const struct {
        const char *keyword;
        pc_mtl_map_kind kind;
    } maps[] = {{"map_kd", PC_MTL_DIFFUSE},  {"map_ke", PC_MTL_EMISSIVE},   {"norm", PC_MTL_NORMAL},
                {"map_kn", PC_MTL_NORMAL},   {"map_normal", PC_MTL_NORMAL}, {"map_opacity", PC_MTL_OPACITY},
                {"bump", PC_MTL_BUMP},       {"map_bump", PC_MTL_BUMP},     {"map_pr", PC_MTL_ROUGHNESS},
                {"map_pm", PC_MTL_METALLIC}, {"map_d", PC_MTL_OPACITY}};
    static const char *const unused_maps[] = {"map_ks", "map_ns", "map_ps", "disp", "decal", "refl", "map_refl"};
    if (!pc_scan_has_more(scanner) && *scanner->at) return true; // Exporters write the keyword of a value they lack.
    if (pc_span_is(keyword, "kd")) return read_color(library, scanner, &material->diffuse, err);
    if (pc_span_is(keyword, "ke")) return read_color(library, scanner, &material->emissive, err);
    if (pc_span_is(keyword, "ns")) return read_number(scanner, &material->shininess, err);
    if (pc_span_is(keyword, "d")) return read_number(scanner, &material->dissolve, err);
    if (pc_span_is(keyword, "tr")) return read_number(scanner, &material->transparency, err);
    if (pc_span_is(keyword, "pr")) return read_number(scanner, &material->roughness, err);
    if (pc_span_is(keyword, "pm")) return read_number(scanner, &material->metallic, err);
    for (size_t i = 0; i < PC_COUNT_OF(maps); i++)
        if (pc_span_is(keyword, maps[i].keyword)) return read_map(library, scanner, &material->maps[maps[i].kind], err);
    for (size_t i = 0; i < PC_COUNT_OF(unused_maps); i++)
        if (pc_span_is(keyword, unused_maps[i]))
            return pc_document_omit(library->document, err,
                                    "%.*s maps: metallic-roughness materials have no place for them",
                                    PC_SPAN_ARGUMENTS(keyword));
    read_hint(scanner, keyword, material);
    return true; // Ka, Ks, Ni and the like serve other models of light.
}

static bool read_statements(pc_mtl_library *library, const char *path, pc_bytes text, pc_error *err) {
    pc_scanner scanner;
    const char *kept_path = pc_arena_copy_text(&library->scratch, path, strlen(path), err);
    if (!kept_path || !pc_scanner_start(text, &scanner, err)) return false;
    library->has_file = true;
    uint32_t current = PC_NO_INDEX;
    for (pc_span keyword; (keyword = pc_scan_keyword(&scanner)).length > 0; pc_scan_finish(&scanner)) {
        if (pc_span_is(keyword, "newmtl")) {
            if (!pc_mtl_find(library, pc_scan_name(&scanner), &current, err)) return false;
            pc_mtl_material *material = &library->materials.items[current];
            *material = undefined_material();
            material->defined = true;
            material->library = kept_path;
        } else if (current != PC_NO_INDEX
                   && !read_property(library, &scanner, keyword, &library->materials.items[current], err)) {
            return pc_fail_within(err, "line %u", scanner.line);
        }
    }
    return true;
}

// A file that is not there fails with PC_ERROR_FILE.
static bool read_file(pc_mtl_library *library, const char *from, pc_span span, pc_error *err) {
    const pc_allocator *allocator = library->scratch.allocator;
    const char *name = pc_arena_copy_text(&library->scratch, span.text, span.length, err);
    char path[PC_PATH_ROOM];
    pc_model_file file;
    if (!name || !pc_reference_read(library->document->reading, from, name, PC_FILE_MATERIAL_LIBRARY, path, &file, err))
        return false;
    bool ok = read_statements(library, path, (pc_bytes){file.data, file.size}, err);
    pc_release(allocator, file.data);
    return ok || pc_fail_within(err, "%s", path);
}

static bool forgive_missing(pc_mtl_library *library, pc_error *err) {
    library->incomplete = true;
    return err->code == PC_ERROR_FILE && pc_document_forgive(library->document, "material library", err);
}

// The length of the first name in a list: up to its closing quote or the first ".mtl" that a blank follows, or all.
static size_t first_name_length(pc_span names) {
    const char *quote = names.text[0] == '"' ? memchr(names.text + 1, '"', names.length - 1) : NULL;
    if (quote) return (size_t)(quote + 1 - names.text);
    const size_t suffix = strlen(".mtl");
    for (size_t end = suffix; end < names.length; end++)
        if ((names.text[end] == ' ' || names.text[end] == '\t')
            && pc_span_is((pc_span){names.text + end - suffix, suffix}, ".mtl"))
            return end;
    return names.length;
}

// The format says that spaces separate names, but exporters write names with spaces. The extension tells which.
bool pc_mtl_read(pc_mtl_library *library, const char *from, pc_span names, pc_error *err) {
    while (names.length > 0) {
        size_t taken = first_name_length(names);
        bool is_quoted = taken > 2 && names.text[0] == '"' && names.text[taken - 1] == '"';
        pc_span name = is_quoted ? (pc_span){names.text + 1, taken - 2} : (pc_span){names.text, taken};
        uint32_t known = library->library_names.count, number;
        if (!pc_mtl_number_name(&library->library_names, "", name, &number, err)) return false;
        if (number == known && !read_file(library, from, name, err) && !forgive_missing(library, err)) return false;
        while (taken < names.length && (names.text[taken] == ' ' || names.text[taken] == '\t')) taken++;
        names = (pc_span){names.text + taken, names.length - taken};
    }
    return true;
}

// People rename both files and not the statement, and some exporters write none.
bool pc_mtl_read_namesake(pc_mtl_library *library, const char *path, pc_error *err) {
    const char *file = path + pc_folder_length(path);
    if (library->has_file || !pc_name_ends_with(file, ".obj")) return true;
    char name[PC_PATH_ROOM];
    snprintf(name, sizeof name, "%.*s.mtl", (int)(strlen(file) - strlen(".obj")), file);
    return read_file(library, path, (pc_span){name, strlen(name)}, err) || err->code == PC_ERROR_FILE;
}
