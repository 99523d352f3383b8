// Light adds up, so many lights must give the sum of the pictures of small groups of them, which are never culled.
#include "support/stage.h"

#include "base/maths.h"
#include "base/random.h"

enum { GROUP = 16, PIXELS = STAGE_SIDE * STAGE_SIDE };

static pc_vec3 somewhere(pc_random *random, float reach) {
    pc_vec3 point;
    point.x = pc_random_between(random, -reach, reach);
    point.y = pc_random_between(random, -reach, reach);
    point.z = pc_random_between(random, -reach, reach);
    return point;
}

static pc_node add_lamp(uint32_t number, float range) {
    pc_random random = {number};
    pc_light_desc light = pc_light_defaults();
    light.kind = number % 3 ? PC_LIGHT_POINT : PC_LIGHT_SPOT;
    light.intensity = isinf(range) ? 0.0003f : 0.02f;
    light.range = range * pc_random_between(&random, 0.3f, 1);
    pc_vec3 position = somewhere(&random, 1.5f);
    return add_light(light, position, somewhere(&random, 1));
}

static void compare_with_groups(uint32_t count, float range, double dark_tolerance) {
    pc_material_desc glass = physical(1, 0, 0.6f);
    glass.alpha_mode = PC_ALPHA_BLEND;
    glass.alpha = 0.5f;
    add_shape(pc_shape_sphere(0.9f), glass);
    place(add_square(physical(1, 0, 0.6f)), (pc_vec3){0, 0, -1}, (pc_vec3){2, 2, 1});
    stage.view.plain = true;
    double sums[PIXELS] = {0}, total = 0;
    for (uint32_t first = 0; first < count; first += GROUP) {
        pc_node lamps[GROUP];
        for (uint32_t i = 0; i < GROUP; i++) lamps[i] = add_lamp(first + i, range);
        draw();
        for (size_t i = 0; i < PIXELS; i++) sums[i] += stage.pixels[i / STAGE_SIDE][i % STAGE_SIDE].r;
        for (uint32_t i = 0; i < GROUP; i++) pc_node_destroy(stage.engine, lamps[i]);
    }
    for (uint32_t i = 0; i < count; i++) add_lamp(i, range);
    draw();
    for (size_t i = 0; i < PIXELS; i++) {
        // The frame holds 16-bit floats, rounded once for each layer.
        assert_near(stage.pixels[i / STAGE_SIDE][i % STAGE_SIDE].r, sums[i], 0.004 * sums[i] + dark_tolerance);
        total += sums[i];
    }
    assert_true(total / PIXELS > 0.001);
    assert_int_equal(stage.warning_count, 0);
}

TEST(a_thousand_lights_in_a_parallel_view) { compare_with_groups(1008, 0.6f, 1e-4); }

TEST(lights_all_round_a_perspective_camera) {
    stage.view.camera = pc_camera_defaults();
    stage.view.camera.vertical_fov = 2;
    stage.view.position.z = 1.2f;
    compare_with_groups(400, 0.8f, 1e-4);
}

TEST(a_users_mirrored_and_skewed_projection) {
    stage.view.camera.projection = PC_PROJECTION_MATRIX;
    stage.view.camera.matrix = (pc_mat4){{-3, 0.5f, 0, 0, 0.4f, 3, 0, 0, 0.2f, -0.1f, -1.2f, -1, 0, 0, -2.2f, 0}};
    compare_with_groups(400, 0.6f, 1e-4);
}

TEST(more_wide_lights_than_the_uniform_block_holds) { compare_with_groups(800, 20, 1e-4); }

// Each light may lose up to 0.0003, and most lose far less.
TEST(lights_with_no_range_end_where_they_are_too_faint_to_see) { compare_with_groups(64, INFINITY, 0.004); }

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_thousand_lights_in_a_parallel_view),
        STAGE_TEST(lights_all_round_a_perspective_camera),
        STAGE_TEST(a_users_mirrored_and_skewed_projection),
        STAGE_TEST(more_wide_lights_than_the_uniform_block_holds),
        STAGE_TEST(lights_with_no_range_end_where_they_are_too_faint_to_see),
    };
    return run_on_stage(tests);
}
