// A still in tiles, against the same still drawn whole.
#include "support/stage.h"

#include <stdlib.h>

enum { WIDTH = 200, HEIGHT = 150, TILE = 96 };

static pc_node set_up_yard(void) {
    stage.view.width = WIDTH, stage.view.height = HEIGHT;
    stage.view.camera = pc_camera_defaults();
    stage.view.position = (pc_vec3){1, 2.5f, 4};
    stage.view.background = PC_BACKGROUND_BACKDROP;
    stage.view.ambient.above = (pc_rgb){0.2f, 0.2f, 0.3f};
    stage.view.samples = 2;
    stage.view.occlusion.enabled = false;
    place(add_shape(pc_shape_plane(4, 4), physical(0.7f, 0, 1)), (pc_vec3){0, -0.7f, 0}, (pc_vec3){1, 1, 1});
    pc_light_desc lamp = pc_light_defaults();
    lamp.kind = PC_LIGHT_POINT;
    lamp.intensity = 20;
    lamp.shadow.enabled = true;
    add_light(lamp, (pc_vec3){-2, 2, 1}, (pc_vec3){0, -1, 0});
    return add_shape(pc_shape_sphere(0.7f), physical(0.5f, 0, 0.4f));
}

// Of the values, by more than `allowed`. Rounding moves an edge across a sample here and there.
static double share_that_differs(const uint8_t *whole, const uint8_t *tiled, int allowed) {
    int changed = 0;
    for (int i = 0; i < 4 * WIDTH * HEIGHT; i++) changed += abs(whole[i] - tiled[i]) > allowed;
    return changed / (4.0 * WIDTH * HEIGHT);
}

static double share_changed_by_tiles(int allowed) {
    stage.view.tile_size = pc_view_defaults().tile_size;
    const uint8_t *whole = render_still();
    stage.view.tile_size = TILE;
    return share_that_differs(whole, render_still(), allowed);
}

TEST(light_shadows_and_the_lens_are_those_of_the_whole) {
    set_up_yard();
    stage.view.post.vignette = 0.6f;
    stage.view.post.grain = 0.05f;
    stage.view.post.aberration = 0.01f;
    assert_near(share_changed_by_tiles(1), 0, 0.002);
}

TEST(glow_crosses_tiles) {
    set_up_yard();
    place(add_shape(pc_shape_sphere(0.2f), unlit(1, 1, 1)), (pc_vec3){1.3f, 0.5f, 0}, (pc_vec3){1, 1, 1});
    stage.view.exposure = 1;
    stage.view.bloom = 0.4f;
    assert_near(share_changed_by_tiles(3), 0, 0.002);
}

TEST(an_inset_and_a_pick_keep_their_places) {
    pc_node ball = set_up_yard();
    stage.view.inset = (pc_inset){stage.scene, NULL, {0.05f, 0.1f}, {0.45f, 0.6f}};
    assert_near(share_changed_by_tiles(1), 0, 0.002);
    pc_pick question;
    pc_pick_answer answer;
    assert_ok(pc_scene_pick(stage.engine, stage.scene, WIDTH / 2 + 20, HEIGHT / 2 + 10, &question, &err));
    render_still();
    assert_ok(pc_pick_collect(stage.engine, question, true, &answer, &err));
    require(answer.is_ready && answer.node.slot == ball.slot && answer.node.generation);
}

TEST(occlusion_leaves_no_seam) {
    set_up_yard();
    stage.view.occlusion.enabled = true;
    assert_near(share_changed_by_tiles(8), 0, 0.005);
}

// Their levels of detail and their thinning go by the whole picture.
TEST(terrain_and_plants_are_those_of_the_whole) {
    pc_node land = set_up_yard(), meadow;
    pc_terrain_desc hills = pc_terrain_defaults();
    hills.size = 200, hills.height = 4, hills.noise.resolution = 257, hills.noise.hill_size = 10;
    place(land, (pc_vec3){0, -4, 0}, (pc_vec3){1, 1, 1});
    assert_ok(pc_node_set_terrain(stage.engine, land, &hills, &err));
    pc_plants_desc grass = pc_plants_defaults();
    grass.form = PC_PLANT_BLADES, grass.height = 1, grass.width = 0.2f, grass.range = 40, grass.terrain = land;
    grass.scatter.density = 2;
    assert_ok(pc_plants_create(stage.engine, stage.scene, &grass, &meadow, &err));
    stage.view.plain = true;
    stage.view.detail_pixels = 0.25f; // Or in so small a picture the ground is at its coarsest either way.
    stage.view.target = (pc_vec3){0, -4, -20};
    assert_near(share_changed_by_tiles(1), 0, 0.002);
}

TEST(a_long_row_of_tiles_keeps_its_place_to_the_pixel) {
    add_square(unlit(1, 0, 0));
    stage.view.width = 16384, stage.view.height = 2;
    stage.view.tile_size = 128;
    const uint8_t *pixels = render_still();
    const size_t middle = 8192;
    require(pixels[4 * (middle - 2) + 3] == 0 && pixels[4 * (middle - 1)] == 255 && pixels[4 * middle] == 255
            && pixels[4 * (middle + 1) + 3] == 0);
}

TEST(a_side_view_in_strips_is_the_whole_one) {
    const char *const paths[] = {SCENES "/rainy-night.json", SCENES "/flooded-cellar.json"};
    for (size_t scene = 0; scene < PC_COUNT_OF(paths); scene++) {
        pc_scene_file_desc desc = pc_scene_file_defaults();
        desc.path = paths[scene], desc.width = WIDTH, desc.height = HEIGHT;
        pc_scene_file file;
        pc_pixels pixels[2];
        pc_error why;
        if (!pc_scene_file_load(stage.engine, &desc, &file, &why)) {
            require(why.code == PC_ERROR_UNSUPPORTED && !pc_bodies_available()); // The cellar needs Box2D.
            continue;
        }
        for (int i = 0; i < 2; i++) {
            pc_image image;
            assert_ok(pc_scene_file_set(stage.engine, file, "view.tile_size", i ? 140 : 4096, &err));
            assert_ok(pc_scene_file_render(stage.engine, file, &image, &err));
            assert_ok(pc_image_pixels(stage.engine, image, &pixels[i], &err));
        }
        assert_near(share_that_differs(pixels[0].data, pixels[1].data, 8), 0, 0.005);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(light_shadows_and_the_lens_are_those_of_the_whole),
        STAGE_TEST(glow_crosses_tiles),
        STAGE_TEST(a_side_view_in_strips_is_the_whole_one),
        STAGE_TEST(an_inset_and_a_pick_keep_their_places),
        STAGE_TEST(occlusion_leaves_no_seam),
        STAGE_TEST(terrain_and_plants_are_those_of_the_whole),
        STAGE_TEST(a_long_row_of_tiles_keeps_its_place_to_the_pixel),
    };
    return run_on_stage(tests);
}
