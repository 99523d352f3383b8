/// Directional, point and spot lights, with the units and fall-off of KHR_lights_punctual.
#ifndef PETRICHOR_LIGHT_H
#define PETRICHOR_LIGHT_H

#include <petrichor/maths.h>

typedef enum pc_light_kind { PC_LIGHT_DIRECTIONAL, PC_LIGHT_POINT, PC_LIGHT_SPOT } pc_light_kind;

/// The sides of triangles that cast, as the light sees them. A double-sided material always casts with both.
typedef enum pc_shadow_faces { PC_SHADOW_FACES_FRONT, PC_SHADOW_FACES_BACK, PC_SHADOW_FACES_BOTH } pc_shadow_faces;

/// Lengths are in texels of the light's shadow map, so they suit any range and any size of scene.
typedef struct pc_light_shadow {
    bool enabled;          ///< Default: true.
    float bias;            ///< How far towards the light a surface is taken to be, 0 to 64. Default: 0.25.
    float normal_offset;   ///< How far along its normal it is taken to be, 0 to 64. Default: 1.5.
    float softness;        ///< How far edges are blurred, 0 to 5. Above 1, it costs more. Default: 1.
    pc_shadow_faces faces; ///< Default: front.
} pc_light_shadow;

/// A light stands at its node's origin and shines along the node's -Z. Start from pc_light_defaults().
typedef struct pc_light_desc {
    uint32_t stamp;     ///< Set by pc_light_defaults(); leave it alone.
    pc_light_kind kind; ///< Default: point.
    pc_rgb color;       ///< Default: white.
    float intensity;    ///< Lux for a directional light, candela for the others. Default: 1.
    float range;        ///< Distance at which a point or spot light has faded to nothing. Default: INFINITY.
    float inner_angle;  ///< From a spot's axis to where it starts to fade. Default: 0.
    float outer_angle;  ///< From a spot's axis to its edge; from inner_angle to pi/2. Default: pi/4.
    pc_light_shadow shadow;
} pc_light_desc;

PC_API pc_light_desc pc_light_defaults(void);

#endif
