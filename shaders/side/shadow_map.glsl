// The frame's shadow map, which holds the share of each lamp that is hidden. pc_draw_with_lamps() binds it.

layout(set = 1, binding = 15) uniform sampler2D shadow_map;

float visible_share(vec2 uv) {
    const float rounding = 1.02; // Several edges' shares, each rounded to a byte, can add up to just under a whole.
    return max(1.0 - rounding * textureLod(shadow_map, uv, 0.0).r, 0.0);
}
