// The program never calls setlocale(), so the C library reads numbers with a point everywhere.
#include "values.h"

#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// A number and the character after it. Moves `*text` past both.
static bool take_number(const char **text, char after, double low, double high, double *out) {
    char *end;
    *out = strtod(*text, &end);
    if (end == *text || *end != after) return false;
    *text = end + 1;
    return *out >= low && *out <= high;
}

static bool take_count(const char **text, const char *after, uint32_t low, uint32_t high, uint32_t *out) {
    char *end;
    unsigned long long value = strtoull(*text, &end, 10);
    if (!isdigit((unsigned char)**text) || tolower((unsigned char)*end) != *after) return false;
    *text = end + 1;
    *out = (uint32_t)value;
    return value >= low && value <= high;
}

bool parse_number(const char *text, double low, double high, double *out) {
    return take_number(&text, '\0', low, high, out);
}

bool parse_count(const char *text, uint32_t low, uint32_t high, uint32_t *out) {
    return take_count(&text, "", low, high, out);
}

bool parse_point(const char *text, pc_vec3 *out) {
    double v[3];
    for (int i = 0; i < 3; i++)
        if (!take_number(&text, i < 2 ? ',' : '\0', -FLT_MAX, FLT_MAX, &v[i])) return false;
    *out = (pc_vec3){(float)v[0], (float)v[1], (float)v[2]};
    return true;
}

bool parse_size(const char *text, uint32_t largest, uint32_t *width, uint32_t *height) {
    return take_count(&text, "x", 1, largest, width) && take_count(&text, "", 1, largest, height);
}

bool parse_fraction(const char *text, uint32_t largest, uint32_t *part, uint32_t *whole) {
    return take_count(&text, "/", 1, largest, part) && take_count(&text, "", *part, largest, whole);
}

// IEC 61966-2-1. Any C library's pow() is exact enough in doubles to round to the same float.
static float srgb_to_linear(unsigned long byte) {
    double encoded = (double)(byte & 0xff) / 255;
    return (float)(encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4));
}

bool parse_color(const char *text, pc_rgb *out) {
    enum { DIGITS = 6 };
    if (*text++ != '#' || strlen(text) != DIGITS || strspn(text, "0123456789abcdefABCDEF") != DIGITS) return false;
    unsigned long value = strtoul(text, NULL, 16);
    *out = (pc_rgb){srgb_to_linear(value >> 16), srgb_to_linear(value >> 8), srgb_to_linear(value)};
    return true;
}

bool parse_choice(const char *text, const char *choices, int *out) {
    for (*out = 0; *choices; ++*out) {
        size_t length = strcspn(choices, "|");
        if (length == strlen(text) && strncmp(text, choices, length) == 0) return true;
        choices += length + (choices[length] == '|');
    }
    return false;
}
