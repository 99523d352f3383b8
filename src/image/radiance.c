// Radiance HDR: three 8-bit mantissas that share an exponent, in flat scanlines or either kind of run-length coding.
#include "image/codecs.h"
#include "image/pixel.h"

#include <stdlib.h>
#include <string.h>

enum { LINE_ROOM = 64 }; // Enough for the header lines that matter; longer ones are cut.
enum { SHORTEST_PLANAR = 8, PLANAR_MARK = 2, RUN_FLAG = 128 };

typedef struct cursor {
    const uint8_t *at, *end;
} cursor;

typedef struct rgbe {
    uint8_t bytes[4];
} rgbe;

// Half of a size line such as "-Y 512 +X 1024", whose first half counts scanlines.
typedef struct axis {
    bool vertical, reversed;
    uint32_t length;
} axis;

static bool fail_truncated(pc_error *err) { return pc_fail(err, PC_ERROR_FORMAT, "the HDR picture is truncated"); }
static bool fail_long_run(pc_error *err) { return pc_fail(err, PC_ERROR_FORMAT, "a run does not fit its scanline"); }
static bool has(const cursor *in, size_t count) { return (size_t)(in->end - in->at) >= count; }

static bool read_line(cursor *in, char line[LINE_ROOM], pc_error *err) {
    const uint8_t *end = memchr(in->at, '\n', (size_t)(in->end - in->at));
    if (!end) return fail_truncated(err);
    size_t length = end - in->at < LINE_ROOM ? (size_t)(end - in->at) : LINE_ROOM - 1;
    while (length > 0 && (in->at[length - 1] == '\r' || in->at[length - 1] == ' ')) length--;
    memcpy(line, in->at, length);
    line[length] = '\0';
    in->at = end + 1;
    return true;
}

static bool parse_axis(char **text, axis *out) {
    char *at = *text + strspn(*text, " \t");
    if ((at[0] != '+' && at[0] != '-') || (at[1] != 'X' && at[1] != 'Y')) return false;
    unsigned long length = strtoul(at + 2, text, 10);
    out->vertical = at[1] == 'Y';
    out->reversed = (at[0] == '+') == out->vertical; // Radiance's Y points up.
    out->length = (uint32_t)length;
    return *text > at + 2 && length <= UINT32_MAX;
}

// EXPOSURE lines are skipped, as other renderers skip them: the stored values are the ones that authors have seen.
static bool read_header(cursor *in, axis *across, axis *along, pc_error *err) {
    char line[LINE_ROOM], *text = line;
    do {
        if (!read_line(in, line, err)) return false;
        if (strncmp(line, "FORMAT=", strlen("FORMAT=")) == 0 && !strstr(line, "32-bit_rle_rgbe"))
            return pc_fail(err, PC_ERROR_UNSUPPORTED, "the HDR picture has %s; only 32-bit_rle_rgbe is read", line);
    } while (line[0]);
    if (!read_line(in, line, err)) return false;
    if (parse_axis(&text, across) && parse_axis(&text, along) && across->vertical != along->vertical) return true;
    return pc_fail(err, PC_ERROR_FORMAT, "the HDR picture's size is \"%s\"; it should read like \"-Y 512 +X 1024\"",
                   line);
}

// The newer coding holds each of the four bytes in a plane of its own, as runs and literal stretches.
static bool read_plane(cursor *in, rgbe *line, uint32_t length, int plane, pc_error *err) {
    for (uint32_t x = 0; x < length;) {
        if (!has(in, 1)) return fail_truncated(err);
        bool run = *in->at > RUN_FLAG;
        uint32_t count = *in->at++ - (run ? RUN_FLAG : 0), stored = run ? 1 : count;
        if (count == 0 || count > length - x) return fail_long_run(err);
        if (!has(in, stored)) return fail_truncated(err);
        for (uint32_t i = 0; i < count; i++) line[x++].bytes[plane] = in->at[run ? 0 : i];
        in->at += stored;
    }
    return true;
}

// The older coding holds whole pixels. 1, 1, 1, N repeats the last one, and each such mark in a row is a higher byte
// of the count.
static bool read_flat(cursor *in, rgbe *line, uint32_t length, pc_error *err) {
    for (uint32_t x = 0, shift = 0; x < length; in->at += sizeof(rgbe)) {
        if (!has(in, sizeof(rgbe))) return fail_truncated(err);
        if (x == 0 || memcmp(in->at, "\1\1\1", 3) != 0) {
            memcpy(&line[x++], in->at, sizeof(rgbe));
            shift = 0;
            continue;
        }
        uint32_t count = (uint32_t)in->at[3] << shift;
        if (shift > 8 || count > length - x) return fail_long_run(err);
        for (; count > 0; count--, x++) line[x] = line[x - 1];
        shift += 8;
    }
    return true;
}

static bool read_scanline(cursor *in, rgbe *line, uint32_t length, pc_error *err) {
    const uint8_t *mark = in->at;
    if (length < SHORTEST_PLANAR || !has(in, 4) || mark[0] != PLANAR_MARK || mark[1] != PLANAR_MARK || mark[2] >= 128)
        return read_flat(in, line, length, err);
    uint32_t stated = (uint32_t)mark[2] << 8 | mark[3];
    if (stated != length) return pc_fail(err, PC_ERROR_FORMAT, "it has %u pixels, not %u", stated, length);
    in->at += 4;
    for (int plane = 0; plane < 4; plane++)
        if (!read_plane(in, line, length, plane, err)) return false;
    return true;
}

static size_t offset_on(axis line, uint32_t step, uint32_t width) {
    return (size_t)(line.reversed ? line.length - 1 - step : step) * (line.vertical ? width : 1);
}

static bool read_scanlines(cursor *in, axis across, axis along, rgbe *line, pc_bitmap *out, pc_error *err) {
    enum { EXPONENT_BIAS = 128, MANTISSA_BITS = 8 };
    float scales[256] = {0}; // An exponent of 0 is black.
    for (int e = 1; e < 256; e++) scales[e] = ldexpf(1, e - EXPONENT_BIAS - MANTISSA_BITS);
    for (uint32_t y = 0; y < across.length; y++) {
        if (!read_scanline(in, line, along.length, err)) return pc_fail_within(err, "scanline %u", y + 1);
        pc_rgba *start = (pc_rgba *)out->levels[0] + offset_on(across, y, out->width);
        for (uint32_t x = 0; x < along.length; x++) {
            const uint8_t *bytes = line[x].bytes;
            float scale = scales[bytes[3]];
            start[offset_on(along, x, out->width)] = (pc_rgba){bytes[0] * scale, bytes[1] * scale, bytes[2] * scale, 1};
        }
    }
    return true;
}

bool pc_radiance_read(const pc_allocator *allocator, pc_bytes encoded, pc_bitmap *out, pc_error *err) {
    cursor in = {encoded.data, encoded.data + encoded.size};
    axis across, along;
    if (!read_header(&in, &across, &along, err)) return false;
    if (!has(&in, across.length * sizeof(rgbe))) return fail_truncated(err);
    uint32_t width = across.vertical ? along.length : across.length;
    uint32_t height = across.vertical ? across.length : along.length;
    if (!pc_bitmap_begin(allocator, width, height, PC_PIXEL_FLOAT, out, err)) return false;
    if (!allocator) return true;
    rgbe *line = pc_allocate_zeroed(allocator, along.length, sizeof *line, err);
    bool ok = line && read_scanlines(&in, across, along, line, out, err);
    pc_release(allocator, line);
    return ok;
}
