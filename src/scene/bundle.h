// What stands behind a pc_bundle, and what a material holds for one.
#pragma once

#include "device/bundle.h"
#include "scene/material.h"

#include <petrichor/shader.h>

// NULL if there is none.
const pc_bundle_code *pc_bundle_find(const pc_engine *engine, pc_bundle bundle, pc_error *err);
void pc_bundles_release(pc_engine *engine);

// Inside a pass, gives a draw the parameters and textures of the material's bundle, if it has one. (parameters.c)
void pc_bind_parameters(pc_engine *engine, const pc_material_record *material, pc_draw *draw);
void pc_parameters_release(pc_engine *engine, pc_material_record *material);
