// How plants move in the wind. Nothing here reads a normal, so every pass finds the same positions.

const float TAU = 6.2831853;

struct Breeze {
    vec2 direction;
    float push;  // 1 in a gust of 12 m/s.
    float gust;  // How much faster than the mean wind it is, as a share of that.
    float phase; // The plant's own.
};

// Drag grows with the square of speed, until the plant has streamlined and gives no more.
Breeze breeze_at(vec2 offset, float seed) {
    const float half_bent_speed = 6.0, fullest_push = 1.25;
    float speed = plant.wind_speed;
    for (int i = 0; i < 4; i++) speed += plant.waves[i].w * sin(dot(plant.waves[i].xy, offset) + plant.waves[i].z);
    float push = fullest_push * speed * speed / (speed * speed + half_bent_speed * half_bent_speed);
    return Breeze(plant.wind_direction * sign(speed), push, speed / plant.wind_speed - 1.0, TAU * seed);
}

// `p` is from the plant's foot. The stem becomes a parabola, and drops so as to keep its length.
vec3 bending(vec3 p, Breeze breeze, float response) {
    const float sway = 0.1, side_sway = 0.08;
    float along = max(p.y, 0.0) / plant.height, phase = plant.phases.x + breeze.phase;
    float lean = plant.bend * response * breeze.push * (1.0 - sway + sway * sin(phase));
    vec2 way = breeze.direction + vec2(-breeze.direction.y, breeze.direction.x) * (side_sway * cos(phase));
    float slope = lean * along;
    return vec3(way.x, -slope * (2.0 / 3.0), way.y) * (slope * along * plant.height);
}

// All of a branch lies in one compass direction, so it has one phase.
vec3 swinging(vec3 p, Breeze breeze) {
    const vec2 phase_by_direction = vec2(3.1, 2.3);
    const float still_foot = 0.1; // Of the height. Roots may reach as far out as branches.
    float from_axis = length(p.xz);
    vec2 outwards = p.xz / max(from_axis, 1e-6);
    float amplitude = plant.swing * breeze.push * max(from_axis - plant.trunk_radius, 0.0)
                      * clamp(p.y / (still_foot * plant.height), 0.0, 1.0);
    float beat = sin(plant.phases.y + breeze.phase + dot(outwards, phase_by_direction));
    return vec3(-0.5 * outwards.y, 1.0, 0.5 * outwards.x) * (amplitude * beat);
}

// From -1 to 1. The phase turns once in about a leaf's length, and the steps have no common measure.
float trembling(vec3 p, Breeze breeze) {
    const vec3 phase_by_place = vec3(17.3, 11.9, 23.7);
    float share = has_crown ? plant.foliage * leafiness(length(p.xz)) : clamp(p.y / plant.height, 0.0, 1.0);
    float own_phase = has_crown ? dot(p, phase_by_place) : 0.0;
    return plant.flutter * share * min(breeze.push, 1.0) * sin(plant.phases.z + breeze.phase + own_phase);
}
