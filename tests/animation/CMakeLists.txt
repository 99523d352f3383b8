foreach(topic clips rigs crossfades layers drivers)
    pc_add_test(animation_${topic} ${topic}.c fixture.c)
endforeach()
