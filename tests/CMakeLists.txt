# Each topic has a folder, with a CMakeLists.txt that lists its test programs. support/ has what they share.
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(petrichor_test_support STATIC ${support})
target_include_directories(petrichor_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(petrichor_test_support PUBLIC petrichor_static PkgConfig::CMOCKA m)
target_compile_definitions(petrichor_test_support PUBLIC _XOPEN_SOURCE=700)

# pc_add_test(NAME SOURCE...) builds the program test_NAME and runs it as the test NAME. Exit status 77 means skipped.
function(pc_add_test name)
    add_executable(test_${name} ${ARGN})
    target_link_libraries(test_${name} PRIVATE petrichor_test_support)
    add_test(NAME ${name} COMMAND test_${name})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
endfunction()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list ${lists})
    get_filename_component(folder ${list} DIRECTORY)
    add_subdirectory(${folder})
endforeach()
