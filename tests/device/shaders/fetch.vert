#version 450
// Puts vertex V of instance I on pixel (V, I), to show one thing that the vertex stage read.
layout(constant_id = 0) const int shown = 0;

layout(std140, set = 0, binding = 11) uniform Grid {
    vec2 size;
} grid;
layout(set = 1, binding = 15) uniform sampler2D heights;

layout(location = 0) in vec4 in_float;
layout(location = 7) in uvec4 in_unsigned;
layout(location = 15) in ivec4 in_signed;
layout(location = 0) flat out vec4 floats;
layout(location = 1) flat out uvec4 unsigneds;
layout(location = 2) flat out ivec4 signeds;

void main() {
    vec2 place = (vec2(gl_VertexIndex, gl_InstanceIndex) + 0.5) / grid.size;
    gl_Position = vec4(place * 2.0 - 1.0, 0, 1);
    gl_PointSize = 1.0;
    floats = vec4(0);
    unsigneds = uvec4(0);
    signeds = ivec4(0);
    if (shown == 0) floats = in_float;
    else if (shown == 1) unsigneds = in_unsigned;
    else if (shown == 2) signeds = in_signed;
    else if (shown == 3) floats = texture(heights, place);
    else if (shown == 4) floats = textureLod(heights, place, 1.0);
    else floats = texelFetch(heights, ivec2(gl_VertexIndex, gl_InstanceIndex), 0);
}
