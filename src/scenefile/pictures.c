// Textures and environments, from files or from patterns.
#include "base/path.h"
#include "image/bitmap.h"
#include "image/masonry.h"
#include "image/pixel.h"
#include "scenefile/scene_file.h"
#include "scenefile/script.h"

#include <string.h>

typedef enum pattern_choice { NO_PATTERN, CHECKER, NOISE, GRADIENT, MASONRY } pattern_choice;

typedef struct picture_desc {
    const char *file, *normals_of;
    uint32_t layer, left, top, crop_width, crop_height;
    bool linear, two_channel_normals, mips;
    pattern_choice pattern;
    uint32_t seed;
    float relief, cutoff;
    pc_pattern paint;
} picture_desc;

#define PC_FIELD_OWNER picture_desc
static const pc_field region_rows[] = {
    PC_ROW(left, WHOLE, 0, 16383, "pixels", "From the file's left edge."),
    PC_ROW(top, WHOLE, 0, 16383, "pixels", "From its top."),
    PC_ROW_AS("width", crop_width, PC_FIELD_WHOLE, PC_RANGE(0, 16384, "pixels"), .help = "0 reaches the right edge."),
    PC_ROW_AS("height", crop_height, PC_FIELD_WHOLE, PC_RANGE(0, 16384, "pixels"), .help = "0 reaches the bottom."),
};
static const pc_field_table region_fields = PC_TABLE("region", region_rows);

#define PAINT_ROW(member, ...) PC_INNER_ROW(paint., member, __VA_ARGS__)
static const char *const pattern_names[] = {"none", "checker", "noise", "gradient", "masonry", NULL};
static const pc_field picture_rows[] = {
    PC_TEXT_ROW(file, "A PNG, JPEG, WebP, KTX2, TGA or Radiance HDR file, relative to the scene."),
    PC_ROW(layer, WHOLE, 0, 12287, "", "Of a KTX2 array or cube map. An environment counts whole cubes."),
    {"region", PC_FIELD_TABLE, 0, .unit = "", .help = "The part of the file to take, if it is an atlas.",
     .table = &region_fields},
    PC_FLAG_ROW(linear, "Its bytes are data, such as normals, and not sRGB colour."),
    PC_FLAG_ROW(two_channel_normals, "It is a normal map of red and green, such as BC5, and its blue is worked out."),
    PC_FLAG_ROW(mips, "Whether smaller levels are made."),
    PC_ROW(cutoff, NUMBER, 0, 1, "", "A cut-out's `alpha_cutoff`, at which those keep its coverage. 0 is none."),
    PC_CHOICE_ROW(pattern, pattern_names,
                  "Paints it by rule, in place of a file. All but a gradient tile without a seam."),
    PAINT_ROW(width, WHOLE, 1, 4096, "pixels", "Of a pattern."),
    PAINT_ROW(height, WHOLE, 1, 4096, "pixels", "Of a pattern."),
    PAINT_ROW(from, RGBA, 0, PC_BRIGHT, "", "A pattern's first colour."),
    PAINT_ROW(to, RGBA, 0, PC_BRIGHT, "", "Its second. Each brick is somewhere between the two."),
    PAINT_ROW(cells, WHOLE, 1, 16384, "", "Squares, blobs of noise or bricks across."),
    PAINT_ROW(cells_down, WHOLE, 0, 16384, "", "The same downwards. 0 is `cells`, or three times that for masonry."),
    PAINT_ROW(octaves, WHOLE, 1, 12, "", "Layers of noise, each twice as fine."),
    PAINT_ROW(persistence, NUMBER, 0, 1, "", "The strength of each layer over that of the one before."),
    PAINT_ROW(threshold, NUMBER, 0, 1, "", "The level of noise that is half way between the colours."),
    PAINT_ROW(contrast, NUMBER, 0, 1000, "", "Stretches noise about that level; 3 reaches both colours."),
    PC_ROW(seed, WHOLE, 0, UINT32_MAX, "", "Of noise and masonry."),
    PAINT_ROW(start, VEC2, -PC_FAR, PC_FAR, "", "Where a gradient is `from`; 0, 0 is the top left."),
    PAINT_ROW(end, VEC2, -PC_FAR, PC_FAR, "", "Where it is `to`; 1, 1 is the bottom right."),
    PC_ROW_AS("masonry", paint.masonry, PC_FIELD_TABLE, .unit = "", .help = "How bricks are laid and worn.",
              .table = &pc_masonry_fields),
    PC_TEXT_ROW(normals_of, "Makes it the normal map of the pattern of that name, in place of a file."),
    PC_ROW(relief, NUMBER, 0.001, 100, "", "Scales the slopes of that normal map."),
};
static const pc_field_table picture_fields = PC_TABLE("picture", picture_rows);
#undef PC_FIELD_OWNER

static void picture_defaults(void *desc) {
    pc_pattern checker = pc_pattern_checker((pc_rgba){0, 0, 0, 1}, (pc_rgba){1, 1, 1, 1});
    *(picture_desc *)desc = (picture_desc){"", "", .mips = true, .relief = 1, .paint = checker};
}

static pc_pattern pattern_of(const picture_desc *desc) {
    static const pc_pattern_kind kinds[] = {
        [CHECKER] = PC_PATTERN_CHECKER, PC_PATTERN_NOISE, PC_PATTERN_GRADIENT, PC_PATTERN_MASONRY};
    pc_pattern pattern = desc->paint;
    pattern.kind = kinds[desc->pattern];
    pattern.seed = desc->seed;
    pattern.format = desc->linear ? PC_PIXEL_RGBA8 : PC_PIXEL_SRGB8;
    return pattern;
}

static bool paint(pc_script *script, const pc_pattern *pattern, pc_image *out, pc_error *err) {
    const pc_bitmap header = {pattern->width, pattern->height, pattern->format, .layer_count = 1};
    return pc_bitmap_take(&script->reading, &header, err) && pc_image_from_pattern(script->engine, pattern, out, err);
}

static bool paint_normals(pc_script *script, const picture_desc *desc, pc_image *out, pc_error *err) {
    pc_guess guess = pc_guess_for(desc->normals_of);
    uint32_t found = pc_object_find(script, pc_texture_section.name, desc->normals_of, &guess);
    if (found == PC_NO_OBJECT)
        return pc_fail(err, PC_ERROR_FORMAT, "normals_of is \"%s\", which is not among the textures%s",
                       desc->normals_of, PC_GUESS_TEXT(&guess));
    const picture_desc *other = script->objects.items[found].desc;
    if (other->pattern == NO_PATTERN)
        return pc_fail(err, PC_ERROR_FORMAT, "normals_of is \"%s\", which is not a pattern", desc->normals_of);
    pc_pattern pattern = pc_pattern_normals(pattern_of(other), desc->relief);
    return paint(script, &pattern, out, err);
}

static bool has_region(const picture_desc *desc) {
    return *desc->file && (desc->left || desc->top || desc->crop_width || desc->crop_height);
}

// Replaces the image with the region of its layer.
static bool crop(pc_script *script, const picture_desc *desc, pc_image *image, pc_error *err) {
    pc_pixels whole;
    if (!pc_image_level(script->engine, *image, desc->layer, 0, &whole, err)) return false;
    uint32_t right = desc->crop_width ? desc->left + desc->crop_width : whole.width;
    uint32_t bottom = desc->crop_height ? desc->top + desc->crop_height : whole.height;
    if (right > whole.width || bottom > whole.height || desc->left >= right || desc->top >= bottom)
        return pc_fail(err, PC_ERROR_FORMAT, "the region is not within %s, which is %ux%u", desc->file, whole.width,
                       whole.height);
    pc_pixels part = {right - desc->left, bottom - desc->top, whole.format, NULL};
    size_t pixel_size = pc_pixel_size(whole.format), row_size = part.width * pixel_size;
    char *rows = pc_allocate(script->allocator, part.height, row_size, err);
    if (!rows) return false;
    for (size_t y = 0; y < part.height; y++)
        memcpy(rows + y * row_size,
               (const char *)whole.data + ((desc->top + y) * whole.width + desc->left) * pixel_size, row_size);
    part.data = rows;
    pc_image_destroy(script->engine, *image);
    bool ok = pc_image_create(script->engine, &part, image, err);
    pc_release(script->allocator, rows);
    return ok;
}

// The caller destroys the image, even after a failure.
static bool make_image(pc_script *script, const picture_desc *desc, bool unbounded, pc_image *out, pc_error *err) {
    if ((*desc->file != 0) + (*desc->normals_of != 0) + (desc->pattern != NO_PATTERN) != 1)
        return pc_fail(err, PC_ERROR_FORMAT,
                       "it must have one, and only one, of \"file\", \"pattern\" and \"normals_of\"");
    if (*desc->normals_of) return paint_normals(script, desc, out, err);
    if (desc->pattern != NO_PATTERN) {
        pc_pattern pattern = pattern_of(desc);
        if (unbounded) pattern.format = PC_PIXEL_FLOAT;
        return paint(script, &pattern, out, err);
    }
    const char *path;
    return pc_script_locate(script, desc->file, PC_FILE_PICTURE, &path, err)
           && pc_image_load(script->engine, path, &script->origin->options, out, err)
           && (!has_region(desc) || crop(script, desc, out, err));
}

// Cropping has picked the layer already.
static uint32_t layer_left_to_pick(const picture_desc *desc) { return has_region(desc) ? 0 : desc->layer; }

static pc_texture_desc texture_of(const picture_desc *desc) {
    pc_texture_desc texture = pc_texture_defaults();
    texture.layer = layer_left_to_pick(desc);
    texture.linear = desc->linear || desc->two_channel_normals;
    texture.mips = desc->mips;
    texture.cutoff = desc->cutoff;
    return texture;
}

static bool visit_texture(const pc_object *object, pc_texture_visitor *visit, void *user, pc_error *err) {
    const picture_desc *desc = object->desc;
    if (object->section != &pc_texture_section || !*desc->file || has_region(desc) || !desc->mips) return true;
    if (desc->two_channel_normals) return true; // Its levels are made once it has its blue.
    const pc_texture_desc use = texture_of(desc);
    char path[PC_PATH_ROOM];
    return pc_reference_path(object->origin->path, desc->file, PC_FILE_PICTURE, path, err)
           && visit(user, path, &use, err);
}

bool pc_scene_files_visit_textures(pc_engine *engine, pc_texture_visitor *visit, void *user, pc_error *err) {
    for (uint32_t slot = 0; slot < engine->scene_files.slot_count; slot++) {
        const pc_script *script = pc_pool_at(&engine->scene_files, slot);
        for (size_t i = 0; script && i < script->objects.count; i++)
            if (!visit_texture(&script->objects.items[i], visit, user, err)) return false;
    }
    return true;
}

static bool create_texture(pc_script *script, pc_object *object, pc_error *err) {
    const picture_desc *desc = object->desc;
    pc_texture_desc texture = texture_of(desc);
    bool ok = make_image(script, desc, false, &texture.image, err)
              && (!desc->two_channel_normals || pc_image_complete_normals(script->engine, texture.image, err))
              && pc_texture_create(script->engine, &texture, &object->made.texture, err);
    script->info.texture_count++;
    pc_image_destroy(script->engine, texture.image);
    return ok;
}

static bool light_from(pc_engine *engine, const picture_desc *desc, pc_image image, pc_environment *out,
                       pc_error *err) {
    pc_image_info info;
    if (!pc_image_describe(engine, image, &info, err)) return false;
    if (!desc->linear || info.format != PC_PIXEL_SRGB8 || info.is_cube)
        return pc_environment_from_image(engine, image, layer_left_to_pick(desc), out, err);
    pc_pixels panorama;
    if (!pc_image_level(engine, image, layer_left_to_pick(desc), 0, &panorama, err)) return false;
    panorama.format = PC_PIXEL_RGBA8;
    return pc_environment_create(engine, &panorama, out, err);
}

static bool create_environment(pc_script *script, pc_object *object, pc_error *err) {
    pc_image image = {0};
    bool ok = make_image(script, object->desc, true, &image, err)
              && light_from(script->engine, object->desc, image, &object->made.environment, err);
    pc_image_destroy(script->engine, image);
    return ok;
}

static void destroy_texture(pc_script *script, pc_object *object) {
    pc_texture_destroy(script->engine, object->made.texture);
}

static void destroy_environment(pc_script *script, pc_object *object) {
    pc_environment_destroy(script->engine, object->made.environment);
}

const pc_section pc_texture_section = {
    "textures",           "Pictures, by name.",         PC_LAYOUT_NAMED,          &picture_fields,
    sizeof(picture_desc), .defaults = picture_defaults, .create = create_texture, .destroy = destroy_texture,
};

const pc_section pc_environment_section = {
    "environments",
    "Panoramas and cube maps that can light the scene, by name.",
    PC_LAYOUT_NAMED,
    &picture_fields,
    sizeof(picture_desc),
    .defaults = picture_defaults,
    .create = create_environment,
    .destroy = destroy_environment,
};
