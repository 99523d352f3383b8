// Runs the real program, in the scratch folder, as a user would.
#include "program.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { WIDTH = 48, HEIGHT = 32, MIDDLE = HEIGHT / 2 * WIDTH + WIDTH / 2 };

// The pixels last until the next call.
static const pc_rgba8 *render(const char *arguments, const char *warning) {
    static pc_rgba8 pixels[WIDTH * HEIGHT];
    char line[LONGEST_CALL];
    snprintf(line, sizeof line, "render -o picture.png --size %dx%d %s", WIDTH, HEIGHT, arguments);
    expect(0, line, warning);
    read_picture("picture.png", WIDTH, HEIGHT, pixels);
    return pixels;
}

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

// Rain on a lit puddle, under an orange sky.
static const char street[] = "{\"version\":1,\"kind\":\"side\",\"sky\":\"#ff8020\",\"weather\":{\"rain\":30,\"drops\":"
                             "200},\"night\":{\"darkness\":0.8},"
                             "\"view\":{\"width\":48,\"height\":32,\"tonemap\":\"none\",\"plain\":true},\"sliders\":[{"
                             "\"path\":\"weather.rain\"}],"
                             "\"elements\":[{\"kind\":\"ellipse\",\"depth\":0.5,\"size\":[6,6],\"water\":true},"
                             "{\"name\":\"lamp\",\"light\":true,\"position\":{\"keys\":[[0,[0,1]],[4,[4,1]]]}}]}";

// A white box that fills the middle of the picture for a second.
static const char box[] =
    "{\"version\":1,\"kind\":\"3d\",\"shapes\":{\"s\":{}},\"materials\":{\"m\":{\"lighting\":\"unlit\"}},"
    "\"view\":{\"viewpoint\":\"look_at\",\"position\":[0,0,4],\"tonemap\":\"none\",\"exposure\":{\"keys\":[[0,0],[1,1]]"
    "}},"
    "\"nodes\":[{\"shape\":\"s\",\"material\":\"m\",\"visible\":{\"keys\":[[0,true],[1,false]]}}]}";

static int set_up(void **state) {
    (void)state;
    static const float corners[] = {-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0};
    static const uint8_t tiles[] = {[2] = 3, [12] = 2, [14] = 2, [16] = 8, 0, 255, 40, 40, 255};
    static const uint8_t other_tiles[] = {[2] = 3, [12] = 2, [14] = 2, [16] = 8, 0, 255, 45, 40, 200};
    write_scratch_file("square.bin", corners, sizeof corners);
    write_scratch_file("a.tga", tiles, sizeof tiles);
    write_scratch_file("b.tga", other_tiles, sizeof other_tiles);
    write_text("square.gltf", square);
    write_text("street.json", street);
    write_text("box.json", box);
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

static int covered(const pc_rgba8 *pixels, int first_row, int end_row) {
    int count = 0;
    for (int i = first_row * WIDTH; i < end_row * WIDTH; i++) count += pixels[i].a > 0;
    return count;
}

TEST(test_clips) {
#define RED_FIGURE "'" FIGURE "'"
#define LEAPING RED_FIGURE " --background transparent --time 0.2"
#define ABOVE_THE_HEAD " --camera 0,2.1,2 --target 0,2.1,0 --fov 15"
    assert_int_equal(covered(render(LEAPING ABOVE_THE_HEAD, NULL), 0, HEIGHT), 0);
    int by_name = covered(render(LEAPING ABOVE_THE_HEAD " --clip cheer", NULL), 0, HEIGHT);
    assert_true(by_name > 50);
    assert_int_equal(covered(render(LEAPING ABOVE_THE_HEAD " --clip 4", NULL), 0, HEIGHT), by_name);
    assert_int_equal(covered(render(LEAPING " --clip cheer", NULL), 0, 1), 0); // Framing leaves room for the leap.
    expect(1, "render -o wrong.png " RED_FIGURE " --clip jog", "\"walk\"");
    expect(1, "render -o wrong.png box.json --clip walk", "is for models");

    expect(0, "info " RED_FIGURE, NULL);
    require(strstr(out.text, "1  walk: 1.1 s") && strstr(out.text, "morph target 1  blink")
            && strstr(out.text, "14 joints"));
    expect(0, "info --json " RED_FIGURE, NULL);
    json_t *listing = printed_json();
    assert_int_equal(json_array_size(json_object_get(listing, "clips")), 6);
    json_decref(listing);
}

TEST(test_wrong_calls_exit_2) {
#define RENDER "render pyramid.obj -o wrong.png "
    static const char *const cases[][2] = {
        {"", "usage"},
        {"paint", "not a command"},
        {"pack pyramid.obj", "pack needs -o"},
        {"pack pyramid.obj -o a.glb", "ends in .pcpack"},
        {"info pyramid.obj --limit size=1", "the limits are"},
        {"web pyramid.obj", "needs -o"},
        {"render pyramid.obj", "needs -o"},
        {"render -o wrong.png", "a file is missing"},
        {"render pyramid.obj -o wrong.exr", "PNG"},
        {"info pyramid.obj lost.obj", "one file too many"},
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
        {RENDER "--clip=", "name or number of a clip"},
        {RENDER "--frames 10", "must hold %04d"},
        {RENDER "--frames 2 -o %s%d.png", "may hold one %d"},
        {RENDER "--frames 2 -o %d-%d.png", "may hold one %d"},
        {RENDER "--frames 2 -o end%", "may hold one %d"},
        {RENDER "--frames 2 -o film.mp4", ".y4m"},
        {RENDER "--fps 24", "--fps needs --frames"},
        {RENDER "--frames 4 --shard 3/2", "--shard is"},
        {RENDER "--frames 4 --shard 0/2", "--shard is"},
        {RENDER "--time -1", "--time is"},
        {RENDER "--set weather.rain", "PATH=VALUE"},
        {RENDER "--without rain,snow", "lighting, water or rain"},
        {RENDER "-o - --background transparent", "cannot be transparent"},
        {"bench pyramid.obj -o -", "PNG"},
        {"compare a.tga b.tga --budget 101%", "--budget"},
    };
    for (size_t i = 0; i < PC_COUNT_OF(cases); i++) expect(2, cases[i][0], cases[i][1]);
    require(!exists("wrong.png"));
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
        {"render -o old.png street.json --set weather.rian=1",
         "street.json: override: weather.rian: nothing there is called"},
        {"render -o old.png street.json --fov 30", "--fov is for models and 3D scenes, and street.json is a side view"},
        {"bench -o old.png pyramid.obj --without rain", "--without is for side views"},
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
    require(differing == 1 && largest == 55 && exists("marks.png"));
    json_decref(report);
}

TEST(test_bench_reports_the_memory_of_shadow_maps) {
    write_text("lamp.json", "{\"version\": 1, \"kind\": \"3d\", \"shapes\": {\"box\": {}},"
                            "\"nodes\": [{\"shape\": \"box\"}, {\"position\": [0, 2, 0], \"light\": true}]}");
    expect(0, "bench lamp.json --size 48x32 --frames 2", NULL);
    require(strstr(out.text, "shadow maps  6 MiB")); // Six faces of 512 by 512 floats.
    expect(0, "bench lamp.json --size 48x32 --frames 2 --plain", NULL);
    require(strstr(out.text, "shadow maps  0 MiB"));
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

static bool same_bytes(const char *a, const char *b) {
    static contents first, second;
    read_file(a, &first);
    read_file(b, &second);
    return first.size == second.size && memcmp(first.text, second.text, first.size) == 0;
}

TEST(test_flags_go_over_a_scene) {
    const pc_rgba8 *pixels = render("street.json --set weather.rain=0 --set 'sky=#808080' --exposure 1", NULL);
    assert_near(pixels[0].g, 176, 1); // Twice the light of 128.
    expect(0, "render street.json -o whole.png", NULL);
    static const char *const parts[] = {"lighting", "water", "rain", "rain,water"};
    for (size_t i = 0; i < PC_COUNT_OF(parts); i++) {
        char line[128];
        snprintf(line, sizeof line, "render street.json -o part.png --without %s", parts[i]);
        expect(0, line, NULL);
        require(!same_bytes("whole.png", "part.png"));
    }
    assert_near(render("box.json --plain --time 0.5 --exposure -2", NULL)[MIDDLE].g, 137, 1);
    require(render("box.json --time 1 --background transparent", NULL)[MIDDLE].a == 0);
    require(render("box.json --camera 0,0,-4 --target 0,0,-5 --background transparent", NULL)[MIDDLE].a == 0);
}

TEST(test_a_time_is_the_same_frame_alone_in_a_sequence_and_in_a_shard) {
    expect(0, "render street.json -o alone.png --time 3", NULL);
    expect(0, "render street.json -o again.png --time 3 --threads 1", NULL);
    expect(0, "render street.json -o 100%%-%04d.png --frames 7 --fps 2", NULL);
    require(same_bytes("alone.png", "again.png") && same_bytes("alone.png", "100%-0006.png"));
    require(!same_bytes("100%-0005.png", "100%-0006.png") && !exists("100%-0007.png"));

    expect(0, "render street.json -o alone.png --time 0.14", NULL); // Between two steps.
    expect(0, "render street.json -o shard%d.png --time 0.1 --frames 5 --fps 50 --shard 2/2", NULL);
    require(same_bytes("alone.png", "shard2.png") && !exists("shard1.png") && exists("shard4.png"));
}

// ITU-R BT.601 gives pure red as 81, 90, 240.
TEST(test_video) {
    static const char start[] = "YUV4MPEG2 W3 H1 F29970:1000 Ip A1:1 C444 XCOLORRANGE=LIMITED\nFRAME\n"
                                "\x51\x51\x51\x5a\x5a\x5a\xf0\xf0\xf0"
                                "FRAME\n";
#define RED "render box.json --size 3x1 --time 2 --background '#ff0000' --frames 2 --fps 29.97 "
    expect(0, RED "-o film.y4m", NULL);
    expect(0, RED "-o -", NULL);
    require(out.size == strlen(start) + 9 && memcmp(out.text, start, strlen(start)) == 0
            && same_bytes("out.txt", "film.y4m"));
    expect(1, RED "-o - >/dev/full", "standard output: cannot write");
    expect(1, RED "-o no/film.y4m", "no/film.y4m: cannot write");

    int ends[2];
    require(pipe(ends) == 0 && close(ends[0]) == 0);
    // A shell need know no descriptor above 9, and any number of those may have been inherited.
    if (ends[1] != 9) require(dup2(ends[1], 9) == 9 && close(ends[1]) == 0);
    expect(1, RED "-o - >&9", "the reader has closed the pipe");
    close(9);

    char line[256];
    int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    require(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    snprintf(line, sizeof line, RED "-o - >%s", ptsname(terminal));
    expect(2, line, "is a terminal");
    close(terminal);
}

TEST(test_info_and_bench_of_a_scene) {
    expect(0, "info street.json --set weather.rain=4", NULL);
    require(strstr(out.text, "2 elements, 1 light,") && strstr(out.text, "4 mm/h, from 0 to 300"));
    expect(0, "info box.json --json", NULL);
    json_t *report = printed_json();
    int nodes, keyed;
    require(json_unpack(report, "{si si}", "nodes", &nodes, "keyed_values", &keyed) == 0 && nodes == 1 && keyed == 2);
    json_decref(report);

    expect(0, "bench street.json --time 1 --frames 6 --json -o live.png", NULL);
    report = printed_json();
    double frame, simulate, record, draw;
    require(json_unpack(report, "{s{sF} s{sF} s{sF} s{sF}}", "frame_ms", "max", &frame, "simulate_ms", "min", &simulate,
                        "record_ms", "min", &record, "draw_ms", "min", &draw)
            == 0);
    require(simulate > 0 && record > 0 && draw > 0 && simulate + record + draw <= frame);
    json_decref(report);
    expect(0, "render street.json --time 1.1 -o still.png", NULL);
    expect(0, "compare live.png still.png", NULL);
}

TEST(impostor_writes_an_atlas_and_its_description) {
    write_text("spire.obj", PYRAMID);
    expect(0,
           "impostor spire.obj -o spire.png --layout hemi-octahedral --views 3 --cell 16 --distance 300 --center 0,1,0 "
           "--samples 1",
           NULL);
    json_t *description = json_load_file("spire.json", 0, NULL);
    int columns, cell;
    double distance, center[3];
    const char *layout, *normals;
    require(json_unpack(description, "{ss si si sf s[fff] s{ss}}", "layout", &layout, "columns", &columns, "cell_size",
                        &cell, "distance", &distance, "center", center, center + 1, center + 2, "pictures", "normal",
                        &normals)
            == 0);
    require(strcmp(layout, "hemi-octahedral") == 0 && columns == 3 && cell == 16 && distance == 300 && center[1] == 1);
    require(access(normals, R_OK) == 0 && access("spire.png", R_OK) == 0);
    json_decref(description);

    expect(2, "impostor spire.obj", "needs -o");
    expect(2, "impostor spire.obj -o spire.jpg", "ends in .png");
    expect(2, "impostor spire.obj -o spire.png --distance 9 --fov 10", "cannot be used with --fov");
    expect(2, "impostor spire.obj -o spire.png --layout octahedral --elevation 30", "is for a ring");
    expect(0, "impostor spire.obj -o spire.png --fov 179 --cell 8 --views 1", NULL);
    expect(1, "impostor spire.obj -o spire.png --center 1e30,0,0", "impostor center");
    expect(1, "impostor spire.obj -o spire.png --distance 1", "more than the subject's radius");
    write_text("own.json", "{\"version\": 1, \"kind\": \"3d\"}");
    expect(1, "impostor own.json -o own.png", "would replace own.json");
    expect(1, "impostor own.json -o other.png", "nothing to draw");
}

TEST(tiles_cuts_a_picture_that_a_scene_then_draws) {
    write_text("peak.obj", PYRAMID);
    expect(0, "render peak.obj -o hill.png --size 40x40 --samples 1", NULL);
    expect(0, "tiles hill.png -o hill --colors hill.png --tile-size 16 --coarse-size 9", NULL);
    require(access("hill/height-2-2.png", R_OK) == 0 && access("hill/color-2-2.png", R_OK) == 0);
    write_text("hill.json", "{\"version\": 1, \"kind\": \"3d\", \"nodes\": [{\"terrain\": {\"tiles\": \"hill\"}}]}");
    expect(0, "render hill.json -o seen.png --size 32x32 --samples 1", NULL);
    expect(2, "tiles hill.png", "needs -o");
    expect(1, "tiles hill.json -o other", "hill.json");
}

#define FLAG "'" SAMPLES "/flag.gltf'"

TEST(test_a_pack_draws_as_its_source_in_each_variant) {
    static pc_rgba8 usual[WIDTH * HEIGHT], green[WIDTH * HEIGHT];
    memcpy(usual, render(FLAG, NULL), sizeof usual);
    memcpy(green, render(FLAG " --variant green", NULL), sizeof green);
    require(memcmp(usual, green, sizeof usual) != 0);
    expect(0, "pack " FLAG " -o flag.pcpack", NULL);
    assert_memory_equal(render("flag.pcpack", NULL), usual, sizeof usual);
    assert_memory_equal(render("flag.pcpack --variant green", NULL), green, sizeof green);
    expect(1, "render flag.pcpack -o no.png --variant teal", "teal");
}

TEST(test_the_root_and_the_limits_hold) {
    render(FLAG " --root '" SAMPLES "' --limit file_bytes=1M", NULL);
    require(symlink(SAMPLES "/flag.gltf", "linked.gltf") == 0);
    expect(1, "info linked.gltf --root .", "outside the root");
    expect(1, "pack " FLAG " -o no.pcpack --root .", "outside the root");
    expect(1, "render " FLAG " -o no.png --limit file_bytes=1K", "the limit on file_bytes is 1024");
    expect(1, "info " FLAG " --limit vertices=3", "the limit on vertices");
    expect(2, "info " FLAG " --limit verts=3", "the limits are");
    require(!exists("no.pcpack") && !exists("no.png"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_cuts_a_picture_that_a_scene_then_draws),
        cmocka_unit_test(impostor_writes_an_atlas_and_its_description),
        cmocka_unit_test(test_help_and_version),
        cmocka_unit_test(test_clips),
        cmocka_unit_test(test_wrong_calls_exit_2),
        cmocka_unit_test(test_bad_input_exits_1_and_leaves_an_older_output),
        cmocka_unit_test(test_a_missing_texture_is_a_warning_and_still_draws),
        cmocka_unit_test(test_light_and_background_flags),
        cmocka_unit_test(test_camera_flags),
        cmocka_unit_test(test_the_bytes_do_not_depend_on_threads_or_instruction_set),
        cmocka_unit_test(test_info),
        cmocka_unit_test(test_compare),
        cmocka_unit_test(test_bench_reports_the_memory_of_shadow_maps),
        cmocka_unit_test(test_bench_reports_and_turns_by_the_frame),
        cmocka_unit_test(test_flags_go_over_a_scene),
        cmocka_unit_test(test_a_time_is_the_same_frame_alone_in_a_sequence_and_in_a_shard),
        cmocka_unit_test(test_video),
        cmocka_unit_test(test_info_and_bench_of_a_scene),
        cmocka_unit_test(test_a_pack_draws_as_its_source_in_each_variant),
        cmocka_unit_test(test_the_root_and_the_limits_hold),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
