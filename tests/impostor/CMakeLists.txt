pc_add_test(impostor_bake bake.c)
pc_add_test(impostor_files files.c)
target_compile_definitions(test_impostor_files PRIVATE SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")
