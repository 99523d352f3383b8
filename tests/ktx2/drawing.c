// KTX2 files as textures and environments, and our decoders against the driver's.
#include "frame/texture.h"
#include "support/scene_text.h"
#include "support/stage.h"
#include "writer.h"

#include <math.h>

static uint32_t families(void) { return pc_device_capabilities(stage.engine->device)->block_families; }

static pc_node show(pc_texture texture, pc_alpha_mode alpha_mode) {
    pc_material_desc material = unlit(1, 1, 1);
    material.alpha_mode = alpha_mode;
    material.base_color_map.texture = texture;
    material.base_color_map.sampling.magnify = material.base_color_map.sampling.minify = PC_FILTER_NEAREST;
    material.base_color_map.sampling.anisotropy = 1;
    return add_square(material);
}

enum { SIDE = 256, PIXELS = SIDE * SIDE };

static void draw_large(pc_bitmap *bitmap, pc_alpha_mode alpha_mode, pc_rgba *out) {
    pc_texture texture, target;
    pc_bitmap view = pc_bitmap_borrow(bitmap, 0);
    assert_ok(pc_texture_from_bitmap(stage.engine, &view, &texture, &err));
    assert_int_equal(pc_texture_find(stage.engine, texture, NULL)->blocks, bitmap->blocks);
    pc_node square = show(texture, alpha_mode);
    assert_ok(pc_texture_create_target(stage.engine, SIDE, SIDE, PC_PIXEL_FLOAT, &target, &err));
    assert_ok(pc_scene_draw(stage.engine, stage.scene, &stage.view, target, &err));
    assert_ok(pc_texture_read(stage.engine, target, out, PIXELS * sizeof *out, &err));
    pc_node_destroy(stage.engine, square);
    pc_texture_destroy(stage.engine, target);
    pc_texture_destroy(stage.engine, texture);
}

// ASTC blocks for light, which most random ones are, give an error colour that decoders need not agree on. So these
// have a grid of 4x4 weights, one subset and RGBA ends. Half of BC7's modes are rare unless they are chosen.
static void choose_modes(pc_block_format format, uint8_t *block, size_t size) {
    for (size_t i = 0; i < size / 16; i++, block += 16)
        if (format == PC_BLOCKS_BC7) {
            block[0] = (uint8_t)((block[0] | 1) << i % 8);
        } else if (format >= PC_BLOCKS_ASTC_4X4) {
            block[0] = 0x42;
            block[1] = 0x80;
            block[2] |= 1;
        }
}

static void compare_with_driver(pc_block_format format, pc_pixel_format pixels, pc_alpha_mode alpha_mode) {
    static uint8_t blocks[PIXELS];
    static pc_rgba drivers[PIXELS], ours[PIXELS];
    const pc_block_info *info = pc_block_describe(format);
    fill_randomly(blocks, sizeof blocks, format);
    choose_modes(format, blocks, sizeof blocks);
    pc_bitmap bitmap = {SIDE, SIDE, pixels, format, 1, 1, {blocks}, .borrowed = true};
    draw_large(&bitmap, alpha_mode, drivers);
    assert_ok(pc_bitmap_expand(&stage.engine->context.allocator, &bitmap, &err));
    draw_large(&bitmap, alpha_mode, ours);
    pc_bitmap_release(&stage.engine->context.allocator, &bitmap);
    // Only ETC2 and BC7 say how to round. A step of sRGB near white is 2.3 steps of light.
    const bool is_exact = format == PC_BLOCKS_BC7 || format == PC_BLOCKS_ETC2 || format == PC_BLOCKS_ETC2_CUT_OUT;
    const float steps = (is_exact ? 0.4f : 2.2f) * (pixels == PC_PIXEL_SRGB8 ? 2.3f : 1);
    for (size_t i = 0; i < 4 * (size_t)PIXELS; i++) {
        if (alpha_mode == PC_ALPHA_BLEND && i % 4 != 3) continue;
        float theirs = ((const float *)drivers)[i], mine = ((const float *)ours)[i];
        if (!(fabsf(mine - theirs) <= (pixels == PC_PIXEL_FLOAT ? fabsf(theirs) / 400 + 1e-4f : steps / 255)))
            fail_test("%s at %zu, %zu, channel %zu: we give %g and the driver %g", info->name, i / 4 % SIDE,
                      i / 4 / SIDE, i % 4, mine, theirs);
    }
}

TEST(random_blocks_decode_as_the_driver_samples_them) {
    if (!families()) skip();
    for (pc_block_format format = PC_BLOCKS_BC1; format < PC_BLOCK_FORMAT_COUNT; format++) {
        const pc_block_info *info = pc_block_describe(format);
        if (!(info->family & families()) || (info->family == PC_FAMILY_ASTC && !HAS_ASTC)) continue;
        compare_with_driver(format, info->content == PC_HOLDS_LIGHT ? PC_PIXEL_FLOAT : PC_PIXEL_RGBA8, PC_ALPHA_OPAQUE);
        if (info->content == PC_HOLDS_COLOR && format <= PC_BLOCKS_ASTC_4X4) {
            compare_with_driver(format, PC_PIXEL_RGBA8, PC_ALPHA_BLEND);
            compare_with_driver(format, PC_PIXEL_SRGB8, PC_ALPHA_OPAQUE);
        }
    }
}

static test_path save(const char *name, ktx2_desc desc) {
    const test_file file = write_ktx2(desc);
    return write_scratch_file(name, file.data, file.size);
}

// Two layers of BC1, 32 by 8: red and then blue. The smaller levels of both are green.
static test_path save_layers(void) {
    uint16_t top[2][16][4] = {0}, smaller[2 * 8][4] = {0};
    for (int i = 0; i < 16; i++) top[0][i][0] = 0xf800, top[1][i][0] = 0x001f, smaller[i][0] = 0x07e0;
    const uint8_t *green = (const uint8_t *)smaller;
    return save("layers.ktx2", (ktx2_desc){VK_BC1, 32, 8, .layers = 2,
                                           .levels = {BYTES_OF(top), {green, 64}, {green, 32}, {green, 16}}});
}

static pc_texture texture_from_layer(pc_engine *engine, uint32_t layer) {
    pc_texture_desc desc = pc_texture_defaults();
    pc_texture texture;
    desc.layer = layer;
    assert_ok(pc_image_load(engine, save_layers().text, NULL, &desc.image, &err));
    assert_ok(pc_texture_create(engine, &desc, &texture, &err));
    pc_image_destroy(engine, desc.image);
    return texture;
}

TEST(a_texture_keeps_an_images_blocks_and_levels) {
    pc_texture texture = texture_from_layer(stage.engine, 1);
    assert_int_equal(pc_texture_find(stage.engine, texture, NULL)->blocks,
                     families() & PC_FAMILY_S3TC ? PC_BLOCKS_BC1 : PC_BLOCKS_NONE);
    pc_node square = show(texture, PC_ALPHA_OPAQUE);
    draw();
    assert_rgba(pixel_at(0, 0), 0, 0, 1, 1, 0.01f);
    place(square, (pc_vec3){0, 0, 0}, (pc_vec3){0.25f, 0.25f, 1});
    draw();
    assert_rgba(pixel_at(0, 0), 0, 1, 0, 1, 0.01f);
}

static void check_red(pc_texture texture) {
    show(texture, PC_ALPHA_OPAQUE);
    draw();
    assert_rgba(pixel_at(0, 0), 1, 0, 0, 1, 0.01f);
}

static void check_decoded(void) {
    pc_texture texture = texture_from_layer(stage.engine, 0);
    assert_int_equal(pc_texture_find(stage.engine, texture, NULL)->blocks, PC_BLOCKS_NONE);
    check_red(texture);
}

static void check_rebuilt(void) {
    pc_texture texture = texture_from_layer(stage.engine, 0);
    assert_ok(pc_device_rebuild(stage.engine->device, &err));
    check_red(texture);
}

TEST(blocks_are_decoded_for_a_device_without_them) { on_device_with(PC_WITHOUT_BLOCKS, check_decoded); }
TEST(blocks_come_back_after_a_lost_context) { on_device_with(PC_KEEP_COPIES, check_rebuilt); }

TEST(layers_and_levels_can_be_read) {
    pc_image image;
    pc_image_info info;
    pc_pixels pixels;
    assert_ok(pc_image_load(stage.engine, save_layers().text, NULL, &image, &err));
    assert_ok(pc_image_describe(stage.engine, image, &info, &err));
    require(info.width == 32 && info.height == 8 && info.layer_count == 2 && info.level_count == 4 && !info.is_cube);
    assert_ok(pc_image_level(stage.engine, image, 1, 0, &pixels, &err));
    assert_bytes(*(const pc_rgba8 *)pixels.data, 0, 0, 255, 255);
    assert_ok(pc_image_level(stage.engine, image, 1, 3, &pixels, &err));
    require(pixels.width == 4 && pixels.height == 1);
    assert_bytes(*(const pc_rgba8 *)pixels.data, 0, 255, 0, 255);
    assert_fails(pc_image_level(stage.engine, image, 2, 0, &pixels, &err), PC_ERROR_ARGUMENT, "layer");
}

TEST(borrowed_floats_are_not_spoilt) {
    static const pc_rgba light = {2, 3, 4, 1}; // In memory that cannot be written.
    pc_bitmap bitmap = {1, 1, PC_PIXEL_FLOAT, PC_BLOCKS_NONE, 1, 1, {(void *)&light}, .borrowed = true};
    pc_texture texture;
    assert_ok(pc_texture_from_bitmap(stage.engine, &bitmap, &texture, &err));
    show(texture, PC_ALPHA_OPAQUE);
    draw();
    assert_rgba(pixel_at(0, 0), 2, 3, 4, 1, 0.01f);
}

TEST(a_cube_map_is_an_environment) {
    const float faces[6][3] = {[0] = {5, 0, 0}, [5] = {0, 2, 3}};
    const test_path path =
        save("cube.ktx2", (ktx2_desc){VK_RGB32F, 1, 1, .is_cube = true, .levels = {BYTES_OF(faces)}});
    assert_ok(pc_environment_load(stage.engine, path.text, NULL, &stage.view.environment, &err));
    stage.view.environment_intensity = 1;
    stage.view.background = PC_BACKGROUND_ENVIRONMENT;
    stage.view.camera.projection = PC_PROJECTION_PERSPECTIVE;
    draw();
    assert_rgba(pixel_at(0, 0), 0, 2, 3, 1, 0.05f);
}

TEST(a_scene_file_chooses_a_layer) {
    static const char text[] =
        "{\"version\": 1, \"kind\": \"3d\", \"textures\": {\"t\": {\"file\": \"layers.ktx2\", \"layer\": 1}},"
        "\"view\": {\"width\": 128, \"height\": 128, \"tonemap\": \"none\", \"plain\": true},"
        "\"materials\": {\"m\": {\"lighting\": \"unlit\", \"base_color_map\": {\"texture\": \"t\"}}},"
        "\"shapes\": {\"box\": {\"kind\": \"box\"}}, \"nodes\": [{\"shape\": \"box\", \"material\": \"m\"}]}";
    save_layers();
    const pc_scene_file file = load_scene_text(stage.engine, text);
    pc_image image;
    pc_pixels pixels;
    assert_ok(pc_scene_file_render(stage.engine, file, &image, &err)
              && pc_image_pixels(stage.engine, image, &pixels, &err));
    const pc_rgba8 middle = ((const pc_rgba8 *)pixels.data)[64 * 128 + 64];
    require(middle.r == 0 && middle.b > 200);
    pc_scene_file_destroy(stage.engine, file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(random_blocks_decode_as_the_driver_samples_them),
        STAGE_TEST(a_texture_keeps_an_images_blocks_and_levels),
        STAGE_TEST(blocks_are_decoded_for_a_device_without_them),
        STAGE_TEST(blocks_come_back_after_a_lost_context),
        STAGE_TEST(layers_and_levels_can_be_read),
        STAGE_TEST(borrowed_floats_are_not_spoilt),
        STAGE_TEST(a_cube_map_is_an_environment),
        STAGE_TEST(a_scene_file_chooses_a_layer),
    };
    return run_on_stage(tests);
}
