// BC6H: the ends are the bits of 16-bit floats, mixed as if they were integers.
#include "image/block/bptc.h"

#include <stdlib.h>

enum { MAX_ENDS = 4, CHANNELS = 3, PATTERN_BITS = 5 };

// Each word of `layout` is a run of bits: its channel, its end, and its first and last bit in hexadecimal.
typedef struct mode {
    uint8_t code, subsets, precision;
    uint8_t offset_bits[CHANNELS]; // Of the ends that are stored as offsets from the first. 0 where none is.
    const char *layout;
} mode;

// clang-format off
static const mode modes[] = {
    {0x00, 2, 10, {5, 5, 5}, "g244 b244 b344 r009 g009 b009 r104 g344 g203 g104 b300 g303 b104 b311 b203 r204 b322 "
                             "r304 b333 "},
    {0x01, 2,  7, {6, 6, 6}, "g255 g345 r006 b301 b244 g006 b255 b322 g244 b006 b333 b354 r105 g203 g105 g303 b105 "
                             "b203 r205 r305 "},
    {0x02, 2, 11, {5, 4, 4}, "r009 g009 b009 r104 r0aa g203 g103 g0aa b300 g303 b103 b0aa b311 b203 r204 b322 r304 "
                             "b333 "},
    {0x06, 2, 11, {4, 5, 4}, "r009 g009 b009 r103 r0aa g344 g203 g104 g0aa g303 b103 b0aa b311 b203 r203 b300 b322 "
                             "r303 g244 b333 "},
    {0x0a, 2, 11, {4, 4, 5}, "r009 g009 b009 r103 r0aa b244 g203 g103 g0aa b300 g303 b104 b0aa b203 r203 b312 r303 "
                             "b343 "},
    {0x0e, 2,  9, {5, 5, 5}, "r008 b244 g008 g244 b008 b344 r104 g344 g203 g104 b300 g303 b104 b311 b203 r204 b322 "
                             "r304 b333 "},
    {0x12, 2,  8, {6, 5, 5}, "r007 g344 b244 g007 b322 g244 b007 b334 r105 g203 g104 b300 g303 b104 b311 b203 r205 "
                             "r305 "},
    {0x16, 2,  8, {5, 6, 5}, "r007 b300 b244 g007 g254 b007 g355 b344 r104 g344 g203 g105 g303 b104 b311 b203 r204 "
                             "b322 r304 b333 "},
    {0x1a, 2,  8, {5, 5, 6}, "r007 b311 b244 g007 b255 g244 b007 b354 r104 g344 g203 g104 b300 g303 b105 b203 r204 "
                             "b322 r304 b333 "},
    {0x1e, 2,  6, {0, 0, 0}, "r005 g344 b301 b244 g005 g255 b255 b322 g244 b005 g355 b333 b354 r105 g203 g105 g303 "
                             "b105 b203 r205 r305 "},
    {0x03, 1, 10, {0, 0, 0}, "r009 g009 b009 r109 g109 b109 "},
    {0x07, 1, 11, {9, 9, 9}, "r009 g009 b009 r108 r0aa g108 g0aa b108 b0aa "},
    {0x0b, 1, 12, {8, 8, 8}, "r009 g009 b009 r107 r0ba g107 g0ba b107 b0ba "},
    {0x0f, 1, 16, {4, 4, 4}, "r009 g009 b009 r103 r0fa g103 g0fa b103 b0fa "},
};
// clang-format on

static const mode *take_mode(pc_bits *bits) {
    uint32_t code = pc_bits_take(bits, pc_bits_peek(bits, 2) < 2 ? 2 : 5);
    for (size_t i = 0; i < PC_COUNT_OF(modes); i++)
        if (modes[i].code == code) return &modes[i];
    return NULL;
}

static uint32_t digit(char hex) { return (uint32_t)(hex <= '9' ? hex - '0' : hex - 'a' + 10); }

static void gather(pc_bits *bits, const char *word, uint32_t fields[MAX_ENDS][CHANNELS]) {
    for (; *word; word += sizeof "r009") {
        uint32_t *field = &fields[digit(word[1])][word[0] == 'r' ? 0 : word[0] == 'g' ? 1 : 2];
        uint32_t first = digit(word[2]), last = digit(word[3]);
        for (; first > last; first--) *field |= pc_bits_take(bits, 1) << first;
        *field |= pc_bits_take(bits, last - first + 1) << first;
    }
}

// To 16 bits, or to 15 and a sign. The least and the greatest value stay so, and others go to the middle of their step.
static int32_t unquantize(uint32_t field, uint32_t precision, bool is_signed) {
    int32_t value = is_signed ? pc_bits_signed(field, precision) : (int32_t)(field & ((1u << precision) - 1));
    if (value == 0 || precision == 16) return value;
    int32_t from = (int32_t)precision - is_signed, to = 16 - is_signed, size = abs(value);
    size = size >= (1 << from) - 1 ? (1 << to) - 1 : (2 * size + 1) << (to - from - 1);
    return value < 0 ? -size : size;
}

// 31/32 of the range of a 16-bit float's bits is finite.
static float to_light(int32_t value, bool is_signed) {
    float size = pc_half_to_float((uint16_t)(abs(value) * 31 >> (is_signed ? 5 : 6)));
    return value < 0 ? -size : size;
}

static void decode(const uint8_t *block, bool is_signed, pc_tile *out) {
    pc_bits bits = {{block, PC_BPTC_SIZE}, 0};
    const mode *m = take_mode(&bits);
    if (!m) { // Reserved, and black.
        for (uint32_t i = 0; i < PC_BLOCK_PIXELS; i++) out->light[i] = (pc_rgba){0, 0, 0, 1};
        return;
    }
    uint32_t fields[MAX_ENDS][CHANNELS] = {0};
    gather(&bits, m->layout, fields);
    int32_t ends[MAX_ENDS][CHANNELS];
    for (uint32_t end = 0; end < MAX_ENDS; end++)
        for (uint32_t c = 0; c < CHANNELS; c++) {
            uint32_t field = fields[end][c];
            if (end && m->offset_bits[c]) field = fields[0][c] + (uint32_t)pc_bits_signed(field, m->offset_bits[c]);
            ends[end][c] = unquantize(field, m->precision, is_signed);
        }
    const bool is_split = m->subsets == 2;
    const pc_bptc_pattern pattern = pc_bptc_pattern_of(m->subsets, pc_bits_take(&bits, is_split ? PATTERN_BITS : 0));
    uint8_t weights[PC_BLOCK_PIXELS];
    pc_bptc_take_weights(&bits, is_split ? 3 : 4, pattern.anchors, weights);
    for (uint32_t i = 0; i < PC_BLOCK_PIXELS; i++) {
        const size_t first = (size_t)2 * pattern.subsets[i];
        float light[CHANNELS];
        for (uint32_t c = 0; c < CHANNELS; c++)
            light[c] = to_light(pc_bptc_mix(ends[first][c], ends[first + 1][c], weights[i]), is_signed);
        out->light[i] = (pc_rgba){light[0], light[1], light[2], 1};
    }
}

void pc_bc6h_decode(const uint8_t *block, pc_tile *out) { decode(block, false, out); }

void pc_bc6h_signed_decode(const uint8_t *block, pc_tile *out) { decode(block, true, out); }
