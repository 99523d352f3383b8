# Each example uses the public API alone, and writes the picture that its argument names.
foreach(name minimal still_life rainy_night)
    add_executable(example_${name} ${name}.c)
    set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
    target_link_libraries(example_${name} PRIVATE petrichor_static m)
endforeach()
