// Prints the JSON Schema or the reference page of scene files.
#include "scene_docs.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

const char *defaults_of(const pc_section *section) {
    static _Alignas(PC_ALIGNMENT) char desc[4096];
    assert(section->size <= sizeof desc);
    memset(desc, 0, sizeof desc);
    if (section->defaults) section->defaults(desc);
    return desc;
}

static json_t *number_as_json(double number) {
    if (number == PC_AUTO) return json_string("auto");
    if (!isfinite(number)) return NULL;
    return number == floor(number) ? json_integer((json_int_t)number) : json_real(number);
}

json_t *value_as_json(const pc_field *field, const void *value) {
    uint32_t width = pc_field_width(field);
    if (width == 0) return NULL;
    double first = pc_field_get(field, value, 0);
    if (field->type == PC_FIELD_FLAG) return json_boolean(first != 0);
    if (field->type == PC_FIELD_CHOICE) return json_string(field->choices[(size_t)first]);
    if (width == 1) return number_as_json(first);
    json_t *list = json_array();
    for (uint32_t i = 0; i < width; i++) json_array_append_new(list, number_as_json(pc_field_get(field, value, i)));
    return list;
}

void print_compact(json_t *value) {
    json_dumpf(value, stdout, JSON_ENCODE_ANY | JSON_REAL_PRECISION(6));
    json_decref(value);
}

int main(int argc, char **argv) {
    bool wants_schema = argc == 2 && strcmp(argv[1], "schema") == 0;
    if (!wants_schema && (argc != 2 || strcmp(argv[1], "reference") != 0)) {
        fputs("usage: petrichor_scene_docs schema|reference\n", stderr);
        return 2;
    }
    (wants_schema ? print_schema : print_reference)();
    return fflush(stdout) != 0 || ferror(stdout);
}
