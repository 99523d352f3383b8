#version 450
#extension GL_GOOGLE_include_directive : require
// A lit plant.
#include "shade.glsl"

#include "mesh.glsl"
#include "surface.glsl"

#include "plant_surface.glsl"

// What the sun sends through leaves that turn away from it.
vec3 light_through(Surface surface, float leaf, Light sun) {
    float share = plant.translucency * leaf * max(-dot(surface.normal, sun.backwards), 0.0);
    if (has_sun_shadows) {
        if (share > 0.0 && sun.shadow >= 0) share *= sun_shadow(sun.shadow, surface.position, surface.smooth_normal);
    }
    return surface.base_color * sun.intensity * (share / PI);
}

void main() {
    Foliage foliage = read_foliage();
    if (has_holes) {
        if (!foliage.shows && !is_toon) discard; // Only toon lighting takes derivatives after this.
    }
    Surface surface = foliage.surface;
    // Leaves shed the rain, and are too small for what it does to other surfaces to show.
    const float darkening = 0.3;
    surface.base_color *= 1.0 - darkening * view.wet.wall.w; // The wetness of a wall in the open.
    // The sun comes first among the lights.
    if (has_lights && !is_unlit && !shows_normals && view.light_count > 0 && lights.list[0].is_directional != 0.0) {
        // A leaf is too thin to shadow its own far side, and a card has no surface to follow.
        vec3 to_sun = lights.list[0].backwards;
        if (is_card) surface.smooth_normal = to_sun;
        else if (foliage.leaf * dot(surface.smooth_normal, to_sun) < 0.0) surface.smooth_normal *= -1.0;
        surface.emissive += light_through(surface, foliage.leaf, lights.list[0]);
    }
    out_color = shade(surface);
    if (has_holes) {
        if (!foliage.shows) discard;
    }
}
