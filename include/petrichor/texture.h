/// Pictures on the device, and the ways to read them.
#ifndef PETRICHOR_TEXTURE_H
#define PETRICHOR_TEXTURE_H

#include <petrichor/image.h>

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

#endif
