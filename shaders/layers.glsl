// glTF's material extensions: shade(surface, read_layers(surface)) lights a Surface with all of them. Include it after
// surface.glsl, or in a user's shader after petrichor.glsl.
#include "layers/material.glsl"

#include "layers/lobes.glsl"

#include "layers/behind.glsl"
#include "layers/light.glsl"
