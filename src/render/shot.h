// One picture of a scene from one eye: a live frame, one of a still's samples, or a face of a probe.
//
// Shots are planned when the frame ends, so nothing that they point to can change before their passes have run. They
// live in the frame's arena.
#pragma once

#include "frame/frames.h"
#include "frame/post.h"
#include "render/draw_list.h"

#include "mesh_shader.h"

typedef struct pc_shot_light {
    const pc_node_record *node;
    int32_t shadow; // For shadow_at() in shaders/shadows.glsl, or -1.
} pc_shot_light;

typedef struct pc_shot {
    // Whoever asks for the shot sets these.
    pc_engine *engine;
    pc_scene_record *scene; // Up to date.
    pc_view_desc view;      // Checked.
    pc_eye eye;
    uint32_t width, height;
    bool is_still;                 // It may depend on no earlier frame.
    uint32_t sample, sample_count; // Each later sample of a still starts as a copy of the whole shot before it.
    float mip_bias;
    pc_crop crop;  // Culling, shadows and levels of detail still go by the whole, so tiles agree.
    bool is_probe; // It draws a face of a probe.

    // pc_shot_prepare() sets these.
    pc_draw_list draws;
    pc_shot_light *lights; // Those that reach into the view, with the brightest at the eye first.
    uint32_t light_count;
    pc_texture_binding environment; // It has no texture if there is none.
    pc_view_block block;
    pc_resource frame, depth;

    // The parts below set these, as their passes are added.
    struct pc_shot_lighting *lighting;
    struct pc_shot_shadows *shadows;
    struct pc_shot_screen *screen;
    struct pc_shot_behind *behind;
    struct pc_shot_water *water;
    struct pc_shot_streaks *streaks;
    pc_resource halos[2];
    pc_resource shadow_map, occlusion; // What lit draws read, or 0.
} pc_shot;

static inline pc_graph *pc_shot_graph(const pc_shot *shot) { return &shot->engine->frames->graph; }

static inline pc_vec2 pc_shot_whole_size(const pc_shot *shot) {
    return shot->crop.whole.x > 0 ? shot->crop.whole : (pc_vec2){(float)shot->width, (float)shot->height};
}

// ---- shot.c

// Finds what the eye sees, and makes the frame's targets.
bool pc_shot_prepare(pc_shot *shot, pc_error *err);
// Sets the projection in `block`, once `draws` is known.
void pc_shot_aim(pc_shot *shot, pc_vec2 jitter);
// A point p of clip space is dot(over, p) / dot(under, p) metres along the view.
void pc_shot_depth_terms(const pc_shot *shot, pc_vec4 *over, pc_vec4 *under);
// Adds the passes that fill `frame`, with the picture shifted by `jitter` pixels. They keep the pointer.
bool pc_shot_add_passes(pc_shot *shot, pc_vec2 jitter, pc_error *err);

// ---- scene_pass.c draws the lit meshes and the sky.

bool pc_scene_passes_add(pc_shot *shot, pc_error *err);

// Each part below gives the lit draws some constants, as bits, and inside the pass its uniforms and textures.

// ---- weather.c

void pc_shot_set_weather(pc_shot *shot); // Its part of `block`.
// The scene's units in a metre of falling rain. It is 1 in a place, and suits the size of a single thing.
float pc_rain_scale(const pc_shot *shot);
bool pc_shot_is_wet(const pc_shot *shot);
uint64_t pc_wet_features(const pc_shot *shot, const pc_draw_item *item);

// ---- transmission.c

// Some of the draws that follow the opaque ones.
typedef struct pc_draw_run {
    size_t first, end;
    bool transmits; // Some are transmissive, so the frame must be copied before them.
} pc_draw_run;

// The longest end of `within` in which nothing lies behind a transmissive draw; or, if `is_farthest`, all of it.
pc_draw_run pc_transmission_run(const pc_shot *shot, pc_draw_run within, bool is_farthest);
// Copies the frame as it is at this point. The pass that follows must list `*copy` among its reads.
bool pc_transmission_passes_add(pc_shot *shot, pc_resource *copy, pc_error *err);
void pc_transmission_bind(const pc_shot *shot, const pc_draw_item *item, pc_draw *draw);

// ---- water/

// Sets `water` if any is in view, and draws its mirrors. `*beyond_end` is the end of the draws that must come before
// it.
bool pc_water_plan(pc_shot *shot, size_t *beyond_end, pc_error *err);
bool pc_water_passes_add(pc_shot *shot, pc_error *err);

// ---- air/ draws over all else.

bool pc_halo_passes_add(pc_shot *shot, pc_error *err);
bool pc_streak_pass_add(pc_shot *shot, pc_error *err);

// ---- lighting/

bool pc_choose_environment(pc_shot *shot, pc_error *err); // Sets `environment`, and its part of `block`.
bool pc_gather_lights(pc_shot *shot, pc_error *err);
bool pc_lighting_plan(pc_shot *shot, pc_error *err);         // After the shadows have been given out.
bool pc_lighting_upload(const pc_shot *shot, pc_error *err); // Just before each pass with lit draws.
uint64_t pc_lighting_features(const pc_shot *shot, const pc_draw_item *item);
void pc_lighting_bind(const pc_shot *shot, pc_draw *draw);
void pc_lighting_release(pc_engine *engine);
// The first is called before the pass, and gives NULL if there is no sky to draw.
bool pc_sky_pipeline(const pc_shot *shot, pc_device_pipeline **out, pc_error *err);
void pc_sky_draw(const pc_shot *shot, pc_device_pipeline *pipeline, const pc_draw *lit);

// ---- shadows/

bool pc_shadow_passes_add(pc_shot *shot, pc_error *err);
uint64_t pc_shadow_features(const pc_shot *shot);
void pc_shadows_bind(const pc_shot *shot, pc_draw *draw);
void pc_shadow_maps_release(pc_engine *engine);

// ---- probes/

bool pc_shot_has_probes(const pc_shot *shot); // Any with a picture, at this point in the frame.
uint64_t pc_probe_features(const pc_shot *shot, const pc_draw_item *item);
// Binds the item's probe, or else the environment. Call it first with no item, for the draw that a pass starts from.
void pc_probe_bind(const pc_shot *shot, const pc_draw_item *item, pc_draw *draw);

// ---- screen/

bool pc_screen_passes_add(pc_shot *shot, pc_error *err); // Those that come before any lit draw.
uint64_t pc_screen_features(const pc_shot *shot, const pc_draw_item *item);
void pc_screen_bind(const pc_shot *shot, pc_draw *draw);
bool pc_screen_reflects(const pc_shot *shot);
bool pc_reflection_passes_add(pc_shot *shot, pc_error *err); // If it does: between the opaque and blended draws.
