// Opaque, sky and blended draws share one device pass, so that depth never has to leave a tile.
#include "render/scene_pass.h"

#include "frame/post.h"
#include "render/environment.h"
#include "render/lights.h"
#include "render/placing.h"
#include "render/renderer.h"
#include "render/shading.h"

#include "sky_shader.h"

// All that is worked out before the device's pass begins.
typedef struct plan {
    pc_eye eye;
    pc_view_block view;
    pc_lights_block lights;
    pc_texture_binding environment;
    pc_device_pipeline *sky;
} plan;

static pc_vec3 xyz(pc_vec4 v) { return (pc_vec3){v.x, v.y, v.z}; }

// Both come from the inverse of the projection, so that a user's own matrix needs no case of its own.
static void set_eye_and_rays(pc_view_block *view) {
    pc_mat4 from_clip;
    pc_mat4_invert(&view->to_clip, &from_clip);
    // The centre of projection is the point with x, y and w all 0 in clip space.
    pc_vec4 eye = pc_mat4_apply(&from_clip, (pc_vec4){0, 0, -1, 0});
    float scale = 1 / sqrtf(pc_vec3_dot(xyz(eye), xyz(eye)) + eye.w * eye.w);
    view->eye = eye = (pc_vec4){eye.x * scale, eye.y * scale, eye.z * scale, eye.w * scale};
    // The way from there to a point of the near plane is linear in that point's x and y.
    const pc_vec4 near_plane[3] = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, -1, 1}};
    for (int i = 0; i < 3; i++) {
        pc_vec4 point = pc_mat4_apply(&from_clip, near_plane[i]);
        pc_vec3 ray = pc_vec3_subtract(pc_vec3_scale(xyz(point), eye.w), pc_vec3_scale(xyz(eye), point.w));
        view->rays[i] = (pc_vec4){ray.x, ray.y, ray.z, 0};
    }
}

static bool plan_environment(const pc_scene_pass *pass, plan *p, pc_error *err) {
    const pc_view_desc *view = &pass->view;
    if (view->environment_intensity == 0) return true;
    const pc_environment_record *environment = pc_environment_find(pass->engine, view->environment, err);
    if (!environment) return false;
    p->environment.texture = environment->cube;
    p->environment.sampling = pc_sampling_clamped(PC_FILTER_LINEAR, PC_MIP_LINEAR);
    p->view.environment_turn = (pc_vec2){pc_cos(view->environment_rotation), pc_sin(view->environment_rotation)};
    p->view.environment_scale = environment->scale * view->environment_intensity;
    p->view.environment_levels = (float)(pc_device_describe_texture(environment->cube)->levels - 1);
    return true;
}

static void describe_sky(uint32_t state, pc_pipeline_desc *desc) {
    (void)state;
    desc->depth_compare = PC_COMPARE_LESS_EQUAL;
}

static bool make_pipelines(const pc_scene_pass *pass, plan *p, pc_error *err) {
    pc_pipelines *pipelines = &pass->engine->frames->pipelines;
    const pc_draw_list *list = &pass->engine->renderer->draws;
    const pc_draw_item *previous = NULL;
    for (size_t i = 0; i < list->items.count; i++) {
        pc_draw_item *item = pc_draw_list_at(list, i);
        bool same = previous && pc_pipeline_keys_equal(previous->key, item->key);
        item->pipeline = same ? previous->pipeline : pc_pipelines_get(pipelines, item->key, err);
        if (!item->pipeline) return false;
        previous = item;
    }
    if (pass->view.background != PC_BACKGROUND_ENVIRONMENT) return true;
    uint64_t features = pc_feature(PC_SKY_CONSTANT_IS_LOW_RANGE, pc_post_is_low_range(pass->engine));
    p->sky = pc_pipelines_get(pipelines, (pc_pipeline_key){&pc_sky_shader, features, 0, describe_sky}, err);
    return p->sky;
}

static bool make_plan(const pc_scene_pass *pass, pc_target_shape shape, plan *p, pc_error *err) {
    pc_engine *engine = pass->engine;
    pc_scene_record *scene = pc_scene_find(engine, pass->scene, err);
    float width = (float)shape.width, height = (float)shape.height;
    if (!scene || !pc_scene_update(engine, scene, err)
        || !pc_eye_from_view(engine, scene, &pass->view, width / height, &p->eye, err))
        return false;
    p->eye.shift = (pc_vec2){2 * pass->jitter.x / width, 2 * pass->jitter.y / height};
    if (!plan_environment(pass, p, err)
        || !pc_gather_lights(engine, scene, &p->eye, &p->lights, &p->view.light_count, err))
        return false;

    uint64_t features = pc_feature(PC_MESH_CONSTANT_IS_LOW_RANGE, pc_post_is_low_range(engine))
                        | pc_feature(PC_MESH_CONSTANT_HAS_ENVIRONMENT, p->environment.texture)
                        | pc_feature(PC_MESH_CONSTANT_HAS_LIGHTS, p->view.light_count > 0);
    if (!pc_draw_list_build(engine, scene, &p->eye, features, &engine->renderer->draws, err)) return false;
    p->view.to_clip = pc_eye_to_clip(&p->eye, engine->renderer->draws.depth);
    set_eye_and_rays(&p->view);
    p->view.exposure = pc_exp2(pass->view.exposure);
    p->view.mip_bias = pass->mip_bias;
    p->view.sample_area = pc_exp2(2 * pass->mip_bias);
    p->view.tonemap = (int32_t)pass->view.tonemap;
    return pc_upload_poses(engine, &engine->renderer->draws, err) && make_pipelines(pass, p, err);
}

static void draw_meshes(pc_engine *engine, const plan *p, pc_draw draw, size_t start, size_t end) {
    const pc_material_record *bound = NULL;
    for (size_t i = start; i < end; i++) {
        const pc_draw_item *item = pc_draw_list_at(&engine->renderer->draws, i);
        if (item->material != bound) pc_bind_material(engine, item->material, &draw);
        bound = item->material;
        pc_bind_item(engine, item, p->eye.position, &draw);
        pc_graph_draw(&engine->frames->graph, &draw, item->mesh->topology);
    }
}

static bool run(pc_graph *graph, const void *data, pc_error *err) {
    const pc_scene_pass *pass = data;
    plan p = {0};
    if (!make_plan(pass, pc_graph_shape(graph, pass->frame), &p, err)) return false;

    pc_graph_begin_pass(graph);
    pc_uniforms view = pc_device_push_uniforms(graph->device, &p.view, sizeof p.view);
    pc_draw shared = {.uniforms[PC_MESH_BLOCK_VIEW] = view, .textures[PC_MESH_SAMPLER_ENVIRONMENT] = p.environment};
    shared.uniforms[PC_MESH_BLOCK_LIGHTS] = pc_device_push_uniforms(graph->device, &p.lights, sizeof p.lights);
    const pc_draw_list *list = &pass->engine->renderer->draws;
    draw_meshes(pass->engine, &p, shared, 0, list->opaque_count);
    if (p.sky) {
        pc_draw sky = pc_fullscreen_draw(p.sky);
        sky.uniforms[PC_SKY_BLOCK_VIEW] = view;
        sky.textures[PC_SKY_SAMPLER_ENVIRONMENT] = p.environment;
        pc_graph_draw(graph, &sky, PC_TRIANGLES);
    }
    draw_meshes(pass->engine, &p, shared, list->opaque_count, list->items.count);
    return true;
}

bool pc_scene_pass_add(const pc_scene_pass *pass, pc_error *err) {
    const pc_graph_pass declaration = {
        .name = "scene",
        .color_count = 1,
        .colors = {{.resource = pass->frame, .load = PC_LOAD_CLEAR}},
        .depth = {pass->depth, PC_LOAD_CLEAR, {1}},
        .run = run,
        .data = pass,
        .data_size = sizeof *pass,
    };
    return pc_graph_add_pass(&pass->engine->frames->graph, &declaration, err);
}
