#version 450
// Discards each pixel where x + 2y is a multiple of three, from inside a loop that its neighbours go on with.
layout(location = 0) in vec4 color;
layout(location = 1) flat in vec4 flat_color;
layout(location = 0) out vec4 result;

void main() {
    int left = (int(gl_FragCoord.x) + 2 * int(gl_FragCoord.y)) % 12;
    for (; left >= 0; left -= 3)
        if (left == 0) discard;
    result = flat_color;
}
