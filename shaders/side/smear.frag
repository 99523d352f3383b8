#version 450
// One step of the mirror's smear: half the height and twice the blur. A rough surface tilts light as far sideways as
// up and down, but seen at a slant the sideways part shrinks by the sine of the angle of view.

layout(constant_id = 0) const bool spreads_sideways = false;

layout(std140, set = 0, binding = 0) uniform Smear {
    vec2 pixel;   // Of the target, in uv.
    vec2 blur;    // The deviation that the source already has in height, in uv along each axis.
    vec2 tangent; // Of the angle of view: at the top, and its growth to the bottom.
} smear;

layout(set = 1, binding = 0) uniform sampler2D source;

layout(location = 0) out vec4 out_color;

// Four bilinear taps that add three times the variance that was there, which doubles the deviation.
vec3 column(vec2 uv) {
    vec2 inner = vec2(0.0, 0.85 * smear.blur.y), outer = 3.0 * inner;
    return 0.33 * (textureLod(source, uv - inner, 0.0).rgb + textureLod(source, uv + inner, 0.0).rgb)
           + 0.17 * (textureLod(source, uv - outer, 0.0).rgb + textureLod(source, uv + outer, 0.0).rgb);
}

void main() {
    vec2 uv = gl_FragCoord.xy * smear.pixel;
    vec3 light = column(uv);
    if (spreads_sideways) {
        const float spacing = 2.12; // Three equal taps this far apart have a variance of 3.
        float tangent = max(smear.tangent.x + smear.tangent.y * uv.y, 0.0);
        vec2 aside = vec2(spacing * smear.blur.x * tangent * inversesqrt(1.0 + tangent * tangent), 0.0);
        light = (light + column(uv - aside) + column(uv + aside)) * (1.0 / 3.0);
    }
    out_color = vec4(light, 1.0);
}
