// Each kind of element, their order, and the camera.
#include "street.h"

static const uint8_t FOUR_COLOURS[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 0};

static void assert_colour(pc_rgba actual, float r, float g, float b) {
    assert_near(actual.r, r, 0.01);
    assert_near(actual.g, g, 0.01);
    assert_near(actual.b, b, 0.01);
}

TEST(an_edge_covers_its_share_of_a_pixel) {
    add(block(0, 1, 2 + 0.5f / PER_METRE, 2)); // A quarter of a pixel past the grid on each side.
    show();
    assert_near(red(0.99f, 2), 1, 0.01);
    assert_near(red(1.01f, 2), 0.25, 0.01);
    assert_near(red(0, 2.99f), 1, 0.01);
    assert_near(red(0, 3.01f), 0, 0.01);
}

TEST(shapes_cover_their_areas) {
    static const pc_vec2 notched[] = {{0, 0}, {3, 0}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}};
    static const pc_vec2 slope[] = {{0, 0}, {3, 4}};
    pc_element_desc ellipse = block(-5, 1, 4, 2), polygon = block(-2, 1, 1, 1), line = block(3, 1, 1, 1);
    ellipse.kind = PC_ELEMENT_ELLIPSE;
    polygon.kind = PC_ELEMENT_POLYGON, polygon.points = notched, polygon.point_count = 8;
    line.kind = PC_ELEMENT_LINE, line.points = slope, line.point_count = 2;
    line.thickness = 0.02f; // A third of a pixel.
    add(ellipse), add(polygon), add(line);
    show();
    assert_near(red_within(-8, 0, -2.5f, 8), M_PI * 2 * 1, 0.05);
    assert_near(red_within(-2.5f, 0, 2, 8), 7, 0.05);
    assert_near(red(-0.5f, 3), 0, 0);
    assert_near(red_within(2, 0, 8, 8), 5 * 0.02, 0.01);
}

TEST(nearer_and_later_elements_cover_others) {
    street.scene.ground.present = false;
    pc_element_desc near = block(-1, 0, 2, 4), glass = block(0, 0, 4, 4), last = block(1.5f, 0, 1, 4);
    near.depth = 0.5f, near.color = (pc_rgba){0, 1, 0, 1};
    glass.color = (pc_rgba){0, 0, 1, 0.5f};
    last.color = (pc_rgba){1, 0, 0, 1};
    add(near), add(block(0, 0, 6, 4)), add(glass), add(last);
    show();
    assert_colour(seen(-1, 2), 0, 1, 0);
    assert_colour(seen(0.5f, 2), 0.5f, 0.5f, 1);
    assert_colour(seen(1.5f, 2), 1, 0, 0);
}

TEST(gradients_mix_in_linear_light) {
    pc_element_desc linear = block(-4, 0, 4, 4), radial = block(4, 0, 4, 4);
    linear.gradient = (pc_gradient){PC_GRADIENT_LINEAR, {0, 0, 0, 1}, {0.5f, 0}, {0.5f, 0.5f}};
    radial.gradient = (pc_gradient){PC_GRADIENT_RADIAL, {0, 0, 0, 1}, {0.5f, 0.5f}, {1, 0.5f}};
    add(linear), add(radial);
    show();
    assert_near(red(-4, 0.5f), 0.75, 0.03);
    assert_near(red(-4, 3), 0, 0.001);
    assert_near(red(5, 2), 0.5, 0.03);
    assert_near(red(4, 1), 0.5, 0.03);
}

TEST(sprites_flip_and_keep_their_pixels) {
    street.scene.sky = (pc_rgb){0.5f, 0.5f, 0.5f};
    pc_element_desc sprite = block(0, 0, 4, 4);
    sprite.kind = PC_ELEMENT_SPRITE, sprite.texture = paint(2, 2, PC_PIXEL_SRGB8, FOUR_COLOURS);
    sprite.pixelated = true;
    pc_element element = add(sprite);
    show();
    assert_colour(seen(-0.05f, 2.05f), 1, 0, 0);
    assert_colour(seen(0.05f, 2.05f), 0, 1, 0);
    assert_colour(seen(0.05f, 1.95f), 0.5f, 0.5f, 0.5f);
    sprite.flip_x = sprite.flip_y = true;
    change(element, sprite);
    show();
    assert_colour(seen(1, 1), 1, 0, 0);
    sprite.pixelated = false;
    change(element, sprite);
    show();
    assert_near(seen(0, 0.2f).g, 0.5, 0.03);
}

TEST(a_sheet_plays_its_cells_without_bleeding) {
    pc_element_desc sprite = block(0, 0, 4, 4);
    sprite.kind = PC_ELEMENT_SPRITE, sprite.texture = paint(2, 2, PC_PIXEL_SRGB8, FOUR_COLOURS);
    sprite.sheet.columns = sprite.sheet.rows = 2, sprite.sheet.frame = 1, sprite.sheet.frame_count = 2;
    sprite.sheet.frame_rate = 2;
    add(sprite);
    show();
    assert_colour(seen(-1.95f, 0.05f), 0, 1, 0);
    run_for(0.75);
    show();
    assert_colour(seen(1.95f, 3.95f), 0, 0, 1);
}

TEST(a_long_tile_map_draws_what_is_in_view) {
    enum { COLUMNS = 5000 };
    static int32_t cells[2 * COLUMNS];
    for (int i = 0; i < 2 * COLUMNS; i++) cells[i] = i < COLUMNS ? i % 3 : -1;
    pc_element_desc map = block(0, 0, 1, 1);
    map.kind = PC_ELEMENT_TILES, map.texture = paint(2, 2, PC_PIXEL_SRGB8, FOUR_COLOURS);
    map.sheet.columns = map.sheet.rows = 2, map.tiles = (pc_tiles){cells, 2 * COLUMNS, COLUMNS};
    add(map);
    show();
    assert_colour(seen(0.5f, 1.5f), 0, 1, 0); // Column 2500.
    assert_colour(seen(7.9f, 1.5f), 0, 0, 1);
    assert_colour(seen(-7.9f, 1.5f), 0, 0, 1);
    assert_colour(seen(0.5f, 0.5f), 0, 0, 0);
    assert_true(pc_frame_get_stats(street.engine).passes[0].triangles < 100);
}

TEST(a_texture_repeats_by_the_metre) {
    pc_element_desc wall = block(0, 0, 8, 4);
    wall.texture = paint(2, 2, PC_PIXEL_SRGB8, FOUR_COLOURS), wall.texture_size = (pc_vec2){2, 2};
    wall.pixelated = true;
    add(wall);
    show();
    assert_colour(seen(-3.5f, 0.5f), 0, 0, 1);
    assert_colour(seen(2.5f, 3.5f), 1, 0, 0);
}

TEST(text_stands_on_its_baseline) {
    pc_element_desc label = block(0, 2, 1, 1);
    label.kind = PC_ELEMENT_TEXT, label.text.size = 3, label.text.string = "\xe2\x96\x88"; // A full block, U+2588.
    pc_element element = add(label);
    show();
    assert_near(red(1, 3), 1, 0.01);
    label.text.string = "H", label.text.align = PC_ALIGN_RIGHT;
    change(element, label);
    show();
    assert_true(red_within(-3, 2, 0, 5) > 1);
    assert_near(red_in_all(), red_within(-3, 1.9f, 0, 5), 0.001);
}

// With the eye 14 m from the street line, what is 7 m from it looks twice as large, stands an eye's height lower, and
// slides twice as fast.
TEST(the_camera_pans_and_zooms_with_parallax) {
    pc_element_desc near = block(1, 0, 1, 1), moon = block(0.25f, 0.25f, 0.1f, 0.1f);
    near.depth = 7.0f / 9;
    moon.pinned = true, moon.depth = -1, moon.color = (pc_rgba){0, 1, 0, 1};
    add(near), add(moon);
    show();
    assert_near(red_within(0.9f, -1.8f, 3.1f, 0.4f), 4, 0.05);
    street.scene.camera.center.x = 1;
    show();
    assert_near(red_within(-1.1f, -1.8f, 1.1f, 0.4f), 4, 0.05);
    street.scene.camera = (pc_side_camera){{1, 0}, 6, street.scene.camera.aspect};
    show();
    assert_near(red_in_all(), 16, 0.1);
    assert_colour(seen(3, 5.5f), 0, 1, 0);
}

TEST(many_elements_share_few_draws) {
    pc_texture texture = paint(1, 1, PC_PIXEL_SRGB8, FOUR_COLOURS);
    for (int i = 0; i < 400; i++) {
        const int column = i % 20, row = i / 20;
        pc_element_desc brick = block((float)column * 0.7f - 7, (float)row * 0.3f, 0.8f, 0.4f);
        if (i % 2) brick.texture = texture;
        add(brick);
    }
    show();
    assert_int_equal(passes("world").draws, 6); // The inside and the edges of each look, and of the ground.
}

int run_element_tests(void) {
    const struct CMUnitTest tests[] = {
        STREET_TEST(an_edge_covers_its_share_of_a_pixel),
        STREET_TEST(shapes_cover_their_areas),
        STREET_TEST(nearer_and_later_elements_cover_others),
        STREET_TEST(gradients_mix_in_linear_light),
        STREET_TEST(sprites_flip_and_keep_their_pixels),
        STREET_TEST(a_sheet_plays_its_cells_without_bleeding),
        STREET_TEST(a_long_tile_map_draws_what_is_in_view),
        STREET_TEST(a_texture_repeats_by_the_metre),
        STREET_TEST(text_stands_on_its_baseline),
        STREET_TEST(the_camera_pans_and_zooms_with_parallax),
        STREET_TEST(many_elements_share_few_draws),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
