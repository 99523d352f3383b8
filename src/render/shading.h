// From meshes and materials to the mesh shader's constants, uniforms and bindings.
#pragma once

#include "render/draw_list.h"

// The constants that a material asks for, as bits.
uint64_t pc_material_features(const pc_engine *engine, const pc_material_record *material);
// Adds what the item's mesh decides, and drops what it cannot serve.
pc_pipeline_key pc_shading_key(const pc_draw_item *item, uint64_t features, bool view_mirrors);

// Inside a pass, these fill their share of a draw.
void pc_bind_material(pc_engine *engine, const pc_material_record *material, pc_draw *draw);
void pc_bind_item(pc_engine *engine, const pc_draw_item *item, pc_vec3 eye_position, pc_draw *draw);
