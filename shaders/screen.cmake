# Occlusion and reflections.

# The variants are for a live frame's outlines, dry and wet.
set(folded has_normals has_uvs has_colors has_base_color_map has_metallic_roughness_map has_normal_map has_occlusion_map
           is_masked is_unlit shows_targets reflects is_wet)
add_variant(surface_variants "${folded}" "has_normals")
add_variant(surface_variants "${folded};has_tent_filter" "has_normals;is_wet;has_tent_filter")
pc_add_shader(petrichor_objects surface_buffer mesh.vert screen/surface_buffer.frag VARIANTS ${surface_variants})
foreach(step beams denoise trace spread streaks hide gather reflect weigh enlarge)
    pc_add_shader(petrichor_objects screen_${step} fullscreen.vert screen/${step}.frag)
endforeach()
pc_add_shader(petrichor_objects screen_horizons fullscreen.vert screen/horizons.frag VARIANTS "has_beams=0")
