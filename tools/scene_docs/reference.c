// The reference page: a Markdown table for each field table.
#include "scene_docs.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MAX_TABLES = 128 };

typedef struct page {
    const pc_field_table *printed[MAX_TABLES];
    size_t count;
} page;

static void print_range(const pc_field *field) {
    bool has_low = field->low > -PC_FAR, has_high = field->high < PC_FAR;
    if (has_low && has_high)
        printf(", %g to %g", field->low, field->high);
    else if (has_low)
        printf(", %g or more", field->low);
    if (*field->unit) printf(" (%s)", field->unit);
    if (field->automatic) printf(", or `\"auto\"`");
}

static void print_type(const pc_field *field) {
    static const char *const names[] = {[PC_FIELD_NUMBER] = "Number",
                                        [PC_FIELD_ANGLE] = "Angle",
                                        [PC_FIELD_VEC2] = "[x, y]",
                                        [PC_FIELD_VEC3] = "[x, y, z]",
                                        [PC_FIELD_RGB] = "Colour",
                                        [PC_FIELD_RGBA] = "Colour with alpha",
                                        [PC_FIELD_WHOLE] = "Whole number",
                                        [PC_FIELD_POINTS] = "List of [x, y]",
                                        [PC_FIELD_CELLS] = "List of whole numbers"};
    switch (field->type) {
    case PC_FIELD_FLAG: printf("Flag"); break;
    case PC_FIELD_TEXT: printf("String"); break;
    case PC_FIELD_HANDLE: printf("A name in `%s`", field->section); break;
    case PC_FIELD_TABLE:
        printf("[%s](#%s)%s", field->table->name, field->table->name, field->role ? ", or a flag" : "");
        for (size_t i = 0; field->presets && field->presets->names[i]; i++)
            printf("%s`%s`", i ? ", " : ", or the `preset` that it starts from: ", field->presets->names[i]);
        break;
    case PC_FIELD_CHOICE:
        for (size_t i = 0; field->choices[i]; i++) printf("%s`%s`", i ? ", " : "", field->choices[i]);
        break;
    default: printf("%s", names[field->type]); print_range(field);
    }
}

static void print_rows(const pc_field_table *table, const char *defaults) {
    for (const pc_field *field = table->fields; field < table->fields + table->count; field++) {
        if (field->internal) continue;
        printf("| `%s` | ", field->name);
        print_type(field);
        printf(" | ");
        json_t *value = value_as_json(field, defaults + field->offset);
        if (value) {
            putchar('`');
            print_compact(value);
            putchar('`');
        } else if (field->type == PC_FIELD_NUMBER) {
            printf("No limit");
        }
        printf(" | %s%s |\n", field->help, field->fixed ? " Fixed." : "");
    }
}

static void print_heading(const char *level, const char *name, const char *note) {
    printf("\n%s %s\n\n%s| Field | Type | Default | Meaning |\n|---|---|---|---|\n", level, name, note);
}

static void print_table(page *self, const pc_field_table *table, const char *defaults, const char *note);

static void print_nested(page *self, const pc_field_table *table, const char *defaults) {
    for (const pc_field *field = table->fields; field < table->fields + table->count; field++)
        if (field->table) print_table(self, field->table, defaults + field->offset, "");
}

static void print_table(page *self, const pc_field_table *table, const char *defaults, const char *note) {
    for (size_t i = 0; i < self->count; i++)
        if (self->printed[i] == table) return;
    if (self->count < MAX_TABLES) self->printed[self->count++] = table;
    print_heading("###", table->name, note);
    print_rows(table, defaults);
    print_nested(self, table, defaults);
}

static void print_section_row(const pc_section *section) {
    static const char *const layouts[] = {[PC_LAYOUT_SINGLE] = "", "Names, each with a ", "List of ", "Tree of "};
    printf("| `%s` | %s[%s](#%s) | | %s |\n", section->name, layouts[section->layout], section->table->name,
           section->table->name, section->help);
}

static void print_section(page *self, const pc_section *section) {
    char note[1024] = "";
    if (section->has_files)
        snprintf(note, sizeof note, "With `file`, it starts from a [material file](loading.md#material-files).\n\n");
    for (const pc_section *const *part = section->parts; *part; part++)
        snprintf(note + strlen(note), sizeof note - strlen(note), "It may also have `%s`, a list of [%s](#%s). %s\n\n",
                 (*part)->name, (*part)->table->name, (*part)->table->name, (*part)->help);
    if (section->layout == PC_LAYOUT_TOP)
        print_nested(self, section->table, defaults_of(section));
    else
        print_table(self, section->table, defaults_of(section), section->push ? note : "These are all fixed.\n\n");
    for (const pc_section *const *part = section->parts; *part; part++) print_section(self, *part);
}

static void print_kind(page *self, const pc_format_kind *kind, const char *title) {
    char note[64];
    snprintf(note, sizeof note, "With `\"kind\": \"%s\"`.\n\n", kind->name);
    print_heading("##", title, note);
    for (const pc_section *const *section = kind->sections; *section; section++)
        if ((*section)->layout == PC_LAYOUT_TOP)
            print_rows((*section)->table, defaults_of(*section));
        else
            print_section_row(*section);
    for (const pc_section *const *section = kind->sections; *section; section++) print_section(self, *section);
}

void print_reference(void) {
    page self = {0};
    printf(
        "<!-- Written by the build target scene_docs, from the field tables. -->\n# Scene reference\n\n"
        "Every field of version %d of the format. [Scene files](scene-files.md) explains values, keys, paths, and the\n"
        "`groups`, `children`, `use`, `set`, `repeat` and `time_offset` of trees. A fixed field cannot be keyed, or "
        "changed\n"
        "once the scene is loaded. Where a range has no end here, it is about a million.\n",
        PC_FORMAT_VERSION);
    print_kind(&self, &pc_side_format, "Side views");
    print_kind(&self, &pc_3d_format, "3D scenes");
}
