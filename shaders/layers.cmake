pc_add_shader(petrichor_objects layered mesh.vert layers/layered.frag)
pc_add_shader(petrichor_objects layered_surface mesh.vert layers/layered_surface.frag)
pc_add_shader(petrichor_objects glass_caster layers/glass_caster.vert layers/glass_caster.frag)
pc_add_shader(petrichor_objects frame_copy fullscreen.vert layers/frame_copy.frag)
