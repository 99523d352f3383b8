// Buoyancy by area, a piece at a time, for a body of several shapes.
#pragma once

#include <petrichor/buoyancy.h>

// An area and its first moments.
typedef struct pc_region {
    double area, x, y;
} pc_region;

// Set the first three, and leave the rest zero. Shapes are given from `center`, along the world's axes.
typedef struct pc_immersion {
    const pc_liquid_surface *surface;
    pc_vec2 center;
    double reach;              // No corner is farther from the centre.
    double area, polar_moment; // Negative for an outline that runs clockwise.
    pc_region under;
} pc_immersion;

// The edges must close, in any order.
void pc_immersion_add_edge(pc_immersion *shape, pc_vec2 start, pc_vec2 end);
void pc_immersion_add_circle(pc_immersion *shape, pc_vec2 center, float radius);
pc_buoyant_force pc_immersion_force(const pc_immersion *shape, const pc_floater *body);
