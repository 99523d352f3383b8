#include "scenefile/probe.h"

#include "scene/probe.h"

#define PC_FIELD_OWNER pc_node_probe
static const pc_field probe_rows[] = {PC_FLAG_ROW(enabled, "Whether the node has it."), PC_PROBE_ROWS(desc.)};
const pc_field_table pc_node_probe_fields = PC_TABLE("probe", probe_rows);
