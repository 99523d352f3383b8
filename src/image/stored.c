#include "image/stored.h"

#include "pack/pack.h"

#define PICTURE "PICT"
#define GREY "GREY"

enum { IS_CUBE = 1, HAS_RECIPE = 2, MADE_AS_COLOR = 4, MADE_WITHOUT_ALPHA = 8 };

typedef struct picture_record {
    uint32_t width, height, format, blocks, layer_count, level_count, flags;
    float cutoff;
    pc_place levels[PC_MAX_BITMAP_LEVELS];
} picture_record;

typedef struct grey_record {
    uint32_t width, height;
    pc_place texels;
} grey_record;

bool pc_bitmap_store(const pc_allocator *allocator, const pc_bitmap *bitmap, pc_file *out, pc_error *err) {
    pc_pack_writer pack = pc_pack_start(allocator, err);
    const pc_mip_recipe recipe = bitmap->made_by;
    const uint32_t flags = IS_CUBE * bitmap->is_cube + HAS_RECIPE * recipe.is_known + MADE_AS_COLOR * recipe.is_color
                           + MADE_WITHOUT_ALPHA * recipe.ignores_alpha;
    picture_record record = {bitmap->width,       bitmap->height,      bitmap->format, bitmap->blocks,
                             bitmap->layer_count, bitmap->level_count, flags,          .cutoff = recipe.cutoff};
    for (uint32_t level = 0; level < bitmap->level_count; level++)
        record.levels[level] = pc_pack_put(&pack, bitmap->levels[level], pc_bitmap_level_size(bitmap, level), 1);
    pc_pack_append(&pack, PICTURE, &record, sizeof record);
    return pc_pack_finish(&pack, out);
}

static bool is_side(uint32_t pixels) { return pixels >= 1 && pixels <= PC_MAX_BITMAP_SIDE; }

static bool is_valid(const picture_record *record) {
    if (!is_side(record->width) || !is_side(record->height) || record->format > PC_PIXEL_FLOAT
        || record->blocks >= PC_BLOCK_FORMAT_COUNT || !(record->cutoff >= 0 && record->cutoff <= 1))
        return false;
    bool holds_light = record->blocks ? pc_block_describe(record->blocks)->content == PC_HOLDS_LIGHT
                                      : record->format == PC_PIXEL_FLOAT;
    return holds_light == (record->format == PC_PIXEL_FLOAT) && record->layer_count >= 1
           && record->layer_count <= PC_MAX_BITMAP_LAYERS
           && (!(record->flags & IS_CUBE)
               || (record->layer_count % PC_CUBE_FACES == 0 && record->width == record->height))
           && record->level_count >= 1 && record->level_count <= PC_MAX_BITMAP_LEVELS
           && pc_max_u32(record->width, record->height) >> (record->level_count - 1) > 0;
}

static const void *open_record(pc_bytes stored, const char *tag, size_t size, pc_pack_reader *pack, pc_error *err) {
    uint32_t count = 0;
    const void *record = pc_pack_open(stored, pack, err) ? pc_pack_records(pack, tag, size, &count) : NULL;
    if (pc_pack_ok(pack) && !count) pc_error_set(err, PC_ERROR_FORMAT, "it is a pack, but not of such a picture");
    return count ? record : NULL;
}

bool pc_bitmap_recall(pc_bytes stored, pc_bitmap *out, pc_error *err) {
    pc_pack_reader pack;
    *out = (pc_bitmap){0};
    const picture_record *record = open_record(stored, PICTURE, sizeof *record, &pack, err);
    if (!record) return false;
    if (!is_valid(record)) return pc_pack_fail(&pack, "its picture's size or format is not valid");
    pc_bitmap bitmap = {.width = record->width,
                        .height = record->height,
                        .format = record->format,
                        .blocks = record->blocks,
                        .layer_count = record->layer_count,
                        .level_count = record->level_count,
                        .is_cube = record->flags & IS_CUBE,
                        .borrowed = true,
                        .made_by = {record->flags & HAS_RECIPE, record->flags & MADE_AS_COLOR,
                                    record->flags & MADE_WITHOUT_ALPHA, record->cutoff}};
    for (uint32_t level = 0; level < bitmap.level_count; level++)
        bitmap.levels[level] =
            (void *)pc_pack_array(&pack, record->levels[level], pc_bitmap_level_size(&bitmap, level), 1);
    if (pc_pack_ok(&pack)) *out = bitmap;
    return pc_pack_ok(&pack);
}

bool pc_grey_store(const pc_allocator *allocator, const pc_grey *map, pc_file *out, pc_error *err) {
    pc_pack_writer pack = pc_pack_start(allocator, err);
    const grey_record record = {map->width, map->height,
                                pc_pack_put(&pack, map->texels, (size_t)map->width * map->height, sizeof *map->texels)};
    pc_pack_append(&pack, GREY, &record, sizeof record);
    return pc_pack_finish(&pack, out);
}

bool pc_grey_recall(pc_bytes stored, pc_grey *out, pc_error *err) {
    pc_pack_reader pack;
    *out = (pc_grey){0};
    const grey_record *record = open_record(stored, GREY, sizeof *record, &pack, err);
    if (!record) return false;
    if (!is_side(record->width) || !is_side(record->height)) return pc_pack_fail(&pack, "its map's size is not valid");
    const void *texels =
        pc_pack_array(&pack, record->texels, (uint64_t)record->width * record->height, sizeof(uint16_t));
    if (texels) *out = (pc_grey){record->width, record->height, (uint16_t *)texels};
    return texels;
}
