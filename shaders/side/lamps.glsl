// The lamps that reach one draw. src/side/shine.h has the same rules, for the game's queries and the rain.
#include "shadow_map.glsl"

struct Lamp {
    vec3 position;
    float inverse_reach_squared;
    vec3 intensity;
    float radius_squared;
    vec2 axis;        // Of a cone, times the scale that takes its cosine to a ramp.
    float ramp_start; // What is added to that.
    float is_cone;
    vec4 to_shadow_map; // A scale and a shift for an offset from the lamp, or zeros if it casts no shadow.
};

layout(std140, set = 0, binding = 1) uniform Lamps {
    Lamp list[32];
    int count;
    int only_adds; // Where more lamps than these meet, further draws add their light and nothing else.
} lamps;

bool lights_a_blocker = false; // For the shader to set.

// Above 0 within the lamp's reach.
float lamp_window(int i, vec3 to_lamp) { return 1.0 - dot(to_lamp, to_lamp) * lamps.list[i].inverse_reach_squared; }

// The share of a lamp's intensity that arrives within its reach, past any blockers. `to_lamp` comes back at length 1,
// but for being shorter inside the source, where light has no one direction.
float lamp_share(int i, float window, inout vec3 to_lamp) {
    float squared = dot(to_lamp, to_lamp), inverse = inversesqrt(squared + lamps.list[i].radius_squared);
    float share = window * inverse * window * inverse;
    if (lamps.list[i].is_cone != 0.0) {
        float along = -dot(to_lamp.xy, lamps.list[i].axis) * inversesqrt(max(squared, 1e-12));
        float t = clamp(along + lamps.list[i].ramp_start, 0.0, 1.0);
        share *= t * t * (3.0 - 2.0 * t);
    }
    vec4 mapping = lamps.list[i].to_shadow_map;
    if (mapping.x != 0.0 && share > 0.0) share *= visible_share(mapping.zw - to_lamp.xy * mapping.xy, lights_a_blocker);
    to_lamp *= inverse;
    return share;
}
