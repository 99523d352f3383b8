// Fonts, and the overlay that a file lays over its picture.
#include "base/scalar.h"
#include "frame/text.h"
#include "scenefile/script.h"

// ---- Fonts

typedef struct font_desc {
    const char *file;
} font_desc;

#define PC_FIELD_OWNER font_desc
static const pc_field font_rows[] = {PC_TEXT_ROW(file, "A TrueType or OpenType file, relative to the scene.")};
static const pc_field_table font_fields = PC_TABLE("font", font_rows);
#undef PC_FIELD_OWNER

static void font_defaults(void *desc) { *(font_desc *)desc = (font_desc){""}; }

static bool create_font(pc_script *script, pc_object *object, pc_error *err) {
    const char *path;
    return pc_script_locate(script, ((const font_desc *)object->desc)->file, PC_FILE_FONT, &path, err)
           && pc_font_load(script->engine, path, &script->origin->options, &object->made.font, err);
}

static void destroy_font(pc_script *script, pc_object *object) { pc_font_destroy(script->engine, object->made.font); }

const pc_section pc_font_section = {
    "fonts",           "Font files, by name.",    PC_LAYOUT_NAMED,       &font_fields,
    sizeof(font_desc), .defaults = font_defaults, .create = create_font, .destroy = destroy_font,
};

// ---- Items

typedef struct item_desc {
    const char *name;
    bool visible;
    pc_overlay_item item;
} item_desc;

#define PC_FIELD_OWNER item_desc
#define ITEM_ROW(member, ...) PC_INNER_ROW(item., member, __VA_ARGS__)
static const char *const anchors[] = {"top_left", "top",         "top_right", "left",         "center",
                                      "right",    "bottom_left", "bottom",    "bottom_right", NULL};
static const char *const filters[] = {"nearest", "linear", NULL};
static const pc_field item_rows[] = {
    PC_TEXT_ROW(name, "What paths find it by.", .fixed = true),
    PC_FLAG_ROW(visible, "Whether it is drawn."),
    ITEM_ROW(anchor, CHOICE, 0, PC_ANCHOR_BOTTOM_RIGHT, "", "This point of it lies on the same point of the picture.",
             .choices = anchors),
    ITEM_ROW(offset, VEC2, -PC_FAR, PC_FAR, "pixels", "Then it moves by this, to the right and down."),
    ITEM_ROW(size, VEC2, 0, PC_FAR, "pixels", "A side that is 0 takes its length from the text or the texture."),
    ITEM_ROW(color, RGBA, 0, 1, "", "Multiplies the texture."),
    ITEM_ROW(corner_radius, NUMBER, 0, PC_FAR, "pixels", "Of a rectangle."),
    ITEM_ROW(texture, HANDLE, 0, 0, "", "What a rectangle shows.", .section = "textures"),
    ITEM_ROW(uv_min, VEC2, 0, 1, "", "The top left corner of the part of the texture to show."),
    ITEM_ROW(uv_max, VEC2, 0, 1, "", "Its bottom right corner."),
    ITEM_ROW(filter, CHOICE, 0, PC_FILTER_LINEAR, "", "Between texels.", .choices = filters),
    ITEM_ROW(text, TEXT, 0, 0, "", "Makes it a label, and not a rectangle."),
    ITEM_ROW(font, HANDLE, 0, 0, "", "Without one, the built-in font.", .section = "fonts"),
    ITEM_ROW(text_size, NUMBER, 0, 4096, "pixels", "Of an em."),
    ITEM_ROW(align, CHOICE, 0, PC_ALIGN_RIGHT, "", "Of the lines within the label.", .choices = pc_text_align_names),
};
static const pc_field_table item_fields = PC_TABLE("overlay_item", item_rows);
#undef PC_FIELD_OWNER

static void item_defaults(void *desc) { *(item_desc *)desc = (item_desc){"", true, pc_overlay_item_defaults()}; }

// The items lie side by side among the objects, and each has a place in the list that a frame is given.
static bool create_item(pc_script *script, pc_object *object, pc_error *err) {
    if (script->overlay.count == 0) script->first_overlay_item = object;
    return pc_array_push(script->allocator, &script->overlay, pc_overlay_item_defaults(), err);
}

const pc_section pc_overlay_section = {
    "overlay",
    "Labels and panels over the finished picture, in order.",
    PC_LAYOUT_LIST,
    &item_fields,
    sizeof(item_desc),
    .defaults = item_defaults,
    .create = create_item,
    .push = pc_push_nothing,
};

// ---- Drawing

bool pc_script_add_overlay(pc_script *script, pc_texture target, pc_error *err) {
    const float most_scale = 64;
    const pc_scene_file_info *info = &script->info;
    pc_overlay_desc overlay = pc_overlay_defaults();
    overlay.target = target;
    overlay.items = script->overlay.items;
    float height = (float)(info->view ? info->view->height : info->side_view->height);
    overlay.scale = pc_clamp(height / (float)script->own_height, 1 / most_scale, most_scale);
    for (size_t i = 0; i < script->overlay.count; i++) {
        const item_desc *desc = script->first_overlay_item[i].desc;
        if (!desc->visible) continue;
        pc_overlay_item *item = &script->overlay.items[overlay.item_count++];
        *item = desc->item;
        if (item->text && !item->text[0]) item->text = NULL;
    }
    return overlay.item_count == 0 || pc_frame_add_overlay(script->engine, &overlay, err);
}

static bool draw_over(pc_script *script, pc_texture picture, pc_texture target, pc_error *err) {
    pc_quad_desc quad = pc_quad_defaults();
    quad.texture = picture;
    quad.sampling.magnify = quad.sampling.minify = PC_FILTER_NEAREST;
    quad.blend = PC_QUAD_REPLACE;
    pc_pass_desc pass = pc_pass_defaults();
    pass.name = "still";
    pass.target = target;
    pass.clear = true;
    pass.quads = &quad;
    pass.quad_count = 1;
    pc_frame_begin(script->engine);
    return pc_frame_add_pass(script->engine, &pass, err) && pc_script_add_overlay(script, target, err)
           && pc_frame_end(script->engine, err);
}

// A still is finished before the overlay comes, so it goes back to the device for one more pass.
bool pc_script_overlay_still(pc_script *script, pc_image *still, pc_error *err) {
    pc_engine *engine = script->engine;
    pc_texture_desc desc = pc_texture_defaults();
    desc.mips = false;
    if (script->overlay.count == 0) return true;
    if (!pc_image_pixels(engine, *still, &desc.pixels, err)) return false;
    pc_pixels pixels = desc.pixels;
    size_t size = (size_t)pixels.width * pixels.height * 4;
    void *data = pc_allocate(script->allocator, size, 1, err);
    pixels.data = data;
    pc_texture picture = {0}, target = {0};
    pc_image result = {0};
    bool ok = data && pc_texture_create(engine, &desc, &picture, err)
              && pc_texture_create_target(engine, pixels.width, pixels.height, PC_PIXEL_SRGB8, &target, err)
              && draw_over(script, picture, target, err) && pc_texture_read(engine, target, data, size, err)
              && pc_image_create(engine, &pixels, &result, err);
    pc_texture_destroy(engine, picture);
    pc_texture_destroy(engine, target);
    pc_release(script->allocator, data);
    pc_image_destroy(engine, *still);
    *still = result;
    return ok;
}
