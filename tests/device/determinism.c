// The cpu back end gives the same bytes with any number of threads and with either instruction set.
#include "reference.h"

#include "cutout_shader.h"
#include "maths_shader.h"

#include <stdlib.h>

enum { WIDTH = 211, HEIGHT = 139, LARGE_TRIANGLES = 20, TRIANGLES = 6000 };

typedef struct digest {
    uint64_t triangles, lookups, maths;
} digest;

static void absorb(uint64_t *sum, const void *data, size_t size) {
    for (size_t i = 0; i < size; i++) *sum = pc_hash(*sum + ((const uint8_t *)data)[i]);
}

// Triangles of all sizes, some of which cross the near plane.
static pc_device_buffer *make_soup(pc_random *random) {
    vertex *soup = scratch(TRIANGLES * 3, sizeof *soup);
    for (int i = 0; i < TRIANGLES; i++) {
        pc_vec4 centre = random_vec4(random, -1.1f, 1.1f);
        float reach = i % (TRIANGLES / LARGE_TRIANGLES) ? 0.08f : 2;
        for (int corner = 0; corner < 3; corner++) {
            pc_vec4 d = random_vec4(random, -reach, reach);
            soup[i * 3 + corner].position = (pc_vec4){centre.x + d.x, centre.y + d.y, centre.z + d.z, 1 + d.w};
            soup[i * 3 + corner].color = random_vec4(random, 0, 1);
        }
    }
    return make_vertices(soup, sizeof *soup * TRIANGLES * 3);
}

static void draw_triangles(uint64_t *sum, pc_format format) {
    enum { KINDS = 6, DRAWS = 30, EACH = TRIANGLES * 3 / DRAWS };
    pc_random random = {1};
    pc_device_buffer *soup = make_soup(&random);
    pc_device_pipeline *pipelines[KINDS];
    for (int i = 0; i < KINDS; i++) {
        pc_pipeline_desc desc = i == 1 ? desc_for(&pc_cutout_shader) : painting(i == 3 ? DERIVATIVES : COLOR);
        pc_blend_equation over = {PC_FACTOR_SOURCE_ALPHA, PC_FACTOR_ONE_MINUS_SOURCE_ALPHA, PC_BLEND_ADD};
        desc.blend = (pc_blend_state){i == 2, over, over};
        desc.depth_compare = PC_COMPARE_LESS;
        desc.depth_write = i != 2;
        desc.topology = i == 4 ? PC_TOPOLOGY_LINES : i == 5 ? PC_TOPOLOGY_POINTS : PC_TOPOLOGY_TRIANGLES;
        pipelines[i] = make_pipeline(desc);
    }
    pc_device_texture *color = make_target(format, WIDTH, HEIGHT);
    begin_cleared(color, make_target(PC_FORMAT_DEPTH, WIDTH, HEIGHT));
    for (uint32_t i = 0; i < DRAWS; i++) {
        pc_draw draw = mesh_draw(pipelines[i % KINDS], soup, EACH);
        draw.first = i * EACH;
        issue(draw);
    }
    end_pass();
    absorb(sum, read_bytes((pc_surface){.texture = color}),
           (size_t)WIDTH * HEIGHT * pc_format_describe(format)->texel_size);
}

static void draw_lookups(uint64_t *sum, pc_format format) {
    pc_random random = {2};
    pc_texture_binding bindings[PC_MAX_SAMPLERS] = {0};
    for (pc_texture_kind kind = PC_TEXTURE_2D; kind <= PC_TEXTURE_CUBE; kind++) {
        pc_device_texture_desc desc = {kind, format, 24, 24, kind == PC_TEXTURE_2D ? 1 : 6, 5};
        pc_sampling sampling = {PC_FILTER_LINEAR, PC_FILTER_LINEAR, PC_MIP_LINEAR, PC_WRAP_REPEAT, PC_WRAP_MIRROR, 8};
        bindings[PC_LOOKUP_SAMPLER_PICTURE + kind] =
            (pc_texture_binding){.texture = make_random_texture(desc, kind).texture, .sampling = sampling};
        desc.format = PC_FORMAT_DEPTH;
        desc.width = desc.height = 4;
        desc.levels = 1;
        bindings[PC_LOOKUP_SAMPLER_SHADOW + kind] =
            (pc_texture_binding){make_random_texture(desc, kind).texture, sampling, PC_COMPARE_LESS, false};
    }
    for (lookup which = LOOKUP_PLAIN; which <= LOOKUP_SHADOW_CUBE; which++) {
        pc_probe_block probe = {.lod = 1.3f};
        probe.origin = random_vec4(&random, 0.2f, 1);
        probe.per_x = probe.gradient_y = random_vec4(&random, -0.3f, 0.3f);
        probe.per_y = probe.gradient_x = random_vec4(&random, -0.05f, 0.05f);
        absorb(sum, run_lookup_with(which, bindings, probe).pixels, sizeof(pc_vec4) * PROBE_SIDE * PROBE_SIDE);
    }
}

// The inputs stray outside the domains of many functions, and the results must agree there too.
static void draw_maths(uint64_t *sum) {
    enum { SIDE = 16 };
    static const char cases[] = {
#define CASE(tolerance, glsl, in_c) 0,
#include "shaders/maths.inc"
#undef CASE
    };
    pc_random random = {3};
    pc_vec4 texels[SIDE * SIDE];
    pc_device_texture *inputs =
        make_texture((pc_device_texture_desc){PC_TEXTURE_ARRAY, PC_FORMAT_RGBA32F, SIDE, SIDE, 3, 1});
    for (uint32_t layer = 0; layer < 3; layer++) {
        for (int i = 0; i < SIDE * SIDE; i++)
            texels[i] = i % 8 ? random_vec4(&random, -2, 2) : random_vec4(&random, -1e10f, 1e10f);
        assert_ok(pc_device_write_texture(device, (pc_surface){inputs, layer, 0}, NULL, texels, &err));
    }
    pc_device_texture *target = make_target(PC_FORMAT_RGBA32F, SIDE, SIDE);
    pc_draw draw = {.pipeline = make_pipeline((pc_pipeline_desc){.shader = &pc_maths_shader}),
                    .count = 3,
                    .instance_count = 1,
                    .textures = {{.texture = inputs}}};
    // The last round matches no case.
    for (pc_maths_block data = {.which = 0}; data.which <= (int)PC_COUNT_OF(cases); data.which++) {
        begin_cleared(target, NULL);
        draw.uniforms[PC_MATHS_BLOCK_MATHS] = pc_device_push_uniforms(device, &data, sizeof data);
        issue(draw);
        end_pass();
        float *results = read_bytes((pc_surface){.texture = target});
        for (int i = 0; i < SIDE * SIDE * 4; i++)
            if (isnan(results[i])) results[i] = NAN; // Its sign and payload never reach a picture.
        absorb(sum, results, sizeof texels);
    }
}

static digest draw_everything(uint32_t threads) {
    digest d = {0};
    open_device(pc_backend_cpu(), threads);
    const pc_format targets[] = {PC_FORMAT_RGBA8, PC_FORMAT_RGBA16F, PC_FORMAT_RGBA32F};
    const pc_format textures[] = {PC_FORMAT_RGBA8, PC_FORMAT_SRGB8_A8, PC_FORMAT_RGBA16F};
    for (int i = 0; i < 3; i++) {
        draw_triangles(&d.triangles, targets[i]);
        draw_lookups(&d.lookups, textures[i]);
    }
    draw_maths(&d.maths);
    close_device();
    return d;
}

static void assert_same(digest a, digest b) {
    assert_int_equal(a.triangles, b.triangles);
    assert_int_equal(a.lookups, b.lookups);
    assert_int_equal(a.maths, b.maths);
}

TEST(test_threads_change_no_byte) {
    digest one = draw_everything(1);
    assert_same(one, draw_everything(2));
    assert_same(one, draw_everything(7));
    assert_same(one, draw_everything(29)); // More than there are tiles, which are then drawn in bands.
}

TEST(test_the_instruction_set_changes_no_byte) {
    require(unsetenv("PETRICHOR_CPU") == 0);
    digest best = draw_everything(2);
    require(setenv("PETRICHOR_CPU", "avx2", 1) == 0);
    assert_same(best, draw_everything(2));
    require(setenv("PETRICHOR_CPU", "baseline", 1) == 0);
    assert_same(best, draw_everything(2));
    open_device(pc_backend_cpu(), 1);
    assert_null(strstr(pc_device_capabilities(device)->name, "AVX"));
    close_device();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_threads_change_no_byte),
        cmocka_unit_test(test_the_instruction_set_changes_no_byte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
