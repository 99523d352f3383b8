// The part of simd.h that simd_x86.h has, with the same results, for 64-bit Arm.
#pragma once

#ifndef __aarch64__
#error "The cpu back end has vector code for x86-64 and 64-bit Arm only."
#endif

#include <arm_neon.h>

#define PC_ISA_NAME "NEON"

// NEON's own minimum and maximum treat NaN and -0 otherwise.
PC_INLINE vfloat vf_min(vfloat a, vfloat b) { return vbslq_f32(vcltq_f32(a, b), a, b); }
PC_INLINE vfloat vf_max(vfloat a, vfloat b) { return vbslq_f32(vcgtq_f32(a, b), a, b); }
PC_INLINE vfloat vf_sqrt(vfloat x) { return vsqrtq_f32(x); }

// NEON saturates, which is right for large negative numbers only.
PC_INLINE vint vf_to_int(vfloat x) { return vbslq_s32(vcltq_f32(x, vf(0x1p31f)), vcvtq_s32_f32(x), vi(INT32_MIN)); }
PC_INLINE vint vf_to_nearest_int(vfloat x) { return vf_to_int(vrndnq_f32(x)); }

PC_INLINE uint32_t vi_sign_bits(vint x) { return (uint32_t)vaddvq_s32((x >> 31) & (vint){1, 2, 4, 8}); }

PC_INLINE vshort vs_multiply_high(vshort a, vshort b) {
    uint32x4_t low = vmull_u16(vget_low_u16(a), vget_low_u16(b)), high = vmull_high_u16(a, b);
    return vuzp2q_u16(vreinterpretq_u16_u32(low), vreinterpretq_u16_u32(high));
}

typedef uint64_t pc_float_mode;
PC_INLINE void pc_leave_float_mode(pc_float_mode mode) { __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory"); }
PC_INLINE pc_float_mode pc_enter_float_mode(void) {
    enum { FLUSH_TO_ZERO = 1 << 24 };
    pc_float_mode callers = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(callers));
    pc_leave_float_mode(FLUSH_TO_ZERO);
    return callers;
}
