// The surface that the game is told of, and the one that is drawn.
#include "land.h"

#include "base/random.h"
#include "land/terrain/ground.h"
#include "render/drawables.h"

#include "survey_shader.h"

// The cubic B-spline is 2/3 at its middle, 23/48 half a texel away, 1/6 at one, 1/48 at one and a half, and 0 from two.
TEST(one_raised_texel_gives_the_cubic_b_spline) {
    const uint16_t texels[9 * 7] = {[3 * 9 + 4] = 65535};
    const float curve[] = {2.0f / 3, 23.0f / 48, 1.0f / 6, 1.0f / 48, 0};
    pc_terrain_desc desc = land_desc();
    desc.texels = texels, desc.columns = 9, desc.rows = 7, desc.size = 8, desc.height = 1;
    pc_node land = add_land(desc);
    for (int j = 0; j < 5; j++)
        for (int i = 0; i < 5; i++)
            assert_near(ground_at(land, (float)i / 2, (float)-j / 2).height, curve[i] * curve[j], 1e-6);
    pc_vec3 normal = ground_at(land, 1, 0).normal; // The curve's slope is -1/2 at one texel.
    assert_near(normal.x / normal.y, 0.5 * curve[0], 1e-6);
    assert_near(normal.z, 0, 1e-6);
}

TEST(the_game_s_height_follows_the_node) {
    pc_node land = add_land(land_desc());
    const pc_terrain_point own = ground_at(land, 10, 3);
    pc_transform moved = {{100, 7, 0}, pc_quat_from_axis_angle((pc_vec3){0, 1, 0}, PC_PI / 2), {2, 2, 2}};
    assert_ok(pc_node_set_transform(stage.engine, land, moved, &err));
    pc_terrain_point point = ground_at(land, 106, -20);
    assert_near(point.height, 7 + 2 * own.height, 1e-3);
    assert_near(point.normal.x, own.normal.z, 1e-3);
    moved.rotation = pc_quat_from_axis_angle((pc_vec3){1, 0, 0}, 0.1f);
    assert_ok(pc_node_set_transform(stage.engine, land, moved, &err));
    assert_fails(pc_terrain_sample(stage.engine, land, 0, 0, &point, &err), PC_ERROR_ARGUMENT, "tilted");
}

TEST(bounds_hold_the_ground) {
    pc_terrain *terrain = pc_terrain_of(pc_node_lookup(stage.engine, add_land(land_desc()), NULL));
    pc_random random = {1};
    for (int i = 0; i < 2000; i++) {
        pc_vec2 at = {.x = pc_random_between(&random, -140, 140)};
        at.y = pc_random_between(&random, -140, 140);
        const float reach = pc_exp2(pc_random_between(&random, -2, 8)), height = pc_ground_sample(terrain, at).height;
        const pc_bounds box =
            pc_ground_bounds_within(terrain, (pc_vec2){at.x - reach, at.y}, (pc_vec2){at.x, at.y + reach});
        require(height >= box.min.y - 1e-4f && height <= box.max.y + 1e-4f);
    }
}

// A red sheet over the game's heights, 8 m square about the origin.
static pc_node add_sheet(pc_node land) {
    enum { SIDE = 81 };
    static pc_vec3 positions[SIDE * SIDE];
    static uint32_t indices[6 * SIDE * SIDE];
    const uint32_t corners[] = {0, SIDE, 1, 1, SIDE, SIDE + 1};
    pc_mesh_desc mesh = pc_mesh_defaults();
    for (uint32_t j = 0; j < SIDE; j++)
        for (uint32_t i = 0; i < SIDE; i++) {
            float x = (float)i / 10 - 4, z = (float)j / 10 - 4;
            positions[mesh.vertex_count++] = (pc_vec3){x, ground_at(land, x, z).height, z};
            for (int k = 0; k < 6 && i + 1 < SIDE && j + 1 < SIDE; k++)
                indices[mesh.index_count++] = j * SIDE + i + corners[k];
        }
    mesh.positions = positions, mesh.indices = indices;
    return add_mesh(mesh, unlit(1, 0, 0));
}

static uint32_t count_pixels(const uint8_t like[4], const uint8_t mask[4]) {
    const uint8_t *pixel = render_still();
    uint32_t count = 0;
    for (uint32_t i = 0; i < stage.view.width * stage.view.height; i++, pixel += 4) {
        bool is_like = true;
        for (int c = 0; c < 4; c++) is_like &= (pixel[c] & mask[c]) == like[c];
        count += is_like;
    }
    return count;
}

static uint32_t red_pixels(pc_node sheet, float lift) {
    place(sheet, (pc_vec3){0, lift, 0}, (pc_vec3){1, 1, 1});
    return count_pixels((uint8_t[]){255, 0, 0, 0}, (uint8_t[]){255, 255, 255, 0});
}

// Four tiles meet under the sheet. The detail is that of a picture 720 pixels high.
static void check_agreement(void) {
    pc_node land = add_land(cut_land(land_desc(), "agreement")), sheet = add_sheet(land);
    stage.view.detail_pixels = (float)stage.view.height / 720;
    stage.view.camera.vertical_fov = 1.5f;
    stand(land, 0.3f, 0.4f, 1.7f, (pc_vec3){-0.1f, -1, -0.2f});
    assert_int_equal(red_pixels(sheet, -0.01f), 0);
    const uint32_t above = red_pixels(sheet, 0.01f);
    assert_ok(pc_node_set_visible(stage.engine, land, false, &err));
    assert_int_equal(above, red_pixels(sheet, 0.01f));
    require(above > stage.view.width * stage.view.height / 2);
}

TEST(the_game_s_height_is_within_a_centimetre_of_what_is_drawn) { on_both_devices(check_agreement); }

// The budget is too small, so tiles meet the coarse map too.
static void check_cracks(void) {
    pc_terrain_desc desc = land_desc();
    desc.tile_budget = 0.03f;
    pc_node land = add_land(desc);
    stage.view.width = stage.view.height = 160;
    stage.view.camera.vertical_fov = 1.2f;
    pc_random random = {2};
    for (int i = 0; i < 5; i++) {
        stage.view.detail_pixels = pc_random_between(&random, 0.1f, 0.5f);
        const float z = pc_random_between(&random, -9, 9), x = pc_random_between(&random, -9, 9);
        stand(land, x, z, 3 + 15 * (float)i, (pc_vec3){0.2f, -1, 0.3f});
        assert_int_equal(count_pixels((uint8_t[]){0, 0, 0, 0}, (uint8_t[]){0, 0, 0, 255}), 0);
    }
}

TEST(no_background_shows_between_levels) { on_both_devices(check_cracks); }

// ---- Surveying the mesh, with survey.frag in place of the lit shader

static bool restyle_for_survey(const pc_draw_item *item, pc_pass_role role, pc_pipeline_key *key) {
    (void)item, (void)role;
    key->shader = &pc_survey_shader;
    return true;
}

static void start_survey(void) {
    static pc_drawable_kind kind;
    pc_node land = add_land(land_desc());
    stand(land, 0, 0, 70, (pc_vec3){0.1f, -1, 0.2f});
    stage.view.camera.vertical_fov = 1.3f;
    pc_drawable *drawable = pc_node_lookup(stage.engine, land, NULL)->drawable;
    kind = *drawable->kind;
    kind.restyle = restyle_for_survey;
    drawable->kind = &kind;
}

static pc_rgba mean_of_survey(float detail_pixels) {
    stage.view.detail_pixels = detail_pixels;
    draw();
    pc_rgba mean = {0};
    for (int y = 0; y < STAGE_SIDE; y++)
        for (int x = 0; x < STAGE_SIDE; x++) {
            mean.g += stage.pixels[y][x].g / (STAGE_SIDE * STAGE_SIDE);
            mean.b += stage.pixels[y][x].b / (STAGE_SIDE * STAGE_SIDE);
        }
    return mean;
}

// At first the cells are smaller than the texels, and the exact height serves.
static void check_drawn_height(void) {
    start_survey();
    assert_near(mean_of_survey(0.015f).g, 0, 0.01);
    for (int i = 2; i <= 4; i++) {
        const pc_rgba error = mean_of_survey(0.015f * (float)i);
        require(error.b > 0.02f);
        assert_near(error.g / error.b, 0, 0.1);
    }
}

TEST(what_stands_on_the_ground_gets_the_height_of_the_mesh) { on_both_devices(check_drawn_height); }

// Over the sweep every place changes level twice. A pop would move a pixel at once by as much as a level does in all.
TEST(levels_change_without_pops) {
    enum { STEPS = 80, PIXELS = STAGE_SIDE * STAGE_SIDE };
    static float first[PIXELS], last[PIXELS];
    float largest_step = 0, largest_change = 0;
    start_survey();
    for (int step = 0; step <= STEPS; step++) {
        stage.view.detail_pixels = 0.013f * pc_exp2(2 * (float)step / STEPS);
        draw();
        for (int i = 0; i < PIXELS; i++) {
            const float height = stage.pixels[i / STAGE_SIDE][i % STAGE_SIDE].r;
            if (step == 0) first[i] = last[i] = height;
            largest_step = pc_max(largest_step, fabsf(height - last[i]));
            largest_change = pc_max(largest_change, fabsf(height - first[i]));
            last[i] = height;
        }
    }
    require(largest_change > 0.5f);
    assert_near(largest_step / largest_change, 0, 0.25);
}

// ---- Looks

TEST(slope_and_height_choose_the_colour) {
    uint16_t texels[2][33]; // Low, a cliff, and high.
    for (int i = 0; i < 33; i++) texels[0][i] = texels[1][i] = (uint16_t)(65535 * pc_clamp((float)(i - 12) / 8, 0, 1));
    pc_terrain_desc desc = land_desc();
    desc.texels = texels[0], desc.columns = 33, desc.rows = 2, desc.size = 32, desc.height = 16;
    desc.colors = (pc_terrain_colors){{0, 1, 0}, {0, 1, 0}, {1, 0, 0}, {0, 0, 1}, 0.7f, 100, 12, 0};
    pc_node land = add_land(desc);
    const pc_rgb due[] = {desc.colors.grass, desc.colors.rock, desc.colors.snow};
    for (int i = 0; i < 3; i++) {
        stand(land, 10 * (float)(i - 1), 0, 1, (pc_vec3){0.1f, -1, 0});
        draw();
        assert_rgba(stage.pixels[STAGE_MIDDLE][STAGE_MIDDLE], due[i].r, due[i].g, due[i].b, 1, 0.02f);
    }
}

TEST(it_can_be_picked_and_casts_shadows) {
    pc_node land = add_land(land_desc());
    pc_light_desc sun = pc_light_defaults();
    sun.kind = PC_LIGHT_DIRECTIONAL, sun.intensity = 3;
    add_light(sun, (pc_vec3){0, 0, 0}, (pc_vec3){1, -0.15f, 0});
    stage.view.plain = false;
    stand(land, 0, 0, 30, (pc_vec3){0, -1, -1});
    pc_pick question;
    pc_pick_answer answer;
    assert_ok(pc_scene_pick(stage.engine, stage.scene, STAGE_MIDDLE, STAGE_MIDDLE, &question, &err));
    draw();
    assert_ok(pc_pick_collect(stage.engine, question, true, &answer, &err));
    assert_int_equal(answer.node.slot, land.slot);
    pc_image shadowed = still();
    assert_ok(pc_node_set_casts_shadow(stage.engine, land, false, &err));
    require(differing_pixels(shadowed, still(), 4) > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(one_raised_texel_gives_the_cubic_b_spline),
        STAGE_TEST(the_game_s_height_follows_the_node),
        STAGE_TEST(bounds_hold_the_ground),
        STAGE_TEST(the_game_s_height_is_within_a_centimetre_of_what_is_drawn),
        STAGE_TEST(no_background_shows_between_levels),
        STAGE_TEST(what_stands_on_the_ground_gets_the_height_of_the_mesh),
        STAGE_TEST(levels_change_without_pops),
        STAGE_TEST(slope_and_height_choose_the_colour),
        STAGE_TEST(it_can_be_picked_and_casts_shadows),
    };
    return run_on_stage(tests);
}
