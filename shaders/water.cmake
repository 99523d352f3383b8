pc_add_shader(petrichor_objects water_surface water/surface.vert water/surface.frag)
pc_add_shader(petrichor_objects water_murk sky.vert water/murk.frag)
pc_add_shader(petrichor_objects water_copy fullscreen.vert water/copy.frag)
