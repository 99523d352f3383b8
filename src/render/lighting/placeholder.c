#include "frame/post.h"
#include "render/environment.h"
#include "render/settings.h"
#include "render/shot.h"
#include "sky_shader.h"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#define PC_FIELD_OWNER pc_fog
static const pc_field rows[] = {PC_FLAG_ROW(enabled, "On or off.")};
const pc_field_table pc_ambient_fields = {"ambient", rows, 0}, pc_sky_fields = PC_TABLE("sky", rows),
                     pc_fog_fields = PC_TABLE("fog", rows);
void pc_lighting_defaults(pc_view_desc *view) { view->anisotropy = 1; }
bool pc_lighting_upload(const pc_shot *shot, pc_error *err) { return true; }
void pc_lighting_release(pc_engine *engine) {}

bool pc_choose_environment(pc_shot *shot, pc_error *err) {
    pc_view_desc *view = &shot->view;
    if (view->environment_intensity == 0) return true;
    if (!view->environment.generation && !pc_studio(shot->engine, &view->environment, err)) return false;
    const pc_environment_record *environment = pc_environment_find(shot->engine, view->environment, err);
    if (!environment) return false;
    shot->environment = (pc_texture_binding){.texture = environment->cube,
                                             .sampling = pc_sampling_clamped(PC_FILTER_LINEAR, PC_MIP_LINEAR)};
    shot->block.environment_turn = (pc_vec2){pc_cos(view->environment_rotation), pc_sin(view->environment_rotation)};
    shot->block.environment_scale = environment->scale * view->environment_intensity;
    shot->block.environment_levels = (float)(pc_device_describe_texture(environment->cube)->levels - 1);
    return true;
}

static void describe_sky(uint32_t state, pc_pipeline_desc *desc) { desc->depth_compare = PC_COMPARE_LESS_EQUAL; }

bool pc_sky_pipeline(const pc_shot *shot, pc_device_pipeline **out, pc_error *err) {
    *out = NULL;
    if (shot->view.background != PC_BACKGROUND_ENVIRONMENT) return true;
    uint64_t features = pc_feature(PC_SKY_CONSTANT_IS_LOW_RANGE, pc_post_is_low_range(shot->engine));
    *out = pc_pipelines_get(&shot->engine->frames->pipelines,
                            (pc_pipeline_key){&pc_sky_shader, features, 0, describe_sky}, err);
    return *out;
}

void pc_sky_draw(const pc_shot *shot, pc_device_pipeline *pipeline, const pc_draw *lit) {
    pc_draw sky = pc_fullscreen_draw(pipeline);
    sky.uniforms[PC_SKY_BLOCK_VIEW] = lit->uniforms[PC_MESH_BLOCK_VIEW];
    sky.textures[PC_SKY_SAMPLER_ENVIRONMENT] = shot->environment;
    pc_graph_draw(pc_shot_graph(shot), &sky, PC_TRIANGLES);
}
