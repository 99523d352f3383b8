foreach(topic skins morphs properties uploads)
    pc_add_test(deform_${topic} ${topic}.c figures.c)
endforeach()
