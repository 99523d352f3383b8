// How crowns and cover are shaded.
#include "garden.h"

#include "base/random.h"
#include "image/bitmap.h"

// An upright drum of leaves: 4 m in radius, from 6 to 14 m.
static pc_part drum(pc_material_desc material) {
    const pc_vec2 profile[] = {{4, 6}, {4, 14}};
    return lathe_part(profile, 2, leafy(material));
}

static pc_material_desc showing_normals(void) {
    pc_material_desc material = unlit(1, 1, 1);
    material.lighting = PC_LIGHTING_NORMALS;
    return material;
}

static float green_at(int row) {
    const pc_rgba8 pixel = take_picture()->at[row][SIDE / 2];
    return (float)pixel.g / 255;
}

static float upward_share(int row) { return 2 * green_at(row) - 1; }
static float light_at(int row) { return pc_srgb_to_linear(green_at(row)); }

TEST(normals_lean_towards_the_hull) {
    const pc_part crown = drum(showing_normals());
    sow(lone_plant(&crown, 1));
    look_from((pc_vec3){0, 13, 50}, (pc_vec3){0, 13, 0}, 1);
    // There the hull's normal is (0, 3, 4) / 5, and 0.7 of it with 0.3 of (0, 0, 1) rises by 0.44.
    assert_near(upward_share(SIDE / 2), 0.44, 0.03);
}

TEST(the_inside_of_a_crown_is_darker) {
    const pc_part parts[] = {drum(unlit(0, 1, 0)), lump_part((pc_vec3){0, 10, 0}, 1, leafy(unlit(0, 1, 0)))};
    pc_plants_desc desc = lone_plant(parts, 2);
    desc.inner_shade = 0.6f;
    sow(desc);
    look_from((pc_vec3){0, 50, 0}, (pc_vec3){0, 0, 0}, 1);
    assert_near(light_at(SIDE / 2), 0.4, 0.02);
    look_from((pc_vec3){0, 10, 50}, (pc_vec3){0, 10, 0}, 1);
    assert_near(light_at(SIDE / 2), 1, 0.02);
}

TEST(leaves_pass_some_sunlight) {
    const pc_part crown = drum(matte(0, 1, 0));
    pc_plants_desc desc = lone_plant(&crown, 1);
    desc.roundness = 1;
    pc_node node = sow(desc);
    add_light(sunlight(PC_PI), (pc_vec3){0, 0, 0}, (pc_vec3){0, 0, 1});
    look_from((pc_vec3){0, 10, 50}, (pc_vec3){0, 10, 0}, 1);
    assert_near(light_at(SIDE / 2), 0, 0.02); // The far side of the drum shadows it.
    assert_ok(pc_node_set_casts_shadow(stage.engine, node, false, &err));
    assert_near(light_at(SIDE / 2), desc.translucency, 0.02);
}

TEST(foliage_at_the_eye_dissolves_and_trunks_and_cover_do_not) {
    const pc_part parts[] = {trunk_part(leafy(unlit(1, 0, 0))), drum(unlit(0, 1, 0))};
    pc_node tree = sow(lone_plant(parts, 2));
    const float gaps[] = {2.3f, 1.6f, 0.9f}, shares[] = {0, 0.5f, 1};
    for (int i = 0; i < 3; i++) {
        look_from((pc_vec3){0, 10, 3.93f + gaps[i]}, (pc_vec3){0, 10, 0}, 0);
        stage.view.camera.vertical_fov = 0.05f;
        assert_near(find_blot(take_picture(), RED, 0, SIDE).count / (float)(SIDE * SIDE), shares[i], 0.1);
    }
    look_from((pc_vec3){0, 10, 0.6f}, (pc_vec3){0, 10, 0}, 0);
    require(find_blot(take_picture(), RED, 0, SIDE).count == SIDE * SIDE);
    pc_node_destroy(stage.engine, tree);

    const pc_part bush = lump_part((pc_vec3){0, 0.9f, 0}, 0.9f, leafy(unlit(0, 1, 0)));
    sow(lone_plant(&bush, 1));
    look_from((pc_vec3){0, 0.9f, 1.1f}, (pc_vec3){0, 0.9f, 0}, 0);
    require(find_blot(take_picture(), GREEN, 0, SIDE).count == SIDE * SIDE);
}

TEST(cover_darkens_towards_its_foot) {
    pc_plants_desc desc = lone_plant(NULL, 0);
    desc.form = PC_PLANT_CARDS;
    desc.material = make_material(unlit(0, 1, 0));
    desc.inner_shade = 0.6f;
    sow(desc);
    look_from((pc_vec3){0.05f, 0.25f, 5}, (pc_vec3){0.05f, 0.25f, 0}, 0.5f);
    assert_near(light_at(0), 1, 0.02);
    assert_near(light_at(SIDE - 1), 0.4, 0.02);
}

TEST(far_cover_takes_the_normal_of_the_ground) {
    const pc_vec2 profile[] = {{0.5f, 0}, {0.5f, 1}};
    const pc_part tuft = lathe_part(profile, 2, showing_normals());
    pc_plants_desc desc = lone_plant(&tuft, 1);
    desc.roundness = 0, desc.range = 200;
    sow(desc);
    const float distances[] = {14, 42.5f, 71}, rises[] = {0, 0.707f, 1};
    for (int i = 0; i < 3; i++) {
        look_from((pc_vec3){0, 0.5f, distances[i]}, (pc_vec3){0, 0.5f, 0}, 1);
        assert_near(upward_share(SIDE / 2), rises[i], 0.03);
    }
}

static float coverage_of(const pc_bitmap *bitmap, uint32_t level) {
    const pc_pixels pixels = pc_bitmap_level(bitmap, level);
    uint32_t covered = 0, count = pixels.width * pixels.height;
    for (uint32_t i = 0; i < count; i++) covered += ((const pc_rgba8 *)pixels.data)[i].a >= 128;
    return (float)covered / (float)count;
}

static void paint_specks(pc_rgba8 *texels, size_t count) {
    pc_random random = {7};
    for (size_t i = 0; i < count; i++) texels[i] = (pc_rgba8){0, 255, 0, pc_random_below(&random, 4) ? 0 : 255};
}

TEST(smaller_levels_of_a_cut_out_keep_its_coverage) {
    const pc_allocator allocator = pc_system_allocator();
    pc_bitmap bitmap;
    assert_ok(pc_bitmap_create(&allocator, 256, 192, PC_PIXEL_SRGB8, &bitmap, &err));
    paint_specks(bitmap.levels[0], (size_t)256 * 192);
    assert_ok(pc_bitmap_build_mips(&allocator, &bitmap, &err));
    require(coverage_of(&bitmap, 3) < 0.01f);
    bitmap.cutoff = 0.5f;
    assert_ok(pc_bitmap_build_mips(&allocator, &bitmap, &err));
    for (uint32_t level = 0; level <= 5; level++) assert_near(coverage_of(&bitmap, level), 0.25, 0.015);

    pc_texture_desc texture = pc_texture_defaults();
    texture.pixels = pc_bitmap_level(&bitmap, 0);
    texture.cutoff = 0.5f;
    pc_material_desc leaves = unlit(1, 1, 1);
    leaves.alpha_mode = PC_ALPHA_MASK;
    leaves.base_color_map.sampling.minify = PC_FILTER_NEAREST;
    leaves.base_color_map.sampling.mip = PC_MIP_NEAREST;
    assert_ok(pc_texture_create(stage.engine, &texture, &leaves.base_color_map.texture, &err));
    pc_bitmap_release(&allocator, &bitmap);
    add_square(leaves);
    look_from((pc_vec3){0, 0, 5}, (pc_vec3){0, 0, 0}, 8);
    assert_near(find_blot(take_picture(), GREEN, 0, SIDE).count / (32.0 * 32), 0.25, 0.04);
}

TEST(a_pick_finds_the_kind_and_the_part) {
    const pc_part parts[] = {trunk_part(unlit(1, 0, 0)), drum(unlit(0, 1, 0))};
    pc_node tree = sow(lone_plant(parts, 2));
    look_from((pc_vec3){0, 10, 50}, (pc_vec3){0, 10, 0}, 4);
    pc_pick pick;
    pc_pick_answer answer;
    assert_ok(pc_scene_pick(stage.engine, stage.scene, STAGE_MIDDLE, STAGE_MIDDLE, &pick, &err));
    draw();
    assert_ok(pc_pick_collect(stage.engine, pick, true, &answer, &err));
    require(answer.node.slot == tree.slot && answer.node.generation == tree.generation && answer.part == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(normals_lean_towards_the_hull),
        STAGE_TEST(the_inside_of_a_crown_is_darker),
        STAGE_TEST(leaves_pass_some_sunlight),
        STAGE_TEST(foliage_at_the_eye_dissolves_and_trunks_and_cover_do_not),
        STAGE_TEST(cover_darkens_towards_its_foot),
        STAGE_TEST(far_cover_takes_the_normal_of_the_ground),
        STAGE_TEST(smaller_levels_of_a_cut_out_keep_its_coverage),
        STAGE_TEST(a_pick_finds_the_kind_and_the_part),
    };
    return run_on_stage(tests);
}
