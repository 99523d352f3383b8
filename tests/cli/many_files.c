// `petrichor render` on many files, and its options for thumbnails.
#include "program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SIDE = 48, PIXELS = SIDE * SIDE };
#define RENDER "render --size 48x48 --samples 1 "

typedef struct picture {
    pc_rgba8 pixels[PIXELS];
} picture;

static picture load(const char *name) {
    picture loaded;
    read_picture(name, SIDE, SIDE, loaded.pixels);
    return loaded;
}

static picture cut_out(const char *arguments) {
    char line[256];
    snprintf(line, sizeof line, RENDER "-o one.png --background transparent %s", arguments);
    expect(0, line, NULL);
    return load("one.png");
}

static int largest_difference(picture a, picture b) {
    int largest = 0;
    for (size_t i = 0; i < sizeof a; i++) {
        const int difference = abs(((const uint8_t *)&a)[i] - ((const uint8_t *)&b)[i]);
        if (difference > largest) largest = difference;
    }
    return largest;
}

static pc_rgba8 middle(picture of) { return of.pixels[SIDE / 2 * SIDE + SIDE / 2]; }

// The line of results that was printed for the file with this place in the call.
static const char *result_of(int file, const char *field) {
    static char text[1024];
    const char *line = out.text;
    for (int i = 0; line && i < file; i++) line = strchr(line + 1, '\n');
    require(line);
    json_t *result = json_loads(line, JSON_DISABLE_EOF_CHECK, NULL);
    const char *value = json_string_value(json_object_get(result, field));
    require(value);
    snprintf(text, sizeof text, "%s", value);
    json_decref(result);
    return text;
}

// Its faces at +X, +Y and +Z glow red, green and blue, and the others are black.
static const char die[] = "mtllib die.mtl\n"
                          "v -1 -1 -1\nv 1 -1 -1\nv 1 1 -1\nv -1 1 -1\nv -1 -1 1\nv 1 -1 1\nv 1 1 1\nv -1 1 1\n"
                          "usemtl x\nf 2 3 7 6\nusemtl y\nf 4 8 7 3\nusemtl z\nf 5 6 7 8\n"
                          "usemtl rest\nf 1 5 8 4\nf 1 2 6 5\nf 1 4 3 2\n";

static int set_up(void **state) {
    (void)state;
    write_text("die.obj", die);
    write_text("die.mtl", "newmtl x\nKd 0 0 0\nKe 1 0 0\nnewmtl y\nKd 0 0 0\nKe 0 1 0\nnewmtl z\nKd 0 0 0\nKe 0 0 1\n"
                          "newmtl rest\nKd 0 0 0\n");
    write_text("pyramid.obj", PYRAMID);
    write_text("pyramid.gltf", "");
    write_text("lost.obj", "mtllib gone.mtl\nusemtl lost\n" PYRAMID);
    write_text("broken.gltf", "{\"asset\":");
    write_text("green.hdr", "#?RADIANCE\n\n-Y 1 +X 2\n\1\x80\1\x80\1\x80\1\x80");
    write_text("storm.json", "{\"version\":1,\"kind\":\"side\",\"weather\":{\"rain\":50,\"drops\":50000}}");
    return chdir(scratch_path("").text);
}

TEST(a_bad_file_is_reported_and_the_others_are_drawn_as_they_are_alone) {
    expect(1, RENDER "die.obj broken.gltf pyramid.obj -o all/in/here --env green.hdr --json", "1 of 3 files failed");
    require(strstr(errors.text, "broken.gltf") && !exists("all/in/here/broken.png"));
    assert_string_equal(result_of(0, "output"), "all/in/here/die.png");
    assert_string_equal(result_of(1, "status"), "failed");
    require(strstr(result_of(1, "error"), "broken.gltf"));
    assert_string_equal(result_of(2, "status"), "done");
    expect(0, RENDER "pyramid.obj -o alone.png --env green.hdr", NULL);
    assert_int_equal(largest_difference(load("alone.png"), load("all/in/here/pyramid.png")), 0);
}

TEST(wrong_calls_are_refused_before_any_work) {
    expect(2, RENDER "pyramid.obj die.obj pyramid.gltf -o clash --shard 2/3", "would both be written as pyramid.png");
    require(!exists("clash"));
    expect(2, RENDER "pyramid.obj die.obj -o both.png", "must be a folder");
    expect(2, RENDER "die.obj -o a.jpg --background transparent", "cannot be transparent");
    expect(2, RENDER "die.obj -o a.png --quality 50", "--quality is for");
    expect(2, RENDER "die.obj -o a.png --format webp", "disagree");
    expect(2, RENDER "die.obj -o a.png --up w", "--up");
    expect(2, RENDER "die.obj -o films/ --format y4m --frames 4 --shard 1/2", "the same video");
}

TEST(odd_names_are_kept_and_a_folder_is_one_bad_file) {
    const char *const stems[] = {"-a b", "100%d", "caf\xe9", "a.b", "A.b"};
    char name[64];
    for (size_t i = 0; i < PC_COUNT_OF(stems); i++) {
        snprintf(name, sizeof name, "%s.obj", stems[i]);
        write_text(name, PYRAMID);
    }
    expect(1, RENDER "--plain -o odd%s/ --frames 1 --json -- ./ '-a b.obj' 100%d.obj caf\xe9.obj a.b.obj A.b.obj",
           "a folder, not a file");
    assert_string_equal(result_of(3, "file"), "caf?.obj");
    for (size_t i = 0; i < PC_COUNT_OF(stems); i++) {
        snprintf(name, sizeof name, "odd%%s/%s-0000.png", stems[i]);
        if (!exists(name)) fail_test("%s is missing", name);
    }
}

TEST(an_output_never_replaces_a_picture_that_its_file_uses) {
    write_text("crate.obj", "mtllib crate.mtl\nusemtl wood\n" PYRAMID);
    write_text("crate.mtl", "newmtl wood\nmap_Kd C:\\art\\CRATE.png\n");
    write_text("hill.json", "{\"version\":1,\"kind\":\"3d\",\"textures\":{\"turf\":{\"file\":\"crate.png\"}}}");
    expect(0, RENDER "die.obj --plain -o crate.png", NULL);
    const picture texture = load("crate.png");
    for (int run = 0; run < 2; run++) // An older output is no obstacle.
        expect(1, RENDER "crate.obj pyramid.obj --plain -o .", "crate.obj uses the picture ./crate.png");
    require(strstr(errors.text, "1 of 2 files failed") && exists("pyramid.png"));
    expect(1, RENDER "hill.json -o crate.png", "would replace");
    expect(1, "impostor crate.obj -o crate.png --cell 8", "would replace");
    assert_int_equal(largest_difference(texture, load("crate.png")), 0);
}

TEST(strict_fails_a_file_that_has_a_warning) {
    expect(0, RENDER "lost.obj -o lax/", "gone.mtl");
    expect(1, RENDER "lost.obj die.obj -o strict --strict", "--strict allows none");
    require(exists("lax/lost.png") && !exists("strict/lost.png") && exists("strict/die.png"));
}

// An hour of that storm is many minutes of work on any machine, and the die has nothing to simulate.
TEST(a_file_past_the_time_limit_fails_and_the_next_is_drawn) {
    expect(1, "render --size 48x48 --plain storm.json die.obj -o late --time 3600 --time-limit 3 --json", "time limit");
    assert_string_equal(result_of(0, "status"), "failed");
    require(!exists("late/storm.png") && exists("late/die.png"));
}

TEST(shards_split_files_and_a_rerun_skips_what_is_finished) {
    expect(0, RENDER "die.obj pyramid.obj -o parts --shard 2/2", NULL);
    require(!exists("parts/die.png") && exists("parts/pyramid.png"));
    write_text("parts/pyramid.png", "kept");
    expect(0, RENDER "die.obj pyramid.obj -o parts --skip-finished --json", NULL);
    assert_string_equal(result_of(0, "status"), "done");
    assert_string_equal(result_of(1, "status"), "skipped");
    read_file("parts/pyramid.png", &out);
    assert_string_equal(out.text, "kept");
}

static char face_in(picture seen) {
    enum { GLOWING = 200 };
    const pc_rgba8 p = middle(seen);
    return (char)(p.r > GLOWING ? 'x' : p.g > GLOWING ? 'y' : p.b > GLOWING ? 'z' : '-');
}

TEST(azimuth_elevation_and_up_choose_the_face_that_is_seen) {
    const struct {
        const char *arguments;
        char face;
    } cases[] = {
        {"--azimuth 0 --elevation 0", 'z'},   {"--azimuth 90 --elevation 0", 'x'},
        {"--azimuth -90 --elevation 0", '-'}, {"--elevation 90", 'y'},
        {"--elevation 90 --up z", 'z'},       {"--elevation 90 --up x", 'x'},
        {"--elevation -90 --up -y", 'y'},     {"--elevation -90 --up -z", 'z'},
        {"--elevation -90 --up -x", 'x'},
    };
    for (size_t i = 0; i < PC_COUNT_OF(cases); i++) {
        char line[128];
        snprintf(line, sizeof line, "die.obj --plain %s", cases[i].arguments);
        if (face_in(cut_out(line)) != cases[i].face) fail_test("%s does not show face %c", line, cases[i].face);
    }
}

static int covered_width(picture of) {
    int width = 0;
    for (int x = 0; x < SIDE; x++) width += of.pixels[SIDE / 2 * SIDE + x].a > 127;
    return width;
}

TEST(the_margin_is_the_share_that_is_left_clear) {
    assert_near(covered_width(cut_out("die.obj --plain --azimuth 0 --elevation 0 --margin 0.5")), SIDE / 2.0, 1);
    assert_near(covered_width(cut_out("die.obj --plain --azimuth 0 --elevation 0 --margin 0")), SIDE, 1);
}

TEST(a_turntable_goes_once_round_and_keeps_the_model_in_the_picture) {
    expect(0,
           RENDER "die.obj -o turn/ --plain --turntable --frames 8 --azimuth 0 --elevation 0 --background transparent",
           NULL);
    assert_int_equal(face_in(load("turn/die-0000.png")), 'z');
    assert_int_equal(face_in(load("turn/die-0002.png")), 'x');
    assert_int_equal(face_in(load("turn/die-0004.png")), '-');
    assert_in_range(covered_width(load("turn/die-0001.png")), SIDE / 2, SIDE - 2);
}

TEST(the_ground_adds_only_black_shadow_and_none_at_the_edge) {
    const picture bare = cut_out("pyramid.obj --margin 0.25"), grounded = cut_out("pyramid.obj --ground");
    int shaded = 0;
    for (int i = 0; i < PIXELS; i++) {
        const pc_rgba8 p = grounded.pixels[i];
        if (bare.pixels[i].a > 0) continue;
        shaded += p.a > 32;
        if (p.a > 32) assert_in_range(p.r + p.g + p.b, 0, 24); // Bloom adds a little.
        if (i < SIDE || i % SIDE == 0 || i % SIDE == SIDE - 1) assert_in_range(p.a, 0, 8);
    }
    assert_in_range(shaded, 10, PIXELS / 4);
}

TEST(jpeg_and_webp_show_the_same_picture) {
    const picture clear = cut_out("pyramid.obj");
    expect(0, RENDER "pyramid.obj -o formats/ --format webp --quality 100 --background transparent", NULL);
    const picture webp = load("formats/pyramid.webp");
    for (int i = 0; i < PIXELS; i++)
        if (clear.pixels[i].a || webp.pixels[i].a) assert_memory_equal(&clear.pixels[i], &webp.pixels[i], 4);

    expect(0, RENDER "pyramid.obj -o exact.png", NULL);
    expect(0, RENDER "pyramid.obj -o fine.jpg --quality 100", NULL);
    expect(0, RENDER "pyramid.obj -o coarse.jpeg --quality 10", NULL);
    read_file("fine.jpg", &out);
    assert_memory_equal(out.text, "\xff\xd8\xff", 3);
    assert_in_range(largest_difference(load("exact.png"), load("fine.jpg")), 0, 4); // Rounding in and out of YCbCr.
    assert_in_range(largest_difference(load("exact.png"), load("coarse.jpeg")), 8, 255);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_file_is_reported_and_the_others_are_drawn_as_they_are_alone),
        cmocka_unit_test(wrong_calls_are_refused_before_any_work),
        cmocka_unit_test(odd_names_are_kept_and_a_folder_is_one_bad_file),
        cmocka_unit_test(an_output_never_replaces_a_picture_that_its_file_uses),
        cmocka_unit_test(strict_fails_a_file_that_has_a_warning),
        cmocka_unit_test(a_file_past_the_time_limit_fails_and_the_next_is_drawn),
        cmocka_unit_test(shards_split_files_and_a_rerun_skips_what_is_finished),
        cmocka_unit_test(azimuth_elevation_and_up_choose_the_face_that_is_seen),
        cmocka_unit_test(the_margin_is_the_share_that_is_left_clear),
        cmocka_unit_test(a_turntable_goes_once_round_and_keeps_the_model_in_the_picture),
        cmocka_unit_test(the_ground_adds_only_black_shadow_and_none_at_the_edge),
        cmocka_unit_test(jpeg_and_webp_show_the_same_picture),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
