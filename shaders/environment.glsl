// The environment, for either stage.
#include "view.glsl"

layout(set = 1, binding = 0) uniform samplerCube environment;

// About +Y, by the angle with this cosine and sine.
vec3 turned(vec3 v, vec2 turn) { return vec3(turn.x * v.x - turn.y * v.z, v.y, turn.y * v.x + turn.x * v.z); }

vec3 environment_at(vec3 direction, float level) {
    return textureLod(environment, turned(direction, view.environment_turn), level).rgb;
}
