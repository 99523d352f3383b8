// glTF files that are odd but ordinary: the corners of the specification, and what exporters write beside it.
#include "sample.h"

#include <stdio.h>
#include <string.h>

static void add_square(void) { add_floats("VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0); }

TEST(test_indices_of_each_width_in_one_mesh) {
    add_square();
    add_values(uint8_t, UNSIGNED_BYTE, "SCALAR", "", 0, 1, 2);
    add_values(uint16_t, UNSIGNED_SHORT, "SCALAR", "", 1, 3, 2);
    add_values(uint32_t, UNSIGNED_INT, "SCALAR", "", 3, 0, 1);
    const pc_document *document =
        load_sample("'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'attributes':{'POSITION':0},'indices':1},"
                    "{'attributes':{'POSITION':0},'indices':2},{'attributes':{'POSITION':0},'indices':3}]}]");
    const char *const expected[] = {"012", "132", "301"};
    for (int i = 0; i < 3; i++) expect_corners(&document->primitives.items[i].geometry, expected[i]);
}

#define INDEXED(mode) ONE_PRIMITIVE("'attributes':{'POSITION':0},'indices':1,'mode':" #mode)

TEST(test_the_largest_index_restarts_a_strip_or_is_a_vertex) {
    add_square();
    add_values(uint8_t, UNSIGNED_BYTE, "SCALAR", "", 255, 0, 1, 2, 255, 3, 255, 255, 1, 3, 2, 0, 255);
    expect_corners(sample_geometry(INDEXED(5)), "012132302");
    add_square();
    add_values(uint16_t, UNSIGNED_SHORT, "SCALAR", "", 0, 1, 3, 65535, 2, 3);
    expect_corners(sample_geometry(INDEXED(2)), "0113302332");
    const float many[256][3] = {[255] = {1, 1, 0}};
    add_array(many, sizeof many, FLOAT, "VEC3", "");
    add_values(uint8_t, UNSIGNED_BYTE, "SCALAR", "", 0, 255);
    expect_corners(sample_geometry(INDEXED(3)), "03");
}

TEST(test_interleaved_attributes_with_no_room_after_the_last) {
    static const float vertices[] = {0.25f, 0.5f, 1, 2, 3, 0, 1, 0, NAN, NAN, 0.75f, 1, 4, 5, 6, 1, 0, 0};
    add_plain_view(vertices, sizeof vertices, ",'byteStride':40");
    add_accessor("'bufferView':0,'componentType':5126,'count':2,'type':'VEC2'");
    add_accessor("'bufferView':0,'componentType':5126,'count':2,'type':'VEC3','byteOffset':8");
    add_accessor("'bufferView':0,'componentType':5126,'count':2,'type':'VEC3','byteOffset':20");
    const pc_geometry *geometry =
        sample_geometry(ONE_PRIMITIVE("'mode':0,'attributes':{'POSITION':1,'NORMAL':2,'TEXCOORD_0':0}"));
    assert_vec3(geometry->positions[1], 4, 5, 6);
    assert_vec3(geometry->normals[1], 1, 0, 0);
    require(geometry->uvs[0][1].x == 0.75f);
}

TEST(test_attributes_of_other_shapes) {
    add_floats("VEC3", 0, 0, 1);
    add_floats("VEC4", 0, 2, 0, 0);
    add_values(uint16_t, UNSIGNED_SHORT, "VEC4", "", 65535, 13107, 0, 65535);
    add_values(uint16_t, UNSIGNED_SHORT, "VEC2", NORMALIZED, 13107, 65535);
    const pc_geometry *geometry = sample_geometry(ONE_PRIMITIVE(
        "'mode':0,'attributes':{'POSITION':0,'NORMAL':1,'TANGENT':0,'TEXCOORD_0':0,'TEXCOORD_1':3,'COLOR_0':2,"
        "'COLOR_1':2,'TEXCOORD_5':3,'_BATCHID':0}"));
    assert_vec3(geometry->normals[0], 0, 1, 0);
    require(geometry->tangents[0].z == 1 && geometry->tangents[0].w == 1 && geometry->uvs[0][0].y == 0);
    require(geometry->colors[0].g == 0.2f && geometry->uvs[1][0].x == 0.2f);
}

TEST(test_shared_corners_without_normals_are_flat) {
    add_floats("VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1);
    add_values(uint8_t, UNSIGNED_BYTE, "SCALAR", "", 0, 1, 2, 0, 3, 1);
    const pc_geometry *geometry = sample_geometry(INDEXED(4));
    for (int i = 0; i < 6; i++) assert_vec3(geometry->normals[geometry->indices[i]], 0, i >= 3, i < 3);
}

TEST(test_empty_things_are_left_out) {
    add_square();
    add_accessor("'componentType':5123,'count':0,'type':'SCALAR'");
    add_accessor("'componentType':5126,'count':0,'type':'VEC3','bufferView':%u", add_plain_view("", 0, ""));
    const pc_document *document =
        load_sample("'nodes':[{'mesh':0},{'mesh':1},{'mesh':2,'children':[],'name':null}],"
                    "'meshes':[{},{'primitives':[]},{'primitives':[{},{'attributes':{'POSITION':2}},"
                    "{'attributes':{'POSITION':0},'indices':1},{'attributes':{'POSITION':0},'mode':5}]}]");
    require(document->nodes.count == 3 && document->meshes.count == 1 && document->primitives.count == 1);
    assert_int_equal(document->omissions.count, 3);
}

TEST(test_without_a_default_scene_the_first_is_shown) {
    const pc_document *document =
        load_sample("'scenes':[{'nodes':[1,1]}],'nodes':[{},{'name':'in','rotation':[0,0,0,0]}]");
    require(document->nodes.count == 1 && strcmp(document->nodes.items[0].name, "in") == 0);
    require(document->nodes.items[0].transform.rotation.w == 1 && document->omissions.count == 0);
}

TEST(test_a_buffer_in_a_data_uri) {
    add_second_buffer("'byteLength':3,'uri':'data:application\\/gltf-buffer;base64,AQL\\/'");
    add_accessor("'componentType':5121,'count':1,'type':'VEC3','bufferView':%u", add_view("'buffer':1,'byteLength':3"));
    assert_vec3(sample_geometry(ONE_PRIMITIVE("'mode':0,'attributes':{'POSITION':0}"))->positions[0], 1, 2, 255);
}

TEST(test_a_picture_is_known_by_its_bytes) {
    write_picture("really a tga.jpg", (pc_rgba8){0});
    add_square();
    const pc_document *document = load_sample(ONE_PRIMITIVE(
        "'mode':5,'material':0,'attributes':{'POSITION':0}") ",'materials':[{'occlusionTexture':{'index':0}}],"
                                                             "'textures':[{'source':0}],'images':[{'uri':'really a "
                                                             "tga.jpg','mimeType':'image/png'}]");
    require(document->images.count == 1 && document->omissions.count == 0);
}

// The JSON starts with a byte-order mark, and its length is odd. The padding is there and uncounted, or not there.
TEST(test_glb_chunks_that_are_loosely_padded) {
    static const char json[] =
        "\xef\xbb\xbf{\"asset\":{\"version\":\"2.0\"},\"buffers\":[{\"byteLength\":3}],\"bufferViews\":"
        "[{\"buffer\":0,\"byteLength\":3}],\"accessors\":[{\"bufferView\":0,\"componentType\":5121,\"count\":1,"
        "\"type\":\"VEC3\"}],"
        "\"nodes\":[{\"mesh\":0}],\"meshes\":[{\"primitives\":[{\"mode\":0,\"attributes\":{\"POSITION\":0}}]}]}   ";
    const uint32_t length = (sizeof json - 2) / 4 * 4 + 1;
    for (uint32_t padding = 0; padding <= 3; padding += 3) {
        uint8_t file[512] = {0};
        uint32_t binary = 20 + length + padding;
        memcpy(file, (uint32_t[]){0x46546c67, 2, binary + 11, length, 0x4e4f534a}, 20);
        memcpy(file + 20, json, length);
        memcpy(file + binary, (uint32_t[]){3, 0x004e4942, 0x030201}, 11);
        assert_vec3(
            load_model(write_scratch_file("a.glb", file, binary + 11).text)->primitives.items[0].geometry.positions[0],
            1, 2, 3);
    }
}

TEST(test_a_chain_of_nodes_of_any_length_shares_one_camera) {
    enum { LENGTH = 30000 };
    test_path path = scratch_path("chain.gltf");
    FILE *file = fopen(path.text, "w");
    require(file);
    fputs("{\"asset\":{\"version\":\"2.0\"},\"cameras\":[{\"type\":\"perspective\",\"perspective\":{\"yfov\":1,"
          "\"znear\":1}}],\"nodes\":[{}",
          file);
    for (int i = 1; i < LENGTH; i++) fprintf(file, ",{\"camera\":0,\"children\":[%d]}", i - 1);
    fputs("]}", file);
    require(fclose(file) == 0);
    const pc_document *document = load_model(path.text);
    require(document->nodes.items[LENGTH - 1].parent == LENGTH - 2 && document->cameras.count == 1);
}

TEST(test_a_material_may_use_any_two_uv_sets) {
    write_picture("a.tga", (pc_rgba8){0});
    add_floats("VEC3", 0, 0, 0);
    add_floats("VEC2", 0.25f, 0);
    add_floats("VEC2", 0.75f, 0);
    const pc_document *document = load_sample(
        "'images':[{'uri':'a.tga'}],'textures':[{'source':0}],'materials':[{'normalTexture':{'index':0,'texCoord':3},"
        "'occlusionTexture':{'index':0},'emissiveTexture':{'index':0,'texCoord':2}}]," ONE_PRIMITIVE(
            "'mode':0,'material':0,'attributes':{'POSITION':0,'TEXCOORD_0':1,'TEXCOORD_1':1,'TEXCOORD_3':2}"));
    const pc_material_desc *desc = &document->materials.items[0].desc;
    const pc_geometry *geometry = &document->primitives.items[0].geometry;
    require(geometry->uvs[desc->occlusion_map.uv_set][0].x == 0.25f);
    require(geometry->uvs[desc->normal_map.uv_set][0].x == 0.75f);
    require(document->omissions.count == 1 && has_omission(document, "emissiveTexture: it uses UV set 2"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_indices_of_each_width_in_one_mesh),
        cmocka_unit_test(test_the_largest_index_restarts_a_strip_or_is_a_vertex),
        cmocka_unit_test(test_interleaved_attributes_with_no_room_after_the_last),
        cmocka_unit_test(test_attributes_of_other_shapes),
        cmocka_unit_test(test_shared_corners_without_normals_are_flat),
        cmocka_unit_test(test_empty_things_are_left_out),
        cmocka_unit_test(test_without_a_default_scene_the_first_is_shown),
        cmocka_unit_test(test_a_buffer_in_a_data_uri),
        cmocka_unit_test(test_a_picture_is_known_by_its_bytes),
        cmocka_unit_test(test_glb_chunks_that_are_loosely_padded),
        cmocka_unit_test(test_a_chain_of_nodes_of_any_length_shares_one_camera),
        cmocka_unit_test(test_a_material_may_use_any_two_uv_sets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
