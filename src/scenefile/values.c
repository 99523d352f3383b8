// From JSON to the fields of a descriptor.
#include "scenefile/script.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool pc_read_choice(const pc_source *from, const char *const *choices, uint32_t *out, pc_error *err) {
    if (!from->value) return true;
    const char *text = pc_value_text(from->value);
    char wanted[320] = "one of";
    for (uint32_t i = 0; text && choices[i]; i++)
        if (strcmp(text, choices[i]) == 0) return *out = i, true;
    for (uint32_t i = 0; choices[i]; i++)
        snprintf(wanted + strlen(wanted), sizeof wanted - strlen(wanted), "%s %s", i ? "," : "", choices[i]);
    if (!text) return pc_source_mismatch(from, wanted, err);
    pc_guess guess = pc_guess_for(text);
    pc_guess_offer_all(&guess, choices);
    return pc_source_fail(from, err, "is \"%.60s\"; it must be %s%s", text, wanted, PC_GUESS_TEXT(&guess));
}

static bool read_number(const pc_field *field, uint32_t component, const pc_source *from, double *out, pc_error *err) {
    const char *text = pc_value_text(from->value);
    if (field->automatic && text && strcmp(text, "auto") == 0) return *out = PC_AUTO, true;
    if (!pc_value_is(from->value, PC_VALUE_NUMBER))
        return pc_source_mismatch(from, field->automatic ? "a number or \"auto\"" : "a number", err);
    *out = pc_value_number(from->value);
    return pc_field_check_number(field, component, *out, err) || pc_source_fail(from, err, "%s", err->message);
}

bool pc_read_seconds(const pc_source *from, double *out, pc_error *err) {
    static const pc_field seconds = {.type = PC_FIELD_NUMBER, PC_RANGE(-PC_FAR, PC_FAR, "s")};
    return !from->value || read_number(&seconds, 0, from, out, err);
}

// Colour is sRGB-encoded and alpha is not, as on the web.
static bool parse_hex_color(const char *text, uint32_t width, double *numbers) {
    if (*text++ != '#') return false;
    size_t digits = strlen(text);
    if ((digits != 6 && digits != 2 * (size_t)width) || strspn(text, "0123456789abcdefABCDEF") != digits) return false;
    uint32_t bits = (uint32_t)strtoul(text, NULL, 16);
    pc_rgb color = pc_rgb_from_hex(digits == 6 ? bits : bits >> 8);
    numbers[0] = color.r, numbers[1] = color.g, numbers[2] = color.b;
    numbers[3] = digits == 6 ? 1 : (bits & 0xff) / 255.0;
    return true;
}

static bool read_vector(const pc_field *field, const pc_source *from, double *numbers, pc_error *err) {
    uint32_t width = pc_field_width(field);
    size_t count = pc_value_count(from->value);
    bool is_color = field->type == PC_FIELD_RGB || field->type == PC_FIELD_RGBA;
    if (is_color && pc_value_is(from->value, PC_VALUE_TEXT)
        && parse_hex_color(pc_value_text(from->value), width, numbers))
        return true;
    if (count != width && !(is_color && count == 3))
        return pc_source_mismatch(from,
                                  width == 4   ? "\"#rrggbb\", \"#rrggbbaa\" or a list of 3 or 4 numbers"
                                  : is_color   ? "\"#rrggbb\" or a list of 3 numbers"
                                  : width == 3 ? "a list of 3 numbers"
                                               : "a list of 2 numbers",
                                  err);
    numbers[3] = 1;
    for (uint32_t i = 0; i < count; i++) {
        pc_source item = pc_source_item(from, i);
        if (!read_number(field, i, &item, &numbers[i], err)) return false;
    }
    return true;
}

bool pc_read_numbers(pc_target target, const pc_source *from, double numbers[PC_FIELD_MAX_NUMBERS], pc_error *err) {
    const pc_field *field = target.field;
    uint32_t first = pc_target_first(target), choice = 0;
    if (field->type == PC_FIELD_FLAG) {
        numbers[0] = pc_value_is(from->value, PC_VALUE_TRUE);
        return pc_value_is_flag(from->value) || pc_source_mismatch(from, "true or false", err);
    }
    if (field->type == PC_FIELD_CHOICE)
        return pc_read_choice(from, field->choices, &choice, err) && (numbers[0] = choice, true);
    if (pc_target_end(target) - first > 1) return read_vector(field, from, numbers, err);
    return read_number(field, first, from, &numbers[first], err);
}

void pc_target_put(pc_script *script, pc_target target, const double numbers[PC_FIELD_MAX_NUMBERS]) {
    pc_keys_drop(script, target);
    for (uint32_t i = pc_target_first(target); i < pc_target_end(target); i++)
        pc_field_put(target.field, pc_target_value(script, target), i, numbers[i]);
}

// {"x": 1} changes one number of a vector and leaves the rest.
static bool read_components(pc_script *script, pc_target target, const pc_source *from, pc_error *err) {
    const char *names[PC_FIELD_MAX_NUMBERS + 2] = {"keys"};
    uint32_t width = pc_field_width(target.field);
    for (uint32_t i = 0; i < width; i++) names[i + 1] = pc_field_component_name(target.field, i);
    if (!pc_source_check_members(from, names, err)) return false;
    for (target.component = 0; target.component < (int)width; target.component++) {
        pc_source member = pc_source_member(from, names[target.component + 1]);
        if (member.value && !pc_read_value(script, target, &member, err)) return false;
    }
    return true;
}

static bool read_numeric(pc_script *script, pc_target target, const pc_source *from, pc_error *err) {
    bool is_vector = pc_target_end(target) - pc_target_first(target) > 1;
    if (pc_value_is(from->value, PC_VALUE_OBJECT))
        return is_vector && !pc_value_member(from->value, "keys") ? read_components(script, target, from, err)
                                                                  : pc_read_keys(script, target, from, err);
    double numbers[PC_FIELD_MAX_NUMBERS] = {0};
    if (!pc_read_numbers(target, from, numbers, err)) return false;
    pc_target_put(script, target, numbers);
    return true;
}

static bool read_text(pc_script *script, pc_target target, const pc_source *from, pc_error *err) {
    if (!pc_value_is(from->value, PC_VALUE_TEXT)) return pc_source_mismatch(from, "a string", err);
    size_t length = strlen(pc_value_text(from->value));
    if (!pc_script_spend(script, length, from, err)) return false;
    const char *text = pc_arena_copy_text(&script->arena, pc_value_text(from->value), length, err);
    if (!text) return false;
    *(const char **)pc_target_value(script, target) = text;
    return true;
}

static bool read_name(pc_script *script, pc_target target, const pc_source *from, pc_error *err) {
    if (!read_text(script, target, from, err)) return false;
    const char *name = *(const char **)pc_target_value(script, target);
    script->objects.items[target.object].name = name;
    return !strpbrk(name, PC_PATH_MARKS)
           || pc_source_mismatch(from, "a name with none of " PC_PATH_MARKS ", which paths use", err);
}

static bool read_handle(pc_script *script, pc_target target, const pc_source *from, pc_error *err) {
    const char *name = pc_value_text(from->value), *section = target.field->section;
    if (!name) return pc_source_mismatch(from, "a name, or \"\" for none", err);
    pc_handle handle = {0};
    if (name[0]) {
        pc_guess guess = pc_guess_for(name);
        uint32_t found = pc_object_find(script, section, name, &guess);
        if (found == PC_NO_OBJECT)
            return pc_source_fail(from, err, "is \"%.60s\", which is not among the %s%s", name, section,
                                  PC_GUESS_TEXT(&guess));
        handle = script->running ? script->objects.items[found].made.any : (pc_handle){found + 1, 0};
    }
    memcpy(pc_target_value(script, target), &handle, sizeof handle);
    return true;
}

static bool read_list(pc_script *script, pc_target target, const pc_source *from, pc_error *err) {
    const pc_field *field = target.field;
    bool has_points = field->type == PC_FIELD_POINTS;
    if (!pc_value_is(from->value, PC_VALUE_LIST))
        return pc_source_mismatch(from, has_points ? "a list of points, each [x, y]" : "a list of numbers", err);
    size_t count = pc_value_count(from->value);
    if (!pc_script_spend(script, count, from, err)) return false;
    void *items = pc_arena_allocate(&script->arena, count, has_points ? sizeof(pc_vec2) : sizeof(int32_t), err);
    if (!items) return false;
    const pc_field point = {.type = PC_FIELD_VEC2, PC_RANGE(field->low, field->high, field->unit)};
    for (size_t i = 0; i < count; i++) {
        pc_source item = pc_source_item(from, i);
        double numbers[PC_FIELD_MAX_NUMBERS] = {0};
        if (has_points ? !read_vector(&point, &item, numbers, err) : !read_number(field, 0, &item, numbers, err))
            return false;
        if (has_points)
            ((pc_vec2 *)items)[i] = (pc_vec2){(float)numbers[0], (float)numbers[1]};
        else
            ((int32_t *)items)[i] = (int32_t)numbers[0];
    }
    char *value = pc_target_value(script, target);
    memcpy(value, &items, sizeof items);
    *(uint32_t *)(value - field->offset + field->count_offset) = (uint32_t)count;
    return true;
}

// The preset comes first, wherever it is written, and the other members change it.
static bool read_with_preset(pc_script *script, pc_target target, const pc_source *from, pc_error *err) {
    static const char *const others[] = {"preset", NULL};
    const pc_field_table *table = target.field->table;
    bool has_members = pc_value_is(from->value, PC_VALUE_OBJECT);
    pc_source name = has_members ? pc_source_member(from, others[0]) : *from;
    uint32_t index = 0;
    if (!pc_read_choice(&name, target.field->presets->names, &index, err)) return false;
    if (name.value) {
        for (const pc_field *field = table->fields; field < table->fields + table->count; field++)
            pc_keys_drop(script, pc_target_of(target.object, target.offset, field));
        target.field->presets->fill(index, pc_target_value(script, target));
    }
    return !has_members || pc_read_fields(script, target.object, table, target.offset, from, others, err);
}

// To describe a role is to ask for it, and `true` asks for it as it is.
static bool read_table(pc_script *script, pc_target target, const pc_source *from, pc_error *err) {
    const pc_field *first = target.field->table->fields;
    if (target.field->presets) return read_with_preset(script, target, from, err);
    if (target.field->role) {
        pc_target toggle = pc_target_of(target.object, target.offset, first);
        double numbers[PC_FIELD_MAX_NUMBERS] = {!pc_value_is(from->value, PC_VALUE_FALSE)};
        bool is_off = pc_field_get(first, pc_target_value(script, toggle), 0) == 0;
        if (is_off || pc_value_is(from->value, PC_VALUE_FALSE)) pc_target_put(script, toggle, numbers);
        if (!pc_value_is(from->value, PC_VALUE_OBJECT))
            return pc_value_is_flag(from->value) || pc_source_mismatch(from, "true, false or an object", err);
    }
    return pc_read_fields(script, target.object, target.field->table, target.offset, from, NULL, err);
}

bool pc_read_value(pc_script *script, pc_target target, const pc_source *from, pc_error *err) {
    if (!pc_script_spend(script, 1, from, err)) return false;
    if (script->running && target.field->fixed) return pc_source_fail(from, err, "is fixed once the scene is loaded");
    switch (target.field->type) {
    case PC_FIELD_TEXT:
        return (strcmp(target.field->name, "name") == 0 ? read_name : read_text)(script, target, from, err);
    case PC_FIELD_HANDLE: return read_handle(script, target, from, err);
    case PC_FIELD_POINTS:
    case PC_FIELD_CELLS: return read_list(script, target, from, err);
    case PC_FIELD_TABLE: return read_table(script, target, from, err);
    default: return read_numeric(script, target, from, err);
    }
}

bool pc_read_fields(pc_script *script, uint32_t object, const pc_field_table *table, size_t offset,
                    const pc_source *from, const char *const *others, pc_error *err) {
    if (!pc_value_is(from->value, PC_VALUE_OBJECT)) {
        char wanted[128];
        snprintf(wanted, sizeof wanted, "an object, with fields such as \"%s\"", table->fields[0].name);
        return pc_source_mismatch(from, wanted, err);
    }
    PC_EACH_MEMBER(iterator, from) {
        pc_source member = pc_source_at(from, iterator);
        const pc_field *field = pc_field_find(table, member.key, strlen(member.key));
        if (field) {
            if (!pc_read_value(script, pc_target_of(object, offset, field), &member, err)) return false;
        } else if (strcmp(member.key, "comment") != 0 && !pc_names_include(others, member.key)) {
            pc_guess guess = pc_guess_for(member.key);
            pc_guess_offer_fields(&guess, table);
            pc_guess_offer_all(&guess, others);
            return pc_source_fail(&member, err, "is not a field%s", PC_GUESS_TEXT(&guess));
        }
    }
    return true;
}
