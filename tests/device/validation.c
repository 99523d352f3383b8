// Whatever WebGL2 would refuse is refused on every back end, with the pass, the shader and the cause.
#include "reference.h"

#include "fetch_shader.h"
#include "spread_shader.h"

#define assert_pass_fails(code, words) assert_fails(pc_device_end_pass(device, &err), code, words)

static const pc_rect corner = {0, 0, 2, 2};

static bool try_texture(pc_device_texture_desc desc, pc_error *err) {
    pc_device_texture *texture = NULL;
    return pc_device_create_texture(device, &desc, &texture, err);
}

static bool try_pipeline(pc_pipeline_desc desc, pc_error *err) {
    pc_device_pipeline *pipeline = NULL;
    return pc_device_create_pipeline(device, &desc, &pipeline, err);
}

static bool try_pass(pc_device_pass pass, pc_error *err) {
    pass.name = "glow";
    pc_device_begin_pass(device, &pass);
    return pc_device_end_pass(device, err);
}

static pc_device_pass into(pc_surface surface) {
    return (pc_device_pass){.color_count = 1, .colors = {{.surface = surface}}};
}
static pc_device_pass into_new(pc_format format) { return into((pc_surface){.texture = make_target(format, 4, 4)}); }

TEST(test_textures_are_checked) {
    reopen_device_with(PC_WITHOUT_LARGE_TEXTURES);
    static const struct {
        pc_device_texture_desc desc;
        pc_error_code code;
        const char *words;
    } cases[] = {
        {{PC_TEXTURE_2D, PC_FORMAT_R8, 0, 4, 1, 1}, PC_ERROR_ARGUMENT, "is empty"},
        {{PC_TEXTURE_2D, PC_FORMAT_R8, 2049, 4, 1, 1}, PC_ERROR_UNSUPPORTED, "allows 2048 a side"},
        {{PC_TEXTURE_ARRAY, PC_FORMAT_R8, 4, 4, 257, 1}, PC_ERROR_UNSUPPORTED, "257 layers"},
        {{PC_TEXTURE_2D, PC_FORMAT_R8, 4, 4, 2, 1}, PC_ERROR_ARGUMENT, "has 1 layer, not 2"},
        {{PC_TEXTURE_CUBE, PC_FORMAT_R8, 4, 8, 6, 1}, PC_ERROR_ARGUMENT, "6 square faces"},
        {{PC_TEXTURE_2D, PC_FORMAT_R8, 7, 4, 1, 4}, PC_ERROR_ARGUMENT, "level count is 4; it must be from 1 to 3"},
        {{PC_TEXTURE_2D, PC_FORMAT_COUNT, 4, 4, 1, 1}, PC_ERROR_ARGUMENT, "texture format"},
    };
    for (size_t i = 0; i < PC_COUNT_OF(cases); i++)
        assert_fails(try_texture(cases[i].desc, &err), cases[i].code, cases[i].words);
}

TEST(test_writes_and_reads_are_checked) {
    uint8_t data[64] = {0};
    pc_device_buffer *buffer = make_vertices(data, 16);
    assert_fails(pc_device_write_buffer(device, buffer, 12, data, 8, &err), PC_ERROR_ARGUMENT,
                 "do not fit in a buffer of 16");
    assert_fails(pc_device_write_buffer(device, buffer, SIZE_MAX, data, 2, &err), PC_ERROR_ARGUMENT, "do not fit");
    assert_fails(pc_device_create_buffer(device, &(pc_buffer_desc){0}, &buffer, &err), PC_ERROR_ARGUMENT, "size is 0");

    pc_surface color = {.texture = make_target(PC_FORMAT_RGBA8, 4, 4)},
               depth = {.texture = make_target(PC_FORMAT_DEPTH, 4, 4)};
    assert_fails(pc_device_write_texture(device, color, &(pc_rect){3, 0, 2, 1}, data, &err), PC_ERROR_ARGUMENT,
                 "outside a surface of 4x4");
    assert_fails(pc_device_write_texture(device, (pc_surface){color.texture, 0, 1}, NULL, data, &err),
                 PC_ERROR_ARGUMENT, "texture level is 1");
    assert_fails(pc_device_write_texture(device, depth, NULL, data, &err), PC_ERROR_ARGUMENT, "only by drawing");

    pc_device_readback *readback = NULL;
    assert_ok(pc_device_create_readback(device, &readback, &err));
    assert_false(pc_device_read_is_ready(device, readback));
    assert_fails(pc_device_collect_read(device, readback, data, sizeof data, &err), PC_ERROR_ARGUMENT, "no request");
    assert_fails(pc_device_request_read(device, readback, depth, NULL, &err), PC_ERROR_ARGUMENT, "cannot be read back");
    assert_ok(pc_device_request_read(device, readback, color, NULL, &err));
    assert_fails(pc_device_collect_read(device, readback, data, 63, &err), PC_ERROR_ARGUMENT, "has 64 bytes");
}

TEST(test_pipelines_are_checked) {
    static const struct {
        pc_vertex_attribute attribute;
        const char *words;
    } cases[] = {
        {{4, PC_VERTEX_FLOAT, 0, 2}, "shader 'paint': attribute 1: offset 2 and stride 32 must be multiples of 4"},
        {{4, PC_VERTEX_UINT8, 0, 0}, "reads float, but the vertex type gives uint"},
        {{5, PC_VERTEX_FLOAT, 0, 0}, "component count is 5"},
        {{4, PC_VERTEX_FLOAT, 8, 0}, "vertex buffer is 8"},
        {{4, PC_VERTEX_FLOAT, 1, 0}, "vertex buffer 1 has a stride of 0"},
    };
    pc_pipeline_desc desc = painting(COLOR);
    for (size_t i = 0; i < PC_COUNT_OF(cases); i++) {
        desc.attributes[PC_PAINT_ATTRIBUTE_IN_COLOR] = cases[i].attribute;
        assert_fails(try_pipeline(desc, &err), PC_ERROR_ARGUMENT, cases[i].words);
    }
    desc = painting(COLOR);
    desc.depth_bias = NAN;
    assert_fails(try_pipeline(desc, &err), PC_ERROR_ARGUMENT, "depth bias");
    assert_fails(try_pipeline(desc_for(&pc_fetch_shader), &err), PC_ERROR_ARGUMENT,
                 "attribute 7: component count is 0");
    assert_fails(try_pipeline(desc_for(NULL), &err), PC_ERROR_ARGUMENT, "needs a shader");
}

TEST(test_targets_are_checked) {
    assert_fails(try_pass((pc_device_pass){0}, &err), PC_ERROR_ARGUMENT, "pass 'glow': it has no target");
    assert_fails(try_pass((pc_device_pass){.color_count = 5}, &err), PC_ERROR_ARGUMENT, "colour target count is 5");
    assert_fails(try_pass(into_new(PC_FORMAT_SRGB8_A8), &err), PC_ERROR_ARGUMENT,
                 "target 0: its format cannot be SRGB8_A8");
    assert_fails(try_pass(into_new(PC_FORMAT_DEPTH), &err), PC_ERROR_ARGUMENT, "cannot be DEPTH");
    pc_device_pass pass = into_new(PC_FORMAT_RGBA8);
    pass.depth.surface.texture = make_target(PC_FORMAT_DEPTH, 4, 5);
    assert_fails(try_pass(pass, &err), PC_ERROR_ARGUMENT, "depth target: it is 4x5, but the other targets are 4x4");
    pass.colors[pass.color_count++] = pass.colors[0];
    assert_fails(try_pass(pass, &err), PC_ERROR_ARGUMENT, "targets 0 and 1 are the same surface");
}

TEST(test_calls_out_of_order_are_refused) {
    pc_device_pass pass = into_new(PC_FORMAT_RGBA8);
    pc_device_buffer *buffer = make_vertices(NULL, 4);
    assert_pass_fails(PC_ERROR_ARGUMENT, "has not begun");
    begin_pass(pass);
    assert_fails(try_pipeline(painting(COLOR), &err), PC_ERROR_ARGUMENT, "cannot create a pipeline during pass 'test'");
    assert_fails(try_pass(pass, &err), PC_ERROR_ARGUMENT, "pass 'test': another pass began inside it");
    begin_pass(pass);
    pc_device_destroy_buffer(device, buffer);
    assert_pass_fails(PC_ERROR_ARGUMENT, "a buffer was destroyed");
}

TEST(test_a_faulty_pass_draws_nothing_and_reports_its_first_fault) {
    pc_device_texture *target = make_target(PC_FORMAT_RGBA8, 4, 4);
    pc_device_pipeline *pipeline = make_pipeline(painting(COLOR));
    begin_cleared(target, NULL);
    draw_rect(pipeline, corner, 0.5f, GREEN);
    end_pass();
    begin_cleared(target, NULL);
    pc_draw draw = rect_draw(pipeline, corner, 0.5f, RED);
    issue(draw);
    draw.uniforms[PC_PAINT_BLOCK_PLACE].size = 16;
    issue(draw);
    issue((pc_draw){0});
    assert_pass_fails(PC_ERROR_ARGUMENT, "pass 'test': draw with shader 'paint': uniform block '");
    assert_pixel(read_picture(target), 1, 1, GREEN, 0);
}

TEST(test_draws_are_checked) {
    pc_device_pipeline *pipeline = make_pipeline(painting(COLOR));
    pc_device_pass pass = into_new(PC_FORMAT_RGBA8);
    pc_device_buffer *indices = make_indices(NULL, 12);
    // Each spoils one thing in a draw of six vertices.
#define assert_draw_fails(change, words)                    \
    do {                                                    \
        begin_pass(pass);                                   \
        pc_draw draw = rect_draw(pipeline, corner, 0, RED); \
        change;                                             \
        issue(draw);                                        \
        assert_pass_fails(PC_ERROR_ARGUMENT, words);        \
    } while (0)
    assert_draw_fails(draw.pipeline = NULL, "pipeline is missing");
    assert_draw_fails(draw.vertices[0].buffer = NULL, "vertex buffer 0 is missing");
    assert_draw_fails(draw.vertices[0].buffer = indices, "was made for indices");
    assert_draw_fails(draw.vertices[0].offset = 2, "must be a multiple of 4");
    assert_draw_fails(draw.vertices[0].offset = 4, "too few for 6 vertices from offset 4");
    assert_draw_fails(draw.first = 1, "too few for 7 vertices");
    assert_draw_fails(draw.first = UINT32_MAX, "below 2^31");
    assert_draw_fails(draw.indices = indices, "draws 6 indices from 0, but the buffer holds 3");
    assert_draw_fails(draw.indices = draw.vertices[0].buffer, "was made for vertices");
    assert_draw_fails(draw.uniforms[0].size = 48, "bytes and was given 48");
    assert_draw_fails(draw.uniforms[0].offset = 256, "was not pushed in this pass");
    assert_draw_fails((draw.has_viewport = true, draw.viewport.width = -1), "viewport is -1x0");
    assert_draw_fails((draw.has_scissor = true, draw.scissor.height = -1), "scissor is 0x-1");
    assert_draw_fails(pc_device_push_uniforms(device, &draw, PC_MAX_UNIFORM_BLOCK_SIZE + 1), "from 1 to 16384");

    pc_pipeline_desc instanced = painting(COLOR);
    instanced.streams[0].per_instance = true;
    pipeline = make_pipeline(instanced);
    assert_draw_fails(draw.instance_count = 7, "too few for 7 instances");
    pipeline = make_pipeline(painting(COLOR));
    pass = into_new(PC_FORMAT_R32UI);
    assert_draw_fails((void)0, "writes float to colour target 0, which is R32UI");
    pass = into_new(PC_FORMAT_RGBA8);
    pass.colors[pass.color_count++] = into_new(PC_FORMAT_R8).colors[0];
    assert_draw_fails((void)0, "writes nothing to colour target 1");
    pc_pipeline_desc blended = desc_for(&pc_spread_shader);
    blended.blend = ADDITIVE;
    pipeline = make_pipeline(blended);
    pass.colors[pass.color_count++] = into_new(PC_FORMAT_R32UI).colors[0];
    assert_draw_fails((void)0, "target 2 is R32UI, which cannot be blended");
}

static bool try_sampling(pc_device_pass pass, uint32_t sampler, pc_texture_binding binding, pc_error *err) {
    pc_draw draw = {
        .pipeline = make_pipeline((pc_pipeline_desc){.shader = &pc_lookup_shader}), .count = 3, .instance_count = 1};
    draw.textures[sampler] = binding;
    begin_pass(pass);
    draw.uniforms[PC_LOOKUP_BLOCK_PROBE] =
        pc_device_push_uniforms(device, &(pc_probe_block){.lod = 0}, sizeof(pc_probe_block));
    issue(draw);
    return pc_device_end_pass(device, err);
}

static pc_texture_binding filtered(pc_format format) {
    return (pc_texture_binding){.texture = make_target(format, 4, 4), .sampling.magnify = PC_FILTER_LINEAR};
}

TEST(test_samplers_are_checked) {
    static const struct {
        uint32_t sampler;
        pc_format format;
        const char *words;
    } cases[] = {
        {PC_LOOKUP_SAMPLER_CUBE, PC_FORMAT_RGBA8, "cube': it needs a cube and was given a 2D texture"},
        {PC_LOOKUP_SAMPLER_PICTURE, PC_FORMAT_R32UI, "it reads float and was given R32UI"},
        {PC_LOOKUP_SAMPLER_SIGNEDS, PC_FORMAT_R32UI, "it reads int and was given R32UI"},
        {PC_LOOKUP_SAMPLER_SHADOW, PC_FORMAT_R32F, "it compares depths and was given R32F"},
        {PC_LOOKUP_SAMPLER_UNSIGNEDS, PC_FORMAT_R16UI, "R16UI cannot be filtered"},
        {PC_LOOKUP_SAMPLER_PICTURE, PC_FORMAT_DEPTH, "DEPTH cannot be filtered"},
    };
    pc_device_pass pass = into_new(PC_FORMAT_RGBA8);
    for (size_t i = 0; i < PC_COUNT_OF(cases); i++)
        assert_fails(try_sampling(pass, cases[i].sampler, filtered(cases[i].format), &err), PC_ERROR_ARGUMENT,
                     cases[i].words);
    pc_texture_binding binding = {.texture = pass.colors[0].surface.texture};
    assert_fails(try_sampling(pass, 0, binding, &err), PC_ERROR_ARGUMENT, "is a target of this pass");
    assert_ok(try_sampling(into_new(PC_FORMAT_RGBA8), 0, binding, &err));
    binding.sampling.wrap_v = PC_WRAP_MIRROR + 1;
    assert_fails(try_sampling(into_new(PC_FORMAT_RGBA8), 0, binding, &err), PC_ERROR_ARGUMENT, "out of range");
}

TEST(test_withheld_capabilities_are_enforced) {
    reopen_device_with(PC_WITHOUT_HALF_TARGETS | PC_WITHOUT_FLOAT_TARGETS | PC_WITHOUT_FLOAT_FILTERING
                       | PC_WITHOUT_MIP_TARGETS);
    const pc_device_caps *caps = pc_device_capabilities(device);
    assert_false(caps->half_targets || caps->float_targets || caps->float_blending || caps->float_filtering
                 || caps->mip_targets);
    assert_fails(try_pass(into_new(PC_FORMAT_RGBA16F), &err), PC_ERROR_UNSUPPORTED, "draw into or read back RGBA16F");
    assert_fails(try_pass(into_new(PC_FORMAT_R32F), &err), PC_ERROR_UNSUPPORTED, "draw into or read back R32F");
    pc_surface level = {make_texture((pc_device_texture_desc){PC_TEXTURE_2D, PC_FORMAT_R8, 4, 4, 1, 2}), 0, 1};
    assert_fails(try_pass(into(level), &err), PC_ERROR_UNSUPPORTED, "level 1");
    assert_fails(try_sampling(into_new(PC_FORMAT_R8), 0, filtered(PC_FORMAT_R32F), &err), PC_ERROR_UNSUPPORTED,
                 "cannot filter R32F");
    assert_ok(try_sampling(into_new(PC_FORMAT_R8), 0, filtered(PC_FORMAT_R16F), &err));

    reopen_device_with(PC_WITHOUT_FLOAT_BLENDING);
    pc_pipeline_desc desc = painting(COLOR);
    desc.blend = ADDITIVE;
    pc_device_pipeline *pipeline = make_pipeline(desc);
    begin_pass(into_new(PC_FORMAT_RGBA32F));
    draw_rect(pipeline, corner, 0, RED);
    assert_pass_fails(PC_ERROR_UNSUPPORTED, "cannot blend into RGBA32F");
}

int run_validation_tests(void) {
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(test_textures_are_checked),
        DEVICE_TEST(test_writes_and_reads_are_checked),
        DEVICE_TEST(test_pipelines_are_checked),
        DEVICE_TEST(test_targets_are_checked),
        DEVICE_TEST(test_calls_out_of_order_are_refused),
        DEVICE_TEST(test_a_faulty_pass_draws_nothing_and_reports_its_first_fault),
        DEVICE_TEST(test_draws_are_checked),
        DEVICE_TEST(test_samplers_are_checked),
        DEVICE_TEST(test_withheld_capabilities_are_enforced),
    };
    return cmocka_run_group_tests_name("validation", tests, NULL, NULL);
}
