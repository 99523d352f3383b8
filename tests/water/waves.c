// Waves on a grid, through the public API where it reaches.
#include "support/stage.h"

#include "base/random.h"
#include "weather/wave_grid.h"

#include <math.h>

static pc_node add_water(pc_water_desc desc) {
    pc_node node = add_node(pc_node_defaults());
    assert_ok(pc_node_set_water(stage.engine, node, &desc, &err));
    return node;
}

static pc_water_desc pond(float side) {
    pc_water_desc desc = pc_water_defaults();
    desc.size = (pc_vec2){side, side};
    desc.cell_size = 0.05f, desc.max_cells = 128;
    return desc;
}

static void run(int steps) {
    for (int i = 0; i < steps; i++) assert_ok(pc_scene_step(stage.engine, stage.scene, &err));
}

static pc_water_point sample(pc_node node, double x, double z) {
    pc_water_point point;
    assert_ok(pc_water_sample(stage.engine, node, (float)x, (float)z, &point, &err));
    return point;
}

typedef struct trough {
    double radius, height;
} trough;

static trough deepest_along(pc_node node, double x, double angle) {
    trough found = {0, INFINITY};
    for (int millimetres = 0; millimetres < 3000; millimetres += 2) {
        double radius = millimetres / 1000.0,
               height = sample(node, x + radius * cos(angle), radius * sin(angle)).height;
        if (height < found.height) found = (trough){radius, height};
    }
    return found;
}

// A trough is found to within a cell, which is 5 cm. Its energy spreads over the ring, so it falls as the root of the
// radius.
TEST(a_ring_spreads_at_the_wave_speed_and_stays_round) {
    pc_water_desc desc = pond(6);
    desc.wave_speed = 1.5f, desc.damping = 0;
    const pc_node node = add_water(desc);
    assert_ok(pc_water_splash(stage.engine, node, 0, 0, 0.8f, -1, &err));
    run(44);
    const trough early = deepest_along(node, 0, 0);
    run(40);
    const trough late = deepest_along(node, 0, 0);
    assert_near(late.radius - early.radius, 1.5 * 40 * PC_STEP, 0.06);
    assert_near(late.height / early.height, sqrt(early.radius / late.radius), 0.08);
    for (int degrees = 15; degrees < 360; degrees += 30) {
        const trough other = deepest_along(node, 0, degrees * M_PI / 180);
        assert_near(other.radius, late.radius, 0.05);
        assert_near(other.height / late.height, 1, 0.05);
    }
}

enum { COLUMNS = 48, ROWS = 20, CELLS = COLUMNS * ROWS };

typedef struct arrays {
    float heights[CELLS], speeds[CELLS], scratch[CELLS];
} arrays;

static pc_waves grid_in(arrays *a, uint32_t count, uint32_t rows) {
    return (pc_waves){a->heights, a->speeds, a->scratch, count, 0.1f, rows};
}

TEST(a_plane_wave_along_either_axis_is_the_rows_wave) {
    const pc_wave_medium media[] = {{2.5f, 0.6f, 1e-6f}, {1, 0, 0.02f}};
    for (size_t m = 0; m < PC_COUNT_OF(media); m++) {
        arrays a = {0}, b = {0}, c = {0};
        const pc_waves row = grid_in(&a, COLUMNS, 1), along = grid_in(&b, COLUMNS, ROWS),
                       across = grid_in(&c, ROWS, COLUMNS);
        pc_waves_push(&row, 1.5f, 0.5f, 1);
        for (int i = 0; i < CELLS; i++) b.speeds[i] = a.speeds[i % COLUMNS], c.speeds[i] = a.speeds[i / ROWS];
        pc_waves_advance(&row, &media[m], NULL, 1.5f);
        pc_waves_advance(&along, &media[m], NULL, 1.5f);
        pc_waves_advance(&across, &media[m], NULL, 1.5f);
        float highest = 0;
        for (int i = 0; i < CELLS; i++) {
            highest = fmaxf(highest, a.heights[i % COLUMNS]);
            assert_near(b.heights[i], a.heights[i % COLUMNS], 1e-6);
            assert_near(c.heights[i], a.heights[i / ROWS], 1e-6);
        }
        assert_true(highest > 1e-3);
    }
}

TEST(pushes_anywhere_keep_the_volume_and_stay_stable) {
    pc_random random = {7};
    arrays a = {0};
    const pc_waves grid = grid_in(&a, COLUMNS, ROWS);
    for (int round = 0; round < 40; round++) {
        pc_vec2 place = {.x = pc_random_between(&random, 0, 4.8f)};
        place.y = pc_random_between(&random, 0, 2);
        const float speed = pc_random_between(&random, -1, 1), width = pc_random_between(&random, 0, 3);
        pc_wave_grid_push(&grid, place, width, speed);
        double flow = 0, volume = 0;
        for (int i = 0; i < CELLS; i++) flow += a.speeds[i];
        assert_near(flow, 0, 1e-3);
        pc_waves_advance(&grid, &(pc_wave_medium){pc_random_between(&random, 2, 3), 0.2f, 0}, NULL, 0.25f);
        for (int i = 0; i < CELLS; i++) volume += a.heights[i], assert_near(a.heights[i], 0, 1);
        assert_near(volume, 0, 1e-4);
    }
}

// The band that absorbs is shorter than these waves on so small a grid, so up to a tenth of them comes back.
TEST(on_a_lake_the_grid_follows_splashes_and_lets_waves_leave) {
    pc_water_desc desc = pond(1000);
    desc.damping = 0, desc.wave_speed = 1.5f, desc.max_cells = 96;
    const pc_node node = add_water(desc);
    assert_ok(pc_water_splash(stage.engine, node, 300, 0, 0.4f, -1, &err));
    run(30);
    const trough ring = deepest_along(node, 300, M_PI);
    assert_true(ring.height < -1e-3);
    assert_ok(pc_water_splash(stage.engine, node, 298.4f, 0, 0.1f, -1e-3f, &err)); // It slides, and the ring stays.
    assert_near(sample(node, 300 - ring.radius, 0).height, ring.height, 1e-5);
    run(240);
    for (int degrees = 0; degrees < 360; degrees += 45)
        assert_near(deepest_along(node, 300, degrees * M_PI / 180).height / ring.height, 0, 0.1);
}

TEST(samples_are_in_the_world_and_normals_match_the_heights) {
    const pc_node node = add_water(pond(3));
    const pc_transform placing = {{10, 2, -4}, pc_quat_from_axis_angle((pc_vec3){0, 1, 0}, 0.5f), {2, 3, 1.5f}};
    assert_ok(pc_node_set_transform(stage.engine, node, placing, &err));
    assert_true(sample(node, 10, -4).is_inside && sample(node, 10, -4).height == 2);
    assert_false(sample(node, 14, -4).is_inside);
    assert_ok(pc_water_splash(stage.engine, node, 10, -4, 1.5f, -2, &err));
    run(10);
    assert_true(sample(node, 10, -4).height < 1.95f);
    const double x = 10.3, z = -3.8, half = 0.05;
    const pc_vec3 normal = sample(node, x, z).normal;
    assert_true(normal.x < -0.05f);
    assert_near(-normal.x / normal.y,
                (sample(node, x + half, z).height - sample(node, x - half, z).height) / (2 * half), 0.02);
    assert_near(-normal.z / normal.y,
                (sample(node, x, z + half).height - sample(node, x, z - half).height) / (2 * half), 0.02);
}

TEST(waves_outlast_drawing_and_new_colours_and_then_come_to_rest) {
    pc_water_desc desc = pond(2);
    const pc_node node = add_water(desc);
    stage.view.position = (pc_vec3){0, 3, 3};
    stage.view.ambient.above = (pc_rgb){1, 1, 1};
    const uint8_t *calm = render_still();
    assert_ok(pc_water_splash(stage.engine, node, 0, 0, 0.4f, -2, &err));
    run(12);
    const float height = sample(node, 0.1, 0).height;
    assert_memory_not_equal(render_still(), calm, sizeof(uint32_t) * STAGE_SIDE * STAGE_SIDE);
    desc.damping = 2;
    assert_ok(pc_node_set_water(stage.engine, node, &desc, &err));
    assert_true(height != 0 && sample(node, 0.1, 0).height == height);
    run(400);
    assert_true(sample(node, 0.1, 0).height == 0);
    assert_memory_equal(render_still(), calm, sizeof(uint32_t) * STAGE_SIDE * STAGE_SIDE);
}

TEST(bad_calls_are_refused) {
    pc_water_desc desc = pond(2);
    pc_water_point point;
    const pc_node node = add_water(desc);
    desc.size.x = 0;
    assert_fails(pc_node_set_water(stage.engine, node, &desc, &err), PC_ERROR_ARGUMENT, "water size");
    assert_fails(pc_node_set_water(stage.engine, node, &(pc_water_desc){0}, &err), PC_ERROR_ARGUMENT,
                 "pc_water_defaults");
    assert_fails(pc_water_splash(stage.engine, node, NAN, 0, 1, 1, &err), PC_ERROR_ARGUMENT, "not finite");
    assert_fails(pc_water_splash(stage.engine, node, 0, 0, -1, 1, &err), PC_ERROR_ARGUMENT, "splash width");
    const pc_terrain_desc land = pc_terrain_defaults();
    assert_fails(pc_node_set_terrain(stage.engine, node, &land, &err), PC_ERROR_ARGUMENT, "water");
    const pc_transform tilted = {{0, 0, 0}, pc_quat_from_axis_angle((pc_vec3){1, 0, 0}, 0.1f), {1, 1, 1}};
    assert_ok(pc_node_set_transform(stage.engine, node, tilted, &err));
    assert_fails(pc_water_sample(stage.engine, node, 0, 0, &point, &err), PC_ERROR_ARGUMENT, "must be level");
    assert_fails(pc_scene_draw(stage.engine, stage.scene, &stage.view, stage.target, &err), PC_ERROR_ARGUMENT,
                 "must be level");
    assert_ok(pc_node_set_water(stage.engine, node, NULL, &err));
    assert_fails(pc_water_sample(stage.engine, node, 0, 0, &point, &err), PC_ERROR_ARGUMENT, "has no water");
    run(1);
}

// The stage counts what leaks.
TEST(every_allocation_may_fail) {
    const pc_water_desc desc = pond(2);
    const pc_node node = add_water(desc);
    stage.view.position = (pc_vec3){0, 3, 3};
    int failures = 0;
    for (bool done = false; !done; failures += !done) {
        pc_error why = {0};
        assert_ok(pc_node_set_water(stage.engine, node, NULL, &err));
        stage.heap.refused_request = stage.heap.requests + failures + 1;
        done = pc_node_set_water(stage.engine, node, &desc, &why)
               && pc_water_splash(stage.engine, node, 0, 0, 1, -1, &why)
               && pc_scene_draw(stage.engine, stage.scene, &stage.view, stage.target, &why);
        stage.heap.refused_request = 0;
        assert_true(done || why.code == PC_ERROR_MEMORY);
    }
    require(failures > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_ring_spreads_at_the_wave_speed_and_stays_round),
        STAGE_TEST(a_plane_wave_along_either_axis_is_the_rows_wave),
        STAGE_TEST(pushes_anywhere_keep_the_volume_and_stay_stable),
        STAGE_TEST(on_a_lake_the_grid_follows_splashes_and_lets_waves_leave),
        STAGE_TEST(samples_are_in_the_world_and_normals_match_the_heights),
        STAGE_TEST(waves_outlast_drawing_and_new_colours_and_then_come_to_rest),
        STAGE_TEST(bad_calls_are_refused),
        STAGE_TEST(every_allocation_may_fail),
    };
    return run_on_stage(tests);
}
