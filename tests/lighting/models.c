// Lighting models, ambient light, lightmaps, anisotropy and the white furnace.
#include "support/stage.h"

#include "base/maths.h"

static pc_material_desc lit_as(pc_lighting lighting, float grey, float metallic, float roughness) {
    pc_material_desc desc = physical(grey, metallic, roughness);
    desc.lighting = lighting;
    return desc;
}

static pc_node add_sun(float lux, float height) {
    return add_light(sunlight(lux), (pc_vec3){0, 0, 1}, (pc_vec3){sqrtf(1 - height * height), 0, -height});
}

static float middle(void) {
    draw();
    return pixel_at(0, 0).r;
}

TEST(lambert_follows_the_cosine_law_whatever_its_finish) {
    add_square(lit_as(PC_LIGHTING_LAMBERT, 0.5f, 1, 0.1f));
    add_sun(PC_PI, 0.6f);
    assert_near(middle(), 0.5 * 0.6, 0.001);
}

// By reciprocity, summing over all directions of light gives the share of a head-on light that is reflected.
TEST(a_white_blinn_phong_metal_reflects_all_light) {
    enum { STEPS = 128 };
    for (int i = 0; i < STEPS; i++) add_sun(2 * PC_PI / STEPS, ((float)i + 0.5f) / STEPS);
    for (int step = 0; step < 3; step++) {
        pc_node square = add_square(lit_as(PC_LIGHTING_BLINN_PHONG, 1, 1, 0.4f + 0.3f * (float)step));
        assert_near(middle(), 1, 0.02);
        pc_node_destroy(stage.engine, square);
    }
}

TEST(toon_light_comes_in_bands) {
    pc_material_desc toon = lit_as(PC_LIGHTING_TOON, 1, 0, 1);
    toon.toon_bands = 2;
    add_square(toon);
    const float cases[][2] = {{0.1f, 0.5f}, {0.45f, 0.5f}, {0.55f, 1}, {0.9f, 1}};
    for (size_t i = 0; i < PC_COUNT_OF(cases); i++) {
        pc_node sun = add_sun(PC_PI, cases[i][0]);
        assert_near(middle(), cases[i][1], 0.002);
        pc_node_destroy(stage.engine, sun);
    }
}

TEST(every_lit_model_takes_shadows) {
    const pc_lighting models[] = {PC_LIGHTING_LAMBERT, PC_LIGHTING_BLINN_PHONG, PC_LIGHTING_TOON};
    add_sun(PC_PI, sqrtf(0.5f));
    place(add_shape(pc_shape_sphere(0.35f), physical(1, 0, 1)), (pc_vec3){-0.8f, 0, 0.8f}, (pc_vec3){1, 1, 1});
    stage.view.plain = false;
    stage.view.shadows = pc_view_defaults().shadows;
    for (size_t i = 0; i < PC_COUNT_OF(models); i++) {
        pc_node square = add_square(lit_as(models[i], 1, 0, 0.8f));
        assert_near(middle(), 0, 0.01);
        assert_true(pixel_at(0, 0.8f).r > 0.6f);
        pc_node_destroy(stage.engine, square);
    }
}

// The sun gives the square 1, and the ambient light 1 more, so the sun's shadow takes half.
TEST(a_surface_for_shadows_covers_by_the_share_of_light_that_it_loses) {
    add_sun(PC_PI * sqrtf(2), sqrtf(0.5f));
    place(add_shape(pc_shape_sphere(0.35f), physical(1, 0, 1)), (pc_vec3){-0.8f, 0, 0.8f}, (pc_vec3){1, 1, 1});
    add_square(lit_as(PC_LIGHTING_SHADOWS, 1, 0, 1));
    stage.view.plain = false;
    stage.view.shadows = pc_view_defaults().shadows;
    stage.view.ambient.above = stage.view.ambient.below = (pc_rgb){1, 1, 1};
    draw();
    assert_rgba(pixel_at(0, 0), 0, 0, 0, 0.5f, 0.01f);
    assert_rgba(pixel_at(0, 0.8f), 0, 0, 0, 0, 0.01f);
}

TEST(normals_show_as_colours_through_any_exposure_and_fog) {
    const float half = 0.2140f; // 0.5 in sRGB.
    add_square(lit_as(PC_LIGHTING_NORMALS, 0.3f, 0, 1));
    stage.view.exposure = 3;
    stage.view.fog.enabled = true;
    stage.view.fog.visibility = 1;
    draw();
    assert_rgba(pixel_at(0, 0), half, half, 1, 1, 0.002f);
}

TEST(ambient_light_is_shared_by_how_much_of_each_hemisphere_a_surface_sees) {
    add_shape(pc_shape_sphere(1), lit_as(PC_LIGHTING_LAMBERT, 1, 0, 1));
    stage.view.ambient = (pc_ambient){.above = {1, 0, 0}, .below = {0, 0, 1}};
    stage.view.plain = true;
    draw();
    for (int row = 2; row < STAGE_SIDE - 2; row++) {
        float up = 1 - ((float)row + 0.5f) / STAGE_MIDDLE;
        assert_rgba(stage.pixels[row][STAGE_MIDDLE], (1 + up) / 2, 0, (1 - up) / 2, 1, 0.01f);
    }
}

TEST(a_lightmap_on_the_second_uv_set_adds_albedo_times_its_light) {
    const pc_rgba texels[] = {{4, 2, 1, 1}, {0, 0, 8, 1}};
    const pc_vec2 left[] = {{0.25f, 0.5f}, {0.25f, 0.5f}, {0.25f, 0.5f}, {0.25f, 0.5f}};
    pc_material_desc material = physical(0.5f, 0, 1);
    material.lightmap.texture = stage_texture(2, 1, PC_PIXEL_FLOAT, texels);
    material.lightmap_intensity = 3;
    pc_mesh_desc mesh = square_desc();
    mesh.uvs[1] = left;
    add_mesh(mesh, material);
    draw();
    assert_rgba(pixel_at(0.5f, 0), 6, 3, 1.5f, 1, 0.01f);
}

// The stripes are four pixels wide, and the texture is squeezed 16 times along them.
static float stripe_contrast(uint32_t view_taps, uint32_t own_taps) {
    pc_rgba texels[STAGE_SIDE][STAGE_SIDE];
    for (int y = 0; y < STAGE_SIDE; y++)
        for (int x = 0; x < STAGE_SIDE; x++) texels[y][x] = (pc_rgba){x & 4 ? 1 : 0, 0, 0, 1};
    pc_material_desc material = unlit(1, 1, 1);
    material.base_color_map.texture = stage_texture(STAGE_SIDE, STAGE_SIDE, PC_PIXEL_FLOAT, texels);
    material.base_color_map.scale.y = 16;
    material.base_color_map.sampling.anisotropy = own_taps;
    pc_node square = add_square(material);
    stage.view.anisotropy = view_taps;
    draw();
    pc_node_destroy(stage.engine, square);
    return stage.pixels[STAGE_MIDDLE][5].r - stage.pixels[STAGE_MIDDLE][1].r;
}

TEST(the_views_anisotropy_serves_samplers_that_ask_for_none) {
    assert_near(stripe_contrast(1, 1), 0, 0.01);
    assert_true(stripe_contrast(16, 1) > 0.5f);
    assert_near(stripe_contrast(16, 1), stripe_contrast(1, 16), 0);
    assert_near(stripe_contrast(16, 2), stripe_contrast(1, 2), 0);
}

TEST(a_white_sphere_vanishes_in_a_white_furnace) {
    light_with(even_white);
    const pc_view_desc lit = stage.view;
    stage.view = pc_view_defaults();
    stage.view.environment = lit.environment;
    stage.view.background = PC_BACKGROUND_ENVIRONMENT;
    stage.view.tonemap = PC_TONEMAP_NONE;
    stage.view.width = stage.view.height = STAGE_SIDE;
    stage.view.exposure = -1; // So that too much light shows, too.
    for (int metallic = 0; metallic <= 1; metallic++)
        for (int step = 0; step <= 10; step++) {
            pc_node sphere = add_shape(pc_shape_sphere(1), physical(1, (float)metallic, (float)step / 10));
            draw();
            const uint8_t *still = render_still();
            for (size_t i = 0; i < (size_t)STAGE_SIDE * STAGE_SIDE; i++) {
                assert_near(2 * stage.pixels[i / STAGE_SIDE][i % STAGE_SIDE].g, 1, 0.03);
                assert_near(2 * pc_srgb_to_linear((float)still[4 * i + 1] / 255), 1, 0.03);
            }
            pc_node_destroy(stage.engine, sphere);
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(lambert_follows_the_cosine_law_whatever_its_finish),
        STAGE_TEST(a_white_blinn_phong_metal_reflects_all_light),
        STAGE_TEST(toon_light_comes_in_bands),
        STAGE_TEST(every_lit_model_takes_shadows),
        STAGE_TEST(a_surface_for_shadows_covers_by_the_share_of_light_that_it_loses),
        STAGE_TEST(normals_show_as_colours_through_any_exposure_and_fog),
        STAGE_TEST(ambient_light_is_shared_by_how_much_of_each_hemisphere_a_surface_sees),
        STAGE_TEST(a_lightmap_on_the_second_uv_set_adds_albedo_times_its_light),
        STAGE_TEST(the_views_anisotropy_serves_samplers_that_ask_for_none),
        STAGE_TEST(a_white_sphere_vanishes_in_a_white_furnace),
    };
    return run_on_stage(tests);
}
