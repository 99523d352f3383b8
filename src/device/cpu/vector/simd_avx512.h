// The operations that depend on the width, for sixteen lanes. simd_narrow.h says what each must give.
#pragma once

PC_INLINE vint vi_join(const qint quads[4]) {
    __m256i low = _mm256_inserti128_si256(_mm256_castsi128_si256((__m128i)quads[0]), (__m128i)quads[1], 1);
    __m256i high = _mm256_inserti128_si256(_mm256_castsi128_si256((__m128i)quads[2]), (__m128i)quads[3], 1);
    return (vint)_mm512_inserti64x4(_mm512_castsi256_si512(low), high, 1);
}

PC_INLINE qint vi_quad(vint x, int quad) {
    switch (quad) {
    case 0: return (qint)_mm512_castsi512_si128((__m512i)x);
    case 1: return (qint)_mm512_extracti32x4_epi32((__m512i)x, 1);
    case 2: return (qint)_mm512_extracti32x4_epi32((__m512i)x, 2);
    default: return (qint)_mm512_extracti32x4_epi32((__m512i)x, 3);
    }
}

PC_INLINE vfloat vf_select(vint mask, vfloat if_set, vfloat if_clear) {
    enum { FIRST_CHOOSES = 0xca };                                                 // The truth table of a ? b : c.
    if (__builtin_constant_p(mask[0]) && __builtin_constant_p(mask[PC_WIDTH - 1])) // Lets the compiler fold it.
        return (vfloat)(((vint)if_set & mask) | ((vint)if_clear & ~mask));
    return (vfloat)_mm512_ternarylogic_epi32((__m512i)mask, (__m512i)if_set, (__m512i)if_clear, FIRST_CHOOSES);
}

PC_INLINE vint vi_min(vint a, vint b) { return (vint)_mm512_min_epi32((__m512i)a, (__m512i)b); }
PC_INLINE vint vi_max(vint a, vint b) { return (vint)_mm512_max_epi32((__m512i)a, (__m512i)b); }
PC_INLINE vfloat vf_floor(vfloat x) { return _mm512_roundscale_ps(x, _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC); }
PC_INLINE vfloat vf_trunc(vfloat x) { return _mm512_roundscale_ps(x, _MM_FROUND_TO_ZERO | _MM_FROUND_NO_EXC); }
PC_INLINE vfloat vf_round(vfloat x) { return _mm512_roundscale_ps(x, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC); }

PC_INLINE vint vi_look_up16(const int32_t table[16], vint index) {
    return (vint)_mm512_permutexvar_epi32((__m512i)index, _mm512_loadu_si512(table));
}

PC_INLINE vfloat_pair vi_unpack_halves(vint packed) {
    const vshort lows_first = {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30,
                               1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31};
    __m512i sorted = _mm512_permutexvar_epi16((__m512i)lows_first, (__m512i)packed);
    return (vfloat_pair){_mm512_cvtph_ps(_mm512_castsi512_si256(sorted)),
                         _mm512_cvtph_ps(_mm512_extracti64x4_epi64(sorted, 1))};
}

PC_INLINE vfloat_pair vf_load_halves(const void *const addresses[4]) {
    enum { EVEN_QUADS = 0x88, ODD_QUADS = 0xdd };
    vfloat a = _mm512_cvtph_ps(_mm256_loadu2_m128i(addresses[1], addresses[0]));
    vfloat b = _mm512_cvtph_ps(_mm256_loadu2_m128i(addresses[3], addresses[2]));
    return (vfloat_pair){_mm512_shuffle_f32x4(a, b, EVEN_QUADS), _mm512_shuffle_f32x4(a, b, ODD_QUADS)};
}

PC_INLINE vint vf_pack_halves(vfloat low, vfloat high) {
    const vshort in_turn = {0, 16, 1, 17, 2,  18, 3,  19, 4,  20, 5,  21, 6,  22, 7,  23,
                            8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31};
    __m256i a = _mm512_cvtps_ph(low, _MM_FROUND_TO_NEAREST_INT), b = _mm512_cvtps_ph(high, _MM_FROUND_TO_NEAREST_INT);
    return (vint)_mm512_permutexvar_epi16((__m512i)in_turn, _mm512_inserti64x4(_mm512_castsi256_si512(a), b, 1));
}

PC_INLINE vint vi_load_strip(const void *top, const void *bottom) {
    const __m512i in_turn = _mm512_setr_epi64(0, 8, 1, 9, 2, 10, 3, 11);
    return (vint)_mm512_permutex2var_epi64(_mm512_castsi256_si512(_mm256_loadu_si256(top)), in_turn,
                                           _mm512_castsi256_si512(_mm256_loadu_si256(bottom)));
}

PC_INLINE void vi_store_strip(void *top, void *bottom, vint words) {
    __m512i rows = _mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7), (__m512i)words);
    _mm256_storeu_si256(top, _mm512_castsi512_si256(rows));
    _mm256_storeu_si256(bottom, _mm512_extracti64x4_epi64(rows, 1));
}

// ---- Only here can a lane pick from a table of 32 in one instruction.
#define PC_HAS_WINDOWS

// Two rows of eight texels of four half floats, as a vector for each channel.
PC_INLINE void vf_load_half_rows(const void *first, const void *second, vfloat channels[4]) {
    const vshort first_two = {0, 4, 8, 12, 16, 20, 24, 28, 32, 36, 40, 44, 48, 52, 56, 60,
                              1, 5, 9, 13, 17, 21, 25, 29, 33, 37, 41, 45, 49, 53, 57, 61};
    __m512i a = _mm512_loadu_si512(first), b = _mm512_loadu_si512(second);
    __m512i red_green = _mm512_permutex2var_epi16(a, (__m512i)first_two, b),
            blue_alpha = _mm512_permutex2var_epi16(a, (__m512i)(first_two + 2), b);
    channels[0] = _mm512_cvtph_ps(_mm512_castsi512_si256(red_green));
    channels[1] = _mm512_cvtph_ps(_mm512_extracti64x4_epi64(red_green, 1));
    channels[2] = _mm512_cvtph_ps(_mm512_castsi512_si256(blue_alpha));
    channels[3] = _mm512_cvtph_ps(_mm512_extracti64x4_epi64(blue_alpha, 1));
}

PC_INLINE vfloat vf_look_up32(vfloat low, vfloat high, vint index) {
    return _mm512_permutex2var_ps(low, (__m512i)index, high);
}
