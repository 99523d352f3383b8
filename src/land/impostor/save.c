// Saving an impostor.
#include "land/impostor/files.h"
#include "model/reader.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>

enum { FLOAT_DIGITS = 9 };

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
        if (i == LIT_PICTURE && !image.generation) continue;
        if (!sibling(like, pictures[i].suffix, like + strlen(like) - strlen(".png"), path, err)) return false;
        if (json_object_set_new(names, pictures[i].key, json_string(path + pc_folder_length(path))) != 0)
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
