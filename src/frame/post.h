// The post chain: from a frame of premultiplied linear light, already exposed, to a picture for a display.
#pragma once

#include "base/fields.h"
#include "frame/texture.h"

#include <petrichor/post.h>

extern const pc_field_table pc_post_fields;
extern const char *const pc_tonemap_names[5];
pc_post pc_post_defaults(void);
bool pc_post_check(const pc_post *post, pc_error *err);

// Makes a frame one tile of a larger picture.
typedef struct pc_crop {
    pc_vec2 whole;  // The picture's width and height, or 0 if the frame is all of it.
    pc_vec2 corner; // The frame's top left, in the picture's pixels.
} pc_crop;

typedef struct pc_post_settings {
    pc_tonemap tonemap;
    float bloom;         // The share of light that is spread, 0 to 1. A low-range frame has none.
    bool has_background; // Whether what the frame leaves uncovered is filled in, after tone mapping.
    pc_rgb background;
    float background_falloff; // The share of its encoded value that the background has lost at the corners.
    const pc_post *looks;     // May be NULL.
    bool plain;               // It keeps only their dithering.
    double time;
    pc_crop crop;
    pc_resource overview; // A small frame of the whole picture, which gives a tile its glow; or 0.
} pc_post_settings;

// A device that cannot draw into floats has a low-range frame: 8 bits that each shader has tone-mapped and encoded.
static inline bool pc_post_is_low_range(const pc_engine *engine) {
    return !pc_device_capabilities(engine->device)->half_targets;
}
static inline pc_format pc_post_frame_format(const pc_engine *engine) {
    return pc_post_is_low_range(engine) ? PC_FORMAT_RGBA8 : PC_FORMAT_RGBA16F;
}

// A colour that takes no light or exposure, as a frame holds it.
pc_vec4 pc_post_flat_color(const pc_engine *engine, pc_rgba color);

// The chain for a live frame. `target` ends up as pc_texel_kind describes a target of its format.
bool pc_post_add_live(pc_engine *engine, const pc_post_settings *settings, bool antialias, pc_resource frame,
                      pc_resource target, pc_error *err);

enum { PC_BLOOM_LEVELS = 13 }; // Enough for any target.

// The targets that bloom works in, each half the size of the one before. Start from zero; it can be used again.
typedef struct pc_bloom_chain {
    uint32_t level_count;
    pc_resource reduced[PC_BLOOM_LEVELS]; // The frame, ever more blurred.
    pc_resource sums[PC_BLOOM_LEVELS];    // The weighted sum of this level and those after it.
} pc_bloom_chain;

// A still is the mean of several tone-mapped frames. Set the first two fields and leave the rest zero.
typedef struct pc_still {
    uint32_t sample_count;
    pc_resource target; // 8 bits a channel. It ends up sRGB-encoded, with straight alpha.
    uint32_t samples_done;
    pc_resource means[2]; // The mean so far moves from one to the other.
    pc_bloom_chain bloom;
    pc_resource glow;
} pc_still;

// Where in the pixel the next sample is to be taken, from -0.5 to 0.5.
pc_vec2 pc_still_jitter(const pc_still *still);
bool pc_post_add_sample(pc_engine *engine, const pc_post_settings *settings, pc_still *still, pc_resource frame,
                        pc_error *err);

// ---- The passes

typedef struct pc_tonemap_step {
    pc_resource frame, output;
    pc_resource glow;    // From pc_bloom_passes_add(), or 0.
    pc_resource history; // The mean of `history_count` earlier samples, or 0.
    uint32_t history_count;
    bool finishes;       // Whether the output is a picture, or a mean for the next step.
    bool straight_alpha; // Of a picture.
} pc_tonemap_step;

enum { PC_GLOW_TEXEL = 4 }; // Pixels of the frame along one texel of its glow.

// Spreads all the light of a frame. `*glow` is 0, and no pass is added, if the settings have no bloom.
bool pc_bloom_passes_add(pc_engine *engine, const pc_post_settings *settings, pc_resource frame, pc_bloom_chain *chain,
                         pc_resource *glow, pc_error *err);
bool pc_tonemap_pass_add(pc_engine *engine, const pc_post_settings *settings, pc_tonemap_step step, pc_error *err);
bool pc_antialias_pass_add(pc_engine *engine, pc_resource picture, pc_resource output, pc_error *err);
