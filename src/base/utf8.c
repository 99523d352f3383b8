#include "base/utf8.h"

uint32_t pc_utf8_next(const char **text) {
    uint8_t lead = (uint8_t) * (*text)++;
    if (lead < 0x80) return lead;
    if (lead < 0xc2 || lead > 0xf4) return PC_REPLACEMENT_CHARACTER;

    int remaining = lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
    uint32_t code = lead & (0x3fu >> remaining);
    // The range of the second byte is what rules out overlong forms, surrogates and all beyond U+10FFFF.
    uint8_t low = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
    uint8_t high = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
    for (; remaining > 0; remaining--, (*text)++) {
        uint8_t byte = (uint8_t) * *text;
        if (byte < low || byte > high) return PC_REPLACEMENT_CHARACTER;
        code = code << 6 | (byte & 0x3fu);
        low = 0x80;
        high = 0xbf;
    }
    return code;
}

uint8_t *pc_utf8_put(uint8_t *out, uint32_t code) {
    static const uint8_t lead_marks[] = {0x00, 0xc0, 0xe0, 0xf0};
    int followers = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *out++ = (uint8_t)(lead_marks[followers] | code >> 6 * followers);
    while (followers-- > 0) *out++ = 0x80 | (code >> 6 * followers & 0x3f);
    return out;
}
