// Plants in the wind.
#include "garden.h"

#include <string.h>

static float wind_at(float x, double seconds) {
    pc_vec3 wind;
    assert_ok(pc_scene_wind_at(stage.engine, stage.scene, (pc_vec3){x, 0, 0}, seconds, &wind, &err));
    return wind.x;
}

// When, within a minute, the wind at the origin is strongest, or with -1 weakest.
static double time_of_extreme(float sign) {
    double best = 0;
    for (int step = 0; step < 600; step++)
        if (sign * wind_at(0, step / 10.0) > sign * wind_at(0, best)) best = step / 10.0;
    return best;
}

// How far from `x` the red stem is at a height, to 2 cm.
static float stem_offset(float x, float height) {
    const float span = 2.56f;
    look_from((pc_vec3){x, height, 50}, (pc_vec3){x, height, 0}, span);
    blot stem = find_blot(take_picture(), RED, SIDE / 2 - 1, SIDE / 2);
    require(stem.count);
    return (stem.x - SIDE / 2.0f) * span / SIDE;
}

TEST(a_tree_in_a_gust_bends_by_a_few_hundredths_and_keeps_its_foot) {
    const pc_part trunk = trunk_part(unlit(1, 0, 0));
    sow(lone_plant(&trunk, 1));
    assert_near(stem_offset(0, 13.8f), 0, 0.02);
    blow(8, 0.6f, 0);
    stage.view.time = time_of_extreme(1);
    float tip = stem_offset(0, 13.8f);
    assert_near(tip / 14, 0.045, 0.012);
    assert_near(stem_offset(0, 6.9f), tip / 4, 0.03); // With the square of height.
    assert_near(stem_offset(0, 0), 0, 0.011);
    stage.view.time = time_of_extreme(-1);
    require(stem_offset(0, 13.8f) < tip / 2);
    blow(50, 1, PC_PI);
    assert_near(stem_offset(0, 13.8f) / 14, -0.04, 0.02); // No storm takes it past 6%.
}

TEST(each_tree_reads_the_wind_at_its_own_place) {
    const pc_part trunk = trunk_part(unlit(1, 0, 0));
    const pc_vec2 places[] = {{0, 0}, {32, 0}};
    pc_plants_desc desc = lone_plant(&trunk, 1);
    desc.scatter.places = places;
    desc.scatter.place_count = 2;
    sow(desc);
    blow(4, 1, 0);
    stage.view.time = time_of_extreme(1);
    require(wind_at(32, stage.view.time) < 4);
    float gust = stem_offset(0, 13.8f);
    require(stem_offset(32, 13.8f) < gust / 2);
    stage.view.time += 32 / 4.0;
    assert_near(stem_offset(32, 13.8f), gust, 0.35 * gust); // Each has its own stiffness, and sways.
}

TEST(cover_bends_much_further_than_a_tree_and_flutters_whole) {
    const pc_vec2 profile[] = {{0.02f, 0}, {0.02f, 0.3f}, {0.02f, 0.6f}, {0.02f, 1}};
    const pc_part stalk = lathe_part(profile, 4, unlit(1, 0, 0));
    pc_plants_desc desc = lone_plant(&stalk, 1);
    pc_node node = sow(desc);
    blow(12, 0, 0);
    require(stem_offset(0, 0.7f) > 0.12f);
    pc_node_destroy(stage.engine, node);

    desc.flexibility = 0, desc.flutter = 1;
    sow(desc);
    blow(12, 0, PC_PI / 2);
    float furthest = 0;
    for (int step = 0; step < 4; step++) {
        stage.view.time = step * 0.05;
        furthest = pc_max(furthest, fabsf(stem_offset(0, 0.95f)));
    }
    require(furthest > 0.03f);
}

TEST(grass_is_paler_in_a_gust_than_in_a_lull) {
    pc_plants_desc desc = lone_plant(NULL, 0);
    desc.form = PC_PLANT_CARDS;
    desc.material = make_material(unlit(0, 0.25f, 0));
    desc.flexibility = 0;
    sow(desc);
    blow(6, 0.8f, 0);
    look_from((pc_vec3){0.05f, 0.45f, 5}, (pc_vec3){0.05f, 0.45f, 0}, 0.01f);
    stage.view.time = time_of_extreme(-1);
    draw();
    assert_near(pixel_at(0, 0).g, 0.25, 0.005);
    stage.view.time = time_of_extreme(1);
    draw();
    require(pixel_at(0, 0).g > 0.25f * 1.5f);
}

TEST(leaves_flutter_and_flash_and_the_trunk_does_not) {
    // All of it is one kind of material, so that only the distance from the axis tells them apart.
    const pc_part parts[] = {trunk_part(leafy(unlit(1, 0, 0))),
                             lump_part((pc_vec3){1.5f, 9, 0}, 0.5f, leafy(unlit(0, 0.3f, 0)))};
    pc_plants_desc desc = lone_plant(parts, 2);
    desc.flexibility = 0, desc.flutter = 1;
    float yaw = plant_at_origin(sow(desc)).yaw;
    look_from((pc_vec3){50 * pc_sin(yaw), 9, 50 * pc_cos(yaw)}, (pc_vec3){0, 9, 0}, 5);
    const picture calm = *take_picture();
    int moved[2] = {0}, paler = 0;
    for (int strength = 0; strength < 2; strength++) {
        blow(strength ? 12 : 2, 0, 0);
        const picture *windy = take_picture();
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++) {
                const pc_rgba8 was = calm.at[y][x], is = windy->at[y][x];
                require((was.r > 200) == (is.r > 200));
                moved[strength] += was.a != is.a;
                paler += was.a && is.g > was.g + 10;
            }
    }
    require(moved[1] > 10 && moved[1] > 2 * moved[0] && paler > 10);
}

TEST(a_branch_swings_as_one_and_its_neighbours_otherwise) {
    const pc_part parts[] = {trunk_part(unlit(0, 0, 0)), lump_part((pc_vec3){3, 2, 0}, 0.4f, leafy(unlit(1, 0, 0))),
                             lump_part((pc_vec3){6, 2, 0}, 0.4f, leafy(unlit(0, 1, 0))),
                             lump_part((pc_vec3){-6, 2, 0}, 0.4f, leafy(unlit(0, 0, 1)))};
    float yaw = plant_at_origin(sow(lone_plant(parts, 4))).yaw, inner_rise = 0, outer_rise = 0, apart = 0;
    look_from((pc_vec3){50 * pc_sin(yaw), 2, 50 * pc_cos(yaw)}, (pc_vec3){0, 2, 0}, 14);
    blow(20, 0, 0);
    for (int step = 0; step < 6; step++) {
        stage.view.time = step * 0.2;
        const picture *now = take_picture();
        float rises[3];
        for (channel c = RED; c <= BLUE; c++) rises[c] = SIDE / 2.0f - find_blot(now, c, 0, SIDE).y;
        assert_near(rises[RED], rises[GREEN] * 0.47f, 0.4); // They are 2.65 and 5.65 m from the bark.
        inner_rise += fabsf(rises[RED]), outer_rise += fabsf(rises[GREEN]);
        apart += fabsf(rises[GREEN] - rises[BLUE]);
    }
    require(outer_rise > 6 && inner_rise < 0.7f * outer_rise && apart > outer_rise / 2);
}

static float middle_of_shadow(void) {
    int count = 0, sum = 0;
    draw();
    for (int x = 0; x < STAGE_SIDE; x++)
        if (stage.pixels[STAGE_MIDDLE][x].g < 0.5f * stage.pixels[STAGE_MIDDLE][0].g) count++, sum += x;
    require(count);
    return ((float)sum / (float)count + 0.5f - STAGE_MIDDLE) * 3 / STAGE_SIDE;
}

// In live frames, which keep the shadows of all that has not changed.
TEST(the_shadow_moves_with_the_tree) {
    const pc_part trunk = trunk_part(matte(1, 0, 0));
    sow(lone_plant(&trunk, 1));
    add_shape(pc_shape_plane(40, 40), matte(1, 1, 1));
    add_light(sunlight(1), (pc_vec3){0, 0, 0}, (pc_vec3){0, -1, -1});
    stage.view.shadows.cascade_size = 256;
    blow(8, 1, 0);
    for (int sign = -1; sign <= 1; sign += 2) {
        stage.view.time = time_of_extreme((float)sign);
        float tip = stem_offset(0, 13);
        look_from((pc_vec3){0, 20, -13}, (pc_vec3){0, 0, -13}, 3);
        assert_near(middle_of_shadow(), tip, 0.1);
    }
}

TEST(a_kept_shadow_follows_the_plants_material) {
    pc_material_desc bark = matte(1, 0, 0);
    bark.alpha_mode = PC_ALPHA_MASK;
    const pc_part trunk = trunk_part(bark);
    sow(lone_plant(&trunk, 1));
    add_shape(pc_shape_plane(40, 40), matte(1, 1, 1));
    add_light(sunlight(1), (pc_vec3){0, 0, 0}, (pc_vec3){0, -1, -1});
    stage.view.shadows.cascade_size = 256;
    look_from((pc_vec3){0, 20, -7}, (pc_vec3){0, 0, -7}, 3);
    assert_near(middle_of_shadow(), 0, 0.1);
    bark.alpha = 0;
    assert_ok(pc_material_set(stage.engine, trunk.material, &bark, &err));
    draw();
    assert_near(stage.pixels[STAGE_MIDDLE][STAGE_MIDDLE].g, stage.pixels[STAGE_MIDDLE][0].g, 0.01);
}

// An x-ray tints whatever fails a depth test against the same draw, so any difference between passes would show.
TEST(every_pass_finds_the_same_positions) {
    pc_part tree = {.material = make_material(leafy(unlit(1, 1, 1)))};
    const pc_growth_desc aspen = pc_growth_defaults(PC_SPECIES_ASPEN);
    assert_ok(pc_mesh_grow(stage.engine, &aspen, &tree.mesh, &err));
    pc_plants_desc desc = lone_plant(&tree, 1);
    desc.flutter = 1;
    assert_ok(pc_node_set_layers(stage.engine, sow(desc), 1, &err));
    blow(9, 0.5f, 1);
    stage.view.detail_pixels = 0;
    look_from((pc_vec3){3, 5, 24}, (pc_vec3){0, 7, 0}, 0);
    const picture plain = *take_picture();
    stage.view.xray.layers = 1;
    require(find_blot(&plain, GREEN, 0, SIDE).count > 100 && !memcmp(&plain, take_picture(), sizeof plain));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_tree_in_a_gust_bends_by_a_few_hundredths_and_keeps_its_foot),
        STAGE_TEST(each_tree_reads_the_wind_at_its_own_place),
        STAGE_TEST(cover_bends_much_further_than_a_tree_and_flutters_whole),
        STAGE_TEST(grass_is_paler_in_a_gust_than_in_a_lull),
        STAGE_TEST(leaves_flutter_and_flash_and_the_trunk_does_not),
        STAGE_TEST(a_branch_swings_as_one_and_its_neighbours_otherwise),
        STAGE_TEST(the_shadow_moves_with_the_tree),
        STAGE_TEST(a_kept_shadow_follows_the_plants_material),
        STAGE_TEST(every_pass_finds_the_same_positions),
    };
    return run_on_stage(tests);
}
