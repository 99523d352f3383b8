// The screen overlay: items become quads on whole pixels.
#include "frame/quads.h"

#include "base/scalar.h"
#include "frame/text.h"

#include <petrichor/overlay.h>

enum { LARGEST_TEXT_SIZE = 4096, LARGEST_SCALE = 64, FURTHEST = 1 << 20 };

typedef struct overlay {
    pc_quad_list quads;
    float scale;
} overlay;

// In pixels of the target.
typedef struct box {
    pc_vec2 min, size;
} box;

pc_overlay_item pc_overlay_item_defaults(void) {
    return (pc_overlay_item){
        .stamp = PC_STAMP, .color = {1, 1, 1, 1}, .uv_max = {1, 1}, .filter = PC_FILTER_LINEAR, .text_size = 16};
}

pc_overlay_desc pc_overlay_defaults(void) { return (pc_overlay_desc){.stamp = PC_STAMP, .scale = 1}; }

static bool check_item(const pc_overlay_item *item, pc_error *err) {
    return pc_check_stamp(item->stamp, "overlay_item", err)
           && pc_check_range(item->anchor, 0, PC_ANCHOR_BOTTOM_RIGHT, "anchor", err)
           && pc_check_range(item->offset.x, -FURTHEST, FURTHEST, "offset x", err)
           && pc_check_range(item->offset.y, -FURTHEST, FURTHEST, "offset y", err)
           && pc_check_range(item->size.x, 0, FURTHEST, "size x", err)
           && pc_check_range(item->size.y, 0, FURTHEST, "size y", err)
           && pc_check_range(item->corner_radius, 0, FURTHEST, "corner_radius", err)
           && pc_check_range(item->filter, 0, PC_FILTER_LINEAR, "filter", err)
           && pc_check_range(item->text_size, 0, LARGEST_TEXT_SIZE, "text_size", err)
           && pc_check_range(item->align, 0, PC_ALIGN_RIGHT, "align", err);
}

// `natural` is the size of the item's contents, in pixels of the target.
static box place(const overlay *hud, const pc_overlay_item *item, pc_vec2 natural) {
    uint32_t column = item->anchor % 3, row = item->anchor / 3;
    pc_vec2 size = {item->size.x > 0 ? item->size.x * hud->scale : natural.x,
                    item->size.y > 0 ? item->size.y * hud->scale : natural.y};
    pc_vec2 min = {0.5f * (float)column * (hud->quads.target_size.x - size.x) + item->offset.x * hud->scale,
                   0.5f * (float)row * (hud->quads.target_size.y - size.y) + item->offset.y * hud->scale};
    return (box){min, size};
}

static float nearest_pixel(float position) { return floorf(position + 0.5f); }

static pc_vec2 share_of_target(const overlay *hud, float x, float y) {
    return (pc_vec2){x / hud->quads.target_size.x, y / hud->quads.target_size.y};
}

static bool add_rectangle(overlay *hud, const pc_overlay_item *item, pc_error *err) {
    pc_vec2 natural = {0};
    if (item->texture.generation) {
        const pc_texture_record *record = pc_texture_find(hud->quads.engine, item->texture, err);
        if (!record) return false;
        natural = (pc_vec2){(float)record->width * fabsf(item->uv_max.x - item->uv_min.x) * hud->scale,
                            (float)record->height * fabsf(item->uv_max.y - item->uv_min.y) * hud->scale};
    }
    box room = place(hud, item, natural);
    pc_quad_desc quad = pc_quad_defaults();
    quad.min = share_of_target(hud, nearest_pixel(room.min.x), nearest_pixel(room.min.y));
    quad.max = share_of_target(hud, nearest_pixel(room.min.x + room.size.x), nearest_pixel(room.min.y + room.size.y));
    quad.color = item->color;
    quad.texture = item->texture;
    quad.uv_min = item->uv_min;
    quad.uv_max = item->uv_max;
    quad.sampling.magnify = item->filter;
    return pc_quad_list_add(&hud->quads, &quad, item->corner_radius * hud->scale, err);
}

static bool add_label(overlay *hud, const pc_overlay_item *item, pc_error *err) {
    pc_engine *engine = hud->quads.engine;
    float em = item->text_size * hud->scale;
    pc_text_layout text;
    if (!pc_text_lay_out_on_pixels(engine, item->font, item->text, item->align, em, &engine->frames->graph.arena, &text,
                                   err))
        return false;
    pc_vec2 natural = {(text.max.x - text.min.x) * em, (text.max.y - text.min.y) * em};
    box room = place(hud, item, natural);
    float left = nearest_pixel(room.min.x + 0.5f * (float)item->align * room.size.x);
    float baseline = nearest_pixel(room.min.y + 0.5f * (room.size.y - natural.y) + text.max.y * em);

    pc_quad_desc quad = pc_quad_defaults();
    quad.color = item->color;
    quad.texture = text.atlas;
    quad.sampling.mip = PC_MIP_NONE;
    for (const pc_glyph_quad *glyph = text.quads; glyph < text.quads + text.count; glyph++) {
        quad.min = share_of_target(hud, left + glyph->min.x * em, baseline - glyph->max.y * em);
        quad.max = share_of_target(hud, left + glyph->max.x * em, baseline - glyph->min.y * em);
        quad.uv_min = glyph->uv_min;
        quad.uv_max = glyph->uv_max;
        if (!pc_quad_list_add(&hud->quads, &quad, 0, err)) return false;
    }
    return true;
}

static bool add_overlay(pc_engine *engine, const pc_overlay_desc *desc, pc_error *err) {
    overlay hud = {.scale = desc->scale};
    if (!pc_check_range(desc->scale, 1.0 / LARGEST_SCALE, LARGEST_SCALE, "overlay scale", err)) return false;
    if (!pc_quad_list_begin(engine, desc->target, &hud.quads, err)) return pc_fail_within(err, "overlay");
    if (desc->item_count && !desc->items)
        return pc_fail(err, PC_ERROR_ARGUMENT, "overlay counts %u items but has none", desc->item_count);
    for (uint32_t i = 0; i < desc->item_count; i++) {
        const pc_overlay_item *item = &desc->items[i];
        if (!check_item(item, err) || !(item->text ? add_label : add_rectangle)(&hud, item, err))
            return pc_fail_within(err, "overlay item %u", i);
    }
    return !hud.quads.first || pc_quad_list_end(&hud.quads, "overlay", err);
}

bool pc_frame_add_overlay(pc_engine *engine, const pc_overlay_desc *desc, pc_error *err) {
    return pc_frame_continue_if(engine,
                                pc_frame_check_open(engine, err) && pc_check_stamp(desc->stamp, "overlay", err)
                                    && add_overlay(engine, desc, err),
                                err);
}
