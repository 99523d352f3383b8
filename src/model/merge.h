// For formats that keep in two pictures what a material reads from one.
#pragma once

#include "model/document.h"

typedef enum pc_merge_kind {
    PC_MERGE_COLOR_OPACITY,      // The second's alpha, or its grey if it is opaque, becomes the first's alpha.
    PC_MERGE_ROUGHNESS_METALLIC, // The first's grey becomes green, and the second's blue.
} pc_merge_kind;

// Adds the merged picture to the document, as large as the larger of the two. Either may be PC_NO_INDEX, for white.
bool pc_document_merge_images(pc_document *document, pc_merge_kind kind, uint32_t first, uint32_t second, uint32_t *out,
                              pc_error *err);
