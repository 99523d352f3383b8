# Each example uses the public API alone, and writes the picture that its argument names.
foreach(name minimal still_life rainy_night)
    add_executable(example_${name} ${name}.c)
    set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
    target_link_libraries(example_${name} PRIVATE petrichor_static m)
endforeach()

# This one opens a window instead, and links SDL2 itself.
if(TARGET petrichor_window_static)
    add_executable(example_own_window own_window.c)
    set_target_properties(example_own_window PROPERTIES OUTPUT_NAME own_window)
    target_link_libraries(example_own_window PRIVATE petrichor_static PkgConfig::PETRICHOR_SDL m)
endif()
