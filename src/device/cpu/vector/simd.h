// Vectors of the processor's own width, on which C's operators work lane by lane. A comparison gives a mask: -1 in
// the lanes where it holds and 0 elsewhere. Four lanes make a quad: 2x2 pixels, row by row.
//
// Every operation here gives the same bits on every instruction set. The other simd_*.h files hold the few that
// C cannot spell, and nothing else in the project knows a processor.
#pragma once

#include "base/scalar.h"

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#define PC_INLINE static inline __attribute__((always_inline))
// For one of several cases of a hot function. Inlined, each would pay for the registers and the hoisted loads of all.
#define PC_APART static __attribute__((noinline))

#if defined PC_VECTOR_AVX512
#define PC_WIDTH 16
#elif defined PC_VECTOR_AVX2
#define PC_WIDTH 8
#else
#define PC_WIDTH 4
#endif

enum { PC_VECTOR_QUADS = PC_WIDTH / 4 };

typedef float vfloat __attribute__((vector_size(4 * PC_WIDTH)));
typedef int32_t vint __attribute__((vector_size(4 * PC_WIDTH)));
typedef uint32_t vuint __attribute__((vector_size(4 * PC_WIDTH)));
typedef uint16_t vshort __attribute__((vector_size(4 * PC_WIDTH))); // Two to a lane.
typedef float qfloat __attribute__((vector_size(16)));
typedef int32_t qint __attribute__((vector_size(16)));
typedef int64_t qlong __attribute__((vector_size(16)));

// clang-format off
typedef struct vfloat_pair { vfloat low, high; } vfloat_pair;

// EACH_QUAD runs a statement for each quad q of a vector, and FROM_QUADS builds a vector from an expression for each.
#define PC_PICK(i, quad) ((i) % 4 + (i) / 4 * PC_WIDTH + (quad) * 4)
#define PC_QUAD_PICKS(a, b, c, d, quad) PC_PICK(a, quad), PC_PICK(b, quad), PC_PICK(c, quad), PC_PICK(d, quad)
#if PC_WIDTH == 16
#define PC_EVERY_QUAD(a, b, c, d) {a, b, c, d, a, b, c, d, a, b, c, d, a, b, c, d}
#define PC_PICKS(...) PC_QUAD_PICKS(__VA_ARGS__, 0), PC_QUAD_PICKS(__VA_ARGS__, 1), \
                      PC_QUAD_PICKS(__VA_ARGS__, 2), PC_QUAD_PICKS(__VA_ARGS__, 3)
#define PC_LANE_X {0, 1, 0, 1, 2, 3, 2, 3, 4, 5, 4, 5, 6, 7, 6, 7}
#define EACH_QUAD(...) do { { enum { q = 0 }; __VA_ARGS__; } { enum { q = 1 }; __VA_ARGS__; } \
                            { enum { q = 2 }; __VA_ARGS__; } { enum { q = 3 }; __VA_ARGS__; } } while (0)
#elif PC_WIDTH == 8
#define PC_EVERY_QUAD(a, b, c, d) {a, b, c, d, a, b, c, d}
#define PC_PICKS(...) PC_QUAD_PICKS(__VA_ARGS__, 0), PC_QUAD_PICKS(__VA_ARGS__, 1)
#define PC_LANE_X {0, 1, 0, 1, 2, 3, 2, 3}
#define EACH_QUAD(...) do { { enum { q = 0 }; __VA_ARGS__; } { enum { q = 1 }; __VA_ARGS__; } } while (0)
#else
#define PC_EVERY_QUAD(a, b, c, d) {a, b, c, d}
#define PC_PICKS(a, b, c, d) a, b, c, d
#define PC_LANE_X {0, 1, 0, 1}
#define EACH_QUAD(...) do { enum { q = 0 }; __VA_ARGS__; } while (0)
#endif
#define FROM_QUADS(...) __extension__({ qint quads_[PC_VECTOR_QUADS]; EACH_QUAD(quads_[q] = (__VA_ARGS__)); vi_join(quads_); })
// clang-format on

// The pixel of each lane, in a vector of quads that lie side by side.
#define vi_lane_x() ((vint)PC_LANE_X)
#define vi_lane_y() ((vint)PC_EVERY_QUAD(0, 0, 1, 1))

// Within each quad, picks lanes of `a` by 0 to 3 and lanes of `b` by 4 to 7.
#ifdef __clang__
#define SHUFFLE(a, b, i, j, k, l) __builtin_shufflevector(a, b, PC_PICKS(i, j, k, l))
#else
#define SHUFFLE(a, b, i, j, k, l) __builtin_shuffle(a, b, (vint){PC_PICKS(i, j, k, l)})
#endif

PC_INLINE vfloat vf(float x) { return (vfloat)PC_EVERY_QUAD(x, x, x, x); }
PC_INLINE vint vi(int32_t x) { return (vint)PC_EVERY_QUAD(x, x, x, x); }
PC_INLINE vfloat vi_to_float(vint x) { return __builtin_convertvector(x, vfloat); }
PC_INLINE vfloat vf_keep(vfloat x, vint mask) { return (vfloat)((vint)x & mask); }
PC_INLINE vint vf_sign_bit(vfloat x) { return (vint)x & INT32_MIN; }
PC_INLINE vfloat vf_abs(vfloat x) { return vf_keep(x, vi(INT32_MAX)); }
PC_INLINE vfloat vf_flip(vfloat x, vint sign_bit) { return (vfloat)((vint)x ^ sign_bit); }
PC_INLINE vfloat vf_copy_sign(vfloat size, vfloat sign) { return vf_flip(vf_abs(size), vf_sign_bit(sign)); }
PC_INLINE vint vi_shift_down(vint x, int bits) { return (vint)((vuint)x >> bits); }

#ifdef __SSE2__
#include "device/cpu/vector/simd_x86.h"
#else
#include "device/cpu/vector/simd_neon.h"
#endif
#if PC_WIDTH == 16
#include "device/cpu/vector/simd_avx512.h"
#elif PC_WIDTH == 8
#include "device/cpu/vector/simd_avx2.h"
#else
#include "device/cpu/vector/simd_narrow.h"
#endif

PC_INLINE vint vi_select(vint mask, vint if_set, vint if_clear) {
    return (vint)vf_select(mask, (vfloat)if_set, (vfloat)if_clear);
}
PC_INLINE bool vi_any(vint mask) { return vi_sign_bits(mask) != 0; }
// NaN becomes `low`.
PC_INLINE vfloat vf_clamp(vfloat x, vfloat low, vfloat high) { return vf_min(vf_max(x, low), high); }
PC_INLINE vfloat vf_saturate(vfloat x) { return vf_clamp(x, vf(0), vf(1)); }
PC_INLINE vint vi_clamp(vint x, vint low, vint high) { return vi_min(vi_max(x, low), high); }
PC_INLINE vint vi_min_unsigned(vint a, vint b) { return vi_select((vuint)a < (vuint)b, a, b); }
PC_INLINE vint vi_max_unsigned(vint a, vint b) { return vi_select((vuint)a > (vuint)b, a, b); }

// One lane of each quad, in all four.
PC_INLINE vfloat vf_spread(vfloat x, int lane) {
    switch (lane) {
    case 0: return SHUFFLE(x, x, 0, 0, 0, 0);
    case 1: return SHUFFLE(x, x, 1, 1, 1, 1);
    case 2: return SHUFFLE(x, x, 2, 2, 2, 2);
    default: return SHUFFLE(x, x, 3, 3, 3, 3);
    }
}

// Within each quad, lane j of vector i trades places with lane i of vector j.
PC_INLINE void vi_transpose(vint v[4]) {
    vint low01 = SHUFFLE(v[0], v[1], 0, 4, 1, 5), high01 = SHUFFLE(v[0], v[1], 2, 6, 3, 7);
    vint low23 = SHUFFLE(v[2], v[3], 0, 4, 1, 5), high23 = SHUFFLE(v[2], v[3], 2, 6, 3, 7);
    v[0] = SHUFFLE(low01, low23, 0, 1, 4, 5);
    v[1] = SHUFFLE(low01, low23, 2, 3, 6, 7);
    v[2] = SHUFFLE(high01, high23, 0, 1, 4, 5);
    v[3] = SHUFFLE(high01, high23, 2, 3, 6, 7);
}

// The even and the odd lanes of two vectors, quad by quad. As floats, each is one instruction on x86.
PC_INLINE void vi_unzip(vint a, vint b, vint *even, vint *odd) {
    *even = (vint)SHUFFLE((vfloat)a, (vfloat)b, 0, 2, 4, 6);
    *odd = (vint)SHUFFLE((vfloat)a, (vfloat)b, 1, 3, 5, 7);
}

// ---- Memory. No address needs any alignment.

#define PC_DEFINE_LOAD(name, type)             \
    PC_INLINE type name(const void *address) { \
        type value;                            \
        memcpy(&value, address, sizeof value); \
        return value;                          \
    }
PC_DEFINE_LOAD(load_int, int32_t)
PC_DEFINE_LOAD(load_long, int64_t)
PC_DEFINE_LOAD(q_load, qint)
PC_DEFINE_LOAD(vi_load, vint)

PC_INLINE void q_store(void *address, qint x) { memcpy(address, &x, sizeof x); }
PC_INLINE void vi_store(void *address, vint x) { memcpy(address, &x, sizeof x); }
PC_INLINE qint q_load_halves(const void *low, const void *high) {
    return (qint)(qlong){load_long(low), load_long(high)};
}
PC_INLINE vint vi_broadcast(const void *address) { return vi(load_int(address)); }

// The gathers read item `index` of an array for each lane, and give one vector for each of its first words. They are
// built from plain loads, which beat the gather instructions.
#define PC_ITEM(lane) ((const uint8_t *)items + (size_t)(uint32_t)(*index)[4 * q + (lane)] * item_size)

PC_INLINE vint vi_gather1(const void *items, size_t item_size, const vint *index) {
    return FROM_QUADS((qint){load_int(PC_ITEM(0)), load_int(PC_ITEM(1)), load_int(PC_ITEM(2)), load_int(PC_ITEM(3))});
}

PC_INLINE void vi_gather2(const void *items, size_t item_size, const vint *index, vint words[2]) {
    vi_unzip(FROM_QUADS(q_load_halves(PC_ITEM(0), PC_ITEM(1))), FROM_QUADS(q_load_halves(PC_ITEM(2), PC_ITEM(3))),
             &words[0], &words[1]);
}

PC_INLINE void vi_gather4(const void *items, size_t item_size, const vint *index, vint words[4]) {
    words[0] = FROM_QUADS(q_load(PC_ITEM(0)));
    words[1] = FROM_QUADS(q_load(PC_ITEM(1)));
    words[2] = FROM_QUADS(q_load(PC_ITEM(2)));
    words[3] = FROM_QUADS(q_load(PC_ITEM(3)));
    vi_transpose(words);
}

PC_INLINE vint vi_gather(const void *words, vint index) { return vi_gather1(words, sizeof(int32_t), &index); }

// Writes the four words of each lane side by side, `item_size` bytes from one lane to the next.
PC_INLINE void vi_scatter4(void *items, size_t item_size, vint a, vint b, vint c, vint d) {
    vint lanes[4] = {a, b, c, d};
    vi_transpose(lanes);
    uint8_t *to = items;
    EACH_QUAD(q_store(to, vi_quad(lanes[0], q)); q_store(to + item_size, vi_quad(lanes[1], q));
              q_store(to + 2 * item_size, vi_quad(lanes[2], q)); q_store(to + 3 * item_size, vi_quad(lanes[3], q));
              to += 4 * item_size);
}
