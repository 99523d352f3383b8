#include "model/maps.h"

#include <math.h>

#define PC_FIELD_OWNER pc_sampling
static const char *const filters[] = {"nearest", "linear", NULL};
static const char *const mip_filters[] = {"none", "nearest", "linear", NULL};
static const char *const wraps[] = {"repeat", "clamp", "mirror", NULL};
static const pc_field sampling_rows[] = {
    PC_CHOICE_ROW(magnify, filters, "Between texels that are larger than pixels."),
    PC_CHOICE_ROW(minify, filters, "Between smaller ones."),
    PC_CHOICE_ROW(mip, mip_filters, "Between levels."),
    PC_CHOICE_ROW(wrap_u, wraps, "Beyond the sides."),
    PC_CHOICE_ROW(wrap_v, wraps, "Beyond the top and bottom."),
    PC_ROW(anisotropy, WHOLE, 1, 16, "", "The most taps along a slanted footprint."),
};
const pc_field_table pc_sampling_fields = PC_TABLE("sampling", sampling_rows);
#undef PC_FIELD_OWNER

#define PC_FIELD_OWNER pc_map
static const pc_field map_rows[] = {
    PC_HANDLE_ROW(texture, "textures", "What it shows."),
    PC_TABLE_ROW(sampling, pc_sampling_fields, "How the texture is read."),
    PC_ROW(uv_set, WHOLE, 0, 1, "", "Which of a mesh's coordinates it follows."),
    PC_ROW(scale, VEC2, -PC_FAR, PC_FAR, "", "Of the coordinates: 4, 4 shows the texture four times each way."),
    PC_ROW(rotation, ANGLE, -PC_FAR, PC_FAR, "degrees", "Of the coordinates, after scaling."),
    PC_ROW(offset, VEC2, -PC_FAR, PC_FAR, "", "Of the coordinates, after both."),
};
static const pc_field_table map = PC_TABLE("map", map_rows);
#undef PC_FIELD_OWNER

#define PC_FIELD_OWNER pc_material_desc
static const char *const lightings[] = {"physical", "unlit",   "lambert", "blinn_phong",
                                        "toon",     "normals", "shadows", NULL};
static const char *const alpha_modes[] = {"opaque", "mask", "blend", NULL};
static const pc_field material_rows[] = {
    PC_CHOICE_ROW(lighting, lightings, "How it answers light. An unlit surface shows its base colour as it is."),
    PC_ROW(base_color, RGB, 0, 1, "", "Of a dielectric's body or a metal's reflection."),
    PC_ROW(alpha, NUMBER, 0, 1, "", "What `alpha_mode` works with."),
    PC_ROW(metallic, NUMBER, 0, 1, "", "0 is a dielectric and 1 a metal."),
    PC_ROW(roughness, NUMBER, 0, 1, "", "0 is polished and 1 is matte."),
    PC_ROW(emissive, RGB, 0, PC_BRIGHT, "", "Light given off."),
    PC_ROW(normal_scale, NUMBER, -PC_FAR, PC_FAR, "", "Scales the tilt that the normal map gives."),
    PC_ROW(occlusion_strength, NUMBER, 0, 1, "", "How much of the occlusion map applies."),
    PC_CHOICE_ROW(alpha_mode, alpha_modes, "Alpha is ignored, cut off or blended."),
    PC_ROW(alpha_cutoff, NUMBER, 0, PC_FAR, "", "A mask is opaque where alpha reaches this."),
    PC_FLAG_ROW(double_sided, "Whether the backs of triangles are drawn."),
    PC_TABLE_ROW(base_color_map, map, "Colour and alpha."),
    PC_TABLE_ROW(metallic_roughness_map, map, "Roughness in green and metalness in blue."),
    PC_TABLE_ROW(normal_map, map, "Green points up the picture."),
    PC_TABLE_ROW(occlusion_map, map, "In red: the share of the environment's light that arrives."),
    PC_TABLE_ROW(emissive_map, map, "Multiplies `emissive`."),
    PC_TABLE_ROW(lightmap, map, "Baked light, on the second coordinates unless it says otherwise."),
    PC_ROW(lightmap_intensity, NUMBER, 0, PC_BRIGHT, "", "Multiplies the lightmap."),
    PC_ROW(toon_bands, WHOLE, 1, 16, "", "The steps from unlit to fully lit, for toon lighting."),
    PC_FLAG_ROW(gets_wet, "Whether rain changes its look."),
    PC_ROW(porosity, NUMBER, 0, 1, "",
           "Pores fill first, and darken it to 1 - 0.8 * porosity of its colour. Auto is up to 0.7, where it is rough "
           "and no metal.",
           .automatic = true),
    PC_ROW(pooling, NUMBER, 0, 2, "", "How readily puddles gather where it is level."),
    PC_HANDLE_ROW(shader, "shaders", "It gets the surface that the other fields describe."),
    PC_ROW(ior, NUMBER, 1, PC_FAR, "", "The index of refraction: 1.33 for water, 1.5 for glass, 2.42 for diamond."),
    PC_ROW(specular, NUMBER, 0, 1, "", "Scales a dielectric's reflection at every angle."),
    PC_ROW(specular_color, RGB, 0, PC_BRIGHT, "", "Tints that reflection where it faces the eye."),
    PC_ROW(clearcoat, NUMBER, 0, 1, "", "How much of the surface is under a clear varnish."),
    PC_ROW(clearcoat_roughness, NUMBER, 0, 1, "", "The varnish's own roughness."),
    PC_ROW(clearcoat_normal_scale, NUMBER, -PC_FAR, PC_FAR, "", "Scales the tilt that the coat's normal map gives."),
    PC_ROW(sheen_color, RGB, 0, 1, "", "Of the fibres that stand up from a cloth. Black is none."),
    PC_ROW(sheen_roughness, NUMBER, 0, 1, "", "0 keeps the sheen to the rim, and 1 spreads it."),
    PC_ROW(transmission, NUMBER, 0, 1, "", "The share of the light let in that passes through, as in glass."),
    PC_ROW(thickness, NUMBER, 0, PC_FAR, "", "Of the body behind it, in the mesh's own units. 0 is a thin wall."),
    PC_ROW(attenuation_color, RGB, 0, 1, "", "What white light becomes after `attenuation_distance` in the body."),
    PC_ROW(attenuation_distance, NUMBER, 1e-9, INFINITY, "m", "The path that turns white to `attenuation_color`."),
    PC_TABLE_ROW(specular_map, map, "In alpha: multiplies `specular`."),
    PC_TABLE_ROW(specular_color_map, map, "Multiplies `specular_color`."),
    PC_TABLE_ROW(glossiness_map, map, "In alpha: multiplies 1 - `roughness`."),
    PC_TABLE_ROW(clearcoat_map, map, "In red: multiplies `clearcoat`."),
    PC_TABLE_ROW(clearcoat_roughness_map, map, "In green: multiplies `clearcoat_roughness`."),
    PC_TABLE_ROW(clearcoat_normal_map, map, "The varnish's own bumps."),
    PC_TABLE_ROW(sheen_color_map, map, "Multiplies `sheen_color`."),
    PC_TABLE_ROW(sheen_roughness_map, map, "In alpha: multiplies `sheen_roughness`."),
    PC_TABLE_ROW(transmission_map, map, "In red: multiplies `transmission`."),
    PC_TABLE_ROW(thickness_map, map, "In green: multiplies `thickness`."),
};
const pc_field_table pc_material_fields = PC_TABLE("material", material_rows);
#undef PC_FIELD_OWNER

#define MAP(member) \
    { #member, offsetof(pc_material_desc, member) }
static const struct {
    const char *name;
    size_t offset;
} maps[PC_MAP_SLOTS] = {
    [PC_MAP_BASE_COLOR] = MAP(base_color_map),
    [PC_MAP_METALLIC_ROUGHNESS] = MAP(metallic_roughness_map),
    [PC_MAP_NORMAL] = MAP(normal_map),
    [PC_MAP_OCCLUSION] = MAP(occlusion_map),
    [PC_MAP_EMISSIVE] = MAP(emissive_map),
    [PC_MAP_LIGHT] = MAP(lightmap),
    [PC_MAP_SPECULAR] = MAP(specular_map),
    [PC_MAP_SPECULAR_COLOR] = MAP(specular_color_map),
    [PC_MAP_GLOSSINESS] = MAP(glossiness_map),
    [PC_MAP_CLEARCOAT] = MAP(clearcoat_map),
    [PC_MAP_CLEARCOAT_ROUGHNESS] = MAP(clearcoat_roughness_map),
    [PC_MAP_CLEARCOAT_NORMAL] = MAP(clearcoat_normal_map),
    [PC_MAP_SHEEN_COLOR] = MAP(sheen_color_map),
    [PC_MAP_SHEEN_ROUGHNESS] = MAP(sheen_roughness_map),
    [PC_MAP_TRANSMISSION] = MAP(transmission_map),
    [PC_MAP_THICKNESS] = MAP(thickness_map),
};

size_t pc_map_offset(pc_map_slot slot) { return maps[slot].offset; }
const char *pc_map_name(pc_map_slot slot) { return maps[slot].name; }
