// Streaks, bursts, haze and halos. What stands in these scenes is black and unlit, so all light is the air's.
#include "steady.h"

#include "device/gl/gl.h"

static const pc_vec3 origin = {0, 0, 0};

// A parallel view 4 m across, down -Z, whose units are metres.
static void face_the_rain(void) {
    assert_ok(pc_scene_set_drop_spacing(stage.engine, stage.scene, 0.012f, &err));
    look(PC_PROJECTION_ORTHOGRAPHIC, (pc_vec3){0, 0, 5}, origin);
    stage.view.occlusion.enabled = stage.view.reflections.when_wet = false;
    stage.view.ambient.above = stage.view.ambient.below = (pc_rgb){1, 1, 1};
    stage.view.rain_haze = 0;
}

static pc_node add_black(pc_vec3 middle, pc_vec3 size) { return add_box(middle, size, unlit(0, 0, 0)); }

static pc_node add_lamp(pc_light_kind kind, pc_vec3 position, pc_vec3 direction) {
    pc_light_desc lamp = pc_light_defaults();
    lamp.kind = kind;
    lamp.inner_angle = 0.29f, lamp.outer_angle = 0.3f;
    stage.view.ambient.above = stage.view.ambient.below = (pc_rgb){0, 0, 0};
    return add_light(lamp, position, direction);
}

// A target is read with straight alpha. This is premultiplied again, and lasts until the next but one.
static const pc_rgba *draw_light(void) {
    pc_rgba *picture = (pc_rgba *)draw_large();
    for (size_t i = 0; i < PIXELS; i++) picture[i].g *= picture[i].a;
    return picture;
}

// The mean over the rectangle between two points, the top left one first.
static double light_between(const pc_rgba *picture, pc_vec3 from, pc_vec3 to) {
    const size_t first = pixel_of(from), last = pixel_of(to);
    double sum = 0, count = 0;
    for (size_t y = first / LARGE; y <= last / LARGE; y++)
        for (size_t x = first % LARGE; x <= last % LARGE; x++, count++) sum += picture[y * LARGE + x].g;
    return sum / count;
}

static double mean_light(const pc_rgba *picture) {
    double sum = 0;
    for (size_t i = 0; i < PIXELS; i++) sum += picture[i].g;
    return sum / PIXELS;
}

// How alike two pictures are, from 0 to 1, when the second is read this far to the right and down.
static double likeness(const pc_rgba *a, const pc_rgba *b, int right, int down) {
    enum { BORDER = 48 };
    double both = 0, first = 0, second = 0;
    for (int y = BORDER; y < LARGE - BORDER; y++)
        for (int x = BORDER; x < LARGE - BORDER; x++) {
            const double p = a[y * LARGE + x].g, q = b[(y + down) * LARGE + x + right].g;
            both += p * q, first += p * p, second += q * q;
        }
    require(first > 0 && second > 0);
    return both / sqrt(first * second);
}

static int likest_shift(const pc_rgba *a, const pc_rgba *b, int down) {
    int best = 0;
    for (int right = -24; right <= 24; right++)
        if (likeness(a, b, right, down) > likeness(a, b, best, down)) best = right;
    return best;
}

TEST(dry_air_adds_no_pass_and_changes_no_pixel) {
    face_the_rain();
    stage.view.rain_haze = 1;
    add_box(origin, (pc_vec3){1, 1, 1}, physical(0.5f, 0, 1));
    add_lamp(PC_LIGHT_POINT, (pc_vec3){1, 1, 2}, (pc_vec3){0, 0, -1});
    const pc_rgba *usual = draw_light();
    require(!count_passes("rain") && !count_passes("halos") && !count_passes("haze"));
    stage.view.rain = false, stage.view.rain_haze = 0;
    const pc_rgba *without = draw_light();
    assert_memory_equal(usual, without, PIXELS * sizeof *usual);

    set_rain(20, 0, 500);
    draw();
    require(!count_passes("rain") && !count_passes("halos"));
    stage.view.rain = true, stage.view.rain_haze = 1;
    draw();
    require(count_passes("rain") && count_passes("halos") && count_passes("haze"));
}

// At 10 mm/h, Marshall and Palmer's drops have most of their cross-section between 1 and 2 mm, for which Gunn and
// Kinzer (1949) measured 4 to 6.5 m/s.
TEST(streaks_slant_by_the_wind_over_the_fall_speed) {
    enum { DOWN = 12 };
    face_the_rain();
    stage.view.shutter = 0.15f;
    for (int wind = -5; wind <= 5; wind += 5) {
        set_rain(10, (float)wind, 200);
        const pc_rgba *picture = draw_light();
        assert_near(likest_shift(picture, picture, DOWN) / (double)DOWN, wind / 5.0, wind ? 0.26 : 0);
    }
}

// Gunn and Kinzer measured 4 m/s for 1 mm and 8 m/s for 3 mm, and the largest drops show most.
TEST(drops_fall_at_their_measured_speed) {
    const double seconds = 0.1, pixels_a_metre = LARGE / 4.0;
    face_the_rain();
    set_rain(10, 0, 300);
    stage.view.time = 1e7; // After months, too.
    const pc_rgba *before = draw_light();
    stage.view.time += seconds;
    const pc_rgba *after = draw_light();
    int best = 0;
    for (int down = -45; down <= 45; down++)
        if (likeness(before, after, 0, down) > likeness(before, after, 0, best)) best = down;
    assert_near(best / pixels_a_metre / seconds, 6, 2);
}

TEST(drops_keep_their_places_and_their_light_as_the_camera_moves) {
    const float pixel = 4.0f / LARGE;
    face_the_rain();
    set_rain(10, 0, 300);
    const pc_rgba *first = draw_light();
    const double light = mean_light(first);
    stage.view.position.x = stage.view.target.x = 20 * pixel;
    require(likeness(first, draw_light(), -20, 0) > 0.999);
    // These streaks are upright and far thinner than a pixel, so any that fell between pixels would show.
    stage.view.position.x = stage.view.target.x = 0.5f * pixel;
    assert_near(mean_light(draw_light()) / light, 1, 0.02);

    // A turn of 0.02 radians slides the middle of a perspective picture by that times its focal length.
    look(PC_PROJECTION_PERSPECTIVE, origin, (pc_vec3){0, 0, -1});
    first = draw_light();
    stage.view.target.x = 0.02f;
    assert_near(likest_shift(first, draw_light(), 0), -0.02 * LARGE / 2 / tanf(stage.view.camera.vertical_fov / 2), 1);
}

TEST(no_streak_falls_under_a_roof_or_shows_through_a_wall) {
    const pc_vec3 left[] = {{-1.9f, 0.7f, 0}, {-0.2f, -1.9f, 0}}, right[] = {{0.2f, 0.7f, 0}, {1.9f, -1.9f, 0}};
    face_the_rain();
    set_rain(20, 0, 1000);
    add_black((pc_vec3){-2, 1, -3}, (pc_vec3){4, 0.1f, 20});
    const pc_rgba *picture = draw_light();
    assert_near(light_between(picture, left[0], left[1]), 0, 0);
    require(light_between(picture, right[0], right[1]) > 1e-3);

    add_black((pc_vec3){0, 0, 4.98f}, (pc_vec3){8, 8, 0.01f});
    require(mean_light(draw_light()) < 1e-4);
}

TEST(a_roof_shelters_a_view_that_does_not_show_it) {
    face_the_rain();
    set_rain(20, 0, 1000);
    add_black((pc_vec3){0, 10, 0}, (pc_vec3){40, 0.1f, 40});
    assert_near(mean_light(draw_light()), 0, 0);
}

static double streaks_under_a_sun(pc_vec3 direction) {
    const pc_node sun = add_lamp(PC_LIGHT_DIRECTIONAL, origin, direction);
    const double light = mean_light(draw_light());
    pc_node_destroy(stage.engine, sun);
    return light;
}

// Henyey and Greenstein's function with g = 0.7 is 18.9 straight on, 0.280 at a right angle and 0.104 straight back.
TEST(streaks_are_brighter_towards_a_light_by_the_phase_function) {
    face_the_rain();
    set_rain(10, 0, 1000);
    const double from_the_side = streaks_under_a_sun((pc_vec3){1, 0, 0});
    assert_near(streaks_under_a_sun((pc_vec3){0, 0, 1}) / from_the_side, 18.9 / 0.280, 2);
    assert_near(streaks_under_a_sun((pc_vec3){0, 0, -1}) / from_the_side, 0.104 / 0.280, 0.02);
}

TEST(streaks_in_a_shadow_are_dark) {
    face_the_rain();
    set_rain(20, 0, 1000);
    add_black((pc_vec3){-2, -2, -3}, (pc_vec3){0.1f, 4, 20});
    add_lamp(PC_LIGHT_DIRECTIONAL, origin, (pc_vec3){1, 0, 0});
    stage.view.shadows.enabled = true;
    const pc_rgba *picture = draw_light();
    require(light_between(picture, (pc_vec3){-1.9f, 1.9f, 0}, (pc_vec3){1.9f, 0.5f, 0}) > 1e-5);
    assert_near(light_between(picture, (pc_vec3){-1.9f, -0.5f, 0}, (pc_vec3){1.9f, -1.9f, 0}), 0, 0);
}

// A floor at -1 has a roof at 0.5 over its left half. Droplets rise by up to about 0.3 m.
TEST(drops_burst_only_where_they_land) {
    face_the_rain();
    set_rain(20, 0, 3000);
    add_black((pc_vec3){0, -1.05f, 0}, (pc_vec3){8, 0.1f, 4});
    add_black((pc_vec3){-2, 0.45f, -3}, (pc_vec3){4, 0.1f, 20});
    double falling = 0, on_floor = 0, on_roof = 0, under_roof = 0;
    for (int i = 0; i < 3; i++, stage.view.time += 1) {
        const pc_rgba *picture = draw_light();
        falling += light_between(picture, (pc_vec3){0.7f, 1.9f, 0}, (pc_vec3){1.9f, -0.5f, 0});
        on_floor += light_between(picture, (pc_vec3){0.7f, -0.92f, 0}, (pc_vec3){1.9f, -0.99f, 0});
        on_roof += light_between(picture, (pc_vec3){-1.9f, 0.58f, 0}, (pc_vec3){-0.7f, 0.51f, 0});
        under_roof += light_between(picture, (pc_vec3){-1.9f, 0.2f, 0}, (pc_vec3){-0.7f, -0.99f, 0});
    }
    require(on_floor > 1.5 * falling && on_roof > 1.5 * falling);
    assert_near(under_roof, 0, 0);
}

TEST(a_lone_model_has_the_same_rain_at_any_size_over_a_transparent_background) {
    face_the_rain();
    assert_ok(pc_scene_set_drop_spacing(stage.engine, stage.scene, 0, &err));
    set_rain(20, 0, 1000);
    stage.view.rain_haze = 1;
    const pc_node model = add_black(origin, (pc_vec3){1, 1, 1});
    const pc_rgba *pictures[2];
    for (int i = 0; i < 2; i++) {
        const float size = i ? 128 : 0.5f;
        place(model, origin, (pc_vec3){size, size, size});
        look(PC_PROJECTION_PERSPECTIVE, (pc_vec3){size, size, 3 * size}, origin);
        pictures[i] = draw_light();
    }
    require(likeness(pictures[0], pictures[1], 0, 0) > 0.98);
    // Away from the model, a pixel is as much covered as it is lit, and most are clear.
    const double gain = 2.2;
    double cover = 0;
    for (size_t i = 0; i < (size_t)LARGE * 30; i++) {
        assert_near(pictures[1][i].g, gain * pictures[1][i].a, 0.005);
        cover += pictures[1][i].a / (LARGE * 30);
    }
    require(cover > 1e-3 && cover < 0.1);
}

// Marshall and Palmer's drops, each taking twice its cross-section, give 0.365 R^0.63 for each kilometre.
TEST(distant_rain_dims_by_beer_and_lamberts_law) {
    face_the_rain();
    stage.view.ambient.above = stage.view.ambient.below = (pc_rgb){0, 0, 0};
    stage.view.rain_haze = 1;
    const pc_node wall = add_square(unlit(1, 1, 1));
    for (int rate = 5; rate <= 50; rate += 45)
        for (int metres = 100; metres <= 400; metres *= 4) {
            set_rain((float)rate, 0, 0);
            place(wall, (pc_vec3){0, 0, (float)(5 - metres)}, (pc_vec3){1, 1, 1});
            draw();
            assert_near(pixel_at(0, 0).g, exp(-0.365e-3 * pow(rate, 0.63) * metres), 0.003);
        }
    const double in_rain = pixel_at(0, 0).g;
    stage.view.fog = (pc_fog){true, .visibility = 800};
    draw();
    assert_near(pixel_at(0, 0).g, in_rain * sqrt(0.05), 0.002);
}

static double halo_at(const pc_rgba *picture, float x, float y) { return picture[pixel_of((pc_vec3){x, y, 0})].g; }

// Even scattering of s for each metre gathers s I / (4 pi h) for each radian of a line that passes h from a lamp.
// A side view has 0.03 I / h at haze 1.
TEST(a_halo_falls_with_the_distance_from_its_lamp_and_ends_at_a_wall) {
    face_the_rain();
    stage.view.position.z = 100;
    add_lamp(PC_LIGHT_POINT, origin, (pc_vec3){0, 0, -1});
    stage.view.haze = 1;
    const pc_rgba *picture = draw_light();
    assert_near(halo_at(picture, 1, 0), 0.03, 0.001);
    assert_near(halo_at(picture, 0, -0.5f), 0.06, 0.003);

    add_black((pc_vec3){2, 0, 1}, (pc_vec3){2, 4, 0.01f});
    picture = draw_light();
    assert_near(halo_at(picture, 1.04f, 0), 0.03 / 1.04 * (M_PI / 2 - atan(1 / 1.04)) / M_PI, 0.001);
    assert_near(halo_at(picture, 0.96f, 0), 0.03 / 0.96, 0.0015);
}

TEST(an_occluder_shadows_a_halo_and_a_cone_makes_a_beam) {
    face_the_rain();
    stage.view.haze = 1;
    stage.view.shadows.enabled = true;
    add_black((pc_vec3){-0.5f, 0, 0}, (pc_vec3){0.05f, 0.5f, 9});
    const pc_node bulb = add_lamp(PC_LIGHT_POINT, origin, (pc_vec3){0, 0, -1});
    const pc_rgba *picture = draw_light();
    require(halo_at(picture, -1.5f, 0) < 0.05 * halo_at(picture, 1.5f, 0));
    assert_near(halo_at(picture, -1, 1.2f) / halo_at(picture, 1, 1.2f), 1, 0.05);

    // A line across the cone's axis is inside it for twice its half angle.
    pc_node_destroy(stage.engine, bulb);
    add_lamp(PC_LIGHT_SPOT, origin, (pc_vec3){1, 0, 0});
    picture = draw_light();
    assert_near(halo_at(picture, 1.5f, 0), 0.03 / 1.5 * 2 * 0.295 / M_PI, 0.0003);
    assert_near(halo_at(picture, 1.5f, 0.7f), 0, 1e-6);
    assert_near(halo_at(picture, -0.3f, 0), 0, 1e-6);
}

// sRGB encodes the 0.06 of a halo at half a metre as 69.
static void check_rain_in_bytes(void) {
    face_the_rain();
    add_black((pc_vec3){0, 0, -9}, (pc_vec3){8, 8, 0.1f});
    add_lamp(PC_LIGHT_POINT, (pc_vec3){0.5625f, -0.0625f, 0}, (pc_vec3){0, 0, -1});
    set_rain(20, 0, 10);
    stage.view.haze = 1;
    assert_near(render_still()[4 * (STAGE_MIDDLE * STAGE_SIDE + STAGE_MIDDLE)], 69, 4);
    require(count_passes("rain"));
}

TEST(a_device_without_float_targets_has_streaks_and_halos) {
    const uint32_t dialect = stage.backend.functions == pc_backend_gl().functions ? PC_GL_ES_ONLY : 0;
    on_device_with(PC_WITHOUT_HALF_TARGETS | PC_WITHOUT_FLOAT_TARGETS | dialect, check_rain_in_bytes);
}

TEST(any_lens_and_any_storm_can_be_drawn) {
    face_the_rain();
    add_black(origin, (pc_vec3){1, 1, 1});
    pc_weather storm = pc_weather_defaults();
    storm.rain = 300, storm.wind = -50, storm.gusts = 1, storm.drops = 100;
    assert_ok(pc_scene_set_weather(stage.engine, stage.scene, &storm, &err));
    stage.view.camera.projection = PC_PROJECTION_PERSPECTIVE;
    const float fields_of_view[] = {0.001f, 1, 3.1f}, shutters[] = {1, 0, 0.03f};
    for (size_t i = 0; i < PC_COUNT_OF(shutters); i++) {
        stage.view.camera.vertical_fov = fields_of_view[i], stage.view.shutter = shutters[i];
        require(isfinite(mean_light(draw_light())));
    }
    stage.view.haze = 2;
    assert_fails(pc_scene_draw(stage.engine, stage.scene, &stage.view, stage.target, &err), PC_ERROR_ARGUMENT, "haze");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(dry_air_adds_no_pass_and_changes_no_pixel),
        STAGE_TEST(streaks_slant_by_the_wind_over_the_fall_speed),
        STAGE_TEST(drops_fall_at_their_measured_speed),
        STAGE_TEST(drops_keep_their_places_and_their_light_as_the_camera_moves),
        STAGE_TEST(no_streak_falls_under_a_roof_or_shows_through_a_wall),
        STAGE_TEST(a_roof_shelters_a_view_that_does_not_show_it),
        STAGE_TEST(streaks_are_brighter_towards_a_light_by_the_phase_function),
        STAGE_TEST(streaks_in_a_shadow_are_dark),
        STAGE_TEST(drops_burst_only_where_they_land),
        STAGE_TEST(a_lone_model_has_the_same_rain_at_any_size_over_a_transparent_background),
        STAGE_TEST(distant_rain_dims_by_beer_and_lamberts_law),
        STAGE_TEST(a_halo_falls_with_the_distance_from_its_lamp_and_ends_at_a_wall),
        STAGE_TEST(an_occluder_shadows_a_halo_and_a_cone_makes_a_beam),
        STAGE_TEST(a_device_without_float_targets_has_streaks_and_halos),
        STAGE_TEST(any_lens_and_any_storm_can_be_drawn),
    };
    return run_on_stage(tests);
}
