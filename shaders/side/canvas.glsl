// The target, for quads that are placed in its pixels. pc_draw_quads() fills it.
layout(std140, set = 0, binding = 2) uniform Canvas {
    vec2 pixel; // Its size in clip space.
} canvas;
