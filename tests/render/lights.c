#include "support/stage.h"

#include "base/maths.h"

static const pc_vec3 forward = {0, 0, -1};

// The view is shifted so that the middle pixel shows the origin exactly.
static float radiance_at_origin(void) {
    stage.view.position = (pc_vec3){-1.0f / STAGE_SIDE, 1.0f / STAGE_SIDE, 5};
    stage.view.target = pc_vec3_add(stage.view.position, forward);
    draw();
    return stage.pixels[STAGE_MIDDLE][STAGE_MIDDLE].r;
}

static pc_light_desc light_of(pc_light_kind kind, float intensity) {
    pc_light_desc light = pc_light_defaults();
    light.kind = kind;
    light.intensity = intensity;
    return light;
}

// The glTF 2.0 specification, appendix B, for an eye along the normal and a light `angle` away from it.
static double specified_radiance(double color, double metallic, double roughness, double angle) {
    double a2 = pow(roughness, 4), n_l = cos(angle), n_h = cos(angle / 2), grazing = pow(1 - n_h, 5);
    double d = a2 / (M_PI * pow(n_h * n_h * (a2 - 1) + 1, 2));
    double v = 0.5 / (n_l + sqrt(n_l * n_l * (1 - a2) + a2));
    double fresnel = 0.04 + 0.96 * grazing;
    double dielectric = (1 - fresnel) * color / M_PI + fresnel * d * v, metal = (color + (1 - color) * grazing) * d * v;
    return (dielectric * (1 - metallic) + metal * metallic) * n_l;
}

// These surfaces lose under 3% to multiple scattering, which we restore and the specification does not.
TEST(a_directional_light_gives_what_the_specification_says) {
    const float surfaces[][3] = {{0.8f, 0, 1}, {0.5f, 0, 0.5f}, {0, 0, 0.2f}, {0.9f, 1, 0.3f}, {0.5f, 0.5f, 0.35f}};
    for (size_t i = 0; i < PC_COUNT_OF(surfaces); i++) {
        const float *s = surfaces[i];
        pc_node square = add_square(physical(s[0], s[1], s[2]));
        for (int step = 0; step < 4; step++) {
            double angle = 0.4 * step, expected = 10 * specified_radiance(s[0], s[1], s[2], angle);
            pc_node sun = add_light(light_of(PC_LIGHT_DIRECTIONAL, 10), forward, (pc_vec3){sin(angle), 0, -cos(angle)});
            assert_near(radiance_at_origin() / expected, 1, 0.03);
            pc_node_destroy(stage.engine, sun);
        }
        pc_node_destroy(stage.engine, square);
    }
}

// Integrating the response over all directions of light gives the albedo. With one bounce it would be 0.31.
TEST(rough_white_metal_reflects_all_direct_light) {
    enum { STEPS = 16 };
    add_square(physical(1, 1, 1));
    for (int i = 0; i < STEPS; i++) {
        float height = (i + 0.5f) / STEPS;
        add_light(light_of(PC_LIGHT_DIRECTIONAL, 2 * PC_PI / STEPS), forward,
                  (pc_vec3){sqrtf(1 - height * height), 0, -height});
    }
    assert_near(radiance_at_origin(), 1, 0.03);
}

TEST(a_point_light_falls_with_the_square_of_distance_and_ends_at_its_range) {
    add_square(physical(1, 0, 1));
    double per_lux = specified_radiance(1, 0, 1, 0);
    pc_light_desc light = light_of(PC_LIGHT_POINT, 100);
    pc_node lamp = add_light(light, (pc_vec3){0, 0, 2}, forward);
    assert_near(radiance_at_origin() / per_lux, 25, 0.1);
    place(lamp, (pc_vec3){0, 0, 4}, (pc_vec3){7, 7, 7});
    assert_near(radiance_at_origin() / per_lux, 6.25, 0.03);
    light.range = 5;
    assert_ok(pc_node_set_light(stage.engine, lamp, &light, &err));
    assert_near(radiance_at_origin() / per_lux, 6.25 * (1 - pow(0.8, 4)), 0.03);
    place(lamp, (pc_vec3){0, 0, 5.1f}, (pc_vec3){1, 1, 1});
    assert_near(radiance_at_origin(), 0, 0);
}

TEST(a_spot_fades_between_its_cones) {
    add_square(physical(1, 0, 1));
    pc_light_desc light = light_of(PC_LIGHT_SPOT, 1 / specified_radiance(1, 0, 1, 0));
    light.inner_angle = 0.3f;
    light.outer_angle = 0.7f;
    for (int step = 0; step <= 4; step++) {
        double angle = 0.2 * step, share = fmin(fmax((cos(angle) - cos(0.7)) / (cos(0.3) - cos(0.7)), 0), 1);
        pc_node spot = add_light(light, (pc_vec3){0, 0, 1}, (pc_vec3){0, sin(angle), -cos(angle)});
        assert_near(radiance_at_origin(), share * share, 0.005);
        assert_ok(pc_node_set_visible(stage.engine, spot, false, &err));
    }
}

TEST(hundreds_of_lights_add_up_and_none_is_left_out) {
    add_square(physical(1, 0, 1));
    pc_light_desc lamp = light_of(PC_LIGHT_POINT, 1 / specified_radiance(1, 0, 1, 0)), short_lamp = lamp;
    short_lamp.range = 1;
    for (int i = 0; i < 1000; i++) add_light(short_lamp, (pc_vec3){10 + i, 0, 1}, forward);
    for (int i = 0; i < 256; i++) add_light(lamp, (pc_vec3){0, 0, 1}, forward);
    assert_near(radiance_at_origin(), 256, 1);
    assert_int_equal(stage.warning_count, 0);
    lamp.intensity *= 101;
    add_light(lamp, (pc_vec3){0, 0, 1}, forward);
    assert_near(radiance_at_origin(), 357, 1.5);
    assert_int_equal(stage.warning_count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_directional_light_gives_what_the_specification_says),
        STAGE_TEST(rough_white_metal_reflects_all_direct_light),
        STAGE_TEST(a_point_light_falls_with_the_square_of_distance_and_ends_at_its_range),
        STAGE_TEST(a_spot_fades_between_its_cones),
        STAGE_TEST(hundreds_of_lights_add_up_and_none_is_left_out),
    };
    return run_on_stage(tests);
}
