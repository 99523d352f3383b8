// The light at a point in the air. src/render/air/light.c fills the blocks.
#define HAS_NO_SHADOW_FILTER
#include "lights.glsl"
#include "shadows.glsl"

layout(std140, set = 0, binding = 1) uniform Air {
    mat4 from_clip;
    float scale;     // The scene's units in a metre of rain.
    float asymmetry; // Of pc_rain_phase().
    float rows;      // Of the whole picture.
    int light_count;
} air;

const float WHOLE_SPHERE = 4.0 * 3.14159265;

// As pc_rain_phase(): what a drop turns through an angle, over what an even scatterer would.
float rain_phase(float cosine) {
    float g = air.asymmetry, spread = 1.0 + g * g - 2.0 * g * cosine;
    return (1.0 - g * g) / (spread * sqrt(spread));
}
