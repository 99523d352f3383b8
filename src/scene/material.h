// What stands behind a pc_material.
#pragma once

#include "model/document.h"
#include "scene/layers.h"

// Whatever was loaded with a material, and goes with it. {0} is nothing.
typedef struct pc_material_owner {
    void (*destroy)(pc_engine *engine, uint32_t slot, uint32_t generation);
    uint32_t slot, generation;
} pc_material_owner;

typedef struct pc_material_record {
    pc_material_desc desc;
    uint64_t serial;
    PC_ARRAY(struct pc_parameter) parameters; // For its shader. (parameters.c)
    pc_layer_plan layers;                     // It follows from `desc`.
    pc_material_owner owner;
} pc_material_record;

pc_material_record *pc_material_find(const pc_engine *engine, pc_material material, pc_error *err);
// Fails unless each channel is from 0 to `high`. `what` reads like "material base_color".
bool pc_check_rgb(pc_rgb color, float high, const char *what, pc_error *err);
