#include "support/stage.h"

#include "frame/post.h"

#include <math.h>

static pc_node add_glow(pc_rgb light) {
    pc_material_desc material = physical(0, 0, 1);
    material.emissive = light;
    return add_square(material);
}

static pc_rgba mapped(pc_tonemap tonemap, pc_rgb light) {
    pc_node node = add_glow(light);
    stage.view.tonemap = tonemap;
    draw();
    pc_node_destroy(stage.engine, node);
    return pixel_at(0, 0);
}

static const uint8_t *byte_pixel(const uint8_t *picture, int x, int y) { return picture + 4 * (y * STAGE_SIDE + x); }

// Worked out from the equations of the Khronos PBR Neutral specification.
TEST(neutral_follows_its_specification) {
    assert_rgba(mapped(PC_TONEMAP_NEUTRAL, (pc_rgb){0.5f, 0.3f, 0.1f}), 0.46f, 0.26f, 0.06f, 1, 0.001f);
    assert_rgba(mapped(PC_TONEMAP_NEUTRAL, (pc_rgb){0.04f, 0.04f, 0.04f}), 0.01f, 0.01f, 0.01f, 1, 0.0002f);
    assert_rgba(mapped(PC_TONEMAP_NEUTRAL, (pc_rgb){1.04f, 1.04f, 1.04f}), 0.88f, 0.88f, 0.88f, 1, 0.001f);
    assert_rgba(mapped(PC_TONEMAP_NEUTRAL, (pc_rgb){4, 0, 0}), 0.98345f, 0.30638f, 0.30638f, 1, 0.002f);
}

TEST(film_curves_rise_from_black_to_white_and_keep_grey_neutral) {
    for (pc_tonemap tonemap = PC_TONEMAP_ACES; tonemap <= PC_TONEMAP_AGX; tonemap++) {
        assert_rgba(mapped(tonemap, (pc_rgb){0, 0, 0}), 0, 0, 0, 1, 0.001f);
        float previous = 0;
        for (int stop = -6; stop <= 4; stop += 2) {
            float light = ldexpf(1, stop);
            pc_rgba out = mapped(tonemap, (pc_rgb){light, light, light});
            assert_true(out.g > previous);
            assert_rgba(out, out.g, out.g, out.g, 1, 0.003f);
            previous = out.g;
        }
        assert_near(previous, 1, 0.03);
    }
    // AgX puts mid grey at the middle of its encoded range. ACES puts it at 0.1, which is 0.108 before our gain.
    assert_near(mapped(PC_TONEMAP_AGX, (pc_rgb){0.18f, 0.18f, 0.18f}).g, pow(0.5, 2.2), 0.005);
    assert_near(mapped(PC_TONEMAP_ACES, (pc_rgb){0.108f, 0.108f, 0.108f}).g, 0.104, 0.005);
}

TEST(exposure_is_in_stops_and_comes_before_storage) {
    stage.view.exposure = -18;
    assert_rgba(mapped(PC_TONEMAP_NONE, (pc_rgb){1 << 20, 1 << 17, 0}), 4, 0.5f, 0, 1, 0.003f);
}

TEST(a_background_colour_comes_out_exactly) {
    place(add_square(unlit(1, 1, 1)), (pc_vec3){1.5f, 0, 0}, (pc_vec3){1, 1, 1});
    stage.view.background = PC_BACKGROUND_COLOR;
    stage.view.tonemap = PC_TONEMAP_ACES;
    stage.view.exposure = 2;
    stage.view.samples = 3;
    for (uint32_t level = 0; level < 86; level++) {
        const uint8_t expected[4] = {level, level + 85, level + 170, 255};
        stage.view.background_color = pc_rgb_from_hex(expected[0] << 16 | expected[1] << 8 | expected[2]);
        assert_memory_equal(byte_pixel(render_still(), 3, 3), expected, 4);
    }
}

TEST(the_backdrop_darkens_towards_the_corners) {
    stage.view.background = PC_BACKGROUND_BACKDROP;
    stage.view.background_color = pc_rgb_from_hex(0x808080);
    const uint8_t *picture = render_still();
    assert_near(byte_pixel(picture, STAGE_MIDDLE, STAGE_MIDDLE)[0], 0x80, 1);
    assert_in_range(byte_pixel(picture, 0, 0)[0], 0x30, 0x60);
}

// A quarter of each pixel in the middle column is covered.
TEST(a_still_measures_coverage_and_has_straight_alpha) {
    const float quarter_pixel = 0.5f / STAGE_SIDE;
    place(add_glow((pc_rgb){1000, 0.2159f, 0}), (pc_vec3){quarter_pixel - 2, 0, 0}, (pc_vec3){2, 2, 1});
    for (stage.view.samples = 4; stage.view.samples <= 64; stage.view.samples *= 4) {
        stage.view.background = PC_BACKGROUND_TRANSPARENT;
        const uint8_t *picture = render_still();
        assert_memory_equal(byte_pixel(picture, STAGE_MIDDLE - 1, 5), ((uint8_t[]){255, 128, 0, 255}), 4);
        assert_memory_equal(byte_pixel(picture, STAGE_MIDDLE, 5), ((uint8_t[]){255, 128, 0, 64}), 4);
        assert_memory_equal(byte_pixel(picture, STAGE_MIDDLE + 1, 5), ((uint8_t[]){0, 0, 0, 0}), 4);
        // However bright the red is, a quarter of the display's light is 137 when encoded.
        stage.view.background = PC_BACKGROUND_COLOR;
        stage.view.background_color = (pc_rgb){0, 0, 0};
        assert_near(byte_pixel(render_still(), STAGE_MIDDLE, 5)[0], 137, 1);
    }
}

TEST(samples_are_centred_and_share_no_row) {
    for (uint32_t count = 1; count <= 40; count++) {
        uint64_t rows = 0;
        double sum = 0;
        for (pc_still still = {.sample_count = count}; still.samples_done < count; still.samples_done++) {
            pc_vec2 jitter = pc_still_jitter(&still);
            rows |= 1ull << (int)((jitter.y + 0.5f) * count);
            sum += jitter.x + jitter.y;
        }
        assert_true(rows == (1ull << count) - 1);
        assert_near(sum, 0, 1e-4);
    }
}

// The summed error of alpha against the exact coverage of the half-plane y < slope * x, or x < slope * y.
static double edge_error(double slope, bool upright) {
    double error = 0;
    for (int row = 2; row < STAGE_SIDE - 2; row++)
        for (int column = 2; column < STAGE_SIDE - 2; column++) {
            double x = column + 0.5 - STAGE_MIDDLE, y = STAGE_MIDDLE - row - 0.5;
            double depth = upright ? slope * y - x : slope * x - y;
            error += fabs(stage.pixels[row][column].a - fmin(fmax(depth + 0.5, 0), 1));
        }
    return error;
}

TEST(live_edges_come_nearer_to_their_true_coverage) {
    const float slopes[] = {0.11f, -0.23f, 0.4f};
    for (int i = 0; i < 6; i++) {
        float slope = slopes[i / 2];
        bool upright = i % 2;
        pc_vec3 corners[3] = {{-4, -4 * slope, 0}, {4, 4 * slope, 0}, {0, -20, 0}};
        for (int j = 0; upright && j < 3; j++) corners[j] = (pc_vec3){corners[j].y, corners[j].x, 0};
        pc_mesh_desc mesh = pc_mesh_defaults();
        mesh.positions = corners;
        mesh.vertex_count = 3;
        pc_material_desc material = unlit(0, 0, 0);
        material.double_sided = true;
        pc_node node = add_mesh(mesh, material);
        stage.view.antialias = false;
        draw();
        double jagged = edge_error(slope, upright);
        stage.view.antialias = true;
        draw();
        assert_near(edge_error(slope, upright) / jagged, 0, 0.5);
        pc_node_destroy(stage.engine, node);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(neutral_follows_its_specification),
        STAGE_TEST(film_curves_rise_from_black_to_white_and_keep_grey_neutral),
        STAGE_TEST(exposure_is_in_stops_and_comes_before_storage),
        STAGE_TEST(a_background_colour_comes_out_exactly),
        STAGE_TEST(the_backdrop_darkens_towards_the_corners),
        STAGE_TEST(a_still_measures_coverage_and_has_straight_alpha),
        STAGE_TEST(samples_are_centred_and_share_no_row),
        STAGE_TEST(live_edges_come_nearer_to_their_true_coverage),
    };
    return run_on_stage(tests);
}
