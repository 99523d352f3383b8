// The material extensions and the choice of a texture's picture, as the glTF reader takes them. Samples have ' for ".
#include "model/fixture.h"

#include <math.h>
#include <stdio.h>

static const pc_document *document;

// Textures 0 to 3 show pictures of their own, and `texture` is the next.
static const pc_document_material *load(const char *material, const char *texture) {
    const float corners[3][3] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    const char *pictures[] = {"0.tga", "1.tga", "2.tga", "3.tga"};
    write_scratch_file("data.bin", corners, sizeof corners);
    for (size_t i = 0; i < PC_COUNT_OF(pictures); i++) write_picture(pictures[i], (pc_rgba8){1, 2, 3, 4});
    write_text("broken.png", "not a picture");
    char text[4096];
    snprintf(text, sizeof text,
             "{'asset':{'version':'2.0'},'buffers':[{'uri':'data.bin','byteLength':36}],"
             "'bufferViews':[{'buffer':0,'byteLength':36}],"
             "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'}],"
             "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'material':0}]}],'nodes':[{'mesh':0}],"
             "'images':[{'uri':'0.tga'},{'uri':'1.tga'},{'uri':'2.tga'},{'uri':'3.tga'},{'uri':'missing.png'},"
             "{'uri':'broken.png'}],"
             "'textures':[{'source':0},{'source':1},{'source':2},{'source':3},%s],'materials':[%s]}",
             texture, material);
    swap_quotes(text);
    document = load_model(write_text("sample.gltf", text).text);
    return &document->materials.items[0];
}

static const char *picture_of(const pc_document_material *material, pc_map_slot slot) {
    return material->images[slot] == PC_NO_INDEX ? "none" : document->images.items[material->images[slot]].name;
}

static void expect_rgb(pc_rgb color, float r, float g, float b) {
    require(color.r == r && color.g == g && color.b == b);
}

TEST(every_factor_and_map_is_read) {
    const pc_document_material *material = load(
        "{'extensions':{'KHR_materials_ior':{'ior':1.25},"
        "'KHR_materials_specular':{'specularFactor':0.5,'specularColorFactor':[2,1,0],'specularTexture':{'index':0},"
        "'specularColorTexture':{'index':1}},"
        "'KHR_materials_clearcoat':{'clearcoatFactor':1.0001,'clearcoatRoughnessFactor':0.25,"
        "'clearcoatTexture':{'index':2},'clearcoatRoughnessTexture':{'index':3,'texCoord':1},"
        "'clearcoatNormalTexture':{'index':0,'scale':3}},"
        "'KHR_materials_sheen':{'sheenColorFactor':[0,0.5,1],'sheenRoughnessFactor':0.75,"
        "'sheenColorTexture':{'index':1},'sheenRoughnessTexture':{'index':2}},"
        "'KHR_materials_transmission':{'transmissionFactor':0.125,'transmissionTexture':{'index':3}},"
        "'KHR_materials_volume':{'thicknessFactor':4,'attenuationColor':[1,0.5,0.25],'attenuationDistance':8,"
        "'thicknessTexture':{'index':0}}}}",
        "{}");
    const pc_material_desc *desc = &material->desc;
    require(desc->ior == 1.25f && desc->specular == 0.5f && desc->clearcoat == 1 && desc->clearcoat_roughness == 0.25f);
    require(desc->clearcoat_normal_scale == 3 && desc->clearcoat_roughness_map.uv_set == 1);
    require(desc->sheen_roughness == 0.75f && desc->transmission == 0.125f);
    require(desc->thickness == 4 && desc->attenuation_distance == 8);
    expect_rgb(desc->specular_color, 2, 1, 0);
    expect_rgb(desc->sheen_color, 0, 0.5f, 1);
    expect_rgb(desc->attenuation_color, 1, 0.5f, 0.25f);
    const char *pictures[] = {"0.tga", "1.tga", "none", "2.tga", "3.tga", "0.tga", "1.tga", "2.tga", "3.tga", "0.tga"};
    for (int i = 0; i < PC_MAP_SLOTS - PC_CORE_MAPS; i++)
        assert_string_equal(picture_of(material, PC_CORE_MAPS + i), pictures[i]);
}

TEST(empty_extensions_have_the_specifications_defaults) {
    const pc_material_desc *desc =
        &load("{'extensions':{'KHR_materials_ior':{},'KHR_materials_specular':{},'KHR_materials_clearcoat':{},"
              "'KHR_materials_sheen':{},'KHR_materials_transmission':{},'KHR_materials_volume':{}}}",
              "{}")
             ->desc;
    require(desc->ior == 1.5f && desc->specular == 1 && desc->clearcoat == 0 && desc->transmission == 0);
    require(desc->thickness == 0 && isinf(desc->attenuation_distance));
    expect_rgb(desc->specular_color, 1, 1, 1);
    expect_rgb(desc->sheen_color, 0, 0, 0);
    expect_rgb(desc->attenuation_color, 1, 1, 1);
}

// KHR_materials_specular gives this conversion, with an index of 0 that stands for an endless one.
TEST(specular_glossiness_replaces_the_core_values_with_its_equivalent) {
    const float endless = load("{'extensions':{'KHR_materials_ior':{'ior':0}}}", "{}")->desc.ior;
    assert_near((endless - 1) / (endless + 1), 1, 1e-5);
    const pc_document_material *material =
        load("{'pbrMetallicRoughness':{'baseColorTexture':{'index':0},'metallicRoughnessTexture':{'index':1}},"
             "'extensions':{'KHR_materials_pbrSpecularGlossiness':{'diffuseFactor':[1,0.5,0,0.25],"
             "'specularFactor':[0,0.25,0.5],'glossinessFactor':0.75,'diffuseTexture':{'index':2},"
             "'specularGlossinessTexture':{'index':3}}}}",
             "{}");
    const pc_material_desc *desc = &material->desc;
    require(desc->ior == endless && desc->metallic == 0 && desc->roughness == 0.25f && desc->alpha == 0.25f);
    expect_rgb(desc->base_color, 1, 0.5f, 0);
    expect_rgb(desc->specular_color, 0, 0.25f, 0.5f);
    assert_string_equal(picture_of(material, PC_MAP_BASE_COLOR), "2.tga");
    assert_string_equal(picture_of(material, PC_MAP_METALLIC_ROUGHNESS), "none");
    assert_string_equal(picture_of(material, PC_MAP_SPECULAR_COLOR), "3.tga");
    assert_string_equal(picture_of(material, PC_MAP_GLOSSINESS), "3.tga");
}

#define BASISU(image) "'extensions':{'KHR_texture_basisu':{'source':" #image "}}"
#define WEBP(image) "'extensions':{'EXT_texture_webp':{'source':" #image "}}"

// Pictures are known by their bytes, so any format can stand for the others here.
TEST(a_texture_takes_the_best_picture_that_can_be_read) {
    const struct {
        const char *texture, *picture, *omission;
    } cases[] = {{"{'source':0," BASISU(4) "}", "0.tga", NULL},
                 {"{" BASISU(1) "}", "1.tga", NULL},
                 {"{'source':4," BASISU(1) "}", "1.tga", "missing.png"},
                 {"{'source':5," BASISU(1) "}", "1.tga", "broken.png"},
                 {"{'source':4," WEBP(2) "}", "2.tga", NULL},
                 {"{'source':0," WEBP(5) "}", "0.tga", "broken.png"},
                 {"{'source':4," BASISU(5) "}", "none", "broken.png"},
                 {"{}", "none", "textures[4]: it has no"}};
    for (size_t i = 0; i < PC_COUNT_OF(cases); i++) {
        const pc_document_material *material = load("{'normalTexture':{'index':4}}", cases[i].texture);
        assert_string_equal(picture_of(material, PC_MAP_NORMAL), cases[i].picture);
        require(cases[i].omission ? has_omission(document, cases[i].omission) : !document->omissions.count);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_factor_and_map_is_read),
        cmocka_unit_test(empty_extensions_have_the_specifications_defaults),
        cmocka_unit_test(specular_glossiness_replaces_the_core_values_with_its_equivalent),
        cmocka_unit_test(a_texture_takes_the_best_picture_that_can_be_read),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    drop_model();
    return failures;
}
