// The maps of a directional light. Each serves a ball round a slice of the view. A ball's size does not change as the
// camera turns or moves, and its map moves by whole texels, so a shadow keeps its texels.
#include "render/shadows/plan.h"

static const float FADE_SHARE = 0.15f; // Shadows fade out over this last share of their distance.
static const float SIZE_STEPS = 8;     // Of a texel's size, for pc_round_up_coarsely().

// At a depth along the view, the picture's corners are `base + slope * depth` from the axis.
typedef struct spread {
    float base, slope;
} spread;

typedef struct slices {
    float depths[PC_MAX_CASCADES + 1];
    uint32_t count;
    float fade_end; // Or INFINITY.
} slices;

// The scene and the light, along the light's axes.
typedef struct light_space {
    pc_vec3 axes[3];
    double middle[3];
    float half[3];
} light_space;

static float corner_distance(const pc_mat4 *projection, float depth) {
    const float *m = projection->m;
    float furthest = 0;
    for (int corner = 0; corner < 4; corner++) {
        float x = corner & 1 ? 1 : -1, y = corner & 2 ? 1 : -1, w = m[15] - m[11] * depth;
        float a = m[0] - x * m[3], b = m[4] - x * m[7], e = x * w + m[8] * depth - m[12];
        float c = m[1] - y * m[3], d = m[5] - y * m[7], f = y * w + m[9] * depth - m[13];
        pc_vec3 solution = {e * d - b * f, a * f - e * c, 0}; // By Cramer's rule.
        furthest = pc_max(pc_vec3_length(solution) / fabsf(a * d - b * c), furthest);
    }
    return furthest;
}

static spread spread_of(const pc_eye *eye) {
    const pc_mat4 projection = pc_eye_lens(eye);
    float base = corner_distance(&projection, 0);
    return (spread){base, pc_max(corner_distance(&projection, 1) - base, 0)};
}

// The slices end on the rungs of a fixed ladder, so the scene decides only which of the rungs are used.
static slices slice_perspective(const pc_shot *shot, spread lens) {
    const float usual_distance = 100, gaps_seen = 8; // From afar, shadows reach this many times the gap to the scene.
    const pc_shadow_settings *settings = &shot->view.shadows;
    pc_bounds scene = shot->shadows->scene_bounds;
    float gap = pc_distance_to_bounds(shot->eye.position, scene), ratio = settings->cascade_ratio;
    float whole = (gap + pc_bounds_diagonal(scene)) / (1 - FADE_SHARE);
    float end = settings->distance > 0 ? settings->distance : usual_distance;
    while (settings->distance == 0 && end < gaps_seen * gap) end *= ratio;
    slices out = {.fade_end = end};
    while (whole > 0 && end / ratio > whole) end /= ratio;

    float nearest = gap / sqrtf(1 + lens.slope * lens.slope), start = end;
    for (; out.count < settings->cascades && start > nearest; out.count++) start /= ratio;
    for (uint32_t i = out.count; i > 0; i--) {
        out.depths[i] = end;
        end /= ratio;
    }
    if (out.count < settings->cascades) out.depths[0] = start;
    return out;
}

// A parallel view needs the same texels at every depth, so it gets even slices of where it passes through the scene.
static slices slice_parallel(const pc_shot *shot, spread lens) {
    const pc_shadow_settings *settings = &shot->view.shadows;
    pc_bounds scene = shot->shadows->scene_bounds;
    pc_vec3 low = pc_vec3_subtract(scene.min, shot->eye.position), back = shot->eye.back;
    pc_vec3 high = pc_vec3_subtract(scene.max, shot->eye.position);
    const float slabs[3][3] = {{low.x, high.x, -back.x}, {low.y, high.y, -back.y}, {low.z, high.z, -back.z}};
    slices out = {.fade_end = settings->distance > 0 ? settings->distance : INFINITY};
    float near = -INFINITY, far = out.fade_end;
    for (int i = 0; i < 3; i++) {
        float step = slabs[i][2], margin = lens.base * sqrtf(pc_max(1 - step * step, 0));
        if (step == 0) continue;
        float a = (slabs[i][0] - margin) / step, b = (slabs[i][1] + margin) / step;
        near = pc_max(near, pc_min(a, b));
        far = pc_min(far, pc_max(a, b));
    }
    if (!(far >= near)) return out;
    out.count = (uint32_t)pc_clamp(ceilf((far - near) / (2 * lens.base)), 1, (float)settings->cascades);
    for (uint32_t i = 0; i <= out.count; i++) out.depths[i] = pc_mix(near, far, (float)i / (float)out.count);
    return out;
}

// Gives the radius of the least ball on the axis that holds a slice, and the depth of its centre.
static float ball_around(spread lens, float near, float far, float *centre) {
    float near_half = lens.base + lens.slope * near, far_half = lens.base + lens.slope * far;
    *centre = pc_min((near + far + lens.slope * (near_half + far_half)) / 2, far);
    return sqrtf((far - *centre) * (far - *centre) + far_half * far_half);
}

// In doubles, since a texel may be a millimetre and the camera kilometres from the origin.
static double along(pc_vec3 axis, pc_vec3 p) {
    return (double)axis.x * p.x + (double)axis.y * p.y + (double)axis.z * p.z;
}

static double snap(double value, double step) { return floor(value / step + 0.5) * step; }

static light_space light_space_of(const pc_vec3 axes[3], pc_bounds scene) {
    light_space space = {.axes = {axes[0], axes[1], axes[2]}};
    pc_vec3 half = pc_vec3_scale(pc_vec3_subtract(scene.max, scene.min), 0.5f);
    for (int i = 0; i < 3; i++) {
        pc_vec3 axis = space.axes[i];
        space.middle[i] = along(axis, pc_bounds_center(scene));
        space.half[i] = pc_vec3_dot((pc_vec3){fabsf(axis.x), fabsf(axis.y), fabsf(axis.z)}, half);
    }
    return space;
}

// The depth of all the scene, so that casters behind the camera count, with room for snapping and for biases.
static float half_depth_of(const light_space *space) {
    const float flattest = 0.25f;
    return 2 * pc_round_up_coarsely(pc_max(space->half[2], flattest * pc_max(space->half[0], space->half[1])), 0.5f);
}

// Adds a map that holds all within `half` of (x, y). It moves in strides of many texels, and is kept in between.
static void add_map(const pc_shot *shot, const pc_cascade_request *request, const light_space *space,
                    const double place[2], float half, pc_cascade_struct *out) {
    enum { STRIDES_ACROSS = 16, MARGIN = PC_SHADOW_BORDER + 2 };
    const double rounding = 0x1p-22; // Of depth, in the map and in the look-up.
    pc_shot_shadows *shadows = shot->shadows;
    int32_t side = (int32_t)request->side, stride = side / STRIDES_ACROSS & -2; // Even, for the dither.
    float texel =
        pc_round_up_coarsely(pc_max(2 * half / (float)(side - stride - 2 * MARGIN), request->least_texel), SIZE_STEPS);
    float half_side = texel * (float)side / 2, half_depth = half_depth_of(space);
    const double centre[3] = {snap(place[0], (double)texel * stride), snap(place[1], (double)texel * stride),
                              snap(space->middle[2], half_depth / 2)};
    pc_shadow_face face = {
        .rect = {0, 0, side, side}, .range = INFINITY, .sides = request->sides, .is_shelter = request->is_shelter};
    for (int i = 0; i < 3; i++) {
        face.axes[i] = space->axes[i];
        face.origin = pc_vec3_add_scaled(face.origin, space->axes[i], (float)centre[i]);
    }
    double origin[3], eye[3];
    for (int i = 0; i < 3; i++) {
        origin[i] = along(space->axes[i], face.origin) - centre[i];
        eye[i] = along(space->axes[i], shot->eye.position) - centre[i];
    }
    face.projection = (pc_mat4){{[0] = 1 / half_side,
                                 [5] = 1 / half_side,
                                 [10] = -1 / half_depth,
                                 [12] = (float)origin[0] / half_side,
                                 [13] = (float)-origin[1] / half_side,
                                 [14] = (float)origin[2] / half_depth,
                                 [15] = 1}};
    out->origin = (pc_vec3){(float)(eye[0] / texel + side / 2.0), (float)(eye[1] / texel + side / 2.0),
                            (float)(eye[2] / (2 * half_depth) + 0.5 - rounding)};
    out->texels_per_metre = 1 / texel;
    out->layer = (float)shadows->map_count;
    pc_shadow_map *map =
        pc_start_shadow_map(shot, request->owner, pc_hash_word(shadows->viewer, shadows->cascade_count));
    map->faces[map->face_count++] = face;
}

static pc_vec4 fade_plane(const pc_eye *eye, float end) {
    pc_vec3 normal = pc_vec3_scale(eye->back, 1 / (FADE_SHARE * end));
    return pc_vec4_of_vec3(normal, 1 / FADE_SHARE);
}

// The nearest slices join, until there are few enough.
static slices at_most(slices cut, uint32_t count) {
    if (cut.count <= count) return cut;
    for (uint32_t i = 1; i <= count; i++) cut.depths[i] = cut.depths[i + cut.count - count];
    cut.count = count;
    return cut;
}

void pc_fit_cascades(const pc_shot *shot, const pc_cascade_request *request, pc_shadow_struct *out) {
    pc_shot_shadows *shadows = shot->shadows;
    const spread lens = spread_of(&shot->eye);
    const slices cut =
        at_most(lens.slope > 0 ? slice_perspective(shot, lens) : slice_parallel(shot, lens), request->most_count);
    const light_space space = light_space_of(request->axes, shadows->scene_bounds);
    float scene_half = pc_max(space.half[0], space.half[1]);
    shadows->block.fade = fade_plane(&shot->eye, cut.fade_end);
    out->kind = PC_SHADOW_CASCADES;
    out->depth_scale = 1 / (2 * half_depth_of(&space));
    out->first_cascade = (int32_t)shadows->cascade_count;
    bool holds_scene = false;
    for (uint32_t i = 0; i < cut.count && !holds_scene; i++) {
        float depth, radius = ball_around(lens, cut.depths[i], cut.depths[i + 1], &depth) / sqrtf(1 - PC_CASCADE_SEAM);
        pc_cascade_struct *cascade = &shadows->block.cascades[shadows->cascade_count++];
        holds_scene = scene_half <= radius;
        if (holds_scene) {
            add_map(shot, request, &space, space.middle, scene_half, cascade);
            continue;
        }
        cascade->centre = pc_vec3_scale(shot->eye.back, -depth);
        cascade->inverse_radius_squared = 1 / (radius * radius);
        pc_vec3 centre = pc_vec3_add(shot->eye.position, cascade->centre);
        add_map(shot, request, &space, (double[]){along(space.axes[0], centre), along(space.axes[1], centre)}, radius,
                cascade);
    }
    out->end_of_cascades = (int32_t)shadows->cascade_count;
}

void pc_add_cascades(const pc_shot *shot, const pc_node_record *sun, pc_shadow_struct *out) {
    pc_cascade_request request = {sun->serial, .sides = sun->light->shadow.faces, .side = shot->shadows->cascade_size,
                                  .most_count = PC_MAX_CASCADES};
    pc_light_axes(sun, request.axes);
    pc_fit_cascades(shot, &request, out);
}
