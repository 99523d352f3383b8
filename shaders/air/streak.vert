#version 450
#extension GL_GOOGLE_include_directive : require
// A falling drop, or a droplet of a burst, as a quad that is lit at its ends.
#include "environment.glsl"
#include "quad_corner.glsl"
#include "vector.glsl"

#include "fog.glsl"
#include "light.glsl"
#include "shelter.glsl"

#include "landing.glsl"

layout(constant_id = 1) const bool is_droplet = false;
layout(constant_id = 2) const bool has_environment = false;

// These are the fields of pc_air_streak.
layout(location = 0) in vec4 in_head;   // And its reach.
layout(location = 1) in vec4 in_path;   // And its opacity.
layout(location = 2) in vec4 in_column; // And its least cosine.
layout(location = 3) in float in_width;

layout(location = 0) out vec2 v_within; // From the head at 0 to the tail at 1, and from -1 to 1 across.
layout(location = 1) out vec4 v_light;  // And its opacity.

// The roughest level of the environment has a cosine's lobe, whose mean cosine is nearly the phase function's. A drop
// is a lens that shows the sky, even to an eye that looks down on it.
vec3 surrounding_light(vec3 ahead) {
    const float skyward = 0.8;
    vec3 direction = unit(ahead + vec3(0.0, skyward, 0.0));
    vec3 light = mix(view.ambient_below, view.ambient_above, 0.5 + 0.5 * direction.y);
    if (has_environment) light += environment_at(direction, view.environment_levels) * view.environment_scale;
    return light;
}

vec3 light_of_drop(vec3 position) {
    const float gain = 2.2, lamp_gain = 3.0; // By eye. Real drops flash as they wobble, and that is what one sees.
    const float brightest = 6.0;             // As the frame holds it. One that passes through a lamp would be a flash.
    vec3 ahead = unit(position * view.eye.w - view.eye.xyz), direct = vec3(0.0);
    for (int i = 0; i < air.light_count; i++) {
        vec3 offset = lights.list[i].position - position, to_light;
        if (dot(offset, offset) * lights.list[i].inverse_range_squared >= 1.0) continue;
        vec3 lux = illuminance_at(lights.list[i], position, to_light);
        float unshadowed = shadow_at(lights.list[i].shadow, position, vec3(0.0), to_light);
        direct += lux * (rain_phase(dot(to_light, ahead)) * unshadowed);
    }
    vec3 light = surrounding_light(ahead) * gain + direct * (lamp_gain / WHOLE_SPHERE);
    light /= max(max(light.r, max(light.g, light.b)) * view.exposure / brightest, 1.0);
    if (has_fog) light = fogged(light, position);
    return light;
}

// A crown leans as the surface does, and a drop that only grazes it throws none.
float throw_from_landing(inout vec3 head, inout vec3 path) {
    const float lean = 0.7;
    vec3 landing, normal;
    bool lands = find_landing(in_column.xyz, landing, normal);
    head.xz += normal.xz * (head.y * lean);
    path.xz += normal.xz * (path.y * lean);
    head += landing;
    return lands && dot(normal, view.wet.slant) > in_column.w ? 1.0 : 0.0;
}

// In pixels. Each drop that is drawn stands for many, and for more the further it is.
float width_at(float w) {
    const float share_of_a_metre = 0.0013; // Of the height of a picture that is a metre high there.
    const float shrinking = 0.4;
    float zoom = length(vec3(view.to_clip[0].y, view.to_clip[1].y, view.to_clip[2].y));
    float pixels_a_metre = air.scale * zoom / (2.0 * view.pixel.y * w);
    return in_width * share_of_a_metre * air.rows * pow(pixels_a_metre / air.rows, shrinking);
}

// A near drop is out of focus, and the nearest would cross the picture in one frame.
float sharpness_at(float metres) {
    const float nearest = 0.25, in_focus = 6.0;
    return sqrt(clamp((metres - nearest) / in_focus, 0.0, 1.0));
}

void main() {
    const float shortest = 2.0, fading_share = 0.25; // In pixels, and of its reach.
    const float farthest_z = 0.999999;
    vec2 corner = quad_corner(gl_VertexIndex);
    vec3 head = in_head.xyz, path = in_path.xyz;
    float opacity = in_path.w;
    if (is_droplet) opacity *= throw_from_landing(head, path);
    opacity *= clamp((1.0 - dot(head, view.forward) / in_head.w) / fading_share, 0.0, 1.0);

    vec4 from = view.to_clip * vec4(head, 1.0), to = view.to_clip * vec4(head + path, 1.0);
    if (view.eye.w != 0.0) opacity *= sharpness_at(min(from.w, to.w) / air.scale);
    v_within = vec2(corner.x, corner.y * 2.0 - 1.0);
    v_light = vec4(0.0);
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0); // Out of view.
    if (!is_droplet) opacity *= rain_in_air(head);
    if (opacity <= 0.0) return;

    // A tent as wide as this covers as much as a box of `width`, so what is thinner than a pixel fades instead.
    float width = width_at(from.w), half_width = max(width, 1.0);
    vec3 start = from.xyz / from.w, end = to.xyz / to.w;
    vec2 along = (end.xy - start.xy) / (2.0 * view.pixel) + vec2(0.0, -1e-4); // Never of length 0.
    float span = length(along);
    along /= span;
    vec2 offset = along * (max(span, shortest) * corner.x) + vec2(-along.y, along.x) * (half_width * v_within.y);
    // The near and far planes may be fitted to a model, and the rain is all around it.
    float z = clamp(mix(start.z, end.z, corner.x), -1.0, farthest_z);
    gl_Position = vec4(start.xy + offset * (2.0 * view.pixel), z, 1.0);
    v_light = vec4(light_of_drop(head + path * corner.x), opacity * width / half_width);
}
