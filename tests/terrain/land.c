#include "land.h"

#include "base/maths.h"
#include "base/random.h"
#include "device/device.h"
#include "image/codecs.h"

pc_terrain_desc land_desc(void) {
    pc_view_desc *view = &stage.view;
    view->camera = pc_camera_defaults();
    view->width = view->height = 64;
    view->samples = 1;
    view->plain = true;
    view->ambient = (pc_ambient){{1, 1, 1}, {1, 1, 1}};

    pc_terrain_desc desc = pc_terrain_defaults();
    desc.size = LAND_SIDE - 1;
    desc.height = 30;
    desc.noise.resolution = LAND_SIDE;
    desc.noise.hill_size = 60;
    desc.noise.octaves = 5;
    desc.tile_size = LAND_TILE;
    desc.coarse_size = 65;
    return desc;
}

pc_terrain_desc colored_land_desc(void) {
    static test_path path;
    static uint32_t pixels[LAND_SIDE * LAND_SIDE];
    for (size_t i = 0; i < PC_COUNT_OF(pixels); i++) pixels[i] = (uint32_t)pc_hash(i);
    path = scratch_path("colors.png");
    assert_ok(pc_png_write(&stage.engine->context.allocator, &(pc_pixels){LAND_SIDE, LAND_SIDE, PC_PIXEL_SRGB8, pixels},
                           path.text, &err));
    pc_terrain_desc desc = land_desc();
    desc.color_picture = path.text;
    return desc;
}

pc_terrain_desc cut_land(pc_terrain_desc desc, const char *name) {
    static test_path folder;
    folder = scratch_path(name);
    assert_ok(pc_terrain_cut(stage.engine, &desc, folder.text, &err));
    desc.tiles = folder.text;
    desc.picture = desc.color_picture = NULL;
    return desc;
}

pc_node add_land(pc_terrain_desc desc) {
    pc_node node = add_node(pc_node_defaults());
    assert_ok(pc_node_set_terrain(stage.engine, node, &desc, &err));
    return node;
}

pc_terrain_point ground_at(pc_node land, float x, float z) {
    pc_terrain_point point;
    assert_ok(pc_terrain_sample(stage.engine, land, x, z, &point, &err));
    return point;
}

pc_terrain_stats stats_of(pc_node land) {
    pc_terrain_stats stats;
    assert_ok(pc_terrain_get_stats(stage.engine, land, &stats, &err));
    return stats;
}

void stand(pc_node land, float x, float z, float lift, pc_vec3 gaze) {
    stage.view.position = (pc_vec3){x, ground_at(land, x, z).height + lift, z};
    stage.view.target = pc_vec3_add(stage.view.position, gaze);
}

pc_image still(void) {
    pc_image image;
    assert_ok(pc_scene_render(stage.engine, stage.scene, &stage.view, &image, &err));
    return image;
}

uint32_t differing_pixels(pc_image a, pc_image b, uint32_t threshold) {
    pc_comparison result;
    assert_ok(pc_image_compare(stage.engine, a, b, threshold, &result, NULL, &err));
    return result.differing_pixels;
}

// The stage is not copied whole: the first engine may still be reading tiles, which its heap counts.
void on_both_devices(void (*check)(void)) {
    check();
    on_device_with(PC_WITHOUT_FLOAT_FILTERING | PC_WITHOUT_LARGE_TEXTURES, check);
}
