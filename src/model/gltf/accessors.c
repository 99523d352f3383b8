// Accessors: typed elements that may be strided, normalised, sparse or all zero. Alignment is not demanded.
#include "base/bytes.h"
#include "model/gltf/gltf.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "components are copied as they lie in the file");

enum { BYTE = 5120, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, UNSIGNED_INT = 5125, FLOAT };
enum { LARGEST_ELEMENT = 16 * sizeof(float) };

// 0 for an unknown type.
static size_t component_size(uint32_t type) {
    if (type == BYTE || type == UNSIGNED_BYTE) return 1;
    if (type == SHORT || type == UNSIGNED_SHORT) return 2;
    return type == UNSIGNED_INT || type == FLOAT ? 4 : 0;
}

static size_t element_size(const pc_gltf_accessor *accessor) {
    return accessor->components * component_size(accessor->component_type);
}

static bool is_unsigned(uint32_t type) {
    return type == UNSIGNED_BYTE || type == UNSIGNED_SHORT || type == UNSIGNED_INT;
}

static uint32_t get_unsigned(const uint8_t *at, uint32_t type) {
    return type == UNSIGNED_BYTE ? at[0] : type == UNSIGNED_SHORT ? pc_u16_at(at) : pc_u32_at(at);
}

static float get_float(const uint8_t *at, uint32_t type, bool normalized) {
    float value, largest;
    switch (type) {
    case FLOAT: memcpy(&value, at, sizeof value); return value;
    case BYTE: value = (int8_t)at[0], largest = INT8_MAX; break;
    case UNSIGNED_BYTE: value = at[0], largest = UINT8_MAX; break;
    case SHORT: value = (int16_t)get_unsigned(at, UNSIGNED_SHORT), largest = INT16_MAX; break;
    case UNSIGNED_SHORT: value = (float)get_unsigned(at, type), largest = UINT16_MAX; break;
    default: value = (float)get_unsigned(at, type), largest = (float)UINT32_MAX;
    }
    return normalized ? pc_max(value / largest, -1) : value;
}

// Finds `count` elements in the view that `owner` names. If `stride` is NULL they are packed, whatever the view says.
static const uint8_t *locate(pc_gltf *gltf, pc_json owner, uint32_t count, size_t size, size_t *stride) {
    pc_gltf_view view;
    uint64_t offset = pc_json_whole(pc_json_member(owner, "byteOffset"), 0, UINT32_MAX);
    if (!pc_gltf_view_at(gltf, pc_json_required(owner, "bufferView"), &view)) return NULL;
    size_t step = stride && view.stride ? view.stride : size;
    uint64_t end = offset + (count ? (uint64_t)(count - 1) * step + size : 0);
    if (stride) *stride = step;
    if (step < size)
        pc_json_set_error(owner, PC_ERROR_FORMAT, "its elements have %zu bytes, and its view's stride is %zu", size,
                          step);
    else if (end > view.bytes.size)
        pc_json_set_error(owner, PC_ERROR_FORMAT, "its %u elements end at byte %.0f, and its buffer view has %zu",
                          count, (double)end, view.bytes.size);
    return pc_json_ok(owner) ? view.bytes.data + offset : NULL;
}

static uint32_t sparse_index(const pc_gltf_accessor *accessor, uint32_t i) {
    uint32_t type = accessor->sparse.index_type;
    return get_unsigned(accessor->sparse.indices + i * component_size(type), type);
}

static bool open_sparse(pc_gltf *gltf, pc_json sparse, pc_gltf_accessor *out) {
    pc_json indices = pc_json_required(sparse, "indices"), values = pc_json_required(sparse, "values");
    uint32_t count = (uint32_t)pc_json_whole(pc_json_required(sparse, "count"), 0, out->count);
    uint32_t type = (uint32_t)pc_json_whole(pc_json_required(indices, "componentType"), 0, UINT32_MAX);
    if (!is_unsigned(type)) return pc_json_fail(indices, "componentType is %u; it must be 5121, 5123 or 5125", type);
    out->sparse.count = count;
    out->sparse.index_type = type;
    out->sparse.indices = locate(gltf, indices, count, component_size(type), NULL);
    out->sparse.values = locate(gltf, values, count, element_size(out), NULL);
    if (!out->sparse.indices || !out->sparse.values || !pc_gltf_spend(gltf, sparse, count)) return false;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = sparse_index(out, i);
        if (index >= out->count)
            return pc_json_fail(indices, "index %u is out of range; the accessor has %u elements", index, out->count);
        if (i > 0 && index <= sparse_index(out, i - 1))
            return pc_json_fail(indices, "%u follows %u; they must increase", index, sparse_index(out, i - 1));
    }
    return true;
}

// 0 for a type that nothing here uses. The columns of MAT4 need no padding, so it is just a long vector.
static uint32_t components_of(const char *type) {
    static const struct {
        const char *name;
        uint32_t components;
    } types[] = {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    for (size_t i = 0; i < PC_COUNT_OF(types); i++)
        if (strcmp(type, types[i].name) == 0) return types[i].components;
    return 0;
}

// All but its data.
static bool describe_accessor(const pc_gltf *gltf, pc_json reference, uint32_t fewest, uint32_t most,
                              pc_gltf_accessor *out) {
    pc_json json = pc_json_follow(reference, pc_gltf_list(gltf, "accessors"));
    const char *type = pc_json_text(pc_json_required(json, "type"), "");
    *out = (pc_gltf_accessor){.json = json, .components = components_of(type)};
    out->count = (uint32_t)pc_json_whole(pc_json_required(json, "count"), 0, UINT32_MAX);
    out->component_type = (uint32_t)pc_json_whole(pc_json_required(json, "componentType"), 0, UINT32_MAX);
    out->normalized = pc_json_flag(pc_json_member(json, "normalized"));
    if (!component_size(out->component_type))
        return pc_json_fail(json, "componentType %u is not one of glTF's", out->component_type);
    if (out->components < fewest || out->components > most)
        return pc_json_fail(reference, "%s has the type %s; elements here have %u components", PC_JSON_PLACE(json),
                            type, fewest);
    return pc_json_ok(json);
}

bool pc_gltf_open_accessor(pc_gltf *gltf, pc_json reference, uint32_t fewest, uint32_t most, pc_gltf_accessor *out) {
    if (!describe_accessor(gltf, reference, fewest, most, out)) return false;
    pc_json json = out->json;
    if (pc_json_member(json, "bufferView").value)
        out->elements = locate(gltf, json, out->count, element_size(out), &out->stride);
    pc_json sparse = pc_json_member(json, "sparse");
    return pc_json_ok(json) && (!sparse.value || open_sparse(gltf, sparse, out));
}

static const uint8_t *element_at(const pc_gltf_accessor *accessor, uint32_t index) {
    static const uint8_t zeros[LARGEST_ELEMENT] = {0};
    for (uint32_t low = 0, high = accessor->sparse.count; low < high;) {
        uint32_t middle = low + (high - low) / 2, found = sparse_index(accessor, middle);
        if (found == index) return accessor->sparse.values + middle * element_size(accessor);
        if (found < index)
            low = middle + 1;
        else
            high = middle;
    }
    return accessor->elements ? accessor->elements + index * accessor->stride : zeros;
}

bool pc_gltf_read_floats(pc_gltf *gltf, const pc_gltf_accessor *accessor, const pc_gltf_selection *selection,
                         uint32_t width, bool forgiving, float *out) {
    if (!pc_gltf_spend(gltf, accessor->json, selection->count)) return false;
    size_t size = component_size(accessor->component_type);
    uint32_t taken = pc_min_u32(accessor->components, width);
    for (uint32_t i = 0; i < selection->count; i++, out += width) {
        uint32_t index = selection->elements ? selection->elements[i] : i;
        const uint8_t *element = element_at(accessor, index);
        for (uint32_t k = 0; k < taken; k++) {
            out[k] = get_float(element + k * size, accessor->component_type, accessor->normalized);
            if (isfinite(out[k])) continue;
            if (!forgiving) return pc_json_fail(accessor->json, "element %u is not a finite number", index);
            out[k] = 0;
        }
        for (uint32_t k = taken; k < width; k++) out[k] = 1;
    }
    return true;
}

bool pc_gltf_read_indices(const pc_gltf_accessor *accessor, uint32_t vertex_count, bool may_restart, uint32_t *out) {
    if (!is_unsigned(accessor->component_type))
        return pc_json_fail(accessor->json, "componentType is %u; for indices it must be 5121, 5123 or 5125",
                            accessor->component_type);
    uint32_t restart = UINT32_MAX >> (32 - 8 * component_size(accessor->component_type));
    for (uint32_t i = 0; i < accessor->count; i++) {
        out[i] = get_unsigned(element_at(accessor, i), accessor->component_type);
        if (out[i] < vertex_count) continue;
        if (!may_restart || out[i] != restart)
            return pc_json_fail(accessor->json, "element %u: index %u is out of range; the primitive has %u vertices",
                                i, out[i], vertex_count);
        out[i] = PC_NO_INDEX;
    }
    return true;
}

static float *read_selected(pc_gltf *gltf, pc_json reference, pc_gltf_accessor *accessor,
                            const pc_gltf_selection *selection, pc_gltf_attribute_kind kind) {
    if (accessor->count != selection->available) {
        pc_json_set_error(reference, PC_ERROR_FORMAT, "%s has %u elements, and the primitive has %u positions",
                          PC_JSON_PLACE(accessor->json), accessor->count, selection->available);
        return NULL;
    }
    accessor->normalized |= kind.is_fraction;
    float *values = pc_gltf_allocate(gltf, reference, selection->count, kind.width * sizeof *values);
    if (values && pc_gltf_read_floats(gltf, accessor, selection, kind.width, kind.forgiving, values)) return values;
    pc_release(gltf->allocator, values);
    return NULL;
}

void *pc_gltf_read_attribute(pc_gltf *gltf, pc_json owner, const char *name, const pc_gltf_selection *selection,
                             pc_gltf_attribute_kind kind) {
    pc_json reference = pc_json_required(owner, name);
    pc_json id = selection->draco ? pc_json_member(selection->draco->ids, name) : (pc_json){0};
    pc_gltf_accessor accessor;
    if (!id.value)
        return pc_gltf_open_accessor(gltf, reference, kind.fewest, kind.most, &accessor)
                   ? read_selected(gltf, reference, &accessor, selection, kind)
                   : NULL;
    if (!describe_accessor(gltf, reference, kind.fewest, kind.most, &accessor)) return NULL;
    uint8_t *unpacked = pc_gltf_draco_attribute(gltf, selection->draco, id, &accessor);
    float *values = unpacked ? read_selected(gltf, reference, &accessor, selection, kind) : NULL;
    pc_release(gltf->allocator, unpacked);
    return values;
}
