/// Shadows in 3D.
#ifndef PETRICHOR_SHADOWS_H
#define PETRICHOR_SHADOWS_H

#include <petrichor/maths.h>

/// Start from the one in pc_view_defaults().
typedef struct pc_shadow_settings {
    bool enabled; ///< Default: true.
} pc_shadow_settings;

#endif
