// The built-in environment: a photographer's studio, set up for the default camera, which stands to the front right.
#include "render/environment.h"

#include "base/easing.h"
#include "render/renderer.h"

typedef struct soft_box {
    pc_vec3 toward; // From the subject.
    pc_vec2 size;   // Half its width and height, a unit away.
    pc_vec3 radiance;
} soft_box;

static const soft_box boxes[] = {
    {{-0.42f, 0.56f, 0.72f}, {0.42f, 0.32f}, {7.4f, 7.0f, 6.4f}}, // The key: warm, high and to the left.
    {{0.95f, 0.10f, 0.22f}, {0.20f, 0.45f}, {1.2f, 1.4f, 1.7f}},  // The fill: cool, low and to the right.
    {{0.25f, 0.42f, -0.88f}, {0.11f, 0.55f}, {6.0f, 6.4f, 7.0f}}, // Strips behind, which draw the outline.
    {{-0.90f, 0.20f, -0.40f}, {0.10f, 0.50f}, {5.0f, 5.0f, 5.0f}},
    {{0.10f, 1.00f, -0.15f}, {0.45f, 0.20f}, {1.8f, 1.8f, 1.8f}},   // Overhead.
    {{-0.05f, -0.72f, 0.70f}, {0.70f, 0.22f}, {0.6f, 0.56f, 0.5f}}, // A white card on the floor.
};

typedef struct box_axes {
    pc_vec3 forward, right, up; // The last two are divided by the box's size.
} box_axes;

// A dim floor, a wall that is brightest just above the horizon, and a darker ceiling. Polished metal needs that
// horizon to show its shape.
static pc_vec3 room(float height) {
    const pc_vec3 floor_tint = {1.04f, 1, 0.95f}, wall_tint = {0.96f, 1, 1.06f};
    float floor = pc_mix(0.2f, 0.07f, pc_smoothstep(-0.8f, 0, height));
    float wall = pc_mix(0.42f, 0.12f, pc_smoothstep(0, 0.8f, height));
    float above = pc_smoothstep(-0.06f, 0.06f, height);
    return pc_vec3_add(pc_vec3_scale(floor_tint, floor * (1 - above)), pc_vec3_scale(wall_tint, wall * above));
}

// The edges fade, and the middle is a little brighter, as with a lamp behind cloth.
static float box_share(const box_axes *axes, pc_vec3 direction) {
    const float inner_edge = 0.8f, outer_edge = 1.1f, dimming = 0.2f;
    float ahead = pc_vec3_dot(direction, axes->forward);
    float x = fabsf(pc_vec3_dot(direction, axes->right)), y = fabsf(pc_vec3_dot(direction, axes->up));
    if (pc_max(x, y) >= outer_edge * ahead) return 0;
    x /= ahead;
    y /= ahead;
    return pc_smoothstep(outer_edge, inner_edge, x) * pc_smoothstep(outer_edge, inner_edge, y)
           * (1 - dimming * (x * x + y * y));
}

static pc_vec3 studio_radiance(const void *user, pc_vec3 direction) {
    const box_axes *axes = user;
    pc_vec3 light = room(direction.y / pc_vec3_length(direction));
    for (size_t i = 0; i < PC_COUNT_OF(boxes); i++)
        light = pc_vec3_add_scaled(light, boxes[i].radiance, box_share(&axes[i], direction));
    return light;
}

static box_axes axes_of(const soft_box *box) {
    const pc_vec3 up = {0, 1, 0};
    pc_vec3 forward = pc_vec3_normalize_or(box->toward, up),
            right = pc_vec3_normalize_or(pc_vec3_cross(up, forward), up);
    return (box_axes){forward, pc_vec3_scale(right, 1 / box->size.x),
                      pc_vec3_scale(pc_vec3_cross(forward, right), 1 / box->size.y)};
}

bool pc_studio(pc_engine *engine, pc_environment *out, pc_error *err) {
    pc_environment *studio = &engine->renderer->studio;
    if (!pc_environment_find(engine, *studio, NULL)) {
        box_axes axes[PC_COUNT_OF(boxes)];
        for (size_t i = 0; i < PC_COUNT_OF(boxes); i++) axes[i] = axes_of(&boxes[i]);
        const pc_light_source source = {.radiance = studio_radiance, .user = axes, .detail = 2 * PC_SMOOTHEST_SIDE};
        if (!pc_environment_bake(engine, &source, studio, err)) return false;
    }
    *out = *studio;
    return true;
}
