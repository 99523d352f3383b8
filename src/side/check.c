// The rules of descriptors that span several fields. The tables in fields.c hold the range of each.
#include "side/scene.h"

#include "frame/font.h"
#include "frame/texture.h"
#include "side/fields.h"

#include <inttypes.h>

enum { MAX_POINTS = 1 << 20 };

bool pc_check_side(const pc_side_desc *desc, pc_error *err) {
    return pc_check_stamp(desc->stamp, "side", err) && pc_fields_check(&pc_side_fields, desc, "side", err);
}

static bool same_texture(pc_texture a, pc_texture b) { return a.slot == b.slot && a.generation == b.generation; }

static bool check_parent(const pc_engine *engine, const pc_side_record *scene, const pc_element_record *element,
                         pc_element handle, pc_error *err) {
    if (pc_element_is_none(handle)) return true;
    const pc_element_record *parent = pc_element_lookup(engine, handle, err);
    if (!parent) return pc_fail_within(err, "element parent");
    if (parent->scene != scene) return pc_fail(err, PC_ERROR_ARGUMENT, "element parent is in another scene");
    if (!element || parent == element->parent) return true;
    for (; parent; parent = parent->parent)
        if (parent == element)
            return pc_fail(err, PC_ERROR_ARGUMENT, "element parent is the element itself, or one under it");
    return true;
}

// A texture or a font that it already has may since have been destroyed, which should not keep it from moving.
static bool check_handles(pc_engine *engine, const pc_element_desc *old, const pc_element_desc *desc, pc_error *err) {
    const char *const names[] = {"texture", "normal_map", "emissive_map"};
    const pc_texture had[] = {old->texture, old->normal_map, old->emissive_map};
    const pc_texture has[] = {desc->texture, desc->normal_map, desc->emissive_map};
    for (size_t i = 0; i < PC_COUNT_OF(names); i++) {
        if (same_texture(has[i], had[i]) || same_texture(has[i], (pc_texture){0})) continue;
        if (!pc_texture_find(engine, has[i], err)) return pc_fail_within(err, "element %s", names[i]);
    }
    pc_font font = desc->text.font;
    if (font.slot == old->text.font.slot && font.generation == old->text.font.generation) return true;
    return (!font.slot && !font.generation) || pc_font_find(engine, font, err)
           || pc_fail_within(err, "element text.font");
}

static bool check_shape(const pc_element_desc *desc, pc_error *err) {
    bool is_polygon = desc->kind == PC_ELEMENT_POLYGON;
    uint32_t fewest = is_polygon ? 3 : desc->kind == PC_ELEMENT_LINE ? 2 : 0;
    if (desc->point_count < fewest)
        return pc_fail(err, PC_ERROR_ARGUMENT, "element points has %" PRIu32 "; a %s needs at least %" PRIu32,
                       desc->point_count, is_polygon ? "polygon" : "line", fewest);
    if (desc->water.enabled && !is_polygon && desc->kind != PC_ELEMENT_RECTANGLE && desc->kind != PC_ELEMENT_ELLIPSE)
        return pc_fail(err, PC_ERROR_ARGUMENT, "element water needs a rectangle, an ellipse or a polygon");
    if (desc->catcher.back > desc->catcher.front)
        return pc_fail(err, PC_ERROR_ARGUMENT, "element catcher.back is %g; it must not be nearer than its front, %g",
                       desc->catcher.back, desc->catcher.front);
    return true;
}

static bool check_cells(const pc_element_desc *desc, pc_error *err) {
    const pc_sheet *sheet = &desc->sheet;
    const pc_tiles *tiles = &desc->tiles;
    uint32_t cells = sheet->columns * sheet->rows, last = sheet->frame + sheet->frame_count - 1;
    if (desc->kind == PC_ELEMENT_SPRITE && last >= cells)
        return pc_fail(err, PC_ERROR_ARGUMENT,
                       "element sheet.frame and frame_count reach cell %" PRIu32 "; the sheet's last is %" PRIu32, last,
                       cells - 1);
    if (desc->kind != PC_ELEMENT_TILES) return true;
    if (tiles->count % tiles->columns)
        return pc_fail(err, PC_ERROR_ARGUMENT,
                       "element tiles.cells has %" PRIu32 "; it must be a multiple of its %" PRIu32 " columns",
                       tiles->count, tiles->columns);
    for (uint32_t i = 0; i < tiles->count; i++)
        if (tiles->cells[i] >= (int32_t)cells)
            return pc_fail(err, PC_ERROR_ARGUMENT,
                           "element tiles.cells[%" PRIu32 "] is %" PRId32 "; the sheet's last cell is %" PRIu32, i,
                           tiles->cells[i], cells - 1);
    return true;
}

bool pc_check_element(pc_engine *engine, const pc_side_record *scene, const pc_element_record *element,
                      const pc_element_desc *desc, pc_error *err) {
    static const pc_element_desc nothing;
    return pc_check_stamp(desc->stamp, "element", err)
           && pc_check_range(desc->point_count, 0, MAX_POINTS, "element point_count", err)
           && pc_fields_check(&pc_element_fields, desc, "element", err) && check_shape(desc, err)
           && check_cells(desc, err) && pc_blocker_check(engine, desc, err) && pc_basin_check(desc, err)
           && pc_body_check(desc, err) && check_parent(engine, scene, element, desc->parent, err)
           && check_handles(engine, element ? &element->desc : &nothing, desc, err);
}
