// Transmission: what is seen through a surface, and the shadow that it casts.
#include "support/stage.h"

#include "base/maths.h"
#include "device/device.h"

// With no reflection, all the light that it does not absorb gets through.
static pc_material_desc glass(float thickness) {
    pc_material_desc desc = physical(1, 0, 0);
    desc.transmission = 1;
    desc.thickness = thickness;
    desc.specular = 0;
    return desc;
}

static pc_material_desc tinted_pane(float r, float g, float b) {
    pc_material_desc desc = glass(0);
    desc.base_color = (pc_rgb){r, g, b};
    return desc;
}

static pc_node add_at(pc_material_desc material, float z) {
    pc_node square = add_square(material);
    place(square, (pc_vec3){0, 0, z}, (pc_vec3){1, 1, 1});
    return square;
}

// It fills the view, with a texel for each column of pixels.
static void add_wall(float (*brightness)(float x)) {
    pc_rgba texels[STAGE_SIDE];
    for (int i = 0; i < STAGE_SIDE; i++) {
        float value = brightness(((float)i + 0.5f) / STAGE_MIDDLE - 1);
        texels[i] = (pc_rgba){value, value, value, 1};
    }
    pc_material_desc material = unlit(1, 1, 1);
    material.base_color_map.texture = stage_texture(STAGE_SIDE, 1, PC_PIXEL_FLOAT, texels);
    add_at(material, -3);
}

static float ramp(float x) { return x / 2 + 0.5f; }
static float edge(float x) { return x > 0 ? 1 : 0; }

TEST(a_pane_passes_what_it_does_not_reflect_in_its_own_colour) {
    add_at(unlit(1, 1, 1), -3);
    pc_material_desc material = tinted_pane(1, 0.5f, 0.25f);
    material.specular = 1;
    material.transmission = 0.5f;
    add_square(material);
    draw();
    assert_rgba(pixel_at(0, 0), 0.48f, 0.24f, 0.12f, 1, 0.002f);
}

TEST(a_body_absorbs_by_beers_law_over_its_scaled_thickness) {
    add_at(unlit(1, 1, 1), -3);
    pc_material_desc material = glass(0.5f);
    material.attenuation_color = (pc_rgb){1, 0.5f, 0};
    material.attenuation_distance = 0.25f;
    pc_node square = add_square(material);
    draw();
    assert_rgba(pixel_at(0, 0), 1, 0.25f, 0, 1, 0.002f);
    place(square, (pc_vec3){0, 0, 0}, (pc_vec3){5, 5, 2}); // Only the scale along the normal makes it thicker.
    draw();
    assert_rgba(pixel_at(0, 0), 1, 0.0625f, 0, 1, 0.002f);
}

// A ray that meets a face at 45 degrees goes on at asin(sin 45 / n), and so drifts aside as it crosses the body.
TEST(a_slanted_face_shifts_the_scene_by_snells_law) {
    const float slant = PC_PI / 4, path = 1.5f, indices[] = {1, 1.333f, 1.5f, 2.42f};
    const pc_vec3 normal = {sinf(slant), 0, cosf(slant)}, normals[] = {normal, normal, normal, normal};
    pc_mesh_desc face = square_desc();
    face.normals = normals;
    add_wall(ramp);
    draw();
    const float straight = pixel_at(0.4f, 0).g;
    for (size_t i = 0; i < PC_COUNT_OF(indices); i++) {
        pc_material_desc material = glass(path);
        material.ior = indices[i];
        pc_node square = add_mesh(face, material);
        draw();
        float shift = 2 * (straight - pixel_at(0.4f, 0).g);
        assert_near(shift, path * sinf(slant - asinf(sinf(slant) / indices[i])), 0.005);
        pc_node_destroy(stage.engine, square);
    }
}

TEST(roughness_blurs_the_scene_and_keeps_its_light) {
    add_wall(edge);
    float last_spill = 0;
    for (int step = 0; step < 4; step++) {
        pc_material_desc material = glass(0);
        material.roughness = step ? 0.4f + 0.2f * (float)step : 0;
        pc_node square = add_square(material);
        draw();
        float spill = 0, total = 0;
        for (int x = 0; x < STAGE_SIDE; x++) {
            total += stage.pixels[STAGE_MIDDLE][x].g;
            if (x < STAGE_MIDDLE) spill = total;
        }
        assert_near(total, STAGE_MIDDLE, 0.1);
        assert_true(step ? spill > last_spill + 0.1f : spill < 0.01f);
        last_spill = spill;
        pc_node_destroy(stage.engine, square);
    }
}

TEST(glass_shows_the_glass_and_the_blended_things_behind_it) {
    add_at(unlit(1, 1, 1), -3);
    pc_material_desc veil = unlit(0, 0, 0);
    veil.alpha_mode = PC_ALPHA_BLEND;
    veil.alpha = 0.5f;
    add_at(tinted_pane(0.5f, 1, 1), 1);
    add_at(veil, 0);
    add_at(tinted_pane(1, 0.25f, 1), -1);
    draw();
    assert_rgba(pixel_at(0, 0), 0.25f, 0.125f, 0.5f, 1, 0.002f);
}

TEST(a_thin_two_sided_shell_tints_twice) {
    add_at(unlit(1, 1, 1), -3);
    pc_material_desc material = tinted_pane(1, 0.5f, 1);
    material.double_sided = true;
    add_shape(pc_shape_sphere(1), material);
    draw();
    assert_rgba(pixel_at(0, 0), 1, 0.25f, 1, 1, 0.002f);
}

TEST(glass_over_nothing_is_transparent_and_keeps_its_tint) {
    pc_node square = add_square(tinted_pane(0.75f, 0.75f, 0.75f));
    draw();
    assert_rgba(pixel_at(0, 0), 0, 0, 0, 0.25f, 0.002f);
    pc_node_destroy(stage.engine, square);

    add_square(tinted_pane(0, 0.5f, 0));
    stage.view.background = PC_BACKGROUND_COLOR;
    stage.view.background_color = (pc_rgb){0.8f, 0.8f, 0.8f};
    draw();
    assert_rgba(pixel_at(0, 0), 0, 0.4f, 0, 1, 0.002f);
}

TEST(clear_glass_does_not_count_the_fog_twice) {
    add_at(unlit(0, 0, 0), -3);
    stage.view.fog.enabled = true;
    stage.view.fog.takes_sky = false;
    stage.view.fog.color = (pc_rgb){1, 1, 1};
    stage.view.fog.visibility = 20;
    draw();
    const float bare = pixel_at(0, 0).g;
    add_square(glass(0));
    draw();
    assert_true(bare > 0.5f);
    assert_near(pixel_at(0, 0).g, bare, 0.003);
}

// Head-on, GGX with Smith's masking gives 1 / (4 pi alpha^2).
TEST(a_light_shines_through_frosted_glass) {
    pc_light_desc light = sunlight(1);
    light.shadow.enabled = false;
    add_light(light, (pc_vec3){0, 0, -1}, (pc_vec3){0, 0, 1});
    add_at(unlit(0, 0, 0), -3);
    pc_material_desc material = glass(0);
    material.roughness = 0.3f;
    add_square(material);
    draw();
    assert_near(pixel_at(0, 0).g, 1 / (4 * PC_PI * 0.09 * 0.09), 0.3);
}

// The shadow map holds shares of light in quarters.
TEST(glass_casts_as_much_shadow_as_it_stops_light) {
    add_light(sunlight(1), (pc_vec3){0, 0, 1}, (pc_vec3){sqrtf(0.5f), 0, -sqrtf(0.5f)});
    add_square(physical(1, 0, 1));
    stage.view.occlusion.enabled = false;
    pc_node pane = add_square(glass(0));
    const pc_material material = part_of(pane).material;
    place(pane, (pc_vec3){-0.8f, 0, 0.8f}, (pc_vec3){0.3f, 0.3f, 1});
    const pc_texture none = stage_texture(1, 1, PC_PIXEL_FLOAT, &(pc_rgba){0, 0, 0, 1});
    pc_material_desc cases[] = {glass(0), tinted_pane(0.55f, 0.55f, 0.55f), glass(0), glass(0.1f)};
    cases[2].transmission_map.texture = none;
    const float passed[] = {1, 0.5f, 0, 0.75f};
    for (size_t i = 0; i < PC_COUNT_OF(cases); i++) {
        assert_ok(pc_material_set(stage.engine, material, &cases[i], &err));
        draw();
        assert_near(pixel_at(0, 0).g / pixel_at(0, 0.8f).g, passed[i], 0.06);
    }
}

static uint32_t transmission_passes(void) {
    draw();
    return count_passes("transmission");
}

TEST(the_frame_is_copied_only_for_glass_in_view) {
    add_at(unlit(1, 1, 1), -3);
    pc_node square = add_square(glass(0));
    assert_true(transmission_passes() > 0);
    place(square, (pc_vec3){9, 0, 0}, (pc_vec3){1, 1, 1});
    assert_int_equal(transmission_passes(), 0);
}

// The frame then holds encoded colours, of 8 bits.
static void check_glass_in_bytes(void) {
    add_at(unlit(0.5f, 0.5f, 0.5f), -3);
    add_square(tinted_pane(1, 0.5f, 0));
    const uint8_t *middle = render_still() + (size_t)4 * (STAGE_MIDDLE * STAGE_SIDE + STAGE_MIDDLE);
    assert_near(middle[0], 188, 2); // A half and a quarter, in sRGB.
    assert_near(middle[1], 137, 2);
}

TEST(a_device_without_float_targets_has_glass_too) {
    on_device_with(PC_WITHOUT_HALF_TARGETS | PC_WITHOUT_FLOAT_TARGETS, check_glass_in_bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_pane_passes_what_it_does_not_reflect_in_its_own_colour),
        STAGE_TEST(a_body_absorbs_by_beers_law_over_its_scaled_thickness),
        STAGE_TEST(a_slanted_face_shifts_the_scene_by_snells_law),
        STAGE_TEST(roughness_blurs_the_scene_and_keeps_its_light),
        STAGE_TEST(glass_shows_the_glass_and_the_blended_things_behind_it),
        STAGE_TEST(a_thin_two_sided_shell_tints_twice),
        STAGE_TEST(glass_over_nothing_is_transparent_and_keeps_its_tint),
        STAGE_TEST(clear_glass_does_not_count_the_fog_twice),
        STAGE_TEST(a_light_shines_through_frosted_glass),
        STAGE_TEST(glass_casts_as_much_shadow_as_it_stops_light),
        STAGE_TEST(the_frame_is_copied_only_for_glass_in_view),
        STAGE_TEST(a_device_without_float_targets_has_glass_too),
    };
    return run_on_stage(tests);
}
