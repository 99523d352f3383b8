// Blending and the write to the colour targets. Each fragment goes straight to its texture, rounded to the
// texture's format as on a GPU.
#include "device/cpu/vector/tile.h"

PC_INLINE vfloat factor_of(pc_blend_factor factor, vfloat source, vfloat source_alpha, vfloat target,
                           vfloat target_alpha) {
    switch (factor) {
    case PC_FACTOR_ZERO: return vf(0);
    case PC_FACTOR_ONE: return vf(1);
    case PC_FACTOR_SOURCE_COLOR: return source;
    case PC_FACTOR_ONE_MINUS_SOURCE_COLOR: return 1 - source;
    case PC_FACTOR_SOURCE_ALPHA: return source_alpha;
    case PC_FACTOR_ONE_MINUS_SOURCE_ALPHA: return 1 - source_alpha;
    case PC_FACTOR_TARGET_COLOR: return target;
    case PC_FACTOR_ONE_MINUS_TARGET_COLOR: return 1 - target;
    case PC_FACTOR_TARGET_ALPHA: return target_alpha;
    default: return 1 - target_alpha;
    }
}

PC_INLINE vfloat blend_channel(const pc_blend_equation *equation, vfloat source, vfloat source_alpha, vfloat target,
                               vfloat target_alpha) {
    if (equation->op == PC_BLEND_MIN) return vf_min(source, target);
    if (equation->op == PC_BLEND_MAX) return vf_max(source, target);
    vfloat a = source * factor_of(equation->source, source, source_alpha, target, target_alpha);
    vfloat b = target * factor_of(equation->target, source, source_alpha, target, target_alpha);
    return equation->op == PC_BLEND_ADD ? a + b : equation->op == PC_BLEND_SUBTRACT ? a - b : b - a;
}

static void blend_in_general(const pc_blend_state *state, vfloat source[4][PC_PARTS], vfloat target[4][PC_PARTS]) {
    for (int c = 0; c < 4; c++) // Alpha comes last, since the colours' factors need it as it was.
        EACH(source[c][k] = blend_channel(c < 3 ? &state->color : &state->alpha, source[c][k], source[3][k],
                                          target[c][k], target[3][k]));
}

PC_INLINE void blend(const pc_cpu_draw *draw, vfloat source[4][PC_PARTS], vfloat target[4][PC_PARTS]) {
    if (draw->blending == PC_BLENDS_OVER)
        EACH_CHANNEL(EACH(source[c][k] += target[c][k] * (1 - source[3][k])));
    else if (draw->blending == PC_BLENDS_BY_ADDING)
        EACH_CHANNEL(EACH(source[c][k] += target[c][k]));
    else
        blend_in_general(&draw->state->blend, source, target);
}

// The bits of one word of a texel that belong to the channels that are kept.
PC_INLINE int32_t kept_bits(pc_storage storage, uint32_t kept_channels, uint32_t word) {
    uint32_t per_word = storage == PC_STORE_BYTES    ? 4
                        : storage == PC_STORE_HALVES ? 2
                                                     : 1,
             width = 32 / per_word, bits = 0;
    for (uint32_t i = 0; i < per_word; i++)
        if (kept_channels >> (word * per_word + i) & 1) bits |= UINT32_MAX >> (32 - width) << i * width;
    return (int32_t)bits;
}

PC_INLINE void blend_with_texels(pc_storage storage, const pc_cpu_draw *draw, const pc_cpu_texture *texture,
                                 vint words[PC_PARTS][4], vfloat color[4][PC_PARTS]) {
    vfloat under[4][PC_PARTS];
    EACH(pc_decode_texels(storage, texture, words[k], PC_ALL_CHANNELS, under, k));
    if (storage == PC_STORE_BYTES) EACH_CHANNEL(EACH(color[c][k] = vf_saturate(color[c][k])));
    blend(draw, color, under);
}

PC_INLINE void encode_part(pc_storage storage, const pc_cpu_texture *texture, vfloat color[4][PC_PARTS], vint words[4],
                           int k) {
    pc_encode_texels(storage, texture, (vfloat[]){color[0][k], color[1][k], color[2][k], color[3][k]}, words);
}

PC_INLINE void write_quads(pc_storage storage, pc_tile *tile, const pc_cpu_draw *draw, uint32_t target) {
    pc_batch *batch = &tile->batch;
    const pc_cpu_surface surface = tile->pass->colors[target]; // A copy, which no store can be taken to change.
    const size_t pitch = (size_t)surface.pitch;
    const uint32_t kept_channels = draw->state->kept_channels;
    uint32_t first[PC_QUADS];
    vint words[PC_PARTS][4];
    for (int q = 0; q < PC_QUADS; q++) first[q] = (uint32_t)(batch->quad_y[q] * surface.pitch + batch->quad_x[q]);
    pc_prefetch_next_strip(storage, surface.texels + (size_t)first[0] * pc_storage_size(storage), pitch);
    if (draw->state->blend.enabled && !surface.texture->integer) {
        EACH(pc_load_quads(storage, surface.texels, pitch, first + k * PC_VECTOR_QUADS, words[k]));
        blend_with_texels(storage, draw, surface.texture, words, batch->colors[target]);
    }
    for (int k = 0; k < PC_PARTS; k++) {
        vint masks[4];
        EACH_CHANNEL(masks[c] = batch->covered[k]);
        if (kept_channels) EACH_CHANNEL(masks[c] &= ~kept_bits(storage, kept_channels, c));
        encode_part(storage, surface.texture, batch->colors[target], words[k], k);
        pc_store_quads(storage, surface.texels, pitch, first + k * PC_VECTOR_QUADS, masks, words[k]);
    }
}

// A strip that is wholly covered is read and written by rows, and nothing is merged with what was there.
PC_INLINE void write_strip(pc_storage storage, pc_tile *tile, const pc_cpu_draw *draw, uint32_t target) {
    pc_batch *batch = &tile->batch;
    const pc_cpu_surface *surface = &tile->pass->colors[target];
    const pc_cpu_texture *texture = surface->texture;
    const size_t pitch = (size_t)surface->pitch, part_size = PC_WIDTH / 2 * pc_storage_size(storage);
    uint8_t *top = surface->texels + (batch->quad_y[0] * pitch + batch->quad_x[0]) * pc_storage_size(storage);
    vint words[PC_PARTS][4];
    pc_prefetch_next_strip(storage, top, pitch);
    if (draw->state->blend.enabled && !texture->integer) {
        EACH(pc_load_strip(storage, top + k * part_size, pitch, words[k]));
        blend_with_texels(storage, draw, texture, words, batch->colors[target]);
    }
    EACH(encode_part(storage, texture, batch->colors[target], words[k], k));
    EACH(pc_store_strip(storage, top + k * part_size, pitch, words[k]));
}

PC_APART void write_any(pc_tile *tile, const pc_cpu_draw *draw, uint32_t target) {
    WITH_STORAGE(tile->pass->colors[target].texture->storage, write_quads(storage, tile, draw, target))
}

void pc_write_colors(pc_tile *tile, const pc_cpu_draw *draw) {
    const bool is_whole = tile->batch.is_strip && !draw->pipeline.tests_late && !draw->state->kept_channels;
    for (uint32_t target = 0; target < tile->pass->desc->color_count; target++) {
        const pc_storage storage = tile->pass->colors[target].texture->storage;
        if (is_whole && storage == PC_STORE_HALVES)
            write_strip(PC_STORE_HALVES, tile, draw, target);
        else if (is_whole && storage == PC_STORE_BYTES)
            write_strip(PC_STORE_BYTES, tile, draw, target);
        else
            write_any(tile, draw, target);
    }
}
