// From the texels of a KTX2 file to our pixels.
#include "image/ktx2/container.h"
#include "image/pixel.h"

#include <string.h>

static void convert_bytes(const pc_ktx2_format *format, const uint8_t *texel, size_t count, pc_rgba8 *out) {
    const size_t channels = format->channels, red = format->coding == PC_KTX2_BYTES_BGR ? 2 : 0;
    for (size_t i = 0; i < count; i++, texel += channels)
        out[i] = (pc_rgba8){texel[red], channels > 1 ? texel[1] : 0, channels > 2 ? texel[2 - red] : 0,
                            channels > 3 ? texel[3] : UINT8_MAX};
}

// Three fractions of 9 bits share an exponent of 5, which is biased by 15.
static float from_rgb9e5(uint32_t word, uint32_t channel) {
    return (float)(word >> 9 * channel & 0x1ff) * (float)(1u << (word >> 27)) / (1 << (15 + 9));
}

// Each is a 16-bit float without its sign and its last 4 or 5 bits.
static float from_rg11b10(uint32_t word, uint32_t channel) {
    return pc_half_to_float((uint16_t)(channel == 2 ? word >> 22 << 5 : (word >> 11 * channel & 0x7ff) << 4));
}

static float channel_of(pc_ktx2_coding coding, const uint8_t *texel, size_t channel) {
    float value;
    switch (coding) {
    case PC_KTX2_SHORTS: return (float)pc_u16_at(texel + 2 * channel) / UINT16_MAX;
    case PC_KTX2_HALVES: return pc_half_to_float(pc_u16_at(texel + 2 * channel));
    case PC_KTX2_RGB9E5: return from_rgb9e5(pc_u32_at(texel), (uint32_t)channel);
    case PC_KTX2_RG11B10: return from_rg11b10(pc_u32_at(texel), (uint32_t)channel);
    default: memcpy(&value, texel + sizeof value * channel, sizeof value); return value;
    }
}

void pc_ktx2_convert(const pc_ktx2_format *format, const uint8_t *texels, size_t count, void *out) {
    if (format->pixels != PC_PIXEL_FLOAT) {
        convert_bytes(format, texels, count, out);
        return;
    }
    for (size_t i = 0; i < count; i++, texels += format->texel_size) {
        float values[4] = {0, 0, 0, 1};
        for (size_t c = 0; c < format->channels; c++) values[c] = channel_of(format->coding, texels, c);
        ((pc_rgba *)out)[i] = (pc_rgba){values[0], values[1], values[2], values[3]};
    }
}

static bool is_swizzled(const pc_ktx2 *file) { return memcmp(file->swizzle, "rgba", sizeof file->swizzle) != 0; }

bool pc_ktx2_is_crooked(const pc_ktx2 *file) {
    return file->leftwards || file->upwards || file->premultiplied || is_swizzled(file);
}

static void reverse(uint8_t *items, size_t count, size_t size) {
    for (uint8_t *low = items, *high = items + (count - 1) * size; low < high; low += size, high -= size)
        for (size_t i = 0; i < size; i++) {
            uint8_t kept = low[i];
            low[i] = high[i];
            high[i] = kept;
        }
}

static void swizzle(const char letters[4], pc_pixel_format format, uint8_t *pixel, size_t count) {
    static const char names[] = "rgba01";
    const size_t size = pc_pixel_size(format), channel = size / 4;
    size_t picks[4];
    for (size_t c = 0; c < 4; c++) picks[c] = (size_t)(strchr(names, letters[c]) - names);
    uint8_t choices[6 * sizeof(float)] = {0}; // In the order of `names`.
    if (format == PC_PIXEL_FLOAT)
        memcpy(choices + 5 * channel, &(float){1}, channel);
    else
        choices[5] = UINT8_MAX;
    for (size_t i = 0; i < count; i++, pixel += size) {
        memcpy(choices, pixel, size);
        for (size_t c = 0; c < 4; c++) memcpy(pixel + c * channel, choices + picks[c] * channel, channel);
    }
}

// The product is of light, so sRGB is decoded first.
static uint8_t divide_byte(uint8_t value, uint8_t alpha, bool is_srgb) {
    if (!is_srgb) return pc_unit_to_byte((float)value / (float)alpha);
    float light = pc_srgb_to_linear((float)value / UINT8_MAX) * UINT8_MAX / (float)alpha;
    return pc_unit_to_byte(pc_linear_to_srgb(pc_min(light, 1)));
}

static void unpremultiply(pc_pixel_format format, void *pixels, size_t count) {
    const bool is_srgb = format == PC_PIXEL_SRGB8;
    for (size_t i = 0; i < count; i++)
        if (format == PC_PIXEL_FLOAT) {
            pc_rgba *p = (pc_rgba *)pixels + i;
            if (p->a > 0) *p = (pc_rgba){p->r / p->a, p->g / p->a, p->b / p->a, p->a};
        } else {
            pc_rgba8 *p = (pc_rgba8 *)pixels + i;
            if (p->a == 0 || p->a == UINT8_MAX) continue;
            *p = (pc_rgba8){divide_byte(p->r, p->a, is_srgb), divide_byte(p->g, p->a, is_srgb),
                            divide_byte(p->b, p->a, is_srgb), p->a};
        }
}

void pc_ktx2_straighten(const pc_ktx2 *file, pc_pixels size, void *pixels) {
    const size_t pixel = pc_pixel_size(size.format), row = size.width * pixel, count = (size_t)size.width * size.height;
    if (file->upwards) reverse(pixels, size.height, row);
    for (size_t y = 0; file->leftwards && y < size.height; y++) reverse((uint8_t *)pixels + y * row, size.width, pixel);
    if (is_swizzled(file)) swizzle(file->swizzle, size.format, pixels, count);
    if (file->premultiplied) unpremultiply(size.format, pixels, count);
}
