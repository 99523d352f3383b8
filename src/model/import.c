// The functions through which a user's decoder fills a document. A handle that one of them gives holds an index in the
// document, plus 1.
#include "model/import.h"

#include "image/pixel.h"

struct pc_import {
    const pc_decoder *decoder;
    pc_reading *reading;
    const char *path;
    pc_document *document; // NULL for a picture.
    pc_bitmap *picture;
    PC_ARRAY(uint8_t *) buffers;
    pc_material plain; // For meshes that have none. It is made when first needed.
};

const pc_decoder *pc_decoder_for(const pc_reading *reading, pc_file_kind kind, const char *path, pc_bytes file) {
    for (uint32_t i = 0; i < reading->options.decoder_count && !pc_is_pack(file); i++) {
        const pc_decoder *decoder = &reading->options.decoders[i];
        if (decoder->kind == kind && decoder->accepts && decoder->decode && decoder->accepts(decoder->user, path, file))
            return decoder;
    }
    return NULL;
}

static bool run(pc_import *import, pc_bytes file, pc_error *err) {
    pc_error cause = {PC_ERROR_FORMAT, "its decoder refused it"};
    bool ok = import->decoder->decode(import->decoder->user, file, import, &cause);
    for (size_t i = 0; i < import->buffers.count; i++) pc_release(import->reading->allocator, import->buffers.items[i]);
    pc_release(import->reading->allocator, import->buffers.items);
    cause.message[sizeof cause.message - 1] = '\0';
    return ok || pc_fail(err, cause.code == PC_OK ? PC_ERROR_FORMAT : cause.code, "%s", cause.message);
}

bool pc_decoder_read(const pc_decoder *decoder, const char *path, pc_bytes file, pc_document *document, pc_error *err) {
    document->format = "custom";
    return run(&(pc_import){decoder, document->reading, path, .document = document}, file, err)
           && pc_document_check(document, err);
}

bool pc_decoder_read_picture(const pc_decoder *decoder, pc_reading *reading, pc_bytes file, pc_bitmap *out,
                             pc_error *err) {
    *out = (pc_bitmap){0};
    return run(&(pc_import){decoder, reading, .picture = out}, file, err)
           && (out->level_count || pc_fail(err, PC_ERROR_FORMAT, "its decoder gave no pixels"));
}

// ---- Pictures and files

// A model can hold materials, and a material pictures. This fails unless the file is of the kind `least` or holds it.
static bool check_kind(const pc_import *import, pc_file_kind least, pc_error *err) {
    _Static_assert(PC_FILE_MODEL < PC_FILE_MATERIAL && PC_FILE_MATERIAL < PC_FILE_PICTURE,
                   "from the most to the least");
    return import->decoder->kind <= least
           || pc_fail(err, PC_ERROR_ARGUMENT, "the decoder of a %s gave something that it cannot hold",
                      import->document ? "material" : "picture");
}

bool pc_import_pixels(pc_import *import, const pc_pixels *pixels, pc_texture *out, pc_error *err) {
    const pc_allocator *allocator = import->reading->allocator;
    pc_bitmap bitmap = {.width = pixels->width, .height = pixels->height, .format = pixels->format, .layer_count = 1};
    if (out) *out = (pc_texture){0};
    if (!pixels->data) return pc_fail(err, PC_ERROR_ARGUMENT, "the pixels' data is NULL");
    if (!pc_check_range(pixels->format, 0, PC_PIXEL_FLOAT, "pixel format", err)
        || !pc_bitmap_take(import->reading, &bitmap, err)
        || !pc_bitmap_create(allocator, pixels->width, pixels->height, pixels->format, &bitmap, err))
        return false;
    memcpy(bitmap.levels[0], pixels->data, pc_bitmap_level_size(&bitmap, 0));
    if (import->picture) {
        pc_bitmap_release(allocator, import->picture);
        *import->picture = bitmap;
        return true;
    }
    uint32_t index = 0;
    bool ok = pc_document_add_bitmap(import->document, "decoded pixels", &bitmap, &index, err);
    pc_bitmap_release(allocator, &bitmap);
    if (ok && out) *out = (pc_texture){index + 1, 1};
    return ok;
}

bool pc_import_picture_file(pc_import *import, const char *name, pc_texture *out, pc_error *err) {
    *out = (pc_texture){0};
    if (!check_kind(import, PC_FILE_MATERIAL, err)) return false;
    pc_error cause = {0};
    uint32_t index = 0;
    if (!pc_document_add_image_file(import->document, import->path, name, &index, &cause))
        return pc_fail(err, cause.code, "%s", cause.message);
    if (index != PC_NO_INDEX) *out = (pc_texture){index + 1, 1};
    return true;
}

bool pc_import_buffer_file(pc_import *import, const char *name, pc_bytes *out, pc_error *err) {
    *out = (pc_bytes){0};
    char path[PC_PATH_ROOM];
    pc_model_file file;
    pc_error cause = {0};
    if (!check_kind(import, PC_FILE_MATERIAL, err)
        || !pc_array_reserve(import->reading->allocator, &import->buffers, import->buffers.count + 1, err))
        return false;
    if (!pc_reference_read(import->reading, import->path, name, PC_FILE_BUFFER, path, &file, &cause))
        return pc_fail(err, cause.code, "%s", cause.message);
    *out = (pc_bytes){import->buffers.items[import->buffers.count++] = file.data, file.size};
    return true;
}

// ---- Materials and meshes

// A copy that lasts as long as the document, or NULL if there is nothing to copy or `*ok` is or becomes false.
static void *keep(pc_import *import, const void *items, size_t count, size_t size, bool *ok, pc_error *err) {
    if (!items || !*ok) return NULL;
    void *copy = pc_reading_take_bytes(import->reading, (uint64_t)count * size, err)
                     ? pc_arena_allocate(&import->document->arena, count, size, err)
                     : NULL;
    *ok = copy != NULL;
    return copy ? memcpy(copy, items, count * size) : NULL;
}

static const char *keep_name(pc_import *import, const char *name, bool *ok, pc_error *err) {
    return name ? keep(import, name, strlen(name) + 1, 1, ok, err) : "";
}

bool pc_import_material(pc_import *import, const char *name, const pc_material_desc *desc, pc_material *out,
                        pc_error *err) {
    *out = (pc_material){0};
    bool ok = check_kind(import, PC_FILE_MATERIAL, err) && pc_check_stamp(desc->stamp, "material", err)
              && pc_reading_take_elements(import->reading, 1, err);
    name = keep_name(import, name, &ok, err);
    if (!ok || !pc_document_add_material(import->document, name, desc, err)) return false;
    *out = (pc_material){(uint32_t)import->document->materials.count, 1};
    return true;
}

// As keep(), but into a block of its own, which is zeros if `items` is NULL.
static void *copy_block(pc_import *import, const void *items, size_t count, size_t size, bool *ok, pc_error *err) {
    if (!*ok) return NULL;
    void *block = pc_reading_take_bytes(import->reading, (uint64_t)count * size, err)
                      ? pc_allocate_zeroed(import->reading->allocator, count, size, err)
                      : NULL;
    *ok = block != NULL;
    return block && items ? memcpy(block, items, count * size) : block;
}

static void copy_targets(pc_import *import, const pc_mesh_desc *desc, pc_geometry *out, bool *ok, pc_error *err) {
    const size_t count = desc->vertex_count;
    for (size_t i = 0; i < desc->target_count; i++) {
        const pc_morph_target *target = &desc->targets[i];
        const pc_vec3 *moves[PC_MORPH_KINDS] = {target->positions, target->normals, target->tangents};
        for (int kind = 0; kind < PC_MORPH_KINDS; kind++) {
            pc_vec3 **all = &out->displacements[kind];
            if (moves[kind] && !*all)
                *all = copy_block(import, NULL, count * desc->target_count, sizeof **all, ok, err);
            if (moves[kind] && *all) memcpy(*all + i * count, moves[kind], count * sizeof **all);
        }
    }
}

// Release `*out` even after a failure.
static bool copy_geometry(pc_import *import, const pc_mesh_desc *desc, pc_geometry *out, pc_error *err) {
    const size_t count = desc->vertex_count;
    bool ok = true;
    *out = (pc_geometry){desc->topology, desc->vertex_count, desc->indices ? desc->index_count : desc->vertex_count,
                         .influence_sets = desc->influence_sets, .target_count = desc->target_count};
#define COPY(member, items) \
    out->member = desc->member ? copy_block(import, desc->member, items, sizeof *desc->member, &ok, err) : NULL
    COPY(positions, count);
    COPY(normals, count);
    COPY(tangents, count);
    COPY(uvs[0], count);
    COPY(uvs[1], count);
    COPY(colors, count);
    COPY(influences, count * desc->influence_sets);
#undef COPY
    out->indices = copy_block(import, desc->indices, out->index_count, sizeof *out->indices, &ok, err);
    for (uint32_t i = 0; ok && !desc->indices && i < out->index_count; i++) out->indices[i] = i;
    copy_targets(import, desc, out, &ok, err);
    return ok && pc_geometry_check(out, err);
}

static bool describe_mesh(pc_import *import, const char *name, const pc_mesh_desc *desc, pc_document_mesh *out,
                          pc_error *err) {
    pc_arena *arena = &import->document->arena;
    const char **names = pc_arena_allocate(arena, desc->target_count, sizeof *names, err);
    float *weights = pc_arena_allocate(arena, desc->target_count, sizeof *weights, err);
    bool ok = names && weights;
    for (uint32_t i = 0; ok && i < desc->target_count; i++) {
        names[i] = keep_name(import, desc->targets[i].name, &ok, err);
        weights[i] = desc->targets[i].rest_weight;
    }
    *out = (pc_document_mesh){.name = keep_name(import, name, &ok, err),
                              .first_primitive = (uint32_t)import->document->primitives.count,
                              .primitive_count = 1,
                              .target_count = desc->target_count,
                              .target_names = names,
                              .weights = desc->target_count ? weights : NULL};
    return ok;
}

static bool choose_material(pc_import *import, pc_material *material, pc_error *err) {
    const pc_material_desc plain = pc_material_defaults();
    if (material->slot > import->document->materials.count)
        return pc_fail(err, PC_ERROR_HANDLE, "the mesh's material is not one of the import's");
    if (material->slot) return true;
    bool ok = import->plain.slot || pc_import_material(import, NULL, &plain, &import->plain, err);
    *material = import->plain;
    return ok;
}

bool pc_import_mesh(pc_import *import, const char *name, const pc_mesh_desc *desc, pc_material material, pc_mesh *out,
                    pc_error *err) {
    pc_document *document = import->document;
    pc_document_mesh mesh;
    pc_geometry geometry = {0};
    *out = (pc_mesh){0};
    if (desc->target_count && !desc->targets)
        return pc_fail(err, PC_ERROR_ARGUMENT, "mesh counts %u targets but has none", desc->target_count);
    bool ok = check_kind(import, PC_FILE_MODEL, err) && pc_check_stamp(desc->stamp, "mesh", err)
              && pc_reading_take_elements(import->reading, 1 + (uint64_t)desc->target_count, err)
              && pc_reading_take_vertices(import->reading, desc->vertex_count, err)
              && choose_material(import, &material, err) && describe_mesh(import, name, desc, &mesh, err)
              && pc_array_reserve(import->reading->allocator, &document->meshes, document->meshes.count + 1, err)
              && copy_geometry(import, desc, &geometry, err);
    if (!ok) return pc_geometry_release(import->reading->allocator, &geometry), false;
    mesh.joints_needed = pc_geometry_joints_needed(&geometry);
    if (!pc_document_add_primitive(document, &geometry, material.slot - 1, err)) return false;
    document->meshes.items[document->meshes.count++] = mesh;
    *out = (pc_mesh){(uint32_t)document->meshes.count, 1};
    return true;
}

// ---- Nodes, and what moves them

bool pc_import_node(pc_import *import, const char *name, uint32_t parent, pc_transform transform, pc_mesh mesh,
                    pc_error *err) {
    pc_document *document = import->document;
    bool ok = check_kind(import, PC_FILE_MODEL, err) && pc_reading_take_elements(import->reading, 1, err);
    pc_document_node node = pc_document_empty_node(keep_name(import, name, &ok, err));
    if (!ok) return false;
    if (mesh.slot > document->meshes.count)
        return pc_fail(err, PC_ERROR_HANDLE, "the node's mesh is not one of the import's");
    node.parent = parent, node.transform = transform;
    if (mesh.slot) node.mesh = mesh.slot - 1, node.weights = document->meshes.items[node.mesh].weights;
    return pc_array_push(import->reading->allocator, &document->nodes, node, err);
}

static bool check_node(const pc_import *import, uint32_t node, pc_error *err) {
    return check_kind(import, PC_FILE_MODEL, err)
           && (node < import->document->nodes.count
               || pc_fail(err, PC_ERROR_ARGUMENT, "node %u has not been given", node));
}

bool pc_import_skin(pc_import *import, uint32_t node, const uint32_t *joints, const pc_mat4 *inverse_binds,
                    uint32_t joint_count, pc_error *err) {
    bool ok =
        check_node(import, node, err) && (joints || pc_fail(err, PC_ERROR_ARGUMENT, "the skin's joints are NULL"));
    pc_document_skin skin = {joint_count, .joints = keep(import, joints, joint_count, sizeof *joints, &ok, err)};
    skin.inverse_binds = keep(import, inverse_binds, joint_count, sizeof *inverse_binds, &ok, err);
    if (!ok || !pc_array_push(import->reading->allocator, &import->document->skins, skin, err)) return false;
    import->document->nodes.items[node].skin = (uint32_t)import->document->skins.count - 1;
    return true;
}

bool pc_import_clip(pc_import *import, const pc_clip *clip, pc_error *err) {
    bool ok = check_kind(import, PC_FILE_MODEL, err);
    pc_track *tracks = keep(import, clip->tracks, clip->track_count, sizeof *tracks, &ok, err);
    const pc_clip copy = {keep_name(import, clip->name, &ok, err), tracks, clip->track_count};
    for (uint32_t i = 0; ok && tracks && i < clip->track_count; i++) {
        pc_track *track = &tracks[i];
        if (!check_node(import, track->joint, err)) return false;
        track->times = keep(import, track->times, track->key_count, sizeof(float), &ok, err);
        track->values = keep(import, track->values, track->key_count,
                             pc_document_key_width(import->document, track) * sizeof(float), &ok, err);
    }
    return ok && pc_array_push(import->reading->allocator, &import->document->clips, copy, err);
}
