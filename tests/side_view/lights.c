// Night, lamps, haze, and what water does to a wall.
#include "street.h"

TEST(night_dims_all_but_what_shines) {
    static const uint8_t left_half[] = {255, 255, 255, 255, 0, 0, 0, 255};
    street.scene.night = (pc_night){{0.1f, 0.2f, 0.3f}, .darkness = 0.5f, .glow = 1};
    pc_element_desc sign = block(0, 0, 2, 2), window = block(4, 0, 2, 2);
    sign.emission = window.emission = 3;
    window.emissive_map = paint(2, 1, PC_PIXEL_SRGB8, left_half), window.pixelated = true;
    add(block(-4, 0, 2, 2)), add(sign), add(window);
    show();
    assert_near(seen(-4, 1).b, 0.65, 0.002);
    assert_near(red(0, 1), 3, 0.005);
    assert_near(red(3.5f, 1), 3.55, 0.005);
    assert_near(red(4.5f, 1), 0.55, 0.002);
    street.view.lighting = false;
    show();
    assert_near(red(-4, 1), 1, 0.002);
}

TEST(a_wall_shows_the_light_that_the_game_is_told_of) {
    street.scene.night = (pc_night){{0.02f, 0.02f, 0.02f}, .darkness = 1, .glow = 1.5f};
    pc_element_desc cone = lamp(3, 5, 0.05f, 9);
    cone.light.kind = PC_LAMP_CONE, cone.light.aim = -2;
    add(block(0, 0, 16, 8)), add(lamp(-3, 3, 0.1f, 4)), add(cone);
    show();
    for (int row = 2; row < 8 * PER_METRE - 2; row += 5) {
        for (int column = 2; column < STREET_WIDTH - 2; column += 7) {
            pc_rgb light;
            assert_ok(pc_side_light_at(street.engine, street.side, pixel_centre(column, row), 0, &light, &err));
            assert_near(street.pixels[row][column].r, light.r, 0.03 * light.r + 0.01);
        }
    }
}

// Lambert's law: a lamp at height h gives I h / d^3 at distance d. The reach is so far that it takes away nothing.
TEST(the_ground_takes_a_round_pool_by_distance_and_cosine) {
    fall_dark();
    street.scene.ground.color = (pc_rgb){1, 1, 1};
    pc_element_desc high = lamp(0, 3, 0.5f, 9);
    high.light.range = 1000;
    add(high);
    show();
    double aside = 9 * 3 / pow(3 * 3 + 2 * 2, 1.5);
    assert_near(red_on_ground(0, 0.5f), 1, 0.02);
    assert_near(red_on_ground(2, 0.5f), aside, 0.03);
    assert_near(red_on_ground(0, 0.5f + 2.0f / 9), aside, 0.04);
    assert_near(red_on_ground(0, 0.5f - 2.0f / 9), aside, 0.06); // A row is 0.3 m deep there.
}

TEST(a_torchs_pool_lies_ahead_of_its_holder_and_not_behind) {
    fall_dark();
    street.scene.ground.color = (pc_rgb){1, 1, 1};
    pc_element_desc walker = pc_element_defaults(), torch = lamp(0.3f, 1, 0, 20);
    walker.depth = 0.5f;
    torch.light.kind = PC_LAMP_CONE, torch.light.aim = -0.4f, torch.light.spread = 0.35f;
    torch.parent = add(walker);
    add(torch);
    show();
    assert_true(red_on_ground(2.5f, 0.5f) > 0.3f);
    assert_near(red_on_ground(2.5f, 0.8f), 0, 0);
    assert_near(red_within(-8, -4, 0, 0), 0, 0);
    walker.facing = PC_FACING_LEFT;
    change(torch.parent, walker);
    show();
    assert_true(red_on_ground(-2.5f, 0.5f) > 0.3f);
    assert_near(red_within(0, -4, 8, 0), 0, 0);
}

TEST(haze_gives_a_halo_by_the_sources_radius_and_shows_a_beam) {
    pc_element_desc small = lamp(-5, 4, 0, 10), large = lamp(-1, 4, 0, 10), cone = lamp(3, 4, 0, 10);
    small.light.radius = cone.light.radius = 0.03f;
    cone.light.kind = PC_LAMP_CONE, cone.light.spread = 0.3f;
    add(small), add(large), add(cone);
    show();
    assert_near(red_in_all(), 0, 0);
    street.scene.night.haze = 1;
    show();
    assert_true(red(-5, 4.2f) > 0.05f && red(-1, 5) > 0.01f && red(5, 4) > 0.01f);
    assert_near(red(-5, 5) + red(5, 5.5f) + red(2, 4), 0, 0);
}

// A disc of radiance L and radius r lights a white wall 1 m away to L r^2.
TEST(a_bulb_is_as_bright_as_its_intensity_needs) {
    pc_element_desc bulb = lamp(0, 4, 0, 10);
    bulb.light.bulb = true, bulb.light.radius = 0.25f;
    add(bulb);
    show();
    assert_near(red(0, 4), 10 / (0.25 * 0.25), 0.5);
    assert_near(red(0.4f, 4), 0, 0);
}

TEST(a_walker_hides_a_windows_halo_and_a_walls_sheen) {
    fall_dark();
    street.scene.night.haze = 1;
    pc_element_desc wall = block(0, 0, 16, 8), window = lamp(0, 2, 0.03f, 10), walker = block(0.5f, 0, 0.6f, 4);
    wall.gloss = 1, wall.color = walker.color = (pc_rgba){0, 0, 0, 1};
    walker.depth = 0.1f;
    add(walker), add(wall), add(window);
    show();
    assert_true(red(-0.5f, 2) > 0.1f);
    assert_near(red(0.5f, 2), 0, 0);
}

TEST(a_normal_map_turns_a_wall_towards_or_from_a_lamp) {
    static const uint8_t right_and_left[] = {218, 128, 218, 255, 37, 128, 218, 255};
    fall_dark();
    pc_element_desc wall = block(0, 0, 2, 2);
    wall.normal_map = paint(2, 1, PC_PIXEL_RGBA8, right_and_left), wall.pixelated = true;
    add(wall), add(lamp(3, 1, 0.1f, 5));
    show();
    assert_true(red(-0.1f, 1) > 4 * red(0.1f, 1));
}

TEST(a_thousand_small_lamps_all_shine) {
    enum { ACROSS = 50, UP = 20 };
    fall_dark();
    add(block(0, 0, 18, 9));
    for (int i = 0; i < ACROSS * UP; i++) {
        pc_vec2 at = pixel_centre(4 + i % ACROSS * 5, 4 + i / ACROSS * 6);
        pc_element_desc small = lamp(at.x, at.y, 0, 0.01f);
        small.light.range = 0.15f;
        add(small);
    }
    show();
    for (int i = 0; i < ACROSS * UP; i++) assert_near(street.pixels[4 + i / ACROSS * 6][4 + i % ACROSS * 5].r, 1, 0.01);
}

TEST(cutting_a_draw_for_many_lamps_neither_loses_nor_multiplies_its_triangles) {
    enum { ACROSS = 20, DOWN = 14 };
    street.scene.ground.present = false;
    for (int row = 0; row < DOWN; row++)
        for (int i = 0; i < ACROSS; i++) add(block(0.77f * (float)i - 7.3f, 0.8f * (float)row - 3.7f, 0.4f, 0.4f));
    add(lamp(0, 0, 0, 1e-6f));
    show();
    uint64_t uncut = passes("*").triangles;
    float area = red_in_all();
    for (int row = 0; row < DOWN; row++) {
        for (int i = 0; i < ACROSS; i++) {
            pc_element_desc faint = lamp(0.77f * (float)i - 7.3f, 0.8f * (float)row - 3.7f, 0, 1e-6f);
            faint.light.range = 0.2f;
            add(faint);
        }
    }
    show();
    require(passes("world").draws > 12 && passes("*").triangles < 2 * uncut);
    assert_near(red_in_all(), area, 0.01);
}

TEST(a_hundred_lamps_in_one_place_add_up) {
    fall_dark();
    pc_element_desc glass = block(2, 0, 4, 4);
    glass.color.a = 0.5f;
    add(block(-2, 0, 4, 4)), add(glass), add(lamp(0, 2, 0.1f, 0.1f));
    show();
    float opaque = red(-1, 2), clear = red(1, 2);
    for (int i = 1; i < 100; i++) add(lamp(0, 2, 0.1f, 0.1f));
    show();
    assert_near(red(-1, 2), 100 * opaque, opaque);
    assert_near(red(1, 2), 100 * clear, clear);
}

TEST(water_darkens_a_wall_and_then_gives_it_a_sheen) {
    pc_element_desc wall = block(0, 0, 16, 8);
    wall.wetting.enabled = true, wall.wetting.porosity = 1, wall.wetting.wetness = 1;
    pc_element element = add(wall);
    show();
    assert_near(red(-5, 1), 0.2, 0.002); // And with no lamp there are no trails:
    assert_near(red(3, 6), 0.2, 0.002);

    fall_dark();
    wall.color = (pc_rgba){0, 0, 0, 1}, wall.wetting.porosity = 0.5f, wall.wetting.wetness = 0.1f;
    change(element, wall);
    add(lamp(0, 3, 0.1f, 5));
    show();
    assert_near(red_in_all(), 0, 0);
    wall.wetting.wetness = 1;
    change(element, wall);
    show();
    assert_true(red(0, 3) > 0.3f && red(0, 3) > 20 * red(3, 3));
}

TEST(damp_trails_are_faint_soft_and_upright) {
    fall_dark();
    pc_element_desc wall = block(0, 0, 18, 9), far = lamp(0, 4, 1, 81);
    far.light.range = 1000;
    pc_element element = add(wall);
    add(far);
    show();
    static pc_rgba dry[STREET_WIDTH], dry_below[STREET_WIDTH];
    for (int x = 0; x < STREET_WIDTH; x++) dry[x] = street.pixels[60][x], dry_below[x] = street.pixels[62][x];
    wall.gloss = 1;
    change(element, wall);
    show();
    float sideways = 0, downwards = 0;
    for (int x = 0; x + 2 < STREET_WIDTH; x++) {
        float gain = street.pixels[60][x].r / dry[x].r;
        assert_true(gain > 0.7f && gain < 1.7f);
        sideways += fabsf(street.pixels[60][x + 2].r / dry[x + 2].r - gain);
        downwards += fabsf(street.pixels[62][x].r / dry_below[x].r - gain);
    }
    assert_true(sideways > 0.02f * STREET_WIDTH && sideways > 4 * downwards);
}

int run_light_tests(void) {
    const struct CMUnitTest tests[] = {
        STREET_TEST(night_dims_all_but_what_shines),
        STREET_TEST(a_wall_shows_the_light_that_the_game_is_told_of),
        STREET_TEST(the_ground_takes_a_round_pool_by_distance_and_cosine),
        STREET_TEST(a_torchs_pool_lies_ahead_of_its_holder_and_not_behind),
        STREET_TEST(haze_gives_a_halo_by_the_sources_radius_and_shows_a_beam),
        STREET_TEST(a_bulb_is_as_bright_as_its_intensity_needs),
        STREET_TEST(a_walker_hides_a_windows_halo_and_a_walls_sheen),
        STREET_TEST(a_normal_map_turns_a_wall_towards_or_from_a_lamp),
        STREET_TEST(a_thousand_small_lamps_all_shine),
        STREET_TEST(cutting_a_draw_for_many_lamps_neither_loses_nor_multiplies_its_triangles),
        STREET_TEST(a_hundred_lamps_in_one_place_add_up),
        STREET_TEST(water_darkens_a_wall_and_then_gives_it_a_sheen),
        STREET_TEST(damp_trails_are_faint_soft_and_upright),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
