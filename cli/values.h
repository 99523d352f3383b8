// The values of options. Each takes the whole of `text`, or returns false.
#pragma once

#include "command.h"

bool parse_number(const char *text, double low, double high, double *out);
bool parse_count(const char *text, uint32_t low, uint32_t high, uint32_t *out);
bool parse_point(const char *text, pc_vec3 *out);                                         // X,Y,Z
bool parse_size(const char *text, uint32_t largest, uint32_t *width, uint32_t *height);   // WxH
bool parse_fraction(const char *text, uint32_t largest, uint32_t *part, uint32_t *whole); // I/N, with I from 1 to N
bool parse_color(const char *text, pc_rgb *out);                                          // #RRGGBB, in sRGB
// The place of `text` among choices such as "cpu|gl|auto".
bool parse_choice(const char *text, const char *choices, int *out);
