// What each kind of KTX2 file reads as, and WebP.
#include "writer.h"

static test_heap heap;
static pc_allocator allocator;
static pc_bitmap bitmap;

static void read_file(test_file file) {
    pc_bitmap_release(&allocator, &bitmap);
    pc_bitmap header = {0};
    assert_ok(pc_ktx2_read(NULL, bytes_in(&file), &header, &err));
    assert_ok(pc_ktx2_read(&allocator, bytes_in(&file), &bitmap, &err));
    require(header.format == bitmap.format && header.blocks == bitmap.blocks
            && header.level_count == bitmap.level_count);
}

#define READ(...) read_file(write_ktx2((ktx2_desc){__VA_ARGS__}))
#define READ_TEXEL(vk_format, texel) READ(.format = (vk_format), .width = 1, .height = 1, .levels = {BYTES_OF(texel)})

static pc_rgba8 pixel(size_t index) { return ((const pc_rgba8 *)bitmap.levels[0])[index]; }

static void check_light(float r, float g, float b, float a) {
    const pc_rgba expected = {r, g, b, a};
    assert_int_equal(bitmap.format, PC_PIXEL_FLOAT);
    assert_memory_equal(bitmap.levels[0], &expected, sizeof expected);
}

TEST(bytes_come_in_any_count_and_order) {
    const uint8_t one[] = {1}, two[] = {1, 2}, three[] = {1, 2, 3}, four[] = {1, 2, 3, 4};
    READ_TEXEL(VK_R8, one);
    assert_bytes(pixel(0), 1, 0, 0, 255);
    READ_TEXEL(VK_RG8, two);
    assert_bytes(pixel(0), 1, 2, 0, 255);
    READ_TEXEL(VK_BGR8, three);
    assert_bytes(pixel(0), 3, 2, 1, 255);
    assert_int_equal(bitmap.format, PC_PIXEL_RGBA8);
    READ_TEXEL(VK_BGRA8_SRGB, four);
    assert_bytes(pixel(0), 3, 2, 1, 4);
    assert_int_equal(bitmap.format, PC_PIXEL_SRGB8);
}

TEST(wide_formats_become_floats) {
    const uint16_t shorts[] = {65535, 0}, halves[] = {0x3c00, 0xc000, 0x7bff, 0x3800};
    const float floats[] = {0.25f, 1e9f, -3};
    const uint32_t shared[] = {256 | 128 << 9 | 1 << 18 | 17u << 27}, packed[] = {0x3c0 | 0x420 << 11 | 0x1c0u << 22};
    READ_TEXEL(VK_RG16, shorts);
    check_light(1, 0, 0, 1);
    READ_TEXEL(VK_RGBA16F, halves);
    check_light(1, -2, 65504, 0.5f);
    READ_TEXEL(VK_RGB32F, floats);
    check_light(0.25f, 1e9f, -3, 1);
    READ_TEXEL(VK_RGB9E5, shared);
    check_light(2, 1, 1 / 128.0f, 1);
    READ_TEXEL(VK_RG11B10, packed);
    check_light(1, 3, 0.5f, 1);
}

TEST(every_layer_and_level_survives_each_compression) {
    uint8_t top[12][2 * 2 * 3], last[12][3];
    fill_randomly(top, sizeof top, 1);
    fill_randomly(last, sizeof last, 2);
    const uint32_t schemes[] = {0, ZSTANDARD, ZLIB};
    for (size_t i = 0; i < PC_COUNT_OF(schemes); i++) {
        READ(.format = VK_RGB8_SRGB, .width = 2, .height = 2, .layers = 2, .is_cube = true, .scheme = schemes[i],
             .levels = {BYTES_OF(top), BYTES_OF(last)});
        require(bitmap.is_cube && bitmap.layer_count == 12 && bitmap.level_count == 2);
        for (uint32_t layer = 0; layer < 12; layer++) {
            assert_memory_equal((const pc_rgba8 *)pc_bitmap_layer(&bitmap, layer, 0).data + 3, top[layer] + 9, 3);
            assert_memory_equal(pc_bitmap_layer(&bitmap, layer, 1).data, last[layer], 3);
        }
    }
}

TEST(orientation_swizzle_and_premultiplying_are_undone) {
    const uint8_t greys[] = {1, 2, 3, 4, 5, 6}, faint[] = {51, 102, 0, 102};
    READ(.format = VK_R8, .width = 3, .height = 2, .key = "KTXorientation", .value = "ru", .levels = {BYTES_OF(greys)});
    assert_bytes(pixel(0), 4, 0, 0, 255);
    READ(.format = VK_R8, .width = 3, .height = 2, .key = "KTXorientation", .value = "ld", .levels = {BYTES_OF(greys)});
    assert_bytes(pixel(3), 6, 0, 0, 255);
    READ(.format = VK_RG8, .width = 3, .key = "KTXswizzle", .value = "r1rg", .levels = {BYTES_OF(greys)});
    assert_bytes(pixel(2), 5, 255, 5, 6);
    READ(.format = VK_RGBA8, .width = 1, .height = 1, .premultiplied = true, .levels = {BYTES_OF(faint)});
    assert_bytes(pixel(0), 128, 255, 0, 102);
}

TEST(blocks_are_kept_unless_they_must_be_turned) {
    const uint8_t red_over_blue[] = {0x00, 0xf8, 0x1f, 0x00, 0x00, 0x00, 0x55, 0x55};
    READ(.format = VK_BC1, .width = 4, .height = 3, .levels = {BYTES_OF(red_over_blue)});
    assert_int_equal(bitmap.blocks, PC_BLOCKS_BC1);
    assert_memory_equal(bitmap.levels[0], red_over_blue, sizeof red_over_blue);
    READ(.format = VK_BC1, .width = 4, .height = 3, .key = "KTXorientation", .value = "ru",
         .levels = {BYTES_OF(red_over_blue)});
    assert_int_equal(bitmap.blocks, PC_BLOCKS_NONE);
    assert_bytes(pixel(0), 0, 0, 255, 255);
    assert_bytes(pixel(4), 255, 0, 0, 255);
}

// ASTC's blocks of one colour, which is four 16-bit numbers.
TEST(each_layer_of_astc_is_decoded) {
    const uint16_t blocks[2][8] = {{0xfdfc, 0xffff, 0xffff, 0xffff, 0xffff, 0, 0, 0xffff},
                                   {0xfdfc, 0xffff, 0xffff, 0xffff, 0, 0xffff, 0, 0}};
    READ(.format = VK_ASTC_6X5, .width = 5, .height = 3, .layers = 2, .levels = {BYTES_OF(blocks)});
    if (!HAS_ASTC) {
        assert_fails(pc_bitmap_expand(&allocator, &bitmap, &err), PC_ERROR_UNSUPPORTED, "ASTC 6x5");
        return;
    }
    assert_ok(pc_bitmap_expand(&allocator, &bitmap, &err));
    assert_bytes(pixel(14), 255, 0, 0, 255);
    assert_bytes(pixel(15), 0, 255, 0, 0);
}

TEST(signed_channels_move_to_where_a_normal_map_has_them) {
    const uint8_t one_and_zero[16] = {127, 0x81, [8] = 0, 0x81};
    READ(.format = VK_BC5_SIGNED, .width = 1, .height = 1, .levels = {BYTES_OF(one_and_zero)});
    assert_ok(pc_bitmap_expand(&allocator, &bitmap, &err));
    assert_bytes(pixel(0), 255, 128, 0, 255);
}

// ETC1's tables 0 and 1 are -8, -2, 2, 8 and -17, -5, 5, 17. Five bits of 8 and 16 are 66 and 132.
TEST(etc1s_is_decoded_with_its_second_slice) {
    read_file(write_etc1s(0));
    assert_bytes(pixel(0), 247, 58, 0, 255);
    assert_bytes(pixel(3), 255, 74, 8, 255);
    assert_bytes(pixel(5), 0, 127, 250, 255);
    assert_bytes(pixel(4 * 8 + 2), 5, 137, 255, 255);
    assert_bytes(pixel(63), 17, 149, 255, 255);
    read_file(write_etc1s(ETC1S_ALPHA));
    assert_bytes(pixel(0), 247, 58, 0, 58);
    read_file(write_etc1s(ETC1S_GREEN));
    assert_bytes(pixel(0), 247, 58, 0, 255);
    assert_bytes(pixel(63), 17, 149, 0, 255);
}

TEST(a_files_levels_are_kept_and_its_tail_is_built) {
    const uint8_t top[4 * 4] = {0}, second[2 * 2] = {100, 100, 200, 200};
    READ(.format = VK_R8, .width = 4, .height = 4, .levels = {BYTES_OF(top), BYTES_OF(second)});
    pc_bitmap view = pc_bitmap_borrow(&bitmap, 0);
    assert_ok(pc_bitmap_prepare(&allocator, &view, 0, &err));
    require(view.level_count == 3 && !view.borrowed);
    assert_bytes(*(const pc_rgba8 *)view.levels[1], 100, 0, 0, 255);
    assert_bytes(*(const pc_rgba8 *)view.levels[2], 150, 0, 0, 255);
    pc_bitmap_release(&allocator, &view);
}

static pc_block_format blocks_after_preparing(uint32_t families, float cutoff) {
    pc_bitmap view = pc_bitmap_borrow(&bitmap, 0);
    view.cutoff = cutoff;
    assert_ok(pc_bitmap_prepare(&allocator, &view, families, &err));
    pc_block_format blocks = view.blocks;
    pc_bitmap_release(&allocator, &view);
    return blocks;
}

TEST(blocks_stay_blocks_where_a_device_can_use_them) {
    const uint8_t top[4 * 16] = {0}, second[16] = {0};
    READ(.format = VK_BC3, .width = 8, .height = 8, .levels = {BYTES_OF(top), BYTES_OF(second)});
    assert_int_equal(blocks_after_preparing(PC_FAMILY_S3TC, 0), PC_BLOCKS_BC3);
    assert_int_equal(blocks_after_preparing(PC_FAMILY_ETC2, 0), PC_BLOCKS_NONE);
    assert_int_equal(blocks_after_preparing(PC_FAMILY_S3TC, 0.5f), PC_BLOCKS_NONE);
    READ(.format = VK_BC3, .width = 7, .height = 8, .levels = {BYTES_OF(top), BYTES_OF(second)});
    assert_int_equal(blocks_after_preparing(PC_FAMILY_S3TC, 0), PC_BLOCKS_NONE);
    READ(.format = VK_BC3, .width = 8, .height = 8, .levels = {BYTES_OF(top)});
    assert_int_equal(blocks_after_preparing(PC_FAMILY_S3TC, 0), PC_BLOCKS_NONE);
}

TEST(a_lossless_webp_gives_its_pixels) {
    const pc_rgba8 pixels[3 * 2] = {{1, 2, 3, 255}, {250, 0, 9, 128}, {7, 7, 7, 1},
                                    {0, 0, 0, 9},   {4, 5, 6, 7},     {9, 8, 7, 6}};
    const test_file file = write_webp(pixels, 3, 2);
    pc_bitmap_release(&allocator, &bitmap);
    assert_ok(pc_webp_read(&allocator, bytes_in(&file), &bitmap, &err));
    require(bitmap.width == 3 && bitmap.height == 2 && bitmap.format == PC_PIXEL_SRGB8);
    assert_memory_equal(bitmap.levels[0], pixels, sizeof pixels);
}

int main(void) {
    allocator = test_allocator(&heap);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bytes_come_in_any_count_and_order),
        cmocka_unit_test(wide_formats_become_floats),
        cmocka_unit_test(every_layer_and_level_survives_each_compression),
        cmocka_unit_test(orientation_swizzle_and_premultiplying_are_undone),
        cmocka_unit_test(blocks_are_kept_unless_they_must_be_turned),
        cmocka_unit_test(each_layer_of_astc_is_decoded),
        cmocka_unit_test(signed_channels_move_to_where_a_normal_map_has_them),
        cmocka_unit_test(etc1s_is_decoded_with_its_second_slice),
        cmocka_unit_test(a_files_levels_are_kept_and_its_tail_is_built),
        cmocka_unit_test(blocks_stay_blocks_where_a_device_can_use_them),
        cmocka_unit_test(a_lossless_webp_gives_its_pixels),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    pc_bitmap_release(&allocator, &bitmap);
    return failures || heap.live_blocks;
}
