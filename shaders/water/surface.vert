#version 450
#extension GL_GOOGLE_include_directive : require
// Calm water is one cell. Stirred water is a mesh over the swell's grid, with a rim of cells that reach to its sides.
// An instance is a row.
#include "view.glsl"

#include "block.glsl"

layout(location = 0) out vec3 v_position;
layout(location = 1) out vec2 v_place;

void main() {
    const int right_corners = 0x34, far_corners = 0x16; // A bit for each of a cell's six.
    int corner = gl_VertexIndex % 6;
    vec2 line = vec2(gl_VertexIndex / 6 + ((right_corners >> corner) & 1),
                     gl_InstanceIndex + ((far_corners >> corner) & 1));
    vec2 place = (2.0 * line - 1.0) * water.half_size;
    float height = 0.0;
    if (has_swell) {
        place = water.grid_corner + (line - 1.0) / water.mesh_cells * water.grid_size;
        place = clamp(place, -water.half_size, water.half_size);
        place = mix(place, -water.half_size, lessThan(line, vec2(0.5)));
        place = mix(place, water.half_size, greaterThan(line, water.mesh_cells + 1.5));
        height = swell_at(place).z;
    }
    v_place = place;
    v_position = (water.to_world * vec4(place.x, height, place.y, 1.0)).xyz;
    gl_Position = view.to_clip * vec4(v_position, 1.0);
}
