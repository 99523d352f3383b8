#include "base/error.h"

#include "base/format.h"

static void replace_control_characters(char *text) {
    for (; *text; text++)
        if ((unsigned char)*text < ' ' || *text == '\x7f') *text = '?';
}

const char *pc_version(void) { return PC_VERSION; }

void pc_error_set(pc_error *err, pc_error_code code, const char *format, ...) {
    if (!err) return;
    pc_error result = {.code = code}; // Formatted aside, because an argument may be the old message.
    PC_FORMAT_ARGUMENTS(result.message, format);
    replace_control_characters(result.message);
    *err = result;
}

void pc_error_prefix(pc_error *err, const char *format, ...) {
    if (!err) return;
    char place[sizeof err->message / 2]; // Half, so that a long name cannot push the cause out.
    PC_FORMAT_ARGUMENTS(place, format);
    replace_control_characters(place);
    pc_error_set(err, err->code, "%s: %s", place, err->message);
}

bool pc_check_stamp(uint32_t stamp, const char *kind, pc_error *err) {
    if (stamp == PC_STAMP) return true;
    return pc_fail(err, PC_ERROR_ARGUMENT, "%s descriptor is not set up; start from pc_%s_defaults()", kind, kind);
}

bool pc_check_range(double value, double low, double high, const char *what, pc_error *err) {
    if (value >= low && value <= high) return true;
    return pc_fail(err, PC_ERROR_ARGUMENT, "%s is %g; it must be from %g to %g", what, value, low, high);
}

void pc_warn(const pc_warning_sink *sink, const char *format, ...) {
    if (!sink->warn) return;
    pc_error warning;
    PC_FORMAT_ARGUMENTS(warning.message, format);
    replace_control_characters(warning.message);
    sink->warn(sink->user, warning.message);
}
