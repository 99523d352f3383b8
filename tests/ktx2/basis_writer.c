// A BasisLZ file in which every Huffman code has the same length, so that a symbol's code is its own number.
#include "writer.h"

#include <string.h>

enum { CODE_BITS = 8, SYMBOLS = 1 << CODE_BITS, COUNT = 2, HISTORY = 4 };

static void put_symbol(bit_writer *out, uint32_t symbol) {
    for (uint32_t bit = CODE_BITS; bit-- > 0;) put_bits(out, symbol >> bit, 1);
}

// The lengths have two codes of one bit: 0 is a length of 8, and 1 repeats it 7 times or more.
static void put_tables(bit_writer *out, int count) {
    static const uint8_t code_lengths[] = {0, 0, 0, 1, 0, 1}; // Of the symbols 17, 18, 19, 20, 0 and 8.
    while (count--) {
        put_bits(out, SYMBOLS, 14);
        put_bits(out, sizeof code_lengths, 5);
        for (size_t i = 0; i < sizeof code_lengths; i++) put_bits(out, code_lengths[i], 3);
        for (int half = 0; half < 2; half++) {
            put_bits(out, 0, 1);
            put_bits(out, 1, 1);
            put_bits(out, SYMBOLS / 2 - 1 - 7, 7);
        }
    }
}

// Ends a part on a whole byte and gives its size.
static uint32_t end_part(bit_writer *out) {
    uint32_t size = (uint32_t)(out->position + 7) / 8;
    *out = (bit_writer){out->data + size, 0};
    return size;
}

// From 16, 16, 16 with table 0, to 31, 8, 0 with table 0, to 0, 16, 31 with table 1.
static uint32_t put_endpoints(bit_writer *out) {
    static const uint8_t steps[] = {0, 15, 24, 16, 1, 1, 8, 31};
    put_tables(out, 4);
    put_bits(out, 0, 1); // Not grey.
    for (size_t i = 0; i < sizeof steps; i++) put_symbol(out, steps[i]);
    return end_part(out);
}

// The first is all the darkest shade, and the second differs from it by 0, 1, 2, 3 along each row.
static uint32_t put_selectors(bit_writer *out) {
    put_bits(out, 0, 3);
    put_tables(out, 1);
    put_bits(out, 0, 32);
    for (int row = 0; row < 4; row++) put_symbol(out, 0xe4);
    return end_part(out);
}

// The first two blocks step to their endpoints, the third does too, and the last has that on its left.
static uint32_t put_slice(bit_writer *out) {
    const uint8_t symbols[] = {0x3f, 0, 1, 1, COUNT + HISTORY / 2, 0, COUNT + 1, COUNT};
    for (size_t i = 0; i < sizeof symbols; i++) put_symbol(out, symbols[i]);
    return end_part(out);
}

test_file write_etc1s(uint8_t second_channel) {
    uint8_t slice[16] = {0}, global[256] = {0};
    uint32_t head[10] = {COUNT | COUNT << 16};
    bit_writer out = {global + sizeof head, 0};
    head[1] = put_endpoints(&out);
    head[2] = put_selectors(&out);
    put_tables(&out, 4);
    put_bits(&out, HISTORY, 13);
    head[3] = end_part(&out);
    head[7] = put_slice(&(bit_writer){slice, 0});
    head[9] = second_channel ? head[7] : 0;
    memcpy(global, head, sizeof head);
    return write_ktx2((ktx2_desc){.width = 8,
                                  .height = 8,
                                  .scheme = BASIS_LZ,
                                  .model = MODEL_ETC1S,
                                  .is_srgb = true,
                                  .second_channel = second_channel,
                                  .global_data = {global, (size_t)(out.data - global)},
                                  .levels = {{slice, head[7]}}});
}
