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

static bool is_plain(const pc_bitmap *bitmap) {
    return bitmap->format != PC_PIXEL_FLOAT && !bitmap->blocks && !bitmap->borrowed && bitmap->level_count == 1;
}

bool pc_take_in_occlusion(const pc_allocator *allocator, pc_bytes encoded, pc_bitmap *bitmap) {
    uint32_t width = 0, height = 0;
    pc_bitmap occlusion;
    if (!is_plain(bitmap) || !pc_bitmap_measure(encoded, &width, &height, NULL) || width != bitmap->width
        || height != bitmap->height || !pc_bitmap_decode(allocator, encoded, &occlusion, NULL))
        return false;
    const bool fits = is_plain(&occlusion);
    const pc_rgba8 *from = occlusion.levels[0];
    pc_rgba8 *to = bitmap->levels[0];
    for (size_t i = 0; fits && i < (size_t)width * height; i++) to[i].r = from[i].r;
    pc_bitmap_release(allocator, &occlusion);
    return fits;
}

void pc_share_occlusion(pc_document *document, uint32_t image) {
    for (size_t i = 0; i < document->materials.count; i++) {
        uint32_t *images = document->materials.items[i].images;
        if (images[PC_MAP_METALLIC_ROUGHNESS] == image && images[PC_MAP_OCCLUSION] != PC_NO_INDEX)
            images[PC_MAP_OCCLUSION] = image;
    }
}
