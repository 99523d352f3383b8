// What only the gl back end has: objects in a driver, caches of them, and the choice of an API.
#include "reference.h"

#include "device/gl/gl.h"

static pc_gl_census take_census(void) {
    pc_gl_census census;
    assert_ok(pc_gl_count_objects(device, &census, &err));
    return census;
}

static void use_and_destroy_one_of_everything(const pc_gl_census *before) {
    pc_device_texture *color = make_target(PC_FORMAT_RGBA8, 8, 8), *depth = make_target(PC_FORMAT_DEPTH, 8, 8);
    pc_device_buffer *vertices = make_vertices(NULL, 3 * sizeof(vertex)), *indices = make_indices(NULL, 12);
    pc_pipeline_desc culling = painting(COLOR);
    culling.cull = PC_CULL_BACK;
    pc_device_pipeline *pipelines[] = {make_pipeline(painting(COLOR)), make_pipeline(culling),
                                       make_pipeline(painting(FACING))};
    begin_cleared(color, depth);
    for (int i = 0; i < 6; i++) {
        pc_draw draw = mesh_draw(pipelines[i % 3], vertices, 3);
        draw.indices = indices;
        issue(draw);
    }
    end_pass();
    read_picture(color);

    pc_gl_census during = take_census();
    assert_int_equal(during.buffers, before->buffers + 2);
    assert_int_equal(during.textures, before->textures + 2);
    assert_int_equal(during.programs, 2); // Two of the pipelines share one.
    assert_int_equal(during.vertex_arrays, 3);
    assert_int_equal(during.framebuffers, 2); // For drawing, and for reading.

    pc_device_destroy_buffer(device, vertices);
    pc_device_destroy_buffer(device, indices);
    pc_device_destroy_texture(device, color);
    pc_device_destroy_texture(device, depth);
    assert_int_equal(take_census().vertex_arrays, 0);
    for (int i = 0; i < 3; i++) pc_device_destroy_pipeline(device, pipelines[i]);
}

TEST(test_no_object_is_left_in_the_driver) {
    for (int es = 0; es < 2; es++) {
        reopen_device_with(es ? PC_GL_ES_ONLY : PC_GL_CORE_ONLY);
        assert_int_equal(strstr(pc_device_capabilities(device)->name, "OpenGL ES") != NULL, es);
        pc_gl_census before = take_census();
        for (int round = 0; round < 4; round++) {
            use_and_destroy_one_of_everything(&before);
            pc_gl_census after = take_census();
            assert_memory_equal(&after, &before, sizeof before);
        }
    }
}

// Vertex arrays are made only by drawing, so none are left unless the old context is.
TEST(test_a_rebuild_makes_a_new_context) {
    reopen_device_with(PC_KEEP_COPIES);
    run_lookup(LOOKUP_PLAIN, 0, (pc_texture_binding){0}, (pc_probe_block){.lod = 0});
    pc_gl_census before = take_census();
    assert_int_equal(before.vertex_arrays, 1);
    assert_ok(pc_device_rebuild(device, &err));
    pc_gl_census after = take_census();
    before.vertex_arrays = before.framebuffers = 0;
    assert_memory_equal(&after, &before, sizeof before);
}

TEST(test_more_meshes_than_the_cache_holds_are_drawn_right) {
    enum { SIDE = 80, MESHES = SIDE * SIDE };
    pc_pipeline_desc desc = painting(FLAT_COLOR);
    desc.topology = PC_TOPOLOGY_POINTS;
    pc_device_pipeline *pipeline = make_pipeline(desc);
    pc_device_texture *target = make_target(PC_FORMAT_RGBA32F, SIDE, SIDE);
    static pc_device_buffer *buffers[MESHES];
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            vertex point = {{(2 * x + 1.0f) / SIDE - 1, (2 * y + 1.0f) / SIDE - 1, 0, 1}, {x, y, 0, 1}};
            buffers[y * SIDE + x] = make_vertices(&point, sizeof point);
        }
    for (int frame = 0; frame < 2; frame++) {
        begin_cleared(target, NULL);
        for (int i = 0; i < MESHES; i++) issue(mesh_draw(pipeline, buffers[i], 1));
        end_pass();
        picture p = read_picture(target);
        FOR_PIXELS(p, x, y) assert_pixel(p, x, y, ((pc_vec4){x, y, 0, 1}), 0);
    }
    assert_in_range(take_census().vertex_arrays, 1, MESHES - 1);
    pc_device_destroy_pipeline(device, pipeline);
    assert_int_equal(take_census().vertex_arrays, 0);
}

TEST(test_bare_es_has_no_float_targets) {
    reopen_device_with(PC_GL_ES_ONLY | PC_GL_NO_EXTENSIONS);
    const pc_device_caps *caps = pc_device_capabilities(device);
    assert_false(caps->half_targets || caps->float_targets || caps->float_blending || caps->float_filtering);
    assert_int_equal(caps->max_anisotropy, 1);
}

TEST(test_a_shader_that_the_driver_refuses_is_explained) {
    pc_shader broken = pc_paint_shader;
    broken.glsl_330.fragment = "#version 330\nvoid main() { undeclared = 1; }\n";
    broken.glsl_es_300.fragment = "#version 300 es\nvoid main() { undeclared = 1; }\n";
    pc_gl_census before = take_census();
    pc_pipeline_desc desc = desc_for(&broken);
    pc_device_pipeline *pipeline = NULL;
    assert_fails(pc_device_create_pipeline(device, &desc, &pipeline, &err), PC_ERROR_DEVICE,
                 "shader 'paint': OpenGL cannot compile the fragment stage");
    pc_gl_census after = take_census();
    assert_memory_equal(&after, &before, sizeof before);
}

TEST(test_auto_passes_over_a_software_driver) {
    bool software = strstr(pc_device_capabilities(device)->name, "llvmpipe");
    close_device();
    open_device(pc_backend_auto(), 1);
    const char *name = pc_device_capabilities(device)->name;
    assert_null(strstr(name, "llvmpipe"));
    if (software) assert_non_null(strstr(name, "cpu ("));
}

int main(void) {
    if (!gl_is_present()) return SKIPPED;
    tested_backend = pc_backend_gl();
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(test_no_object_is_left_in_the_driver),
        DEVICE_TEST(test_a_rebuild_makes_a_new_context),
        DEVICE_TEST(test_more_meshes_than_the_cache_holds_are_drawn_right),
        DEVICE_TEST(test_bare_es_has_no_float_targets),
        DEVICE_TEST(test_a_shader_that_the_driver_refuses_is_explained),
        DEVICE_TEST(test_auto_passes_over_a_software_driver),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
