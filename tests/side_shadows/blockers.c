// What blocks a lamp and what does not, as a game's queries find it. tests/side_view/shadows.c has the pictures.
#include "support/check.h"
#include "support/elements.h"
#include "support/scene_text.h"

#include <math.h>
#include <petrichor/petrichor.h>

static test_heap heap;
static pc_engine *engine;
static pc_side side;

static int set_up(void **state) {
    (void)state;
    heap = (test_heap){0};
    pc_engine_desc setup = pc_engine_defaults();
    setup.backend = pc_backend_cpu();
    setup.allocator = test_allocator(&heap);
    pc_side_desc world = pc_side_defaults();
    world.night.ambient = (pc_rgb){0, 0, 0};
    world.night.darkness = 1;
    return pc_engine_create(&setup, &engine, NULL) && pc_side_create(engine, &world, &side, NULL) ? 0 : -1;
}

static int tear_down(void **state) {
    (void)state;
    pc_engine_destroy(engine);
    return heap.live_blocks ? -1 : 0;
}

static pc_element add(pc_element_desc desc) {
    pc_element element;
    assert_ok(pc_element_create(engine, side, &desc, &element, &err));
    return element;
}

static void change(pc_element element, pc_element_desc desc) {
    assert_ok(pc_element_set(engine, element, &desc, &err));
}

static pc_element_desc box(float x, float y, float width, float height) {
    pc_element_desc desc = rectangle(x, y, width, height);
    desc.blocker.enabled = true;
    return desc;
}

static pc_element_desc lamp(float x, float y, float radius) {
    pc_element_desc desc = point_lamp(x, y);
    desc.light.range = 30;
    desc.light.radius = radius;
    return desc;
}

static float light_at(float x, float y) {
    pc_rgb plain, scattered;
    assert_ok(pc_side_light_at(engine, side, (pc_vec2){x, y}, 0, &plain, &err));
    assert_ok(pc_side_scatter_at(engine, side, (pc_vec2){x, y}, 0, &scattered, &err));
    assert_true((plain.r > 0) == (scattered.r > 0));
    return plain.r;
}
#define assert_lit(x, y) assert_true(light_at(x, y) > 0.005f)
#define assert_dark(x, y) assert_near(light_at(x, y), 0, 1e-6)

TEST(every_kind_of_element_blocks_whichever_way_it_faces) {
    static const pc_vec2 points[] = {{0, -1}, {0, 1}, {-0.5f, 1}};
    static const int32_t cells[] = {0};
    add(lamp(0, 0, 0.05f));
    for (int i = 0; i < 2 * PC_ELEMENT_TEXT; i++) {
        pc_element_desc desc = box(3, 0, 1, 1);
        desc.kind = (pc_element_kind)(PC_ELEMENT_RECTANGLE + i / 2);
        desc.facing = i % 2 ? PC_FACING_LEFT : PC_FACING_RIGHT;
        desc.points = points, desc.point_count = 3;
        desc.tiles = (pc_tiles){cells, 1, 1};
        desc.text.string = "Wall";
        pc_element element = add(desc);
        assert_dark(8, 0);
        assert_lit(8, 5);
        assert_lit(1, 0);
        pc_element_destroy(engine, element);
        assert_lit(8, 0);
    }
}

TEST(the_hidden_share_is_that_of_a_disc_behind_an_edge) {
    add(lamp(0, 0, 0.5f));
    float open[9];
    for (int i = 0; i < 9; i++) open[i] = light_at(20, (float)(i - 4) / 8);
    add(box(10, -5, 0.001f, 10));
    for (int i = 0; i < 9; i++) {
        double t = (i - 4) / 4.0, segment = 0.5 + (t * sqrt(1 - t * t) + asin(t)) / M_PI;
        assert_near(light_at(20, (float)(i - 4) / 8) / open[i], segment, 0.045);
    }
}

TEST(a_named_polygon_blocks_in_place_of_the_outline_and_may_be_concave) {
    static const pc_vec2 cup[] = {{0, 2}, {2, 2}, {2, -2}, {0, -2}, {0, -1}, {1, -1}, {1, 1}, {0, 1}}; // Clockwise.
    add(lamp(0, 0, 0));
    pc_element_desc desc = box(4, 0, 1, 100);
    desc.blocker = (pc_blocker){true, cup, 8};
    pc_element element = add(desc);
    assert_lit(4.9f, 0);
    assert_lit(8, 6);
    assert_dark(7, 0);
    desc.facing = PC_FACING_LEFT;
    change(element, desc);
    assert_dark(3.5f, 0);
}

TEST(a_tile_map_blocks_by_its_filled_cells_and_follows_changes_to_them) {
    enum { SIDE = 40 };
    static int32_t cells[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) cells[i] = i % SIDE >= 30 && i % SIDE < 35 ? 0 : -1;
    pc_element_desc desc = box(0, 0, 0.5f, 0.5f);
    desc.kind = PC_ELEMENT_TILES;
    desc.tiles = (pc_tiles){cells, SIDE * SIDE, SIDE};
    pc_element map = add(desc);
    add(lamp(0, 0.25f, 0));
    assert_lit(7.4f, 3);
    for (int y = -9; y <= 9; y++) assert_dark(7.6f, (float)y);
    for (int column = 30; column < 35; column++) cells[19 * SIDE + column] = -1;
    change(map, desc);
    assert_lit(9, 0.25f);
    assert_dark(9, -0.25f);
}

TEST(what_is_flat_pinned_hidden_or_out_of_reach_in_depth_blocks_nothing) {
    add(lamp(0, 0, 0));
    pc_element element = add(box(3, 0, 1, 1));
    for (int i = 0; i < 5; i++) {
        pc_element_desc desc = box(3, 0, 1, 1);
        change(element, desc);
        assert_dark(8, 0);
        desc.flat = i == 0, desc.pinned = i == 1, desc.visible = i != 2;
        desc.depth = i == 3 ? -10 : 0;
        desc.scale.y = i == 4 ? 0 : 1;
        change(element, desc);
        assert_lit(8, 0);
    }
}

TEST(a_lamp_on_or_in_a_wall_lights_only_its_nearer_side) {
    static const float places[] = {-0.2f, -0.1f, -0.0999f, -0.03f};
    pc_element wall = add(box(0, 0, 0.2f, 40));
    for (size_t i = 0; i < 4; i++) {
        pc_element_desc desc = lamp(places[i], 0, 1); // Far wider than the wall is thick.
        if (i == 1) desc.parent = wall;
        pc_element light = add(desc);
        for (int y = -6; y <= 6; y++) {
            assert_lit(-1, (float)y);
            assert_dark(0.3f, (float)y);
        }
        pc_element_destroy(engine, light);
    }
}

TEST(a_lamp_shines_through_what_carries_it_from_inside) {
    pc_element_desc desc = lamp(0.2f, 0, 0.1f);
    desc.parent = add(box(0, 0, 1, 2));
    pc_element torch = add(desc);
    assert_lit(-3, 0);
    assert_lit(3, 0);
    desc.position.x = 0.8f;
    change(torch, desc);
    assert_dark(-3, 0);
}

TEST(bad_polygons_are_refused) {
    static const pc_vec2 crossed[] = {{0, 0}, {1, 1}, {1, 0}, {0, 1}}, endless[] = {{0, 0}, {NAN, 1}, {1, 0}};
    const pc_blocker bad[] = {{true, crossed, 4}, {true, crossed, 2}, {true, endless, 3}, {true, NULL, 3}};
    for (size_t i = 0; i < 4; i++) {
        pc_element element;
        pc_element_desc desc = box(0, 0, 1, 1);
        desc.blocker = bad[i];
        assert_fails(pc_element_create(engine, side, &desc, &element, &err), PC_ERROR_ARGUMENT, "blocker.points");
    }
}

TEST(a_scene_file_asks_for_a_blocker_in_three_ways) {
    static const char text[] =
        "{\"version\": 1, \"kind\": \"side\", \"night\": {\"ambient\": [0, 0, 0], \"darkness\": 1}, \"elements\": ["
        "{\"light\": {\"kind\": \"point\"}},"
        "{\"kind\": \"rectangle\", \"position\": [2, 0], \"blocker\": true},"
        "{\"kind\": \"rectangle\", \"position\": [-2, 0], \"blocker\": {}},"
        "{\"kind\": \"rectangle\", \"position\": [0, -2]},"
        "{\"position\": [0, 2], \"blocker\": {\"points\": [[-1, 0], [1, 0], [0, 1]]}}]}";
    pc_scene_file file = load_scene_text(engine, text);
    pc_scene_file_info info;
    assert_ok(pc_scene_file_describe(engine, file, &info, &err));
    side = info.side;
    assert_dark(4, 0);
    assert_dark(-4, 0);
    assert_dark(0, 4);
    assert_lit(0, -4);
}

static bool draw(pc_texture target, pc_error *err) {
    const pc_side_view_desc view = pc_side_view_defaults();
    return pc_side_step(engine, side, err) && pc_side_draw(engine, side, &view, target, err);
}

TEST(a_failed_allocation_is_survived_and_a_steady_frame_allocates_nothing) {
    static const pc_vec2 points[] = {{0, -1}, {0, 1}, {-0.5f, 1}};
    pc_texture target;
    assert_ok(pc_texture_create_target(engine, 64, 48, PC_PIXEL_SRGB8, &target, &err));
    add(lamp(0, 0, 0.1f));
    pc_element_desc desc = box(3, 0, 1, 1);
    desc.blocker = (pc_blocker){true, points, 3};
    pc_element element = add(desc);
    int failures = 0;
    for (pc_rgb light;; failures++) {
        heap.refused_request = heap.requests + 1 + failures % 2;
        pc_error error;
        if (pc_side_light_at(engine, side, (pc_vec2){8, 0}, 0, &light, &error)) break;
        assert_int_equal(error.code, PC_ERROR_MEMORY);
    }
    heap.refused_request = 0;
    assert_true(failures > 2);
    assert_dark(8, 0);
    long requests = 0;
    for (int frame = 0; frame < 20; frame++) {
        if (frame == 5) requests = heap.requests;
        desc.rotation += 0.01f;
        change(element, desc);
        assert_ok(draw(target, &err));
    }
    assert_int_equal(heap.requests, requests);
}

#define SCENE_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(every_kind_of_element_blocks_whichever_way_it_faces),
        SCENE_TEST(the_hidden_share_is_that_of_a_disc_behind_an_edge),
        SCENE_TEST(a_named_polygon_blocks_in_place_of_the_outline_and_may_be_concave),
        SCENE_TEST(a_tile_map_blocks_by_its_filled_cells_and_follows_changes_to_them),
        SCENE_TEST(what_is_flat_pinned_hidden_or_out_of_reach_in_depth_blocks_nothing),
        SCENE_TEST(a_lamp_on_or_in_a_wall_lights_only_its_nearer_side),
        SCENE_TEST(a_lamp_shines_through_what_carries_it_from_inside),
        SCENE_TEST(bad_polygons_are_refused),
        SCENE_TEST(a_scene_file_asks_for_a_blocker_in_three_ways),
        SCENE_TEST(a_failed_allocation_is_survived_and_a_steady_frame_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
