// Fitting a camera to a scene. Each side of the view is pushed in until it touches the content.
#include "render/eye.h"

#include "scene/camera.h"
#include "scene/mesh.h"

enum { RIGHT, LEFT, TOP, BOTTOM, FRONT, SIDES };

// For each side, the most that dot(outwards, p - origin) is for any point p of the scene.
typedef struct support {
    pc_vec3 origin;
    pc_vec3 outwards[SIDES];
    float reach[SIDES];
} support;

// A mesh lies inside both its box and its ball. The box is the tighter around a crate, and the ball around a head.
static void support_mesh(support *s, const pc_mesh_record *mesh, const pc_mat4 *world) {
    pc_vec3 center = pc_vec3_subtract(pc_mat4_point(world, pc_bounds_center(mesh->bounds)), s->origin);
    pc_vec3 half = pc_vec3_scale(pc_vec3_subtract(mesh->bounds.max, mesh->bounds.min), 0.5f);
    for (int side = 0; side < SIDES; side++) {
        pc_vec3 d = s->outwards[side];
        pc_vec3 local = {pc_vec3_dot(d, pc_mat4_column(world, 0)), pc_vec3_dot(d, pc_mat4_column(world, 1)),
                         pc_vec3_dot(d, pc_mat4_column(world, 2))};
        float box = fabsf(local.x) * half.x + fabsf(local.y) * half.y + fabsf(local.z) * half.z;
        float ball = mesh->radius * pc_vec3_length(local);
        s->reach[side] = pc_max(pc_vec3_dot(d, center) + pc_min(ball, box), s->reach[side]);
    }
}

static void support_node(const pc_engine *engine, support *s, const pc_node_record *node) {
    const pc_instances *instances = pc_node_instances(node);
    for (uint32_t i = 0; i < node->part_count; i++) {
        const pc_mesh_record *mesh = pc_mesh_find(engine, node->parts[i].mesh, NULL);
        if (!mesh || pc_bounds_is_empty(mesh->bounds)) continue;
        if (!instances) support_mesh(s, mesh, &node->world);
        for (size_t j = 0; instances && j < instances->matrices.count; j++) {
            pc_mat4 world = pc_mat4_multiply(&node->world, &instances->matrices.items[j]);
            support_mesh(s, mesh, &world);
        }
    }
}

static pc_vec3 along(pc_vec3 from, pc_vec3 direction, float distance) {
    return pc_vec3_add(from, pc_vec3_scale(direction, distance));
}

float pc_eye_frame(const pc_engine *engine, const pc_scene_record *scene, float margin, pc_eye *eye) {
    pc_bounds bounds = pc_bvh_bounds(&scene->bvh);
    if (pc_bounds_is_empty(bounds)) return 0;
    float size = pc_vec3_length(pc_vec3_subtract(bounds.max, bounds.min));
    if (!(size > 0)) size = 1;

    pc_mat4 lens = pc_camera_projection(&eye->camera, eye->aspect, 1, 2); // Its planes do not matter here.
    bool perspective = lens.m[11] != 0;
    float fill = 1 - margin;
    pc_vec2 slope = {perspective ? fill / fabsf(lens.m[0]) : 0, perspective ? fill / fabsf(lens.m[5]) : 0};
    support s = {
        .origin = pc_bounds_center(bounds),
        .outwards = {[RIGHT] = along(eye->right, eye->back, slope.x),
                     [LEFT] = along(pc_vec3_scale(eye->right, -1), eye->back, slope.x),
                     [TOP] = along(eye->up, eye->back, slope.y),
                     [BOTTOM] = along(pc_vec3_scale(eye->up, -1), eye->back, slope.y),
                     [FRONT] = eye->back},
        .reach = {-INFINITY, -INFINITY, -INFINITY, -INFINITY, -INFINITY},
    };
    for (uint32_t leaf = 0; (leaf = pc_bvh_next(&scene->bvh, NULL, leaf));)
        support_node(engine, &s, pc_bvh_item(&scene->bvh, leaf));

    const float clearance = 0.1f; // Of the scene's size, between the eye and the nearest surface.
    pc_vec2 half = {(s.reach[RIGHT] + s.reach[LEFT]) / 2, (s.reach[TOP] + s.reach[BOTTOM]) / 2};
    float distance = pc_max(s.reach[FRONT], 0) + clearance * size;
    if (perspective) distance = pc_max(pc_max(half.x / slope.x, half.y / slope.y), distance);
    if (eye->camera.projection == PC_PROJECTION_ORTHOGRAPHIC) {
        float height = 2 * pc_max(half.y, half.x / eye->aspect) / fill;
        eye->camera.height = height > 0 ? height : size;
    }
    pc_vec3 middle = along(along(s.origin, eye->right, s.reach[RIGHT] - half.x), eye->up, s.reach[TOP] - half.y);
    eye->position = along(middle, eye->back, distance);
    return distance;
}
