// Punctual lights, with the fall-off that KHR_lights_punctual recommends.

struct Light {
    vec3 position;
    float inverse_range_squared;
    vec3 backwards; // Against the way that it shines.
    float is_directional;
    vec3 intensity;
    float cone_scale; // These two take the cosine off its axis to 0 at the outer cone and 1 at the inner.
    float cone_offset;
    int shadow; // For shadow_at().
};

layout(std140, set = 0, binding = 3) uniform Lights {
    Light list[256];
} lights;

// The illuminance on a surface that faces light `i`, in lux, and the direction towards it.
vec3 light_at(int i, vec3 position, out vec3 to_light) {
    to_light = lights.list[i].backwards;
    float share = 1.0;
    if (lights.list[i].is_directional == 0.0) {
        vec3 offset = lights.list[i].position - position;
        float distance_squared = max(dot(offset, offset), 1e-8); // A tenth of a millimetre, to stay finite.
        float inverse_squared = 1.0 / distance_squared;
        float reach = distance_squared * lights.list[i].inverse_range_squared;
        to_light = offset * sqrt(inverse_squared);
        float cone = dot(to_light, lights.list[i].backwards) * lights.list[i].cone_scale + lights.list[i].cone_offset;
        cone = clamp(cone, 0.0, 1.0);
        share = max(1.0 - reach * reach, 0.0) * cone * cone * inverse_squared;
    }
    return lights.list[i].intensity * share;
}
