// Fills an impostor's atlases, a cell at a time.
#include "land/impostor/impostor.h"

#include "image/bitmap.h"

#include <string.h>

enum { LIT = PC_IMPOSTOR_MAPS, ATLASES };

typedef struct baking {
    pc_engine *engine;
    pc_scene_record *scene;
    const pc_impostor_desc *desc;
    pc_impostor *impostor;
    pc_bitmap atlases[ATLASES];
    int atlas_count;
} baking;

pc_impostor_desc pc_impostor_defaults(void) {
    pc_impostor_desc desc = {
        .stamp = PC_STAMP, .views = 8, .cell_size = 256, .fov = PC_PI / 8, .is_lit = true, .view = pc_view_defaults()};
    desc.view.background = PC_BACKGROUND_TRANSPARENT;
    desc.view.bloom = 0;
    return desc;
}

static pc_view_desc view_of(const baking *b, uint32_t cell) {
    const pc_impostor *impostor = b->impostor;
    pc_vec3 direction = pc_impostor_direction(impostor, cell);
    pc_view_desc view = b->desc->view;
    view.width = view.height = impostor->cell_size;
    view.viewpoint = PC_VIEWPOINT_LOOK_AT;
    view.position = pc_vec3_add_scaled(impostor->center, direction, impostor->distance);
    view.target = impostor->center;
    view.up = pc_impostor_up(direction);
    view.camera = pc_camera_defaults();
    view.camera.vertical_fov = impostor->fov;
    view.detail_pixels = 0;
    return view;
}

static pc_cell cell_of(const baking *b, int atlas, uint32_t cell) {
    const pc_bitmap *bitmap = &b->atlases[atlas];
    size_t side = b->impostor->cell_size, column = cell % b->impostor->columns, row = cell / b->impostor->columns;
    return (pc_cell){(pc_rgba8 *)bitmap->levels[0] + (row * bitmap->width + column) * side, (uint32_t)side,
                     bitmap->width};
}

static bool draw_lit(const baking *b, const pc_view_desc *view, pc_cell cell, pc_error *err) {
    pc_image picture;
    pc_pixels pixels;
    bool ok = pc_scene_render(b->engine, b->scene->handle, view, &picture, err)
              && pc_image_pixels(b->engine, picture, &pixels, err);
    for (uint32_t y = 0; ok && y < cell.side; y++)
        memcpy(pc_cell_texel(cell, 0, y), (const pc_rgba8 *)pixels.data + (size_t)y * cell.side,
               cell.side * sizeof(pc_rgba8));
    pc_image_destroy(b->engine, picture);
    return ok;
}

static bool bake_cell(const baking *b, uint32_t cell, pc_error *err) {
    const pc_view_desc view = view_of(b, cell);
    pc_cell cells[ATLASES] = {0};
    for (int atlas = 0; atlas < b->atlas_count; atlas++) cells[atlas] = cell_of(b, atlas, cell);
    if ((b->atlas_count > LIT && !draw_lit(b, &view, cells[LIT], err))
        || !pc_impostor_draw_surfaces(b->engine, b->scene, &view, b->impostor, cells, err))
        return false;
    for (int atlas = 0; atlas < b->atlas_count; atlas++)
        if (!pc_cell_spread(&b->engine->context.allocator, cells[atlas], err)) return false;
    uint32_t total = pc_impostor_cell_count(b->impostor);
    return !b->desc->progress || b->desc->progress(b->desc->user, cell + 1, total)
           || pc_fail(err, PC_ERROR_ARGUMENT, "the impostor's bake was stopped after %u of %u cells", cell + 1, total);
}

static bool bake(baking *b, pc_error *err) {
    pc_impostor *impostor = b->impostor;
    uint32_t width = impostor->columns * impostor->cell_size, height = impostor->rows * impostor->cell_size;
    for (int atlas = 0; atlas < b->atlas_count; atlas++) {
        pc_pixel_format format = atlas == LIT || atlas == PC_IMPOSTOR_ALBEDO ? PC_PIXEL_SRGB8 : PC_PIXEL_RGBA8;
        if (!pc_bitmap_create(&b->engine->context.allocator, width, height, format, &b->atlases[atlas], err))
            return false;
        memset(b->atlases[atlas].levels[0], 0, (size_t)width * height * sizeof(pc_rgba8));
    }
    for (uint32_t cell = 0; cell < pc_impostor_cell_count(impostor); cell++)
        if (!bake_cell(b, cell, err)) return false;
    pc_image *const images[ATLASES] = {&impostor->albedo, &impostor->normal, &impostor->depth, &impostor->color};
    for (int atlas = 0; atlas < b->atlas_count; atlas++)
        if (!pc_image_adopt(b->engine, &b->atlases[atlas], images[atlas], err)) return false;
    return true;
}

static bool check_subject(const pc_scene_record *scene, pc_error *err) {
    for (uint32_t leaf = 0; (leaf = pc_bvh_next(&scene->bvh, NULL, leaf));)
        if (((const pc_node_record *)pc_bvh_item(&scene->bvh, leaf))->drawable)
            return pc_fail(err, PC_ERROR_UNSUPPORTED,
                           "an impostor is made of meshes, and this scene has terrain or plants");
    return true;
}

bool pc_impostor_bake(pc_engine *engine, pc_scene scene, const pc_impostor_desc *desc, pc_impostor *out,
                      pc_error *err) {
    pc_error own;
    if (!err) err = &own; // A frame that fails keeps a copy.
    *out = (pc_impostor){desc->layout, desc->views, .cell_size = desc->cell_size,
                         .elevation = desc->layout == PC_IMPOSTOR_RING ? desc->elevation : 0};
    baking b = {engine, pc_scene_find(engine, scene, err), desc, out, .atlas_count = desc->is_lit ? ATLASES : LIT};
    bool ok = b.scene && pc_check_stamp(desc->stamp, "impostor", err) && pc_impostor_lay_out(out, err)
              && pc_scene_update(engine, b.scene, err) && check_subject(b.scene, err)
              && pc_impostor_frame(engine, b.scene, desc, out, err) && bake(&b, err);
    for (int atlas = 0; atlas < ATLASES; atlas++) pc_bitmap_release(&engine->context.allocator, &b.atlases[atlas]);
    if (!ok) pc_impostor_destroy(engine, out);
    return ok;
}

void pc_impostor_destroy(pc_engine *engine, pc_impostor *impostor) {
    const pc_image images[] = {impostor->color, impostor->albedo, impostor->normal, impostor->depth};
    for (size_t i = 0; i < PC_COUNT_OF(images); i++) pc_image_destroy(engine, images[i]);
    *impostor = (pc_impostor){0};
}
