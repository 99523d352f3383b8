// What posing costs in device writes and in memory, on a device with WebGL2's least limits and, on gl, its GLSL.
#include "figures.h"

#include "device/backend.h"
#include "device/gl/gl.h"
#include "render/renderer.h"

#include "mesh_shader.h"

static const struct pc_backend_functions *real;
static struct pc_backend_functions counting;
static long vectors_written, buffers_written, morphing_pipelines;

static bool count_texture(void *self, pc_surface surface, pc_rect rect, const void *data, pc_error *err) {
    vectors_written += (long)rect.width * rect.height;
    return real->write_texture(self, surface, rect, data, err);
}

static bool count_buffer(void *self, pc_device_buffer *buffer, size_t offset, const void *data, size_t size,
                         pc_error *err) {
    buffers_written++;
    return real->write_buffer(self, buffer, offset, data, size, err);
}

static bool count_new_buffer(void *self, pc_device_buffer *buffer, pc_error *err) {
    buffers_written++;
    return real->create_buffer(self, buffer, err);
}

static bool count_pipeline(void *self, pc_device_pipeline *pipeline, pc_error *err) {
    morphing_pipelines += pipeline->desc.constants[PC_MESH_CONSTANT_IS_MORPHED] != 0;
    return real->create_pipeline(self, pipeline, err);
}

// An engine of the stage's kind, for this test alone.
static pc_engine *shared_engine;

static int set_up(void **state) {
    real = stage.backend.functions;
    counting = *real;
    counting.write_texture = count_texture;
    counting.write_buffer = count_buffer;
    counting.create_buffer = count_new_buffer;
    counting.create_pipeline = count_pipeline;
    morphing_pipelines = 0;
    pc_engine_desc desc = pc_engine_defaults();
    desc.backend = pc_backend_with(stage.backend, PC_WITHOUT_LARGE_TEXTURES | PC_WITHOUT_FLOAT_FILTERING);
    if (real == pc_backend_gl().functions) desc.backend = pc_backend_with(desc.backend, PC_GL_ES_ONLY);
    desc.backend.functions = &counting;
    desc.threads = 2;
    desc.allocator = test_allocator(&stage.heap);
    shared_engine = stage.engine;
    assert_ok(pc_engine_create(&desc, &stage.engine, &err));
    return stage_set_up(state);
}

static int tear_down(void **state) {
    (void)state;
    pc_engine_destroy(stage.engine);
    stage.engine = shared_engine;
    return 0;
}

static long vectors_for_a_frame(void) {
    vectors_written = buffers_written = 0;
    draw();
    assert_int_equal(buffers_written, 0);
    return vectors_written;
}

TEST(a_skin_is_uploaded_once_for_all_its_nodes_when_it_has_moved_and_is_seen) {
    enum { FIGURES = 100, VECTORS = 3 };
    pc_node joints[FIGURES];
    for (int i = 0; i < FIGURES; i++) joints[i] = add_joint((pc_node){0}, (pc_vec3){i < 60 ? 0 : 50, 0, 0});
    pc_node first = add_skinned_square(joints[0]);
    buffers_written = 0;
    for (int i = 0; i < 2 * FIGURES; i++) give_skin(add_twin(first), &joints[i / 2], 1);
    assert_int_equal(buffers_written, 0);
    assert_int_equal(vectors_for_a_frame(), 60 * VECTORS);
    assert_int_equal(vectors_for_a_frame(), 0);
    place(joints[7], ZERO, (pc_vec3){2, 2, 2});
    place(joints[70], (pc_vec3){50, 0, 0}, (pc_vec3){2, 2, 2});
    assert_int_equal(vectors_for_a_frame(), VECTORS);
    stage.view.position.x = stage.view.target.x = 50;
    assert_int_equal(vectors_for_a_frame(), 40 * VECTORS);
}

TEST(only_weights_that_changed_and_are_not_zero_are_uploaded) {
    enum { TARGETS = 52, INSTANCES = 200 };
    pc_morph_target targets[TARGETS] = {0};
    pc_node node = add_morphing_square(targets, TARGETS);
    static pc_mat4 matrices[INSTANCES];
    static float weights[INSTANCES][TARGETS];
    for (int i = 0; i < INSTANCES; i++) matrices[i] = pc_mat4_identity();
    assert_ok(pc_node_set_instances(stage.engine, node, matrices, INSTANCES, &err));
    assert_int_equal(vectors_for_a_frame(), 0);
    assert_null(stage.engine->renderer->poses.texture);
    assert_int_equal(morphing_pipelines, 0);

    assert_ok(pc_node_set_weight(stage.engine, node, 30, 1, &err));
    assert_int_equal(vectors_for_a_frame(), 1);
    require(morphing_pipelines > 0);
    for (int i = 0; i < INSTANCES; i++) weights[i][i % TARGETS] = weights[i][(i + 9) % TARGETS] = 0.5f;
    const long expected[] = {2L * INSTANCES, 0, 2};
    for (int frame = 0; frame < 3; frame++) {
        if (frame == 2) weights[20][20] = 0.25f;
        assert_ok(pc_node_set_instance_weights(stage.engine, node, 0, INSTANCES, (const float *)weights, &err));
        assert_ok(pc_node_set_instances(stage.engine, node, matrices, INSTANCES, &err));
        assert_int_equal(vectors_for_a_frame(), expected[frame]);
    }
}

// The last target of this mesh lies in the texture's second layer.
TEST(targets_may_fill_more_than_a_layer) {
    enum { VERTICES = 30000, TARGETS = 20 };
    static pc_vec3 positions[VERTICES], shifts[VERTICES];
    pc_mesh_desc mesh = square_desc();
    uint32_t indices[6];
    for (int i = 0; i < 6; i++) {
        indices[i] = VERTICES - 1 - mesh.indices[i] * 3001;
        positions[indices[i]] = mesh.positions[mesh.indices[i]];
        shifts[indices[i]] = (pc_vec3){1, 0.5f, 0};
    }
    const pc_morph_target targets[TARGETS] = {[TARGETS - 1] = {.positions = shifts, .rest_weight = 1}};
    mesh = (pc_mesh_desc){PC_STAMP,           PC_TOPOLOGY_TRIANGLES,   VERTICES,          positions, .index_count = 6,
                          .indices = indices, .target_count = TARGETS, .targets = targets};
    add_mesh(mesh, unlit(1, 1, 1));
    assert_covers(0, -0.5f, 1, 1);
}

TEST(equal_vertices_are_posed_once) {
    pc_mesh_desc mesh = square_desc();
    pc_vec3 positions[6], shifts[6] = {{0}};
    for (int i = 0; i < 6; i++) positions[i] = mesh.positions[mesh.indices[i]];
    shifts[4].z = 1; // It stands where vertex 2 does, but parts from it.
    mesh = (pc_mesh_desc){PC_STAMP,  PC_TOPOLOGY_TRIANGLES, 6,
                          positions, .target_count = 1,     .targets = &(pc_morph_target){.positions = shifts}};
    pc_mesh made;
    assert_ok(pc_mesh_create(stage.engine, &mesh, &made, &err));
    const uint32_t expected[] = {0, 1, 2, 0, 4, 5};
    assert_memory_equal(pc_mesh_find(stage.engine, made, NULL)->corners.items, expected, sizeof expected);
}

TEST(poses_outlast_the_turnover_of_others_and_a_steady_frame_allocates_nothing) {
    pc_node joints[200];
    for (size_t i = 0; i < PC_COUNT_OF(joints); i++) joints[i] = add_joint((pc_node){0}, (pc_vec3){0, 0.5f, 0});
    pc_node lasting = add_skinned_square(joints[199]);
    for (uint32_t round = 0; round < 20; round++) {
        pc_node passing = add_twin(lasting);
        give_skin(passing, joints, 10 * round + 1);
        assert_covers(-1, -0.5f, 1, 1);
        pc_node_destroy(stage.engine, passing);
    }
    require(stage.engine->renderer->poses.epoch > 2);
    assert_int_equal(stage.engine->renderer->poses.copy.count, PC_LIST_WIDTH);

    pc_node face = add_morphing_square((pc_morph_target[2]){0}, 2);
    long requests = 0;
    for (int frame = 1; frame < 12; frame++) {
        place(joints[199], (pc_vec3){0.01f * frame, 0, 0}, ONE);
        assert_ok(pc_node_set_weights(stage.engine, face, (float[]){frame, frame >= 8}, 2, &err));
        draw();
        if (frame == 5) requests = stage.heap.requests;
    }
    assert_int_equal(stage.heap.requests, requests);
}

static bool build_and_draw(pc_scene *scene, pc_error *err) {
    pc_engine *engine = stage.engine;
    pc_mesh_desc mesh = square_desc();
    mesh.vertex_count = 3;
    mesh.indices = NULL;
    mesh.index_count = 0;
    mesh.influence_sets = mesh.target_count = 1;
    mesh.influences = all_following(0);
    mesh.targets = &(pc_morph_target){"up", .positions = all_shifted(ONE)};
    pc_node_desc desc = pc_node_defaults();
    pc_node joint, node;
    const pc_mat4 instance = pc_mat4_identity();
    return pc_scene_create(engine, scene, err) && pc_node_create(engine, *scene, &desc, &joint, err)
           && pc_mesh_create(engine, &mesh, &desc.mesh, err) && pc_node_create(engine, *scene, &desc, &node, err)
           && pc_node_set_skin(engine, node, &(pc_skin_desc){PC_STAMP, 1, &joint, NULL}, err)
           && pc_node_set_instances(engine, node, &instance, 1, err)
           && pc_node_set_instance_weights(engine, node, 0, 1, &(float){0.5f}, err)
           && pc_scene_draw(engine, *scene, &stage.view, stage.target, err);
}

TEST(any_allocation_may_fail) {
    draw();
    for (long skipped = 1;; skipped++) {
        pc_scene scene = {0};
        pc_error error = {0};
        stage.heap.refused_request = stage.heap.requests + skipped;
        bool ok = build_and_draw(&scene, &error), was_refused = stage.heap.requests >= stage.heap.refused_request;
        stage.heap.refused_request = 0;
        if (!ok) assert_int_equal(error.code, PC_ERROR_MEMORY);
        if (scene.generation) assert_ok(pc_scene_draw(stage.engine, scene, &stage.view, stage.target, &err));
        pc_scene_destroy(stage.engine, scene);
        if (!was_refused) break;
    }
}

#define COUNTED_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        COUNTED_TEST(a_skin_is_uploaded_once_for_all_its_nodes_when_it_has_moved_and_is_seen),
        COUNTED_TEST(only_weights_that_changed_and_are_not_zero_are_uploaded),
        COUNTED_TEST(targets_may_fill_more_than_a_layer),
        COUNTED_TEST(equal_vertices_are_posed_once),
        COUNTED_TEST(poses_outlast_the_turnover_of_others_and_a_steady_frame_allocates_nothing),
        COUNTED_TEST(any_allocation_may_fail),
    };
    return run_on_stage(tests);
}
