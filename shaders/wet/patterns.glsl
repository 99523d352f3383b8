// The patterns in which water lies. They are fixed in the world, and each fades out before it is too fine for a pixel,
// whose width there is `footprint`. Include it after rain_rings.glsl.

// From 0 to 1, and then its slope for each cell. `cells_a_metre` times PATTERN_PERIOD must be whole.
vec3 value_noise(vec2 place, float cells_a_metre) {
    vec2 at = place * cells_a_metre, cell = floor(at), t = at - cell;
    uvec2 low = wrapped_cell(cell, cells_a_metre), high = wrapped_cell(cell + 1.0, cells_a_metre);
    vec4 corners = vec4(byte_of(cell_hash(low), 3), byte_of(cell_hash(uvec2(high.x, low.y)), 3),
                        byte_of(cell_hash(uvec2(low.x, high.y)), 3), byte_of(cell_hash(high), 3));
    vec2 eased = t * t * (3.0 - 2.0 * t), rows = mix(corners.xz, corners.yw, eased.x);
    vec2 slope = vec2(mix(corners.y - corners.x, corners.w - corners.z, eased.y), rows.y - rows.x);
    return vec3(mix(rows.x, rows.y, eased.y), slope * 6.0 * t * (1.0 - t));
}

// Fine unevenness, from -1 to 1, and its slope. It only wanders a little with height, so on a wall it is trails.
vec3 grain_at(vec3 position, float footprint) {
    const float wander = 0.3, cells_a_turn = 16.0, tau = 6.2831853;
    float cells_a_metre = view.wet.beads_a_metre;
    float shown = clamp(1.5 - 3.0 * footprint * cells_a_metre, 0.0, 1.0);
    vec3 grain = vec3(0.0);
    if (shown > 0.0) {
        vec2 place = pattern_place(position);
        float turns = (position.y + view.wet.anchor.y + 3.0 * place.x + 2.0 * place.y) * (cells_a_metre / cells_a_turn);
        vec2 moved = place + vec2(1.0, -1.0) * (sin(fract(turns) * tau) * wander / cells_a_metre);
        grain = (value_noise(moved, cells_a_metre) - vec3(0.5, 0.0, 0.0)) * (2.0 * shown);
    }
    return grain;
}

// A drop that stands on a surface.
struct Bead {
    float cover;
    vec3 offset; // From its middle, in radii.
};

// Each cell of a grid may have one, by the chance `share`. The grid is that of the axis which the surface most faces.
Bead bead_at(vec3 position, vec3 normal, float share, float footprint) {
    float pixel = footprint * view.wet.beads_a_metre, shown = clamp(2.0 - 5.0 * pixel, 0.0, 1.0);
    Bead bead = Bead(0.0, vec3(0.0));
    if (shown * share > 0.0) {
        vec3 size = abs(normal), place = (position + view.wet.anchor) * view.wet.beads_a_metre;
        bool is_level = size.y > max(size.x, size.z), faces_x = !is_level && size.x > size.z;
        vec2 at = vec2(faces_x ? place.z : place.x, is_level ? place.z : place.y);
        vec2 cell = floor(at);
        uint bits = cell_hash(wrapped_cell(cell, view.wet.beads_a_metre));
        float radius = mix(0.16, 0.44, byte_of(bits, 3) * byte_of(bits, 3));
        vec2 offset = (at - cell - 0.5 - (vec2(byte_of(bits, 2), byte_of(bits, 1)) - 0.5) * (1.0 - 2.0 * radius)) / radius;
        float is_there = clamp(8.0 * (share - byte_of(bits, 0)), 0.0, 1.0);
        bead.cover = clamp((1.0 - length(offset)) * radius / pixel, 0.0, 1.0) * is_there * shown;
        bead.offset = is_level ? vec3(offset.x, 0.0, offset.y) : (faces_x ? vec3(0.0, offset.yx) : vec3(offset, 0.0));
    }
    return bead;
}

// The height of level ground's own slight dips, from 0 to 1.
float lie_of_ground(vec3 position) {
    vec2 place = pattern_place(position);
    return 0.68 * value_noise(place, 0.4).x + 0.32 * value_noise(place.yx + 11.3, 1.3).x;
}

// The slope of wavelets that run with the wind. Their periods divide an hour.
vec2 chop_slope(vec3 position, float wind_speed, float footprint) {
    const float tau = 6.2831853, shortest = 0.125, slope_for_speed = 0.0011, steepest = 0.02;
    const mat3x2 waves_a_metre = mat3x2(3.3, 1.9, -2.6, 4.7, 6.9, -3.4), directions = mat3x2(0.87, 0.5, -0.48, 0.87, 0.9, -0.44);
    const vec3 waves_a_second = vec3(2.4, 2.9, 3.5);
    vec3 onwards = sign(view.wet.wind_direction * waves_a_metre * view.wet.wind_speed);
    vec3 waves = sin(fract(pattern_place(position) * waves_a_metre - onwards * waves_a_second * view.time) * tau);
    return directions * waves * (min(slope_for_speed * abs(wind_speed), steepest) * clamp(1.0 - 3.0 * footprint / shortest, 0.0, 1.0));
}
