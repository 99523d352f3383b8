// Rain and wind move as evenly after a day as at the start. A float would by then count time in steps of 8 ms, so each
// test draws frames 2 ms apart and compares what changes from one to the next. They straddle the day's end, where the
// shaders' clocks start again.
#include "steady.h"

#include "side/scene.h"

enum { FRAMES = 8, STEPS_IN_A_DAY = 24 * 3600 * 60 };
static const double INTERVAL = 0.002;

typedef const pc_rgba *frame_function(double seconds);

// The mean change between frames about a moment. No one change may be far from it.
static double even_change(frame_function *frame_at, double middle) {
    double changes[FRAMES] = {0}, mean = 0;
    const pc_rgba *before = frame_at(middle - INTERVAL * FRAMES / 2);
    for (int i = 0; i < FRAMES; i++) {
        const pc_rgba *after = frame_at(middle + INTERVAL * (i + 1 - FRAMES / 2.0));
        for (size_t at = 0; at < PIXELS; at++)
            changes[i] += fabsf(after[at].g * after[at].a - before[at].g * before[at].a);
        mean += changes[i] / FRAMES;
        before = after;
    }
    for (int i = 0; i < FRAMES; i++)
        if (!(changes[i] > 0.6 * mean && changes[i] < 1.6 * mean))
            fail_test("near %g s, frame %d changes by %g, and the mean is %g", middle, i, changes[i], mean);
    return mean;
}

// Gusts differ from moment to moment, so the amounts need only be alike.
static void expect_no_ageing(frame_function *frame_at) {
    const double early = even_change(frame_at, 10), late = even_change(frame_at, STEPS_IN_A_DAY * PC_STEP);
    if (!(late > early / 3 && late < early * 3)) fail_test("frames change by %g at first, and then by %g", early, late);
}

static const pc_rgba *scene_at(double seconds) {
    stage.view.time = seconds;
    stage.view.occlusion.enabled = stage.view.reflections.when_wet = false;
    return draw_large();
}

static void set_storm(uint32_t drops) {
    pc_weather weather = pc_weather_defaults();
    weather.rain = 30, weather.wind = 6, weather.drops = drops;
    assert_ok(pc_scene_set_weather(stage.engine, stage.scene, &weather, &err));
}

TEST(falling_drops) {
    light_with(even_white);
    look(PC_PROJECTION_PERSPECTIVE, (pc_vec3){0, 0, 5}, (pc_vec3){0, 0, 0});
    set_storm(1000);
    expect_no_ageing(scene_at);
}

TEST(rings_and_chop_on_a_puddle) {
    pc_material_desc hollow = physical(0, 0, 1);
    hollow.pooling = 2;
    light_with(brighter_overhead);
    add_shape(pc_shape_plane(30, 30), hollow);
    look(PC_PROJECTION_PERSPECTIVE, (pc_vec3){0, 1, 1}, (pc_vec3){0, 0, -0.5f});
    set_storm(0);
    expect_no_ageing(scene_at);
}

TEST(waves_on_a_lake) {
    const pc_water_desc water = pc_water_defaults();
    const pc_node lake = add_node(pc_node_defaults());
    assert_ok(pc_node_set_water(stage.engine, lake, &water, &err));
    light_with(brighter_overhead);
    look(PC_PROJECTION_PERSPECTIVE, (pc_vec3){0, 1, 1}, (pc_vec3){0, 0, -0.5f});
    set_storm(0);
    expect_no_ageing(scene_at);
}

TEST(grass_in_the_wind) {
    pc_plants_desc grass = pc_plants_defaults();
    grass.form = PC_PLANT_BLADES;
    grass.scatter.density = 300, grass.scatter.size = (pc_vec2){3, 3};
    assert_ok(pc_plants_create(stage.engine, stage.scene, &grass, &(pc_node){0}, &err));
    light_with(even_white);
    look(PC_PROJECTION_PERSPECTIVE, (pc_vec3){0, 0.5f, 2.5f}, (pc_vec3){0, 0.3f, 0});
    set_storm(0);
    expect_no_ageing(scene_at);
}

static pc_side street;

// Simulating a whole day would take minutes, so the clock is set to a little before the moment.
static const pc_rgba *street_at(double seconds) {
    enum { RUN_UP = 120 };
    static pc_rgba pictures[2][PIXELS];
    static size_t count;
    pc_side_record *scene = pc_side_find(stage.engine, street, NULL);
    const uint64_t steps = (uint64_t)ceil(seconds / PC_STEP);
    if (scene->steps + RUN_UP < steps) scene->steps = steps - RUN_UP;
    while (scene->steps < steps) assert_ok(pc_side_step(stage.engine, street, &err));
    pc_side_view_desc view = pc_side_view_defaults();
    view.blend = (float)(1 - ((double)steps - seconds / PC_STEP));
    pc_rgba *picture = pictures[count++ % 2];
    pc_texture target;
    assert_ok(pc_texture_create_target(stage.engine, LARGE, LARGE, PC_PIXEL_FLOAT, &target, &err)
              && pc_side_draw(stage.engine, street, &view, target, &err)
              && pc_texture_read(stage.engine, target, picture, sizeof pictures[0], &err));
    pc_texture_destroy(stage.engine, target);
    return picture;
}

TEST(rain_in_a_side_view) {
    pc_side_desc desc = pc_side_defaults();
    desc.weather.rain = 30, desc.weather.wind = 6;
    assert_ok(pc_side_create(stage.engine, &desc, &street, &err));
    expect_no_ageing(street_at);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(falling_drops),     STAGE_TEST(rings_and_chop_on_a_puddle), STAGE_TEST(waves_on_a_lake),
        STAGE_TEST(grass_in_the_wind), STAGE_TEST(rain_in_a_side_view),
    };
    return run_on_stage(tests);
}
