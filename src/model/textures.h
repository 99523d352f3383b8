// From a document's encoded pictures to the bitmaps that its materials sample.
#pragma once

#include "image/bitmap.h"
#include "model/document.h"

// An image has two places for a texture, since it may serve both as colour and as data.
static inline size_t pc_texture_place(uint32_t image, pc_map_slot slot) {
    return 2 * (size_t)image + pc_map_is_color(slot);
}
static inline size_t pc_texture_place_count(const pc_document *document) { return 2 * document->images.count; }

// It runs on the caller's thread. The bitmap has all its levels, and is released afterwards.
typedef bool pc_texture_taker(void *user, size_t place, const char *name, pc_bitmap *bitmap, pc_error *err);
// Calls `take` for each place that a material uses. A picture that cannot be decoded becomes an omission instead.
// `families` are the blocks that may stay as they are.
bool pc_document_make_textures(pc_document *document, pc_workers *workers, uint32_t families, pc_texture_taker *take,
                               void *user, pc_error *err);

// The material's descriptor, with the texture of each map's place. {0} is one that could not be made.
pc_material_desc pc_material_with_textures(const pc_document_material *material,
                                           pc_texture (*texture_at)(const void *user, size_t place), const void *user);
