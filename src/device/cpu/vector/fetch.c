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

PC_INLINE void read_quads(pc_storage storage, pc_lookup *lookup, const pc_cpu_texture *texture, const vint *index,
                          uint32_t channels) {
    vint words[4];
    uint32_t first[PC_VECTOR_QUADS];
    EACH(EACH_QUAD(first[q] = (uint32_t)index[k][4 * q]);
         pc_load_quads(storage, texture->texels, PC_PITCH((size_t)texture->desc.width), first, words);
         pc_decode_texels(storage, texture, words, channels, lookup->texel, k));
}

PC_INLINE vint inside(vfloat coordinate, vint side) { return vi_clamp((vint)coordinate, vi(0), side - 1); }

void pc_fetch(pc_lookup *lookup, const pc_cpu_sampler *sampler, uint32_t channels) {
    const pc_cpu_texture *texture = sampler->texture;
    if (!texture) {
        memset(lookup->texel, 0, sizeof lookup->texel);
        return;
    }
    vint index[PC_PARTS];
    for (int k = 0; k < PC_PARTS; k++) {
        vint level = inside(lookup->level[k], vi((int32_t)texture->desc.levels));
        vint width = vi_level_side(texture->desc.width, level), height = vi_level_side(texture->desc.height, level);
        vint row = inside(lookup->at[2][k], vi((int32_t)texture->desc.layers)) * (height + 2)
                   + inside(lookup->at[1][k], height) + 1;
        index[k] =
            vi_look_up16(texture->level_corners, level) + row * PC_PITCH(width) + inside(lookup->at[0][k], width) + 1;
    }
    WITH_STORAGE(texture->storage, read_scattered(storage, lookup, texture, index, channels))
}

void pc_fetch_top_level(pc_lookup *lookup, const pc_cpu_sampler *sampler, uint32_t channels) {
    const pc_cpu_texture *texture = sampler->texture;
    if (!texture) {
        pc_fetch(lookup, sampler, channels);
        return;
    }
    int32_t width = (int32_t)texture->desc.width, height = (int32_t)texture->desc.height, pitch = PC_PITCH(width);
    vint origin = vi(texture->level_corners[0] + pitch + 1), index[PC_PARTS], scattered[PC_PARTS];
    EACH(index[k] = origin + inside(lookup->at[1][k], vi(height)) * pitch + inside(lookup->at[0][k], vi(width)));
    // A full-screen pass reads at its own pixel plus a constant, and then each quad's texels lie together.
    vint within_quad = (vi_lane_x() & 1) + (-vi_lane_y() & pitch);
    EACH(scattered[k] = index[k] - within_quad != SHUFFLE(index[k], index[k], 0, 0, 0, 0));
    if (pc_any(scattered)) {
        WITH_STORAGE(texture->storage, read_scattered(storage, lookup, texture, index, channels))
    } else {
        WITH_STORAGE(texture->storage, read_quads(storage, lookup, texture, index, channels))
    }
}
