// Between stored texels and vectors of channels. On the way a texel is one, two or four "words", each in a vector.
#pragma once

#include "device/cpu/pass.h"
#include "device/cpu/vector/batch.h"

// Runs a statement with `storage` as a constant, so that each layout gets code of its own.
// clang-format off
#define PC_STORAGE_CASE(value, ...) case value: { const pc_storage storage = value; __VA_ARGS__; break; }
#define WITH_STORAGE(value, ...)                      \
    switch (value) {                                  \
        PC_STORAGE_CASE(PC_STORE_BYTES, __VA_ARGS__)  \
        PC_STORAGE_CASE(PC_STORE_WORD, __VA_ARGS__)   \
        PC_STORAGE_CASE(PC_STORE_SHORTS, __VA_ARGS__) \
        PC_STORAGE_CASE(PC_STORE_HALVES, __VA_ARGS__) \
        PC_STORAGE_CASE(PC_STORE_WORDS, __VA_ARGS__)  \
    }
#define EACH_CHANNEL(...) \
    do { { enum { c = 0 }; __VA_ARGS__; } { enum { c = 1 }; __VA_ARGS__; } \
         { enum { c = 2 }; __VA_ARGS__; } { enum { c = 3 }; __VA_ARGS__; } } while (0)
// clang-format on

// Texel 0, 0 of the first level and layer, past the border.
PC_INLINE const uint8_t *pc_first_texel(pc_storage storage, const pc_cpu_texture *texture, size_t pitch) {
    return texture->texels + (texture->level_corners[0] + pitch + 1) * pc_storage_size(storage);
}

PC_INLINE void pc_gather_texels(pc_storage storage, const uint8_t *texels, const vint *index, vint words[4]) {
    size_t size = pc_storage_size(storage);
    if (size == 4) words[0] = vi_gather1(texels, size, index);
    if (size == 8) vi_gather2(texels, size, index, words);
    if (size == 16) vi_gather4(texels, size, index, words);
}

// The same for quads that each cover 2x2 adjacent texels, with a load a row. `first` has an index for each quad.
PC_INLINE void pc_load_quads(pc_storage storage, const uint8_t *texels, size_t pitch, const uint32_t *first,
                             vint words[4]) {
    size_t size = pc_storage_size(storage);
    const uint8_t *below = texels + pitch * size;
    if (size == 4) words[0] = FROM_QUADS(q_load_halves(texels + first[q] * size, below + first[q] * size));
    if (size == 8)
        vi_unzip(FROM_QUADS(q_load(texels + first[q] * size)), FROM_QUADS(q_load(below + first[q] * size)), &words[0],
                 &words[1]);
    if (size == 16) {
        vint index = FROM_QUADS((int32_t)first[q] + (qint){0, 1, (int32_t)pitch, (int32_t)pitch + 1});
        vi_gather4(texels, size, &index, words);
    }
}

// The same for a vector of quads that lie side by side, starting at `top`.
PC_INLINE void pc_load_strip(pc_storage storage, const uint8_t *top, size_t pitch, vint words[4]) {
    size_t size = pc_storage_size(storage);
    if (size == 4) words[0] = vi_load_strip(top, top + pitch * size);
    if (size == 8) vi_unzip(vi_load(top), vi_load(top + pitch * size), &words[0], &words[1]);
    if (size == 16) {
        vint index = vi_lane_x() + vi_lane_y() * (int32_t)pitch;
        vi_gather4(top, size, &index, words);
    }
}

// Overwrites such a vector of quads, in a layout of one or two words.
PC_INLINE void pc_store_strip(pc_storage storage, uint8_t *top, size_t pitch, const vint words[4]) {
    size_t size = pc_storage_size(storage);
    if (size == 4) {
        vi_store_strip(top, top + pitch * size, words[0]);
    } else {
        vi_store(top, SHUFFLE(words[0], words[1], 0, 4, 1, 5));
        vi_store(top + pitch * size, SHUFFLE(words[0], words[1], 2, 6, 3, 7));
    }
}

// A tile's rows are too short for the processor to see a pattern in. So whoever touches `count` texels of a row asks
// for the same ones of the tile to the right, which this thread will most likely draw next.
// Asking for memory past the end of a texture does no harm, and is why this counts in integers.
PC_INLINE void pc_prefetch_next_tile(const uint8_t *texel, size_t texel_size, size_t count) {
    enum { CACHE_LINE = 64, FOR_READING = 0, INTO_SECOND_LEVEL = 2 };
    const uintptr_t start = (uintptr_t)texel + PC_TILE * texel_size;
    for (size_t at = 0; at < count * texel_size; at += CACHE_LINE) // NOLINTNEXTLINE(performance-no-int-to-ptr)
        __builtin_prefetch((const void *)(start + at), FOR_READING, INTO_SECOND_LEVEL);
}

PC_INLINE void pc_prefetch_next_strip(pc_storage storage, const uint8_t *top, size_t pitch) {
    const size_t size = pc_storage_size(storage);
    pc_prefetch_next_tile(top, size, PC_LANES / 2);
    pc_prefetch_next_tile(top + pitch * size, size, PC_LANES / 2);
}

PC_INLINE qint q_merge(qint mask, qint if_set, qint if_clear) { return (if_set & mask) | (if_clear & ~mask); }
PC_INLINE void q_store_masked(void *address, qint mask, qint x) { q_store(address, q_merge(mask, x, q_load(address))); }

PC_INLINE void pc_store_word_quad(uint8_t *top, uint8_t *bottom, qint mask, qint words) {
    qlong rows = (qlong)q_merge(mask, words, q_load_halves(top, bottom));
    memcpy(top, &(int64_t){rows[0]}, sizeof(int64_t));
    memcpy(bottom, &(int64_t){rows[1]}, sizeof(int64_t));
}

// Writes the bits of `words` that are set in `masks`. Two quads may be the same pixels, so each is finished in turn.
PC_INLINE void pc_store_quads(pc_storage storage, uint8_t *texels, size_t pitch, const uint32_t *first, vint masks[4],
                              vint words[4]) {
    size_t size = pc_storage_size(storage);
    uint8_t *below = texels + pitch * size;
    if (size == 4) {
        EACH_QUAD(pc_store_word_quad(texels + first[q] * size, below + first[q] * size, vi_quad(masks[0], q),
                                     vi_quad(words[0], q)));
    } else if (size == 8) {
        vint top = SHUFFLE(words[0], words[1], 0, 4, 1, 5), top_mask = SHUFFLE(masks[0], masks[1], 0, 4, 1, 5);
        vint bottom = SHUFFLE(words[0], words[1], 2, 6, 3, 7), bottom_mask = SHUFFLE(masks[0], masks[1], 2, 6, 3, 7);
        EACH_QUAD(q_store_masked(texels + first[q] * size, vi_quad(top_mask, q), vi_quad(top, q));
                  q_store_masked(below + first[q] * size, vi_quad(bottom_mask, q), vi_quad(bottom, q)));
    } else {
        vi_transpose(words);
        vi_transpose(masks);
        for (int lane = 0; lane < 4; lane++) {
            uint8_t *row = (lane < 2 ? texels : below) + lane % 2 * size;
            EACH_QUAD(q_store_masked(row + first[q] * size, vi_quad(masks[lane], q), vi_quad(words[lane], q)));
        }
    }
}

PC_INLINE vfloat_pair vi_unpack_shorts(vint packed, float scale) {
    return (vfloat_pair){vi_to_float(packed & UINT16_MAX) * scale, vi_to_float(vi_shift_down(packed, 16)) * scale};
}

PC_INLINE vfloat_pair pc_decode_word_pair(pc_storage storage, vint word) {
    return storage == PC_STORE_HALVES ? vi_unpack_halves(word) : vi_unpack_shorts(word, 1.0f / UINT16_MAX);
}

// Channels that a lone word lacks. An integer's alpha is the integer 1.
PC_INLINE void pc_pad_channels(const pc_cpu_texture *texture, vfloat channels[4][PC_PARTS], int k) {
    channels[1][k] = channels[2][k] = vf(0);
    channels[3][k] = texture->integer ? (vfloat)vi(1) : vf(1);
}

PC_INLINE void pc_decode_texels(pc_storage storage, const pc_cpu_texture *texture, const vint words[4], uint32_t wanted,
                                vfloat channels[4][PC_PARTS], int k) {
    if (storage == PC_STORE_BYTES) {
        EACH_CHANNEL(if (wanted >> c & 1) channels[c][k] =
                         vi_to_float(words[0] >> 8 * c & UINT8_MAX) * (1.0f / UINT8_MAX));
    } else if (storage == PC_STORE_WORD) {
        channels[0][k] = (vfloat)words[0];
        pc_pad_channels(texture, channels, k);
    } else if (storage == PC_STORE_WORDS) {
        EACH_CHANNEL(channels[c][k] = (vfloat)words[c]);
    } else {
        vfloat_pair first = pc_decode_word_pair(storage, words[0]), second = pc_decode_word_pair(storage, words[1]);
        channels[0][k] = first.low;
        channels[1][k] = first.high;
        channels[2][k] = second.low;
        channels[3][k] = second.high;
    }
}

PC_INLINE vint vf_to_byte(vfloat x) { return vf_to_nearest_int(vf_saturate(x) * UINT8_MAX); }

// For the formats that can be drawn into.
PC_INLINE void pc_encode_texels(pc_storage storage, const pc_cpu_texture *texture, vfloat color[4], vint words[4]) {
    if (texture->channels < 4) {
        if (texture->channels < 2) color[1] = vf(0);
        color[2] = vf(0);
        color[3] = vf(1);
    }
    EACH_CHANNEL(words[c] = (vint)color[c]);
    if (storage == PC_STORE_BYTES)
        words[0] =
            vf_to_byte(color[0]) | vf_to_byte(color[1]) << 8 | vf_to_byte(color[2]) << 16 | vf_to_byte(color[3]) << 24;
    if (storage == PC_STORE_HALVES) {
        words[0] = vf_pack_halves(color[0], color[1]);
        words[1] = vf_pack_halves(color[2], color[3]);
    }
    if (storage == PC_STORE_WORD && texture->desc.format == PC_FORMAT_R16UI)
        words[0] = vi_min_unsigned(words[0], vi(UINT16_MAX));
}

PC_INLINE vint pc_compare_lanes(pc_compare compare, vfloat left, vfloat right) {
    switch (compare) {
    case PC_COMPARE_NEVER: return vi(0);
    case PC_COMPARE_LESS: return left < right;
    case PC_COMPARE_LESS_EQUAL: return left <= right;
    case PC_COMPARE_EQUAL: return left == right;
    case PC_COMPARE_NOT_EQUAL: return left != right;
    case PC_COMPARE_GREATER_EQUAL: return left >= right;
    case PC_COMPARE_GREATER: return left > right;
    default: return vi(-1);
    }
}
