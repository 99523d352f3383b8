#version 450
// What kind of water each pixel has. Deeper water is drawn over shallower, so a puddle replaces the road's film and
// its rim blends the two.

layout(location = 0) in vec4 v_place;      // w is the share of the pixel that is covered.
layout(location = 3) flat in vec4 v_color; // What multiplies the mirror.
layout(location = 5) flat in vec4 v_surface; // Roughness, chop, and the share of the ground's light that it takes.

layout(location = 0) out vec4 out_mirror;
layout(location = 1) out vec4 out_surface;

void main() {
    float cover = smoothstep(0.0, 1.0, v_place.w) * v_color.a;
    out_mirror = vec4(v_color.rgb, 1.0) * cover;
    out_surface = vec4(v_surface.xyz, 1.0) * cover;
}
