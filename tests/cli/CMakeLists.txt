pc_add_test(cli cli.c program.c)
pc_add_test(cli_many_files many_files.c program.c)
foreach(test test_cli test_cli_many_files)
    target_compile_definitions(${test} PRIVATE PROGRAM="$<TARGET_FILE:petrichor>"
                                               FIGURE="${PROJECT_SOURCE_DIR}/examples/scenes/figures/red.glb"
                                               SAMPLES="${PROJECT_SOURCE_DIR}/tests/loading/samples")
    target_link_libraries(${test} PRIVATE PkgConfig::PETRICHOR_SYSTEM)
    add_dependencies(${test} petrichor)
endforeach()

add_test(NAME cli_shards COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/shards.sh $<TARGET_FILE:petrichor>
                                 ${PROJECT_SOURCE_DIR}/examples/scenes/rainy-night.json)
add_test(NAME cli_interrupted COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/interrupted.py $<TARGET_FILE:petrichor>)

# Real models against reference pictures, by the corpus's own checker.
foreach(backend cpu gl)
    foreach(group static animated extension twins path-traced)
        add_test(NAME corpus_${group}_${backend}
                 COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/corpus.sh $<TARGET_FILE:petrichor> ${group} ${backend})
        set_tests_properties(corpus_${group}_${backend} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)
    endforeach()
endforeach()
