// BasisLZ/ETC1S, after the KTX specification's appendices. All the pictures of a file share two codebooks: endpoints,
// which are four shades of a colour, and selectors, which pick a shade for each pixel of a block. A slice names one of
// each for every block. Alpha is a second slice.
#include "image/block/decoders.h"
#include "image/ktx2/container.h"
#include "image/ktx2/huffman.h"

typedef struct global_header {
    uint16_t endpoint_count, selector_count;
    uint32_t endpoints_size, selectors_size, tables_size, extension_size;
} global_header;

typedef struct picture_entry {
    uint32_t flags;
    struct {
        uint32_t offset, size;
    } slices[2];
} picture_entry;

_Static_assert(sizeof(global_header) == 20 && sizeof(picture_entry) == 20, "these are the file's bytes");

enum { FLAG_PREDICTED_FRAME = 2, HISTORY_BITS = 13, MAX_COLUMNS = PC_MAX_BITMAP_SIDE / PC_BLOCK_SIDE };

typedef struct global_parts {
    global_header header;
    pc_bytes pictures, endpoints, selectors, tables;
} global_parts;

typedef struct endpoint {
    pc_rgba8 shades[4];
} endpoint;

enum { PREDICTIONS, ENDPOINT_STEPS, SELECTORS, RUNS, TABLE_COUNT };

typedef struct decoder {
    uint32_t endpoint_count, selector_count, history_size;
    endpoint *endpoints;
    uint32_t *selectors;                    // Two bits a pixel, row by row.
    pc_huffman tables[TABLE_COUNT];         // Those of the slices. The codebooks borrow the room first.
    uint16_t history[1 << HISTORY_BITS];    // Selectors that the slice has used, the recent ones roughly first.
    uint16_t row_endpoints[2][MAX_COLUMNS]; // Of the even and the odd rows of blocks.
    uint8_t predictions[MAX_COLUMNS / 2];   // For each square of 2x2 blocks in a row, two bits a block.
} decoder;

static bool damaged(const char *part, pc_error *err) {
    return pc_fail(err, PC_ERROR_FORMAT, "the ETC1S %s damaged", part);
}

// ---- Where things are

static bool find_parts(const pc_ktx2 *file, global_parts *out) {
    if (file->global_data.size < sizeof out->header) return false;
    memcpy(&out->header, file->global_data.data, sizeof out->header);
    pc_bytes *parts[] = {&out->pictures, &out->endpoints, &out->selectors, &out->tables};
    const uint64_t sizes[] = {sizeof(picture_entry) * file->shape.level_count * file->shape.layer_count,
                              out->header.endpoints_size, out->header.selectors_size, out->header.tables_size};
    for (uint64_t i = 0, at = sizeof out->header; i < PC_COUNT_OF(parts); at += sizes[i++])
        if (!pc_bytes_part(file->global_data, at, sizes[i], parts[i])) return false;
    return out->header.endpoint_count && out->header.selector_count;
}

// Pictures are counted through the layers of each level in turn.
static bool find_slices(const pc_ktx2 *file, const global_parts *parts, uint32_t picture, pc_bytes slices[2],
                        pc_error *err) {
    const uint32_t level = picture / file->shape.layer_count;
    picture_entry entry;
    memcpy(&entry, parts->pictures.data + picture * sizeof entry, sizeof entry);
    if (entry.flags & FLAG_PREDICTED_FRAME)
        return pc_fail(err, PC_ERROR_UNSUPPORTED, "it is ETC1S video, and a texture is a still picture");
    for (int i = 0; i <= file->has_alpha_slices; i++)
        if (!entry.slices[i].size
            || !pc_bytes_part(file->levels[level], entry.slices[i].offset, entry.slices[i].size, &slices[i]))
            return pc_fail(err, PC_ERROR_FORMAT, "an ETC1S slice of level %u is empty or outside that level", level);
    return true;
}

bool pc_etc1s_check(const pc_ktx2 *file, pc_error *err) {
    global_parts parts;
    pc_bytes slices[2];
    if (!find_parts(file, &parts)) return damaged("list of parts is", err);
    for (uint32_t picture = 0; picture < parts.pictures.size / sizeof(picture_entry); picture++)
        if (!find_slices(file, &parts, picture, slices, err)) return false;
    return true;
}

// ---- The codebooks

static bool read_tables(decoder *self, pc_bits *bits) {
    for (int i = 0; i < TABLE_COUNT; i++)
        if (!pc_huffman_read(bits, &self->tables[i])) return false;
    return true;
}

static endpoint shades_of(const uint32_t color[3], uint32_t contrast) {
    endpoint made;
    for (uint32_t place = 0; place < 4; place++) {
        uint8_t shade[3];
        for (int c = 0; c < 3; c++)
            shade[c] = pc_clamp_byte((int32_t)pc_bits_widen(color[c], 5, 8) + pc_etc_modifier(contrast, place));
        made.shades[place] = (pc_rgba8){shade[0], shade[1], shade[2], UINT8_MAX};
    }
    return made;
}

// Each is a step from the one before. A channel has three tables for its steps: from dark, middling and light.
static bool read_endpoints(decoder *self, pc_bytes bytes) {
    enum { FIRST_MIDDLING = 10, FIRST_LIGHT = 22, CONTRAST_TABLE = 3 };
    pc_bits bits = {bytes, 0};
    if (!read_tables(self, &bits)) return false;
    const bool is_grey = pc_bits_take(&bits, 1);
    uint32_t contrast = 0, color[3] = {16, 16, 16};
    for (uint32_t i = 0; i < self->endpoint_count; i++) {
        contrast = (contrast + pc_huffman_take(&self->tables[CONTRAST_TABLE], &bits)) % 8;
        for (int c = 0; c < 3; c++) {
            const pc_huffman *steps = &self->tables[(color[c] >= FIRST_MIDDLING) + (color[c] >= FIRST_LIGHT)];
            color[c] = is_grey && c ? color[0] : (color[c] + pc_huffman_take(steps, &bits)) % 32;
        }
        self->endpoints[i] = shades_of(color, contrast);
    }
    return !pc_bits_overran(&bits);
}

// Unless they are raw, each row of each is coded as the bits that differ from the selector before.
static bool read_selectors(decoder *self, pc_bytes bytes) {
    pc_bits bits = {bytes, 0};
    if (pc_bits_take(&bits, 2) != 0) return false; // Reserved.
    const bool is_raw = pc_bits_take(&bits, 1);
    if (!is_raw && !pc_huffman_read(&bits, self->tables)) return false;
    for (uint32_t i = 0; i < self->selector_count; i++) {
        if (is_raw || i == 0) {
            self->selectors[i] = pc_bits_take(&bits, 32);
            continue;
        }
        self->selectors[i] = self->selectors[i - 1];
        for (uint32_t row = 0; row < PC_BLOCK_SIDE; row++)
            self->selectors[i] ^= (pc_huffman_take(self->tables, &bits) & UINT8_MAX) << 8 * row;
    }
    return !pc_bits_overran(&bits);
}

static bool read_globals(decoder *self, const global_parts *parts, pc_error *err) {
    if (!read_endpoints(self, parts->endpoints)) return damaged("codebook of endpoints is", err);
    if (!read_selectors(self, parts->selectors)) return damaged("codebook of selectors is", err);
    pc_bits bits = {parts->tables, 0};
    bool ok = read_tables(self, &bits);
    self->history_size = pc_bits_take(&bits, HISTORY_BITS);
    return (ok && !pc_bits_overran(&bits)) || damaged("Huffman tables are", err);
}

// ---- Slices

enum { SHORTEST_RUN = 3, NO_ENTRY = 1 << 16 }; // The second is past the end of any codebook.

typedef struct slice {
    pc_bits bits;
    uint32_t prediction, endpoint;         // The latest.
    uint64_t prediction_run, selector_run; // What is left of each.
    uint32_t history_end;                  // Where the next new selector goes, in the second half.
} slice;

// In pieces of `width` bits, the lowest first, each with a bit that says whether another follows.
static uint64_t take_count(pc_bits *bits, uint32_t width) {
    uint64_t count = 0;
    for (uint32_t shift = 0; shift < 32; shift += width) {
        count |= (uint64_t)pc_bits_take(bits, width) << shift;
        if (!pc_bits_take(bits, 1)) break;
    }
    return count;
}

static uint8_t take_predictions(const decoder *self, slice *s) {
    enum { REPEAT = 256 };
    if (!s->prediction_run) {
        uint32_t symbol = pc_huffman_take(&self->tables[PREDICTIONS], &s->bits);
        s->prediction_run = symbol == REPEAT ? SHORTEST_RUN + take_count(&s->bits, 4) : 1;
        if (symbol != REPEAT) s->prediction = symbol;
    }
    s->prediction_run--;
    return (uint8_t)s->prediction;
}

// A block's endpoint is that of a neighbour, or a step along the codebook from the latest.
static uint32_t take_endpoint(decoder *self, slice *s, uint32_t x, uint32_t y) {
    enum { AS_LEFT, AS_ABOVE, AS_ABOVE_LEFT };
    if (x % 2 == 0 && y % 2 == 0) self->predictions[x / 2] = take_predictions(self, s);
    const uint16_t *above = self->row_endpoints[(y + 1) % 2];
    switch (self->predictions[x / 2] >> (4 * (y % 2) + 2 * (x % 2)) & 3) {
    case AS_LEFT: return x ? s->endpoint : NO_ENTRY;
    case AS_ABOVE: return y ? above[x] : NO_ENTRY;
    case AS_ABOVE_LEFT: return x && y ? above[x - 1] : NO_ENTRY;
    default: return (s->endpoint + pc_huffman_take(&self->tables[ENDPOINT_STEPS], &s->bits)) % self->endpoint_count;
    }
}

static uint32_t remember(decoder *self, slice *s, uint32_t selector) {
    self->history[s->history_end++] = (uint16_t)selector;
    if (s->history_end >= self->history_size) s->history_end = self->history_size / 2;
    return selector;
}

// Using one moves it half way to the front.
static uint32_t recall(decoder *self, uint32_t place) {
    if (place >= self->history_size) return NO_ENTRY;
    uint16_t selector = self->history[place];
    self->history[place] = self->history[place / 2];
    self->history[place / 2] = selector;
    return selector;
}

// The symbols are the selectors, then the places in the history, and last a run of the history's first.
static uint32_t take_selector(decoder *self, slice *s) {
    enum { LONG_RUN = 63 };
    if (!s->selector_run) {
        uint32_t symbol = pc_huffman_take(&self->tables[SELECTORS], &s->bits);
        if (symbol < self->selector_count) return remember(self, s, symbol);
        if (symbol != self->selector_count + self->history_size) return recall(self, symbol - self->selector_count);
        uint32_t run = pc_huffman_take(&self->tables[RUNS], &s->bits);
        s->selector_run = SHORTEST_RUN + (run == LONG_RUN ? take_count(&s->bits, 7) : run);
    }
    s->selector_run--;
    return recall(self, 0);
}

typedef struct canvas {
    pc_rgba8 *pixels;
    uint32_t width, height;
    bool takes_alpha;
} canvas;

static void paint(const canvas *to, uint32_t left, uint32_t top, const endpoint *from, uint32_t selector) {
    const uint32_t width = pc_min_u32(to->width - left, PC_BLOCK_SIDE),
                   height = pc_min_u32(to->height - top, PC_BLOCK_SIDE);
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x++) {
            pc_rgba8 *pixel = &to->pixels[(top + y) * to->width + left + x];
            pc_rgba8 shade = from->shades[selector >> 2 * (PC_BLOCK_SIDE * y + x) & 3];
            if (to->takes_alpha)
                pixel->a = shade.g;
            else
                *pixel = shade;
        }
}

static bool decode_slice(decoder *self, pc_bytes bytes, const canvas *to) {
    slice s = {.bits = {bytes, 0}, .history_end = self->history_size / 2};
    memset(self->history, 0, self->history_size * sizeof *self->history);
    for (uint32_t y = 0; y * PC_BLOCK_SIDE < to->height; y++)
        for (uint32_t x = 0; x * PC_BLOCK_SIDE < to->width; x++) {
            s.endpoint = take_endpoint(self, &s, x, y);
            uint32_t selector = take_selector(self, &s);
            if (s.endpoint >= self->endpoint_count || selector >= self->selector_count || pc_bits_overran(&s.bits))
                return false;
            self->row_endpoints[y % 2][x] = (uint16_t)s.endpoint;
            paint(to, x * PC_BLOCK_SIDE, y * PC_BLOCK_SIDE, &self->endpoints[s.endpoint], self->selectors[selector]);
        }
    return true;
}

static bool decode_pictures(decoder *self, const pc_ktx2 *file, const global_parts *parts, pc_bitmap *out,
                            pc_error *err) {
    for (uint32_t picture = 0; picture < out->level_count * out->layer_count; picture++) {
        const uint32_t level = picture / out->layer_count, layer = picture % out->layer_count;
        const pc_pixels size = pc_bitmap_level(out, level);
        pc_bytes slices[2] = {0};
        if (!find_slices(file, parts, picture, slices, err)) return false;
        for (int i = 0; i <= file->has_alpha_slices; i++) {
            const canvas to = {pc_bitmap_layer_data(out, layer, level), size.width, size.height, i == 1};
            if (!decode_slice(self, slices[i], &to))
                return pc_fail(err, PC_ERROR_FORMAT, "the ETC1S %s slice of level %u, layer %u is damaged",
                               to.takes_alpha ? "alpha" : "colour", level, layer);
        }
    }
    return true;
}

bool pc_etc1s_decode(const pc_allocator *allocator, const pc_ktx2 *file, pc_bitmap *out, pc_error *err) {
    global_parts parts;
    if (!find_parts(file, &parts)) return damaged("list of parts is", err);
    decoder *self = pc_allocate_zeroed(allocator, 1, sizeof *self, err);
    if (!self) return false;
    self->endpoint_count = parts.header.endpoint_count;
    self->selector_count = parts.header.selector_count;
    self->endpoints = pc_allocate(allocator, self->endpoint_count, sizeof *self->endpoints, err);
    self->selectors = pc_allocate(allocator, self->selector_count, sizeof *self->selectors, err);
    bool ok = self->endpoints && self->selectors && read_globals(self, &parts, err)
              && decode_pictures(self, file, &parts, out, err);
    pc_release(allocator, self->endpoints);
    pc_release(allocator, self->selectors);
    pc_release(allocator, self);
    return ok;
}
