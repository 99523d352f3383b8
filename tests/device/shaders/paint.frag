#version 450
// The vertices' colour, or one of the other things that the rasteriser tells a fragment. See `paint` in fixture.h.
layout(constant_id = 0) const int shown = 0;

layout(location = 0) in vec4 color;
layout(location = 1) flat in vec4 flat_color;
layout(location = 0) out vec4 result;

void main() {
    if (shown == 0) result = color;
    else if (shown == 1) result = flat_color;
    else if (shown == 2) result = gl_FragCoord;
    else if (shown == 3) result = gl_FrontFacing ? vec4(1, 0, 0, 1) : vec4(0, 1, 0, 1);
    else if (shown == 4) result = vec4(gl_PointCoord, 0, 1);
    else result = vec4(dFdx(color.r), dFdy(color.r), fwidth(color.g), 1);
}
