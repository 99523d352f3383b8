// A folder of tiles, as docs/terrain.md describes it.
#include "land/terrain/relief.h"

#include "image/codecs.h"
#include "model/json.h"
#include "model/picture_file.h"
#include "model/reader.h"

#include <stdio.h>
#include <string.h>

#define FORMAT "petrichor-terrain"
#define DESCRIPTION "terrain.json"
#define COARSE "coarse-height.png"
#define COARSE_COLORS "coarse-color.png"
#define RANGES "ranges.png"
enum { VERSION = 1, LONGEST_NAME = 64 };

typedef struct path {
    char text[PC_PATH_ROOM];
} path;

static bool check_folder(const char *folder, pc_error *err) {
    return strlen(folder) + LONGEST_NAME < PC_PATH_ROOM
           || pc_fail(err, PC_ERROR_ARGUMENT, "the path of the terrain's folder is too long");
}

static const char *path_in(const char *folder, const char *name, path *out) {
    snprintf(out->text, sizeof out->text, "%s/%s", folder, name);
    return out->text;
}

static const char *tile_path(const char *folder, const pc_relief *relief, const char *kind, uint32_t tile, path *out) {
    snprintf(out->text, sizeof out->text, "%.*s/%s-%u-%u.png", PC_PATH_ROOM - LONGEST_NAME, folder, kind,
             tile % relief->tiles_across, tile / relief->tiles_across);
    return out->text;
}

// ---- Writing

typedef struct cutting {
    const pc_context *context;
    const pc_relief *relief;
    const char *folder;
    pc_error fault; // Of the first row that failed, whichever thread met it. Until then its code is PC_OK.
    uint32_t faulty_row;
} cutting;

static bool write_tile(const cutting *job, uint32_t tile, const pc_grey *heights, pc_rgba8 *colors, pc_error *err) {
    const pc_allocator *allocator = &job->context->allocator;
    const pc_relief *relief = job->relief;
    const pc_pixels pixels = {pc_color_tile_side(relief), pc_color_tile_side(relief), PC_PIXEL_SRGB8, colors};
    path at;
    return pc_relief_tile(allocator, relief, tile, heights->texels, colors, err)
           && pc_grey_save(allocator, heights, tile_path(job->folder, relief, "height", tile, &at), err)
           && (!relief->color_scale
               || pc_png_write(allocator, &pixels, tile_path(job->folder, relief, "color", tile, &at), err));
}

static void write_row(void *user, uint32_t row, uint32_t worker) {
    (void)worker;
    cutting *job = user;
    const pc_allocator *allocator = &job->context->allocator;
    const pc_relief *relief = job->relief;
    const size_t color_side = pc_color_tile_side(relief);
    pc_error err;
    pc_grey heights = {0};
    pc_rgba8 *colors = pc_allocate(allocator, color_side * color_side, sizeof *colors, &err);
    bool ok = colors && pc_grey_create(allocator, pc_tile_side(relief), pc_tile_side(relief), &heights, &err);
    for (uint32_t x = 0; ok && x < relief->tiles_across; x++)
        ok = write_tile(job, row * relief->tiles_across + x, &heights, colors, &err);
    pc_release(allocator, heights.texels);
    pc_release(allocator, colors);
    if (ok) return;
    pc_workers_lock(job->context->workers);
    if (job->fault.code == PC_OK || row < job->faulty_row) job->fault = err, job->faulty_row = row;
    pc_workers_unlock(job->context->workers);
}

static bool write_description(const pc_relief *relief, const char *file, pc_error *err) {
    char text[256];
    int length = snprintf(text, sizeof text,
                          "{\n  \"format\": \"" FORMAT "\",\n  \"version\": %d,\n  \"columns\": %u,\n  \"rows\": %u,\n"
                          "  \"tile_size\": %u,\n  \"coarse_step\": %u,\n  \"color_scale\": %u\n}\n",
                          VERSION, relief->columns, relief->rows, relief->tile_size, relief->step, relief->color_scale);
    return pc_file_write(file, &(pc_bytes){(const uint8_t *)text, (size_t)length}, 1, err);
}

// The description comes last, so a new folder that has one is complete.
bool pc_folder_write(const pc_context *context, const pc_relief *relief, const char *folder, pc_error *err) {
    const pc_allocator *allocator = &context->allocator;
    if (!check_folder(folder, err) || !pc_folder_make(folder, err)) return false;
    cutting job = {context, relief, .folder = folder};
    pc_workers_run(context->workers, relief->tiles_down, write_row, &job);
    if (job.fault.code != PC_OK) return pc_fail(err, job.fault.code, "%s", job.fault.message);
    path at;
    if (relief->color_scale) {
        const pc_pixels colors = pc_bitmap_level(&relief->coarse_colors, 0);
        if (!pc_png_write(allocator, &colors, path_in(folder, COARSE_COLORS, &at), err)) return false;
    }
    return pc_grey_save(allocator, &relief->coarse, path_in(folder, COARSE, &at), err)
           && pc_grey_save(allocator, &relief->ranges[0], path_in(folder, RANGES, &at), err)
           && write_description(relief, path_in(folder, DESCRIPTION, &at), err);
}

// ---- Reading

bool pc_colors_load(pc_reading *reading, const char *file, pc_bitmap *out, pc_error *err) {
    if (!pc_picture_load(reading, file, out, err)) return false;
    out->ignores_alpha = true;
    if (out->format == PC_PIXEL_FLOAT || out->layer_count > 1)
        return pc_fail(err, PC_ERROR_UNSUPPORTED, "%s: a terrain's colours must be one picture of 8 bits a channel",
                       file);
    return pc_bitmap_expand(reading->allocator, out, err) || pc_fail_within(err, "%s", file);
}

static uint32_t whole(pc_json root, const char *key, uint32_t least, uint32_t most) {
    pc_json member = pc_json_required(root, key);
    uint32_t value = (uint32_t)pc_json_whole(member, least, most);
    if (value < least) pc_json_set_error(member, PC_ERROR_FORMAT, "it must be from %u to %u", least, most);
    return value;
}

static bool read_numbers(pc_json root, pc_relief *out) {
    pc_json format = pc_json_member(root, "format");
    if (strcmp(pc_json_text(format, ""), FORMAT) != 0) return pc_json_fail(format, "it must be \"" FORMAT "\"");
    if (whole(root, "version", 1, UINT32_MAX) != VERSION)
        pc_json_set_error(pc_json_member(root, "version"), PC_ERROR_UNSUPPORTED, "this release reads only version %d",
                          VERSION);
    out->columns = whole(root, "columns", 2, PC_MAX_BITMAP_SIDE);
    out->rows = whole(root, "rows", 2, PC_MAX_BITMAP_SIDE);
    out->tile_size = whole(root, "tile_size", PC_LEAST_TILE_SIZE, PC_MAX_TILE_SIZE);
    out->step = whole(root, "coarse_step", 1, PC_MAX_BITMAP_SIDE);
    out->color_scale = whole(root, "color_scale", 0, PC_MAX_COLOR_SCALE);
    if (!pc_json_ok(root)) return false;
    if (out->step & (out->step - 1) || pc_max_u32(out->columns, out->rows) - 1 > (PC_MAX_COARSE_SIZE - 1) * out->step)
        return pc_json_fail(pc_json_member(root, "coarse_step"),
                            "it must be a power of two that leaves at most %d texels a side", PC_MAX_COARSE_SIZE);
    pc_relief_lay_out(out);
    return true;
}

static bool read_description(pc_reading *reading, const char *file, pc_relief *out, pc_error *err) {
    pc_file text;
    if (!pc_reading_open(reading, file, PC_FILE_TERRAIN, &text, err)) return false;
    pc_error own = {0};
    pc_tree tree;
    pc_json root;
    bool ok = pc_tree_read(reading, &text, &tree, &own) && pc_json_start(&tree, &root, &own) && read_numbers(root, out);
    pc_release(reading->allocator, tree.block);
    pc_file_close(&text);
    return ok || pc_fail(err, own.code, "%s: %s", file, own.message);
}

static bool check_size(const char *file, uint32_t width, uint32_t height, uint32_t due_width, uint32_t due_height,
                       pc_error *err) {
    return (width == due_width && height == due_height)
           || pc_fail(err, PC_ERROR_FORMAT, "%s: it is %u by %u, and should be %u by %u", file, width, height,
                      due_width, due_height);
}

// `*map` starts with the size that is due. Release its texels even after a failure.
static bool read_grey(pc_reading *reading, const char *file, pc_grey *map, pc_error *err) {
    const pc_grey due = *map;
    return pc_grey_load(reading, file, map, err)
           && check_size(file, map->width, map->height, due.width, due.height, err);
}

// Keeps the folder's path and the load's options. Tiles come and go for ever, so each counts against the limits alone.
static bool remember(const pc_reading *reading, const char *folder, pc_relief *out, pc_error *err) {
    const char *root = reading->options.root;
    const size_t folder_room = strlen(folder) + 1, root_room = root ? strlen(root) + 1 : 0;
    out->folder = pc_allocate(reading->allocator, folder_room + root_room, 1, err);
    if (!out->folder) return false;
    memcpy(out->folder, folder, folder_room);
    out->loading = reading->options;
    out->loading.usage = NULL;
    if (root) out->loading.root = memcpy(out->folder + folder_room, root, root_room);
    return true;
}

static bool visit(const pc_reading *reading, const char *file, pc_file_kind kind, pc_error *err) {
    pc_file opened;
    bool ok = pc_reading_open(reading, file, kind, &opened, err);
    pc_file_close(&opened);
    return ok;
}

bool pc_folder_visit_tiles(pc_reading *reading, const char *description, pc_error *err) {
    path folder, at;
    pc_relief relief = {0};
    snprintf(folder.text, sizeof folder.text, "%.*s", (int)pc_folder_length(description) - 1, description);
    bool ok = read_description(reading, description, &relief, err);
    for (uint32_t tile = 0; ok && tile < pc_tile_count(&relief); tile++)
        ok = visit(reading, tile_path(folder.text, &relief, "height", tile, &at), PC_FILE_HEIGHTS, err)
             && (!relief.color_scale
                 || visit(reading, tile_path(folder.text, &relief, "color", tile, &at), PC_FILE_PICTURE, err));
    return ok;
}

bool pc_folder_open(pc_reading *reading, const char *folder, pc_relief *out, pc_error *err) {
    if (!check_folder(folder, err) || !remember(reading, folder, out, err)) return false;
    path at;
    return read_description(reading, path_in(folder, DESCRIPTION, &at), out, err)
           && read_grey(reading, path_in(folder, COARSE, &at), &out->coarse, err)
           && read_grey(reading, path_in(folder, RANGES, &at), &out->ranges[0], err)
           && (!out->color_scale
               || pc_colors_load(reading, path_in(folder, COARSE_COLORS, &at), &out->coarse_colors, err));
}

static bool read_colors(pc_reading *reading, const char *file, uint32_t side, pc_rgba8 *out, pc_error *err) {
    pc_bitmap picture;
    bool ok = pc_colors_load(reading, file, &picture, err)
              && check_size(file, picture.width, picture.height, side, side, err);
    if (ok) memcpy(out, picture.levels[0], (size_t)side * side * sizeof *out);
    pc_bitmap_release(reading->allocator, &picture);
    return ok;
}

bool pc_folder_read_tile(const pc_allocator *allocator, const pc_relief *relief, uint32_t tile, uint16_t *heights,
                         pc_rgba8 *colors, pc_error *err) {
    path at;
    pc_grey map = {pc_tile_side(relief), pc_tile_side(relief), NULL};
    pc_reading reading = {allocator, .options = relief->loading};
    bool ok = read_grey(&reading, tile_path(relief->folder, relief, "height", tile, &at), &map, err);
    if (ok) memcpy(heights, map.texels, (size_t)map.width * map.height * sizeof *heights);
    pc_release(allocator, map.texels);
    return ok
           && (!colors
               || read_colors(&reading, tile_path(relief->folder, relief, "color", tile, &at),
                              pc_color_tile_side(relief), colors, err));
}
