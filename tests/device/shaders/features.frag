#version 450
layout(constant_id = 0) const bool mirrored = true;
layout(constant_id = 1) const int steps = 1;
layout(constant_id = 2) const uint mask = 1u;
layout(constant_id = 63) const float gain = 1.0;

layout(location = 0) in vec4 color;
layout(location = 1) flat in vec4 flat_color;
layout(location = 0) out vec4 result;

void main() {
    float sum = 0.0;
    for (int i = 0; i < steps * 2; i++) sum += flat_color.r;
    result = vec4(sum, float(steps), float(mask >> 24u), gain * flat_color.g);
    if (mirrored && steps != 0) result = result.abgr;
}
