// Pictures as packs hold them: decoded, and used where they lie.
#pragma once

#include "image/codecs.h"
#include "image/grey.h"

bool pc_bitmap_store(const pc_allocator *allocator, const pc_bitmap *bitmap, pc_file *out, pc_error *err);
// The bitmap is borrowed from `stored`.
bool pc_bitmap_recall(pc_bytes stored, pc_bitmap *out, pc_error *err);

bool pc_grey_store(const pc_allocator *allocator, const pc_grey *map, pc_file *out, pc_error *err);
// The texels lie in `stored`.
bool pc_grey_recall(pc_bytes stored, pc_grey *out, pc_error *err);
