// The part of simd.h that needs an x86 instruction by name. What x86 does with NaN and overflow is the rule for all.
#pragma once

#if PC_WIDTH == 16
#include <immintrin.h>
#define X86(operation) _mm512_##operation
#define X86_INTS(x) ((__m512i)(x))
#define PC_ISA_NAME "AVX-512"
#elif PC_WIDTH == 8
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
#if PC_WIDTH == 16
PC_INLINE uint32_t vi_sign_bits(vint x) { return _mm512_movepi32_mask((__m512i)x); }
#else
PC_INLINE uint32_t vi_sign_bits(vint x) { return (uint32_t)X86(movemask_ps)((vfloat)x); }
#endif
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
