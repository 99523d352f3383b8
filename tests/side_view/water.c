// The surface of water: its edge, its roughness, rings and chop.
#include "street.h"

#include <string.h>

enum { STREET_LINE_ROW = 8 * PER_METRE };

static pc_rgba before[STREET_HEIGHT][STREET_WIDTH];

static void remember(void) { memcpy(before, street.pixels, sizeof before); }

static int count_changed(float left, float bottom, float right, float top) {
    int count = 0;
    for (int row = 0; row < STREET_HEIGHT; row++) {
        for (int column = 0; column < STREET_WIDTH; column++) {
            pc_vec2 p = pixel_centre(column, row);
            count += p.x > left && p.x < right && p.y > bottom && p.y < top
                     && street.pixels[row][column].r != before[row][column].r;
        }
    }
    return count;
}

static void add_bulb(float x, float y) {
    pc_element_desc bulb = lamp(x, y, 0, 10);
    bulb.light.bulb = true;
    add(bulb);
}

static float width_at(float depth) { // Of the red on one row of the ground, in metres of the ground.
    float row = pc_ground_row(&street.scene.ground, depth), half = 0.5f / PER_METRE;
    return red_within(-8, row - half, 8, row + half) * PER_METRE / pc_ground_scale(&street.scene.ground, depth);
}

TEST(a_puddle_has_a_soft_rim_and_shrinks_and_a_rectangle_does_neither) {
    street.scene.sky = (pc_rgb){1, 1, 1};
    pc_element_desc water = flood();
    water.size = (pc_vec2){6, 4}, water.anchor.y = 0.5f, water.depth = 0.7f, water.wetting.porosity = 0;
    pc_element element = add(water);
    show();
    assert_true(red_on_ground(2.9f, 0.7f) > 0.99f && red_on_ground(3.1f, 0.7f) == 0);
    water.kind = PC_ELEMENT_ELLIPSE;
    change(element, water);
    show();
    assert_near(red_on_ground(3 * 0.62f, 0.7f), 1, 0.02);
    assert_near(red_on_ground(3 * (1 - 0.35f / 2), 0.7f), 0.5, 0.08);
    float full = width_at(0.7f);
    water.wetting.wetness = 0.25f;
    change(element, water);
    show();
    assert_near(width_at(0.7f), full / 2, 0.1);
    water.wetting.wetness = 0;
    change(element, water);
    show();
    assert_near(red_within(-8, -4, 8, -0.1f), 0, 0);
}

TEST(a_film_darkens_the_ground_and_mirrors_by_its_gloss) {
    street.scene.ground.color = (pc_rgb){1, 0, 0};
    street.scene.sky = (pc_rgb){0, 1, 0};
    pc_element_desc road = flood();
    road.water.depth = 0.1f, road.water.reflectivity = 1;
    pc_element element = add(road);
    show();
    pc_rgba soaked = seen(0, -1);
    pc_element_state wet;
    road.wetting.wetness = 0.6f;
    change(element, road);
    assert_ok(pc_element_get_state(street.engine, element, &wet, &err));
    show();
    assert_true(wet.film > 0.05f && wet.film < 0.95f);
    assert_near(seen(0, -1).g, soaked.g * wet.film, 0.005);
    assert_near(red(0, -1), wet.darkening * (1 - seen(0, -1).g), 0.005);
    assert_true(wet.darkening < 0.8f);
}

TEST(in_a_puddle_a_bulb_is_small_and_bright_and_its_halo_faint) {
    street.scene.night.haze = 1;
    pc_element_desc road = flood(), puddle = flood();
    road.water.reflectivity = puddle.water.reflectivity = 1;
    road.water.depth = 0.1f, road.water.roughness = 0.4f;
    puddle.size.x = 4;
    add(puddle), add(road), add_bulb(0, 2);
    show();
    assert_true(red(0, -2) > 50);
    assert_true(red(0.4f, -2) > 0.01f && red(0.4f, -2) < 0.25f);
    assert_true(red(0, -2.4f) < 0.25f); // The road's streak does not show through.
}

static void measure_streak(double *length, double *width) {
    double sum = 0, y = 0, yy = 0, xx = 0;
    for (int row = STREET_LINE_ROW; row < STREET_HEIGHT; row++) {
        for (int column = 0; column < STREET_WIDTH; column++) {
            pc_vec2 p = pixel_centre(column, row);
            double light = street.pixels[row][column].r;
            sum += light, y += light * p.y, yy += light * p.y * p.y, xx += light * p.x * p.x;
        }
    }
    *length = sqrt(yy / sum - y * y / (sum * sum));
    *width = sqrt(xx / sum);
}

TEST(a_streak_only_ever_fades_along_its_length) {
    pc_element_desc road = flood();
    pc_element element = add(road);
    add_bulb(0, 2);
    for (int tenths = 2; tenths <= 9; tenths++) {
        road.water.roughness = (float)tenths / 10;
        change(element, road);
        show();
        int peak = STREET_LINE_ROW;
        for (int row = peak; row < STREET_HEIGHT; row++)
            if (street.pixels[row][STREET_WIDTH / 2].r > street.pixels[peak][STREET_WIDTH / 2].r) peak = row;
        const float rounding = 1.005f;
        for (int row = STREET_LINE_ROW + 1; row < STREET_HEIGHT; row++) {
            float above = street.pixels[row - 1][STREET_WIDTH / 2].r, here = street.pixels[row][STREET_WIDTH / 2].r;
            if (row <= peak ? above > here * rounding : here > above * rounding)
                fail_test("at roughness 0.%d, row %d has %g after %g", tenths, row, here, above);
        }
    }
}

// At the image of a lamp 2 m up, the eye looks down at atan(3.7 / 14). The bulb's own size adds a little to the width.
TEST(a_streak_is_narrower_than_long_by_the_sine_of_the_view) {
    pc_element_desc road = flood();
    road.water.roughness = 0.45f;
    add(road), add_bulb(0, 2);
    show();
    double length = 0, width = 0;
    measure_streak(&length, &width);
    assert_true(length > 0.4);
    assert_near(width / length, sin(atan(3.7 / 14)), 0.05);
}

TEST(a_streak_is_the_same_where_the_screen_cuts_it) {
    pc_element_desc road = flood();
    road.water.roughness = 0.5f;
    add(road), add_bulb(0, 4.5f); // Its image is below the picture.
    show();
    float cut = red(0, -3.8f);
    street.scene.camera.center.y = 0;
    show();
    assert_true(cut > 1);
    assert_near(red(0, -1.8f), cut, 0.15 * cut);
}

static void add_stripes(void) {
    for (int i = 0; i < 40; i++) {
        pc_element_desc stripe = block(0, (float)i * 0.25f, 20, 0.125f);
        stripe.reflection.enabled = true;
        add(stripe);
    }
}

static void splash(float x, float y) {
    bool hit = false;
    assert_ok(pc_side_splash(street.engine, street.side, (pc_vec2){x, y}, 3, &hit, &err));
    require(hit);
    run_for(0.3);
    show();
}

TEST(a_ring_moves_the_stripes_near_it_and_no_others) {
    street.view.rain = false; // Its droplets would change pixels too.
    add(flood()), add_stripes();
    show();
    remember();
    splash(-3, -2.5f);
    assert_true(count_changed(-5, -3.3f, -1, -1.7f) > 20);
    assert_int_equal(count_changed(-8, -4, 8, 8), count_changed(-5, -3.3f, -1, -1.7f));
    int darker = 0; // Crests only add light, so a darker pixel shows a stripe that has moved.
    for (int i = 0; i < STREET_WIDTH * STREET_HEIGHT; i++)
        darker +=
            street.pixels[i / STREET_WIDTH][i % STREET_WIDTH].r < before[i / STREET_WIDTH][i % STREET_WIDTH].r - 0.1f;
    assert_true(darker > 5);
    run_for(3);
    show();
    assert_int_equal(count_changed(-8, -4, 8, 8), 0);
}

TEST(crests_show_in_the_dark_glint_by_a_lamp_and_weaken_as_water_dries) {
    street.view.rain = false;
    fall_dark();
    pc_element_desc water = flood(), near = lamp(2, 1, 0.9f, 5);
    near.light.range = 2.5f;
    pc_element element = add(water);
    add(near);
    splash(-5, -2.5f);
    float dark = red_in_all();
    run_for(3);
    splash(5, -2.5f);
    float lit = red_in_all();
    assert_true(dark > 0 && lit > 20 * dark);
    run_for(3);
    water.wetting.wetness = 0.4f;
    change(element, water);
    splash(5, -2.5f);
    assert_true(red_in_all() < 0.7f * lit);
}

static int count_bands(void) {
    int bands = 0;
    for (int row = STREET_LINE_ROW + 1; row + 1 < STREET_HEIGHT; row++) {
        float here = street.pixels[row][STREET_WIDTH / 2].r;
        bands += here > 1 && here > street.pixels[row - 1][STREET_WIDTH / 2].r
                 && here > street.pixels[row + 1][STREET_WIDTH / 2].r;
    }
    return bands;
}

TEST(rain_cuts_a_streak_into_shifting_bands_unless_the_mirror_is_plain) {
    street.scene.weather.drops = 0; // Leaves the chop without the rings.
    pc_element_desc road = flood();
    road.water.roughness = 0.6f, road.water.chop = 1;
    add(road), add_bulb(0, 2);
    show();
    assert_true(count_bands() <= 1);
    street.scene.weather.rain = 30;
    show();
    assert_true(count_bands() >= 3);
    remember();
    run_for(0.2);
    show();
    assert_true(count_changed(-1, -4, 1, 0) > 200);
    street.scene.mirror.plain = true;
    show();
    assert_true(red(0, -2) > 500 && red(0, -2.4f) == 0);
    assert_int_equal(passes("smear").draws, 0);
}

int run_water_tests(void) {
    const struct CMUnitTest tests[] = {
        STREET_TEST(a_puddle_has_a_soft_rim_and_shrinks_and_a_rectangle_does_neither),
        STREET_TEST(a_film_darkens_the_ground_and_mirrors_by_its_gloss),
        STREET_TEST(in_a_puddle_a_bulb_is_small_and_bright_and_its_halo_faint),
        STREET_TEST(a_streak_only_ever_fades_along_its_length),
        STREET_TEST(a_streak_is_narrower_than_long_by_the_sine_of_the_view),
        STREET_TEST(a_streak_is_the_same_where_the_screen_cuts_it),
        STREET_TEST(a_ring_moves_the_stripes_near_it_and_no_others),
        STREET_TEST(crests_show_in_the_dark_glint_by_a_lamp_and_weaken_as_water_dries),
        STREET_TEST(rain_cuts_a_streak_into_shifting_bands_unless_the_mirror_is_plain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
