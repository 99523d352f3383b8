// Fog whose density falls exponentially with height, and the haze of rain. Include it after view.glsl and vector.glsl.

layout(constant_id = 32) const bool has_fog = false;

const float RAIN_HEIGHT = 300.0; // A ray that has risen this far has left the rain, so some of the sky shows.

// The share of light that crosses `span` metres of fog, between two heights above the camera (Beer-Lambert).
float fog_transmittance(float span, float from_height, float to_height) {
    const float thickest = 60.0; // As an exponent. It keeps the density finite far below the fog's base.
    // Starting from the lower end, the mean density is a share of that there, and nothing can overflow.
    float lowest = min(view.fog_exponent - view.fog_falloff * min(from_height, to_height), thickest);
    float rise = view.fog_falloff * abs(to_height - from_height);
    float mean = rise < 0.01 ? 1.0 - 0.5 * rise : (1.0 - exp(-rise)) / rise;
    float in_rain = RAIN_HEIGHT / max(to_height - from_height, RAIN_HEIGHT);
    return exp(-span * (exp(lowest) * mean + view.rain_extinction * in_rain));
}

// What endless fog looks like in a direction: a Fourier series round the horizon.
vec3 fog_color(vec3 direction) {
    vec3 color = view.fog_colors[0].rgb;
    vec2 first = direction.xz, wave = first;
    for (int i = 1; i < view.fog_color_count; i += 2) {
        color += view.fog_colors[i].rgb * wave.x + view.fog_colors[i + 1].rgb * wave.y;
        wave = vec2(wave.x * first.x - wave.y * first.y, wave.x * first.y + wave.y * first.x);
    }
    return max(color, 0.0);
}

// `light` as it arrives from `span` metres along a ray that starts `height` above the camera.
vec3 fogged_along(vec3 light, vec3 direction, float span, float height) {
    float clear = min(view.fog_start, span);
    float share = fog_transmittance(span - clear, height + direction.y * clear, height + direction.y * span);
    return light * share + fog_color(direction) * (1.0 - share);
}

// `light` as it arrives from a position. The rays of a parallel view start in the plane of the camera.
vec3 fogged(vec3 light, vec3 position) {
    vec3 direction = unit(position * view.eye.w - view.eye.xyz);
    float span = max(dot(position, direction), 0.0);
    return fogged_along(light, direction, span, position.y - direction.y * span);
}
