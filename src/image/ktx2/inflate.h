// Zstandard and zlib.
#pragma once

#include "image/ktx2/container.h"

// Fails unless `packed` gives exactly `size` bytes.
bool pc_ktx2_inflate(pc_ktx2_scheme scheme, pc_bytes packed, void *out, size_t size, pc_error *err);
