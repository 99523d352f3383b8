// Each kind of element as triangles.
#include "frame/text.h"
#include "side/draw/shape.h"
#include "side/tile_map.h"

// Also keeps the brush's reads inside the cell, so that its neighbours in the atlas do not bleed in.
static pc_vec4 choose_cell(pc_brush *brush, uint32_t cell) {
    const pc_element_desc *desc = brush->element->desc;
    const pc_sheet *sheet = &desc->sheet;
    pc_vec2 size = pc_vec2_subtract(sheet->uv_max, sheet->uv_min), inset = brush->half_texel;
    size = (pc_vec2){size.x / (float)sheet->columns, size.y / (float)sheet->rows};
    uint32_t column = cell % sheet->columns, row = cell / sheet->columns;
    pc_vec2 min = pc_vec2_add(sheet->uv_min, (pc_vec2){size.x * (float)column, size.y * (float)row}),
            max = pc_vec2_add(min, size);
    brush->style.cell = (pc_vec4){min.x + inset.x, min.y + inset.y, max.x - inset.x, max.y - inset.y};
    return (pc_vec4){desc->flip_x ? max.x : min.x, desc->flip_y ? max.y : min.y, desc->flip_x ? min.x : max.x,
                     desc->flip_y ? min.y : max.y};
}

static bool end_cells(pc_canvas *canvas, const pc_brush *brush, pc_extent extent, pc_error *err) {
    return !extent.vertex_count || pc_canvas_end_piece(canvas, &brush->opaque_look, extent, false, err);
}

static bool draw_sprite(pc_canvas *canvas, pc_brush *brush, pc_error *err) {
    const pc_outline *outline = &brush->element->outline;
    pc_extent extent = pc_extent_empty();
    pc_vec4 uvs = choose_cell(brush, brush->element->frame);
    return pc_draw_cell(canvas, brush, outline->min, outline->max, uvs, &extent, err)
           && end_cells(canvas, brush, extent, err);
}

// The columns and rows of a tile map that can show, so that a long level costs only what is on screen.
static pc_box visible_tiles(const pc_brush *brush, pc_vec2 top_left, pc_vec2 counts) {
    const pc_box all = {{0, 0}, counts};
    const pc_vec2 size = brush->element->desc->size,
                  steps[3] = {{0, 0}, {size.x * counts.x, 0}, {0, -size.y * counts.y}};
    pc_vec2 pixels[3];
    for (int i = 0; i < 3; i++)
        pixels[i] =
            pc_stand_see(&brush->stand, pc_affine_point(&brush->element->transform, pc_vec2_add(top_left, steps[i])))
                .pixel;
    pc_vec2 across = pc_vec2_subtract(pixels[1], pixels[0]), down = pc_vec2_subtract(pixels[2], pixels[0]);
    float area = pc_vec2_cross(across, down);
    if (brush->stand.flat || area == 0) return all;
    pc_box seen = pc_box_empty();
    for (int corner = 0; corner < 4; corner++) {
        pc_vec2 to = pc_vec2_subtract(pc_box_corner(pc_lens_box(brush->stand.lens), corner), pixels[0]);
        seen = pc_box_with(
            seen, (pc_vec2){pc_vec2_cross(to, down) / area * counts.x, pc_vec2_cross(across, to) / area * counts.y});
    }
    return (pc_box){{pc_clamp(seen.min.x, 0, counts.x), pc_clamp(seen.min.y, 0, counts.y)},
                    {pc_clamp(seen.max.x + 1, 0, counts.x), pc_clamp(seen.max.y + 1, 0, counts.y)}};
}

static bool draw_tiles(pc_canvas *canvas, pc_brush *brush, pc_error *err) {
    const pc_tiles *tiles = &brush->element->desc->tiles;
    const pc_vec2 size = brush->element->desc->size,
                  top_left = {brush->element->outline.min.x, brush->element->outline.max.y};
    uint32_t rows = pc_tiles_rows(tiles);
    pc_box range = visible_tiles(brush, top_left, (pc_vec2){(float)tiles->columns, (float)rows});
    pc_extent extent = pc_extent_empty();
    for (uint32_t row = (uint32_t)range.min.y; row < pc_min_u32((uint32_t)range.max.y, rows); row++) {
        for (uint32_t column = (uint32_t)range.min.x; column < pc_min_u32((uint32_t)range.max.x, tiles->columns);
             column++) {
            int32_t cell = tiles->cells[row * tiles->columns + column];
            if (cell < 0) continue;
            // Neighbours work out their shared edge by the same sum, so no crack opens between them.
            pc_vec2 min = {top_left.x + size.x * (float)column, top_left.y - size.y * (float)(row + 1)};
            pc_vec2 max = {top_left.x + size.x * (float)(column + 1), top_left.y - size.y * (float)row};
            pc_vec4 uvs = choose_cell(brush, (uint32_t)cell);
            if (!pc_draw_cell(canvas, brush, min, max, uvs, &extent, err)) return false;
        }
    }
    return end_cells(canvas, brush, extent, err);
}

static bool draw_text(const pc_picture *picture, const pc_posed_element *element, float z, pc_error *err) {
    const pc_text *text = &element->desc->text;
    pc_stand stand = pc_stand_of(&picture->lens, element); // The mirror shares the frame's glyphs.
    pc_vec2 em_left = pc_stand_see(&stand, element->transform.origin).pixel;
    pc_vec2 em_right = pc_stand_see(&stand, pc_affine_point(&element->transform, (pc_vec2){text->size, 0})).pixel;
    float pixels_per_em = pc_vec2_length(pc_vec2_subtract(em_right, em_left));
    pc_text_layout layout;
    pc_brush brush;
    if (!(pixels_per_em > 0)) return true;
    if (!pc_text_lay_out(picture->engine, text->font, text->string, text->align, pixels_per_em,
                         pc_picture_arena(picture), &layout, err)
        || !pc_brush_for(picture, element, layout.atlas, z, &brush, err))
        return false;
    pc_brush_fit(&brush, pc_vec2_scale(layout.min, text->size), pc_vec2_scale(layout.max, text->size));
    brush.style.cell = (pc_vec4){0, 0, 1, 1};
    pc_canvas *canvas = &picture->painter->canvas;
    pc_extent extent = pc_extent_empty();
    for (const pc_glyph_quad *q = layout.quads; q < layout.quads + layout.count; q++)
        if (!pc_draw_cell(canvas, &brush, pc_vec2_scale(q->min, text->size), pc_vec2_scale(q->max, text->size),
                          (pc_vec4){q->uv_min.x, q->uv_min.y, q->uv_max.x, q->uv_max.y}, &extent, err))
            return false;
    return end_cells(canvas, &brush, extent, err);
}

bool pc_draw_element(const pc_picture *picture, const pc_posed_element *element, float z, pc_error *err) {
    pc_canvas *canvas = &picture->painter->canvas;
    pc_element_kind kind = element->desc->kind;
    if (kind == PC_ELEMENT_GROUP) return true;
    if (kind == PC_ELEMENT_TEXT) return draw_text(picture, element, z, err);
    pc_brush brush;
    if (!pc_brush_for(picture, element, element->desc->texture, z, &brush, err)) return false;
    if (kind == PC_ELEMENT_SPRITE) return draw_sprite(canvas, &brush, err);
    return kind == PC_ELEMENT_TILES ? draw_tiles(canvas, &brush, err) : pc_draw_shape(canvas, &brush, err);
}

// A flat rectangle from the street line to the bottom of the picture, however near that is.
bool pc_draw_ground(const pc_picture *picture, float z, pc_error *err) {
    const pc_lens *lens = &picture->lens;
    const pc_ground *ground = &lens->scene->ground;
    const float spare = 2 / lens->pixels_per_metre; // Keeps its soft edges out of sight.
    float bottom = lens->top_left.y - lens->size.y / lens->pixels_per_metre - spare;
    if (bottom >= 0) return true;
    float near = pc_ground_depth_at(ground, bottom) * ground->extent,
          half_width = lens->size.x / 2 / lens->pixels_per_metre + spare;
    const pc_vec2 points[4] = {{-half_width, -near}, {half_width, -near}, {half_width, 0}, {-half_width, 0}};
    pc_element_desc desc = pc_element_defaults();
    desc.kind = PC_ELEMENT_RECTANGLE;
    desc.color = pc_rgba_of_rgb(ground->color, 1);
    const pc_posed_element strip = {.desc = &desc,
                                    .outline = {points, (const uint32_t[]){0, 1, 2, 0, 2, 3}, 4, points[0], points[2]},
                                    .transform = {{1, 0}, {0, 1}, {lens->scene->camera.center.x, 0}},
                                    .flat = true,
                                    .darkening = 1};
    return pc_draw_element(picture, &strip, z, err);
}
