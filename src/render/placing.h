// Feeds shaders/placing.glsl, for any pass that draws meshes. The pass adds its own arrays, states and uniforms.
#pragma once

#include "render/draw_list.h"

// The constants of placing.glsl, as bits. `arrays` has a bit for each pc_mesh_array that the pass reads.
uint64_t pc_placing_features(const pc_draw_item *item, uint32_t arrays);
// Describes those arrays, and the inputs that the constants in `desc` call for.
void pc_describe_placing(uint32_t arrays, pc_pipeline_desc *desc);
// Inside the pass, fills in a draw's geometry, the Object block and the two samplers. `origin` is the camera's
// position.
void pc_bind_placing(pc_engine *engine, const pc_draw_item *item, uint32_t arrays, pc_vec3 origin, pc_draw *draw);
