// The corner of an instanced rectangle that an index from 0 to 3 stands for, each way from 0 to 1.
vec2 quad_corner(int vertex) { return vec2(vertex & 1, vertex >> 1); }
