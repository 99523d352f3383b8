#include "model/json.h"

#include "base/format.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

bool pc_json_start(const pc_tree *tree, pc_json *root, pc_error *err) {
    *root = (pc_json){tree->root, .err = err};
    return pc_tree_check_top(tree->root, err);
}

const char *pc_json_place(pc_json json, char *text, size_t size) {
    text[0] = '\0';
    for (size_t i = 0, used = 0; i < json.depth && used < size; i++)
        used += (size_t)(json.steps[i].key ? snprintf(text + used, size - used, "%s%s", i ? "." : "", json.steps[i].key)
                                           : snprintf(text + used, size - used, "[%zu]", json.steps[i].index));
    return text;
}

void pc_json_set_error(pc_json json, pc_error_code code, const char *format, ...) {
    if (!pc_json_ok(json)) return;
    char cause[sizeof json.err->message];
    PC_FORMAT_ARGUMENTS(cause, format);
    pc_error_set(json.err, code, "%s", cause);
    if (json.depth > 0) pc_error_prefix(json.err, "%s", PC_JSON_PLACE(json));
}

static const char *name_of_type(pc_value_kind type) {
    switch (type) {
    case PC_VALUE_OBJECT: return "an object";
    case PC_VALUE_LIST: return "an array";
    case PC_VALUE_TEXT: return "a string";
    case PC_VALUE_TRUE: return "true or false";
    case PC_VALUE_NULL: return "null";
    default: return "a number";
    }
}

// False for an absent value too, but that is no failure.
static bool has_type(const pc_json *json, pc_value_kind type) {
    if (!json->value) return false;
    pc_value_kind found = pc_value_is_flag(json->value) ? PC_VALUE_TRUE : json->value->kind;
    return found == type || pc_json_fail(*json, "it is %s; it must be %s", name_of_type(found), name_of_type(type));
}

static pc_json step(pc_json json, const char *key, size_t index, const pc_value *value) {
    if (json.depth < PC_JSON_DEPTH) {
        json.steps[json.depth].key = key;
        json.steps[json.depth++].index = index;
    }
    json.value = value;
    return json;
}

pc_json pc_json_member(pc_json object, const char *key) {
    const pc_value *value = has_type(&object, PC_VALUE_OBJECT) ? pc_value_member(object.value, key) : NULL;
    return step(object, key, 0, pc_value_is(value, PC_VALUE_NULL) ? NULL : value);
}

pc_json pc_json_required(pc_json object, const char *key) {
    pc_json member = pc_json_member(object, key);
    if (!member.value) pc_json_set_error(object, PC_ERROR_FORMAT, "\"%s\" is missing", key);
    return member;
}

pc_json pc_json_item(pc_json array, size_t index) {
    return step(array, NULL, index, has_type(&array, PC_VALUE_LIST) ? pc_value_item(array.value, index) : NULL);
}

uint32_t pc_json_count(pc_json array) {
    return has_type(&array, PC_VALUE_LIST) ? (uint32_t)pc_value_count(array.value) : 0;
}

bool pc_json_flag(pc_json json) { return has_type(&json, PC_VALUE_TRUE) && pc_value_is(json.value, PC_VALUE_TRUE); }

const char *pc_json_text(pc_json json, const char *fallback) {
    return has_type(&json, PC_VALUE_TEXT) ? pc_value_text(json.value) : fallback;
}

float pc_json_number(pc_json json, float fallback) {
    if (!has_type(&json, PC_VALUE_NUMBER)) return fallback;
    double value = pc_value_number(json.value);
    if (fabs(value) <= FLT_MAX) return (float)value;
    if (fabs(value) <= FLT_MAX * (1 + 1e-6)) return value > 0 ? FLT_MAX : -FLT_MAX; // Printed with too few digits.
    pc_json_set_error(json, PC_ERROR_FORMAT, "%g is too large for a float", value);
    return fallback;
}

bool pc_json_numbers(pc_json json, float *out, uint32_t count) {
    if (!has_type(&json, PC_VALUE_LIST)) return false;
    if (pc_json_count(json) != count)
        return pc_json_fail(json, "it has %u numbers; it must have %u", pc_json_count(json), count);
    for (uint32_t i = 0; i < count; i++) out[i] = pc_json_number(pc_json_item(json, i), out[i]);
    return true;
}

uint64_t pc_json_whole(pc_json json, uint64_t fallback, uint64_t most) {
    if (!has_type(&json, PC_VALUE_NUMBER)) return fallback;
    double value = pc_value_number(json.value);
    if (value >= 0 && value <= (double)most && value == floor(value)) return (uint64_t)value;
    pc_json_set_error(json, PC_ERROR_FORMAT, "it is %.16g; it must be a whole number from 0 to %.16g", value,
                      (double)most);
    return fallback;
}

uint32_t pc_json_index(pc_json json, pc_json array) {
    if (!has_type(&json, PC_VALUE_NUMBER)) return UINT32_MAX;
    double value = pc_value_number(json.value);
    uint32_t count = pc_json_count(array);
    if (value >= 0 && value < count && value == floor(value)) return (uint32_t)value;
    pc_json_set_error(json, PC_ERROR_FORMAT, "index %.16g is out of range; \"%s\" has %u", value, PC_JSON_PLACE(array),
                      count);
    return UINT32_MAX;
}

pc_json pc_json_follow(pc_json json, pc_json array) { return pc_json_item(array, pc_json_index(json, array)); }
