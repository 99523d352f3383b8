#version 450
#extension GL_GOOGLE_include_directive : require
#include "color.glsl"
#include "quad.glsl"

layout(constant_id = 0) const bool has_picture = false;
layout(constant_id = 1) const bool only_fades = false; // The picture's texels are already of the target's kind.
layout(constant_id = 2) const bool encodes = false;

layout(set = 1, binding = 0) uniform sampler2D picture;

layout(location = 0) in vec2 v_uv;
layout(location = 0) out vec4 out_color;

void main() {
    if (only_fades) {
        out_color = texture(picture, v_uv) * quad.color.a;
    } else {
        vec4 color = quad.color;
        if (has_picture) color *= straighten(texture(picture, v_uv), quad.texel_kind);
        if (encodes) color.rgb = encode_srgb(color.rgb);
        out_color = vec4(color.rgb * color.a, color.a);
    }
}
