// For passes that read the surface buffer. Positions have the world's axes, and the camera as their origin.
#include "vector.glsl"
#include "view.glsl"

#include "eye.glsl"

layout(std140, set = 0, binding = 7) uniform Grid {
    mat4 to_grid;     // To x and y in the buffer's texels times w, then depth, then w.
    mat4 from_grid;   // From the first three of those.
    vec2 size;        // Of the buffer.
    vec2 to_w;        // A scale and an offset, from depth.
    vec2 depth_range; // Of all that is drawn.
    float unit_width; // Of a texel where w is 1, in metres.
    int stride;       // The buffer's texels along one of a pass that works at a reduced size.
} grid;

// The bits of a float, as every device can draw into integers: metres along the view's axis, or 0 where nothing is.
layout(set = 1, binding = 0) uniform usampler2D depths;
layout(set = 1, binding = 1) uniform sampler2D normals; // Without bumps. In a still, alpha is the albedo.
// What a pass reads besides.
layout(set = 1, binding = 4) uniform sampler2D source;
layout(set = 1, binding = 5) uniform sampler2D second_source;

layout(location = 0) out vec4 out_color;

const float PI = 3.14159265;
const float GOLDEN_STEP = 0.618034; // The fractions of its multiples spread evenly, however many are taken.

float depth_at(ivec2 texel) { return uintBitsToFloat(texelFetch(depths, texel, 0).r); }
vec3 normal_at(ivec2 texel) { return unit(texelFetch(normals, texel, 0).xyz * 2.0 - 1.0); }
ivec2 own_texel() { return ivec2(gl_FragCoord.xy) * grid.stride; }

float w_at(float depth) { return depth * grid.to_w.x + grid.to_w.y; }
float width_at(float depth) { return w_at(depth) * grid.unit_width; }

vec3 position_at(ivec2 texel, float depth) {
    return (grid.from_grid * vec4((vec2(texel) + 0.5) * w_at(depth), depth, 1.0)).xyz;
}

// Two numbers from 0 to 1 that repeat every three pixels each way, so that a mean of 3 by 3 leaves no trace of them.
// The first comes from a magic square, whose rows and columns have one mean, for where an edge cuts that short.
vec2 interleaved() {
    vec2 cell = floor(gl_FragCoord.xy);
    vec2 digits = floor(3.0 * fract((vec2(cell.x + cell.y, cell.x + 2.0 * cell.y) + 0.5) / 3.0));
    return (3.0 * digits + digits.yx + 0.5) / 9.0;
}

vec2 turned(vec2 v, vec2 turn) { return vec2(v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x); }
