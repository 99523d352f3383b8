// Users' decoders, which fill a document through the functions of decoder.h.
#pragma once

#include "image/bitmap.h"
#include "model/reader.h"

#include <petrichor/decoder.h>

// The first that accepts the file, or NULL. None is asked about a pack.
const pc_decoder *pc_decoder_for(const pc_reading *reading, pc_file_kind kind, const char *path, pc_bytes file);
// As the readers of reader.h.
bool pc_decoder_read(const pc_decoder *decoder, const char *path, pc_bytes file, pc_document *document, pc_error *err);
// Release `*out` even after a failure.
bool pc_decoder_read_picture(const pc_decoder *decoder, pc_reading *reading, pc_bytes file, pc_bitmap *out,
                             pc_error *err);
