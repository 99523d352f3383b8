// Height pictures, folders of tiles, scene files and bad input.
//
// Another writer than ours made ramp.png, whose texels are 1001 x + 777 y + 3, and halves.png, which is red on the left
// and blue on the right. version-1/ was cut from them. Never cut it again: every release must read it.
#include "land.h"

#include "support/scene_text.h"

#include "image/stored.h"

#include <stdio.h>

static pc_terrain_desc ramp_desc(void) {
    pc_terrain_desc desc = land_desc();
    desc.size = 23, desc.height = 6.5535f;
    desc.colors.variation = 0;
    return desc;
}

// A B-spline through a plane is that plane. The tolerance is half a step of the 16 bits.
static void check_ramp(pc_terrain_desc desc) {
    pc_node land = add_land(desc);
    for (int i = 4; i < 88; i++) {
        const float u = (float)i / 4, v = 23 - u;
        assert_near(ground_at(land, u - 11.5f, v - 11.5f).height, (1001 * u + 777 * v + 3) / 10000, 0.00005);
    }
    stand(land, 0, 0, 3, (pc_vec3){0, -1, -0.1f});
    const uint8_t *row = render_still() + (size_t)4 * 32 * 64;
    require(row[0] > 250 && row[2] < 5 && row[252] < 5 && row[254] > 250);
    assert_int_equal(stage.warning_count, 0);
}

TEST(a_height_picture_keeps_its_sixteen_bits) {
    pc_terrain_desc desc = ramp_desc();
    desc.picture = SAMPLES "/ramp.png", desc.color_picture = SAMPLES "/halves.png";
    check_ramp(desc);
}

TEST(tiles_of_version_1_are_read) {
    pc_terrain_desc desc = ramp_desc();
    desc.tiles = SAMPLES "/version-1";
    check_ramp(desc);
}

static void refuse_description(pc_node land, const pc_terrain_desc *desc, int version, int columns, int step,
                               pc_error_code code, const char *words) {
    char text[256];
    int length = snprintf(text, sizeof text,
                          "{\"format\": \"petrichor-terrain\", \"version\": %d, \"columns\": %d, \"rows\": 257, "
                          "\"tile_size\": 32, \"coarse_step\": %d, \"color_scale\": 0}",
                          version, columns, step);
    write_scratch_file("bad/terrain.json", text, (size_t)length);
    assert_fails(pc_node_set_terrain(stage.engine, land, desc, &err), code, words);
}

TEST(bad_input_is_named_and_leaves_the_old_terrain) {
    pc_terrain_desc desc = cut_land(land_desc(), "bad");
    pc_node land = add_land(land_desc());
    refuse_description(land, &desc, 2, 257, 4, PC_ERROR_UNSUPPORTED, "only version 1");
    refuse_description(land, &desc, 1, 1, 4, PC_ERROR_FORMAT, "columns");
    refuse_description(land, &desc, 1, 257, 3, PC_ERROR_FORMAT, "power of two");
    refuse_description(land, &desc, 1, 500, 4, PC_ERROR_FORMAT, "should be 126 by 65");
    desc.picture = SAMPLES "/version-1/terrain.json";
    assert_fails(pc_node_set_terrain(stage.engine, land, &desc, &err), PC_ERROR_ARGUMENT, "more than one");
    desc.tiles = NULL;
    assert_fails(pc_node_set_terrain(stage.engine, land, &desc, &err), PC_ERROR_FORMAT,
                 "terrain.json: it does not start");
    desc.picture = NULL, desc.tile_budget = 0.001f;
    assert_fails(pc_node_set_terrain(stage.engine, land, &desc, &err), PC_ERROR_ARGUMENT, "need at least");
    assert_int_equal(stats_of(land).tile_count, LAND_TILES);
    assert_ok(pc_node_set_terrain(stage.engine, land, NULL, &err));
    assert_fails(pc_terrain_sample(stage.engine, land, 0, 0, &(pc_terrain_point){0}, &err), PC_ERROR_ARGUMENT,
                 "no terrain");
}

TEST(heights_from_a_pack_count_against_the_limits) {
    static uint16_t level[40 * 40];
    pc_file pack;
    assert_ok(pc_grey_store(&stage.engine->context.allocator, &(pc_grey){40, 40, level}, &pack, &err));
    const test_path path = write_scratch_file("heights.pcpack", pack.bytes.data, pack.bytes.size);
    pc_file_close(&pack);
    pc_load_options loading = pc_load_defaults();
    pc_terrain_desc desc = ramp_desc();
    desc.picture = path.text, desc.loading = &loading;
    pc_node land = add_land(desc);
    loading.limits.picture_side = 39;
    assert_fails(pc_node_set_terrain(stage.engine, land, &desc, &err), PC_ERROR_LIMIT, "picture_side is 39");
}

// Folders stand where a tile of the first row and one of the last should go.
TEST(cutting_names_the_first_tile_that_cannot_be_written) {
    const pc_terrain_desc desc = land_desc();
    const char *const folders[] = {"blocked", "blocked/height-3-0.png", "blocked/height-3-8.png"};
    for (size_t i = 0; i < PC_COUNT_OF(folders); i++) assert_ok(pc_folder_make(scratch_path(folders[i]).text, &err));
    assert_fails(pc_terrain_cut(stage.engine, &desc, scratch_path("blocked").text, &err), PC_ERROR_FILE,
                 "height-3-0.png");
}

// The stage checks for leaks.
TEST(any_allocation_may_fail) {
    pc_terrain_desc desc = ramp_desc();
    desc.tiles = SAMPLES "/version-1";
    pc_node land = add_land(desc);
    pc_error why;
    long tries = 0;
    do stage.heap.refused_request = stage.heap.requests + ++tries;
    while (!pc_node_set_terrain(stage.engine, land, &desc, &why) && why.code == PC_ERROR_MEMORY);
    require(stage.heap.requests < stage.heap.refused_request && tries > 20);
    stage.heap.refused_request = 0;
}

TEST(a_scene_file_gives_a_valley) {
    const char text[] =
        "{\"version\": 1, \"kind\": \"3d\", \"nodes\": [{\"name\": \"land\", \"terrain\": {\"size\": 4000, "
        "\"height\": 500, \"noise\": {\"resolution\": 65, \"valley\": 1}}}]}";
    pc_scene_file file = load_scene_text(stage.engine, text);
    pc_scene_file_info info;
    assert_ok(pc_scene_file_describe(stage.engine, file, &info, &err));
    require(ground_at(info.terrain, 0, 0).height < 50);
    require(ground_at(info.terrain, -1800, 0).height > 150 && ground_at(info.terrain, 1800, 0).height > 150);
    assert_ok(pc_scene_file_set(stage.engine, file, "nodes.land.terrain.colors.snow_height", 300, &err));
    pc_scene_file_destroy(stage.engine, file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_height_picture_keeps_its_sixteen_bits),
        STAGE_TEST(tiles_of_version_1_are_read),
        STAGE_TEST(bad_input_is_named_and_leaves_the_old_terrain),
        STAGE_TEST(heights_from_a_pack_count_against_the_limits),
        STAGE_TEST(cutting_names_the_first_tile_that_cannot_be_written),
        STAGE_TEST(any_allocation_may_fail),
        STAGE_TEST(a_scene_file_gives_a_valley),
    };
    return run_on_stage(tests);
}
