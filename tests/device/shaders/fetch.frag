#version 450
layout(location = 0) flat in vec4 floats;
layout(location = 1) flat in uvec4 unsigneds;
layout(location = 2) flat in ivec4 signeds;
layout(location = 0) out vec4 result;

void main() { result = floats + vec4(unsigneds) + vec4(signeds); }
