// The corners, in clip space, of one triangle that covers the whole target.
vec2 fullscreen_corner(int vertex) { return vec2(vertex == 1 ? 3.0 : -1.0, vertex == 2 ? 3.0 : -1.0); }
