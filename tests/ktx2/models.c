// WebP and KTX2 pictures as the textures of glTF files and of material files.
#include "model/textures.h"
#include "support/stage.h"
#include "writer.h"

#include <stdio.h>
#include <stdlib.h>
#include <webp/encode.h>

static pc_rgba8 first_texel;

static bool keep_first_texel(void *user, size_t place, const char *name, pc_bitmap *bitmap, pc_error *err) {
    (void)user, (void)place, (void)name;
    if (!pc_bitmap_expand(&stage.engine->context.allocator, bitmap, err)) return false;
    first_texel = *(const pc_rgba8 *)bitmap->levels[0];
    return true;
}

// The picture is the only source of a glTF's texture, through an extension that the file requires.
static pc_rgba8 load_as(const char *map, const char *extension, pc_bytes picture) {
    char text[1024];
    snprintf(text, sizeof text,
             "{\"asset\":{\"version\":\"2.0\"},\"extensionsRequired\":[\"%s\"],\"images\":[{\"uri\":\"picture\"}],"
             "\"textures\":[{\"extensions\":{\"%s\":{\"source\":0}}}],\"materials\":[{\"%s\":{\"index\":0}}],"
             "\"accessors\":[{\"componentType\":5126,\"count\":1,\"type\":\"VEC3\"}],\"nodes\":[{\"mesh\":0}],"
             "\"meshes\":[{\"primitives\":[{\"mode\":0,\"material\":0,\"attributes\":{\"POSITION\":0}}]}]}",
             extension, extension, map);
    write_scratch_file("picture", picture.data, picture.size);
    const pc_context *context = &stage.engine->context;
    pc_document document;
    first_texel = (pc_rgba8){0};
    assert_ok(pc_document_load(context, write_text("a.gltf", text).text, NULL, &document, &err)
              && pc_document_make_textures(&document, context->workers, PC_ALL_FAMILIES, keep_first_texel, NULL, &err));
    assert_int_equal(document.omissions.count, 0);
    pc_document_release(&document);
    return first_texel;
}

TEST(test_a_lossy_webp_is_a_texture) {
    enum { SIDE = 16, QUALITY = 90, LOSS = 4 };
    pc_rgba8 pixels[SIDE * SIDE];
    for (size_t i = 0; i < PC_COUNT_OF(pixels); i++) pixels[i] = (pc_rgba8){200, 100, 50, 128};
    uint8_t *data = NULL;
    const size_t size = WebPEncodeRGBA(&pixels->r, SIDE, SIDE, SIDE * (int)sizeof *pixels, QUALITY, &data);
    const pc_rgba8 read = load_as("emissiveTexture", "EXT_texture_webp", (pc_bytes){data, size});
    WebPFree(data);
    require(abs(read.r - 200) <= LOSS && abs(read.g - 100) <= LOSS && abs(read.b - 50) <= LOSS && read.a == 128);
}

TEST(test_etc1s_is_a_texture) {
    const test_file file = write_etc1s(0);
    const pc_rgba8 read = load_as("emissiveTexture", "KHR_texture_basisu", bytes_in(&file));
    require(read.r > 128 && read.g < 64 && read.b < 64);
}

// The normal 0.6, 0, 0.8 is stored as 204, 128, 229.
static const uint8_t leaning[2] = {204, 128};

TEST(test_a_normal_map_of_two_channels_gets_its_third) {
    enum { VK_BC5 = 141 };
    static const uint8_t block[16] = {204, 204, [8] = 128, 128};
    const test_file files[] = {write_ktx2((ktx2_desc){VK_RG8, 1, 1, .levels = {BYTES_OF(leaning)}}),
                               write_ktx2((ktx2_desc){VK_BC5, 4, 4, .levels = {BYTES_OF(block)}})};
    for (size_t i = 0; i < PC_COUNT_OF(files); i++) {
        assert_bytes(load_as("normalTexture", "KHR_texture_basisu", bytes_in(&files[i])), 204, 128, 229, 255);
        assert_bytes(load_as("occlusionTexture", "KHR_texture_basisu", bytes_in(&files[i])), 204, 128, 0, 255);
    }
}

TEST(test_a_material_file_can_ask_for_the_third_channel) {
    static const char text[] = "{\"version\": 1, \"kind\": \"material\", \"lighting\": \"unlit\", \"textures\": {\"t\":"
                               "{\"file\": \"n.ktx2\", \"two_channel_normals\": true}},"
                               "\"base_color_map\": {\"texture\": \"t\"}}";
    const test_file file = write_ktx2((ktx2_desc){VK_RG8, 1, 1, .levels = {BYTES_OF(leaning)}});
    write_scratch_file("n.ktx2", file.data, file.size);
    pc_material material;
    pc_material_desc desc;
    assert_ok(pc_material_load(stage.engine, write_text("a.pcmat", text).text, NULL, &material, &err)
              && pc_material_get(stage.engine, material, &desc, &err));
    add_square(desc);
    draw();
    assert_rgba(pixel_at(0, 0), 0.8f, 0.5f, 0.9f, 1, 0.005f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_a_lossy_webp_is_a_texture),
        STAGE_TEST(test_etc1s_is_a_texture),
        STAGE_TEST(test_a_normal_map_of_two_channels_gets_its_third),
        STAGE_TEST(test_a_material_file_can_ask_for_the_third_channel),
    };
    return run_on_stage(tests);
}
