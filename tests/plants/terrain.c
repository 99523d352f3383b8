// Plants on a terrain.
#include "garden.h"

enum { TEXELS = 257 };

// 512 m across, and black for want of light. `rise` gives 0 to 1 for a texel's column and row.
static void shape_land(pc_node node, float height, float (*rise)(float column, float row)) {
    static uint16_t texels[TEXELS][TEXELS];
    for (int row = 0; row < TEXELS; row++)
        for (int column = 0; column < TEXELS; column++)
            texels[row][column] = (uint16_t)(rise((float)column, (float)row) * UINT16_MAX);
    pc_terrain_desc desc = pc_terrain_defaults();
    desc.texels = texels[0];
    desc.columns = desc.rows = TEXELS;
    desc.size = 512, desc.height = height;
    desc.tile_size = 32, desc.coarse_size = 33;
    assert_ok(pc_node_set_terrain(stage.engine, node, &desc, &err));
}

static pc_node add_land(float height, float (*rise)(float column, float row)) {
    pc_node node = add_node(pc_node_defaults());
    shape_land(node, height, rise);
    return node;
}

static float hummocks(float column, float row) { return 0.5f + 0.5f * pc_sin(column * 0.45f) * pc_cos(row * 0.37f); }
static float half_ramp(float column, float row) { return (void)row, pc_max(column / (TEXELS - 1) * 2 - 1, 0); }

static float height_at(pc_node land, float x, float z) {
    pc_terrain_point point;
    assert_ok(pc_terrain_sample(stage.engine, land, x, z, &point, &err));
    return point.height;
}

// A red plate below the foot and a narrower green one above it. If the plant stands on the ground, only the green
// shows.
static pc_plants_desc gauge(pc_part parts[2], float radius, float tolerance) {
    const pc_vec2 below[] = {{radius, -tolerance}, {0, -tolerance}},
                  above[] = {{radius / 2, tolerance}, {0, tolerance}};
    parts[0] = lathe_part(below, 2, unlit(1, 0, 0));
    parts[1] = lathe_part(above, 2, unlit(0, 1, 0));
    return lone_plant(parts, 2);
}

static void check_footing(pc_node land, pc_vec2 place, float eye_height, float radius, float tolerance) {
    pc_part parts[2];
    pc_plants_desc desc = gauge(parts, radius, tolerance);
    desc.terrain = land, desc.range = 1e4f, desc.scatter.places = &place;
    pc_node node = sow(desc);
    float height = height_at(land, place.x, place.y);
    look_from((pc_vec3){place.x, height + eye_height, place.y}, (pc_vec3){place.x, height, place.y}, 0);
    stage.view.camera.vertical_fov = 2 * pc_atan2(16 * radius, eye_height);
    const picture *seen = take_picture();
    require(find_blot(seen, GREEN, 0, SIDE).count >= 4 && find_blot(seen, RED, 0, SIDE).count == 0);
    pc_node_destroy(stage.engine, node);
}

TEST(near_cover_stands_on_the_drawn_ground_to_a_centimetre) {
    pc_node land = add_land(6, hummocks);
    const pc_vec2 places[] = {
        {0, 0}, {63.99f, -64.01f}, {17.3f, 101.9f}, {-200.2f, 33.3f}}; // Two are on tiles' corners.
    for (size_t i = 0; i < PC_COUNT_OF(places); i++) check_footing(land, places[i], 2, 0.005f, 0.01f);
}

// The mesh is so coarse here that it misses the hummocks by metres.
TEST(far_cover_stands_on_the_ground_as_it_is_drawn) {
    pc_node land = add_land(6, hummocks);
    pc_part parts[2];
    pc_plants_desc desc = gauge(parts, 0.5f, 0.4f);
    desc.terrain = land, desc.range = 1e4f;
    desc.scatter.place_count = 0, desc.scatter.density = 0.05f, desc.scatter.size = (pc_vec2){60, 60};
    pc_node node = sow(desc);
    stage.view.detail_pixels = 40;
    look_from((pc_vec3){0, 150, 0}, (pc_vec3){0, 0, 0}, 0);
    stage.view.camera.vertical_fov = 0.25f;
    const picture *seen = take_picture();
    int green = find_blot(seen, GREEN, 0, SIDE).count;
    require(green > 80 && find_blot(seen, RED, 0, SIDE).count == 0);
    // Sunk by twice as much, none of them shows; and raised, all of them do.
    place(node, (pc_vec3){0, -0.8f, 0}, (pc_vec3){1, 1, 1});
    require(find_blot(take_picture(), GREEN, 0, SIDE).count == 0);
    place(node, (pc_vec3){0, 10, 0}, (pc_vec3){1, 1, 1});
    assert_near(find_blot(take_picture(), GREEN, 0, SIDE).count, green, 0.3 * green);
}

static size_t count_between(pc_node plants, float left, float right) {
    size_t count;
    assert_ok(
        pc_plants_find(stage.engine, plants, (pc_vec2){left, -1e4f}, (pc_vec2){right, 1e4f}, NULL, 0, &count, &err));
    return count;
}

TEST(slope_and_height_decide_where_they_stand) {
    pc_plants_desc desc = pc_plants_defaults();
    desc.form = PC_PLANT_CARDS;
    desc.terrain = add_land(256, half_ramp); // Level in the west, and 45 degrees in the east.
    pc_node node = sow(desc);
    assert_near(count_between(node, -1e4f, -6), 0.01 * 250 * 512, 30);
    require(count_between(node, 6, 250) == 0);
    desc.scatter.max_slope = PC_PI / 2;
    desc.scatter.min_height = 50, desc.scatter.max_height = 150;
    node = sow(desc);
    assert_near(count_between(node, 49.9f, 150.1f), 0.01 * 100 * 512, 30);
    require(count_between(node, 49.9f, 150.1f) == count_between(node, -1e4f, 1e4f));
}

TEST(they_follow_a_terrain_that_is_replaced) {
    pc_node land = add_land(6, hummocks);
    pc_part parts[2];
    pc_plants_desc desc = gauge(parts, 1, 0.5f);
    desc.terrain = land;
    pc_node node = sow(desc);
    look_from((pc_vec3){0, 20, 0}, (pc_vec3){0, 0, 0}, 0);
    require(find_blot(take_picture(), GREEN, 0, SIDE).count > 0);
    shape_land(land, 3, hummocks);
    assert_near(plant_at_origin(node).position.y, height_at(land, 0, 0), 1e-4);
    const picture *seen = take_picture();
    require(find_blot(seen, GREEN, 0, SIDE).count > 0 && find_blot(seen, RED, 0, SIDE).count == 0);
    assert_ok(pc_node_set_terrain(stage.engine, land, NULL, &err));
    require(find_blot(take_picture(), GREEN, 0, SIDE).count == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(near_cover_stands_on_the_drawn_ground_to_a_centimetre),
        STAGE_TEST(far_cover_stands_on_the_ground_as_it_is_drawn),
        STAGE_TEST(slope_and_height_decide_where_they_stand),
        STAGE_TEST(they_follow_a_terrain_that_is_replaced),
    };
    return run_on_stage(tests);
}
