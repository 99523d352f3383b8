#version 450
#extension GL_GOOGLE_include_directive : require
// A mesh whose material uses any of glTF's extensions. It is a shader of its own so that no other pays for them.
#include "shade.glsl"

#include "mesh.glsl"
#include "surface.glsl"

#include "layers.glsl"
#include "maps.glsl"

void main() {
    Surface surface = read_surface();
    Layers layers = read_mapped_layers(surface);
    out_color = shade(surface, layers);
    if (is_masked) {
        if (surface.alpha < material.alpha_cutoff) discard;
    }
}
