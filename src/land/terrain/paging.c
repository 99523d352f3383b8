// Which tiles come in, and which make room for them.
#include "land/terrain/pages.h"

enum { READS_IN_A_FRAME = 2 }; // From a folder, for a live frame with no loader.

// A disc touches about as many tiles as fit in one that is a tile larger in radius.
float pc_pages_reach(const pc_terrain *terrain) {
    const pc_pages *pages = terrain->pages;
    if (!pages->slots || pages->slot_count == pages->stats.tile_count) return INFINITY;
    return pc_max(sqrtf((float)pages->slot_count / PC_PI) - 1, 0) * (float)terrain->relief.tile_size;
}

static float distance_to(const pc_relief *relief, uint32_t tile, pc_vec2 eye) {
    const uint32_t left = tile % relief->tiles_across * relief->tile_size,
                   top = tile / relief->tiles_across * relief->tile_size;
    const float dx = pc_clamp(eye.x, (float)left, (float)(left + relief->tile_size)) - eye.x;
    const float dy = pc_clamp(eye.y, (float)top, (float)(top + relief->tile_size)) - eye.y;
    return sqrtf(dx * dx + dy * dy);
}

static uint32_t page_at(float texel, uint32_t tile_size, uint32_t count) {
    return (uint32_t)pc_clamp(texel / (float)tile_size, 0, (float)(count - 1));
}

static bool list_wanted(pc_terrain *terrain, pc_vec2 eye, float reach, pc_error *err) {
    const pc_relief *relief = &terrain->relief;
    const uint32_t size = relief->tile_size, across = relief->tiles_across, down = relief->tiles_down;
    pc_order *wanted = &terrain->pages->wanted;
    wanted->entries.count = 0;
    for (uint32_t y = page_at(eye.y - reach, size, down); y <= page_at(eye.y + reach, size, down); y++)
        for (uint32_t x = page_at(eye.x - reach, size, across); x <= page_at(eye.x + reach, size, across); x++) {
            const uint32_t tile = y * across + x;
            const float distance = distance_to(relief, tile, eye);
            const pc_order_entry entry = {.keys = {pc_order_key(distance), tile}, .index = tile};
            if (distance <= reach && !pc_array_push(terrain->allocator, &wanted->entries, entry, err)) return false;
        }
    return pc_order_sort(terrain->allocator, wanted, err);
}

// The one that has gone unwanted for longest, or NULL if this frame wants them all.
static pc_page_slot *spare_slot(const pc_pages *pages, uint64_t frame) {
    pc_page_slot *oldest = pages->slots;
    for (pc_page_slot *slot = pages->slots; slot < pages->slots + pages->slot_count; slot++)
        if (slot->wanted_in < oldest->wanted_in) oldest = slot;
    return oldest->wanted_in < frame ? oldest : NULL;
}

static bool take_in(pc_engine *engine, pc_terrain *terrain, const pc_parcel *parcel, pc_error *err) {
    pc_pages *pages = terrain->pages;
    pc_page_slot *slot = spare_slot(pages, engine->frames->count);
    if (!slot || pages->table[parcel->tile]) return true;
    if (parcel->is_whole && slot->wanted_in && !pc_pages_evict(engine, terrain, slot->tile, err)) return false;
    if (!pc_pages_store(engine, terrain, parcel, (uint32_t)(slot - pages->slots), err)) return false;
    if (parcel->is_whole) *slot = (pc_page_slot){parcel->tile, engine->frames->count};
    return true;
}

// Those that the budget has room for stay. In a still the others go, so that it does not show what came before.
static bool hold_wanted(pc_terrain *terrain, const pc_shot *shot, pc_error *err) {
    pc_pages *pages = terrain->pages;
    const uint64_t frame = shot->engine->frames->count;
    for (size_t i = 0; i < pages->wanted.entries.count; i++) {
        const uint32_t tile = (uint32_t)pages->wanted.entries.items[i].index;
        if (!pages->table[tile]) continue;
        pc_page_slot *slot = &pages->slots[pages->table[tile] - 1];
        if (i < pages->slot_count) slot->wanted_in = frame;
        if (shot->is_still && slot->wanted_in < frame && !pc_pages_evict(shot->engine, terrain, tile, err))
            return false;
    }
    return true;
}

static bool fetch_wanted(pc_terrain *terrain, const pc_shot *shot, pc_error *err) {
    pc_engine *engine = shot->engine;
    pc_pages *pages = terrain->pages;
    for (const pc_parcel *parcel; pages->loader && (parcel = pc_loader_collect(pages->loader));)
        if (!shot->is_still && !take_in(engine, terrain, parcel, err)) return false;

    const bool waits = shot->is_still || !terrain->relief.folder;
    uint32_t reads = 0;
    pages->stats.awaited_tiles = 0;
    for (size_t i = 0; i < pages->wanted.entries.count && i < pages->slot_count; i++) {
        const uint32_t tile = (uint32_t)pages->wanted.entries.items[i].index;
        if (pages->table[tile] || terrain->notes.is_damaged[tile]) continue;
        if (!spare_slot(pages, engine->frames->count)) break;
        if (waits || (!pages->loader && reads++ < READS_IN_A_FRAME)) {
            pc_parcel_fill(terrain->allocator, &terrain->relief, pages->parcel.tile = tile, &pages->parcel);
            if (!take_in(engine, terrain, &pages->parcel, err)) return false;
            continue;
        }
        pages->stats.awaited_tiles++;
        if (pages->loader) pc_loader_ask(pages->loader, tile);
    }
    return true;
}

bool pc_pages_update(pc_terrain *terrain, const pc_shot *shot, pc_vec2 eye, float reach, float *complete,
                     pc_error *err) {
    const pc_pages *pages = terrain->pages;
    *complete = INFINITY;
    if (!pages->slots) return true;
    // A live frame looks ahead, so that a tile is there before it shows. Its probes make do with what there is.
    const float lead = shot->is_still ? 0 : (float)terrain->relief.tile_size / 2;
    if (!list_wanted(terrain, eye, reach + lead, err)) return false;
    if ((shot->is_still || !shot->is_probe) && !(hold_wanted(terrain, shot, err) && fetch_wanted(terrain, shot, err)))
        return false;
    for (size_t i = pages->wanted.entries.count; i-- > 0;) {
        const uint32_t tile = (uint32_t)pages->wanted.entries.items[i].index;
        if (!pages->table[tile]) *complete = distance_to(&terrain->relief, tile, eye);
    }
    return true;
}
