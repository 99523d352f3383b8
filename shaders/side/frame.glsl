// For fragment shaders that draw into a side view's frame or its mirror. Places have x measured from the camera.
#include "color.glsl"
#include "tone_curves.glsl"

layout(constant_id = 0) const bool is_low_range = false;

layout(std140, set = 0, binding = 0) uniform SideView {
    vec3 night; // The light that is everywhere.
    float exposure;
    vec3 eye;
    int tonemap;
    vec3 sky;
    float noise_x;     // The camera's x, wrapped to NOISE_PERIOD.
    float noise_phase; // Time in seconds, wrapped to the same.
} side;

// Every scale and speed at which the noise is read is a multiple of one over this, so that wrapping shows no jump.
const float NOISE_PERIOD = 256.0;

layout(location = 0) out vec4 out_color;

vec3 to_frame(vec3 light) {
    vec3 color = min(light * side.exposure, HALF_MAX);
    if (is_low_range) color = encode_srgb(tonemap(color, side.tonemap));
    return color;
}
