// What a scene file may hold: its sections, and for each the table of its fields and the calls that make it real.
#pragma once

#include "base/fields.h"

#include <petrichor/element.h>
#include <petrichor/model.h>
#include <petrichor/overlay.h>
#include <petrichor/scene_file.h>

enum { PC_FORMAT_VERSION = 1, PC_MAX_REPEATS = 100000, PC_MAX_PARTS = 4 };

#define PC_MATERIAL_KIND "material" // Of a material file.

typedef struct pc_script pc_script;
typedef struct pc_object pc_object;

typedef enum pc_layout {
    PC_LAYOUT_TOP,    // One object, whose fields are at the top of the file.
    PC_LAYOUT_SINGLE, // One object.
    PC_LAYOUT_NAMED,  // An object of objects, by name.
    PC_LAYOUT_LIST,
    PC_LAYOUT_TREE, // A list whose items have children, and can place groups.
} pc_layout;

typedef struct pc_section {
    const char *name;
    const char *help;
    pc_layout layout;
    const pc_field_table *table;
    size_t size;                                      // Of the descriptor.
    const struct pc_section *parts[PC_MAX_PARTS + 1]; // Lists that each item may have. They end in NULL.
    void (*defaults)(void *desc);
    // Any of these may be NULL. Without `push`, values are fixed once the object is made.
    bool (*create)(pc_script *script, pc_object *object, pc_error *err);
    bool (*pull)(pc_script *script, pc_object *object, pc_error *err); // From the running world to the descriptor.
    bool (*push)(pc_script *script, pc_object *object, pc_error *err); // And back.
    void (*destroy)(pc_script *script, pc_object *object);
    bool has_history; // In 3D, its values at every step count, and not only those at the moment that is shown.
    bool has_files;   // An item may start from a material file.
} pc_section;

// Sections are read and made in this order, so each refers only to those before it.
typedef struct pc_format_kind {
    const char *name;
    const pc_section *const *sections; // They end in NULL.
} pc_format_kind;

extern const pc_format_kind pc_side_format, pc_3d_format;
extern const pc_section pc_texture_section, pc_environment_section, pc_material_section, pc_shape_section,
    pc_model_section, pc_node_section, pc_shader_section, pc_parameter_section, pc_view_section, pc_inset_section,
    pc_font_section, pc_overlay_section, pc_plants_section, pc_slider_section;

// The `push` of an object that is its descriptor and no more.
bool pc_push_nothing(pc_script *script, pc_object *object, pc_error *err);

extern const char *const pc_ease_names[4], *const pc_play_names[4];
