#include "base/format.h"
#include "image/stored.h"
#include "model/import.h"

#include <string.h>

enum { MAX_OMISSIONS = 100 };

bool pc_document_omit(pc_document *document, pc_error *err, const char *format, ...) {
    if (document->omissions.count > MAX_OMISSIONS) return true;
    pc_error line;
    PC_FORMAT_ARGUMENTS(line.message, format);
    pc_error_set(&line, PC_OK, "%s", line.message); // Makes control characters harmless.
    for (size_t i = 0; i < document->omissions.count; i++)
        if (strcmp(document->omissions.items[i], line.message) == 0) return true;
    const char *text = document->omissions.count < MAX_OMISSIONS
                           ? pc_arena_copy_text(&document->arena, line.message, strlen(line.message), err)
                           : "more was left out than can be listed";
    return text && pc_array_push(pc_document_allocator(document), &document->omissions, text, err);
}

bool pc_document_forgive(pc_document *document, const char *what, pc_error *err) {
    return err->code != PC_ERROR_MEMORY && err->code != PC_ERROR_LIMIT
           && pc_document_omit(document, err, "%s: %s", what, err->message);
}

static bool keep_image(pc_document *document, const char *name, pc_bytes encoded, uint32_t *index, pc_error *err) {
    const char *name_copy = pc_arena_copy_text(&document->arena, name, strlen(name), err);
    uint8_t *copy = pc_arena_allocate(&document->arena, encoded.size, 1, err);
    if (!name_copy || !copy) return false;
    pc_document_image image = {name_copy, {memcpy(copy, encoded.data, encoded.size), encoded.size}};
    *index = (uint32_t)document->images.count;
    return pc_array_push(pc_document_allocator(document), &document->images, image, err);
}

bool pc_document_add_bitmap(pc_document *document, const char *name, const pc_bitmap *bitmap, uint32_t *index,
                            pc_error *err) {
    pc_file stored;
    bool ok = pc_bitmap_store(pc_document_allocator(document), bitmap, &stored, err)
              && keep_image(document, name, stored.bytes, index, err);
    pc_file_close(&stored);
    return ok;
}

// A user's decoder runs now, so that it need not be safe on the workers.
bool pc_document_add_image(pc_document *document, const char *name, pc_bytes encoded, uint32_t *index, pc_error *err) {
    const pc_decoder *decoder = pc_decoder_for(document->reading, PC_FILE_PICTURE, name, encoded);
    pc_bitmap bitmap = {0};
    bool ok = decoder
                  ? pc_decoder_read_picture(decoder, document->reading, encoded, &bitmap, err)
                        && pc_document_add_bitmap(document, name, &bitmap, index, err)
                  : pc_bitmap_admit(document->reading, encoded, err) && keep_image(document, name, encoded, index, err);
    pc_bitmap_release(pc_document_allocator(document), &bitmap);
    return ok || pc_fail_within(err, "%s", name);
}

bool pc_document_add_image_file(pc_document *document, const char *from, const char *name, uint32_t *index,
                                pc_error *err) {
    char path[PC_PATH_ROOM];
    pc_model_file file;
    bool ok = pc_reference_read(document->reading, from, name, PC_FILE_PICTURE, path, &file, err)
              && pc_document_add_image(document, name, (pc_bytes){file.data, file.size}, index, err);
    pc_release(pc_document_allocator(document), file.data);
    if (!ok) *index = PC_NO_INDEX;
    return ok || pc_document_forgive(document, "texture", err);
}

bool pc_document_add_material(pc_document *document, const char *name, const pc_material_desc *desc, pc_error *err) {
    pc_document_material material = {.name = name, .desc = *desc};
    if (desc->shader.slot || desc->shader.generation) return pc_fail(err, PC_ERROR_FORMAT, "it cannot have a shader");
    for (pc_map_slot slot = 0; slot < PC_MAP_SLOTS; slot++) {
        pc_map *map = pc_material_map(&material.desc, slot);
        if (map->texture.slot > document->images.count || map->uv_set >= PC_UV_SETS)
            return pc_fail(err, PC_ERROR_FORMAT, "a map has a picture or a set of coordinates that is not there");
        material.images[slot] = map->texture.slot ? map->texture.slot - 1 : PC_NO_INDEX;
        map->texture = (pc_texture){0};
    }
    return pc_array_push(pc_document_allocator(document), &document->materials, material, err);
}

bool pc_document_make_tangents(const pc_document *document, uint32_t material, pc_geometry *geometry, pc_error *err) {
    const pc_document_material *wanted_by = &document->materials.items[material];
    const uint32_t uv_set = wanted_by->desc.normal_map.uv_set;
    if (wanted_by->images[PC_MAP_NORMAL] == PC_NO_INDEX || geometry->topology != PC_TOPOLOGY_TRIANGLES
        || geometry->tangents || !geometry->normals || !geometry->uvs[uv_set])
        return true;
    return pc_geometry_make_tangents(pc_document_allocator(document), geometry, uv_set, err);
}

// Triangles that deform get theirs as they are drawn.
static bool needs_flat_normals(const pc_geometry *geometry) {
    return geometry->topology == PC_TOPOLOGY_TRIANGLES && !geometry->normals && !geometry->influence_sets
           && !geometry->target_count;
}

bool pc_document_add_primitive(pc_document *document, pc_geometry *geometry, uint32_t material, pc_error *err) {
    const pc_allocator *allocator = pc_document_allocator(document);
    bool ok = (!needs_flat_normals(geometry) || pc_geometry_make_flat_normals(allocator, geometry, err))
              && pc_document_make_tangents(document, material, geometry, err)
              && pc_array_push(allocator, &document->primitives,
                               ((pc_document_primitive){*geometry, .material = material}), err);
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

size_t pc_document_key_width(const pc_document *document, const pc_track *track) {
    size_t width = track->channel == PC_CHANNEL_WEIGHTS
                       ? pc_document_weight_count(document, &document->nodes.items[track->joint])
                       : 3 + (track->channel == PC_CHANNEL_ROTATION);
    return width * (track->interpolation == PC_INTERPOLATION_CUBIC ? 3 : 1);
}

void pc_document_drop_geometry(pc_document *document, size_t primitive) {
    pc_geometry *geometry = &document->primitives.items[primitive].geometry;
    if (!document->pack.bytes.data) pc_geometry_release(pc_document_allocator(document), geometry);
    *geometry = (pc_geometry){0};
}

void pc_document_release(pc_document *document) {
    const pc_allocator *allocator = pc_document_allocator(document);
    for (size_t i = 0; i < document->primitives.count; i++) pc_document_drop_geometry(document, i);
    void *arrays[] = {document->nodes.items,  document->meshes.items,    document->primitives.items,
                      document->images.items, document->cameras.items,   document->materials.items,
                      document->lights.items, document->omissions.items, document->skins.items,
                      document->clips.items,  document->variants.items};
    for (size_t i = 0; i < PC_COUNT_OF(arrays); i++) pc_release(allocator, arrays[i]);
    pc_file_close(&document->pack);
    pc_arena_release(&document->arena);
    *document = (pc_document){.arena.allocator = allocator};
}
