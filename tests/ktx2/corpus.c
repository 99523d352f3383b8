// Files that other tools wrote, against the Basis Universal transcoder's pictures and against what they show.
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

// White letters in the upper half, on a colour from ColorBrewer's Set1. BC1 has only 5 or 6 bits for that.
static void check_card(const char *name, pc_rgba8 ground) {
    pc_bitmap card = load(pc_ktx2_read, name);
    require(card.width == 40 && card.height == 40 && card.level_count == 6);
    const pc_pixels pixels = pc_bitmap_level(&card, 0);
    size_t white = 0, count = (size_t)card.width * card.height;
    for (size_t i = 0; i < count; i++) {
        const pc_rgba8 p = pc_pixel_as_saved(&pixels, i);
        white += p.r > 200 && p.g > 200 && p.b > 200;
        if (i >= count * 3 / 4) assert_near(abs(p.r - ground.r) + abs(p.g - ground.g) + abs(p.b - ground.b), 0, 6);
    }
    assert_in_range(white, 20, count / 4);
    pc_bitmap_release(&allocator, &card);
}

TEST(each_format_shows_its_card) {
    const pc_rgba8 green = {77, 175, 74, 255}, orange = {255, 127, 0, 255}, blue = {55, 126, 184, 255};
    check_card("2d_rgb8.ktx2", green);
    check_card("2d_rgba8.ktx2", green);
    check_card("2d_rgba16_linear.ktx2", green);
    check_card("2d_bc1.ktx2", orange);
    check_card("2d_bc7.ktx2", orange);
    if (HAS_ASTC) check_card("2d_astc4x4.ktx2", blue);
}

// The light is blurred, so the right edge of each side face is close to the left edge of the next.
TEST(the_faces_of_a_cube_meet) {
    pc_bitmap cube = load(pc_ktx2_read, "pisa_cube_rgb9e5_zstd.ktx2");
    require(cube.is_cube && cube.layer_count == 6 && cube.format == PC_PIXEL_FLOAT);
    const uint32_t round_the_horizon[] = {4, 0, 5, 1, 4};
    for (size_t i = 0; i < 4; i++) {
        const pc_rgba *left = pc_bitmap_layer(&cube, round_the_horizon[i], 0).data;
        const pc_rgba *right = pc_bitmap_layer(&cube, round_the_horizon[i + 1], 0).data;
        for (size_t row = 0; row < (size_t)cube.width * cube.height; row += cube.width)
            assert_near(left[row + cube.width - 1].g / right[row].g, 1, 0.1);
    }
    pc_bitmap_release(&allocator, &cube);
}

int main(void) {
    allocator = pc_system_allocator();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(etc1s_is_exact_at_every_level),
        cmocka_unit_test(uastc_is_exact_at_every_level),
        cmocka_unit_test(each_format_shows_its_card),
        cmocka_unit_test(the_faces_of_a_cube_meet),
    };
    return getenv("PETRICHOR_CORPUS") ? cmocka_run_group_tests(tests, NULL, NULL) : 77;
}
