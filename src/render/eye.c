#include "render/eye.h"

#include "scene/camera.h"

static void aim(pc_eye *eye, pc_vec3 direction, pc_vec3 up) {
    pc_transform turn = pc_transform_identity();
    turn.rotation = pc_quat_look(direction, up);
    pc_mat4 axes = pc_transform_matrix(turn);
    eye->right = pc_mat4_column(&axes, 0);
    eye->up = pc_mat4_column(&axes, 1);
    eye->back = pc_mat4_column(&axes, 2);
}

bool pc_eye_from_view(const pc_engine *engine, const pc_scene_record *scene, const pc_view_desc *view, float aspect,
                      pc_eye *out, pc_error *err) {
    *out = (pc_eye){.position = view->position, .camera = view->camera, .aspect = aspect};
    if (view->viewpoint != PC_VIEWPOINT_NODE) {
        aim(out, pc_vec3_subtract(view->target, view->position), view->up);
        if (view->viewpoint == PC_VIEWPOINT_FRAME) pc_eye_frame(engine, scene, view->margin, out);
        return true;
    }
    pc_node_record *node = pc_node_lookup(engine, view->node, err);
    if (!node) return pc_fail_within(err, "view node");
    pc_node_refresh(node);
    out->position = pc_mat4_column(&node->world, 3);
    aim(out, pc_vec3_scale(pc_mat4_column(&node->world, 2), -1), pc_mat4_column(&node->world, 1));
    if (node->camera) out->camera = *node->camera;
    return true;
}

pc_mat4 pc_eye_lens(const pc_eye *eye) { return pc_camera_projection(&eye->camera, eye->aspect, 1, 2); }

// How much nearer than its distance a point can be along the view: the cosine of the angle to the picture's corner.
static float corner_cosine(const pc_eye *eye) {
    float slope = pc_tan(eye->camera.vertical_fov / 2);
    return 1 / sqrtf(1 + slope * slope * (1 + eye->aspect * eye->aspect));
}

pc_depth_range pc_eye_widen_depth(const pc_eye *eye, pc_depth_range range, pc_bounds bounds) {
    pc_vec3 center = pc_vec3_subtract(pc_bounds_center(bounds), eye->position);
    pc_vec3 half = pc_vec3_scale(pc_vec3_subtract(bounds.max, bounds.min), 0.5f), back = eye->back;
    float middle = -pc_vec3_dot(center, back);
    float reach = fabsf(back.x) * half.x + fabsf(back.y) * half.y + fabsf(back.z) * half.z;
    float near = middle - reach, far = middle + reach;
    if (eye->camera.projection == PC_PROJECTION_PERSPECTIVE && near < range.near) {
        // A floor reaches behind the eye, but what can be seen of it is no nearer than the eye's height allows.
        pc_vec3 gap = {pc_max(fabsf(center.x) - half.x, 0), pc_max(fabsf(center.y) - half.y, 0),
                       pc_max(fabsf(center.z) - half.z, 0)};
        near = pc_max(near, pc_vec3_length(gap) * corner_cosine(eye));
        // From inside a box there is no telling. A thousandth of its depth suits a room, but not a landscape.
        const float share_inside = 1e-3f, most_inside = 0.1f;
        near = pc_max(near, pc_min(far * share_inside, most_inside));
    }
    return (pc_depth_range){pc_min(range.near, pc_max(near, 0)), pc_max(range.far, far)};
}

static pc_mat4 to_clip(const pc_eye *eye, pc_depth_range planes) {
    pc_mat4 projection = pc_camera_projection(&eye->camera, eye->aspect, planes.near, planes.far);
    pc_vec3 x = eye->right, y = eye->up, z = eye->back;
    const pc_mat4 to_camera = {{x.x, y.x, z.x, 0, x.y, y.y, z.y, 0, x.z, y.z, z.z, 0, 0, 0, 0, 1}};
    const pc_mat4 to_picture = {{[0] = 1, [5] = -1, [10] = 1, [12] = eye->shift.x, [13] = eye->shift.y, [15] = 1}};
    projection = pc_mat4_multiply(&to_picture, &projection);
    return pc_mat4_multiply(&projection, &to_camera);
}

pc_mat4 pc_eye_to_clip(const pc_eye *eye, pc_depth_range content) {
    const float slack = 0.01f;         // Keeps rounding from clipping the nearest and the farthest surface.
    const float least_ratio = 1e-6f;   // Of near to far. Below it, 24 bits of depth could not keep `far` off the plane.
    const float crowded_ratio = 1e-4f; // Below this, the slack is lost in rounding, and more costs no precision.
    const pc_camera_desc *camera = &eye->camera;
    if (!(content.far > 0)) content = (pc_depth_range){0, 1};
    float far = content.far * (1 + slack);
    if (camera->fit_depth) {
        float near = content.near * (1 - slack);
        bool perspective = camera->projection == PC_PROJECTION_PERSPECTIVE;
        if (perspective) near = pc_max(near, far * least_ratio);
        if (perspective && near < far * crowded_ratio) far *= 2;
        return to_clip(eye, (pc_depth_range){near, far});
    }
    pc_depth_range planes = {camera->near_distance, camera->far_distance};
    // A parallel projection cannot reach infinity, but it need only reach past what is there.
    if (camera->projection == PC_PROJECTION_ORTHOGRAPHIC && isinf(planes.far))
        planes.far = far + 2 * fabsf(planes.near);
    return to_clip(eye, planes);
}

// Its sides are those of the part that is wanted, and its near plane is the glass.
static pc_frustum frustum_through(const pc_looking_glass *glass, const pc_mat4 *whole, pc_vec3 origin) {
    const int near_plane = 4;
    const pc_vec2 low = glass->low, high = glass->high, size = {high.x - low.x, high.y - low.y};
    const pc_mat4 zoom = {{[0] = 2 / size.x,
                           [5] = 2 / size.y,
                           [10] = 1,
                           [12] = -(low.x + high.x) / size.x,
                           [13] = -(low.y + high.y) / size.y,
                           [15] = 1}};
    const pc_mat4 matrix = pc_mat4_multiply(&zoom, whole);
    pc_frustum frustum = pc_frustum_from_matrix(&matrix, origin);
    frustum.planes[near_plane] = glass->plane;
    return frustum;
}

pc_frustum pc_eye_frustum(const pc_eye *eye) {
    const float endless = 1e18f; // Finite, for the sake of parallel projections.
    const pc_camera_desc *camera = &eye->camera;
    pc_depth_range planes = {0, endless};
    if (!camera->fit_depth) planes = (pc_depth_range){camera->near_distance, pc_min(camera->far_distance, endless)};
    pc_mat4 matrix = to_clip(eye, planes);
    return eye->glass.enabled ? frustum_through(&eye->glass, &matrix, eye->position)
                              : pc_frustum_from_matrix(&matrix, eye->position);
}

bool pc_eye_mirrors(const pc_eye *eye) {
    const float *m = eye->camera.matrix.m;
    return (eye->camera.projection == PC_PROJECTION_MATRIX && m[0] * m[5] < m[1] * m[4]) != eye->glass.enabled;
}
