#include "image/bitmap.h"
#include "model/reader.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MAX_OMISSIONS = 100 };

bool pc_document_omit(pc_document *document, pc_error *err, const char *format, ...) {
    if (document->omissions.count > MAX_OMISSIONS) return true;
    pc_error line;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line.message, sizeof line.message, format, arguments);
    va_end(arguments);
    pc_error_set(&line, PC_OK, "%s", line.message); // Makes control characters harmless.
    for (size_t i = 0; i < document->omissions.count; i++)
        if (strcmp(document->omissions.items[i], line.message) == 0) return true;
    const char *text = document->omissions.count < MAX_OMISSIONS
                           ? pc_arena_copy_text(&document->arena, line.message, strlen(line.message), err)
                           : "more was left out than can be listed";
    return text && pc_array_push(pc_document_allocator(document), &document->omissions, text, err);
}

bool pc_document_forgive(pc_document *document, const char *what, pc_error *err) {
    return err->code != PC_ERROR_MEMORY && pc_document_omit(document, err, "%s: %s", what, err->message);
}

bool pc_document_add_image(pc_document *document, const char *name, pc_bytes encoded, uint32_t *index, pc_error *err) {
    const pc_allocator *allocator = pc_document_allocator(document);
    uint32_t width, height;
    if (!pc_bitmap_measure(encoded, &width, &height, err)) return pc_fail_within(err, "%s", name);
    const char *name_copy = pc_arena_copy_text(&document->arena, name, strlen(name), err);
    uint8_t *copy = pc_arena_allocate(&document->arena, encoded.size, 1, err);
    if (!name_copy || !copy) return false;
    pc_document_image image = {name_copy, {memcpy(copy, encoded.data, encoded.size), encoded.size}};
    *index = (uint32_t)document->images.count;
    return pc_array_push(allocator, &document->images, image, err);
}

static bool complete_triangles(const pc_allocator *allocator, pc_geometry *geometry,
                               const pc_document_material *material, pc_error *err) {
    if (!geometry->normals && (geometry->influence_sets || geometry->target_count)) return true;
    if (!geometry->normals && !pc_geometry_make_flat_normals(allocator, geometry, err)) return false;
    uint32_t uv_set = material->desc.normal_map.uv_set;
    if (geometry->tangents || material->images[PC_MAP_NORMAL] == PC_NO_INDEX || !geometry->uvs[uv_set]) return true;
    return pc_geometry_make_tangents(allocator, geometry, uv_set, err);
}

bool pc_document_add_primitive(pc_document *document, pc_geometry *geometry, uint32_t material, pc_error *err) {
    const pc_allocator *allocator = pc_document_allocator(document);
    bool ok =
        (geometry->topology != PC_TRIANGLES
         || complete_triangles(allocator, geometry, &document->materials.items[material], err))
        && pc_array_push(allocator, &document->primitives, ((pc_document_primitive){*geometry, material, NULL}), err);
    if (!ok) pc_geometry_release(allocator, geometry);
    *geometry = (pc_geometry){0};
    return ok;
}

pc_document_node pc_document_empty_node(const char *name) {
    return (pc_document_node){.name = name,
                              .parent = PC_NO_INDEX,
                              .matrix = pc_mat4_identity(),
                              .transform = pc_transform_identity(),
                              .mesh = PC_NO_INDEX,
                              .skin = PC_NO_INDEX,
                              .camera = PC_NO_INDEX,
                              .light = PC_NO_INDEX};
}

// GLB and glTF are known by their first bytes, whatever their names. OBJ has no signature.
static bool read_any(const char *path, pc_model_file *file, pc_document *document, pc_error *err) {
    if (strncmp((const char *)file->data, "glTF", 4) == 0)
        return pc_glb_read(path, (pc_bytes){file->data, file->size}, document, err);
    if (!pc_text_normalize(pc_document_allocator(document), file, err)) return false;
    pc_bytes contents = {file->data, file->size};
    const char *text = (const char *)file->data, *start = text + strspn(text, " \t\r\n");
    if (contents.size == 0) return pc_fail(err, PC_ERROR_FORMAT, "the file is empty");
    if (strncmp(start, "version https://git-lfs", strlen("version https://git-lfs")) == 0)
        return pc_fail(err, PC_ERROR_FORMAT, "it is a Git LFS pointer, not the model; run git lfs pull");
    if (*start == '{' || pc_name_ends_with(path, ".gltf")) return pc_gltf_read(path, contents, document, err);
    if (pc_name_ends_with(path, ".glb")) return pc_glb_read(path, contents, document, err);
    if (pc_name_ends_with(path, ".obj")) return pc_obj_read(path, contents, document, err);
    return pc_fail(err, PC_ERROR_UNSUPPORTED,
                   "it is not a model that can be read; the formats are .gltf, .glb and .obj");
}

bool pc_document_load(const pc_context *context, const char *path, pc_document *out, pc_error *err) {
    *out = (pc_document){.arena.allocator = &context->allocator};
    pc_model_file file;
    if (!pc_file_read(&context->allocator, path, &file.data, &file.size, err)) return false;
    pc_error failure = {0}; // Readers forgive some failures, which must not reach the caller's error.
    bool ok = read_any(path, &file, out, &failure);
    pc_release(&context->allocator, file.data);
    if (ok) return true;
    pc_document_release(out);
    if (err) *err = failure;
    return pc_fail_within(err, "%s", path);
}

void pc_document_release(pc_document *document) {
    const pc_allocator *allocator = pc_document_allocator(document);
    for (size_t i = 0; i < document->primitives.count; i++)
        pc_geometry_release(allocator, &document->primitives.items[i].geometry);
    void *arrays[] = {document->nodes.items,  document->meshes.items,    document->primitives.items,
                      document->images.items, document->cameras.items,   document->materials.items,
                      document->lights.items, document->omissions.items, document->skins.items,
                      document->clips.items,  document->variants.items};
    for (size_t i = 0; i < PC_COUNT_OF(arrays); i++) pc_release(allocator, arrays[i]);
    pc_arena_release(&document->arena);
    *document = (pc_document){.arena.allocator = allocator};
}
