// What the vertex stage reads: attributes, indices, instances and textures.
#include "fixture.h"

#include "fetch_shader.h"

// What fetch.vert shows.
enum { FLOATS, UNSIGNEDS, SIGNEDS, TEXTURE, TEXTURE_LOD, TEXEL };
enum { COLUMNS = 12, ROWS = 4, SPARE_STREAM = 7 };

// Integer inputs must have a buffer, so those that a test leaves alone read zeros from a spare one.
static pc_pipeline_desc fetching(uint32_t shown) {
    return (pc_pipeline_desc){
        .shader = &pc_fetch_shader,
        .constants = {[PC_FETCH_CONSTANT_SHOWN] = shown},
        .attributes = {[PC_FETCH_ATTRIBUTE_IN_UNSIGNED] = {1, PC_VERTEX_UINT32, SPARE_STREAM, 0},
                       [PC_FETCH_ATTRIBUTE_IN_SIGNED] = {1, PC_VERTEX_INT32, SPARE_STREAM, 0}},
        .streams = {[SPARE_STREAM] = {.stride = 4}},
        .topology = PC_TOPOLOGY_POINTS,
    };
}

static picture run_fetch(pc_pipeline_desc desc, pc_draw draw) {
    pc_device_texture *target = make_target(PC_FORMAT_RGBA32F, COLUMNS, ROWS);
    draw.pipeline = make_pipeline(desc);
    draw.vertices[SPARE_STREAM].buffer = make_vertices(NULL, COLUMNS * sizeof(uint32_t));
    begin_cleared(target, NULL);
    pc_grid_block grid = {.size = {COLUMNS, ROWS}};
    draw.uniforms[PC_FETCH_BLOCK_GRID] = pc_device_push_uniforms(device, &grid, sizeof grid);
    issue(draw);
    end_pass();
    return read_picture(target);
}

// Stores a random component and returns what it means: OpenGL ES 3.0, section 2.1.6.
static float store_component(pc_vertex_type type, pc_random *random, uint8_t *place) {
    uint32_t bits = pc_random_below(random, 8) ? (uint32_t)pc_random_bits(random) : 0x80008080u;
    float real = (float)(int8_t)bits / 4;
    uint16_t half = pc_float_to_half(real), low = (uint16_t)(bits >> 16);
    switch (type) {
    case PC_VERTEX_FLOAT: memcpy(place, &real, sizeof real); return real;
    case PC_VERTEX_HALF: memcpy(place, &half, sizeof half); return real;
    case PC_VERTEX_UNORM8: *place = (uint8_t)bits; return (float)*place / 255;
    case PC_VERTEX_SNORM8: *place = (uint8_t)bits; return fmaxf((float)(int8_t)*place / 127, -1);
    case PC_VERTEX_UNORM16: memcpy(place, &low, sizeof low); return (float)low / 65535;
    case PC_VERTEX_SNORM16: memcpy(place, &low, sizeof low); return fmaxf((float)(int16_t)low / 32767, -1);
    case PC_VERTEX_UINT8: *place = (uint8_t)bits; return *place;
    case PC_VERTEX_UINT16: memcpy(place, &low, sizeof low); return low;
    default: break;
    }
    bits &= 0xffffff00u; // So that a float holds it exactly.
    memcpy(place, &bits, sizeof bits);
    return type == PC_VERTEX_UINT32 ? (float)bits : (float)(int32_t)bits;
}

static void check_attribute(pc_vertex_type type, uint32_t components, pc_random *random) {
    static const uint32_t sizes[] = {4, 2, 1, 1, 2, 2, 1, 2, 4, 4}, locations[] = {0, 7, 15};
    enum { STREAM = 3 };
    uint32_t size = sizes[type], start = 5 * size, offset = 3 * size, stride = offset + components * size;
    uint8_t *bytes = scratch(start + COLUMNS * stride, 1);
    float expected[COLUMNS][4];
    for (uint32_t x = 0; x < COLUMNS; x++)
        for (uint32_t i = 0; i < 4; i++)
            expected[x][i] = i < components
                                 ? store_component(type, random, bytes + start + x * stride + offset + i * size)
                                 : (float)(i == 3);
    uint32_t shown = type < PC_VERTEX_UINT8 ? FLOATS : type == PC_VERTEX_INT32 ? SIGNEDS : UNSIGNEDS;
    pc_pipeline_desc desc = fetching(shown);
    desc.attributes[locations[shown]] = (pc_vertex_attribute){components, type, STREAM, offset};
    desc.streams[STREAM].stride = stride;
    pc_draw draw = {.count = COLUMNS, .instance_count = 1};
    draw.vertices[STREAM] = (pc_vertex_binding){make_vertices(bytes, start + COLUMNS * stride), start};
    picture p = run_fetch(desc, draw);
    note_case("type %d, %u components", type, components);
    for (int x = 0; x < COLUMNS; x++)
        assert_pixel(p, x, 0, ((pc_vec4){expected[x][0], expected[x][1], expected[x][2], expected[x][3]}), 1e-6);
}

TEST(test_every_vertex_type_is_converted) {
    pc_random random = {3};
    for (pc_vertex_type type = PC_VERTEX_FLOAT; type <= PC_VERTEX_INT32; type++)
        for (uint32_t components = 1; components <= 4; components++) check_attribute(type, components, &random);
}

TEST(test_an_absent_attribute_has_its_default) {
    picture p = run_fetch(fetching(FLOATS), (pc_draw){.first = 2, .count = 3, .instance_count = 2});
    FOR_PIXELS(p, x, y) assert_pixel(p, x, y, ((pc_vec4){0, 0, 0, rect_holds((pc_rect){2, 0, 3, 2}, x, y)}), 0);
}

static pc_pipeline_desc fetching_one_float(bool per_instance) {
    pc_pipeline_desc desc = fetching(FLOATS);
    desc.attributes[PC_FETCH_ATTRIBUTE_IN_FLOAT] = (pc_vertex_attribute){1, PC_VERTEX_FLOAT, 0, 0};
    desc.streams[0] = (pc_vertex_stream){sizeof(float), per_instance};
    return desc;
}

static const float numbers[COLUMNS] = {10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21};

TEST(test_instances_step_through_their_own_streams) {
    pc_draw draw = {.vertices = {{make_vertices(numbers, sizeof numbers), sizeof(float)}},
                    .first = 4,
                    .count = 5,
                    .instance_count = 3};
    picture p = run_fetch(fetching_one_float(true), draw);
    FOR_PIXELS(p, x, y)
    assert_pixel(p, x, y, (rect_holds((pc_rect){4, 0, 5, 3}, x, y) ? (pc_vec4){11 + y, 0, 0, 1} : BLACK), 0);
}

TEST(test_indices_of_either_size_choose_vertices) {
    const uint32_t wide[] = {0, 9, 3, 11, 5};
    const uint16_t narrow[] = {0, 9, 3, 11, 5};
    for (int is_short = 0; is_short < 2; is_short++) {
        pc_draw draw = {
            .vertices = {{make_vertices(numbers, sizeof numbers), 0}}, .first = 1, .count = 3, .instance_count = 2};
        draw.indices = is_short ? make_indices(narrow, sizeof narrow) : make_indices(wide, sizeof wide);
        draw.short_indices = is_short;
        picture p = run_fetch(fetching_one_float(false), draw);
        FOR_PIXELS(p, x, y)
        assert_pixel(p, x, y, (y < 2 && (x == 9 || x == 3 || x == 11) ? (pc_vec4){10 + x, 0, 0, 1} : BLACK), 0);
    }
}

TEST(test_an_index_past_the_buffers_is_safe) {
    const uint32_t indices[] = {0xfffffffe, 2, 1000, 0x7fffffff, 40000000};
    pc_draw draw = {.vertices = {{make_vertices(numbers, sizeof numbers), 0}}, .count = 5, .instance_count = 1};
    draw.indices = make_indices(indices, sizeof indices);
    assert_pixel(run_fetch(fetching_one_float(false), draw), 2, 0, ((pc_vec4){12, 0, 0, 1}), 0);
}

// Many instances of a triangle mesh, with the instance data moving through one buffer from draw to draw.
TEST(test_instanced_triangles_are_placed_by_their_stream) {
    enum { SIDE = 72, BATCH = SIDE * SIDE / 4 };
    pc_vec2 *offsets = scratch(SIDE * SIDE, sizeof *offsets);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) offsets[y * SIDE + x] = (pc_vec2){2.0f * x / SIDE, 2.0f * y / SIDE};
    pc_pipeline_desc desc = painting(FLAT_COLOR);
    desc.attributes[PC_PAINT_ATTRIBUTE_IN_OFFSET] = (pc_vertex_attribute){2, PC_VERTEX_FLOAT, 1, 0};
    desc.streams[1] = (pc_vertex_stream){sizeof *offsets, true};
    desc.blend = ADDITIVE;
    pc_device_pipeline *pipeline = make_pipeline(desc);
    pc_device_buffer *buffer = make_vertices(offsets, sizeof *offsets * SIDE * SIDE);
    pc_device_texture *target = make_target(PC_FORMAT_RGBA16F, SIDE, SIDE);
    begin_cleared(target, NULL);
    for (int batch = 0; batch < 4; batch++) {
        pc_draw draw = rect_draw(pipeline, (pc_rect){0, 0, 1, 1}, 0.5f, grey(batch + 1));
        draw.vertices[1] = (pc_vertex_binding){buffer, sizeof *offsets * batch * BATCH};
        draw.instance_count = BATCH;
        issue(draw);
        draw.instance_count = 0;
        issue(draw);
    }
    end_pass();
    picture p = read_picture(target);
    FOR_PIXELS(p, x, y) {
        int batch = (y * SIDE + x) / BATCH;
        assert_pixel(p, x, y, grey(batch + 1), 0);
    }
}

TEST(test_the_vertex_stage_reads_textures) {
    pc_random random = {4};
    pc_vec4 texels[2][ROWS][COLUMNS];
    for (int i = 0; i < 2 * ROWS * COLUMNS; i++)
        texels[i / (ROWS * COLUMNS)][i / COLUMNS % ROWS][i % COLUMNS] = random_vec4(&random, -9, 9);
    pc_device_texture *texture =
        make_texture((pc_device_texture_desc){PC_TEXTURE_2D, PC_FORMAT_RGBA32F, COLUMNS, ROWS, 1, 2});
    for (uint32_t level = 0; level < 2; level++)
        assert_ok(pc_device_write_texture(device, (pc_surface){texture, 0, level}, NULL, texels[level], &err));
    pc_draw draw = {.count = COLUMNS, .instance_count = ROWS};
    draw.textures[PC_FETCH_SAMPLER_HEIGHTS] =
        (pc_texture_binding){.texture = texture, .sampling = {.mip = PC_MIP_NEAREST}};
    for (uint32_t shown = TEXTURE; shown <= TEXEL; shown++) {
        picture p = run_fetch(fetching(shown), draw);
        note_case("function %u", shown);
        FOR_PIXELS(p, x, y) {
            int coarse = y / 2 * (COLUMNS / 2) + x / 2; // Level 1 took its rows packed, at half the width.
            assert_pixel(p, x, y, shown == TEXTURE_LOD ? texels[1][0][coarse] : texels[0][y][x], 0);
        }
    }
}

int run_vertex_tests(void) {
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(test_every_vertex_type_is_converted),
        DEVICE_TEST(test_an_absent_attribute_has_its_default),
        DEVICE_TEST(test_instances_step_through_their_own_streams),
        DEVICE_TEST(test_indices_of_either_size_choose_vertices),
        DEVICE_TEST(test_an_index_past_the_buffers_is_safe),
        DEVICE_TEST(test_instanced_triangles_are_placed_by_their_stream),
        DEVICE_TEST(test_the_vertex_stage_reads_textures),
    };
    return cmocka_run_group_tests_name("vertices", tests, NULL, NULL);
}
