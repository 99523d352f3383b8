// The encodings in which editors save text.
#include "base/bytes.h"
#include "base/utf8.h"
#include "model/reader.h"

#include <string.h>

enum { HIGH_SURROGATE = 0xd800, LOW_SURROGATE = 0xdc00, SURROGATE_BITS = 10, FIRST_PAIRED = 0x10000 };
enum { BYTE_ORDER_MARK = 0xfeff };

static uint32_t unit_at(const pc_file *file, size_t index, bool big_endian) {
    if (index >= file->bytes.size / 2) return 0;
    return (uint32_t)file->block[2 * index + !big_endian] << 8 | file->block[2 * index + big_endian];
}

static bool is_surrogate(uint32_t unit, uint32_t kind) { return unit >> SURROGATE_BITS == kind >> SURROGATE_BITS; }

static bool convert_utf16(pc_file *file, bool big_endian, pc_error *err) {
    size_t units = file->bytes.size / 2;
    uint8_t *text = pc_allocate(file->allocator, units + 1, 3, err), *end = text;
    if (!text) return false;
    for (size_t i = unit_at(file, 0, big_endian) == BYTE_ORDER_MARK; i < units; i++) {
        uint32_t code = unit_at(file, i, big_endian), next = unit_at(file, i + 1, big_endian);
        if (is_surrogate(code, HIGH_SURROGATE) && is_surrogate(next, LOW_SURROGATE)) {
            code = FIRST_PAIRED + ((code - HIGH_SURROGATE) << SURROGATE_BITS) + (next - LOW_SURROGATE);
            i++;
        }
        end = pc_utf8_put(end, code);
    }
    *end = 0;
    pc_release(file->allocator, file->block);
    file->block = text;
    file->bytes = (pc_bytes){text, (size_t)(end - text)};
    return true;
}

// Text starts with ASCII, so its zeros show the encoding where there is no mark (RFC 4627, section 3).
static bool has_zeros_at(const pc_file *file, const char pattern[4]) {
    for (size_t i = 0; i < 4; i++)
        if (i >= file->bytes.size || (file->block[i] == 0) != (pattern[i] == '0')) return false;
    return true;
}

bool pc_text_normalize(pc_file *file, pc_error *err) {
    static const char utf8_mark[] = "\xef\xbb\xbf";
    if (!pc_file_own(file, err)) return false;
    if (has_zeros_at(file, "..00") || has_zeros_at(file, "00..") || has_zeros_at(file, ".000")
        || has_zeros_at(file, "000."))
        return pc_fail(err, PC_ERROR_FORMAT, "it is not text, or is in UTF-32; text must be in UTF-8 or UTF-16");
    if (pc_bytes_start_with(file->bytes, "\xff\xfe") || has_zeros_at(file, ".0.0"))
        return convert_utf16(file, false, err);
    if (pc_bytes_start_with(file->bytes, "\xfe\xff") || has_zeros_at(file, "0.0."))
        return convert_utf16(file, true, err);
    if (pc_bytes_start_with(file->bytes, utf8_mark)) {
        file->bytes.size -= strlen(utf8_mark);
        memmove(file->block, file->block + strlen(utf8_mark), file->bytes.size + 1);
    }
    return true;
}
