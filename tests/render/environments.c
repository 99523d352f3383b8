#include "support/stage.h"

#include "base/maths.h"

static pc_rgb by_direction(pc_vec3 d) { return (pc_rgb){1 + d.x, 1 + d.y, 1 + d.z}; }
static pc_rgb upper_half(pc_vec3 d) { return (pc_rgb){d.y > 0, 0, 0}; }

static pc_vec3 sphere_normal(int column, int row) {
    float x = (column + 0.5f) / STAGE_MIDDLE - 1, y = 1 - (row + 0.5f) / STAGE_MIDDLE;
    return (pc_vec3){x, y, sqrtf(pc_max(1 - x * x - y * y, 0))};
}

static pc_rgba background_towards(pc_vec3 direction) {
    stage.view.background = PC_BACKGROUND_ENVIRONMENT;
    stage.view.target = pc_vec3_add(stage.view.position, direction);
    draw();
    return pixel_at(0, 0);
}

TEST(a_white_furnace_stays_white_at_every_roughness) {
    light_with(even_white);
    for (int i = 0; i < 18; i++) {
        int step = i / 3;
        pc_node ball = add_shape(pc_shape_sphere(1), physical(1, (i % 3) / 2.0f, step / 5.0f));
        draw();
        for (int x = 1; x < STAGE_SIDE - 1; x++) assert_rgba(stage.pixels[STAGE_MIDDLE][x], 1, 1, 1, 1, 0.03f);
        pc_node_destroy(stage.engine, ball);
    }
}

// Fresnel's equations give 4% square on to glass, and Schlick's form of them 15.8% at 70 degrees.
TEST(polished_black_reflects_by_fresnel) {
    light_with(even_white);
    add_square(physical(0, 0, 0));
    draw();
    assert_near(pixel_at(0, 0).r, 0.04, 0.004);
    stage.view.position = (pc_vec3){5 * sin(70 * M_PI / 180), 0, 5 * cos(70 * M_PI / 180)};
    draw();
    assert_near(pixel_at(0, 0).r, 0.158, 0.015);
}

TEST(a_panorama_is_laid_out_as_documented_and_can_be_turned_and_dimmed) {
    light_with(by_direction);
    const pc_vec3 directions[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -0.8f, 0.6f}, {0.48f, 0.6f, -0.64f}, {0, 0, 1}};
    for (size_t i = 0; i < PC_COUNT_OF(directions); i++) {
        pc_vec3 d = directions[i];
        assert_rgba(background_towards(d), 1 + d.x, 1 + d.y, 1 + d.z, 1, 0.02f);
    }
    stage.view.environment_rotation = PC_PI / 2; // What was at +X is now at -Z.
    stage.view.environment_intensity = 0.5f;
    assert_rgba(background_towards((pc_vec3){0, 0, -1}), 1, 0.5f, 0.5f, 1, 0.01f);
}

TEST(the_sky_is_in_perspective_and_behind_everything) {
    light_with(by_direction);
    pc_material_desc glass = unlit(0, 0, 0);
    glass.alpha = 0.5f;
    glass.alpha_mode = PC_ALPHA_BLEND;
    place(add_square(glass), (pc_vec3){-3, 0, 0}, (pc_vec3){1, 1, 1});
    add_square(unlit(0, 0, 0));
    stage.view.camera.projection = PC_PROJECTION_PERSPECTIVE;
    stage.view.camera.vertical_fov = PC_PI / 2;
    assert_rgba(background_towards((pc_vec3){0, 0, -1}), 0, 0, 0, 1, 0);
    pc_vec3 corner = pc_vec3_normalize_or((pc_vec3){31, 31, -32}, (pc_vec3){0, 0, 0});
    assert_rgba(stage.pixels[0][STAGE_SIDE - 1], 1 + corner.x, 1 + corner.y, 1 + corner.z, 1, 0.01f);
    assert_near(pixel_at(-0.6f, 0).g, 0.5, 0.02);
}

TEST(a_mirror_ball_follows_the_law_of_reflection) {
    light_with(by_direction);
    add_shape(pc_shape_sphere(1), physical(1, 1, 0));
    draw();
    for (int i = 7; i < 25; i++) {
        pc_vec3 n = sphere_normal(i, i);
        assert_rgba(stage.pixels[i][i], 1 + 2 * n.z * n.x, 1 + 2 * n.z * n.y, 2 * n.z * n.z, 1, 0.05f);
    }
}

// A surface tilted by t from facing an evenly lit half of the sky gets (1 + cos t) / 2 of the full irradiance.
TEST(a_matte_ball_follows_the_cosine_law) {
    light_with(upper_half);
    add_shape(pc_shape_sphere(1), physical(1, 0, 1));
    draw();
    for (int row = 1; row < STAGE_SIDE - 1; row++)
        assert_near(stage.pixels[row][STAGE_MIDDLE].r, (1 + sphere_normal(STAGE_MIDDLE, row).y) / 2, 0.03);
}

// The mean of cos(angle from the normal) over the GGX lobe, weighted as in the split sum, by the midpoint rule.
static double lobe_mean_cosine(double roughness) {
    double a2 = pow(roughness, 4), sum = 0, total = 0;
    for (int i = 0; i < 4000; i++) {
        double angle = (i + 0.5) / 4000 * M_PI / 2, n_h = cos(angle / 2);
        double weight = sin(angle) * cos(angle) / pow(n_h * n_h * (a2 - 1) + 1, 2);
        sum += weight * cos(angle);
        total += weight;
    }
    return sum / total;
}

// The mean runs from 1 to 2/3. Mixing two levels is furthest from the true lobe at roughness 0.7, by 0.035.
TEST(roughness_blurs_by_the_ggx_lobe) {
    light_with(by_direction);
    for (int step = 2; step <= 10; step++) {
        pc_node square = add_square(physical(1, 1, step / 10.0f));
        draw();
        assert_rgba(pixel_at(0, 0), 1, 1, 1 + lobe_mean_cosine(step / 10.0), 1, 0.04f);
        pc_node_destroy(stage.engine, square);
    }
}

static pc_rgb small_sun(pc_vec3 d) { return (pc_rgb){d.z > 0.99f ? 1e6f : 0, NAN, -1}; }

// Four texels of the panorama, each pi/32 on a side, are brighter than a 16-bit float can hold.
TEST(a_sun_keeps_its_energy_and_bad_texels_do_no_harm) {
    light_with(small_sun);
    add_square(physical(1, 0, 1));
    stage.view.environment_intensity = 1 / (1e6 * 4 * pow(M_PI / 32, 2) / M_PI);
    draw();
    assert_rgba(pixel_at(0, 0), 1, 0, 0, 1, 0.06f);
}

// One texel of a large panorama is smaller than those of the cube, and near a pole far smaller.
TEST(a_sun_of_one_texel_is_neither_missed_nor_counted_twice) {
    enum { WIDTH = 512, HEIGHT = 256 };
    static pc_rgba texels[HEIGHT][WIDTH];
    const int rows[] = {9, 40, 77};
    add_shape(pc_shape_plane(9, 9), physical(1, 0, 1));
    stage.view.position = (pc_vec3){0, 5, 0};
    stage.view.environment_intensity = 1;
    for (int i = 0; i < 3; i++) {
        double dip = M_PI * (rows[i] + 0.5) / HEIGHT, solid_angle = sin(dip) * pow(M_PI / HEIGHT, 2);
        texels[rows[i]][100 * i + 7].g = M_PI / solid_angle;
        pc_environment_destroy(stage.engine, stage.view.environment);
        assert_ok(pc_environment_create(stage.engine, &(pc_pixels){WIDTH, HEIGHT, PC_PIXEL_FLOAT, texels},
                                        &stage.view.environment, &err));
        texels[rows[i]][100 * i + 7].g = 0;
        draw();
        assert_near(pixel_at(0, 0).g, cos(dip), 0.06);
    }
}

TEST(cube_faces_are_turned_as_in_opengl) {
    // Red names the face, and green and blue mark its right and its lower half.
    uint8_t texels[6][2][2][4];
    pc_pixels faces[6];
    for (int face = 0; face < 6; face++) {
        for (int i = 0; i < 4; i++) {
            uint8_t *texel = texels[face][i / 2][i % 2];
            texel[0] = 51 * face;
            texel[1] = i % 2 * 255;
            texel[2] = i / 2 * 255;
            texel[3] = 255;
        }
        faces[face] = (pc_pixels){2, 2, PC_PIXEL_RGBA8, texels[face]};
    }
    assert_ok(pc_environment_from_faces(stage.engine, faces, &stage.view.environment, &err));
    stage.view.environment_intensity = 1;
    const pc_vec3 top_right[6] = {{3, 2, -2}, {-3, 2, 2}, {2, 3, -2}, {2, -3, 2}, {2, 2, 3}, {-2, 2, -3}};
    for (int face = 0; face < 6; face++) assert_rgba(background_towards(top_right[face]), face / 5.0f, 1, 0, 1, 0.002f);

    pc_environment_destroy(stage.engine, stage.view.environment);
    assert_fails(pc_scene_draw(stage.engine, stage.scene, &stage.view, stage.target, &err), PC_ERROR_HANDLE,
                 "environment");
    faces[4].height = 1;
    assert_fails(pc_environment_from_faces(stage.engine, faces, &stage.view.environment, &err), PC_ERROR_ARGUMENT,
                 "face 4 is 2x1");
}

TEST(the_studio_models_a_white_ball_without_burning_it_out) {
    add_shape(pc_shape_sphere(1), physical(1, 0, 1));
    stage.view.position = pc_view_defaults().position;
    stage.view.environment_intensity = 1;
    draw();
    float lit = pixel_at(-0.5f, 0.6f).g, shaded = pixel_at(0.3f, -0.8f).g;
    assert_near(lit, 1.1, 0.3);
    assert_near(shaded / lit, 0.35, 0.15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_white_furnace_stays_white_at_every_roughness),
        STAGE_TEST(polished_black_reflects_by_fresnel),
        STAGE_TEST(a_panorama_is_laid_out_as_documented_and_can_be_turned_and_dimmed),
        STAGE_TEST(the_sky_is_in_perspective_and_behind_everything),
        STAGE_TEST(a_mirror_ball_follows_the_law_of_reflection),
        STAGE_TEST(a_matte_ball_follows_the_cosine_law),
        STAGE_TEST(roughness_blurs_by_the_ggx_lobe),
        STAGE_TEST(a_sun_keeps_its_energy_and_bad_texels_do_no_harm),
        STAGE_TEST(a_sun_of_one_texel_is_neither_missed_nor_counted_twice),
        STAGE_TEST(cube_faces_are_turned_as_in_opengl),
        STAGE_TEST(the_studio_models_a_white_ball_without_burning_it_out),
    };
    return run_on_stage(tests);
}
