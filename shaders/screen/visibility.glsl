// The visibility buffer, which may have fewer texels than the frame has pixels. A texel holds:
//   r  the share of the surroundings' diffuse green light that arrives
//   g  the same around the mirror direction
//   b  its key: its depth, on a scale where all that is drawn lies from 0 to a half
//   a  the share of red less that of blue; or, in 8 bits, the key's lower digits

layout(std140, set = 0, binding = 6) uniform Lookup {
    vec4 to_texel;  // A scale and an offset, from the reader's position.
    vec2 texel;     // One over the size.
    vec2 to_key;    // A scale and an offset, from depth.
    vec2 to_width;  // The same, to a texel's width in keys.
    float low_digit;    // What `a` counts for in the key.
    float widens_lobes; // 0 if `g` already allows for roughness.
    float returned;     // The share of bounced light that `r` lacks.
} lookup;

layout(set = 1, binding = 9) uniform sampler2D visibility;

const vec4 ALL_OPEN = vec4(1.0, 1.0, 1.0, 0.0);

float key_at(float depth) { return depth * lookup.to_key.x + lookup.to_key.y; }
float key_of(vec4 texel) { return texel.b + texel.a * lookup.low_digit; }
float warmth_of(vec4 texel) { return lookup.low_digit > 0.0 ? 0.0 : texel.a; }

vec4 visibility_texel(float diffuse, float specular, float warmth, float depth) {
    float key = key_at(depth);
    vec2 digits = vec2(floor(key * 255.0) / 255.0, fract(key * 255.0));
    return vec4(diffuse, specular, lookup.low_digit > 0.0 ? digits : vec2(key, warmth));
}

// A rough lobe sees what the diffuse one does.
float lobe_share(vec4 texel, float roughness) { return mix(texel.g, texel.r, roughness * roughness); }

// A point of a surface, as the buffer knows it.
struct Place {
    vec2 at;         // In texels.
    float key;
    float tolerance; // By which the keys of the same surface may differ, a texel away.
};

Place place_of(vec2 position, float depth, float n_v) {
    const float least_n_v = 0.05, half_precision = 1.0 / 1024.0, fixed_precision = 1.0 / 32768.0;
    float key = key_at(depth), width = depth * lookup.to_width.x + lookup.to_width.y;
    return Place(position * lookup.to_texel.xy + lookup.to_texel.zw, key,
                 width / max(n_v, least_n_v) + key * half_precision + fixed_precision);
}

// Four keys on one plane blend to the key between them, so away from edges one bilinear tap is enough.
bool is_smooth(Place place, float blend) { return abs(blend - place.key) < 0.5 * place.tolerance; }

// Blends those of the four nearest texels of `values` that lie on the same surface, or gives `otherwise` if none does.
vec4 blend_alike(Place place, sampler2D values, vec4 otherwise) {
    const float least_weight = 1e-4; // That of a texel ten tolerances away.
    vec2 corner = floor(place.at - 0.5), share = place.at - 0.5 - corner;
    vec4 sum = otherwise * least_weight;
    float total = least_weight;
    for (int i = 0; i < 4; i++) {
        vec2 side = vec2(i & 1, i >> 1);
        ivec2 texel = clamp(ivec2(corner + side), ivec2(0), textureSize(visibility, 0) - 1);
        vec2 nearness = max(mix(1.0 - share, share, side), 0.02);
        float gap = (key_of(texelFetch(visibility, texel, 0)) - place.key) / place.tolerance;
        float weight = nearness.x * nearness.y / (1.0 + (gap * gap) * (gap * gap));
        sum += texelFetch(values, texel, 0) * weight;
        total += weight;
    }
    return sum / total;
}

vec4 visibility_at(Place place) {
    vec4 seen = textureLod(visibility, place.at * lookup.texel, 0.0);
    if (!is_smooth(place, key_of(seen))) seen = blend_alike(place, visibility, ALL_OPEN);
    return seen;
}
