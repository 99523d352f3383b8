// A value in a scene file and the way to it, however deep, so that a failure names its place.
#pragma once

#include "model/tree.h"

typedef struct pc_source {
    const pc_value *value;          // NULL if it is absent.
    const struct pc_source *parent; // It must outlast this one. NULL at the top.
    const char *key;                // NULL for an item of a list, and for the whole file.
    size_t index;
} pc_source;

static inline pc_source pc_source_member(const pc_source *object, const char *key) {
    return (pc_source){pc_value_member(object->value, key), object, key, 0};
}
static inline pc_source pc_source_item(const pc_source *list, size_t index) {
    return (pc_source){pc_value_item(list->value, index), list, NULL, index};
}
static inline pc_source pc_source_at(const pc_source *object, size_t index) {
    const pc_value *member = pc_value_member_at(object->value, index);
    return (pc_source){member, object, pc_value_key(member), 0};
}
// Runs a statement for each member, in the file's order.
#define PC_EACH_MEMBER(iterator, object) \
    for (size_t(iterator) = 0; pc_value_member_at((object)->value, iterator); (iterator)++)

// The text ends a sentence that starts with the place: "elements[2].light.range" and "is -1; it must be...".
void pc_source_set_error(const pc_source *at, pc_error *err, const char *format, ...) PC_PRINTF(3);
#define pc_source_fail(at, err, ...) (pc_source_set_error(at, err, __VA_ARGS__), pc_false())
// "... is a list; it must be " and `wanted`.
void pc_source_set_mismatch(const pc_source *at, const char *wanted, pc_error *err);
#define pc_source_mismatch(at, wanted, err) (pc_source_set_mismatch(at, wanted, err), pc_false())

bool pc_names_include(const char *const *names, const char *name);
// Fails unless it is an object whose members are all among `names`.
bool pc_source_check_members(const pc_source *object, const char *const *names, pc_error *err);
