#version 450
#extension GL_GOOGLE_include_directive : require
// Adds up the light of some of the environment's beams, and how much of it arrives: diffuse light in red, green and
// blue, and light from around the mirror direction in alpha. The source has a depth map for each beam.
#include "grid.glsl"

const int COLUMNS = 4, BEAMS = 16;

struct Beam {
    vec4 x, y, z; // From a position to texels of its map. Depth is in texels too.
    vec4 toward;  // And, in w, how far its light spreads, as a tangent.
    vec4 light;   // And, in w, its mean.
};

layout(std140, set = 0, binding = 8) uniform Beams {
    Beam list[BEAMS];
    float side;        // Of a map, in texels.
    float texel_width; // In metres.
} beams;

layout(location = 1) out vec4 out_whole;

struct Receiver {
    vec3 at;
    vec2 slope; // Of its plane's depth.
    vec2 corner;
};

// How far above the receiver's plane the map is, a little way off.
float blocker_height(Receiver receiver, vec2 offset) {
    vec2 texel = floor(clamp(receiver.at.xy + offset, 0.0, beams.side - 1.0));
    float depth = texelFetch(source, ivec2(texel + receiver.corner), 0).r;
    return depth < 1.0 ? receiver.at.z + dot(texel + 0.5 - receiver.at.xy, receiver.slope) - depth * beams.side : 0.0;
}

// A beam is wide, and each pixel tests a ray of its own within it, which leans by `lean`. To know where that ray
// passes a blocker takes the blocker's height, which is sought overhead and then along the ray.
bool is_blocked(Receiver receiver, vec2 lean) {
    const float usual_height = 0.3; // As a share of the scene's size.
    float height = blocker_height(receiver, vec2(0.0));
    if (height <= 0.0) height = blocker_height(receiver, lean * (usual_height * beams.side));
    if (height > 0.0) height = blocker_height(receiver, lean * height);
    return height > 0.0;
}

void main() {
    const float lift = 0.6, least_n_l = 0.05;              // The first is in texels of a map.
    const float least_lobe = 0.002;                        // Keeps the ratio steady where the lobe holds no beam.
    const vec2 golden_turn = vec2(-0.7373689, 0.6754903);  // The cosine and the sine of the golden angle.
    ivec2 texel = own_texel();
    float depth = depth_at(texel);
    out_color = out_whole = vec4(0.0);
    if (depth == 0.0) return;

    vec3 position = position_at(texel, depth), normal = normal_at(texel);
    vec3 mirror = reflect(-towards_eye(position), normal);
    vec4 lifted = vec4(position + normal * (lift * beams.texel_width), 1.0), lit = vec4(0.0), whole = vec4(0.0);
    vec2 pattern = interleaved(), way = vec2(cos(2.0 * PI * pattern.x), sin(2.0 * PI * pattern.x));
    for (int i = 0; i < BEAMS; i++) {
        way = turned(way, golden_turn);
        float n_l = dot(normal, beams.list[i].toward.xyz);
        if (n_l <= least_n_l) continue;
        float lobe = max(dot(mirror, beams.list[i].toward.xyz), 0.0);
        lobe *= lobe;
        lobe *= lobe;
        vec4 light = beams.list[i].light * (n_l - least_n_l) * vec4(1.0, 1.0, 1.0, lobe * lobe + least_lobe);
        whole += light;

        vec4 x = beams.list[i].x, y = beams.list[i].y;
        Receiver receiver = Receiver(vec3(dot(x, lifted), dot(y, lifted), dot(beams.list[i].z, lifted)),
                                     vec2(dot(x.xyz, normal), dot(y.xyz, normal)) * (beams.texel_width / n_l),
                                     vec2(i % COLUMNS, i / COLUMNS) * beams.side);
        float reach = sqrt(fract(pattern.y + GOLDEN_STEP * float(i)));
        if (!is_blocked(receiver, way * (reach * beams.list[i].toward.w))) lit += light;
    }
    out_color = lit;
    out_whole = whole;
}
