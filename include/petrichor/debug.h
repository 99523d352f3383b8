/// Lines that show what a game is thinking. They are a pixel wide, take no light, and are hidden by what is nearer.
#ifndef PETRICHOR_DEBUG_H
#define PETRICHOR_DEBUG_H

#include <petrichor/scene.h>

/// Adds a line, in world space, to the next frame or still that draws the scene. Then it is forgotten.
PC_API bool pc_debug_line(pc_engine *engine, pc_scene scene, pc_vec3 from, pc_vec3 to, pc_rgb color, pc_error *err);
/// The same for the twelve edges of a box. An empty one has none.
PC_API bool pc_debug_box(pc_engine *engine, pc_scene scene, pc_bounds box, pc_rgb color, pc_error *err);

#endif
