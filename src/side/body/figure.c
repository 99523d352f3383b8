// From an element's descriptor to the shape by which it collides, in its own space.
#include "side/body/bodies.h"
#include "side/tile_map.h"

pc_figure_kind pc_figure_kind_of(const pc_element_desc *desc) {
    switch (desc->body.collider) {
    case PC_COLLIDER_BOX: return PC_FIGURE_BOX;
    case PC_COLLIDER_CIRCLE: return PC_FIGURE_CIRCLE;
    case PC_COLLIDER_CAPSULE: return desc->size.x == desc->size.y ? PC_FIGURE_CIRCLE : PC_FIGURE_CAPSULE;
    case PC_COLLIDER_OUTLINE: break;
    }
    if (desc->kind == PC_ELEMENT_GROUP || desc->kind == PC_ELEMENT_TEXT) return PC_FIGURE_NONE;
    if (desc->kind == PC_ELEMENT_TILES) return PC_FIGURE_TILES;
    return desc->kind == PC_ELEMENT_ELLIPSE && desc->size.x == desc->size.y ? PC_FIGURE_CIRCLE : PC_FIGURE_OUTLINE;
}

pc_box pc_figure_box(const pc_element_desc *desc) {
    pc_vec2 size = desc->kind == PC_ELEMENT_TILES ? pc_tiles_size(&desc->tiles, desc->size) : desc->size;
    pc_vec2 min = {-desc->anchor.x * size.x, -desc->anchor.y * size.y};
    return (pc_box){min, pc_vec2_add(min, size)};
}

size_t pc_figure_count(const pc_figure *figure) {
    return figure->kind == PC_FIGURE_TILES ? figure->runs.count : figure->kind != PC_FIGURE_NONE;
}

pc_outline pc_figure_outline(const pc_body_link *link, size_t index, pc_vec2 room[4]) {
    const pc_figure *figure = &link->figure;
    if (figure->kind == PC_FIGURE_OUTLINE) return link->element->outline;
    if (figure->kind != PC_FIGURE_TILES)
        return (pc_outline){figure->corners, NULL, figure->corner_count, figure->bounds.min, figure->bounds.max};
    pc_box run = figure->runs.items[index];
    pc_box_outline(run, room);
    return (pc_outline){room, NULL, 4, run.min, run.max};
}

pc_outline pc_body_outline(const pc_element_record *element) {
    const pc_body_link *link = element->roles.body;
    bool has_own = link && element->desc.body.kind != PC_BODY_NONE && link->figure.corner_count;
    pc_vec2 unused[4];
    return has_own ? pc_figure_outline(link, 0, unused) : element->outline;
}

// Two half circles, which a capsule holds apart along its longer axis. A circle is the largest that fits the box.
static void trace_round(pc_figure *figure) {
    pc_vec2 middle = pc_box_center(figure->bounds);
    pc_vec2 half = pc_vec2_subtract(figure->bounds.max, middle);
    float radius = pc_min(half.x, half.y);
    if (figure->kind == PC_FIGURE_CIRCLE) half = (pc_vec2){radius, radius};
    figure->bounds = pc_box_around(middle, half);
    pc_vec2 shift = {half.x - radius, half.y - radius},
            first = {half.y > half.x ? radius : 0, half.y > half.x ? 0 : -radius};
    uint32_t count = figure->corner_count = PC_ROUND_CORNERS + (figure->kind == PC_FIGURE_CAPSULE ? 2 : 0);
    for (uint32_t i = 0; i < count / 2; i++) {
        pc_vec2 arm =
            pc_vec2_add(shift, pc_vec2_turn(first, pc_vec2_at_angle(2 * PC_PI * (float)i / PC_ROUND_CORNERS)));
        figure->corners[i] = pc_vec2_add(middle, arm);
        figure->corners[i + count / 2] = pc_vec2_subtract(middle, arm);
    }
}

static bool trace_runs(const pc_allocator *allocator, pc_figure *figure, const pc_element_desc *desc, pc_error *err) {
    uint32_t columns = desc->tiles.columns, rows = pc_tiles_rows(&desc->tiles);
    for (uint32_t row = 0; row < rows; row++) {
        const int32_t *cells = desc->tiles.cells + (size_t)row * columns;
        float y = figure->bounds.min.y + (float)(rows - 1 - row) * desc->size.y;
        for (uint32_t from = 0, to = 0; from < columns; from = ++to) {
            while (to < columns && cells[to] >= 0) to++;
            pc_box run = {{figure->bounds.min.x + (float)from * desc->size.x, y},
                          {figure->bounds.min.x + (float)to * desc->size.x, y + desc->size.y}};
            if (to > from && !pc_array_push(allocator, &figure->runs, run, err)) return false;
        }
    }
    return true;
}

// Sums over the triangles between each edge and the middle of the bounds.
static pc_spread spread_of(const pc_body_link *link) {
    const pc_figure *figure = &link->figure;
    pc_vec2 middle = pc_box_center(figure->bounds), room[4];
    if (figure->kind == PC_FIGURE_CIRCLE) {
        float radius = figure->bounds.max.x - middle.x, squared = radius * radius;
        return (pc_spread){PC_PI * squared, middle, squared / 4, 0, squared / 4};
    }
    double area = 0, x = 0, y = 0, xx = 0, xy = 0, yy = 0;
    for (size_t index = 0; index < pc_figure_count(figure); index++) {
        pc_outline outline = pc_figure_outline(link, index, room);
        for (uint32_t i = 0, before = outline.count - 1; i < outline.count; before = i++) {
            double ax = (double)outline.points[before].x - middle.x, ay = (double)outline.points[before].y - middle.y;
            double bx = (double)outline.points[i].x - middle.x, by = (double)outline.points[i].y - middle.y;
            double part = (ax * by - ay * bx) / 2;
            area += part;
            x += part * (ax + bx) / 3;
            y += part * (ay + by) / 3;
            xx += part * (ax * ax + ax * bx + bx * bx) / 6;
            xy += part * (2 * ax * ay + ax * by + bx * ay + 2 * bx * by) / 12;
            yy += part * (ay * ay + ay * by + by * by) / 6;
        }
    }
    if (!(area > 0)) return (pc_spread){.center = middle};
    x /= area;
    y /= area;
    return (pc_spread){(float)area,
                       {(float)(middle.x + x), (float)(middle.y + y)},
                       (float)(xx / area - x * x),
                       (float)(xy / area - x * y),
                       (float)(yy / area - y * y)};
}

bool pc_figure_trace(const pc_allocator *allocator, pc_body_link *link, pc_error *err) {
    const pc_element_record *element = link->element;
    pc_figure *figure = &link->figure;
    if (link->figure_version == element->roles.shape_version + 1) return true;
    figure->kind = pc_figure_kind_of(&element->desc);
    figure->bounds = pc_figure_box(&element->desc);
    figure->corner_count = 0;
    figure->runs.count = 0;
    switch (figure->kind) {
    case PC_FIGURE_NONE:
    case PC_FIGURE_OUTLINE: figure->bounds = pc_outline_box(&element->outline); break;
    case PC_FIGURE_BOX:
        pc_box_outline(figure->bounds, figure->corners);
        figure->corner_count = 4;
        break;
    case PC_FIGURE_CIRCLE:
    case PC_FIGURE_CAPSULE: trace_round(figure); break;
    case PC_FIGURE_TILES:
        if (!trace_runs(allocator, figure, &element->desc, err)) return false;
    }
    figure->spread = spread_of(link);
    link->figure_version = element->roles.shape_version + 1;
    link->build = 0;
    return true;
}
