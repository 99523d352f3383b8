// Loading an impostor.
#include "land/impostor/files.h"

#include "base/fields.h"
#include "image/bitmap.h"
#include "model/json.h"
#include "model/reader.h"

#include <string.h>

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
    pc_json name = (index == LIT_PICTURE ? pc_json_member : pc_json_required)(names, pictures[index].key);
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
    pc_impostor_destroy(engine, out);
    return pc_fail(err, own.code, "%s: %s", path, own.message);
}
