// What is known of a folder's tiles: which are damaged, and the few whose heights are kept for sampling.
#include "land/terrain/terrain.h"

bool pc_notes_create(pc_terrain *terrain, pc_error *err) {
    pc_tile_notes *notes = &terrain->notes;
    const size_t side = pc_tile_side(&terrain->relief);
    notes->is_damaged = pc_allocate_zeroed(terrain->allocator, pc_tile_count(&terrain->relief), sizeof(bool), err);
    if (!notes->is_damaged) return false;
    pc_lock_init(&notes->lock);
    for (int i = 0; terrain->relief.folder && i < PC_KEPT_TILES; i++) {
        notes->kept[i].heights = pc_allocate(terrain->allocator, side * side, sizeof(uint16_t), err);
        if (!notes->kept[i].heights) return false;
    }
    return true;
}

void pc_notes_release(pc_terrain *terrain) {
    pc_tile_notes *notes = &terrain->notes;
    if (notes->is_damaged) pc_lock_destroy(&notes->lock);
    for (int i = 0; i < PC_KEPT_TILES; i++) pc_release(terrain->allocator, notes->kept[i].heights);
    pc_release(terrain->allocator, notes->is_damaged);
}

bool pc_tile_failed(pc_tile_notes *notes, uint32_t tile, const pc_error *why, pc_error *err) {
    if (why->code == PC_ERROR_MEMORY) return pc_fail(err, why->code, "%s", why->message);
    if (notes->is_damaged[tile]) return true;
    notes->is_damaged[tile] = true;
    notes->damaged_count++;
    if (!notes->untold_count++) notes->untold = *why;
    return true;
}

void pc_warn_of_tiles(pc_engine *engine, pc_terrain *terrain) {
    pc_tile_notes *notes = &terrain->notes;
    if (notes->untold_count == 1)
        pc_warn(&engine->context.warnings, "%s; the coarse map serves there", notes->untold.message);
    if (notes->untold_count > 1)
        pc_warn(&engine->context.warnings, "%s; the coarse map serves there, and for %u more tiles",
                notes->untold.message, notes->untold_count - 1);
    notes->untold_count = 0;
}

bool pc_keep_tile(pc_terrain *terrain, uint32_t tile, const uint16_t **out, pc_error *err) {
    pc_tile_notes *notes = &terrain->notes;
    pc_kept_tile *kept = notes->kept, *oldest = kept;
    *out = NULL;
    if (notes->is_damaged[tile]) return true;
    for (; kept < notes->kept + PC_KEPT_TILES && !(kept->used_at && kept->tile == tile); kept++)
        if (kept->used_at < oldest->used_at) oldest = kept;
    if (kept == notes->kept + PC_KEPT_TILES) {
        pc_error why;
        kept = oldest;
        kept->tile = tile, kept->used_at = 0;
        if (!pc_relief_tile(terrain->allocator, &terrain->relief, tile, kept->heights, NULL, &why))
            return pc_tile_failed(notes, tile, &why, err);
    }
    kept->used_at = ++notes->clock;
    *out = kept->heights;
    return true;
}
