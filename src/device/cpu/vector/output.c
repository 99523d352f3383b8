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

PC_INLINE void store_part(pc_storage storage, const pc_batch *batch, const pc_cpu_surface *surface, uint32_t target,
                          vint covered, uint32_t kept_channels, const uint32_t *first, int k) {
    vfloat color[4];
    vint words[4], masks[4];
    EACH_CHANNEL(color[c] = batch->colors[target][c][k]; masks[c] = covered);
    if (kept_channels) EACH_CHANNEL(masks[c] &= ~kept_bits(storage, kept_channels, c));
    pc_encode_texels(storage, surface->texture, color, words);
    pc_store_quads(storage, surface->texels, (size_t)surface->pitch, first + k * PC_VECTOR_QUADS, masks, words);
}

PC_INLINE void write_target(pc_storage storage, pc_tile *tile, const pc_cpu_draw *draw, uint32_t target, bool whole) {
    const pc_pipeline_desc *state = draw->state;
    pc_batch *batch = &tile->batch;
    const pc_cpu_surface surface = tile->pass->colors[target]; // A copy, which no store can be taken to change.
    uint32_t first[PC_QUADS];
    for (int q = 0; q < PC_QUADS; q++) first[q] = (uint32_t)(batch->quad_y[q] * surface.pitch + batch->quad_x[q]);
    pc_prefetch_below(storage, surface.texels, (size_t)surface.pitch, first[0]);
    if (state->blend.enabled && !surface.texture->integer) {
        vfloat(*color)[PC_PARTS] = batch->colors[target], under[4][PC_PARTS];
        vint words[4];
        EACH(pc_load_quads(storage, surface.texels, (size_t)surface.pitch, first + k * PC_VECTOR_QUADS, words);
             pc_decode_texels(storage, surface.texture, words, PC_ALL_CHANNELS, under, k));
        if (storage == PC_STORE_BYTES) EACH_CHANNEL(EACH(color[c][k] = vf_saturate(color[c][k])));
        blend(draw, color, under);
    }
    if (whole && !state->kept_channels) // With a constant mask, nothing is read back to be merged.
        EACH(store_part(storage, batch, &surface, target, vi(-1), 0, first, k));
    else
        EACH(store_part(storage, batch, &surface, target, batch->covered[k], state->kept_channels, first, k));
}

void pc_write_colors(pc_tile *tile, const pc_cpu_draw *draw, bool whole) {
    for (uint32_t target = 0; target < tile->pass->desc->color_count; target++) {
        WITH_STORAGE(tile->pass->colors[target].texture->storage, write_target(storage, tile, draw, target, whole))
    }
}
