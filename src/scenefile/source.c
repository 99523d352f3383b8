#include "scenefile/source.h"

#include "model/reader.h"

#include <stdarg.h>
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
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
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

enum { LONGEST_COMPARED = 48 };

static size_t least(size_t a, size_t b) { return a < b ? a : b; }

// Insertions, deletions, changes and swaps of neighbours (Damerau's distance), whatever the case.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    uint8_t edits[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];
    for (size_t i = 0; i <= a_length; i++)
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = i + j;
            if (i && j)
                best = least(least(edits[i - 1][j], edits[i][j - 1]) + 1,
                             edits[i - 1][j - 1] + (pc_ascii_lower(a[i - 1]) != pc_ascii_lower(b[j - 1])));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = least(best, edits[i - 2][j - 2] + 1u);
            edits[i][j] = (uint8_t)best;
        }
    return edits[a_length][b_length];
}

void pc_guess_offer(pc_guess *guess, const char *name) {
    if (!name[0]) return;
    size_t distance = edit_distance(guess->wrong, least(guess->length, LONGEST_COMPARED), name,
                                    least(strlen(name), LONGEST_COMPARED));
    if (guess->nearest && distance >= guess->distance) return;
    guess->nearest = name;
    guess->distance = distance;
}

void pc_guess_offer_all(pc_guess *guess, const char *const *names) {
    for (; names && *names; names++) pc_guess_offer(guess, *names);
}

const char *pc_guess_text(const pc_guess *guess, char *text, size_t size) {
    if (!guess->nearest) return "; there are none";
    snprintf(text, size, "; the nearest is \"%.80s\"", guess->nearest);
    return text;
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
        pc_guess guess = {.wrong = member.key, .length = strlen(member.key)};
        pc_guess_offer_all(&guess, names);
        return pc_source_fail(&member, err, "is not a field%s", PC_GUESS_TEXT(&guess));
    }
    return true;
}
