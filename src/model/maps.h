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
    PC_MAP_SPECULAR,
    PC_MAP_SPECULAR_COLOR,
    PC_MAP_GLOSSINESS,
    PC_MAP_CLEARCOAT,
    PC_MAP_CLEARCOAT_ROUGHNESS,
    PC_MAP_CLEARCOAT_NORMAL,
    PC_MAP_SHEEN_COLOR,
    PC_MAP_SHEEN_ROUGHNESS,
    PC_MAP_TRANSMISSION,
    PC_MAP_THICKNESS,
    PC_MAP_SLOTS
} pc_map_slot;

// Each of the first maps has a sampler to itself. The rest, which belong to the extensions, share a few.
enum { PC_CORE_MAPS = PC_MAP_SPECULAR };

size_t pc_map_offset(pc_map_slot slot); // In a pc_material_desc.
const char *pc_map_name(pc_map_slot slot);

static inline pc_map *pc_material_map(pc_material_desc *desc, pc_map_slot slot) {
    return (pc_map *)((char *)desc + pc_map_offset(slot));
}

static inline const pc_map *pc_material_map_of(const pc_material_desc *desc, pc_map_slot slot) {
    return (const pc_map *)((const char *)desc + pc_map_offset(slot));
}

// Whether the bytes of its picture are sRGB colour, and not data. Alpha is linear in both, so a map that reads only
// alpha counts as colour: it then has the same texture as the colour map that it is usually packed with.
static inline bool pc_map_is_color(pc_map_slot slot) {
    return slot == PC_MAP_BASE_COLOR || slot == PC_MAP_EMISSIVE || slot == PC_MAP_SPECULAR_COLOR
           || slot == PC_MAP_SHEEN_COLOR || slot == PC_MAP_SPECULAR || slot == PC_MAP_GLOSSINESS
           || slot == PC_MAP_SHEEN_ROUGHNESS;
}

// Every member of a pc_material_desc and of a pc_sampling. Scene files, material files and packs all go by these.
extern const pc_field_table pc_material_fields, pc_sampling_fields;
