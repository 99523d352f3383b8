// Tiles coming and going.
#include "land.h"

#include <sched.h>
#include <stdio.h>
#include <string.h>

static const pc_vec3 GAZE = {-1, -0.5f, -1};

static pc_image still_of(pc_node land, pc_terrain_desc desc) {
    assert_ok(pc_node_set_terrain(stage.engine, land, &desc, &err));
    return still();
}

// Filters round differently in textures of different sizes, by a step at most.
static void check_same_picture(void) {
    pc_terrain_desc paged = colored_land_desc(), whole = paged;
    whole.paging = false;
    pc_node land = add_land(whole);
    stage.view.ambient.below = (pc_rgb){0, 0, 0};
    stand(land, 12, 9, 6, GAZE);
    pc_image due = still();
    assert_int_equal(stats_of(land).resident_tiles, LAND_TILES);
    assert_int_equal(differing_pixels(due, still_of(land, paged), 1), 0);
    paged = cut_land(paged, "same");
    assert_int_equal(differing_pixels(due, still_of(land, paged), 1), 0);
    assert_int_equal(stats_of(land).resident_tiles, LAND_TILES);
    paged.tile_budget = 0.105f; // So the tiles do show.
    require(differing_pixels(due, still_of(land, paged), 8) > 100);
}

TEST(every_tile_resident_gives_the_picture_of_paging_off) { on_both_devices(check_same_picture); }

static void check_flight(void) {
    pc_terrain_desc desc = cut_land(colored_land_desc(), "flight");
    desc.tile_budget = 0.2f;
    pc_node land = add_land(desc);
    stand(land, -110, -110, 5, GAZE);
    pc_image first = still();
    for (int at = -110; at <= 110; at += 20) {
        stand(land, (float)at, (float)at, 5, GAZE);
        do draw(), sched_yield();
        while (stats_of(land).awaited_tiles);
        require(stats_of(land).tile_bytes <= desc.tile_budget * (1 << 20));
        // A texel takes at least two bytes of height and four of colour.
        require((size_t)stats_of(land).resident_tiles * LAND_TILE * LAND_TILE * 6 < stats_of(land).tile_bytes);
    }
    require(stats_of(land).loads > 2 * (uint64_t)stats_of(land).resident_tiles);
    stand(land, -110, -110, 5, GAZE);
    assert_int_equal(differing_pixels(first, still(), 0), 0);
}

TEST(a_flight_stays_inside_the_budget_and_leaves_no_trace_in_a_still) { on_both_devices(check_flight); }

TEST(live_frames_do_not_wait_and_then_settle) {
    pc_node land = add_land(cut_land(land_desc(), "live"));
    stand(land, 0, 0, 5, GAZE);
    draw();
    require(stats_of(land).resident_tiles == 0 && stats_of(land).awaited_tiles > 0);
    while (stats_of(land).awaited_tiles) draw(), sched_yield();
    draw(), draw();
    const long requests = stage.heap.requests;
    draw();
    assert_int_equal(stage.heap.requests, requests);
    require(stats_of(land).resident_tiles > 0);
}

TEST(the_game_gets_the_full_surface_with_no_tile_resident) {
    pc_node whole = add_land(land_desc()), paged = add_land(cut_land(land_desc(), "game"));
    for (int i = -190; i <= 190; i++) {
        const float x = (float)i * 0.7f, z = (float)i * -0.73f;
        const pc_terrain_point due = ground_at(whole, x, z), found = ground_at(paged, x, z);
        assert_memory_equal(&due, &found, sizeof due);
    }
    assert_int_equal(stats_of(paged).resident_tiles, 0);
}

static void check_damage(void) {
    pc_node whole = add_land(land_desc()), land = add_land(cut_land(land_desc(), "damaged"));
    assert_ok(pc_node_set_visible(stage.engine, whole, false, &err));
    require(remove(scratch_path("damaged/height-4-4.png").text) == 0);
    assert_near(ground_at(land, 9, 14).height, ground_at(whole, 9, 14).height, 1);
    require(stage.warning_count == 1 && strstr(stage.last_warning, "height-4-4.png"));

    write_scratch_file("damaged/height-3-3.png", "\x89PNG\r\n\x1a\n", 8);
    stand(whole, 0, 0, 20, (pc_vec3){0.1f, -1, 0});
    const uint8_t *pixels = render_still();
    require(stage.warning_count == 2 && strstr(stage.last_warning, "height-3-3.png: the PNG is truncated"));
    for (uint32_t i = 0; i < stage.view.width * stage.view.height; i++) assert_int_equal(pixels[4 * i + 3], 255);
    draw();
    require(stage.warning_count == 2 && stats_of(land).damaged_tiles == 2);
}

TEST(a_missing_or_damaged_tile_warns_once_and_falls_back) { on_both_devices(check_damage); }

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(every_tile_resident_gives_the_picture_of_paging_off),
        STAGE_TEST(a_flight_stays_inside_the_budget_and_leaves_no_trace_in_a_still),
        STAGE_TEST(live_frames_do_not_wait_and_then_settle),
        STAGE_TEST(the_game_gets_the_full_surface_with_no_tile_resident),
        STAGE_TEST(a_missing_or_damaged_tile_warns_once_and_falls_back),
    };
    return run_on_stage(tests);
}
