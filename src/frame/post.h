// The post chain: from a frame of premultiplied linear light, already exposed, to a picture for a display.
#pragma once

#include "frame/texture.h"

typedef struct pc_post_settings {
    pc_tonemap tonemap;
    bool has_background; // Whether what the frame leaves uncovered is filled in, after tone mapping.
    pc_rgb background;
    float background_falloff; // The share of its encoded value that the background has lost at the corners.
} pc_post_settings;

// A device that cannot draw into floats has a low-range frame: 8 bits that each shader has tone-mapped and encoded.
static inline bool pc_post_is_low_range(const pc_engine *engine) {
    return !pc_device_capabilities(engine->device)->half_targets;
}
static inline pc_format pc_post_frame_format(const pc_engine *engine) {
    return pc_post_is_low_range(engine) ? PC_FORMAT_RGBA8 : PC_FORMAT_RGBA16F;
}

// The chain for a live frame. `target` ends up as pc_texel_kind describes a target of its format.
bool pc_post_add_live(pc_engine *engine, const pc_post_settings *settings, bool antialias, pc_resource frame,
                      pc_resource target, pc_error *err);

// A still is the mean of several tone-mapped frames. Set the first two fields and leave the rest zero.
typedef struct pc_still {
    uint32_t sample_count;
    pc_resource target; // 8 bits a channel. It ends up sRGB-encoded, with straight alpha.
    uint32_t samples_done;
    pc_resource means[2]; // The mean so far moves from one to the other.
} pc_still;

// Where in the pixel the next sample is to be taken, from -0.5 to 0.5.
pc_vec2 pc_still_jitter(const pc_still *still);
bool pc_post_add_sample(pc_engine *engine, const pc_post_settings *settings, pc_still *still, pc_resource frame,
                        pc_error *err);

// ---- The passes

typedef struct pc_tonemap_step {
    pc_resource frame, output;
    pc_resource history; // The mean of `history_count` earlier samples, or 0.
    uint32_t history_count;
    bool finishes;       // Whether the output is a picture, or a mean for the next step.
    bool straight_alpha; // Of a picture.
} pc_tonemap_step;

bool pc_tonemap_pass_add(pc_engine *engine, const pc_post_settings *settings, pc_tonemap_step step, pc_error *err);
bool pc_antialias_pass_add(pc_engine *engine, pc_resource picture, pc_resource output, pc_error *err);
