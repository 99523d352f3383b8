/// What surrounds a 3D scene: ambient light, the sky and fog.
#ifndef PETRICHOR_ATMOSPHERE_H
#define PETRICHOR_ATMOSPHERE_H

#include <petrichor/maths.h>

/// Even light from two hemispheres, which adds to the environment's. Start from the one in pc_view_defaults().
typedef struct pc_ambient {
    pc_rgb above, below; ///< What a white, matte surface shows when it faces up, and down. Default: black.
} pc_ambient;

/// Gives the light that arrives from a direction of unit length. It is called from several threads at once, until
/// the frame has ended, and must not call the engine. Values that are negative or not numbers count as 0.
typedef pc_rgb pc_sky_function(void *user, pc_vec3 direction);

/// A clear sky with a sun. It takes the place of the backdrop or the environment as the background. Start from the
/// one in pc_view_defaults().
typedef struct pc_sky {
    bool enabled;        ///< Default: false.
    float sun_elevation; ///< Above the horizon, from -pi/2 to pi/2. Default: 40 degrees.
    float sun_azimuth;   ///< From -Z towards +X. Default: 120 degrees.
    float sun_size;      ///< The angle across its disc; 0 hides it. Default: 1 degree, twice the real one.
    float haze;          ///< Dust and moisture: 0 is pure air, 1 a clear day and 10 a murky one. Default: 1.
    pc_rgb ground_color; ///< Of the land below the horizon, each 0 to 1. Default: a dull olive.
    float intensity;     ///< Multiplies the light of the sky and of the sun. Default: 1.
    bool is_environment; ///< Whether it lights the scene in place of the view's environment. Default: true.
    bool sun_is_light;   ///< Whether the sun lights the scene, as a directional light with shadows. Default: true.

    pc_sky_function *color; ///< A sky of your own, which has no sun. Default: NULL.
    void *user;             ///< For `color`.
    uint32_t revision;      ///< Live frames ask `color` again only when this, `color` or `user` has changed.
} pc_sky;

/// Fog that thins with height. Start from the one in pc_view_defaults().
typedef struct pc_fog {
    bool enabled;     ///< Default: false.
    float visibility; ///< The distance at which 5% of a surface's light is left, at the height `base`. Default: 1000.
    float base;       ///< A height in the world. Default: 0.
    float falloff;    ///< It thins by a factor of e in 1 / falloff of height. 0 is even fog. Default: 0.02.
    float start;      ///< The air is clear up to this distance from the camera. Default: 0.
    pc_rgb color;     ///< Its light, or with `takes_sky` a tint. Default: white.
    bool takes_sky;   ///< Whether it takes the colour of the sky, or else the environment, behind it. Default: true.
} pc_fog;

#endif
