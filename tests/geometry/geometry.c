// Generated normals, tangents and triangles.
#include "support/check.h"

#include "base/random.h"
#include "geometry/polygon.h"
#include "geometry/shape.h"
#include "model/document.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static test_heap heap;
static pc_allocator allocator;

static void *copy_of(const void *data, size_t size) {
    void *block = pc_allocate(&allocator, size, 1, NULL);
    require(block);
    return memcpy(block, data, size);
}

// Two quads side by side that share their middle edge, which is raised by `ridge`. The second's U runs backwards.
static pc_geometry roof(float ridge) {
    const pc_vec3 positions[] = {{-1, 0, 0}, {0, 0, ridge}, {1, 0, 0}, {-1, 1, 0}, {0, 1, ridge}, {1, 1, 0}};
    const pc_vec2 uvs[] = {{0, 1}, {1, 1}, {0, 1}, {0, 0}, {1, 0}, {0, 0}};
    const uint32_t indices[] = {0, 1, 4, 0, 4, 3, 1, 2, 5, 1, 5, 4};
    return (pc_geometry){.vertex_count = 6,
                         .index_count = 12,
                         .positions = copy_of(positions, sizeof positions),
                         .uvs = {copy_of(uvs, sizeof uvs)},
                         .indices = copy_of(indices, sizeof indices)};
}

TEST(test_flat_normals_split_only_at_edges) {
    for (int ridge = 0; ridge < 2; ridge++) {
        pc_geometry geometry = roof(ridge);
        assert_ok(pc_geometry_make_flat_normals(&allocator, &geometry, &err));
        assert_int_equal(geometry.vertex_count, ridge ? 8 : 6);
        for (uint32_t i = 0; i < 12; i++) {
            uint32_t vertex = geometry.indices[i];
            assert_near(geometry.normals[vertex].x, (i < 6 ? -M_SQRT1_2 : M_SQRT1_2) * ridge, 1e-6);
            require(geometry.normals[vertex].z > 0.7f && geometry.uvs[0][vertex].y == 1 - geometry.positions[vertex].y);
        }
        pc_geometry_release(&allocator, &geometry);
    }
}

// In glTF the tangent follows rising U, and the bitangent points up the picture: here +Y, on both sides of the mirror.
TEST(test_tangents_split_where_uvs_mirror) {
    pc_geometry geometry = roof(0);
    assert_ok(pc_geometry_make_flat_normals(&allocator, &geometry, &err));
    assert_ok(pc_geometry_make_tangents(&allocator, &geometry, 0, &err));
    assert_int_equal(geometry.vertex_count, 8);
    for (uint32_t i = 0; i < 12; i++) {
        pc_vec4 tangent = geometry.tangents[geometry.indices[i]];
        require(tangent.x == (i < 6 ? 1 : -1) && tangent.w == tangent.x);
    }
    memset(geometry.uvs[0], 0, geometry.vertex_count * sizeof(pc_vec2)); // With no mapping, any tangent will do.
    assert_ok(pc_geometry_make_tangents(&allocator, &geometry, 0, &err));
    for (uint32_t i = 0; i < geometry.vertex_count; i++)
        assert_near(hypotf(geometry.tangents[i].x, geometry.tangents[i].y), 1, 1e-6);
    pc_geometry_release(&allocator, &geometry);
}

typedef struct agreement {
    double corners, same_hand, close;
} agreement;

// Makes the tangents afresh and counts the corners where they are within 5 degrees of the old ones.
static void remake_tangents(pc_geometry *geometry, agreement *sum) {
    pc_vec4 *old = copy_of(geometry->tangents, geometry->vertex_count * sizeof *old);
    uint32_t *old_indices = copy_of(geometry->indices, geometry->index_count * sizeof *old_indices);
    assert_ok(pc_geometry_make_tangents(&allocator, geometry, 0, &err));
    for (uint32_t i = 0; i < geometry->index_count; i++) {
        pc_vec4 a = old[old_indices[i]], b = geometry->tangents[geometry->indices[i]];
        sum->corners++;
        sum->same_hand += a.w == b.w;
        sum->close += a.x * b.x + a.y * b.y + a.z * b.z > cos(5 * M_PI / 180);
    }
    pc_release(&allocator, old);
    pc_release(&allocator, old_indices);
}

TEST(test_tangents_of_a_torus_are_the_exact_ones) {
    pc_shape torus = pc_shape_torus(2, 1);
    pc_geometry geometry;
    agreement sum = {0};
    assert_ok(pc_shape_build(&allocator, &torus, &geometry, &err));
    remake_tangents(&geometry, &sum);
    require(sum.same_hand == sum.corners && sum.close == sum.corners);
    pc_geometry_release(&allocator, &geometry);
}

TEST(test_tangents_agree_with_those_that_models_ship) {
    const char *corpus = getenv("PETRICHOR_CORPUS");
    if (!corpus || !corpus[0]) skip();
    char path[1024];
    snprintf(path, sizeof path, "%s/models/FlightHelmet/FlightHelmet.gltf", corpus);
    pc_context context = {.allocator = allocator};
    pc_document document;
    agreement sum = {0};
    assert_ok(pc_document_load(&context, path, NULL, &document, &err));
    for (size_t i = 0; i < document.primitives.count; i++)
        remake_tangents(&document.primitives.items[i].geometry, &sum);
    pc_document_release(&document);
    assert_near(sum.same_hand / sum.corners, 1, 0.001);
    assert_near(sum.close / sum.corners, 1, 0.05); // The file does not say by which rules its own were made.
}

TEST(test_lack_of_memory_leaves_the_geometry_whole) {
    pc_geometry geometry = roof(1);
    for (int step = 0; step < 2; step++)
        for (long request = 1;; request++) {
            heap.refused_request = heap.requests + request;
            if (step ? pc_geometry_make_tangents(&allocator, &geometry, 0, NULL)
                     : pc_geometry_make_flat_normals(&allocator, &geometry, NULL))
                break;
            require(geometry.vertex_count == (step ? 8 : 6) && !geometry.tangents);
        }
    heap.refused_request = 0;
    pc_geometry_release(&allocator, &geometry);
    assert_int_equal(heap.live_blocks, 0);
}

// Triangles that all face the same way and add up to the polygon's area cover it exactly.
static void expect_covered(const pc_vec3 *points, uint32_t count, double expected_area) {
    uint32_t indices[3 * 64];
    pc_polygon_scratch scratch = {0};
    assert_ok(pc_polygon_triangulate(&allocator, &scratch, points, count, indices, &err));
    pc_release(&allocator, scratch.items);
    double area = 0;
    for (const uint32_t *t = indices; t < indices + 3 * (count - 2); t += 3) {
        pc_vec3 twice =
            pc_vec3_cross(pc_vec3_subtract(points[t[1]], points[t[0]]), pc_vec3_subtract(points[t[2]], points[t[0]]));
        require(pc_vec3_dot(twice, pc_polygon_normal(points, count)) > -1e-5f);
        area += pc_vec3_length(twice) / 2;
    }
    assert_near(area, expected_area, 1e-4 * expected_area);
}

TEST(test_stars_in_any_plane_are_covered_exactly) {
    pc_random random = {8};
    for (int round = 0; round < 300; round++) {
        uint32_t count = 4 + pc_random_below(&random, 60);
        pc_vec3 direction;
        direction.x = pc_random_between(&random, -1, 1);
        direction.y = pc_random_between(&random, -1, 1);
        direction.z = pc_random_between(&random, -1, 1);
        pc_vec3 normal = pc_vec3_normalize_or(direction, (pc_vec3){0, 0, 1});
        pc_vec3 u = pc_vec3_perpendicular(normal), v = pc_vec3_cross(normal, u), points[64];
        float radii[64], step = 2 * PC_PI / count;
        double area = 0;
        for (uint32_t i = 0; i < count; i++) radii[i] = pc_random_between(&random, 0.1f, 2);
        for (uint32_t i = 0; i < count; i++) {
            points[i] =
                pc_vec3_add(pc_vec3_scale(u, radii[i] * cosf(i * step)), pc_vec3_scale(v, radii[i] * sinf(i * step)));
            area += radii[i] * radii[(i + 1) % count] * sinf(step) / 2;
        }
        expect_covered(points, count, area);
    }
}

TEST(test_slits_and_straight_corners) {
    const pc_vec3 frame[] = {{0, 0, 0}, {3, 0, 0}, {3, 3, 0}, {0, 3, 0}, {0, 0, 0},
                             {1, 1, 0}, {1, 2, 0}, {2, 2, 0}, {2, 1, 0}, {1, 1, 0}};
    const pc_vec3 ell[] = {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {2, 1, 0}, {1, 1, 0},
                           {1, 1, 0}, {1, 2, 0}, {0, 2, 0}, {0, 1, 0}};
    for (uint32_t start = 0; start < 10; start++) {
        pc_vec3 turned[10];
        for (uint32_t i = 0; i < 10; i++) turned[i] = frame[(start + i) % 10];
        expect_covered(turned, 10, 8);
        for (uint32_t i = 0; i < 9; i++) turned[i] = ell[(start + i) % 9];
        expect_covered(turned, 9, 3);
    }
}

int main(void) {
    allocator = test_allocator(&heap);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_flat_normals_split_only_at_edges),
        cmocka_unit_test(test_tangents_split_where_uvs_mirror),
        cmocka_unit_test(test_tangents_of_a_torus_are_the_exact_ones),
        cmocka_unit_test(test_tangents_agree_with_those_that_models_ship),
        cmocka_unit_test(test_lack_of_memory_leaves_the_geometry_whole),
        cmocka_unit_test(test_stars_in_any_plane_are_covered_exactly),
        cmocka_unit_test(test_slits_and_straight_corners),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
