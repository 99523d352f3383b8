// Shelter, wet materials and puddles, on a yard 20 m across under an even white sky. No drops are drawn.
#include "steady.h"

#include "support/scene_text.h"

#include <stdio.h>
#include <string.h>

static const pc_vec3 under_roof = {0, 0, 0}, in_the_open = {4, 0, 4};

static pc_weather weather;

static void set_weather(float rain, float wind) { weather = set_rain(rain, wind, 0); }

static void wait_for(double seconds) {
    for (int i = 0; i < (int)(seconds * 60); i++) assert_ok(pc_scene_step(stage.engine, stage.scene, &err));
}

// With this porosity, full pores leave 0.6 of its colour, and the film is that which the side view's default has.
static pc_material_desc paving(float pooling) {
    pc_material_desc desc = physical(0.5f, 0, 1);
    desc.lighting = PC_LIGHTING_LAMBERT, desc.porosity = 0.5f, desc.pooling = pooling;
    return desc;
}

// From above and to one side, so that the ground under a roof is in view.
static void lay_yard(pc_material_desc ground) {
    light_with(even_white);
    add_shape(pc_shape_plane(20, 20), ground);
    look(PC_PROJECTION_ORTHOGRAPHIC, (pc_vec3){0, 12, 12}, (pc_vec3){0, 0, 0});
    stage.view.camera.height = 14;
    stage.view.occlusion.enabled = stage.view.reflections.when_wet = false;
}

static pc_node add_roof(pc_material_desc material) {
    pc_node roof = add_shape(pc_shape_plane(2, 2), material);
    place(roof, (pc_vec3){0, 3, 0}, (pc_vec3){1, 1, 1});
    return roof;
}

static float light_at(pc_vec3 point) { return draw_large()[pixel_of(point)].g; }

// A film at 45 degrees reflects under 4% of the white sky.
#define assert_soaked(light) assert_near(light, 0.5 * 0.6 + 0.015, 0.02)
#define assert_dry(light) assert_near(light, 0.5, 0.005)

TEST(ground_under_a_roof_stays_dry_while_ground_beside_it_darkens) {
    lay_yard(paving(0));
    add_roof(paving(0));
    assert_dry(light_at(in_the_open));
    set_weather(10, 0);
    assert_soaked(light_at(in_the_open));
    assert_dry(light_at(under_roof));
    stage.view.plain = true;
    assert_soaked(light_at(in_the_open));
    assert_dry(light_at(under_roof));
}

TEST(glass_and_what_casts_no_shadow_shelter_too) {
    pc_material_desc glass = physical(1, 0, 0);
    glass.alpha = 0.1f, glass.alpha_mode = PC_ALPHA_BLEND;
    lay_yard(paving(0));
    const pc_node roof = add_roof(glass);
    assert_ok(pc_node_set_casts_shadow(stage.engine, roof, false, &err));
    set_weather(10, 0);
    assert_dry(light_at(under_roof));
    assert_ok(pc_node_set_visible(stage.engine, roof, false, &err));
    assert_soaked(light_at(under_roof));
}

TEST(the_bed_of_a_pond_is_sheltered) {
    pc_water_desc pond = pc_water_defaults();
    lay_yard(paving(0));
    const pc_node node = add_node(pc_node_defaults());
    assert_ok(pc_node_set_water(stage.engine, node, &pond, &err));
    place(node, (pc_vec3){0, 0.3f, 0}, (pc_vec3){1, 1, 1});
    const float dry = light_at(under_roof);
    set_wetness(1);
    assert_near(light_at(under_roof), dry, 0.002);
}

static double middle_of_dry_patch(void) {
    const pc_rgba *picture = draw_large();
    double sum = 0, total = 0;
    for (int i = -60; i <= 60; i++) {
        double dryness = fmax(picture[pixel_of((pc_vec3){0.1f * (float)i, 0, 0})].g - 0.4, 0);
        sum += dryness * 0.1 * i, total += dryness;
    }
    require(total > 0);
    return sum / total;
}

// Gunn and Kinzer (1949) measured 5.4 m/s for a drop of 1.5 mm, so it drifts 3 * wind / 5.4 as it falls from the roof.
TEST(the_dry_patch_shifts_downwind_and_stays_there_after_the_rain) {
    lay_yard(paving(0));
    add_roof(paving(0));
    for (int wind = -4; wind <= 4; wind += 4) {
        set_weather(10, (float)wind);
        assert_near(middle_of_dry_patch(), 3 * wind / 5.4, 0.15);
    }
    wait_for(1);
    set_weather(0, -4);
    assert_near(middle_of_dry_patch(), 3 * 4 / 5.4, 0.15);
}

TEST(the_edge_of_a_dry_patch_moves_with_the_gusts) {
    lay_yard(paving(0));
    add_roof(paving(0));
    set_weather(10, 3);
    weather.gusts = 1;
    assert_ok(pc_scene_set_weather(stage.engine, stage.scene, &weather, &err));
    double least = INFINITY, most = -INFINITY;
    for (int second = 0; second < 20; second += 3) {
        stage.view.time = second;
        const double middle = middle_of_dry_patch();
        least = fmin(least, middle), most = fmax(most, middle);
    }
    require(most - least > 0.05 && most - least < 0.5);
}

static const pc_vec3 lamp = {0.6f, 0.8f, -1}, image = {0.6f, -0.8f, -1};

// A glowing ball, which gives no light, is seen only through the passes that trace reflections.
static pc_node hang_ball_over_low_ground(void) {
    pc_material_desc flooded = paving(2);
    flooded.base_color = (pc_rgb){0, 0, 0};
    add_shape(pc_shape_plane(30, 30), flooded);
    const pc_node ball = add_shape(pc_shape_sphere(0.2f), unlit(0, 1, 0));
    place(ball, lamp, (pc_vec3){1, 1, 1});
    look(PC_PROJECTION_PERSPECTIVE, (pc_vec3){0, 1.2f, 5}, (pc_vec3){0, 0, -1});
    return ball;
}

TEST(a_puddle_shows_a_lamp_where_the_law_of_reflection_puts_it) {
    const pc_node ball = hang_ball_over_low_ground();
    assert_near(light_at(image), 0, 0);
    set_wetness(1);
    // The ray meets the water 71.6 degrees from the normal, where Fresnel's equations give 0.157.
    assert_near(light_at(image), 0.157, 0.03);
    assert_near(light_at((pc_vec3){-0.2f, -0.8f, -1}), 0, 0.005);

    pc_node_destroy(stage.engine, ball);
    add_light(pc_light_defaults(), lamp, (pc_vec3){0, 0, -1});
    const pc_rgba *picture = draw_large();
    size_t brightest = 0;
    for (size_t i = 0; i < PIXELS; i++)
        if (picture[i].g > picture[brightest].g) brightest = i;
    const size_t row = brightest / LARGE, due_row = pixel_of(image) / LARGE;
    assert_near((double)row, (double)due_row, 1);
    assert_near((double)(brightest % LARGE), (double)(pixel_of(image) % LARGE), 1);
}

// A live frame of this height finds reflections from a surface buffer of half its size, whose rays are two pixels
// apart.
TEST(a_puddles_image_is_centred_by_that_law_through_either_lens) {
    hang_ball_over_low_ground();
    set_wetness(1);
    for (size_t i = 0; i < PC_COUNT_OF(projections); i++) {
        stage.view.camera.projection = projections[i];
        const blob seen = blob_below(draw_large(), lamp);
        const size_t row = pixel_of(image) / LARGE, column = pixel_of(image) % LARGE;
        assert_near(seen.x, (double)column, 2);
        assert_near(seen.y, (double)row, 2);
    }
}

// A red rail, some three pixels wide, hangs between the eye and the ball's image. It moves by a pixel, so that each of
// its edges cuts through a texel of the reflections.
TEST(a_puddles_image_keeps_the_edges_of_what_is_in_front) {
    hang_ball_over_low_ground();
    set_wetness(1);
    const pc_node rail = add_shape(pc_shape_box(0.013f, 0.3f, 0.001f), unlit(1, 0, 0));
    for (int shift = 0; shift < 2; shift++) {
        place(rail, (pc_vec3){0.15f + 0.0045f * (float)shift, 0.7f, 3.5f}, (pc_vec3){1, 1, 1});
        const pc_rgba *middle = &draw_large()[pixel_of(image)];
        int hidden = 0;
        for (const pc_rgba *pixel = middle - 5; pixel <= middle + 5; pixel++) {
            hidden += pixel->r > 0.5f;
            assert_near(pixel->g, pixel->r > 0.5f ? 0 : 0.157, pixel->r > 0.5f ? 0.005 : 0.04);
        }
        require(hidden >= 2);
    }
}

// Rays meet a bulb of under three pixels in some frames and miss it in others.
TEST(a_small_bright_bulb_does_not_flash_in_a_puddle_and_a_large_one_keeps_its_light) {
    const pc_node ball = hang_ball_over_low_ground();
    set_wetness(1);
    stage.view.exposure = 4;
    assert_near(light_at(image), 16 * 0.157, 16 * 0.03);
    float brightest = 0;
    for (int step = 0; step < 4; step++) {
        place(ball, (pc_vec3){lamp.x, lamp.y + 0.009f * (float)step, lamp.z}, (pc_vec3){0.12f, 0.12f, 0.12f});
        const pc_rgba *picture = draw_large();
        for (size_t i = pixel_of((pc_vec3){0, 0, -1}); i < PIXELS; i++) brightest = fmaxf(brightest, picture[i].g);
    }
    if (!(brightest > 0 && brightest < 0.2f)) fail_test("its image reaches %g", brightest);
}

static double share_darker_than(float light) {
    const pc_rgba *picture = draw_large();
    double count = 0;
    for (size_t i = 0; i < PIXELS; i++) count += picture[i].a == 1 && picture[i].g < light;
    return count / PIXELS;
}

TEST(after_the_rain_walls_dry_before_ground_and_ground_before_puddles) {
    const pc_vec3 on_wall = {-5, 1, -4.9f};
    lay_yard(paving(1));
    add_box((pc_vec3){-5, 1, -5}, (pc_vec3){3, 2, 0.2f}, paving(0));
    place(add_shape(pc_shape_plane(2, 2), paving(0)), (pc_vec3){4, 0.01f, 4}, (pc_vec3){1, 1, 1});
    set_weather(30, 0);
    require(light_at(on_wall) < 0.35f);
    const double full = share_darker_than(0.28f);
    require(full > 0.05);
    wait_for(1);
    set_weather(0, 0);
    wait_for(100);
    assert_dry(light_at(on_wall));
    require(light_at(in_the_open) < 0.45f);
    wait_for(300);
    assert_dry(light_at(in_the_open));
    const double shrunk = share_darker_than(0.45f);
    require(shrunk > 0.005 && shrunk < full);
    wait_for(4000);
    assert_near(share_darker_than(0.49f), 0, 0);
}

static pc_element add_element(pc_side side, float water_depth) {
    pc_element_desc desc = pc_element_defaults();
    pc_element element;
    desc.water.enabled = water_depth > 0, desc.water.depth = water_depth;
    desc.kind = PC_ELEMENT_RECTANGLE, desc.wetting.enabled = true, desc.wetting.wetness = 0;
    assert_ok(pc_element_create(stage.engine, side, &desc, &element, &err));
    return element;
}

// A side view's wall, its road with a film 0.1 deep, and its puddle, through a shower, a drizzle and a dry spell.
TEST(a_side_view_and_a_3d_scene_get_the_same_wetness) {
    static const float rates[] = {25, 25, 1, 1, 0, 0, 0};
    pc_side_desc desc = pc_side_defaults();
    pc_side side;
    lay_yard(paving(0));
    assert_ok(pc_side_create(stage.engine, &desc, &side, &err));
    set_wetness(0);
    const pc_element elements[] = {add_element(side, 0), add_element(side, 0.1f), add_element(side, 1)};
    for (size_t spell = 0; spell < PC_COUNT_OF(rates); spell++) {
        const int seconds = spell ? 15 : 1;
        set_weather(rates[spell], 0);
        desc.weather = weather;
        assert_ok(pc_side_set(stage.engine, side, &desc, &err));
        for (int i = 0; i < seconds * 60; i++) assert_ok(pc_side_step(stage.engine, side, &err));
        wait_for(seconds);
        pc_wetness solid;
        pc_element_state flat[3];
        assert_ok(pc_scene_get_wetness(stage.engine, stage.scene, 1, &solid, &err));
        for (int i = 0; i < 3; i++) assert_ok(pc_element_get_state(stage.engine, elements[i], &flat[i], &err));
        assert_near(solid.walls, flat[0].wetness, 1e-5);
        assert_near(solid.ground, flat[1].wetness, 1e-5);
        assert_near(solid.puddles, flat[2].wetness, 1e-5);
        assert_near(light_at(in_the_open), 0.5 * flat[1].darkening + 0.02 * flat[1].film, 0.012);
    }
}

TEST(porosity_follows_from_the_material_and_a_material_can_stay_dry) {
    pc_material_desc kinds[] = {physical(0.3f, 0, 1), physical(0.3f, 0, 0.1f), physical(0.3f, 1, 1),
                                physical(0.3f, 0, 1)};
    const float most_left[] = {0.7f, 1.05f, 1.15f, 1}, least_left[] = {0.4f, 0.85f, 0.95f, 1};
    kinds[3].gets_wet = false;
    lay_yard(paving(0));
    for (size_t i = 0; i < PC_COUNT_OF(kinds); i++) {
        kinds[i].pooling = 0;
        const pc_node sheet = add_shape(pc_shape_plane(2, 2), kinds[i]);
        place(sheet, (pc_vec3){0, 0.01f, 0}, (pc_vec3){1, 1, 1});
        set_weather(0, 0);
        const float dry = light_at(under_roof);
        set_weather(10, 0);
        const float left = light_at(under_roof) / dry;
        if (!(left >= least_left[i] && left <= most_left[i])) fail_test("material %zu keeps %g of its light", i, left);
        pc_node_destroy(stage.engine, sheet);
    }
}

// The camera crosses the line at which its place among the patterns wraps round.
TEST(puddles_lie_still_while_the_camera_moves) {
    static pc_rgba before[PIXELS];
    const float pixel = 14.0f / LARGE;
    lay_yard(paving(1));
    set_weather(10, 0);
    stage.view.position.x = stage.view.target.x = pixel;
    memcpy(before, draw_large(), sizeof before);
    stage.view.position.x = stage.view.target.x = -pixel;
    const pc_rgba *after = draw_large();
    for (size_t i = 0; i < PIXELS; i++)
        if (i % LARGE >= 2 && before[i - 2].a == 1) assert_near(after[i].g, before[i - 2].g, 0.01);
}

static void list_passes(char *names, size_t room) {
    const pc_frame_stats stats = pc_frame_get_stats(stage.engine);
    names[0] = '\0';
    for (uint32_t i = 0; i < stats.pass_count; i++)
        snprintf(names + strlen(names), room - strlen(names), "%s,", stats.passes[i].name);
}

TEST(a_scene_that_has_dried_has_the_pixels_and_passes_of_one_that_was_never_wet) {
    static pc_rgba never_wet[PIXELS];
    char passes[2][256];
    lay_yard(paving(1));
    add_roof(physical(0.5f, 0, 0.5f));
    stage.view.reflections.when_wet = true;
    memcpy(never_wet, draw_large(), sizeof never_wet);
    list_passes(passes[0], sizeof passes[0]);
    require(!strstr(passes[0], "shadow") && !strstr(passes[0], "reflections"));
    set_weather(50, 3);
    wait_for(1);
    draw_large();
    list_passes(passes[1], sizeof passes[1]);
    require(strstr(passes[1], "shadow") && strstr(passes[1], "reflections"));
    set_weather(0, 3);
    wait_for(4000);
    assert_memory_equal(draw_large(), never_wet, sizeof never_wet);
    list_passes(passes[1], sizeof passes[1]);
    assert_string_equal(passes[0], passes[1]);
}

TEST(weather_that_skips_its_defaults_is_refused) {
    assert_fails(pc_scene_set_weather(stage.engine, stage.scene, &(pc_weather){.rain = 20}, &err), PC_ERROR_ARGUMENT,
                 "pc_weather_defaults()");
}

// After 10 s of steady rain from dry, and then 20 s with none: 0.1 / 0.12 * (1 - exp(-1.2)) * exp(-0.4).
TEST(a_scene_file_remembers_the_weather_on_the_way_to_a_moment) {
    static const char text[] = "{\"version\": 1, \"kind\": \"3d\", \"wetness\": 0,"
                               "\"weather\": {\"rain\": {\"keys\": [[0, 10], [10, 0]], \"ease\": \"step\"}}}";
    pc_scene_file file = load_scene_text(stage.engine, text);
    pc_scene_file_info info;
    pc_wetness wetness;
    assert_ok(pc_scene_file_run_to(stage.engine, file, 30, &err)
              && pc_scene_file_describe(stage.engine, file, &info, &err)
              && pc_scene_get_wetness(stage.engine, info.scene, 1, &wetness, &err));
    assert_near(wetness.ground, 0.3904, 0.001);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(ground_under_a_roof_stays_dry_while_ground_beside_it_darkens),
        STAGE_TEST(glass_and_what_casts_no_shadow_shelter_too),
        STAGE_TEST(the_bed_of_a_pond_is_sheltered),
        STAGE_TEST(the_dry_patch_shifts_downwind_and_stays_there_after_the_rain),
        STAGE_TEST(the_edge_of_a_dry_patch_moves_with_the_gusts),
        STAGE_TEST(a_puddle_shows_a_lamp_where_the_law_of_reflection_puts_it),
        STAGE_TEST(a_puddles_image_is_centred_by_that_law_through_either_lens),
        STAGE_TEST(a_puddles_image_keeps_the_edges_of_what_is_in_front),
        STAGE_TEST(a_small_bright_bulb_does_not_flash_in_a_puddle_and_a_large_one_keeps_its_light),
        STAGE_TEST(after_the_rain_walls_dry_before_ground_and_ground_before_puddles),
        STAGE_TEST(a_side_view_and_a_3d_scene_get_the_same_wetness),
        STAGE_TEST(porosity_follows_from_the_material_and_a_material_can_stay_dry),
        STAGE_TEST(puddles_lie_still_while_the_camera_moves),
        STAGE_TEST(a_scene_that_has_dried_has_the_pixels_and_passes_of_one_that_was_never_wet),
        STAGE_TEST(weather_that_skips_its_defaults_is_refused),
        STAGE_TEST(a_scene_file_remembers_the_weather_on_the_way_to_a_moment),
    };
    return run_on_stage(tests);
}
