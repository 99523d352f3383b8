// Runs the real program, in the scratch folder, as a user would.
#include "support/check.h"

#include "image/bitmap.h"
#include "image/pixel.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct contents {
    size_t size;
    char text[1 << 16];
} contents;

static contents out, errors; // Of the last run.

static void read_file(const char *name, contents *into) {
    FILE *file = fopen(name, "rb");
    if (!file) fail_test("%s is missing", name);
    into->size = fread(into->text, 1, sizeof into->text - 1, file);
    into->text[into->size] = '\0';
    require(feof(file) && fclose(file) == 0);
}

static void write_text(const char *name, const char *text) { write_scratch_file(name, text, strlen(text)); }

// `words` must be on standard error; with NULL, that must be empty.
static void expect(int status, const char *arguments, const char *words) {
    char line[1024];
    snprintf(line, sizeof line, "'%s' >out.txt 2>errors.txt %s", PROGRAM, arguments);
    int result = system(line);
    read_file("out.txt", &out);
    read_file("errors.txt", &errors);
    if (!WIFEXITED(result) || WEXITSTATUS(result) != status || (words ? !strstr(errors.text, words) : errors.size > 0))
        fail_test("petrichor %s: wanted exit %d and \"%s\"; got %d and \"%s\"", arguments, status, words ? words : "",
                  WEXITSTATUS(result), errors.text);
}

enum { WIDTH = 48, HEIGHT = 32, MIDDLE = HEIGHT / 2 * WIDTH + WIDTH / 2 };

// The pixels last until the next call.
static const pc_rgba8 *render(const char *arguments, const char *warning) {
    static pc_rgba8 pixels[WIDTH * HEIGHT];
    static contents file;
    char line[512];
    snprintf(line, sizeof line, "render -o picture.png --size %dx%d %s", WIDTH, HEIGHT, arguments);
    expect(0, line, warning);
    read_file("picture.png", &file);
    pc_allocator allocator = pc_system_allocator();
    pc_bitmap bitmap;
    assert_ok(pc_bitmap_decode(&allocator, (pc_bytes){(const uint8_t *)file.text, file.size}, &bitmap, &err));
    require(bitmap.width == WIDTH && bitmap.height == HEIGHT);
    memcpy(pixels, bitmap.levels[0], sizeof pixels);
    pc_bitmap_release(&allocator, &bitmap);
    return pixels;
}

static json_t *printed_json(void) {
    json_t *value = json_loads(out.text, 0, NULL);
    if (!value) fail_test("not JSON: %s", out.text);
    return value;
}

#define PYRAMID                                                                   \
    "v -1 0 1\nv 1 0 1\nv 1 0 -1\nv -1 0 -1\nv 0 1.5 0\nvt 0 0\nvt 3 0\nvt 1 3\n" \
    "f 1/1 2/2 5/3\nf 2/1 3/2 5/3\nf 3/1 4/2 5/3\nf 4/1 1/2 5/3\nf 4 3 2 1\n"

// An unlit square of a quarter of white, 2 wide, and a flat camera that sees it in the left half of its picture.
static const char square[] =
    "{\"asset\":{\"version\":\"2.0\"},\"buffers\":[{\"uri\":\"square.bin\",\"byteLength\":48}],"
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":48}],"
    "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":4,\"type\":\"VEC3\"}],"
    "\"materials\":[{\"pbrMetallicRoughness\":{\"baseColorFactor\":[0.25,0.25,0.25,1]},"
    "\"extensions\":{\"KHR_materials_unlit\":{}}}],"
    "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"mode\":5,\"material\":0}]}],"
    "\"cameras\":[{\"type\":\"orthographic\",\"orthographic\":{\"xmag\":1,\"ymag\":1,\"znear\":0,\"zfar\":9}}],"
    "\"nodes\":[{\"mesh\":0},{\"name\":\"side\",\"camera\":0,\"translation\":[1,0,3]}]}";

static int set_up(void **state) {
    (void)state;
    static const float corners[] = {-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0};
    static const uint8_t tiles[] = {[2] = 3, [12] = 2, [14] = 2, [16] = 8, 0, 255, 40, 40, 255};
    static const uint8_t other_tiles[] = {[2] = 3, [12] = 2, [14] = 2, [16] = 8, 0, 255, 45, 40, 200};
    write_scratch_file("square.bin", corners, sizeof corners);
    write_scratch_file("a.tga", tiles, sizeof tiles);
    write_scratch_file("b.tga", other_tiles, sizeof other_tiles);
    write_text("square.gltf", square);
    write_text("paint.mtl", "newmtl tiled\nKd 1 0.2 0.1\nmap_Kd a.tga\nnewmtl lost\nKd 1 0 0\nmap_Kd gone.png\n");
    write_text("pyramid.obj", "mtllib paint.mtl\no top\x1b[2J\xff\nusemtl tiled\n" PYRAMID);
    write_text("lost.obj", "mtllib paint.mtl\nusemtl lost\n" PYRAMID);
    write_text("green.hdr", "#?RADIANCE\n\n-Y 1 +X 2\n\1\x80\1\x80\1\x80\1\x80"); // Half of full green, all round.
    return chdir(scratch_path("").text);
}

TEST(test_help_and_version) {
    expect(0, "--version", NULL);
    assert_string_equal(out.text, "petrichor " PC_VERSION "\n");
    expect(0, "--help", NULL);
    require(strstr(out.text, "render") && strstr(out.text, "compare"));
    expect(0, "render --help", NULL);
    require(strstr(out.text, "--background") && !strstr(out.text, "--budget"));
    expect(1, "--help >/dev/full", "cannot write");
}

TEST(test_wrong_calls_exit_2) {
#define RENDER "render pyramid.obj -o wrong.png "
    static const char *const cases[][2] = {
        {"", "usage"},
        {"paint", "not a command"},
        {"view pyramid.obj", "not supported"},
        {"render pyramid.obj", "needs -o"},
        {"render -o wrong.png", "a file is missing"},
        {"render pyramid.obj -o wrong.jpg", "PNG"},
        {RENDER "lost.obj", "one file too many"},
        {RENDER "--shiny", "no option --shiny"},
        {RENDER "--size", "--size needs"},
        {RENDER "--size 0x5", "--size is \"0x5\""},
        {RENDER "--size 64", "--size"},
        {RENDER "--threads -1", "--threads"},
        {RENDER "--camera 1,2", "three numbers"},
        {RENDER "--camera 1,2,nan", "three numbers"},
        {RENDER "--camera 1,2,3 --target=1,2,3", "the same point"},
        {RENDER "--fov 180", "--fov"},
        {RENDER "--fov 30 --model-camera 0", "cannot be used with"},
        {RENDER "--backend vulkan", "cpu, gl or auto"},
        {RENDER "--background '#12345'", "--background"},
        {RENDER "--plain=no", "takes no value"},
        {RENDER "--clip walk", "no animation"},
        {RENDER "--frames 10", "no sequences"},
        {RENDER "--set weather.rain=0", "no scene files"},
        {"compare a.tga b.tga --budget 101%", "--budget"},
    };
    for (size_t i = 0; i < PC_COUNT_OF(cases); i++) expect(2, cases[i][0], cases[i][1]);
    require(access("wrong.png", F_OK) != 0);
}

TEST(test_bad_input_exits_1_and_leaves_an_older_output) {
    write_scratch_file("cut.gltf", square, sizeof square / 2);
    write_text("cycle.gltf", "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"children\":[1]},{\"children\":[0]}]}");
    write_text("absent.gltf",
               "{\"asset\":{\"version\":\"2.0\"},\"buffers\":[{\"uri\":\"gone.bin\",\"byteLength\":1}]}");
    write_text("range.obj", "v 0 0 0\nf 1 1 2\n");
    write_text("cut.hdr", "#?RADIANCE\n\n-Y 1 +X 2\n\1\x80\1\x80\1");
    write_text("old.png", "an older picture");
    static const char *const cases[][2] = {
        {"render -o old.png gone.glb", "gone.glb: cannot open"},
        {"render -o old.png cut.gltf", "truncated"},
        {"render -o old.png cycle.gltf", "cycle"},
        {"render -o old.png absent.gltf", "absent.gltf: buffers[0]: gone.bin"},
        {"render -o old.png range.obj", "range.obj: line 2: vertex index 2 is out of range"},
        {"render -o old.png pyramid.obj --env cut.hdr", "cut.hdr: scanline 1"},
        {"render -o old.png square.gltf --model-camera 1", "no camera \"1\""},
        {"render -o no/folder.png pyramid.obj --size 8x8", "no/folder.png: cannot write"},
        {"bench -o old.png gone.glb", "gone.glb"},
        {"info cycle.gltf --json", "cycle"},
        {"compare -o old.png a.tga green.hdr", "the same size"},
    };
    for (size_t i = 0; i < PC_COUNT_OF(cases); i++) {
        expect(1, cases[i][0], cases[i][1]);
        assert_int_equal(out.size, 0);
    }
    read_file("old.png", &out);
    assert_string_equal(out.text, "an older picture");
}

TEST(test_a_missing_texture_is_a_warning_and_still_draws) {
    const pc_rgba8 *pixels = render("lost.obj --background transparent", "gone.png");
    require(strstr(errors.text, "warning"));
    require(pixels[0].a == 0 && pixels[MIDDLE].a == 255 && pixels[MIDDLE].r > pixels[MIDDLE].g + 50);
}

// sRGB encodes a quarter of white as 137 and a half as 188.
TEST(test_light_and_background_flags) {
    const pc_rgba8 *pixels = render("square.gltf --tonemap none --background '#204060' --plain --time 2", NULL);
    require(pixels[0].r == 0x20 && pixels[0].g == 0x40 && pixels[0].b == 0x60 && pixels[0].a == 255);
    assert_near(pixels[MIDDLE].g, 137, 1);
    pixels = render("square.gltf --tonemap=none --env green.hdr --background env --exposure -1 --samples 1", NULL);
    assert_near(pixels[0].g, 137, 1);
    require(pixels[0].r < 20);
}

static int covered_in_middle_row(const char *arguments) {
    char line[256];
    snprintf(line, sizeof line, "square.gltf --background transparent %s", arguments);
    const pc_rgba8 *row = render(line, NULL) + MIDDLE - WIDTH / 2;
    int covered = 0;
    for (int x = 0; x < WIDTH; x++) covered += row[x].a > 127;
    return covered;
}

TEST(test_camera_flags) {
    // From 4 away with a field of 90 degrees the picture is 8 high, so the square is a quarter of its height.
    assert_int_equal(covered_in_middle_row("--camera 0,0,4 --fov 90"), HEIGHT / 4);
    assert_int_equal(covered_in_middle_row("--camera -1,0,2 --target -1,0,-1 --fov 90"), HEIGHT / 2);
    assert_int_equal(covered_in_middle_row("--camera 0,0,4 --target 0,0,5"), 0);
    assert_int_equal(covered_in_middle_row("--model-camera side"), WIDTH / 2);
    assert_int_equal(covered_in_middle_row("--model-camera 0"), WIDTH / 2);
}

TEST(test_the_bytes_do_not_depend_on_threads_or_instruction_set) {
#define PICTURE "render pyramid.obj -o same.png --size 200x130 --samples 2 "
    static const char *const runs[] = {PICTURE "--threads 1", PICTURE "--threads 2", PICTURE "--threads 7", PICTURE};
    static contents first, later;
    for (size_t i = 0; i < PC_COUNT_OF(runs); i++) {
        if (i + 1 == PC_COUNT_OF(runs)) setenv("PETRICHOR_CPU", "baseline", 1);
        expect(0, runs[i], NULL);
        read_file("same.png", i ? &later : &first);
        if (i) require(later.size == first.size && memcmp(later.text, first.text, first.size) == 0);
    }
    unsetenv("PETRICHOR_CPU");
}

TEST(test_info) {
    expect(0, "info lost.obj", NULL);
    require(strstr(out.text, "6 triangles") && strstr(out.text, "Left out") && strstr(out.text, "gone.png"));
    expect(0, "info pyramid.obj", NULL);
    require(strstr(out.text, "top?[2J?") && strstr(out.text, "a.tga: 2x2"));
    expect(0, "info --json pyramid.obj", NULL);
    json_t *listing = printed_json();
    int triangles, image, width;
    double top;
    require(json_unpack(listing, "{s{si} s{s[*]} s[{s{si}}] s[{si}] s[!]}", "counts", "triangles", &triangles, "bounds",
                        "min", "materials", "maps", "base_color", &image, "images", "width", &width, "omissions")
            == 0);
    top = json_number_value(json_array_get(json_object_get(json_object_get(listing, "bounds"), "max"), 1));
    require(triangles == 6 && image == 0 && width == 2 && top == 1.5);
    json_decref(listing);
    expect(0, "info square.gltf", NULL);
    require(strstr(out.text, "side: orthographic, 2 high"));
}

TEST(test_compare) {
    expect(0, "compare a.tga a.tga", NULL);
    expect(1, "compare a.tga b.tga", "differ in 2 pixels");
    expect(0, "compare a.tga b.tga --budget 2", NULL);
    expect(1, "compare a.tga b.tga --budget 49%", "the budget is 1");
    expect(0, "compare a.tga b.tga --threshold 5 --budget 25% --json -o marks.png", NULL);
    json_t *report = printed_json();
    int differing, largest;
    require(json_unpack(report, "{si si}", "differing_pixels", &differing, "largest_difference", &largest) == 0);
    require(differing == 1 && largest == 55 && access("marks.png", F_OK) == 0);
    json_decref(report);
}

TEST(test_bench_reports_and_turns_by_the_frame) {
    expect(0, "bench pyramid.obj --size 48x32 --frames 10 --json -o ten.png", NULL);
    json_t *report = printed_json();
    const char *device, *pass;
    double median, p95, first, memory, pass_ms;
    require(json_unpack(report, "{ss s{sF sF} sF sF s[{ss sF}]}", "device", &device, "frame_ms", "median", &median,
                        "p95", &p95, "first_frame_ms", &first, "peak_rss_mb", &memory, "passes", "name", &pass, "ms",
                        &pass_ms)
            == 0);
    require(strstr(device, "cpu") && median > 0 && p95 >= median && first > 0 && memory > 0 && pass[0] && pass_ms > 0);
    json_decref(report);
    expect(0, "bench pyramid.obj --size 48x32 --frames 10 --threads 3 -o again.png", NULL);
    expect(0, "compare ten.png again.png", NULL);
    expect(0, "bench pyramid.obj --size 48x32 --frames 1 -o one.png", NULL);
    expect(1, "compare ten.png one.png", "differ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_help_and_version),
        cmocka_unit_test(test_wrong_calls_exit_2),
        cmocka_unit_test(test_bad_input_exits_1_and_leaves_an_older_output),
        cmocka_unit_test(test_a_missing_texture_is_a_warning_and_still_draws),
        cmocka_unit_test(test_light_and_background_flags),
        cmocka_unit_test(test_camera_flags),
        cmocka_unit_test(test_the_bytes_do_not_depend_on_threads_or_instruction_set),
        cmocka_unit_test(test_info),
        cmocka_unit_test(test_compare),
        cmocka_unit_test(test_bench_reports_and_turns_by_the_frame),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
