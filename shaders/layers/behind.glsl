// What is seen through a transmissive surface: a copy of the frame so far, which src/render/transmission.c makes.
// Such a surface is not in the surface buffer, so the copy takes the sampler that the visibility buffer has for others.

layout(std140, set = 0, binding = 10) uniform Behind {
    mat3 to_world;   // Of the mesh, whose units its thickness is in.
    vec3 background; // Stands in for what the frame leaves uncovered, exposed.
    float blur;      // In texels, at a roughness of 1.
    vec2 size;       // Of the copy's first level.
    vec2 texel;      // One over the size of its whole texture.
    float last_level;
} behind;

// The first level is on the left of the texture, and the others run down its right, each half the size of the last.
vec4 behind_level(vec2 uv, float level) {
    float scale = 1.0 / float(1 << int(level));
    vec2 size = floor(behind.size * scale), corner = vec2(0.0);
    if (level > 0.0) corner = behind.size - vec2(0.0, floor(behind.size.y * scale * 2.0));

    // A cubic B-spline from four bilinear taps (Sigg and Hadwiger, GPU Gems 2), or blur would show its texels. The
    // first level is not blurred at all.
    vec2 at = uv * size, cell = floor(at - 0.5), t = at - 0.5 - cell, s = 1.0 - t;
    vec2 first = s * s * s / 6.0, last = t * t * t / 6.0, second = 2.0 / 3.0 - t * t + 3.0 * last;
    vec2 low_weight = first + second;
    vec4 taps = vec4(cell + 0.5 - first / low_weight, cell + 1.5 + last / (1.0 - low_weight));
    if (level == 0.0) taps = at.xyxy;
    taps = (clamp(taps, vec4(0.5), size.xyxy - 0.5) + corner.xyxy) * behind.texel.xyxy;
    return mix(mix(textureLod(visibility, taps.zw, 0.0), textureLod(visibility, taps.xw, 0.0), low_weight.x),
               mix(textureLod(visibility, taps.zy, 0.0), textureLod(visibility, taps.xy, 0.0), low_weight.x),
               low_weight.y);
}

// The radiance that reaches the eye from the way of a position, premultiplied by how much is there.
vec4 light_behind(vec3 position, float roughness) {
    vec4 clip = view.to_clip * vec4(position, 1.0);
    vec2 uv = clamp(clip.xy / max(clip.w, 1e-9) * 0.5 + 0.5, 0.0, 1.0);
    float level = min(log2(max(behind.blur * roughness * roughness, 1.0)), behind.last_level), sharper = floor(level);
    vec4 color = behind_level(uv, sharper);
    if (level > sharper) color = mix(color, behind_level(uv, sharper + 1.0), level - sharper);
    if (is_low_range) color.rgb = straighten(color, TEXELS_ENCODED).rgb * color.a;
    return vec4(color.rgb / view.exposure, color.a);
}
