#include "street.h"

#include "base/random.h"
#include "side/outline.h"

static pc_outline outline_of(pc_element_desc desc) {
    add(desc);
    pc_side_moment moment = capture(1);
    return moment.elements[moment.element_count - 1].outline;
}

static pc_outline through(pc_element_kind kind, const pc_vec2 *points, uint32_t count) {
    pc_element_desc desc = shape(kind, 0, 0, 1, 1);
    desc.points = points;
    desc.point_count = count;
    desc.thickness = 0.2f;
    return outline_of(desc);
}

// Of its triangles, which must all run counter-clockwise.
static double area_of(pc_outline outline) {
    double area = 0;
    for (uint32_t i = 0; i + 2 < outline.count; i++) {
        const uint32_t *corner = &outline.triangles[3 * i];
        pc_vec2 a = outline.points[corner[0]], b = outline.points[corner[1]], c = outline.points[corner[2]];
        double twice = pc_vec2_cross(pc_vec2_subtract(b, a), pc_vec2_subtract(c, a));
        require(twice >= 0);
        area += twice / 2;
    }
    return area;
}

TEST(rectangles_and_tile_maps_hang_from_their_anchor) {
    const int32_t cells[6] = {0};
    pc_element_desc desc = rectangle(9, 9, 2, 3);
    desc.anchor = (pc_vec2){0, 1};
    pc_outline outline = outline_of(desc);
    require(outline.min.x == 0 && outline.min.y == -3 && area_of(outline) == 6);
    desc.kind = PC_ELEMENT_TILES;
    desc.tiles = (pc_tiles){cells, 6, 3};
    outline = outline_of(desc);
    require(outline.max.x == 6 && outline.min.y == -6 && area_of(outline) == 36);
    require(outline_of(shape(PC_ELEMENT_ELLIPSE, 0, 0, 0, 1)).count == 0);
}

TEST(an_ellipse_is_within_two_millimetres_of_round) {
    for (int width = 1; width <= 32; width *= 2) {
        pc_outline outline = outline_of(shape(PC_ELEMENT_ELLIPSE, 0, 0, (float)width, (float)width));
        assert_near(pc_vec2_length(pc_vec2_mix(outline.points[0], outline.points[1], 0.5f)), width / 2.0, 0.002);
        assert_near(area_of(outline), PC_PI * width * width / 4, 0.002 * PC_PI * width);
    }
}

TEST(a_concave_polygon_may_run_either_way_and_repeat_points) {
    const pc_vec2 cup[] = {{0, 0}, {0, 2}, {1, 2}, {1, 2}, {1, 1}, {2, 1}, {2, 2}, {3, 2}, {3, 0}, {0, 0}};
    pc_outline outline = through(PC_ELEMENT_POLYGON, cup, PC_COUNT_OF(cup));
    require(outline.count == 8 && area_of(outline) == 5);
    require(pc_outline_contains(&outline, (pc_vec2){0.5f, 1.5f}));
    require(!pc_outline_contains(&outline, (pc_vec2){1.5f, 1.5f}));
    float share = 0;
    pc_vec2 edge;
    require(pc_outline_entry(&outline, (pc_vec2){1.5f, 3}, (pc_vec2){1.5f, -1}, &share, &edge) && share == 0.5f);
}

TEST(a_line_is_a_mitred_stroke) {
    const pc_vec2 corner[] = {{0, 0}, {2, 0}, {2, 0}, {2, 1}}, hairpin[] = {{0, 0}, {2, 0}, {0, 0.001f}};
    pc_outline outline = through(PC_ELEMENT_LINE, corner, PC_COUNT_OF(corner));
    assert_near(area_of(outline), 3 * 0.2, 1e-5);
    require(pc_outline_contains(&outline, (pc_vec2){2.099f, -0.099f}));
    outline = through(PC_ELEMENT_LINE, hairpin, PC_COUNT_OF(hairpin)); // Bevelled, and as thick as ever at the joint.
    require(outline.max.x <= 2.01f && pc_outline_contains(&outline, (pc_vec2){1.95f, 0.09f}));
    require(through(PC_ELEMENT_LINE, corner + 1, 2).count == 0);
}

TEST(a_polygon_that_crosses_itself_is_refused) {
    static const pc_vec2 crossed[][5] = {{{0, 0}, {2, 2}, {2, 0}, {0, 2}, {0, 1}},
                                         {{0, 0}, {3, 2}, {3, 0}, {0, 1}, {0, 0.5f}},
                                         {{0, 3}, {-2, -2}, {3, 1}, {-3, 1}, {2, -2}}};
    for (size_t i = 0; i < PC_COUNT_OF(crossed); i++) {
        pc_element_desc desc = shape(PC_ELEMENT_POLYGON, 0, 0, 1, 1);
        desc.points = crossed[i];
        desc.point_count = PC_COUNT_OF(crossed[i]);
        pc_element element;
        assert_fails(pc_element_create(street.engine, street.side, &desc, &element, &err), PC_ERROR_ARGUMENT, "cross");
    }
}

TEST(no_way_into_an_outline_slips_between_its_edges) {
    pc_outline outline = outline_of(shape(PC_ELEMENT_ELLIPSE, 0, 0, 2, 1));
    pc_random random = {1};
    for (int i = 0; i < 5000; i++) {
        pc_vec2 corner = outline.points[pc_random_below(&random, outline.count)], edge;
        float share = 0, far = pc_random_between(&random, 1.1f, 3);
        require(pc_outline_entry(&outline, pc_vec2_scale(corner, far), (pc_vec2){0, 0}, &share, &edge));
        assert_near(share, 1 - 1 / far, 1e-4);
    }
}

int run_outline_tests(void) {
    const struct CMUnitTest tests[] = {
        STREET_TEST(rectangles_and_tile_maps_hang_from_their_anchor),
        STREET_TEST(an_ellipse_is_within_two_millimetres_of_round),
        STREET_TEST(a_concave_polygon_may_run_either_way_and_repeat_points),
        STREET_TEST(a_line_is_a_mitred_stroke),
        STREET_TEST(a_polygon_that_crosses_itself_is_refused),
        STREET_TEST(no_way_into_an_outline_slips_between_its_edges),
    };
    return cmocka_run_group_tests_name("outlines", tests, NULL, NULL);
}
