#include "base/fields.h"

#include <petrichor/element.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

static const double RADIANS_PER_DEGREE = 3.14159265358979323846 / 180;

const pc_field *pc_field_find(const pc_field_table *table, const char *name, size_t length) {
    for (const pc_field *field = table->fields; field < table->fields + table->count; field++)
        if (!field->internal && strncmp(field->name, name, length) == 0 && !field->name[length]) return field;
    return NULL;
}

uint32_t pc_field_width(const pc_field *field) {
    switch (field->type) {
    case PC_FIELD_NUMBER:
    case PC_FIELD_ANGLE:
    case PC_FIELD_WHOLE:
    case PC_FIELD_FLAG:
    case PC_FIELD_CHOICE: return 1;
    case PC_FIELD_VEC2: return 2;
    case PC_FIELD_VEC3:
    case PC_FIELD_RGB: return 3;
    case PC_FIELD_RGBA: return 4;
    default: return 0;
    }
}

const char *pc_field_component_name(const pc_field *field, uint32_t component) {
    static const char *const axes[] = {"x", "y", "z", "w"}, *const channels[] = {"r", "g", "b", "a"};
    if (pc_field_width(field) < 2) return NULL;
    return (field->type == PC_FIELD_RGB || field->type == PC_FIELD_RGBA ? channels : axes)[component];
}

double pc_field_get(const pc_field *field, const void *value, uint32_t component) {
    switch (field->type) {
    case PC_FIELD_FLAG: return *(const bool *)value;
    case PC_FIELD_WHOLE:
    case PC_FIELD_CHOICE: return *(const uint32_t *)value;
    case PC_FIELD_ANGLE: return (float)(*(const float *)value / RADIANS_PER_DEGREE); // Rounded, so that pi / 2 is 90.
    default: return ((const float *)value)[component];
    }
}

void pc_field_put(const pc_field *field, void *value, uint32_t component, double number) {
    switch (field->type) {
    case PC_FIELD_FLAG: *(bool *)value = number != 0; break;
    case PC_FIELD_WHOLE:
    case PC_FIELD_CHOICE: *(uint32_t *)value = (uint32_t)number; break;
    case PC_FIELD_ANGLE: *(float *)value = (float)(number * RADIANS_PER_DEGREE); break;
    default: ((float *)value)[component] = (float)number;
    }
}

bool pc_field_check_number(const pc_field *field, uint32_t component, double number, pc_error *err) {
    bool whole = field->type == PC_FIELD_WHOLE || field->type == PC_FIELD_FLAG || field->type == PC_FIELD_CHOICE
                 || field->type == PC_FIELD_CELLS;
    double low = field->low, high = component == 3 ? 1 : field->high;
    // A bound such as 0.05 is no float, so both it and the float nearest to it must pass.
    bool within = (number >= low && number <= high) || (!whole && (number == (float)low || number == (float)high));
    if (whole ? within && number == floor(number) : within || (field->automatic && number == PC_AUTO)) return true;
    return pc_fail(err, PC_ERROR_ARGUMENT, "is %.*g; it must be %sfrom %.10g to %.10g%s%s", whole ? 10 : 7, number,
                   whole ? "a whole number " : "", low, high, *field->unit ? " " : "", field->unit);
}

// Puts a part of the path in front of a message that starts with the rest of the path, or with " is".
static bool fail_under(const char *part, const char *separator, pc_error *err) {
    if (err) pc_error_set(err, err->code, "%s%s%s", part, separator, err->message);
    return false;
}

static bool check_list(const pc_field *field, const char *object, pc_error *err) {
    const void *items = *(const void *const *)(object + field->offset);
    uint32_t count = *(const uint32_t *)(object + field->count_offset);
    if (count && !items) return pc_fail(err, PC_ERROR_ARGUMENT, "%s is NULL, but its count is %u", field->name, count);
    size_t width = field->type == PC_FIELD_POINTS ? 2 : 1;
    for (size_t i = 0; i < count * width; i++) {
        double number = width == 2 ? (double)((const float *)items)[i] : (double)((const int32_t *)items)[i];
        if (pc_field_check_number(field, 0, number, err)) continue;
        char place[64];
        snprintf(place, sizeof place, "%s[%zu]", field->name, i / width);
        return fail_under(place, " ", err);
    }
    return true;
}

static bool check_numbers(const pc_field *field, const void *value, pc_error *err) {
    for (uint32_t i = 0, width = pc_field_width(field); i < width; i++) {
        if (pc_field_check_number(field, i, pc_field_get(field, value, i), err)) continue;
        if (width > 1) fail_under(pc_field_component_name(field, i), " ", err);
        return fail_under(field->name, width > 1 ? "." : " ", err);
    }
    return true;
}

static bool check_table(const pc_field_table *table, const char *object, pc_error *err) {
    for (const pc_field *field = table->fields; field < table->fields + table->count; field++) {
        const char *value = object + field->offset;
        switch (field->type) {
        case PC_FIELD_TABLE:
            if (!check_table(field->table, value, err)) return fail_under(field->name, ".", err);
            break;
        case PC_FIELD_TEXT:
            if (!*(const char *const *)value)
                return pc_fail(err, PC_ERROR_ARGUMENT, "%s is NULL; it must be a string", field->name);
            break;
        case PC_FIELD_POINTS:
        case PC_FIELD_CELLS:
            if (!check_list(field, object, err)) return false;
            break;
        default:
            if (!check_numbers(field, value, err)) return false;
        }
    }
    return true;
}

bool pc_fields_check(const pc_field_table *table, const void *object, const char *what, pc_error *err) {
    return check_table(table, object, err) || fail_under(what, " ", err);
}
