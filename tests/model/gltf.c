// The glTF reader against the specification. Samples are written with ' for ", and share one buffer.
#include "fixture.h"

#include <petrichor/inspect.h>

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static const struct buffer {
    float positions[4][3];   // View 0: a unit square, in the order of a strip.
    uint8_t bytes[8];        // View 1.
    int16_t strided[4][4];   // View 2, with a stride of 8.
    float offset[3], nan[3]; // View 3.
} buffer = {{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}},
            {0, 1, 2, 3, 255, 51, 0, 9},
            {{0, 0, 32767, 7}, {-32768, 0, 0, 7}, {0, 32767, 0, 7}, {0, 0, 0, 7}},
            {0, 0, 4},
            {0, NAN, 0}};

#define HEAD "{'asset':{'version':'2.0'},"
#define VIEWS                                                                                  \
    "'bufferViews':[{'buffer':0,'byteLength':48},{'buffer':0,'byteOffset':48,'byteLength':8}," \
    "{'buffer':0,'byteOffset':56,'byteLength':32,'byteStride':8},{'buffer':0,'byteOffset':88,'byteLength':24}],"
#define DATA HEAD "'buffers':[{'uri':'data.bin','byteLength':112}]," VIEWS
#define ACCESSOR(view, component, count, type, more) \
    "{'bufferView':" #view ",'componentType':" #component ",'count':" #count ",'type':'" #type "'" more "}"
#define SQUARE ACCESSOR(0, 5126, 4, VEC3, "")
#define UVS ACCESSOR(0, 5126, 4, VEC2, "")
// Replaces element 2 with 0, 0, 4.
#define SPARSE \
    "'sparse':{'count':1,'indices':{'bufferView':1,'byteOffset':2,'componentType':5121},'values':{'bufferView':3}}"
#define MESH(accessors, attributes, more) \
    "'accessors':[" accessors "],'meshes':[{'primitives':[{'attributes':{'POSITION':0" attributes "}" more "}]}]"
#define MODEL(accessors, attributes, more) DATA MESH(accessors, attributes, more) ",'nodes':[{'mesh':0}]"
#define WITH_MATERIAL(material) \
    MODEL(SQUARE "," UVS, ",'TEXCOORD_0':1", ",'mode':5,'material':0") ",'materials':[" material "]"
#define WITH_IMAGE(image)                                                      \
    WITH_MATERIAL("{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}") \
    ",'textures':[{'source':0}],'images':[" image "]"

typedef struct text {
    char bytes[4096];
} text;

static text as_json(const char *sample) {
    text json;
    require(snprintf(json.bytes, sizeof json.bytes, "%s}", sample) < (int)sizeof json.bytes);
    swap_quotes(json.bytes);
    return json;
}

static test_path write_gltf(const char *sample) { return write_text("model.gltf", as_json(sample).bytes); }
static const pc_document *load(const char *sample) { return load_model(write_gltf(sample).text); }
static const pc_geometry *geometry_of(const char *sample) { return &load(sample)->primitives.items[0].geometry; }

static void expect_list(const char *sample, pc_topology topology, const char *corners) {
    const pc_geometry *geometry = geometry_of(sample);
    assert_int_equal(geometry->topology, topology);
    expect_corners(geometry, corners);
}

TEST(test_every_primitive_mode) {
    expect_list(MODEL(SQUARE, "", ",'mode':0"), PC_TOPOLOGY_POINTS, "0123");
    expect_list(MODEL(SQUARE, "", ",'mode':1"), PC_TOPOLOGY_LINES, "0123");
    expect_list(MODEL(SQUARE, "", ",'mode':2"), PC_TOPOLOGY_LINES, "01122330");
    expect_list(MODEL(SQUARE, "", ",'mode':3"), PC_TOPOLOGY_LINES, "011223");
    expect_list(MODEL(SQUARE, "", ",'mode':5"), PC_TOPOLOGY_TRIANGLES, "012132");
    expect_list(MODEL(SQUARE, "", ",'mode':6"), PC_TOPOLOGY_TRIANGLES, "120230");
    expect_list(MODEL(SQUARE "," ACCESSOR(1, 5121, 3, SCALAR, ",'byteOffset':1"), "", ",'indices':1"),
                PC_TOPOLOGY_TRIANGLES, "123");
}

TEST(test_a_primitive_keeps_only_its_own_of_many_vertices) {
    const char *sample = MODEL(SQUARE "," ACCESSOR(1, 5121, 2, SCALAR, ",'byteOffset':2"), "", ",'indices':1,'mode':1");
    expect_list(sample, PC_TOPOLOGY_LINES, "23");
    assert_int_equal(geometry_of(sample)->vertex_count, 2);
}

TEST(test_strided_normalised_and_sparse_accessors) {
    const pc_geometry *geometry = geometry_of(MODEL(ACCESSOR(2, 5122, 4, VEC3, ",'normalized':true"), "", ",'mode':0"));
    assert_vec3(geometry->positions[0], 0, 0, 1);
    assert_vec3(geometry->positions[1], -1, 0, 0);
    assert_vec3(geometry_of(MODEL(ACCESSOR(2, 5122, 4, VEC3, ""), "", ",'mode':0"))->positions[2], 0, 32767, 0);
    geometry = geometry_of(MODEL(ACCESSOR(0, 5126, 4, VEC3, "," SPARSE), "", ",'mode':0"));
    assert_vec3(geometry->positions[2], 0, 0, 4);
    assert_vec3(geometry->positions[3], 1, 1, 0);
    geometry = geometry_of(MODEL("{'componentType':5126,'count':4,'type':'VEC3'," SPARSE "}", "", ",'mode':0"));
    assert_vec3(geometry->positions[2], 0, 0, 4);
    assert_vec3(geometry->positions[3], 0, 0, 0);
    geometry = geometry_of(MODEL(
        ACCESSOR(0, 5126, 1, VEC3, "") "," ACCESSOR(1, 5121, 1, VEC3, ",'byteOffset':4,'normalized':true") "," ACCESSOR(
            1, 5121, 1, VEC2, ",'byteOffset':2"),
        ",'COLOR_0':1,'TEXCOORD_1':2", ",'mode':0"));
    assert_memory_equal(geometry->colors, (&(pc_rgba){1, 0.2f, 0, 1}), sizeof(pc_rgba));
    require(!geometry->uvs[0] && geometry->uvs[1][0].x == 2 && geometry->uvs[1][0].y == 3);
}

TEST(test_normals_are_made_or_mended) {
    assert_vec3(geometry_of(MODEL(SQUARE, "", ",'mode':5"))->normals[3], 0, 0, 1);
    const pc_geometry *geometry =
        geometry_of(MODEL(SQUARE "," ACCESSOR(2, 5122, 4, VEC3, ""), ",'NORMAL':1", ",'mode':5"));
    assert_vec3(geometry->normals[1], -1, 0, 0);
    assert_vec3(geometry->normals[3], 0, 0, 1); // It was zero.
}

#define RICH_MATERIAL                                                                                          \
    WITH_MATERIAL(                                                                                             \
        "{'name':'paint','alphaMode':'MASK','alphaCutoff':0.25,'doubleSided':true,'emissiveFactor':[1,0.5,0]," \
        "'pbrMetallicRoughness':{'baseColorFactor':[0.5,1.0000001,0,0.75],'roughnessFactor':0,"                \
        "'baseColorTexture':{'index':0,'extensions':{'KHR_texture_transform':"                                 \
        "{'offset':[1,2],'scale':[3,4],'rotation':0.5,'texCoord':1}}}},"                                       \
        "'normalTexture':{'index':1,'scale':2},'occlusionTexture':{'index':1,'strength':0.5},"                 \
        "'extensions':{'KHR_materials_unlit':{},'KHR_materials_emissive_strength':{'emissiveStrength':4}}}")   \
    ",'textures':[{'source':0,'sampler':0},{'source':0}],'images':[{'uri':'dot.tga'},{'uri':'unused.png'}],"   \
    "'samplers':[{'magFilter':9728,'minFilter':9985,'wrapS':33071,'wrapT':33648}]"

TEST(test_materials) {
    const pc_document *document = load(RICH_MATERIAL);
    const pc_document_material *material = &document->materials.items[0];
    const pc_material_desc *desc = &material->desc;
    assert_string_equal(material->name, "paint");
    require(desc->base_color.r == 0.5f && desc->base_color.g == 1 && desc->alpha == 0.75f && desc->roughness == 0);
    require(desc->alpha_mode == PC_ALPHA_MASK && desc->alpha_cutoff == 0.25f && desc->double_sided);
    require(desc->emissive.r == 4 && desc->emissive.g == 2 && desc->lighting == PC_LIGHTING_UNLIT);
    require(desc->normal_scale == 2 && desc->occlusion_strength == 0.5f);
    const pc_map expected = {.sampling = {PC_FILTER_NEAREST, PC_FILTER_LINEAR, PC_MIP_NEAREST, PC_WRAP_CLAMP,
                                          PC_WRAP_MIRROR, pc_material_defaults().base_color_map.sampling.anisotropy},
                             1,
                             {1, 2},
                             {3, 4},
                             0.5f};
    assert_memory_equal(&desc->base_color_map, &expected, sizeof expected);
    require(document->images.count == 1 && document->omissions.count == 0);
    require(material->images[PC_MAP_NORMAL] == 0 && material->images[PC_MAP_EMISSIVE] == PC_NO_INDEX);
    require(document->primitives.items[0].geometry.tangents);
    desc = &load(MODEL(SQUARE, "", ",'mode':0"))->materials.items[0].desc;
    require(desc->metallic == 1 && desc->roughness == 1 && !desc->double_sided);
}

#define FIXTURES                                                                      \
    "'cameras':[{'type':'perspective','perspective':{'yfov':0.5,'znear':0.1}},"       \
    "{'type':'orthographic','orthographic':{'xmag':1,'ymag':3,'znear':0,'zfar':9}}]," \
    "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'spot','intensity':7,'spot':{'innerConeAngle':0.25}}]}}"

TEST(test_the_scene_is_copied_depth_first) {
    const pc_document *document =
        load(HEAD FIXTURES ",'scene':1,'scenes':[{'nodes':[4]},{'nodes':[2]}],'nodes':["
                           "{'name':'b','camera':0,'children':[3],'rotation':[0,0,3,4]},"
                           "{'name':'d','camera':1,'matrix':[-1,0,0,0,0,1,0,0,0,0,1,0,5,6,7,1]},"
                           "{'name':'a','children':[0,1],'scale':[1,2,3]},"
                           "{'name':'c','extensions':{'KHR_lights_punctual':{'light':0}}},{'name':'elsewhere'}]");
    const pc_document_node *nodes = document->nodes.items;
    assert_int_equal(document->nodes.count, 4);
    for (int i = 0; i < 4; i++) assert_int_equal(nodes[i].name[0], 'a' + i);
    require(nodes[2].parent == 1 && nodes[3].parent == 0 && nodes[3].has_matrix && nodes[3].matrix.m[13] == 6);
    require(nodes[0].transform.scale.z == 3 && nodes[1].transform.rotation.w == 0.8f);
    const pc_document_camera *cameras = document->cameras.items;
    require(cameras[nodes[1].camera].vertical_fov == 0.5f && isinf(cameras[nodes[1].camera].far));
    require(cameras[nodes[3].camera].orthographic && cameras[nodes[3].camera].height == 6);
    const pc_light_desc *light = &document->lights.items[nodes[2].light].desc;
    require(light->kind == PC_LIGHT_SPOT && light->intensity == 7 && light->inner_angle == 0.25f
            && isinf(light->range));
    require(has_omission(document, "only scenes[1]"));
}

// One morph target, and one joint whose weights are far from adding up to 1.
#define ZERO_JOINTS "{'componentType':5121,'count':4,'type':'VEC4'}"
#define SPARSE_TARGET "{'componentType':5126,'count':4,'type':'VEC3'," SPARSE "}"
#define POSED_ACCESSORS SQUARE "," SPARSE_TARGET "," ZERO_JOINTS "," ACCESSOR(2, 5123, 4, VEC4, "")
#define POSED_WITH(joint) DATA "'accessors':[" POSED_ACCESSORS "]," POSED_MESH "'nodes':[" POSED_NODES joint "]"
#define POSED_MESH                                                                   \
    "'meshes':[{'weights':[0.5],'primitives':[{'mode':0,'targets':[{'POSITION':1}]," \
    "'attributes':{'POSITION':0,'JOINTS_0':2,'WEIGHTS_0':3}}]}],'skins':[{'joints':[4]}],'animations':[{}],"
#define POSED_NODES "{'mesh':0},{'mesh':0,'weights':[-1]},{'mesh':0},{'mesh':0,'skin':0,'scale':[9,9,9]},"
#define POSED POSED_WITH("{'translation':[0,10,0]}")

TEST(test_nodes_share_a_mesh_and_keep_their_own_weights_and_skins) {
    const pc_document *document = load(POSED);
    const pc_geometry *geometry = &document->primitives.items[0].geometry;
    const pc_document_node *nodes = document->nodes.items;
    require(document->meshes.count == 1 && geometry->target_count == 1 && geometry->influence_sets == 1);
    assert_vec3(geometry->positions[2], 0, 1, 0);
    assert_vec3(geometry->displacements[PC_MORPH_POSITIONS][2], 0, 0, 4);
    require(nodes[0].weights[0] == 0.5f && nodes[1].weights[0] == -1);
    require(nodes[0].skin == PC_NO_INDEX && nodes[3].skin == 0 && document->skins.items[0].joints[0] == 4);
}

TEST(test_a_joint_outside_the_scene_is_kept_without_its_mesh) {
    const pc_document *document = load(POSED_WITH("{'mesh':0,'translation':[0,10,0]}") ",'scenes':[{'nodes':[3]}]");
    require(document->nodes.count == 2 && document->skins.items[0].joints[0] == 1);
    require(document->nodes.items[1].mesh == PC_NO_INDEX && document->nodes.items[1].transform.translation.y == 10);
}

// Among the square's numbers are times of 0 and 1, and of 1 and 0.
#define CLIP(sampler, channels) \
    "'animations':[{'name':'go','samplers':[{'input':1,'output':2" sampler "}],'channels':[" channels "]}]"
#define ANIMATED(nodes, input, output, sampler, channels) \
    DATA MESH(SQUARE "," input "," output, "", ",'mode':0") ",'nodes':[" nodes "]," CLIP(sampler, channels)
#define RISING ACCESSOR(0, 5126, 2, SCALAR, ",'byteOffset':8")
#define FALLING ACCESSOR(0, 5126, 2, SCALAR, ",'byteOffset':12")
#define TWO_PLACES ACCESSOR(0, 5126, 2, VEC3, "")
#define CHANNEL(path) "{'sampler':0,'target':{'node':0,'path':'" path "'}}"

TEST(test_clips) {
    const pc_document *document = load(ANIMATED("{'matrix':[0,0,2,0,0,3,0,0,4,0,0,0,5,6,7,1]}", RISING, TWO_PLACES,
                                                ",'interpolation':'STEP'", CHANNEL("scale")));
    const pc_clip *clip = &document->clips.items[0];
    require(strcmp(clip->name, "go") == 0 && clip->track_count == 1 && pc_clip_duration(clip) == 1);
    require(clip->tracks->channel == PC_CHANNEL_SCALE && clip->tracks->interpolation == PC_INTERPOLATION_STEP
            && clip->tracks->values[3] == 1);
    const pc_document_node *node = &document->nodes.items[0];
    pc_mat4 rebuilt = pc_transform_matrix(node->transform);
    require(!node->has_matrix);
    for (int i = 0; i < 16; i++) assert_near(rebuilt.m[i], node->matrix.m[i], 1e-5);

    document = load(ANIMATED("{}", RISING, ACCESSOR(2, 5122, 2, VEC4, ",'normalized':true"), "", CHANNEL("rotation")));
    require(document->clips.items[0].tracks->values[2] == 1 && document->clips.items[0].tracks->values[4] == -1);
}

TEST(test_a_track_that_cannot_be_played_is_an_omission) {
    require(
        has_omission(load(ANIMATED("{}", FALLING, TWO_PLACES, "", CHANNEL("scale"))), "channels[0]: its times fall"));
    require(has_omission(load(ANIMATED("{}", RISING, TWO_PLACES, "", CHANNEL("weights"))), "no morph targets"));
    require(has_omission(load(ANIMATED("{}", RISING, TWO_PLACES, "", CHANNEL("pointer"))), "something other"));
    require(has_omission(load(ANIMATED("{}", RISING, TWO_PLACES, "", CHANNEL("scale") "," CHANNEL("scale"))),
                         "same target"));
    require(has_omission(
        load(ANIMATED("{}", RISING, "{'componentType':5126,'count':2,'type':'VEC4'}", "", CHANNEL("rotation"))),
        "all zeros"));
    assert_fails(
        try_model(
            write_gltf(ANIMATED("{}", RISING, TWO_PLACES, ",'interpolation':'CUBICSPLINE'", CHANNEL("scale"))).text,
            &err),
        PC_ERROR_FORMAT, "2 keys need 6");
    expect_survives_lack_of_memory(write_gltf(ANIMATED("{}", RISING, TWO_PLACES, "", CHANNEL("scale"))).text);
}

static void check_posed_listing(void *calls, const pc_model_listing *listing) {
    ++*(int *)calls;
    require(listing->mesh_count == 1 && listing->meshes[0].uses == 4 && listing->counts.points == 16);
    assert_vec3(listing->bounds.min, 0, 0, -4);
    assert_vec3(listing->bounds.max, 1, 11, 2);
    require(listing->omission_count == 0 && listing->clip_count == 1 && listing->meshes[0].target_count == 1);
}

TEST(test_a_listing_counts_each_use_and_leaks_nothing) {
    test_heap heap = {0};
    pc_engine engine = {.context.allocator = test_allocator(&heap)}; // Listing needs no more of an engine.
    test_path path = write_gltf(POSED);
    int calls = 0;
    for (long request = 1; calls == 0; request++) {
        heap.refused_request = heap.requests + request;
        bool ok = pc_model_inspect(&engine, path.text, NULL, check_posed_listing, &calls, NULL);
        require(ok == (calls == 1) && heap.live_blocks == 0);
    }
}

TEST(test_uris) {
    write_picture("a b+\xc3\x9f.tga", (pc_rgba8){0});
    write_picture("50%25.tga", (pc_rgba8){0});
    const char *const found[] = {
        WITH_IMAGE("{'uri':'a%20b+%C3%9f.tga'}"),
        WITH_IMAGE("{'uri':'a b+\\u00df.tga'}"),
        WITH_IMAGE("{'uri':'50%25.tga'}"),
        WITH_IMAGE("{'uri':'C:\\\\art\\\\dot.tga'}"),
        WITH_IMAGE("{'uri':'data:image/png;base64,AAACAAAAAAAAAAAAAQABACAI\\/\\/\\/\\/\\/w=='}"),
    };
    for (size_t i = 0; i < PC_COUNT_OF(found); i++) assert_int_equal(load(found[i])->images.count, 1);
}

TEST(test_a_texture_that_cannot_be_had_is_an_omission) {
    require(mkdir(scratch_path("folder").text, 0700) == 0 && mkfifo(scratch_path("pipe").text, 0600) == 0);
    text absolute;
    snprintf(absolute.bytes, sizeof absolute.bytes, WITH_IMAGE("{'uri':'%s'}"),
             write_picture("folder/far.tga", (pc_rgba8){0}).text);
    const char *const cases[][2] = {
        {WITH_IMAGE("{'uri':'gone.png'}"), "gone.png: cannot open"},
        {WITH_IMAGE("{'uri':'https://example.invalid/a.png'}"), "not followed"},
        {absolute.bytes, "not followed"},
        {WITH_IMAGE("{'uri':'folder'}"), "a folder"},
        {WITH_IMAGE("{'uri':'pipe'}"), "not a regular file"},
        {WITH_IMAGE("{'bufferView':0}"), "images[0]: it does not start as a picture"},
    };
    for (size_t i = 0; i < PC_COUNT_OF(cases); i++) {
        const pc_document *document = load(cases[i][0]);
        require(has_omission(document, cases[i][1]) && document->images.count == 0 && document->primitives.count == 1);
    }
}

TEST(test_unknown_extensions_and_versions) {
    require(has_omission(load(HEAD "'extensionsUsed':['EXT_new']"), "EXT_new"));
    assert_int_equal(load(HEAD "'extensionsUsed':['KHR_mesh_quantization']")->omissions.count, 0);
    assert_fails(try_model(write_gltf(HEAD "'extensionsRequired':['EXT_new']").text, &err), PC_ERROR_UNSUPPORTED,
                 "EXT_new");
    assert_fails(try_model(write_gltf("{'asset':{'version':'1.0'}").text, &err), PC_ERROR_UNSUPPORTED, "glTF 1.0");
    const char *vast = MODEL("{'componentType':5126,'count':4000000000,'type':'VEC3'}", "", ",'mode':0");
    assert_fails(try_model(write_gltf(vast).text, &err), PC_ERROR_LIMIT, "4000000000 elements");
}

TEST(test_inconsistent_files_name_the_place_and_the_cause) {
    const char *const cases[][2] = {
        {"{'nodes':[]", "\"asset\" is missing"},
        {HEAD "'nodes':[,]", "line 1, column 37"},
        {HEAD "'nodes':[{'mesh':0}]", "nodes[0].mesh: index 0 is out of range"},
        {HEAD "'nodes':[{'children':[1]},{'children':[0]}]", "cycle"},
        {HEAD "'nodes':[{'children':[0]}]", "cycle"},
        {HEAD "'nodes':[{'children':[2]},{'children':[2]},{}]", "already a child of node 0"},
        {HEAD "'nodes':[{'children':[-1]}]", "index -1"},
        {HEAD "'nodes':[{'scale':[1,2]}]", "nodes[0].scale: it has 2 numbers"},
        {HEAD "'nodes':[{'scale':[1,2,'3']}]", "scale[2]: it is a string"},
        {HEAD "'nodes':[{'scale':[1,2,1e39]}]", "too large"},
        {HEAD "'nodes':[{'matrix':[1,0,0,5,0,1,0,0,0,0,1,0,0,0,0,1]}]", "column by column"},
        {HEAD "'scene':0", "scene: index 0"},
        {HEAD "'buffers':[{'uri':'data.bin','byteLength':113}]", "data.bin is truncated"},
        {HEAD "'buffers':[{'uri':'data:;base64,A*','byteLength':1}]", "character 2"},
        {HEAD "'buffers':[{'uri':'data.bin','byteLength':111}]," VIEWS "'nodes':[]",
         "bufferViews[3]: it ends at byte 112"},
        {HEAD "'buffers':[{'byteLength':112}]," VIEWS MESH(SQUARE, "", "") ",'nodes':[{'mesh':0}]", "absent"},
        {MODEL(ACCESSOR(0, 5126, 4, VEC3, ",'byteOffset':4"), "", ""), "accessors[0]: its 4 elements end at byte 52"},
        {MODEL(ACCESSOR(2, 5126, 2, VEC3, ""), "", ""), "stride is 8"},
        {MODEL(ACCESSOR(0, 5124, 3, VEC3, ""), "", ""), "componentType 5124"},
        {MODEL(UVS, "", ""), "has the type VEC2"},
        {MODEL(ACCESSOR(3, 5126, 2, VEC3, ""), "", ",'mode':0"), "element 1 is not a finite number"},
        {MODEL(ACCESSOR(0, 5126, 2, VEC3, "," SPARSE), "", ""), "sparse.indices: index 2 is out of range"},
        {MODEL(SQUARE, "", ""), "multiple of 3"},
        {MODEL(SQUARE, "", ",'mode':7"), "mode: it is 7"},
        {MODEL(SQUARE, "", ",'mode':0,'material':0"), "material: index 0"},
        {MODEL(SQUARE "," ACCESSOR(1, 5121, 6, SCALAR, ""), "", ",'indices':1"),
         "element 4: index 255 is out of range"},
        {MODEL(SQUARE "," ACCESSOR(0, 5126, 3, SCALAR, ""), "", ",'indices':1"), "for indices"},
        {MODEL(SQUARE "," ACCESSOR(0, 5126, 3, VEC3, ""), ",'NORMAL':1", ",'mode':5"), "has 3 elements"},
        {WITH_MATERIAL("{'alphaMode':'GLASS'}"), "OPAQUE, MASK or BLEND"},
        {WITH_MATERIAL("{'normalTexture':{'index':0}}"), "materials[0].normalTexture.index"},
        {WITH_IMAGE("{'bufferView':9}"), "images[0].bufferView"},
    };
    for (size_t i = 0; i < PC_COUNT_OF(cases); i++)
        assert_fails(try_model(write_gltf(cases[i][0]).text, &err), PC_ERROR_FORMAT, cases[i][1]);
    assert_fails(try_model(write_gltf(HEAD "'buffers':[{'uri':'gone.bin','byteLength':1}]").text, &err), PC_ERROR_FILE,
                 "gone.bin");
}

TEST(test_glb_whole_cut_and_damaged) {
    text json =
        as_json(HEAD "'buffers':[{'byteLength':112}]," VIEWS MESH(SQUARE, "", ",'mode':5") ",'nodes':[{'mesh':0}]");
    uint32_t padded = (uint32_t)pc_round_up(strlen(json.bytes), 4), size = 28 + padded + sizeof buffer;
    uint8_t file[1024] = {0};
    memcpy(file, (uint32_t[]){0x46546c67, 2, size, padded, 0x4e4f534a}, 20);
    memcpy(file + 20, json.bytes, strlen(json.bytes) + 1);
    memcpy(file + 20 + padded, (uint32_t[]){sizeof buffer, 0x004e4942}, 8);
    memcpy(file + 28 + padded, &buffer, sizeof buffer);
    const pc_document *document = load_model(write_scratch_file("model.glb", file, size).text);
    assert_string_equal(document->format, "GLB");
    assert_vec3(pc_geometry_bounds(&document->primitives.items[0].geometry).max, 1, 1, 0);
    assert_int_equal(count_loadable_cuts("model.glb", "model.glb", (pc_bytes){file, size}), 0);
    expect_survives_damage("model.glb", "model.glb", (pc_bytes){file, size});
}

TEST(test_cuts_damage_and_lack_of_memory) {
    const char *const samples[] = {RICH_MATERIAL, POSED, WITH_IMAGE("{'uri':'gone%20.png'}"),
                                   HEAD FIXTURES
                                   ",'nodes':[{'camera':0,'extensions':{'KHR_lights_punctual':{'light':0}}}]"};
    for (size_t i = 0; i < PC_COUNT_OF(samples); i++) {
        text json = as_json(samples[i]);
        pc_bytes contents = {(const uint8_t *)json.bytes, strlen(json.bytes)};
        expect_survives_lack_of_memory(write_gltf(samples[i]).text);
        if (i < 2) expect_survives_damage("model.gltf", "model.gltf", contents);
        if (i == 0) assert_int_equal(count_loadable_cuts("model.gltf", "model.gltf", contents), 0);
    }
    write_gltf(POSED);
    assert_int_equal(count_loadable_cuts("model.gltf", "data.bin", (pc_bytes){(const uint8_t *)&buffer, sizeof buffer}),
                     0);
}

#define WEIGHTS ACCESSOR(2, 5123, 4, VEC4, ",'normalized':true")
#define INVERSE_BIND "{'componentType':5126,'count':1,'type':'MAT4'}"
#define SPLINE_KEYS ACCESSOR(0, 5126, 6, SCALAR, "")
// One clip moves both the joint and the weights.
#define SKINNED_AND_ANIMATED                                                                                           \
    DATA "'accessors':[" SQUARE "," RISING "," TWO_PLACES "," ZERO_JOINTS "," WEIGHTS "," INVERSE_BIND "," SPLINE_KEYS \
         "],'meshes':[{'primitives':[{'mode':5,'targets':[{'POSITION':0}],"                                            \
         "'attributes':{'POSITION':0,'JOINTS_0':3,'WEIGHTS_0':4}}],'extras':{'targetNames':['grow']}}],"               \
         "'skins':[{'joints':[1],'inverseBindMatrices':5}],'nodes':[{'mesh':0,'skin':0},{}],"                          \
         "'animations':[{'samplers':[{'input':1,'output':2},{'input':1,'output':6,'interpolation':'CUBICSPLINE'}],"    \
         "'channels':[{'sampler':0,'target':{'node':1,'path':'scale'}},"                                               \
         "{'sampler':1,'target':{'node':0,'path':'weights'}}]}]"

TEST(test_skins_and_clips_cut_damaged_and_short_of_memory) {
    const pc_document *document = load(SKINNED_AND_ANIMATED);
    require(document->skins.items[0].inverse_binds && document->clips.items[0].track_count == 2);
    text json = as_json(SKINNED_AND_ANIMATED);
    pc_bytes contents = {(const uint8_t *)json.bytes, strlen(json.bytes)};
    expect_survives_lack_of_memory(write_gltf(SKINNED_AND_ANIMATED).text);
    expect_survives_damage("model.gltf", "model.gltf", contents);
    pc_bytes data = {(const uint8_t *)&buffer, sizeof buffer};
    expect_survives_damage("model.gltf", "data.bin", data);
    assert_int_equal(count_loadable_cuts("model.gltf", "data.bin", data), 0);
}

static int set_up(void **state) {
    (void)state;
    write_scratch_file("data.bin", &buffer, sizeof buffer);
    write_picture("dot.tga", (pc_rgba8){1, 2, 3, 4});
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_primitive_mode),
        cmocka_unit_test(test_a_primitive_keeps_only_its_own_of_many_vertices),
        cmocka_unit_test(test_strided_normalised_and_sparse_accessors),
        cmocka_unit_test(test_normals_are_made_or_mended),
        cmocka_unit_test(test_materials),
        cmocka_unit_test(test_the_scene_is_copied_depth_first),
        cmocka_unit_test(test_nodes_share_a_mesh_and_keep_their_own_weights_and_skins),
        cmocka_unit_test(test_a_joint_outside_the_scene_is_kept_without_its_mesh),
        cmocka_unit_test(test_clips),
        cmocka_unit_test(test_a_track_that_cannot_be_played_is_an_omission),
        cmocka_unit_test(test_a_listing_counts_each_use_and_leaks_nothing),
        cmocka_unit_test(test_uris),
        cmocka_unit_test(test_a_texture_that_cannot_be_had_is_an_omission),
        cmocka_unit_test(test_unknown_extensions_and_versions),
        cmocka_unit_test(test_inconsistent_files_name_the_place_and_the_cause),
        cmocka_unit_test(test_glb_whole_cut_and_damaged),
        cmocka_unit_test(test_cuts_damage_and_lack_of_memory),
        cmocka_unit_test(test_skins_and_clips_cut_damaged_and_short_of_memory),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
