pc_add_shader(petrichor_objects probe_store fullscreen.vert probe_store.frag)
