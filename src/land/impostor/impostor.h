// The parts of an impostor's bake.
#pragma once

#include "image/pixel.h"
#include "scene/scene.h"

#include <petrichor/impostor.h>

enum { PC_IMPOSTOR_SMALLEST_CELL = 8, PC_IMPOSTOR_MAX_IN_A_RING = 1024, PC_IMPOSTOR_MAX_IN_A_ROW = 64 };

typedef enum pc_impostor_map {
    PC_IMPOSTOR_ALBEDO,
    PC_IMPOSTOR_NORMAL,
    PC_IMPOSTOR_DEPTH,
    PC_IMPOSTOR_MAPS
} pc_impostor_map;

// A square within an atlas.
typedef struct pc_cell {
    pc_rgba8 *corner;
    uint32_t side, stride;
} pc_cell;

static inline pc_rgba8 *pc_cell_texel(pc_cell cell, uint32_t x, uint32_t y) {
    return cell.corner + (size_t)y * cell.stride + x;
}

// ---- layout.c

extern const char *const pc_impostor_layout_names[4];
// Checks the layout, the views and the cell size, and works out the columns and rows.
bool pc_impostor_lay_out(pc_impostor *impostor, pc_error *err);
uint32_t pc_impostor_cell_count(const pc_impostor *impostor);
// The direction that is up in the view from `direction`.
pc_vec3 pc_impostor_up(pc_vec3 direction);

// ---- framing.c

// Sets the centre, the radius, the distance, the field of view and the card's size. The scene must be up to date.
bool pc_impostor_frame(const pc_engine *engine, const pc_scene_record *scene, const pc_impostor_desc *desc,
                       pc_impostor *impostor, pc_error *err);

// ---- surfaces.c

// Draws one view's albedo, normals and depth.
bool pc_impostor_draw_surfaces(pc_engine *engine, pc_scene_record *scene, const pc_view_desc *view,
                               const pc_impostor *impostor, const pc_cell cells[PC_IMPOSTOR_MAPS], pc_error *err);

// ---- spread.c

// Gives each clear texel the colour of a covered one near it, and leaves its alpha at 0.
bool pc_cell_spread(const pc_allocator *allocator, pc_cell cell, pc_error *err);
