// Reading 2D and array textures: OpenGL ES 3.0, sections 3.8.10 to 3.8.16, and GLSL ES 3.00, section 8.8.
#include "reference.h"

enum { PICTURE = PC_LOOKUP_SAMPLER_PICTURE, LAYERS = PC_LOOKUP_SAMPLER_LAYERS };

// Three repeats each way. The awkward numbers keep every sample clear of the edges between texels.
static const pc_probe_block sweep = {
    .origin = {-1.203f, -1.107f, 0, 1}, .per_x = {0.2113f, 0, 0, 0}, .per_y = {0, 0.1907f, 0, 0}};

static pc_device_texture_desc flat_desc(pc_format format, uint32_t width, uint32_t height, uint32_t levels) {
    return (pc_device_texture_desc){PC_TEXTURE_2D, format, width, height, 1, levels};
}

static void check_sweep(const texture_model *model, lookup which, uint32_t sampler, pc_sampling sampling) {
    picture p = run_lookup(which, sampler, (pc_texture_binding){model->texture, sampling, 0, false}, sweep);
    double tolerance =
        sampling.minify == PC_FILTER_LINEAR || model->desc.format == PC_FORMAT_SRGB8_A8 ? FILTERED : 1e-4;
    FOR_PIXELS(p, x, y) {
        pc_vec4 at = probe_at(&sweep, x, y);
        assert_pixel(p, x, y, filter_image(model->images[0][0], sampling.minify, sampling, at.x, at.y, 0, 0),
                     tolerance);
    }
}

TEST(test_every_filter_and_wrap_mode) {
    static const uint32_t sizes[][2] = {{8, 4}, {5, 7}, {1, 1}};
    for (size_t s = 0; s < PC_COUNT_OF(sizes); s++) {
        texture_model model = make_random_texture(flat_desc(PC_FORMAT_RGBA8, sizes[s][0], sizes[s][1], 1), s);
        for (int i = 0; i < 2 * 3 * 3; i++) {
            pc_sampling sampling = {i % 2, i % 2, PC_MIP_NONE, i / 2 % 3, i / 6, 0};
            note_case("%ux%u, filter %d, wraps %d and %d", sizes[s][0], sizes[s][1], i % 2, i / 2 % 3, i / 6);
            check_sweep(&model, LOOKUP_PLAIN, PICTURE, sampling);
        }
    }
}

// For sRGB, this holds only if texels are decoded before they are filtered.
TEST(test_every_format_is_sampled) {
    for (pc_format format = 0; format < PC_FORMAT_COUNT; format++) {
        const pc_format_info *info = pc_format_describe(format);
        texture_model model = make_random_texture(flat_desc(format, 6, 5, 1), format);
        pc_sampling sampling = {.wrap_u = format % 3, .wrap_v = (format + 1) % 3};
        note_case("%s", info->name);
        if (info->scalar == PC_SCALAR_UINT) check_sweep(&model, LOOKUP_UNSIGNED, PC_LOOKUP_SAMPLER_UNSIGNEDS, sampling);
        if (info->scalar == PC_SCALAR_INT) check_sweep(&model, LOOKUP_SIGNED, PC_LOOKUP_SAMPLER_SIGNEDS, sampling);
        if (info->scalar != PC_SCALAR_FLOAT) continue;
        check_sweep(&model, LOOKUP_PLAIN, PICTURE, sampling);
        sampling.magnify = sampling.minify = PC_FILTER_LINEAR;
        if (!info->depth) check_sweep(&model, LOOKUP_PLAIN, PICTURE, sampling);
    }
}

TEST(test_magnifying_and_minifying_have_their_own_filters) {
    texture_model model = make_random_texture(flat_desc(PC_FORMAT_RGBA8, 16, 16, 1), 2);
    for (int i = 0; i < 4; i++) {
        bool minified = i / 2;
        pc_sampling sampling = {.magnify = i % 2, .minify = !(i % 2)};
        float step = (minified ? 2.31f : 0.43f) / 16;
        pc_probe_block probe = {.origin = grey(0.0113f), .per_x = {step, 0, 0, 0}, .per_y = {0, step, 0, 0}};
        picture p = run_lookup(LOOKUP_PLAIN, PICTURE, (pc_texture_binding){model.texture, sampling, 0, false}, probe);
        note_case("minified %d, magnify filter %d", minified, sampling.magnify);
        FOR_PIXELS(p, x, y) {
            pc_vec4 at = probe_at(&probe, x, y);
            pc_filter filter = minified ? sampling.minify : sampling.magnify;
            assert_pixel(p, x, y, filter_image(model.images[0][0], filter, sampling, at.x, at.y, 0, 0), FILTERED);
        }
    }
}

// Each pixel asks for its own level, from below the first to beyond the last of a chain that stops short.
TEST(test_every_mip_filter_at_explicit_levels) {
    enum { LAST = 3 };
    texture_model model = make_random_texture(flat_desc(PC_FORMAT_RGBA8, 21, 10, LAST + 1), 3);
    pc_probe_block probe = sweep;
    probe.origin.z = -0.777f;
    probe.per_x.z = 0.29f;
    probe.per_y.z = 0.04f;
    for (int i = 0; i < 2 * 3; i++) {
        pc_sampling sampling = {.magnify = i % 2, .minify = i % 2, .mip = i / 2, .wrap_v = PC_WRAP_MIRROR};
        picture p =
            run_lookup(LOOKUP_LOD_BY_PIXEL, PICTURE, (pc_texture_binding){model.texture, sampling, 0, false}, probe);
        note_case("filter %d, mip filter %d", sampling.minify, sampling.mip);
        FOR_PIXELS(p, x, y) {
            pc_vec4 at = probe_at(&probe, x, y);
            float lod = pc_clamp(at.z, 0, LAST);
            lod = sampling.mip == PC_MIP_NONE ? 0 : sampling.mip == PC_MIP_NEAREST ? roundf(lod) : lod;
            pc_vec4 a = filter_image(model.images[(int)lod][0], sampling.minify, sampling, at.x, at.y, 0, 0);
            pc_vec4 b = filter_image(model.images[(int)ceilf(lod)][0], sampling.minify, sampling, at.x, at.y, 0, 0);
            float t = lod - floorf(lod);
            pc_vec4 mixed = {pc_mix(a.x, b.x, t), pc_mix(a.y, b.y, t), pc_mix(a.z, b.z, t), pc_mix(a.w, b.w, t)};
            assert_pixel(p, x, y, mixed, 1.5 * FILTERED);
        }
    }
}

// The level is log2 of the longer of the steps in x and y. A tenth of a level allows for a coarse logarithm.
TEST(test_the_level_follows_the_footprint) {
    enum { SIDE = 64, LEVELS = 7 };
    pc_texture_binding ramp = {make_level_ramp(PC_TEXTURE_2D, SIDE, LEVELS),
                               {PC_FILTER_LINEAR, PC_FILTER_LINEAR, PC_MIP_LINEAR, 0, 0, 1},
                               0,
                               false};
    for (int i = 0; i < 14; i++) {
        float lod = -1 + 0.6f * i, longer = exp2f(lod) / SIDE, shorter = longer / 3;
        pc_probe_block probe = {.per_x = {0, i % 2 ? longer : shorter, 0, 0},
                                .per_y = {i % 2 ? shorter : -longer, 0, 0, 0}};
        note_case("level %g", lod);
        picture p = run_lookup(LOOKUP_PLAIN, PICTURE, ramp, probe);
        FOR_PIXELS(p, x, y) assert_pixel(p, x, y, grey(pc_clamp(lod, 0, LEVELS - 1) / 8), 0.1 / 8);
    }
}

// Stripes 4 texels wide, seen with 16 texels to a pixel along them and 1 across. One tap needs level 4, where they
// have faded to grey; 16 taps keep them. How the taps are placed and weighted is not specified.
static double stripe_contrast(uint32_t anisotropy) {
    enum { SIDE = 64, LEVELS = 7, STRIPE = 4 };
    pc_device_texture *texture = make_texture(flat_desc(PC_FORMAT_RGBA8, SIDE, SIDE, LEVELS));
    uint8_t *texels = scratch(SIDE * SIDE, 4);
    for (uint32_t level = 0; level < LEVELS; level++) {
        uint32_t side = SIDE >> level, stripe = STRIPE >> level;
        for (uint32_t y = 0; y < side; y++)
            memset(texels + y * side * 4, stripe ? y / stripe % 2 * 255 : 128, side * 4);
        assert_ok(pc_device_write_texture(device, (pc_surface){texture, 0, level}, NULL, texels, &err));
    }
    pc_sampling sampling = {PC_FILTER_LINEAR, PC_FILTER_LINEAR, PC_MIP_LINEAR, 0, 0, anisotropy};
    pc_probe_block probe = {.per_x = {16.0f / SIDE, 0, 0, 0}, .per_y = {0, 1.0f / SIDE, 0, 0}};
    picture p = run_lookup(LOOKUP_PLAIN, PICTURE, (pc_texture_binding){texture, sampling, 0, false}, probe);
    return pixel_at(p, 5, STRIPE + STRIPE / 2).x - pixel_at(p, 5, 2 * STRIPE + STRIPE / 2).x;
}

TEST(test_anisotropy_keeps_detail_across_a_slanted_footprint) {
    assert_near(stripe_contrast(1), 0, FILTERED);
    if (pc_device_capabilities(device)->max_anisotropy >= 16) assert_near(stripe_contrast(16), 1, 0.3);
    reopen_device_with(PC_WITHOUT_ANISOTROPY);
    assert_near(stripe_contrast(16), 0, FILTERED);
}

// The coordinates step 2 texels a pixel (level 1), the gradients 8 (level 3), and `lod` is 2 as a level or a bias.
TEST(test_every_texture_function) {
    static const struct {
        lookup which;
        int level;
        bool offset, projected, layered;
    } cases[] = {
        {LOOKUP_PLAIN, 1, false, false, false},      {LOOKUP_BIAS, 3, false, false, false},
        {LOOKUP_LOD, 2, false, false, false},        {LOOKUP_GRAD, 3, false, false, false},
        {LOOKUP_OFFSET, 1, true, false, false},      {LOOKUP_LOD_OFFSET, 2, true, false, false},
        {LOOKUP_GRAD_OFFSET, 3, true, false, false}, {LOOKUP_PROJ, 0, false, true, false},
        {LOOKUP_PROJ4_BIAS, 2, false, true, false},  {LOOKUP_PROJ_OFFSET, 0, true, true, false},
        {LOOKUP_PROJ_LOD, 2, false, true, false},    {LOOKUP_PROJ_GRAD_OFFSET, 3, true, true, false},
        {LOOKUP_ARRAY, 1, false, false, true},       {LOOKUP_ARRAY_LOD_OFFSET, 2, true, false, true},
        {LOOKUP_ARRAY_GRAD, 3, false, false, true},
    };
    texture_model flat = make_random_texture(flat_desc(PC_FORMAT_RGBA8, 64, 32, 7), 4);
    texture_model array =
        make_random_texture((pc_device_texture_desc){PC_TEXTURE_ARRAY, PC_FORMAT_RGBA8, 64, 32, 3, 7}, 5);
    pc_sampling sampling = {PC_FILTER_LINEAR, PC_FILTER_LINEAR, PC_MIP_NEAREST, PC_WRAP_REPEAT, PC_WRAP_CLAMP, 1};
    pc_probe_block probe = {.origin = {-0.23f, -0.02f, -1.03f, 2},
                            .per_x = {2.0f / 64, 0, 0.3f, 0},
                            .per_y = {0, 2.0f / 32, 0, 0},
                            .gradient_x = {8.0f / 64, 0, 0, 0},
                            .gradient_y = {0, 8.0f / 32, 0, 0},
                            .lod = 2};
    for (size_t i = 0; i < PC_COUNT_OF(cases); i++) {
        const texture_model *model = cases[i].layered ? &array : &flat;
        picture p = run_lookup(cases[i].which, cases[i].layered ? LAYERS : PICTURE,
                               (pc_texture_binding){model->texture, sampling, 0, false}, probe);
        note_case("lookup %d", cases[i].which);
        FOR_PIXELS(p, x, y) {
            pc_vec4 at = probe_at(&probe, x, y);
            int layer = cases[i].layered ? (int)pc_clamp(floorf(at.z + 0.5f), 0, 2) : 0, offset = cases[i].offset;
            float q = cases[i].projected ? at.w : 1;
            pc_vec4 expected = filter_image(model->images[cases[i].level][layer], PC_FILTER_LINEAR, sampling, at.x / q,
                                            at.y / q, 2 * offset, -offset);
            assert_pixel(p, x, y, expected, FILTERED);
        }
    }
}

TEST(test_texels_are_fetched_by_number) {
    static const struct {
        lookup which;
        uint32_t sampler;
        pc_format format;
        uint32_t layers;
    } cases[] = {
        {LOOKUP_FETCH, PICTURE, PC_FORMAT_SRGB8_A8, 1},
        {LOOKUP_FETCH_OFFSET, PICTURE, PC_FORMAT_RG16F, 1},
        {LOOKUP_ARRAY_FETCH, LAYERS, PC_FORMAT_RGBA32F, 3},
        {LOOKUP_UNSIGNED_FETCH, PC_LOOKUP_SAMPLER_UNSIGNEDS, PC_FORMAT_R16UI, 1},
        {LOOKUP_SIGNED_ARRAY, PC_LOOKUP_SAMPLER_SIGNED_LAYERS, PC_FORMAT_R32I, 3},
    };
    pc_probe_block probe = {.origin = {0, 1, 0, 0}, .per_x = {1, 0, 0.17f, 0}, .per_y = {0, 1, 0, 0}, .lod = 1};
    for (size_t i = 0; i < PC_COUNT_OF(cases); i++) {
        bool layered = cases[i].layers > 1, offset = cases[i].which == LOOKUP_FETCH_OFFSET;
        pc_texture_kind kind = layered ? PC_TEXTURE_ARRAY : PC_TEXTURE_2D;
        texture_model model =
            make_random_texture((pc_device_texture_desc){kind, cases[i].format, 37, 35, cases[i].layers, 2}, i);
        pc_texture_binding binding = {.texture = model.texture, .sampling.mip = PC_MIP_NEAREST};
        picture p = run_lookup(cases[i].which, cases[i].sampler, binding, probe);
        note_case("lookup %d", cases[i].which);
        FOR_PIXELS(p, x, y) {
            picture image = model.images[1][layered ? (int)probe_at(&probe, x, y).z : 0];
            assert_pixel(p, x, y, pixel_at(image, x + 2 * offset, y + 1 - offset),
                         cases[i].format == PC_FORMAT_SRGB8_A8 ? 0.005 : 0);
        }
    }
}

TEST(test_integer_arrays_are_sampled) {
    texture_model model =
        make_random_texture((pc_device_texture_desc){PC_TEXTURE_ARRAY, PC_FORMAT_RGBA32UI, 5, 3, 2, 1}, 6);
    check_sweep(&model, LOOKUP_UNSIGNED_ARRAY, PC_LOOKUP_SAMPLER_UNSIGNED_LAYERS, (pc_sampling){0});
}

TEST(test_shaders_know_the_size_of_each_level) {
    const pc_sampling mipped = {.mip = PC_MIP_NEAREST};
    pc_texture_binding bindings[PC_MAX_SAMPLERS] = {
        [PICTURE] = {make_texture(flat_desc(PC_FORMAT_R8, 37, 3, 4)), .sampling = mipped},
        [LAYERS] = {make_texture((pc_device_texture_desc){PC_TEXTURE_ARRAY, PC_FORMAT_R8, 8, 20, 5, 3}),
                    .sampling = mipped},
        [PC_LOOKUP_SAMPLER_CUBE] = {make_level_ramp(PC_TEXTURE_CUBE, 16, 3), .sampling = mipped},
        [PC_LOOKUP_SAMPLER_SHADOW] = {.texture = make_target(PC_FORMAT_DEPTH, 11, 2)},
    };
    assert_pixel(run_lookup_with(LOOKUP_SIZE, bindings, (pc_probe_block){.lod = 2}), 3, 3, ((pc_vec4){9, 1, 4, 4}), 0);
    assert_pixel(run_lookup_with(LOOKUP_ARRAY_SIZE, bindings, (pc_probe_block){.lod = 1}), 3, 3,
                 ((pc_vec4){4, 10, 5, 11}), 0);
}

TEST(test_a_missing_texture_reads_as_zeros) {
    const lookup lookups[] = {LOOKUP_PLAIN,        LOOKUP_FETCH,        LOOKUP_ARRAY,       LOOKUP_CUBE,
                              LOOKUP_SHADOW,       LOOKUP_SHADOW_ARRAY, LOOKUP_SHADOW_CUBE, LOOKUP_UNSIGNED,
                              LOOKUP_SIGNED_ARRAY, LOOKUP_SIGNED_CUBE};
    pc_texture_binding nothing = {.sampling = {PC_FILTER_LINEAR, PC_FILTER_LINEAR, PC_MIP_LINEAR, 0, 0, 4}};
    for (size_t i = 0; i < PC_COUNT_OF(lookups); i++) {
        note_case("lookup %d", lookups[i]);
        assert_pixel(run_lookup(lookups[i], PICTURE, nothing, (pc_probe_block){.origin = grey(0.4f)}), 1, 1, BLACK, 0);
    }
}

// The results are undefined, but a sanitizer sees any read outside the texture.
TEST(test_wild_coordinates_are_safe) {
    const float wild[] = {NAN, INFINITY, -INFINITY, 1e30f, -3e9f, 70000};
    const lookup lookups[] = {LOOKUP_PLAIN, LOOKUP_LOD, LOOKUP_FETCH, LOOKUP_ARRAY, LOOKUP_ARRAY_FETCH, LOOKUP_CUBE};
    pc_sampling sampling = {PC_FILTER_LINEAR, PC_FILTER_LINEAR, PC_MIP_LINEAR, PC_WRAP_REPEAT, PC_WRAP_MIRROR, 1};
    pc_texture_binding bindings[PC_MAX_SAMPLERS] = {
        [PICTURE] = {make_random_texture(flat_desc(PC_FORMAT_RGBA8, 5, 8, 3), 1).texture, .sampling = sampling},
        [LAYERS] = {make_level_ramp(PC_TEXTURE_ARRAY, 4, 3), .sampling = sampling},
        [PC_LOOKUP_SAMPLER_CUBE] = {make_level_ramp(PC_TEXTURE_CUBE, 4, 3), .sampling = sampling},
    };
    for (size_t i = 0; i < PC_COUNT_OF(wild) * PC_COUNT_OF(lookups); i++) {
        float value = wild[i % PC_COUNT_OF(wild)];
        run_lookup_with(lookups[i / PC_COUNT_OF(wild)], bindings, (pc_probe_block){.per_x = grey(value), .lod = value});
    }
    assert_ok(pc_device_finish(device, &err));
}

int run_sampling_tests(void) {
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(test_every_filter_and_wrap_mode),
        DEVICE_TEST(test_every_format_is_sampled),
        DEVICE_TEST(test_magnifying_and_minifying_have_their_own_filters),
        DEVICE_TEST(test_every_mip_filter_at_explicit_levels),
        DEVICE_TEST(test_the_level_follows_the_footprint),
        DEVICE_TEST(test_anisotropy_keeps_detail_across_a_slanted_footprint),
        DEVICE_TEST(test_every_texture_function),
        DEVICE_TEST(test_texels_are_fetched_by_number),
        DEVICE_TEST(test_integer_arrays_are_sampled),
        DEVICE_TEST(test_shaders_know_the_size_of_each_level),
        DEVICE_TEST(test_a_missing_texture_reads_as_zeros),
        DEVICE_TEST(test_wild_coordinates_are_safe),
    };
    return cmocka_run_group_tests_name("sampling", tests, NULL, NULL);
}
