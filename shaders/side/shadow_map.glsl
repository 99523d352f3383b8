// The frame's shadow map, which holds the share of each lamp that is hidden. pc_draw_with_lamps() binds it.

layout(set = 1, binding = 15) uniform sampler2D shadow_map;

// Blockers and their children have a channel of their own; see shadow.frag.
float visible_share(vec2 uv, bool on_blocker) {
    const float rounding = 1.02; // Several edges' shares, each rounded to a byte, can add up to just under a whole.
    vec2 hidden = textureLod(shadow_map, uv, 0.0).rg;
    return max(1.0 - rounding * (on_blocker ? hidden.r : hidden.g), 0.0);
}
