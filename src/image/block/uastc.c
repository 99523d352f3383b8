// UASTC: 19 of ASTC's modes for blocks of 4x4, in a simpler layout, with hints for transcoders that we pass over.
#include "image/block/bits.h"
#include "image/block/decoders.h"

enum { BLOCK_SIZE = 16, SOLID_MODE = 8, ALPHA = 3, MAX_SUBSETS = 3, MAX_VALUES = 18 };

// The subset of each pixel, row by row.
typedef char pattern[PC_BLOCK_PIXELS + 1];
typedef struct patterns {
    const pattern *items;
    uint32_t count, bits, subsets;
} patterns;

static const pattern whole_items[] = {"0000000000000000"};
static const pattern halves_items[] = {
    "0011001100110011", "0001000100010001", "1000100010001000", "0001001100110111", "1111111011101100",
    "0011011101111111", "1110110010000000", "1111111011001000", "0000000000010011", "1100100000000000",
    "0000000101111111", "1111111111101000", "1110100000000000", "1111111100000000", "0000111111111111",
    "1111111111110000", "1000111011111111", "1111111101110001", "0111001100010000", "0011000100000000",
    "0000100011001110", "1111111101110011", "1000110011001110", "0011000100010000", "1111011101110011",
    "0110011001100110", "1111000000001111", "1010101010101010", "1111000011110000", "1001001101101100",
};
static const pattern other_halves_items[] = {
    "0000111100000000", "0010001000100010", "1100110010000000", "0000000100110011", "1111111100001111",
    "0100010001000100", "0001001111111111", "0111001100110011", "1100000000111100", "0111011100000000",
    "0000000011101110", "1100000000001100", "0111001100000000", "0000000111111111", "1111111111110110",
    "1100110011001000", "1111111110001000", "0011011011001000", "1111011100000000",
};
static const pattern thirds_items[] = {
    "0000000011221122", "1111111100002222", "1111000000002222", "1111222200000000",
    "1120112011201120", "0112011201120112", "0211021102110211", "2000200021112111",
    "2012201220122012", "1111000022221111", "0022001100110022",
};
static const patterns whole = {whole_items, 1, 0, 1}, halves = {halves_items, PC_COUNT_OF(halves_items), 5, 2},
                      other_halves = {other_halves_items, PC_COUNT_OF(other_halves_items), 5, 2},
                      thirds = {thirds_items, PC_COUNT_OF(thirds_items), 4, 3};

typedef struct mode {
    uint8_t code, code_bits, hint_bits;
    uint8_t channels;        // 2 is grey and alpha.
    uint8_t radix, end_bits; // A value of an end is a digit of base 1, 3 or 5, and some bits.
    uint8_t weight_bits, planes;
    const patterns *patterns;
} mode;

// clang-format off
static const mode modes[] = {
    {0x01, 4, 15, 3, 3, 6, 4, 1, &whole},        {0x35, 6, 15, 3, 1, 8, 2, 1, &whole},
    {0x1d, 5, 15, 3, 1, 4, 3, 1, &halves},       {0x03, 5, 15, 3, 3, 2, 2, 1, &thirds},
    {0x13, 5, 15, 3, 5, 3, 2, 1, &halves},       {0x0b, 5, 15, 3, 1, 8, 3, 1, &whole},
    {0x1b, 5, 15, 3, 5, 5, 2, 2, &whole},        {0x07, 5, 15, 3, 5, 3, 2, 1, &other_halves},
    {0x17, 5,  0, 4, 1, 8, 0, 0, &whole},        {0x0f, 5, 23, 4, 1, 4, 2, 1, &halves},
    {0x02, 3, 17, 4, 3, 4, 4, 1, &whole},        {0x00, 2, 17, 4, 3, 4, 2, 2, &whole},
    {0x06, 3, 17, 4, 3, 6, 3, 1, &whole},        {0x1f, 5, 23, 4, 1, 8, 1, 2, &whole},
    {0x0d, 5, 23, 4, 1, 8, 2, 1, &whole},        {0x05, 7, 23, 2, 1, 8, 4, 1, &whole},
    {0x15, 6, 23, 2, 1, 8, 2, 1, &halves},       {0x25, 6, 23, 2, 1, 8, 2, 2, &whole},
    {0x09, 4, 15, 3, 1, 5, 5, 1, &whole},
};
// clang-format on

static const mode *take_mode(pc_bits *bits) {
    for (const mode *m = modes; m < modes + PC_COUNT_OF(modes); m++)
        if (pc_bits_peek(bits, m->code_bits) == m->code) {
            bits->position += m->code_bits + m->hint_bits;
            return m;
        }
    return NULL;
}

// ASTC's rule. The lowest bit mirrors the range, the other bits pick a stretch of it and the digit a step in that.
static uint8_t unquantize(const mode *m, uint32_t digit, uint32_t value) {
    if (m->radix == 1) return (uint8_t)pc_bits_widen(value, m->end_bits, 8);
    const uint32_t high = value >> 1, mirror = value & 1 ? 0x1ff : 0;
    uint32_t nine_bits;
    switch (m->end_bits) { // In UASTC the count of bits settles the radix too.
    case 2: nine_bits = digit * 93 + high * 0x116; break;
    case 3: nine_bits = digit * 26 + (high << 7 | high << 1 | high >> 1); break;
    case 4: nine_bits = digit * 22 + (high << 6 | high); break;
    case 5: nine_bits = digit * 6 + (high << 5 | high >> 3); break;
    default: nine_bits = digit * 5 + (high << 4 | high >> 4); break;
    }
    return (uint8_t)((mirror & 0x80) | (nine_bits ^ mirror) >> 2);
}

// Digits come first, five trits or three quints to a number.
static void take_digits(pc_bits *bits, uint32_t radix, uint32_t count, uint8_t *out) {
    static const uint8_t trit_bits[] = {0, 2, 4, 5, 7, 8}, quint_bits[] = {0, 3, 5, 7};
    for (uint32_t first = 0, group = radix == 3 ? 5 : 3; first < count; first += group) {
        uint32_t held = pc_min_u32(group, count - first);
        uint32_t number = pc_bits_take(bits, radix == 3 ? trit_bits[held] : quint_bits[held]);
        for (uint32_t i = 0; i < held; i++, number /= radix) out[first + i] = (uint8_t)(number % radix);
    }
}

// By subset, channel and end.
static void take_ends(pc_bits *bits, const mode *m, uint8_t ends[MAX_SUBSETS][4][2]) {
    uint8_t values[MAX_VALUES] = {0};
    const uint32_t count = 2 * m->channels * m->patterns->subsets;
    if (m->radix > 1) take_digits(bits, m->radix, count, values);
    for (uint32_t i = 0; i < count; i++) values[i] = unquantize(m, values[i], pc_bits_take(bits, m->end_bits));
    memset(ends, UINT8_MAX, MAX_SUBSETS * sizeof *ends);
    for (size_t subset = 0; subset < m->patterns->subsets; subset++)
        for (size_t channel = 0; channel < (m->channels == 3 ? 3 : 4); channel++) {
            size_t stored = m->channels == 2 ? channel == ALPHA : channel;
            memcpy(ends[subset][channel], values + 2 * (subset * m->channels + stored), 2);
        }
}

// From 0 to 64. The first pixel of each subset is stored without its top bit, which is 0.
static uint32_t take_weight(pc_bits *bits, const mode *m, bool is_first) {
    uint32_t weight = pc_bits_widen(pc_bits_take(bits, m->weight_bits - is_first), m->weight_bits, 6);
    return weight + (weight > 32);
}

static uint8_t mix(const uint8_t ends[2], uint32_t weight) {
    const uint32_t to_16_bits = 0x101;
    return (uint8_t)(((ends[0] * (64 - weight) + ends[1] * weight) * to_16_bits + 32) >> 6 >> 8);
}

static bool decode_mixed(pc_bits *bits, const mode *m, pc_tile *out) {
    uint32_t number = pc_bits_take(bits, m->patterns->bits);
    if (number >= m->patterns->count) return false;
    const uint32_t apart = m->planes == 2 && m->channels > 2 ? pc_bits_take(bits, 2) : ALPHA; // Has the second plane.
    uint8_t ends[MAX_SUBSETS][4][2];
    take_ends(bits, m, ends);
    bool met[MAX_SUBSETS] = {false};
    for (uint32_t i = 0; i < PC_BLOCK_PIXELS; i++) {
        int subset = m->patterns->items[number][i] - '0';
        uint32_t weight = take_weight(bits, m, !met[subset]);
        uint32_t second = m->planes == 2 ? take_weight(bits, m, !met[subset]) : weight;
        met[subset] = true;
        for (uint32_t c = 0; c < 4; c++)
            ((uint8_t *)&out->bytes[i])[c] = mix(ends[subset][c], c == apart ? second : weight);
    }
    return true;
}

void pc_uastc_decode(const uint8_t *block, pc_tile *out) {
    pc_bits bits = {{block, BLOCK_SIZE}, 0};
    const mode *m = take_mode(&bits);
    pc_rgba8 solid = {UINT8_MAX, 0, UINT8_MAX, UINT8_MAX}; // The colour of a block that makes no sense.
    if (m == &modes[SOLID_MODE])
        for (uint32_t c = 0; c < 4; c++) ((uint8_t *)&solid)[c] = (uint8_t)pc_bits_take(&bits, 8);
    else if (m && decode_mixed(&bits, m, out))
        return;
    for (uint32_t i = 0; i < PC_BLOCK_PIXELS; i++) out->bytes[i] = solid;
}
