// Shadows, for lit draws. Constants 40 to 43, block 5 and sampler 8 are kept for them.

// The share of a light that reaches a point. `shadow` is the light's, or -1; `normal` is that of the surface before
// any normal map, on the side that is seen.
float shadow_at(int shadow, vec3 position, vec3 normal, vec3 to_light) { return 1.0; }
