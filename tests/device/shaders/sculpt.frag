#version 450
// Takes its depth from alpha.
layout(location = 0) in vec4 color;
layout(location = 1) flat in vec4 flat_color;
layout(location = 0) out vec4 result;

void main() {
    gl_FragDepth = flat_color.a;
    result = flat_color;
}
