#version 450
#extension GL_GOOGLE_include_directive : require
// A rectangle of the overlay or of a user's pass: a colour, perhaps times a picture, perhaps with round corners.
#include "color.glsl"
#include "quad.glsl"

layout(constant_id = 0) const bool has_picture = false;
layout(constant_id = 1) const bool only_fades = false; // The picture's texels are already of the target's kind.
layout(constant_id = 2) const bool encodes = false;

layout(set = 1, binding = 0) uniform sampler2D picture;

layout(location = 0) in vec2 v_uv;
layout(location = 1) in vec2 v_from_center;
layout(location = 2) flat in vec4 v_color;
layout(location = 3) flat in vec4 v_shape;
layout(location = 0) out vec4 out_color;

// The share of this pixel that is inside a rectangle with round corners, from its distance to the outline.
float coverage(vec2 half_size, float radius) {
    vec2 beyond = max(abs(v_from_center) - half_size + radius, 0.0);
    return clamp(radius + 0.5 - length(beyond), 0.0, 1.0);
}

void main() {
    vec4 color = v_color;
    if (v_shape.z > 0.0) color.a *= coverage(v_shape.xy, v_shape.z);
    if (only_fades) {
        out_color = texture(picture, v_uv) * color.a;
    } else {
        if (has_picture) {
            if (v_shape.w > 0.0) color *= straighten(texture(picture, v_uv), quads.texel_kind);
        }
        if (encodes) color.rgb = encode_srgb(color.rgb);
        out_color = vec4(color.rgb * color.a, color.a);
    }
}
