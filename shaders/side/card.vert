#version 450
// Side-view geometry arrives projected, since finding its soft edges takes pixels. The fields are pc_card_vertex's.

layout(location = 0) in vec4 in_clip;
layout(location = 1) in vec4 in_place;
layout(location = 2) in vec4 in_uvs;
layout(location = 3) in float in_fade;
layout(location = 4) in vec4 in_color;
layout(location = 5) in vec4 in_second_color;
layout(location = 6) in vec4 in_surface;
layout(location = 7) in vec4 in_axes;
layout(location = 8) in vec4 in_cell;

layout(location = 0) out vec4 v_place;
layout(location = 1) out vec4 v_uvs;
layout(location = 2) out float v_fade;
layout(location = 3) flat out vec4 v_color;
layout(location = 4) flat out vec4 v_second_color;
layout(location = 5) flat out vec4 v_surface;
layout(location = 6) flat out vec4 v_axes;
layout(location = 7) flat out vec4 v_cell;

invariant gl_Position;

void main() {
    gl_Position = in_clip;
    v_place = in_place;
    v_uvs = in_uvs;
    v_fade = in_fade;
    v_color = in_color;
    v_second_color = in_second_color;
    v_surface = in_surface;
    v_axes = in_axes;
    v_cell = in_cell;
}
