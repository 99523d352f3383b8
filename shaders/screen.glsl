// What the screen-space passes found, for lit draws. Constants 44 to 47, block 6 and sampler 9 are kept for it.

// Dims the light that arrives from the surroundings, before the surface reflects it. `baked` is the material's own
// occlusion.
void occlude(vec3 albedo, float roughness, vec3 normal, vec3 to_eye, float baked, inout vec3 diffuse, inout vec3 specular) {
    diffuse *= baked;
    specular *= baked;
}
