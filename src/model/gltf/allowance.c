// How much one file may unpack to: an allowance that follows its size, and the limits of the load.
#include "model/gltf/gltf.h"

// The allowance is far above what sharing of accessors costs in real files.
enum { FREE_ELEMENTS = 1 << 22, ELEMENTS_PER_BYTE = 64, MAX_ELEMENTS_AT_ONCE = 1 << 29 };

// A caller who raises the limit on decoded bytes raises the allowance as many times.
static uint64_t generosity(const pc_document *document) {
    enum { MOST = 1 << 16 }; // Keeps the sums from overflowing.
    const uint64_t times = document->reading->options.limits.decoded_bytes / pc_load_defaults().limits.decoded_bytes;
    return times < 1 ? 1 : times < MOST ? times : MOST;
}

void pc_gltf_start_allowance(pc_gltf *gltf, size_t input_bytes) {
    gltf->elements_left = FREE_ELEMENTS * generosity(gltf->document);
    pc_gltf_earn(gltf, input_bytes);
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
