// Packs for browsers. What a browser makes of them is tested in tests/web/.
#include "files.h"
#include "frame/font_pack.h"
#include "pack/archive.h"

#include <stdio.h>
#include <unistd.h>

static bool make_for_web(const char *members, pc_pack **out, pc_error *err) {
    char scene[512];
    snprintf(scene, sizeof scene, "{\"version\": 1, \"kind\": \"3d\", %s}", members);
    const test_path path = write_bytes("scene.json", TEXT(scene));
    pc_pack_desc desc = pc_pack_defaults();
    desc.path = path.text;
    desc.for_web = true;
    return pc_pack_create(&desc, out, err);
}

TEST(test_what_a_browser_lacks_is_refused_by_name) {
    pc_pack *pack;
    assert_fails(make_for_web("\"shapes\": {\"rock\": {\"kind\": \"sphere\", \"makes_levels\": true}}", &pack, &err),
                 PC_ERROR_UNSUPPORTED, "shapes.rock: it needs meshoptimizer");
    assert_fails(make_for_web("\"overlay\": [{\"name\": \"sign\", \"text\": \"Ω\"}]", &pack, &err),
                 PC_ERROR_UNSUPPORTED, "overlay.sign: the web build's own font has no \"Ω\"");
}

static bool has_outline(pc_pack_reader *font, uint32_t code_point) {
    uint32_t count;
    const pc_packed_glyph *glyphs = pc_pack_records(font, PC_PACK_GLYPHS, sizeof *glyphs, &count);
    for (uint32_t i = 0; i < count; i++)
        if (glyphs[i].code_point == code_point) return glyphs[i].point_count > 0;
    return false;
}

TEST(test_a_font_keeps_latin_and_the_characters_that_are_shown) {
    const pc_allocator allocator = pc_engine_defaults().allocator;
    pc_pack *pack;
    pc_pack_reader scene, font;
    pc_archive archive = {0};
    require(symlink(FONT, scratch_path("own.ttf").text) == 0);
    assert_ok(make_for_web("\"fonts\": {\"own\": {\"file\": \"own.ttf\"}},"
                           "\"overlay\": [{\"font\": \"own\", \"text\": \"Ω\"}]",
                           &pack, &err));
    assert_ok(pc_pack_open(pc_pack_bytes(pack), &scene, &err) && pc_archive_read(&allocator, &scene, &archive));
    require(archive.files.count == 1);
    assert_ok(pc_pack_open(archive.files.items[0].bytes, &font, &err));
    assert_true(has_outline(&font, 'A') && has_outline(&font, 0x3a9)); // Omega.
    assert_false(has_outline(&font, 0x3a3));                           // Sigma.
    pc_release(&allocator, archive.files.items);
    pc_pack_destroy(pack);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_what_a_browser_lacks_is_refused_by_name),
        cmocka_unit_test(test_a_font_keeps_latin_and_the_characters_that_are_shown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
