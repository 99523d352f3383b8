# Each of these runs on an X server of its own.
if(NOT TARGET petrichor_window_static)
    return()
endif()

set(here ${CMAKE_CURRENT_SOURCE_DIR})
add_executable(test_window window.c own_context.c)
target_link_libraries(test_window PRIVATE petrichor_window_static petrichor_test_support PkgConfig::PETRICHOR_SDL)
add_test(NAME window COMMAND python3 -B ${here}/display.py $<TARGET_FILE:test_window>)
add_test(NAME viewer COMMAND python3 -B ${here}/viewer.py $<TARGET_FILE:petrichor> $<TARGET_FILE:example_own_window>)
set_tests_properties(window viewer PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)

if(PETRICHOR_SANITIZE MATCHES "address")
    add_library(keep_loaded MODULE keep_loaded.c)
    set_target_properties(keep_loaded PROPERTIES C_VISIBILITY_PRESET default)
    target_compile_options(keep_loaded PRIVATE -fno-sanitize=all)
    target_link_options(keep_loaded PRIVATE -fno-sanitize=all)
    set_tests_properties(window viewer PROPERTIES ENVIRONMENT
                         "LD_PRELOAD=$<TARGET_FILE:keep_loaded>;ASAN_OPTIONS=detect_leaks=1:verify_asan_link_order=0")
endif()
