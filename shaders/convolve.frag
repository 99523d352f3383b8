#version 450
#extension GL_GOOGLE_include_directive : require
// Blurs a cube by one lobe into one face of another. The lobe is a list of samples, the same for every texel.
#include "color.glsl"

// For a device that cannot draw into the cube: the result goes into 8 bits a channel, with a shared exponent.
layout(constant_id = 0) const bool packs_exponent = false;

layout(std140, set = 0, binding = 0) uniform Face {
    mat3 to_direction; // From (x, y, 1) in pixels.
} face;

layout(std140, set = 0, binding = 1) uniform Lobe {
    int count;
    float inverse_total; // Of the samples' z, which is their weight.
    vec4 samples[1000];  // A direction about +Z, and the level of the source to read there.
} lobe;

layout(set = 1, binding = 0) uniform samplerCube source;

layout(location = 0) out vec4 out_color;

void main() {
    vec3 n = normalize(face.to_direction * vec3(gl_FragCoord.xy, 1.0));
    // No texel's centre lies on the Y axis, because faces have even sides.
    vec3 t = normalize(vec3(n.z, 0.0, -n.x)), b = cross(n, t);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < lobe.count; i++) {
        vec4 s = lobe.samples[i];
        sum += textureLod(source, t * s.x + b * s.y + n * s.z, s.w).rgb * s.z;
    }
    vec3 mean = min(sum * lobe.inverse_total, HALF_MAX);
    out_color = vec4(mean, 1.0);
    if (packs_exponent) {
        float exponent = ceil(log2(max(max3(mean), 1e-9))); // The floor is below the smallest 16-bit float.
        out_color = vec4(mean * exp2(-exponent), (exponent + 128.0) / 255.0);
    }
}
