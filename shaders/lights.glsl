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
    Light list[255]; // Every pixel tries these. The others are found through clusters.
    ivec3 grid;      // The clusters across, down and into the view.
    int first_light; // A texel of light_lists.
    float near, inverse_depth; // Of the grid, along the view's axis.
} lights;

// Most lights are out of range or behind the surface, and this tells without a division or a root.
bool may_light(Light light, vec3 position, vec3 normal) {
    vec3 offset = light.position - position;
    bool faces = dot(offset, normal) > 0.0, reaches = dot(offset, offset) * light.inverse_range_squared < 1.0;
    return light.is_directional != 0.0 || (faces && reaches);
}

// The illuminance on a surface that faces a light, in lux, and the direction towards it.
vec3 illuminance_at(Light light, vec3 position, out vec3 to_light) {
    to_light = light.backwards;
    float share = 1.0;
    if (light.is_directional == 0.0) {
        vec3 offset = light.position - position;
        float distance_squared = max(dot(offset, offset), 1e-8); // A tenth of a millimetre, to stay finite.
        float inverse_squared = 1.0 / distance_squared;
        float reach = distance_squared * light.inverse_range_squared;
        to_light = offset * sqrt(inverse_squared);
        float cone = dot(to_light, light.backwards) * light.cone_scale + light.cone_offset;
        cone = clamp(cone, 0.0, 1.0);
        share = max(1.0 - reach * reach, 0.0) * cone * cone * inverse_squared;
    }
    return light.intensity * share;
}
