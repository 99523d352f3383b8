// The encodings in which editors save text.
#include "model/reader.h"

#include <string.h>

enum { HIGH_SURROGATE = 0xd800, LOW_SURROGATE = 0xdc00, SURROGATE_BITS = 10, FIRST_PAIRED = 0x10000 };

static uint8_t *put_utf8(uint8_t *out, uint32_t code) {
    static const uint8_t lead_marks[] = {0x00, 0xc0, 0xe0, 0xf0};
    int followers = (code >= 0x80) + (code >= 0x800) + (code >= FIRST_PAIRED);
    *out++ = (uint8_t)(lead_marks[followers] | code >> 6 * followers);
    while (followers-- > 0) *out++ = 0x80 | (code >> 6 * followers & 0x3f);
    return out;
}

static uint32_t unit_at(const pc_model_file *file, size_t index, bool big_endian) {
    if (index >= file->size / 2) return 0;
    return (uint32_t)file->data[2 * index + !big_endian] << 8 | file->data[2 * index + big_endian];
}

static bool is_surrogate(uint32_t unit, uint32_t kind) { return unit >> SURROGATE_BITS == kind >> SURROGATE_BITS; }

static bool convert_utf16(const pc_allocator *allocator, pc_model_file *file, bool big_endian, pc_error *err) {
    size_t units = file->size / 2;
    uint8_t *text = pc_allocate(allocator, units, 3, err), *end = text; // The mark's share is room for the zero.
    if (!text) return false;
    for (size_t i = 1; i < units; i++) {
        uint32_t code = unit_at(file, i, big_endian), next = unit_at(file, i + 1, big_endian);
        if (is_surrogate(code, HIGH_SURROGATE) && is_surrogate(next, LOW_SURROGATE)) {
            code = FIRST_PAIRED + ((code - HIGH_SURROGATE) << SURROGATE_BITS) + (next - LOW_SURROGATE);
            i++;
        }
        end = put_utf8(end, code);
    }
    *end = 0;
    pc_release(allocator, file->data);
    *file = (pc_model_file){text, (size_t)(end - text)};
    return true;
}

static bool starts_with(const pc_model_file *file, const char *mark) {
    return strncmp((const char *)file->data, mark, strlen(mark)) == 0;
}

bool pc_text_normalize(const pc_allocator *allocator, pc_model_file *file, pc_error *err) {
    static const char utf8_mark[] = "\xef\xbb\xbf";
    if (starts_with(file, "\xff\xfe")) return convert_utf16(allocator, file, false, err);
    if (starts_with(file, "\xfe\xff")) return convert_utf16(allocator, file, true, err);
    if (starts_with(file, utf8_mark)) {
        file->size -= strlen(utf8_mark);
        memmove(file->data, file->data + strlen(utf8_mark), file->size + 1);
    }
    return true;
}
