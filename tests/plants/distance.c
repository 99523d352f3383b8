// What becomes of plants as they get further off.
#include "garden.h"

#include "base/maths.h"

static pc_part cone(pc_material_desc material) {
    const pc_vec2 profile[] = {{0, 0}, {4, 0}, {2, 7}, {0, 14}};
    return lathe_part(profile, 4, material);
}

static pc_plants_desc with_cards(pc_plants_desc desc, pc_impostor_layout layout, uint32_t views, uint32_t cell_size) {
    desc.impostor = (pc_plant_impostor){true, 60, layout, views, cell_size, NULL};
    return desc;
}

static void shine(pc_vec3 direction) { add_light(sunlight(2), (pc_vec3){0, 0, 0}, direction); }

static float mean_green(const picture *from, int left, int right) {
    int sum = 0, count = 0;
    for (int y = 0; y < SIDE; y++)
        for (int x = left; x < right; x++)
            if (from->at[y][x].a && from->at[y][x].g > from->at[y][x].r) sum += from->at[y][x].g, count++;
    return (float)sum / (float)count;
}

typedef struct likeness {
    float area, pixels, shade; // A share, a distance and steps of a byte.
} likeness;

// The red lump shows whether the right views are chosen, and the two halves whether the normals are turned.
static void compare_card_with_mesh(pc_vec3 direction, float yaw, likeness within) {
    const pc_vec3 center = {0, 7, 0};
    const pc_vec3 turned = {direction.x * pc_cos(yaw) + direction.z * pc_sin(yaw), direction.y,
                            direction.z * pc_cos(yaw) - direction.x * pc_sin(yaw)};
    look_from(pc_vec3_add(center, pc_vec3_scale(turned, 75 / pc_vec3_length(turned))), center, 0);
    stage.view.camera.vertical_fov = 0.28f;
    stage.view.detail_pixels = 0;
    const picture mesh = *take_picture();
    uint64_t triangles = sum_passes(stage.engine, "*").triangles;
    stage.view.detail_pixels = 8;
    const picture *card = take_picture();
    require(sum_passes(stage.engine, "*").triangles < triangles / 2);
    for (channel c = RED; c <= GREEN; c++) {
        const blot was = find_blot(&mesh, c, 0, SIDE), is = find_blot(card, c, 0, SIDE);
        if (c == GREEN) assert_near(is.count, was.count, within.area * (float)was.count);
        if (was.count > 80) assert_near(hypotf(is.x - was.x, is.y - was.y), 0, within.pixels);
    }
    assert_near(mean_green(card, 0, SIDE / 2), mean_green(&mesh, 0, SIDE / 2), within.shade);
    assert_near(mean_green(card, SIDE / 2, SIDE), mean_green(&mesh, SIDE / 2, SIDE), within.shade);
}

// Between views it is up to 20 degrees off, which moves what is 3 m from the axis by 7 pixels. And a flat card can only
// roughly shadow itself as the mesh does.
static void check_layout(pc_impostor layout, uint32_t cell, uint32_t other_cell) {
    const likeness at_a_view = {0.04f, 1.5f, 6}, between_views = {0.15f, 7, 20};
    const pc_part parts[] = {cone(matte(0, 1, 0)), lump_part((pc_vec3){3, 12, 0}, 1.2f, matte(1, 0, 0))};
    pc_node node = sow(with_cards(lone_plant(parts, 2), layout.layout, layout.views, 48));
    float yaw = plant_at_origin(node).yaw;
    const pc_vec3 direction = pc_impostor_direction(&layout, cell);
    compare_card_with_mesh(pc_vec3_add(direction, pc_impostor_direction(&layout, cell + 1)), yaw, between_views);
    assert_ok(pc_node_set_casts_shadow(stage.engine, node, false, &err));
    compare_card_with_mesh(direction, yaw, at_a_view);
    compare_card_with_mesh(pc_impostor_direction(&layout, other_cell), yaw, at_a_view);
    pc_node_destroy(stage.engine, node);
}

TEST(a_card_looks_like_its_mesh_in_every_layout) {
    shine((pc_vec3){1, -1, -0.3f});
    stage.view.ambient = (pc_ambient){.above = {0.1f, 0.1f, 0.1f}, .below = {0.1f, 0.1f, 0.1f}};
    check_layout((pc_impostor){PC_IMPOSTOR_RING, .views = 10}, 1, 9);
    check_layout((pc_impostor){PC_IMPOSTOR_HEMI_OCTAHEDRAL, .views = 5}, 1, 16);
    check_layout((pc_impostor){PC_IMPOSTOR_OCTAHEDRAL, .views = 7}, 15, 43);
}

TEST(a_card_casts_the_shadow_of_its_mesh) {
    const pc_part tree = cone(matte(1, 0, 0));
    sow(with_cards(lone_plant(&tree, 1), PC_IMPOSTOR_HEMI_OCTAHEDRAL, 4, 32));
    add_shape(pc_shape_plane(80, 80), matte(0, 1, 1));
    shine((pc_vec3){1, -0.6f, 0});
    stage.view.ambient = (pc_ambient){.above = {0, 0, 0.1f}};
    look_from((pc_vec3){14, 80, 0}, (pc_vec3){14, 0, 0}, 22);
    int shaded[2] = {0};
    for (int i = 0; i < 2; i++) {
        stage.view.detail_pixels = (float)i * 8;
        const picture *ground = take_picture();
        for (int y = 0; y < SIDE; y++)
            for (int x = 16; x < SIDE; x++) shaded[i] += ground->at[y][x].g < ground->at[0][0].g / 2;
    }
    require(shaded[0] > 1000);
    assert_near(shaded[1], shaded[0], 0.25 * shaded[0]);
}

// It is white up to 50 m, and red from 56 m. Gives its yaw.
static float sow_tree_of_two_levels(void) {
    pc_part tree = cone(unlit(1, 1, 1));
    pc_mesh_desc flat = pc_mesh_defaults();
    const pc_vec3 corners[] = {{-5, 0, 0}, {5, 0, 0}, {0, 14, 0}};
    const pc_rgba red[] = {{1, 0, 0, 1}, {1, 0, 0, 1}, {1, 0, 0, 1}};
    flat.vertex_count = 3, flat.positions = corners, flat.colors = red;
    pc_mesh_level level = {.error = 50 * 2 * pc_tan(0.01f) / SIDE}; // A pixel at 50 m.
    assert_ok(pc_mesh_create(stage.engine, &flat, &level.mesh, &err));
    assert_ok(pc_mesh_set_levels(stage.engine, tree.mesh, &level, 1, &err));
    return plant_at_origin(sow(lone_plant(&tree, 1))).yaw;
}

static void fill_view_from(float distance, float yaw) {
    look_from((pc_vec3){distance * pc_sin(yaw), 0, distance * pc_cos(yaw)}, (pc_vec3){0, 4, 0}, 0);
    stage.view.camera.vertical_fov = 0.02f;
}

TEST(levels_change_over_by_dithering_and_leave_no_holes) {
    const float yaw = sow_tree_of_two_levels();
    for (int step = 0; step <= 4; step++) {
        fill_view_from(50 * (1 + 0.03f * (float)step), yaw);
        const picture *seen = take_picture();
        assert_near(find_blot(seen, RED, 0, SIDE).count / (float)(SIDE * SIDE), step / 4.0, 0.02);
        for (int i = 0; i < SIDE * SIDE; i++) require(seen->at[i / SIDE][i % SIDE].a == 255);
    }
}

// Half way, two to four of six samples are white, and sRGB encodes a third as 156 and two thirds as 213.
TEST(a_stills_samples_blend_the_levels_and_leave_no_dots) {
    fill_view_from(53, sow_tree_of_two_levels());
    stage.view.width = stage.view.height = SIDE;
    stage.view.samples = 6;
    const pc_rgba8 *pixels = (const pc_rgba8 *)render_still();
    for (int i = 0; i < SIDE * SIDE; i++) assert_near(pixels[i].g, 185, 45);
}

TEST(a_loaded_impostor_takes_over_at_its_own_distance) {
    pc_node ball = add_shape(pc_shape_sphere(14), matte(1, 0, 0));
    pc_impostor_desc bake = pc_impostor_defaults();
    bake.views = 2, bake.cell_size = 16, bake.distance = 50, bake.is_lit = false;
    pc_impostor impostor;
    assert_ok(pc_impostor_bake(stage.engine, stage.scene, &bake, &impostor, &err));
    pc_node_destroy(stage.engine, ball);
    const pc_part tree = cone(matte(0, 1, 0));
    pc_plants_desc desc = lone_plant(&tree, 1);
    desc.impostor.enabled = true, desc.impostor.baked = &impostor;
    sow(desc);
    pc_impostor_destroy(stage.engine, &impostor);
    stage.view.ambient = (pc_ambient){.above = {1, 1, 1}, .below = {1, 1, 1}};
    stage.view.detail_pixels = 100;
    for (int step = 0; step <= 2; step++) {
        look_from((pc_vec3){0, 0, 50 + 3 * (float)step}, (pc_vec3){0, 4, 0}, 2);
        const picture *seen = take_picture();
        assert_near(find_blot(seen, RED, 0, SIDE).count / (float)(SIDE * SIDE), step / 2.0, 0.02);
        assert_near(find_blot(seen, GREEN, 0, SIDE).count / (float)(SIDE * SIDE), 1 - step / 2.0, 0.02);
    }
}

static pc_plants_desc meadow(float density, pc_vec2 size) {
    pc_plants_desc desc = pc_plants_defaults();
    desc.form = PC_PLANT_BLADES;
    desc.material = make_material(unlit(0, 1, 0));
    desc.scatter.density = density;
    desc.scatter.size = size;
    return desc;
}

// A parallel lens shows the same blades at the same size from any distance. They are few, so that they seldom overlap.
TEST(far_blades_are_fewer_and_wider_and_cover_as_much) {
    pc_plants_desc desc = meadow(100, (pc_vec2){4, 4});
    desc.range = 200, desc.height = 0.1f;
    sow(desc);
    stage.view.detail_pixels = 0;
    int covered[2];
    uint64_t triangles[2];
    for (int i = 0; i < 2; i++) {
        look_from((pc_vec3){0, i ? 64 : 6, i ? 64 : 6}, (pc_vec3){0, 0, 0}, 5);
        covered[i] = find_blot(take_picture(), GREEN, 0, SIDE).count;
        triangles[i] = sum_passes(stage.engine, "*").triangles;
    }
    require(covered[0] > 300);
    assert_near(covered[1], covered[0], 0.2 * covered[0]);
    assert_near((double)triangles[0] / (double)triangles[1], 3.5, 0.7);
}

TEST(cover_sinks_over_the_last_quarter_of_its_range) {
    const pc_vec2 profile[] = {{0.2f, 0}, {0.2f, 1}};
    const pc_part stalk = lathe_part(profile, 2, unlit(0, 1, 0));
    sow(lone_plant(&stalk, 1));
    const float distances[] = {67, 78.75f, 87.75f, 91}, heights[] = {1, 0.5f, 0.1f, 0};
    for (int i = 0; i < 4; i++) {
        look_from((pc_vec3){0, 0, distances[i]}, (pc_vec3){0, 0, 0}, 2);
        assert_near(1 - find_blot(take_picture(), GREEN, 0, SIDE / 2).y / (SIDE / 2.0f),
                    heights[i] ? heights[i] / 2 : 1, 0.02);
    }
}

typedef struct cost {
    pass_totals frame;
    long blocks;
} cost;

static cost cost_of_forest(float side) {
    const pc_part tree = cone(matte(0, 1, 0));
    pc_plants_desc desc = with_cards(pc_plants_defaults(), PC_IMPOSTOR_RING, 2, 16);
    desc.parts = &tree, desc.part_count = 1, desc.range = 1000;
    desc.scatter.size = (pc_vec2){side, side};
    pc_node node = sow(desc);
    long before = stage.heap.live_blocks;
    for (int frame = 0; frame < 3; frame++) draw();
    const cost spent = {sum_passes(stage.engine, "*"), stage.heap.live_blocks - before};
    long requests = stage.heap.requests;
    stage.view.time += 0.1;
    draw();
    require(stage.heap.requests == requests);
    pc_node_destroy(stage.engine, node);
    return spent;
}

// Time goes into draws, triangles and chunks, so those are counted.
TEST(ten_times_the_area_costs_little_more) {
    blow(5, 0.5f, 0);
    look_from((pc_vec3){0, 30, 0}, (pc_vec3){0, 0, -300}, 0);
    const cost small = cost_of_forest(2000), large = cost_of_forest(6325);
    require(small.frame.triangles > 1000 && small.frame.draws < 100);
    require(large.frame.triangles < 1.2 * (double)small.frame.triangles);
    require(large.frame.draws < 1.5 * small.frame.draws && large.blocks < 1.5 * (double)small.blocks);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_card_looks_like_its_mesh_in_every_layout),
        STAGE_TEST(a_card_casts_the_shadow_of_its_mesh),
        STAGE_TEST(levels_change_over_by_dithering_and_leave_no_holes),
        STAGE_TEST(a_stills_samples_blend_the_levels_and_leave_no_dots),
        STAGE_TEST(a_loaded_impostor_takes_over_at_its_own_distance),
        STAGE_TEST(far_blades_are_fewer_and_wider_and_cover_as_much),
        STAGE_TEST(cover_sinks_over_the_last_quarter_of_its_range),
        STAGE_TEST(ten_times_the_area_costs_little_more),
    };
    return run_on_stage(tests);
}
