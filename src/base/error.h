// Filling in a pc_error.
#pragma once

#include <petrichor/base.h>

#define PC_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

// Control characters in the result become '?', so that a name from a file cannot drive a terminal.
void pc_error_set(pc_error *err, pc_error_code code, const char *format, ...) PC_PRINTF(3);
// Puts "<text>: " in front of the message, to say where the failure happened.
void pc_error_prefix(pc_error *err, const char *format, ...) PC_PRINTF(2);

// The same as expressions that are false, for `return pc_fail(...)`. As macros they let analysers see that value.
#define pc_fail(err, code, ...) (pc_error_set(err, code, __VA_ARGS__), pc_false())
#define pc_fail_within(err, ...) (pc_error_prefix(err, __VA_ARGS__), pc_false())
static inline bool pc_false(void) { return false; }

// Fails unless a descriptor came from pc_<kind>_defaults().
bool pc_check_stamp(uint32_t stamp, const char *kind, pc_error *err);
// Fails unless `value` is from `low` to `high`, which NaN never is. `what` reads like "material roughness".
bool pc_check_range(double value, double low, double high, const char *what, pc_error *err);

void pc_warn(const pc_warning_sink *sink, const char *format, ...) PC_PRINTF(2);
