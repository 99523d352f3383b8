/// How surfaces reflect light: glTF's metallic-roughness model, and some simpler ones.
#ifndef PETRICHOR_MATERIAL_H
#define PETRICHOR_MATERIAL_H

#include <petrichor/maths.h>
#include <petrichor/texture.h>

/// Refers to a material, in the engine that made it only. Copy it freely; {0} means none.
typedef struct pc_material {
    uint32_t slot, generation;
} pc_material;

/// Refers to a shader of your own (shader.h), in the engine that loaded it only. Copy it freely; {0} means none.
typedef struct pc_bundle {
    uint32_t slot, generation;
} pc_bundle;

typedef enum pc_lighting {
    PC_LIGHTING_PHYSICAL,
    PC_LIGHTING_UNLIT,       ///< The base colour as it is.
    PC_LIGHTING_LAMBERT,     ///< Matte, whatever `metallic` and `roughness` say. The cheapest that takes light.
    PC_LIGHTING_BLINN_PHONG, ///< Matte with a highlight, whose shininess is 2 / roughness^4 - 2.
    PC_LIGHTING_TOON,        ///< Flat bands of light, and a hard highlight that fades as roughness nears 1.
    PC_LIGHTING_NORMALS,     ///< For debugging: the world's x, y and z, from -1 to 1, as sRGB red, green and blue.
    PC_LIGHTING_SHADOWS,     ///< Clear, but for black as dense as the shade on it, times alpha. It casts none itself.
} pc_lighting;

typedef enum pc_alpha_mode {
    PC_ALPHA_OPAQUE, ///< Alpha is ignored.
    PC_ALPHA_MASK,   ///< Opaque where alpha reaches the cutoff, and absent elsewhere.
    PC_ALPHA_BLEND,  ///< Blended over what is behind, far meshes first.
} pc_alpha_mode;

/// A texture and its place on a surface. Coordinates are scaled, rotated and then offset, as in KHR_texture_transform.
typedef struct pc_map {
    pc_texture texture;   ///< Default: none.
    pc_sampling sampling; ///< Default: trilinear and repeating.
    uint32_t uv_set;      ///< 0 or 1. Default: 0.
    pc_vec2 offset;       ///< Default: 0, 0.
    pc_vec2 scale;        ///< Default: 1, 1.
    float rotation;       ///< Default: 0.
} pc_map;

/// Start from pc_material_defaults(). Each map multiplies the value of the same name.
typedef struct pc_material_desc {
    uint32_t stamp;                ///< Set by pc_material_defaults(); leave it alone.
    pc_lighting lighting;          ///< Default: physical.
    pc_rgb base_color;             ///< Each 0 to 1. Default: white.
    float alpha;                   ///< 0 to 1. Default: 1.
    float metallic;                ///< 0 is a dielectric, 1 a metal. Default: 0.
    float roughness;               ///< 0 is polished, 1 is matte. Default: 0.5.
    pc_rgb emissive;               ///< Light given off, 0 or more; it may pass 1. Default: black.
    float normal_scale;            ///< Scales the tilt that the normal map gives. Default: 1.
    float occlusion_strength;      ///< 0 to 1. Default: 1.
    pc_alpha_mode alpha_mode;      ///< Default: opaque.
    float alpha_cutoff;            ///< For PC_ALPHA_MASK, 0 or more. Default: 0.5.
    bool double_sided;             ///< Whether the backs of triangles are drawn. Default: false.
    pc_map base_color_map;         ///< Colour and alpha.
    pc_map metallic_roughness_map; ///< Roughness in green, metalness in blue.
    pc_map normal_map;             ///< Tangent-space normals; green points up the picture.
    pc_map occlusion_map;          ///< In red: the share of the environment's light that arrives.
    pc_map emissive_map;
    pc_map lightmap;          ///< Baked light. The diffuse colour times this is added. Its `uv_set` is 1 by default.
    float lightmap_intensity; ///< Multiplies the lightmap, 0 or more. Default: 1.
    uint32_t toon_bands;      ///< The steps from unlit to fully lit, 1 to 16. Default: 3.
    pc_bundle shader;         ///< It gets the surface that all the above describes. Default: none.

    // The rest are glTF's KHR_materials extensions, for physical lighting. docs/materials.md says how they combine,
    // and how many of their maps one material can have.
    float ior;                    ///< The index of refraction, 1 to 1e6. Water has 1.33. Default: 1.5.
    float specular;               ///< Scales a dielectric's reflection at every angle, 0 to 1. Default: 1.
    pc_rgb specular_color;        ///< Tints it where it faces the eye, 0 or more. Default: white.
    float clearcoat;              ///< How much of the surface is under a clear varnish, 0 to 1. Default: 0.
    float clearcoat_roughness;    ///< 0 to 1. Default: 0.
    float clearcoat_normal_scale; ///< Scales the tilt that the coat's normal map gives. Default: 1.
    pc_rgb sheen_color;           ///< Of the fibres that stand up from a cloth, each 0 to 1. Default: black, for none.
    float sheen_roughness;        ///< 0 keeps the sheen to the rim, and 1 spreads it. Default: 0.
    float transmission;           ///< The share of the light let in that passes through, 0 to 1. Default: 0.
    float thickness;              ///< Of the body behind it, in the mesh's own units. Default: 0, for a thin wall.
    pc_rgb attenuation_color;     ///< What white light becomes in the body, each 0 to 1. Default: white.
    float attenuation_distance;   ///< After this many metres, above 0. Default: INFINITY.
    pc_map specular_map;          ///< In alpha.
    pc_map specular_color_map;    ///< Colour.
    pc_map glossiness_map;        ///< In alpha. It multiplies 1 - roughness.
    pc_map clearcoat_map;         ///< In red.
    pc_map clearcoat_roughness_map; ///< In green.
    pc_map clearcoat_normal_map;    ///< Without it the coat is smooth, whatever `normal_map` does beneath.
    pc_map sheen_color_map;         ///< Colour.
    pc_map sheen_roughness_map;     ///< In alpha.
    pc_map transmission_map;        ///< In red.
    pc_map thickness_map;           ///< In green.

    // For rain.
    bool gets_wet;  ///< Default: true.
    float porosity; ///< 0 to 1. Pores fill first, and darken it to 1 - 0.8 * porosity of its colour. Default: PC_AUTO,
                    ///< for up to 0.7 where it is rough and no metal.
    float pooling;  ///< How readily puddles gather where it is level, 0 to 2. Default: 1.
} pc_material_desc;

PC_API pc_material_desc pc_material_defaults(void);
/// Makes a material from a copy of `desc`. It lasts until pc_material_destroy() or the engine's end.
PC_API bool pc_material_create(pc_engine *engine, const pc_material_desc *desc, pc_material *out, pc_error *err);
/// Gives the material's values, ready to be changed and set again. A texture that was destroyed comes back as none.
PC_API bool pc_material_get(pc_engine *engine, pc_material material, pc_material_desc *out, pc_error *err);
/// Replaces all of its values. On a bad field it stays as it was.
PC_API bool pc_material_set(pc_engine *engine, pc_material material, const pc_material_desc *desc, pc_error *err);
/// Parts that use it get the default material. Does nothing for {0} or a material that is already gone.
PC_API void pc_material_destroy(pc_engine *engine, pc_material material);

#endif
