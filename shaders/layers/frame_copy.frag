#version 450
// Copies a picture into a part of the target, or halves it.

layout(std140, set = 0, binding = 0) uniform FrameCopy {
    vec2 corner, to_source; // From a position in the target to the same place in the source.
    vec2 reach;             // Of the taps that halve it. 0 copies.
} copy;

layout(set = 1, binding = 0) uniform sampler2D source;

layout(location = 0) out vec4 out_color;

void main() {
    vec2 uv = (gl_FragCoord.xy - copy.corner) * copy.to_source, across = vec2(copy.reach.x, -copy.reach.y);
    if (copy.reach.x == 0.0) out_color = textureLod(source, uv, 0.0);
    else
        out_color = 0.25 * (textureLod(source, uv - copy.reach, 0.0) + textureLod(source, uv + copy.reach, 0.0)
                            + textureLod(source, uv - across, 0.0) + textureLod(source, uv + across, 0.0));
}
