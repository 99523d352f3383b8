// Finding the reader for a model's file.
#include "base/bytes.h"
#include "model/import.h"
#include "pack/pack.h"

static bool read_text(const char *path, pc_file *file, pc_document *document, pc_error *err) {
    if (!pc_text_normalize(file, err)) return false;
    const char *text = (const char *)file->block, *start = text + strspn(text, " \t\r\n");
    if (file->bytes.size == 0) return pc_fail(err, PC_ERROR_FORMAT, "the file is empty");
    if (pc_bytes_start_with(file->bytes, "version https://git-lfs"))
        return pc_fail(err, PC_ERROR_FORMAT, "it is a Git LFS pointer, not the model; run git lfs pull");
    if (*start == '{' || pc_name_ends_with(path, ".gltf")) return pc_gltf_read(path, file->bytes, document, err);
    if (pc_name_ends_with(path, ".glb")) return pc_glb_read(path, file->bytes, document, err);
    if (pc_name_ends_with(path, ".obj")) return pc_obj_read(path, file->bytes, document, err);
    return pc_fail(err, PC_ERROR_UNSUPPORTED,
                   "it is not a model that can be read; the formats are .gltf, .glb, .obj and .pcpack");
}

// Packs, GLB and glTF are known by their first bytes, whatever their names. OBJ has no signature.
static bool read_any(const char *path, pc_file_kind kind, pc_file *file, pc_document *document, pc_error *err) {
    const pc_decoder *decoder = pc_decoder_for(document->reading, kind, path, file->bytes);
    if (decoder) return pc_decoder_read(decoder, path, file->bytes, document, err);
    if (pc_bytes_start_with(file->bytes, "glTF")) return pc_glb_read(path, file->bytes, document, err);
    if (!pc_is_pack(file->bytes))
        return pc_pack_check_name(path, file->bytes, err) && read_text(path, file, document, err);
    document->pack = *file;
    *file = (pc_file){0};
    return pc_packed_read(document->pack.bytes, document, err);
}

// Each node that shows a mesh has its own parts, weights and joints, so a small file can ask for very many.
static bool take_copies(const pc_document *document, pc_error *err) {
    uint64_t count = 0;
    for (size_t i = 0; i < document->nodes.count; i++) {
        const pc_document_node *node = &document->nodes.items[i];
        if (node->mesh == PC_NO_INDEX) continue;
        count +=
            document->meshes.items[node->mesh].primitive_count + (uint64_t)pc_document_weight_count(document, node);
        if (node->skin != PC_NO_INDEX) count += document->skins.items[node->skin].joint_count;
    }
    return pc_reading_take_elements(document->reading, count, err) || pc_fail_within(err, "the parts of its nodes");
}

bool pc_document_read(pc_reading *reading, const char *path, pc_file_kind kind, pc_file *file, pc_document *out,
                      pc_error *err) {
    *out = (pc_document){.arena.allocator = reading->allocator, .reading = reading};
    pc_error failure = {0}; // Readers forgive some failures, which must not reach the caller's error.
    bool ok = read_any(path, kind, file, out, &failure) && take_copies(out, &failure);
    out->reading = NULL;
    pc_file_close(file);
    if (ok) return true;
    pc_document_release(out);
    if (err) *err = failure;
    return pc_fail_within(err, "%s", path);
}

bool pc_document_load(const pc_context *context, const char *path, const pc_load_options *options, pc_document *out,
                      pc_error *err) {
    *out = (pc_document){.arena.allocator = &context->allocator};
    pc_reading reading;
    pc_file file;
    return pc_reading_start(&context->allocator, options, &reading, err)
           && pc_reading_open(&reading, path, PC_FILE_MODEL, &file, err)
           && pc_document_read(&reading, path, PC_FILE_MODEL, &file, out, err);
}
