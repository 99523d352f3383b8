# libpetrichor, compiled once and linked both as a static and as a shared library.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*.c)
list(FILTER sources EXCLUDE REGEX "/src/device/cpu/vector/") # Compiled once for each instruction set instead.
list(FILTER sources EXCLUDE REGEX "/src/window/[^/]*$") # A library of its own.

if(PETRICHOR_HAS_BOX2D)
    set(box2d_source ${PROJECT_SOURCE_DIR}/src/side/body/box2d.cpp)
    list(FILTER sources EXCLUDE REGEX "/src/side/body/absent.c$")
    list(APPEND sources ${box2d_source})
    # Optimised in every build: Box2D's inline functions, left out of line, would need the C++ run-time library.
    set_source_files_properties(${box2d_source} PROPERTIES COMPILE_OPTIONS
                                "-std=c++11;-O2;-fno-exceptions;-fno-rtti;-fvisibility=hidden")
endif()

if(PETRICHOR_HAS_DRACO)
    set(draco_source ${PROJECT_SOURCE_DIR}/src/model/gltf/draco_codec.cpp)
    list(FILTER sources EXCLUDE REGEX "/src/model/gltf/draco_absent.c$")
    list(APPEND sources ${draco_source})
    set_source_files_properties(${draco_source} PROPERTIES COMPILE_OPTIONS "-std=c++17;-O2;-fvisibility=hidden")
endif()

if(PETRICHOR_HAS_ASTC)
    set(astc_source ${PROJECT_SOURCE_DIR}/src/image/block/astc.cpp)
    list(FILTER sources EXCLUDE REGEX "/src/image/block/astc_absent.c$")
    list(APPEND sources ${astc_source})
    set_source_files_properties(${astc_source} PROPERTIES COMPILE_OPTIONS
                                "-std=c++11;-fno-exceptions;-fno-rtti;-fvisibility=hidden")
endif()

set(font_source ${PROJECT_BINARY_DIR}/generated/built_in_font.c)
add_custom_command(
    OUTPUT ${font_source}
    COMMAND ${CMAKE_COMMAND} -DFILE=${PETRICHOR_FONT} -DNAME=pc_built_in_font -DOUTPUT=${font_source}
            -P ${CMAKE_CURRENT_LIST_DIR}/Embed.cmake
    DEPENDS ${PETRICHOR_FONT} ${CMAKE_CURRENT_LIST_DIR}/Embed.cmake
    COMMENT "Embedding ${PETRICHOR_FONT}"
    VERBATIM)

add_library(petrichor_objects OBJECT ${sources} ${font_source})
target_include_directories(petrichor_objects PUBLIC ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(petrichor_objects PRIVATE PC_BUILDING_LIBRARY)
target_link_libraries(petrichor_objects PRIVATE ${PETRICHOR_LINK_LIBRARIES})

add_library(petrichor_static STATIC $<TARGET_OBJECTS:petrichor_objects>)
add_library(petrichor_shared SHARED $<TARGET_OBJECTS:petrichor_objects>)
foreach(library petrichor_static petrichor_shared)
    set_target_properties(${library} PROPERTIES OUTPUT_NAME petrichor LINKER_LANGUAGE C)
    target_link_libraries(${library} PRIVATE ${PETRICHOR_LINK_LIBRARIES})
    target_include_directories(${library} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                 $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endforeach()
# Instances of the C++ library's templates are exported whatever the visibility, unless the linker is told otherwise.
target_link_options(petrichor_shared PRIVATE LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map)
# Descriptors grow by appending fields, which keeps source compatible but not binaries: hence the minor number.
set_target_properties(petrichor_shared PROPERTIES VERSION ${PROJECT_VERSION}
                                                  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

file(GLOB vector_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/device/cpu/vector/*.c)
foreach(source ${vector_sources})
    pc_add_vector_source(petrichor_objects ${source})
endforeach()

if(PETRICHOR_FUZZ)
    pc_instrument_library()
endif()
