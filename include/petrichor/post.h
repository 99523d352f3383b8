/// What happens to a frame of either view on its way to the display. At the defaults, all of it is off.
#ifndef PETRICHOR_POST_H
#define PETRICHOR_POST_H

#include <petrichor/maths.h>
#include <petrichor/texture.h>

/// The first five act on linear light, before the tone mapper, and the rest on what it gives.
typedef struct pc_grading {
    float warmth;     ///< Stops by which red gains on blue, -4 to 4. Default: 0.
    float tint;       ///< Stops by which those two gain on green, -4 to 4. Default: 0.
    pc_rgb gain;      ///< Multiplies the light. Default: white.
    float saturation; ///< 0 is grey. Up to 4. Default: 1.
    float contrast;   ///< Multiplies each distance in stops from middle grey, 0.1 to 4. Default: 1.
    pc_rgb lift;      ///< What black becomes, 0 to 1. White stays. Default: black.
    /// N squares of N by N in a row, as a picture: red rises to the right in each, green downwards, and blue from
    /// square to square, all in sRGB's steps. Default: none.
    pc_texture table;
} pc_grading;

/// Exposure that follows the light. The view's own exposure is added to it.
typedef struct pc_auto_exposure {
    bool enabled;     ///< Default: false.
    float low, high;  ///< It averages what lies between these shares of the picture, from its darkest at 0 to its
                      ///< brightest at 1. Default: 0.8 and 1.
    float target;     ///< The luminance that it brings that average to. Default: 0.5.
    float rise, fall; ///< Stops a second by which a live view brightens, and darkens. Default: 1 and 3.
    float min_stops, max_stops; ///< Its limits. Default: -16 and 8.
} pc_auto_exposure;

/// Start from the one in a view's defaults.
typedef struct pc_post {
    pc_grading grading;
    float vignette;   ///< The share of their light that the corners lose, 0 to 1. Default: 0.
    float grain;      ///< Noise that changes with time: its standard deviation in mid-tones, up to 0.5. Default: 0.
    float aberration; ///< How far red lies outside green at the corners, and blue inside, as a share of the way from
                      ///< the middle, up to 0.1. Default: 0.
    bool dither;      ///< Hides the bands of slow gradients in 8 bits. Default: false.
    pc_auto_exposure auto_exposure;
} pc_post;

#endif
