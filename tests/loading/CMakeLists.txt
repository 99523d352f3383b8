foreach(name sources decoders limits packs materials for_web)
    pc_add_test(loading_${name} ${name}.c files.c)
endforeach()
target_compile_definitions(test_loading_packs PRIVATE SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")
target_compile_definitions(test_loading_for_web PRIVATE FONT="${PETRICHOR_FONT}")

add_test(NAME loading_packed_examples
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/same_bytes.sh $<TARGET_FILE:petrichor> ${PROJECT_SOURCE_DIR}/examples/scenes)
add_test(NAME loading_packed_corpus COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/same_bytes.sh $<TARGET_FILE:petrichor>)
set_tests_properties(loading_packed_examples loading_packed_corpus PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
# Under sanitizers these take minutes, and reach nothing that loading_packs does not.
if(PETRICHOR_SANITIZE)
    set_tests_properties(loading_packed_examples loading_packed_corpus PROPERTIES DISABLED ON)
endif()
