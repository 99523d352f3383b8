// From a material and its maps to the Surface at one pixel of a mesh. Include it after mesh.glsl.
#include "surface_point.glsl"

layout(set = 1, binding = 1) uniform sampler2D base_color_map;
layout(set = 1, binding = 2) uniform sampler2D metallic_roughness_map;
layout(set = 1, binding = 3) uniform sampler2D normal_map;
layout(set = 1, binding = 4) uniform sampler2D occlusion_map;
layout(set = 1, binding = 5) uniform sampler2D emissive_map;
layout(set = 1, binding = 6) uniform sampler2D lightmap;

layout(location = 0) in vec3 v_position;
layout(location = 1) in vec3 v_normal;
layout(location = 2) in vec4 v_tangent;
layout(location = 3) in vec2 v_uv;
layout(location = 4) in vec2 v_second_uv;
layout(location = 5) in vec4 v_color;

vec2 uv_of(int map) {
    vec2 uv = v_uv;
    if (has_separate_mappings) uv = apply_mapping(map, vec4(v_uv, v_second_uv));
    return uv;
}

vec2 lightmap_uv() { return has_separate_mappings ? uv_of(MAP_LIGHT) : v_second_uv; }

// The normal on the triangle's front. `side` is -1 when its back is in view.
vec3 geometric_normal(vec3 to_eye, float side) {
    vec3 normal;
    if (has_normals) {
        normal = unit(v_normal);
    } else {
        normal = unit(cross(unit(dFdx(v_position)), dFdy(v_position)));
        normal *= dot(normal, to_eye) < 0.0 ? -side : side;
    }
    return normal;
}

// The tangent runs along +u, and the bitangent up the picture, which is -v.
vec3 bumped_normal(vec3 normal, vec3 bump) {
    vec3 tangent, bitangent;
    if (has_tangents) {
        tangent = v_tangent.xyz;
        bitangent = cross(normal, tangent) * v_tangent.w;
    } else {
        // The chain rule gives position's change along u and v, apart from a factor of which only the sign matters.
        vec2 uv = uv_of(MAP_NORMAL), uv_x = dFdx(uv), uv_y = dFdy(uv);
        vec3 position_x = dFdx(v_position), position_y = dFdy(v_position);
        float orientation = sign(uv_x.x * uv_y.y - uv_x.y * uv_y.x);
        tangent = (position_x * uv_y.y - position_y * uv_x.y) * orientation;
        bitangent = (position_x * uv_y.x - position_y * uv_x.x) * orientation;
        tangent = unit(tangent - normal * dot(normal, tangent));
        bitangent = unit(bitangent - normal * dot(normal, bitangent));
    }
    return unit(tangent * bump.x + bitangent * bump.y + normal * bump.z);
}

// Gives a surface its normals.
void orient(inout Surface surface) {
    float side = 1.0;
    if (is_double_sided) side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 normal = geometric_normal(towards_eye(v_position), side);
    if (has_normals && !is_lambert && !is_toon) surface.roughness = filtered_roughness(surface.roughness, normal);
    surface.smooth_normal = normal * side;
    if (has_normal_map) normal = bumped_normal(normal, surface.bump);
    surface.normal = normal * side;
}

Surface read_surface() {
    vec4 base = vec4(1.0), emissive = vec4(1.0);
    vec3 metallic_roughness = vec3(1.0), bump = vec3(0.5, 0.5, 1.0);
    float occlusion = 1.0, bias = view.mip_bias;
    // Side by side, because the software rasteriser shares addresses between neighbouring reads.
    if (has_base_color_map) base = texture(base_color_map, uv_of(MAP_BASE_COLOR), bias);
    if (has_metallic_roughness_map)
        metallic_roughness = texture(metallic_roughness_map, uv_of(MAP_METALLIC_ROUGHNESS), bias).rgb;
    if (has_normal_map) bump = texture(normal_map, uv_of(MAP_NORMAL), bias).rgb;
    if (has_occlusion_map) occlusion = texture(occlusion_map, uv_of(MAP_OCCLUSION), bias).r;
    if (has_emissive_map) emissive = texture(emissive_map, uv_of(MAP_EMISSIVE), bias);

    vec3 baked = vec3(0.0);
    if (has_lightmap) baked = texture(lightmap, lightmap_uv(), bias).rgb * material.lightmap_intensity;

    if (has_packed_occlusion) occlusion = metallic_roughness.r;
    if (shows_targets) {
        base = straighten(base, material.base_color_texels);
        emissive = straighten(emissive, material.emissive_texels);
    }
    base *= material.base_color;
    if (has_colors) base *= v_color;

    Surface surface = plain_surface(v_position, vec3(0.0));
    surface.base_color = base.rgb;
    surface.alpha = base.a;
    surface.metallic = material.metallic * metallic_roughness.b;
    surface.roughness = material.roughness * metallic_roughness.g;
    surface.occlusion = mix(1.0, occlusion, material.occlusion_strength);
    surface.emissive = material.emissive * emissive.rgb;
    surface.baked_light = baked;
    surface.toon_bands = material.toon_bands;
    surface.porosity = material.porosity;
    surface.pooling = material.pooling;
    surface.bump = (bump * 2.0 - 1.0) * vec3(vec2(material.normal_scale), 1.0);
    if (!is_unlit) orient(surface);
    return surface;
}
