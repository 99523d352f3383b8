#include "support/stage.h"

#include "device/backend.h"
#include "frame/frames.h"

static pc_texture add_target(const char *name) {
    pc_texture target;
    assert_ok(pc_frame_add_target(stage.engine, name, STAGE_SIDE, STAGE_SIDE, PC_PIXEL_FLOAT, &target, &err));
    return target;
}

static pc_pass_desc clearing(const char *name, pc_texture target, pc_rgba color) {
    pc_pass_desc pass = pc_pass_defaults();
    pass.name = name;
    pass.target = target;
    pass.clear = true;
    pass.clear_color = color;
    return pass;
}

static void add_clear(const char *name, pc_texture target, pc_rgba color) {
    pc_pass_desc pass = clearing(name, target, color);
    assert_ok(pc_frame_add_pass(stage.engine, &pass, &err));
}

static bool add_copy(const char *name, pc_texture from, pc_texture to, pc_error *err) {
    pc_quad_desc quad = pc_quad_defaults();
    quad.texture = from;
    pc_pass_desc pass = clearing(name, to, (pc_rgba){0, 0, 0, 0});
    pass.quads = &quad;
    pass.quad_count = 1;
    return pc_frame_add_pass(stage.engine, &pass, err);
}

TEST(passes_that_nobody_reads_are_dropped) {
    pc_frame_begin(stage.engine);
    pc_texture used = add_target("used"), idle = add_target("idle"), idler = add_target("idler");
    add_clear("overwritten", used, (pc_rgba){1, 0, 0, 1});
    add_clear("green", used, (pc_rgba){0, 1, 0, 1});
    add_clear("feeds a dropped pass", idle, (pc_rgba){0, 0, 1, 1});
    assert_ok(add_copy("unread", idle, idler, &err));
    assert_ok(add_copy("show", used, stage.target, &err));
    assert_ok(pc_frame_end(stage.engine, &err));

    pc_frame_stats stats = pc_frame_get_stats(stage.engine);
    assert_int_equal(stats.pass_count, 2);
    assert_int_equal(stats.dropped_pass_count, 3);
    assert_string_equal(stats.passes[0].name, "green");
    assert_string_equal(stats.passes[1].name, "show");
    assert_int_equal(stats.passes[1].draws, 1);
    assert_int_equal(stats.passes[1].triangles, 2);
    read_target(stage.target);
    assert_rgba(pixel_at(0, 0), 0, 1, 0, 1, 0);
    assert_fails(pc_texture_read(stage.engine, used, stage.pixels, sizeof stage.pixels, &err), PC_ERROR_HANDLE,
                 "was destroyed");
}

TEST(a_read_of_what_nothing_writes_names_both) {
    pc_frame_begin(stage.engine);
    pc_texture glow = add_target("glow");
    assert_ok(add_copy("compose", glow, stage.target, &err));
    add_clear("too late", glow, (pc_rgba){1, 1, 1, 1});
    assert_fails(pc_frame_end(stage.engine, &err), PC_ERROR_ARGUMENT, "pass \"compose\" reads \"glow\"");

    pc_frame_begin(stage.engine);
    pc_pass_desc over = clearing("decals", add_target("canvas"), (pc_rgba){0, 0, 0, 0});
    over.clear = false;
    assert_ok(pc_frame_add_pass(stage.engine, &over, &err));
    assert_fails(pc_frame_end(stage.engine, &err), PC_ERROR_ARGUMENT, "pass \"decals\" reads \"canvas\"");
}

TEST(misuse_fails_and_ends_the_frame) {
    pc_frame_begin(stage.engine);
    assert_fails(add_copy("loop", stage.target, stage.target, &err), PC_ERROR_ARGUMENT, "while it draws into it");
    assert_fails(pc_frame_end(stage.engine, &err), PC_ERROR_ARGUMENT, "no frame is open");

    pc_texture picture = stage_texture(1, 1, PC_PIXEL_SRGB8, (uint8_t[4]){0});
    pc_frame_begin(stage.engine);
    assert_fails(add_copy("paint", stage.target, picture, &err), PC_ERROR_ARGUMENT, "is not a target");

    pc_frame_begin(stage.engine);
    assert_ok(add_copy("show", picture, stage.target, &err));
    pc_texture_destroy(stage.engine, picture);
    assert_fails(pc_frame_end(stage.engine, &err), PC_ERROR_HANDLE, "pass \"show\" uses");

    pc_frame_begin(stage.engine);
    assert_ok(pc_frame_add_view(stage.engine, stage.scene, &stage.view, stage.target, &err));
    pc_scene_destroy(stage.engine, stage.scene);
    assert_fails(pc_frame_end(stage.engine, &err), PC_ERROR_HANDLE, "was destroyed");
}

TEST(quads_are_placed_and_blended) {
    pc_quad_desc quads[3] = {pc_quad_defaults(), pc_quad_defaults(), pc_quad_defaults()};
    for (int i = 0; i < 3; i++) quads[i].color = (pc_rgba){1, 0, 0, 0.25f};
    quads[0].max = (pc_vec2){0.5f, 0.5f};
    quads[1].min.x = quads[1].max.y = 0.5f;
    quads[1].blend = PC_QUAD_ADD;
    quads[2].min.y = quads[2].max.x = 0.5f;
    quads[2].blend = PC_QUAD_REPLACE;
    pc_pass_desc pass = clearing("quads", stage.target, (pc_rgba){0, 0, 1, 1});
    pass.quads = quads;
    pass.quad_count = 3;
    pc_frame_begin(stage.engine);
    assert_ok(pc_frame_add_pass(stage.engine, &pass, &err) && pc_frame_end(stage.engine, &err));
    read_target(stage.target);
    assert_rgba(pixel_at(-0.5f, 0.5f), 0.25f, 0, 0.75f, 1, 0.001f);
    assert_rgba(pixel_at(0.5f, 0.5f), 0.25f, 0, 1, 1, 0.001f);
    assert_rgba(pixel_at(-0.5f, -0.5f), 1, 0, 0, 0.25f, 0.001f);
    assert_rgba(pixel_at(0.5f, -0.5f), 0, 0, 1, 1, 0);
}

TEST(a_view_can_be_inset_upright_in_another_picture) {
    place(add_square(unlit(0.5f, 0, 0)), (pc_vec3){0, 1, 0}, (pc_vec3){1, 1, 1});
    pc_frame_begin(stage.engine);
    pc_quad_desc quad = pc_quad_defaults();
    quad.min = (pc_vec2){0.5f, 0.5f};
    assert_ok(pc_frame_add_target(stage.engine, "inset", 16, 16, PC_PIXEL_SRGB8, &quad.texture, &err));
    pc_pass_desc pass = clearing("compose", stage.target, (pc_rgba){0, 1, 0, 1});
    pass.quads = &quad;
    pass.quad_count = 1;
    assert_ok(pc_frame_add_view(stage.engine, stage.scene, &stage.view, quad.texture, &err));
    assert_ok(pc_frame_add_pass(stage.engine, &pass, &err) && pc_frame_end(stage.engine, &err));
    read_target(stage.target);
    assert_rgba(pixel_at(0.5f, -0.25f), 0.5f, 0, 0, 1, 0.005f);
    assert_rgba(pixel_at(0.5f, -0.75f), 0, 1, 0, 1, 0);
    assert_rgba(pixel_at(-0.5f, 0.5f), 0, 1, 0, 1, 0);
}

TEST(passes_are_timed_only_on_request) {
    draw();
    assert_true(pc_frame_get_stats(stage.engine).passes[0].seconds == 0);
    pc_frame_time_passes(stage.engine, true);
    draw();
    pc_frame_time_passes(stage.engine, false);
    assert_true(pc_frame_get_stats(stage.engine).passes[0].seconds > 0);
}

// A device that has passed no point but those that were submitted before the last wait.
static uint64_t submitted, waited_for;
static void slow_submit(void *self __attribute__((unused)), uint64_t point) { submitted = point; }
static uint64_t slow_completed(void *self __attribute__((unused))) { return waited_for; }
static bool slow_finish(void *self __attribute__((unused)), pc_error *err __attribute__((unused))) {
    waited_for = submitted;
    return true;
}

static pc_device_texture *borrow_for_a_frame(pc_target_pool *pool, uint32_t side) {
    pc_device_texture *texture = pc_target_pool_borrow(pool, (pc_target_shape){side, side, PC_FORMAT_RGBA8}, NULL);
    require(texture);
    pc_target_pool_end_frame(pool);
    return texture;
}

TEST(targets_are_reused_only_once_the_device_is_done) {
    pc_backend backend = pc_backend_cpu();
    struct pc_backend_functions slow = *backend.functions;
    slow.submit = slow_submit;
    slow.completed = slow_completed;
    slow.finish = slow_finish;
    backend.functions = &slow;
    submitted = waited_for = 0;
    pc_target_pool pool = {.allocator = &stage.engine->context.allocator};
    assert_ok(pc_device_create(&stage.engine->context, backend, &pool.device, &err));

    pc_device_texture *first = borrow_for_a_frame(&pool, 8), *second = borrow_for_a_frame(&pool, 8);
    pc_device_texture *third = borrow_for_a_frame(&pool, 8);
    for (uint32_t side = 1; side <= 4; side++) borrow_for_a_frame(&pool, side); // Other views do not count.
    borrow_for_a_frame(&pool, 1);
    assert_true(first != second && second != third && third != first);
    assert_int_equal(waited_for, 0);
    assert_ptr_equal(borrow_for_a_frame(&pool, 8), first); // Too far ahead: it waits and does not grow.
    assert_int_equal(waited_for, 8);

    for (int frame = 0; frame < 300; frame++) borrow_for_a_frame(&pool, 4);
    for (size_t i = 0; i < pool.targets.count; i++) assert_int_equal(pool.targets.items[i].shape.width, 4);
    pc_target_pool_release(&pool);
    pc_device_destroy(pool.device);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(passes_that_nobody_reads_are_dropped),
        STAGE_TEST(a_read_of_what_nothing_writes_names_both),
        STAGE_TEST(misuse_fails_and_ends_the_frame),
        STAGE_TEST(quads_are_placed_and_blended),
        STAGE_TEST(a_view_can_be_inset_upright_in_another_picture),
        STAGE_TEST(passes_are_timed_only_on_request),
        STAGE_TEST(targets_are_reused_only_once_the_device_is_done),
    };
    return run_on_stage(tests);
}
