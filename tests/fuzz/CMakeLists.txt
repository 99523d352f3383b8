find_program(PYTHON python3 REQUIRED)
set(seeds ${CMAKE_CURRENT_BINARY_DIR}/seeds)
add_custom_command(
    OUTPUT ${seeds}.stamp
    COMMAND ${PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/seeds.py $<TARGET_FILE:petrichor> ${seeds}
    COMMAND ${CMAKE_COMMAND} -E touch ${seeds}.stamp
    DEPENDS petrichor seeds.py seed_models.py seed_pictures.py seed_scenes.py
    COMMENT "Writing the seeds for fuzzing"
    VERBATIM)
add_custom_target(fuzz_seeds DEPENDS ${seeds}.stamp)

add_library(fuzz_targets STATIC parcel.c targets.c trial.c)
target_include_directories(fuzz_targets PUBLIC ${PROJECT_SOURCE_DIR}/src
                                        PRIVATE ${PROJECT_BINARY_DIR}/generated/petrichor_objects)
target_compile_definitions(fuzz_targets PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(fuzz_targets PUBLIC petrichor_static)
add_dependencies(fuzz_targets petrichor_objects)

pc_add_test(fuzz replay.c)
target_link_libraries(test_fuzz PRIVATE fuzz_targets)
target_compile_definitions(test_fuzz PRIVATE SEEDS="${seeds}" FINDS="${CMAKE_CURRENT_SOURCE_DIR}/finds")
add_dependencies(test_fuzz fuzz_seeds)

# Every build compiles these, so that they cannot fall behind.
add_library(fuzzer_entry OBJECT fuzzer.c mutator.c)
target_link_libraries(fuzzer_entry PUBLIC fuzz_targets)
if(PETRICHOR_FUZZ)
    add_executable(fuzzer $<TARGET_OBJECTS:fuzzer_entry>)
    target_link_libraries(fuzzer PRIVATE fuzz_targets)
    target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzer fuzz_seeds)
endif()
