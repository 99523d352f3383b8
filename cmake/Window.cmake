# libpetrichor-window, which uses only the public side of libpetrichor. It opens SDL2 at run time, so only SDL's headers
# are needed, and without them it is left out.
if(PETRICHOR_WINDOW)
    pkg_check_modules(PETRICHOR_SDL IMPORTED_TARGET sdl2>=2.0.14)
endif()
if(NOT PETRICHOR_WINDOW OR NOT PETRICHOR_SDL_FOUND)
    message(STATUS "Building without the window library, and so without petrichor view")
    return()
endif()

file(GLOB window_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/window/*.c)
add_library(petrichor_window_objects OBJECT ${window_sources})
target_include_directories(petrichor_window_objects PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_include_directories(petrichor_window_objects SYSTEM PRIVATE ${PETRICHOR_SDL_INCLUDE_DIRS})
target_compile_definitions(petrichor_window_objects PRIVATE PC_BUILDING_LIBRARY)

foreach(kind static shared)
    string(TOUPPER ${kind} type)
    add_library(petrichor_window_${kind} ${type} $<TARGET_OBJECTS:petrichor_window_objects>)
    set_target_properties(petrichor_window_${kind} PROPERTIES OUTPUT_NAME petrichor-window)
    target_link_libraries(petrichor_window_${kind} PUBLIC petrichor_${kind} PRIVATE ${CMAKE_DL_LIBS} m)
endforeach()
set_target_properties(petrichor_window_shared PROPERTIES VERSION ${PROJECT_VERSION} INSTALL_RPATH $ORIGIN
                                                         SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
