// Clips, layers and morph weights in scene files.
#include "fixture.h"

// Clip "slide" takes "a" from x = 0 to 4 in two seconds. Clip "lift" holds "a" and "b" at y = 4.
static const char MODEL[] =
    "{'asset':{'version':'2.0'},'buffers':[{'uri':'keys.bin','byteLength':44}],"
    "'bufferViews':[{'buffer':0,'byteLength':44}],"
    "'accessors':[{'bufferView':0,'componentType':5126,'count':2,'type':'SCALAR'},"
    "{'bufferView':0,'byteOffset':8,'componentType':5126,'count':2,'type':'VEC3'},"
    "{'bufferView':0,'componentType':5126,'count':1,'type':'SCALAR'},"
    "{'bufferView':0,'byteOffset':32,'componentType':5126,'count':1,'type':'VEC3'}],"
    "'meshes':[{'primitives':[{'mode':0,'attributes':{'POSITION':3},'targets':[{'POSITION':3}]}],"
    "'extras':{'targetNames':['up']}}],'nodes':[{'name':'a'},{'name':'b','mesh':0}],"
    "'animations':[{'name':'slide','samplers':[{'input':0,'output':1}],"
    "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]},"
    "{'name':'lift','samplers':[{'input':2,'output':3}],"
    "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}},"
    "{'sampler':0,'target':{'node':1,'path':'translation'}}]}]}";

static void write_model(void) {
    const float keys[] = {0, 2, 0, 0, 0, 4, 0, 0, 0, 4, 0};
    write_scratch_file("keys.bin", keys, sizeof keys);
    write_json("actor.gltf", MODEL);
}

#define ACTOR(members) \
    SOLID("'models': {'m': {'file': 'actor.gltf'}}, 'nodes': [{'name': 'n', 'model': 'm', " members "}]")

static pc_node node_named(const char *name) {
    pc_node root, node;
    assert_ok(pc_scene_root(engine, info().scene, &root, &err) && pc_node_find(engine, root, name, &node, &err));
    return node;
}

static pc_vec3 place_at(double seconds, const char *name) {
    pc_node_info node;
    assert_ok(pc_scene_file_run_to(engine, file, seconds, &err));
    assert_ok(pc_node_describe(engine, node_named(name), &node, &err));
    return node.transform.translation;
}

TEST(a_clip_follows_the_scene_s_time) {
    load(ACTOR("'animation': {'clip': 'slide'}"));
    assert_near(place_at(0.505, "a").x, 1.01, 1e-4);
    assert_near(place_at(2.5, "a").x, 1, 1e-5);
    assert_ok(pc_scene_file_step(engine, file, &err));
    pc_node_info node;
    assert_ok(pc_node_describe(engine, node_named("a"), &node, &err));
    assert_near(node.transform.translation.x, 1 + 2 * PC_STEP, 1e-5);
    load(ACTOR("'time_offset': 1, 'animation': {'clip': '0', 'speed': 0.5, 'time': 0.25, 'play': 'ping_pong'}"));
    assert_near(place_at(0, "a").x, 1.5, 1e-5);
    assert_near(place_at(3, "a").x, 3.5, 1e-5);
    assert_ok(pc_scene_file_assign(engine, file, "nodes.n.animation.play=once", &err));
    assert_near(place_at(3, "a").x, 4, 1e-5);
    assert_ok(pc_scene_file_assign(engine, file, "nodes.n.animation=false", &err));
    assert_near(place_at(3, "a").x, 0, 0);
}

TEST(keys_on_the_mix_crossfade) {
    load(ACTOR("'animation': {'clip': 'slide', 'next': {'clip': 'lift'}, 'mix': {'keys': [[0, 0], [4, 1]]}}"));
    assert_near(place_at(1, "a").x, 0.75 * 2, 1e-5);
    assert_near(place_at(1, "a").y, 0.25 * 4, 1e-5);
    assert_near(place_at(1, "b").y, 0.25 * 4, 1e-5);
    assert_ok(pc_scene_file_assign(engine, file, "nodes.n.animation.absent=yields", &err));
    assert_near(place_at(1, "b").y, 4, 1e-5);
    assert_near(place_at(5, "a").x, 0, 1e-5);
}

TEST(a_layer_drives_its_mask) {
    load(ACTOR("'animation': {'clip': 'slide'}, 'layers': [{'clip': 'lift', 'mask': 'b', 'weight': 0.5}]"));
    assert_near(place_at(1, "a").y, 0, 0);
    assert_near(place_at(1, "b").y, 2, 1e-5);
    assert_ok(pc_scene_file_set(engine, file, "nodes.n.layers[0].weight", 1, &err));
    assert_near(place_at(1, "b").y, 4, 1e-5);
    assert_fails(pc_scene_file_set(engine, file, "nodes.n.layers[1].weight", 1, &err), PC_ERROR_ARGUMENT, "layers[1]");
}

TEST(a_morph_sets_a_weight_by_name) {
    load(ACTOR("'morphs': [{'target': 'up', 'weight': {'keys': [[0, 0], [1, 3]]}}]"));
    pc_bounds bounds;
    assert_ok(pc_scene_file_run_to(engine, file, 0.5, &err) && pc_scene_bounds(engine, info().scene, &bounds, &err));
    assert_near(bounds.max.y, 4 + 1.5 * 4, 0.01);
}

TEST(what_the_model_lacks_is_named) {
    assert_fails(try_load(ACTOR("'animation': {'clip': 'slid'}"), NULL, &err), PC_ERROR_ARGUMENT, "slide");
    refuse(ACTOR("'morphs': [{'target': 'down'}]"), "nodes.n.morphs[0]: the model has no morph target \"down\"");
    refuse(SOLID("'nodes': [{'animation': {'clip': 'slide'}}]"), "an animation, but no model");
    refuse(SOLID("'nodes': [{'layers': [{}]}]"), "its node has no model");
    load(ACTOR("'animation': {'clip': 'slide'}"));
    assert_fails(pc_scene_file_assign(engine, file, "nodes.n.animation.clip=7", &err), PC_ERROR_ARGUMENT, "slide");
    assert_near(place_at(1, "a").x, 2, 1e-5);
}

int test_animation(void) {
    write_model();
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_clip_follows_the_scene_s_time), SCENE_TEST(keys_on_the_mix_crossfade),
        SCENE_TEST(a_layer_drives_its_mask),         SCENE_TEST(a_morph_sets_a_weight_by_name),
        SCENE_TEST(what_the_model_lacks_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
