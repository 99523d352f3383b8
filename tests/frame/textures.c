#include "support/stage.h"

#include <math.h>

static pc_node show(pc_texture texture) {
    pc_material_desc material = unlit(1, 1, 1);
    material.base_color_map.texture = texture;
    return add_square(material);
}

static pc_rgba color_of(pc_pixel_format format, const void *texel) {
    pc_node node = show(stage_texture(1, 1, format, texel));
    draw();
    pc_node_destroy(stage.engine, node);
    return pixel_at(0, 0);
}

TEST(each_format_is_read_as_linear_light) {
    const uint8_t bytes[4] = {188, 0, 255, 255};
    const float floats[4] = {40, NAN, INFINITY, 1};
    assert_rgba(color_of(PC_PIXEL_SRGB8, bytes), 0.5029f, 0, 1, 1, 0.002f); // IEC 61966-2-1.
    assert_rgba(color_of(PC_PIXEL_RGBA8, bytes), 188 / 255.0f, 0, 1, 1, 0.002f);
    assert_rgba(color_of(PC_PIXEL_FLOAT, floats), 40, 0, 65504, 1, 0.05f);
}

TEST(a_fine_checker_shrinks_to_half_the_light) {
    pc_pattern checker = pc_pattern_checker((pc_rgba){0, 0, 0, 1}, (pc_rgba){1, 1, 1, 1});
    checker.width = checker.height = 256;
    checker.cells = 128;
    pc_texture texture;
    assert_ok(pc_texture_from_pattern(stage.engine, &checker, &texture, &err));
    place(show(texture), (pc_vec3){0, 0, 0}, (pc_vec3){0.83f, 0.83f, 1});
    draw();
    for (int x = 8; x < 24; x++) assert_rgba(stage.pixels[x][x], 0.5f, 0.5f, 0.5f, 1, 0.01f);
}

TEST(an_update_reaches_every_level) {
    static pc_rgba texels[128 * 128];
    pc_texture_desc desc = pc_texture_defaults();
    desc.pixels = (pc_pixels){128, 128, PC_PIXEL_FLOAT, texels};
    desc.dynamic = true;
    pc_texture texture;
    assert_ok(pc_texture_create(stage.engine, &desc, &texture, &err));
    show(texture);
    for (int frame = 1; frame <= 2; frame++) {
        for (size_t i = 0; i < PC_COUNT_OF(texels); i++) texels[i] = (pc_rgba){frame, 0, 0.5f, 1};
        assert_ok(pc_texture_update(stage.engine, texture, &desc.pixels, &err));
        draw();
        assert_rgba(pixel_at(0, 0), frame, 0, 0.5f, 1, 0.003f);
    }
    desc.pixels.width = 64;
    assert_fails(pc_texture_update(stage.engine, texture, &desc.pixels, &err), PC_ERROR_ARGUMENT, "are 64x128");
}

TEST(a_material_shows_a_view_that_was_drawn_into_a_texture) {
    const pc_pixel_format formats[] = {PC_PIXEL_SRGB8, PC_PIXEL_FLOAT};
    for (int i = 0; i < 2; i++) {
        pc_material_desc glass = unlit(0.2f, 0.5f, 0.8f);
        glass.alpha = 0.5f;
        glass.alpha_mode = PC_ALPHA_BLEND;
        pc_node subject = add_square(glass);
        place(subject, (pc_vec3){-1, 1, 0}, (pc_vec3){1, 1, 1});
        pc_material_desc screen = unlit(1, 1, 1);
        screen.alpha_mode = PC_ALPHA_BLEND;
        pc_texture *target = &screen.base_color_map.texture;
        assert_ok(pc_texture_create_target(stage.engine, 16, 16, formats[i], target, &err));
        assert_ok(pc_scene_draw(stage.engine, stage.scene, &stage.view, *target, &err));
        pc_node_destroy(stage.engine, subject);
        pc_node monitor = add_square(screen);
        draw();
        assert_rgba(pixel_at(-0.5f, 0.5f), 0.2f, 0.5f, 0.8f, 0.5f, 0.012f); // Premultiplied bytes have half the steps.
        assert_rgba(pixel_at(-0.5f, -0.5f), 0, 0, 0, 0, 0);
        // A screen may be in the picture that it shows.
        assert_ok(pc_scene_draw(stage.engine, stage.scene, &stage.view, *target, &err));
        pc_node_destroy(stage.engine, monitor);
    }
}

TEST(bad_textures_are_refused) {
    pc_texture texture;
    pc_texture_desc desc = pc_texture_defaults();
    assert_fails(pc_texture_create(stage.engine, &desc, &texture, &err), PC_ERROR_ARGUMENT, "has no pixels");
    assert_fails(pc_texture_create(stage.engine, &(pc_texture_desc){0}, &texture, &err), PC_ERROR_ARGUMENT,
                 "pc_texture_defaults");
    assert_fails(pc_texture_create_target(stage.engine, 1 << 20, 4, PC_PIXEL_SRGB8, &texture, &err), PC_ERROR_ARGUMENT,
                 "each side");
    assert_int_equal(texture.generation, 0);
    assert_fails(pc_texture_read(stage.engine, stage.target, stage.pixels, 4, &err), PC_ERROR_ARGUMENT, "room for 4");
    read_target(stage.target);
    assert_rgba(pixel_at(0, 0), 0, 0, 0, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(each_format_is_read_as_linear_light),
        STAGE_TEST(a_fine_checker_shrinks_to_half_the_light),
        STAGE_TEST(an_update_reaches_every_level),
        STAGE_TEST(a_material_shows_a_view_that_was_drawn_into_a_texture),
        STAGE_TEST(bad_textures_are_refused),
    };
    return run_on_stage(tests);
}
