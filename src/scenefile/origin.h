// A file that declares objects: the scene itself, or a material file. The names of objects and of files are its own.
#pragma once

#include "model/tree.h"
#include "pack/archive.h"
#include "scenefile/format.h"

typedef struct pc_origin {
    struct pc_origin *earlier; // In the script.
    const char *path;
    pc_load_options options; // For the files that it names.
    pc_file file;
    pc_tree tree;       // It has no root for a file that a decoder or the reader of models must read.
    pc_archive archive; // Its path is NULL unless the file is a pack that brings its own files.
    pc_model model;     // That holds a material which a decoder read.
} pc_origin;

// These make it the script's present origin. `path` must last as long as the script.
bool pc_origin_add(pc_script *script, const char *path, pc_error *err);
bool pc_origin_open(pc_script *script, pc_file_kind kind, pc_error *err);
// Lets go of the tree, and of the file unless others lie in it.
void pc_origin_finish(pc_script *script, pc_origin *origin);
void pc_origins_release(pc_script *script);
