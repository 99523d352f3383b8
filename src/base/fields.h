// Field tables: each value of a descriptor, described once. Validation, scene files, paths, sliders, the JSON Schema
// and the reference page all read them. Defaults are not here: they come from the descriptor's defaults function.
#pragma once

#include "base/memory.h"

#include <stddef.h>

typedef enum pc_field_type {
    PC_FIELD_NUMBER, // float
    PC_FIELD_ANGLE,  // float: radians in the struct, and degrees in files and in the field's range.
    PC_FIELD_VEC2,
    PC_FIELD_VEC3,
    PC_FIELD_RGB,
    PC_FIELD_RGBA,   // The range is that of red, green and blue; alpha is from 0 to 1.
    PC_FIELD_WHOLE,  // uint32_t
    PC_FIELD_FLAG,   // bool
    PC_FIELD_CHOICE, // An enum whose values count from 0.
    PC_FIELD_TEXT,   // const char *
    PC_FIELD_HANDLE, // A slot and a generation, which a file gives by name.
    PC_FIELD_POINTS, // const pc_vec2 *, with a uint32_t count elsewhere.
    PC_FIELD_CELLS,  // const int32_t *, likewise.
    PC_FIELD_TABLE,  // A struct with a table of its own.
} pc_field_type;

// Ready-made values for a nested struct. A file gives one's name in its place, or as its member "preset".
typedef struct pc_field_presets {
    const char *const *names;                  // Ending in NULL.
    void (*fill)(uint32_t index, void *value); // The struct's fields must all be numeric.
} pc_field_presets;

typedef struct pc_field {
    const char *name;
    pc_field_type type;
    size_t offset;
    double low, high; // Of every number in it. Only a `high` of INFINITY admits infinity.
    const char *unit; // "" for none.
    const char *help;
    bool automatic; // A number that may be PC_AUTO.
    bool role;      // A table whose first field turns it on. A file that gives the table raises that from 0 to 1.
    bool internal;  // Validated, but not for files.
    bool fixed;     // Read once, when its object is made.
    const char *const *choices;         // Of a choice, ending in NULL.
    const char *section;                // Of a handle: the part of a scene file that holds the names.
    size_t count_offset;                // Of points and cells.
    const struct pc_field_table *table; // Of a nested struct.
    const pc_field_presets *presets;    // Likewise, or NULL.
} pc_field;

typedef struct pc_field_table {
    const char *name; // In the schema and the reference page.
    const pc_field *fields;
    size_t count;
} pc_field_table;

// Rows for the struct that PC_FIELD_OWNER names. After the help there may be more, such as `.automatic = true`.
#define PC_ROW_AS(label, member, kind, ...) \
    { .name = label, .type = kind, .offset = offsetof(PC_FIELD_OWNER, member), __VA_ARGS__ }
#define PC_RANGE(from, to, units) .low = (from), .high = (to), .unit = units
#define PC_ROW(member, kind, from, to, units, ...) \
    PC_ROW_AS(#member, member, PC_FIELD_##kind, PC_RANGE(from, to, units), .help = __VA_ARGS__)
// For a member of a struct within the owner, which a file sees as the owner's own. `outer` is like `desc.`, or empty.
#define PC_INNER_ROW(outer, member, kind, from, to, units, ...) \
    PC_ROW_AS(#member, outer member, PC_FIELD_##kind, PC_RANGE(from, to, units), .help = __VA_ARGS__)
#define PC_FLAG_ROW(member, ...) PC_ROW(member, FLAG, 0, 1, "", __VA_ARGS__)
#define PC_TEXT_ROW(member, ...) PC_ROW(member, TEXT, 0, 0, "", __VA_ARGS__)
#define PC_CHOICE_ROW(member, names, ...) \
    PC_ROW(member, CHOICE, 0, (int)PC_COUNT_OF(names) - 2, "", __VA_ARGS__, .choices = (names))
#define PC_HANDLE_ROW(member, names, ...) PC_ROW(member, HANDLE, 0, 0, "", __VA_ARGS__, .section = (names))
#define PC_TABLE_ROW(member, rows, ...) PC_ROW(member, TABLE, 0, 0, "", __VA_ARGS__, .table = &(rows))
#define PC_TABLE(label, rows) \
    { label, rows, PC_COUNT_OF(rows) }

// Bounds for values that have no natural one. Within them, no sum or product that the engine forms overflows.
#define PC_FAR 1e6
#define PC_BRIGHT 1e6

enum { PC_FIELD_MAX_NUMBERS = 4 };

// Fails on the first value of `object` that is out of range: "element light.range is -1; it must be from 0 to 1e+06",
// where `what` is "element". It does not look at stamps or handles.
bool pc_fields_check(const pc_field_table *table, const void *object, const char *what, pc_error *err);

// The field whose name is the first `length` bytes of `name`, or NULL. It never gives an internal one.
const pc_field *pc_field_find(const pc_field_table *table, const char *name, size_t length);

// Numbers, vectors, colours, flags and choices can all be handled as one to four numbers, in the units of files.
// This gives how many, or 0 for any other field. Below, `value` is the address of the field itself.
uint32_t pc_field_width(const pc_field *field);
double pc_field_get(const pc_field *field, const void *value, uint32_t component);
// `number` must have passed pc_field_check_number().
void pc_field_put(const pc_field *field, void *value, uint32_t component, double number);
// The message is the end of a sentence that starts with the value's name: "is 2; it must be from 0 to 1".
bool pc_field_check_number(const pc_field *field, uint32_t component, double number, pc_error *err);
// "x", "y" and "z", or "r", "g", "b" and "a"; NULL for a field of one number.
const char *pc_field_component_name(const pc_field *field, uint32_t component);
