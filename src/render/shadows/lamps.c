// The maps of point and spot lights. They depend on no camera, so all views of a scene share them.
#include "render/shadows/plan.h"

static pc_depth_range depth_range_of(const pc_shot *shot, const pc_node_record *lamp) {
    const float near_share = 1.0f / 1024, furthest_near = 1.0f / 16; // So a lamp in a landscape still has a housing.
    pc_vec3 position = pc_mat4_column(&lamp->world, 3);
    float reach = 0;
    for (int i = 0; i < 8; i++) {
        pc_vec3 corner = pc_bounds_corner(shot->shadows->scene_bounds, i);
        reach = pc_max(pc_vec3_distance(corner, position), reach);
    }
    float far = pc_round_up_coarsely(pc_min(lamp->light->range, reach), 1.0f / 2);
    return (pc_depth_range){pc_min(far * near_share, furthest_near), far};
}

// SwiftShader, which browsers fall back on, gives wrong depths to a triangle with a corner at w = 0, and scenes often
// have a vertex exactly in line with a lamp. So there the map is drawn from a hair aside, far less than a texel.
static pc_vec3 origin_of(const pc_node_record *lamp, pc_depth_range depth) {
    pc_vec3 origin = pc_mat4_column(&lamp->world, 3);
#ifdef __EMSCRIPTEN__
    const float hair = depth.near / 64;
    origin = pc_vec3_add(origin, (pc_vec3){hair, hair, hair});
#else
    (void)depth;
#endif
    return origin;
}

// As turn_to_face() in shadows.glsl has them.
static void add_cube_faces(pc_shadow_map *map, pc_shadow_face face) {
    static const pc_vec3 world[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int i = 0; i < PC_CUBE_FACES; i++) {
        int column = i % 3, row = i / 3;
        float side = row ? -1 : 1;
        face.axes[0] = pc_vec3_scale(world[(column + 1) % 3], side);
        face.axes[1] = world[(column + 2) % 3];
        face.axes[2] = pc_vec3_scale(world[column], side);
        face.rect.x = column * face.rect.width;
        face.rect.y = row * face.rect.height;
        map->faces[map->face_count++] = face;
    }
}

void pc_add_lamp_map(const pc_shot *shot, const pc_node_record *lamp, pc_shadow_struct *out) {
    const float widest_cone = 1.1f; // Radians. Beyond this, a cube has the finer texels.
    const float narrowest_cone = 0.01f;
    const float rounding = 0x1p-22f; // Of depth, in the map and in the look-up.
    const pc_light_desc *light = lamp->light;
    bool is_cone = light->kind == PC_LIGHT_SPOT && light->outer_angle <= widest_cone;
    int32_t side = (int32_t)shot->shadows->face_size * (is_cone ? 2 : 1);
    float middle = (float)side / 2;
    // A cone has no neighbouring face, so it also needs room for the usual normal offsets.
    float zoom = is_cone ? (middle - 2 * PC_SHADOW_BORDER) / pc_tan(pc_max(light->outer_angle, narrowest_cone))
                         : middle - PC_SHADOW_BORDER;
    pc_depth_range depth = depth_range_of(shot, lamp);
    float offset = depth.far / (depth.far - depth.near), scale = offset * depth.near;
    pc_shadow_face face = {
        .origin = origin_of(lamp, depth),
        .projection = {{[0] = zoom / middle, [5] = zoom / middle, [10] = 1 - 2 * offset, [11] = -1, [14] = -2 * scale}},
        .rect = {0, 0, side, side},
        .range = light->range,
        .sides = light->shadow.faces,
    };
    out->layer = (float)shot->shadows->map_count;
    pc_shadow_map *map = pc_start_shadow_map(shot, lamp->serial, 0);
    if (is_cone) {
        pc_light_axes(lamp, face.axes);
        map->faces[map->face_count++] = face;
    } else {
        add_cube_faces(map, face);
    }
    out->kind = is_cone ? PC_SHADOW_CONE : PC_SHADOW_CUBE;
    out->position = pc_vec3_subtract(face.origin, shot->eye.position);
    out->middle = middle;
    out->zoom = zoom;
    out->texel_slope = 1 / zoom;
    out->depth_offset = offset - rounding;
    out->depth_scale = scale;
}
