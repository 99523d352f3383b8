// Files that other tools wrote, against the Basis Universal transcoder's pictures and against one another.
#include "writer.h"

#include <stdio.h>
#include <stdlib.h>

static pc_allocator allocator;

static pc_bitmap load(pc_bitmap_reader *read, const char *name) {
    char path[1024];
    snprintf(path, sizeof path, "%s/ktx2/%s", getenv("PETRICHOR_CORPUS"), name);
    uint8_t *data;
    size_t size;
    pc_bitmap bitmap = {0};
    assert_ok(pc_file_read(&allocator, path, &data, &size, &err));
    assert_ok(read(&allocator, (pc_bytes){data, size}, &bitmap, &err));
    assert_ok(pc_bitmap_expand(&allocator, &bitmap, &err));
    pc_release(&allocator, data);
    return bitmap;
}

static void check_exactly(const char *stem, uint32_t level_count) {
    char name[128];
    snprintf(name, sizeof name, "%s.ktx2", stem);
    pc_bitmap ours = load(pc_ktx2_read, name);
    assert_int_equal(ours.level_count, level_count);
    for (uint32_t level = 0; level < level_count; level++) {
        snprintf(name, sizeof name, "expected/%s.level%u.png", stem, level);
        pc_bitmap expected = load(pc_png_read, name);
        assert_int_equal(pc_bitmap_level(&ours, level).width, expected.width);
        assert_int_equal(pc_bitmap_level(&ours, level).height, expected.height);
        for (size_t i = 0; i < (size_t)expected.width * expected.height; i++)
            check_bytes(((const pc_rgba8 *)ours.levels[level])[i], ((const pc_rgba8 *)expected.levels[0])[i], name,
                        (int)i);
        pc_bitmap_release(&allocator, &expected);
    }
    pc_bitmap_release(&allocator, &ours);
}

TEST(etc1s_is_exact_at_every_level) {
    check_exactly("2d_etc1s", 6);
    check_exactly("kodim23_etc1s", 1);
    check_exactly("truck_etc1s_alpha_mips", 8);
}

TEST(uastc_is_exact_at_every_level) { check_exactly("2d_uastc", 6); }

// The block formats are lossy, but a wrong picture would be tens of steps away.
TEST(one_picture_is_the_same_in_each_format) {
    static const char *const names[] = {"2d_rgb8.ktx2", "2d_rgba16_linear.ktx2", "2d_bc1.ktx2", "2d_bc7.ktx2",
                                        "2d_astc4x4.ktx2"};
    pc_bitmap plain = load(pc_ktx2_read, "2d_rgba8.ktx2");
    const size_t count = (size_t)plain.width * plain.height;
    for (size_t n = 0; n < PC_COUNT_OF(names) - !HAS_ASTC; n++) {
        pc_bitmap other = load(pc_ktx2_read, names[n]);
        require(other.width == plain.width && other.height == plain.height && other.level_count == 6);
        const pc_pixels pixels = pc_bitmap_level(&other, 0);
        double error = 0;
        for (size_t i = 0; i < count; i++) {
            pc_rgba8 a = ((const pc_rgba8 *)plain.levels[0])[i], b = pc_pixel_as_saved(&pixels, i);
            error += abs(a.r - b.r) + abs(a.g - b.g) + abs(a.b - b.b);
        }
        assert_near(error / (3.0 * (double)count), 0, 4);
        pc_bitmap_release(&allocator, &other);
    }
    pc_bitmap_release(&allocator, &plain);
}

int main(void) {
    allocator = pc_system_allocator();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(etc1s_is_exact_at_every_level),
        cmocka_unit_test(uastc_is_exact_at_every_level),
        cmocka_unit_test(one_picture_is_the_same_in_each_format),
    };
    return getenv("PETRICHOR_CORPUS") ? cmocka_run_group_tests(tests, NULL, NULL) : 77;
}
