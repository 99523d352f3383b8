// Reading fields of bits, from the lowest bit of the first byte up.
#pragma once

#include "base/file.h"

#include <string.h>

// Past the end there are zeros, so a reader may check once, with pc_bits_overran(), after many reads.
typedef struct pc_bits {
    pc_bytes bytes;
    size_t position;
} pc_bits;

// `count` is 32 at most.
static inline uint32_t pc_bits_peek(const pc_bits *bits, uint32_t count) {
    size_t first = bits->position / 8;
    uint64_t window = 0;
    if (first + sizeof window <= bits->bytes.size)
        memcpy(&window, bits->bytes.data + first, sizeof window);
    else
        for (size_t i = first; i < bits->bytes.size; i++) window |= (uint64_t)bits->bytes.data[i] << 8 * (i - first);
    return (uint32_t)(window >> bits->position % 8 & (((uint64_t)1 << count) - 1));
}

static inline uint32_t pc_bits_take(pc_bits *bits, uint32_t count) {
    uint32_t value = pc_bits_peek(bits, count);
    bits->position += count;
    return value;
}

static inline bool pc_bits_overran(const pc_bits *bits) { return bits->position > 8 * bits->bytes.size; }

// Stretches a value of `from` bits over `to` bits by repeating it, so that all ones stay all ones.
static inline uint32_t pc_bits_widen(uint32_t value, uint32_t from, uint32_t to) {
    value <<= to - from;
    for (uint32_t filled = from; filled < to; filled *= 2) value |= value >> filled;
    return value;
}

static inline int32_t pc_bits_signed(uint32_t value, uint32_t count) {
    int32_t sign = 1 << (count - 1);
    return ((int32_t)(value & (2 * (uint32_t)sign - 1)) ^ sign) - sign;
}
