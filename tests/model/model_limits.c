// The caller's limits, as the glTF and OBJ readers count against them.
#include "sample.h"

static size_t largest_request;

static void *allocate(void *user, size_t size, size_t alignment) {
    if (size > largest_request) largest_request = size;
    return pc_system_allocator().allocate(user, size, alignment);
}

static bool load_within(const char *path, pc_limits limits, pc_usage *usage, pc_error *err) {
    const pc_context context = {.allocator = {allocate, pc_system_allocator().release, NULL}};
    pc_load_options options = pc_load_defaults();
    options.limits = limits;
    options.usage = usage;
    largest_request = 0;
    pc_document document;
    if (!pc_document_load(&context, path, &options, &document, err)) return false;
    pc_document_release(&document);
    return true;
}

// The model loads with just what it uses, and not with one less of anything.
static void expect_usage(const char *path, uint64_t vertices, uint64_t elements, uint64_t least_bytes) {
    pc_limits exact = pc_load_defaults().limits;
    pc_usage usage = {0};
    assert_ok(load_within(path, exact, &usage, &err));
    assert_int_equal(usage.vertices, vertices);
    assert_int_equal(usage.elements, elements);
    require(usage.decoded_bytes >= least_bytes);
    exact.vertices = vertices, exact.elements = elements, exact.decoded_bytes = usage.decoded_bytes;
    assert_ok(load_within(path, exact, NULL, &err));
    pc_limits less[3] = {exact, exact, exact};
    less[0].vertices--, less[1].elements--, less[2].decoded_bytes--;
    const char *const names[] = {"limit on vertices", "limit on elements", "limit on decoded_bytes"};
    for (int i = 0; i < 3; i++) assert_fails(load_within(path, less[i], NULL, &err), PC_ERROR_LIMIT, names[i]);
}

TEST(test_a_gltf_counts_what_it_holds) {
    add_accessor("'componentType':5126,'count':10000,'type':'VEC3'");
    add_floats("VEC3", 1, 2, 3, 4, 5, 6);
    test_path path = write_sample(
        "'nodes':[{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'SCALE':1}}}}],"
        "'meshes':[{'primitives':[{'mode':0,'attributes':{'POSITION':0}},{'mode':0,'attributes':{'POSITION':1}}]}]");
    // A node, a mesh, two primitives, two instances, and the two parts of each instance.
    expect_usage(path.text, 10002, 10, 10002 * (sizeof(pc_vec3) + sizeof(uint32_t)));
}

// Two flat faces that share an edge have four positions and six vertices.
TEST(test_an_obj_counts_what_it_holds) {
    test_path path = write_text("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\nusemtl a\nf 1 4 2\n");
    // A node with two parts, a mesh with two primitives, and two materials.
    expect_usage(path.text, 6, 8, 6 * (2 * sizeof(pc_vec3)));
}

TEST(test_a_gltf_is_refused_before_the_allocation) {
    enum { SMALL = 100000 };
    add_accessor("'componentType':5126,'count':1000000,'type':'VEC3'");
    test_path path = write_sample(ONE_PRIMITIVE("'mode':0,'attributes':{'POSITION':0}"));
    pc_limits limits[2] = {pc_load_defaults().limits, pc_load_defaults().limits};
    limits[0].decoded_bytes = limits[1].vertices = SMALL;
    for (int i = 0; i < 2; i++) {
        assert_fails(load_within(path.text, limits[i], NULL, &err), PC_ERROR_LIMIT, "meshes[0].primitives[0]");
        assert_in_range(largest_request, 1, SMALL);
    }
}

TEST(test_raising_decoded_bytes_lets_a_small_gltf_unpack_to_more) {
    add_accessor("'componentType':5126,'count':2200000,'type':'VEC3'");
    test_path path = write_sample(ONE_PRIMITIVE("'mode':0,'attributes':{'POSITION':0}"));
    pc_limits limits = pc_load_defaults().limits;
    assert_fails(load_within(path.text, limits, NULL, &err), PC_ERROR_LIMIT, "the limit on decoded_bytes");
    limits.decoded_bytes *= 2;
    assert_ok(load_within(path.text, limits, NULL, &err));
}

TEST(test_an_obj_is_refused_at_the_line_that_passes_the_limit) {
    pc_limits limits = pc_load_defaults().limits;
    limits.vertices = 2;
    test_path path = write_text("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv never read\n");
    assert_fails(load_within(path.text, limits, NULL, &err), PC_ERROR_LIMIT, "line 3");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_gltf_counts_what_it_holds),
        cmocka_unit_test(test_an_obj_counts_what_it_holds),
        cmocka_unit_test(test_a_gltf_is_refused_before_the_allocation),
        cmocka_unit_test(test_raising_decoded_bytes_lets_a_small_gltf_unpack_to_more),
        cmocka_unit_test(test_an_obj_is_refused_at_the_line_that_passes_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
