// How water looks where it lies: trails on walls, ripples in puddles, streaks on a road, and pools on a terrain.
#include "steady.h"

static pc_material_desc matte(float grey, float pooling) {
    pc_material_desc desc = physical(grey, 0, 1);
    desc.lighting = PC_LIGHTING_LAMBERT, desc.porosity = 0.8f, desc.pooling = pooling;
    stage.view.occlusion.enabled = stage.view.reflections.when_wet = false;
    return desc;
}

// The mean, when the second picture is read this many pixels further on.
static double difference(const pc_rgba *a, const pc_rgba *b, size_t offset) {
    double sum = 0;
    for (size_t i = 0; i + offset < PIXELS; i++) sum += fabsf(a[i].g - b[i + offset].g);
    return sum / PIXELS;
}

// It is too dry for a film, and so for beads.
TEST(a_damp_wall_has_faint_upright_trails) {
    const size_t apart = 4;
    light_with(even_white);
    add_box((pc_vec3){0, 0, 0}, (pc_vec3){5, 5, 0.2f}, matte(0.5f, 0));
    look(PC_PROJECTION_ORTHOGRAPHIC, (pc_vec3){0, 0, 5}, (pc_vec3){0, 0, 0});
    assert_ok(pc_scene_set_drop_spacing(stage.engine, stage.scene, 0.1f, &err));
    set_wetness(0.3f);
    const pc_rgba *picture = draw_large();
    const double across = difference(picture, picture, apart), down = difference(picture, picture, apart * LARGE);
    if (!(across > 0.005 && across < 0.05 && across > 3 * down))
        fail_test("it changes by %g across and %g down", across, down);
}

static double stir_in(float rain, float wind) {
    set_rain(rain, wind, 0);
    set_wetness(1);
    const pc_rgba *before = draw_large();
    stage.view.time += 0.2;
    return difference(before, draw_large(), 0);
}

TEST(a_puddle_lies_still_until_rain_rings_it_or_wind_chops_it) {
    light_with(brighter_overhead);
    add_shape(pc_shape_plane(30, 30), matte(0, 2));
    look(PC_PROJECTION_PERSPECTIVE, (pc_vec3){0, 1, 1}, (pc_vec3){0, 0, -0.5f});
    assert_near(stir_in(0, 0), 0, 0);
    const double drizzle = stir_in(1, 0), downpour = stir_in(30, 0), breeze = stir_in(0, 3), gale = stir_in(0, 15);
    if (!(drizzle > 0 && downpour > 2 * drizzle && breeze > 0 && gale > 2 * breeze))
        fail_test("rain stirs it by %g and %g, and wind by %g and %g", drizzle, downpour, breeze, gale);
}

// Facets spread a ray less across the plane of incidence than in it, by the cosine of the angle of incidence, which
// is 0.31 here.
TEST(a_rough_wet_road_draws_a_lamp_into_an_upright_streak) {
    const pc_vec3 lamp = {0, 0.8f, -1};
    add_shape(pc_shape_plane(30, 30), matte(0, 0));
    add_light(pc_light_defaults(), lamp, (pc_vec3){0, 0, -1});
    look(PC_PROJECTION_PERSPECTIVE, (pc_vec3){0, 1.2f, 5}, (pc_vec3){0, 0, -1});
    set_wetness(1);
    const blob streak = blob_below(draw_large(), lamp);
    if (!(streak.height > 1.5 * streak.width && streak.height > LARGE / 20.0))
        fail_test("it is %g pixels high and %g wide", streak.height, streak.width);
}

// The mean share of its light that ground keeps along a line of the picture.
static double kept_along(const pc_rgba *dry, const pc_rgba *wet, float x) {
    double sum = 0;
    for (size_t i = pixel_of((pc_vec3){x, 0, 0}) % LARGE; i < PIXELS; i += LARGE) sum += wet[i].g / dry[i].g;
    return sum / LARGE;
}

// Furrows run along Z, with troughs at multiples of 16 m. Both those and the crests are level.
TEST(a_terrain_has_more_puddles_in_its_hollows_than_on_its_crests) {
    enum { TEXELS = 65, FURROW = 16 };
    static uint16_t texels[TEXELS][TEXELS];
    for (int i = 0; i < TEXELS * TEXELS; i++)
        texels[i / TEXELS][i % TEXELS] =
            (uint16_t)(UINT16_MAX * (1 - pc_cos(2 * PC_PI * (float)(i % TEXELS) / FURROW)) / 2);
    pc_terrain_desc desc = pc_terrain_defaults();
    desc.texels = texels[0], desc.columns = desc.rows = TEXELS, desc.size = TEXELS - 1, desc.height = 1;
    desc.colors.variation = 0;
    pc_node land = add_node(pc_node_defaults());
    assert_ok(pc_node_set_terrain(stage.engine, land, &desc, &err));
    stage.view.ambient.above = stage.view.ambient.below = (pc_rgb){1, 1, 1};
    stage.view.plain = true;
    look(PC_PROJECTION_ORTHOGRAPHIC, (pc_vec3){0, 40, 10}, (pc_vec3){0, 0, 0});
    stage.view.camera.height = 50;
    const pc_rgba *dry = draw_large();
    set_wetness(1);
    const pc_rgba *wet = draw_large();
    const double in_hollows = (kept_along(dry, wet, 0) + kept_along(dry, wet, FURROW)) / 2;
    const double on_crests = (kept_along(dry, wet, -FURROW / 2.0f) + kept_along(dry, wet, FURROW / 2.0f)) / 2;
    if (!(in_hollows < on_crests - 0.02))
        fail_test("hollows keep %g of their light, and crests %g", in_hollows, on_crests);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_damp_wall_has_faint_upright_trails),
        STAGE_TEST(a_puddle_lies_still_until_rain_rings_it_or_wind_chops_it),
        STAGE_TEST(a_rough_wet_road_draws_a_lamp_into_an_upright_streak),
        STAGE_TEST(a_terrain_has_more_puddles_in_its_hollows_than_on_its_crests),
    };
    return run_on_stage(tests);
}
