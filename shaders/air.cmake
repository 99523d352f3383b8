pc_add_shader(petrichor_objects air_streak air/streak.vert air/streak.frag)
pc_add_shader(petrichor_objects air_halos fullscreen.vert air/halos.frag)
pc_add_shader(petrichor_objects air_blur fullscreen.vert air/blur.frag)
pc_add_shader(petrichor_objects air_veil fullscreen.vert air/veil.frag)
