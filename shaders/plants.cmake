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
