// Devices and resources over time: order, progress, memory, threads, and rebuilding.
#include "reference.h"

#include <pthread.h>

enum { SIDE = 8 };

static const pc_rect whole = {0, 0, SIDE, SIDE};

static void cover_with(vertex triangle[3], pc_vec4 color) {
    triangle[0] = (vertex){{-1, -1, 0, 1}, color};
    triangle[1] = (vertex){{3, -1, 0, 1}, color};
    triangle[2] = (vertex){{-1, 3, 0, 1}, color};
}

static void draw_buffer(pc_device_texture *target, pc_device_pipeline *pipeline, pc_device_buffer *buffer) {
    begin_cleared(target, NULL);
    issue(mesh_draw(pipeline, buffer, 3));
    end_pass();
}

TEST(test_the_device_offers_at_least_what_webgl2_does) {
    const pc_device_caps *caps = pc_device_capabilities(device);
    assert_true(strncmp(caps->name, "cpu (", 5) == 0 || strncmp(caps->name, "gl (", 4) == 0);
    assert_true(caps->max_texture_side >= 2048 && caps->max_array_layers >= 256);
    assert_in_range(caps->max_anisotropy, 1, 16);
    pc_device_texture *wide = make_target(PC_FORMAT_R8, caps->max_texture_side, 2);
    pc_device_pipeline *pipeline = make_pipeline(painting(COLOR));
    int last = (int)caps->max_texture_side - 1;
    begin_cleared(wide, NULL);
    draw_rect(pipeline, (pc_rect){1, 0, last - 1, 2}, 0.5f, RED);
    end_pass();
    picture p = read_picture(wide);
    FOR_PIXELS(p, x, y) assert_pixel(p, x, y, ((pc_vec4){x > 0 && x < last, 0, 0, 1}), 0);
}

// Nothing is read until all the passes are given, and the buffer is gone by then.
TEST(test_a_buffer_write_is_seen_by_later_passes_only) {
    enum { PASSES = 12 };
    pc_device_pipeline *pipeline = make_pipeline(painting(FLAT_COLOR));
    pc_device_texture *targets[PASSES];
    pc_device_buffer *buffer = NULL;
    vertex triangle[3];
    assert_ok(
        pc_device_create_buffer(device, &(pc_buffer_desc){.size = sizeof triangle, .dynamic = true}, &buffer, &err));
    for (int i = 0; i < PASSES; i++) {
        cover_with(triangle, grey((float)i + 1));
        size_t skipped = i % 3 ? 2 : 0;
        assert_ok(pc_device_write_buffer(device, buffer, skipped * sizeof(vertex), triangle + skipped,
                                         (3 - skipped) * sizeof(vertex), &err));
        draw_buffer(targets[i] = make_target(PC_FORMAT_RGBA16F, SIDE, SIDE), pipeline, buffer);
    }
    pc_device_destroy_buffer(device, buffer);
    pc_device_destroy_pipeline(device, pipeline);
    for (int i = 0; i < PASSES; i++) assert_pixel(read_picture(targets[i]), 3, 3, grey((float)i + 1), 0);
}

// The uniforms come to several megabytes, so that a back end which streams them must use its memory again.
TEST(test_uniforms_and_texture_writes_keep_their_order) {
    enum { PASSES = 40, PADDING = 12 };
    pc_device_texture *source = make_target(PC_FORMAT_RGBA32F, 2, 1),
                      *target = make_target(PC_FORMAT_RGBA32F, PASSES, 1);
    pc_draw draw = {.pipeline = make_pipeline((pc_pipeline_desc){.shader = &pc_lookup_shader}),
                    .count = 3,
                    .instance_count = 1,
                    .textures = {{.texture = source}},
                    .has_scissor = true};
    const void *padding = scratch(PC_MAX_UNIFORM_BLOCK_SIZE, 1);
    for (int i = 0; i < PASSES; i++) {
        const pc_vec4 texels[2] = {grey((float)i), grey((float)-i)};
        assert_ok(pc_device_write_texture(device, (pc_surface){.texture = source}, NULL, texels, &err));
        begin_pass((pc_device_pass){.color_count = 1, .colors = {{.surface = {.texture = target}}}});
        for (int j = 0; j < PADDING * (i % 5); j++) pc_device_push_uniforms(device, padding, PC_MAX_UNIFORM_BLOCK_SIZE);
        pc_probe_block probe = {.origin = grey(i % 3 ? 0.25f : 0.75f)};
        draw.uniforms[PC_LOOKUP_BLOCK_PROBE] = pc_device_push_uniforms(device, &probe, sizeof probe);
        draw.scissor = (pc_rect){i, 0, 1, 1};
        issue(draw);
        end_pass();
    }
    picture p = read_picture(target);
    FOR_PIXELS(p, x, y) assert_pixel(p, x, y, grey((float)(x % 3 ? x : -x)), 0);
}

TEST(test_points_of_progress_and_read_backs_complete_in_order) {
    enum { FRAMES = 20 };
    pc_device_texture *target = make_target(PC_FORMAT_R32F, SIDE, SIDE);
    pc_device_pipeline *pipeline = make_pipeline(painting(FLAT_COLOR));
    pc_device_readback *readbacks[FRAMES];
    assert_int_equal(pc_device_completed(device), 0);
    for (uint64_t frame = 0, completed = 0; frame < FRAMES; frame++) {
        begin_cleared(target, NULL);
        draw_rect(pipeline, whole, 0.5f, grey((float)frame));
        end_pass();
        assert_ok(pc_device_create_readback(device, &readbacks[frame], &err));
        assert_ok(pc_device_request_read(device, readbacks[frame], (pc_surface){.texture = target},
                                         &(pc_rect){2, 3, 1, 1}, &err));
        assert_int_equal(pc_device_submit(device), frame + 1);
        uint64_t reached = pc_device_completed(device);
        assert_in_range(reached, completed, frame + 1);
        completed = reached;
    }
    assert_ok(pc_device_finish(device, &err));
    assert_int_equal(pc_device_completed(device), FRAMES);
    for (int frame = 0; frame < FRAMES; frame++) {
        float value = -1;
        assert_true(pc_device_read_is_ready(device, readbacks[frame]));
        assert_ok(pc_device_collect_read(device, readbacks[frame], &value, sizeof value, &err));
        assert_near(value, frame, 0);
    }
}

// ---- A small job that makes one of everything, and reports failure instead of ending the test

typedef struct job {
    pc_device *device;
    pc_device_buffer *buffer;
    pc_device_texture *color, *depth;
    pc_device_pipeline *pipeline;
    pc_device_readback *readback;
    bool ok;
} job;

static bool start_job(job *j, pc_backend backend, pc_error *err) {
    pc_device_texture_desc color = {PC_TEXTURE_2D, PC_FORMAT_RGBA8, 100, 100, 1, 1}, depth = color;
    depth.format = PC_FORMAT_DEPTH;
    pc_pipeline_desc pipeline = painting(FLAT_COLOR);
    *j = (job){0};
    return pc_device_create(context, backend, &j->device, err)
           && pc_device_create_buffer(j->device, &(pc_buffer_desc){.size = 3 * sizeof(vertex)}, &j->buffer, err)
           && pc_device_create_texture(j->device, &color, &j->color, err)
           && pc_device_create_texture(j->device, &depth, &j->depth, err)
           && pc_device_create_pipeline(j->device, &pipeline, &j->pipeline, err)
           && pc_device_create_readback(j->device, &j->readback, err);
}

static bool draw_job(job *j, uint8_t level, pc_error *err) {
    enum { DRAWS = 50 };
    vertex triangle[3];
    cover_with(triangle, grey((float)level / 255));
    if (!pc_device_write_buffer(j->device, j->buffer, 0, triangle, sizeof triangle, err)
        || !pc_device_write_texture(j->device, (pc_surface){.texture = j->color}, &(pc_rect){0, 0, 1, 1}, triangle,
                                    err))
        return false;
    pc_device_begin_pass(j->device,
                         &(pc_device_pass){.color_count = 1,
                                           .colors = {{.surface = {.texture = j->color}}},
                                           .depth = {.surface = {.texture = j->depth}, .load = PC_LOAD_CLEAR}});
    for (int i = 0; i < DRAWS; i++) {
        pc_place_block place = {.scale = WHITE, .tint = WHITE};
        pc_device_draw(j->device, &(pc_draw){.pipeline = j->pipeline,
                                             .vertices = {{.buffer = j->buffer}},
                                             .count = 3,
                                             .instance_count = 1,
                                             .uniforms = {pc_device_push_uniforms(j->device, &place, sizeof place)}});
    }
    return pc_device_end_pass(j->device, err);
}

static bool job_shows(job *j, uint8_t level, pc_error *err) {
    uint8_t pixel[4] = {0};
    return pc_device_request_read(j->device, j->readback, (pc_surface){.texture = j->color}, &(pc_rect){70, 70, 1, 1},
                                  err)
           && pc_device_collect_read(j->device, j->readback, pixel, sizeof pixel, err)
           && (pixel[1] == level || pc_fail(err, PC_ERROR_DEVICE, "the job drew %u, not %u", pixel[1], level));
}

TEST(test_a_steady_frame_allocates_nothing) {
    enum { WARM_UP = 3, FRAMES = 10 };
    job j;
    assert_ok(start_job(&j, tested_backend, &err));
    long requests = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        if (frame == WARM_UP) requests = heap.requests;
        assert_ok(draw_job(&j, frame, &err) && job_shows(&j, frame, &err));
        pc_device_submit(j.device);
    }
    assert_int_equal(heap.requests, requests);
    pc_device_destroy(j.device);
}

TEST(test_any_allocation_may_fail) {
    long blocks = heap.live_blocks;
    for (long refused = 1;; refused++) {
        heap.refused_request = heap.requests + refused;
        job j;
        pc_error failure = {0};
        bool ok = start_job(&j, pc_backend_with(tested_backend, PC_KEEP_COPIES), &failure) && draw_job(&j, 9, &failure)
                  && pc_device_rebuild(j.device, &failure) && draw_job(&j, 9, &failure) && job_shows(&j, 9, &failure);
        pc_device_destroy(j.device);
        assert_int_equal(heap.live_blocks, blocks);
        if (!ok) check_error(&failure, PC_ERROR_MEMORY, "out of memory", __FILE__, __LINE__);
        if (heap.requests < heap.refused_request) break;
    }
}

TEST(test_devices_take_turns_on_one_thread) {
    job a, b;
    assert_ok(start_job(&a, tested_backend, &err));
    assert_ok(start_job(&b, tested_backend, &err));
    assert_ok(draw_job(&a, 10, &err) && draw_job(&b, 20, &err) && job_shows(&a, 10, &err) && draw_job(&a, 30, &err));
    pc_device_destroy(a.device);
    assert_ok(job_shows(&b, 20, &err));
    pc_device_destroy(b.device);
}

static void *continue_job(void *argument) {
    job *j = argument;
    j->ok = job_shows(j, 10, NULL) && draw_job(j, 20, NULL) && pc_device_submit(j->device);
    return NULL;
}

TEST(test_a_device_can_pass_between_threads) {
    job j;
    pthread_t thread;
    assert_ok(start_job(&j, tested_backend, &err) && draw_job(&j, 10, &err));
    pc_device_submit(j.device);
    require(pthread_create(&thread, NULL, continue_job, &j) == 0 && pthread_join(thread, NULL) == 0);
    assert_true(j.ok);
    assert_ok(job_shows(&j, 20, &err));
    pc_device_destroy(j.device);
}

TEST(test_a_rebuilt_device_has_all_that_was_written) {
    assert_fails(pc_device_rebuild(device, &err), PC_ERROR_ARGUMENT, "keeps no copies");
    reopen_device_with(PC_KEEP_COPIES);
    texture_model model =
        make_random_texture((pc_device_texture_desc){PC_TEXTURE_CUBE, PC_FORMAT_RGBA8, 4, 4, 6, 3}, 1);
    assert_ok(pc_device_write_texture(device, (pc_surface){model.texture, 4, 1}, &(pc_rect){1, 1, 1, 1}, "\0\0\xff\xff",
                                      &err));
    model.images[1][4].pixels[3] = BLUE;
    vertex triangle[3];
    cover_with(triangle, RED);
    pc_device_buffer *buffer = make_vertices(triangle, sizeof triangle);
    assert_ok(pc_device_write_buffer(device, buffer, sizeof triangle - sizeof(pc_vec4), &GREEN, sizeof(pc_vec4), &err));
    pc_device_texture *target = make_target(PC_FORMAT_RGBA8, SIDE, SIDE);
    pc_device_pipeline *pipeline = make_pipeline(painting(FLAT_COLOR));

    for (uint32_t epoch = 0; epoch < 3; epoch++) {
        assert_int_equal(pc_device_epoch(device), epoch);
        draw_buffer(target, pipeline, buffer);
        assert_pixel(read_picture(target), 1, 1, GREEN, 0);
        for (uint32_t i = 0; i < 6 * 3; i++) {
            picture p = read_surface((pc_surface){model.texture, i % 6, i / 6});
            FOR_PIXELS(p, x, y) assert_pixel(p, x, y, pixel_at(model.images[i / 6][i % 6], x, y), 0);
        }
        uint64_t point = pc_device_submit(device);
        assert_ok(pc_device_rebuild(device, &err));
        assert_int_equal(pc_device_completed(device), point);
    }
}

TEST(test_a_failed_rebuild_can_be_tried_again) {
    job j;
    assert_ok(start_job(&j, pc_backend_with(tested_backend, PC_KEEP_COPIES), &err));
    for (long refused = 1; refused < 8; refused += 2) {
        heap.refused_request = heap.requests + refused;
        if (pc_device_rebuild(j.device, NULL)) {
            require(refused > 1); // Or nothing has failed.
            break;
        }
        assert_fails(draw_job(&j, 1, &err), PC_ERROR_DEVICE, "the device is lost");
    }
    heap.refused_request = 0;
    assert_ok(pc_device_rebuild(j.device, &err) && draw_job(&j, 5, &err) && job_shows(&j, 5, &err));
    pc_device_destroy(j.device);
}

int run_lifetime_tests(void) {
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(test_the_device_offers_at_least_what_webgl2_does),
        DEVICE_TEST(test_a_buffer_write_is_seen_by_later_passes_only),
        DEVICE_TEST(test_uniforms_and_texture_writes_keep_their_order),
        DEVICE_TEST(test_points_of_progress_and_read_backs_complete_in_order),
        DEVICE_TEST(test_a_steady_frame_allocates_nothing),
        DEVICE_TEST(test_any_allocation_may_fail),
        DEVICE_TEST(test_devices_take_turns_on_one_thread),
        DEVICE_TEST(test_a_device_can_pass_between_threads),
        DEVICE_TEST(test_a_rebuilt_device_has_all_that_was_written),
        DEVICE_TEST(test_a_failed_rebuild_can_be_tried_again),
    };
    return cmocka_run_group_tests_name("lifetime", tests, NULL, NULL);
}
