// An impostor on disk: its pictures, and the JSON that docs/impostors.md describes.
#include "land/impostor/impostor.h"

#include "base/fields.h"
#include "image/bitmap.h"
#include "model/json.h"
#include "model/reader.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>

#define FORMAT "petrichor-impostor"
enum { VERSION = 1, PICTURES = 4, FLOAT_DIGITS = 9 };
static const double DEGREES = 180 / 3.14159265358979323846;

static const struct {
    const char *key, *suffix;
    size_t offset;
    pc_pixel_format format;
} pictures[PICTURES] = {
    {"color", "", offsetof(pc_impostor, color), PC_PIXEL_SRGB8},
    {"albedo", "-albedo", offsetof(pc_impostor, albedo), PC_PIXEL_SRGB8},
    {"normal", "-normal", offsetof(pc_impostor, normal), PC_PIXEL_RGBA8},
    {"depth", "-depth", offsetof(pc_impostor, depth), PC_PIXEL_RGBA8},
};

static pc_image *picture_of(pc_impostor *impostor, int index) {
    return (pc_image *)((char *)impostor + pictures[index].offset);
}

// ---- Saving

static json_t *vector_json(pc_vec3 v) { return json_pack("[fff]", v.x, v.y, v.z); }

static json_t *cells_json(const pc_impostor *impostor) {
    json_t *cells = json_array();
    for (uint32_t i = 0; i < pc_impostor_cell_count(impostor); i++) {
        pc_vec3 direction = pc_impostor_direction(impostor, i);
        json_t *cell =
            json_pack("{soso}", "direction", vector_json(direction), "up", vector_json(pc_impostor_up(direction)));
        if (json_array_append_new(cells, cell) == 0) continue;
        json_decref(cells);
        return NULL;
    }
    return cells;
}

static json_t *describe(const pc_impostor *i) {
    return json_pack("{ss si ss si si si si sf so sf sf sf sf s{} so}", "format", FORMAT, "version", VERSION, "layout",
                     pc_impostor_layout_names[i->layout], "views", i->views, "columns", i->columns, "rows", i->rows,
                     "cell_size", i->cell_size, "elevation", i->elevation * DEGREES, "center", vector_json(i->center),
                     "radius", i->radius, "distance", i->distance, "fov", i->fov * DEGREES, "card_size", i->card_size,
                     "pictures", "cells", cells_json(i));
}

// `like` ends in ".png".
static bool sibling(const char *like, const char *suffix, const char *extension, char path[PC_PATH_ROOM],
                    pc_error *err) {
    int stem = (int)(strlen(like) - strlen(".png"));
    return snprintf(path, PC_PATH_ROOM, "%.*s%s%s", stem, like, suffix, extension) < PC_PATH_ROOM
           || pc_fail(err, PC_ERROR_ARGUMENT, "the impostor's path is too long");
}

static bool save_pictures(pc_engine *engine, pc_impostor *impostor, const char *like, json_t *names, pc_error *err) {
    for (int i = 0; i < PICTURES; i++) {
        char path[PC_PATH_ROOM];
        pc_image image = *picture_of(impostor, i);
        if (i == 0 && !image.generation) continue;
        if (!sibling(like, pictures[i].suffix, like + strlen(like) - strlen(".png"), path, err)) return false;
        const char *slash = strrchr(path, '/');
        if (json_object_set_new(names, pictures[i].key, json_string(slash ? slash + 1 : path)) != 0)
            return pc_fail(err, PC_ERROR_ARGUMENT, "%s: an impostor's name must be UTF-8", like);
        if (!pc_image_save_png(engine, image, path, err)) return false;
    }
    return true;
}

static bool save_json(const pc_allocator *allocator, const json_t *root, const char *path, pc_error *err) {
    const size_t flags = JSON_INDENT(2) | JSON_REAL_PRECISION(FLOAT_DIGITS), size = json_dumpb(root, NULL, 0, flags);
    uint8_t *text = pc_allocate(allocator, size, 1, err);
    const pc_bytes pieces[] = {{text, text ? json_dumpb(root, (char *)text, size, flags) : 0},
                               {(const uint8_t *)"\n", 1}};
    bool ok = text && pc_file_write(path, pieces, PC_COUNT_OF(pieces), err);
    pc_release(allocator, text);
    return ok;
}

bool pc_impostor_save(pc_engine *engine, const pc_impostor *impostor, const char *path, pc_error *err) {
    pc_impostor checked = *impostor;
    char json_path[PC_PATH_ROOM];
    if (!path || !pc_name_ends_with(path, ".png"))
        return pc_fail(err, PC_ERROR_ARGUMENT, "an impostor's path must end in .png");
    if (!pc_impostor_lay_out(&checked, err) || !sibling(path, "", ".json", json_path, err)) return false;
    json_t *root = describe(&checked);
    if (!root) return pc_fail(err, PC_ERROR_ARGUMENT, "the impostor has a number that is not finite");
    bool ok = save_pictures(engine, &checked, path, json_object_get(root, "pictures"), err)
              && save_json(&engine->context.allocator, root, json_path, err);
    json_decref(root);
    return ok;
}

// ---- Loading

static void read_kind(pc_json root, pc_impostor *out) {
    if (strcmp(pc_json_text(pc_json_member(root, "format"), ""), FORMAT) != 0)
        pc_json_set_error(pc_json_member(root, "format"), PC_ERROR_FORMAT, "it must be \"" FORMAT "\"");
    pc_json version = pc_json_required(root, "version"), layout = pc_json_required(root, "layout");
    if (pc_json_whole(version, VERSION, UINT32_MAX) != VERSION)
        pc_json_set_error(version, PC_ERROR_UNSUPPORTED, "this release reads only version %d", VERSION);
    for (const char *name = pc_json_text(layout, ""); strcmp(name, pc_impostor_layout_names[out->layout]) != 0;
         out->layout++)
        if (out->layout == PC_IMPOSTOR_HEMI_OCTAHEDRAL) {
            pc_json_set_error(layout, PC_ERROR_FORMAT, "it must be ring, octahedral or hemi-octahedral");
            return;
        }
}

static float positive(pc_json root, const char *key) {
    float value = pc_json_number(pc_json_required(root, key), 1);
    if (value <= 0) pc_json_set_error(pc_json_member(root, key), PC_ERROR_FORMAT, "it must be above 0");
    return value;
}

static uint32_t whole(pc_json root, const char *key) {
    return (uint32_t)pc_json_whole(pc_json_required(root, key), 0, UINT32_MAX);
}

static bool read_numbers(pc_json root, pc_impostor *out) {
    float center[3] = {0};
    read_kind(root, out);
    out->views = whole(root, "views");
    out->cell_size = whole(root, "cell_size");
    out->elevation = (float)(pc_json_number(pc_json_member(root, "elevation"), 0) / DEGREES);
    pc_json_numbers(pc_json_required(root, "center"), center, 3);
    out->center = (pc_vec3){center[0], center[1], center[2]};
    out->radius = positive(root, "radius");
    out->distance = positive(root, "distance");
    out->fov = (float)(positive(root, "fov") / DEGREES);
    out->card_size = positive(root, "card_size");
    uint32_t columns = whole(root, "columns"), rows = whole(root, "rows");
    if (!pc_json_ok(root) || !pc_impostor_lay_out(out, root.err)) return false;
    return (columns == out->columns && rows == out->rows)
           || pc_json_fail(root, "its layout has %u columns and %u rows, not %u and %u", out->columns, out->rows,
                           columns, rows);
}

static bool read_picture(pc_engine *engine, const char *from, const pc_load_options *options, pc_json names, int index,
                         pc_impostor *out) {
    pc_json name = (index ? pc_json_required : pc_json_member)(names, pictures[index].key);
    const char *text = pc_json_text(name, NULL);
    if (!text) return pc_json_ok(name);
    char path[PC_PATH_ROOM];
    pc_image *image = picture_of(out, index);
    if (!pc_reference_path(from, text, PC_FILE_PICTURE, path, name.err)
        || !pc_image_load(engine, path, options, image, name.err))
        return false;
    pc_bitmap *bitmap = pc_pool_find(&engine->images, image->slot, image->generation, NULL);
    uint32_t width = out->columns * out->cell_size, height = out->rows * out->cell_size;
    if (bitmap->width != width || bitmap->height != height || bitmap->format == PC_PIXEL_FLOAT || bitmap->blocks)
        return pc_json_fail(name, "%s must be %u by %u, with 8 bits a channel", text, width, height);
    bitmap->format = pictures[index].format;
    return true;
}

bool pc_impostor_load(pc_engine *engine, const char *path, const pc_load_options *options, pc_impostor *out,
                      pc_error *err) {
    *out = (pc_impostor){0};
    pc_error own = {0};
    pc_json root = {0};
    pc_reading reading;
    pc_file file;
    pc_tree tree;
    if (!path) return pc_fail(err, PC_ERROR_ARGUMENT, "the impostor's path is NULL");
    if (!pc_reading_start(&engine->context.allocator, options, &reading, err)
        || !pc_reading_open(&reading, path, PC_FILE_IMPOSTOR, &file, err))
        return false;
    const pc_load_options shared = pc_reading_share(&reading);
    bool ok =
        pc_tree_read(&reading, &file, &tree, &own) && pc_json_start(&tree, &root, &own) && read_numbers(root, out);
    for (int i = 0; ok && i < PICTURES; i++)
        ok = read_picture(engine, path, &shared, pc_json_required(root, "pictures"), i, out);
    pc_release(&engine->context.allocator, tree.block);
    pc_file_close(&file);
    if (ok) return true;
    pc_impostor_release(engine, out);
    return pc_fail(err, own.code, "%s: %s", path, own.message);
}
