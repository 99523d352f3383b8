// The rows of pc_water_desc, which scene files share.
#pragma once

#include "base/fields.h"

// clang-format off
#define PC_WATER_ROWS(outer)                                                                                           \
    PC_INNER_ROW(outer, size, VEC2, 0.01, 1e5, "m", "Along X and Z. Whatever rises through it is its shore."),         \
    PC_INNER_ROW(outer, depth, NUMBER, 0, PC_FAR, "m", "An eye down to this far under the surface is in the water."),  \
    PC_INNER_ROW(outer, color, RGB, 0, 1, "", "What a great depth of it looks like in white light."),                  \
    PC_INNER_ROW(outer, extinction, RGB, 0, 1000, "1/m", "A metre of it leaves exp(-extinction) of the light."),       \
    PC_INNER_ROW(outer, refraction, NUMBER, 0, 1, "", "The share of Snell's bending that is shown."),                  \
    PC_INNER_ROW(outer, chop, NUMBER, 0, 1, "", "The share of the wind that reaches it."),                             \
    PC_INNER_ROW(outer, mirror_size, NUMBER, 0, 1, "",                                                                 \
                 "Of its reflection, as a share of the picture's. 0 reflects only the sky."),                          \
    PC_INNER_ROW(outer, wave_speed, NUMBER, 0.01, 100, "m/s", "Of the waves that splashes make."),                     \
    PC_INNER_ROW(outer, damping, NUMBER, 0, 100, "1/s", "A wave keeps exp(-damping) of its height each second."),      \
    PC_INNER_ROW(outer, cell_size, NUMBER, 0.001, 100, "m", "Of the grid that carries them."),                         \
    PC_INNER_ROW(outer, max_cells, WHOLE, 16, 1024, "",                                                               \
                 "Along a side of that grid. On larger water it follows the splashes.")
// clang-format on
