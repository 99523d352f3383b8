// Lenses as matrices.
#pragma once

#include "base/error.h"
#include "base/maths.h"

#include <petrichor/camera.h>

bool pc_check_camera(const pc_camera_desc *camera, pc_error *err);
// To OpenGL's clip space. `aspect` is width over height. Only a perspective camera may have `far` infinite.
pc_mat4 pc_camera_projection(const pc_camera_desc *camera, float aspect, float near, float far);
