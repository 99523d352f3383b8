// Files that are cut short, damaged or beyond us. Given a folder, this program writes its samples there instead:
// those in samples/ were made so, as seeds for fuzzing.
#include "writer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static test_heap heap;
static pc_allocator allocator;

typedef struct sample {
    const char *name;
    test_file file;
} sample;

static sample samples[20];
static size_t sample_count;

static void add(const char *name, test_file file) {
    require(sample_count < PC_COUNT_OF(samples));
    samples[sample_count++] = (sample){name, file};
}

#define ADD(name, ...) add(name ".ktx2", write_ktx2((ktx2_desc){__VA_ARGS__}))

static void make_samples(void) {
    pc_rgba8 pixels[32];
    fill_randomly(pixels, sizeof pixels, 7);
    const uint8_t *noise = &pixels->r;
    ADD("rgba8_levels", VK_RGBA8_SRGB, 4, 2, .premultiplied = true, .levels = {{noise, 32}, {noise, 8}, {noise, 4}});
    ADD("bgr8_array_zlib", VK_BGR8, 2, 2, .layers = 3, .scheme = ZLIB, .levels = {{noise, 36}});
    ADD("rg8_swizzled", VK_RG8, 3, 2, .key = "KTXswizzle", .value = "rrrg", .levels = {{noise, 12}});
    ADD("half_upwards", VK_RGBA16F, 2, 2, .key = "KTXorientation", .value = "ru", .levels = {{noise, 32}});
    ADD("rgb9e5_cube_zstd", VK_RGB9E5, 2, 2, .is_cube = true, .scheme = ZSTANDARD,
        .levels = {{noise, 96}, {noise, 24}});
    ADD("bc1", VK_BC1, 8, 8, .levels = {{noise, 32}, {noise, 8}});
    ADD("bc3", VK_BC3, 7, 5, .levels = {{noise, 64}});
    ADD("bc5_signed", VK_BC5_SIGNED, 8, 4, .levels = {{noise, 32}});
    ADD("bc6h", VK_BC6H, 8, 8, .levels = {{noise, 64}});
    ADD("bc7", VK_BC7_SRGB, 16, 8, .levels = {{noise, 128}});
    ADD("etc2_alpha", VK_ETC2_ALPHA, 16, 8, .levels = {{noise, 128}});
    ADD("eac_signed", VK_EAC_R_SIGNED, 8, 4, .levels = {{noise, 16}});
    if (HAS_ASTC) ADD("astc_6x5", VK_ASTC_6X5, 7, 5, .levels = {{noise, 32}});
    ADD("uastc", 0, 16, 8, .model = MODEL_UASTC, .levels = {{noise, 128}});
    add("etc1s.ktx2", write_etc1s(0));
    add("etc1s_alpha.ktx2", write_etc1s(ETC1S_ALPHA));
    add("lossless.webp", write_webp(pixels, 4, 4));
}

// From a block of just that size, so that a sanitizer sees a read past it.
static bool read_whole(const sample *s, size_t size, pc_error *err) {
    pc_bitmap_reader *read = strstr(s->name, ".webp") ? pc_webp_read : pc_ktx2_read;
    uint8_t *copy = malloc(size ? size : 1);
    require(copy);
    const pc_bytes bytes = {memcpy(copy, s->file.data, size), size};
    pc_bitmap header = {0}, bitmap = {0};
    bool ok = read(NULL, bytes, &header, err);
    if (ok && pc_bitmap_level_size(&header, 0) < 1 << 20)
        ok = read(&allocator, bytes, &bitmap, err) && pc_bitmap_prepare(&allocator, &bitmap, 0, err);
    pc_bitmap_release(&allocator, &bitmap);
    free(copy);
    assert_int_equal(heap.live_blocks, 0);
    return ok;
}

TEST(every_shorter_length_is_refused) {
    for (const sample *s = samples; s < samples + sample_count; s++) {
        assert_ok(read_whole(s, s->file.size, &err));
        for (size_t size = 0; size < s->file.size; size++)
            assert_fails(read_whole(s, size, &err), PC_ERROR_FORMAT, "truncated");
    }
}

TEST(any_allocation_may_fail) {
    for (const sample *s = samples; s < samples + sample_count; s++) {
        heap.requests = 0;
        assert_ok(read_whole(s, s->file.size, &err));
        for (long count = heap.requests; count > 0; count--) {
            heap.requests = 0;
            heap.refused_request = count;
            assert_fails(read_whole(s, s->file.size, &err), PC_ERROR_MEMORY, "");
        }
        heap.refused_request = 0;
    }
}

TEST(a_changed_byte_gives_a_picture_or_a_message) {
    for (const sample *s = samples; s < samples + sample_count; s++)
        for (size_t at = 0; !strstr(s->name, "astc_") && at < s->file.size; at++) { // libastcenc is slow to start.
            sample changed = *s;
            uint8_t change;
            fill_randomly(&change, 1, at * sample_count + (size_t)(s - samples));
            changed.file.data[at] ^= change;
            pc_error err = {0};
            require(read_whole(&changed, s->file.size, &err) || (err.code != PC_OK && err.message[0]));
        }
}

static bool measure(test_file file, pc_error *err) { return pc_ktx2_read(NULL, bytes_in(&file), &(pc_bitmap){0}, err); }

#define MEASURE(...) measure(write_ktx2((ktx2_desc){__VA_ARGS__, .levels = {BYTES_OF(zeros)}}), &err)

TEST(what_is_left_out_is_named_from_the_header) {
    const uint8_t zeros[16] = {0};
    assert_fails(MEASURE(VK_RGBA8, 2, 1, .depth = 2), PC_ERROR_UNSUPPORTED, "3D texture");
    assert_fails(MEASURE(1000054001, 4, 4), PC_ERROR_UNSUPPORTED, "PVRTC");
    assert_fails(MEASURE(1000066000, 4, 4), PC_ERROR_UNSUPPORTED, "ASTC HDR");
    assert_fails(MEASURE(41, 2, 2), PC_ERROR_UNSUPPORTED, "integers");
    assert_fails(MEASURE(0, 4, 4, .model = 167), PC_ERROR_UNSUPPORTED, "UASTC HDR");
    assert_fails(MEASURE(VK_RGBA8, 2, 2, .scheme = 9), PC_ERROR_UNSUPPORTED, "scheme 9");
    assert_fails(MEASURE(0, 4, 4, .model = MODEL_ETC1S, .scheme = BASIS_LZ, .key = "KTXanimData", .value = ""),
                 PC_ERROR_UNSUPPORTED, "video");
    assert_fails(measure((test_file){"\xabKTX 11\xbb", 80}, &err), PC_ERROR_UNSUPPORTED, "KTX 1");
}

TEST(a_header_cannot_promise_more_than_its_data_could_hold) {
    const uint8_t zeros[16] = {0};
    assert_fails(MEASURE(VK_RGBA8, 3, 2), PC_ERROR_FORMAT, "level 0 has 16 bytes");
    assert_fails(MEASURE(VK_RGBA32F, 16384, 16384, .scheme = ZSTANDARD), PC_ERROR_FORMAT, "level 0");
    assert_fails(MEASURE(VK_RGBA8, 512, 512, .scheme = ZLIB), PC_ERROR_FORMAT, "level 0");
    assert_fails(MEASURE(VK_RGBA8, 2, 1, .is_cube = true), PC_ERROR_FORMAT, "six squares");
    assert_fails(MEASURE(VK_RGBA8, 2, 2, .key = "KTXswizzle", .value = "rgx"), PC_ERROR_FORMAT, "KTXswizzle");
}

static int write_samples(const char *folder) {
    for (const sample *s = samples; s < samples + sample_count; s++) {
        char path[1024];
        snprintf(path, sizeof path, "%s/%s", folder, s->name);
        const pc_bytes bytes = bytes_in(&s->file);
        assert_ok(pc_file_write(path, &bytes, 1, &err));
    }
    return 0;
}

int main(int argc, char **argv) {
    allocator = test_allocator(&heap);
    make_samples();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shorter_length_is_refused),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(a_changed_byte_gives_a_picture_or_a_message),
        cmocka_unit_test(what_is_left_out_is_named_from_the_header),
        cmocka_unit_test(a_header_cannot_promise_more_than_its_data_could_hold),
    };
    return argc > 1 ? write_samples(argv[1]) : cmocka_run_group_tests(tests, NULL, NULL);
}
