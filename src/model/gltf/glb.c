// GLB: a glTF's JSON and its first buffer, as the chunks of one file.
#include "base/bytes.h"
#include "model/gltf/gltf.h"

enum { VERSION_AT = 4, LENGTH_AT = 8, HEADER_SIZE = 12 };
enum { CHUNK_TYPE_AT = 4, CHUNK_HEADER_SIZE = 8, CHUNK_ALIGNMENT = 4 };

// Leaves out whatever follows the length that the header gives.
static bool read_header(pc_bytes *file, pc_error *err) {
    if (file->size < HEADER_SIZE) return pc_fail(err, PC_ERROR_FORMAT, "it is truncated within the GLB header");
    if (!pc_bytes_start_with(*file, "glTF")) return pc_fail(err, PC_ERROR_FORMAT, "it does not start as a GLB does");
    const uint32_t version = pc_u32_at(file->data + VERSION_AT), length = pc_u32_at(file->data + LENGTH_AT);
    if (version != 2) return pc_fail(err, PC_ERROR_UNSUPPORTED, "it is GLB version %u; only 2 can be read", version);
    if (length > file->size)
        return pc_fail(err, PC_ERROR_FORMAT, "it is truncated: its header gives %u bytes, and it has %zu", length,
                       file->size);
    file->size = length;
    return true;
}

// A type is four bytes, so that of "BIN" includes its terminator.
static bool has_chunk_at(pc_bytes file, size_t at, const char type[4]) {
    return at + CHUNK_HEADER_SIZE <= file.size && memcmp(file.data + at + CHUNK_TYPE_AT, type, 4) == 0;
}

static bool find_chunks(pc_bytes file, pc_bytes *json, pc_bytes *binary, pc_error *err) {
    for (size_t at = HEADER_SIZE; at + CHUNK_HEADER_SIZE <= file.size;) {
        const size_t size = pc_u32_at(file.data + at);
        pc_bytes chunk;
        if (!pc_bytes_part(file, at + CHUNK_HEADER_SIZE, size, &chunk))
            return pc_fail(err, PC_ERROR_FORMAT,
                           "the chunk at byte %zu has %zu bytes, which passes the end of the file", at, size);
        if (!json->data && has_chunk_at(file, at, "JSON")) *json = chunk;
        if (!binary->data && has_chunk_at(file, at, "BIN")) *binary = chunk;
        at += CHUNK_HEADER_SIZE + size;
        // Some writers leave the padding out of a chunk's length, and others leave it out altogether.
        const size_t aligned = pc_round_up(at, CHUNK_ALIGNMENT);
        if (has_chunk_at(file, aligned, "BIN")) at = aligned;
    }
    return json->data || pc_fail(err, PC_ERROR_FORMAT, "it has no JSON chunk");
}

bool pc_glb_read(const char *path, pc_bytes contents, pc_document *document, pc_error *err) {
    static const char mark[] = "\xef\xbb\xbf"; // .NET's writers start text with it.
    pc_bytes json = {0}, binary = {0};
    document->format = "GLB";
    if (!read_header(&contents, err) || !find_chunks(contents, &json, &binary, err)) return false;
    if (pc_bytes_start_with(json, mark)) json = (pc_bytes){json.data + strlen(mark), json.size - strlen(mark)};
    return pc_gltf_read_parts(path, json, binary, document, err);
}
