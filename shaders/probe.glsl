// A reflection probe, whose cube is bound in the environment's place. Include it after lit_frame.glsl.

layout(constant_id = 48) const bool has_probe = false;

layout(std140, set = 0, binding = 8) uniform Probe {
    vec3 position;
    float scale;
    float levels; // Above the roughest.
    int has_box;
    mat3 to_box; // From the world's axes to its node's.
    vec3 box_min, box_max;
} probe;

vec3 probe_at(vec3 direction, float level) { return textureLod(environment, direction, level).rgb * probe.scale; }

// The direction in which the probe sees what a ray meets on its box. A wide lobe meets much of the room, so it is
// corrected less, and the cosine lobe not at all.
vec3 through_box(vec3 position, vec3 direction, float roughness) {
    if (probe.has_box == 0) return direction;
    vec3 offset = position - probe.position;
    vec3 start = probe.to_box * offset, heading = probe.to_box * direction;
    vec3 to_walls = mix(start - probe.box_min, probe.box_max - start, greaterThan(heading, vec3(0.0)));
    float span = max(min3(to_walls / max(abs(heading), 1e-12)), 0.0);
    return mix(unit(offset + direction * span), direction, roughness * roughness);
}
