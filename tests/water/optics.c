// What a water's surface shows, against the laws of optics.
#include "support/stage.h"

#include <math.h>
#include <stdlib.h>

static const double INDEX = 1.333;

static pc_water_desc clear_water(void) {
    pc_water_desc desc = pc_water_defaults();
    desc.color = desc.extinction = (pc_rgb){0, 0, 0};
    desc.mirror_size = 1;
    return desc;
}

static pc_node add_water(pc_water_desc desc, pc_vec3 where) {
    pc_node_desc bare = pc_node_defaults();
    bare.transform.translation = where;
    pc_node node = add_node(bare);
    assert_ok(pc_node_set_water(stage.engine, node, &desc, &err));
    return node;
}

static pc_node put(pc_shape shape, pc_material_desc material, pc_vec3 where) {
    const pc_node node = add_shape(shape, material);
    place(node, where, (pc_vec3){1, 1, 1});
    return node;
}

// At the origin, from +Z, at an angle from the upright.
static void look_from(double degrees) {
    const double angle = degrees * M_PI / 180;
    stage.view.position = (pc_vec3){0, (float)(5 * cos(angle)), (float)(5 * sin(angle))};
    stage.view.up = (pc_vec3){0, (float)sin(angle), (float)-cos(angle)};
}

// Fresnel's sine and tangent laws.
static double reflectance(double degrees) {
    const double in = fmax(degrees, 0.01) * M_PI / 180, out = asin(sin(in) / INDEX);
    return (pow(sin(in - out) / sin(in + out), 2) + pow(tan(in - out) / tan(in + out), 2)) / 2;
}

// Of the green light, in pixels from the picture's middle, with y upwards. `sum` may be NULL.
static pc_vec2 green_centre(double *sum) {
    double total = 0, x = 0, y = 0;
    for (int row = 0; row < STAGE_SIDE; row++)
        for (int column = 0; column < STAGE_SIDE; column++) {
            const double green = stage.pixels[row][column].g;
            total += green, x += green * (column + 0.5 - STAGE_MIDDLE), y += green * (STAGE_MIDDLE - row - 0.5);
        }
    if (sum) *sum = total;
    return (pc_vec2){(float)(x / total), (float)(y / total)};
}

TEST(it_reflects_by_fresnels_law) {
    add_water(clear_water(), (pc_vec3){0, 0, 0});
    stage.view.ambient.above = (pc_rgb){1, 1, 1};
    assert_near(reflectance(0), 0.02, 0.001);
    for (int degrees = 0; degrees <= 80; degrees += 20) {
        look_from(degrees);
        draw();
        assert_near(pixel_at(0, 0).g, reflectance(degrees), 0.002);
    }
}

// The ball is out of the picture, where no screen-space method could find it.
TEST(a_reflection_lies_where_the_law_puts_it) {
    const pc_vec3 eye = {0, 2, 2}, spot = {0.3f, 0, -0.4f};
    const pc_vec3 ball = {spot.x + 2 * (spot.x - eye.x), 2 * eye.y, spot.z + 2 * (spot.z - eye.z)};
    add_water(clear_water(), (pc_vec3){0, 0, 0});
    put(pc_shape_sphere(0.5f), unlit(0, 1, 0), ball);
    stage.view.position = eye;
    stage.view.camera.projection = PC_PROJECTION_PERSPECTIVE;
    draw();
    const double ahead = (eye.y + eye.z - spot.z) / sqrt(2),
                 pixels = STAGE_MIDDLE / tanf(stage.view.camera.vertical_fov / 2);
    assert_near(green_centre(NULL).x, pixels * spot.x / ahead, 0.4);
    assert_near(green_centre(NULL).y, pixels * -spot.z / sqrt(2) / ahead, 0.5);
    assert_int_equal(count_passes("water mirror"), 1);

    double sum;
    stage.view.plain = true;
    draw();
    green_centre(&sum);
    assert_true(sum == 0 && count_passes("water mirror") == 0 && count_passes("water*") > 0);
}

TEST(a_lamp_glints_by_the_same_law_unless_it_is_shadowed) {
    add_water(clear_water(), (pc_vec3){0, 0, 0});
    pc_light_desc lamp = pc_light_defaults();
    lamp.kind = PC_LIGHT_POINT, lamp.shadow.enabled = true;
    add_light(lamp, (pc_vec3){0.5f, 3, -3}, (pc_vec3){0, 0, -1});
    look_from(45);
    draw();
    double open, shaded;
    const pc_vec2 centre = green_centre(&open);
    assert_near(centre.x, 0.5 * STAGE_MIDDLE, 0.3);
    assert_near(centre.y, 0, 0.3);
    put(pc_shape_sphere(0.4f), unlit(0, 0, 0), (pc_vec3){0.5f, 2, -2});
    draw();
    green_centre(&shaded);
    assert_true(open > 0.01 && shaded < 0.01 * open);
}

TEST(the_bed_is_displaced_by_snells_law) {
    const double depth = 0.3, in = 50 * M_PI / 180, out = asin(sin(in) / INDEX);
    add_water(clear_water(), (pc_vec3){0, 0, 0});
    put(pc_shape_plane(10, 10), unlit(0, 0, 0), (pc_vec3){0, (float)-depth - 0.002f, 0});
    put(pc_shape_plane(0.5f, 0.486f), unlit(0, 1, 0), (pc_vec3){0, (float)-depth, (float)(-depth * tan(out))});
    look_from(50);
    draw();
    // Unbent, it would be 1.5 pixels lower. The mark is five pixels long, so that its edges lie between pixels.
    assert_near(green_centre(NULL).y, 0, 0.15);
}

TEST(depth_colours_it_by_beer_and_lamberts_law) {
    pc_water_desc desc = clear_water();
    desc.extinction = (pc_rgb){0.8f, 0.3f, 0.1f}, desc.color = (pc_rgb){0, 0.2f, 0};
    add_water(desc, (pc_vec3){0, 0, 0});
    const pc_node bed = add_shape(pc_shape_plane(10, 10), unlit(1, 1, 1));
    stage.view.ambient.above = (pc_rgb){1, 1, 1};
    look_from(0);
    for (int halves = 1; halves <= 4; halves++) {
        const double way = halves, r = reflectance(0); // Down and up again.
        place(bed, (pc_vec3){0, -0.5f * (float)halves, 0}, (pc_vec3){1, 1, 1});
        draw();
        assert_near(pixel_at(0, 0).r, r + (1 - r) * exp(-0.8 * way), 0.004);
        assert_near(pixel_at(0, 0).g, r + (1 - r) * (0.2 + 0.8 * exp(-0.3 * way)), 0.004);
        assert_near(pixel_at(0, 0).b, r + (1 - r) * exp(-0.1 * way), 0.004);
    }
}

TEST(what_is_in_front_is_not_refracted_and_what_is_beneath_is_not_mirrored) {
    add_water(clear_water(), (pc_vec3){0, 0, 0});
    put(pc_shape_plane(10, 10), unlit(0, 0, 0), (pc_vec3){0, -1.5f, 0});
    put(pc_shape_sphere(0.3f), unlit(0, 1, 0), (pc_vec3){0, 2, 2});
    put(pc_shape_sphere(0.3f), unlit(1, 0, 0), (pc_vec3){0, -2.5f, 2.5f}); // Between the mirrored eye and the water.
    look_from(45);
    assert_ok(pc_scene_set_weather(stage.engine, stage.scene, &(pc_weather){.stamp = PC_STAMP, .wind = 20}, &err));
    draw();
    for (int row = 0; row < STAGE_SIDE; row++)
        for (int column = 0; column < STAGE_SIDE; column++) {
            const pc_rgba pixel = stage.pixels[row][column];
            assert_true(pixel.r == 0);
            if (hypot(row + 0.5 - STAGE_MIDDLE, column + 0.5 - STAGE_MIDDLE) > 0.3 * STAGE_MIDDLE + 0.1)
                assert_true(pixel.g == 0);
        }
}

TEST(blended_things_show_under_it_and_over_it) {
    pc_water_desc desc = clear_water();
    desc.extinction = (pc_rgb){0.5f, 0.5f, 0.5f};
    add_water(desc, (pc_vec3){0, 0, 0});
    pc_material_desc veil = unlit(0, 1, 0);
    veil.alpha_mode = PC_ALPHA_BLEND, veil.alpha = 0.5f;
    put(pc_shape_plane(10, 10), unlit(0, 0, 0), (pc_vec3){0, -1, 0});
    put(pc_shape_plane(0.5f, 0.5f), veil, (pc_vec3){-0.5f, -0.95f, 0});
    put(pc_shape_plane(0.5f, 0.5f), veil, (pc_vec3){0.5f, 0.5f, 0});
    look_from(0);
    draw();
    assert_near(pixel_at(-0.5f, 0).g, 0.5 * 0.98 * exp(-1), 0.015);
    assert_near(pixel_at(0.5f, 0).g, 0.5, 0.005);
}

// The ball's shadow covers the middle of what the water shows of the wall.
TEST(the_mirror_has_the_views_shadows) {
    add_water(clear_water(), (pc_vec3){0, 0, 0});
    pc_material_desc matte = physical(1, 0, 1);
    matte.lighting = PC_LIGHTING_LAMBERT;
    put(pc_shape_box(4, 4, 0.1f), matte, (pc_vec3){0, 2, -0.8f});
    put(pc_shape_sphere(0.4f), matte, (pc_vec3){3, 2.75f, 2.25f});
    pc_light_desc light = pc_light_defaults();
    light.shadow.enabled = true, light.intensity = 30;
    const pc_node node = add_light(light, (pc_vec3){6, 4.75f, 5.25f}, (pc_vec3){-3, -2, -3});
    look_from(45);
    const pc_light_kind kinds[] = {PC_LIGHT_DIRECTIONAL, PC_LIGHT_POINT};
    for (size_t i = 0; i < PC_COUNT_OF(kinds); i++, light.intensity = 4000) {
        light.kind = kinds[i];
        assert_ok(pc_node_set_light(stage.engine, node, &light, &err));
        draw();
        assert_true(pixel_at(0, -0.8f).g > 0.05f);
        assert_true(pixel_at(0, 0).g < 0.1f * pixel_at(0, -0.8f).g);
    }
}

TEST(mirrors_are_shared_by_level_and_bounded_and_unseen_water_costs_no_pass) {
    pc_water_desc desc = clear_water();
    desc.size = (pc_vec2){0.3f, 0.3f};
    look_from(30);
    draw();
    const uint32_t dry = count_passes("*");
    add_water(desc, (pc_vec3){50, 0, 0});
    draw();
    assert_int_equal(count_passes("*"), dry);
    add_water(desc, (pc_vec3){-0.8f, 0, 0});
    add_water(desc, (pc_vec3){-0.4f, 0, 0});
    draw();
    assert_int_equal(count_passes("water mirror"), 1);
    stage.view.ambient.above = (pc_rgb){1, 1, 1};
    for (int i = 0; i < 3; i++) add_water(desc, (pc_vec3){0.4f * (float)i, 0.01f * (float)(i + 1), 0});
    draw();
    assert_int_equal(count_passes("water mirror"), 2);
    for (int i = -2; i < 3; i++) assert_near(pixel_at(0.4f * (float)i, 0).g, reflectance(30), 0.002);
}

// The critical angle is 48.6 degrees.
TEST(from_below_the_sky_shows_only_through_snells_window) {
    pc_water_desc desc = clear_water();
    desc.extinction.r = 0.2f, desc.size = (pc_vec2){100, 100};
    add_water(desc, (pc_vec3){0, 0, 0});
    put(pc_shape_box(200, 0.1f, 200), unlit(1, 1, 1), (pc_vec3){0, 2, 0});
    stage.view.camera.projection = PC_PROJECTION_PERSPECTIVE;
    stage.view.camera.vertical_fov = 0.1f;
    look_from(180);
    draw();
    assert_rgba(pixel_at(0, 0), 0.98f * expf(-0.2f * 5), 0.98f, 0.98f, 1, 0.005f);
    look_from(180 - 46);
    draw();
    assert_true(pixel_at(0, 0).g > 0.7f);
    look_from(180 - 50);
    draw();
    assert_near(pixel_at(0, 0).g, 0, 1e-3);
}

static pc_rgb graded_sky(pc_vec3 direction) { return (pc_rgb){8 * direction.y * direction.y, 0, 0}; }

static double unevenness(void) {
    double sum = 0;
    draw();
    for (int row = 0; row < STAGE_SIDE; row++)
        for (int column = 1; column < STAGE_SIDE; column++)
            sum += fabsf(stage.pixels[row][column].r - stage.pixels[row][0].r);
    return sum;
}

TEST(wind_and_rain_ruffle_it) {
    add_water(clear_water(), (pc_vec3){0, 0, 0});
    light_with(graded_sky);
    look_from(50);
    stage.view.camera.height = 0.3f;
    stage.view.time = 0.3;
    stage.view.rain_haze = 0; // It would hide the sky that the rings bend.
    assert_near(unevenness(), 0, 0.01);
    assert_ok(pc_scene_set_weather(stage.engine, stage.scene, &(pc_weather){.stamp = PC_STAMP, .wind = 10}, &err));
    assert_true(unevenness() > 1);
    assert_ok(pc_scene_set_weather(stage.engine, stage.scene, &(pc_weather){.stamp = PC_STAMP, .rain = 100}, &err));
    assert_true(unevenness() > 0.2);
    put(pc_shape_box(1.5f, 0.1f, 1.5f), unlit(0, 0, 0), (pc_vec3){0, 2, 0}); // A roof, which the reflection misses.
    assert_near(unevenness(), 0, 0.01);
}

TEST(tiles_agree_with_the_whole) {
    enum { SIDE = 200 };
    add_water(pc_water_defaults(), (pc_vec3){0, 0, 0});
    put(pc_shape_sphere(0.8f), unlit(1, 1, 1), (pc_vec3){0.2f, 0.9f, -1});
    stage.view.camera.projection = PC_PROJECTION_PERSPECTIVE;
    stage.view.width = stage.view.height = SIDE, stage.view.samples = 2;
    stage.view.ambient.above = (pc_rgb){0.3f, 0.3f, 0.3f};
    look_from(75);
    assert_ok(pc_scene_set_weather(stage.engine, stage.scene, &(pc_weather){.stamp = PC_STAMP, .wind = 6}, &err));
    const uint8_t *whole = render_still();
    stage.view.tile_size = 128;
    const uint8_t *tiled = render_still();
    int differing = 0;
    for (int i = 0; i < 4 * SIDE * SIDE; i++) differing += abs(whole[i] - tiled[i]) > 3;
    assert_in_range(differing, 0, SIDE);
}

TEST(it_can_be_picked) {
    const pc_node node = add_water(clear_water(), (pc_vec3){0, 0, 0});
    pc_pick question;
    pc_pick_answer answer;
    look_from(45);
    assert_ok(pc_scene_pick(stage.engine, stage.scene, STAGE_MIDDLE, STAGE_MIDDLE, &question, &err));
    draw();
    assert_ok(pc_pick_collect(stage.engine, question, true, &answer, &err));
    assert_int_equal(answer.node.slot, node.slot);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(it_reflects_by_fresnels_law),
        STAGE_TEST(a_reflection_lies_where_the_law_puts_it),
        STAGE_TEST(a_lamp_glints_by_the_same_law_unless_it_is_shadowed),
        STAGE_TEST(the_bed_is_displaced_by_snells_law),
        STAGE_TEST(depth_colours_it_by_beer_and_lamberts_law),
        STAGE_TEST(what_is_in_front_is_not_refracted_and_what_is_beneath_is_not_mirrored),
        STAGE_TEST(blended_things_show_under_it_and_over_it),
        STAGE_TEST(the_mirror_has_the_views_shadows),
        STAGE_TEST(mirrors_are_shared_by_level_and_bounded_and_unseen_water_costs_no_pass),
        STAGE_TEST(from_below_the_sky_shows_only_through_snells_window),
        STAGE_TEST(wind_and_rain_ruffle_it),
        STAGE_TEST(tiles_agree_with_the_whole),
        STAGE_TEST(it_can_be_picked),
    };
    return run_on_stage(tests);
}
