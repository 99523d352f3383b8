# What `petrichor shader` needs beside the system's tools: the translator, the GLSL includes, and the headers that
# translated code is compiled against. A hash of them marks each bundle, so that no other release loads it.
set(PETRICHOR_KIT ${PROJECT_BINARY_DIR}/shader-kit)
set(kit_id ${PROJECT_BINARY_DIR}/generated/petrichor_objects/shader_kit_id.h)
file(GLOB kit_sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} shaders/*.glsl shaders/*/*.glsl shaders/mesh.vert
     include/petrichor/*.h
     src/base/*.h src/image/blocks.h src/device/*.h src/device/cpu/*.h src/device/cpu/vector/*.h)
list(TRANSFORM kit_sources PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE kit_paths)
add_custom_command(
    OUTPUT ${PETRICHOR_KIT}/id
    BYPRODUCTS ${kit_id}
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DFILES=${kit_sources}" -DKIT=${PETRICHOR_KIT} -DHEADER=${kit_id}
            -P ${CMAKE_CURRENT_LIST_DIR}/MakeShaderKit.cmake
    COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:petrichor_translator> ${PETRICHOR_KIT}/translator
    DEPENDS ${kit_paths} petrichor_translator ${CMAKE_CURRENT_LIST_DIR}/MakeShaderKit.cmake
    COMMENT "Gathering the shader kit"
    VERBATIM)
add_custom_target(petrichor_shader_kit DEPENDS ${PETRICHOR_KIT}/id)
add_dependencies(petrichor_objects petrichor_shader_kit)

file(RELATIVE_PATH kit_from_program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/petrichor)
target_compile_definitions(petrichor PRIVATE INSTALLED_KIT="${kit_from_program}")
