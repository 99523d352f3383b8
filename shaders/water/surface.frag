#version 450
#extension GL_GOOGLE_include_directive : require
// The surface of a pond or a lake. Fresnel's law shares each pixel between what it reflects and what lies beneath.
#include "body.glsl"

#include "coat.glsl"
#include "ripples.glsl"

layout(constant_id = 54) const bool has_mirror = false;
layout(constant_id = 56) const bool is_from_below = false;

layout(set = 1, binding = 3) uniform sampler2D mirror;

layout(location = 0) in vec3 v_position;
layout(location = 1) in vec2 v_place;

const float INDEX = 1.333, HEAD_ON = 0.0204;

// Unpolarised, for light that meets a medium whose index is `ratio` times that of its own.
float fresnel(float cosine, float ratio) {
    float inner = sqrt(max(1.0 - (1.0 - cosine * cosine) / (ratio * ratio), 0.0));
    vec2 amplitudes = vec2(cosine - ratio * inner, ratio * cosine - inner)
                      / vec2(cosine + ratio * inner, ratio * cosine + inner);
    return 0.5 * dot(amplitudes, amplitudes);
}

vec2 uv_of(vec4 clip) { return clip.xy * (0.5 / max(clip.w, 1e-9)) + 0.5; }
vec2 pixel_of(vec4 clip) { return uv_of(clip) * water.frame_size; }

// ---- Reflection

// As level_for() in shade.glsl.
vec3 surroundings(vec3 direction, float roughness) {
    const float rough_levels = 5.0, sky_distance = 1e6;
    float mip = max(view.environment_levels - rough_levels * (1.0 - roughness) * (1.0 - roughness), 0.0);
    vec3 light = view.ambient_above;
    if (has_environment) light += environment_at(direction, mip) * view.environment_scale;
    if (has_fog) light = fogged(fogged_along(light, direction, sky_distance, v_position.y), v_position);
    return light;
}

// How far off a reflected thing is is not known, so it is taken to be `reach` away. Fine slopes spread a ray in its own
// upright plane far more than across it, which is what draws reflections out into streaks.
vec4 mirrored_light(vec3 direction, float deviation, float reach) {
    const int taps = 4;
    vec3 rise = unit(UP - direction * direction.y) * (2.0 * deviation * reach);
    vec3 target = v_position + direction * reach;
    vec2 middle = uv_of(water.to_mirror * vec4(target, 1.0));
    vec2 spread = uv_of(water.to_mirror * vec4(target + rise, 1.0)) - middle;
    // What would be sent down into the water is sent up again by the next wave.
    float lowest = min(direction.y / max(2.0 * deviation, 1e-6), sqrt(3.0));
    vec4 sum = vec4(0.0);
    for (int i = 0; i < taps; i++) {
        vec2 uv = middle + spread * mix(-lowest, sqrt(3.0), (float(i) + water.phase) / float(taps));
        sum += textureLod(mirror, clamp(uv, water.mirrored.xy, water.mirrored.zw), 0.0);
    }
    return from_frame(sum / float(taps));
}

vec3 reflection(vec3 to_eye, vec3 normal, float deviation, float roughness, float reach) {
    vec3 direction = reflect(-to_eye, normal);
    direction.y = abs(direction.y);
    vec4 seen = vec4(0.0);
    if (has_mirror) seen = mirrored_light(direction, deviation, reach);
    if (seen.a < 0.999) seen.rgb += surroundings(direction, roughness) * (1.0 - seen.a);
    return seen.rgb;
}

// ---- Refraction

// What the frame shows in the direction of a point.
struct Beneath {
    vec2 pixel;
    float gap;  // How much further along the view it is.
    float drop; // How far beyond the surface, straight down. It is negative for a thing on the eye's side.
};

Beneath beneath_at(vec3 point) {
    vec2 pixel = clamp(pixel_of(view.to_clip * vec4(point, 1.0)), water.copied.xy, water.copied.zw);
    vec3 sight = point * view.eye.w - view.eye.xyz;
    float gap = depth_behind(pixel) - dot(point, view.forward);
    float height = point.y + sight.y * gap / dot(sight, view.forward) - v_position.y;
    return Beneath(pixel, gap, is_from_below ? height : -height);
}

// A ray would leave the picture near its edge, where nothing is known. It is bent less there, so as to stay inside.
vec3 kept_in_picture(vec3 straight, vec3 bent) {
    vec2 offset = pixel_of(view.to_clip * vec4(v_position + bent, 1.0)) - gl_FragCoord.xy;
    vec2 room = mix(gl_FragCoord.xy - water.picture.xy, water.picture.zw - gl_FragCoord.xy,
                    greaterThan(offset, vec2(0.0)));
    vec2 crowding = offset / max(room, 0.5);
    return mix(straight, bent, water.refraction * inversesqrt(1.0 + 2.0 * dot(crowding, crowding)));
}

// Follows `ray` from the surface to where it passes behind the frame. A thing on the eye's side of the water says
// nothing of the ray, and is passed over; so is one that the ray is far behind.
Beneath march(vec3 ray, Beneath found) {
    const int steps = 6;
    const float overshoot = 1.5, thickness_in_strides = 1.2;
    vec3 stride = ray * (overshoot / float(steps));
    float thickness = thickness_in_strides * length(stride), reached = 0.0, crossing = 0.0;
    for (int i = 1; i <= steps && crossing == 0.0; i++) {
        Beneath next = beneath_at(v_position + stride * float(i));
        if (next.drop > 0.0 && next.gap > -thickness) {
            if (next.gap > 0.0) found = next, reached = float(i);
            else crossing = mix(reached, float(i), found.gap / max(found.gap - next.gap, 1e-9));
        }
    }
    if (crossing > 0.0) {
        Beneath hit = beneath_at(v_position + stride * crossing);
        if (hit.drop > 0.0) found = hit;
    }
    return found;
}

// Filtering would bleed in the edge of a thing in front, so beside one it takes a whole texel.
vec2 clear_of_edges(vec2 pixel) {
    vec2 low = max(pixel - 0.5, water.copied.xy), high = min(pixel + 0.5, water.copied.zw);
    vec4 depths = vec4(depth_behind(low), depth_behind(high), depth_behind(vec2(low.x, high.y)),
                       depth_behind(vec2(high.x, low.y)));
    const float largest_step = 0.03; // As a share of the depth.
    float nearest = min(min3(depths.xyz), depths.w), farthest = max(max3(depths.xyz), depths.w);
    return farthest - nearest > largest_step * abs(nearest) ? floor(pixel) + 0.5 : pixel;
}

// `sight` is the way from the surface to what the pixel showed without the water. The first guess is that it is level.
Beneath look_through(vec3 sight, vec3 bent) {
    const float faintest = 4.0, deepest = 50.0; // The first is an exponent, which the light meets going down and up.
    Beneath found = Beneath(gl_FragCoord.xy, dot(sight, view.forward), abs(sight.y));
    float farthest = min(faintest / max(min3(water.extinction), 1e-6), deepest);
    if (water.refraction > 0.0 && (found.drop < farthest || is_from_below)) {
        float way = max(found.drop / max(abs(bent.y), 0.1), 1e-9), followed = min(way, farthest);
        found = march(kept_in_picture(sight * (followed / way), bent * followed), found);
        found.pixel = clear_of_edges(found.pixel);
    }
    return found;
}

// ---- Lights

struct Lit {
    vec3 glints, body; // The second is what a white surface would show.
};

void add_light(Light light, Coat coat, vec3 to_eye, inout Lit lit) {
    vec3 to_light;
    vec3 illuminance = illuminance_at(light, v_position, to_light);
    if (to_light.y * max3(illuminance) > 0.0) {
        illuminance *= shadow_at(light.shadow, v_position, UP, to_light);
        lit.glints += illuminance * coat_highlight(coat, to_eye, to_light);
        lit.body += illuminance * (to_light.y / PI);
    }
}

Lit light_on(Coat coat, vec3 to_eye) {
    Lit lit = Lit(vec3(0.0), sky_light());
    for (int i = 0; i < view.light_count; i++)
        if (may_light(lights.list[i], v_position, UP)) add_light(lights.list[i], coat, to_eye, lit);
    if (has_clusters) {
        Cluster cluster = cluster_at(v_position);
        for (int i = 0; i < cluster.count; i++) {
            Light light;
            if (next_light(cluster, i, v_position, light)) add_light(light, coat, to_eye, lit);
        }
    }
    return lit;
}

// ---- The two sides

// The mirror and the frame have their fog already.
vec3 from_above(vec3 to_eye, vec3 normal, Ripples ripples, vec3 sight, float footprint) {
    const float least_roughness = 0.06; // The sun's disc spreads a glint about so much.
    const float shore_depth = 0.02, reach_share = 0.4, reach_in_depths = 12.0, reach_in_parallel = 100.0;
    float deviation = sqrt(0.5 * ripples.variance), roughness = sqrt(sqrt(ripples.variance));
    // At a grazing angle, the facets that are seen are mostly those that lean towards the eye.
    float cosine = max(dot(normal, to_eye), 0.0), lean = deviation * deviation / (deviation + cosine + 1e-6);
    float shore = smoothstep(0.0, shore_depth + 0.5 * footprint * to_eye.y, -sight.y);
    float reflectance = fresnel(min(cosine + lean, 1.0), INDEX) * shore;

    // By the shore, what is reflected is the shore.
    float reach = view.eye.w > 0.0 ? reach_share * length(v_position) : reach_in_parallel * footprint;
    reach = min(reach, reach_in_depths * -sight.y);
    vec3 mirrored = reflection(to_eye, normal, deviation, roughness, reach);

    Lit lit = light_on(make_coat(shore, HEAD_ON, max(roughness, least_roughness), normal, to_eye), to_eye);
    vec3 own = water.color * lit.body, bent = refract(-to_eye, normal, 1.0 / INDEX);
    if (has_fog) {
        own = fogged(own, v_position);
        lit.glints = fogged(lit.glints, v_position) - fogged(vec3(0.0), v_position);
    }
    Beneath beneath = look_through(sight, bent);
    // The light has come down to the bed as well.
    vec3 body = through_water(light_behind(beneath.pixel), beneath.drop * (1.0 + 1.0 / max(-bent.y, 0.1)), own);
    return mix(body, mirrored, reflectance) + lit.glints;
}

// Outside Snell's window, the surface reflects only the depths.
vec3 from_below(vec3 to_eye, vec3 normal, vec3 sight) {
    float reflectance = fresnel(max(-dot(normal, to_eye), 1e-3), 1.0 / INDEX);
    vec3 above = vec3(0.0), depths = murk();
    if (reflectance < 1.0) above = light_behind(look_through(sight, refract(-to_eye, -normal, INDEX)).pixel);
    return through_water(mix(above, depths, reflectance), length(v_position) * water.immersion, depths);
}

void main() {
    float sample_width = sqrt(view.sample_area);
    vec2 across = dFdx(v_position.xz) * sample_width, down = dFdy(v_position.xz) * sample_width;
    vec3 to_eye = unit(view.eye.xyz - v_position * view.eye.w);
    Ripples ripples = ripples_at(v_position, v_place, across, down);
    vec3 normal = unit(vec3(-ripples.slope.x, 1.0, -ripples.slope.y));

    float gap = max(depth_behind(gl_FragCoord.xy) - dot(v_position, view.forward), 0.0);
    vec3 sight = to_eye * (gap / dot(to_eye, view.forward)), light;
    if (is_from_below) light = from_below(to_eye, normal, sight);
    else light = from_above(to_eye, normal, ripples, sight, max(length(across), length(down)) / sample_width);
    out_color = vec4(to_frame(max(light, 0.0)), 1.0);
}
