#include "support/check.h"

#include "base/maths.h"
#include "base/random.h"

#include <float.h>

enum { TRIALS = 20000 };

// The C library's double-precision results are far closer to the truth than a float's last place.
#define assert_last_place(actual, expected) assert_near(actual, expected, fabs(expected) * FLT_EPSILON + 1e-12)

TEST(functions_agree_with_the_c_library_to_the_last_place) {
    pc_random random = {1};
    for (int i = 0; i < TRIALS; i++) {
        double x = pc_random_between(&random, -100, 100), y = pc_random_between(&random, -100, 100);
        double unit = pc_random_between(&random, -1, 1);
        assert_last_place(pc_sin(x), sin(x));
        assert_last_place(pc_cos(x), cos(x));
        assert_last_place(pc_tan(unit), tan(unit));
        assert_last_place(pc_atan2(y, x), atan2(y, x));
        assert_last_place(pc_acos(unit), acos(unit));
        assert_last_place(pc_exp2(x), exp2(x));
        assert_last_place(pc_log2(fabs(x)), log2(fabs(x)));
        assert_last_place(pc_pow(fabs(x), unit), pow(fabs(x), unit));
    }
}

TEST(functions_keep_their_limits) {
    assert_true(pc_log2(0) == -INFINITY && isnan(pc_log2(-1)) && isnan(pc_sin(INFINITY)));
    assert_true(pc_exp2(1000) == INFINITY && pc_exp2(-1000) == 0 && isnan(pc_exp2(NAN)));
    assert_true(pc_pow(0, 2) == 0 && pc_pow(0, 0) == 1 && pc_atan2(0, 0) == 0 && pc_acos(2) == 0);
}

// IEC 61966-2-1 puts the code 0.5 at 21.404% of white.
TEST(srgb_follows_the_standard_and_returns_every_byte) {
    assert_near(pc_srgb_to_linear(0.5f), 0.21404, 1e-5);
    for (int code = 0; code < 256; code++)
        assert_near(pc_linear_to_srgb(pc_srgb_to_linear(code / 255.0f)) * 255, code, 1e-3);
}

TEST(halves_follow_ieee_754) {
    assert_int_equal(pc_float_to_half(1), 0x3c00);
    assert_int_equal(pc_float_to_half(-2), 0xc000);
    assert_int_equal(pc_float_to_half(65519), 0x7bff); // Just under halfway from the largest to infinity.
    assert_int_equal(pc_float_to_half(65520), 0x7c00);
    assert_int_equal(pc_float_to_half(0x1p-24f), 0x0001);
    assert_int_equal(pc_float_to_half(1 + 0x1p-11f), 0x3c00); // Ties go to the even neighbour.
    assert_int_equal(pc_float_to_half(1 + 0x3p-11f), 0x3c02);
    for (uint32_t half = 0; half <= UINT16_MAX; half++)
        if (!isnan(pc_half_to_float(half))) assert_int_equal(pc_float_to_half(pc_half_to_float(half)), half);
}

static pc_vec3 random_vector(pc_random *random, float low, float high) {
    float x = pc_random_between(random, low, high), y = pc_random_between(random, low, high);
    return (pc_vec3){x, y, pc_random_between(random, low, high)};
}

static void assert_same_point(pc_vec3 a, pc_vec3 b, float tolerance) {
    assert_near(pc_vec3_length(pc_vec3_subtract(a, b)), 0, tolerance);
}

static pc_vec3 turned(pc_quat rotation, pc_vec3 v) {
    pc_mat4 matrix = pc_transform_matrix((pc_transform){.rotation = rotation, .scale = {1, 1, 1}});
    return pc_mat4_direction(&matrix, v);
}

TEST(rotations_are_right_handed_and_compose_in_order) {
    pc_quat about_z = pc_quat_from_axis_angle((pc_vec3){0, 0, 5}, PC_PI / 2);
    pc_quat about_x = pc_quat_from_axis_angle((pc_vec3){1, 0, 0}, PC_PI / 2);
    assert_same_point(turned(about_z, (pc_vec3){1, 0, 0}), (pc_vec3){0, 1, 0}, 1e-6f);
    assert_same_point(turned(pc_quat_multiply(about_x, about_z), (pc_vec3){1, 0, 0}), (pc_vec3){0, 0, 1}, 1e-6f);
}

TEST(looking_points_minus_z_and_keeps_the_horizon_level) {
    pc_random random = {2};
    const pc_vec3 up = {0, 1, 0};
    for (int i = 0; i < 1000; i++) {
        pc_vec3 direction = i ? pc_vec3_normalize_or(random_vector(&random, -1, 1), up) : up;
        pc_quat look = pc_quat_look(direction, up);
        assert_same_point(turned(look, (pc_vec3){0, 0, -1}), direction, 1e-5f);
        assert_near(turned(look, (pc_vec3){1, 0, 0}).y, 0, 1e-5);
        assert_true(turned(look, up).y > -1e-5f);
    }
}

TEST(an_inverse_undoes_its_matrix_and_moved_bounds_hold_moved_points) {
    pc_random random = {3};
    const pc_bounds box = {{-1, -1, -1}, {1, 1, 1}};
    for (int i = 0; i < 1000; i++) {
        pc_transform transform = {.translation = random_vector(&random, -10, 10)};
        transform.rotation = pc_quat_from_axis_angle(random_vector(&random, -1, 1), (float)i);
        transform.scale = pc_vec3_scale(random_vector(&random, 0.5f, 2), i % 2 ? -1 : 1);
        pc_mat4 matrix = pc_transform_matrix(transform), inverse;
        pc_vec3 point = random_vector(&random, -1, 1), moved = pc_mat4_point(&matrix, point);
        require(pc_mat4_invert(&matrix, &inverse));
        assert_same_point(pc_mat4_point(&inverse, moved), point, 1e-4f);
        assert_int_equal(pc_mat4_mirrors(&matrix), i % 2);
        pc_bounds bounds = pc_bounds_transform(box, &matrix), with_point = pc_bounds_with(bounds, moved);
        assert_memory_equal(&bounds, &with_point, sizeof bounds);
    }
    pc_mat4 flat = pc_transform_matrix((pc_transform){.rotation = {0, 0, 0, 1}, .scale = {1, 0, 1}}), none;
    assert_false(pc_mat4_invert(&flat, &none));
}

// The first outputs of the reference SplitMix64 from a state of zero.
TEST(random_numbers_are_splitmix64) {
    pc_random random = {0};
    assert_true(pc_random_bits(&random) == 0xe220a8397b1dcdafu);
    assert_true(pc_random_bits(&random) == 0x6e789e6aa1b965f4u);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(functions_agree_with_the_c_library_to_the_last_place),
        cmocka_unit_test(functions_keep_their_limits),
        cmocka_unit_test(srgb_follows_the_standard_and_returns_every_byte),
        cmocka_unit_test(halves_follow_ieee_754),
        cmocka_unit_test(rotations_are_right_handed_and_compose_in_order),
        cmocka_unit_test(looking_points_minus_z_and_keeps_the_horizon_level),
        cmocka_unit_test(an_inverse_undoes_its_matrix_and_moved_bounds_hold_moved_points),
        cmocka_unit_test(random_numbers_are_splitmix64),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
