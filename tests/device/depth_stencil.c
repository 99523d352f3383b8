// The tests that a fragment must pass, and the order of draws: OpenGL ES 3.0, sections 3.6.2, 4.1.4 and 4.1.5.
#include "reference.h"

#include "cutout_shader.h"
#include "sculpt_shader.h"

static pc_device_pipeline *depth_pipeline(pc_pipeline_desc desc, pc_compare compare, bool write) {
    desc.depth_compare = compare;
    desc.depth_write = write;
    return make_pipeline(desc);
}

TEST(test_every_depth_comparison) {
    for (pc_format format = PC_FORMAT_DEPTH; format <= PC_FORMAT_DEPTH_STENCIL; format++) {
        pc_device_texture *color = make_target(PC_FORMAT_RGBA8, 3, 8), *depth = make_target(format, 3, 8);
        pc_device_pipeline *tests[8], *ground = depth_pipeline(painting(FLAT_COLOR), PC_COMPARE_ALWAYS, true);
        for (int y = 0; y < 8; y++) tests[y] = depth_pipeline(painting(FLAT_COLOR), y, y % 2);
        begin_cleared(color, depth);
        draw_rect(ground, (pc_rect){0, 0, 3, 8}, 0.5f, RED);
        for (int i = 0; i < 3 * 8; i++)
            draw_rect(tests[i / 3], (pc_rect){i % 3, i / 3, 1, 1}, 0.25f * (i % 3 + 1), GREEN);
        end_pass();
        picture p = read_picture(color);
        FOR_PIXELS(p, x, y) assert_pixel(p, x, y, passes(y, 0.25 * (x + 1), 0.5) ? GREEN : RED, 0);
    }
}

TEST(test_without_a_target_depth_and_stencil_pass) {
    pc_device_texture *color = make_target(PC_FORMAT_RGBA8, 2, 1), *depth = make_target(PC_FORMAT_DEPTH, 2, 1);
    pc_pipeline_desc desc = painting(FLAT_COLOR);
    desc.stencil = (pc_stencil_state){.enabled = true, .front.compare = PC_COMPARE_NEVER};
    pc_device_pipeline *neither = depth_pipeline(desc, PC_COMPARE_NEVER, true), *no_stencil = make_pipeline(desc);
    for (int has_depth = 0; has_depth < 2; has_depth++) {
        begin_cleared(color, has_depth ? depth : NULL);
        draw_rect(has_depth ? no_stencil : neither, (pc_rect){0, 0, 2, 1}, 0.5f, GREEN);
        end_pass();
        assert_pixel(read_picture(color), 1, 0, GREEN, 0);
    }
}

// A pass with no colour lays depth, and the same slanted triangle must then equal it in every pixel.
TEST(test_depth_is_kept_between_passes_and_repeats_exactly) {
    enum { SIDE = 100 };
    const vertex slanted[] = {{{-1.1f, -1, -0.7f, 1}, GREEN}, {{9, -3, 2.9f, 3}, GREEN}, {{-2, 7, 0.3f, 2}, GREEN}};
    pc_device_buffer *buffer = make_vertices(slanted, sizeof slanted);
    pc_device_texture *color = make_target(PC_FORMAT_RGBA8, SIDE, SIDE),
                      *depth = make_target(PC_FORMAT_DEPTH, SIDE, SIDE);
    pc_device_pipeline *lay = depth_pipeline(painting(COLOR), PC_COMPARE_LESS, true);
    pc_device_pipeline *match = depth_pipeline(painting(FLAT_COLOR), PC_COMPARE_EQUAL, false);
    begin_cleared(NULL, depth);
    issue(mesh_draw(lay, buffer, 3));
    end_pass();
    begin_pass((pc_device_pass){.color_count = 1,
                                .colors = {{.surface = {.texture = color}, .load = PC_LOAD_CLEAR}},
                                .depth = {.surface = {.texture = depth}, .load = PC_LOAD_KEEP, .discard = true}});
    issue(mesh_draw(match, buffer, 3));
    draw_rect(match, (pc_rect){0, 0, SIDE, SIDE}, 0.01f, RED);
    end_pass();
    picture p = read_picture(color);
    FOR_PIXELS(p, x, y) assert_pixel(p, x, y, GREEN, 0);
}

// The depth that a ramp from 0.25 to 0.75 leaves in the middle of the target.
static double biased_depth(float bias, float slope_bias) {
    const vertex ramp[] = {{{-1, -1, -0.5f, 1}, RED}, {{3, -1, 1.5f, 1}, RED}, {{-1, 3, -0.5f, 1}, RED}};
    pc_device_buffer *buffer = make_vertices(ramp, sizeof ramp);
    pc_device_texture *depth = make_target(PC_FORMAT_DEPTH, PROBE_SIDE, PROBE_SIDE);
    pc_pipeline_desc desc = painting(COLOR);
    desc.depth_bias = bias;
    desc.depth_slope_bias = slope_bias;
    pc_device_pipeline *pipeline = depth_pipeline(desc, PC_COMPARE_LESS, true);
    begin_cleared(NULL, depth);
    issue(mesh_draw(pipeline, buffer, 3));
    end_pass();
    pc_probe_block middle = {.origin = grey(0.5f + 0.5f / PROBE_SIDE)};
    return pixel_at(run_lookup(LOOKUP_PLAIN, PC_LOOKUP_SAMPLER_PICTURE, (pc_texture_binding){.texture = depth}, middle),
                    0, 0)
        .x;
}

TEST(test_depth_bias_is_in_steps_and_slopes) {
    const double slope = 0.5 / PROBE_SIDE, plain = biased_depth(0, 0);
    assert_near(plain, 0.5 + slope / 2, 1e-6);
    assert_near(biased_depth(0, -2) - plain, -2 * slope, 1e-6);
    // GL leaves the size of a step to the driver, and some make it twice the smallest.
    assert_near((biased_depth(1000, 0) - plain) * 0x1p24, 1500, 505);
}

TEST(test_a_shader_can_set_depth) {
    pc_device_texture *color = make_target(PC_FORMAT_RGBA32F, 4, 1), *depth = make_target(PC_FORMAT_DEPTH, 4, 1);
    pc_device_pipeline *plain = depth_pipeline(painting(FLAT_COLOR), PC_COMPARE_LESS, true);
    pc_device_pipeline *sculpt = depth_pipeline(desc_for(&pc_sculpt_shader), PC_COMPARE_LESS, true);
    const pc_vec4 nearer = {0, 1, 0, 0.3f}, farther = {0, 1, 0, 0.7f};
    begin_cleared(color, depth);
    draw_rect(plain, (pc_rect){0, 0, 4, 1}, 0.5f, RED);
    draw_rect(sculpt, (pc_rect){0, 0, 1, 1}, 0.1f, farther);
    draw_rect(sculpt, (pc_rect){1, 0, 3, 1}, 0.9f, nearer);
    draw_rect(plain, (pc_rect){2, 0, 1, 1}, 0.31f, BLUE);
    draw_rect(plain, (pc_rect){3, 0, 1, 1}, 0.29f, BLUE);
    end_pass();
    picture p = read_picture(color);
    const pc_vec4 expected[] = {RED, nearer, nearer, BLUE};
    FOR_PIXELS(p, x, y) assert_pixel(p, x, y, expected[x], 0);
}

// ---- Random scenes, against a model that draws one pixel at a time

enum { SCENE_WIDTH = 139, SCENE_HEIGHT = 77, SCENE_PIPELINES = 12, SCENE_DRAWS = 400 };

typedef struct model_pixel {
    pc_vec4 color;
    float depth;
    uint8_t stencil;
} model_pixel;

typedef struct scene_draw {
    const pc_pipeline_desc *desc;
    pc_rect rect;
    float depth;
    pc_vec4 color;
    uint8_t reference;
} scene_draw;

static void apply_stencil_op(pc_stencil_op op, const scene_draw *draw, uint8_t *stored) {
    int old = *stored, mask = draw->desc->stencil.write_mask;
    const int results[] = {old,  0,       draw->reference, pc_min_i32(old + 1, 255), pc_max_i32(old - 1, 0),
                           ~old, old + 1, old - 1};
    if (draw->desc->stencil.enabled) *stored = (uint8_t)((results[op] & mask) | (old & ~mask));
}

static void model_fragment(const scene_draw *draw, int x, int y, model_pixel *pixel) {
    const pc_pipeline_desc *desc = draw->desc;
    const pc_stencil_state *stencil = &desc->stencil;
    const pc_stencil_face *face = desc->front_clockwise ? &stencil->back : &stencil->front;
    if (desc->shader == &pc_cutout_shader && (x + 2 * y) % 3 == 0) return;
    bool stencil_ok =
        !stencil->enabled
        || passes(face->compare, draw->reference & stencil->read_mask, pixel->stencil & stencil->read_mask);
    bool depth_ok = passes(desc->depth_compare, draw->depth, pixel->depth);
    apply_stencil_op(!stencil_ok ? face->fail : !depth_ok ? face->depth_fail : face->pass, draw, &pixel->stencil);
    if (!stencil_ok || !depth_ok) return;
    if (desc->depth_write) pixel->depth = draw->depth;
    float c[4];
    for (int i = 0; i < 4; i++) {
        float old = channel(pixel->color, i), under = desc->blend.enabled ? old * (1 - draw->color.w) : 0;
        c[i] = desc->kept_channels >> i & 1 ? old : channel(draw->color, i) + under;
    }
    pixel->color = (pc_vec4){c[0], c[1], c[2], c[3]};
}

static pc_stencil_face random_face(pc_random *random) {
    uint64_t bits = pc_random_bits(random);
    return (pc_stencil_face){bits & 7, bits >> 3 & 7, bits >> 6 & 7, bits >> 9 & 7};
}

static pc_pipeline_desc random_pipeline(pc_random *random, int index, bool with_stencil) {
    static const pc_compare compares[] = {PC_COMPARE_LESS, PC_COMPARE_LESS, PC_COMPARE_LESS_EQUAL, PC_COMPARE_GREATER,
                                          PC_COMPARE_ALWAYS};
    const pc_blend_equation over = {PC_FACTOR_ONE, PC_FACTOR_ONE_MINUS_SOURCE_ALPHA, PC_BLEND_ADD};
    pc_pipeline_desc desc = index % 3 == 1 ? desc_for(&pc_cutout_shader) : painting(FLAT_COLOR);
    desc.blend = (pc_blend_state){index % 4 == 2, over, over};
    desc.depth_compare = compares[pc_random_below(random, PC_COUNT_OF(compares))];
    desc.depth_write = pc_random_below(random, 4) != 0;
    desc.kept_channels = index == 3 ? 0xf : index == 9 ? 0x5 : 0;
    desc.front_clockwise = index % 2;
    desc.stencil.enabled = with_stencil && index > 0;
    desc.stencil.read_mask = index % 3 ? 0xff : (uint8_t)pc_random_bits(random);
    desc.stencil.write_mask = index % 5 ? 0xff : (uint8_t)pc_random_bits(random);
    desc.stencil.front = random_face(random);
    desc.stencil.back = random_face(random);
    return desc;
}

static scene_draw random_draw(pc_random *random, const pc_pipeline_desc *desc) {
    static const uint8_t references[] = {0, 1, 2, 0x5a, 0xfe, 0xff};
    pc_vec4 r = random_vec4(random, 0, 1);
    scene_draw draw = {
        desc,
        {(int)(r.x * SCENE_WIDTH) - 20, (int)(r.y * SCENE_HEIGHT) - 20, 1 + (int)(r.z * 90), 1 + (int)(r.w * 70)},
        0,
        BLACK,
        0};
    draw.depth = (float)(1 + pc_random_below(random, 15)) / 16; // Few values, so that many draws tie.
    draw.color = random_vec4(random, 0, 1);
    draw.reference = references[pc_random_below(random, PC_COUNT_OF(references))];
    return draw;
}

static void check_random_scene(uint64_t seed, bool with_stencil) {
    pc_random random = {seed};
    pc_pipeline_desc descs[SCENE_PIPELINES];
    pc_device_pipeline *pipelines[SCENE_PIPELINES];
    for (int i = 0; i < SCENE_PIPELINES; i++)
        pipelines[i] = make_pipeline(descs[i] = random_pipeline(&random, i, with_stencil));
    pc_device_texture *color = make_target(PC_FORMAT_RGBA32F, SCENE_WIDTH, SCENE_HEIGHT);
    pc_device_texture *depth =
        make_target(with_stencil ? PC_FORMAT_DEPTH_STENCIL : PC_FORMAT_DEPTH, SCENE_WIDTH, SCENE_HEIGHT);
    pc_device_pass pass = {
        .color_count = 1,
        .colors = {{{.texture = color}, PC_LOAD_CLEAR, {0.5f, 0.5f, 0.5f, 0.5f}}},
        .depth = {{.texture = depth}, PC_LOAD_CLEAR, .clear_depth = 0.9f, .clear_stencil = 0xfe},
    };
    model_pixel *model = scratch(SCENE_WIDTH * SCENE_HEIGHT, sizeof *model);
    for (int i = 0; i < SCENE_WIDTH * SCENE_HEIGHT; i++) model[i] = (model_pixel){grey(0.5f), 0.9f, 0xfe};

    for (int drawn = 0, pass_end = 10; drawn < SCENE_DRAWS; pass_end *= 3) { // Each pass goes on from the last.
        begin_pass(pass);
        for (; drawn < pass_end && drawn < SCENE_DRAWS; drawn++) {
            uint32_t chosen = pc_random_below(&random, SCENE_PIPELINES);
            scene_draw plan = random_draw(&random, &descs[chosen]);
            pc_draw draw = rect_draw(pipelines[chosen], plan.rect, plan.depth, plan.color);
            draw.stencil_reference = plan.reference;
            issue(draw);
            for (int y = pc_max_i32(plan.rect.y, 0); y < pc_min_i32(plan.rect.y + plan.rect.height, SCENE_HEIGHT); y++)
                for (int x = pc_max_i32(plan.rect.x, 0); x < pc_min_i32(plan.rect.x + plan.rect.width, SCENE_WIDTH);
                     x++)
                    model_fragment(&plan, x, y, &model[y * SCENE_WIDTH + x]);
        }
        end_pass();
        pass.colors[0].load = pass.depth.load = PC_LOAD_KEEP;
        note_case("seed %d, after %d draws", (int)seed, drawn);
        picture p = read_picture(color);
        FOR_PIXELS(p, x, y) assert_pixel(p, x, y, model[y * SCENE_WIDTH + x].color, 1e-4);
    }
}

TEST(test_opaque_discarding_and_blended_draws_keep_their_order) {
    for (uint64_t seed = 1; seed <= 4; seed++) check_random_scene(seed, false);
}

TEST(test_random_stencil_states_match_the_specification) {
    for (uint64_t seed = 1; seed <= 6; seed++) check_random_scene(seed, true);
}

int run_depth_stencil_tests(void) {
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(test_every_depth_comparison),
        DEVICE_TEST(test_without_a_target_depth_and_stencil_pass),
        DEVICE_TEST(test_depth_is_kept_between_passes_and_repeats_exactly),
        DEVICE_TEST(test_depth_bias_is_in_steps_and_slopes),
        DEVICE_TEST(test_a_shader_can_set_depth),
        DEVICE_TEST(test_opaque_discarding_and_blended_draws_keep_their_order),
        DEVICE_TEST(test_random_stencil_states_match_the_specification),
    };
    return cmocka_run_group_tests_name("depth and stencil", tests, NULL, NULL);
}
