// For fragment shaders that draw into a view's frame.
#include "color.glsl"
#include "tone_curves.glsl"
#include "view.glsl"

layout(constant_id = 0) const bool is_low_range = false;

layout(set = 1, binding = 0) uniform samplerCube environment;

layout(location = 0) out vec4 out_color;

// About +Y, by the angle with this cosine and sine.
vec3 turned(vec3 v, vec2 turn) { return vec3(turn.x * v.x - turn.y * v.z, v.y, turn.y * v.x + turn.x * v.z); }

vec3 environment_at(vec3 direction, float level) {
    return textureLod(environment, turned(direction, view.environment_turn), level).rgb;
}

// Exposure comes before storage, so that daylight in real units fits in 16-bit floats.
vec3 to_frame(vec3 radiance) {
    vec3 color = min(radiance * view.exposure, HALF_MAX);
    if (is_low_range) color = encode_srgb(tonemap(color, view.tonemap));
    return color;
}
