// The uniforms of shaders/air/light.glsl. What is in the air has no cluster, so it tries the brightest lights.
#include "render/air/air.h"

#include "render/lighting/lighting.h"
#include "weather/rain.h"

#include "air_streak_shader.h"

uint64_t pc_air_features(const pc_shot *shot) {
    const uint64_t kinds =
        pc_feature(PC_MESH_CONSTANT_HAS_SUN_SHADOWS, true) | pc_feature(PC_MESH_CONSTANT_HAS_LAMP_SHADOWS, true);
    return pc_feature(PC_MESH_CONSTANT_IS_LOW_RANGE, pc_post_is_low_range(shot->engine))
           | (pc_shadow_features(shot) & kinds);
}

void pc_air_bind(const pc_shot *shot, bool has_suns, pc_draw *draw) {
    pc_device *device = shot->engine->device;
    pc_air_block air = {
        .scale = pc_rain_scale(shot), .asymmetry = PC_RAIN_ASYMMETRY, .rows = pc_shot_whole_size(shot).y};
    pc_mat4_invert(&shot->block.to_clip, &air.from_clip);
    pc_lights_block lights = {0};
    for (uint32_t i = 0; i < shot->light_count && air.light_count < (int32_t)PC_COUNT_OF(lights.list); i++)
        if (has_suns || shot->lights[i].node->light->kind != PC_LIGHT_DIRECTIONAL)
            lights.list[air.light_count++] = pc_finite_light(shot, i);
    draw->uniforms[PC_MESH_BLOCK_VIEW] = pc_device_push_uniforms(device, &shot->block, sizeof shot->block);
    draw->uniforms[PC_MESH_BLOCK_LIGHTS] = pc_device_push_uniforms(device, &lights, sizeof lights);
    draw->uniforms[PC_AIR_STREAK_BLOCK_AIR] = pc_device_push_uniforms(device, &air, sizeof air);
    pc_shadows_bind(shot, draw);
    draw->textures[PC_MESH_SAMPLER_SHADOW_MAPS].is_tent = false;
}
