#include "model/obj/scanner.h"

#include <float.h>
#include <string.h>

enum { DOS_END_OF_FILE = 0x1a }; // Ctrl-Z, with which `copy a+b` still ends what it joins.

static bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\f' || c == '\v' || c == DOS_END_OF_FILE; }
static bool is_line_end(char c) { return c == '\n' || c == '\r' || c == '\0'; }
static bool is_digit(char c) { return c >= '0' && c <= '9'; }

// The end of the line, if `at` is a backslash with only blanks after it; else NULL.
static const char *continuation_end(const char *at) {
    if (*at++ != '\\') return NULL;
    while (is_blank(*at)) at++;
    return is_line_end(*at) ? at : NULL;
}

// Text from a web page has no-break spaces, and files that were joined have byte-order marks inside.
static size_t wide_blank_length(const char *at) {
    if (at[0] == '\xc2' && at[1] == '\xa0') return 2;
    return at[0] == '\xef' && at[1] == '\xbb' && at[2] == '\xbf' ? 3 : 0;
}

// One test for the letters, digits and signs that nearly all of a file is made of.
static inline bool is_plain(char c) { return c > '#' && c < 0x7f && c != '\\'; }

static inline bool is_word_end(const char *at) {
    return !is_plain(*at) && (is_blank(*at) || is_line_end(*at) || continuation_end(at) || wide_blank_length(at));
}

static void pass_line_end(pc_scanner *scanner) {
    if (!*scanner->at) return;
    scanner->at += scanner->at[0] == '\r' && scanner->at[1] == '\n' ? 2 : 1;
    scanner->line++;
}

bool pc_scanner_start(pc_bytes text, pc_scanner *out, pc_error *err) {
    *out = (pc_scanner){(const char *)text.data, 1};
    while (text.size > 0 && text.data[text.size - 1] == 0) text.size--;
    size_t length = strlen(out->at);
    return length == text.size || pc_fail(err, PC_ERROR_FORMAT, "it is not text: byte %zu is zero", length + 1);
}

static bool skip_unusual_blanks(pc_scanner *scanner) {
    for (;;) {
        const char *end = continuation_end(scanner->at);
        size_t length = is_blank(*scanner->at) ? 1 : wide_blank_length(scanner->at);
        if (!end && !length) return !is_line_end(*scanner->at) && *scanner->at != '#';
        scanner->at = end ? end : scanner->at + length;
        if (end) pass_line_end(scanner);
    }
}

bool pc_scan_has_more(pc_scanner *scanner) {
    scanner->at += *scanner->at == ' ';
    return is_plain(*scanner->at) || (*scanner->at != '\n' && skip_unusual_blanks(scanner));
}

bool pc_scan_at_word_end(const pc_scanner *scanner) { return is_word_end(scanner->at) || *scanner->at == '#'; }

pc_span pc_scan_word(pc_scanner *scanner) {
    bool has_more = pc_scan_has_more(scanner);
    const char *start = scanner->at;
    while (has_more && !is_word_end(scanner->at)) scanner->at++;
    return (pc_span){start, (size_t)(scanner->at - start)};
}

void pc_scan_finish(pc_scanner *scanner) {
    while (pc_scan_word(scanner).length > 0) continue;
    while (!is_line_end(*scanner->at)) scanner->at++; // A comment does not continue: it may end in a Windows path.
    pass_line_end(scanner);
}

pc_span pc_scan_keyword(pc_scanner *scanner) {
    while (!pc_scan_has_more(scanner) && *scanner->at) pc_scan_finish(scanner);
    return pc_scan_word(scanner);
}

// A '#' starts no comment here, because 3ds Max calls its materials "Material #25". One with a blank after it does.
pc_span pc_scan_name(pc_scanner *scanner) {
    pc_scan_has_more(scanner);
    const char *start = scanner->at, *end = start;
    while (!is_line_end(*end) && !(end[0] == '#' && is_blank(end[1]) && is_blank(end[-1]))) end++;
    scanner->at = end;
    while (end > start && is_blank(end[-1])) end--;
    if (end - start >= 2 && start[0] == '"' && end[-1] == '"' && !memchr(start + 1, '"', (size_t)(end - start) - 2))
        start++, end--;
    return (pc_span){start, (size_t)(end - start)};
}

bool pc_scan_integer(pc_scanner *scanner, int64_t *out) {
    const int64_t huge = INT64_C(1) << 40;
    const char *at = scanner->at;
    bool negative = *at == '-';
    if (*at == '-' || *at == '+') at++;
    if (!is_digit(*at)) return false;
    int64_t value = 0;
    for (; is_digit(*at); at++)
        if (value < huge) value = value * 10 + (*at - '0');
    *out = negative ? -value : value;
    scanner->at = at;
    return true;
}

// Powers of ten are exact in a double up to the 22nd, so ordinary numbers are rounded just once before they are
// made floats.
static float scale_by_ten(uint64_t digits, int64_t exponent) {
    enum { EXACT = 22, BEYOND_FLOATS = 80 };
    static const double powers[EXACT + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                             1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    if (digits == 0 || exponent < -BEYOND_FLOATS) return 0;
    if (exponent > BEYOND_FLOATS) return NAN;
    double value = (double)digits;
    for (; exponent > EXACT; exponent -= EXACT) value *= powers[EXACT];
    for (; exponent < -EXACT; exponent += EXACT) value /= powers[EXACT];
    value = exponent < 0 ? value / powers[-exponent] : value * powers[exponent];
    return value <= FLT_MAX ? (float)value : NAN;
}

// As C libraries print them: "nan", "-nan(ind)", "inf", and the "1.#QNAN" and "-1.#IND00" of older Windows.
static bool scan_non_number(pc_scanner *scanner, const char *after_sign, float *out) {
    static const char *const spellings[] = {"nan", "nan(ind)", "nan(snan)", "inf", "infinity"};
    pc_scanner rest = {after_sign, scanner->line};
    pc_span word = is_word_end(after_sign) ? (pc_span){after_sign, 0} : pc_scan_word(&rest);
    bool is_known = strncmp(after_sign, "1.#", 3) == 0 || strncmp(after_sign, "1,#", 3) == 0;
    for (size_t i = 0; i < PC_COUNT_OF(spellings); i++) is_known |= pc_span_is(word, spellings[i]);
    if (!is_known) return false;
    *scanner = rest;
    *out = NAN;
    return true;
}

// Exporters that print in the user's locale write "0,5". Since blanks part the numbers, it can mean nothing else.
static bool is_decimal_mark(const char *at) { return *at == '.' || (*at == ',' && (is_digit(at[1]) || at[1] == '#')); }

bool pc_scan_float(pc_scanner *scanner, float *out) {
    const uint64_t full = UINT64_MAX / 10 - 1; // Further digits are far below a float's precision.
    if (!pc_scan_has_more(scanner)) return false;
    const char *first = scanner->at + (*scanner->at == '-' || *scanner->at == '+'), *at = first;
    uint64_t digits = 0;
    int64_t exponent = 0, stated = 0;
    for (; is_digit(*at); at++)
        if (digits < full)
            digits = digits * 10 + (uint64_t)(*at - '0');
        else
            exponent++;
    bool has_digits = at > first;
    const char *mark = is_decimal_mark(at) ? at : NULL;
    if (mark)
        for (at++; is_digit(*at); at++)
            if (digits < full) digits = digits * 10 + (uint64_t)(*at - '0'), exponent--;
    has_digits |= mark && *mark == '.' && at > mark + 1;
    if (!has_digits || (mark && mark[1] == '#')) return scan_non_number(scanner, first, out);
    pc_scanner rest = {at, scanner->line};
    if (pc_ascii_lower(*at) == 'e' || pc_ascii_lower(*at) == 'd') { // Fortran writes 1.5D+00.
        rest.at++;
        if (!pc_scan_integer(&rest, &stated)) return false;
    }
    if (!pc_scan_at_word_end(&rest)) return false;
    float size = scale_by_ten(digits, exponent + stated);
    *out = *scanner->at == '-' ? -size : size;
    *scanner = rest;
    return true;
}

uint32_t pc_scan_floats(pc_scanner *scanner, float *out, uint32_t most) {
    uint32_t count = 0;
    while (count < most && pc_scan_float(scanner, &out[count])) count++;
    return count;
}

bool pc_scan_fail_number(pc_scanner *scanner, pc_error *err) {
    pc_span word = pc_scan_word(scanner);
    if (word.length == 0)
        return pc_fail(err, PC_ERROR_FORMAT, "a number is missing%s", *scanner->at ? "" : "; the file is truncated");
    bool has_comma = memchr(word.text, ',', word.length) != NULL;
    return pc_fail(err, PC_ERROR_FORMAT, "\"%.*s\" is not a number%s", PC_SPAN_ARGUMENTS(word),
                   has_comma ? "; put spaces between numbers, not commas" : "");
}

bool pc_span_is(pc_span span, const char *word) {
    for (size_t i = 0; i < span.length; i++)
        if (pc_ascii_lower(span.text[i]) != word[i]) return false;
    return word[span.length] == '\0';
}

int pc_span_compare(pc_span a, pc_span b) {
    if (a.length != b.length) return a.length < b.length ? -1 : 1;
    return a.length ? memcmp(a.text, b.text, a.length) : 0;
}
