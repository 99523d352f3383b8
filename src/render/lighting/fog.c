// The fog's uniforms. shaders/fog.glsl integrates it.
#include "render/lighting/lighting.h"

static void add_light(pc_vec4 *term, pc_vec3 light, float weight) {
    *term = (pc_vec4){term->x + light.x * weight, term->y + light.y * weight, term->z + light.z * weight, 0};
}

// A Fourier series costs less than a read of a cube, and serves meshes that have a probe's in its place. Its higher
// terms are damped by Lanczos's factor, or a sunset would ring round the horizon.
static void fit_horizon(pc_view_block *block, const pc_horizon *horizon, pc_rgb tint) {
    const size_t harmonics = PC_COUNT_OF(block->fog_colors) / 2;
    block->fog_color_count = PC_COUNT_OF(block->fog_colors);
    for (int i = 0; i < PC_HORIZON_SAMPLES; i++) {
        pc_vec3 light = pc_vec3_scale(horizon->light[i], horizon->scale / PC_HORIZON_SAMPLES);
        light = (pc_vec3){light.x * tint.r, light.y * tint.g, light.z * tint.b};
        float angle = 2 * PC_PI * (float)i / PC_HORIZON_SAMPLES - horizon->rotation;
        add_light(&block->fog_colors[0], light, 1);
        for (size_t k = 1; k <= harmonics; k++) {
            float phase = PC_PI * (float)k / (float)(harmonics + 1), weight = 2 * pc_sin(phase) / phase;
            add_light(&block->fog_colors[2 * k - 1], light, weight * pc_cos((float)k * angle));
            add_light(&block->fog_colors[2 * k], light, weight * pc_sin((float)k * angle));
        }
    }
}

// The haze of rain is drawn with the fog, so a view that has none gets one that hides nothing.
static pc_fog fog_for_rain(const pc_ambient *ambient, const pc_horizon *horizon) {
    const float endless = 1e20f;
    const pc_rgb above = ambient->above, below = ambient->below;
    const pc_rgb even = {(above.r + below.r) / 2, (above.g + below.g) / 2, (above.b + below.b) / 2};
    return (pc_fog){true, endless, .color = horizon ? (pc_rgb){1, 1, 1} : even, .takes_sky = horizon};
}

void pc_set_fog(pc_shot *shot, const pc_horizon *horizon) {
    const float ln_2 = 0.69314718f, ln_20 = 2.99573227f; // A twentieth is left at the distance of visibility.
    const pc_fog *fog = &shot->view.fog;
    pc_view_block *block = &shot->block;
    if (!fog->enabled && block->rain_extinction > 0) shot->view.fog = fog_for_rain(&shot->view.ambient, horizon);
    if (!fog->enabled) return;
    block->fog_exponent = ln_2 * pc_log2(ln_20 / fog->visibility) - fog->falloff * (shot->eye.position.y - fog->base);
    block->fog_falloff = fog->falloff;
    block->fog_start = fog->start;
    if (fog->takes_sky && horizon) {
        fit_horizon(block, horizon, fog->color);
    } else {
        block->fog_colors[0] = (pc_vec4){fog->color.r, fog->color.g, fog->color.b, 0};
    }
}

uint64_t pc_fog_features(const pc_shot *shot) { return pc_feature(PC_MESH_CONSTANT_HAS_FOG, shot->view.fog.enabled); }
