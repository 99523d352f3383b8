// Buffer views packed by EXT_meshopt_compression, or by KHR_meshopt_compression, which adds a filter for colours and a
// second version of the coding of attributes. meshoptimizer does the decoding.
#include "model/gltf/gltf.h"

#include <meshoptimizer.h>

typedef enum coding { ATTRIBUTES, TRIANGLES, INDICES } coding;
typedef enum filter { NONE, OCTAHEDRAL, QUATERNION, EXPONENTIAL, COLOR } filter;

enum { MAX_STRIDE = 256, ATTRIBUTES_VERSION_1 = 0xa1, FIRST_LIBRARY_WITH_VERSION_1 = 230 };

typedef struct layout {
    uint32_t count, stride;
    coding coding;
    filter filter;
} layout;

pc_json pc_gltf_meshopt_extension(pc_json owner) {
    pc_json newer = pc_gltf_extension(owner, "KHR_meshopt_compression");
    return newer.value ? newer : pc_gltf_extension(owner, "EXT_meshopt_compression");
}

// What the extension asks of a layout and this one lacks, or NULL. The library takes all of it on trust.
static const char *unmet_rule(layout l) {
    if (l.coding != ATTRIBUTES) {
        if (l.stride != 2 && l.stride != 4) return "indices need a byteStride of 2 or 4";
        if (l.coding == TRIANGLES && l.count % 3) return "triangles need a count that is a multiple of 3";
        return l.filter == NONE ? NULL : "indices take no filter";
    }
    if (l.stride == 0 || l.stride % 4) return "attributes need a byteStride that is a multiple of 4";
    if (l.filter == QUATERNION && l.stride != 8) return "its filter needs a byteStride of 8";
    if ((l.filter == OCTAHEDRAL || l.filter == COLOR) && l.stride > 8) return "its filter needs a byteStride of 4 or 8";
    return NULL;
}

static bool read_layout(pc_json json, layout *out) {
    static const char *const codings[] = {"ATTRIBUTES", "TRIANGLES", "INDICES"};
    static const char *const filters[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR"};
    pc_json mode = pc_json_required(json, "mode"), filter_name = pc_json_member(json, "filter");
    int coding_number = pc_gltf_choice(pc_json_text(mode, ""), codings, PC_COUNT_OF(codings));
    int filter_number = pc_gltf_choice(pc_json_text(filter_name, "NONE"), filters, PC_COUNT_OF(filters));
    if (coding_number < 0) return pc_json_fail(mode, "it must be ATTRIBUTES, TRIANGLES or INDICES");
    if (filter_number < 0)
        return pc_json_fail(filter_name, "it must be NONE, OCTAHEDRAL, QUATERNION, EXPONENTIAL or COLOR");
    *out = (layout){.coding = (coding)coding_number, .filter = (filter)filter_number};
    out->count = (uint32_t)pc_json_whole(pc_json_required(json, "count"), 0, UINT32_MAX);
    out->stride = (uint32_t)pc_json_whole(pc_json_required(json, "byteStride"), 0, MAX_STRIDE);
    const char *rule = unmet_rule(*out);
    return rule ? pc_json_fail(json, "%s", rule) : pc_json_ok(json);
}

// ---- Filters of four 8-bit or 16-bit components

typedef struct quad {
    uint8_t *bytes;
    bool is_wide;
} quad;

static int32_t get_unsigned(quad q, size_t i) {
    return q.is_wide ? q.bytes[2 * i] | q.bytes[2 * i + 1] << 8 : q.bytes[i];
}

static int32_t get_signed(quad q, size_t i) {
    int32_t sign = q.is_wide ? 0x8000 : 0x80;
    return (get_unsigned(q, i) ^ sign) - sign;
}

static void put_rounded(quad q, size_t i, float value) {
    uint32_t bits = (uint32_t)(int32_t)roundf(value);
    q.bytes[q.is_wide ? 2 * i : i] = (uint8_t)bits;
    if (q.is_wide) q.bytes[2 * i + 1] = (uint8_t)(bits >> 8);
}

// The library's version uses an estimate of the reciprocal square root, which differs between processors.
static void unfold_octahedron(quad q) {
    float x = (float)get_signed(q, 0), y = (float)get_signed(q, 1), z = (float)get_signed(q, 2) - fabsf(x) - fabsf(y);
    float fold = pc_max(-z, 0), largest = q.is_wide ? INT16_MAX : INT8_MAX;
    pc_vec3 direction = {x < 0 ? x + fold : x - fold, y < 0 ? y + fold : y - fold, z};
    direction = pc_vec3_normalize_or(direction, (pc_vec3){0, 0, 0});
    put_rounded(q, 0, direction.x * largest);
    put_rounded(q, 1, direction.y * largest);
    put_rounded(q, 2, direction.z * largest);
}

// YCoCg to RGB. The highest set bit of the fourth component tells how many bits all have, and alpha lies below it.
static void restore_color(quad q) {
    int32_t luma = get_unsigned(q, 0), orange = get_signed(q, 1), green = get_signed(q, 2), last = get_unsigned(q, 3);
    int32_t full = 1;
    while (full < last) full = full << 1 | 1;
    int32_t alpha = last & full >> 1;
    const int32_t rgba[4] = {luma + orange - green, luma + green, luma - orange - green, alpha << 1 | (alpha & 1)};
    float largest = q.is_wide ? UINT16_MAX : UINT8_MAX;
    for (size_t i = 0; i < 4; i++) put_rounded(q, i, pc_clamp((float)rgba[i] / (float)full, 0, 1) * largest);
}

static void apply_filter(layout l, uint8_t *data) {
    if (l.filter == QUATERNION) meshopt_decodeFilterQuat(data, l.count, l.stride);
    if (l.filter == EXPONENTIAL) meshopt_decodeFilterExp(data, l.count, l.stride);
    for (size_t i = 0; (l.filter == OCTAHEDRAL || l.filter == COLOR) && i < l.count; i++)
        (l.filter == COLOR ? restore_color : unfold_octahedron)((quad){data + i * l.stride, l.stride == 8});
}

// ---- Views

static bool decode(layout l, pc_bytes packed, uint8_t *out) {
    if (l.coding == TRIANGLES) return meshopt_decodeIndexBuffer(out, l.count, l.stride, packed.data, packed.size) == 0;
    if (l.coding == INDICES) return meshopt_decodeIndexSequence(out, l.count, l.stride, packed.data, packed.size) == 0;
    return meshopt_decodeVertexBuffer(out, l.count, l.stride, packed.data, packed.size) == 0;
}

bool pc_gltf_meshopt_is_too_new(pc_bytes packed) {
    return MESHOPTIMIZER_VERSION < FIRST_LIBRARY_WITH_VERSION_1 && packed.size > 0
           && packed.data[0] == ATTRIBUTES_VERSION_1;
}

bool pc_gltf_meshopt_unpack(pc_gltf *gltf, pc_json json, pc_bytes packed, pc_bytes *view) {
    layout l;
    if (!read_layout(json, &l)) return false;
    uint64_t size = (uint64_t)l.count * l.stride;
    if (size > view->size)
        return pc_json_fail(json, "its %u elements have %.0f bytes, and the view's byteLength is %zu", l.count,
                            (double)size, view->size);
    if (!pc_gltf_spend(gltf, json, size / sizeof(uint32_t))
        || !pc_gltf_take(gltf, json, (pc_usage){.decoded_bytes = size}))
        return false;
    uint8_t *data = pc_arena_allocate(&gltf->scratch, l.count, l.stride, gltf->err);
    if (!data) return false;
    if (!decode(l, packed, data)) return pc_json_fail(json, "the compressed data is damaged or truncated");
    apply_filter(l, data);
    *view = (pc_bytes){data, (size_t)size};
    return true;
}
