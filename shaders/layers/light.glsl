// From a Surface and its Layers to the colour that the frame holds, as shade.glsl does for a Surface alone.

vec3 surrounding_light(Surface surface, Lobes lobes, vec3 to_eye) {
    Brdf base = lobes.base;
    Traced traced = traced_lobe(surface, lobes.coat);
    vec3 open = vec3(1.0), unhidden = vec3(1.0);
    occlude(surface.position, base.diffuse_albedo, traced.roughness, surface.normal, to_eye, surface.occlusion, open,
            unhidden);

    vec3 reflected = mix(reflect(-to_eye, surface.normal), surface.normal, base.alpha_squared);
    vec3 specular = surroundings_towards(surface.position, reflected, surface.roughness);
    vec3 diffuse = surroundings_towards(surface.position, surface.normal, 1.0) * open;
    specular *= mix(open, unhidden, traced.base_share);
    vec3 light = (specular * base.specular_albedo + diffuse * base.diffuse_albedo) * lobes.under_sheen;
    // Fibres gather light from all round the horizon, which is nearer to the diffuse lobe than to any reflection.
    if (has_sheen) light += diffuse * lobes.sheen.color * (lobes.sheen.albedo * lobes.under_coat);
    if (has_coat || is_wet)
        light += surroundings_towards(surface.position, coat_reflection(lobes.coat, to_eye), lobes.coat.roughness)
                 * mix(open, unhidden, traced.coat_share) * lobes.coat.albedo;
    return light;
}

// A body of the same index as the air bends no ray, however rough it is.
float refracted_roughness(Surface surface, Layers layers) {
    return surface.roughness * sqrt(clamp(2.0 * layers.ior - 2.0, 0.0, 1.0));
}

// The radiance for each lux of a light. One behind a thin wall shines through as its mirror image would be reflected
// (KHR_materials_transmission), by the lobe in `through`.
vec3 highlights(Surface surface, Lobes lobes, Brdf through, vec3 to_eye, vec3 to_light) {
    vec3 normal = surface.normal, light = vec3(0.0);
    float n_l = dot(normal, to_light);
    if (n_l > 0.0) {
        light = (evaluate_brdf(lobes.base, normal, to_eye, to_light) + lobes.unveiled / PI) * (n_l * lobes.under_sheen);
        if (has_sheen) light += sheen_highlight(lobes.sheen, normal, to_eye, to_light) * lobes.under_coat;
    } else if (is_transmissive) {
        light = evaluate_brdf(through, normal, to_eye, reflect(to_light, normal)) * lobes.passed * -n_l;
    }
    if (has_coat || is_wet) light += coat_highlight(lobes.coat, to_eye, to_light);
    return light;
}

void add_light(Light light, Surface surface, Lobes lobes, Brdf through, vec3 to_eye, inout vec3 sum) {
    vec3 to_light;
    vec3 illuminance = illuminance_at(light, surface.position, to_light);
    bool faces = max(dot(surface.normal, to_light), dot(lobes.coat.normal, to_light)) > 0.0;
    if ((faces || is_transmissive) && max3(illuminance) > 0.0) {
        vec3 lit_side = faces ? surface.smooth_normal : -surface.smooth_normal;
        float share = shadow_at(light.shadow, surface.position, lit_side, to_light);
        if (share > 0.0) sum += highlights(surface, lobes, through, to_eye, to_light) * illuminance * share;
    }
}

vec3 direct_light(Surface surface, Layers layers, Lobes lobes, vec3 to_eye) {
    Brdf through = lobes.base;
    if (is_transmissive) through = make_brdf(vec3(1.0), 1.0, refracted_roughness(surface, layers), lobes.base.n_v);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < view.light_count; i++) add_light(lights.list[i], surface, lobes, through, to_eye, sum);
    if (has_clusters) {
        Cluster cluster = cluster_at(surface.position);
        for (int i = 0; i < cluster.count; i++) {
            Light light;
            if (next_light(cluster, i, surface.position, light)) add_light(light, surface, lobes, through, to_eye, sum);
        }
    }
    return sum;
}

// Adds what is behind to `light`, which has been fogged, and gives the pixel's alpha. Where the frame is uncovered, a
// background will be laid under it later. Alpha can let that through but not tint it, so the colourless part of
// `passed` becomes transparency, and the rest tints a stand-in.
float transmit(vec3 passed, vec4 seen, vec3 position, inout vec3 light) {
    // The fog in front of the surface is in `light` already.
    if (has_fog) seen.rgb = max(seen.rgb - fogged(vec3(0.0), position) * seen.a, 0.0);
    float uncovered = clamp(1.0 - seen.a, 0.0, 1.0), colorless = min3(passed);
    light += passed * seen.rgb + (passed - colorless) * behind.background * (uncovered / view.exposure);
    // Tone mapping keeps a colour below its alpha, so a highlight has to be as opaque as it is bright.
    const float least_alpha = 1e-3;
    return max(1.0 - colorless * uncovered, clamp(max3(light) * view.exposure, least_alpha, 1.0));
}

// Premultiplied.
vec4 shade(Surface surface, Layers layers) {
    vec3 to_eye = towards_eye(surface.position);
    Lobes lobes = make_wet_lobes(surface, layers, to_eye);

    // The ray bends by Snell's law, and goes on for the body's thickness, dimmed by the law of Beer and Lambert.
    vec3 way_through = vec3(0.0);
    if (is_transmissive) {
        float path = layers.thickness * length(surface.smooth_normal * behind.to_world);
        way_through = refract(-to_eye, surface.normal, 1.0 / layers.ior) * path;
        lobes.passed *= exp(-layers.absorption * path) * lobes.under_sheen;
    }

    vec3 light = surface.emissive * lobes.under_coat;
    if (has_environment || has_ambient) light += surrounding_light(surface, lobes, to_eye);
    if (has_lights) light += direct_light(surface, layers, lobes, to_eye);
    if (has_lightmap) light += lobes.diffuse * surface.baked_light * lobes.under_sheen;
    light = max(light, 0.0);
    if (has_fog) light = fogged(light, surface.position);

    float alpha = 1.0;
    if (is_transmissive) {
        vec4 seen = light_behind(surface.position + way_through, refracted_roughness(surface, layers));
        alpha = transmit(lobes.passed, seen, surface.position, light);
    }
    vec4 color = vec4(to_frame(light / alpha), 1.0) * alpha;
    if (is_blended) color *= clamp(surface.alpha, 0.0, 1.0);
    return color;
}
