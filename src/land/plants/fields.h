// The values of a kind of plant, for validation and for scene files.
#pragma once

#include "base/fields.h"

#include <petrichor/plants.h>

extern const char *const pc_plant_form_names[4];
extern const pc_field_table pc_scatter_fields, pc_plant_impostor_fields, pc_plants_fields;

#define PC_PLANT_ROWS(outer)                                                                                          \
    PC_INNER_ROW(outer, form, CHOICE, 0, PC_PLANT_BLADES, "",                                                         \
                 "A model or shapes, three crossed cards, or a blade of grass.", .choices = pc_plant_form_names),     \
        PC_INNER_ROW(outer, model, HANDLE, 0, 0, "", "One plant, with its foot at the origin.", .section = "models"), \
        PC_INNER_ROW(outer, material, HANDLE, 0, 0, "", "Of cards, blades or the shape.", .section = "materials"),    \
        PC_INNER_ROW(outer, width, NUMBER, 0, 1000, "m", "Of a card or a blade. 0 is 0.5 or 0.02."),                  \
        PC_INNER_ROW(outer, height, NUMBER, 0, 1000, "m", "Of a card or a blade. 0 is 0.5."),                         \
        PC_INNER_ROW(outer, terrain, HANDLE, 0, 0, "",                                                                \
                     "The node whose terrain they stand on. Without it, the ground is level.", .section = "nodes"),   \
        PC_INNER_ROW(outer, scatter, TABLE, 0, 0, "", "Where they stand.", .table = &pc_scatter_fields),              \
        PC_INNER_ROW(outer, range, NUMBER, 0, PC_FAR, "m",                                                            \
                     "How far off they are drawn. 0 is 90 for cover and 4000 for trees."),                            \
        PC_INNER_ROW(outer, impostor, TABLE, 0, 0, "", "Cards for the distance, baked as the scene loads.",           \
                     .table = &pc_plant_impostor_fields, .role = true),                                               \
        PC_INNER_ROW(outer, flexibility, NUMBER, 0, 2, "", "Multiplies how far it bends and its branches swing."),    \
        PC_INNER_ROW(outer, flutter, NUMBER, 0, 1, "", "How hard its leaves tremble."),                               \
        PC_INNER_ROW(outer, trunk_radius, NUMBER, 0, 1000, "m",                                                       \
                     "What is nearer to the axis is trunk. 0 is a fortieth of the height."),                          \
        PC_INNER_ROW(outer, underside, RGB, 0, 100, "", "Multiplies the colour of a leaf that the wind turns over."), \
        PC_INNER_ROW(outer, roundness, NUMBER, 0, 1, "",                                                              \
                     "How far normals lean to the crown's hull, or to the ground's."),                                \
        PC_INNER_ROW(outer, inner_shade, NUMBER, 0, 1, "",                                                            \
                     "How much darker the crown's middle is, or the foot of cover."),                                 \
        PC_INNER_ROW(outer, translucency, NUMBER, 0, 1, "", "The share of sunlight that comes through a leaf."),      \
        PC_INNER_ROW(outer, variation, NUMBER, 0, 0.75, "", "Of colour from plant to plant.")
