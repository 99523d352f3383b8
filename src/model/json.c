#include "model/json.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

bool pc_json_parse(pc_bytes text, pc_json *root, pc_error *err) { return pc_json_parse_with(text, 0, root, err); }

bool pc_json_parse_with(pc_bytes text, size_t flags, pc_json *root, pc_error *err) {
    json_error_t problem;
    // JSON has one kind of number: 1.0 may be an index, and 100000000000000000000 a distance.
    *root = (pc_json){json_loadb((const char *)text.data, text.size, flags | JSON_DECODE_INT_AS_REAL, &problem),
                      .err = err};
    if (json_is_object(root->value)) return true;
    if (root->value) return pc_fail(err, PC_ERROR_FORMAT, "the JSON is an array, not an object");
    if (json_error_code(&problem) == json_error_out_of_memory)
        return pc_fail(err, PC_ERROR_MEMORY, "out of memory while parsing JSON");
    bool truncated = json_error_code(&problem) == json_error_premature_end_of_input;
    return pc_fail(err, PC_ERROR_FORMAT, "line %d, column %d: the JSON is %s: %s", problem.line, problem.column,
                   truncated ? "truncated" : "not valid", problem.text);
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
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    pc_error_set(json.err, code, "%s", cause);
    if (json.depth > 0) pc_error_prefix(json.err, "%s", PC_JSON_PLACE(json));
}

static const char *name_of_type(json_type type) {
    switch (type) {
    case JSON_OBJECT: return "an object";
    case JSON_ARRAY: return "an array";
    case JSON_STRING: return "a string";
    case JSON_TRUE: return "true or false";
    case JSON_NULL: return "null";
    default: return "a number";
    }
}

// False for an absent value too, but that is no failure.
static bool has_type(const pc_json *json, json_type type) {
    if (!json->value) return false;
    json_type found = json_is_boolean(json->value) ? JSON_TRUE : json_typeof(json->value);
    return found == type || pc_json_fail(*json, "it is %s; it must be %s", name_of_type(found), name_of_type(type));
}

static pc_json step(pc_json json, const char *key, size_t index, json_t *value) {
    if (json.depth < PC_JSON_DEPTH) {
        json.steps[json.depth].key = key;
        json.steps[json.depth++].index = index;
    }
    json.value = value;
    return json;
}

pc_json pc_json_member(pc_json object, const char *key) {
    json_t *value = has_type(&object, JSON_OBJECT) ? json_object_get(object.value, key) : NULL;
    return step(object, key, 0, json_is_null(value) ? NULL : value);
}

pc_json pc_json_required(pc_json object, const char *key) {
    pc_json member = pc_json_member(object, key);
    if (!member.value) pc_json_set_error(object, PC_ERROR_FORMAT, "\"%s\" is missing", key);
    return member;
}

pc_json pc_json_item(pc_json array, size_t index) {
    return step(array, NULL, index, has_type(&array, JSON_ARRAY) ? json_array_get(array.value, index) : NULL);
}

uint32_t pc_json_count(pc_json array) {
    return has_type(&array, JSON_ARRAY) ? (uint32_t)json_array_size(array.value) : 0;
}

bool pc_json_flag(pc_json json) { return has_type(&json, JSON_TRUE) && json_is_true(json.value); }

const char *pc_json_text(pc_json json, const char *fallback) {
    return has_type(&json, JSON_STRING) ? json_string_value(json.value) : fallback;
}

float pc_json_number(pc_json json, float fallback) {
    if (!has_type(&json, JSON_REAL)) return fallback;
    double value = json_real_value(json.value);
    if (fabs(value) <= FLT_MAX) return (float)value;
    if (fabs(value) <= FLT_MAX * (1 + 1e-6)) return value > 0 ? FLT_MAX : -FLT_MAX; // Printed with too few digits.
    pc_json_set_error(json, PC_ERROR_FORMAT, "%g is too large for a float", value);
    return fallback;
}

bool pc_json_numbers(pc_json json, float *out, uint32_t count) {
    if (!has_type(&json, JSON_ARRAY)) return false;
    if (pc_json_count(json) != count)
        return pc_json_fail(json, "it has %u numbers; it must have %u", pc_json_count(json), count);
    for (uint32_t i = 0; i < count; i++) out[i] = pc_json_number(pc_json_item(json, i), out[i]);
    return true;
}

uint64_t pc_json_whole(pc_json json, uint64_t fallback, uint64_t most) {
    if (!has_type(&json, JSON_REAL)) return fallback;
    double value = json_real_value(json.value);
    if (value >= 0 && value <= (double)most && value == floor(value)) return (uint64_t)value;
    pc_json_set_error(json, PC_ERROR_FORMAT, "it is %.16g; it must be a whole number from 0 to %.16g", value,
                      (double)most);
    return fallback;
}

uint32_t pc_json_index(pc_json json, pc_json array) {
    if (!has_type(&json, JSON_REAL)) return UINT32_MAX;
    double value = json_real_value(json.value);
    uint32_t count = pc_json_count(array);
    if (value >= 0 && value < count && value == floor(value)) return (uint32_t)value;
    pc_json_set_error(json, PC_ERROR_FORMAT, "index %.16g is out of range; \"%s\" has %u", value, PC_JSON_PLACE(array),
                      count);
    return UINT32_MAX;
}

pc_json pc_json_follow(pc_json json, pc_json array) { return pc_json_item(array, pc_json_index(json, array)); }
