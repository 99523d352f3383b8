// The direction from a position to the eye, in a perspective view or a parallel one. Include it after view.glsl and
// vector.glsl.
vec3 towards_eye(vec3 position) { return unit(view.eye.xyz - position * view.eye.w); }
