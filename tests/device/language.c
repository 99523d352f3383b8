// The shading language: each back end runs the same GLSL on random inputs, and C works out what it should give.
#include "fixture.h"

#include "features_shader.h"
#include "integers_shader.h"
#include "maths_shader.h"

#include <stdlib.h>

enum { WIDTH = 22, HEIGHT = 14, PIXELS = WIDTH * HEIGHT };

typedef struct rig {
    pc_device_texture *target;
    pc_draw draw;
    uint32_t block;
} rig;

// `inputs` has PIXELS texels for each layer.
static rig make_rig(const pc_shader *shader, uint32_t block, pc_format format, const void *inputs, uint32_t layers) {
    pc_device_texture *texture =
        make_texture((pc_device_texture_desc){PC_TEXTURE_ARRAY, format, WIDTH, HEIGHT, layers, 1});
    for (uint32_t i = 0; i < layers; i++) {
        const void *layer = (const uint8_t *)inputs + i * PIXELS * pc_format_describe(format)->texel_size;
        assert_ok(pc_device_write_texture(device, (pc_surface){texture, i, 0}, NULL, layer, &err));
    }
    pc_draw draw = {.pipeline = make_pipeline((pc_pipeline_desc){.shader = shader}),
                    .count = 3,
                    .instance_count = 1,
                    .textures = {{.texture = texture}}};
    return (rig){make_target(format, WIDTH, HEIGHT), draw, block};
}

static const void *run_rig(rig *r, const void *block, size_t size) {
    begin_cleared(r->target, NULL);
    r->draw.uniforms[r->block] = pc_device_push_uniforms(device, block, size);
    issue(r->draw);
    end_pass();
    return read_bytes((pc_surface){.texture = r->target});
}

// ---- Floats

// Errors are relative, or absolute below 1. The specification sets no bound for the inverse trigonometric functions.
#define EXACT 0x1p-23
#define CLOSE 2e-5
#define ROUGH 2e-3

static double dot(const double *a, const double *b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]; }
static double hermite(double t) { return t * t * (3 - 2 * t); }

static double determinant3(const double *a, const double *b, const double *c) {
    return a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) + a[2] * (b[0] * c[1] - b[1] * c[0]);
}

static double refracted(const double *incident, const double *normal, double eta, int k) {
    double i_length = sqrt(dot(incident, incident)), n_length = sqrt(dot(normal, normal));
    double cosine = dot(incident, normal) / i_length / n_length, square = 1 - eta * eta * (1 - cosine * cosine);
    return square < 0 ? 0 : eta * incident[k] / i_length - (eta * cosine + sqrt(square)) * normal[k] / n_length;
}

typedef struct maths_inputs {
    double a[4], b[4], c[4];
    double across[4], upward[4]; // How `a` changes within the pixel's quad.
} maths_inputs;

static double expected_maths(const pc_maths_block *data, const maths_inputs *in, int k) {
    const double *A = in->a, *B = in->b, *C = in->c, *across = in->across, *upward = in->upward;
    double a = A[k], b = B[k], c = C[k];
    int index = 0;
#define CASE(tolerance, glsl, in_c) \
    if (data->which == index++) return in_c;
#include "shaders/maths.inc"
#undef CASE
    return NAN;
}

// `a` is the sum of a part for the column and a part for the row, so fine and coarse derivatives agree. The parts are
// multiples of 2^-20, so their sums and differences are exact.
static void make_maths_inputs(pc_random *random, maths_inputs *inputs, float texels[3][PIXELS][4]) {
    double parts[WIDTH + HEIGHT][4];
    for (int i = 0; i < (WIDTH + HEIGHT) * 4; i++)
        parts[i / 4][i % 4] = floor(pc_random_between(random, -2, 2) * 0x1p20) * 0x1p-20;
    for (int i = 0; i < PIXELS * 4; i++) {
        int pixel = i / 4, k = i % 4, x = pixel % WIDTH, y = WIDTH + pixel / WIDTH;
        maths_inputs *in = &inputs[pixel];
        in->a[k] = texels[0][pixel][k] = (float)(parts[x][k] + parts[y][k]);
        in->b[k] = texels[1][pixel][k] = pc_random_between(random, 0.25f, 4);
        in->c[k] = texels[2][pixel][k] = pc_random_between(random, -0.9f, 0.9f);
        in->across[k] = parts[x | 1][k] - parts[x & ~1][k];
        in->upward[k] = parts[y | 1][k] - parts[y & ~1][k];
    }
}

static pc_maths_block make_maths_block(pc_random *random) {
    pc_maths_block data = {.chosen = 2};
    for (int i = 0; i < 16; i++) data.transform.m[i] = pc_random_between(random, -1, 1);
    for (int i = 0; i < 3; i++) {
        data.turn[i] = random_vec4(random, -1, 1);
        pc_vec4 v = random_vec4(random, 0, 1);
        data.lamps[i] = (pc_lamp_struct){.color = {v.x, v.y, v.z}, .reach = v.w};
    }
    return data;
}

TEST(test_float_vector_and_matrix_operations) {
    static const struct {
        const char *text;
        double tolerance;
    } cases[] = {
#define CASE(tolerance, glsl, in_c) {#glsl, tolerance},
#include "shaders/maths.inc"
#undef CASE
    };
    pc_random random = {12};
    maths_inputs *inputs = scratch(PIXELS, sizeof *inputs);
    float(*texels)[PIXELS][4] = scratch(3, sizeof *texels);
    make_maths_inputs(&random, inputs, texels);
    pc_maths_block data = make_maths_block(&random);
    rig r = make_rig(&pc_maths_shader, PC_MATHS_BLOCK_MATHS, PC_FORMAT_RGBA32F, texels, 3);
    int wrong = 0;
    for (data.which = 0; data.which < (int)PC_COUNT_OF(cases); data.which++) {
        const float *results = run_rig(&r, &data, sizeof data);
        for (int i = 0; i < PIXELS * 4; i++) {
            const maths_inputs *in = &inputs[i / 4];
            double expected = expected_maths(&data, in, i % 4);
            if (fabs(results[i] - expected) <= cases[data.which].tolerance * fmax(fabs(expected), 1)) continue;
            print_error("%s: component %d is %.9g, not %.9g, for a = %.9g, b = %.9g, c = %.9g\n",
                        cases[data.which].text, i % 4, results[i], expected, in->a[i % 4], in->b[i % 4], in->c[i % 4]);
            wrong++;
            break;
        }
    }
    assert_int_equal(wrong, 0);
}

// ---- Integers and control flow

static pc_choice_block choice;

typedef struct Walker Walker;
#define FUNCTION static
#define TABLE(index) choice.table[index][1]
#include "shaders/flow.inc"

static uint32_t bits_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static uint32_t expected_integer(const uint32_t xs[4], const uint32_t ys[4], int k) {
    uint32_t x = xs[k], y = ys[k], n = x & 31, first = xs[0];
    int32_t i = (int32_t)x, j = (int32_t)y;
    int index = 0;
#define CASE(glsl, in_c) \
    if (choice.which == index++) return (uint32_t)(in_c);
#include "shaders/integers.inc"
#undef CASE
#define RUN(function) \
    if (choice.which == index++) return (uint32_t)function(first & 255, ys[0] & 255);
    FLOWS(RUN)
    return (const uint32_t[8]){2, 3, 5, 7, 11}[first % 8];
}

TEST(test_integer_operations_and_divergent_control_flow) {
#define CASE(glsl, in_c) #glsl,
#define NAME(function) #function,
    static const char *const names[] = {
#include "shaders/integers.inc"
        FLOWS(NAME) "a constant table after an early return from main",
    };
    pc_random random = {13};
    uint32_t(*inputs)[PIXELS][4] = scratch(2, sizeof *inputs);
    for (int i = 0; i < 2 * PIXELS * 4; i++) inputs[i % 2][i / 8][i / 2 % 4] = (uint32_t)pc_random_bits(&random);
    for (int i = 0; i < 16 * 4; i++) choice.table[i / 4][i % 4] = (int32_t)pc_random_below(&random, 1000);
    rig r = make_rig(&pc_integers_shader, PC_INTEGERS_BLOCK_CHOICE, PC_FORMAT_RGBA32UI, inputs, 2);
    int wrong = 0;
    for (choice.which = 0; choice.which < (int)PC_COUNT_OF(names); choice.which++) {
        const uint32_t *results = run_rig(&r, &choice, sizeof choice);
        for (int i = 0; i < PIXELS * 4; i++) {
            uint32_t expected = expected_integer(inputs[0][i / 4], inputs[1][i / 4], i % 4);
            if (results[i] == expected) continue;
            print_error("%s: 0x%x, not 0x%x, for x = 0x%x, y = 0x%x\n", names[choice.which], results[i], expected,
                        inputs[0][i / 4][i % 4], inputs[1][i / 4][i % 4]);
            wrong++;
            break;
        }
    }
    assert_int_equal(wrong, 0);
}

// ---- Constants

// The first two settings are precompiled variants, and the next differs from one of them in a single constant.
TEST(test_constants_specialise_a_shader) {
    static const struct {
        uint32_t mirrored;
        int32_t steps;
        uint32_t mask;
        float gain;
    } settings[] = {
        {1, 3, 0xf0000000u, 0.1f}, {0, 2, 0, -3e20f}, {1, 2, 0, -3e20f}, {7, -5, 1u << 24, 2}, {0, 0, 0, 0}};
    enum { COUNT = PC_COUNT_OF(settings) };
    pc_device_pipeline *pipelines[COUNT];
    for (int i = 0; i < COUNT; i++) {
        pc_pipeline_desc desc = desc_for(&pc_features_shader);
        desc.constants[PC_FEATURES_CONSTANT_MIRRORED] = settings[i].mirrored;
        desc.constants[PC_FEATURES_CONSTANT_STEPS] = (uint32_t)settings[i].steps;
        desc.constants[PC_FEATURES_CONSTANT_MASK] = settings[i].mask;
        desc.constants[PC_FEATURES_CONSTANT_GAIN] = bits_of(settings[i].gain);
        pipelines[i] = make_pipeline(desc);
    }
    pc_device_texture *target = make_target(PC_FORMAT_RGBA32F, COUNT, 1);
    begin_cleared(target, NULL);
    for (int i = 0; i < COUNT; i++) draw_rect(pipelines[i], (pc_rect){i, 0, 1, 1}, 0.5f, (pc_vec4){1.5f, 2, 0, 0});
    end_pass();
    picture p = read_picture(target);
    for (int i = 0; i < COUNT; i++) {
        pc_vec4 v = {3.0f * pc_max_i32(settings[i].steps, 0), settings[i].steps, settings[i].mask >> 24,
                     2 * settings[i].gain};
        assert_pixel(p, i, 0, (settings[i].mirrored ? (pc_vec4){v.w, v.z, v.y, v.x} : v), 0);
    }
}

int run_language_tests(void) {
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(test_float_vector_and_matrix_operations),
        DEVICE_TEST(test_integer_operations_and_divergent_control_flow),
        DEVICE_TEST(test_constants_specialise_a_shader),
    };
    return cmocka_run_group_tests_name("the shading language", tests, NULL, NULL);
}
