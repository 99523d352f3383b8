// The JSON Schema, in draft 7, which every editor knows. Jansson's builders take over the values that they are given.
#include "scene_docs.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static json_t *reference_to(const char *name) { return json_pack("{ss+}", "$ref", "#/definitions/", name); }

static json_t *define(json_t *definitions, const char *name, json_t *schema) {
    json_object_set_new(definitions, name, schema);
    return reference_to(name);
}

static json_t *typed(const char *type) { return json_pack("{ss}", "type", type); }
static json_t *either(json_t *a, json_t *b) { return json_pack("{s[oo]}", "anyOf", a, b); }
static json_t *list_of(json_t *item) { return json_pack("{ss so}", "type", "array", "items", item); }
static json_t *names_for(json_t *item) { return json_pack("{ss so}", "type", "object", "additionalProperties", item); }

static json_t *closed_object(json_t *properties) {
    return json_pack("{ss sb so}", "type", "object", "additionalProperties", false, "properties", properties);
}

static json_t *one_of(const char *const *choices) {
    json_t *names = json_array();
    while (*choices) json_array_append_new(names, json_string(*choices++));
    return json_pack("{so}", "enum", names);
}

static json_t *bound(double value) {
    return value == floor(value) ? json_integer((json_int_t)value) : json_real(value);
}

static json_t *number_within(const char *type, double low, double high) {
    json_t *schema = json_pack("{ss so}", "type", type, "minimum", bound(low));
    if (isfinite(high)) json_object_set_new(schema, "maximum", bound(high));
    return schema;
}

static json_t *component(const pc_field *field, uint32_t i) {
    return number_within("number", field->low, i == 3 ? 1 : field->high);
}

static json_t *vector(const pc_field *field, uint32_t least, uint32_t most) {
    json_t *items = json_array();
    for (uint32_t i = 0; i < most; i++) json_array_append_new(items, component(field, i));
    return json_pack("{ss so si si}", "type", "array", "items", items, "minItems", (int)least, "maxItems", (int)most);
}

static json_t *hex_color(const char *pattern) { return json_pack("{ss ss}", "type", "string", "pattern", pattern); }

static json_t *plain_value(const pc_field *field) {
    switch (field->type) {
    case PC_FIELD_VEC2: return vector(field, 2, 2);
    case PC_FIELD_VEC3: return vector(field, 3, 3);
    case PC_FIELD_RGB: return either(hex_color("^#[0-9a-fA-F]{6}$"), vector(field, 3, 3));
    case PC_FIELD_RGBA: return either(hex_color("^#([0-9a-fA-F]{2}){3,4}$"), vector(field, 3, 4));
    case PC_FIELD_WHOLE: return number_within("integer", field->low, field->high);
    case PC_FIELD_FLAG: return typed("boolean");
    case PC_FIELD_CHOICE: return one_of(field->choices);
    case PC_FIELD_TEXT:
    case PC_FIELD_HANDLE: return typed("string");
    case PC_FIELD_POINTS: return list_of(vector(field, 2, 2));
    case PC_FIELD_CELLS: return list_of(number_within("integer", field->low, field->high));
    default: return component(field, 0);
    }
}

static json_t *or_keys(json_t *value, bool keyable) {
    if (!keyable) return value;
    json_t *keyed = json_pack("{s[o{s{s{s{s[bO]}}}}]}", "allOf", reference_to("keys"), "properties", "keys", "items",
                              "items", true, value);
    return either(value, keyed);
}

static json_t *any_value(const pc_field *field, bool keyable) {
    uint32_t width = pc_field_width(field);
    json_t *schema = or_keys(plain_value(field), keyable && width > 0);
    if (field->automatic) return either(schema, json_pack("{ss}", "const", "auto"));
    if (width < 2) return schema;
    json_t *components = json_object();
    for (uint32_t i = 0; i < width; i++)
        json_object_set_new(components, pc_field_component_name(field, i), or_keys(component(field, i), keyable));
    return either(schema, closed_object(components));
}

// Fields of one type and range share a definition.
static json_t *shared_value(json_t *definitions, const pc_field *field, bool keyable) {
    static const char *const types[] = {"number", "number", "vec2", "vec3", "rgb", "rgba", "whole", "flag"};
    if (field->type > PC_FIELD_FLAG) return any_value(field, keyable);
    char name[128];
    snprintf(name, sizeof name, "%s%s_%.10g_to_%.10g%s", keyable ? "" : "fixed_", types[field->type], field->low,
             field->high, field->automatic ? "_or_auto" : "");
    return define(definitions, name, any_value(field, keyable));
}

static json_t *properties_of(json_t *definitions, const pc_field_table *table, const char *defaults, bool keyable) {
    json_t *properties = json_pack("{so}", "comment", json_true());
    for (const pc_field *field = table->fields; field < table->fields + table->count; field++) {
        if (field->internal) continue;
        const char *value = defaults + field->offset;
        json_t *members = field->table ? properties_of(definitions, field->table, value, keyable) : NULL;
        if (field->presets) json_object_set_new(members, "preset", one_of(field->presets->names));
        json_t *schema = field->table ? define(definitions, field->table->name, closed_object(members))
                                      : shared_value(definitions, field, keyable && !field->fixed);
        if (field->presets) schema = either(schema, one_of(field->presets->names));
        if (field->role) schema = either(schema, typed("boolean"));
        json_t *help = *field->unit ? json_sprintf("%s (%s)", field->help, field->unit) : json_string(field->help);
        json_object_set_new(
            properties, field->name,
            json_pack("{so so* s[o]}", "description", help, "default", value_as_json(field, value), "allOf", schema));
    }
    return properties;
}

static json_t *section_properties(json_t *definitions, const pc_section *section) {
    return properties_of(definitions, section->table, defaults_of(section), section->push);
}

static json_t *item_of(json_t *definitions, const pc_section *section) {
    json_t *properties = section_properties(definitions, section);
    if (json_object_get(properties, "position") && section->layout >= PC_LAYOUT_LIST)
        json_object_set_new(properties, "repeat", reference_to("repeat"));
    if (section->layout == PC_LAYOUT_TREE)
        json_object_update_new(
            properties, json_pack("{so so so so}", "children", list_of(reference_to(section->table->name)), "use",
                                  typed("string"), "set", typed("object"), "time_offset", typed("number")));
    if (section->has_files) json_object_set_new(properties, "file", typed("string"));
    for (const pc_section *const *part = section->parts; *part; part++)
        json_object_set_new(properties, (*part)->name, list_of(item_of(definitions, *part)));
    return define(definitions, section->table->name, closed_object(properties));
}

static json_t *kind_schema(json_t *definitions, const pc_format_kind *kind) {
    json_t *properties = json_pack("{sb sb sb}", "$schema", true, "version", true, "kind", true);
    for (const pc_section *const *each = kind->sections; *each; each++) {
        const pc_section *section = *each;
        if (section->layout == PC_LAYOUT_TOP) {
            json_object_update_new(properties, section_properties(definitions, section));
            continue;
        }
        json_t *schema = item_of(definitions, section);
        if (section->layout == PC_LAYOUT_TREE)
            json_object_set_new(properties, "groups", names_for(json_incref(schema)));
        if (section->layout != PC_LAYOUT_SINGLE)
            schema = (section->layout == PC_LAYOUT_NAMED ? names_for : list_of)(schema);
        json_object_set_new(properties, section->name,
                            json_pack("{ss s[o]}", "description", section->help, "allOf", schema));
    }
    char name[64];
    snprintf(name, sizeof name, "scene_%s", kind->name);
    return define(definitions, name, closed_object(properties));
}

static json_t *requiring(const char *name, json_t *properties) {
    json_object_set_new(properties, "comment", json_true());
    json_object_set_new(properties, "time_offset", typed("number"));
    json_t *schema = closed_object(properties);
    json_object_set_new(schema, "required", json_pack("[s]", name));
    return schema;
}

static json_t *common_definitions(void) {
    json_t *key = json_pack("{ss s[o] si si}", "type", "array", "items", typed("number"), "minItems", 2, "maxItems", 2);
    json_t *keys = json_pack("{s{ss so si} so so}", "keys", "type", "array", "items", key, "minItems", 1, "ease",
                             one_of(pc_ease_names), "play", one_of(pc_play_names));
    json_t *repeat = json_pack("{so so}", "count", number_within("integer", 1, PC_MAX_REPEATS), "step",
                               either(list_of(typed("number")), typed("object")));
    return json_pack("{so so}", "keys", requiring("keys", keys), "repeat", requiring("count", repeat));
}

// A material at the top of a file, with two of a 3D scene's sections beside it.
static json_t *material_file_schema(json_t *definitions) {
    json_t *solid = json_object_get(definitions, "scene_3d");
    const char *const shared[] = {"$schema", "version", "kind", pc_texture_section.name, pc_shader_section.name};
    json_t *material = json_object_get(definitions, pc_material_section.table->name);
    json_t *properties = json_copy(json_object_get(material, "properties"));
    json_object_del(properties, "file");
    for (size_t i = 0; i < PC_COUNT_OF(shared); i++)
        json_object_set(properties, shared[i], json_object_get(json_object_get(solid, "properties"), shared[i]));
    return define(definitions, "material_file", closed_object(properties));
}

// A line for each definition and each of its fields, so that a change to a table is a small change here.
static void print_indented(json_t *value, int depth) {
    const int field_depth = 4;
    if (!json_is_object(value) || depth == field_depth || (depth == 2 && !json_object_get(value, "properties"))) {
        print_compact(json_incref(value));
        return;
    }
    const char *separator = "{", *key;
    json_t *member;
    json_object_foreach(value, key, member) {
        printf("%s\n%*s\"%s\": ", separator, 2 * depth + 2, "", key);
        print_indented(member, depth + 1);
        separator = ",";
    }
    printf("\n%*s}", 2 * depth, "");
}

static json_t *for_kind(const char *kind, json_t *schema) {
    return json_pack("{s{s{s{ss}}} so}", "if", "properties", "kind", "const", kind, "then", schema);
}

void print_schema(void) {
    json_t *definitions = common_definitions();
    json_t *side = kind_schema(definitions, &pc_side_format), *solid = kind_schema(definitions, &pc_3d_format);
    json_t *material = material_file_schema(definitions);
    // clang-format off
    json_t *schema = json_pack("{ss ss ss ss s[ss] s{s{si} s{s[sss]}} s[ooo] so}",
        "$schema", "http://json-schema.org/draft-07/schema#",
        "$comment", "Written by the build target scene_docs, from the field tables.",
        "title", "Petrichor scene", "type", "object", "required", "version", "kind",
        "properties", "version", "const", PC_FORMAT_VERSION, "kind", "enum", pc_side_format.name, pc_3d_format.name,
        PC_MATERIAL_KIND, "allOf", for_kind(pc_side_format.name, side),
        for_kind(pc_3d_format.name, solid), for_kind(PC_MATERIAL_KIND, material),
        "definitions", definitions);
    // clang-format on
    print_indented(schema, 0);
    putchar('\n');
    json_decref(schema);
}
