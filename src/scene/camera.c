#include "scene/camera.h"

#include <float.h>

pc_camera_desc pc_camera_defaults(void) {
    return (pc_camera_desc){
        .stamp = PC_STAMP,
        .projection = PC_PROJECTION_PERSPECTIVE,
        .vertical_fov = 40 * PC_PI / 180,
        .height = 2,
        .fit_depth = true,
        .near_distance = 0.1f,
        .far_distance = INFINITY,
        .matrix = pc_mat4_identity(),
    };
}

bool pc_check_camera(const pc_camera_desc *camera, pc_error *err) {
    if (!pc_check_stamp(camera->stamp, "camera", err)
        || !pc_check_range(camera->projection, 0, PC_PROJECTION_MATRIX, "camera projection", err))
        return false;
    pc_mat4 inverse;
    if (camera->projection == PC_PROJECTION_MATRIX)
        return pc_mat4_invert(&camera->matrix, &inverse)
               || pc_fail(err, PC_ERROR_ARGUMENT, "camera matrix has no inverse");

    bool perspective = camera->projection == PC_PROJECTION_PERSPECTIVE;
    if (perspective && !(camera->vertical_fov >= FLT_MIN && camera->vertical_fov < PC_PI))
        return pc_fail(err, PC_ERROR_ARGUMENT, "camera vertical_fov is %g; it must be above 0 and below pi",
                       camera->vertical_fov);
    if (!perspective && !pc_check_range(camera->height, FLT_MIN, FLT_MAX, "camera height", err)) return false;
    if (camera->fit_depth) return true;
    if (!pc_check_range(camera->near_distance, perspective ? FLT_MIN : -FLT_MAX, FLT_MAX, "camera near_distance", err))
        return false;
    if (camera->far_distance > camera->near_distance) return true;
    return pc_fail(err, PC_ERROR_ARGUMENT, "camera far_distance is %g; it must be beyond near_distance, which is %g",
                   camera->far_distance, camera->near_distance);
}

// The matrices of the glTF specification, section 3.10.3.
pc_mat4 pc_camera_projection(const pc_camera_desc *camera, float aspect, float near, float far) {
    if (camera->projection == PC_PROJECTION_MATRIX) return camera->matrix;
    if (camera->projection == PC_PROJECTION_ORTHOGRAPHIC) {
        float y = 2 / camera->height;
        return (pc_mat4){
            {[0] = y / aspect, [5] = y, [10] = 2 / (near - far), [14] = (far + near) / (near - far), [15] = 1}};
    }
    float y = 1 / pc_tan(camera->vertical_fov / 2), ratio = near / far;
    return (pc_mat4){
        {[0] = y / aspect, [5] = y, [10] = (1 + ratio) / (ratio - 1), [11] = -1, [14] = 2 * near / (ratio - 1)}};
}
