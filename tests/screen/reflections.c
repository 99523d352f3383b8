#include "large.h"

static const pc_vec3 lamp = {0.6f, 0.8f, -1}, image = {0.6f, -0.8f, -1};

static void set_scene(pc_material_desc floor, pc_material_desc thing, pc_projection projection) {
    add_shape(pc_shape_plane(30, 30), floor);
    place(add_shape(pc_shape_sphere(0.2f), thing), lamp, (pc_vec3){1, 1, 1});
    look(projection, (pc_vec3){0, 1.2f, 5}, (pc_vec3){0, 0, -1});
    stage.view.reflections.enabled = true;
}

// A plane mirror shows a thing as far behind it as the thing is in front. Rays are two pixels apart.
TEST(a_mirror_shows_a_thing_where_the_law_of_reflection_puts_it) {
    set_scene(physical(1, 1, 0), unlit(0, 1, 0), PC_PROJECTION_PERSPECTIVE);
    for (size_t i = 0; i < PC_COUNT_OF(projections); i++) {
        stage.view.camera.projection = projections[i];
        const pc_rgba *picture = draw_large();
        blob b = blob_below(picture, lamp);
        size_t row = pixel_of(image) / LARGE, column = pixel_of(image) % LARGE;
        assert_near(b.x, (double)column, 2);
        assert_near(b.y, (double)row, 2);
        assert_near(picture[pixel_of(image)].g, 1, 0.03);
    }
    stage.view.reflections.enabled = false;
    assert_near(draw_large()[pixel_of(image)].g, 0, 0);
}

TEST(a_users_projection_reflects_as_the_one_that_it_copies) {
    set_scene(physical(1, 1, 0), unlit(0, 1, 0), PC_PROJECTION_PERSPECTIVE);
    blob usual = blob_below(draw_large(), lamp);
    float zoom = 1 / tanf(stage.view.camera.vertical_fov / 2);
    stage.view.camera.projection = PC_PROJECTION_MATRIX;
    stage.view.camera.matrix = (pc_mat4){{[0] = zoom, [5] = zoom, [10] = -1, [11] = -1, [14] = -0.2f}};
    blob own = blob_below(draw_large(), lamp);
    assert_near(own.x, usual.x, 0.5);
    assert_near(own.y, usual.y, 0.5);
}

TEST(a_hit_replaces_the_environment) {
    light_with(even_white);
    set_scene(physical(1, 1, 0), unlit(0, 1, 0), PC_PROJECTION_PERSPECTIVE);
    const pc_rgba *picture = draw_large();
    assert_rgba(picture[pixel_of(image)], 0, 1, 0, 1, 0.03f);
    assert_rgba(picture[pixel_of((pc_vec3){-1, 0, 0})], 1, 1, 1, 1, 0.03f);
}

TEST(a_rough_floor_makes_no_light_and_loses_none) {
    light_with(even_white);
    set_scene(physical(1, 1, 0.3f), unlit(1, 1, 1), PC_PROJECTION_PERSPECTIVE);
    stage.view.occlusion.enabled = false;
    const pc_rgba *picture = draw_large();
    for (int p = 0; p < LARGE * LARGE; p++)
        if (picture[p].a > 0) assert_near(picture[p].g, 1, 0.03);
}

// Mirrors that lose no light cannot be told from the even light around them, even where they show each other.
TEST(a_mirror_shows_another_mirrors_reflections) {
    light_with(even_white);
    set_scene(physical(1, 1, 0), physical(1, 1, 0), PC_PROJECTION_PERSPECTIVE);
    place(add_shape(pc_shape_sphere(0.6f), physical(1, 1, 0)), (pc_vec3){-0.6f, 0.8f, -1}, (pc_vec3){1, 1, 1});
    stage.view.occlusion.enabled = false;
    const pc_rgba *picture = draw_large();
    assert_near(picture[pixel_of((pc_vec3){-0.6f, 0.35f, -0.6f})].g, 1, 0.05);  // The floor, in the ball.
    assert_near(picture[pixel_of((pc_vec3){-0.6f, -0.35f, -0.6f})].g, 1, 0.05); // That again, in the floor.
}

// Schlick's approximation for an index of 1.5, at the angle from the eye to the image.
TEST(a_dielectric_reflects_by_fresnel) {
    set_scene(physical(0, 0, 0), unlit(0, 1, 0), PC_PROJECTION_PERSPECTIVE);
    pc_vec3 ray = pc_vec3_subtract(stage.view.position, image);
    assert_near(draw_large()[pixel_of(image)].g, 0.04 + 0.96 * pow(1 - ray.y / pc_vec3_length(ray), 5), 0.02);
}

TEST(a_rough_floor_draws_a_lamp_into_an_upright_streak) {
    set_scene(physical(1, 1, 0.3f), unlit(0, 1, 0), PC_PROJECTION_PERSPECTIVE);
    blob b = blob_below(draw_large(), lamp);
    require(b.height > 2 * b.width);
    stage.view.reflections.max_roughness = 0.25f;
    assert_near(draw_large()[pixel_of(image)].g, 0, 0);
}

TEST(blended_surfaces_lie_over_reflections) {
    pc_material_desc veil = unlit(0, 0, 0);
    veil.alpha_mode = PC_ALPHA_BLEND;
    veil.alpha = 0.75f;
    set_scene(physical(1, 1, 0), unlit(0, 1, 0), PC_PROJECTION_PERSPECTIVE);
    place(add_square(veil), (pc_vec3){0, 1, 3}, (pc_vec3){1, 1, 1});
    assert_near(draw_large()[pixel_of(image)].g, 0.25, 0.02);
}

// Light that is added after the fog must still have crossed it.
TEST(fog_veils_reflections) {
    set_scene(physical(1, 1, 0), unlit(0, 1, 0), PC_PROJECTION_PERSPECTIVE);
    stage.view.fog = (pc_fog){.enabled = true, .visibility = 20};
    // 5% is left after 20 m. The lamp's light is as the camera sees it, and then crosses the fog before the mirror.
    pc_vec3 eye = stage.view.position;
    float to_mirror = pc_vec3_length(pc_vec3_subtract(image, eye)) * eye.y / (eye.y - image.y);
    const pc_rgba *picture = draw_large();
    assert_near(picture[pixel_of(image)].g / picture[pixel_of(lamp)].g, pow(0.05, to_mirror / 20), 0.02);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_mirror_shows_a_thing_where_the_law_of_reflection_puts_it),
        STAGE_TEST(a_users_projection_reflects_as_the_one_that_it_copies),
        STAGE_TEST(a_hit_replaces_the_environment),
        STAGE_TEST(a_rough_floor_makes_no_light_and_loses_none),
        STAGE_TEST(a_mirror_shows_another_mirrors_reflections),
        STAGE_TEST(a_dielectric_reflects_by_fresnel),
        STAGE_TEST(a_rough_floor_draws_a_lamp_into_an_upright_streak),
        STAGE_TEST(blended_surfaces_lie_over_reflections),
        STAGE_TEST(fog_veils_reflections),
    };
    return run_on_stage(tests);
}
