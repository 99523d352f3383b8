// BC1 to BC5: two ends, and for each pixel a place between them.
#include "image/block/bits.h"
#include "image/block/decoders.h"

enum { HALF_BLOCK = 8 };

static pc_rgba8 take_565(pc_bits *bits) {
    uint32_t blue = pc_bits_take(bits, 5), green = pc_bits_take(bits, 6), red = pc_bits_take(bits, 5);
    return (pc_rgba8){(uint8_t)pc_bits_widen(red, 5, 8), (uint8_t)pc_bits_widen(green, 6, 8),
                      (uint8_t)pc_bits_widen(blue, 5, 8), UINT8_MAX};
}

static uint8_t between(uint32_t from, uint32_t to, uint32_t step, uint32_t steps) {
    return (uint8_t)((from * (steps - step) + to * step + steps / 2) / steps);
}

static pc_rgba8 color_between(pc_rgba8 from, pc_rgba8 to, uint32_t step, uint32_t steps) {
    return (pc_rgba8){between(from.r, to.r, step, steps), between(from.g, to.g, step, steps),
                      between(from.b, to.b, step, steps), UINT8_MAX};
}

// In BC1, ends in rising order give up one of the four colours for `black`. The other formats pass NULL.
static void decode_colors(const uint8_t *block, const pc_rgba8 *black, pc_tile *out) {
    pc_bits bits = {{block, HALF_BLOCK}, 0};
    uint32_t ends = pc_bits_peek(&bits, 32);
    bool has_black = black && (ends & UINT16_MAX) <= ends >> 16;
    pc_rgba8 palette[4];
    palette[0] = take_565(&bits);
    palette[1] = take_565(&bits);
    palette[2] = color_between(palette[0], palette[1], 1, has_black ? 2 : 3);
    palette[3] = has_black ? *black : color_between(palette[0], palette[1], 2, 3);
    uint32_t places = pc_bits_take(&bits, 32);
    for (uint32_t i = 0; i < PC_BLOCK_PIXELS; i++) out->bytes[i] = palette[places >> 2 * i & 3];
}

// Ends in rising order give up two of the eight values for 0 and 255.
static void decode_channel(const uint8_t *block, size_t channel, pc_tile *out) {
    uint8_t palette[8] = {block[0], block[1], [6] = 0, [7] = UINT8_MAX};
    uint32_t steps = block[0] > block[1] ? 7 : 5;
    for (uint32_t step = 1; step < steps; step++) palette[1 + step] = between(block[0], block[1], step, steps);
    pc_bits places = {{block, HALF_BLOCK}, 16};
    for (uint32_t i = 0; i < PC_BLOCK_PIXELS; i++)
        ((uint8_t *)&out->bytes[i])[channel] = palette[pc_bits_take(&places, 3)];
}

void pc_bc1_decode(const uint8_t *block, pc_tile *out) { decode_colors(block, &(pc_rgba8){.a = UINT8_MAX}, out); }

void pc_bc1_alpha_decode(const uint8_t *block, pc_tile *out) { decode_colors(block, &(pc_rgba8){0}, out); }

void pc_bc2_decode(const uint8_t *block, pc_tile *out) {
    decode_colors(block + HALF_BLOCK, NULL, out);
    pc_bits alphas = {{block, HALF_BLOCK}, 0};
    for (uint32_t i = 0; i < PC_BLOCK_PIXELS; i++)
        out->bytes[i].a = (uint8_t)pc_bits_widen(pc_bits_take(&alphas, 4), 4, 8);
}

void pc_bc3_decode(const uint8_t *block, pc_tile *out) {
    decode_colors(block + HALF_BLOCK, NULL, out);
    decode_channel(block, offsetof(pc_rgba8, a), out);
}

void pc_bc4_decode(const uint8_t *block, pc_tile *out) {
    for (uint32_t i = 0; i < PC_BLOCK_PIXELS; i++) out->bytes[i] = (pc_rgba8){.a = UINT8_MAX};
    decode_channel(block, offsetof(pc_rgba8, r), out);
}

void pc_bc5_decode(const uint8_t *block, pc_tile *out) {
    pc_bc4_decode(block, out);
    decode_channel(block + HALF_BLOCK, offsetof(pc_rgba8, g), out);
}
