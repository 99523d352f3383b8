#include "frame/atlas.h"

#include "base/scalar.h"
#include "frame/texture.h"

#include <string.h>

enum {
    TABLE_BITS = 12,
    TABLE_SIZE = 1 << TABLE_BITS,
    MARGIN = 2, // Clear texels round a glyph: one inside its quad, and one for filtering at the quad's edge.
    LARGEST_GLYPH = PC_ATLAS_SIDE / 2,
};
_Static_assert((int)PC_ATLAS_GLYPHS < (int)TABLE_SIZE, "a search ends at an empty entry");

static pc_atlas_glyph *find_entry(const pc_atlas_page *page, pc_glyph_key key) {
    const uint32_t golden_ratio = 0x9e3779b9u; // Fibonacci hashing.
    uint32_t mixed = (key.glyph * PC_GLYPH_PHASES + key.phase) * golden_ratio + key.size + key.font.slot;
    uint32_t index = mixed * golden_ratio >> (32 - TABLE_BITS);
    while (page->table[index].key.size && memcmp(&page->table[index].key, &key, sizeof key) != 0)
        index = (index + 1) % TABLE_SIZE;
    return &page->table[index];
}

static bool take_room(pc_atlas_page *page, pc_rect *room) {
    if (page->shelf_x + room->width > PC_ATLAS_SIDE) {
        page->shelf_y += page->shelf_height;
        page->shelf_x = page->shelf_height = 0;
    }
    if (page->shelf_y + room->height > PC_ATLAS_SIDE) return false;
    room->x = page->shelf_x;
    room->y = page->shelf_y;
    page->shelf_x += room->width;
    page->shelf_height = pc_max_i32(page->shelf_height, room->height);
    return true;
}

static bool upload(pc_engine *engine, const pc_atlas_page *page, const pc_glyph_bitmap *bitmap, pc_rect room,
                   pc_error *err) {
    uint8_t(*texels)[4] = pc_allocate(&engine->context.allocator, (size_t)room.width * room.height, 4, err);
    if (!texels) return false;
    for (int32_t i = 0; i < room.width * room.height; i++) memcpy(texels[i], (uint8_t[]){255, 255, 255, 0}, 4);
    for (int32_t y = 0; y < bitmap->height; y++)
        for (int32_t x = 0; x < bitmap->width; x++)
            texels[(y + MARGIN) * room.width + x + MARGIN][3] = bitmap->rows[y * bitmap->pitch + x];
    const pc_surface surface = {.texture = pc_texture_find(engine, page->texture, NULL)->texture};
    bool ok = pc_device_write_texture(engine->device, surface, &room, texels, err);
    pc_release(&engine->context.allocator, texels);
    return ok;
}

bool pc_atlas_glyph_in(pc_engine *engine, pc_atlas_page *page, const pc_font_record *font, pc_glyph_key key,
                       const pc_atlas_glyph **out, pc_error *err) {
    pc_atlas_glyph *entry = find_entry(page, key);
    *out = entry->key.size ? entry : NULL;
    if (*out || page->is_full) return true;

    pc_glyph_bitmap bitmap;
    if (!pc_font_rasterise(font, key, LARGEST_GLYPH, &bitmap, err)) return false;
    pc_atlas_glyph glyph = {.key = key};
    if (bitmap.width) {
        pc_rect room = {.width = bitmap.width + 2 * MARGIN, .height = bitmap.height + 2 * MARGIN};
        page->is_full = !take_room(page, &room);
        if (page->is_full) return true;
        if (!upload(engine, page, &bitmap, room, err)) return false;
        glyph = (pc_atlas_glyph){
            key, bitmap.left - 1, bitmap.top + 1, room.x + 1, room.y + 1, room.width - 2, room.height - 2,
        };
    }
    *entry = glyph;
    *out = entry;
    page->is_full = ++page->glyph_count == PC_ATLAS_GLYPHS;
    return true;
}

static bool create_page(pc_engine *engine, pc_atlas_page *page, pc_error *err) {
    const pc_allocator *allocator = &engine->context.allocator;
    pc_texture_desc desc = pc_texture_defaults();
    void *blank = pc_allocate_zeroed(allocator, PC_ATLAS_SIDE * PC_ATLAS_SIDE, 4, err);
    desc.pixels = (pc_pixels){PC_ATLAS_SIDE, PC_ATLAS_SIDE, PC_PIXEL_RGBA8, blank};
    desc.mips = false;
    page->table = blank ? pc_allocate(allocator, TABLE_SIZE, sizeof *page->table, err) : NULL;
    bool ok = page->table && pc_texture_create(engine, &desc, &page->texture, err);
    pc_release(allocator, blank);
    if (!ok) pc_release(allocator, page->table);
    return ok;
}

bool pc_atlas_empty_page(pc_engine *engine, pc_atlas_page **out, pc_error *err) {
    pc_atlas *atlas = &engine->frames->atlas;
    pc_atlas_page *page = *out = NULL;
    if (atlas->page_count < PC_ATLAS_PAGES) {
        if (!create_page(engine, &atlas->pages[atlas->page_count], err)) return false;
        page = &atlas->pages[atlas->page_count++];
    } else {
        for (uint32_t i = 0; i < PC_ATLAS_PAGES; i++)
            if (atlas->pages[i].frame < (page ? page->frame : engine->frames->count)) page = &atlas->pages[i];
        if (!page) return true;
    }
    *page = (pc_atlas_page){.texture = page->texture, .table = page->table};
    memset(page->table, 0, TABLE_SIZE * sizeof *page->table);
    *out = page;
    return true;
}

void pc_atlas_hold(const pc_engine *engine, pc_atlas_page *page) { page->frame = engine->frames->count; }

void pc_atlas_release(pc_engine *engine) {
    pc_atlas *atlas = &engine->frames->atlas;
    for (uint32_t i = 0; i < atlas->page_count; i++) pc_release(&engine->context.allocator, atlas->pages[i].table);
}
