# Terrain, plants and impostors.

# The ground is always matte. The variant is for daylight, and all else about the light stays a branch.
set(folded is_lambert is_blinn_phong is_toon shows_normals is_unlit is_blended is_low_range has_clusters
           has_probe has_lamp_shadows)
add_variant(terrain_variants "${folded}" "is_lambert")
pc_add_shader(petrichor_objects terrain land/terrain.vert land/terrain.frag VARIANTS ${terrain_variants})
pc_add_shader(petrichor_objects terrain_surface land/terrain.vert land/terrain_surface.frag)
pc_add_shader(petrichor_objects terrain_caster land/terrain_caster.vert caster.frag)
pc_add_shader(petrichor_objects terrain_identity land/terrain_outline.vert identity.frag)

# Impostor cards, blades and small cards, and crowns. All else about the light stays a branch.
set(folded is_wet is_card has_crown has_normals has_tangents has_separate_mappings shows_targets has_lightmap
           has_metallic_roughness_map has_normal_map has_occlusion_map has_emissive_map is_unlit is_blended is_low_range
           is_lambert is_blinn_phong is_toon shows_normals has_clusters has_probe has_lamp_shadows has_wide_shadows)
add_variant(plant_variants "${folded}" "has_normals;is_lambert")
add_variant(plant_variants "${folded}" "has_normals;is_lambert;has_crown")
list(REMOVE_ITEM folded has_crown)
add_variant(plant_variants "${folded}" "is_lambert;is_card")
pc_add_shader(petrichor_objects plant land/plant.vert land/plant.frag VARIANTS ${plant_variants})
pc_add_shader(petrichor_objects plant_surface land/plant.vert land/plant_surface.frag)
pc_add_shader(petrichor_objects plant_caster land/plant_caster.vert caster.frag)
pc_add_shader(petrichor_objects plant_identity land/plant_outline.vert identity.frag)

pc_add_shader(petrichor_objects impostor_bake mesh.vert land/impostor_bake.frag)
