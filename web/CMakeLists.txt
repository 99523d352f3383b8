# The library, the player and an example, for browsers. A native build's target `web` configures this with Emscripten.
cmake_minimum_required(VERSION 3.22)
project(PetrichorWeb LANGUAGES C)
if(NOT EMSCRIPTEN OR NOT PETRICHOR_GENERATED OR NOT PETRICHOR_WEB_KIT)
    message(FATAL_ERROR "Build this through the target `web` of a native build, as `make web` does")
endif()
get_filename_component(root ${PROJECT_SOURCE_DIR} DIRECTORY)
include(${root}/cmake/Compiler.cmake)
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
add_compile_options(-Os -ffile-prefix-map=${root}/=)
include_directories(${root}/include)

# Starting emcc for each file takes as long as compiling it, so its own Clang is called with the flags that it names.
string(REGEX MATCH "^[0-9]+" major ${CMAKE_C_COMPILER_VERSION})
find_program(EM_CONFIG em-config HINTS ${EMSCRIPTEN_ROOT_PATH})
execute_process(COMMAND ${EM_CONFIG} LLVM_ROOT OUTPUT_VARIABLE llvm OUTPUT_STRIP_TRAILING_WHITESPACE)
execute_process(COMMAND ${CMAKE_C_COMPILER} --cflags OUTPUT_VARIABLE flags OUTPUT_STRIP_TRAILING_WHITESPACE)
if(flags AND EXISTS ${llvm}/clang-${major})
    string(REPLACE <CMAKE_C_COMPILER> "${llvm}/clang-${major} ${flags}" CMAKE_C_COMPILE_OBJECT "${CMAKE_C_COMPILE_OBJECT}")
endif()

# ---- The library. The files in library/ stand in for those that are left out.

set(left_out
    device/cpu/ device/gl/egl.c window/
    "image/(png|jpeg|webp).c" image/ktx2/
    model/gltf/ model/obj/ model/tree_parser.c
    "frame/(face|font_pack).c" scene/simplify.c land/impostor/save.c "engine/(packing|web_pack).c")
list(JOIN left_out "|" left_out)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${root}/src/*.c library/*.c)
list(FILTER sources EXCLUDE REGEX "/src/(${left_out})")
file(READ ${PETRICHOR_GENERATED}/web_sources.txt generated)
set_property(DIRECTORY PROPERTY CMAKE_CONFIGURE_DEPENDS ${PETRICHOR_GENERATED}/web_sources.txt)

add_library(petrichor STATIC ${sources} ${generated})
target_include_directories(petrichor PRIVATE ${root}/src ${PETRICHOR_GENERATED}/petrichor_objects)
target_compile_definitions(petrichor PRIVATE PC_ONLY_GLSL_ES)
target_link_options(petrichor INTERFACE -Os -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH
                    -sENVIRONMENT=web -sTOTAL_STACK=5MB)
set_target_properties(petrichor PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${PETRICHOR_WEB_KIT})

# ---- The player, which `petrichor web` copies into each site

add_executable(player player/player.c ${root}/cli/view_camera.c)
target_include_directories(player PRIVATE ${root}/cli)
target_compile_definitions(player PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(player PRIVATE petrichor)
target_link_options(player PRIVATE --no-entry -sMODULARIZE -sEXPORT_NAME=startEngine
                                   -sEXPORTED_RUNTIME_METHODS=ccall -sEXPORTED_FUNCTIONS=_malloc)
set_target_properties(player PROPERTIES OUTPUT_NAME engine RUNTIME_OUTPUT_DIRECTORY ${PETRICHOR_WEB_KIT})
foreach(file index.html player.css player.js)
    configure_file(site/${file} ${PETRICHOR_WEB_KIT}/${file} COPYONLY)
endforeach()

# ---- The example

add_executable(in_browser ${root}/examples/in_browser.c)
target_link_libraries(in_browser PRIVATE petrichor)
set_target_properties(in_browser PROPERTIES RUNTIME_OUTPUT_DIRECTORY example)
configure_file(${root}/examples/in_browser.html example/index.html COPYONLY)
