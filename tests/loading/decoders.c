// Users' formats. Each made-up one starts with its name.
#include "files.h"

#include <stdio.h>

static bool starts_with_tag(void *tag, const char *path, pc_bytes file) {
    (void)path;
    return file.size >= strlen(tag) && memcmp(file.data, tag, strlen(tag)) == 0;
}

static bool accepts_any(void *user, const char *path, pc_bytes file) {
    return (void)user, (void)path, (void)file, true;
}

// Whatever the file holds, the picture is blue.
static bool decode_blue(void *user, pc_bytes file, pc_import *import, pc_error *err) {
    (void)user, (void)file;
    return pc_import_pixels(import, &(pc_pixels){1, 1, PC_PIXEL_SRGB8, (const uint8_t[]){0, 0, 255, 255}}, NULL, err);
}

static bool import_glow(pc_import *import, pc_material *out, pc_error *err) {
    pc_material_desc desc = unlit(1, 1, 1);
    return pc_import_picture_file(import, "glow.tga", &desc.base_color_map.texture, err)
           && pc_import_material(import, "glow", &desc, out, err);
}

static bool decode_paint(void *user, pc_bytes file, pc_import *import, pc_error *err) {
    (void)user, (void)file;
    return import_glow(import, &(pc_material){0}, err);
}

// A square with no normals, which a joint carries off to the right in one second.
static bool decode_sliding(void *user, pc_bytes file, pc_import *import, pc_error *err) {
    (void)user, (void)file;
    const pc_influences influences[6] = {{{0}, {1}}, {{0}, {1}}, {{0}, {1}}, {{0}, {1}}, {{0}, {1}}, {{0}, {1}}};
    const pc_track slide = {0, PC_CHANNEL_TRANSLATION, PC_INTERPOLATION_LINEAR,
                            2, (const float[]){0, 1},  (const float[]){0, 0, 0, 1, 0, 0}};
    pc_mesh_desc square = square_desc();
    square.normals = NULL, square.influence_sets = 1, square.influences = influences;
    pc_material material;
    pc_mesh mesh;
    return import_glow(import, &material, err) && pc_import_mesh(import, "square", &square, material, &mesh, err)
           && pc_import_node(import, "joint", PC_NONE, pc_transform_identity(), (pc_mesh){0}, err)
           && pc_import_node(import, "skin", PC_NONE, pc_transform_identity(), mesh, err)
           && pc_import_skin(import, 1, (const uint32_t[]){0}, NULL, 1, err)
           && pc_import_clip(import, &(pc_clip){"slide", &slide, 1}, err);
}

static bool decode_wrongly(void *user, pc_bytes file, pc_import *import, pc_error *err) {
    (void)user;
    pc_mesh_desc square = square_desc();
    square.indices = (const uint32_t[]){0, 1, 99}, square.index_count = 3;
    if (file.data[file.size - 1] == 'i')
        return pc_import_mesh(import, NULL, &square, (pc_material){0}, &(pc_mesh){0}, err);
    if (file.data[file.size - 1] == 'p')
        return pc_import_node(import, NULL, 7, pc_transform_identity(), (pc_mesh){0}, err);
    snprintf(err->message, sizeof err->message, "byte 5: it makes no sense");
    return false;
}

static const pc_decoder decoders[] = {
    {PC_FILE_MODEL, starts_with_tag, decode_sliding, "SLIDE"},
    {PC_FILE_MODEL, starts_with_tag, decode_wrongly, "WRONG"},
    {PC_FILE_MATERIAL, starts_with_tag, decode_paint, "PAINT"},
    {PC_FILE_PICTURE, accepts_any, decode_blue, NULL},
};

static pc_load_options with_decoders(uint32_t count) {
    static pc_memory_file files[8];
    const pc_memory_file all[PC_COUNT_OF(files)] = {
        {"a.slide", TEXT("SLIDE")},
        {"a.paint", TEXT("PAINT")},
        {"index", TEXT("WRONG i")},
        {"parent", TEXT("WRONG p")},
        {"other", TEXT("WRONG")},
        {"glow.tga", one_pixel(0, 255, 0, 0)},
        {"a.json",
         TEXT("{\"version\": 1, \"kind\": \"3d\", \"materials\": {\"m\": {\"file\": \"a.paint\", \"alpha\": 0.5}}}")}};
    pc_load_options options = in_memory(memcpy(files, all, sizeof all));
    options.decoders = decoders, options.decoder_count = count;
    return options;
}

static void expect_it_slides(void) {
    pc_node root;
    pc_player player;
    assert_rgba(pixel_at(-0.75f, 0), 1, 0, 0, 1, 0.01f);
    assert_ok(pc_scene_root(stage.engine, stage.scene, &root, &err)
              && pc_model_player(stage.engine, root, &player, &err));
    pc_playback play = pc_playback_defaults();
    play.clip = 0;
    assert_ok(pc_player_play(stage.engine, player, &play, 0, &err)
              && pc_scene_animate(stage.engine, stage.scene, 0.5, &err));
    draw();
    assert_rgba(pixel_at(-0.75f, 0), 0, 0, 0, 0, 0.01f);
    assert_rgba(pixel_at(-0.25f, 0), 1, 0, 0, 1, 0.01f);
}

TEST(test_a_decoded_model_is_drawn_animated_and_packed) {
    pc_load_options options = with_decoders(3);
    show_model("a.slide", &options);
    expect_it_slides();

    pc_pack_desc desc = pc_pack_defaults();
    pc_pack *pack;
    desc.path = "a.slide", desc.loading = &options;
    assert_ok(pc_pack_create(&desc, &pack, &err));
    const pc_memory_file packed[] = {{"a", pc_pack_bytes(pack)}, {0}};
    options = in_memory(packed);
    show_model("a", &options);
    pc_pack_destroy(pack);
    expect_it_slides();
}

TEST(test_a_picture_decoder_is_asked_before_ours) {
    const pc_load_options options = with_decoders(4);
    show_model("a.slide", &options);
    assert_rgba(pixel_at(0, 0), 0, 0, 1, 1, 0.01f);
    pc_image image;
    pc_pixels pixels;
    assert_ok(pc_image_load(stage.engine, "glow.tga", &options, &image, &err)
              && pc_image_pixels(stage.engine, image, &pixels, &err));
    assert_memory_equal(pixels.data, "\0\0\xff\xff", 4);
}

TEST(test_a_decoded_material_serves_programs_and_scenes) {
    const pc_load_options options = with_decoders(3);
    pc_material material;
    pc_material_desc desc;
    assert_ok(pc_material_load(stage.engine, "a.paint", &options, &material, &err)
              && pc_material_get(stage.engine, material, &desc, &err));
    add_square(desc);
    draw();
    assert_rgba(pixel_at(0, 0), 1, 0, 0, 1, 0.01f);

    pc_scene_file_desc scene = pc_scene_file_defaults();
    pc_scene_file file;
    double lighting, alpha;
    scene.path = "a.json", scene.loading = &options;
    assert_ok(pc_scene_file_load(stage.engine, &scene, &file, &err)
              && pc_scene_file_get(stage.engine, file, "materials.m.lighting", &lighting, &err)
              && pc_scene_file_get(stage.engine, file, "materials.m.alpha", &alpha, &err));
    require(lighting == PC_LIGHTING_UNLIT && alpha == 0.5);
}

TEST(test_what_a_decoder_gives_is_checked) {
    const pc_load_options options = with_decoders(3);
    pc_model model;
    assert_fails(pc_model_load(stage.engine, "index", &options, &model, &err), PC_ERROR_FORMAT,
                 "an index is out of range");
    assert_fails(pc_model_load(stage.engine, "parent", &options, &model, &err), PC_ERROR_FORMAT, "no earlier node 7");
    assert_fails(pc_model_load(stage.engine, "other", &options, &model, &err), PC_ERROR_FORMAT,
                 "other: byte 5: it makes");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_a_decoded_model_is_drawn_animated_and_packed),
        STAGE_TEST(test_a_picture_decoder_is_asked_before_ours),
        STAGE_TEST(test_a_decoded_material_serves_programs_and_scenes),
        STAGE_TEST(test_what_a_decoder_gives_is_checked),
    };
    return run_on_stage(tests);
}
