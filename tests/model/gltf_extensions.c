// The extensions of glTF that concern geometry. Compressed data comes from meshoptimizer's own encoders.
#include "sample.h"

#include <meshoptimizer.h>
#include <stdio.h>
#include <string.h>

#define EXT "EXT_meshopt_compression"
#define KHR "KHR_meshopt_compression"
#define POINTS(attributes) ONE_PRIMITIVE("'mode':0,'attributes':{'POSITION':0" attributes "}")

static const float square[4][3] = {{0, 0, 0}, {1.5f, 0, 0}, {0, 1.5f, 0}, {1.5f, 1.5f, -0.25f}};

TEST(test_every_quantised_attribute) {
    add_values(uint8_t, UNSIGNED_BYTE, "VEC3", "", 1, 2, 200);
    add_values(int8_t, BYTE, "VEC3", NORMALIZED, -128, 0, 0);
    add_values(int16_t, SHORT, "VEC4", NORMALIZED, 0, 32000, 0, -32767);
    add_values(int16_t, SHORT, "VEC2", "", -300, 4095);
    add_values(int8_t, BYTE, "VEC2", NORMALIZED, 127, -127);
    add_values(int16_t, SHORT, "VEC3", "", -7, 0, 9);
    const pc_geometry *geometry = sample_geometry("'extensionsRequired':['KHR_mesh_quantization']," ONE_PRIMITIVE(
        "'mode':0,'attributes':{'POSITION':0,'NORMAL':1,'TANGENT':2,'TEXCOORD_0':3,'TEXCOORD_1':4},"
        "'targets':[{'POSITION':5,'NORMAL':1,'TANGENT':1}]"));
    assert_vec3(geometry->positions[0], 1, 2, 200);
    assert_vec3(geometry->normals[0], -1, 0, 0);
    require(geometry->tangents[0].y == 1 && geometry->tangents[0].w == -1);
    require(geometry->uvs[0][0].x == -300 && geometry->uvs[1][0].x == 1 && geometry->uvs[1][0].y == -1);
    assert_vec3(geometry->displacements[PC_MORPH_POSITIONS][0], -7, 0, 9);
    assert_vec3(geometry->displacements[PC_MORPH_TANGENTS][0], -1, 0, 0);
}

// --- meshopt

typedef struct packed {
    uint8_t bytes[2048];
    size_t size, count, stride;
    const char *mode;
} packed;

static packed pack_attributes(const void *data, size_t count, size_t stride) {
    packed out = {.count = count, .stride = stride, .mode = "ATTRIBUTES"};
    meshopt_encodeVertexVersion(0);
    out.size = meshopt_encodeVertexBuffer(out.bytes, sizeof out.bytes, data, count, stride);
    return out;
}

// The view's own buffer is the second, which stands in for the unpacked data.
static void add_packed(packed data, const char *extension, const char *filter, int component, const char *type) {
    char stride[32] = "";
    if (data.mode[0] == 'A') snprintf(stride, sizeof stride, "'byteStride':%zu,", data.stride);
    uint32_t view = add_view("'buffer':1,'byteLength':%zu,%s'extensions':{'%s':{'buffer':0,'byteOffset':%zu,"
                             "'byteLength':%zu,'count':%zu,'byteStride':%zu,'mode':'%s','filter':'%s'}}",
                             data.count * data.stride, stride, extension, add_bytes(data.bytes, data.size), data.size,
                             data.count, data.stride, data.mode, filter);
    add_accessor("'bufferView':%u,'componentType':%d,'type':'%s','count':%zu,'normalized':%s", view, component, type,
                 data.count, stride[0] && component != FLOAT ? "true" : "false");
}

static void add_square(void) {
    add_second_buffer("'byteLength':48,'uri':'not sent.bin','extensions':{'" EXT "':{'fallback':true}}");
    add_packed(pack_attributes(square, 4, 12), EXT, "NONE", FLOAT, "VEC3");
}

TEST(test_meshopt_modes) {
    static const unsigned corners[] = {0, 1, 2, 2, 1, 3};
    for (int round = 0; round < 4; round++) {
        packed indices = {.count = 6, .stride = round % 2 ? 4 : 2, .mode = round < 2 ? "TRIANGLES" : "INDICES"};
        indices.size = (round < 2 ? meshopt_encodeIndexBuffer
                                  : meshopt_encodeIndexSequence)(indices.bytes, sizeof indices.bytes, corners, 6);
        add_square();
        add_packed(indices, EXT, "NONE", round % 2 ? UNSIGNED_INT : UNSIGNED_SHORT, "SCALAR");
        const pc_geometry *geometry = sample_geometry("'extensionsRequired':['" EXT
                                                      "']," ONE_PRIMITIVE("'attributes':{'POSITION':0},'indices':1"));
        assert_int_equal(geometry->index_count, 6);
        for (int i = 0; i < 6; i++)
            assert_memory_equal(&geometry->positions[geometry->indices[i]], square[corners[i]], sizeof(pc_vec3));
        if (round == 0) expect_sample_survives();
    }
}

static const float directions[4][4] = {
    {0, 0, 1, 1}, {0.6f, 0, -0.8f, -1}, {-0.48f, 0.6f, 0.64f, 1}, {-0.48f, -0.6f, -0.64f, -1}};

TEST(test_meshopt_filters_of_directions_and_floats) {
    uint32_t filtered[12];
    add_second_buffer("'byteLength':48");
    // An exponent of 8 bits above a mantissa of 24. The library's encoder of these differs in its parameters by
    // release.
    for (int i = 0; i < 12; i++)
        filtered[i] = (uint32_t)-14 << 24 | ((uint32_t)(int32_t)(square[i / 3][i % 3] * (1 << 14)) & 0xffffff);
    add_packed(pack_attributes(filtered, 4, 12), EXT, "EXPONENTIAL", FLOAT, "VEC3");
    meshopt_encodeFilterOct(filtered, 4, 4, 8, &directions[0][0]);
    add_packed(pack_attributes(filtered, 4, 4), EXT, "OCTAHEDRAL", BYTE, "VEC3");
    meshopt_encodeFilterOct(filtered, 4, 8, 12, &directions[0][0]);
    add_packed(pack_attributes(filtered, 4, 8), EXT, "OCTAHEDRAL", SHORT, "VEC4");
    const pc_geometry *geometry = sample_geometry(POINTS(",'NORMAL':1,'TANGENT':2"));
    assert_memory_equal(geometry->positions, square, sizeof square);
    for (int i = 0; i < 4; i++) {
        const pc_vec3 expected = {directions[i][0], directions[i][1], directions[i][2]};
        pc_vec4 t = geometry->tangents[i];
        // Two steps of 8 bits, and of 12.
        assert_near(pc_vec3_length(pc_vec3_subtract(geometry->normals[i], expected)), 0, 2.0 / 127);
        assert_near(pc_vec3_length(pc_vec3_subtract((pc_vec3){t.x, t.y, t.z}, expected)), 0, 2.0 / 2047);
        require(t.w == directions[i][3]);
    }
}

#define INSTANCED(attributes, more)                                                                                   \
    "'nodes':[{'mesh':0,'name':'owner','extensions':{'EXT_mesh_gpu_instancing':{'attributes':{" attributes "}}}" more \
    "}"
#define POINT_MESH "'meshes':[{'primitives':[{'mode':0,'attributes':{'POSITION':0}}]}]"

TEST(test_meshopt_filters_of_rotations_and_colours) {
    int16_t filtered[4];
    add_square();
    meshopt_encodeFilterQuat(filtered, 1, 8, 14, (const float[]){0, 0.8f, 0, -0.6f});
    add_packed(pack_attributes(filtered, 1, 8), EXT, "QUATERNION", SHORT, "VEC4");
    pc_quat rotation = load_sample(INSTANCED("'ROTATION':1", "") "]," POINT_MESH)->nodes.items[1].transform.rotation;
    assert_near(0.8 * rotation.y - 0.6 * rotation.w, 1, 1e-6);

    // Y, Co and Cg worked out from the extension's formulas, at 8 bits and at 4.
    static const int8_t colors[4][4] = {{100, 50, -20, -1}, {15, 0, 0, 8}, {5, -5, 0, 15}, {0, 0, 0, -128}};
    static const uint8_t expected[4][4] = {{170, 80, 70, 255}, {255, 255, 255, 0}, {0, 85, 170, 255}, {0, 0, 0, 0}};
    add_square();
    add_packed(pack_attributes(colors, 4, 4), KHR, "COLOR", UNSIGNED_BYTE, "VEC4");
    const pc_rgba *found = sample_geometry("'extensionsRequired':['" KHR "']," POINTS(",'COLOR_0':1"))->colors;
    for (int i = 0; i < 4; i++) {
        const float channels[4] = {found[i].r, found[i].g, found[i].b, found[i].a};
        for (int k = 0; k < 4; k++) assert_near(255 * channels[k], expected[i][k], 1e-3);
    }
}

static test_path write_packed(packed data, const char *filter, const char *second_buffer) {
    add_second_buffer(second_buffer);
    add_packed(data, KHR, filter, FLOAT, "VEC3");
    return write_sample(POINTS(""));
}

TEST(test_meshopt_refusals_and_fallback) {
    packed data = pack_attributes(square, 4, 12), cut = data, vast = data;
    cut.size--;
    vast.count = 100000000;
    assert_fails(try_model(write_packed(cut, "NONE", "'byteLength':48").text, &err), PC_ERROR_FORMAT,
                 "damaged or truncated");
    assert_fails(try_model(write_packed(data, "QUATERNION", "'byteLength':48").text, &err), PC_ERROR_FORMAT,
                 "byteStride of 8");
    assert_fails(try_model(write_packed(data, "SHARPEN", "'byteLength':48").text, &err), PC_ERROR_FORMAT,
                 KHR ".filter");
    assert_fails(try_model(write_packed(vast, "NONE", "'byteLength':2e9").text, &err), PC_ERROR_LIMIT,
                 "unpacks to more");
    if (MESHOPTIMIZER_VERSION >= 230) return;
    data.bytes[0] = 0xa1;
    assert_fails(try_model(write_packed(data, "NONE", "'byteLength':48").text, &err), PC_ERROR_UNSUPPORTED,
                 "meshoptimizer 0.23");
    write_scratch_file("plain.bin", square, sizeof square);
    test_path path =
        write_packed(data, "NONE", "'byteLength':48,'uri':'plain.bin','extensions':{'" KHR "':{'fallback':true}}");
    assert_memory_equal(load_model(path.text)->primitives.items[0].geometry.positions, square, sizeof square);
}

// --- Instances and variants

TEST(test_instances_become_children) {
    add_floats("VEC3", 1, 2, 3, 4, 5, 6);
    add_values(int8_t, BYTE, "VEC4", NORMALIZED, 0, 0, 0, 127, 127, 0, 0, 0);
    add_floats("SCALAR", 0, 1);
#define OWNER INSTANCED("'TRANSLATION':0,'ROTATION':1,'_ID':2", ",'children':[1],'scale':[2,2,2],'weights':[0.5]")
    const pc_document *document =
        load_sample(OWNER ",{'name':'child'}],"
                          "'meshes':[{'primitives':[{'mode':0,'attributes':{'POSITION':0},"
                          "'targets':[{'POSITION':0}]}]}],"
                          "'animations':[{'samplers':[{'input':2,'output':2},{'input':2,'output':0}],"
                          "'channels':[{'sampler':0,'target':{'node':0,'path':'weights'}},"
                          "{'sampler':1,'target':{'node':0,'path':'scale'}}]}]");
    const pc_document_node *nodes = document->nodes.items;
    require(document->nodes.count == 4 && document->omissions.count == 0 && nodes[0].mesh == PC_NO_INDEX);
    require(strcmp(nodes[3].name, "child") == 0 && nodes[3].parent == 0 && nodes[3].mesh == PC_NO_INDEX);
    require(nodes[2].parent == 0 && nodes[2].mesh == 0 && nodes[2].weights[0] == 0.5f);
    require(nodes[1].transform.rotation.w == 1 && nodes[2].transform.rotation.x == 1
            && nodes[2].transform.scale.y == 1);
    assert_vec3(nodes[2].transform.translation, 4, 5, 6);
    const pc_clip *clip = document->clips.items;
    require(clip->track_count == 3 && clip->tracks[0].joint == 1 && clip->tracks[1].joint == 2
            && clip->tracks[2].joint == 0);
    expect_sample_survives();
}

TEST(test_instances_must_agree_and_be_paid_for) {
    add_floats("VEC3", 1, 2, 3, 4, 5, 6);
    add_floats("VEC3", 1, 1, 1);
    assert_fails(try_model(write_sample(INSTANCED("'TRANSLATION':0,'SCALE':1", "") "]," POINT_MESH).text, &err),
                 PC_ERROR_FORMAT, "SCALE: it has 1 elements");
    add_floats("VEC3", 1, 2, 3);
    add_accessor("'componentType':5126,'type':'VEC3','count':3000000");
    assert_fails(try_model(write_sample(INSTANCED("'TRANSLATION':1", "") "]," POINT_MESH).text, &err), PC_ERROR_LIMIT,
                 "unpacks to more");
}

static test_path write_variants(int variant) {
    add_floats("VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0);
    add_floats("VEC2", 0, 1, 1, 1, 0, 0);
    return write_sample(
        "'extensionsUsed':['KHR_materials_variants'],'extensions':{'KHR_materials_variants':{'variants':"
        "[{'name':'red'},{'name':'same'},{'name':'rough'}]}},'nodes':[{'mesh':0}],'textures':[{'source':0}],"
        "'images':[{'uri':'dot.tga'}],'materials':[{'name':'a'},{'name':'b'},{'name':'c','normalTexture':{'index':0}}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1},'material':0,'extensions':"
        "{'KHR_materials_variants':{'mappings':[{'material':2,'variants':[%d]},{'material':1,'variants':[0]}]}}},"
        "{'attributes':{'POSITION':0}}]}]",
        variant);
}

TEST(test_variants) {
    write_picture("dot.tga", (pc_rgba8){128, 128, 255, 255});
    const pc_document *document = load_model(write_variants(2).text);
    const pc_document_primitive *primitives = document->primitives.items;
    require(document->variants.count == 3 && document->omissions.count == 0 && !primitives[1].variant_materials);
    assert_string_equal(document->variants.items[2], "rough");
    for (int i = 0; i < 3; i++)
        assert_int_equal(document->materials.items[primitives[0].variant_materials[i]].name[0], "bac"[i]);
    require(primitives[0].material == primitives[0].variant_materials[1] && primitives[0].geometry.tangents[0].x == 1);
    expect_sample_survives();
    assert_fails(try_model(write_variants(3).text, &err), PC_ERROR_FORMAT, "index 3 is out of range");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_quantised_attribute),
        cmocka_unit_test(test_meshopt_modes),
        cmocka_unit_test(test_meshopt_filters_of_directions_and_floats),
        cmocka_unit_test(test_meshopt_filters_of_rotations_and_colours),
        cmocka_unit_test(test_meshopt_refusals_and_fallback),
        cmocka_unit_test(test_instances_become_children),
        cmocka_unit_test(test_instances_must_agree_and_be_paid_for),
        cmocka_unit_test(test_variants),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
