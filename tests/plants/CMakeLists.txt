foreach(subject motion looks distance scatter terrain)
    pc_add_test(plants_${subject} ${subject}.c garden.c)
endforeach()
