// The vertex stage of a chunk: find its distinct vertices, fetch their attributes, shade and project them.
#include "device/cpu/vector/chunk.h"

PC_INLINE uint32_t index_at(const void *indices, bool are_short, uint32_t at) {
    return are_short ? ((const uint16_t *)indices)[at] : ((const uint32_t *)indices)[at];
}

// Gives a stamp that no entry of the cache has.
static uint32_t start_afresh(pc_vertex_cache *cache) {
    if (++cache->stamp % PC_VERTEX_CACHE == 0) {
        memset(cache->tags, 0, sizeof cache->tags);
        cache->stamp = 1;
    }
    return cache->stamp;
}

// The indices are listed in a loop of their own. A store whose address waits for `known` would hold up every load.
PC_INLINE void gather_instance(pc_chunk_work *work, const void *indices, bool are_short, uint32_t first, uint32_t count,
                               uint16_t *corners) {
    pc_vertex_cache *cache = &work->cache;
    uint32_t stamp = start_afresh(cache), next = work->shaded_count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = index_at(indices, are_short, first + i), entry = index % PC_VERTEX_CACHE;
        uint32_t tag = index - entry + stamp, known = -(uint32_t)(cache->tags[entry] == tag);
        cache->tags[entry] = tag;
        corners[i] = cache->slots[entry] = (uint16_t)((cache->slots[entry] & known) | (next & ~known));
        next += 1 + known;
    }
    for (uint32_t i = 0; i < count; i++) work->indices[corners[i]] = index_at(indices, are_short, first + i);
    work->shaded_count = next;
}

static void list_instance(pc_chunk_work *work, uint32_t first, uint32_t count, uint16_t *corners) {
    const pc_draw *call = work->draw->call;
    if (call->indices && call->short_indices) gather_instance(work, call->indices->native, true, first, count, corners);
    if (call->indices && !call->short_indices)
        gather_instance(work, call->indices->native, false, first, count, corners);
    for (uint32_t i = 0; !call->indices && i < count; i++) {
        corners[i] = (uint16_t)work->shaded_count;
        work->indices[work->shaded_count++] = first + i;
    }
}

// Lists a whole instance as a copy of the whole one before it, which has `slots` vertices.
static void repeat_instance(pc_chunk_work *work, uint32_t slots, uint32_t count, uint16_t *corners) {
    const uint16_t *earlier = corners - count;
    uint32_t *indices = &work->indices[work->shaded_count];
    for (uint32_t i = 0; i < count; i++) corners[i] = (uint16_t)(earlier[i] + slots);
    memcpy(indices, indices - slots, slots * sizeof *indices);
    work->shaded_count += slots;
}

static void list_vertices(pc_chunk_work *work) {
    const pc_draw *call = work->draw->call;
    uint32_t corner_count = pc_corner_count(work->draw->state->topology), per_instance = call->count / corner_count;
    uint32_t instance = (uint32_t)(work->chunk->first / per_instance), primitive = work->chunk->first % per_instance;
    work->shaded_count = 0;
    for (uint32_t done = 0, whole_slots = 0; done < work->chunk->count; instance++, primitive = 0) {
        uint32_t count = pc_min_u32(per_instance - primitive, work->chunk->count - done), start = work->shaded_count;
        uint16_t *corners = &work->corners[done * corner_count];
        if (whole_slots && count == per_instance)
            repeat_instance(work, whole_slots, count * corner_count, corners);
        else
            list_instance(work, call->first + primitive * corner_count, count * corner_count, corners);
        for (uint32_t slot = start; slot < work->shaded_count; slot++) work->instances[slot] = instance;
        if (count == per_instance) whole_slots = work->shaded_count - start;
        done += count;
    }
    for (uint32_t slot = work->shaded_count; slot % PC_LANES; slot++) { // Spare lanes repeat a real vertex.
        work->indices[slot] = work->indices[0];
        work->instances[slot] = work->instances[0];
    }
    work->vertex_count = work->shaded_count;
}

typedef struct attribute_source {
    const uint8_t *first;
    uint32_t last_index; // The last whose attribute lies inside the buffer.
    pc_vertex_attribute format;
    pc_vertex_stream stream;
    vint (*out)[PC_PARTS];
} attribute_source;

// Fills in the components that never change, and returns how many sources have any others.
static uint32_t open_attributes(pc_chunk_work *work, attribute_source *sources) {
    const pc_pipeline_desc *state = work->draw->state;
    uint32_t count = 0;
    for (uint32_t location = 0; location < PC_MAX_ATTRIBUTES; location++) {
        if (!state->shader->attributes[location]) continue;
        pc_vertex_attribute format = state->attributes[location];
        vint(*out)[PC_PARTS] = &work->batch.attributes[4 * location];
        vint one = state->shader->attributes[location] == PC_SCALAR_FLOAT ? (vint)vf(1) : vi(1);
        for (uint32_t c = format.components; c < 4; c++) EACH(out[c][k] = c == 3 ? one : vi(0));
        if (!format.components) continue;
        pc_vertex_binding binding = work->draw->call->vertices[format.buffer];
        pc_vertex_stream stream = state->streams[format.buffer];
        size_t start = binding.offset + format.offset,
               end = start + format.components * pc_vertex_type_size(format.type);
        size_t size = binding.buffer->desc.size, last = stream.stride && end <= size ? (size - end) / stream.stride : 0;
        sources[count++] = (attribute_source){(const uint8_t *)binding.buffer->native + (end <= size ? start : 0),
                                              (uint32_t)last, format, stream, out};
    }
    return count;
}

// `top` holds a component of 8 or 16 bits at the top of each lane.
PC_INLINE vint convert_component(pc_vertex_type type, vint top) {
    switch (type) {
    case PC_VERTEX_HALF: return (vint)vi_unpack_halves(top).high;
    case PC_VERTEX_UNORM8: return (vint)(vi_to_float(vi_shift_down(top, 24)) / UINT8_MAX);
    case PC_VERTEX_UNORM16: return (vint)(vi_to_float(vi_shift_down(top, 16)) / UINT16_MAX);
    case PC_VERTEX_SNORM8: return (vint)vf_max(vi_to_float(top >> 24) / INT8_MAX, vf(-1));
    case PC_VERTEX_SNORM16: return (vint)vf_max(vi_to_float(top >> 16) / INT16_MAX, vf(-1));
    case PC_VERTEX_UINT8: return vi_shift_down(top, 24);
    default: return vi_shift_down(top, 16);
    }
}

PC_INLINE void fetch_attribute(const attribute_source *source, const pc_batch *batch, int k) {
    vint index = source->stream.per_instance ? batch->instance_index[k] : batch->vertex_index[k], words[4];
    vint offset = vi_min_unsigned(index, vi((int32_t)source->last_index)) * source->stream.stride;
    uint32_t size = pc_vertex_type_size(source->format.type);
    vi_gather4(source->first, 1, &offset, words);
    for (uint32_t c = 0; c < source->format.components; c++) {
        uint32_t byte = c * size;
        source->out[c][k] =
            size == 4 ? words[c] : convert_component(source->format.type, words[byte / 4] << 8 * (4 - size - byte % 4));
    }
}

// Comparisons are negated so that NaN counts as outside.
PC_INLINE vint outside_pair(vfloat x, vfloat limit, int first_bit) {
    return (~(x >= -limit) & 1 << first_bit) | (~(x <= limit) & 2 << first_bit);
}

PC_INLINE vint outcode(const pc_viewport *viewport, const vfloat clip[4]) {
    vfloat w = clip[3];
    return outside_pair(clip[2], w, 0) | (~(w > 0) & 1) | outside_pair(clip[0], w * viewport->guard[0], 2)
           | outside_pair(clip[1], w * viewport->guard[1], 4) | outside_pair(clip[0], w, 6)
           | outside_pair(clip[1], w, 8);
}

PC_INLINE void store_vertices(pc_chunk_work *work, uint32_t slot, int k) {
    const pc_batch *batch = &work->batch;
    const vfloat clip[4] = {batch->position[0][k], batch->position[1][k], batch->position[2][k], batch->position[3][k]};
    vint screen[4];
    pc_project(&work->viewport, clip, screen);
    vi_scatter4(&work->screen[slot], sizeof(pc_screen_vertex), screen[0], screen[1], screen[2], screen[3]);
    vi_store(&work->outcodes[slot], outcode(&work->viewport, clip));
    for (int c = 0; c < 4; c++) vi_store(&work->clip[c][slot], (vint)clip[c]);
    vi_store(&work->point_sizes[slot], (vint)batch->point_size[k]);
    const size_t stride = work->draw->varying_stride;
    for (size_t i = 0; i < stride; i += 4)
        vi_scatter4(&work->varyings[slot * stride + i], stride * sizeof(float), (vint)batch->varyings[i][k],
                    (vint)batch->varyings[i + 1][k], (vint)batch->varyings[i + 2][k], (vint)batch->varyings[i + 3][k]);
}

void pc_shade_vertices(pc_chunk_work *work) {
    pc_batch *batch = &work->batch;
    attribute_source sources[PC_MAX_ATTRIBUTES];
    uint32_t source_count = open_attributes(work, sources);
    list_vertices(work);
    batch->bindings = &work->draw->bindings;
    EACH(batch->point_size[k] = vf(1));
    for (uint32_t slot = 0; slot < work->shaded_count; slot += PC_LANES) {
        EACH(batch->vertex_index[k] = vi_load(&work->indices[slot + k * PC_WIDTH]);
             batch->instance_index[k] = vi_load(&work->instances[slot + k * PC_WIDTH]));
        for (uint32_t i = 0; i < source_count; i++) EACH(fetch_attribute(&sources[i], batch, k));
        work->draw->pipeline.code->vertex(batch);
        EACH(store_vertices(work, slot + k * PC_WIDTH, k));
    }
}
