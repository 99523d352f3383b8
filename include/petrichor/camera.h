/// Lenses: how what is in front of a camera lands in its picture.
#ifndef PETRICHOR_CAMERA_H
#define PETRICHOR_CAMERA_H

#include <petrichor/maths.h>

typedef enum pc_projection {
    PC_PROJECTION_PERSPECTIVE,
    PC_PROJECTION_ORTHOGRAPHIC,
    PC_PROJECTION_MATRIX
} pc_projection;

/// A camera looks along its -Z, with +Y up. The width of its view follows from the shape of the picture.
/// Start from pc_camera_defaults().
typedef struct pc_camera_desc {
    uint32_t stamp;           ///< Set by pc_camera_defaults(); leave it alone.
    pc_projection projection; ///< Default: perspective.
    float vertical_fov;       ///< Of a perspective view; above 0 and below pi. Default: 40 degrees.
    float height;             ///< Of an orthographic view; above 0. Default: 2.
    bool fit_depth;           ///< Puts the near and far planes around what is in view, each frame. Default: true.
    float near_distance;      ///< Without fit_depth. Above 0 for a perspective view. Default: 0.1.
    float far_distance;       ///< Without fit_depth. Beyond near_distance; may be INFINITY. Default: INFINITY.
    /// For PC_PROJECTION_MATRIX, in place of all the above: from the camera's space to OpenGL's clip space, with +Y
    /// up and z from -w at the near plane to w at the far one. It must have an inverse. Default: the identity.
    pc_mat4 matrix;
} pc_camera_desc;

PC_API pc_camera_desc pc_camera_defaults(void);

#endif
