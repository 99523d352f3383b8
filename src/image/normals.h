// Normal maps that store only X and Y.
#pragma once

#include "image/bitmap.h"

// If the bitmap has no blue, each of its levels gets the Z that makes its normals 1 long, and blocks become pixels.
// Any other bitmap is left as it is. It may run inside a job.
bool pc_bitmap_complete_normals(const pc_allocator *allocator, pc_bitmap *bitmap, pc_error *err);
