// The fields of a camera, which a node and the view both have.
#pragma once

#include "base/fields.h"

#include <math.h>

extern const char *const pc_projection_names[3];

#define LENS_ROWS(outer)                                                                                          \
    PC_INNER_ROW(outer, projection, CHOICE, 0, 1, "", "How depth is flattened.", .choices = pc_projection_names), \
        PC_INNER_ROW(outer, vertical_fov, ANGLE, 0.01, 179, "degrees", "Of a perspective view."),                 \
        PC_INNER_ROW(outer, height, NUMBER, 1e-6, PC_FAR, "m", "Of an orthographic view."),                       \
        PC_INNER_ROW(outer, fit_depth, FLAG, 0, 1, "", "Puts the near and far planes around what is in view."),   \
        PC_INNER_ROW(outer, near_distance, NUMBER, -PC_FAR, PC_FAR, "m", "Without `fit_depth`."),                 \
        PC_INNER_ROW(outer, far_distance, NUMBER, -PC_FAR, INFINITY, "m", "Without `fit_depth`.")
