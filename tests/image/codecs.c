// The picture readers. PNG and JPEG samples come from the libraries' encoders; TGA and HDR ones are spelled out.
#include "support/check.h"

#include "base/random.h"
#include "image/bitmap.h"
#include "image/pixel.h"

#include <spng.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jpeglib.h>

static test_heap heap;
static pc_allocator allocator;

#define BYTES(text) ((pc_bytes){(const uint8_t *)(text), sizeof(text) - 1})

static void expect_pixels(pc_bytes file, uint32_t width, uint32_t height, const pc_rgba8 *expected, int tolerance) {
    pc_bitmap bitmap;
    uint32_t measured_width, measured_height;
    assert_ok(pc_bitmap_measure(file, &measured_width, &measured_height, &err));
    assert_ok(pc_bitmap_decode(&allocator, file, &bitmap, &err));
    require(measured_width == width && measured_height == height && bitmap.width == width && bitmap.height == height);
    const uint8_t *actual = bitmap.levels[0];
    for (size_t i = 0; i < 4 * (size_t)width * height; i++)
        assert_near(actual[i], ((const uint8_t *)expected)[i], tolerance);
    pc_bitmap_release(&allocator, &bitmap);
}

// On a copy of exactly that size, so that a sanitizer sees any read past the end.
static bool decodes(const uint8_t *data, size_t size, pc_error *err) {
    uint8_t *copy = malloc(size ? size : 1);
    require(copy);
    pc_bitmap bitmap;
    bool ok = pc_bitmap_decode(&allocator, (pc_bytes){memcpy(copy, data, size), size}, &bitmap, err);
    pc_bitmap_release(&allocator, &bitmap);
    free(copy);
    assert_int_equal(heap.live_blocks, 0);
    return ok;
}

// Every cut is an error; no changed byte and no refused allocation crashes or leaks.
static void expect_robust(pc_bytes file) {
    for (size_t size = 0; size < file.size; size++) assert_fails(decodes(file.data, size, &err), PC_ERROR_FORMAT, "");
    heap.requests = 0;
    assert_ok(decodes(file.data, file.size, &err));
    for (long request = heap.requests; request > 0; request--) {
        heap.refused_request = heap.requests + request;
        assert_fails(decodes(file.data, file.size, &err), PC_ERROR_MEMORY, "out of memory");
    }
    heap.refused_request = 0;
    pc_random random = {file.size};
    uint8_t changed[2048];
    require(file.size <= sizeof changed);
    for (int round = 0; round < 100; round++) {
        memcpy(changed, file.data, file.size);
        const uint32_t bit = pc_random_below(&random, 8 * (uint32_t)file.size);
        changed[bit / 8] ^= 1 << bit % 8;
        decodes(changed, file.size, NULL);
    }
}

// --- PNG

typedef struct png_case {
    uint8_t color_type, depth;
    uint8_t row[16]; // Two pixels, as the file holds them.
    bool keyed;      // Whether a tRNS chunk makes black, or the first palette entry, clear.
    pc_rgba8 expected[2];
} png_case;

static pc_bytes encode_png(const png_case *sample, bool interlaced) {
    spng_ctx *png = spng_ctx_new(SPNG_CTX_ENCODER);
    spng_set_option(png, SPNG_ENCODE_TO_BUFFER, 1);
    spng_set_ihdr(png, &(struct spng_ihdr){2, 1, sample->depth, sample->color_type, .interlace_method = interlaced});
    bool indexed = sample->color_type == SPNG_COLOR_TYPE_INDEXED;
    if (indexed) spng_set_plte(png, &(struct spng_plte){2, {{10, 20, 30, 0}, {40, 50, 60, 0}}});
    if (sample->keyed) spng_set_trns(png, &(struct spng_trns){.n_type3_entries = indexed});
    static const int channels[] = {[0] = 1, [2] = 3, [3] = 1, [4] = 2, [6] = 4};
    size_t row_size = (2 * channels[sample->color_type] * sample->depth + 7) / 8;
    assert_int_equal(spng_encode_image(png, sample->row, row_size, SPNG_FMT_RAW, SPNG_ENCODE_FINALIZE), 0);
    pc_bytes file;
    file.data = spng_get_png_buffer(png, &file.size, &(int){0});
    spng_ctx_free(png);
    return file;
}

TEST(test_png_flavours) {
    static const png_case samples[] = {
        {0, 1, {0x40}, false, {{0, 0, 0, 255}, {255, 255, 255, 255}}},
        {0, 4, {0x5a}, false, {{85, 85, 85, 255}, {170, 170, 170, 255}}},
        {0, 8, {0, 9}, true, {{0, 0, 0, 0}, {9, 9, 9, 255}}},
        {0, 16, {18, 18, 200, 200}, false, {{18, 18, 18, 255}, {200, 200, 200, 255}}},
        {2, 8, {0, 0, 0, 4, 5, 6}, true, {{0, 0, 0, 0}, {4, 5, 6, 255}}},
        {2, 16, {1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6}, false, {{1, 2, 3, 255}, {4, 5, 6, 255}}},
        {3, 2, {0x40}, false, {{40, 50, 60, 255}, {10, 20, 30, 255}}},
        {3, 8, {0, 1}, true, {{10, 20, 30, 0}, {40, 50, 60, 255}}},
        {4, 8, {7, 100, 8, 200}, false, {{7, 7, 7, 100}, {8, 8, 8, 200}}},
        {6, 8, {1, 2, 3, 4, 5, 6, 7, 8}, false, {{1, 2, 3, 4}, {5, 6, 7, 8}}},
    };
    for (size_t i = 0; i < 2 * PC_COUNT_OF(samples); i++) {
        pc_bytes file = encode_png(&samples[i / 2], i % 2);
        expect_pixels(file, 2, 1, samples[i / 2].expected, 0);
        expect_robust((pc_bytes){file.data, file.size - 4}); // Less the end mark's CRC, whose loss costs no pixel.
        free((void *)file.data);
    }
}

// --- JPEG

enum { JPEG_SIDE = 17 }; // Not a whole number of blocks.

// The caller frees it.
static pc_bytes write_jpeg(J_COLOR_SPACE space, int components, bool progressive, uint32_t side, uint8_t *samples) {
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    unsigned char *data = NULL;
    unsigned long size = 0;
    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &data, &size);
    jpeg.image_width = jpeg.image_height = side;
    jpeg.input_components = components;
    jpeg.in_color_space = space;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 100, TRUE);
    if (progressive) jpeg_simple_progression(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    for (size_t y = 0; y < side; y++) jpeg_write_scanlines(&jpeg, &(JSAMPROW){samples + y * side * components}, 1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    return (pc_bytes){data, size};
}

static void expect_jpeg(J_COLOR_SPACE space, int components, bool progressive, const uint8_t *color,
                        pc_rgba8 expected) {
    uint8_t samples[4 * JPEG_SIDE * JPEG_SIDE];
    for (size_t i = 0; i < sizeof samples; i++) samples[i] = color[i % components];
    const pc_bytes file = write_jpeg(space, components, progressive, JPEG_SIDE, samples);
    pc_rgba8 pixels[JPEG_SIDE * JPEG_SIDE];
    for (size_t i = 0; i < PC_COUNT_OF(pixels); i++) pixels[i] = expected;
    expect_pixels(file, JPEG_SIDE, JPEG_SIDE, pixels, 2); // Rounding to YCbCr and back.
    expect_robust(file);
    assert_fails(decodes(file.data, file.size - 3, &err), PC_ERROR_FORMAT, "truncated");
    free((void *)file.data);
}

TEST(test_jpeg_flavours) {
    expect_jpeg(JCS_RGB, 3, false, (uint8_t[]){200, 100, 30}, (pc_rgba8){200, 100, 30, 255});
    expect_jpeg(JCS_RGB, 3, true, (uint8_t[]){20, 100, 230}, (pc_rgba8){20, 100, 230, 255});
    expect_jpeg(JCS_GRAYSCALE, 1, false, (uint8_t[]){77}, (pc_rgba8){77, 77, 77, 255});
    // Inverted, as Adobe's marker promises: no cyan, full magenta, half yellow and a fifth of black.
    expect_jpeg(JCS_CMYK, 4, false, (uint8_t[]){255, 0, 128, 204}, (pc_rgba8){204, 0, 102, 255});
}

// Progression changes only the order in which the same coefficients arrive (ITU-T T.81, annex G).
TEST(test_a_progressive_jpeg_gives_the_pixels_of_a_baseline_one) {
    enum { SIDE = 75 };
    uint8_t noise[3 * SIDE * SIDE];
    for (size_t i = 0; i < sizeof noise; i++) noise[i] = (uint8_t)pc_hash(i);
    const pc_bytes baseline = write_jpeg(JCS_RGB, 3, false, SIDE, noise),
                   progressive = write_jpeg(JCS_RGB, 3, true, SIDE, noise);
    pc_bitmap expected;
    assert_ok(pc_bitmap_decode(&allocator, baseline, &expected, &err));
    expect_pixels(progressive, SIDE, SIDE, expected.levels[0], 0);
    pc_bitmap_release(&allocator, &expected);
    free((void *)baseline.data);
    free((void *)progressive.data);
}

// --- TGA

#define TGA(kind, bits, descriptor) "\0\0" kind "\0\0\0\0\0\0\0\0\0\2\0\2\0" bits descriptor
#define RED \
    { 255, 0, 0, 255 }
#define GREEN \
    { 0, 255, 0, 255 }
#define BLUE \
    { 0, 0, 255, 255 }
#define WHITE \
    { 255, 255, 255, 255 }
#define FOUR_COLORS \
    "\0\0\xff"      \
    "\0\xff\0"      \
    "\xff\0\0"      \
    "\xff\xff\xff"

TEST(test_tga_flavours) {
    const struct {
        pc_bytes file;
        pc_rgba8 expected[4];
    } samples[] = {
        {BYTES(TGA("\2", "\x18", "\x20") FOUR_COLORS), {RED, GREEN, BLUE, WHITE}},
        {BYTES(TGA("\2", "\x18", "\x00") FOUR_COLORS), {BLUE, WHITE, RED, GREEN}},
        {BYTES(TGA("\2", "\x18", "\x30") FOUR_COLORS), {GREEN, RED, WHITE, BLUE}},
        {BYTES(TGA("\2", "\x10", "\x20") "\0\x7c\xe0\3\x1f\0\xff\x7f"), {RED, GREEN, BLUE, WHITE}},
        {BYTES(TGA("\3", "\x08", "\x20") "\1\2\3\xff"), {{1, 1, 1, 255}, {2, 2, 2, 255}, {3, 3, 3, 255}, WHITE}},
        // A run that crosses a row, then one literal pixel.
        {BYTES(TGA("\x0a", "\x20", "\x28") "\x82\0\0\xff\xff\0\3\2\1\4"), {RED, RED, RED, {1, 2, 3, 4}}},
        {BYTES(TGA("\x0a", "\x20", "\x20") "\x83\0\0\xff\0"), {RED, RED, RED, RED}}, // Alpha that nobody filled in.
        // A label of one byte, and a palette whose first index is 5.
        {BYTES("\1\1\1\5\0\4\0\x18\0\0\0\0\2\0\2\0\x08\x20!" FOUR_COLORS "\x08\7\6\5"), {WHITE, BLUE, GREEN, RED}},
    };
    for (size_t i = 0; i < PC_COUNT_OF(samples); i++) {
        expect_pixels(samples[i].file, 2, 2, samples[i].expected, 0);
        expect_robust(samples[i].file);
    }
}

// --- Radiance HDR

#define HDR "#?RADIANCE\n# A comment\nFORMAT=32-bit_rle_rgbe\n\n"

static void expect_reds(pc_bytes file, uint32_t width, uint32_t height, const float *reds) {
    pc_bitmap bitmap;
    assert_ok(pc_bitmap_decode(&allocator, file, &bitmap, &err));
    require(bitmap.format == PC_PIXEL_FLOAT && bitmap.width == width && bitmap.height == height);
    for (size_t i = 0; i < (size_t)width * height; i++) {
        pc_rgba pixel = ((const pc_rgba *)bitmap.levels[0])[i];
        require(pixel.r == reds[i] && pixel.g == reds[i] / 2 && pixel.b == 0 && pixel.a == 1);
    }
    pc_bitmap_release(&allocator, &bitmap);
    expect_robust(file);
}

#define ONE "\x80\x40\0\x81"
#define TWO "\x80\x40\0\x82"
#define FOUR "\x80\x40\0\x83"
#define NONE "\x80\x40\0\0"

TEST(test_hdr_codings_and_orientations) {
    expect_reds(BYTES(HDR "-Y 2 +X 2\n" ONE TWO FOUR NONE), 2, 2, (float[]){1, 2, 4, 0});
    expect_reds(BYTES(HDR "+Y 2 -X 2\n" ONE TWO FOUR NONE), 2, 2, (float[]){0, 4, 2, 1});
    expect_reds(BYTES("#?RGBE\r\n\r\n+X 2 -Y 2\r\n" ONE TWO FOUR NONE), 2, 2, (float[]){1, 4, 2, 0});
    expect_reds(BYTES(HDR "-Y 1 +X 4\n" TWO "\1\1\1\2" ONE), 4, 1, (float[]){2, 2, 2, 1});
    expect_reds(BYTES(HDR "-Y 1 +X 8\n\2\2\0\x08\x88\x80\x88\x40\x88\0\2\x80\x8b\x86\x81"), 8, 1,
                (float[]){0.5f, 1024, 1, 1, 1, 1, 1, 1});
}

TEST(test_bad_pictures_name_the_cause) {
    const struct {
        pc_bytes file;
        pc_error_code code;
        const char *words;
    } samples[] = {
        {BYTES("RIFF\0\0\0\0WEBPVP8 "), PC_ERROR_FORMAT, "WebP"},
        {BYTES("Just some words, at some length."), PC_ERROR_FORMAT, "does not start as a picture"},
        {BYTES(TGA("\x0a", "\x18", "\0") "\x84\0\0\0"), PC_ERROR_FORMAT, "passes the end"},
        {BYTES("\0\1\1\0\0\1\0\x18\0\0\0\0\1\0\1\0\x08\0\0\0\0\1"), PC_ERROR_FORMAT, "not in its palette"},
        {BYTES("\0\0\2\0\0\0\0\0\0\0\0\0\0\x40\0\x40\x18\0"), PC_ERROR_FORMAT, "truncated"},
        {BYTES(HDR "-Y 1 +X 8\n\2\2\0\x08\x89\x80"), PC_ERROR_FORMAT, "scanline 1: a run does not fit"},
        {BYTES(HDR "-Y 1 +X 8\n\2\2\0\x08\0\0\0\0"), PC_ERROR_FORMAT, "a run does not fit"},
        {BYTES(HDR "-Y 1 +X 100000\n" ONE), PC_ERROR_LIMIT, "100000x1"},
        {BYTES(HDR "-Y 0 +X 1\n"), PC_ERROR_FORMAT, "1x0"},
        {BYTES(HDR "-Y 1 +Y 1\n" ONE), PC_ERROR_FORMAT, "should read like"},
        {BYTES("#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n-Y 1 +X 1\n" ONE), PC_ERROR_UNSUPPORTED, "xyze"},
    };
    for (size_t i = 0; i < PC_COUNT_OF(samples); i++)
        assert_fails(decodes(samples[i].file.data, samples[i].file.size, &err), samples[i].code, samples[i].words);
}

int main(void) {
    allocator = test_allocator(&heap);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_png_flavours),
        cmocka_unit_test(test_jpeg_flavours),
        cmocka_unit_test(test_a_progressive_jpeg_gives_the_pixels_of_a_baseline_one),
        cmocka_unit_test(test_tga_flavours),
        cmocka_unit_test(test_hdr_codings_and_orientations),
        cmocka_unit_test(test_bad_pictures_name_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
