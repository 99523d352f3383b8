#include "model/occlusion.h"

#include "image/pixel.h"

// While they are sought, an image whose red is needed as it is has itself as its partner.
static void note_uses(const pc_document_material *material, uint32_t *partners) {
    const uint32_t occlusion = material->images[PC_MAP_OCCLUSION];
    for (pc_map_slot slot = 0; slot < PC_MAP_SLOTS; slot++) {
        const uint32_t image = material->images[slot];
        if (image == PC_NO_INDEX || pc_map_is_color(slot)) continue;
        if (slot != PC_MAP_METALLIC_ROUGHNESS)
            partners[image] = image;
        else if (occlusion != PC_NO_INDEX)
            partners[image] = partners[image] == PC_NO_INDEX || partners[image] == occlusion ? occlusion : image;
    }
}

void pc_find_occlusion_partners(const pc_document *document, uint32_t *partners) {
    for (uint32_t i = 0; i < document->images.count; i++) partners[i] = PC_NO_INDEX;
    for (size_t i = 0; i < document->materials.count; i++) note_uses(&document->materials.items[i], partners);
    for (uint32_t i = 0; i < document->images.count; i++)
        if (partners[i] == i) partners[i] = PC_NO_INDEX;
}

void pc_decode_occlusion(const pc_allocator *allocator, const pc_document *document, const pc_document_image *image,
                         uint32_t partner, pc_bitmap *out) {
    const pc_bytes encoded = document->images.items[partner].encoded;
    uint32_t widths[2], heights[2];
    if (!pc_bitmap_measure(image->encoded, &widths[0], &heights[0], NULL)
        || !pc_bitmap_measure(encoded, &widths[1], &heights[1], NULL) || widths[0] != widths[1]
        || heights[0] != heights[1] || !pc_bitmap_decode(allocator, encoded, out, NULL))
        *out = (pc_bitmap){0};
}

static bool is_plain(const pc_bitmap *bitmap) {
    return bitmap->format != PC_PIXEL_FLOAT && !bitmap->blocks && !bitmap->borrowed && bitmap->level_count == 1;
}

bool pc_take_in_occlusion(const pc_bitmap *occlusion, pc_bitmap *bitmap) {
    if (!is_plain(occlusion) || !is_plain(bitmap)) return false;
    const pc_rgba8 *from = occlusion->levels[0], *end = from + (size_t)occlusion->width * occlusion->height;
    for (pc_rgba8 *to = bitmap->levels[0]; from < end; from++, to++) to->r = from->r;
    return true;
}

void pc_share_occlusion(pc_document *document, uint32_t image) {
    for (size_t i = 0; i < document->materials.count; i++) {
        uint32_t *images = document->materials.items[i].images;
        if (images[PC_MAP_METALLIC_ROUGHNESS] == image && images[PC_MAP_OCCLUSION] != PC_NO_INDEX)
            images[PC_MAP_OCCLUSION] = image;
    }
}
