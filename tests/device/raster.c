// Which pixels a primitive covers, and what they are told: OpenGL ES 3.0, sections 2.17 and 3.4 to 3.6.
#include "fixture.h"

// An implementation may snap vertices to as few as four bits below the pixel.
static const double SNAP = 1.0 / 16;

static vertex at_pixel(float x, float y, int width, int height, pc_vec4 color) {
    return (vertex){{x / (float)width * 2 - 1, y / (float)height * 2 - 1, 0, 1}, color};
}

static pc_pipeline_desc counting(void) {
    pc_pipeline_desc desc = painting(FLAT_COLOR);
    desc.blend = ADDITIVE;
    return desc;
}

TEST(test_row_zero_is_at_the_bottom_of_clip_space) {
    const vertex lower_left[] = {{{-2, -2, 1, 2}, RED}, {{2, -2, 1, 2}, RED}, {{-2, 2, 1, 2}, RED}};
    picture p = render_mesh(painting(FRAG_COORD), lower_left, 3, 9, 9);
    FOR_PIXELS(p, x, y) {
        if (x + y < 8) assert_pixel(p, x, y, ((pc_vec4){x + 0.5f, y + 0.5f, 0.75f, 0.5f}), 1e-6);
        if (x + y > 8) assert_pixel(p, x, y, BLACK, 0);
    }
}

// How far a point is inside a triangle, in pixels; negative outside.
static double depth_inside(const pc_vec2 corners[3], double x, double y) {
    double nearest = INFINITY;
    for (int i = 0; i < 3; i++) {
        pc_vec2 a = corners[i], b = corners[(i + 1) % 3], c = corners[(i + 2) % 3];
        double nx = a.y - b.y, ny = b.x - a.x, inward = nx * (c.x - a.x) + ny * (c.y - a.y) > 0 ? 1 : -1;
        nearest = fmin(nearest, inward * (nx * (x - a.x) + ny * (y - a.y)) / hypot(nx, ny));
    }
    return nearest;
}

TEST(test_triangles_cover_the_centres_inside_them) {
    static const int sizes[][2] = {{1, 1}, {3, 70}, {64, 64}, {65, 63}, {131, 67}, {257, 5}};
    pc_random random = {1};
    for (int round = 0; round < 36; round++) {
        int width = sizes[round % 6][0], height = sizes[round % 6][1];
        pc_vec2 corners[3];
        vertex triangle[3];
        for (int i = 0; i < 3; i++) {
            pc_vec4 place = random_vec4(&random, -0.3f, 1.3f);
            corners[i] = (pc_vec2){place.x * width, place.y * height};
            triangle[i] = at_pixel(corners[i].x, corners[i].y, width, height, WHITE);
        }
        note_case("round %d, %dx%d", round, width, height);
        picture p = render_mesh(painting(FLAT_COLOR), triangle, 3, width, height);
        FOR_PIXELS(p, x, y) {
            double inside = depth_inside(corners, x + 0.5, y + 0.5);
            if (fabs(inside) > SNAP) assert_pixel(p, x, y, inside > 0 ? WHITE : BLACK, 0);
        }
    }
}

typedef struct mesh_plan {
    int width, height, cells;
    float overhang; // Pixels that the mesh reaches past each side of the target.
    float jitter;   // In cells. Below 0.25, no cell folds over.
    bool perspective;
} mesh_plan;

static vertex *lay_grid(const mesh_plan *plan, pc_random *random) {
    int side = plan->cells + 1;
    vertex *grid = scratch(side * side, sizeof *grid);
    for (int i = 0; i < side * side; i++) {
        int column = i % side, row = i / side;
        pc_vec4 nudge = random_vec4(random, -plan->jitter, plan->jitter);
        float u = (column + (column % plan->cells ? nudge.x : 0)) / plan->cells;
        float v = (row + (row % plan->cells ? nudge.y : 0)) / plan->cells;
        grid[i] =
            at_pixel(u * (plan->width + 2 * plan->overhang) - plan->overhang,
                     v * (plan->height + 2 * plan->overhang) - plan->overhang, plan->width, plan->height, grey(0.25f));
        float w = plan->perspective ? pc_random_between(random, 0.5f, 20) : 1;
        grid[i].position = (pc_vec4){grid[i].position.x * w, grid[i].position.y * w, 0, w};
    }
    return grid;
}

// Cuts each cell along a random diagonal, into triangles of random winding.
static void assert_mesh_covers_once(mesh_plan plan, uint64_t seed) {
    pc_random random = {seed};
    uint32_t side = plan.cells + 1, count = 0;
    const vertex *grid = lay_grid(&plan, &random);
    uint32_t *indices = scratch(plan.cells * plan.cells * 6, sizeof *indices);
    for (int cell = 0; cell < plan.cells * plan.cells; cell++) {
        uint32_t base = cell / plan.cells * side + cell % plan.cells, start = pc_random_below(&random, 4);
        const uint32_t around[4] = {base, base + 1, base + side + 1, base + side};
        for (uint32_t half = 0; half < 4; half += 2) {
            bool reversed = pc_random_below(&random, 2);
            for (uint32_t i = 0; i < 3; i++) indices[count++] = around[(start + half + (reversed ? 2 - i : i)) % 4];
        }
    }
    pc_device_texture *target = make_target(PC_FORMAT_RGBA16F, plan.width, plan.height);
    pc_device_pipeline *pipeline = make_pipeline(counting());
    pc_device_buffer *vertices = make_vertices(grid, side * side * sizeof *grid);
    pc_device_buffer *index_buffer = make_indices(indices, count * sizeof *indices);
    begin_cleared(target, NULL);
    pc_draw draw = mesh_draw(pipeline, vertices, count);
    draw.indices = index_buffer;
    issue(draw);
    end_pass();
    picture p = read_picture(target);
    note_case("seed %d, %dx%d", (int)seed, plan.width, plan.height);
    FOR_PIXELS(p, x, y) assert_pixel(p, x, y, grey(0.25f), 0);
}

// Every vertex is on a pixel's centre and every edge runs through more of them, so the fill rule decides all.
TEST(test_a_centre_on_a_shared_edge_is_covered_once) {
    assert_mesh_covers_once((mesh_plan){.width = 64, .height = 64, .cells = 13, .overhang = 0.5f}, 1);
    assert_mesh_covers_once((mesh_plan){.width = 128, .height = 128, .cells = 43, .overhang = 0.5f}, 2);
}

TEST(test_random_meshes_are_watertight) {
    pc_random random = {7};
    for (int seed = 0; seed < 24; seed++) {
        mesh_plan plan = {.jitter = 0.24f, .perspective = seed % 2, .overhang = seed % 3 * 20.0f};
        plan.width = 1 + (int)pc_random_below(&random, 200);
        plan.height = 1 + (int)pc_random_below(&random, 200);
        plan.cells = 1 + (int)pc_random_below(&random, 30);
        assert_mesh_covers_once(plan, seed);
    }
}

TEST(test_320000_triangles_are_watertight) {
    assert_mesh_covers_once((mesh_plan){.width = 333, .height = 301, .cells = 400, .jitter = 0.2f}, 3);
}

TEST(test_huge_triangles_are_watertight) {
    for (int power = 1; power <= 5; power++) {
        float far = powf(10, (float)power);
        const pc_vec4 centre = {0.13f, -0.21f, 0, 1},
                      rim[4] = {
                          {far, far / 3, 0, 1}, {-far / 2, far, 0, 1}, {-far, -far / 7, 0, 1}, {far / 5, -far, 0, 1}};
        vertex fan[12];
        for (int i = 0; i < 12; i++) fan[i] = (vertex){i % 3 ? rim[(i / 3 + i % 3) % 4] : centre, grey(0.25f)};
        note_case("reach %g", far);
        picture p = render_mesh(counting(), fan, 12, 150, 90);
        FOR_PIXELS(p, x, y) assert_pixel(p, x, y, grey(0.25f), 0);
    }
}

// A floor 1 below the eye runs from behind it to beyond the far plane. A ray through (x, y) in a 90 degree view meets
// it at a distance of -1 / y, and each vertex's colour is its place.
TEST(test_a_floor_is_clipped_and_interpolated_in_perspective) {
    enum { SIDE = 96 };
    const float near = 1.5f, far = 7;
    const pc_vec2 places[] = {{-60, -5}, {60, -5}, {0, 40}};
    vertex triangle[3];
    for (int i = 0; i < 3; i++) {
        float distance = places[i].y, z = (distance * (far + near) - 2 * far * near) / (far - near);
        triangle[i] = (vertex){{places[i].x, -1, z, distance}, {places[i].x, distance, 0, 1}};
    }
    picture p = render_mesh(painting(COLOR), triangle, 3, SIDE, SIDE);
    FOR_PIXELS(p, x, y) {
        float ray_x = (x + 0.5f) / SIDE * 2 - 1, distance = -1 / ((y + 0.5f) / SIDE * 2 - 1);
        bool seen = distance > near && distance < far;
        assert_pixel(p, x, y, (seen ? (pc_vec4){ray_x * distance, distance, 0, 1} : BLACK), seen ? 0.01 * distance : 0);
    }
}

TEST(test_colours_are_interpolated_in_perspective) {
    enum { SIDE = 32 };
    const vertex triangle[] = {{{-1, -1, 0, 1}, RED}, {{4, -4, 0, 4}, GREEN}, {{-2, 2, 0, 2}, BLUE}};
    picture p = render_mesh(painting(COLOR), triangle, 3, SIDE, SIDE);
    FOR_PIXELS(p, x, y) {
        float s = (x + 0.5f) / SIDE, t = (y + 0.5f) / SIDE, r = 1 - s - t, g = s / 4, b = t / 2, sum = r + g + b;
        if (x + y < SIDE - 1) assert_pixel(p, x, y, ((pc_vec4){r / sum, g / sum, b / sum, 1}), 1e-4);
    }
}

TEST(test_hidden_and_empty_triangles_draw_nothing) {
    const vertex triangles[] = {
        {{-1, -1, 0, -1}, RED}, {{1, -1, 0, -1}, RED}, {{0, 1, 0, -1}, RED}, // Behind the eye.
        {{-1, -1, 2, 1}, RED},  {{1, -1, 2, 1}, RED},  {{0, 1, 2, 1}, RED},  // Beyond the far plane.
        {{-1, -1, -2, 1}, RED}, {{1, -1, -2, 1}, RED}, {{0, 1, -2, 1}, RED}, // Before the near one.
        {{-1, -1, 0, 1}, RED},  {{0, 0, 0, 1}, RED},   {{1, 1, 0, 1}, RED},  // In a line.
        {{2, -1, 0, 1}, RED},   {{9, -1, 0, 1}, RED},  {{2, 1, 0, 1}, RED},  // To one side.
        {{-1, -1, 0, 1}, RED},  {{1, -1, 0, 1}, RED},                        // Unfinished.
    };
    picture p = render_mesh(painting(COLOR), triangles, PC_COUNT_OF(triangles), 16, 16);
    FOR_PIXELS(p, x, y) assert_pixel(p, x, y, BLACK, 0);
}

// What they draw is undefined, but the draws after them are not.
TEST(test_positions_that_are_not_numbers_do_no_harm) {
    enum { ODD = 300 };
    const float odd[] = {NAN, INFINITY, -INFINITY, 3e38f, -3e38f, 1e-40f, 0, 1, -1, 0.5f};
    pc_random random = {5};
    vertex vertices[ODD + 3] = {[ODD] = {{-1, -1, 0, 1}, GREEN}, {{3, -1, 0, 1}, GREEN}, {{-1, 3, 0, 1}, GREEN}};
    for (int i = 0; i < ODD; i++) {
        float c[4];
        for (int j = 0; j < 4; j++) c[j] = odd[pc_random_below(&random, PC_COUNT_OF(odd))];
        vertices[i] = (vertex){{c[0], c[1], c[2], c[3]}, RED};
    }
    pc_pipeline_desc desc = painting(FLAT_COLOR);
    for (desc.topology = PC_TOPOLOGY_LINES; desc.topology <= PC_TOPOLOGY_POINTS; desc.topology++)
        render_mesh(desc, vertices, ODD, 70, 70);
    picture p = render_mesh(painting(FLAT_COLOR), vertices, ODD + 3, 70, 70);
    FOR_PIXELS(p, x, y) assert_pixel(p, x, y, GREEN, 0);
}

TEST(test_culling_and_facing_follow_the_winding) {
    const vertex pair[] = {{{-1, -1, 0, 1}, RED}, {{0, -1, 0, 1}, RED}, {{-1, 3, 0, 1}, RED}, // Counter-clockwise.
                           {{1, -1, 0, 1}, RED},  {{0, -1, 0, 1}, RED}, {{1, 3, 0, 1}, RED}};
    for (int i = 0; i < 6; i++) {
        pc_pipeline_desc desc = painting(FACING);
        desc.cull = i / 2;
        desc.front_clockwise = i % 2;
        note_case("cull %d, clockwise %d", desc.cull, desc.front_clockwise);
        picture p = render_mesh(desc, pair, 6, 8, 8);
        pc_vec4 front = desc.cull == PC_CULL_FRONT ? BLACK : RED, back = desc.cull == PC_CULL_BACK ? BLACK : GREEN;
        assert_pixel(p, 0, 2, desc.front_clockwise ? back : front, 0);
        assert_pixel(p, 7, 2, desc.front_clockwise ? front : back, 0);
    }
}

TEST(test_flat_inputs_come_from_the_last_vertex) {
    vertex triangle[] = {{{-1, -1, 0, 1}, RED}, {{-1, 1, 0, 1}, GREEN}, {{1, -1, 0, 1}, BLUE}};
    assert_pixel(render_mesh(painting(FLAT_COLOR), triangle, 3, 8, 8), 0, 1, BLUE, 0);
    triangle[2].position.z = -3; // Even when clipping has taken that vertex away.
    assert_pixel(render_mesh(painting(FLAT_COLOR), triangle, 3, 8, 8), 0, 1, BLUE, 0);
    pc_pipeline_desc lines = painting(FLAT_COLOR);
    lines.topology = PC_TOPOLOGY_LINES;
    const vertex line[] = {at_pixel(0, 2.5f, 8, 8, RED), at_pixel(8, 2.5f, 8, 8, GREEN)};
    assert_pixel(render_mesh(lines, line, 2, 8, 8), 1, 2, GREEN, 0);
}

// The triangle covers one pixel, so the other three of its quad run only to give it derivatives.
TEST(test_derivatives_hold_at_the_edge_of_a_triangle) {
    const pc_vec2 corners[] = {{5.25f, 2.25f}, {6.25f, 2.25f}, {5.25f, 3.25f}};
    vertex triangle[3];
    for (int i = 0; i < 3; i++) {
        pc_vec2 c = corners[i];
        triangle[i] = at_pixel(c.x, c.y, 8, 8, (pc_vec4){3 * c.x - 2 * c.y, c.y - 4 * c.x, 0, 0});
    }
    picture p = render_mesh(painting(DERIVATIVES), triangle, 3, 8, 8);
    FOR_PIXELS(p, x, y) assert_pixel(p, x, y, (x == 5 && y == 2 ? (pc_vec4){3, -2, 5, 1} : BLACK), 1e-4);
}

TEST(test_viewport_maps_and_scissor_cuts) {
    enum { WIDTH = 150, HEIGHT = 100 };
    const pc_rect viewport = {-20, 30, 120, 100}, scissor = {7, -5, 500, 75}, mapped = {-20, 30, 60, 50};
    pc_device_texture *target = make_target(PC_FORMAT_RGBA8, WIDTH, HEIGHT);
    pc_device_pipeline *pipeline = make_pipeline(counting());
    begin_cleared(target, NULL);
    pc_draw quarter = rect_draw(pipeline, (pc_rect){0, 0, WIDTH / 2, HEIGHT / 2}, 0.5f, (pc_vec4){1, 0, 0, 0});
    pc_draw beyond =
        rect_draw(pipeline, (pc_rect){-WIDTH, -HEIGHT, 3 * WIDTH, 3 * HEIGHT}, 0.5f, (pc_vec4){0, 1, 0, 0});
    pc_draw cut = rect_draw(pipeline, (pc_rect){0, 0, WIDTH, HEIGHT}, 0.5f, (pc_vec4){0, 0, 1, 0});
    quarter.has_viewport = beyond.has_viewport = cut.has_scissor = true;
    quarter.viewport = beyond.viewport = viewport;
    cut.scissor = scissor;
    issue(quarter);
    issue(beyond);
    issue(cut);
    cut.scissor = (pc_rect){WIDTH, 0, 9, 9};
    issue(cut);
    draw_rect(pipeline, (pc_rect){0, 0, WIDTH, HEIGHT}, 0.5f, (pc_vec4){0, 0, 0, 1});
    end_pass();
    picture p = read_picture(target);
    FOR_PIXELS(p, x, y) {
        pc_vec4 expected = {rect_holds(mapped, x, y), rect_holds(viewport, x, y), rect_holds(scissor, x, y), 1};
        assert_pixel(p, x, y, expected, 0);
    }
}

// Away from its ends, a line has one pixel in each column (or row, if it is steep), within a pixel of its path.
TEST(test_lines_are_one_pixel_wide) {
    enum { SIDE = 140 };
    pc_random random = {11};
    pc_pipeline_desc desc = painting(COLOR);
    desc.topology = PC_TOPOLOGY_LINES;
    desc.cull = PC_CULL_FRONT; // Which lines ignore.
    for (int round = 0; round < 16; round++) {
        bool steep = round & 1, reversed = round & 2;
        pc_vec4 ends = random_vec4(&random, 20, SIDE - 20);
        float from = round & 4 ? -50 : 5.3f, to = round & 8 ? SIDE + 50 : SIDE - 5.3f;
        vertex line[2];
        line[reversed] = at_pixel(steep ? ends.x : from, steep ? from : ends.x, SIDE, SIDE, (pc_vec4){from, 0, 0, 1});
        line[!reversed] = at_pixel(steep ? ends.y : to, steep ? to : ends.y, SIDE, SIDE, (pc_vec4){to, 0, 0, 1});
        picture p = render_mesh(desc, line, 2, SIDE, SIDE);
        for (int along = 7; along < SIDE - 7; along++) {
            int lit = 0;
            for (int across = 0; across < SIDE; across++) {
                pc_vec4 pixel = steep ? pixel_at(p, across, along) : pixel_at(p, along, across);
                if (pixel.w == 0) continue;
                lit++;
                assert_near(across + 0.5, pc_mix(ends.x, ends.y, (along + 0.5f - from) / (to - from)), 1);
                assert_near(pixel.x, along + 0.5, 1);
            }
            assert_int_equal(lit, 1);
        }
    }
}

TEST(test_points_are_squares_with_their_own_coordinates) {
    enum { SIDE = 80 };
    const pc_vec2 centre = {62.25f, 65.75f};
    vertex points[] = {at_pixel(centre.x, centre.y, SIDE, SIDE, RED), {{0, 0, 2, 1}, RED}}; // The second is too far.
    pc_pipeline_desc desc = painting(POINT_COORD);
    desc.topology = PC_TOPOLOGY_POINTS;
    desc.cull = PC_CULL_BACK;
    pc_device_pipeline *pipeline = make_pipeline(desc);
    pc_device_buffer *buffer = make_vertices(points, sizeof points);
    pc_device_texture *target = make_target(PC_FORMAT_RGBA32F, SIDE, SIDE);
    for (int size = 1; size < 12; size += 3) {
        begin_cleared(target, NULL);
        pc_draw draw = mesh_draw(pipeline, buffer, 2);
        pc_place_block place = {.scale = WHITE, .tint = WHITE, .point_size = (float)size};
        draw.uniforms[PC_PAINT_BLOCK_PLACE] = pc_device_push_uniforms(device, &place, sizeof place);
        issue(draw);
        end_pass();
        note_case("size %d", size);
        picture p = read_picture(target);
        FOR_PIXELS(p, x, y) {
            float s = 0.5f + (x + 0.5f - centre.x) / size, t = 0.5f - (y + 0.5f - centre.y) / size;
            assert_pixel(p, x, y, (s > 0 && s < 1 && t > 0 && t < 1 ? (pc_vec4){s, t, 0, 1} : BLACK), 0.01);
        }
    }
}

int run_raster_tests(void) {
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(test_row_zero_is_at_the_bottom_of_clip_space),
        DEVICE_TEST(test_triangles_cover_the_centres_inside_them),
        DEVICE_TEST(test_a_centre_on_a_shared_edge_is_covered_once),
        DEVICE_TEST(test_random_meshes_are_watertight),
        DEVICE_TEST(test_320000_triangles_are_watertight),
        DEVICE_TEST(test_huge_triangles_are_watertight),
        DEVICE_TEST(test_a_floor_is_clipped_and_interpolated_in_perspective),
        DEVICE_TEST(test_colours_are_interpolated_in_perspective),
        DEVICE_TEST(test_hidden_and_empty_triangles_draw_nothing),
        DEVICE_TEST(test_positions_that_are_not_numbers_do_no_harm),
        DEVICE_TEST(test_culling_and_facing_follow_the_winding),
        DEVICE_TEST(test_flat_inputs_come_from_the_last_vertex),
        DEVICE_TEST(test_derivatives_hold_at_the_edge_of_a_triangle),
        DEVICE_TEST(test_viewport_maps_and_scissor_cuts),
        DEVICE_TEST(test_lines_are_one_pixel_wide),
        DEVICE_TEST(test_points_are_squares_with_their_own_coordinates),
    };
    return cmocka_run_group_tests_name("rasterising", tests, NULL, NULL);
}
