// Which of glTF's material extensions a material uses, and how their maps share the few samplers that they have.
#pragma once

#include "model/maps.h"

enum { PC_LAYER_MAPS = PC_MAP_SLOTS - PC_CORE_MAPS, PC_LAYER_SAMPLERS = 4 };

// {0} is that of a material with no extensions.
typedef struct pc_layer_plan {
    bool is_layered; // Without it, all else is zero.
    bool has_coat, has_sheen, transmits;
    uint8_t sampler_count;
    uint8_t owners[PC_LAYER_SAMPLERS]; // For each sampler, the first pc_map_slot that reads it.
    uint8_t samplers[PC_MAP_SLOTS];    // For each map, 1 more than its sampler's number, or 0.
    uint32_t dropped;                  // A bit for each map that has a texture and found no sampler.
} pc_layer_plan;

pc_layer_plan pc_plan_layers(const pc_material_desc *desc);

bool pc_same_mapping(const pc_map *a, const pc_map *b);
bool pc_same_sampling(pc_sampling a, pc_sampling b);
