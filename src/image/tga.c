// Truevision TGA: true colour, grey or palette; plain or run-length encoded; starting from any corner.
#include "base/bytes.h"
#include "image/codecs.h"
#include "image/pixel.h"

enum { HEADER_SIZE = 18 };
enum { KIND_PALETTE = 1, KIND_COLOR = 2, KIND_GREY = 3, KIND_RUN_LENGTH = 8 };
enum { ALPHA_BITS = 0x0f, RIGHT_TO_LEFT = 0x10, TOP_TO_BOTTOM = 0x20 };
enum { PACKET_REPEATS = 0x80, LONGEST_PACKET = 128 };

typedef struct tga {
    uint32_t kind, width, height, bits, descriptor;
    bool run_length;
    uint32_t palette_first, palette_count, palette_bits;
    size_t palette_offset, pixel_offset;
    pc_bytes file;
} tga;

static uint32_t bytes_for(uint32_t bits) { return (bits + 7) / 8; }
static bool is_color_depth(uint32_t bits) { return bits == 15 || bits == 16 || bits == 24 || bits == 32; }

static tga read_header(pc_bytes file) {
    const uint8_t *header = file.data;
    tga self = {
        .kind = header[2] & ~KIND_RUN_LENGTH,
        .run_length = header[2] & KIND_RUN_LENGTH,
        .palette_first = pc_u16_at(header + 3),
        .palette_count = header[1] ? pc_u16_at(header + 5) : 0,
        .palette_bits = header[7],
        .width = pc_u16_at(header + 12),
        .height = pc_u16_at(header + 14),
        .bits = header[16],
        .descriptor = header[17],
        .palette_offset = HEADER_SIZE + header[0], // After a free-form label.
        .file = file,
    };
    self.pixel_offset = self.palette_offset + self.palette_count * bytes_for(self.palette_bits);
    return self;
}

bool pc_tga_is_likely(pc_bytes encoded) {
    if (encoded.size < HEADER_SIZE || encoded.data[1] > 1) return false;
    tga self = read_header(encoded);
    if (self.kind == KIND_COLOR) return is_color_depth(self.bits);
    if (self.bits != 8 && self.bits != 16) return false;
    return self.kind == KIND_GREY || (self.kind == KIND_PALETTE && is_color_depth(self.palette_bits));
}

static uint8_t widen_five_bits(uint32_t value) { return (uint8_t)(((value & 31) * 255 + 15) / 31); }

static pc_rgba8 get_color(const tga *self, const uint8_t *at, uint32_t bits) {
    if (bits >= 24) return (pc_rgba8){at[2], at[1], at[0], bits == 32 ? at[3] : 255};
    uint32_t packed = pc_u16_at(at);
    bool clear = bits == 16 && (self->descriptor & ALPHA_BITS) && !(packed >> 15);
    return (pc_rgba8){widen_five_bits(packed >> 10), widen_five_bits(packed >> 5), widen_five_bits(packed),
                      clear ? 0 : 255};
}

static bool get_pixel(const tga *self, const uint8_t *at, pc_rgba8 *out, pc_error *err) {
    if (self->kind == KIND_COLOR) {
        *out = get_color(self, at, self->bits);
    } else if (self->kind == KIND_GREY) {
        *out = (pc_rgba8){at[0], at[0], at[0], self->bits == 16 ? at[1] : 255};
    } else {
        uint32_t index = self->bits == 16 ? pc_u16_at(at) : at[0], entry = index - self->palette_first;
        if (entry >= self->palette_count)
            return pc_fail(err, PC_ERROR_FORMAT, "the TGA uses colour %u, which is not in its palette of %u", index,
                           self->palette_count);
        const uint8_t *palette = self->file.data + self->palette_offset;
        *out = get_color(self, palette + entry * bytes_for(self->palette_bits), self->palette_bits);
    }
    return true;
}

static bool fail_truncated(pc_error *err) { return pc_fail(err, PC_ERROR_FORMAT, "the TGA is truncated"); }

// In the file's order. A plain picture is read as one long packet. Packets may cross rows.
static bool read_pixels(const tga *self, pc_rgba8 *pixels, pc_error *err) {
    const uint8_t *at = self->file.data + self->pixel_offset, *end = self->file.data + self->file.size;
    size_t size = bytes_for(self->bits);
    for (size_t left = (size_t)self->width * self->height; left > 0;) {
        size_t count = left, stored = left;
        if (self->run_length) {
            if (at == end) return fail_truncated(err);
            count = *at % LONGEST_PACKET + 1;
            stored = *at++ & PACKET_REPEATS ? 1 : count;
        }
        if (count > left) return pc_fail(err, PC_ERROR_FORMAT, "a run in the TGA passes the end of the picture");
        if (stored * size > (size_t)(end - at)) return fail_truncated(err);
        for (size_t i = 0; i < stored; i++, at += size)
            if (!get_pixel(self, at, &pixels[i], err)) return false;
        for (size_t i = stored; i < count; i++) pixels[i] = pixels[0];
        pixels += count;
        left -= count;
    }
    return true;
}

static void swap(pc_rgba8 *a, pc_rgba8 *b) {
    pc_rgba8 kept = *a;
    *a = *b;
    *b = kept;
}

static void turn_upright(const tga *self, pc_rgba8 *pixels) {
    size_t width = self->width, height = self->height;
    if (!(self->descriptor & TOP_TO_BOTTOM))
        for (size_t y = 0; y < height / 2; y++)
            for (size_t x = 0; x < width; x++) swap(&pixels[y * width + x], &pixels[(height - 1 - y) * width + x]);
    if (self->descriptor & RIGHT_TO_LEFT)
        for (size_t y = 0; y < height; y++)
            for (size_t x = 0; x < width / 2; x++) swap(&pixels[y * width + x], &pixels[y * width + width - 1 - x]);
}

// Writers that declare no alpha bits put either real alpha or zeros in the fourth byte.
static void mend_unused_alpha(pc_rgba8 *pixels, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (pixels[i].a) return;
    for (size_t i = 0; i < count; i++) pixels[i].a = 255;
}

bool pc_tga_read(const pc_allocator *allocator, pc_bytes encoded, pc_bitmap *out, pc_error *err) {
    tga self = read_header(encoded);
    size_t count = (size_t)self.width * self.height;
    size_t fewest_stored = self.run_length ? count / LONGEST_PACKET : count;
    if (self.pixel_offset + (uint64_t)fewest_stored * bytes_for(self.bits) > encoded.size) return fail_truncated(err);
    if (!pc_bitmap_begin(allocator, self.width, self.height, PC_PIXEL_SRGB8, out, err)) return false;
    if (!allocator) return true;
    if (!read_pixels(&self, out->levels[0], err)) return false;
    turn_upright(&self, out->levels[0]);
    if (!(self.descriptor & ALPHA_BITS)) mend_unused_alpha(out->levels[0], count);
    return true;
}
