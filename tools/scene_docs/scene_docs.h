// Writing the field tables out for editors and for people.
#pragma once

#include "scenefile/format.h"

#include <jansson.h>

void print_schema(void);
void print_reference(void);

// A descriptor of the section with its defaults. It lasts until the next call.
const char *defaults_of(const pc_section *section);
// A value as a file would have it, or NULL if a file cannot: an absent name, an empty list, infinity.
json_t *value_as_json(const pc_field *field, const void *value);
// On one line, with the fewest digits that a float needs. It releases the value.
void print_compact(json_t *value);
