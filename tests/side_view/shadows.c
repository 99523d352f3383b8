// Shadows as they are drawn. Expected shares come from the geometry of a disc behind a straight edge.
#include "street.h"

#include "base/random.h"

// A white wall in the dark, with no perspective.
static void raise_wall(void) {
    fall_dark();
    street.scene.ground.present = false;
    add(block(0, -4, 16, 12));
}

static pc_element_desc far_reaching(float x, float y, float radius) {
    pc_element_desc desc = lamp(x, y, 0, 20);
    desc.light.range = 40;
    desc.light.radius = radius;
    return desc;
}

static pc_element_desc blocking(pc_element_desc desc) {
    desc.blocker.enabled = true;
    return desc;
}

static float shares[STREET_HEIGHT][STREET_WIDTH];

// Finds, for each pixel, the share of its light that the lamp's shadows leave.
static void measure_shadows(pc_element light) {
    pc_element_desc desc;
    assert_ok(pc_element_get(street.engine, light, &desc, &err));
    for (int shadows = 0; shadows < 2; shadows++) {
        desc.light.shadows = shadows;
        change(light, desc);
        show();
        for (int row = 0; row < STREET_HEIGHT; row++) {
            for (int column = 0; column < STREET_WIDTH; column++) {
                float now = street.pixels[row][column].r, *share = &shares[row][column];
                *share = !shadows ? now : *share > 0 ? now / *share : NAN;
            }
        }
    }
}

static float share_at(float x, float y) { return shares[(int)((8 - y) * PER_METRE)][(int)((x + 8) * PER_METRE)]; }

static void assert_all_near(float left, float bottom, float right, float top, float share, float tolerance) {
    for (int row = (int)((8 - top) * PER_METRE); row < (int)((8 - bottom) * PER_METRE); row++)
        for (int column = (int)((left + 8) * PER_METRE); column < (int)((right + 8) * PER_METRE); column++)
            if (!(fabsf(shares[row][column] - share) <= tolerance))
                fail_test("pixel %d, %d has %g of its light, not %g", column, row, shares[row][column], share);
}

// The metres of a column in which from a tenth to nine tenths of the light arrives.
static float penumbra_at(float x) {
    int count = 0, column = (int)((x + 8) * PER_METRE);
    for (int row = 0; row < STREET_HEIGHT; row++) count += shares[row][column] > 0.1f && shares[row][column] < 0.9f;
    return (float)count / PER_METRE;
}

TEST(it_is_dark_behind_a_blocker_and_lit_beside_it_and_on_it) {
    raise_wall();
    pc_element_desc paint_on_it = block(0, 0, 2, 1);
    paint_on_it.parent = add(blocking(block(-2, 1, 2, 2)));
    add(paint_on_it);
    pc_element_desc desc = far_reaching(-6, 2, 0.1f);
    for (desc.light.kind = PC_LAMP_POINT; desc.light.kind <= PC_LAMP_CONE; desc.light.kind++) {
        desc.light.spread = 1.2f;
        pc_element light = add(desc);
        measure_shadows(light);
        assert_all_near(-0.9f, 1, 8, 3, 0, 0);
        assert_all_near(-2, 5, 1, 6, 1, 0);
        assert_all_near(-2, -2, 1, -1, 1, 0);
        assert_all_near(-5, 1.25f, -1.25f, 2.75f, 1, 0.02f); // Up to the blur, of two texels.
        assert_all_near(-3, 1, -1, 3, 1, 0.25f);             // No dark rim,
        assert_all_near(-1, 1.2f, -0.9f, 2.8f, 0, 0.1f);     // and no light one.
        pc_element_destroy(street.engine, light);
    }
}

// A tenth of a disc lies beyond 0.687 of its radius. The edge is 2 m from the lamp, so by similar triangles the
// penumbra is that times the diameter, times the distance from the edge over 2.
TEST(a_penumbra_widens_with_the_source_and_with_distance) {
    raise_wall();
    add(blocking(block(-4, -10, 0.02f, 12)));
    for (int size = 1; size <= 2; size++) {
        float radius = 0.2f * (float)size;
        pc_element light = add(far_reaching(-6, 2, radius));
        measure_shadows(light);
        for (int metres = 4; metres <= 8; metres += 4) {
            float expected = 0.687f * radius * (float)metres;
            assert_near(penumbra_at((float)metres - 4), expected, 0.12f * expected + 1.0f / PER_METRE);
            assert_near(share_at((float)metres - 4, 2), 0.5, 0.07);
        }
        pc_element_destroy(street.engine, light);
    }
}

TEST(a_wall_that_a_lamp_grazes_shows_no_light_on_its_far_side) {
    raise_wall();
    add(blocking(block(0, -10, 0.5f, 30)));
    measure_shadows(add(far_reaching(0.25f, 2, 0.3f)));
    assert_all_near(-8, -4, -0.25f, 8, 0, 0.02f);
    assert_all_near(0.5f, 1, 8, 3, 1, 0.02f);
}

TEST(a_source_of_no_size_has_a_sharp_smooth_edge_that_moves_evenly) {
    raise_wall();
    add(blocking(block(-4, -10, 0.02f, 12)));
    pc_element light = add(far_reaching(-6, 2, 0));
    float first = 0;
    for (int i = 0; i < 6; i++) {
        const float step = 0.004f, lever = 4; // The edge of the shadow moves a quarter of a pixel at a time.
        change(light, far_reaching(-6, 1.8f + step * (float)i, 0));
        measure_shadows(light);
        float lit = 0;
        for (int row = 0; row < STREET_HEIGHT; row++) lit += shares[row][12 * PER_METRE] / PER_METRE;
        if (i == 0) first = lit;
        assert_near(lit - first, step * lever * (float)i, 0.1 / PER_METRE);
        assert_true(penumbra_at(4) <= 2.0f / PER_METRE);
    }
}

TEST(no_light_passes_between_blockers_or_tiles_that_abut) {
    static int32_t cells[40];
    raise_wall();
    for (int i = 0; i < 14; i++) add(blocking(block(-3, (float)i - 5, 0.5f, 1)));
    pc_element_desc map = blocking(block(3, -6, 0.4f, 0.4f));
    map.kind = PC_ELEMENT_TILES;
    map.tiles = (pc_tiles){cells, 40, 1};
    add(map);
    for (int soft = 0; soft < 2; soft++) {
        pc_element light = add(far_reaching(0, 2, 0.5f * (float)soft)); // Level with a seam of each.
        measure_shadows(light);
        assert_all_near(-8, -4, -3.5f, 8, 0, 0);
        assert_all_near(3.5f, -4, 8, 8, 0, 0);
        assert_all_near(-3.1f, -4, 3, 8, 1, 0.02f);
        pc_element_destroy(street.engine, light);
    }
}

static float asked(pc_vec2 place) {
    pc_rgb light;
    assert_ok(pc_side_light_at(street.engine, street.side, place, 0, &light, &err));
    return light.r;
}

// The picture blurs a shadow by up to two texels of two pixels each, so it need only match a query that near.
static void assert_query_matches(int column, int row) {
    const float blur = 4.0f / PER_METRE;
    float least = INFINITY, most = 0, drawn = street.pixels[row][column].r;
    pc_vec2 centre = pixel_centre(column, row);
    for (int down = -2; down <= 2; down++) {
        for (int across = -2; across <= 2; across++) {
            float light = asked((pc_vec2){centre.x + blur * (float)across / 2, centre.y + blur * (float)down / 2});
            least = fminf(least, light), most = fmaxf(most, light);
        }
    }
    float slack = 0.06f * 20 / ((centre.x * centre.x) + (centre.y - 2) * (centre.y - 2)); // Of the unshadowed light.
    if (drawn < least - slack || drawn > most + slack)
        fail_test("pixel %d, %d is %g, and queries give %g to %g", column, row, drawn, least, most);
}

TEST(the_query_agrees_with_the_picture_among_random_blockers) {
    static const pc_vec2 cup[] = {{0, 0}, {1, 0}, {1, 1}, {0.7f, 1}, {0.7f, 0.3f}, {0.3f, 0.3f}, {0.3f, 1}, {0, 1}};
    static const pc_element_kind kinds[] = {PC_ELEMENT_RECTANGLE, PC_ELEMENT_ELLIPSE, PC_ELEMENT_POLYGON};
    raise_wall();
    pc_random random = {4};
    for (int i = 0; i < 12; i++) {
        const float y = pc_random_between(&random, -3, 7), x = pc_random_between(&random, -7, 7);
        pc_element_desc desc = blocking(block(x, y, 1, 0.7f));
        desc.kind = kinds[i % 3];
        desc.points = cup, desc.point_count = 8;
        desc.rotation = pc_random_between(&random, 0, 6);
        desc.scale = (pc_vec2){pc_random_between(&random, 0.7f, 1.5f), i % 2 ? -1 : 1};
        add(desc);
    }
    for (int size = 0; size < 3; size++) {
        pc_element light = add(far_reaching(0, 2, 0.25f * (float)size));
        show();
        for (int i = 0; i < 400; i++) {
            const int row = (int)pc_random_between(&random, 0, STREET_HEIGHT);
            assert_query_matches((int)pc_random_between(&random, 0, STREET_WIDTH), row);
        }
        pc_element_destroy(street.engine, light);
    }
}

TEST(shadows_cut_the_beam_and_the_halo_and_the_light_on_rain) {
    fall_dark();
    street.scene.ground.present = false;
    pc_element_desc screen = blocking(block(-2, 2, 0.1f, 20)), cone = far_reaching(-4, 2, 0.3f);
    screen.color = (pc_rgba){0, 0, 0, 1};
    add(screen);
    for (int what = 0; what < 3; what++) {
        cone.light.kind = what == 0 ? PC_LAMP_CONE : PC_LAMP_POINT;
        street.scene.night.haze = what < 2;
        street.scene.weather.rain = what < 2 ? 0 : 50;
        pc_element light = add(cone);
        show();
        assert_true(red_within(-1.5f, 0, 1, 1.3f) > 1e-3f);
        assert_near(red_within(-1.5f, 3.5f, 1, 5), 0, 0);
        pc_element_destroy(street.engine, light);
    }
}

TEST(water_mirrors_shadows_that_are_above_the_picture) {
    fall_dark();
    street.scene.camera.center.y = -6;
    add(flood());
    pc_element_desc wall = block(0, 0, 16, 8), light = lamp(-4, 2, 0, 20);
    wall.reflection.enabled = true;
    light.light.range = 12;
    add(wall);
    add(light);
    show();
    const float behind = red(2, 6), beside = red(-4, 4.5f); // The picture's top is now the street line.
    add(blocking(block(-2, 1, 1, 2)));
    show();
    assert_true(behind > 0.01f && beside > 0.01f);
    assert_near(red(2, 6), 0, 0);
    assert_near(red(-4, 4.5f), beside, 0);
}

TEST(a_shadow_follows_its_blocker_between_steps) {
    raise_wall();
    add(far_reaching(0, 7, 0));
    pc_element crate = add(blocking(block(-2, 4, 1, 1)));
    run_for(PC_STEP);
    change(crate, blocking(block(2, 4, 1, 1)));
    run_for(PC_STEP);
    street.view.blend = 0.5f;
    show();
    assert_near(red(0, 1), 0, 0);
    assert_true(red(4, 1) > 0.1f);
    street.view.blend = 1;
    show();
    assert_near(red(4, 1), 0, 0);
    assert_true(red(0, 1) > 0.1f);
}

TEST(only_a_lamp_that_is_seen_and_has_blockers_in_reach_costs_a_pass) {
    raise_wall();
    add(lamp(0, 2, 0, 5));
    add(lamp(40, 2, 0, 5));
    add(blocking(block(42, 2, 1, 1)));
    show();
    assert_int_equal(passes("shadows").count, 0);
    add(blocking(block(2, 2, 1, 1)));
    show();
    assert_int_equal(passes("shadows").draws, 1);
}

// So many large tiles do not fit in the map at their own resolution, nor their lamps in one list.
TEST(hundreds_of_lamps_all_cast_shadows_in_one_draw) {
    raise_wall();
    add(blocking(block(6, -10, 0.5f, 30)));
    for (int i = 0; i < 400; i++) add(far_reaching(-6 + 0.02f * (float)i, 2, 0));
    show();
    assert_int_equal(passes("shadows").draws, 1);
    assert_near(red_within(6.5f, -4, 8, 8), 0, 0);
    assert_near(red(5, 5), asked(pixel_centre(13 * PER_METRE, 3 * PER_METRE)), 0.02 * red(5, 5));
}

int run_shadow_tests(void) {
    const struct CMUnitTest tests[] = {
        STREET_TEST(it_is_dark_behind_a_blocker_and_lit_beside_it_and_on_it),
        STREET_TEST(a_penumbra_widens_with_the_source_and_with_distance),
        STREET_TEST(a_wall_that_a_lamp_grazes_shows_no_light_on_its_far_side),
        STREET_TEST(a_source_of_no_size_has_a_sharp_smooth_edge_that_moves_evenly),
        STREET_TEST(no_light_passes_between_blockers_or_tiles_that_abut),
        STREET_TEST(the_query_agrees_with_the_picture_among_random_blockers),
        STREET_TEST(shadows_cut_the_beam_and_the_halo_and_the_light_on_rain),
        STREET_TEST(water_mirrors_shadows_that_are_above_the_picture),
        STREET_TEST(a_shadow_follows_its_blocker_between_steps),
        STREET_TEST(only_a_lamp_that_is_seen_and_has_blockers_in_reach_costs_a_pass),
        STREET_TEST(hundreds_of_lamps_all_cast_shadows_in_one_draw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
