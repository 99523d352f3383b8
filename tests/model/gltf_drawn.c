// Odd glTF files whose meaning shows only when they are drawn. Each must look like a plain one worked out by hand.
#include "sample.h"

#include "support/stage.h"

#include <stdlib.h>
#include <string.h>

enum { PICTURE_SIZE = 4 * STAGE_SIDE * STAGE_SIDE };

#define MESH(attributes)                                                                     \
    "'materials':[{'pbrMetallicRoughness':{'metallicFactor':0}}],'meshes':[{'primitives':[{" \
    "'material':0,'attributes':{'POSITION':0,'NORMAL':1" attributes "}}]}]"

static void add_triangle(const pc_vec3 corners[3], pc_vec3 normal) {
    add_array(corners, 3 * sizeof *corners, FLOAT, "VEC3", "");
    add_array((pc_vec3[]){normal, normal, normal}, 3 * sizeof normal, FLOAT, "VEC3", "");
}

// It faces +Z, and its normals lean towards +X.
static void add_usual_triangle(void) {
    add_triangle((pc_vec3[]){{0, 0, 0}, {0.8f, 0, 0}, {0, 0.4f, 0}}, (pc_vec3){0.6f, 0, 0.8f});
}

// Any clip is played to the middle of its two seconds.
static const uint8_t *picture_of(test_path path, bool plays) {
    pc_light_desc sun = sunlight(2);
    pc_node root;
    pc_player player;
    pc_playback playback = pc_playback_defaults();
    assert_ok(pc_scene_load(stage.engine, path.text, NULL, &stage.scene, &err)
              && pc_scene_root(stage.engine, stage.scene, &root, &err));
    if (plays)
        assert_ok(pc_model_player(stage.engine, root, &player, &err)
                  && pc_player_play(stage.engine, player, &playback, 0, &err)
                  && pc_scene_animate(stage.engine, stage.scene, 1, &err));
    add_light(sun, (pc_vec3){0, 0, 0}, (pc_vec3){-1, -0.5f, -1});
    return render_still();
}

static void expect_triangle(const uint8_t *odd, const pc_vec3 corners[3], pc_vec3 normal) {
    add_triangle(corners, normal);
    const uint8_t *plain = picture_of(write_sample(MESH("") ",'nodes':[{'mesh':0}]"), false);
    int light = 0, difference = 0;
    for (int i = 0; i < PICTURE_SIZE; i += 4) light += plain[i], difference += abs(plain[i] - odd[i]);
    require(light > 1000 && stage.warning_count == 0);
    assert_in_range(difference, 0, light / 100); // Rounding may move a sample across an edge.
}

#define TURNED \
    (pc_vec3[]){{0, 0, 0}, {0, 0.8f, 0}, {-0.4f, 0, 0}}, (pc_vec3) { 0, 0.6f, 0.8f }

// The matrix adds Y to X. Its inverse transpose takes X from a normal's Y.
TEST(test_a_shear_above_a_turn) {
    add_usual_triangle();
    const uint8_t *odd =
        picture_of(write_sample(MESH("") ",'nodes':[{'matrix':[1,0,0,0,1,1,0,0,0,0,1,0,0,0,0,1],'children':[1]},"
                                         "{'mesh':0,'rotation':[0,0,5,0]}]"),
                   false);
    expect_triangle(odd, (pc_vec3[]){{0, 0, 0}, {-0.8f, 0, 0}, {-0.4f, -0.4f, 0}}, (pc_vec3){-0.6f, 0.6f, 0.8f});
}

TEST(test_a_mirrored_parent_and_a_node_of_no_size) {
    add_usual_triangle();
    const uint8_t *odd = picture_of(
        write_sample(MESH("") ",'nodes':[{'scale':[1,-1,1],'children':[1]},{'mesh':0},{'mesh':0,'scale':[0,0,0]}]"),
        false);
    expect_triangle(odd, (pc_vec3[]){{0, 0, 0}, {0, -0.4f, 0}, {0.8f, 0, 0}}, (pc_vec3){0.6f, 0, 0.8f});
}

TEST(test_an_instance_is_placed_before_its_node) {
    add_usual_triangle();
    add_floats("VEC3", 0, -0.5f, 0);
    add_floats("VEC3", -1, 1, 1);
    const uint8_t *odd =
        picture_of(write_sample(MESH("") ",'nodes':[{'mesh':0,'rotation':[0,0,1,0],'extensions':"
                                         "{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':2,'SCALE':3}}}}]"),
                   false);
    expect_triangle(odd, (pc_vec3[]){{0, 0.5f, 0}, {0, 0.1f, 0}, {0.8f, 0.5f, 0}}, (pc_vec3){0.6f, 0, 0.8f});
}

// Joints are bytes and out of order, weights add up to 0.6, and the mesh's own node is elsewhere.
TEST(test_a_skin_as_exporters_write_it) {
    add_usual_triangle();
    add_values(uint8_t, UNSIGNED_BYTE, "VEC4", "", 1, 1, 9, 9, 1, 0, 0, 0, 0, 1, 0, 0);
    add_values(uint8_t, UNSIGNED_BYTE, "VEC4", NORMALIZED, 100, 53, 0, 0, 153, 0, 0, 0, 0, 153, 0, 0);
    expect_triangle(
        picture_of(write_sample(MESH(",'JOINTS_0':2,'WEIGHTS_0':3") ",'skins':[{'joints':[2,1]}],'nodes':["
                                                                    "{'mesh':0,'skin':0,'translation':[5,0,0]},{'"
                                                                    "rotation':[0,0,1,1]},{'scale':[9,9,9]}]"),
                   false),
        TURNED);
}

#define CHANNEL(sampler, path) "{'sampler':" #sampler ",'target':{'node':0,'path':'" path "'}}"

// From no turn to a third of one, whose key has the other sign: halfway is 60 degrees, to which the parent adds 30.
TEST(test_rotation_keys_of_opposite_signs) {
    add_usual_triangle();
    add_floats("SCALAR", 0, 2);
    add_floats("VEC4", 0, 0, 0, 1, 0, 0, -0.8660254f, -0.5f);
    expect_triangle(
        picture_of(write_sample(MESH("") ",'nodes':[{'mesh':0},{'children':[0],'rotation':[0,0,0.258819,0.9659258]}],"
                                         "'animations':[{'samplers':[{'input':2,'output':3}],'channels':[" CHANNEL(
                                             0, "rotation") "]}]"),
                   true),
        TURNED);
}

// Halfway, a Hermite curve adds an eighth of the gap times its first tangent: -0.5 + 2 * 2 / 8 is 0.
TEST(test_a_step_over_a_cubic_spline) {
    add_usual_triangle();
    add_floats("SCALAR", 0, 2);
    add_floats("VEC4", 0, 0, 0.70710678f, 0.70710678f, 0, 0, 0, 1);
    add_floats("VEC3", 9, 9, 9, -0.5f, 0, 0, 2, 0, 0, 0, 0, 0, -0.5f, 0, 0, 9, 9, 9);
    expect_triangle(
        picture_of(write_sample(MESH("") ",'nodes':[{'mesh':0}],'animations':[{'samplers':["
                                         "{'input':2,'output':3,'interpolation':'STEP'},{'input':2,'output':4,'"
                                         "interpolation':'CUBICSPLINE'}],"
                                         "'channels':[" CHANNEL(0, "rotation") "," CHANNEL(1, "translation") "]}]"),
                   true),
        TURNED);
}

// Three by five texels of three bytes, so that neither the size nor a row is a multiple of anything.
TEST(test_a_texture_of_uneven_size) {
    uint8_t file[18 + 3 * 5 * 3] = {[2] = 2, [12] = 3, [14] = 5, [16] = 24, 0x20};
    memset(file + sizeof file - 3, 255, 3);
    write_scratch_file("uneven.tga", file, sizeof file);
    add_usual_triangle();
    add_floats("VEC2", 0.8f, 0.9f, 0.8f, 0.9f, 0.8f, 0.9f);
    expect_triangle(
        picture_of(
            write_sample("'nodes':[{'mesh':0,'rotation':[0,0,1,1]}],'meshes':[{'primitives':[{'material':0,"
                         "'attributes':{'POSITION':0,'NORMAL':1,'TEXCOORD_0':2}}]}],"
                         "'materials':[{'pbrMetallicRoughness':{'metallicFactor':0,'baseColorTexture':{'index':0}}}],"
                         "'images':[{'uri':'uneven.tga'}],"
                         "'textures':[{'source':0,'sampler':0}],'samplers':[{'magFilter':9728,'minFilter':9728}]"),
            false),
        TURNED);
}

// A triangle of white, whose materials have these members. Texture 0 is roughness with a red of 0, and 1 and 2 hold
// occlusion. It gives the light that it shows under an even sky, and the first material.
static float light_with_occlusion(const char *first, const char *second, pc_material_desc *material) {
    write_picture("rough.tga", (pc_rgba8){0, 255, 0, 255});
    write_picture("half.tga", (pc_rgba8){128, 0, 0, 255});
    write_scratch_file("wide.tga", (uint8_t[]){[2] = 3, [12] = 2, [14] = 1, [16] = 8, 0x20, 64, 64}, 20);
    add_triangle((pc_vec3[]){{-1, -1, 0}, {3, -1, 0}, {-1, 3, 0}}, (pc_vec3){0, 0, 1});
    add_floats("VEC2", 0, 0, 1, 0, 0, 1);
    const test_path path = write_sample(
        "'nodes':[{'mesh':0,'name':'it'}],'meshes':[{'primitives':[{'material':0,'attributes':{'POSITION':0,'NORMAL':1,"
        "'TEXCOORD_0':2}},{'material':1,'mode':0,'attributes':{'POSITION':0,'TEXCOORD_0':2}}]}],"
        "'materials':[{%s},{%s}],'images':[{'uri':'rough.tga'},{'uri':'half.tga'},{'uri':'wide.tga'}],"
        "'textures':[{'source':0},{'source':1},{'source':2}]",
        first, second);
    pc_node root, node;
    pc_node_info info;
    assert_ok(pc_scene_load(stage.engine, path.text, NULL, &stage.scene, &err)
              && pc_scene_root(stage.engine, stage.scene, &root, &err)
              && pc_node_find(stage.engine, root, "it", &node, &err)
              && pc_node_describe(stage.engine, node, &info, &err)
              && pc_material_get(stage.engine, info.parts[0].material, material, &err));
    stage.view.ambient.above = stage.view.ambient.below = (pc_rgb){1, 1, 1};
    draw();
    return pixel_at(0, 0).g;
}

#define ROUGH "'pbrMetallicRoughness':{'metallicRoughnessTexture':{'index':0}}"
#define OCCLUDED_BY(index) "'occlusionTexture':{'index':" #index "}"

TEST(test_occlusion_shares_the_roughness_texture_where_nothing_is_lost) {
    const struct {
        const char *first, *second;
        float light;
        bool is_shared;
    } cases[] = {
        {ROUGH "," OCCLUDED_BY(1), ROUGH, 128 / 255.0f, true},
        {ROUGH "," OCCLUDED_BY(1), OCCLUDED_BY(1), 128 / 255.0f, true},
        {OCCLUDED_BY(1) ",'pbrMetallicRoughness':{'metallicFactor':0}", ROUGH "," OCCLUDED_BY(1), 128 / 255.0f, false},
        {ROUGH, ROUGH "," OCCLUDED_BY(1), 1, false},
        {ROUGH "," OCCLUDED_BY(2), "", 64 / 255.0f, false},                        // Of another size.
        {ROUGH "," OCCLUDED_BY(1), ROUGH "," OCCLUDED_BY(2), 128 / 255.0f, false}, // Two would need its red.
        {ROUGH "," OCCLUDED_BY(1), OCCLUDED_BY(0), 128 / 255.0f, false},           // Its red is in use.
    };
    for (size_t i = 0; i < PC_COUNT_OF(cases); i++) {
        pc_material_desc made;
        assert_near(light_with_occlusion(cases[i].first, cases[i].second, &made), cases[i].light, 0.01);
        require(cases[i].is_shared
                == !memcmp(&made.occlusion_map.texture, &made.metallic_roughness_map.texture, sizeof(pc_texture)));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_a_shear_above_a_turn),
        STAGE_TEST(test_a_mirrored_parent_and_a_node_of_no_size),
        STAGE_TEST(test_an_instance_is_placed_before_its_node),
        STAGE_TEST(test_a_skin_as_exporters_write_it),
        STAGE_TEST(test_rotation_keys_of_opposite_signs),
        STAGE_TEST(test_a_step_over_a_cubic_spline),
        STAGE_TEST(test_a_texture_of_uneven_size),
        STAGE_TEST(test_occlusion_shares_the_roughness_texture_where_nothing_is_lost),
    };
    return run_on_stage(tests);
}
