# The target `web` builds web/ with Emscripten, from this build's translated shaders. It is not part of `all`.
set(PETRICHOR_WEB_KIT ${PROJECT_BINARY_DIR}/web-kit)

if(CMAKE_CROSSCOMPILING OR NOT PROJECT_IS_TOP_LEVEL)
    return()
endif()
find_program(EMCMAKE emcmake)
if(NOT EMCMAKE)
    add_custom_target(web COMMAND ${CMAKE_COMMAND} -E echo "This needs Emscripten, with its emcmake on the PATH."
                      COMMAND ${CMAKE_COMMAND} -E false VERBATIM)
    return()
endif()

add_executable(petrichor_font_packer EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/tools/font_packer/main.c)
target_include_directories(petrichor_font_packer PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(petrichor_font_packer PRIVATE petrichor_static)

set(generated ${PROJECT_BINARY_DIR}/generated)
add_custom_command(
    OUTPUT ${generated}/web_font.c
    COMMAND petrichor_font_packer ${generated}/web_font.pcpack
    COMMAND ${CMAKE_COMMAND} -DFILE=${generated}/web_font.pcpack -DNAME=pc_built_in_font -DOUTPUT=${generated}/web_font.c
            -P ${CMAKE_CURRENT_LIST_DIR}/Embed.cmake
    DEPENDS petrichor_font_packer
    COMMENT "Packing the built-in font"
    VERBATIM)

get_target_property(shaders petrichor_objects SOURCES)
list(FILTER shaders INCLUDE REGEX "/generated/.*_shader[.]c$")
file(CONFIGURE OUTPUT ${generated}/web_sources.txt CONTENT "${shaders};${generated}/web_font.c")

# Debian's Emscripten looks for Acorn where only Debian's own Node.js does.
set(in_environment ${CMAKE_COMMAND} -E env NODE_PATH=/usr/share/nodejs)
add_custom_target(
    web
    COMMAND ${in_environment} ${EMCMAKE} ${CMAKE_COMMAND} -S ${PROJECT_SOURCE_DIR}/web -B ${PROJECT_BINARY_DIR}/web-build
            -G ${CMAKE_GENERATOR} -DPETRICHOR_GENERATED=${generated} -DPETRICHOR_WEB_KIT=${PETRICHOR_WEB_KIT}
            -DPETRICHOR_WERROR=${PETRICHOR_WERROR} --log-level=WARNING
    COMMAND ${in_environment} ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR}/web-build
    DEPENDS ${generated}/web_font.c
    COMMENT "Building the library and the player for browsers"
    USES_TERMINAL VERBATIM)
