// What a node may be besides a place, as a scene file gives it: a descriptor, and whether the node has it.
#pragma once

#include "base/fields.h"

#include <petrichor/camera.h>
#include <petrichor/light.h>
#include <petrichor/probe.h>
#include <petrichor/water.h>

#include <math.h>

typedef struct pc_node_light {
    bool enabled;
    pc_light_desc desc;
} pc_node_light;

typedef struct pc_node_camera {
    bool enabled;
    pc_camera_desc desc;
} pc_node_camera;

typedef struct pc_node_probe {
    bool enabled;
    pc_probe_desc desc;
} pc_node_probe;

typedef struct pc_node_water {
    bool enabled;
    pc_water_desc desc;
} pc_node_water;

extern const pc_field_table pc_node_light_fields, pc_node_camera_fields, pc_node_probe_fields, pc_node_water_fields;

// The fields of a camera, which the view has too.
extern const char *const pc_projection_names[3];
#define PC_LENS_ROWS(outer)                                                                                       \
    PC_INNER_ROW(outer, projection, CHOICE, 0, 1, "", "How depth is flattened.", .choices = pc_projection_names), \
        PC_INNER_ROW(outer, vertical_fov, ANGLE, 0.01, 179, "degrees", "Of a perspective view."),                 \
        PC_INNER_ROW(outer, height, NUMBER, 1e-6, PC_FAR, "m", "Of an orthographic view."),                       \
        PC_INNER_ROW(outer, fit_depth, FLAG, 0, 1, "", "Puts the near and far planes around what is in view."),   \
        PC_INNER_ROW(outer, near_distance, NUMBER, -PC_FAR, PC_FAR, "m", "Without `fit_depth`."),                 \
        PC_INNER_ROW(outer, far_distance, NUMBER, -PC_FAR, INFINITY, "m", "Without `fit_depth`.")
