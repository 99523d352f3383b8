#include "effects.h"

#include "frame/post.h"

#include <math.h>
#include <stdlib.h>

typedef struct picture {
    int width, height;
    pc_rgba *pixels; // The caller frees them.
} picture;

// The post chain on a black frame with a square of white light in it.
static picture bloom_around(int width, int height, pc_rect source, float light, float share) {
    pc_engine *engine = stage.engine;
    pc_texture frame, target;
    assert_ok(pc_texture_create_target(engine, width, height, PC_PIXEL_FLOAT, &target, &err));
    pc_frame_begin(engine);
    assert_ok(pc_frame_add_target(engine, "frame", width, height, PC_PIXEL_FLOAT, &frame, &err));
    pc_quad_desc quad = pc_quad_defaults();
    quad.min = (pc_vec2){(float)source.x / width, (float)source.y / height};
    quad.max = (pc_vec2){(float)(source.x + source.width) / width, (float)(source.y + source.height) / height};
    quad.color = (pc_rgba){light, light, light, 1};
    const pc_pass_desc pass = {PC_STAMP, "source", frame, true, {0, 0, 0, 1}, &quad, 1};
    const pc_post_settings settings = {.tonemap = PC_TONEMAP_NONE, .bloom = share};
    pc_resource input, output;
    assert_ok(pc_frame_add_pass(engine, &pass, &err) && pc_texture_for_reading(engine, frame, &input, &err)
              && pc_texture_for_drawing(engine, target, &output, &err)
              && pc_post_add_live(engine, &settings, false, input, output, &err) && pc_frame_end(engine, &err));
    size_t size = sizeof(pc_rgba) * width * height;
    picture result = {width, height, malloc(size)};
    assert_ok(pc_texture_read(engine, target, result.pixels, size, &err));
    pc_texture_destroy(engine, target);
    return result;
}

static double at(picture p, int x, int y) { return p.pixels[y * p.width + x].g; }

static double total(picture p) {
    double sum = 0;
    for (int i = 0; i < p.width * p.height; i++) sum += p.pixels[i].g;
    return sum;
}

TEST(even_light_is_left_alone) {
    picture p = bloom_around(101, 67, (pc_rect){0, 0, 101, 67}, 0.25f, 0.5f);
    for (int i = 0; i < p.width * p.height; i++) assert_near(p.pixels[i].g, 0.25, 0.001);
    free(p.pixels);
}

// The size is odd, and the source crosses a whole texel of the coarsest level.
TEST(a_tiny_moving_source_keeps_its_light_and_its_halo) {
    for (int step = 0; step < 7; step++) {
        int x = 120 + 5 * step, y = 120 + step;
        picture p = bloom_around(277, 251, (pc_rect){x, y, 1, 1}, 2000, 0.1f);
        assert_near(total(p) - at(p, x, y), 200, 3); // 16-bit floats may round down at each level.
        assert_near(at(p, x, y), 1800, 2);
        double ring = at(p, x + 20, y) + at(p, x - 20, y) + at(p, x, y + 20) + at(p, x, y - 20);
        double diagonal = at(p, x + 14, y + 14) + at(p, x - 14, y + 14) + at(p, x + 14, y - 14) + at(p, x - 14, y - 14);
        assert_near(diagonal / ring, 1, 0.15);
        // It only ever fades, with no flat blocks, and reaches far.
        for (int r = 6; r < 70; r++) assert_true(at(p, x + r + 1, y) < at(p, x + r, y));
        free(p.pixels);
    }
}

TEST(it_looks_the_same_at_any_size) {
    picture small = bloom_around(256, 256, (pc_rect){124, 124, 8, 8}, 100, 0.1f);
    picture large = bloom_around(448, 448, (pc_rect){217, 217, 14, 14}, 100, 0.1f);
    for (int r = 32; r <= 64; r += 16) assert_near(at(large, 224 + r * 7 / 4, 224) / at(small, 128 + r, 128), 1, 0.25);
    free(small.pixels);
    free(large.pixels);
}

TEST(none_costs_nothing_and_changes_nothing) {
    picture p = bloom_around(32, 32, (pc_rect){9, 9, 1, 1}, 2000, 0);
    assert_near(total(p), 2000, 0);
    assert_int_equal(count_passes("bloom"), 0);
    free(p.pixels);
}

static void add_lamp(void) {
    pc_material_desc material = physical(0, 0, 1);
    material.emissive = (pc_rgb){200, 200, 200};
    place(add_square(material), (pc_vec3){0}, (pc_vec3){0.125f, 0.125f, 1});
    stage.view.bloom = pc_view_defaults().bloom;
}

TEST(a_view_glows_over_its_background_unless_it_is_plain) {
    const int beside = 4 * (STAGE_MIDDLE * STAGE_SIDE + STAGE_MIDDLE + 6);
    add_lamp();
    stage.view.background = PC_BACKGROUND_COLOR;
    stage.view.background_color = (pc_rgb){0, 0, 0};
    draw();
    float live = stage.pixels[STAGE_MIDDLE][STAGE_MIDDLE + 6].g;
    assert_true(live > 0.02f);
    assert_near(render_still()[beside], 255 * (1.055 * pow(live, 1 / 2.4) - 0.055), 3);
    stage.view.plain = true;
    assert_int_equal(render_still()[beside], 0);
    assert_int_equal(count_passes("bloom"), 0);
    stage.view.bloom = 2;
    assert_fails(pc_scene_draw(stage.engine, stage.scene, &stage.view, stage.target, &err), PC_ERROR_ARGUMENT, "bloom");
}

TEST(a_transparent_background_stays_transparent) {
    add_lamp();
    draw();
    assert_rgba(pixel_at(0.3f, 0), 0, 0, 0, 0, 0);
}

int run_bloom_tests(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(even_light_is_left_alone),
        STAGE_TEST(a_tiny_moving_source_keeps_its_light_and_its_halo),
        STAGE_TEST(it_looks_the_same_at_any_size),
        STAGE_TEST(none_costs_nothing_and_changes_nothing),
        STAGE_TEST(a_view_glows_over_its_background_unless_it_is_plain),
        STAGE_TEST(a_transparent_background_stays_transparent),
    };
    return run_on_stage(tests);
}
