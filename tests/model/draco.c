// KHR_draco_mesh_compression, with data from Draco's own encoder.
#include "draco_encoder.h"
#include "sample.h"

#include <string.h>

typedef struct packed {
    uint8_t bytes[1024];
    size_t size;
} packed;

// A unit square. Each corner's four bytes follow from its place, so they can be checked in any order.
static packed pack_square(draco_method method) {
    static const float positions[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1, 1, 0};
    uint8_t bytes[6][4];
    for (size_t i = 0; i < 6; i++)
        memcpy(bytes[i], (uint8_t[]){positions[3 * i] > 0 ? 51 : 0, positions[3 * i + 1] > 0 ? 255 : 0, 0, 255}, 4);
    packed out;
    out.size = draco_encode(method, positions, &bytes[0][0], 2, out.bytes, sizeof out.bytes);
    require(out.size > 0);
    return out;
}

// The accessors' counts are stale, as some exporters leave them. The UVs and the morph target are not compressed.
static test_path write_packed(const packed *data, int id) {
    add_plain_view(data->bytes, data->size, "");
    add_accessor("'componentType':5126,'count':6,'type':'VEC3'");
    add_accessor("'componentType':5121,'count':6,'type':'VEC4'" NORMALIZED);
    add_floats("VEC2", 7, 7, 7, 7, 7, 7, 7, 7);
    add_floats("VEC3", 0, 0, 2, 0, 0, 2, 0, 0, 2, 0, 0, 2);
    add_accessor("'componentType':5121,'count':4,'type':'VEC4'");
    return write_sample("'extensionsRequired':['KHR_draco_mesh_compression']," ONE_PRIMITIVE(
                            "'attributes':{'POSITION':0,'COLOR_0':1,'TEXCOORD_0':2,'JOINTS_0':4,'WEIGHTS_0':1},"
                            "'targets':[{'POSITION':3}],'extensions':{'KHR_draco_mesh_compression':"
                            "{'bufferView':0,'attributes':{'POSITION':0,'COLOR_0':%d,'WEIGHTS_0':1}}}"),
                        id);
}

TEST(test_each_method_gives_the_square) {
    for (draco_method method = DRACO_SEQUENTIAL; method <= DRACO_POINTS; method++) {
        packed data = pack_square(method);
        const pc_geometry *geometry = &load_model(write_packed(&data, 1).text)->primitives.items[0].geometry;
        require(geometry->vertex_count == 4
                && geometry->topology == (method == DRACO_POINTS ? PC_TOPOLOGY_POINTS : PC_TOPOLOGY_TRIANGLES));
        assert_int_equal(geometry->index_count, method == DRACO_POINTS ? 4 : 6);
        const pc_vec3 *p = geometry->positions;
        for (uint32_t i = 0; i < 4; i++) {
            assert_vec3(p[i], 5 * geometry->colors[i].r, geometry->colors[i].g, 0);
            require(geometry->uvs[0][i].x == 7 && geometry->displacements[PC_MORPH_POSITIONS][i].z == 2);
            require(geometry->influences[i].weights[3] == 1);
        }
        for (const uint32_t *t = geometry->indices; method != DRACO_POINTS && t < geometry->indices + 6; t += 3)
            assert_vec3(pc_triangle_normal(p[t[0]], p[t[1]], p[t[2]]), 0, 0, 1);
    }
    expect_survives_lack_of_memory(scratch_path("sample.gltf").text);
}

TEST(test_refusals) {
    enum { HEADER_SIZE = 11, MAJOR_VERSION = 5 };
    packed data = pack_square(DRACO_SEQUENTIAL), changed = data;
    assert_fails(try_model(write_packed(&data, 0).text, &err), PC_ERROR_FORMAT,
                 "no attribute 0 that matches accessors[1]");
    assert_fails(try_model(write_packed(&data, 5).text, &err), PC_ERROR_FORMAT, "no attribute 5");
    memcpy(changed.bytes + HEADER_SIZE, (uint8_t[]){0xff, 0xff, 0xff, 0x7f, 4}, 5); // 268 million faces.
    assert_fails(try_model(write_packed(&changed, 1).text, &err), PC_ERROR_LIMIT, "unpacks to more");
    changed.bytes[MAJOR_VERSION] = 1;
    assert_fails(try_model(write_packed(&changed, 1).text, &err), PC_ERROR_UNSUPPORTED, "bitstream 1.2");
}

TEST(test_cuts_and_damage) {
    packed data = pack_square(DRACO_EDGEBREAKER);
    write_packed(&data, 1);
    expect_sample_survives();
    while (data.size-- > 0)
        assert_fails(try_model(write_packed(&data, 1).text, &err), PC_ERROR_FORMAT, "damaged or truncated");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_each_method_gives_the_square),
        cmocka_unit_test(test_refusals),
        cmocka_unit_test(test_cuts_and_damage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
