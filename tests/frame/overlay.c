#include "effects.h"

#include <math.h>
#include <string.h>

static bool try_overlay(const pc_overlay_item *items, uint32_t count, float scale, pc_error *err) {
    pc_overlay_desc overlay = pc_overlay_defaults();
    overlay.target = stage.target;
    overlay.items = items;
    overlay.item_count = count;
    overlay.scale = scale;
    pc_frame_begin(stage.engine);
    return pc_frame_add_view(stage.engine, stage.scene, &stage.view, stage.target, err)
           && pc_frame_add_overlay(stage.engine, &overlay, err) && pc_frame_end(stage.engine, err);
}

static void show(const pc_overlay_item *items, uint32_t count, float scale) {
    assert_ok(try_overlay(items, count, scale, &err));
    read_target(stage.target);
}

static pc_overlay_item rectangle(pc_anchor anchor, float width, float height) {
    pc_overlay_item item = pc_overlay_item_defaults();
    item.anchor = anchor;
    item.size = (pc_vec2){width, height};
    return item;
}

static pc_overlay_item label(const char *text, float size) {
    pc_overlay_item item = pc_overlay_item_defaults();
    item.text = text;
    item.text_size = size;
    return item;
}

static double covered_in(int left, int top, int width, int height) {
    double sum = 0;
    for (int y = top; y < top + height; y++)
        for (int x = left; x < left + width; x++) sum += stage.pixels[y][x].a;
    return sum;
}

static double covered(void) { return covered_in(0, 0, STAGE_SIDE, STAGE_SIDE); }

TEST(anchors_and_offsets_place_an_item_on_whole_pixels) {
    for (int anchor = PC_ANCHOR_TOP_LEFT; anchor <= PC_ANCHOR_BOTTOM_RIGHT; anchor++) {
        pc_overlay_item item = rectangle(anchor, 6, 4);
        show(&item, 1, 1);
        assert_near(covered_in(anchor % 3 * 13, anchor / 3 * 14, 6, 4), 24, 0);
        assert_near(covered(), 24, 0);
    }
    pc_overlay_item item = rectangle(PC_ANCHOR_BOTTOM_RIGHT, 3, 2);
    item.offset = (pc_vec2){-1.1f, -4};
    show(&item, 1, 2);
    assert_near(covered_in(24, 20, 6, 4), 24, 0);
    assert_near(covered(), 24, 0);
}

TEST(round_corners_make_a_disc) {
    pc_overlay_item item = rectangle(PC_ANCHOR_CENTER, 20, 20);
    item.corner_radius = 100;
    show(&item, 1, 1);
    assert_near(covered(), 100 * M_PI, 1.5);
    assert_near(stage.pixels[6][6].a, 0, 0);
}

TEST(it_comes_after_exposure_and_tone_mapping) {
    add_square(unlit(1, 0, 0));
    stage.view.tonemap = PC_TONEMAP_ACES;
    stage.view.exposure = 3;
    pc_overlay_item item = rectangle(PC_ANCHOR_TOP_LEFT, 4, 4);
    item.color = (pc_rgba){0.25f, 0.5f, 1, 1};
    show(&item, 1, 1);
    assert_rgba(stage.pixels[0][0], 0.25f, 0.5f, 1, 1, 0.001f);
    assert_true(stage.pixels[4][4].r > 0.9f);
}

TEST(a_picture_has_its_own_size_and_stands_upright) {
    static const uint8_t red_over_green[] = {255, 0, 0, 255, 0, 255, 0, 255};
    pc_overlay_item item = pc_overlay_item_defaults();
    item.texture = stage_texture(1, 2, PC_PIXEL_SRGB8, red_over_green);
    item.filter = PC_FILTER_NEAREST;
    show(&item, 1, 4);
    assert_near(covered(), 32, 0.01);
    assert_rgba(stage.pixels[3][3], 1, 0, 0, 1, 0.001f);
    assert_rgba(stage.pixels[4][0], 0, 1, 0, 1, 0.001f);
}

// In DejaVu Sans an L is a stem of 202 by 1493 units and a foot of 727 by 170, of 2048 to the em.
TEST(a_label_has_the_ink_of_its_outline) {
    const double size = 20, ink = (202 * 1493 + 727 * 170) * pow(size / 2048, 2);
    pc_overlay_item item = label("L", (float)size);
    show(&item, 1, 1);
    assert_near(covered(), ink, 0.02 * ink);
    int baseline = (int)lround(1901 * size / 2048);
    assert_near(stage.pixels[baseline - 1][8].a, 1, 0.01); // The foot is crisp, and at the bottom.
    assert_near(covered_in(0, baseline, STAGE_SIDE, STAGE_SIDE - baseline), 0, 0.01);
    assert_near(covered_in(6, 0, 10, baseline - 2), 0, 0.01);

    item.size = (pc_vec2){STAGE_SIDE, STAGE_SIDE};
    item.align = PC_ALIGN_RIGHT;
    show(&item, 1, 1);
    assert_near(covered_in(20, 6, 12, 18), ink, 0.02 * ink);
}

TEST(mixed_items_are_one_draw_and_a_steady_frame_allocates_nothing) {
    const pc_overlay_item items[] = {rectangle(PC_ANCHOR_TOP, 9, 9), label("Rain", 9), rectangle(PC_ANCHOR_LEFT, 9, 9),
                                     label("mm/h", 13.5f)};
    for (int frame = 0; frame < 4; frame++) show(items, PC_COUNT_OF(items), 1);
    long requests = stage.heap.requests;
    show(items, PC_COUNT_OF(items), 1);
    assert_int_equal(stage.heap.requests, requests);
    pc_frame_stats stats = pc_frame_get_stats(stage.engine);
    assert_string_equal(stats.passes[stats.pass_count - 1].name, "overlay");
    assert_int_equal(stats.passes[stats.pass_count - 1].draws, 1);
}

TEST(order_holds_across_batches) {
    pc_overlay_item items[200];
    for (int i = 0; i < 200; i++) {
        items[i] = rectangle(PC_ANCHOR_TOP_LEFT, (float)(200 - i), 1);
        items[i].color.r = (float)i;
    }
    show(items, PC_COUNT_OF(items), 1);
    for (int x = 0; x < STAGE_SIDE; x++) assert_near(stage.pixels[0][x].r, 199 - x, 0);
}

TEST(bad_items_are_named) {
    pc_overlay_item items[] = {label("fine", 10), label("huge", NAN)};
    assert_fails(try_overlay(items, 2, 1, &err), PC_ERROR_ARGUMENT, "overlay item 1: text_size");
    items[1] = (pc_overlay_item){0};
    assert_fails(try_overlay(items, 2, 1, &err), PC_ERROR_ARGUMENT, "pc_overlay_item_defaults");
    items[0].font = (pc_font){7, 7};
    assert_fails(try_overlay(items, 1, 1, &err), PC_ERROR_HANDLE, "font 7");
    assert_fails(try_overlay(items, 1, 0, &err), PC_ERROR_ARGUMENT, "scale");
    assert_fails(try_overlay(NULL, 1, 1, &err), PC_ERROR_ARGUMENT, "has none");
}

int run_overlay_tests(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(anchors_and_offsets_place_an_item_on_whole_pixels),
        STAGE_TEST(round_corners_make_a_disc),
        STAGE_TEST(it_comes_after_exposure_and_tone_mapping),
        STAGE_TEST(a_picture_has_its_own_size_and_stands_upright),
        STAGE_TEST(a_label_has_the_ink_of_its_outline),
        STAGE_TEST(mixed_items_are_one_draw_and_a_steady_frame_allocates_nothing),
        STAGE_TEST(order_holds_across_batches),
        STAGE_TEST(bad_items_are_named),
    };
    return run_on_stage(tests);
}
