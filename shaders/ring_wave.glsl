// The train of waves behind the front of a raindrop's ring, in either view. `behind_front` runs from 0 at the front to
// 1 at the train's end.
float ring_wave(float behind_front) {
    const float half_waves = 3.0, pi = 3.14159265;
    return sin(behind_front * half_waves * pi) * (1.0 - behind_front * behind_front);
}
