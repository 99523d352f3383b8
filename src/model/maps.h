// The maps of a material by number, and its fields by name.
#pragma once

#include "base/fields.h"

#include <petrichor/material.h>

// In the order of the maps in pc_material_desc.
typedef enum pc_map_slot {
    PC_MAP_BASE_COLOR,
    PC_MAP_METALLIC_ROUGHNESS,
    PC_MAP_NORMAL,
    PC_MAP_OCCLUSION,
    PC_MAP_EMISSIVE,
    PC_MAP_LIGHT,
    PC_MAP_SLOTS
} pc_map_slot;

static inline pc_map *pc_material_map(pc_material_desc *desc, pc_map_slot slot) {
    pc_map *maps[PC_MAP_SLOTS] = {&desc->base_color_map, &desc->metallic_roughness_map, &desc->normal_map,
                                  &desc->occlusion_map,  &desc->emissive_map,           &desc->lightmap};
    return maps[slot];
}

// Whether the bytes of its picture are sRGB colour, and not data.
static inline bool pc_map_is_color(pc_map_slot slot) { return slot == PC_MAP_BASE_COLOR || slot == PC_MAP_EMISSIVE; }

// Every member of a pc_material_desc and of a pc_sampling. Scene files, material files and packs all go by these.
extern const pc_field_table pc_material_fields, pc_sampling_fields;
