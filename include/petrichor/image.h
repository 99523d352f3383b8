/// Pictures in memory: reading, writing and comparing them.
#ifndef PETRICHOR_IMAGE_H
#define PETRICHOR_IMAGE_H

#include <petrichor/base.h>

/// Four channels a pixel, in the order red, green, blue, alpha. Alpha is straight and linear.
typedef enum pc_pixel_format {
    PC_PIXEL_SRGB8, ///< Bytes of sRGB-encoded colour.
    PC_PIXEL_RGBA8, ///< Bytes of linear data, such as normals or roughness.
    PC_PIXEL_FLOAT, ///< 32-bit floats of linear light.
} pc_pixel_format;

/// A view of pixels that it does not own. Rows run from the top down, with no gaps between them.
typedef struct pc_pixels {
    uint32_t width, height;
    pc_pixel_format format;
    const void *data;
} pc_pixels;

/// Refers to a picture, in the engine that made it only. Copy it freely; {0} means none.
typedef struct pc_image {
    uint32_t slot, generation;
} pc_image;

/// Makes an image from a copy of `pixels`. It lasts until pc_image_destroy() or the engine's end.
PC_API bool pc_image_create(pc_engine *engine, const pc_pixels *pixels, pc_image *out, pc_error *err);
/// Reads a PNG, JPEG or TGA file as PC_PIXEL_SRGB8, or a Radiance HDR file as PC_PIXEL_FLOAT.
PC_API bool pc_image_load(pc_engine *engine, const char *path, pc_image *out, pc_error *err);
/// Gives a view that lasts as long as the image.
PC_API bool pc_image_pixels(pc_engine *engine, pc_image image, pc_pixels *out, pc_error *err);
/// Writes an 8-bit RGBA PNG. The file appears whole or not at all.
PC_API bool pc_image_save_png(pc_engine *engine, pc_image image, const char *path, pc_error *err);
/// Does nothing for {0} or an image that is already gone.
PC_API void pc_image_destroy(pc_engine *engine, pc_image image);

#endif
