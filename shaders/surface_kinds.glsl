// What a material says about how its surface is shaded.
#ifndef SURFACE_KINDS_GLSL
#define SURFACE_KINDS_GLSL
layout(constant_id = 15) const bool is_blended = false;
layout(constant_id = 17) const bool is_unlit = false;
layout(constant_id = 25) const bool is_lambert = false;
layout(constant_id = 26) const bool is_blinn_phong = false;
layout(constant_id = 27) const bool is_toon = false;
layout(constant_id = 28) const bool shows_normals = false;
layout(constant_id = 29) const bool has_lightmap = false;
#endif
