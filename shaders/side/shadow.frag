#version 450
// The share of a lamp's disc that one edge hides from a texel. src/side/shadow/source.c has the same rule, without
// the blur. Lengths are in texels.

layout(location = 0) flat in vec2 v_center; // Of the source, in the map.
layout(location = 1) flat in vec4 v_ends;   // Of the edge, from that centre. What is solid lies on its left.
layout(location = 2) flat in vec4 v_shape;  // The edge's direction and length, and the source's radius.

layout(location = 0) out vec4 out_hidden;

// No penumbra is drawn narrower than this each way, which anti-aliases a hard shadow.
const float BLUR = 1.0;

// How far behind its edge the shadow of everything but blockers starts.
const float OVERLAP = 1.5;

// Filtering smears the start of a shadow to both sides. So for blockers, in red, it starts just beyond the edge and
// leaves no dark rim. For the rest, in green, it starts under the blocker and leaves no line of light.
vec2 with_onsets(vec2 point, float hidden) {
    vec2 from_start = point - v_ends.xy, outward = vec2(v_shape.y, -v_shape.x);
    float beyond = dot(from_start, outward), along = dot(from_start, v_shape.xy);
    float past_ends = max(-along, along - v_shape.z), onset = clamp((beyond + max(past_ends, 0.0)) / BLUR, 0.0, 1.0);
    float turned_away = clamp(dot(v_ends.xy, outward) / max(v_shape.w, BLUR), 0.0, 1.0);
    float under = turned_away * clamp(beyond + OVERLAP, 0.0, 1.0) * clamp(0.5 - past_ends, 0.0, 1.0);
    return hidden * onset + vec2(0.0, under * (1.0 - onset * onset));
}

void main() {
    const float tiny = 1e-6;
    vec2 point = gl_FragCoord.xy - v_center;
    float away = sqrt(dot(point, point) + tiny);
    vec2 way = point * (-1.0 / away);

    // Each pair holds both ends: how far to the left of the line to the source, and how far along it.
    vec2 left = way.x * v_ends.yw - way.y * v_ends.xz, ahead = way.x * v_ends.xz + way.y * v_ends.yw + away;
    // Only the part between the texel and the source counts.
    vec2 between = clamp(ahead, 0.0, away);
    float run = ahead.y - ahead.x;
    left += (between - ahead) * ((left.y - left.x) / (abs(run) < tiny ? tiny : run));
    bool is_between = max(ahead.x, ahead.y) > 0.0 && min(ahead.x, ahead.y) < away;

    vec2 t = clamp(left * away / max(v_shape.w * between, BLUR * (away - between) + tiny), -1.0, 1.0);
    vec2 share = t * (0.75 - 0.25 * t * t);
    out_hidden = vec4(with_onsets(point, is_between ? max(share.x - share.y, 0.0) : 0.0), 0.0, 0.0);
}
