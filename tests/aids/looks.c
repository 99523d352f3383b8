// Grading, the vignette, aberration, grain and dithering.
#include "slow_device.h"

#include <math.h>
#include <string.h>

#define LOOKS stage.view.post

static float luminance(pc_rgba c) { return 0.2126f * c.r + 0.7152f * c.g + 0.0722f * c.b; }

static pc_rgba graded(pc_rgb color) {
    pc_node patch = add_patch(color, 0, 0, 0, 2);
    draw();
    pc_node_destroy(stage.engine, patch);
    return pixel_at(0, 0);
}

TEST(balance_turns_the_hue_of_grey_and_keeps_its_luminance) {
    LOOKS.grading.warmth = 1;
    LOOKS.grading.tint = 0.5f;
    pc_rgba seen = graded((pc_rgb){0.5f, 0.5f, 0.5f});
    assert_near(seen.r / seen.b, 2, 0.01);
    assert_near(sqrtf(seen.r * seen.b) / seen.g, M_SQRT2, 0.01);
    assert_near(luminance(seen), 0.5, 0.002);
    stage.view.plain = true;
    assert_rgba(graded((pc_rgb){0.5f, 0.5f, 0.5f}), 0.5f, 0.5f, 0.5f, 1, 0);
}

TEST(saturation_contrast_gain_and_lift) {
    const pc_grading neutral = LOOKS.grading;
    LOOKS.grading.saturation = 0;
    assert_rgba(graded((pc_rgb){0, 1, 0}), 0.7152f, 0.7152f, 0.7152f, 1, 0.002f);
    LOOKS.grading = neutral;
    LOOKS.grading.contrast = 2;
    assert_rgba(graded((pc_rgb){0.09f, 0.18f, 0.36f}), 0.045f, 0.18f, 0.72f, 1, 0.002f);
    LOOKS.grading = neutral;
    LOOKS.grading.gain = (pc_rgb){2, 2, 2};
    LOOKS.grading.lift = (pc_rgb){0.1f, 0.1f, 0.1f};
    assert_rgba(graded((pc_rgb){0, 0.25f, 0.5f}), 0.1f, 0.55f, 1, 1, 0.002f);
}

TEST(a_table_that_rotates_the_channels_does_so) {
    enum { SIDE = 6, STEP = 255 / (SIDE - 1) };
    uint8_t texels[SIDE][SIDE * SIDE][4];
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE * SIDE; x++)
            memcpy(texels[y][x], (uint8_t[]){y * STEP, x / SIDE * STEP, x % SIDE * STEP, 255}, 4);
    LOOKS.grading.table = stage_texture(SIDE * SIDE, SIDE, PC_PIXEL_RGBA8, texels);
    assert_rgba(graded((pc_rgb){0.9f, 0.05f, 0.4f}), 0.05f, 0.4f, 0.9f, 1, 0.006f);
    LOOKS.grading.table = stage_texture(SIDE * SIDE, SIDE, PC_PIXEL_SRGB8, texels); // Mixed in linear light.
    assert_rgba(graded((pc_rgb){0.9f, 0.05f, 0.4f}), 0.05f, 0.4f, 0.9f, 1, 0.03f);
    LOOKS.grading.table = stage_texture(SIDE, SIDE, PC_PIXEL_RGBA8, texels);
    assert_fails(pc_scene_draw(stage.engine, stage.scene, &stage.view, stage.target, &err), PC_ERROR_ARGUMENT,
                 "6 by 6");
}

TEST(a_vignette_takes_its_share_from_the_corners) {
    LOOKS.vignette = 0.6f;
    assert_near(graded((pc_rgb){1, 1, 1}).r, 1, 0.001);
    assert_near(stage.pixels[0][0].r, 0.4, 0.01);
    assert_near(stage.pixels[STAGE_SIDE - 1][STAGE_SIDE - 1].r, 0.4, 0.01);
}

TEST(aberration_magnifies_red_and_shrinks_blue) {
    add_patch((pc_rgb){0, 0, 0}, 0, 0, -1, 2);
    add_patch((pc_rgb){1, 1, 1}, 0, 0, 0, 0.75f);
    LOOKS.aberration = 0.1f;
    draw();
    pc_rgb width = {0, 0, 0};
    for (const pc_rgba *p = stage.pixels[STAGE_MIDDLE]; p < stage.pixels[STAGE_MIDDLE] + STAGE_SIDE; p++)
        width = (pc_rgb){width.r + p->r, width.g + p->g, width.b + p->b};
    assert_near(width.r / width.g, 1.1, 0.01);
    assert_near(width.b / width.g, 0.9, 0.01);
}

typedef struct spread {
    double mean, deviation;
} spread;

static spread spread_of(const uint8_t *bytes) {
    const int count = STAGE_SIDE * STAGE_SIDE;
    double sum = 0, squares = 0;
    for (const uint8_t *p = bytes; p < bytes + (size_t)4 * count; p += 4) sum += *p, squares += *p * *p;
    return (spread){sum / count, sqrt(squares / count - sum * sum / count / count)};
}

static void fill_with_level(float level) {
    float linear = powf((level / 255 + 0.055f) / 1.055f, 2.4f);
    add_patch((pc_rgb){linear, linear, linear}, 0, 0, 0, 2);
}

TEST(grain_has_its_deviation_and_depends_on_time_alone) {
    const size_t size = (size_t)4 * STAGE_SIDE * STAGE_SIDE;
    fill_with_level(128);
    LOOKS.grain = 0.05f;
    const uint8_t *first = render_still();
    assert_near(spread_of(first).mean, 128, 1.2);
    assert_near(spread_of(first).deviation, 0.05 * 255, 0.8);
    assert_memory_equal(first, render_still(), size);
    stage.view.time = 0.5;
    assert_memory_not_equal(first, render_still(), size);
}

TEST(dithering_shows_a_level_between_two_steps) {
    fill_with_level(100.3f);
    assert_near(spread_of(render_still()).mean, 100, 0);
    LOOKS.dither = true;
    assert_near(spread_of(render_still()).mean, 100.3, 0.1);
}

TEST(the_side_view_shares_the_chain) {
    pc_side_desc world = pc_side_defaults();
    world.ground.present = false;
    world.sky = (pc_rgb){0, 8, 0};
    pc_side_view_desc view = pc_side_view_defaults();
    view.width = view.height = STAGE_SIDE;
    view.tonemap = PC_TONEMAP_NONE;
    view.post.grading.saturation = 0;
    view.post.auto_exposure.enabled = true;
    pc_side side;
    pc_image still;
    pc_pixels pixels;
    float stops;
    assert_ok(pc_side_create(stage.engine, &world, &side, &err));
    assert_ok(pc_side_render(stage.engine, side, &view, &still, &err)
              && pc_image_pixels(stage.engine, still, &pixels, &err));
    assert_near(spread_of(pixels.data).mean, 188, 1); // Half of white.
    assert_ok(pc_side_auto_exposure(stage.engine, side, &stops, &err));
    assert_near(stops, log2(0.5 / (8 * 0.7152)), 0.01);
    for (int frame = 0; frame < 2; frame++) {
        assert_ok(pc_side_draw(stage.engine, side, &view, stage.target, &err));
        read_target(stage.target);
    }
    assert_rgba(pixel_at(0, 0), 0.5f, 0.5f, 0.5f, 1, 0.005f);

    pc_frame_begin(stage.engine); // The scene may go before its frame has ended.
    assert_ok(pc_frame_add_side_view(stage.engine, side, &view, stage.target, &err));
    pc_side_destroy(stage.engine, side);
    assert_ok(pc_frame_end(stage.engine, &err));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(balance_turns_the_hue_of_grey_and_keeps_its_luminance),
        STAGE_TEST(saturation_contrast_gain_and_lift),
        STAGE_TEST(a_table_that_rotates_the_channels_does_so),
        STAGE_TEST(a_vignette_takes_its_share_from_the_corners),
        STAGE_TEST(aberration_magnifies_red_and_shrinks_blue),
        STAGE_TEST(grain_has_its_deviation_and_depends_on_time_alone),
        STAGE_TEST(dithering_shows_a_level_between_two_steps),
        STAGE_TEST(the_side_view_shares_the_chain),
    };
    return run_on_stage(tests);
}
