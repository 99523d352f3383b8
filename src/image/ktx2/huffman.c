#include "image/ktx2/huffman.h"

// The codes of each length are consecutive numbers, and follow on from the shorter ones doubled.
uint32_t pc_huffman_take(const pc_huffman *table, pc_bits *bits) {
    uint32_t ahead = pc_bits_peek(bits, PC_LONGEST_CODE), place = 0, shorter = 0;
    for (uint32_t length = 1; length <= PC_LONGEST_CODE; length++, ahead >>= 1) {
        place = place << 1 | (ahead & 1);
        if (place < table->counts[length]) {
            bits->position += length;
            return table->symbols[shorter + place];
        }
        place -= table->counts[length];
        shorter += table->counts[length];
    }
    bits->position = 8 * bits->bytes.size + 1;
    return 0;
}

// False if there are more codes than their lengths leave room for.
static bool build(const uint8_t *lengths, uint32_t count, pc_huffman *out) {
    memset(out->counts, 0, sizeof out->counts);
    for (uint32_t symbol = 0; symbol < count; symbol++) out->counts[lengths[symbol]]++;
    uint32_t next[PC_LONGEST_CODE + 1] = {0}, room = 1;
    for (uint32_t length = 1, used = 0; length <= PC_LONGEST_CODE; length++) {
        if (out->counts[length] > 2 * room) return false;
        room = 2 * room - out->counts[length];
        next[length] = used;
        used += out->counts[length];
    }
    for (uint32_t symbol = 0; symbol < count; symbol++)
        if (lengths[symbol]) out->symbols[next[lengths[symbol]]++] = (uint16_t)symbol;
    return true;
}

// The lengths of a table's codes are themselves coded. The symbols after the longest length stand for runs.
static bool read_lengths(pc_bits *bits, const pc_huffman *code, uint32_t count, uint8_t *lengths) {
    static const struct run {
        uint8_t bits, shortest;
        bool repeats; // The length before it, and not 0.
    } runs[] = {{3, 3, false}, {7, 11, false}, {2, 3, true}, {7, 7, true}};
    for (uint32_t done = 0; done < count;) {
        uint32_t symbol = pc_huffman_take(code, bits);
        if (symbol <= PC_LONGEST_CODE) {
            lengths[done++] = (uint8_t)symbol;
            continue;
        }
        const struct run *run = &runs[symbol - PC_LONGEST_CODE - 1];
        uint32_t size = run->shortest + pc_bits_take(bits, run->bits);
        if (size > count - done || (run->repeats && done == 0)) return false;
        memset(lengths + done, run->repeats ? lengths[done - 1] : 0, size);
        done += size;
    }
    return true;
}

bool pc_huffman_read(pc_bits *bits, pc_huffman *out) {
    static const uint8_t order[] = {17, 18, 19, 20, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15, 16};
    uint8_t lengths[PC_MAX_SYMBOLS] = {0};
    const uint32_t count = pc_bits_take(bits, 14);
    const uint32_t given = count ? pc_bits_take(bits, 5) : 0; // Encoders write no more for a table that is unused.
    if (given > sizeof order) return false;
    for (uint32_t i = 0; i < given; i++) lengths[order[i]] = (uint8_t)pc_bits_take(bits, 3);
    return build(lengths, sizeof order, out) && read_lengths(bits, out, count, lengths) && build(lengths, count, out)
           && !pc_bits_overran(bits);
}
