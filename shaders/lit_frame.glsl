// For fragment shaders that draw into a view's frame.
#include "color.glsl"
#include "environment.glsl"
#include "tone_curves.glsl"

layout(constant_id = 0) const bool is_low_range = false;

layout(location = 0) out vec4 out_color;

// Exposure comes before storage, so that daylight in real units fits in 16-bit floats.
vec3 to_frame(vec3 radiance) {
    vec3 color = min(radiance * view.exposure, HALF_MAX);
    if (is_low_range) color = encode_srgb(tonemap(color, view.tonemap));
    return color;
}
