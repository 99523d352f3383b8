# The ground is always matte. The variant is for daylight, and all else about the light stays a branch.
set(folded is_lambert is_blinn_phong is_toon shows_normals is_unlit is_blended is_low_range has_clusters
           has_probe has_lamp_shadows)
add_variant(terrain_variants "${folded}" "is_lambert")
pc_add_shader(petrichor_objects terrain land/terrain.vert land/terrain.frag VARIANTS ${terrain_variants})
pc_add_shader(petrichor_objects terrain_surface land/terrain.vert land/terrain_surface.frag)
pc_add_shader(petrichor_objects terrain_caster land/terrain_caster.vert caster.frag)
pc_add_shader(petrichor_objects terrain_identity land/terrain_outline.vert identity.frag)
