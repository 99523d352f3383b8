/// Occlusion and reflections that are worked out from what the picture shows.
#ifndef PETRICHOR_SCREEN_EFFECTS_H
#define PETRICHOR_SCREEN_EFFECTS_H

#include <petrichor/maths.h>

/// Start from the one in pc_view_defaults().
typedef struct pc_occlusion {
    bool enabled; ///< Default: true.
} pc_occlusion;

/// Start from the one in pc_view_defaults().
typedef struct pc_screen_reflections {
    bool enabled; ///< Default: false.
} pc_screen_reflections;

#endif
