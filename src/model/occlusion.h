// Many files keep occlusion in a picture of its own, beside a metallic-roughness picture whose red is unused. Moving it
// there saves a texture, and a look-up for every pixel, and changes no result.
#pragma once

#include "image/bitmap.h"
#include "model/document.h"

// For each of the document's images, gives the one whose occlusion it could take in, or PC_NO_INDEX.
void pc_find_occlusion_partners(const pc_document *document, uint32_t *partners);
// Decodes the image `partner`, if it has the size of `image`. Otherwise, or on any failure, `*out` has no levels.
void pc_decode_occlusion(const pc_allocator *allocator, const pc_document *document, const pc_document_image *image,
                         uint32_t partner, pc_bitmap *out);
// Copies its red into the bitmap's, or gives false unless both are plain bytes. These two may run inside a job.
bool pc_take_in_occlusion(const pc_bitmap *occlusion, pc_bitmap *bitmap);
// After that, makes the materials that use `image` read their occlusion from it.
void pc_share_occlusion(pc_document *document, uint32_t image);
