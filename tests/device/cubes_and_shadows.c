// Cube maps and depth comparison: OpenGL ES 3.0, sections 3.8.10 and 3.8.15.
#include "reference.h"

enum { CUBE = PC_LOOKUP_SAMPLER_CUBE, SHADOW = PC_LOOKUP_SAMPLER_SHADOW };

static const pc_sampling bilinear = {.magnify = PC_FILTER_LINEAR, .minify = PC_FILTER_LINEAR};

static pc_device_texture_desc cube_desc(pc_format format, uint32_t side) {
    return (pc_device_texture_desc){PC_TEXTURE_CUBE, format, side, side, 6, 1};
}

// Directions through a plane that faces along an axis, and reaches past that face onto the four beside it.
static pc_probe_block towards(int face) {
    float origin[3], per_x[3] = {0}, per_y[3] = {0};
    int axis = face / 2;
    origin[axis] = face % 2 ? -3 : 3;
    origin[(axis + 1) % 3] = -4.37f;
    origin[(axis + 2) % 3] = -4.61f;
    per_x[(axis + 1) % 3] = 0.557f;
    per_y[(axis + 2) % 3] = 0.571f;
    return (pc_probe_block){.origin = {origin[0], origin[1], origin[2], 0.5f},
                            .per_x = {per_x[0], per_x[1], per_x[2], 0},
                            .per_y = {per_y[0], per_y[1], per_y[2], 0}};
}

TEST(test_directions_find_their_face_and_texel) {
    static const struct {
        lookup which;
        uint32_t sampler;
        pc_format format;
    } cases[] = {
        {LOOKUP_CUBE, CUBE, PC_FORMAT_RGBA8},
        {LOOKUP_UNSIGNED_CUBE, PC_LOOKUP_SAMPLER_UNSIGNED_CUBE, PC_FORMAT_R32UI},
        {LOOKUP_SIGNED_CUBE, PC_LOOKUP_SAMPLER_SIGNED_CUBE, PC_FORMAT_R32I},
        {LOOKUP_SHADOW_CUBE, PC_LOOKUP_SAMPLER_SHADOW_CUBE, PC_FORMAT_DEPTH},
    };
    for (size_t i = 0; i < PC_COUNT_OF(cases); i++) {
        texture_model model = make_random_texture(cube_desc(cases[i].format, 3), i);
        for (int side = 0; side < 6; side++) {
            pc_probe_block probe = towards(side);
            picture p = run_lookup(cases[i].which, cases[i].sampler,
                                   (pc_texture_binding){.texture = model.texture, .compare = PC_COMPARE_LESS}, probe);
            note_case("lookup %d, towards face %d", cases[i].which, side);
            FOR_PIXELS(p, x, y) {
                double u = 0, v = 0;
                int face = cube_face(probe_at(&probe, x, y), &u, &v);
                pc_vec4 texel = filter_image(model.images[0][face], PC_FILTER_NEAREST, (pc_sampling){0}, u, v, 0, 0);
                assert_pixel(p, x, y, cases[i].format == PC_FORMAT_DEPTH ? grey(probe.origin.w < texel.x) : texel,
                             1e-4);
            }
        }
    }
}

// The texel at a place on a face, where one step beyond its edge is on the next face.
static pc_vec4 texel_beyond(const texture_model *model, int face, int x, int y) {
    int side = (int)model->desc.width;
    // Just past the edge, so that the other coordinate keeps its row on the next face.
    float s = pc_clamp((x + 0.5f) / side * 2 - 1, -1.001f, 1.001f),
          t = pc_clamp((y + 0.5f) / side * 2 - 1, -1.001f, 1.001f);
    const pc_vec4 directions[6] = {{1, -t, -s, 0}, {-1, -t, s, 0}, {s, 1, t, 0},
                                   {s, -1, -t, 0}, {s, -t, 1, 0},  {-s, -t, -1, 0}};
    double u = 0, v = 0;
    int found = cube_face(directions[face], &u, &v);
    return pixel_at(model->images[0][found], (int)(u * side), (int)(v * side));
}

// False at a corner of the cube, where the fourth texel does not exist and implementations differ.
static bool filter_cube(const texture_model *model, pc_vec4 direction, pc_vec4 *out) {
    double u = 0, v = 0;
    int face = cube_face(direction, &u, &v), side = (int)model->desc.width;
    double x = u * side - 0.5, y = v * side - 0.5;
    if ((x < 0 || x > side - 1) && (y < 0 || y > side - 1)) return false;
    pc_vec4 texels[4];
    for (int i = 0; i < 4; i++) texels[i] = texel_beyond(model, face, (int)floor(x) + i % 2, (int)floor(y) + i / 2);
    *out = filter_image((picture){2, 2, texels}, PC_FILTER_LINEAR, bilinear, (x - floor(x) + 0.5) / 2,
                        (y - floor(y) + 0.5) / 2, 0, 0);
    return true;
}

static void check_seams(const texture_model *model) {
    for (int side = 0; side < 6; side++) {
        pc_probe_block probe = towards(side);
        picture p = run_lookup(LOOKUP_CUBE, CUBE, (pc_texture_binding){model->texture, bilinear, 0, false}, probe);
        note_case("%s, towards face %d", pc_format_describe(model->desc.format)->name, side);
        FOR_PIXELS(p, x, y) {
            pc_vec4 expected;
            if (filter_cube(model, probe_at(&probe, x, y), &expected)) assert_pixel(p, x, y, expected, FILTERED);
        }
    }
}

TEST(test_cubes_are_filtered_across_their_seams) {
    texture_model bytes = make_random_texture(cube_desc(PC_FORMAT_RGBA8, 3), 1);
    check_seams(&bytes);
    texture_model halves = make_random_texture(cube_desc(PC_FORMAT_RGBA16F, 4), 2);
    check_seams(&halves);

    // Drawing into one face changes what its neighbours read at their edges.
    begin_pass((pc_device_pass){.color_count = 1, .colors = {{{halves.texture, 2, 0}, PC_LOAD_CLEAR, {1, 0, 0, 1}}}});
    end_pass();
    for (int i = 0; i < 4 * 4; i++) halves.images[0][2].pixels[i] = RED;
    check_seams(&halves);
}

// Near the middle of a face of 64 texels, a direction's step of 1/8 is 4 texels: level 2.
TEST(test_cubes_choose_levels) {
    pc_texture_binding ramp = {make_level_ramp(PC_TEXTURE_CUBE, 64, 7), bilinear, 0, false};
    ramp.sampling.mip = PC_MIP_LINEAR;
    pc_probe_block probe = {.origin = {-1, -1, -1, 0},
                            .per_x = {0.125f, 0, 0, 0},
                            .per_y = {0, 0.125f, 0, 0},
                            .gradient_x = {0.5f, 0, 0, 0},
                            .gradient_y = {0, 0.5f, 0, 0},
                            .lod = 1.25f};
    const float levels[] = {2, 3.25f, 1.25f, 4};
    for (lookup which = LOOKUP_CUBE; which <= LOOKUP_CUBE_GRAD; which++) {
        note_case("lookup %d", which);
        assert_pixel(run_lookup(which, CUBE, ramp, probe), 8, 8, grey(levels[which - LOOKUP_CUBE] / 8), 0.1 / 8);
    }
}

// Each texel is compared first, and the results are filtered.
static float shadow_at(picture depths, pc_texture_binding binding, pc_vec4 at, int offset) {
    picture lit = {depths.width, depths.height, scratch(depths.width * depths.height, sizeof(pc_vec4))};
    for (int i = 0; i < depths.width * depths.height; i++)
        lit.pixels[i].x = passes(binding.compare, at.z, depths.pixels[i].x);
    return filter_image(lit, binding.sampling.minify, binding.sampling, at.x, at.y, 2 * offset, -offset).x;
}

static const pc_probe_block shadow_sweep = {
    .origin = {-0.203f, -0.107f, 0.011f, 2}, .per_x = {0.0913f, 0, 0.03f, 0}, .per_y = {0, 0.0807f, 0.03f, 0}};

static void check_shadow(const texture_model *model, lookup which, pc_texture_binding binding) {
    picture p = run_lookup(which, SHADOW, binding, shadow_sweep);
    note_case("lookup %d, comparison %d, filter %d", which, binding.compare, binding.sampling.minify);
    FOR_PIXELS(p, x, y) {
        pc_vec4 at = probe_at(&shadow_sweep, x, y);
        if (which == LOOKUP_SHADOW_PROJ) at = (pc_vec4){at.x / at.w, at.y / at.w, at.z / at.w, 1};
        assert_pixel(p, x, y, grey(shadow_at(model->images[0][0], binding, at, which == LOOKUP_SHADOW_OFFSET)),
                     FILTERED);
    }
}

TEST(test_shadow_samplers_compare_and_then_filter) {
    for (pc_format format = PC_FORMAT_DEPTH; format <= PC_FORMAT_DEPTH_STENCIL; format++) {
        texture_model model = make_random_texture((pc_device_texture_desc){PC_TEXTURE_2D, format, 7, 5, 1, 1}, format);
        for (pc_compare compare = 0; compare <= PC_COMPARE_GREATER; compare++) {
            pc_filter filter = (compare + format) % 2;
            check_shadow(&model, LOOKUP_SHADOW,
                         (pc_texture_binding){
                             model.texture, {filter, filter, 0, PC_WRAP_CLAMP, PC_WRAP_REPEAT, 1}, compare, false});
        }
        for (lookup which = LOOKUP_SHADOW_LOD; which <= LOOKUP_SHADOW_PROJ; which++)
            check_shadow(&model, which, (pc_texture_binding){model.texture, bilinear, PC_COMPARE_LESS_EQUAL, false});
    }
}

// A point beyond a light's far plane is compared as if it were on it.
TEST(test_the_reference_is_clamped_to_the_depth_range) {
    pc_device_texture *depth = make_target(PC_FORMAT_DEPTH, 2, 2);
    begin_cleared(NULL, depth);
    end_pass();
    pc_texture_binding binding = {depth, bilinear, PC_COMPARE_LESS_EQUAL, false};
    assert_pixel(run_lookup(LOOKUP_SHADOW, SHADOW, binding, (pc_probe_block){.origin = {0.5f, 0.5f, 7, 1}}), 0, 0,
                 WHITE, 1e-6);
}

TEST(test_shadow_arrays_choose_a_layer) {
    texture_model model =
        make_random_texture((pc_device_texture_desc){PC_TEXTURE_ARRAY, PC_FORMAT_DEPTH, 4, 4, 3, 1}, 8);
    pc_texture_binding binding = {model.texture, bilinear, PC_COMPARE_GREATER, false};
    pc_probe_block probe = {
        .origin = {0.01f, 0.02f, 0, 0.011f}, .per_x = {0.06f, 0, 0.13f, 0}, .per_y = {0, 0.06f, 0, 0.06f}};
    picture p = run_lookup(LOOKUP_SHADOW_ARRAY, PC_LOOKUP_SAMPLER_SHADOW_LAYERS, binding, probe);
    FOR_PIXELS(p, x, y) {
        pc_vec4 at = probe_at(&probe, x, y);
        assert_pixel(p, x, y,
                     grey(shadow_at(model.images[0][lroundf(at.z)], binding, (pc_vec4){at.x, at.y, at.w, 1}, 0)),
                     FILTERED);
    }
}

int run_cube_and_shadow_tests(void) {
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(test_directions_find_their_face_and_texel),
        DEVICE_TEST(test_cubes_are_filtered_across_their_seams),
        DEVICE_TEST(test_cubes_choose_levels),
        DEVICE_TEST(test_shadow_samplers_compare_and_then_filter),
        DEVICE_TEST(test_the_reference_is_clamped_to_the_depth_range),
        DEVICE_TEST(test_shadow_arrays_choose_a_layer),
    };
    return cmocka_run_group_tests_name("cubes and shadows", tests, NULL, NULL);
}
