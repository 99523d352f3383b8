/// Occlusion and reflections that are worked out from what the picture shows.
#ifndef PETRICHOR_SCREEN_EFFECTS_H
#define PETRICHOR_SCREEN_EFFECTS_H

#include <petrichor/maths.h>

/// When things cast shadows in the environment's light. Only a still has these; a live frame has occlusion alone.
typedef enum pc_environment_shadows {
    PC_ENVIRONMENT_SHADOWS_AUTO, ///< When the camera is outside the scene's bounds, and sees a fair part of them.
    PC_ENVIRONMENT_SHADOWS_NEVER,
    PC_ENVIRONMENT_SHADOWS_ALWAYS, ///< A closed room then gets little of the environment's light.
} pc_environment_shadows;

/// Dims the light of the surroundings, but not of lamps, where things hide it. Start from the one in
/// pc_view_defaults().
typedef struct pc_occlusion {
    bool enabled;   ///< Default: true.
    float radius;   ///< How far away a thing can be and still hide light, in metres. On the screen it never passes
                    ///< 15% of the picture's height. Default: 0, for a tenth of the diagonal of the scene's bounds.
    float strength; ///< 0 to 1. Default: 1.
    pc_environment_shadows environment_shadows; ///< Default: auto.
} pc_occlusion;

/// Opaque physical materials mirror the opaque things in the picture. Start from the one in pc_view_defaults().
typedef struct pc_screen_reflections {
    bool enabled;        ///< Default: false.
    float max_roughness; ///< Reflections fade out on the way to it, 0.01 to 1. Default: 0.6.
    float thickness;     ///< How deep things are taken to be behind what is seen of them, in metres. Default: 0, for 4%
                         ///< of the picture's height where they stand.
    uint32_t steps;      ///< Along each ray, 8 to 512. More find smaller things. A still takes twice as many.
                         ///< Default: 48.
    bool when_wet;       ///< Puddles and wet surfaces have them even if `enabled` is false. Default: true.
} pc_screen_reflections;

#endif
