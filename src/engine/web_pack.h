// Fitting a pack to the library for browsers, or saying why it cannot be.
#pragma once

#include "base/context.h"
#include "pack/archive.h"

// For the scenes that `engine` has loaded from `archive`, whose fonts it replaces. Each file's bytes are a block.
bool pc_web_prepare_scenes(pc_engine *engine, pc_archive *archive, pc_error *err);
// For a finished pack, and all those in it.
bool pc_web_check_pictures(const pc_allocator *allocator, pc_bytes pack, pc_error *err);
