// What stands behind a pc_texture.
#pragma once

#include "frame/frames.h"
#include "image/bitmap.h"

// What a shader gets when it reads one. The values are those of color.glsl.
typedef enum pc_texel_kind {
    PC_TEXELS_STRAIGHT,      // A picture: linear, with straight alpha.
    PC_TEXELS_PREMULTIPLIED, // A float target.
    PC_TEXELS_ENCODED,       // An 8-bit target: sRGB-encoded and then premultiplied, as a compositor wants it.
} pc_texel_kind;

typedef struct pc_texture_record {
    pc_device_texture *texture; // NULL for a target that lasts one frame, which has a `resource` instead.
    pc_resource resource;
    uint32_t width, height;
    pc_pixel_format format;
    pc_block_format blocks;
    pc_texel_kind texels;
    bool dynamic;
    float cutoff;
    bool opaque;       // Known to have no texel with any transparency.
    uint64_t version;  // Rises when pixels are written.
    uint64_t drawn_in; // The last frame that drew into it.
    pc_bitmap staging; // Kept between updates of a dynamic texture.
} pc_texture_record;

pc_texture_record *pc_texture_find(const pc_engine *engine, pc_texture texture, pc_error *err);
// Takes the first layer's levels that the device has room for, and decodes blocks that it cannot sample. Unless the
// bitmap is borrowed, its floats are spoilt.
bool pc_texture_from_bitmap(pc_engine *engine, pc_bitmap *bitmap, pc_texture *out, pc_error *err);
// Waits for an 8-bit target and copies it, as it is stored, into a new image.
bool pc_target_to_image(pc_engine *engine, pc_texture target, pc_image *out, pc_error *err);
void pc_texture_release_all(pc_engine *engine);

// Finds a texture and its name in the open frame. The second also fails unless it is a target.
pc_texture_record *pc_texture_for_reading(pc_engine *engine, pc_texture texture, pc_resource *out, pc_error *err);
pc_texture_record *pc_texture_for_drawing(pc_engine *engine, pc_texture texture, pc_resource *out, pc_error *err);

// `what` reads like "texture".
bool pc_check_size(const pc_engine *engine, uint32_t width, uint32_t height, const char *what, pc_error *err);
bool pc_check_pixels(const pc_pixels *pixels, const char *what, pc_error *err);
bool pc_check_sampling(pc_sampling sampling, pc_error *err);

#define PC_HALF_MAX 65504.0f
// Turns every level of a float bitmap into 16-bit floats, in place. NaN becomes 0, and nothing becomes infinite.
void pc_bitmap_narrow(pc_bitmap *bitmap);
