pc_add_shader(petrichor_objects surface_buffer mesh.vert screen/surface_buffer.frag)
foreach(step beams horizons denoise trace spread streaks hide gather reflect)
    pc_add_shader(petrichor_objects screen_${step} fullscreen.vert screen/${step}.frag)
endforeach()
