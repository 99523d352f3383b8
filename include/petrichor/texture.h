/// Pictures on the device, and the ways to read them.
#ifndef PETRICHOR_TEXTURE_H
#define PETRICHOR_TEXTURE_H

#include <petrichor/pattern.h>

/// Refers to a texture, in the engine that made it only. Copy it freely; {0} means none.
typedef struct pc_texture {
    uint32_t slot, generation;
} pc_texture;

typedef enum pc_filter { PC_FILTER_NEAREST, PC_FILTER_LINEAR } pc_filter;
typedef enum pc_mip_filter { PC_MIP_NONE, PC_MIP_NEAREST, PC_MIP_LINEAR } pc_mip_filter;
typedef enum pc_wrap { PC_WRAP_REPEAT, PC_WRAP_CLAMP, PC_WRAP_MIRROR } pc_wrap;

/// How a texture is read between and beyond its texels.
typedef struct pc_sampling {
    pc_filter magnify, minify;
    pc_mip_filter mip;
    pc_wrap wrap_u, wrap_v;
    uint32_t anisotropy; ///< The most taps along a slanted footprint, 1 to 16; clamped to what the device has.
} pc_sampling;

/// Start from pc_texture_defaults().
typedef struct pc_texture_desc {
    uint32_t stamp;   ///< Set by pc_texture_defaults(); leave it alone.
    pc_pixels pixels; ///< Copied. Floats are kept as 16-bit floats. Default: none, which is refused.
    bool mips;        ///< Whether smaller levels are made, by averaging in linear light. Default: true.
    bool dynamic;     ///< Keeps the memory that pc_texture_update() needs, so that it never allocates. Default: false.
    /// For a cut-out of bytes: the `alpha_cutoff` that it is drawn with. The smaller levels then cover as much as the
    /// picture does, so that leaves do not waste away in the distance. Default: 0, for plain averages.
    float cutoff;
    /// In place of `pixels`. The levels that the image has are used, and its compressed blocks stay so on a device
    /// that samples them. It may be destroyed afterwards. Default: none.
    pc_image image;
    uint32_t layer; ///< Of `image`. Default: 0.
    bool linear;    ///< Reads an `image` of PC_PIXEL_SRGB8 as PC_PIXEL_RGBA8: its bytes are data. Default: false.
} pc_texture_desc;

PC_API pc_texture_desc pc_texture_defaults(void);
/// The texture lasts until pc_texture_destroy() or the engine's end. Fails on a side beyond the device's limit.
PC_API bool pc_texture_create(pc_engine *engine, const pc_texture_desc *desc, pc_texture *out, pc_error *err);
/// The same from a pattern, with smaller levels.
PC_API bool pc_texture_from_pattern(pc_engine *engine, const pc_pattern *pattern, pc_texture *out, pc_error *err);
/// Replaces every pixel, and the smaller levels. `pixels` must have the texture's size and format.
PC_API bool pc_texture_update(pc_engine *engine, pc_texture texture, const pc_pixels *pixels, pc_error *err);

/// Makes a target: a texture that frames draw into, and that materials and later passes can show. It starts
/// transparent and has no smaller levels. `format` is PC_PIXEL_SRGB8, or PC_PIXEL_FLOAT for linear light that may
/// pass 1, which a device that cannot draw into 16-bit floats refuses.
PC_API bool pc_texture_create_target(pc_engine *engine, uint32_t width, uint32_t height, pc_pixel_format format,
                                     pc_texture *out, pc_error *err);
/// Waits for a target to be drawn and copies it to `data`, laid out as pc_pixels describes, with straight alpha.
/// `size` must be the bytes of that picture: 4 a pixel for PC_PIXEL_SRGB8 and 16 for PC_PIXEL_FLOAT.
PC_API bool pc_texture_read(pc_engine *engine, pc_texture target, void *data, size_t size, pc_error *err);

/// Materials that use it draw as if they had no such map. Does nothing for {0} or a texture that is already gone.
PC_API void pc_texture_destroy(pc_engine *engine, pc_texture texture);

#endif
