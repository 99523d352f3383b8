// The plain functions against Archimedes, with an integrator of the test's own.
#include "support/check.h"

#include "base/random.h"
#include "base/scalar.h"

#include <petrichor/buoyancy.h>

static const float LEVEL = 0;
static const pc_liquid_surface POOL = {-100, 100, -1000, &LEVEL, 1};

typedef enum form { POLYGON, BOX, CIRCLE, FORM_COUNT } form;

static pc_buoyant_force force_on(const pc_liquid_surface *surface, const pc_floater *body, form by, pc_vec2 half) {
    pc_vec2 corners[] = {{-half.x, -half.y}, {half.x, -half.y}, half, {-half.x, half.y}};
    if (by == CIRCLE) return pc_buoyancy_of_circle(surface, body, half.y);
    return by == BOX ? pc_buoyancy_of_box(surface, body, half) : pc_buoyancy_of_polygon(surface, body, corners, 4);
}

static pc_floater run(pc_floater body, form by, pc_vec2 half, float seconds) {
    float inertia = body.mass * (by == CIRCLE ? half.y * half.y / 2 : (half.x * half.x + half.y * half.y) / 3);
    for (int i = 0; i < (int)(seconds / body.step); i++) {
        pc_buoyant_force lift = force_on(&POOL, &body, by, half);
        body.velocity.x += lift.force.x / body.mass * body.step;
        body.velocity.y += (lift.force.y / body.mass - body.gravity) * body.step;
        body.spin += lift.torque / inertia * body.step;
        body.center.x += body.velocity.x * body.step;
        body.center.y += body.velocity.y * body.step;
        body.angle += body.spin * body.step;
    }
    return body;
}

static pc_floater floater(float buoyancy, float y) {
    pc_floater body = pc_floater_defaults();
    body.buoyancy = buoyancy;
    body.center.y = y;
    return body;
}

static pc_floater undragged(float buoyancy, float y) {
    pc_floater body = floater(buoyancy, y);
    body.linear_drag = body.angular_drag = 0;
    return body;
}

TEST(the_number_decides_between_floating_hanging_and_sinking) {
    pc_vec2 half = {1, 0.5f};
    for (form by = 0; by < FORM_COUNT; by++) {
        assert_near(run(floater(2, 2), by, half, 20).center.y, 0, 0.002);
        assert_near(run(floater(1, -3), by, half, 20).center.y, -3, 0.01);
        require(run(floater(0.9f, -3), by, half, 20).center.y < -10);
        pc_floater light = run(floater(5, -3), by, half, 20);
        assert_near(force_on(&POOL, &light, by, half).submerged, 0.2, 0.002);
    }
}

TEST(a_plank_dropped_nearly_on_end_lies_flat) {
    for (form by = POLYGON; by <= BOX; by++) {
        pc_floater plank = floater(2, 2);
        plank.angle = 1.52f;
        assert_near(sinf(run(plank, by, (pc_vec2){1, 0.1f}, 20).angle), 0, 0.005);
        plank.angle = 0.05f;
        assert_near(cosf(run(plank, by, (pc_vec2){0.1f, 1}, 20).angle), 0, 0.005);
    }
}

// A segment of half angle a has the area r^2 (a - sin a cos a), and its centroid 2 r^3 sin^3 a / 3 area from the
// centre.
TEST(a_circle_is_lifted_by_its_segment) {
    for (int i = 3; i < 10; i++) {
        float angle = 0.3f * (float)i, area = angle - sinf(angle) * cosf(angle);
        pc_floater body = undragged(3, cosf(angle));
        pc_buoyant_force lift = pc_buoyancy_of_circle(&POOL, &body, 1);
        assert_near(lift.force.y, 3 * 9.81 * area / PC_PI, 0.02);
        assert_near(lift.center.y, body.center.y - 2 * powf(sinf(angle), 3) / (3 * area), 0.003);
        assert_near(lift.torque, 0, 1e-4);
    }
}

static bool is_inside(const pc_vec2 *points, int count, float x, float y) {
    bool inside = false;
    for (int i = 0, k = count - 1; i < count; k = i++) {
        pc_vec2 a = points[i], b = points[k];
        inside ^= (a.y > y) != (b.y > y) && x < a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
    }
    return inside;
}

// Stars that reach through the waves, the walls and the floor, against a count of points on a grid.
TEST(a_concave_polygon_is_lifted_by_its_area_under_the_waves) {
    enum { CORNERS = 9, GRID = 300 };
    pc_random random = {4};
    for (int trial = 0; trial < 12; trial++) {
        float heights[7];
        pc_vec2 star[CORNERS];
        for (size_t i = 0; i < PC_COUNT_OF(heights); i++) heights[i] = pc_random_between(&random, -0.2f, 0.5f);
        for (int i = 0; i < CORNERS; i++) {
            float angle = (trial % 2 ? 2 : -2) * PC_PI * (float)i / CORNERS,
                  reach = pc_random_between(&random, 0.3f, 1);
            star[i] = (pc_vec2){reach * cosf(angle), reach * sinf(angle)};
        }
        pc_liquid_surface surface = {9.4f, 10.7f, -0.5f, heights, PC_COUNT_OF(heights)};
        pc_floater body = undragged(1, 0);
        body.center.x = 10;
        body.angle = (float)trial;
        double all = 0, under = 0, sum_x = 0, sum_y = 0;
        for (int i = 0; i < GRID * GRID; i++) {
            int column = i % GRID, row = i / GRID;
            float u = ((float)column + 0.5f) * 2 / GRID - 1, v = ((float)row + 0.5f) * 2 / GRID - 1;
            if (!is_inside(star, CORNERS, u, v)) continue;
            float x = 10 + u * cosf(body.angle) - v * sinf(body.angle), y = u * sinf(body.angle) + v * cosf(body.angle);
            bool wet = x > surface.left && x < surface.right && y > surface.bottom
                       && y < pc_liquid_surface_height(&surface, x);
            all++;
            under += wet;
            sum_x += wet ? x : 0;
            sum_y += wet ? y : 0;
        }
        pc_buoyant_force lift = pc_buoyancy_of_polygon(&surface, &body, star, CORNERS);
        assert_near(lift.submerged, under / all, 0.003);
        assert_near(lift.center.x, sum_x / under, 0.003);
        assert_near(lift.center.y, sum_y / under, 0.003);
        assert_near(lift.torque, lift.force.y * (lift.center.x - 10), 1e-4);
    }
}

TEST(the_surface_runs_straight_between_the_middles_of_its_columns) {
    pc_liquid_surface surface = {0, 4, -1, (float[]){1, 3}, 2};
    const float expected[] = {1, 1, 1, 2, 3, 3, 3};
    for (int i = 0; i < 7; i++) assert_near(pc_liquid_surface_height(&surface, (float)i - 1), expected[i], 1e-6);
}

TEST(drag_decays_at_its_rate_and_never_reverses_a_body) {
    for (form by = 0; by < FORM_COUNT; by++) {
        pc_floater body = floater(1, -100);
        body.velocity.x = 10;
        body.spin = 5;
        body.angular_drag = 1;
        body.step = 1.0f / 512;
        pc_floater later = run(body, by, (pc_vec2){1, 1}, 1);
        assert_near(later.velocity.x, 10 * exp(-2), 0.02);
        assert_near(later.spin, 5 * exp(-1), 0.02);

        body.velocity = (pc_vec2){100, -100};
        body.linear_drag = body.angular_drag = 1000;
        body.step = 1;
        later = run(body, by, (pc_vec2){1, 1}, 1);
        require(later.velocity.x >= 0 && later.velocity.x < 1 && later.velocity.y <= 0 && later.velocity.y > -1);
        assert_near(later.spin, 0, 0.05);
    }
}

TEST(a_thin_sheet_of_foam_comes_to_rest) {
    for (form by = POLYGON; by <= BOX; by++) {
        pc_floater foam = floater(50, 1);
        foam.angle = 0.3f;
        foam = run(foam, by, (pc_vec2){0.5f, 0.01f}, 20);
        assert_near(foam.velocity.y, 0, 0.01);
        assert_near(foam.center.y, 0.01 - 0.02 / 50, 0.001);
    }
}

TEST(bad_input_gives_no_force) {
    for (form by = 0; by < FORM_COUNT; by++) {
        pc_floater good = floater(2, -1), bad[] = {good, good, good, good, {0}};
        bad[0].center.x = NAN;
        bad[1].velocity.y = INFINITY;
        bad[2].step = 0;
        bad[3].mass = -1;
        for (size_t i = 0; i < PC_COUNT_OF(bad); i++)
            require(force_on(&POOL, &bad[i], by, (pc_vec2){1, 1}).force.y == 0);
        const float sizes[] = {0, NAN, INFINITY};
        for (size_t i = 0; i < PC_COUNT_OF(sizes); i++)
            require(force_on(&POOL, &good, by, (pc_vec2){1, sizes[i]}).force.y == 0);
        const pc_liquid_surface broken[] = {
            {0}, {1, -1, -9, &LEVEL, 1}, {-9, 9, -9, (float[]){NAN}, 1}, {-9, 9, 9, &LEVEL, 1}};
        for (size_t i = 0; i < PC_COUNT_OF(broken); i++)
            require(force_on(&broken[i], &good, by, (pc_vec2){1, 1}).force.y == 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_number_decides_between_floating_hanging_and_sinking),
        cmocka_unit_test(a_plank_dropped_nearly_on_end_lies_flat),
        cmocka_unit_test(a_circle_is_lifted_by_its_segment),
        cmocka_unit_test(a_concave_polygon_is_lifted_by_its_area_under_the_waves),
        cmocka_unit_test(the_surface_runs_straight_between_the_middles_of_its_columns),
        cmocka_unit_test(drag_decays_at_its_rate_and_never_reverses_a_body),
        cmocka_unit_test(a_thin_sheet_of_foam_comes_to_rest),
        cmocka_unit_test(bad_input_gives_no_force),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
