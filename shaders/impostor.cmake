pc_add_shader(petrichor_objects impostor_bake mesh.vert land/impostor_bake.frag)
