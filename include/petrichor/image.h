/// Pictures in memory: reading, writing and comparing them.
#ifndef PETRICHOR_IMAGE_H
#define PETRICHOR_IMAGE_H

#include <petrichor/load.h>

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

/// What an image holds. Only one from a KTX2 file has more than one layer or level.
typedef struct pc_image_info {
    uint32_t width, height;
    pc_pixel_format format;
    uint32_t layer_count; ///< Each face of a cube counts.
    uint32_t level_count; ///< Each level is half the one before, rounded down and at least 1.
    bool is_cube;         ///< Layers come in sixes: +X, -X, +Y, -Y, +Z and -Z.
} pc_image_info;

/// Makes an image from a copy of `pixels`. It lasts until pc_image_destroy() or the engine's end.
PC_API bool pc_image_create(pc_engine *engine, const pc_pixels *pixels, pc_image *out, pc_error *err);
/// Reads PNG, JPEG, WebP or TGA as PC_PIXEL_SRGB8, Radiance HDR as PC_PIXEL_FLOAT, and KTX2 as the file says.
PC_API bool pc_image_load(pc_engine *engine, const char *path, const pc_load_options *options, pc_image *out,
                          pc_error *err);
PC_API bool pc_image_describe(pc_engine *engine, pc_image image, pc_image_info *out, pc_error *err);
/// Gives a view that lasts as long as the image. An image of compressed blocks is decoded for good by the first call,
/// so a texture that should keep its blocks is made before that.
PC_API bool pc_image_level(pc_engine *engine, pc_image image, uint32_t layer, uint32_t level, pc_pixels *out,
                           pc_error *err);
/// The same for the first layer and level.
PC_API bool pc_image_pixels(pc_engine *engine, pc_image image, pc_pixels *out, pc_error *err);
/// For a normal map that stores only red and green, such as BC5: works out its blue, in place, and decodes any blocks.
/// An image that has blue anywhere is left as it is.
PC_API bool pc_image_complete_normals(pc_engine *engine, pc_image image, pc_error *err);
/// Writes an 8-bit RGBA PNG. The file appears whole or not at all.
PC_API bool pc_image_save_png(pc_engine *engine, pc_image image, const char *path, pc_error *err);
/// The same as a JPEG, with a quality from 1 to 100. What is transparent is put over white.
PC_API bool pc_image_save_jpeg(pc_engine *engine, pc_image image, const char *path, uint32_t quality, pc_error *err);
/// The same as a WebP, with its alpha. A quality of 100 is lossless.
PC_API bool pc_image_save_webp(pc_engine *engine, pc_image image, const char *path, uint32_t quality, pc_error *err);
/// Does nothing for {0} or an image that is already gone.
PC_API void pc_image_destroy(pc_engine *engine, pc_image image);

#endif
