// Where rain lands, from the depths in the shelter's maps. Include it after shelter.glsl.

layout(set = 1, binding = 9) uniform sampler2DArray shelter_depths; // The shadow maps again, with no comparison.

float shelter_depth(ivec2 texel, float layer) { return texelFetch(shelter_depths, ivec3(texel, int(layer)), 0).r; }

// The surface that a drop meets on its way through `point`, before or after. It is false where there is none, and at
// the edge of a roof, where the map cannot tell.
bool find_landing(vec3 point, out vec3 landing, out vec3 normal) {
    const float steepest = 3.0;
    Sheltered place = shelter_place(point);
    vec2 corner = floor(place.at.xy - 0.5), within = place.at.xy - 0.5 - corner;
    ivec2 texel = clamp(ivec2(corner), ivec2(0), textureSize(shelter_depths, 0).xy - 2);
    float layer = max(place.layer, 0.0), to_texels = 1.0 / max(place.texel_depth, 1e-30);
    vec2 top = vec2(shelter_depth(texel, layer), shelter_depth(texel + ivec2(1, 0), layer));
    vec2 bottom = vec2(shelter_depth(texel + ivec2(0, 1), layer), shelter_depth(texel + 1, layer));
    vec2 row = mix(top, bottom, within.y), across = vec2(top.y - top.x, bottom.y - bottom.x) * to_texels;
    vec2 down = (bottom - top) * to_texels, steps = max(abs(across), abs(down));
    float further = (mix(row.x, row.y, within.x) - place.at.z) * to_texels * place.texel;
    landing = point + shadows.shelter.axes[2] * further;
    normal = unit(shadows.shelter.axes * vec3(across.x + across.y, down.x + down.y, -2.0));
    return place.layer >= 0.0 && top.x < 1.0 && max(steps.x, steps.y) < steepest;
}
