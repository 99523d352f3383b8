foreach(backend cpu gl)
    add_test(NAME golden_${backend} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/golden.sh $<TARGET_FILE:petrichor> ${backend})
    set_tests_properties(golden_${backend} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)
endforeach()
