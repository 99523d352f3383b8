// The little arithmetic that placing a camera takes.
#pragma once

#include <petrichor/petrichor.h>

#include <stdio.h>

static inline pc_vec3 add_scaled(pc_vec3 a, pc_vec3 b, float scale) {
    return (pc_vec3){a.x + b.x * scale, a.y + b.y * scale, a.z + b.z * scale};
}

static inline pc_vec3 difference(pc_vec3 a, pc_vec3 b) { return (pc_vec3){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline float dot(pc_vec3 a, pc_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

// Through the file and not its descriptor, so that the point wins over any keys. Nine digits name a float exactly.
static inline bool assign_point(pc_engine *engine, pc_scene_file file, const char *path, pc_vec3 point, pc_error *err) {
    char assignment[128];
    snprintf(assignment, sizeof assignment, "%s=%.9g,%.9g,%.9g", path, point.x, point.y, point.z);
    return pc_scene_file_assign(engine, file, assignment, err);
}
