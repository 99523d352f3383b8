// Blocks whose pixels are worked out from the Khronos Data Format Specification. drawing.c compares with a driver too.
#include "image/block/decoders.h"
#include "writer.h"

static pc_tile decoded(pc_block_decoder *decode, const uint8_t *block) {
    pc_tile tile;
    decode(block, &tile);
    return tile;
}

TEST(bc1_has_four_colours_or_three_and_a_hole) {
    const uint8_t falling[8] = {0x00, 0xf8, 0x1f, 0x00, 0xe4}, rising[8] = {0x00, 0x00, 0x00, 0x80, 0xe4};
    assert_bytes(decoded(pc_bc1_decode, falling).bytes[2], 170, 0, 85, 255);
    assert_bytes(decoded(pc_bc1_decode, rising).bytes[2], 66, 0, 0, 255);
    assert_bytes(decoded(pc_bc1_decode, rising).bytes[3], 0, 0, 0, 255);
    assert_bytes(decoded(pc_bc1_alpha_decode, rising).bytes[3], 0, 0, 0, 0);
}

TEST(bc4_has_sevenths_or_fifths_and_the_extremes) {
    const uint8_t falling[8] = {140, 70, 2}, rising[8] = {70, 140, 2 | 7 << 3};
    assert_bytes(decoded(pc_bc4_decode, falling).bytes[0], 130, 0, 0, 255);
    assert_bytes(decoded(pc_bc4_decode, rising).bytes[0], 84, 0, 0, 255);
    assert_bytes(decoded(pc_bc4_decode, rising).bytes[1], 255, 0, 0, 255);
}

// Mode 6, from clear black to opaque white. A weight of 5 is 21/64.
TEST(bc7_mixes_its_ends) {
    uint8_t block[16] = {0};
    bit_writer out = {block, 0};
    put_bits(&out, 1 << 6, 7);
    for (int channel = 0; channel < 4; channel++) put_bits(&out, 127 << 7, 14);
    put_bits(&out, 2, 2);
    put_bits(&out, 5 | 15 << 3, 7);
    assert_bytes(decoded(pc_bc7_decode, block).bytes[0], 84, 84, 84, 84);
    assert_bytes(decoded(pc_bc7_decode, block).bytes[1], 255, 255, 255, 255);
}

// The base is 4, 11, 9 of 15, and table 4 is -60, -18, 18, 60. The right half is 14, 3, 8 with table 0.
TEST(etc2_changes_the_brightness_of_each_half) {
    const uint8_t block[8] = {0x4e, 0xb3, 0x98, 4 << 5, 0x00, 0x02, 0x00, 0x02};
    const pc_tile tile = decoded(pc_etc2_decode, block);
    assert_bytes(tile.bytes[0], 68 + 18, 187 + 18, 153 + 18, 255);
    assert_bytes(tile.bytes[4], 68 - 60, 187 - 60, 153 - 60, 255);
    assert_bytes(tile.bytes[3], 238 + 2, 51 + 2, 136 + 2, 255);
}

// ---- UASTC, which no driver samples

static void set_bits(uint8_t *block, size_t position, uint32_t value, uint32_t count) {
    put_bits(&(bit_writer){block, position}, value, count);
}

// With all weights at their greatest, the bit before them must reach the last pixel, as the top of its high end.
TEST(each_uastc_mode_has_its_weights_where_the_specification_says) {
    static const uint8_t codes_and_starts[][2] = {
        {0x01, 65}, {0x35, 69}, {0x1d, 73}, {0x03, 89}, {0x13, 89}, {0x0b, 68}, {0x1b, 66}, {0x0f, 97}, {0x02, 65},
        {0x00, 66}, {0x06, 81}, {0x1f, 94}, {0x0d, 92}, {0x05, 62}, {0x15, 98}, {0x25, 61}, {0x09, 49},
    };
    for (size_t i = 0; i < PC_COUNT_OF(codes_and_starts); i++) {
        uint8_t block[16] = {codes_and_starts[i][0]};
        for (size_t bit = codes_and_starts[i][1]; bit < 128; bit++) set_bits(block, bit, 1, 1);
        const pc_rgba8 before = decoded(pc_uastc_decode, block).bytes[15];
        require(before.b == 0 && (before.a == 0 || before.a == 255));
        set_bits(block, codes_and_starts[i][1] - 1, 1, 1);
        const pc_rgba8 after = decoded(pc_uastc_decode, block).bytes[15];
        require((before.a ? after.b : after.a) >= 64);
    }
}

// The first red of a block, against the specification's tables.
TEST(uastc_ends_are_spread_as_astc_spreads_them) {
    static const struct {
        uint8_t code, digit_at, bits_at, digit, bits, expected;
    } cases[] = {
        {0x03, 24, 53, 1, 2, 92},   {0x03, 24, 53, 2, 3, 139}, {0x13, 25, 53, 4, 2, 58},   {0x13, 25, 53, 3, 7, 138},
        {0x02, 20, 33, 2, 13, 147}, {0x02, 20, 33, 1, 6, 54},  {0x1b, 22, 36, 2, 30, 123}, {0x1b, 22, 36, 1, 19, 182},
        {0x01, 19, 29, 2, 63, 129}, {0x01, 19, 29, 2, 18, 38},
    };
    for (size_t i = 0; i < PC_COUNT_OF(cases); i++) {
        uint8_t block[16] = {cases[i].code};
        set_bits(block, cases[i].digit_at, cases[i].digit, 3);
        set_bits(block, cases[i].bits_at, cases[i].bits, 6);
        assert_int_equal(decoded(pc_uastc_decode, block).bytes[0].r, cases[i].expected);
    }
}

static uint32_t astc_hash(uint32_t p) {
    p ^= p >> 15, p -= p << 17, p += p << 7, p += p << 4, p ^= p >> 5;
    p += p << 16, p ^= p >> 7, p ^= p >> 3, p ^= p << 6, p ^= p >> 17;
    return p;
}

// ASTC's generator of patterns, for a block of 4x4: each subset has a sawtooth, and the highest wins.
static uint32_t astc_subset(uint32_t seed, uint32_t subsets, uint32_t pixel) {
    const uint32_t random = astc_hash(seed + (subsets - 1) * 1024), by_seed = seed & 2 ? 4 : 5,
                   by_count = subsets == 3 ? 6 : 5;
    uint32_t best = 0, highest = 0;
    for (uint32_t s = 0; s < subsets; s++) {
        uint32_t across = random >> 8 * s & 15, down = random >> (8 * s + 4) & 15;
        across = across * across >> (seed & 1 ? by_seed : by_count);
        down = down * down >> (seed & 1 ? by_count : by_seed);
        uint32_t height = (across * 2 * (pixel % 4) + down * 2 * (pixel / 4) + (random >> (14 - 4 * s))) & 63;
        if (height > highest) best = s, highest = height;
    }
    return best;
}

// The second subset's low end is made red and the third's green.
static void check_patterns(uint8_t code, size_t red_at, size_t green_at, const uint16_t *seeds, size_t count) {
    for (uint32_t number = 0; number < count; number++) {
        uint8_t block[16] = {code};
        set_bits(block, 20, number, 5);
        set_bits(block, red_at, 1, 1);
        if (green_at) set_bits(block, green_at, 1, 1);
        const pc_tile tile = decoded(pc_uastc_decode, block);
        for (uint32_t i = 0; i < PC_BLOCK_PIXELS; i++)
            assert_int_equal(tile.bytes[i].g ? 2 : tile.bytes[i].r != 0,
                             astc_subset(seeds[number], green_at ? 3 : 2, i));
    }
}

TEST(uastc_patterns_are_those_of_their_astc_seeds) {
    static const uint16_t halves[] = {28, 20,  16,  29, 91,  9,   107, 72,  149, 204, 50,  114, 496, 17,  78,
                                      39, 252, 828, 43, 156, 116, 210, 476, 273, 684, 359, 246, 195, 694, 524};
    static const uint16_t other_halves[] = {36,  48,  61,  137, 161, 183, 226, 281, 302, 307,
                                            479, 495, 593, 594, 605, 799, 812, 988, 993};
    static const uint16_t thirds[] = {260, 74, 32, 156, 183, 15, 745, 0, 335, 902, 254};
    check_patterns(0x13, 71, 0, halves, PC_COUNT_OF(halves));
    check_patterns(0x07, 71, 0, other_halves, PC_COUNT_OF(other_halves));
    check_patterns(0x03, 65, 81, thirds, PC_COUNT_OF(thirds));
}

TEST(uastc_has_solid_blocks_and_a_colour_for_nonsense) {
    uint8_t solid[16] = {0x17};
    const uint8_t reserved[16] = {0x45};
    set_bits(solid, 5, 0x04030201, 32);
    assert_bytes(decoded(pc_uastc_decode, solid).bytes[9], 1, 2, 3, 4);
    assert_bytes(decoded(pc_uastc_decode, reserved).bytes[0], 255, 0, 255, 255);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bc1_has_four_colours_or_three_and_a_hole),
        cmocka_unit_test(bc4_has_sevenths_or_fifths_and_the_extremes),
        cmocka_unit_test(bc7_mixes_its_ends),
        cmocka_unit_test(etc2_changes_the_brightness_of_each_half),
        cmocka_unit_test(each_uastc_mode_has_its_weights_where_the_specification_says),
        cmocka_unit_test(uastc_ends_are_spread_as_astc_spreads_them),
        cmocka_unit_test(uastc_patterns_are_those_of_their_astc_seeds),
        cmocka_unit_test(uastc_has_solid_blocks_and_a_colour_for_nonsense),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
