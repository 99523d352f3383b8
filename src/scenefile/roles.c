#include "scenefile/roles.h"

#include "render/water/fields.h"
#include "scene/light.h"
#include "scene/probe.h"

const char *const pc_projection_names[] = {"perspective", "orthographic", NULL};

#define PC_FIELD_OWNER pc_node_light
static const char *const light_kinds[] = {"directional", "point", "spot", NULL};
static const pc_field light_rows[] = {
    PC_FLAG_ROW(enabled, "Whether it shines."),
    PC_INNER_ROW(desc., kind, CHOICE, 0, PC_LIGHT_SPOT, "", "Those with a direction shine along the node's -Z.",
                 .choices = light_kinds),
    PC_INNER_ROW(desc., color, RGB, 0, PC_BRIGHT, "", "Of its light."),
    PC_INNER_ROW(desc., intensity, NUMBER, 0, PC_BRIGHT, "",
                 "Lux for a directional light, and candela for the others."),
    PC_INNER_ROW(desc., range, NUMBER, 1e-6, INFINITY, "m", "Where it has faded to nothing."),
    PC_INNER_ROW(desc., inner_angle, ANGLE, 0, 90, "degrees", "From a spot's axis to where it starts to fade."),
    PC_INNER_ROW(desc., outer_angle, ANGLE, 0, 90, "degrees", "From a spot's axis to its edge."),
    PC_ROW_AS("shadow", desc.shadow, PC_FIELD_TABLE, PC_RANGE(0, 0, ""), .help = "The shadows that it casts.",
              .table = &pc_light_shadow_fields, .role = true),
};
const pc_field_table pc_node_light_fields = PC_TABLE("light", light_rows);
#undef PC_FIELD_OWNER

#define PC_FIELD_OWNER pc_node_camera
static const pc_field camera_rows[] = {PC_FLAG_ROW(enabled, "Whether the node has it."), PC_LENS_ROWS(desc.)};
const pc_field_table pc_node_camera_fields = PC_TABLE("camera", camera_rows);
#undef PC_FIELD_OWNER

#define PC_FIELD_OWNER pc_node_probe
static const pc_field probe_rows[] = {PC_FLAG_ROW(enabled, "Whether the node has it."), PC_PROBE_ROWS(desc.)};
const pc_field_table pc_node_probe_fields = PC_TABLE("probe", probe_rows);
#undef PC_FIELD_OWNER

#define PC_FIELD_OWNER pc_node_water
static const pc_field water_rows[] = {PC_FLAG_ROW(enabled, "Whether the node has it."), PC_WATER_ROWS(desc.)};
const pc_field_table pc_node_water_fields = PC_TABLE("water_surface", water_rows);
#undef PC_FIELD_OWNER
