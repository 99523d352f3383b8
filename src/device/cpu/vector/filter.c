// Reads and blends the texels of a footprint. Bytes and shorts are blended as 16-bit integers, two channels a lane.
#include "device/cpu/vector/sampler.h"

// clang-format off
typedef struct channel_pairs { vshort first, second; } channel_pairs;
// clang-format on

// Exact where both ends are equal or the weight is zero, so that white stays white.
PC_INLINE vshort mix_shorts(vshort a, vshort b, vint weight) {
    vshort fraction = (vshort)weight << (16 - PC_WEIGHT_BITS);
    return a - vs_multiply_high(a, fraction) + vs_multiply_high(b, fraction);
}

PC_INLINE channel_pairs mix_pairs(channel_pairs a, channel_pairs b, vint weight) {
    return (channel_pairs){mix_shorts(a.first, b.first, weight), mix_shorts(a.second, b.second, weight)};
}

// The bytes at the low end of each short, blended into 8.8 fixed point.
PC_INLINE vshort mix_low_bytes(vshort a, vshort b, vint weight) {
    return (a << PC_WEIGHT_BITS) + (b - a) * (vshort)weight;
}

// Bytes give (red, blue) and (green, alpha); shorts give (red, green) and (blue, alpha).
PC_INLINE channel_pairs mix_integer_row(pc_storage storage, const uint8_t *texels, const vint *index, vint weight) {
    vint words[4];
    if (storage == PC_STORE_SHORTS) {
        vi_gather4(texels, pc_storage_size(storage), index, words);
        return (channel_pairs){mix_shorts((vshort)words[0], (vshort)words[2], weight),
                               mix_shorts((vshort)words[1], (vshort)words[3], weight)};
    }
    vi_gather2(texels, pc_storage_size(storage), index, words);
    vshort left = (vshort)words[0], right = (vshort)words[1];
    return (channel_pairs){mix_low_bytes(left & UINT8_MAX, right & UINT8_MAX, weight),
                           mix_low_bytes(left >> 8, right >> 8, weight)};
}

PC_INLINE channel_pairs mix_integer_level(pc_storage storage, const uint8_t *texels, const pc_taps *taps, int k) {
    return mix_pairs(mix_integer_row(storage, texels, &taps->top[k], taps->rightward[k]),
                     mix_integer_row(storage, texels, &taps->bottom[k], taps->rightward[k]), taps->downward[k]);
}

PC_INLINE void filter_integers(pc_storage storage, pc_lookup *lookup, const uint8_t *texels) {
    const pc_footprint *footprint = &lookup->footprint;
    channel_pairs mixed[PC_PARTS];
    EACH(mixed[k] = mix_integer_level(storage, texels, &footprint->finer, k));
    if (footprint->has_coarser)
        EACH(mixed[k] = mix_pairs(mixed[k], mix_integer_level(storage, texels, &footprint->coarser, k),
                                  footprint->coarser_weight[k]));
    bool bytes = storage == PC_STORE_BYTES;
    float scale = 1.0f / (bytes ? UINT8_MAX * PC_WEIGHT_ONE : UINT16_MAX);
    vfloat_pair first, second;
    EACH(first = vi_unpack_shorts((vint)mixed[k].first, scale); second = vi_unpack_shorts((vint)mixed[k].second, scale);
         lookup->texel[0][k] = first.low; lookup->texel[1][k] = bytes ? second.low : first.high;
         lookup->texel[2][k] = bytes ? first.high : second.low; lookup->texel[3][k] = second.high);
}

PC_APART void filter_bytes(pc_lookup *lookup, const uint8_t *texels) {
    filter_integers(PC_STORE_BYTES, lookup, texels);
}
PC_APART void filter_shorts(pc_lookup *lookup, const uint8_t *texels) {
    filter_integers(PC_STORE_SHORTS, lookup, texels);
}

PC_INLINE vfloat as_fraction(vint weight) { return vi_to_float(weight & UINT16_MAX) * (1.0f / PC_WEIGHT_ONE); }
PC_INLINE vfloat mix(vfloat a, vfloat b, vfloat t) { return a + (b - a) * t; }

// 1 where the comparison with the look-up's reference holds, else 0.
PC_INLINE vfloat shadow_test(const pc_lookup *lookup, const pc_cpu_sampler *sampler, vfloat depth, int k) {
    return vf_keep(vf(1), pc_compare_lanes(sampler->compare, vf_saturate(lookup->reference[k]), depth));
}

PC_INLINE void mix_float_row(pc_storage storage, const pc_lookup *lookup, const pc_cpu_sampler *sampler,
                             const vint *index, vfloat weight, vfloat mixed[4], int k) {
    const uint8_t *texels = sampler->texture->texels;
    size_t size = pc_storage_size(storage);
    vint left[4], right[4];
    if (storage == PC_STORE_WORDS) {
        vi_gather4(texels, size, index, left);
        vi_gather4(texels + size, size, index, right);
        EACH_CHANNEL(mixed[c] = mix((vfloat)left[c], (vfloat)right[c], weight));
    } else {
        vi_gather2(texels, size, index, left);
        vfloat a = (vfloat)left[0], b = (vfloat)left[1];
        mixed[0] = sampler->compares
                       ? mix(shadow_test(lookup, sampler, a, k), shadow_test(lookup, sampler, b, k), weight)
                       : mix(a, b, weight);
        mixed[1] = mixed[2] = vf(0);
        mixed[3] = vf(1);
    }
}

PC_INLINE void read_linear(pc_storage storage, const pc_lookup *lookup, const pc_cpu_sampler *sampler,
                           const pc_taps *taps, vfloat out[4][PC_PARTS]) {
    for (int k = 0; k < PC_PARTS; k++) {
        vfloat top[4], bottom[4], rightward = as_fraction(taps->rightward[k]),
                                  downward = as_fraction(taps->downward[k]);
        mix_float_row(storage, lookup, sampler, &taps->top[k], rightward, top, k);
        mix_float_row(storage, lookup, sampler, &taps->bottom[k], rightward, bottom, k);
        EACH_CHANNEL(out[c][k] = mix(top[c], bottom[c], downward));
    }
}

// For one lane of each quad. The result has that lane's four channels where the quad's four lanes would be.
PC_INLINE vfloat mix_half_row(const uint8_t *texels, const vint *index, vfloat weight, int lane) {
    const void *addresses[PC_VECTOR_QUADS];
    EACH_QUAD(addresses[q] = texels + (size_t)(uint32_t)(*index)[4 * q + lane] * pc_storage_size(PC_STORE_HALVES));
    vfloat_pair row = vf_load_halves(addresses);
    return mix(row.low, row.high, vf_spread(weight, lane));
}

// Half floats are converted as they are loaded, and blended texel by texel, so only the results need transposing.
PC_INLINE void mix_scattered_halves(const uint8_t *texels, const pc_taps *taps, vfloat out[4][PC_PARTS], int k) {
    vfloat rightward = as_fraction(taps->rightward[k]), downward = as_fraction(taps->downward[k]);
    vint mixed[4];
    EACH_CHANNEL(mixed[c] = (vint)mix(mix_half_row(texels, &taps->top[k], rightward, c),
                                      mix_half_row(texels, &taps->bottom[k], rightward, c), vf_spread(downward, c)));
    vi_transpose(mixed);
    EACH_CHANNEL(out[c][k] = (vfloat)mixed[c]);
}

#ifdef PC_HAS_WINDOWS
// Where a picture is enlarged, as glow and the environment's rough levels are, a vector's taps lie close together. A
// window of 8 by 4 texels about the first lane's then holds them all, and takes four loads to read.
enum { WINDOW_WIDTH = 8, WINDOW_HEIGHT = 4, WINDOW_LEFT = 2, WINDOW_ABOVE = 1 };

// Gives the same bits as mix_scattered_halves(), or false if some tap lies outside the window.
PC_INLINE bool mix_window(const pc_cpu_texture *texture, const pc_taps *taps, uint32_t channels,
                          vfloat out[4][PC_PARTS], int k) {
    const int32_t pitch = taps->bottom[k][0] - taps->top[k][0];
    const int32_t corner = taps->top[k][0] - WINDOW_ABOVE * pitch - WINDOW_LEFT;
    const vint offset = taps->top[k] - corner, rows_down[2] = {offset >= pitch, offset >= 2 * pitch};
    const vint column = offset - (rows_down[0] & pitch) - (rows_down[1] & pitch);
    if (vi_any(column | (WINDOW_WIDTH - 2 - column) | (taps->bottom[k] - taps->top[k] != pitch)) || corner < 0
        || corner + (WINDOW_HEIGHT - 1) * pitch + WINDOW_WIDTH > texture->texel_count)
        return false;

    const size_t size = pc_storage_size(PC_STORE_HALVES), row_size = pitch * size;
    const uint8_t *first = texture->texels + corner * size;
    vfloat upper[4], lower[4], rightward = as_fraction(taps->rightward[k]), downward = as_fraction(taps->downward[k]);
    vf_load_half_rows(first, first + row_size, upper);
    vf_load_half_rows(first + 2 * row_size, first + 3 * row_size, lower);
    const vint top = column + (rows_down[0] & WINDOW_WIDTH) + (rows_down[1] & WINDOW_WIDTH),
               bottom = top + WINDOW_WIDTH;
#define MIX_ROW(left) \
    mix(vf_look_up32(upper[c], lower[c], left), vf_look_up32(upper[c], lower[c], (left) + 1), rightward)
    EACH_CHANNEL(if (c < 3 || channels >> c & 1) out[c][k] = mix(MIX_ROW(top), MIX_ROW(bottom), downward));
#undef MIX_ROW
    return true;
}
#else
#define mix_window(texture, taps, channels, out, k) ((void)(channels), false)
#endif

PC_APART void read_linear_halves(const pc_cpu_texture *texture, const pc_taps *taps, uint32_t channels,
                                 vfloat out[4][PC_PARTS]) {
    for (int k = 0; k < PC_PARTS; k++)
        if (!mix_window(texture, taps, channels, out, k)) mix_scattered_halves(texture->texels, taps, out, k);
}

PC_INLINE void read_nearest(pc_storage storage, const pc_lookup *lookup, const pc_cpu_sampler *sampler,
                            const pc_taps *taps, vfloat out[4][PC_PARTS]) {
    for (int k = 0; k < PC_PARTS; k++) {
        vint words[4];
        pc_gather_texels(storage, sampler->texture->texels, &taps->top[k], words);
        pc_decode_texels(storage, sampler->texture, words, PC_ALL_CHANNELS, out, k);
        if (sampler->compares) out[0][k] = shadow_test(lookup, sampler, out[0][k], k);
    }
}

PC_APART void read_other_level(const pc_lookup *lookup, const pc_cpu_sampler *sampler, const pc_taps *taps,
                               vfloat out[4][PC_PARTS]) {
    pc_storage stored = sampler->texture->storage;
    if (pc_is_all_nearest(&sampler->sampling)) {
        WITH_STORAGE(stored, read_nearest(storage, lookup, sampler, taps, out))
    } else if (stored == PC_STORE_WORDS) {
        read_linear(PC_STORE_WORDS, lookup, sampler, taps, out);
    } else {
        read_linear(PC_STORE_WORD, lookup, sampler, taps, out);
    }
}

PC_INLINE void read_level(const pc_lookup *lookup, const pc_cpu_sampler *sampler, const pc_taps *taps,
                          uint32_t channels, vfloat out[4][PC_PARTS]) {
    if (sampler->texture->storage == PC_STORE_HALVES && !pc_is_all_nearest(&sampler->sampling))
        read_linear_halves(sampler->texture, taps, channels, out);
    else
        read_other_level(lookup, sampler, taps, out);
}

PC_APART void read_two_levels(pc_lookup *lookup, const pc_cpu_sampler *sampler, uint32_t channels) {
    const pc_footprint *footprint = &lookup->footprint;
    vfloat coarser[4][PC_PARTS];
    read_level(lookup, sampler, &footprint->finer, channels, lookup->texel);
    read_level(lookup, sampler, &footprint->coarser, channels, coarser);
    for (int k = 0; k < PC_PARTS; k++) {
        // Lanes with no weight must come out as they would in a batch that had no coarser level, infinities too.
        vfloat weight = as_fraction(footprint->coarser_weight[k]);
        EACH_CHANNEL(if (channels >> c & 1) lookup->texel[c][k] =
                         vf_select(weight > 0, mix(lookup->texel[c][k], coarser[c][k], weight), lookup->texel[c][k]));
    }
}

void pc_filter_texels(pc_lookup *lookup, const pc_cpu_sampler *sampler, uint32_t channels) {
    const pc_cpu_texture *texture = sampler->texture;
    bool linear = !pc_is_all_nearest(&sampler->sampling);
    if (linear && texture->storage == PC_STORE_BYTES)
        filter_bytes(lookup, texture->texels);
    else if (linear && texture->storage == PC_STORE_SHORTS)
        filter_shorts(lookup, texture->texels);
    else if (lookup->footprint.has_coarser)
        read_two_levels(lookup, sampler, channels);
    else
        read_level(lookup, sampler, &lookup->footprint.finer, channels, lookup->texel);
}
