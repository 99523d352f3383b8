#include "output.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

// The length of the UTF-8 sequence at `text`, or 0 if it is malformed or a control code.
static size_t printable_length(const unsigned char *text) {
    static const uint32_t least_for_length[] = {0, ' ', 0xa0, 0x800, 0x10000};
    size_t length = text[0] < 0x7f ? 1 : text[0] < 0xc0 ? 0 : text[0] < 0xe0 ? 2 : text[0] < 0xf0 ? 3 : 4;
    uint32_t code = length == 1 ? text[0] : text[0] & 0xffu >> length;
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80) return 0;
        code = code << 6 | (text[i] & 0x3f);
    }
    bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    return code >= least_for_length[length] && code <= 0x10ffff && !is_surrogate ? length : 0;
}

printable printable_text(const char *text) {
    enum { LONGEST_SEQUENCE = 4 };
    printable out = {{0}};
    for (size_t at = 0; text[at] && at + LONGEST_SEQUENCE < sizeof out.text;) {
        size_t length = printable_length((const unsigned char *)text + at);
        memcpy(out.text + at, length ? text + at : "?", length ? length : 1);
        at += length ? length : 1;
    }
    return out;
}

void complain(const char *format, ...) {
    printable line;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line.text, sizeof line.text, format, arguments);
    va_end(arguments);
    fprintf(stderr, "petrichor: %s\n", printable_text(line.text).text);
}

bool fail(pc_error *err, const char *format, ...) {
    pc_error result = {.code = PC_ERROR_ARGUMENT}; // Formatted aside, because an argument may be the old message.
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.message, sizeof result.message, format, arguments);
    va_end(arguments);
    *err = result;
    return false;
}

json_t *json_text(const char *text) { return json_string(printable_text(text).text); }
json_t *json_number(double value) { return isfinite(value) ? json_real(value) : json_null(); }

bool print_json(json_t *value, pc_error *err) {
    enum { FLOAT_DIGITS = 7 };
    if (!value) return fail(err, "out of memory for the JSON");
    bool ok =
        json_dumpf(value, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(FLOAT_DIGITS)) == 0 && putchar('\n') != EOF;
    json_decref(value);
    return ok || fail(err, "cannot write to standard output");
}

void show_progress(const char *what, uint32_t done, uint32_t total) {
    if (!isatty(STDERR_FILENO)) return;
    if (done < total)
        fprintf(stderr, "\r%s %u of %u", what, done, total);
    else
        fputs("\r\033[K", stderr);
}
