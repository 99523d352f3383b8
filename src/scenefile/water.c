#include "scenefile/water.h"

#include "render/water/fields.h"

#define PC_FIELD_OWNER pc_node_water
static const pc_field water_rows[] = {PC_FLAG_ROW(enabled, "Whether the node has it."), PC_WATER_ROWS(desc.)};
const pc_field_table pc_node_water_fields = PC_TABLE("water_surface", water_rows);
#undef PC_FIELD_OWNER
