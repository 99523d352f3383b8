// What reaches a target, and getting it back: OpenGL ES 3.0, sections 4.1.7 to 4.3.
#include "reference.h"

#include "spread_shader.h"

static const pc_format float_formats[] = {PC_FORMAT_R8,    PC_FORMAT_RG8,     PC_FORMAT_RGBA8, PC_FORMAT_R16F,
                                          PC_FORMAT_RG16F, PC_FORMAT_RGBA16F, PC_FORMAT_R32F,  PC_FORMAT_RGBA32F};

static uint32_t channel_size(pc_format format) {
    return pc_format_describe(format)->texel_size / pc_format_describe(format)->channels;
}

// One step of the format, for values up to 4.
static double precision_of(pc_format format) {
    return channel_size(format) == 1 ? 1.0 / 255 : channel_size(format) == 2 ? 0x1p-9 : 1e-6;
}

// What is left of a colour in a format, apart from rounding.
static pc_vec4 stored_as(pc_format format, pc_vec4 color) {
    float c[4] = {0, 0, 0, 1};
    for (uint32_t i = 0; i < pc_format_describe(format)->channels; i++)
        c[i] = channel_size(format) == 1 ? pc_clamp(channel(color, i), 0, 1) : channel(color, i);
    return (pc_vec4){c[0], c[1], c[2], c[3]};
}

static void begin_filled(pc_surface surface, pc_vec4 c) {
    begin_pass((pc_device_pass){.color_count = 1, .colors = {{surface, PC_LOAD_CLEAR, {c.x, c.y, c.z, c.w}}}});
}

TEST(test_every_float_format_is_cleared_and_drawn) {
    const pc_vec4 clear = {0.3f, 2.5f, -1, 0.6f}, drawn = {3.7f, 0.4f, 0.123f, -0.5f};
    const pc_rect rect = {3, 1, 64, 2};
    pc_device_pipeline *pipeline = make_pipeline(painting(FLAT_COLOR));
    for (size_t i = 0; i < PC_COUNT_OF(float_formats); i++) {
        pc_format format = float_formats[i];
        pc_device_texture *target = make_target(format, 131, 5);
        begin_filled((pc_surface){.texture = target}, clear);
        draw_rect(pipeline, rect, 0.5f, drawn);
        end_pass();
        note_case("%s", pc_format_describe(format)->name);
        picture p = read_picture(target);
        FOR_PIXELS(p, x, y)
        assert_pixel(p, x, y, stored_as(format, rect_holds(rect, x, y) ? drawn : clear), precision_of(format));
    }
}

TEST(test_all_256_levels_survive_an_8_bit_target) {
    pc_device_pipeline *pipeline = make_pipeline(painting(FLAT_COLOR));
    pc_device_texture *target = make_target(PC_FORMAT_R8, 256, 1);
    begin_cleared(target, NULL);
    for (int x = 0; x < 256; x++)
        draw_rect(pipeline, (pc_rect){x, 0, 1, 1}, 0.5f, grey((x + (x % 2 ? 0.3f : -0.3f)) / 255));
    end_pass();
    const uint8_t *bytes = read_bytes((pc_surface){.texture = target});
    for (int x = 0; x < 256; x++) assert_int_equal(bytes[x], x);
}

static float blend_channel(pc_blend_equation equation, pc_vec4 source, pc_vec4 target, int i) {
    float s = channel(source, i), t = channel(target, i);
    const float factors[] = {0, 1, s, 1 - s, source.w, 1 - source.w, t, 1 - t, target.w, 1 - target.w};
    float a = s * factors[equation.source], b = t * factors[equation.target];
    return (const float[]){a + b, a - b, b - a, fminf(s, t), fmaxf(s, t)}[equation.op];
}

// Over ten states, each factor comes up in each of the four places, and each operation in both.
static pc_blend_state blend_number(int n) {
    static const pc_blend_op ops[] = {PC_BLEND_ADD, PC_BLEND_SUBTRACT, PC_BLEND_REVERSE_SUBTRACT, PC_BLEND_MIN,
                                      PC_BLEND_MAX};
    return (pc_blend_state){true,
                            {n % 10, (n * 3 + 1) % 10, ops[n < 10 ? n % 3 : 3 + n % 2]},
                            {(n + 4) % 10, (n * 7 + 5) % 10, ops[n < 10 ? (n + 1) % 3 : 4 - n % 2]}};
}

TEST(test_every_blend_factor_and_operation) {
    enum { STATES = 12 };
    const pc_format formats[] = {PC_FORMAT_RGBA8, PC_FORMAT_RGBA16F, PC_FORMAT_RGBA32F, PC_FORMAT_RG16F};
    const pc_vec4 source = {0.9f, 0.35f, 1.5f, 0.7f}, clear = {0.2f, 0.8f, 0.6f, 0.4f};
    pc_device_pipeline *pipelines[STATES];
    for (int n = 0; n < STATES; n++) {
        pc_pipeline_desc desc = painting(FLAT_COLOR);
        desc.blend = blend_number(n);
        pipelines[n] = make_pipeline(desc);
    }
    for (size_t f = 0; f < PC_COUNT_OF(formats); f++) {
        pc_device_texture *target = make_target(formats[f], STATES, 1);
        begin_filled((pc_surface){.texture = target}, clear);
        for (int n = 0; n < STATES; n++) draw_rect(pipelines[n], (pc_rect){n, 0, 1, 1}, 0.5f, source);
        end_pass();
        note_case("%s", pc_format_describe(formats[f])->name);
        picture p = read_picture(target);
        pc_vec4 s = formats[f] == PC_FORMAT_RGBA8 ? stored_as(formats[f], source) : source,
                t = stored_as(formats[f], clear);
        for (int n = 0; n < STATES; n++) {
            pc_blend_state b = blend_number(n);
            pc_vec4 mixed = {blend_channel(b.color, s, t, 0), blend_channel(b.color, s, t, 1),
                             blend_channel(b.color, s, t, 2), blend_channel(b.alpha, s, t, 3)};
            assert_pixel(p, n, 0, stored_as(formats[f], mixed), 2 * precision_of(formats[f]));
        }
    }
}

TEST(test_kept_channels_are_not_written) {
    pc_device_texture *target = make_target(PC_FORMAT_RGBA8, 16, 1);
    pc_device_pipeline *pipelines[16];
    for (uint8_t kept = 0; kept < 16; kept++) {
        pc_pipeline_desc desc = painting(FLAT_COLOR);
        desc.kept_channels = kept;
        pipelines[kept] = make_pipeline(desc);
    }
    // The first round only blackens the target, so that the second's clear must work after a draw that kept everything.
    for (int round = 0; round < 2; round++) {
        begin_filled((pc_surface){.texture = target}, WHITE);
        for (int x = 0; x < 16; x++) draw_rect(pipelines[x], (pc_rect){x, 0, round, 1}, 0.5f, BLACK);
        draw_rect(pipelines[0], (pc_rect){0, 0, 16 * !round, 1}, 0.5f, BLACK);
        draw_rect(pipelines[15], (pc_rect){0, 0, 16, 1}, 0.5f, BLACK);
        end_pass();
    }
    picture p = read_picture(target);
    FOR_PIXELS(p, x, y) assert_pixel(p, x, y, ((pc_vec4){x & 1, x >> 1 & 1, x >> 2 & 1, x >> 3}), 0);
}

TEST(test_four_targets_of_different_types) {
    enum { WIDTH = 70, HEIGHT = 3 };
    const pc_format unsigned_formats[] = {PC_FORMAT_R16UI, PC_FORMAT_R32UI, PC_FORMAT_RGBA32UI};
    const pc_vec4 color = {0.25f, 0.5f, 0.75f, 1}, reversed = {1, 0.75f, 0.5f, 0.25f}, whole = {256, 512, 768, 1024};
    pc_device_pipeline *pipeline = make_pipeline(desc_for(&pc_spread_shader));
    for (size_t f = 0; f < PC_COUNT_OF(unsigned_formats); f++) {
        const pc_format formats[] = {PC_FORMAT_RGBA8, PC_FORMAT_RGBA16F, unsigned_formats[f], PC_FORMAT_R32I};
        pc_device_pass pass = {.color_count = 4};
        for (int i = 0; i < 4; i++) {
            float value = i == 3 ? -7 : i == 2 ? 60000 : (float)i;
            pass.colors[i] = (pc_color_target){
                {.texture = make_target(formats[i], WIDTH, HEIGHT)}, PC_LOAD_CLEAR, {value, value, value, value}};
        }
        begin_pass(pass);
        draw_rect(pipeline, (pc_rect){0, 1, WIDTH, 2}, 0.5f, color);
        end_pass();
        for (int i = 0; i < 3; i++) {
            note_case("target %d, %s", i, pc_format_describe(formats[i])->name);
            picture p = read_surface(pass.colors[i].surface);
            pc_vec4 drawn = (const pc_vec4[]){color, reversed, whole}[i];
            FOR_PIXELS(p, x, y)
            assert_pixel(p, x, y, stored_as(formats[i], y ? drawn : grey(pass.colors[i].clear[0])), 1.0 / 255);
        }
        const int32_t *negatives = read_bytes(pass.colors[3].surface);
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            assert_int_equal(negatives[i], i < WIDTH ? -7 : -2000000000 - i % WIDTH);
    }
}

TEST(test_blending_applies_to_each_target_and_spare_outputs_are_dropped) {
    pc_pipeline_desc desc = desc_for(&pc_spread_shader);
    desc.blend = ADDITIVE;
    pc_device_pipeline *pipeline = make_pipeline(desc);
    pc_device_texture *layers = make_texture((pc_device_texture_desc){PC_TEXTURE_ARRAY, PC_FORMAT_RGBA16F, 4, 4, 2, 1});
    begin_pass((pc_device_pass){
        .color_count = 2,
        .colors = {{{layers, 1, 0}, PC_LOAD_CLEAR, {1, 1, 1, 1}}, {{layers, 0, 0}, PC_LOAD_CLEAR, {8, 8, 8, 8}}}});
    draw_rect(pipeline, (pc_rect){0, 0, 4, 4}, 0.5f, (pc_vec4){1, 2, 3, 4});
    end_pass();
    assert_pixel(read_surface((pc_surface){layers, 1, 0}), 2, 2, ((pc_vec4){2, 3, 4, 5}), 0);
    assert_pixel(read_surface((pc_surface){layers, 0, 0}), 2, 2, ((pc_vec4){12, 11, 10, 9}), 0);
}

// Draws over part of each surface in turn, and checks that the rest keeps what was written.
static texture_model draw_into_every_surface(pc_device_texture_desc desc) {
    texture_model model = make_random_texture(desc, 21);
    pc_device_pipeline *pipeline = make_pipeline(painting(FLAT_COLOR));
    for (uint32_t i = 0; i < desc.layers * desc.levels; i++) {
        pc_surface surface = {model.texture, i % desc.layers, i / desc.layers};
        picture image = model.images[surface.level][surface.layer];
        pc_vec4 color = {(float)surface.layer / 15, (float)surface.level / 15, 1, 0};
        begin_pass((pc_device_pass){.color_count = 1, .colors = {{.surface = surface, .load = PC_LOAD_KEEP}}});
        draw_rect(pipeline, (pc_rect){0, 0, image.width, 1}, 0.5f, color);
        end_pass();
        for (int x = 0; x < image.width; x++) image.pixels[x] = color;
    }
    for (uint32_t i = 0; i < desc.layers * desc.levels; i++) {
        note_case("layer %u, level %u", i % desc.layers, i / desc.layers);
        picture p = read_surface((pc_surface){model.texture, i % desc.layers, i / desc.layers});
        FOR_PIXELS(p, x, y) assert_pixel(p, x, y, pixel_at(model.images[i / desc.layers][i % desc.layers], x, y), 1e-3);
    }
    return model;
}

TEST(test_drawing_into_faces_layers_and_levels) {
    draw_into_every_surface((pc_device_texture_desc){PC_TEXTURE_CUBE, PC_FORMAT_RGBA16F, 8, 8, 6, 4});
    draw_into_every_surface((pc_device_texture_desc){PC_TEXTURE_ARRAY, PC_FORMAT_RGBA8, 13, 5, 3, 4});
}

TEST(test_what_was_drawn_is_filtered_across_the_wrap) {
    for (int half = 0; half < 2; half++) {
        texture_model model = draw_into_every_surface(
            (pc_device_texture_desc){PC_TEXTURE_2D, half ? PC_FORMAT_RGBA16F : PC_FORMAT_RGBA8, 12, 6, 1, 2});
        pc_sampling sampling = {PC_FILTER_LINEAR, PC_FILTER_LINEAR, PC_MIP_NEAREST, PC_WRAP_REPEAT, PC_WRAP_REPEAT, 1};
        pc_probe_block probe = {.origin = grey(-0.1f), .per_x = {0.08f, 0, 0, 0}, .per_y = {0, 0.08f, 0, 0}, .lod = 1};
        picture p = run_lookup(LOOKUP_LOD, PC_LOOKUP_SAMPLER_PICTURE,
                               (pc_texture_binding){model.texture, sampling, 0, false}, probe);
        FOR_PIXELS(p, x, y) {
            pc_vec4 at = probe_at(&probe, x, y);
            assert_pixel(p, x, y, filter_image(model.images[1][0], PC_FILTER_LINEAR, sampling, at.x, at.y, 0, 0),
                         FILTERED);
        }
    }
}

TEST(test_rectangles_of_every_format_are_written_and_read_exactly) {
    const pc_rect written = {2, 1, 3, 3}, wanted = {1, 2, 5, 3};
    pc_device_readback *readback = NULL;
    assert_ok(pc_device_create_readback(device, &readback, &err));
    for (pc_format format = 0; format < PC_FORMAT_DEPTH; format++) {
        pc_device_texture_desc desc = {PC_TEXTURE_2D, format, 7, 5, 1, 1};
        texture_model model = make_random_texture(desc, format);
        desc.width = desc.height = 3;
        texture_model patch = make_random_texture(desc, 99);
        pc_surface surface = {.texture = model.texture};
        read_bytes(surface); // The device has now used the texture.
        assert_ok(pc_device_write_texture(device, surface, &written, read_bytes((pc_surface){.texture = patch.texture}),
                                          &err));

        size_t texel = pc_format_describe(format)->texel_size, size = texel * wanted.width * wanted.height;
        uint8_t *bytes = scratch(size, 1);
        assert_ok(pc_device_request_read(device, readback, surface, &wanted, &err));
        assert_ok(pc_device_collect_read(device, readback, bytes, size, &err));
        note_case("%s", pc_format_describe(format)->name);
        for (int i = 0; i < wanted.width * wanted.height; i++) {
            int x = wanted.x + i % wanted.width, y = wanted.y + i / wanted.width;
            pc_vec4 got = decode_texel(format, bytes + i * texel);
            if (rect_holds(written, x, y))
                assert_pixel(patch.images[0][0], x - written.x, y - written.y, got, 0);
            else
                assert_pixel(model.images[0][0], x, y, got, 0);
        }
    }
}

TEST(test_a_pass_may_ignore_what_its_targets_held) {
    pc_device_texture *color = make_target(PC_FORMAT_RGBA8, 70, 70),
                      *depth = make_target(PC_FORMAT_DEPTH_STENCIL, 70, 70);
    pc_device_pipeline *pipeline = make_pipeline(painting(FLAT_COLOR));
    begin_pass((pc_device_pass){.color_count = 1,
                                .colors = {{.surface = {.texture = color}, .load = PC_LOAD_ANY}},
                                .depth = {.surface = {.texture = depth}, .load = PC_LOAD_ANY, .discard = true}});
    draw_rect(pipeline, (pc_rect){0, 0, 70, 70}, 0.5f, BLUE);
    end_pass();
    picture p = read_picture(color);
    FOR_PIXELS(p, x, y) assert_pixel(p, x, y, BLUE, 0);
}

int run_target_tests(void) {
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(test_every_float_format_is_cleared_and_drawn),
        DEVICE_TEST(test_all_256_levels_survive_an_8_bit_target),
        DEVICE_TEST(test_every_blend_factor_and_operation),
        DEVICE_TEST(test_kept_channels_are_not_written),
        DEVICE_TEST(test_four_targets_of_different_types),
        DEVICE_TEST(test_blending_applies_to_each_target_and_spare_outputs_are_dropped),
        DEVICE_TEST(test_drawing_into_faces_layers_and_levels),
        DEVICE_TEST(test_what_was_drawn_is_filtered_across_the_wrap),
        DEVICE_TEST(test_rectangles_of_every_format_are_written_and_read_exactly),
        DEVICE_TEST(test_a_pass_may_ignore_what_its_targets_held),
    };
    return cmocka_run_group_tests_name("targets", tests, NULL, NULL);
}
