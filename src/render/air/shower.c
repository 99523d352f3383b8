// The rain about a shot's eye: which parts of the view hold how many drops, and of what sizes.
//
// Drops spread evenly through the view would nearly all be far and unseen. So there are several layers, each reaching
// twice as far as the last with cells twice as large.
#include "render/air/air.h"

#include "scene/camera.h"
#include "weather/rain.h"

enum { CELLS_DEEP = 4 }; // In a layer, with a usual lens.

// A projection in metres of rain.
typedef struct lens {
    float zoom[2], slide[2], offset[2]; // Clip x is zoom * x - slide * depth + offset, and so is y.
    float w, w_per_depth;
} lens;

static lens lens_of(const pc_eye *eye, float scale) {
    const pc_mat4 projection = pc_eye_lens(eye);
    const float *m = projection.m;
    return (lens){{m[0], m[5]}, {m[8], m[9]}, {m[12] / scale, m[13] / scale}, m[15] / scale, -m[11]};
}

static pc_vec3 from_eye(const pc_eye *eye, float x, float y, float depth) {
    return pc_vec3_subtract(pc_vec3_add(pc_vec3_scale(eye->right, x), pc_vec3_scale(eye->up, y)),
                            pc_vec3_scale(eye->back, depth));
}

static pc_vec4 side_of(const pc_eye *eye, const lens *l, int axis, float sign) {
    const float across = sign * l->zoom[axis];
    const pc_vec3 n = from_eye(eye, axis ? 0 : across, axis ? across : 0, l->w_per_depth - sign * l->slide[axis]);
    const float inverse = 1 / pc_vec3_length(n);
    return (pc_vec4){n.x * inverse, n.y * inverse, n.z * inverse, (l->w + sign * l->offset[axis]) * inverse};
}

// Widens a layer's box to hold the picture at a depth, and gives the area of that. Both are kept within bounds, so
// that no lens makes the cells too many or too full.
static float take_in_picture(const pc_eye *eye, const lens *l, float depth, pc_shower_layer *layer) {
    const float narrowest = 0.25f, widest = 12; // Half of it, in cells.
    float middle[2], half[2];
    for (int i = 0; i < 2; i++) {
        const float most = widest * layer->cell;
        middle[i] = pc_clamp((l->slide[i] * depth - l->offset[i]) / l->zoom[i], -most, most);
        half[i] = pc_clamp(fabsf((l->w + l->w_per_depth * depth) / l->zoom[i]), narrowest * layer->cell, most);
    }
    for (int corner = 0; corner < 4; corner++)
        layer->box = pc_bounds_with(layer->box, from_eye(eye, middle[0] + (corner & 1 ? half[0] : -half[0]),
                                                         middle[1] + (corner & 2 ? half[1] : -half[1]), depth));
    return 4 * half[0] * half[1];
}

static void add_layer(pc_shower *shower, const lens *l, pc_shower_layer layer) {
    const pc_eye *eye = &shower->shot->eye;
    layer.box = pc_bounds_empty();
    float areas = take_in_picture(eye, l, layer.near, &layer);
    areas += 4 * take_in_picture(eye, l, (layer.near + layer.far) / 2, &layer);
    areas += take_in_picture(eye, l, layer.far, &layer);
    layer.volume = areas * (layer.far - layer.near) / 6; // By Simpson's rule.
    if (layer.volume > 0 && isfinite(layer.volume)) shower->layers[shower->layer_count++] = layer;
}

// Far streaks are short, so it takes more of them to fill the picture. A long lens sees further.
static void add_perspective_layers(pc_shower *shower, const lens *l, float count) {
    static const float shares[PC_MAX_SHOWER_LAYERS] = {0.04f, 0.11f, 0.22f, 0.33f, 0.3f};
    const float usual_zoom = 2.4f, longest = 4, finest_cell = 0.5f;
    const float cells_deep = CELLS_DEEP * pc_clamp(fabsf(l->zoom[1] / l->w_per_depth) / usual_zoom, 1, longest);
    for (int i = 0; i < PC_MAX_SHOWER_LAYERS; i++) {
        const float cell = ldexpf(finest_cell, i);
        add_layer(shower, l, (pc_shower_layer){cell, 0, cell * cells_deep, .count = count * shares[i]});
    }
}

// All of a parallel view is equally near, so it has one layer, about what it shows.
static void add_parallel_layer(pc_shower *shower, const lens *l, float count) {
    const float deepest = 2; // Each way, over the picture's larger side.
    const pc_depth_range content = shower->shot->draws.depth;
    const float side = 2 * fabsf(l->w) / pc_min(fabsf(l->zoom[0]), fabsf(l->zoom[1]));
    const float near = content.far > 0 ? content.near / shower->scale : 0, far = content.far / shower->scale;
    const float middle = (near + far) / 2, half = pc_min((far - near + side) / 2, deepest * side);
    const float cell = pc_exp2(rintf(pc_log2(side / CELLS_DEEP)));
    add_layer(shower, l, (pc_shower_layer){cell, pc_max(middle - half, 0), middle + half, .count = count});
}

// Sizes are drawn by their share of the light that the rain turns, as most drops are too small to see.
static void fill_classes(pc_shower *shower) {
    const float smallest = 0.00075f, ratio = 1.4f;
    const pc_drop_sizes sizes = pc_rain_sizes(shower->shot->scene->weather.rain);
    float diameter = smallest, below = 0;
    for (int i = 0; i < PC_DROP_CLASSES; i++, diameter *= ratio) {
        const float up_to = i + 1 < PC_DROP_CLASSES ? pc_rain_area_below(sizes, diameter * sqrtf(ratio)) : 1;
        shower->classes[i] = (pc_drop_class){diameter, pc_rain_fall_speed(diameter), up_to - below};
        below = up_to;
    }
}

pc_shower pc_shower_of(const pc_shot *shot) {
    const double furthest = 1e12; // In metres or seconds.
    const float smallest_view = 1e-4f;
    const pc_weather *weather = &shot->scene->weather;
    const pc_vec3 eye = shot->eye.position;
    const double scale = pc_rain_scale(shot);
    pc_shower shower = {shot, (float)scale, .eye = {eye.x / scale, eye.y / scale, eye.z / scale}};
    if (!(fabs(shower.eye[0]) + fabs(shower.eye[1]) + fabs(shower.eye[2]) + fabs(shot->view.time) < furthest))
        return shower;
    shower.wind = pc_wind_field_at(weather, PC_SCENE_SEED, shot->view.time, shower.eye[0], shower.eye[2]);
    fill_classes(&shower);
    const lens l = lens_of(&shot->eye, shower.scale);
    for (int i = 0; i < 4; i++) shower.sides[i] = side_of(&shot->eye, &l, i / 2, i % 2 ? 1 : -1);
    const float count = (float)pc_rain_drop_count(weather);
    if (l.w_per_depth != 0)
        add_perspective_layers(&shower, &l, count);
    else if (fabsf(l.w / l.zoom[1]) > smallest_view)
        add_parallel_layer(&shower, &l, count);
    return shower;
}

pc_air_streak pc_streak_of(const pc_shower *shower, const pc_shower_layer *layer, const pc_drop *drop, float share) {
    return (pc_air_streak){.head = pc_vec3_scale(drop->position, shower->scale),
                           .reach = layer->far * shower->scale,
                           .path = pc_vec3_scale(drop->velocity, -shower->shot->view.shutter * shower->scale),
                           .opacity = pc_streak_strength(drop) * share,
                           .width = pc_streak_width(drop)};
}
