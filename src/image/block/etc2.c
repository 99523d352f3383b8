// ETC2 and EAC. A block is one big-endian number, and its pixels run down the columns.
#include "image/block/bits.h"
#include "image/block/decoders.h"

enum { WORD_SIZE = 8, FLIP_BIT = 32, DIFFERENTIAL_BIT = 33, CLEAR_INDEX = 2 };

typedef struct color {
    int32_t r, g, b;
} color;

static uint64_t word_at(const uint8_t *block) {
    uint64_t word = 0;
    for (int i = 0; i < WORD_SIZE; i++) word = word << 8 | block[i];
    return word;
}

static uint32_t field(uint64_t word, uint32_t high, uint32_t low) {
    return (uint32_t)(word >> low) & ((1u << (high - low + 1)) - 1);
}

static uint32_t bit(uint64_t word, uint32_t place) { return field(word, place, place); }

// Between the order of rows and that of columns.
static uint32_t transposed(uint32_t pixel) { return pixel % PC_BLOCK_SIDE * PC_BLOCK_SIDE + pixel / PC_BLOCK_SIDE; }

static uint32_t index_of(uint64_t word, uint32_t pixel) {
    return bit(word, PC_BLOCK_PIXELS + transposed(pixel)) << 1 | bit(word, transposed(pixel));
}

static color widen(uint32_t r, uint32_t g, uint32_t b, uint32_t bits) {
    return (color){(int32_t)pc_bits_widen(r, bits, 8), (int32_t)pc_bits_widen(g, bits, 8),
                   (int32_t)pc_bits_widen(b, bits, 8)};
}

static pc_rgba8 brighten(color c, int32_t by) {
    return (pc_rgba8){pc_clamp_byte(c.r + by), pc_clamp_byte(c.g + by), pc_clamp_byte(c.b + by), UINT8_MAX};
}

int32_t pc_etc_modifier(uint32_t table, uint32_t place) {
    static const uint8_t small[8] = {2, 5, 9, 13, 18, 24, 33, 47}, large[8] = {8, 17, 29, 42, 60, 80, 106, 183};
    int32_t size = place == 0 || place == 3 ? large[table] : small[table];
    return place < 2 ? -size : size;
}

// ETC1's way: each half of the block has a colour, and each pixel changes its brightness.
static void paint_halves(uint64_t word, color first, color second, bool has_holes, pc_tile *out) {
    static const uint8_t places[4] = {2, 3, 1, 0};
    for (uint32_t i = 0; i < PC_BLOCK_PIXELS; i++) {
        bool in_second = (bit(word, FLIP_BIT) ? i : transposed(i)) >= PC_BLOCK_PIXELS / 2;
        uint32_t index = index_of(word, i), table = in_second ? field(word, 36, 34) : field(word, 39, 37);
        int32_t change = has_holes && index == 0 ? 0 : pc_etc_modifier(table, places[index]);
        out->bytes[i] =
            has_holes && index == CLEAR_INDEX ? (pc_rgba8){0} : brighten(in_second ? second : first, change);
    }
}

static void paint_from(uint64_t word, const pc_rgba8 palette[4], bool has_holes, pc_tile *out) {
    for (uint32_t i = 0; i < PC_BLOCK_PIXELS; i++) {
        uint32_t index = index_of(word, i);
        out->bytes[i] = has_holes && index == CLEAR_INDEX ? (pc_rgba8){0} : palette[index];
    }
}

static const uint8_t distances[8] = {3, 6, 11, 16, 23, 32, 41, 64};

// One colour alone, and three around another.
static void paint_t(uint64_t w, bool has_holes, pc_tile *out) {
    color lone = widen(field(w, 60, 59) << 2 | field(w, 57, 56), field(w, 55, 52), field(w, 51, 48), 4);
    color middle = widen(field(w, 47, 44), field(w, 43, 40), field(w, 39, 36), 4);
    int32_t d = distances[field(w, 35, 34) << 1 | bit(w, 32)];
    const pc_rgba8 palette[4] = {brighten(lone, 0), brighten(middle, d), brighten(middle, 0), brighten(middle, -d)};
    paint_from(w, palette, has_holes, out);
}

// Two around each of two colours, whose order is one more bit of the distance.
static void paint_h(uint64_t w, bool has_holes, pc_tile *out) {
    color a = widen(field(w, 62, 59), field(w, 58, 56) << 1 | bit(w, 52), bit(w, 51) << 3 | field(w, 49, 47), 4);
    color b = widen(field(w, 46, 43), field(w, 42, 39), field(w, 38, 35), 4);
    bool falls = (a.r << 16 | a.g << 8 | a.b) >= (b.r << 16 | b.g << 8 | b.b);
    int32_t d = distances[bit(w, 34) << 2 | bit(w, 32) << 1 | falls];
    const pc_rgba8 palette[4] = {brighten(a, d), brighten(a, -d), brighten(b, d), brighten(b, -d)};
    paint_from(w, palette, has_holes, out);
}

static color widen_676(uint32_t r, uint32_t g, uint32_t b) {
    color c = widen(r, 0, b, 6);
    c.g = (int32_t)pc_bits_widen(g, 7, 8);
    return c;
}

static uint8_t on_plane(int32_t origin, int32_t right, int32_t below, int32_t x, int32_t y) {
    return pc_clamp_byte((x * (right - origin) + y * (below - origin) + 4 * origin + 2) >> 2);
}

// A gradient through three corners.
static void paint_plane(uint64_t w, pc_tile *out) {
    color o = widen_676(field(w, 62, 57), bit(w, 56) << 6 | field(w, 54, 49),
                        bit(w, 48) << 5 | field(w, 44, 43) << 3 | field(w, 41, 39));
    color h = widen_676(field(w, 38, 34) << 1 | bit(w, 32), field(w, 31, 25), field(w, 24, 19));
    color v = widen_676(field(w, 18, 13), field(w, 12, 6), field(w, 5, 0));
    for (int32_t i = 0; i < PC_BLOCK_PIXELS; i++) {
        int32_t x = i % PC_BLOCK_SIDE, y = i / PC_BLOCK_SIDE;
        out->bytes[i] = (pc_rgba8){on_plane(o.r, h.r, v.r, x, y), on_plane(o.g, h.g, v.g, x, y),
                                   on_plane(o.b, h.b, v.b, x, y), UINT8_MAX};
    }
}

// The second colour is an offset from the first. ETC2's own modes hide in the offsets that would overflow.
static void paint_differential(uint64_t w, bool has_holes, pc_tile *out) {
    const uint32_t most = 31, r = field(w, 63, 59), g = field(w, 55, 51), b = field(w, 47, 43);
    uint32_t r2 = r + (uint32_t)pc_bits_signed(field(w, 58, 56), 3),
             g2 = g + (uint32_t)pc_bits_signed(field(w, 50, 48), 3),
             b2 = b + (uint32_t)pc_bits_signed(field(w, 42, 40), 3);
    if (r2 > most)
        paint_t(w, has_holes, out);
    else if (g2 > most)
        paint_h(w, has_holes, out);
    else if (b2 > most)
        paint_plane(w, out);
    else
        paint_halves(w, widen(r, g, b, 5), widen(r2, g2, b2, 5), has_holes, out);
}

void pc_etc2_decode(const uint8_t *block, pc_tile *out) {
    uint64_t w = word_at(block);
    if (bit(w, DIFFERENTIAL_BIT))
        paint_differential(w, false, out);
    else
        paint_halves(w, widen(field(w, 63, 60), field(w, 55, 52), field(w, 47, 44), 4),
                     widen(field(w, 59, 56), field(w, 51, 48), field(w, 43, 40), 4), false, out);
}

// Every block is differential here, and that bit says whether it is opaque.
void pc_etc2_cut_out_decode(const uint8_t *block, pc_tile *out) {
    uint64_t w = word_at(block);
    paint_differential(w, !bit(w, DIFFERENTIAL_BIT), out);
}

// ---- EAC: one channel, as a base and multiples of a table's steps.

static int32_t eac_step(uint64_t word, uint32_t pixel) {
    static const uint8_t below[16][4] = {
        // The four steps upwards are each one less than these.
        {3, 6, 9, 15}, {3, 7, 10, 13}, {2, 5, 8, 13}, {2, 4, 6, 13}, {3, 6, 8, 12}, {3, 7, 9, 11},
        {4, 7, 8, 11}, {3, 5, 8, 11},  {2, 6, 8, 10}, {2, 5, 8, 10}, {2, 4, 8, 10}, {2, 5, 7, 10},
        {3, 4, 7, 10}, {1, 2, 3, 10},  {4, 6, 8, 9},  {3, 5, 7, 9},
    };
    uint32_t low = 45 - 3 * transposed(pixel), index = field(word, low + 2, low);
    int32_t size = below[field(word, 51, 48)][index % 4];
    return index < 4 ? -size : size - 1;
}

void pc_etc2_alpha_decode(const uint8_t *block, pc_tile *out) {
    pc_etc2_decode(block + WORD_SIZE, out);
    uint64_t word = word_at(block);
    for (uint32_t i = 0; i < PC_BLOCK_PIXELS; i++)
        out->bytes[i].a = pc_clamp_byte(block[0] + eac_step(word, i) * (int32_t)field(word, 55, 52));
}

// Eleven bits, rounded to eight.
static uint8_t eac_11(uint64_t word, uint32_t pixel) {
    const int32_t most = 2047, scale = pc_max_i32(8 * (int32_t)field(word, 55, 52), 1);
    int32_t value = 8 * (int32_t)field(word, 63, 56) + 4 + eac_step(word, pixel) * scale;
    return pc_clamp_byte((value * UINT8_MAX + most / 2) / most);
}

void pc_eac_r_decode(const uint8_t *block, pc_tile *out) {
    uint64_t word = word_at(block);
    for (uint32_t i = 0; i < PC_BLOCK_PIXELS; i++) out->bytes[i] = (pc_rgba8){eac_11(word, i), 0, 0, UINT8_MAX};
}

void pc_eac_rg_decode(const uint8_t *block, pc_tile *out) {
    pc_eac_r_decode(block, out);
    uint64_t word = word_at(block + WORD_SIZE);
    for (uint32_t i = 0; i < PC_BLOCK_PIXELS; i++) out->bytes[i].g = eac_11(word, i);
}
