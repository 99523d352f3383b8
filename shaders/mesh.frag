#version 450
#extension GL_GOOGLE_include_directive : require
// A mesh with glTF's material.
#include "shade.glsl"

#include "mesh.glsl"
#include "surface.glsl"

void main() {
    Surface surface = read_surface();
    out_color = shade(surface);
    // Last, since derivatives are undefined once a neighbour has been discarded.
    if (is_masked) {
        if (surface.alpha < material.alpha_cutoff) discard;
    }
}
