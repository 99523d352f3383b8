// Pictures that are files of their own.
#pragma once

#include "image/bitmap.h"

// Through the load's source and decoders, into memory of the bitmap's own. After a failure there is nothing to release.
bool pc_picture_load(pc_reading *reading, const char *path, pc_bitmap *out, pc_error *err);
