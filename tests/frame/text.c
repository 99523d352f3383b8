#include "effects.h"

#include "base/file.h"
#include "base/random.h"
#include "base/utf8.h"
#include "frame/frames.h"
#include "frame/text.h"

#include <string.h>

static pc_vec2 measure(const char *text) {
    pc_vec2 size;
    assert_ok(pc_font_measure(stage.engine, (pc_font){0}, text, &size, &err));
    return size;
}

static pc_text_layout lay_out(const char *text, pc_text_align align, float size) {
    pc_text_layout layout;
    assert_ok(pc_text_lay_out(stage.engine, (pc_font){0}, text, align, size, &stage.engine->frames->graph.arena,
                              &layout, &err));
    return layout;
}

// '?' stands for a replacement character, and '#' for any other beyond ASCII.
static void assert_decodes(const char *bytes, const char *expected) {
    char found[16] = {0};
    for (size_t i = 0; *bytes; i++) {
        uint32_t code = pc_utf8_next(&bytes);
        found[i] = (char)(code == PC_REPLACEMENT_CHARACTER ? '?' : code > 127 ? '#' : code);
    }
    assert_string_equal(found, expected);
}

// The bad sequences are the examples of section 3.9 of the Unicode Standard.
TEST(utf8_is_strict) {
    const char *text = "\xc3\xa9\xe2\x82\xac\xf0\x9f\x8c\xa7";
    assert_int_equal(pc_utf8_next(&text), 0xe9);
    assert_int_equal(pc_utf8_next(&text), 0x20ac);
    assert_int_equal(pc_utf8_next(&text), 0x1f327);
    assert_decodes("\xc0\xaf\xe0\x80\xbf\xf0\x81\x82\x41", "????????A");
    assert_decodes("\xed\xa0\x80\xed\xbf\xbf\xed\xaf\x41", "????????A");
    assert_decodes("\xf4\x91\x92\x93\xff\x41\x80\xbf\x42", "?????A??B");
    assert_decodes("\xe1\x80\xe2\xf0\x91\x92\xf1\xbf\x41", "????A");
    assert_decodes("\xf4\x8f\xbf\xbf\xe2\x82", "#?");
}

// From the tables of DejaVu Sans, which has 2048 units to the em.
TEST(text_is_measured_with_kerning_and_lines) {
    const double unit = 1.0 / 2048, line = (1901 + 483) * unit;
    assert_near(measure("A").x, 1401 * unit, 1e-6);
    assert_near(measure("AV").x, (1401 + 1401 - 131) * unit, 1e-6);
    assert_near(measure("").y, line, 1e-6);
    assert_near(measure("A\r\nAV\n").y, 3 * line, 1e-6);
    assert_near(measure("A\r\nAV\n").x, measure("AV").x, 0);
}

TEST(each_line_is_aligned) {
    pc_frame_begin(stage.engine);
    pc_text_layout left = lay_out("HH H\nH", PC_ALIGN_LEFT, 64), right = lay_out("HH H\nH", PC_ALIGN_RIGHT, 64);
    assert_int_equal(left.count, 4);
    assert_near(left.quads[3].min.x, left.quads[0].min.x, 1e-6);
    assert_near(right.quads[3].min.x, right.quads[2].min.x, 1e-6);
    assert_near(right.max.x, 0, 1e-6);
    assert_near(lay_out("H", PC_ALIGN_CENTER, 64).min.x, -measure("H").x / 2, 1e-6);
    assert_near(left.quads[0].min.y, 0, 2.0 / 64);
    assert_near(left.quads[0].max.y, 1493.0 / 2048, 2.0 / 64); // The height of a capital.
}

TEST(bad_bytes_and_missing_glyphs_show_as_the_replacement) {
    pc_frame_begin(stage.engine);
    pc_text_layout replacement = lay_out("\xef\xbf\xbd", PC_ALIGN_LEFT, 16);
    const char *const others[] = {"\xff", "\xe2\x82", "\xe9\x9b\xa8"};
    for (size_t i = 0; i < PC_COUNT_OF(others); i++) {
        pc_text_layout layout = lay_out(others[i], PC_ALIGN_LEFT, 16);
        assert_int_equal(layout.count, 1);
        assert_memory_equal(layout.quads, replacement.quads, sizeof *layout.quads);
    }
}

// `count` characters of two bytes each, from `first` on.
static const char *run_of(char *text, uint32_t first, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        text[2 * i] = (char)(0xc0 | (first + i) >> 6);
        text[2 * i + 1] = (char)(0x80 | ((first + i) & 0x3f));
    }
    text[2 * count] = 0;
    return text;
}

TEST(the_atlas_is_bounded_and_keeps_what_a_frame_uses) {
    enum { RUN = 50 };
    char text[2 * RUN + 1];
    pc_frame_begin(stage.engine);
    pc_text_layout first = lay_out("W", PC_ALIGN_LEFT, 128);
    for (uint32_t code = 0xa1; code < 0x520; code += RUN) {
        pc_frame_begin(stage.engine);
        pc_text_layout kept = lay_out("W", PC_ALIGN_LEFT, 128);
        assert_int_equal(kept.atlas.slot, first.atlas.slot);
        assert_true(lay_out(run_of(text, code, RUN), PC_ALIGN_LEFT, 128).count);
        assert_true(lay_out(text, PC_ALIGN_LEFT, 91).count);
    }
    assert_int_equal(stage.engine->frames->atlas.page_count, PC_ATLAS_PAGES);
}

TEST(a_text_of_many_glyphs_fits_and_allocates_only_once) {
    enum { RUN = 400 };
    char text[2 * RUN + 1];
    long requests = 0;
    for (int frame = 0; frame < 4; frame++) {
        requests = stage.heap.requests;
        pc_frame_begin(stage.engine);
        assert_int_equal(lay_out(run_of(text, 0xc0, RUN), PC_ALIGN_LEFT, 1000).count, RUN);
    }
    assert_int_equal(stage.heap.requests, requests);
}

TEST(fonts_load_and_bad_ones_are_refused) {
    pc_font font;
    pc_vec2 size;
    assert_ok(pc_font_load(stage.engine, FONT, NULL, &font, &err));
    assert_ok(pc_font_measure(stage.engine, font, "Rain", &size, &err));
    assert_near(size.x, measure("Rain").x, 0);
    pc_font_destroy(stage.engine, font);
    assert_fails(pc_font_measure(stage.engine, font, "Rain", &size, &err), PC_ERROR_HANDLE, "destroyed");
    test_path path = write_scratch_file("words.ttf", "not a font", 10);
    assert_fails(pc_font_load(stage.engine, path.text, NULL, &font, &err), PC_ERROR_FORMAT, "words.ttf: it is not");
    assert_fails(pc_font_create(stage.engine, NULL, 0, &font, &err), PC_ERROR_ARGUMENT, "no data");
}

TEST(damaged_fonts_load_or_fail_cleanly) {
    const pc_allocator *allocator = &stage.engine->context.allocator;
    uint8_t *file;
    size_t size;
    assert_ok(pc_file_read(allocator, FONT, &file, &size, &err));
    for (uint64_t round = 0; round < 16; round++) {
        for (uint64_t i = 0; i < 200; i++) file[pc_hash(round << 8 | i) % size] ^= 0xa5;
        pc_font font;
        pc_text_layout layout;
        pc_error why = {0};
        pc_frame_begin(stage.engine);
        if (pc_font_create(stage.engine, file, round % 4 ? size : size >> round, &font, &why))
            assert_ok(pc_text_lay_out(stage.engine, font, "Petrichor, 123", PC_ALIGN_LEFT, 16,
                                      &stage.engine->frames->graph.arena, &layout, &err));
        else
            assert_true(why.code == PC_ERROR_FORMAT || why.code == PC_ERROR_UNSUPPORTED);
        pc_font_destroy(stage.engine, font);
    }
    pc_release(allocator, file);
}

TEST(every_allocation_may_fail) {
    bool ok = false;
    for (long refused = 1; !ok; refused++) {
        test_heap heap = {0};
        pc_engine_desc desc = pc_engine_defaults();
        desc.threads = 1;
        desc.allocator = test_allocator(&heap);
        pc_engine *engine;
        assert_ok(pc_engine_create(&desc, &engine, &err));
        heap.refused_request = heap.requests + refused;
        pc_text_layout layout;
        pc_error why = {0};
        ok = pc_text_lay_out(engine, (pc_font){0}, "A", PC_ALIGN_LEFT, 16, &engine->frames->graph.arena, &layout, &why);
        assert_true(ok ? layout.count == 1 && heap.requests < heap.refused_request : why.code == PC_ERROR_MEMORY);
        pc_engine_destroy(engine);
        assert_int_equal(heap.live_blocks, 0);
    }
}

int run_text_tests(void) {
    const struct CMUnitTest on_each_device[] = {
        STAGE_TEST(text_is_measured_with_kerning_and_lines),
        STAGE_TEST(each_line_is_aligned),
        STAGE_TEST(bad_bytes_and_missing_glyphs_show_as_the_replacement),
        STAGE_TEST(the_atlas_is_bounded_and_keeps_what_a_frame_uses),
        STAGE_TEST(a_text_of_many_glyphs_fits_and_allocates_only_once),
        STAGE_TEST(fonts_load_and_bad_ones_are_refused),
        STAGE_TEST(damaged_fonts_load_or_fail_cleanly),
    };
    const struct CMUnitTest once[] = {cmocka_unit_test(utf8_is_strict), cmocka_unit_test(every_allocation_may_fail)};
    return run_on_stage(on_each_device) | cmocka_run_group_tests(once, NULL, NULL);
}
