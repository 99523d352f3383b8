add_variant(caster_variants "is_masked;is_instanced;is_skinned;is_morphed" "")
pc_add_shader(petrichor_objects caster caster.vert caster.frag VARIANTS ${caster_variants})
pc_add_shader(petrichor_objects shadow_clear shadow_wipe.vert shadow_clear.frag)
pc_add_shader(petrichor_objects shadow_restore shadow_wipe.vert shadow_restore.frag)
