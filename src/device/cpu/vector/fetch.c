// texelFetch(). Coordinates outside the texture are clamped to it.
#include "device/cpu/vector/texels.h"

PC_INLINE void read_scattered(pc_storage storage, pc_lookup *lookup, const pc_cpu_texture *texture, const vint *index,
                              uint32_t channels) {
    for (int k = 0; k < PC_PARTS; k++) {
        vint words[4];
        pc_gather_texels(storage, texture->texels, &index[k], words);
        pc_decode_texels(storage, texture, words, channels, lookup->texel, k);
    }
}

PC_INLINE void decode_parts(pc_storage storage, const pc_cpu_texture *texture, vint words[PC_PARTS][4],
                            uint32_t channels, pc_lookup *lookup) {
    if (channels == PC_ALL_CHANNELS)
        EACH(pc_decode_texels(storage, texture, words[k], PC_ALL_CHANNELS, lookup->texel, k));
    else
        EACH(pc_decode_texels(storage, texture, words[k], channels, lookup->texel, k));
}

PC_INLINE void read_quads(pc_storage storage, pc_lookup *lookup, const pc_cpu_texture *texture, const uint32_t *first,
                          uint32_t channels) {
    size_t pitch = PC_PITCH((size_t)texture->desc.width);
    vint words[PC_PARTS][4];
    EACH(pc_load_quads(storage, pc_first_texel(storage, texture, pitch), pitch, &first[k * PC_VECTOR_QUADS], words[k]));
    decode_parts(storage, texture, words, channels, lookup);
}

PC_INLINE void read_strip(pc_storage storage, pc_lookup *lookup, const pc_cpu_texture *texture, size_t x, size_t y,
                          uint32_t channels) {
    const size_t pitch = PC_PITCH((size_t)texture->desc.width), size = pc_storage_size(storage);
    const uint8_t *top = pc_first_texel(storage, texture, pitch) + (y * pitch + x) * size;
    vint words[PC_PARTS][4];
    pc_prefetch_next_strip(storage, top, pitch);
    EACH(pc_load_strip(storage, top + k * (PC_WIDTH / 2) * size, pitch, words[k]));
    decode_parts(storage, texture, words, channels, lookup);
}

PC_INLINE vint inside(vfloat coordinate, vint side) { return vi_clamp((vint)coordinate, vi(0), side - 1); }

// Tables of numbers have one level, so their sizes are the same in every lane.
PC_INLINE vint index_in_only_level(const pc_lookup *lookup, const pc_cpu_texture *texture, int k) {
    int32_t width = (int32_t)texture->desc.width, height = (int32_t)texture->desc.height;
    vint row = inside(lookup->at[1][k], vi(height));
    if (texture->desc.layers > 1) row += inside(lookup->at[2][k], vi((int32_t)texture->desc.layers)) * (height + 2);
    return row * PC_PITCH(width) + inside(lookup->at[0][k], vi(width))
           + (texture->level_corners[0] + PC_PITCH(width) + 1);
}

PC_INLINE vint index_in_any_level(const pc_lookup *lookup, const pc_cpu_texture *texture, int k) {
    vint level = inside(lookup->level[k], vi((int32_t)texture->desc.levels));
    vint width = vi_level_side(texture->desc.width, level), height = vi_level_side(texture->desc.height, level);
    vint row = inside(lookup->at[2][k], vi((int32_t)texture->desc.layers)) * (height + 2)
               + inside(lookup->at[1][k], height) + 1;
    return vi_look_up16(texture->level_corners, level) + row * PC_PITCH(width) + inside(lookup->at[0][k], width) + 1;
}

void pc_fetch(pc_lookup *lookup, const pc_cpu_sampler *sampler, uint32_t channels) {
    const pc_cpu_texture *texture = sampler->texture;
    if (!texture) {
        memset(lookup->texel, 0, sizeof lookup->texel);
        return;
    }
    vint index[PC_PARTS];
    if (texture->desc.levels == 1)
        EACH(index[k] = index_in_only_level(lookup, texture, k));
    else
        EACH(index[k] = index_in_any_level(lookup, texture, k));
    WITH_STORAGE(texture->storage, read_scattered(storage, lookup, texture, index, channels))
}

// Gives the index of each quad's first texel, unless some quad reaches outside the texture.
PC_INLINE bool find_quads(const pc_batch *batch, const pc_cpu_texture *texture, int32_t offset_x, int32_t offset_y,
                          uint32_t *first) {
    uint32_t width = texture->desc.width, height = texture->desc.height;
#pragma GCC unroll 8
    for (int q = 0; q < PC_QUADS; q++) {
        uint32_t x = (uint32_t)(batch->quad_x[q] + offset_x), y = (uint32_t)(batch->quad_y[q] + offset_y);
        if (x >= width - 1 || y >= height - 1) return false;
        first[q] = y * PC_PITCH(width) + x;
    }
    return true;
}

PC_APART void fetch_near_quads(pc_batch *batch, const pc_cpu_sampler *sampler, int32_t offset_x, int32_t offset_y,
                               uint32_t channels) {
    pc_lookup *lookup = &batch->lookup;
    uint32_t first[PC_QUADS];
    if (sampler->texture && find_quads(batch, sampler->texture, offset_x, offset_y, first)) {
        WITH_STORAGE(sampler->texture->storage, read_quads(storage, lookup, sampler->texture, first, channels))
        return;
    }
    EACH(lookup->at[0][k] = (vfloat)(vf_to_int(batch->frag_coord[0][k]) + offset_x);
         lookup->at[1][k] = (vfloat)(vf_to_int(batch->frag_coord[1][k]) + offset_y); lookup->level[k] = vf(0));
    pc_fetch(lookup, sampler, channels);
}

void pc_fetch_near_pixel(pc_batch *batch, const pc_cpu_sampler *sampler, int32_t offset_x, int32_t offset_y,
                         uint32_t channels) {
    const pc_cpu_texture *texture = sampler->texture;
    const uint64_t x = (uint32_t)(batch->quad_x[0] + offset_x), y = (uint32_t)(batch->quad_y[0] + offset_y);
    if (batch->is_strip && texture && x + 2 * PC_QUADS <= texture->desc.width && y + 2 <= texture->desc.height) {
        WITH_STORAGE(texture->storage, read_strip(storage, &batch->lookup, texture, x, y, channels))
    } else {
        fetch_near_quads(batch, sampler, offset_x, offset_y, channels);
    }
}
