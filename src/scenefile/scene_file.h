// What the engine needs of scene files.
#pragma once

#include "base/context.h"

#include <petrichor/font.h>
#include <petrichor/texture.h>

void pc_scene_files_create(pc_engine *engine);
// Releases the memory of those that are left. What they made goes with the rest of the engine.
void pc_scene_files_destroy(pc_engine *engine);
// Whether pc_scene_file_load() looks into a file of this name, and does not just take it for a model.
bool pc_is_scene_name(const char *path);

// Calls `visit` for each texture that is a whole file with smaller levels, so that a pack can bring those. (pictures.c)
typedef bool pc_texture_visitor(void *user, const char *path, const pc_texture_desc *use, pc_error *err);
bool pc_scene_files_visit_textures(pc_engine *engine, pc_texture_visitor *visit, void *user, pc_error *err);

// What the loaded files ask of the libraries that a browser lacks. (needs.c)
typedef struct pc_needs_visitor {
    bool (*library)(void *user, const char *library, pc_error *err); // Such as "Box2D, for rigid bodies".
    bool (*text)(void *user, pc_font font, const char *text, pc_error *err);
    bool (*font)(void *user, pc_font font, const char *path, pc_error *err); // After every text.
    void *user;
} pc_needs_visitor;
// A visitor's message gets the file and the place in front of it.
bool pc_scene_files_visit_needs(pc_engine *engine, const pc_needs_visitor *visitor, pc_error *err);
