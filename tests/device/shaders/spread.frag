#version 450
// Writes four targets, of every scalar type.
layout(location = 0) in vec4 color;
layout(location = 1) flat in vec4 flat_color;
layout(location = 0) out vec4 same;
layout(location = 1) out vec4 reversed;
layout(location = 2) out uvec4 whole;
layout(location = 3) out int negative;

void main() {
    same = flat_color;
    reversed = flat_color.abgr;
    whole = uvec4(flat_color * 1024.0);
    negative = -int(gl_FragCoord.x) - 2000000000;
}
