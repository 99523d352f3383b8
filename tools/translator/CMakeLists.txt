# The shader translator. It runs during the build, so it takes the little it needs of src/base as sources.
find_path(SPIRV_HEADERS_DIR spirv/unified1/spirv.h REQUIRED)

# The headers have no table of names for messages, so one is made from their enumerations.
function(write_name_table header prefix output)
    file(STRINGS ${SPIRV_HEADERS_DIR}/spirv/unified1/${header} lines REGEX "^ +${prefix}[A-Za-z0-9]+ = [0-9]+,")
    list(TRANSFORM lines REPLACE "^ +${prefix}([A-Za-z0-9]+) = ([0-9]+),.*" "{\\2, \"\\1\"},")
    list(JOIN lines "\n" table)
    file(CONFIGURE OUTPUT ${output} CONTENT "${table}\n")
endfunction()
write_name_table(spirv.h SpvOp opcode_names.inc)
write_name_table(GLSL.std.450.h GLSLstd450 builtin_names.inc)

file(GLOB sources CONFIGURE_DEPENDS *.c)
set(base arena.c error.c file.c memory.c system.c)
list(TRANSFORM base PREPEND ${PROJECT_SOURCE_DIR}/src/base/)
add_executable(petrichor_translator ${sources} ${base})
target_include_directories(petrichor_translator PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src
                                                        ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(petrichor_translator SYSTEM PRIVATE ${SPIRV_HEADERS_DIR})
target_link_libraries(petrichor_translator PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(petrichor_translator PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tools)
