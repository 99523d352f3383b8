// Where files come from, and where they may not.
#include "base/path.h"
#include "files.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static const char glowing[] = "newmtl paint\nKd 0 0 0\nmap_Ke ..\\maps\\Glow.tga\n";

TEST(test_a_model_and_all_that_it_names_come_from_memory) {
    const pc_memory_file files[] = {{"cars/square.obj", TEXT(square_obj)},
                                    {"cars/square.mtl", TEXT(glowing)},
                                    {"maps/Glow.tga", one_pixel(0, 0, 255, 0)},
                                    {0}};
    const pc_load_options options = in_memory(files);
    show_model("cars/square.obj", &options);
    assert_rgba(pixel_at(0, 0), 0, 1, 0, 1, 0.01f);
    assert_int_equal(stage.warning_count, 0);
    assert_fails(pc_model_load(stage.engine, "square.obj", &options, &(pc_model){0}, &err), PC_ERROR_FILE,
                 "square.obj: it is not among the files in memory");
}

typedef struct counted {
    pc_file_source inner;
    int opened, closed;
    unsigned kinds;
} counted;

static bool open_counted(void *user, const char *path, pc_file_kind kind, pc_bytes *out, pc_error *err) {
    counted *self = user;
    bool ok = self->inner.open(self->inner.user, path, kind, out, err);
    self->opened += ok;
    self->kinds |= 1u << kind;
    return ok;
}

static void close_counted(void *user, pc_bytes bytes) { (void)bytes, ((counted *)user)->closed++; }

TEST(test_a_scene_reads_through_its_source_and_closes_all_that_it_opens) {
    const pc_memory_file files[] = {
        {"a/scene.json", TEXT("{\"version\": 1, \"kind\": \"3d\", \"models\": {\"m\": {\"file\": \"square.obj\"}},"
                              "\"textures\": {\"t\": {\"file\": \"../maps/Glow.tga\"}}}")},
        {"a/square.obj", TEXT(square_obj)},
        {"a/square.mtl", TEXT(glowing)},
        {"maps/Glow.tga", one_pixel(0, 0, 255, 0)},
        {0}};
    counted count = {.inner = pc_memory_source(files)};
    pc_load_options options = pc_load_defaults();
    options.source = (pc_file_source){open_counted, close_counted, .user = &count};
    pc_scene_file_desc desc = pc_scene_file_defaults();
    desc.path = "a/scene.json", desc.loading = &options;
    assert_ok(pc_scene_file_load(stage.engine, &desc, &(pc_scene_file){0}, &err));
    assert_int_equal(count.opened, 5);
    assert_int_equal(count.closed, 5);
    assert_int_equal(count.kinds, 1u << PC_FILE_SCENE | 1u << PC_FILE_MODEL | 1u << PC_FILE_MATERIAL_LIBRARY
                                      | 1u << PC_FILE_PICTURE);
}

static test_path write_model(const char *library) {
    make_folder("yard"), make_folder("yard/cars"), make_folder("yard/maps");
    write_bytes("yard/cars/square.mtl", TEXT(library));
    return write_bytes("yard/cars/square.obj", TEXT(square_obj));
}

TEST(test_names_are_found_as_windows_would) {
    const test_path model = write_model("newmtl paint\nKd 0 0 0\nmap_Ke ..\\MAPS\\gr\xfcn.TGA\n");
    write_bytes("yard/maps/Gr\xc3\xbcn.tga", one_pixel(0, 0, 255, 0));
    show_model(model.text, NULL);
    assert_rgba(pixel_at(0, 0), 0, 1, 0, 1, 0.01f);
}

static void expect_no_glow(const char *library, const pc_load_options *options, const char *words) {
    show_model(write_model(library).text, options);
    assert_rgba(pixel_at(0, 0), 0, 0, 0, 1, 0.01f);
    if (!strstr(stage.last_warning, words)) fail_test("the warning is \"%s\"", stage.last_warning);
}

TEST(test_no_read_leaves_the_root) {
    const test_path secret = write_bytes("secret.tga", one_pixel(0, 255, 0, 0)), root = scratch_path("yard");
    const test_path model = write_model("newmtl paint\nKd 0 0 0\nmap_Ke link.tga\n");
    remove(scratch_path("yard/cars/link.tga").text); // The run on another back end leaves it.
    require(symlink(secret.text, scratch_path("yard/cars/link.tga").text) == 0);
    show_model(model.text, NULL);
    assert_rgba(pixel_at(0, 0), 1, 0, 0, 1, 0.01f);

    pc_load_options options = pc_load_defaults();
    options.root = root.text;
    expect_no_glow("newmtl paint\nKd 0 0 0\nmap_Ke link.tga\n", &options, "link.tga: it is outside the root");
    expect_no_glow("newmtl paint\nKd 0 0 0\nmap_Ke ../../secret.tga\n", &options, "secret.tga: it is outside the root");
    expect_no_glow("newmtl paint\nKd 0 0 0\nmap_Ke ../../SECRET.tga\n", &options, "SECRET.tga: it is outside the root");
    expect_no_glow("newmtl paint\nKd 0 0 0\nmap_Ke ../../no/such.tga\n", &options, "such.tga: it is outside the root");
    expect_no_glow("newmtl paint\nKd 0 0 0\nmap_Ke ../such.tga\n", &options, "such.tga: cannot open");
    make_folder("yard2"); // Its name starts as the root's does.
    assert_fails(pc_image_load(stage.engine, write_bytes("yard2/a.tga", one_pixel(0, 0, 0, 0)).text, &options,
                               &(pc_image){0}, &err),
                 PC_ERROR_FILE, "outside the root");

    write_bytes("yard/maps/Glow.tga", one_pixel(0, 0, 255, 0));
    show_model(write_model(glowing).text, &options);
    assert_rgba(pixel_at(0, 0), 0, 1, 0, 1, 0.01f);
}

TEST(test_urls_absolute_paths_and_pipes_are_not_opened) {
    char library[1024];
    snprintf(library, sizeof library, "newmtl paint\nKd 0 0 0\nmap_Ke %s\n",
             write_bytes("secret.tga", one_pixel(0, 255, 0, 0)).text);
    expect_no_glow(library, NULL, "absolute paths are not followed");
    expect_no_glow("newmtl paint\nKd 0 0 0\nmap_Ke https://example.invalid/a.tga\n", NULL, "URLs");
    mkfifo(scratch_path("yard/cars/pipe.tga").text, S_IRUSR | S_IWUSR);
    expect_no_glow("newmtl paint\nKd 0 0 0\nmap_Ke pipe.tga\n", NULL, "not a regular file");
}

static bool load_with_buffer(const char *uri, pc_error *err) {
    char gltf[256];
    snprintf(gltf, sizeof gltf,
             "{\"asset\": {\"version\": \"2.0\"}, \"buffers\": [{\"byteLength\": 4, \"uri\": \"%s\"}]}", uri);
    const pc_memory_file files[] = {{"a/m.gltf", TEXT(gltf)},
                                    {"a/keys.txt", TEXT("1234")},
                                    {"keys.txt", TEXT("1234")},
                                    {"data.bin", TEXT("1234")},
                                    {0}};
    const pc_load_options options = in_memory(files);
    return pc_model_load(stage.engine, "a/m.gltf", &options, &(pc_model){0}, err);
}

TEST(test_a_name_leaves_the_folder_only_for_a_file_of_its_kind) {
    assert_ok(load_with_buffer("keys.txt", &err));
    assert_ok(load_with_buffer("../data.bin", &err));
    assert_fails(load_with_buffer("../keys.txt", &err), PC_ERROR_FILE, "followed only if it ends in .bin");
    assert_fails(load_with_buffer("b/%2e%2e/..\\\\keys.txt", &err), PC_ERROR_FILE, "followed only if it ends in .bin");
}

TEST(test_paths_simplify_as_the_file_system_resolves_them) {
    static const char *const cases[][2] = {{"a/./b//c", "a/b/c"}, {"a/../../b", "../b"}, {"/a/b/../c", "/a/c"},
                                           {"../a/..", ".."},     {"a/..", ""},          {"..a/b..", "..a/b.."}};
    for (size_t i = 0; i < PC_COUNT_OF(cases); i++) {
        char path[32];
        snprintf(path, sizeof path, "%s", cases[i][0]);
        pc_path_simplify(path);
        assert_string_equal(path, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_a_model_and_all_that_it_names_come_from_memory),
        STAGE_TEST(test_a_scene_reads_through_its_source_and_closes_all_that_it_opens),
        STAGE_TEST(test_names_are_found_as_windows_would),
        STAGE_TEST(test_no_read_leaves_the_root),
        STAGE_TEST(test_urls_absolute_paths_and_pipes_are_not_opened),
        STAGE_TEST(test_a_name_leaves_the_folder_only_for_a_file_of_its_kind),
        STAGE_TEST(test_paths_simplify_as_the_file_system_resolves_them),
    };
    return run_on_stage(tests);
}
