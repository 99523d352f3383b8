// A scene's lights, as the mesh shader takes them.
#pragma once

#include "render/eye.h"

#include "mesh_shader.h"

// Lists the lights that are shown and that reach into the view. If the block cannot hold them all, it keeps those
// that are brightest at the eye, and warns once.
bool pc_gather_lights(pc_engine *engine, const pc_scene_record *scene, const pc_eye *eye, pc_lights_block *block,
                      int32_t *count, pc_error *err);
