#include "scenefile/source.h"

#include "base/format.h"
#include "scenefile/guess.h"

#include <stdio.h>
#include <string.h>

static void write_place(const pc_source *at, char *text, size_t size) {
    if (at->parent) write_place(at->parent, text, size);
    size_t used = strlen(text);
    if (at->key)
        snprintf(text + used, size - used, "%s%s", used ? "." : "", at->key);
    else if (at->parent)
        snprintf(text + used, size - used, "[%zu]", at->index);
}

void pc_source_set_error(const pc_source *at, pc_error *err, const char *format, ...) {
    char place[sizeof err->message / 2] = "", cause[sizeof err->message];
    PC_FORMAT_ARGUMENTS(cause, format);
    write_place(at, place, sizeof place);
    pc_error_set(err, PC_ERROR_FORMAT, "%s %s", place[0] ? place : "it", cause);
}

void pc_source_set_mismatch(const pc_source *at, const char *wanted, pc_error *err) {
    const pc_value *value = at->value;
    if (pc_value_is(value, PC_VALUE_TEXT))
        pc_source_set_error(at, err, "is \"%.60s\"; it must be %s", pc_value_text(value), wanted);
    else if (pc_value_is(value, PC_VALUE_NUMBER))
        pc_source_set_error(at, err, "is %.10g; it must be %s", pc_value_number(value), wanted);
    else if (pc_value_is(value, PC_VALUE_LIST))
        pc_source_set_error(at, err, "is a list of %zu; it must be %s", pc_value_count(value), wanted);
    else
        pc_source_set_error(at, err, "is %s; it must be %s",
                            !value                                ? "missing"
                            : pc_value_is(value, PC_VALUE_OBJECT) ? "an object"
                            : pc_value_is(value, PC_VALUE_NULL)   ? "null"
                            : pc_value_is(value, PC_VALUE_TRUE)   ? "true"
                                                                  : "false",
                            wanted);
}

bool pc_names_include(const char *const *names, const char *name) {
    for (; names && *names; names++)
        if (strcmp(*names, name) == 0) return true;
    return false;
}

bool pc_source_check_members(const pc_source *object, const char *const *names, pc_error *err) {
    if (!pc_value_is(object->value, PC_VALUE_OBJECT)) return pc_source_mismatch(object, "an object", err);
    PC_EACH_MEMBER(iterator, object) {
        pc_source member = pc_source_at(object, iterator);
        if (pc_names_include(names, member.key)) continue;
        pc_guess guess = pc_guess_for(member.key);
        pc_guess_offer_all(&guess, names);
        return pc_source_fail(&member, err, "is not a field%s", PC_GUESS_TEXT(&guess));
    }
    return true;
}
