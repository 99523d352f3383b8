// Material files, and JSON as people type it.
#include "files.h"

#define HEAD "{\"version\": 1, \"kind\": \"material\", "

static const char painted[] = HEAD "\"lighting\": \"unlit\", \"textures\": {\"t\": {\"file\": \"maps/t.tga\"}},"
                                   "\"base_color_map\": {\"texture\": \"t\"}}";

static bool load_bytes(pc_bytes bytes, pc_material *out, pc_error *err) {
    const pc_memory_file files[] = {{"a.pcmat", bytes}, {"maps/t.tga", one_pixel(0, 0, 255, 0)}, {0}};
    const pc_load_options options = in_memory(files);
    return pc_material_load(stage.engine, "a.pcmat", &options, out, err);
}

TEST(test_a_material_brings_its_textures_and_takes_them_away) {
    pc_material material;
    pc_material_desc desc;
    assert_ok(load_bytes(TEXT(painted), &material, &err) && pc_material_get(stage.engine, material, &desc, &err));
    add_square(desc);
    draw();
    assert_rgba(pixel_at(0, 0), 0, 1, 0, 1, 0.01f);
    pc_material_destroy(stage.engine, material);
    draw();
    assert_rgba(pixel_at(0, 0), 1, 1, 1, 1, 0.01f);
    const long blocks = stage.heap.live_blocks;
    assert_ok(load_bytes(TEXT(painted), &material, &err));
    pc_material_destroy(stage.engine, material);
    assert_int_equal(stage.heap.live_blocks, blocks);
}

static void expect_middle(const char *path, const pc_memory_file *files, const char *rgba) {
    const pc_load_options options = in_memory(files);
    pc_scene_file_desc desc = pc_scene_file_defaults();
    pc_scene_file file;
    pc_image image;
    pc_pixels pixels;
    desc.path = path, desc.loading = &options, desc.width = desc.height = 9;
    desc.overrides = (const char *const[]){"view.tonemap=none", "view.plain=true"}, desc.override_count = 2;
    assert_ok(pc_scene_file_load(stage.engine, &desc, &file, &err)
              && pc_scene_file_render(stage.engine, file, &image, &err)
              && pc_image_pixels(stage.engine, image, &pixels, &err));
    assert_memory_equal((const uint8_t *)pixels.data + (size_t)4 * (9 * 9 / 2), rgba, 4);
}

// Both files have a texture called "t", and each finds its own.
TEST(test_a_scene_starts_a_material_from_a_file) {
    const pc_memory_file files[] = {
        {"s.json", TEXT("{\"version\": 1, \"kind\": \"3d\", \"textures\": {\"t\": {\"file\": \"t.tga\"}},"
                        "\"materials\": {\"m\": {\"file\": \"kit/a.pcmat\", \"base_color\": [1, 0, 1]}},"
                        "\"shapes\": {\"s\": {}}, \"nodes\": [{\"shape\": \"s\", \"material\": \"m\"}]}")},
        {"t.tga", one_pixel(0, 255, 0, 0)},
        {"kit/a.pcmat", TEXT(painted)},
        {"kit/maps/t.tga", one_pixel(1, 0, 255, 255)},
        {0}};
    expect_middle("s.json", files, "\0\0\xff\xff");
    expect_middle("kit/a.pcmat", files, "\0\xff\xff\xff");
}

static void expect_rough(pc_bytes bytes) {
    pc_material material;
    pc_material_desc desc;
    assert_ok(load_bytes(bytes, &material, &err) && pc_material_get(stage.engine, material, &desc, &err));
    require(desc.roughness == 0.75f);
}

TEST(test_comments_commas_line_ends_and_encodings_change_nothing) {
    static const char typed[] = "// Brick\r" HEAD "/* \"roughness\": 0,\r\n */ \"comment\": \"// \\\" /* ,]\",\n"
                                "\"base_color\": [1, 1, 1,], \"roughness\": 0.75, // Worn\n}";
    uint8_t wide[2 + 2 * sizeof typed] = {0xff, 0xfe};
    for (size_t i = 0; typed[i]; i++) wide[2 + 2 * i] = (uint8_t)typed[i];
    expect_rough(TEXT(typed));
    expect_rough((pc_bytes){wide, 2 + 2 * strlen(typed)});
    expect_rough((pc_bytes){wide + 2, 2 * strlen(typed)});
    expect_rough(TEXT("\xef\xbb\xbf" HEAD "\"roughness\": 7.5E-1}"));
}

TEST(test_mistakes_are_named_with_their_place) {
    static const char *const cases[][2] = {
        {HEAD "\"roughness\": \"0.5\"}", "a.pcmat: roughness is \"0.5\"; it must be a number"},
        {HEAD "\"rougness\": 1}", "the nearest is \"roughness\""},
        {HEAD "\r\r\"roughness\": 0,5}", "line 3, column"},
        {HEAD "\n\"comment\": \"gr\xfcn\"}", "line 2, column 14: the JSON is not in UTF-8"},
        {HEAD "\n/* \"alpha\": 1}", "line 2: the comment that starts there has no end"},
        {HEAD "\"base_color\": [,]}", "the JSON is not valid"},
        {HEAD "\"alpha\": 1, \"alpha\": 0}", "duplicate"},
        {"{\"version\": 1, \"kind\": \"3d\"}", "kind is \"3d\"; it must be \"material\""},
    };
    for (size_t i = 0; i < PC_COUNT_OF(cases); i++)
        assert_fails(load_bytes(TEXT(cases[i][0]), &(pc_material){0}, &err), PC_ERROR_FORMAT, cases[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_a_material_brings_its_textures_and_takes_them_away),
        STAGE_TEST(test_a_scene_starts_a_material_from_a_file),
        STAGE_TEST(test_comments_commas_line_ends_and_encodings_change_nothing),
        STAGE_TEST(test_mistakes_are_named_with_their_place),
    };
    return run_on_stage(tests);
}
