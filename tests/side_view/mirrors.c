// What still water shows, and where.
#include "street.h"

static pc_element_desc mirrored_block(float x, float y, float width, float height) {
    pc_element_desc desc = block(x, y, width, height);
    desc.reflection.enabled = true;
    return desc;
}

// Below `top`, all the red around x must be a rectangle of this size that reaches down from there.
static void assert_image(float x, float top, float width, float height) {
    const float slack = 1.0f / PER_METRE;
    assert_near(red_within(x - width / 2 - slack, top - height - slack, x + width / 2 + slack, top), width * height,
                0.1 * width);
    assert_near(red_within(x - width, -4, x + width, top), width * height, 0.1 * width);
}

TEST(only_what_is_marked_shows_with_its_children) {
    pc_element_desc carrier = block(3, 0, 1, 1), marked = mirrored_block(0, 1, 1, 1), child = block(2, 0, 1, 1);
    add(flood()), add(mirrored_block(-5, 0, 1, 2)), add(block(-2, 0, 1, 2));
    marked.parent = add(carrier);
    child.parent = add(marked);
    add(child);
    show();
    assert_image(-5, 0, 1, 2);
    assert_near(red(-2, -1) + red(3, -0.5f), 0, 0);
    assert_near(red(3, -1.5f) + red(5, -1.5f), 2, 0.01);
    street.view.water = false;
    show();
    assert_near(red_within(-8, -4, 8, 0), 0, 0);
}

TEST(what_shines_shows_unmarked) {
    static const uint8_t top_half[] = {255, 255, 255, 255, 0, 0, 0, 255};
    street.scene.night.haze = 1;
    pc_element_desc sign = block(-6, 0, 1, 2), window = block(-4, 0, 1, 2), cone = lamp(1, 2, 0, 10);
    sign.emission = window.emission = 2;
    window.emissive_map = paint(1, 2, PC_PIXEL_SRGB8, top_half), window.pixelated = true;
    cone.light.kind = PC_LAMP_CONE, cone.light.spread = 0.3f;
    add(flood()), add(sign), add(window), add(cone), add(lamp(0, 2, 0, 10));
    show();
    assert_near(red(-6, -1), 2, 0.01);
    assert_near(red(-4, -1.5f), 2, 0.01);
    assert_near(red(-4, -0.5f), 0, 0.001);
    assert_true(red(0.5f, 2.03f) > 0.05f && red(4, 2.03f) > 0.01f);
    assert_near(red(0.5f, -2.03f), red(0.5f, 2.03f), 0.01); // The halo,
    assert_near(red(4, -2.03f), red(4, 2.03f), 0.01);       // and the beam.
}

TEST(a_block_lower_on_the_ground_mirrors_about_its_own_foot) {
    pc_element_desc near = mirrored_block(0, 0, 0.5f, 0.75f), raised = mirrored_block(-5, 1, 1, 2);
    near.depth = 7.0f / 9; // Twice the size, on the row -1.7.
    raised.reflection.base = 0.5f;
    add(flood()), add(near), add(raised);
    show();
    assert_image(0, -1.7f, 1, 1.5f);
    assert_image(-5, 0, 1, 2);
}

TEST(an_element_can_look_different_in_water) {
    pc_element_desc vampire = mirrored_block(-4, 0, 1, 2), ghost = mirrored_block(0, 0, 1, 2),
                    dim = mirrored_block(4, 0, 1, 2);
    vampire.seen = PC_SEEN_DIRECTLY, ghost.seen = PC_SEEN_IN_WATER, dim.reflection.tint.r = 0.25f;
    add(flood()), add(vampire), add(ghost), add(dim);
    show();
    assert_true(red(-4, 1) == 1 && red(-4, -1) == 0 && red(0, 1) == 0);
    assert_near(red(0, -1), 1, 0.01);
    assert_near(red(4, -1), 0.25, 0.01);
}

TEST(squash_fade_tint_and_line_are_values) {
    pc_element_desc water = flood();
    pc_element pool = add(water);
    add(mirrored_block(0, 0, 1, 3));
    street.scene.mirror.squash = 0.5f;
    show();
    assert_image(0, 0, 1, 1.5f);
    street.scene.mirror = (pc_mirror){.squash = 1, .fade = 0.5f};
    water.water.tint.g = 0;
    change(pool, water);
    show();
    assert_near(red(0, -2), exp(-0.5 * 2), 0.02);
    assert_near(seen(0, -2).g, 0, 0);
    street.scene.sky.r = 0.5f; // What a reflection fades into.
    show();
    assert_near(red(0, -2), 0.5 + 0.5 * exp(-0.5 * 2), 0.02);
    street.scene.sky.r = street.scene.mirror.fade = 0;
    water.water.line = -0.25f;
    change(pool, water);
    show();
    assert_near(red(0, -0.4f), 0, 0);
    assert_image(0, -0.5f, 1, 3);
}

TEST(with_no_ground_water_mirrors_about_its_top) {
    street.scene.ground.present = false;
    pc_element_desc pond = flood();
    pond.position.y = 1;
    add(pond), add(mirrored_block(0, 1, 1, 2));
    show();
    assert_image(0, 1, 1, 2);
}

// Schlick's formula with F0 = 0.02 gives 0.05 at 30 degrees above the water, and 0.40 at 10.
TEST(each_row_mirrors_by_fresnel) {
    const float degree = 0.01745329f;
    street.scene.sky = (pc_rgb){1, 1, 1};
    // The eye looks down by 10 degrees at the street line.
    street.scene.ground = (pc_ground){true, .extent = 6, .eye_height = 1.4f, .nearest = 2};
    pc_element_desc water = flood();
    water.water.reflectivity = 1;
    add(water);
    show();
    assert_near(red_on_ground(0, (8 - 1.4f / tanf(10.1f * degree)) / 6), 0.40, 0.02);
    assert_near(red_on_ground(0, (8 - 1.4f / tanf(30 * degree)) / 6), 0.05, 0.003);
}

TEST(twenty_puddles_share_one_mirror_and_never_show_in_it) {
    pc_element_desc puddle = flood();
    puddle.kind = PC_ELEMENT_ELLIPSE, puddle.size = (pc_vec2){0.4f, 2}, puddle.depth = 0.3f;
    puddle.reflection.enabled = true;
    for (int i = 0; i < 20; i++) puddle.position.x = (float)i * 0.5f - 5, add(puddle);
    show();
    assert_int_equal(passes("mirror").draws, 0);
    assert_int_equal(passes("mirror").count, 1);
    assert_int_equal(passes("water map").draws, 1);
    assert_int_equal(passes("world").draws, 3); // The ground, its edge and the water.
}

int run_mirror_tests(void) {
    const struct CMUnitTest tests[] = {
        STREET_TEST(only_what_is_marked_shows_with_its_children),
        STREET_TEST(what_shines_shows_unmarked),
        STREET_TEST(a_block_lower_on_the_ground_mirrors_about_its_own_foot),
        STREET_TEST(an_element_can_look_different_in_water),
        STREET_TEST(squash_fade_tint_and_line_are_values),
        STREET_TEST(with_no_ground_water_mirrors_about_its_top),
        STREET_TEST(each_row_mirrors_by_fresnel),
        STREET_TEST(twenty_puddles_share_one_mirror_and_never_show_in_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
