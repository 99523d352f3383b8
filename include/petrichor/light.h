/// Directional, point and spot lights, with the units and fall-off of KHR_lights_punctual.
#ifndef PETRICHOR_LIGHT_H
#define PETRICHOR_LIGHT_H

#include <petrichor/maths.h>

typedef enum pc_light_kind { PC_LIGHT_DIRECTIONAL, PC_LIGHT_POINT, PC_LIGHT_SPOT } pc_light_kind;

/// A light stands at its node's origin and shines along the node's -Z. Start from pc_light_defaults().
typedef struct pc_light_desc {
    uint32_t stamp;     ///< Set by pc_light_defaults(); leave it alone.
    pc_light_kind kind; ///< Default: point.
    pc_rgb color;       ///< Default: white.
    float intensity;    ///< Lux for a directional light, candela for the others. Default: 1.
    float range;        ///< Distance at which a point or spot light has faded to nothing. Default: INFINITY.
    float inner_angle;  ///< From a spot's axis to where it starts to fade. Default: 0.
    float outer_angle;  ///< From a spot's axis to its edge; from inner_angle to pi/2. Default: pi/4.
} pc_light_desc;

PC_API pc_light_desc pc_light_defaults(void);

#endif
