// Where the bytes come from: URIs, buffers and buffer views.
#include "model/gltf/gltf.h"

#include <string.h>

#define MAX_BYTES (UINT64_C(1) << 53) // JSON's numbers are whole up to here.
enum { MAX_STRIDE = 252 };

static int hex_value(char c) {
    int lower = pc_ascii_lower(c);
    return c >= '0' && c <= '9' ? c - '0' : lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

// Returns the new length. A '%' that starts no escape stands for itself.
static size_t percent_decode(char *text) {
    char *out = text;
    for (const char *in = text; *in; in++) {
        bool escape = in[0] == '%' && hex_value(in[1]) >= 0 && hex_value(in[2]) >= 0;
        *out++ = (char)(escape ? hex_value(in[1]) * 16 + hex_value(in[2]) : *in);
        if (escape) in += 2;
    }
    *out = '\0';
    return (size_t)(out - text);
}

// In place. It takes both alphabets of RFC 4648, line breaks, and missing padding.
static bool base64_decode(pc_model_file *file, pc_error *err) {
    enum { INVALID = 0xff, SKIPPED = 0xfe };
    static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t values[256];
    memset(values, INVALID, sizeof values);
    for (uint8_t i = 0; i < 64; i++) values[(uint8_t)alphabet[i]] = i;
    values['-'] = values['+'], values['_'] = values['/'];
    values['='] = values[' '] = values['\r'] = values['\n'] = SKIPPED;
    size_t size = 0;
    uint32_t bits = 0, bit_count = 0;
    for (size_t i = 0; i < file->size; i++) {
        uint8_t value = values[file->data[i]];
        if (value == INVALID) return pc_fail(err, PC_ERROR_FORMAT, "character %zu of the data is not base64", i + 1);
        if (value == SKIPPED) continue;
        bits = bits << 6 | value;
        bit_count += 6;
        if (bit_count >= 8) file->data[size++] = (uint8_t)(bits >> (bit_count -= 8));
    }
    file->data[file->size = size] = 0;
    return true;
}

static bool percent_decoded_copy(const pc_allocator *allocator, const char *text, pc_model_file *out, pc_error *err) {
    size_t room = strlen(text) + 1;
    out->data = pc_allocate(allocator, room, 1, err);
    if (out->data) out->size = percent_decode(memcpy(out->data, text, room));
    return out->data != NULL;
}

static bool read_data_uri(const pc_allocator *allocator, const char *uri, pc_model_file *out, pc_error *err) {
    const char *comma = strchr(uri, ','), *base64 = strstr(uri, ";base64,");
    if (!comma) return pc_fail(err, PC_ERROR_FORMAT, "the data URI has no comma before its data");
    if (!percent_decoded_copy(allocator, comma + 1, out, err)) return false;
    if (!base64 || base64 > comma || base64_decode(out, err)) return true;
    pc_release(allocator, out->data);
    *out = (pc_model_file){0};
    return false;
}

bool pc_gltf_is_data_uri(const char *uri) { return strncmp(uri, "data:", strlen("data:")) == 0; }

bool pc_gltf_read_uri(const pc_gltf *gltf, const char *uri, pc_file_kind kind, pc_model_file *out, pc_error *err) {
    *out = (pc_model_file){0};
    if (pc_gltf_is_data_uri(uri)) return read_data_uri(gltf->allocator, uri, out, err);
    pc_model_file name;
    if (!percent_decoded_copy(gltf->allocator, uri, &name, err)) return false;
    char path[PC_PATH_ROOM];
    bool ok = pc_reference_read(gltf->document->reading, gltf->path, (const char *)name.data, kind, path, out, err);
    // Some exporters do not escape names, so "50%25.png" may be the very name of the file.
    if (!ok && err->code == PC_ERROR_FILE && name.size != strlen(uri)) {
        pc_error second = {0};
        ok = pc_reference_read(gltf->document->reading, gltf->path, uri, kind, path, out, &second);
        if (!ok && second.code != PC_ERROR_FILE) *err = second;
    }
    pc_release(gltf->allocator, name.data);
    return ok;
}

static bool read_buffer_file(pc_gltf *gltf, pc_json buffer, const char *uri, pc_bytes *out) {
    pc_model_file file;
    pc_error cause;
    if (!pc_array_reserve(gltf->allocator, &gltf->files, gltf->files.count + 1, gltf->err)) return false;
    if (!pc_gltf_read_uri(gltf, uri, PC_FILE_BUFFER, &file, &cause)) {
        pc_json_set_error(buffer, cause.code, "%s", cause.message);
        return false;
    }
    gltf->files.items[gltf->files.count++] = file;
    pc_gltf_earn(gltf, file.size);
    *out = (pc_bytes){file.data, file.size};
    return true;
}

static bool read_buffer(pc_gltf *gltf, pc_json buffer, bool is_first, pc_bytes *out) {
    uint64_t length = pc_json_whole(pc_json_required(buffer, "byteLength"), 0, MAX_BYTES);
    const char *uri = pc_json_text(pc_json_member(buffer, "uri"), NULL);
    *out = is_first ? gltf->binary_chunk : (pc_bytes){0};
    if (!pc_json_ok(buffer) || (uri && !read_buffer_file(gltf, buffer, uri, out))) return false;
    if (out->data && out->size < length)
        return pc_json_fail(buffer, "%s is truncated: it has %zu bytes, and byteLength is %.0f",
                            !uri                       ? "the GLB's binary chunk"
                            : pc_gltf_is_data_uri(uri) ? "the data URI"
                                                       : uri,
                            out->size, (double)length);
    out->size = length;
    return true;
}

// A compressed file may keep a plain copy of its data for readers that cannot unpack it. That is seldom sent along.
static bool is_fallback(pc_json buffer) {
    return pc_json_flag(pc_json_member(pc_gltf_meshopt_extension(buffer), "fallback"));
}

// The stretch of a buffer that a view, or its compressed data, lies in. It has no data if the buffer has none.
static bool read_range(const pc_gltf *gltf, pc_json owner, pc_bytes *out) {
    uint32_t index = pc_json_index(pc_json_required(owner, "buffer"), pc_gltf_list(gltf, "buffers"));
    uint64_t offset = pc_json_whole(pc_json_member(owner, "byteOffset"), 0, MAX_BYTES);
    uint64_t length = pc_json_whole(pc_json_required(owner, "byteLength"), 0, MAX_BYTES);
    if (!pc_json_ok(owner)) return false;
    pc_bytes buffer = gltf->buffers[index];
    if (offset + length > buffer.size)
        return pc_json_fail(owner, "it ends at byte %.0f, and buffers[%u] has %zu", (double)(offset + length), index,
                            buffer.size);
    *out = (pc_bytes){buffer.data ? buffer.data + offset : NULL, length};
    return true;
}

static bool read_view(const pc_gltf *gltf, pc_json view, pc_gltf_view *out) {
    out->stride = (uint32_t)pc_json_whole(pc_json_member(view, "byteStride"), 0, MAX_STRIDE);
    if (!read_range(gltf, view, &out->bytes)) return false;
    if (pc_gltf_meshopt_extension(view).value) out->bytes.data = NULL;
    return true;
}

bool pc_gltf_read_buffers(pc_gltf *gltf) {
    pc_json buffer_list = pc_gltf_list(gltf, "buffers"), view_list = pc_gltf_list(gltf, "bufferViews");
    uint32_t buffer_count = pc_json_count(buffer_list), view_count = pc_json_count(view_list);
    gltf->buffers = pc_arena_allocate(&gltf->scratch, buffer_count, sizeof *gltf->buffers, gltf->err);
    gltf->views = pc_arena_allocate(&gltf->scratch, view_count, sizeof *gltf->views, gltf->err);
    if (!gltf->buffers || !gltf->views) return false;
    for (uint32_t i = 0; i < buffer_count; i++) {
        pc_json buffer = pc_json_item(buffer_list, i);
        gltf->buffers[i] = (pc_bytes){NULL, pc_json_whole(pc_json_required(buffer, "byteLength"), 0, MAX_BYTES)};
        if (!is_fallback(buffer) && !read_buffer(gltf, buffer, i == 0, &gltf->buffers[i])) return false;
    }
    for (uint32_t i = 0; i < view_count; i++)
        if (!read_view(gltf, pc_json_item(view_list, i), &gltf->views[i])) return false;
    return pc_json_ok(gltf->root);
}

// Leaves `out` with no data if there is none to be had.
static bool read_plain_copy(pc_gltf *gltf, pc_json view, pc_bytes *out) {
    pc_json buffers = pc_gltf_list(gltf, "buffers");
    uint32_t index = pc_json_index(pc_json_member(view, "buffer"), buffers);
    pc_bytes *buffer = &gltf->buffers[index];
    return (buffer->data || read_buffer(gltf, pc_json_item(buffers, index), false, buffer))
           && read_range(gltf, view, out);
}

static bool fetch_view(pc_gltf *gltf, pc_json view, pc_bytes *out) {
    pc_json compression = pc_gltf_meshopt_extension(view);
    pc_bytes packed = {0};
    if (compression.value && !read_range(gltf, compression, &packed)) return false;
    if (packed.data && !pc_gltf_meshopt_is_too_new(packed))
        return pc_gltf_meshopt_unpack(gltf, compression, packed, out);
    if (!read_plain_copy(gltf, view, out)) return false;
    if (out->data) return true;
    if (!packed.data) return pc_json_fail(view, "its buffer is absent: it has no \"uri\" and no GLB chunk");
    pc_json_set_error(compression, PC_ERROR_UNSUPPORTED,
                      "its coding needs meshoptimizer 0.23 or later, and the file has no uncompressed copy; export it "
                      "with EXT_meshopt_compression");
    return false;
}

bool pc_gltf_view_at(pc_gltf *gltf, pc_json reference, pc_gltf_view *out) {
    pc_json views = pc_gltf_list(gltf, "bufferViews");
    uint32_t index = pc_json_index(reference, views);
    if (!pc_json_ok(reference)) return false;
    pc_gltf_view *view = &gltf->views[index];
    if (!view->bytes.data && !fetch_view(gltf, pc_json_item(views, index), &view->bytes)) return false;
    *out = *view;
    return true;
}
