#include "support/check.h"

#include "base/random.h"
#include "image/bitmap.h"
#include "image/pixel.h"

#include <string.h>

static test_heap heap;
static pc_allocator allocator;

static pc_rgba8 last_level_of(uint32_t width, uint32_t height, pc_pixel_format format, bool ignores_alpha,
                              const pc_rgba8 *pixels) {
    pc_bitmap bitmap;
    assert_ok(pc_bitmap_create(&allocator, width, height, format, &bitmap, &err));
    memcpy(bitmap.levels[0], pixels, sizeof *pixels * width * height);
    bitmap.ignores_alpha = ignores_alpha;
    assert_ok(pc_bitmap_build_mips(&allocator, &bitmap, &err));
    pc_pixels last = pc_bitmap_level(&bitmap, bitmap.level_count - 1);
    require(last.width == 1 && last.height == 1);
    pc_rgba8 mean = *(const pc_rgba8 *)last.data;
    pc_bitmap_release(&allocator, &bitmap);
    return mean;
}

// Half of white is 188 in sRGB, not 128. The first size takes the integer path and the second the general one.
TEST(test_colours_average_in_linear_light_and_data_as_it_is) {
    const pc_rgba8 stripes[] = {{0, 0, 0, 255}, {255, 255, 255, 255}, {0, 0, 0, 255}, {255, 255, 255, 255}};
    for (uint32_t height = 2; height > 0; height--) {
        assert_int_equal(last_level_of(2, height, PC_PIXEL_SRGB8, false, stripes).g, 188);
        assert_int_equal(last_level_of(2, height, PC_PIXEL_RGBA8, false, stripes).g, 128);
    }
}

TEST(test_every_flat_colour_survives) {
    pc_rgba8 flat[6 * 6];
    for (int code = 0; code < 256; code++) {
        pc_rgba8 color = {code, 255 - code, code / 2, code};
        for (size_t i = 0; i < PC_COUNT_OF(flat); i++) flat[i] = color;
        for (pc_pixel_format format = PC_PIXEL_SRGB8; format <= PC_PIXEL_RGBA8; format++) {
            pc_rgba8 mean = last_level_of(6, 6, format, false, flat);
            assert_memory_equal(&mean, &color, sizeof color);
        }
        flat[0].a ^= 1; // So that the colour is averaged, and not just copied.
        const pc_rgba8 mean = last_level_of(2, 2, PC_PIXEL_SRGB8, true, flat);
        require(mean.r == color.r && mean.g == color.g && mean.b == color.b);
    }
}

TEST(test_clear_texels_leave_no_dark_fringe) {
    const pc_rgba8 edge[] = {{255, 200, 0, 255}, {0, 0, 0, 0}, {255, 200, 0, 255}, {0, 0, 0, 0}};
    for (uint32_t height = 2; height > 0; height--) {
        pc_rgba8 mean = last_level_of(2, height, PC_PIXEL_SRGB8, false, edge);
        require(mean.r == 255 && mean.g == 200 && mean.a == 128);
        assert_int_equal(last_level_of(2, height, PC_PIXEL_SRGB8, true, edge).r, 188);
        assert_int_equal(last_level_of(2, height, PC_PIXEL_RGBA8, false, edge).r, 128);
    }
}

// Dropping an odd side's last row would lose light, and shift the picture.
TEST(test_any_size_keeps_its_mean_light) {
    pc_random random = {1};
    for (int round = 0; round < 100; round++) {
        uint32_t width = 1 + pc_random_below(&random, 40), height = 1 + pc_random_below(&random, 40);
        pc_bitmap bitmap;
        assert_ok(pc_bitmap_create(&allocator, width, height, PC_PIXEL_FLOAT, &bitmap, &err));
        pc_rgba *pixels = bitmap.levels[0];
        double sum = 0;
        for (uint32_t i = 0; i < width * height; i++) {
            pixels[i] = (pc_rgba){pc_random_between(&random, 0, 100), 0, 0, 1};
            sum += pixels[i].r;
        }
        assert_ok(pc_bitmap_build_mips(&allocator, &bitmap, &err));
        assert_int_equal(bitmap.level_count, 1 + (int)log2(pc_max_u32(width, height)));
        assert_near(((pc_rgba *)bitmap.levels[bitmap.level_count - 1])->r, sum / (width * height), 1e-3);
        pc_bitmap_release(&allocator, &bitmap);
    }
}

TEST(test_building_again_allocates_nothing_and_failure_leaks_nothing) {
    pc_bitmap bitmap;
    assert_ok(pc_bitmap_create(&allocator, 16, 5, PC_PIXEL_SRGB8, &bitmap, &err));
    memset(bitmap.levels[0], 7, sizeof(pc_rgba8) * 16 * 5);
    heap.refused_request = heap.requests + 3;
    assert_fails(pc_bitmap_build_mips(&allocator, &bitmap, &err), PC_ERROR_MEMORY, "");
    assert_ok(pc_bitmap_build_mips(&allocator, &bitmap, &err));
    long requests = heap.requests;
    memset(bitmap.levels[0], 99, sizeof(pc_rgba8) * 16 * 5);
    assert_ok(pc_bitmap_build_mips(&allocator, &bitmap, &err));
    assert_int_equal(heap.requests, requests);
    assert_int_equal(((pc_rgba8 *)bitmap.levels[4])->b, 99);
    pc_bitmap_release(&allocator, &bitmap);
    assert_int_equal(heap.live_blocks, 0);
}

int main(void) {
    allocator = test_allocator(&heap);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_colours_average_in_linear_light_and_data_as_it_is),
        cmocka_unit_test(test_every_flat_colour_survives),
        cmocka_unit_test(test_clear_texels_leave_no_dark_fringe),
        cmocka_unit_test(test_any_size_keeps_its_mean_light),
        cmocka_unit_test(test_building_again_allocates_nothing_and_failure_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
