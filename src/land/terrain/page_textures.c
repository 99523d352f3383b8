// Making the textures that hold a terrain's tiles, and writing to them.
#include "land/terrain/pages.h"

#include <string.h>

enum { MEBIBYTE = 1 << 20, FEWEST_SLOTS = 4 }; // Four tiles meet at a corner.

// `room` is for the floats.
static bool write_heights(pc_engine *engine, const pc_pages *pages, pc_surface surface, pc_rect rect,
                          const uint16_t *texels, float *room, pc_error *err) {
    if (!pages->is_filtered) return pc_device_write_texture(engine->device, surface, &rect, texels, err);
    for (size_t i = 0; i < (size_t)rect.width * (size_t)rect.height; i++) room[i] = texels[i];
    return pc_device_write_texture(engine->device, surface, &rect, room, err);
}

static bool set_page(pc_engine *engine, pc_terrain *terrain, uint32_t tile, uint16_t entry, pc_error *err) {
    const pc_relief *relief = &terrain->relief;
    pc_pages *pages = terrain->pages;
    const pc_rect texel = {(int32_t)(tile % relief->tiles_across),
                           (int32_t)(relief->coarse.height + tile / relief->tiles_across), 1, 1};
    if (!write_heights(engine, pages, (pc_surface){.texture = pages->overview}, texel, &entry, &(float){0}, err))
        return false;
    pages->stats.resident_tiles += (entry != 0) - (pages->table[tile] != 0);
    pages->table[tile] = entry;
    return true;
}

bool pc_pages_evict(pc_engine *engine, pc_terrain *terrain, uint32_t tile, pc_error *err) {
    pc_pages *pages = terrain->pages;
    pc_page_slot *slot = &pages->slots[pages->table[tile] - 1];
    if (!set_page(engine, terrain, tile, 0, err)) return false;
    slot->wanted_in = 0;
    return true;
}

bool pc_pages_store(pc_engine *engine, pc_terrain *terrain, const pc_parcel *parcel, uint32_t layer, pc_error *err) {
    if (!parcel->is_whole) return pc_tile_failed(&terrain->notes, parcel->tile, &parcel->fault, err);
    const pc_relief *relief = &terrain->relief;
    pc_pages *pages = terrain->pages;
    const uint32_t stride = pages->slots ? 0 : relief->tile_size;
    const int32_t x = (int32_t)(parcel->tile % relief->tiles_across * stride), side = (int32_t)pc_tile_side(relief);
    const int32_t y = (int32_t)(parcel->tile / relief->tiles_across * stride), scale = (int32_t)relief->color_scale;
    const int32_t color_side = (int32_t)pc_color_tile_side(relief);
    pages->stats.loads++;
    return write_heights(engine, pages, (pc_surface){pages->heights, layer, 0}, (pc_rect){x, y, side, side},
                         parcel->heights, pages->widened, err)
           && (!scale
               || pc_device_write_texture(engine->device, (pc_surface){pages->colors, layer, 0},
                                          &(pc_rect){x * scale, y * scale, color_side, color_side}, parcel->colors,
                                          err))
           && set_page(engine, terrain, parcel->tile, (uint16_t)(layer + 1), err);
}

// ---- Making them

static pc_format height_format(const pc_pages *pages) { return pages->is_filtered ? PC_FORMAT_R32F : PC_FORMAT_RG8; }

// It has a spare column, which a fetch at the map's edge reads and gives no weight.
static bool create_overview(pc_engine *engine, const pc_relief *relief, pc_pages *pages, pc_error *err) {
    const pc_allocator *allocator = &engine->context.allocator;
    const pc_grey *coarse = &relief->coarse;
    const pc_device_texture_desc desc = {PC_TEXTURE_2D,
                                         height_format(pages),
                                         pc_max_u32(coarse->width + 1, relief->tiles_across),
                                         coarse->height + relief->tiles_down,
                                         1,
                                         1};
    const size_t count = (size_t)desc.width * desc.height;
    float *room = pc_allocate_zeroed(allocator, count, sizeof(float) + sizeof(uint16_t), err);
    if (!room) return false;
    uint16_t *texels = (uint16_t *)(room + count);
    for (size_t y = 0; y < coarse->height; y++)
        memcpy(texels + y * desc.width, coarse->texels + y * coarse->width, coarse->width * sizeof *texels);
    bool ok = pc_device_create_texture(engine->device, &desc, &pages->overview, err)
              && write_heights(engine, pages, (pc_surface){.texture = pages->overview},
                               (pc_rect){0, 0, (int32_t)desc.width, (int32_t)desc.height}, texels, room, err);
    pc_release(allocator, room);
    return ok;
}

// Each layer is `across` by `down` tiles.
static bool create_layers(pc_engine *engine, const pc_relief *relief, uint32_t across, uint32_t down, uint32_t layers,
                          pc_pages *pages, pc_error *err) {
    const uint32_t width = across * relief->tile_size, height = down * relief->tile_size, scale = relief->color_scale;
    const pc_device_texture_desc heights = {PC_TEXTURE_ARRAY, height_format(pages), width + 2, height + 2, layers, 1};
    // The shader decodes sRGB, since the cpu back end would keep it at twice the size.
    const pc_device_texture_desc colors = {PC_TEXTURE_ARRAY,   PC_FORMAT_RGBA8, width * scale + 2,
                                           height * scale + 2, layers,          1};
    return (pc_device_create_texture(engine->device, &heights, &pages->heights, err)
            && (!scale || pc_device_create_texture(engine->device, &colors, &pages->colors, err)))
           || pc_fail_within(err, "the terrain's tiles");
}

// A device may give each layer a border of its own.
static size_t layer_bytes(const pc_relief *relief, const pc_pages *pages) {
    const size_t side = pc_tile_side(relief) + 2, color_side = relief->color_scale ? pc_color_tile_side(relief) + 2 : 0;
    return side * side * pc_format_describe(height_format(pages))->texel_size
           + color_side * color_side * sizeof(pc_rgba8);
}

// Tiles on their way, and those kept for the game. It does not depend on the number of threads, so no picture does.
static size_t staging_bytes(const pc_relief *relief) {
    const size_t texels = (size_t)pc_tile_side(relief) * pc_tile_side(relief);
    const size_t for_folder = PC_LOADER_JOBS * pc_parcel_bytes(relief) + PC_KEPT_TILES * texels * sizeof(uint16_t);
    return pc_parcel_bytes(relief) + texels * sizeof(float) + (relief->folder ? for_folder : 0);
}

static bool create_slots(pc_engine *engine, pc_terrain *terrain, float budget_mib, pc_error *err) {
    const pc_relief *relief = &terrain->relief;
    pc_pages *pages = terrain->pages;
    const size_t budget = (size_t)(budget_mib * MEBIBYTE), staging = staging_bytes(relief),
                 each = layer_bytes(relief, pages);
    const size_t least = staging + pc_min_u32(FEWEST_SLOTS, pc_tile_count(relief)) * each;
    if (budget < least)
        return pc_fail(err, PC_ERROR_ARGUMENT, "terrain tile_budget is %g MiB; its tiles need at least %.3g",
                       budget_mib, (double)least / MEBIBYTE);
    const uint32_t most = pc_min_u32(pc_tile_count(relief), pc_device_capabilities(engine->device)->max_array_layers);
    pages->slot_count = pc_min_u32((uint32_t)((budget - staging) / each), most);
    pages->stats.tile_bytes = staging + pages->slot_count * each;
    pages->slots = pc_allocate_zeroed(terrain->allocator, pages->slot_count, sizeof *pages->slots, err);
    return pages->slots && create_layers(engine, relief, 1, 1, pages->slot_count, pages, err)
           && (!relief->folder || pc_workers_count(engine->context.workers) == 1
               || pc_loader_create(terrain->allocator, relief, &pages->loader, err));
}

static bool load_everything(pc_engine *engine, pc_terrain *terrain, pc_error *err) {
    const pc_relief *relief = &terrain->relief;
    pc_pages *pages = terrain->pages;
    pages->stats.tile_bytes = staging_bytes(relief) + pc_tile_count(relief) * layer_bytes(relief, pages);
    bool ok = create_layers(engine, relief, relief->tiles_across, relief->tiles_down, 1, pages, err);
    for (uint32_t tile = 0; ok && tile < pc_tile_count(relief); tile++) {
        pc_parcel_fill(terrain->allocator, relief, pages->parcel.tile = tile, &pages->parcel);
        ok = pc_pages_store(engine, terrain, &pages->parcel, 0, err);
    }
    return ok;
}

// A small map can have large tiles, and a folder can promise any number, so they count against the load's limits.
static bool take_tiles(const pc_terrain *terrain, const pc_terrain_desc *desc, pc_error *err) {
    const pc_relief *relief = &terrain->relief;
    const uint64_t all = staging_bytes(relief) + (uint64_t)pc_tile_count(relief) * layer_bytes(relief, terrain->pages);
    const uint64_t budget = (uint64_t)((double)desc->tile_budget * MEBIBYTE);
    pc_reading reading;
    return pc_reading_start(terrain->allocator, desc->loading, &reading, err)
           && (pc_reading_take_bytes(&reading, desc->paging && budget < all ? budget : all, err)
               || pc_fail_within(err, "the terrain's tiles"));
}

bool pc_pages_create(pc_engine *engine, pc_terrain *terrain, const pc_terrain_desc *desc, pc_error *err) {
    const pc_allocator *allocator = terrain->allocator;
    const pc_relief *relief = &terrain->relief;
    pc_pages *pages = terrain->pages = pc_allocate_zeroed(allocator, 1, sizeof *pages, err);
    if (!pages) return false;
    pages->is_filtered = pc_device_capabilities(engine->device)->float_filtering;
    if (!take_tiles(terrain, desc, err)) return false;
    pages->stats.tile_count = pc_tile_count(relief);
    pages->table = pc_allocate_zeroed(allocator, pc_tile_count(relief), sizeof *pages->table, err);
    pages->widened = pc_allocate(allocator, (size_t)pc_tile_side(relief) * pc_tile_side(relief), sizeof(float), err);
    return pages->table && pages->widened && pc_parcel_create(allocator, relief, &pages->parcel, err)
           && create_overview(engine, relief, pages, err)
           && (desc->paging ? create_slots(engine, terrain, desc->tile_budget, err)
                            : load_everything(engine, terrain, err));
}

void pc_pages_destroy(pc_engine *engine, pc_pages *pages) {
    const pc_allocator *allocator = &engine->context.allocator;
    if (!pages) return;
    pc_loader_destroy(pages->loader);
    pc_device_destroy_texture(engine->device, pages->overview);
    pc_device_destroy_texture(engine->device, pages->heights);
    pc_device_destroy_texture(engine->device, pages->colors);
    pc_parcel_release(allocator, &pages->parcel);
    pc_order_release(allocator, &pages->wanted);
    pc_release(allocator, pages->widened);
    pc_release(allocator, pages->slots);
    pc_release(allocator, pages->table);
    pc_release(allocator, pages);
}
