# What translated shaders compute is tested in tests/device, on every back end. These are the shaders that must fail.
add_test(NAME translator_refusals
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/refusals.sh $<TARGET_FILE:petrichor_translator> ${GLSLANG} ${SPIRV_OPT}
                 ${SPIRV_CROSS})
