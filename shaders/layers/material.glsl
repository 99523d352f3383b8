// What the extensions add to a Surface. Include it after surface.glsl.
#include "block.glsl"

struct Layers {
    float ior, specular;
    vec3 specular_color;
    float coat, coat_roughness;
    vec3 coat_normal;
    vec3 sheen_color;
    float sheen_roughness;
    float transmission, thickness; // The second is in the mesh's units.
    vec3 absorption;               // For each metre.
};

// The material's factors, without their maps. It takes derivatives.
Layers read_layers(Surface surface) {
    float coat_roughness = layering.coat_roughness;
    if (has_coat && has_normals) coat_roughness = filtered_roughness(coat_roughness, surface.smooth_normal);
    return Layers(layering.ior, layering.specular, layering.specular_color, layering.coat, coat_roughness,
                  surface.smooth_normal, layering.sheen_color, layering.sheen_roughness, layering.transmission,
                  layering.thickness, layering.absorption);
}
