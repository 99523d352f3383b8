// What a user's shader includes. It then defines paint(). docs/custom-shaders.md lists what it may use.
#include "shade.glsl"

#include "mesh.glsl"
#include "surface.glsl"

// PARAMETERS { float width; vec3 color; };
#define PARAMETERS layout(std140, set = 0, binding = 7) uniform Parameters
// TEXTURE(0) stains;    The slots are 0 to 3.
#define TEXTURE(slot) layout(set = 1, binding = 10 + slot) uniform sampler2D

// The mesh's two sets of coordinates, as it has them.
vec2 mesh_uv(int set) { return set == 0 ? v_uv : v_second_uv; }
vec3 world_position(Surface surface) { return surface.position + view.origin; }
// In seconds. It starts again from 0 every hour.
float view_time() { return view.time; }

// The colour of a pixel. Most change the surface, and return shade(surface).
vec4 paint(Surface surface);

void main() {
    Surface surface = read_surface();
    out_color = paint(surface);
    // By the material's own alpha, as in the passes that know nothing of this shader.
    if (is_masked) {
        if (surface.alpha < material.alpha_cutoff) discard;
    }
}
