// What AVX2 has instructions for, spelled out for four lanes so that every bit comes out the same.
#pragma once

PC_INLINE vint vi_join(const qint quads[1]) { return quads[0]; }
PC_INLINE qint vi_quad(vint x, int quad) {
    (void)quad;
    return x;
}

PC_INLINE vfloat vf_select(vint mask, vfloat if_set, vfloat if_clear) {
    return (vfloat)(((vint)if_set & mask) | ((vint)if_clear & ~mask));
}

PC_INLINE vint vi_min(vint a, vint b) { return (vint)vf_select(a < b, (vfloat)a, (vfloat)b); }
PC_INLINE vint vi_max(vint a, vint b) { return (vint)vf_select(a > b, (vfloat)a, (vfloat)b); }

// From 2^23 up every float is whole already.
PC_INLINE vfloat vf_whole_or(vfloat x, vint whole) {
    return vf_select(vf_abs(x) < 0x1p23f, vf_copy_sign(vi_to_float(whole), x), x);
}
PC_INLINE vfloat vf_trunc(vfloat x) { return vf_whole_or(x, vf_to_int(x)); }
PC_INLINE vfloat vf_round(vfloat x) { return vf_whole_or(x, vf_to_nearest_int(x)); }
PC_INLINE vfloat vf_floor(vfloat x) {
    vfloat towards_zero = vf_trunc(x);
    return towards_zero - vf_keep(vf(1), towards_zero > x);
}

PC_INLINE vint vi_look_up16(const int32_t table[16], vint index) {
    return (vint){table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
}

enum {
    PC_HALF_SHIFT = 13,                // A float's mantissa is this much longer than a half's.
    PC_HALF_REBIAS = (127 - 15) << 23, // The difference between their exponents' biases, in a float's position.
    PC_HALF_INFINITY = 0x7c00,
    PC_HALF_SMALLEST_NORMAL = 0x0400,
    PC_HALF_QUIET_NAN = 0x0200,
};

// The half float in the upper 16 bits of each lane.
PC_INLINE vfloat vi_upper_half_to_float(vint bits) {
    vint size = bits >> 16 & 0x7fff;
    vint normal = (size << PC_HALF_SHIFT) + PC_HALF_REBIAS + ((size >= PC_HALF_INFINITY) & PC_HALF_REBIAS);
    vfloat value = vf_select(size < PC_HALF_SMALLEST_NORMAL, vi_to_float(size) * 0x1p-24f, (vfloat)normal);
    return vf_flip(value, bits & INT32_MIN);
}

PC_INLINE vfloat_pair vi_unpack_halves(vint packed) {
    return (vfloat_pair){vi_upper_half_to_float(packed << 16), vi_upper_half_to_float(packed)};
}

PC_INLINE vint vf_to_half(vfloat x) {
    vfloat size = vf_abs(x);
    vint bits = (vint)size, kept_bits = bits >> PC_HALF_SHIFT;
    vint rounded = (bits - PC_HALF_REBIAS + (1 << (PC_HALF_SHIFT - 1)) - 1 + (kept_bits & 1)) >> PC_HALF_SHIFT;
    vint finite = (vint)vf_select(size < 0x1p-14f, (vfloat)vf_to_nearest_int(size * 0x1p24f), (vfloat)rounded);
    vint nan = (bits > (vint)vf(INFINITY)) & (PC_HALF_QUIET_NAN | (kept_bits & (PC_HALF_SMALLEST_NORMAL - 1)));
    return vi_min(finite, vi(PC_HALF_INFINITY)) | nan | vi_shift_down(vf_sign_bit(x), 16);
}

PC_INLINE vfloat_pair vf_load_halves(const void *const addresses[1]) {
    vint words;
    memcpy(&words, addresses[0], sizeof words);
    vfloat_pair both = vi_unpack_halves(words);
    return (vfloat_pair){SHUFFLE(both.low, both.high, 0, 4, 1, 5), SHUFFLE(both.low, both.high, 2, 6, 3, 7)};
}

PC_INLINE vint vf_pack_halves(vfloat low, vfloat high) { return vf_to_half(low) | vf_to_half(high) << 16; }

// A word for each pixel of quads that lie side by side, from or to their two rows.
PC_INLINE vint vi_load_strip(const void *top, const void *bottom) {
    int64_t rows[2];
    memcpy(&rows[0], top, sizeof *rows);
    memcpy(&rows[1], bottom, sizeof *rows);
    return (vint)(qlong){rows[0], rows[1]};
}

PC_INLINE void vi_store_strip(void *top, void *bottom, vint words) {
    memcpy(top, &(int64_t){((qlong)words)[0]}, sizeof(int64_t));
    memcpy(bottom, &(int64_t){((qlong)words)[1]}, sizeof(int64_t));
}
