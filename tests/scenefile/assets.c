// Textures, fonts, models and 3D scenes, as pictures show them.
#include "fixture.h"

// A card that fills a picture of 8 by 8 and shows the texture "t" as it is.
#define CARD(texture)                                                                                         \
    SIDE("'view': {'width': 8, 'height': 8, 'tonemap': 'none', 'plain': true}, 'ground': {'present': false}," \
         "'camera': {'center': [0, 0], 'height': 1}, 'textures': {'t': " texture "},"                         \
         "'elements': [{'kind': 'sprite', 'texture': 't', 'pixelated': true}]")

static void write_files(void) {
    static const uint8_t red_and_blue[] = {[2] = 2, [12] = 2, [14] = 1, [16] = 24, 0, 0, 0, 255, 255, 0, 0};
    write_scratch_file("atlas.tga", red_and_blue, sizeof red_and_blue);
    write_text("triangle.obj", TRIANGLE_OBJ);
}

TEST(test_textures_from_files_atlases_and_patterns) {
    write_files();
    load(CARD("{'file': '.\\\\atlas.tga'}"));
    require(pixel(1, 4) == 0xff0000 && pixel(6, 4) == 0x0000ff);
    load(CARD("{'file': 'C:/art/atlas.tga', 'region': {'left': 1}}"));
    require(pixel(1, 4) == 0x0000ff && info().file_count == 2);
    assert_string_equal(info().files[1], scratch_path("atlas.tga").text);
    load(CARD("{'pattern': 'checker', 'from': '#00ff00', 'cells': 2, 'cells_down': 1, 'width': 8, 'height': 8}"));
    require(pixel(1, 1) == 0x00ff00 && pixel(1, 6) == 0x00ff00 && pixel(6, 1) == 0xffffff);
    load(CARD("{'normals_of': 'flat'}, 'flat': {'pattern': 'noise', 'contrast': 0, 'width': 8, 'height': 8}"));
    require(pixel(4, 4) == 0xbcbcff); // Straight out: a half, a half and 1, shown as light.
}

TEST(test_wrong_assets) {
    write_files();
    refuse(CARD("{}"), "textures.t: it must have one, and only one");
    refuse(CARD("{'file': 'atlas.tga', 'pattern': 'noise'}"), "only one");
    refuse(CARD("{'file': 'atlas.tga', 'region': {'left': 1, 'width': 2}}"), "not within atlas.tga, which is 2x1");
    refuse(CARD("{'normals_of': 't'}"), "not a pattern");
    refuse(CARD("{'normals_of': 'tt'}"), "the nearest is \"t\"");
    refuse(SIDE("'elements': [{'texture': 'x'}]"), "not among the textures; there are none");
    refuse(SOLID("'nodes': [{'instances': [{}]}]"), "nodes[0]: it has instances, but no shape");
    assert_fails(try_load(CARD("{'file': 'gone.png'}"), NULL, &err), PC_ERROR_FILE, "gone.png: cannot open");
    assert_fails(try_load(SIDE("'fonts': {'f': {'file': 'gone.ttf'}}"), NULL, &err), PC_ERROR_FILE, "fonts.f: ");
}

TEST(test_the_overlay_scales_with_the_picture) {
    load(SIDE(
        "'view': {'width': 16, 'height': 16, 'tonemap': 'none', 'plain': true}, 'ground': {'present': false},"
        "'sky': '#0000ff', 'overlay': [{'name': 'bar', 'anchor': 'bottom_right', 'size': [4, 4], 'color': '#ff0000'},"
        "{'text': '\u2588', 'text_size': 10, 'color': '#00ff00'}]"));
    require(pixel(12, 12) == 0xff0000 && pixel(11, 12) == 0x0000ff && pixel(3, 5) == 0x00ff00);
    assert_ok(pc_scene_file_resize(engine, file, 32, 32, &err));
    require(pixel(24, 24) == 0xff0000 && pixel(23, 24) == 0x0000ff);

    pc_texture target;
    uint8_t live[32][32][4];
    assert_ok(pc_texture_create_target(engine, 32, 32, PC_PIXEL_SRGB8, &target, &err));
    pc_frame_begin(engine);
    assert_ok(pc_frame_add_scene_file(engine, file, 0.5f, target, &err) && pc_frame_end(engine, &err)
              && pc_texture_read(engine, target, live, sizeof live, &err));
    require(live[24][24][0] == 255 && live[24][23][0] == 0);
    assert_ok(pc_scene_file_set(engine, file, "overlay.bar.visible", 0, &err));
    require(pixel(24, 24) == 0x0000ff);
}

TEST(test_a_3d_scene) {
    write_files();
    load(SOLID(
        "'view': {'width': 16, 'height': 16, 'tonemap': 'none', 'plain': true, 'viewpoint': 'node', 'node': 'eye',"
        "'environment': 'sky', 'background': 'environment'}, 'models': {'m': {'file': 'triangle.obj'}},"
        "'environments': {'sky': {'pattern': 'gradient', 'from': '#0000ff', 'to': '#0000ff', 'width': 2, 'height': 2}},"
        "'shapes': {'box': {}}, 'materials': {'paint': {'lighting': 'unlit', 'base_color': '#ff0000'}},"
        "'nodes': [{'name': 'eye', 'position': [5, 0, 0], 'rotation': [0, 90, 0],"
        "'camera': {'projection': 'orthographic', 'height': 4}}, {'name': 'boxes', 'shape': 'box', 'material': 'paint',"
        "'instances': [{'position': [0, 0, -1], 'repeat': {'count': 2, 'step': [0, 0, 2]}}]},"
        "{'model': 'm', 'position': [0, 10, 0], 'light': {'kind': 'spot', 'outer_angle': 30}}]"));
    require(pixel(4, 8) == 0xff0000 && pixel(12, 8) == 0xff0000 && pixel(8, 8) == 0x0000ff);
    pc_bounds bounds;
    assert_ok(pc_scene_bounds(engine, info().scene, &bounds, &err));
    require(bounds.max.y == 11 && info().kind == PC_SCENE_FILE_3D && info().light_count == 1);
    assert_ok(pc_scene_file_assign(engine, file, "materials.paint.base_color=#00ff00", &err));
    require(pixel(4, 8) == 0x00ff00);
    assert_ok(pc_scene_file_set(engine, file, "nodes.boxes.visible", 0, &err));
    require(pixel(4, 8) == 0x0000ff);
}

TEST(test_a_model_is_a_scene) {
    write_files();
    test_path path = scratch_path("triangle.obj");
    pc_scene_file_desc desc = pc_scene_file_defaults();
    desc.path = path.text;
    desc.overrides = (const char *[]){"nodes.model.scale=3,3,3"};
    desc.override_count = 1;
    pc_bounds bounds;
    assert_ok(pc_scene_file_load(engine, &desc, &file, &err) && pc_scene_bounds(engine, info().scene, &bounds, &err));
    require(info().kind == PC_SCENE_FILE_MODEL && bounds.max.x == 3);
}

int test_assets(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(test_textures_from_files_atlases_and_patterns),
        SCENE_TEST(test_wrong_assets),
        SCENE_TEST(test_the_overlay_scales_with_the_picture),
        SCENE_TEST(test_a_3d_scene),
        SCENE_TEST(test_a_model_is_a_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
