// Shapes against the formulas for their areas and volumes.
#include "support/check.h"

#include "geometry/key_set.h"
#include "geometry/shape.h"

#include <string.h>

static test_heap heap;
static pc_allocator allocator;

static pc_geometry build(pc_shape shape) {
    pc_geometry geometry;
    assert_ok(pc_shape_build(&allocator, &shape, &geometry, &err));
    return geometry;
}

// Each edge must be crossed as often one way as the other, by positions that are exactly equal.
static bool is_watertight(const pc_geometry *geometry) {
    pc_key_set edges = {.allocator = &allocator, .key_words = 6};
    uint32_t forward_count = 0, number;
    for (int backwards = 0; backwards < 2; backwards++) {
        forward_count = edges.count;
        for (uint32_t i = 0; i < geometry->index_count; i++) {
            pc_vec3 ends[2];
            ends[backwards] = pc_vec3_add(geometry->positions[geometry->indices[i]], (pc_vec3){0}); // No -0.
            ends[!backwards] =
                pc_vec3_add(geometry->positions[geometry->indices[i - i % 3 + (i + 1) % 3]], (pc_vec3){0});
            uint32_t key[6];
            assert_ok(pc_key_set_add(&edges, memcpy(key, ends, sizeof key), &number, &err));
        }
    }
    bool closed = edges.count == forward_count && edges.count == geometry->index_count;
    pc_key_set_release(&edges);
    return closed;
}

// The normals must face as the triangle does, and the tangent frame must follow the UVs.
static void check_triangle(const pc_geometry *geometry, const uint32_t *corners, pc_vec3 ab, pc_vec3 ac) {
    pc_vec2 a = geometry->uvs[0][corners[0]], b = geometry->uvs[0][corners[1]], c = geometry->uvs[0][corners[2]];
    float uv_area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
    pc_vec3 along_u =
        pc_vec3_scale(pc_vec3_subtract(pc_vec3_scale(ab, c.y - a.y), pc_vec3_scale(ac, b.y - a.y)), 1 / uv_area);
    require(uv_area < 0); // Not mirrored, given that V runs down.
    for (int i = 0; i < 3; i++) {
        pc_vec3 normal = geometry->normals[corners[i]];
        pc_vec4 t = geometry->tangents[corners[i]];
        pc_vec3 tangent = {t.x, t.y, t.z};
        assert_near(pc_vec3_length(normal), 1, 1e-6);
        assert_near(pc_vec3_dot(normal, tangent), 0, 1e-6);
        require(pc_vec3_dot(normal, pc_vec3_normalize_or(pc_vec3_cross(ab, ac), (pc_vec3){0})) > 0.98f);
        require(t.w == 1 && pc_vec3_dot(tangent, pc_vec3_normalize_or(along_u, (pc_vec3){0})) > 0.98f);
    }
}

// A volume of 0 means an open surface. Polygons of 48 sides fall short of circles by under 1%.
static void expect_measures(pc_shape shape, double expected_area, double expected_volume, pc_vec3 size) {
    pc_geometry geometry = build(shape);
    double area = 0, volume = 0;
    for (const uint32_t *corners = geometry.indices; corners < geometry.indices + geometry.index_count; corners += 3) {
        require(pc_max_u32(corners[0], pc_max_u32(corners[1], corners[2])) < geometry.vertex_count);
        pc_vec3 a = geometry.positions[corners[0]];
        pc_vec3 ab = pc_vec3_subtract(geometry.positions[corners[1]], a);
        pc_vec3 ac = pc_vec3_subtract(geometry.positions[corners[2]], a);
        area += pc_vec3_length(pc_vec3_cross(ab, ac)) / 2;
        volume += pc_vec3_dot(a, pc_vec3_cross(ab, ac)) / 6;
        check_triangle(&geometry, corners, ab, ac);
    }
    assert_near(area, expected_area, 0.01 * expected_area);
    assert_near(volume, expected_volume, 0.01 * expected_volume);
    assert_int_equal(is_watertight(&geometry), expected_volume > 0);
    pc_bounds bounds = pc_geometry_bounds(&geometry);
    assert_near(pc_vec3_length(pc_vec3_subtract(bounds.max, pc_vec3_scale(size, 0.5f))), 0, 0.01);
    assert_near(pc_vec3_length(pc_bounds_center(bounds)), 0, 1e-6);
    pc_geometry_release(&allocator, &geometry);
}

TEST(test_shapes_have_their_areas_and_volumes) {
    expect_measures(pc_shape_box(1, 2, 3), 22, 6, (pc_vec3){1, 2, 3});
    expect_measures(pc_shape_plane(2, 3), 6, 0, (pc_vec3){2, 0, 3});
    expect_measures(pc_shape_disc(2), 4 * M_PI, 0, (pc_vec3){4, 0, 4});
    expect_measures(pc_shape_sphere(2), 16 * M_PI, 32 * M_PI / 3, (pc_vec3){4, 4, 4});
    expect_measures(pc_shape_cylinder(1, 3), 8 * M_PI, 3 * M_PI, (pc_vec3){2, 3, 2});
    expect_measures(pc_shape_cone(3, 4), 24 * M_PI, 12 * M_PI, (pc_vec3){6, 4, 6});
    expect_measures(pc_shape_capsule(1, 5), 10 * M_PI, 13 * M_PI / 3, (pc_vec3){2, 5, 2});
    expect_measures(pc_shape_capsule(1, 2), 4 * M_PI, 4 * M_PI / 3, (pc_vec3){2, 2, 2});
    expect_measures(pc_shape_torus(2, 0.5f), 4 * M_PI * M_PI, M_PI * M_PI, (pc_vec3){5, 1, 5});
    const pc_vec2 washer[] = {{1, -1}, {2, -1}, {2, 1}, {1, 1}, {1, -1}};
    expect_measures(pc_shape_lathe(washer, 5), 18 * M_PI, 6 * M_PI, (pc_vec3){4, 2, 4});
    pc_shape odd = pc_shape_capsule(1, 3);
    odd.rings = 25, odd.segments = 52;
    expect_measures(odd, 6 * M_PI, 7 * M_PI / 3, (pc_vec3){2, 3, 2});
}

static uint32_t rings_of(const pc_vec2 *profile, uint32_t count, float crease_angle) {
    pc_shape shape = pc_shape_lathe(profile, count);
    shape.crease_angle = crease_angle;
    pc_shape_arrays arrays = {0};
    assert_ok(pc_shape_write(&shape, &arrays, &err));
    return arrays.vertex_count / (shape.segments + 1);
}

TEST(test_a_lathe_creases_at_sharp_bends_and_repeated_points) {
    const pc_vec2 bent[] = {{1, 0}, {1, 1}, {2, 2}}, repeated[] = {{1, 0}, {1, 1}, {1, 1}, {2, 2}};
    assert_int_equal(rings_of(bent, 3, 0.8f), 3); // The bend is pi/4.
    assert_int_equal(rings_of(bent, 3, 0.7f), 4);
    assert_int_equal(rings_of(repeated, 4, 3), 4);
}

// Pappus: the area is the profile's length times the way that its middle goes.
TEST(test_a_sweep_makes_part_of_a_turn) {
    pc_shape arch = pc_shape_torus(2, 0.25f);
    arch.sweep = PC_PI / 2;
    pc_geometry geometry = build(arch);
    double area = 0, expected = 2 * PC_PI * 0.25 * 2 * arch.sweep;
    for (const uint32_t *corners = geometry.indices; corners < geometry.indices + geometry.index_count; corners += 3) {
        pc_vec3 ab = pc_vec3_subtract(geometry.positions[corners[1]], geometry.positions[corners[0]]);
        pc_vec3 ac = pc_vec3_subtract(geometry.positions[corners[2]], geometry.positions[corners[0]]);
        area += pc_vec3_length(pc_vec3_cross(ab, ac)) / 2;
        check_triangle(&geometry, corners, ab, ac);
    }
    assert_near(area, expected, 0.01 * expected);
    pc_bounds bounds = pc_geometry_bounds(&geometry);
    assert_near(pc_vec3_length(pc_vec3_subtract(bounds.min, (pc_vec3){-2.25f, -0.25f, -2.25f})), 0, 1e-5);
    assert_near(pc_vec3_length(pc_vec3_subtract(bounds.max, (pc_vec3){0, 0.25f, 0})), 0, 1e-5);
    pc_geometry_release(&allocator, &geometry);
    arch.sweep = 7;
    assert_fails(pc_shape_build(&allocator, &arch, &geometry, &err), PC_ERROR_ARGUMENT, "sweep");
}

TEST(test_writing_into_the_callers_arrays) {
    pc_shape plane = pc_shape_plane(4, 2);
    plane.segments = 2;
    pc_vec3 positions[7] = {[6] = {9, 9, 9}};
    pc_shape_arrays arrays = {.vertex_count = 5, .positions = positions};
    assert_fails(pc_shape_write(&plane, &arrays, &err), PC_ERROR_ARGUMENT, "6 vertices and 12 indices");
    arrays.vertex_count = 7;
    assert_ok(pc_shape_write(&plane, &arrays, &err));
    require(arrays.vertex_count == 6 && arrays.index_count == 12);
    require(positions[5].x == 2 && positions[5].z == -1 && positions[6].x == 9);
}

TEST(test_bad_shapes_and_lack_of_memory) {
    pc_shape coarse = pc_shape_sphere(1);
    coarse.segments = 2;
    const struct {
        pc_shape shape;
        const char *words;
    } cases[] = {{{0}, "not set up"},
                 {pc_shape_sphere(NAN), "radius is nan"},
                 {pc_shape_box(1, 0, 1), "height is 0"},
                 {pc_shape_capsule(1, 1), "capsule height"},
                 {pc_shape_torus(1, 2), "tube_radius"},
                 {pc_shape_lathe((pc_vec2[]){{1, 0}, {-1, 1}}, 2), "point 1"},
                 {pc_shape_lathe((pc_vec2[]){{0, 0}, {0, 1}}, 2), "along the axis"},
                 {coarse, "segments"}};
    pc_geometry geometry;
    for (size_t i = 0; i < PC_COUNT_OF(cases); i++)
        assert_fails(pc_shape_build(&allocator, &cases[i].shape, &geometry, &err), PC_ERROR_ARGUMENT, cases[i].words);
    pc_shape box = pc_shape_box(1, 1, 1);
    for (long request = 1; request <= 5; request++) {
        heap.refused_request = heap.requests + request;
        assert_fails(pc_shape_build(&allocator, &box, &geometry, &err), PC_ERROR_MEMORY, "");
    }
    assert_int_equal(heap.live_blocks, 0);
}

int main(void) {
    allocator = test_allocator(&heap);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_shapes_have_their_areas_and_volumes),
        cmocka_unit_test(test_a_lathe_creases_at_sharp_bends_and_repeated_points),
        cmocka_unit_test(test_a_sweep_makes_part_of_a_turn),
        cmocka_unit_test(test_writing_into_the_callers_arrays),
        cmocka_unit_test(test_bad_shapes_and_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
