// The wetness of every surface in a 3D scene, as a small table: three kinds of surface, each at four exposures. A
// surface looks up its own kind and exposure, so the scene needs no memory of places.
#pragma once

#include "weather/wetness.h"

typedef enum pc_soak_kind { PC_SOAK_WALL, PC_SOAK_GROUND, PC_SOAK_PUDDLE, PC_SOAK_KINDS } pc_soak_kind;

// Column i is for an exposure of ((i + 1) / 4)^2, since a little rain does the most. With no exposure, all is dry.
enum { PC_SOAK_COLUMNS = 4 };

typedef struct pc_soak_table {
    double wetness[PC_SOAK_KINDS][PC_SOAK_COLUMNS];
} pc_soak_table;

pc_soak_table pc_soak_table_even(double wetness);
pc_soak_table pc_soak_table_settled(const pc_weather *weather);
pc_soak_table pc_soak_table_after(pc_soak_table table, const pc_weather *weather, double seconds);
// As shaders/wet/water.glsl reads it.
float pc_soak_table_at(const pc_soak_table *table, pc_soak_kind kind, float exposure);
