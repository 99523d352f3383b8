// The public images: saving, comparing and patterns.
#include "support/check.h"

#include "base/random.h"
#include "image/bitmap.h"
#include "image/pixel.h"

#include <petrichor/compare.h>
#include <petrichor/pattern.h>

#include <string.h>

static test_heap heap;
static pc_engine engine; // Images need no device, so the parts of an engine that they use are set up by hand.

static const pc_rgba black = {0, 0, 0, 1}, white = {1, 1, 1, 1};

static pc_image image_of(uint32_t width, uint32_t height, pc_pixel_format format, const void *data) {
    pc_image image;
    assert_ok(pc_image_create(&engine, &(pc_pixels){width, height, format, data}, &image, &err));
    return image;
}

static const void *data_of(pc_image image) {
    pc_pixels pixels;
    assert_ok(pc_image_pixels(&engine, image, &pixels, &err));
    return pixels.data;
}

static const void *paint(pc_pattern pattern, uint32_t width, uint32_t height, pc_pixel_format format) {
    pc_image image;
    pattern.width = width, pattern.height = height, pattern.format = format;
    assert_ok(pc_image_from_pattern(&engine, &pattern, &image, &err));
    return data_of(image);
}

static const void *save_and_load(pc_image image) {
    test_path path = scratch_path("saved.png");
    assert_ok(pc_image_save_png(&engine, image, path.text, &err));
    assert_ok(pc_image_load(&engine, path.text, NULL, &image, &err));
    return data_of(image);
}

// Our writer against libspng's reader.
TEST(test_png_keeps_every_byte) {
    pc_random random = {3};
    uint8_t bytes[4 * 37 * 23];
    for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = (uint8_t)pc_random_bits(&random);
    assert_memory_equal(save_and_load(image_of(37, 23, PC_PIXEL_SRGB8, bytes)), bytes, sizeof bytes);
    assert_memory_equal(save_and_load(image_of(1, 1, PC_PIXEL_RGBA8, bytes)), bytes, 4);
}

TEST(test_floats_are_saved_as_srgb) {
    const pc_rgba light[] = {{0.5f, 9, -1, 0.5f}, {NAN, 0.2140411f, 0, 1}};
    const pc_rgba8 first = {188, 255, 0, 128};
    const pc_rgba8 *saved = save_and_load(image_of(1, 2, PC_PIXEL_FLOAT, light));
    assert_memory_equal(saved, &first, sizeof first);
    require(saved[1].r == 0 && saved[1].b == 0 && saved[1].a == 255);
    assert_near(saved[1].g, 127.5, 0.5); // The middle of sRGB.
}

TEST(test_bad_calls_are_refused) {
    pc_image image = image_of(1, 1, PC_PIXEL_FLOAT, &white), other;
    test_path nowhere = scratch_path("no/such.png");
    assert_fails(pc_image_save_png(&engine, image, nowhere.text, &err), PC_ERROR_FILE, "no/such.png");
    assert_fails(pc_image_load(&engine, nowhere.text, NULL, &other, &err), PC_ERROR_FILE, "no/such.png");
    assert_fails(pc_image_create(&engine, &(pc_pixels){0, 1, PC_PIXEL_FLOAT, &white}, &other, &err), PC_ERROR_ARGUMENT,
                 "width");
    assert_fails(pc_image_create(&engine, &(pc_pixels){1, 1, PC_PIXEL_FLOAT, NULL}, &other, &err), PC_ERROR_ARGUMENT,
                 "NULL");
    pc_image_destroy(&engine, image);
    pc_image_destroy(&engine, image);
    assert_fails(pc_image_pixels(&engine, image, &(pc_pixels){0}, &err), PC_ERROR_HANDLE, "destroyed");
}

TEST(test_comparison_counts_past_the_threshold) {
    const pc_rgba8 first[] = {{10, 10, 10, 255}, {10, 10, 10, 255}, {10, 10, 10, 255}, {1, 2, 3, 0}};
    const pc_rgba8 second[] = {{10, 10, 10, 255}, {14, 10, 8, 255}, {10, 10, 10, 229}, {200, 200, 200, 0}};
    pc_image a = image_of(2, 2, PC_PIXEL_SRGB8, first), b = image_of(2, 2, PC_PIXEL_SRGB8, second), marks;
    pc_comparison result;
    assert_ok(pc_image_compare(&engine, a, b, 3, &result, NULL, &err));
    require(result.pixel_count == 4 && result.differing_pixels == 2 && result.largest_difference == 26);
    assert_near(result.mean_difference, (4 + 2 + 26) / 16.0, 0);
    assert_ok(pc_image_compare(&engine, a, b, 4, &result, &marks, &err));
    assert_int_equal(result.differing_pixels, 1);
    const pc_rgba8 *marked = data_of(marks);
    for (int i = 0; i < 4; i++) assert_int_equal(marked[i].r == 255, i == 2);
    pc_image row = image_of(4, 1, PC_PIXEL_SRGB8, first);
    assert_fails(pc_image_compare(&engine, a, row, 0, &result, NULL, &err), PC_ERROR_ARGUMENT, "2x2 and 4x1");
    assert_fails(pc_image_compare(&engine, a, b, 256, &result, NULL, &err), PC_ERROR_ARGUMENT, "threshold");
}

TEST(test_checker_and_gradient) {
    pc_pattern checker = pc_pattern_checker(black, white);
    checker.cells = 2;
    const pc_rgba8 *squares = paint(checker, 4, 2, PC_PIXEL_SRGB8);
    for (int i = 0; i < 8; i++) assert_int_equal(squares[i].r, (i / 2 + i / 4) % 2 * 255);
    pc_pattern gradient = pc_pattern_gradient(black, white);
    assert_int_equal(((const pc_rgba8 *)paint(gradient, 1, 3, PC_PIXEL_SRGB8))[1].r, 188); // Half the light.
    gradient.start = (pc_vec2){0.75f, 0}, gradient.end = (pc_vec2){0.25f, 0};
    const pc_rgba *ramp = paint(gradient, 4, 1, PC_PIXEL_FLOAT);
    require(ramp[0].r == 1 && ramp[1].r == 0.75f && ramp[2].r == 0.25f && ramp[3].r == 0);
}

TEST(test_noise_is_seeded_smooth_and_tiles) {
    enum { SIDE = 128 };
    pc_pattern pattern = pc_pattern_noise(black, white, 5);
    pattern.cells = 4, pattern.octaves = 2;
    const pc_rgba *noise = paint(pattern, SIDE, SIDE, PC_PIXEL_FLOAT);
    assert_memory_equal(noise, paint(pattern, SIDE, SIDE, PC_PIXEL_FLOAT), sizeof *noise * SIDE * SIDE);
    pattern.seed++;
    assert_memory_not_equal(noise, paint(pattern, SIDE, SIDE, PC_PIXEL_FLOAT), sizeof *noise * SIDE * SIDE);
    float low = 1, high = 0;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            float value = noise[y * SIDE + x].r;
            low = pc_min(low, value), high = pc_max(high, value);
            // A lattice cell is 16 pixels or more, and the steps across the edges are no larger than any other.
            assert_near(noise[y * SIDE + (x + 1) % SIDE].r, value, 0.06);
            assert_near(noise[(y + 1) % SIDE * SIDE + x].r, value, 0.06);
        }
    require(low < 0.35f && high > 0.65f);
}

static pc_rgba show_uv(void *user, pc_vec2 uv) { return (pc_rgba){uv.x, uv.y, (float)(*(int *)user)++, 1}; }

TEST(test_custom_pattern_and_bad_fields) {
    int calls = 0;
    pc_rgba last = ((const pc_rgba *)paint(pc_pattern_custom(show_uv, &calls), 4, 2, PC_PIXEL_FLOAT))[7];
    require(calls == 8 && last.r == 0.875f && last.g == 0.75f && last.b == 7);
    pc_image image;
    pc_pattern pattern = pc_pattern_custom(NULL, NULL);
    assert_fails(pc_image_from_pattern(&engine, &pattern, &image, &err), PC_ERROR_ARGUMENT, "needs a function");
    assert_fails(pc_image_from_pattern(&engine, &(pc_pattern){0}, &image, &err), PC_ERROR_ARGUMENT, "not set up");
    pattern = pc_pattern_gradient(black, white);
    pattern.end = pattern.start;
    assert_fails(pc_image_from_pattern(&engine, &pattern, &image, &err), PC_ERROR_ARGUMENT, "apart");
}

static int set_up(void **state) {
    (void)state;
    engine.context.allocator = test_allocator(&heap);
    engine.images = (pc_pool){.allocator = &engine.context.allocator, .kind = "image", .item_size = sizeof(pc_bitmap)};
    return 0;
}

enum { TILE = 64 };

TEST(test_noise_can_be_stretched_and_cut_off) {
    pc_pattern pattern = pc_pattern_noise(black, white, 1);
    pattern.cells = 1, pattern.cells_down = 8, pattern.octaves = 1;
    const pc_rgba *noise = paint(pattern, TILE, TILE, PC_PIXEL_FLOAT);
    pattern.threshold = 0.6f, pattern.contrast = 1000;
    const pc_rgba *cut = paint(pattern, TILE, TILE, PC_PIXEL_FLOAT);
    float across = 0, down = 0;
    for (int i = 0; i < TILE * (TILE - 1); i++) {
        across += fabsf(noise[i + 1].r - noise[i].r);
        down += fabsf(noise[i + TILE].r - noise[i].r);
        if (fabsf(noise[i].r - 0.6f) > 0.001f) require(cut[i].r == (noise[i].r > 0.6f));
    }
    require(down > 3 * across);
}

// Two courses of two bricks, with joints 4 pixels wide and no wear.
static pc_pattern clean_bricks(void) {
    pc_pattern pattern = pc_pattern_masonry(white, white, 1);
    pattern.cells = pattern.cells_down = 2;
    pattern.masonry = (pc_masonry){.bond = 0.5f, .mortar = 0.125f, .mortar_color = black};
    return pattern;
}

TEST(test_masonry_lays_its_courses_and_tiles) {
    pc_pattern pattern = clean_bricks();
    const pc_rgba *wall = paint(pattern, TILE, TILE, PC_PIXEL_FLOAT);
    for (int y = 0; y < TILE; y++)
        for (int x = 0; x < TILE; x++) {
            bool is_joint = (y + 2) % 32 < 4 || (x + 2 + y / 32 * 16) % 32 < 4;
            require(wall[y * TILE + x].r == !is_joint);
        }
    // The brick that the tile's edge cuts has one colour, and its neighbour another.
    pattern.masonry.variation = pattern.masonry.stagger = 0.5f;
    const pc_rgba *course = (const pc_rgba *)paint(pattern, TILE, TILE, PC_PIXEL_FLOAT) + 48 * TILE;
    require(course[0].r == course[TILE - 1].r && course[0].r != course[32].r);
    pattern.masonry.bevel = 2;
    pc_image image;
    assert_fails(pc_image_from_pattern(&engine, &pattern, &image, &err), PC_ERROR_ARGUMENT, "masonry bevel is 2");
}

TEST(test_normals_face_away_from_the_relief) {
    pc_pattern pattern = clean_bricks();
    pattern.masonry.bevel = 0.25f;
    const pc_rgba *normals = paint(pc_pattern_normals(pattern, 1), TILE, TILE, PC_PIXEL_FLOAT);
    pc_rgba middle = normals[16 * TILE + 16];
    require(middle.r == 0.5f && middle.g == 0.5f && middle.b == 1);
    require(normals[4 * TILE + 16].g > 0.6f && normals[27 * TILE + 16].g < 0.4f);
    require(normals[16 * TILE + 4].r < 0.4f && normals[16 * TILE + 27].r > 0.6f);
}

TEST(test_releasing_all_frees_everything) {
    image_of(1, 1, PC_PIXEL_FLOAT, &white);
    pc_image_release_all(&engine);
    assert_int_equal(heap.live_blocks, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_png_keeps_every_byte),
        cmocka_unit_test(test_floats_are_saved_as_srgb),
        cmocka_unit_test(test_bad_calls_are_refused),
        cmocka_unit_test(test_comparison_counts_past_the_threshold),
        cmocka_unit_test(test_checker_and_gradient),
        cmocka_unit_test(test_noise_is_seeded_smooth_and_tiles),
        cmocka_unit_test(test_custom_pattern_and_bad_fields),
        cmocka_unit_test(test_noise_can_be_stretched_and_cut_off),
        cmocka_unit_test(test_masonry_lays_its_courses_and_tiles),
        cmocka_unit_test(test_normals_face_away_from_the_relief),
        cmocka_unit_test(test_releasing_all_frees_everything),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
