#include "weather/soak_table.h"

#include "base/scalar.h"

static pc_soaking soaking_of(const pc_weather *weather, pc_soak_kind kind, int column) {
    const float film_depth = 0.1f, root = (float)(column + 1) / PC_SOAK_COLUMNS;
    const float dry_rate =
        kind == PC_SOAK_WALL ? PC_SOLID_DRY_RATE : pc_water_dry_rate(kind == PC_SOAK_GROUND ? film_depth : 1);
    return pc_soaking_in(weather, PC_WET_RATE, dry_rate, root * root);
}

pc_soak_table pc_soak_table_even(double wetness) {
    pc_soak_table table;
    for (pc_soak_kind kind = 0; kind < PC_SOAK_KINDS; kind++)
        for (int i = 0; i < PC_SOAK_COLUMNS; i++) table.wetness[kind][i] = wetness;
    return table;
}

pc_soak_table pc_soak_table_settled(const pc_weather *weather) {
    pc_soak_table table;
    for (pc_soak_kind kind = 0; kind < PC_SOAK_KINDS; kind++)
        for (int i = 0; i < PC_SOAK_COLUMNS; i++)
            table.wetness[kind][i] = pc_wetness_level(soaking_of(weather, kind, i));
    return table;
}

pc_soak_table pc_soak_table_after(pc_soak_table table, const pc_weather *weather, double seconds) {
    for (pc_soak_kind kind = 0; kind < PC_SOAK_KINDS; kind++)
        for (int i = 0; i < PC_SOAK_COLUMNS; i++)
            table.wetness[kind][i] = pc_wetness_after(table.wetness[kind][i], soaking_of(weather, kind, i), seconds);
    return table;
}

float pc_soak_table_at(const pc_soak_table *table, pc_soak_kind kind, float exposure) {
    float place = sqrtf(exposure) * PC_SOAK_COLUMNS, sum = 0;
    for (int i = 0; i < PC_SOAK_COLUMNS; i++)
        sum += (float)table->wetness[kind][i] * pc_max(1 - fabsf(place - (float)(i + 1)), 0);
    return sum;
}
