// Shadows, for lit draws. Constants 40 to 43, block 5 and sampler 8 are kept for them. src/render/shadows/shadows.c
// fills the block. Places on a map are in texels.

layout(constant_id = 40) const bool has_sun_shadows = false;
layout(constant_id = 41) const bool has_lamp_shadows = false; // Those of point and spot lights.
layout(constant_id = 42) const bool has_wide_shadows = false; // Some filter is wider than four texels.
layout(constant_id = 43) const bool has_tent_filter = false;  // The device does narrow_filter() in one look-up.

const int SHADOW_CUBE = 0, SHADOW_CONE = 1, SHADOW_CASCADES = 2; // The values of pc_shadow_kind.

struct Cascade {
    vec3 centre; // Of the ball that it serves.
    float inverse_radius_squared;
    vec3 origin; // The camera's place and depth on the map.
    float layer;
    float texels_per_metre;
};

struct Shadow {
    mat3 axes; // Across the map, down it, and away from the light. A cube has the world's.
    vec3 position;
    int kind;
    float strength, bias, normal_offset, filter_radius;
    float layer;
    float middle;       // Of a face.
    float zoom;         // From the tangent of an angle off a face's axis to texels.
    float texel_slope;  // One over that.
    float depth_offset; // Depth is this less `depth_scale` over the distance along the axis.
    float depth_scale;  // For cascades, it is the depth of one metre.
    int first_cascade, end_of_cascades;
};

layout(std140, set = 0, binding = 5) uniform Shadows {
    vec4 fade;  // A plane, at whose 1 the cascades start to fade and at whose 0 they are gone.
    vec2 texel; // One over a layer's width and height.
    float seam_sharpness;
    Cascade cascades[14];
    Shadow shelter; // For shelter.glsl.
    Shadow list[35];
} shadows;

layout(set = 1, binding = 8) uniform sampler2DArrayShadow shadow_maps;

// A point of a surface, as a map sees it.
struct Receiver {
    vec2 place;
    float layer, depth;
    vec2 slope; // The change in the surface's depth from one texel to the next.
};

// A tent filter weighs two texels, at `first` and one further from its middle. A single bilinear tap between them does
// the same. This gives that tap's offset and its weight, for both axes.
void tent_pair(vec2 first, float radius, out vec2 offset, out vec2 weight) {
    vec2 second = max(radius - abs(first + 1.0), 0.0);
    weight = max(radius - abs(first), 1e-6) + second;
    offset = first + second / weight;
}

// The depth follows the surface where that nears the light, so that no width of filter makes it shadow itself.
float shadow_tap(Receiver at, vec2 offset) {
    float depth = at.depth + min(dot(at.slope, offset), 0.0);
    return texture(shadow_maps, vec4((at.place + offset) * shadows.texel, at.layer, depth));
}

// The offset of the nearest texel above and to the left.
vec2 nearest_texel(Receiver at) { return -fract(at.place - 0.5); }

float narrow_filter(Receiver at, float radius) {
    vec2 low, high, low_weight, high_weight;
    tent_pair(nearest_texel(at) - 1.0, radius, low, low_weight);
    tent_pair(nearest_texel(at) + 1.0, radius, high, high_weight);
    vec2 share = high_weight / (low_weight + high_weight);
    float top_left = shadow_tap(at, low), top_right = shadow_tap(at, vec2(high.x, low.y));
    float bottom_left = shadow_tap(at, vec2(low.x, high.y)), bottom_right = shadow_tap(at, high);
    return mix(mix(top_left, top_right, share.x), mix(bottom_left, bottom_right, share.x), share.y);
}

// The same as narrow_filter(), for a device with has_tent_filter. The gradients carry the slope and the radius.
float built_in_filter(Receiver at, float radius) {
    return textureGrad(shadow_maps, vec4(at.place * shadows.texel, at.layer, at.depth), at.slope, vec2(radius, 0.0));
}

float wide_filter(Receiver at, float radius) {
    vec2 first = nearest_texel(at);
    float reach = ceil(radius) - 1.0, lit = 0.0, total = 0.0;
    for (float y = -reach; y <= reach; y += 2.0) {
        for (float x = -reach; x <= reach; x += 2.0) {
            vec2 offset, weight;
            tent_pair(first + vec2(x, y), radius, offset, weight);
            lit += shadow_tap(at, offset) * (weight.x * weight.y);
            total += weight.x * weight.y;
        }
    }
    return lit / total;
}

#ifdef HAS_NO_SHADOW_FILTER // For points in the air, which are many and faint.
float filtered_shadow(Receiver at, float radius) { return shadow_tap(at, vec2(0.0)); }
#else
float filtered_shadow(Receiver at, float radius) {
    bool is_wide = false;
    if (has_wide_shadows) is_wide = radius > 2.0;
    float lit;
    if (is_wide)
        lit = wide_filter(at, radius);
    else if (has_tent_filter)
        lit = built_in_filter(at, radius);
    else
        lit = narrow_filter(at, radius);
    return lit;
}
#endif

// Below this cosine, a surface counts as no more edge-on to the light.
const float GRAZING = 1e-3;

// Each cascade takes its share of what the finer ones have left.
float sun_shadow(int i, vec3 position, vec3 normal) {
    float left = clamp(dot(shadows.fade, vec4(position, 1.0)), 0.0, 1.0), shade = 0.0;
    vec3 p = position * shadows.list[i].axes, n = normal * shadows.list[i].axes;
    vec3 lift = n * shadows.list[i].normal_offset - vec3(0.0, 0.0, shadows.list[i].bias);
    vec2 slope = n.xy / max(-n.z, GRAZING);
    for (int c = shadows.list[i].first_cascade; c < shadows.list[i].end_of_cascades; c++) {
        vec3 off_centre = position - shadows.cascades[c].centre;
        float inside = 1.0 - dot(off_centre, off_centre) * shadows.cascades[c].inverse_radius_squared;
        float share = left * clamp(inside * shadows.seam_sharpness, 0.0, 1.0);
        if (share > 0.0) {
            float texel_depth = shadows.list[i].depth_scale / shadows.cascades[c].texels_per_metre;
            vec3 at = p * shadows.cascades[c].texels_per_metre + lift, origin = shadows.cascades[c].origin;
            Receiver receiver = Receiver(at.xy + origin.xy, shadows.cascades[c].layer, at.z * texel_depth + origin.z,
                                         slope * texel_depth);
            shade += share * (1.0 - filtered_shadow(receiver, shadows.list[i].filter_radius));
        }
        left -= share;
    }
    return 1.0 - shade;
}

// A cube's faces lie in three columns, for x, y and z, with the positive ones in the first row. Each sees a little of
// its neighbours, so a filter never has to cross an edge.
void turn_to_face(inout vec3 p, inout vec3 n, out vec2 cell) {
    vec3 size = abs(p);
    bool is_x = size.x > max(size.y, size.z), is_y = size.y > size.z;
    p = mix(mix(p, p.zxy, bvec3(is_y)), p.yzx, bvec3(is_x));
    n = mix(mix(n, n.zxy, bvec3(is_y)), n.yzx, bvec3(is_x));
    float side = p.z < 0.0 ? -1.0 : 1.0;
    p.xz *= side;
    n.x *= side;
    cell = vec2(is_x ? 1.0 : (is_y ? 3.0 : 5.0), 2.0 - side); // Its middle, in half faces.
}

float lamp_shadow(int i, vec3 position, vec3 normal) {
    vec3 p = position - shadows.list[i].position, n = normal;
    bool is_cone = shadows.list[i].kind == SHADOW_CONE;
    if (is_cone) {
        p = p * shadows.list[i].axes;
        n = n * shadows.list[i].axes;
    }
    float along = is_cone ? p.z : max(abs(p.x), max(abs(p.y), abs(p.z)));
    float height = max(-dot(n, p), along * GRAZING); // Of the light above the surface's plane.
    float texel_slope = shadows.list[i].texel_slope, depth_scale = shadows.list[i].depth_scale;
    p += n * (along * texel_slope * shadows.list[i].normal_offset);
    vec2 cell = vec2(1.0);
    if (!is_cone) turn_to_face(p, n, cell);

    float inverse = 1.0 / p.z;
    Receiver receiver;
    receiver.place = p.xy * (inverse * shadows.list[i].zoom) + cell * shadows.list[i].middle;
    receiver.layer = shadows.list[i].layer;
    receiver.depth = shadows.list[i].depth_offset - depth_scale * inverse * (1.0 + texel_slope * shadows.list[i].bias);
    receiver.slope = n.xy * (depth_scale * texel_slope / height);
    return 1.0 - shadows.list[i].strength * (1.0 - filtered_shadow(receiver, shadows.list[i].filter_radius));
}

// The share of a light that reaches a point. `shadow` is the light's, or -1; `normal` is that of the surface before
// any normal map, on the side that is seen.
float shadow_at(int shadow, vec3 position, vec3 normal, vec3 to_light) {
    float lit = 1.0;
    if (shadow >= 0) {
        if (shadows.list[shadow].kind == SHADOW_CASCADES) {
            if (has_sun_shadows) lit = sun_shadow(shadow, position, normal);
        } else {
            if (has_lamp_shadows) lit = lamp_shadow(shadow, position, normal);
        }
    }
    return lit;
}
