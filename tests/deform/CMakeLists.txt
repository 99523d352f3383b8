foreach(topic skins morphs properties uploads)
    pc_add_test(deform_${topic} ${topic}.c figures.c)
endforeach()
target_include_directories(test_deform_uploads PRIVATE ${PROJECT_BINARY_DIR}/generated/petrichor_objects)
