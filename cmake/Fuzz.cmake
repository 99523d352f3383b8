# With PETRICHOR_FUZZ, the code that a file's bytes reach is built for libFuzzer. The code that draws is left plain:
# it takes minutes to compile with sanitizers, and its branches would only distract the search.
if(NOT PETRICHOR_FUZZ)
    return()
endif()
if(NOT CMAKE_C_COMPILER_ID MATCHES Clang OR NOT PETRICHOR_TESTS OR PETRICHOR_SANITIZE)
    message(FATAL_ERROR "PETRICHOR_FUZZ needs Clang and PETRICHOR_TESTS, and chooses its own sanitizers")
endif()

set(PETRICHOR_FUZZ_SANITIZERS -fsanitize=address,undefined -fno-sanitize-recover=all)
add_compile_options(-O1 -g1 -fno-omit-frame-pointer)

# Called once the library has its sources.
function(pc_instrument_library)
    target_link_options(petrichor_static INTERFACE ${PETRICHOR_FUZZ_SANITIZERS})
    get_target_property(checked petrichor_objects SOURCES)
    set(parsers "image/|model/|pack/|scenefile/|land/impostor/load|land/terrain/folder|device/bundle|base/(path|utf8)")
    set(builders "base/|geometry/|animation/|scene/|engine/|land/terrain/|frame/texture|device/(cpu/)?[a-z_]*[.]c")
    list(FILTER checked INCLUDE REGEX "/src/(${parsers}|${builders})")
    set_property(SOURCE ${checked} APPEND PROPERTY COMPILE_OPTIONS ${PETRICHOR_FUZZ_SANITIZERS})
    list(FILTER checked INCLUDE REGEX "/src/(${parsers})")
    set_property(SOURCE ${checked} APPEND PROPERTY COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
    set_property(SOURCE ${PROJECT_SOURCE_DIR}/src/base/arena.c APPEND PROPERTY COMPILE_DEFINITIONS PC_FENCED_ARENAS)
endfunction()
