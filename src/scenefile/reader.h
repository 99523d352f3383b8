// The state of reading a scene's objects, and the steps that scenes, material files and stand-in scenes share.
#pragma once

#include "scenefile/script.h"

typedef struct pc_scene_reader {
    pc_script *script;
    pc_source groups;
    const struct pc_placing *placing; // The innermost of the groups that are being placed.
    uint32_t depth;
    pc_error *err;
} pc_scene_reader;

// ---- reader.c

// Reads the tree of the script's origin.
bool pc_read_scene(pc_script *script, pc_error *err);
bool pc_read_version(const pc_source *top, pc_error *err);
// `top_names` are the other members that the top of the file may have.
bool pc_read_section(pc_scene_reader *self, const pc_section *section, const pc_source *top,
                     const char *const *top_names);
// Reads an item's own fields and lists. `keywords` are the other members that it may have, and end in NULL.
bool pc_read_fields_and_parts(pc_scene_reader *self, uint32_t object, const pc_source *from,
                              const char *const *keywords);

// ---- material_file.c

// Each adds the textures and shaders of a material file, and then its material. The first reads the present origin.
bool pc_read_material(pc_scene_reader *self, uint32_t *object);
bool pc_read_material_file(pc_scene_reader *self, const char *path, uint32_t *object);

// ---- stand_ins.c

// The scene of a model is one node, called "model". That of a material file is a ball.
bool pc_read_stand_in(pc_script *script, pc_error *err);
