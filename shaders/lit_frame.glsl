// For fragment shaders that draw into a view's frame.
#include "color.glsl"
#include "tone_curves.glsl"
#include "view.glsl"

layout(constant_id = 0) const bool is_low_range = false;

layout(set = 1, binding = 0) uniform samplerCube environment;

layout(location = 0) out vec4 out_color;

vec3 environment_at(vec3 direction, float level) {
    vec2 turn = view.environment_turn;
    direction.xz = vec2(turn.x * direction.x - turn.y * direction.z, turn.y * direction.x + turn.x * direction.z);
    return textureLod(environment, direction, level).rgb;
}

// Exposure comes before storage, so that daylight in real units fits in 16-bit floats.
vec3 to_frame(vec3 radiance) {
    vec3 color = min(radiance * view.exposure, HALF_MAX);
    if (is_low_range) color = encode_srgb(tonemap(color, view.tonemap));
    return color;
}
