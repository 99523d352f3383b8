// As normalize(), but a vector with no length stays zero and does not become NaN.
vec3 unit(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-36)); }
