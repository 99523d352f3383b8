/// Buoyancy in two dimensions, as plain functions that serve any physics engine.
///
/// A body is taken to be 1 m thick, so its mass is its area times its density. Apply the force at its centre of mass,
/// beside its weight. Nothing here fails: input that is not finite, or has no area, gives no force.
#ifndef PETRICHOR_BUOYANCY_H
#define PETRICHOR_BUOYANCY_H

#include <petrichor/maths.h>

/// A liquid between two walls and above a floor. pc_basin_get_surface() gives a basin's.
typedef struct pc_liquid_surface {
    float left, right, bottom;
    /// The surface's y in the middle of each of `count` equal columns. It runs straight between them, and level from
    /// the outer ones to the walls. One height makes a level surface.
    const float *heights;
    uint32_t count;
} pc_liquid_surface;

/// A body as the liquid feels it. Start from pc_floater_defaults().
typedef struct pc_floater {
    uint32_t stamp;   ///< Set by pc_floater_defaults(); leave it alone.
    float buoyancy;   ///< The liquid's density over the body's: above 1 it rises, and below 1 it sinks. Default: 2.
    float mass;       ///< In kilograms. Default: 1.
    pc_vec2 center;   ///< Of its mass. Default: 0, 0.
    float angle;      ///< Counter-clockwise. Default: 0.
    pc_vec2 velocity; ///< Through the liquid. Default: 0, 0.
    float spin;       ///< Radians a second. Default: 0.
    /// The rates, a second, at which it loses speed and spin when it displaces its own mass. They grow with what it
    /// displaces. Default: 2 and 2.
    float linear_drag, angular_drag;
    float gravity; ///< Default: 9.81.
    /// The seconds for which the force will act. Drag is worked out for the speed at the end of that time, with lift
    /// and weight counted, so it is stable at any speed and never more than stops the body. Default: 1 / 60.
    float step;
} pc_floater;

typedef struct pc_buoyant_force {
    pc_vec2 force;   ///< Lift and drag, in newtons.
    float torque;    ///< About the centre of mass, counter-clockwise, in newton metres.
    float submerged; ///< The share of its area that is under the surface.
    pc_vec2 center;  ///< The centroid of that part.
} pc_buoyant_force;

PC_API pc_floater pc_floater_defaults(void);
/// The surface's y at `x`, or at the nearer wall.
PC_API float pc_liquid_surface_height(const pc_liquid_surface *surface, float x);
/// By the area under the surface. `points` are from the centre of mass, before the body is turned by its angle. They
/// may run either way round, and the polygon may be concave.
PC_API pc_buoyant_force pc_buoyancy_of_polygon(const pc_liquid_surface *surface, const pc_floater *body,
                                               const pc_vec2 *points, uint32_t count);
PC_API pc_buoyant_force pc_buoyancy_of_circle(const pc_liquid_surface *surface, const pc_floater *body, float radius);
/// The cheap form. It lifts by the part of the turned box's bounds that is under, and lays the long axis level.
PC_API pc_buoyant_force pc_buoyancy_of_box(const pc_liquid_surface *surface, const pc_floater *body,
                                           pc_vec2 half_extents);

#endif
