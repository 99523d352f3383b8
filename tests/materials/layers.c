// The index of refraction, specular, clear coat and sheen, and the samplers that their maps share.
#include "support/stage.h"

#include "base/maths.h"

#include <string.h>

static void light_evenly(void) { stage.view.ambient = (pc_ambient){{1, 1, 1}, {1, 1, 1}}; }

static void add_sun(pc_vec3 towards) { add_light(sunlight(1), towards, pc_vec3_scale(towards, -1)); }

// What a square of the material shows head-on.
static pc_rgba look_of(pc_material_desc material) {
    pc_node square = add_square(material);
    draw();
    pc_node_destroy(stage.engine, square);
    return pixel_at(0, 0);
}

// Fresnel's ((n - 1) / (n + 1))^2, for water, glass, sapphire and diamond. The lobe's fitted albedo is within 3%.
TEST(head_on_reflectance_follows_the_index_of_refraction) {
    const float cases[][2] = {{1, 0}, {1.333f, 0.0204f}, {1.52f, 0.0426f}, {1.77f, 0.0773f}, {2.42f, 0.1724f}};
    light_evenly();
    for (size_t i = 0; i < PC_COUNT_OF(cases); i++) {
        pc_material_desc material = physical(0, 0, 0);
        material.ior = cases[i][0];
        assert_near(look_of(material).g, cases[i][1], 0.003);
    }
}

TEST(specular_scales_and_tints_a_dielectric_and_leaves_a_metal_alone) {
    light_evenly();
    pc_material_desc material = physical(0, 0, 0);
    material.specular = 0.5f;
    material.specular_color = (pc_rgb){0, 2, 100}; // The reflectance stops at 1 before `specular` scales it.
    assert_rgba(look_of(material), 0, 0.04f, 0.5f, 1, 0.003f);
    material.metallic = 1;
    material.base_color = (pc_rgb){0.9f, 0.6f, 0.3f};
    assert_rgba(look_of(material), 0.9f, 0.6f, 0.3f, 1, 0.003f);
}

TEST(without_specular_a_surface_is_lambertian) {
    add_sun((pc_vec3){0.8f, 0, 0.6f});
    pc_material_desc material = physical(0.5f, 0, 0.7f);
    material.specular = 0;
    assert_near(look_of(material).g, 0.5 * 0.6 / PC_PI, 0.0005);
}

TEST(layers_that_are_all_but_absent_draw_as_the_core_material_does) {
    static pc_rgba core[STAGE_SIDE][STAGE_SIDE];
    add_sun((pc_vec3){0.6f, 0, 0.8f});
    stage.view.environment_intensity = 1;
    for (int metallic = 0; metallic <= 2; metallic++) {
        pc_material_desc material = physical(0.6f, (float)metallic / 2, 0.4f);
        pc_node sphere = add_shape(pc_shape_sphere(1), material);
        draw();
        memcpy(core, stage.pixels, sizeof core);
        pc_node_destroy(stage.engine, sphere);
        material.clearcoat = material.sheen_color.g = 1e-9f;
        sphere = add_shape(pc_shape_sphere(1), material);
        draw();
        for (int y = 0; y < STAGE_SIDE; y++)
            for (int x = 0; x < STAGE_SIDE; x++)
                assert_near(stage.pixels[y][x].g, core[y][x].g, 0.005 + core[y][x].g / 50);
        pc_node_destroy(stage.engine, sphere);
    }
}

// Head-on, GGX with Smith's masking gives f0 / (4 pi alpha^2).
TEST(a_clear_coat_has_its_own_highlight_and_dims_the_glow_beneath) {
    pc_material_desc material = physical(0, 0, 1);
    material.specular = 0;
    material.clearcoat = 1;
    material.clearcoat_roughness = 0.3f;
    material.emissive.r = 1;
    assert_rgba(look_of(material), 0.96f, 0, 0, 1, 0.003f);
    add_sun((pc_vec3){0, 0, 1});
    assert_near(look_of(material).g, 0.04 / (4 * PC_PI * 0.09 * 0.09), 0.004);
}

TEST(a_coat_follows_its_own_normal_map_and_not_the_one_beneath) {
    const float peak = 0.04f / (4 * PC_PI * 0.04f * 0.04f), sine = 0.3f, cosine = sqrtf(1 - sine * sine);
    const pc_texture tilted = one_texel(0.5f + sine / 2, 0.5f, 0.5f + cosine / 2, 1);
    add_sun((pc_vec3){2 * sine * cosine, 0, cosine * cosine - sine * sine}); // The eye's mirror image in the tilt.
    pc_material_desc material = physical(0, 0, 1);
    material.specular = 0;
    material.clearcoat = 1;
    material.clearcoat_roughness = 0.2f;
    material.normal_map.texture = tilted;
    assert_true(look_of(material).g < peak / 100);
    material.normal_map.texture = (pc_texture){0};
    material.clearcoat_normal_map.texture = tilted;
    assert_near(look_of(material).g, peak / cosine, peak / 50);
}

// Head-on, and lit from 80 degrees, the formulas of KHR_materials_sheen give D = 0.1630 and 1 + both lambdas = 6.536.
// Lit from behind the eye they give nothing: the fibres point at it.
TEST(sheen_shows_in_grazing_light) {
    pc_material_desc material = physical(0, 0, 1);
    material.specular = 0;
    material.sheen_color = (pc_rgb){1, 0.5f, 0};
    material.sheen_roughness = 0.5f;
    add_sun((pc_vec3){0, 0, 1});
    assert_near(look_of(material).r, 0, 1e-4);
    add_sun((pc_vec3){0.9848f, 0, 0.1736f});
    const float expected = 0.1630f / (4 * 6.536f);
    assert_rgba(look_of(material), expected, expected / 2, 0, 1, expected / 100);
}

// By reciprocity, summing over all directions of light gives what even light does. The fit is within 0.027.
TEST(lights_from_all_round_give_the_sheen_that_even_light_does) {
    enum { STEPS = 64 };
    pc_material_desc material = physical(0, 0, 1);
    material.specular = 0;
    material.sheen_color = (pc_rgb){1, 1, 1};
    material.sheen_roughness = 0.9f;
    light_evenly();
    const float even = look_of(material).g;
    stage.view.ambient = (pc_ambient){0};
    for (int i = 0; i < STEPS; i++) {
        float height = ((float)i + 0.5f) / STEPS;
        add_sun((pc_vec3){sqrtf(1 - height * height), 0, height});
    }
    assert_true(even > 0.1f);
    assert_near(look_of(material).g * 2 * PC_PI / STEPS, even, 0.027);
}

static float random_unit(uint32_t *seed) { return (float)((*seed = *seed * 1664525 + 1013904223) >> 8) / (1 << 24); }

TEST(any_stack_of_white_layers_vanishes_in_a_white_furnace) {
    uint32_t seed = 8;
    light_evenly();
    stage.view.plain = true;
    place(add_square(unlit(1, 1, 1)), (pc_vec3){0, 0, -2}, (pc_vec3){2, 2, 1});
    for (int i = 0; i < 24; i++) {
        pc_material_desc material = physical(1, 0, 0);
        float *factors[] = {&material.metallic,  &material.roughness,       &material.specular,
                            &material.clearcoat, &material.sheen_roughness, &material.clearcoat_roughness,
                            &material.thickness, &material.transmission,    &material.sheen_color.r};
        for (size_t k = 0; k < PC_COUNT_OF(factors); k++)
            *factors[k] = pc_clamp(random_unit(&seed) * 1.4f - 0.2f, 0, 1);
        material.sheen_color.g = material.sheen_color.b = material.sheen_color.r;
        material.ior = 1 + 2 * random_unit(&seed);
        pc_node sphere = add_shape(pc_shape_sphere(1), material);
        draw();
        for (int y = 0; y < STAGE_SIDE; y++)
            for (int x = 0; x < STAGE_SIDE; x++) assert_rgba(stage.pixels[y][x], 1, 1, 1, 1, 0.01f);
        pc_node_destroy(stage.engine, sphere);
    }
}

TEST(each_map_multiplies_its_factor_by_its_own_channel) {
    light_evenly();
    add_sun((pc_vec3){0.6f, 0, 0.8f});
    place(add_square(unlit(1, 0.5f, 0.2f)), (pc_vec3){0, 0, -2}, (pc_vec3){2, 2, 1});
    pc_material_desc whole = physical(0.5f, 0, 0.2f);
    whole.clearcoat = whole.clearcoat_roughness = whole.sheen_roughness = whole.transmission = whole.thickness = 1;
    whole.sheen_color = whole.specular_color = (pc_rgb){1, 1, 1};
    whole.ior = 2;
    whole.attenuation_color = (pc_rgb){0.2f, 0.4f, 0.6f};
    whole.attenuation_distance = 1;

    pc_material_desc by_factors = whole, by_maps = whole;
    by_factors.clearcoat = by_factors.transmission = 0.75f;
    by_factors.clearcoat_roughness = by_factors.thickness = 0.5f;
    by_maps.clearcoat_map.texture = by_maps.clearcoat_roughness_map.texture = one_texel(0.75f, 0.5f, 0, 0);
    by_maps.transmission_map = by_maps.thickness_map = by_maps.clearcoat_map;
    by_factors.specular_color = (pc_rgb){1, 0.5f, 0.25f};
    by_factors.specular = 0.625f;
    by_maps.specular_map.texture = by_maps.specular_color_map.texture = one_texel(1, 0.5f, 0.25f, 0.625f);
    by_factors.sheen_color = (pc_rgb){0.25f, 0.5f, 1};
    by_factors.sheen_roughness = 0.75f;
    by_maps.sheen_color_map.texture = by_maps.sheen_roughness_map.texture = one_texel(0.25f, 0.5f, 1, 0.75f);
    by_factors.roughness = 1 - 0.8f * 0.5f;
    by_maps.glossiness_map.texture = one_texel(0, 0, 0, 0.5f);

    const pc_rgba expected = look_of(by_factors);
    assert_rgba(look_of(by_maps), expected.r, expected.g, expected.b, 1, 0.001f);
    assert_int_equal(stage.warning_count, 0); // Nine maps, in four textures.
}

TEST(a_map_has_its_own_coordinates) {
    const pc_rgba texels[] = {{0, 0, 0, 1}, {1, 0, 0, 1}};
    light_evenly();
    pc_material_desc material = physical(0, 0, 1);
    material.specular = 0;
    material.clearcoat = 1;
    material.clearcoat_map.texture = stage_texture(2, 1, PC_PIXEL_FLOAT, texels);
    material.clearcoat_map.sampling.magnify = PC_FILTER_NEAREST;
    material.clearcoat_map.offset.x = 0.5f;
    look_of(material);
    assert_near(pixel_at(-0.5f, 0).g, 0.04, 0.003);
    assert_near(pixel_at(0.5f, 0).g, 0, 1e-4);
    pc_node square = add_square(material);
    pc_texture_destroy(stage.engine, material.clearcoat_map.texture);
    draw();
    assert_near(pixel_at(0.5f, 0).g, 0.04, 0.003);
    pc_node_destroy(stage.engine, square);
}

TEST(a_fifth_texture_is_left_out_with_one_warning) {
    light_evenly();
    pc_material_desc desc = physical(0, 0, 0);
    desc.clearcoat = desc.clearcoat_roughness = 1;
    pc_map *kept[] = {&desc.specular_color_map, &desc.glossiness_map, &desc.clearcoat_map,
                      &desc.clearcoat_roughness_map};
    for (size_t i = 0; i < PC_COUNT_OF(kept); i++) kept[i]->texture = one_texel(1, 1, 1, 1);
    desc.sheen_color_map.texture = one_texel(1, 1, 1, 1); // There is no sheen, so it takes no sampler.
    const float without = look_of(desc).g;
    assert_int_equal(stage.warning_count, 0);

    desc.specular_map.texture = one_texel(0, 0, 0, 0);
    assert_ok(pc_material_set(stage.engine, make_material(desc), &desc, &err));
    assert_int_equal(stage.warning_count, 1);
    assert_non_null(strstr(stage.last_warning, "specular_map is left out"));
    assert_near(look_of(desc).g, without, 0);
}

// A black floor, rough under its varnish, before a white wall. Schlick's term at 70 degrees is 0.158.
TEST(screen_space_reflections_follow_the_coat) {
    pc_material_desc material = physical(0, 0, 1);
    material.clearcoat = 1;
    add_shape(pc_shape_box(8, 0.01f, 8), material);
    place(add_square(unlit(1, 1, 1)), (pc_vec3){0, 1, 0}, (pc_vec3){2, 1, 1});
    stage.view.position = (pc_vec3){0, 5 * 0.342f, 5 * 0.940f};
    stage.view.reflections.enabled = true;
    draw();
    assert_near(pixel_at(0, -0.4f).g, 0.158, 0.02);
}

TEST(values_out_of_range_are_refused_by_name) {
    pc_material_desc desc = pc_material_defaults();
    const struct {
        float *field, value;
        const char *words;
    } cases[] = {{&desc.ior, 0.9f, "ior is 0.9"},
                 {&desc.specular, 2, "specular is 2"},
                 {&desc.specular_color.b, -1, "specular_color is -1"},
                 {&desc.clearcoat, NAN, "clearcoat is"},
                 {&desc.sheen_color.g, 2, "sheen_color is 2"},
                 {&desc.transmission, -1, "transmission is -1"},
                 {&desc.thickness, INFINITY, "thickness is"},
                 {&desc.attenuation_distance, 0, "attenuation_distance is 0"}};
    for (size_t i = 0; i < PC_COUNT_OF(cases); i++) {
        pc_material material;
        desc = pc_material_defaults();
        *cases[i].field = cases[i].value;
        assert_fails(pc_material_create(stage.engine, &desc, &material, &err), PC_ERROR_ARGUMENT, cases[i].words);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(head_on_reflectance_follows_the_index_of_refraction),
        STAGE_TEST(specular_scales_and_tints_a_dielectric_and_leaves_a_metal_alone),
        STAGE_TEST(without_specular_a_surface_is_lambertian),
        STAGE_TEST(layers_that_are_all_but_absent_draw_as_the_core_material_does),
        STAGE_TEST(a_clear_coat_has_its_own_highlight_and_dims_the_glow_beneath),
        STAGE_TEST(a_coat_follows_its_own_normal_map_and_not_the_one_beneath),
        STAGE_TEST(sheen_shows_in_grazing_light),
        STAGE_TEST(lights_from_all_round_give_the_sheen_that_even_light_does),
        STAGE_TEST(any_stack_of_white_layers_vanishes_in_a_white_furnace),
        STAGE_TEST(each_map_multiplies_its_factor_by_its_own_channel),
        STAGE_TEST(a_map_has_its_own_coordinates),
        STAGE_TEST(a_fifth_texture_is_left_out_with_one_warning),
        STAGE_TEST(screen_space_reflections_follow_the_coat),
        STAGE_TEST(values_out_of_range_are_refused_by_name),
    };
    return run_on_stage(tests);
}
