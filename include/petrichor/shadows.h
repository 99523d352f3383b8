/// Shadows in 3D.
#ifndef PETRICHOR_SHADOWS_H
#define PETRICHOR_SHADOWS_H

#include <petrichor/engine.h>
#include <petrichor/maths.h>

/// Start from the one in pc_view_defaults().
typedef struct pc_shadow_settings {
    bool enabled; ///< Default: true.
    /// How far along the view directional lights cast. Default: 0, for 100 m, or more from far outside the scene.
    float distance;
    uint32_t cascades;     ///< The most maps that a directional light spreads over that distance, 1 to 4. Default: 4.
    float cascade_ratio;   ///< How many times as far each reaches as the one before, 1.5 to 16. Default: 3.
    uint32_t cascade_size; ///< Texels along the side of each, 64 to 4096. Default: 1024.
    uint32_t face_size;    ///< Texels along a face of a point light's cube, 64 to 2048. A spot has twice. Default: 512.
    uint32_t max_lights;   ///< The most point and spot lights that cast at once, 0 to 32. Default: 8.
} pc_shadow_settings;

/// The bytes that the shadow maps of all 3D scenes now take on the device, at four to a texel.
PC_API uint64_t pc_engine_shadow_bytes(const pc_engine *engine);

#endif
