# The engine's own shaders. A variant is a set of constants that the cpu back end folds into a copy of the code, for
# speed. A pipeline takes the first variant that fits it, and the constants left out stay as branches.

# Appends to `list` a variant with the constants in `on` set, and the rest of those in `all` clear.
function(add_variant list all on)
    foreach(constant ${all})
        if(constant IN_LIST on)
            list(APPEND settings ${constant}=1)
        else()
            list(APPEND settings ${constant}=0)
        endif()
    endforeach()
    list(JOIN settings "," settings)
    set(${list} ${${list}} ${settings} PARENT_SCOPE)
endfunction()

set(lit has_normals has_environment)
set(mapped ${lit} has_uvs has_base_color_map)
set(faceted has_environment has_uvs has_base_color_map)
set(bumped ${mapped} has_tangents has_normal_map has_metallic_roughness_map)
set(models is_lambert is_blinn_phong is_toon shows_normals)
set(folded ${bumped} has_packed_occlusion has_occlusion_map has_emissive_map has_separate_mappings shows_targets
           has_colors is_masked is_unlit is_low_range ${models} has_lightmap has_clusters has_ambient has_fog has_probe
           is_wet)
add_variant(mesh_variants "${folded}" "${lit}")
add_variant(mesh_variants "${folded}" "${mapped}")
add_variant(mesh_variants "${folded}" "${faceted}")
add_variant(mesh_variants "${folded}" "${bumped};has_packed_occlusion")
add_variant(mesh_variants "${folded}" "${bumped};has_packed_occlusion;has_emissive_map")
# Bumped walls under lamps with shadows. What lights them from around, and fog, are tested once and stay as branches.
set(lamplit has_normals has_uvs has_base_color_map has_tangents has_normal_map has_lights has_lamp_shadows)
list(REMOVE_ITEM folded has_environment has_metallic_roughness_map has_ambient has_fog)
list(APPEND folded has_lights has_lamp_shadows has_sun_shadows has_wide_shadows is_double_sided is_blended)
add_variant(mesh_variants "${folded};has_tent_filter" "${lamplit};has_tent_filter")
add_variant(mesh_variants "${folded};has_tent_filter" "${lamplit};has_tent_filter;is_lambert")
# Rooms and landscapes. What is tested only once for each pixel stays a branch, so that two variants serve them all.
set(folded has_normals has_separate_mappings shows_targets is_masked is_unlit is_low_range ${models})
add_variant(mesh_variants "${folded}" "has_normals")
add_variant(mesh_variants "${folded}" "has_normals;is_lambert")
pc_add_shader(petrichor_objects mesh mesh.vert mesh.frag VARIANTS ${mesh_variants})

set(picture finishes encodes has_background)
set(folded ${picture} mapper has_history is_low_range has_bloom has_aberration has_vignette is_balanced has_contrast
           is_lifted has_table has_grain dithers)
add_variant(tonemap_variants "${folded}" "${picture}")
add_variant(tonemap_variants "${folded}" "has_history")
add_variant(tonemap_variants "${folded}" "${picture};has_bloom")
list(REMOVE_ITEM folded mapper)
add_variant(tonemap_variants "${folded}" "finishes;encodes;has_bloom")
pc_add_shader(petrichor_objects tonemap fullscreen.vert tonemap.frag VARIANTS ${tonemap_variants})

pc_add_shader(petrichor_objects antialias fullscreen.vert antialias.frag VARIANTS "is_linear=0")
pc_add_shader(petrichor_objects bloom fullscreen.vert bloom.frag VARIANTS "stage=0")
pc_add_shader(petrichor_objects convolve fullscreen.vert convolve.frag)
pc_add_shader(petrichor_objects quad quad.vert quad.frag)
pc_add_shader(petrichor_objects show show.vert show.frag)
pc_add_shader(petrichor_objects shadow_only mesh.vert shadow_only.frag)
pc_add_shader(petrichor_objects sky sky.vert sky.frag)
pc_add_shader(petrichor_objects probe_store fullscreen.vert probe_store.frag)

add_variant(caster_variants "is_masked;is_instanced;is_skinned;is_morphed" "")
pc_add_shader(petrichor_objects caster caster.vert caster.frag VARIANTS ${caster_variants})
pc_add_shader(petrichor_objects shadow_clear shadow_wipe.vert shadow_clear.frag)
pc_add_shader(petrichor_objects shadow_restore shadow_wipe.vert shadow_restore.frag)

pc_add_shader(petrichor_objects layered mesh.vert layers/layered.frag)
pc_add_shader(petrichor_objects layered_surface mesh.vert layers/layered_surface.frag)
pc_add_shader(petrichor_objects glass_caster layers/glass_caster.vert layers/glass_caster.frag)
pc_add_shader(petrichor_objects frame_copy fullscreen.vert layers/frame_copy.frag)

pc_add_shader(petrichor_objects water_surface water/surface.vert water/surface.frag)
pc_add_shader(petrichor_objects water_murk sky.vert water/murk.frag)
pc_add_shader(petrichor_objects water_copy fullscreen.vert water/copy.frag)

pc_add_shader(petrichor_objects air_streak air/streak.vert air/streak.frag)
pc_add_shader(petrichor_objects air_halos fullscreen.vert air/halos.frag)
pc_add_shader(petrichor_objects air_blur fullscreen.vert air/blur.frag)
pc_add_shader(petrichor_objects air_veil fullscreen.vert air/veil.frag)

pc_add_shader(petrichor_objects identity outline.vert identity.frag)
pc_add_shader(petrichor_objects inset fullscreen.vert inset.frag)
pc_add_shader(petrichor_objects line line.vert line.frag)
pc_add_shader(petrichor_objects meter fullscreen.vert meter.frag)
pc_add_shader(petrichor_objects xray fullscreen.vert xray.frag)

include(screen.cmake)
include(land.cmake)
include(side.cmake)
