/// What surrounds a 3D scene: ambient light, the sky and fog.
#ifndef PETRICHOR_ATMOSPHERE_H
#define PETRICHOR_ATMOSPHERE_H

#include <petrichor/maths.h>

/// Start from the one in pc_view_defaults().
typedef struct pc_ambient {
    pc_rgb above, below; ///< Default: black.
} pc_ambient;

/// Start from the one in pc_view_defaults().
typedef struct pc_sky {
    bool enabled; ///< Default: false.
} pc_sky;

/// Start from the one in pc_view_defaults().
typedef struct pc_fog {
    bool enabled; ///< Default: false.
} pc_fog;

#endif
