// What surrounds a shot: its environment, its sky and sun, and the background that shows them.
#include "frame/post.h"
#include "render/environment.h"
#include "render/lighting/lighting.h"

#include <string.h>

static pc_texture_binding cube_binding(pc_device_texture *cube) {
    return pc_clamped_binding(cube, PC_FILTER_LINEAR, PC_MIP_LINEAR);
}

static pc_vec2 turn_of(float rotation) { return (pc_vec2){pc_cos(rotation), pc_sin(rotation)}; }

static bool light_with(pc_shot *shot, pc_environment handle, float scale, float rotation, pc_error *err) {
    if (shot->view.environment_intensity == 0) return true;
    if (!handle.generation && !pc_studio(shot->engine, &handle, err)) return false;
    pc_environment_record *environment = pc_environment_find(shot->engine, handle, err);
    if (!environment || !pc_environment_restore(shot->engine, environment, err)) return false;
    shot->environment = cube_binding(environment->cube);
    shot->block.environment_turn = turn_of(rotation);
    shot->block.environment_scale = environment->scale * scale * shot->view.environment_intensity;
    shot->block.environment_levels = (float)(pc_device_describe_texture(environment->cube)->levels - 1);
    shot->lighting->horizon = &environment->horizon;
    return true;
}

// It belongs to no scene. Its version is its direction, which is all that kept shadows depend on.
static bool add_sun(pc_shot *shot, const pc_sky_light *sky, pc_error *err) {
    const float setting = PC_PI / 180; // It fades over this angle below the horizon.
    struct {
        pc_node_record node;
        pc_light_desc light;
    } *sun = pc_arena_allocate(&pc_shot_graph(shot)->arena, 1, sizeof *sun, err);
    if (!sun) return false;
    const float angles[2] = {shot->view.sky.sun_elevation, shot->view.sky.sun_azimuth};
    sun->light = pc_light_defaults();
    sun->light.kind = PC_LIGHT_DIRECTIONAL;
    sun->light.color = (pc_rgb){sky->sunlight.x, sky->sunlight.y, sky->sunlight.z};
    sun->light.intensity = pc_clamp(1 + angles[0] / setting, 0, 1);
    pc_transform transform = pc_transform_identity();
    transform.rotation = pc_quat_look(pc_vec3_scale(sky->to_sun, -1), pc_vec3_perpendicular(sky->to_sun));
    sun->node = (pc_node_record){
        .serial = UINT64_MAX, .world = pc_transform_matrix(transform), .shown = true, .light = &sun->light};
    memcpy(&sun->node.version, angles, sizeof angles);
    shot->lighting->sun = &sun->node;
    return true;
}

static void show_sky(pc_shot *shot, const pc_sky_light *sky) {
    // The real disc has 15,000 times its illuminance as radiance. That would flood the bloom, and hide its colour.
    const float disc_radiance = 30;
    const pc_environment_record *baked = pc_environment_find(shot->engine, sky->environment, NULL);
    shot->lighting->backdrop_cube = baked->cube;
    shot->lighting->backdrop = (pc_backdrop_block){.to_sun = sky->to_sun,
                                                   .sun_radius = shot->view.sky.color ? 0 : shot->view.sky.sun_size / 2,
                                                   .sun_radiance = pc_vec3_scale(sky->sunlight, disc_radiance),
                                                   .scale = baked->scale * sky->horizon.scale,
                                                   .turn = turn_of(sky->horizon.rotation)};
}

// The sun's disc is never in the cube, so its light counts once.
static bool use_sky(pc_shot *shot, pc_error *err) {
    const pc_view_desc *view = &shot->view;
    pc_lighting_state *state = pc_lighting_state_of(shot->engine, err);
    pc_sky_light sky;
    if (!state || !pc_sky_find(shot->engine, &state->skies, &view->sky, shot->is_still, &sky, err)) return false;
    show_sky(shot, &sky);
    pc_set_fog(shot, &sky.horizon);
    if (view->sky.sun_is_light && !view->sky.color && !add_sun(shot, &sky, err)) return false;
    return view->sky.is_environment ? light_with(shot, sky.environment, sky.horizon.scale, sky.horizon.rotation, err)
                                    : light_with(shot, view->environment, 1, view->environment_rotation, err);
}

static bool use_environment(pc_shot *shot, pc_error *err) {
    if (!light_with(shot, shot->view.environment, 1, shot->view.environment_rotation, err)) return false;
    pc_horizon horizon = shot->lighting->horizon ? *shot->lighting->horizon : (pc_horizon){0};
    horizon.scale = shot->block.environment_scale;
    horizon.rotation = shot->view.environment_rotation;
    pc_set_fog(shot, shot->lighting->horizon ? &horizon : NULL);
    return true;
}

bool pc_choose_environment(pc_shot *shot, pc_error *err) {
    const pc_view_desc *view = &shot->view;
    shot->lighting = pc_arena_allocate_zeroed(&pc_shot_graph(shot)->arena, 1, sizeof *shot->lighting, err);
    if (!shot->lighting) return false;
    shot->block.ambient_above = pc_vec3_of_rgb(view->ambient.above);
    shot->block.ambient_below = pc_vec3_of_rgb(view->ambient.below);
    if (!(view->sky.enabled ? use_sky(shot, err) : use_environment(shot, err))) return false;
    // A probe sees what it takes the place of. With the sun's disc, the sun would count twice.
    if (view->sky.enabled && !shot->is_probe) return true;
    shot->lighting->backdrop_cube = shot->environment.texture;
    shot->lighting->backdrop =
        (pc_backdrop_block){.scale = shot->block.environment_scale, .turn = shot->block.environment_turn};
    return true;
}

static void describe_sky(uint32_t state, pc_pipeline_desc *desc) {
    (void)state;
    desc->depth_compare = PC_COMPARE_LESS_EQUAL;
}

bool pc_sky_pipeline(const pc_shot *shot, pc_device_pipeline **out, pc_error *err) {
    pc_background background = shot->view.background;
    *out = NULL;
    if (background != PC_BACKGROUND_ENVIRONMENT && !(background == PC_BACKGROUND_BACKDROP && shot->view.sky.enabled))
        return true;
    uint64_t features = pc_feature(PC_SKY_CONSTANT_IS_LOW_RANGE, pc_post_is_low_range(shot->engine))
                        | pc_feature(PC_SKY_CONSTANT_HAS_SUN, shot->lighting->backdrop.sun_radius > 0)
                        | pc_fog_features(shot);
    *out = pc_pipelines_get(&shot->engine->frames->pipelines,
                            (pc_pipeline_key){&pc_sky_shader, features, 0, describe_sky}, err);
    return *out;
}

void pc_sky_draw(const pc_shot *shot, pc_device_pipeline *pipeline, const pc_draw *lit) {
    const pc_shot_lighting *lighting = shot->lighting;
    pc_draw sky = pc_fullscreen_draw(pipeline);
    sky.uniforms[PC_SKY_BLOCK_VIEW] = lit->uniforms[PC_MESH_BLOCK_VIEW];
    sky.uniforms[PC_SKY_BLOCK_BACKDROP] =
        pc_device_push_uniforms(shot->engine->device, &lighting->backdrop, sizeof lighting->backdrop);
    sky.textures[PC_SKY_SAMPLER_BACKDROP_CUBE] = cube_binding(lighting->backdrop_cube);
    pc_graph_draw(pc_shot_graph(shot), &sky, PC_TOPOLOGY_TRIANGLES);
}
