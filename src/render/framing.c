// Fitting a camera to a scene. Each side of the view is pushed in until it touches the content.
#include "render/eye.h"

#include "scene/deform/deformation.h"

enum { RIGHT, LEFT, TOP, BOTTOM, FRONT, SIDES };

// For each side, the most that dot(outwards, p - origin) is for any point p of the scene.
typedef struct support {
    pc_vec3 origin;
    pc_vec3 outwards[SIDES];
    float reach[SIDES];
} support;

// The most that dot(direction, p - from) is for any point p of a box.
static float box_reach(pc_bounds box, pc_vec3 from, pc_vec3 direction) {
    pc_vec3 corner = {direction.x > 0 ? box.max.x : box.min.x, direction.y > 0 ? box.max.y : box.min.y,
                      direction.z > 0 ? box.max.z : box.min.z};
    return pc_vec3_dot(direction, pc_vec3_subtract(corner, from));
}

static float outline_reach(const pc_mesh_record *mesh, pc_vec3 from, pc_vec3 direction) {
    float reach = -INFINITY;
    for (int i = 0; i < PC_MESH_CELLS; i++)
        if (!pc_bounds_is_empty(mesh->cells[i])) reach = pc_max(box_reach(mesh->cells[i], from, direction), reach);
    return reach;
}

// A direction of the world as a matrix's own space meets it: dot(d, matrix * p) is dot(pulled_back(matrix, d), p).
static pc_vec3 pulled_back(const pc_mat4 *matrix, pc_vec3 d) {
    return (pc_vec3){pc_vec3_dot(d, pc_mat4_column(matrix, 0)), pc_vec3_dot(d, pc_mat4_column(matrix, 1)),
                     pc_vec3_dot(d, pc_mat4_column(matrix, 2))};
}

// A mesh lies inside its box, its ball and its outline. The first two are quick to rule out most meshes of a scene.
static void support_mesh(support *s, const pc_mesh_record *mesh, const pc_morphed_bounds *morphed,
                         const pc_mat4 *world) {
    pc_vec3 middle = pc_bounds_center(mesh->bounds);
    pc_vec3 center = pc_vec3_subtract(pc_mat4_point(world, middle), s->origin);
    for (int side = 0; side < SIDES; side++) {
        pc_vec3 local = pulled_back(world, s->outwards[side]);
        float start = pc_vec3_dot(s->outwards[side], center), shift = box_reach(morphed->shift, (pc_vec3){0}, local);
        float rough = pc_min(mesh->radius * pc_vec3_length(local) + shift, box_reach(morphed->bounds, middle, local));
        if (start + rough > s->reach[side])
            s->reach[side] = pc_max(start + pc_min(outline_reach(mesh, middle, local) + shift, rough), s->reach[side]);
    }
}

// A skinned mesh lies among the boxes of its joints, each turned with its joint.
static void support_joints(support *s, const pc_skin *skin, const pc_mesh_motion *motion,
                           const pc_morphed_bounds *morphed, const pc_mat4 *skin_to_world) {
    for (size_t i = 0; i < motion->joint_boxes.count; i++) {
        pc_mat4 joint = pc_skin_matrix(skin, motion->joint_boxes.items[i].joint);
        pc_mat4 world = pc_mat4_multiply(skin_to_world, &joint);
        pc_bounds box = pc_morphed_box(morphed, motion->joint_boxes.items[i].bounds);
        pc_vec3 middle = pc_bounds_center(box), center = pc_vec3_subtract(pc_mat4_point(&world, middle), s->origin);
        for (int side = 0; side < SIDES; side++) {
            pc_vec3 d = s->outwards[side];
            s->reach[side] =
                pc_max(pc_vec3_dot(d, center) + box_reach(box, middle, pulled_back(&world, d)), s->reach[side]);
        }
    }
}

static void support_part(support *s, const pc_node_record *node, const pc_mesh_record *mesh) {
    const pc_instances *instances = pc_node_instances(node);
    const pc_skin *skin = pc_skin_of(node, mesh);
    for (size_t place = 0; place < pc_node_place_count(node); place++) {
        pc_morphed_bounds morphed = pc_morph_bounds(node, mesh, place);
        pc_mat4 world = pc_node_place_to_world(node, place);
        if (skin) {
            pc_mat4 to_node = pc_skin_to_node(skin, node);
            world = instances ? pc_mat4_multiply(&world, &to_node) : pc_skin_to_world(skin);
            support_joints(s, skin, &mesh->motion, &morphed, &world);
        } else {
            support_mesh(s, mesh, &morphed, &world);
        }
    }
}

static bool reaches_further(const support *s, pc_bounds box) {
    for (int side = 0; side < SIDES; side++)
        if (box_reach(box, s->origin, s->outwards[side]) > s->reach[side]) return true;
    return false;
}

static void support_node(const pc_engine *engine, support *s, const pc_node_record *node) {
    if (node->deformation && !reaches_further(s, pc_node_box(node))) return;
    for (int side = 0; node->drawable && side < SIDES; side++)
        s->reach[side] = pc_max(box_reach(pc_node_box(node), s->origin, s->outwards[side]), s->reach[side]);
    for (uint32_t i = 0; i < node->part_count; i++) {
        const pc_mesh_record *mesh = pc_mesh_find(engine, node->parts[i].mesh, NULL);
        if (mesh && !pc_bounds_is_empty(mesh->bounds)) support_part(s, node, mesh);
    }
}

// `slope` holds the tangents of half the view's angles, across and up.
static support support_scene(const pc_engine *engine, const pc_scene_record *scene, const pc_eye *eye, pc_vec2 slope) {
    support s = {
        .origin = pc_bounds_center(pc_bvh_bounds(&scene->bvh)),
        .outwards = {[RIGHT] = pc_vec3_add_scaled(eye->right, eye->back, slope.x),
                     [LEFT] = pc_vec3_add_scaled(pc_vec3_scale(eye->right, -1), eye->back, slope.x),
                     [TOP] = pc_vec3_add_scaled(eye->up, eye->back, slope.y),
                     [BOTTOM] = pc_vec3_add_scaled(pc_vec3_scale(eye->up, -1), eye->back, slope.y),
                     [FRONT] = eye->back},
        .reach = {-INFINITY, -INFINITY, -INFINITY, -INFINITY, -INFINITY},
    };
    for (uint32_t leaf = 0; (leaf = pc_bvh_next(&scene->bvh, NULL, leaf));)
        support_node(engine, &s, pc_bvh_item(&scene->bvh, leaf));
    return s;
}

static pc_vec2 half_size(const support *s) {
    return (pc_vec2){(s->reach[RIGHT] + s->reach[LEFT]) / 2, (s->reach[TOP] + s->reach[BOTTOM]) / 2};
}

// The narrowest view that holds the scene from a distance. Where the picture has room to spare, equal gaps in metres
// are not equal in pixels, since near gaps look larger. A view that touches on all four sides has no gaps to share.
static pc_vec2 narrowest_slope(const pc_engine *engine, const pc_scene_record *scene, const pc_eye *eye, pc_vec2 wide,
                               float distance) {
    const int halvings = 7; // To within a hundredth of the picture.
    pc_vec2 narrow = {0, 0};
    for (int i = 0; i < halvings; i++) {
        pc_vec2 slope = {(narrow.x + wide.x) / 2, (narrow.y + wide.y) / 2};
        support s = support_scene(engine, scene, eye, slope);
        pc_vec2 half = half_size(&s);
        *(half.x <= slope.x * distance ? &wide.x : &narrow.x) = slope.x;
        *(half.y <= slope.y * distance ? &wide.y : &narrow.y) = slope.y;
    }
    return wide;
}

float pc_eye_frame(const pc_engine *engine, const pc_scene_record *scene, float margin, pc_eye *eye) {
    pc_bounds bounds = pc_bvh_bounds(&scene->bvh);
    if (pc_bounds_is_empty(bounds)) return 0;
    float size = pc_bounds_diagonal(bounds);
    if (!(size > 0)) size = 1;

    pc_mat4 lens = pc_eye_lens(eye);
    bool perspective = lens.m[11] != 0;
    float fill = 1 - margin;
    pc_vec2 slope = {perspective ? fill / fabsf(lens.m[0]) : 0, perspective ? fill / fabsf(lens.m[5]) : 0};
    support s = support_scene(engine, scene, eye, slope);

    const float clearance = 0.1f; // Of the scene's size, between the eye and the nearest surface.
    pc_vec2 half = half_size(&s);
    float distance = pc_max(s.reach[FRONT], 0) + clearance * size;
    if (perspective) {
        distance = pc_max(pc_max(half.x / slope.x, half.y / slope.y), distance);
        s = support_scene(engine, scene, eye, narrowest_slope(engine, scene, eye, slope, distance));
        half = half_size(&s);
    }
    if (eye->camera.projection == PC_PROJECTION_ORTHOGRAPHIC) {
        float height = 2 * pc_max(half.y, half.x / eye->aspect) / fill;
        eye->camera.height = height > 0 ? height : size;
    }
    pc_vec3 middle = pc_vec3_add_scaled(pc_vec3_add_scaled(s.origin, eye->right, s.reach[RIGHT] - half.x), eye->up,
                                        s.reach[TOP] - half.y);
    eye->position = pc_vec3_add_scaled(middle, eye->back, distance);
    return distance;
}
