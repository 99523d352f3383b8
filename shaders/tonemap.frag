#version 450
#extension GL_GOOGLE_include_directive : require
// Mixes bloom into a frame, grades and tone-maps it, averages it with a still's earlier samples, and finishes
// the picture.
#include "color.glsl"
#include "tone_curves.glsl"

layout(constant_id = 0) const int mapper = 0;
layout(constant_id = 1) const bool is_low_range = false; // The frame is tone-mapped and encoded already.
layout(constant_id = 2) const bool has_history = false;
layout(constant_id = 3) const bool finishes = false;
layout(constant_id = 4) const bool has_background = false;
layout(constant_id = 5) const bool has_falloff = false;
layout(constant_id = 6) const bool encodes = false;
layout(constant_id = 7) const bool straight_alpha = false;
layout(constant_id = 8) const bool has_bloom = false;

layout(std140, set = 0, binding = 0) uniform Post {
    vec3 background; // Encoded, so that it reaches an 8-bit picture untouched.
    float falloff;
    vec2 corner;       // These three place the frame in the picture, of which it may be one tile.
    vec2 inverse_size;
    vec2 frames_in_picture;
    vec2 glow_scale;
    float bloom;
    float spill; // 1 if glow shows over the background, and 0 if what is uncovered must stay transparent.
    float sample_weight;
    int averages_roots;
    float aberration, vignette; // These and the rest are for looks.glsl.
    vec3 balance;
    float saturation;
    vec3 lift;
    float contrast;
    float table_side, grain;
    int table_is_encoded;
    uint grain_seed;
} post;

layout(set = 1, binding = 0) uniform sampler2D frame;
layout(set = 1, binding = 1) uniform sampler2D history;
layout(set = 1, binding = 2) uniform sampler2D glow;

layout(location = 0) out vec4 out_color;

vec2 picture_pixel() { return gl_FragCoord.xy + post.corner; }

#include "looks.glsl"

vec3 encoded_background() {
    vec3 color = post.background;
    if (has_falloff) {
        float to_corner = cornerness();
        // Four levels of ordered dither hide the bands of so slow a gradient, and still compress well.
        float dither = (fract(dot(gl_FragCoord.xy, vec2(0.25, 0.5))) - 0.5) / 255.0;
        color = max(color * (1.0 - post.falloff * to_corner * (2.0 - to_corner)) + dither, 0.0);
    }
    return color;
}

// Where the frame is uncovered, glow covers the background as much as it is bright, so that it only ever lightens.
vec4 with_bloom(vec4 color) {
    const float unseen = 1e-4; // A third of the first step from black in 8 bits. Bare background is faster to finish.
    vec3 spread = textureLod(glow, picture_pixel() * post.glow_scale, 0.0).rgb * post.bloom;
    vec3 kept = color.rgb * (1.0 - post.bloom);
    if (color.a >= 1.0) return vec4(kept + spread, color.a);
    float brightness = max3(spread);
    float spill = brightness > unseen ? post.spill * (1.0 - color.a) : 0.0;
    return vec4(kept + spread * (color.a + spill), color.a + spill * min(brightness, 1.0));
}

// For a pixel that the frame covers, at least in part.
vec4 finish(vec4 color) {
    if (color.a < 1.0) {
        if (has_background) {
            vec3 behind = encoded_background();
            if (!is_low_range) behind = decode_srgb(behind);
            color = vec4(color.rgb + behind * (1.0 - color.a), 1.0);
        } else {
            color.rgb /= color.a;
        }
    }
    if (encodes && !is_low_range) color.rgb = encode_srgb(color.rgb);
    if (encodes && (has_grain || dithers)) color.rgb = with_grain(color.rgb);
    if (!has_background && !straight_alpha) color.rgb *= color.a;
    return color;
}

// Premultiplied, like the frame.
vec3 for_display(vec4 color) {
    if (is_low_range) {
        if (has_vignette || is_balanced || has_contrast || is_lifted || has_table)
            color.rgb = encode_srgb(grade_picture(grade_light(decode_srgb(color.rgb / color.a)))) * color.a;
        return color.rgb;
    }
    vec3 mapped = grade_picture(tonemap(grade_light(color.rgb * (1.0 / color.a)), mapper));
    // Clipped before any averaging, or a bright edge would stay jagged.
    if (encodes || !finishes) mapped = min(mapped, 1.0);
    return mapped * color.a;
}

// Square roots are close to what a display encodes, which is what real-time viewers average. Both colours are
// premultiplied.
vec4 added_to_mean(vec4 mean, vec4 color) {
    if (is_low_range || post.averages_roots == 0) return mean + (color - mean) * post.sample_weight;
    mean.rgb = sqrt(max(mean.rgb * mean.a, 0.0));
    color.rgb = sqrt(max(color.rgb * color.a, 0.0));
    mean += (color - mean) * post.sample_weight;
    return vec4(mean.a > 0.0 ? mean.rgb * mean.rgb / mean.a : vec3(0.0), mean.a);
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 color = texelFetch(frame, pixel, 0);
    if (has_aberration) color = with_aberration(color);
    if (has_bloom) color = with_bloom(color);
    if (color.a > 0.0) color.rgb = for_display(color);
    if (has_history) color = added_to_mean(texelFetch(history, pixel, 0), color);
    if (finishes) {
        if (color.a > 0.0) {
            color = finish(color);
        } else if (has_background) {
            color = vec4(encoded_background(), 1.0);
            if (!encodes) color.rgb = decode_srgb(color.rgb);
        }
    }
    out_color = color;
}
