pc_add_shader(petrichor_objects particle side/particle.vert side/particle.frag)
