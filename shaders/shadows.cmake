pc_add_shader(petrichor_objects shadow side/shadow.vert side/shadow.frag)
