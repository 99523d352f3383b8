// Where plants stand, and what is refused.
#include "garden.h"

#include "support/scene_text.h"

#include <string.h>

static pc_plants_desc field(float density, float side) {
    pc_plants_desc desc = pc_plants_defaults();
    desc.form = PC_PLANT_BLADES;
    desc.scatter.density = density;
    desc.scatter.size = (pc_vec2){side, side};
    return desc;
}

static double count_in(pc_node plants, float left, float top, float right, float bottom) {
    size_t count;
    assert_ok(
        pc_plants_find(stage.engine, plants, (pc_vec2){left, top}, (pc_vec2){right, bottom}, NULL, 0, &count, &err));
    return (double)count;
}

TEST(the_density_fills_the_area_and_no_more) {
    pc_plants_desc desc = field(2.3f, 50);
    desc.scatter.center = (pc_vec2){-1000, 300};
    pc_node node = sow(desc);
    double all = count_in(node, -1e9f, -1e9f, 1e9f, 1e9f);
    assert_near(all, 2.3 * 2500, 30);
    require(all == count_in(node, -1025, 275, -1010.3f, 325) + count_in(node, -1010.3f, 275, -975, 325));
}

TEST(a_picture_and_patches_thin_them) {
    const pc_rgba8 shares[] = {{255, 0, 0, 255}, {255, 0, 0, 255}, {64, 0, 0, 255}, {64, 0, 0, 255}};
    pc_plants_desc desc = field(1, 100);
    assert_ok(pc_image_create(stage.engine, &(pc_pixels){1, 4, PC_PIXEL_SRGB8, shares}, &desc.scatter.picture, &err));
    pc_node node = sow(desc);
    pc_image_destroy(stage.engine, desc.scatter.picture);
    assert_near(count_in(node, -50, -50, 50, -20), 3000, 20);
    assert_near(count_in(node, -50, 20, 50, 50), 750, 75);

    desc = field(1, 200);
    desc.scatter.patch_size = 10;
    for (int quarter = 1; quarter < 4; quarter++) {
        desc.scatter.patchiness = (float)quarter / 4;
        assert_near(count_in(sow(desc), -100, -100, 100, 100) / 40000, 1 - quarter / 4.0, 0.1);
    }
}

TEST(a_still_depends_on_the_seed_and_not_on_earlier_views) {
    pc_plants_desc desc = field(20, 1000);
    desc.range = 8;
    pc_node node = sow(desc);
    stage.view.ambient = (pc_ambient){.above = {1, 1, 1}};
    look_from((pc_vec3){0, 2, 0}, (pc_vec3){0, 0, -3}, 0);
    const picture first = *take_picture();
    require(find_blot(&first, GREEN, 0, SIDE).count > 500);
    for (int step = 12; step >= 0; step--) {
        look_from((pc_vec3){(float)step * 3, 2, 0}, (pc_vec3){(float)step * 3, 0, -3}, 0);
        draw();
    }
    require(!memcmp(&first, take_picture(), sizeof first));
    pc_node_destroy(stage.engine, node);
    desc.scatter.seed++;
    sow(desc);
    require(memcmp(&first, take_picture(), sizeof first) != 0);
}

static void assert_refused(pc_plants_desc desc, const char *words) {
    pc_node node;
    assert_fails(pc_plants_create(stage.engine, stage.scene, &desc, &node, &err), PC_ERROR_ARGUMENT, words);
}

TEST(bad_kinds_are_refused) {
    assert_refused((pc_plants_desc){0}, "pc_plants_defaults");
    assert_refused(pc_plants_defaults(), "need a model or parts");
    assert_refused(field(NAN, 10), "scatter.density");
    assert_refused(field(1, 0), "scatter.size");
    assert_refused(field(1e4f, 1000), "range is 90");
    pc_plants_desc desc = field(1, 10);
    desc.scatter.min_scale = 2;
    assert_refused(desc, "min_scale");
    desc = field(1, 10);
    desc.terrain = add_square(unlit(1, 1, 1));
    assert_refused(desc, "terrain");
    size_t count;
    assert_fails(pc_plants_find(stage.engine, desc.terrain, (pc_vec2){0, 0}, (pc_vec2){1, 1}, NULL, 0, &count, &err),
                 PC_ERROR_ARGUMENT, "no plants");
    const pc_part buried = lump_part((pc_vec3){0, -5, 0}, 1, unlit(1, 1, 1));
    assert_refused(lone_plant(&buried, 1), "above its origin");

    place(sow(field(1, 10)), (pc_vec3){0, 0, 0}, (pc_vec3){2, 2, 2});
    assert_fails(pc_scene_draw(stage.engine, stage.scene, &stage.view, stage.target, &err), PC_ERROR_UNSUPPORTED,
                 "scaled");
}

// The stage finds any leak at its end.
TEST(any_allocation_may_fail) {
    if (stage.backend.functions != pc_backend_cpu().functions) skip(); // The plants' requests are the same on gl.
    const pc_part trunk = trunk_part(matte(1, 0, 0));
    pc_plants_desc desc = lone_plant(&trunk, 1);
    desc.impostor = (pc_plant_impostor){true, 20, PC_IMPOSTOR_RING, 1, 8, NULL};
    stage.view.detail_pixels = 100;
    look_from((pc_vec3){0, 7, 20}, (pc_vec3){0, 7, 0}, 0);
    for (long refused = 1;; refused++) {
        pc_error err;
        pc_node node;
        stage.heap.refused_request = stage.heap.requests + refused;
        bool ok = pc_plants_create(stage.engine, stage.scene, &desc, &node, &err)
                  && pc_scene_draw(stage.engine, stage.scene, &stage.view, stage.target, &err);
        bool was_refused = stage.heap.requests >= stage.heap.refused_request;
        stage.heap.refused_request = 0;
        pc_node_destroy(stage.engine, node);
        require(ok || err.code == PC_ERROR_MEMORY);
        if (!was_refused) break;
    }
}

TEST(a_scene_file_takes_a_model_or_parts) {
    write_text("fin.obj", "v -1 0 0\nv 1 0 0\nv 0 3 0\nv 0 0 -1\nv 0 0 1\nf 1 2 3\nf 2 1 3\nf 4 5 3\nf 5 4 3\n");
    const pc_scene_file file = load_scene_text(
        stage.engine,
        "{\"version\": 1, \"kind\": \"3d\", \"models\": {\"fin\": {\"file\": \"fin.obj\"}},"
        "\"shapes\": {\"ball\": {\"kind\": \"sphere\"}},"
        "\"materials\": {\"green\": {\"lighting\": \"unlit\", \"base_color\": [0, 1, 0]}},"
        "\"plants\": [{\"model\": \"fin\", \"scatter\": {\"places\": [[-2, 0]]}},"
        "{\"parts\": [{\"shape\": \"ball\", \"material\": \"green\"}], \"scatter\": {\"places\": [[2, 0]]}}]}");
    pc_scene_file_info info;
    assert_ok(pc_scene_file_describe(stage.engine, file, &info, &err));
    const pc_scene own = stage.scene;
    stage.scene = info.scene;
    look_from((pc_vec3){0, 0, 20}, (pc_vec3){0, 0, 0}, 8);
    const picture *seen = take_picture();
    stage.scene = own;
    pc_scene_file_destroy(stage.engine, file);
    assert_near(find_blot(seen, GREEN, 0, SIDE).x, SIDE * 0.75, 1);
    require(seen->at[SIDE / 2 - 8][SIDE / 4].a == 255);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(the_density_fills_the_area_and_no_more),
        STAGE_TEST(a_picture_and_patches_thin_them),
        STAGE_TEST(a_still_depends_on_the_seed_and_not_on_earlier_views),
        STAGE_TEST(bad_kinds_are_refused),
        STAGE_TEST(any_allocation_may_fail),
        STAGE_TEST(a_scene_file_takes_a_model_or_parts),
    };
    return run_on_stage(tests);
}
