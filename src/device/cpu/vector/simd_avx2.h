// The operations that depend on the width, for eight lanes. simd_narrow.h says what each must give.
#pragma once

PC_INLINE vint vi_join(const qint quads[2]) {
    return (vint)_mm256_inserti128_si256(_mm256_castsi128_si256((__m128i)quads[0]), (__m128i)quads[1], 1);
}
PC_INLINE qint vi_quad(vint x, int quad) {
    return (qint)(quad ? _mm256_extracti128_si256((__m256i)x, 1) : _mm256_castsi256_si128((__m256i)x));
}

PC_INLINE vfloat vf_select(vint mask, vfloat if_set, vfloat if_clear) {
    if (__builtin_constant_p(mask[0]) && __builtin_constant_p(mask[PC_WIDTH - 1])) // Lets the compiler fold it.
        return (vfloat)(((vint)if_set & mask) | ((vint)if_clear & ~mask));
    return _mm256_blendv_ps(if_clear, if_set, (vfloat)mask);
}

PC_INLINE vint vi_min(vint a, vint b) { return (vint)_mm256_min_epi32((__m256i)a, (__m256i)b); }
PC_INLINE vint vi_max(vint a, vint b) { return (vint)_mm256_max_epi32((__m256i)a, (__m256i)b); }
PC_INLINE vfloat vf_floor(vfloat x) { return _mm256_round_ps(x, _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC); }
PC_INLINE vfloat vf_trunc(vfloat x) { return _mm256_round_ps(x, _MM_FROUND_TO_ZERO | _MM_FROUND_NO_EXC); }
PC_INLINE vfloat vf_round(vfloat x) { return _mm256_round_ps(x, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC); }

PC_INLINE vint vi_look_up16(const int32_t table[16], vint index) {
    vfloat low = _mm256_permutevar8x32_ps(_mm256_loadu_ps((const float *)table), (__m256i)index);
    vfloat high = _mm256_permutevar8x32_ps(_mm256_loadu_ps((const float *)table + 8), (__m256i)index);
    return (vint)vf_select(index > 7, high, low);
}

PC_INLINE vfloat_pair vi_unpack_halves(vint packed) {
    const __m256i lows_first = _mm256_setr_epi8(0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15, //
                                                0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15);
    vint sorted = (vint)_mm256_shuffle_epi8((__m256i)packed, lows_first);
    __m128i first = (__m128i)vi_quad(sorted, 0), second = (__m128i)vi_quad(sorted, 1);
    return (vfloat_pair){_mm256_cvtph_ps(_mm_unpacklo_epi64(first, second)),
                         _mm256_cvtph_ps(_mm_unpackhi_epi64(first, second))};
}

// Eight half floats from an address for each quad: the first four in `low`, and the rest in `high`.
PC_INLINE vfloat_pair vf_load_halves(const void *const addresses[2]) {
    vfloat a = _mm256_cvtph_ps(_mm_loadu_si128(addresses[0])), b = _mm256_cvtph_ps(_mm_loadu_si128(addresses[1]));
    return (vfloat_pair){_mm256_permute2f128_ps(a, b, 0x20), _mm256_permute2f128_ps(a, b, 0x31)};
}

PC_INLINE vint vf_pack_halves(vfloat low, vfloat high) {
    __m128i a = _mm256_cvtps_ph(low, _MM_FROUND_TO_NEAREST_INT), b = _mm256_cvtps_ph(high, _MM_FROUND_TO_NEAREST_INT);
    return vi_join((qint[]){(qint)_mm_unpacklo_epi16(a, b), (qint)_mm_unpackhi_epi16(a, b)});
}

enum { PC_SWAP_MIDDLE_PAIR = 0xd8 };

PC_INLINE vint vi_load_strip(const void *top, const void *bottom) {
    return (vint)_mm256_permute4x64_epi64(_mm256_loadu2_m128i(bottom, top), PC_SWAP_MIDDLE_PAIR);
}

PC_INLINE void vi_store_strip(void *top, void *bottom, vint words) {
    _mm256_storeu2_m128i(bottom, top, _mm256_permute4x64_epi64((__m256i)words, PC_SWAP_MIDDLE_PAIR));
}
