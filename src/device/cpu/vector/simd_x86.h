// The part of simd.h that needs SSE2 or AVX2 by name. What x86 does with NaN and overflow is the rule for all.
#pragma once

#if PC_WIDTH == 8
#include <immintrin.h>
#define X86(operation) _mm256_##operation
#define X86_INTS(x) ((__m256i)(x))
#define PC_ISA_NAME "AVX2"
#else
#include <emmintrin.h>
#define X86(operation) _mm_##operation
#define X86_INTS(x) ((__m128i)(x))
#define PC_ISA_NAME "SSE2"
#endif

// With a NaN on either side, these give `b`.
PC_INLINE vfloat vf_min(vfloat a, vfloat b) { return X86(min_ps)(a, b); }
PC_INLINE vfloat vf_max(vfloat a, vfloat b) { return X86(max_ps)(a, b); }
PC_INLINE vfloat vf_sqrt(vfloat x) { return X86(sqrt_ps)(x); }
// Towards zero, and to the nearest with ties to even. NaN and overflow give INT32_MIN.
PC_INLINE vint vf_to_int(vfloat x) { return (vint)X86(cvttps_epi32)(x); }
PC_INLINE vint vf_to_nearest_int(vfloat x) { return (vint)X86(cvtps_epi32)(x); }
// Bit i is the sign of lane i.
PC_INLINE uint32_t vi_sign_bits(vint x) { return (uint32_t)X86(movemask_ps)((vfloat)x); }
// The upper 16 bits of each product.
PC_INLINE vshort vs_multiply_high(vshort a, vshort b) { return (vshort)X86(mulhi_epu16)(X86_INTS(a), X86_INTS(b)); }

// Denormals count as zero inside a job, whatever the caller's thread had set. Some processors take a hundred times
// as long over them.
typedef unsigned pc_float_mode;
PC_INLINE pc_float_mode pc_enter_float_mode(void) {
    enum { EXCEPTIONS_MASKED = 0x1f80, FLUSH_RESULTS = 0x8000, FLUSH_INPUTS = 0x40 };
    pc_float_mode callers = _mm_getcsr();
    _mm_setcsr(EXCEPTIONS_MASKED | FLUSH_RESULTS | FLUSH_INPUTS);
    return callers;
}
PC_INLINE void pc_leave_float_mode(pc_float_mode callers) { _mm_setcsr(callers); }

#if PC_WIDTH == 8 // simd_narrow.h has the same for four lanes.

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

#endif
