// Basins in pixels. The picture shows x from -5 to 5 and y from -3 to 3, in linear light.
#include "pool.h"

#include <string.h>

enum { PER_METRE = 16, COLUMNS = 10 * PER_METRE, ROWS = 6 * PER_METRE };
static pc_rgba pixels[ROWS][COLUMNS], earlier[ROWS][COLUMNS];
static pc_side_view_desc view;
static pc_texture target;

static int set_up(void **state) {
    view = pc_side_view_defaults();
    view.tonemap = PC_TONEMAP_NONE;
    view.plain = true;
    pc_pixel_format format = pool.is_low_range ? PC_PIXEL_SRGB8 : PC_PIXEL_FLOAT;
    return pc_texture_create_target(pool.engine, COLUMNS, ROWS, format, &target, NULL) ? pool_set_up(state) : -1;
}

static int tear_down(void **state) {
    pc_texture_destroy(pool.engine, target);
    return pool_tear_down(state);
}

static void read_encoded(void) {
    static uint8_t bytes[ROWS][COLUMNS][4];
    assert_ok(pc_texture_read(pool.engine, target, bytes, sizeof bytes, &err));
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        const uint8_t *texel = bytes[i / COLUMNS][i % COLUMNS];
        pc_rgb color = pc_rgb_from_hex((uint32_t)(texel[0] << 16 | texel[1] << 8 | texel[2]));
        pixels[i / COLUMNS][i % COLUMNS] = (pc_rgba){color.r, color.g, color.b, 1};
    }
}

static void show(void) {
    memcpy(earlier, pixels, sizeof pixels);
    apply();
    assert_ok(pc_side_draw(pool.engine, pool.side, &view, target, &err));
    if (pool.is_low_range)
        read_encoded();
    else
        assert_ok(pc_texture_read(pool.engine, target, pixels, sizeof pixels, &err));
}

static int column_of(float x) { return (int)floorf((x + 5) * PER_METRE); }
static int row_of(float y) { return (int)floorf((3 - y) * PER_METRE); }
static pc_rgba seen(float x, float y) { return pixels[row_of(y)][column_of(x)]; }

// The most by which blue differs from the picture before, within a box.
static float change_within(float left, float bottom, float right, float top) {
    float most = 0;
    for (int row = row_of(top); row < row_of(bottom); row++)
        for (int column = column_of(left); column < column_of(right); column++)
            most = fmaxf(most, fabsf(pixels[row][column].b - earlier[row][column].b));
    return most;
}

// Along a row, which evens out shafts and crust.
static pc_rgb mean_at(float y) {
    pc_rgb sum = {0};
    for (int column = column_of(-3); column < column_of(3); column++) {
        pc_rgba pixel = pixels[row_of(y)][column];
        sum = (pc_rgb){sum.r + pixel.r, sum.g + pixel.g, sum.b + pixel.b};
    }
    return (pc_rgb){sum.r / (6 * PER_METRE), sum.g / (6 * PER_METRE), sum.b / (6 * PER_METRE)};
}

static void paint(pc_element_desc desc, float depth, pc_rgba color) {
    desc.depth = depth;
    desc.color = color;
    put(desc);
}

static void add_wall(void) { paint(rectangle(0, 0, 20, 20), -0.01f, (pc_rgba){0.5f, 0.5f, 0.5f, 1}); }

static void add_lamp(float x, float y, float intensity) {
    pc_element_desc lamp = point_lamp(x, y);
    lamp.light.intensity = intensity;
    lamp.light.bulb = false;
    put(lamp);
    pool.scene.night = (pc_night){.darkness = 1, .glow = 1};
}

TEST(light_fades_by_the_beer_lambert_law) {
    add_wall();
    pool.water.basin.liquid.color = (pc_rgb){0, 0, 1e-6f};
    pool.water.basin.liquid.clarity = 2;
    show();
    assert_near(mean_at(-1.75f).b / mean_at(-0.75f).b, exp(-0.5), 0.02);
    require(mean_at(-1.75f).r < mean_at(-1.75f).b / 4);
}

TEST(it_changes_only_its_own_pixels_and_covers_its_own_depth_but_nothing_nearer) {
    add_wall();
    paint(rectangle(-2, -1, 1, 1), 0, (pc_rgba){1, 0, 0, 1});
    paint(rectangle(2, -1, 1, 1), 0.01f, (pc_rgba){1, 0, 0, 1});
    for (int grounded = 0; grounded < 2; grounded++) {
        pool.scene.ground.present = grounded;
        view.water = false;
        show();
        require(seen(-2, -1).r == 1
                && sum_passes(pool.engine, "basins").count + sum_passes(pool.engine, "behind basins").count == 0);
        view.water = true;
        show();
        require(seen(-2, -1).r < 0.5f && seen(-2, -1).r > 0.05f && seen(2, -1).r == 1 && seen(2, -1).b == 0);
        require(change_within(-5, 0, 5, 3) + change_within(-5, -3, 5, -2) == 0);
        require(change_within(-5, -3, -4, 3) + change_within(4, -3, 5, 3) == 0);
    }
}

TEST(with_a_ground_it_is_seen_at_its_depth) {
    pool.scene.ground.present = true;
    pool.scene.ground.color = (pc_rgb){0, 0, 0};
    pool.water.depth = 0.3f;
    pool.water.size = (pc_vec2){4, 1};
    show();
    pc_vec2 corner = pc_ground_project(&pool.scene.ground, 0, (pc_vec2){2, -1}, 0.3f);
    require(seen(corner.x - 0.1f, corner.y + 0.1f).b > 0.02f);
    require(seen(corner.x + 0.1f, corner.y + 0.1f).b == 0 && seen(corner.x - 0.1f, corner.y - 0.1f).b == 0);
}

TEST(the_surface_is_a_soft_bright_line_that_follows_the_waves_between_steps) {
    show();
    float whole = seen(0, -0.01f).b;
    require(whole > 2 * seen(0, -0.3f).b);
    pool.water.position.y = 0.5f / PER_METRE;
    show();
    require(seen(0, 0.01f).b > 0.1f * whole && seen(0, 0.01f).b < 0.7f * whole);

    splash(0, 1.5f, -12);
    wait_for(0.05);
    show();
    require(seen(0, height_at(0) + 0.1f).b == 0 && seen(0, height_at(0) - 0.1f).b > 0 && height_at(0) < -0.2f);
    step();
    view.blend = 0;
    show();
    assert_near(change_within(-0.2f, -0.6f, 0.2f, -0.1f), 0, 0.002);
    view.blend = 0.5f;
    show();
    require(change_within(-0.2f, -0.6f, 0.2f, -0.1f) > 0.02f);
}

TEST(waves_bend_what_is_in_it_and_bring_in_nothing_from_outside) {
    const pc_rgba red = {1, 0, 0, 1};
    pool.scene.particles = 1;
    pool.water.basin.liquid = (pc_liquid){1000, 0, {0, 0, 1e-6f}, 100, {0, 0, 0}, 0};
    paint(rectangle(0, 0, 20, 20), -0.02f, red);
    paint(rectangle(0, -0.5f, 8, 3), -0.01f, (pc_rgba){0, 0, 0, 1});
    for (int i = -3; i <= 3; i++) paint(rectangle((float)i, -1, 0.5f, 2), 0, (pc_rgba){0, 0, 0.5f, 1});
    splash(3.5f, 1, -8);
    splash(-3.5f, 1, -8);
    wait_for(0.3);
    pool.water.basin.refraction = 0;
    show();
    pool.water.basin.refraction = 4;
    show();
    require(change_within(-4, -1.5f, 4, -0.7f) > 0.2f);
    for (int row = row_of(-0.8f); row < row_of(-2); row++)
        for (int column = column_of(-4); column < column_of(4); column++) require(pixels[row][column].r < 0.02f);
}

TEST(a_steep_wave_does_not_tear_a_swimmer_in_two) {
    pool.scene.particles = 1;
    pool.water.basin.liquid = (pc_liquid){1000, 0, {0, 0, 1e-6f}, 100, {0, 0, 0}, 0};
    paint(rectangle(0, -1, 0.5f, 2), 0, (pc_rgba){1, 0, 0, 1});
    pool.water.basin.refraction = 4;
    splash(1.2f, 0.6f, -12);
    for (int i = 0; i < 20; i++) {
        step();
        show();
        require(mean_at(-1.3f).r > 0.01f);
        for (int column = column_of(0.8f); column < column_of(3); column++)
            require(pixels[row_of(-1.3f)][column].r < pixels[row_of(-1.3f)][column].b + 0.02f); // A bubble is white.
    }
}

TEST(lamps_light_it_and_glint_and_blockers_shade_it) {
    add_lamp(0, 2, 5);
    pc_element_desc blocker = rectangle(1, 1, 0.8f, 0.1f);
    blocker.blocker.enabled = true;
    put(blocker);
    show();
    require(seen(-3, -1).b > 0.005f && seen(3, -1).b < seen(-3, -1).b / 10);
    // Red is what the line itself has least of, so this compares the glint's white with its colour.
    require(seen(0, -0.01f).r / seen(0, -0.01f).b > 1.2f * seen(-3, -0.01f).r / seen(-3, -0.01f).b);
}

TEST(no_lamp_is_dropped) {
    if (pool.is_low_range) skip(); // Its draws add up after encoding.
    add_lamp(0, 2, 2);
    show();
    float one = mean_at(-1).b;
    for (int i = 0; i < 40; i++) add_lamp(0, 2, 0.1f);
    show();
    assert_near(mean_at(-1).b / one, 3, 0.03);
}

TEST(lava_hides_what_is_in_it_and_lights_the_room) {
    add_wall();
    pool.scene.night = (pc_night){.darkness = 1, .glow = 1};
    pool.water.basin.liquid = pc_liquid_lava();
    show();
    require(mean_at(-0.1f).r > 0.7f && mean_at(-1).r > 0.05f && mean_at(-1).r > 3 * mean_at(-1).g);
    require(mean_at(1).r > 0.2f && mean_at(1).b < 0.02f && sum_passes(pool.engine, "behind basins").count == 0);
    paint(rectangle(0, -1, 1, 1), 0, (pc_rgba){0, 0, 1, 1});
    show();
    require(change_within(-4, -2, 4, 0) == 0);
    pool.water.basin.liquid = pc_liquid_toxic();
    show();
    require(mean_at(-1).g > 0.01f && mean_at(-1).g < 0.1f && mean_at(-1).g > 2 * mean_at(-1).r);
}

static void add_speck(float x, float y, float depth, float emission) {
    pc_spray speck = pc_spray_defaults();
    speck.speed = speck.gravity = speck.variety = 0;
    speck.size = speck.end_size = 0.5f;
    speck.color = speck.end_color = (pc_rgba){1, 1, 1, 1};
    speck.emission = emission;
    assert_ok(pc_side_spray(pool.engine, pool.side, &speck, (pc_vec2){x, y}, depth, 1, &err));
}

TEST(it_dims_the_particles_that_it_covers_and_lava_hides_them) {
    if (pool.is_low_range) skip(); // It blends after encoding.
    pool.water.basin.liquid.color = (pc_rgb){0, 0, 1e-6f};
    pool.water.basin.liquid.clarity = 2;
    add_speck(-2, -1, 0, 0);
    add_speck(0, -1, 0, 1);
    add_speck(2, -1, 0.01f, 0);
    step();
    show();
    assert_near(seen(-2, -1).b, exp(-(0.8 + 1) / 2), 0.02);
    assert_near(seen(0, -1).b, exp(-0.8 / 2), 0.02);
    assert_near(seen(0, -1).r, exp(-3 * 0.8 / 2), 0.02);
    assert_near(seen(2, -1).r, 1, 0.02);
    pool.water.basin.liquid = pc_liquid_lava();
    show();
    require(seen(-2, -1).b < 0.05f && seen(0, -1).b < 0.05f && seen(2, -1).b > 0.9f);
}

TEST(the_light_query_is_dimmed_in_water_and_lit_by_lava) {
    pool.water.basin.liquid.color = (pc_rgb){0, 0, 1};
    pool.water.basin.liquid.clarity = 2;
    assert_near(light_at(0, -1, 0).b, exp(-0.5), 1e-4);
    assert_near(light_at(0, -1, 0).r, exp(-1.5), 1e-4);
    require(light_at(0, 0.1f, 0).r == 1 && light_at(4.1f, -1, 0).r == 1 && light_at(0, -1, 0.01f).r == 1);

    pool.scene.night = (pc_night){.darkness = 1, .glow = 1};
    pool.water.basin.liquid = pc_liquid_lava();
    require(light_at(0, 2, 0).r > 0.1f && light_at(0, 1, 0).r > light_at(0, 2, 0).r && light_at(0, 20, 0).r == 0);
    assert_near(light_at(0, -1, 0).r, pc_liquid_lava().glow.r, 1e-4);
}

TEST(basins_at_one_depth_share_a_split) {
    pc_element_desc tank = pool.water;
    tank.size = (pc_vec2){0.25f, 1};
    for (int i = 0; i < 20; i++) {
        tank.position = (pc_vec2){-4.5f + 0.4f * (float)i, 2};
        tank.depth = i < 3 ? 0 : 0.1f;
        put(tank);
        show();
        require(seen(tank.position.x, 1.5f).b > 0.02f);
        assert_int_equal(sum_passes(pool.engine, "behind basins").count, 1 + (i >= 3) + (i >= 3 + 16));
    }
}

TEST(rain_rings_it_and_does_not_fall_through_it) {
    pool.scene.weather.rain = 30;
    view.shutter = 0;
    view.rain = false;
    wait_for(0.2);
    show();
    view.rain = true;
    show();
    require(change_within(-4, -0.13f, 4, -0.06f) > 0.01f && change_within(-3.5f, -1.9f, 3.5f, -0.3f) == 0);
}

TEST(a_steady_frame_allocates_nothing) {
    splash(0, 1, -1);
    long requests = 0;
    for (int i = 0; i < 10; i++) {
        if (i == 6) requests = pool.heap.requests;
        pool.scene.camera.center.x += 0.3f;
        step();
        show();
    }
    assert_int_equal(pool.heap.requests, requests);
}

#define PICTURE_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int run_picture_tests(void) {
    const struct CMUnitTest tests[] = {
        PICTURE_TEST(light_fades_by_the_beer_lambert_law),
        PICTURE_TEST(it_changes_only_its_own_pixels_and_covers_its_own_depth_but_nothing_nearer),
        PICTURE_TEST(with_a_ground_it_is_seen_at_its_depth),
        PICTURE_TEST(the_surface_is_a_soft_bright_line_that_follows_the_waves_between_steps),
        PICTURE_TEST(waves_bend_what_is_in_it_and_bring_in_nothing_from_outside),
        PICTURE_TEST(a_steep_wave_does_not_tear_a_swimmer_in_two),
        PICTURE_TEST(lamps_light_it_and_glint_and_blockers_shade_it),
        PICTURE_TEST(no_lamp_is_dropped),
        PICTURE_TEST(lava_hides_what_is_in_it_and_lights_the_room),
        PICTURE_TEST(it_dims_the_particles_that_it_covers_and_lava_hides_them),
        PICTURE_TEST(the_light_query_is_dimmed_in_water_and_lit_by_lava),
        PICTURE_TEST(basins_at_one_depth_share_a_split),
        PICTURE_TEST(rain_rings_it_and_does_not_fall_through_it),
        PICTURE_TEST(a_steady_frame_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
