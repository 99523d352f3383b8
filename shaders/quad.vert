#version 450
#extension GL_GOOGLE_include_directive : require
#include "quad.glsl"

layout(location = 0) out vec2 v_uv;

void main() {
    // Two triangles of a strip: corners 0, 1, 2 and 1, 2, 3.
    int corner = gl_VertexIndex < 3 ? gl_VertexIndex : gl_VertexIndex - 2;
    bvec2 is_far = bvec2((corner & 1) != 0, corner >= 2);
    v_uv = mix(quad.uvs.xy, quad.uvs.zw, is_far);
    gl_Position = vec4(mix(quad.corners.xy, quad.corners.zw, is_far) * 2.0 - 1.0, 0.0, 1.0);
}
