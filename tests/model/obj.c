// The OBJ and MTL readers against what exporters write.
#include "fixture.h"

#include "base/random.h"
#include "image/bitmap.h"
#include "model/obj/scanner.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define CORNERS "v 0 0 0\nv 1 0 0\nv 0 1 0\n"
#define TRIANGLE CORNERS "vt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n"

static const pc_document *load(const char *text) { return load_model(write_text("model.obj", text).text); }
static const pc_geometry *geometry_of(const char *text) { return &load(text)->primitives.items[0].geometry; }

static const pc_document *load_with(const char *statements) {
    char library[512];
    snprintf(library, sizeof library, "newmtl m\n%s", statements);
    write_text("model.mtl", library);
    return load("mtllib model.mtl\nusemtl m\n" TRIANGLE);
}

static const pc_material_desc *material_of(const char *statements) {
    return &load_with(statements)->materials.items[0].desc;
}

TEST(test_numbers_match_the_c_library) {
    pc_random random = {2};
    for (int round = 0; round < 5000; round++) {
        char text[128];
        double number = pc_random_between(&random, -1, 1) * pow(10, round % 61 - 30);
        snprintf(text, sizeof text, round % 2 ? "%#.*f" : "%+.*E", round % 31, number);
        float value = 0;
        require(pc_scan_float(&(pc_scanner){text, 1}, &value));
        // A long number that lies just between two floats may round to either.
        assert_near(value, strtof(text, NULL), strlen(text) > 16 ? fabsf(value) * FLT_EPSILON : 0);
    }
    const char *const others[] = {"", "-", ".", "1e", "1,", ",5", "1,2,3", "1.2.3", "0x10", "- nan"};
    for (size_t i = 0; i < PC_COUNT_OF(others); i++)
        assert_false(pc_scan_float(&(pc_scanner){others[i], 1}, &(float){0}));
}

static void expect_the_triangle(const pc_document *document) {
    const pc_geometry *geometry = &document->primitives.items[0].geometry;
    require(geometry->index_count == 3 && document->omissions.count == 0);
    assert_vec3(geometry->positions[geometry->indices[1]], 1, 0, 0);
    assert_vec3(geometry->normals[0], 0, 0, 1);
}

TEST(test_ways_of_writing_one_triangle) {
    const char *const spellings[] = {
        TRIANGLE,
        CORNERS "f -3 -2 -1\nv 5 5 5\n",
        "f 1 2 3\n" CORNERS,
        "\xef\xbb\xbfv 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nf 1 2 3\r\n",
        "v 0 0 0\rv 1 0 0\rv 0 1 0\rf 1 2 3",
        "# C:\\\n\t v  0\t0 0 1 # a weight\n\nv 1e0 -0 .0#\nv 0 +1. 0\nf 1 \\\r\n 2\\\n3  ",
        CORNERS "vn 0 0 9\nf 1//1 2/0/1 3//\n",
        CORNERS "vn -1.#IND00 nan -nan(ind)\nvn 0 0 0\nvt nan 1\nf 1/1/1 2/1/2 3/1/1\n",
        "v 0,0 -0,0 0\nv 0,1e1 0 0\nv 0 1,000 0\nvn -1,#IND 0 0\nf 1 2 3\n",
        "v 0 0 0\nv 1.0D+00 0 0\nv 0 1 0\nfo 1 2 3\n",
        CORNERS "v -Infinity NaN 1.#QNAN0\nusemtl (null)\nf 1 2 3\r\n\x1a",
        "v 0 0 0\n\xef\xbb\xbfv\xc2\xa0"
        "1\xc2\xa0"
        "0 0\n\x1av 0 1 0\nf 1 2 3",
    };
    for (size_t i = 0; i < PC_COUNT_OF(spellings); i++) expect_the_triangle(load(spellings[i]));
    static const char padded[64] = CORNERS "f 1 2 3";
    expect_the_triangle(load_model(write_scratch_file("model.obj", padded, sizeof padded).text));
    static const uint_least16_t wide[] = u"\ufeffo \u00e9\U0001f600\n" TRIANGLE;
    const pc_document *document = load_model(write_scratch_file("wide.OBJ", wide, sizeof wide - 2).text);
    expect_the_triangle(document);
    assert_string_equal(document->nodes.items[0].name, "\xc3\xa9\xf0\x9f\x98\x80");
    require(geometry_of(TRIANGLE)->uvs[0][0].y == 1); // The bottom of the picture.
}

TEST(test_what_scanners_and_strippers_leave) {
    const pc_document *document = load(CORNERS "v nan nan nan\r\n\x1a");
    require(document->primitives.items[0].geometry.vertex_count == 3 && has_omission(document, "as on line 4"));
    document = load(CORNERS "f 1/1/1 2/2/2 3/3/3\n");
    require(has_omission(document, "texture coordinates: faces") && has_omission(document, "normals: faces"));
    assert_vec3(document->primitives.items[0].geometry.normals[0], 0, 0, 1);
}

TEST(test_each_object_counts_back_from_its_own_vertices) {
    const pc_document *document = load("o a\n" CORNERS "vt 1 0\nvn 1 0 0\nf -3/-1/-1 -2/-1/-1 -1/-1/-1\n"
                                       "o b\nv 7 0 0\nvt 2 0 0\nvn 0 1 0\nf -1/-1/-1 -2/-2/-1 -3//-2\n");
    const pc_geometry *geometry = &document->primitives.items[1].geometry;
    require(geometry->vertex_count == 3 && geometry->positions[0].x == 7 && geometry->positions[2].x == 1);
    require(geometry->uvs[0][0].x == 2 && geometry->uvs[0][1].x == 1);
    require(geometry->normals[1].y == 1 && geometry->normals[2].x == 1);
}

// Far more distinct corners meet at each position than at an ordinary one.
TEST(test_corners_are_welded_exactly_when_they_are_alike) {
    enum { UVS = 40, CORNER_COUNT = 600 };
    char text[8192] = CORNERS "vn 0 0 1\n";
    size_t used = strlen(text);
    for (int i = 0; i < UVS; i++) used += (size_t)sprintf(text + used, "vt %d\n", i);
    pc_random random = {5};
    uint32_t uvs[CORNER_COUNT], distinct = 0;
    bool seen[3][UVS] = {0};
    for (uint32_t i = 0; i < CORNER_COUNT; i++) {
        uvs[i] = pc_random_below(&random, UVS);
        distinct += !seen[i % 3][uvs[i]];
        seen[i % 3][uvs[i]] = true;
        used += (size_t)sprintf(text + used, "%s %u/%u/1", i % 3 ? "" : "\nf", i % 3 + 1, uvs[i] + 1);
    }
    const pc_geometry *geometry = geometry_of(text);
    assert_int_equal(geometry->vertex_count, distinct);
    for (uint32_t i = 0; i < CORNER_COUNT; i++) {
        assert_near(geometry->uvs[0][geometry->indices[i]].x, uvs[i], 0);
        assert_vec3(geometry->positions[geometry->indices[i]], i % 3 == 1, i % 3 == 2, 0);
    }
    expect_survives_lack_of_memory(scratch_path("model.obj").text);
}

TEST(test_smoothing_groups) {
#define FOLD(first, second) CORNERS "v 0 0 1\ns " first "\nf 1 2 3\ns " second "\nf 1 4 2\n"
    const pc_geometry *geometry = geometry_of(FOLD("1", "1"));
    assert_int_equal(geometry->vertex_count, 4);
    assert_vec3(geometry->normals[0], 0, M_SQRT1_2, M_SQRT1_2);
    assert_int_equal(geometry_of(FOLD("1", "2"))->vertex_count, 6);
    geometry = geometry_of(FOLD("1", "2") "f 1 3 4\n");
    assert_int_equal(geometry->vertex_count, 7);
    assert_vec3(geometry->normals[3], M_SQRT1_2, M_SQRT1_2, 0);
    expect_survives_lack_of_memory(scratch_path("model.obj").text);
    geometry = geometry_of(FOLD("off", "0"));
    assert_int_equal(geometry->vertex_count, 6);
    assert_vec3(geometry->normals[0], 0, 0, 1);
}

TEST(test_a_concave_face_keeps_its_notch) {
    const pc_geometry *geometry = geometry_of("v 0 0 0\nv 2 1 0\nv 4 0 0\nv 2 3 0\nf 1 2 3 4\n");
    for (const uint32_t *t = geometry->indices; t < geometry->indices + 6; t += 3)
        assert_vec3(pc_triangle_normal(geometry->positions[t[0]], geometry->positions[t[1]], geometry->positions[t[2]]),
                    0, 0, 1);
}

TEST(test_objects_materials_lines_and_points) {
    const pc_document *document = load(CORNERS "o one two\nusemtl a\nf 1 2 3\nusemtl b\nf 1 2 3\nusemtl a\nf 3 2 1\n"
                                               "g empty\ng wire\nl 1 2 3\np 1 2\nf 1 2\ncurv 0 1 1 2\n");
    const pc_document_primitive *primitives = document->primitives.items;
    require(document->nodes.count == 2 && document->primitives.count == 4 && document->materials.count == 2);
    assert_string_equal(document->nodes.items[0].name, "one two");
    require(primitives[0].geometry.index_count == 6 && primitives[2].material == primitives[0].material);
    require(primitives[2].geometry.topology == PC_TOPOLOGY_LINES
            && primitives[3].geometry.topology == PC_TOPOLOGY_POINTS);
    assert_memory_equal(primitives[2].geometry.indices, ((uint32_t[]){0, 1, 1, 2}), 4 * sizeof(uint32_t));
    require(has_omission(document, "\"a\": no library") && has_omission(document, "too few corners")
            && has_omission(document, "curves"));
    assert_int_equal(geometry_of(CORNERS)->topology, PC_TOPOLOGY_POINTS);
}

TEST(test_vertex_colours_are_srgb) {
    const pc_rgba *colors = geometry_of("v 0 0 0\nv 1 0 0 1 0.5 0\nv 0 1 0\nf 1 2 3\n")->colors;
    require(colors[0].b == 1 && colors[1].r == 1 && colors[1].b == 0 && colors[2].b == 1);
    assert_near(colors[1].g, 0.21404, 1e-5);
    assert_near(geometry_of("v 0 0 0 255 188 0\np 1\n")->colors[0].g, 0.503, 1e-3);
}

TEST(test_material_values) {
    const pc_material_desc *desc = material_of("Kd 0.25 0.5 2\nKe 3\nNs 30\nKs 1 1 1\nillum 2\n");
    require(desc->base_color.r == 0.25f && desc->base_color.b == 1 && desc->emissive.g == 3 && desc->metallic == 0);
    require(desc->roughness == 0.5f && desc->alpha_mode == PC_ALPHA_OPAQUE);
    desc = material_of("Pr 0.125\nNs 30\npm 1\nTr 0.75");
    require(desc->roughness == 0.125f && desc->metallic == 1 && desc->alpha == 0.25f
            && desc->alpha_mode == PC_ALPHA_BLEND);
    require(material_of("d 1\nTr 1\n")->alpha == 1 && material_of("d -halo 0.5\n")->alpha == 0.5f);
    require(material_of("Kd 0 0 0\nmap_Kd grey.tga\n")->base_color.r == 1);
    require(material_of("map_Kd grey.tga\nmap_d grey.tga\n")->alpha_mode == PC_ALPHA_BLEND);
    require(material_of("map_Ke grey.tga\n")->emissive.r == 1
            && material_of("Ke 1 1 1\nmap_Ke gone\n")->emissive.r == 0);
    require(load_with("map_Pr grey.tga\n")->materials.items[0].images[PC_MAP_METALLIC_ROUGHNESS] == 0);
}

TEST(test_each_exporter_means_its_own_opacity) {
    require(material_of("Tr 0\n")->alpha == 1 && material_of("Tr 1.000000\n")->alpha_mode == PC_ALPHA_OPAQUE);
    require(material_of("illum 4\nTf 0.25 0.25 0.25\n")->alpha == 0.25f);
    require(material_of("illum 4\nTf 1 1 1\n")->alpha == 1 && material_of("illum 4\nTf 0 0 0\n")->alpha == 1);
    require(material_of("illum 2\nTf 0.5\n")->alpha == 1 && material_of("illum 4\nTf 0.5\nd 1\n")->alpha == 1);
    require(has_omission(load_with("d 0\n"), "invisible"));
}

TEST(test_ways_of_writing_a_colour) {
    const pc_rgb grey = material_of("Kd xyz 0.47525 0.5 0.5445\n")->base_color; // Half of D65.
    assert_vec3(((pc_vec3){roundf(1000 * grey.r), roundf(1000 * grey.g), roundf(1000 * grey.b)}), 500, 500, 500);
    require(material_of("Kd 0,25 0,5 1 1\r\nNs\r\nmap_Kd \r\n")->base_color.g == 0.5f);
    require(material_of("Kd 1 -1.#IND 0\n")->base_color.b == 0.8f);
    require(has_omission(load_with("Kd spectral ident.rfl 1.0\n"), "spectral"));
}

static void expect_map(const char *statements, pc_map_slot slot, pc_rgba8 expected) {
    const pc_document *document = load_with(statements);
    pc_allocator allocator = pc_system_allocator();
    pc_bitmap bitmap;
    pc_bytes encoded = document->images.items[document->materials.items[0].images[slot]].encoded;
    assert_ok(pc_bitmap_decode(&allocator, encoded, &bitmap, &err));
    assert_memory_equal(bitmap.levels[0], &expected, sizeof expected);
    pc_bitmap_release(&allocator, &bitmap);
}

TEST(test_separate_maps_are_merged) {
    write_picture("clear.tga", (pc_rgba8){9, 9, 9, 40});
    expect_map("map_Pr grey.tga\nmap_Pm blue.tga\n", PC_MAP_METALLIC_ROUGHNESS, (pc_rgba8){255, 99, 128, 255});
    expect_map("Pr 0.25\nmap_Pm grey.tga\n", PC_MAP_METALLIC_ROUGHNESS, (pc_rgba8){255, 255, 99, 255});
    const pc_material_desc *desc = material_of("Pr 0.25\nmap_Pm grey.tga\n");
    require(desc->roughness == 0.25f && desc->metallic == 1);
    expect_map("map_Kd blue.tga\nmap_d grey.tga\n", PC_MAP_BASE_COLOR, (pc_rgba8){128, 128, 255, 99});
    expect_map("map_d clear.tga\n", PC_MAP_BASE_COLOR, (pc_rgba8){255, 255, 255, 40});
    require(material_of("map_d grey.tga\n")->alpha_mode == PC_ALPHA_BLEND);
    require(material_of("map_d gone.tga\n")->alpha_mode == PC_ALPHA_OPAQUE);
}

TEST(test_map_options_and_kinds_of_bump) {
    const pc_map *map =
        &material_of("map_Kd -blendu off -mm 0 1 -o 0.5 0.25 -s 3 2 1 -clamp on grey.tga\n")->base_color_map;
    require(map->offset.x == 0.5f && map->scale.x == 3 && map->sampling.wrap_v == PC_WRAP_CLAMP);
    assert_near(1 - (map->offset.y + map->scale.y * (1 - 0.1)), 0.25 + 2 * 0.1, 1e-6); // At the file's V of 0.1.
    const pc_document *document = load_with("map_Bump blue.tga -bm 0.5\n");
    require(document->materials.items[0].desc.normal_scale == 0.5f && document->omissions.count == 0);
    require(document->primitives.items[0].geometry.tangents[0].x == 1);
    document = load_with("bump grey.tga\n");
    require(document->materials.items[0].images[PC_MAP_NORMAL] == PC_NO_INDEX && has_omission(document, "heights"));
    require(load_with("norm grey.tga\n")->materials.items[0].images[PC_MAP_NORMAL] == 0);
}

TEST(test_names_and_paths) {
    require(mkdir(scratch_path("sub").text, 0700) == 0);
    write_picture("sub/old - paint.tga", (pc_rgba8){0});
    write_text("sub/my things.mtl",
               "newmtl Material #25 \r\nmap_Kd .\\old - paint.tga\r\nmap_Ke \"..\\\\grey.tga\"\r\n");
    write_text("other.mtl", "newmtl b\n");
    const pc_document *document = load("usemtl Material #25\nmtllib other.mtl sub\\my things.mtl\n" TRIANGLE);
    require(document->images.count == 2 && document->omissions.count == 0);
    document = load("mtllib \"other.mtl\" \"sub/my things.mtl\"\nusemtl b\n" TRIANGLE);
    assert_int_equal(document->omissions.count, 0);
    write_text("model.mtl", "newmtl a\nKd 0.25\n");
    require(load("usemtl a\n" TRIANGLE)->materials.items[0].desc.base_color.r == 0.25f);
    document = load("mtllib gone.mtl\nusemtl a\n" TRIANGLE);
    require(document->materials.items[0].desc.base_color.r == 0.25f);
    require(document->omissions.count == 1 && has_omission(document, "gone.mtl"));
    require(has_omission(load_with("map_Kd gone.png\n"), "gone.png"));
}

TEST(test_bad_files_name_the_line_and_the_cause) {
    write_text("bad.mtl", "newmtl a\nKd 1 red 1\n");
    const char *const cases[][2] = {
        {"", "empty"},
        {"<html>\n", "no vertices"},
        {CORNERS "f 1 2 4\n", "line 4: vertex index 4 is out of range"},
        {CORNERS "f 0 1 2\n", "line 4: vertex index 0"},
        {CORNERS "f 1 2 -4\n", "vertex index -4"},
        {CORNERS "f 1 2 4294967297\n", "vertex index 4294967297"},
        {CORNERS "vt 0 0\nf 1/2 2 3\n", "texture coordinate index 2"},
        {CORNERS "f 1 \\\n2 3.0\n", "line 5: \"3.0\" is not a corner"},
        {CORNERS "f 1 2", "truncated"},
        {CORNERS "v 1 2", "truncated"},
        {CORNERS "v 1 2 3", "truncated"},
        {"v 0, 5, 1\n", "not commas"},
        {CORNERS "v 1.#INF 0 0\nf 1 2 4\n", "line 5: the position of vertex 4 is not finite"},
        {"v 1e39 0 0\n", "not finite"},
        {"mtllib bad.mtl\n" TRIANGLE, "bad.mtl: line 2: \"red\" is not a number"},
    };
    for (size_t i = 0; i < PC_COUNT_OF(cases); i++)
        assert_fails(try_model(write_text("model.obj", cases[i][0]).text, &err), PC_ERROR_FORMAT, cases[i][1]);
    assert_fails(try_model(write_scratch_file("model.obj", "v\0v", 3).text, &err), PC_ERROR_FORMAT, "not text");
    assert_fails(try_model(write_text("model.stl", "solid").text, &err), PC_ERROR_UNSUPPORTED, "the formats are .gltf");
}

// The format has no end mark, so a cut after the first face can look whole. One before it never does.
TEST(test_cuts_damage_and_lack_of_memory) {
#define BEFORE_FACE                                                                                                    \
    "mtllib model.mtl\nv 0 0 0 1 0 0\nv 2 1 0\nv 4 0 0\nv 2 3 0\nvt 0 0\nvt 1 1\nvn 0 0 1\no a\nusemtl m\ns 1\nf 1/1 " \
    "2/2 "
    static const char model[] = BEFORE_FACE "3/1/1 -1\ng b\nusemtl n\nl 1 2\np 3\n";
    static const char library[] =
        "newmtl m\nKd 1 0.5 0\nd 0.5\nmap_Kd -s 2 2 grey.tga\nbump blue.tga -bm 2\nmap_Ke gone\n"
        "map_d blue.tga\n";
    const pc_bytes model_bytes = {(const uint8_t *)model, strlen(model)},
                   library_bytes = {(const uint8_t *)library, strlen(library)};
    write_text("model.mtl", library);
    assert_in_range(count_loadable_cuts("model.obj", "model.obj", model_bytes), 1, strlen(model) - strlen(BEFORE_FACE));
    assert_in_range(count_loadable_cuts("model.obj", "model.mtl", library_bytes), 1, strlen(library) - 1);
    expect_survives_damage("model.obj", "model.obj", model_bytes);
    expect_survives_damage("model.obj", "model.mtl", library_bytes);
    expect_survives_lack_of_memory(scratch_path("model.obj").text);
}

static int set_up(void **state) {
    (void)state;
    write_picture("grey.tga", (pc_rgba8){99, 99, 99, 255});
    write_picture("blue.tga", (pc_rgba8){128, 128, 255, 255});
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_numbers_match_the_c_library),
        cmocka_unit_test(test_ways_of_writing_one_triangle),
        cmocka_unit_test(test_what_scanners_and_strippers_leave),
        cmocka_unit_test(test_each_object_counts_back_from_its_own_vertices),
        cmocka_unit_test(test_corners_are_welded_exactly_when_they_are_alike),
        cmocka_unit_test(test_smoothing_groups),
        cmocka_unit_test(test_a_concave_face_keeps_its_notch),
        cmocka_unit_test(test_objects_materials_lines_and_points),
        cmocka_unit_test(test_vertex_colours_are_srgb),
        cmocka_unit_test(test_material_values),
        cmocka_unit_test(test_each_exporter_means_its_own_opacity),
        cmocka_unit_test(test_ways_of_writing_a_colour),
        cmocka_unit_test(test_separate_maps_are_merged),
        cmocka_unit_test(test_map_options_and_kinds_of_bump),
        cmocka_unit_test(test_names_and_paths),
        cmocka_unit_test(test_bad_files_name_the_line_and_the_cause),
        cmocka_unit_test(test_cuts_damage_and_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
