pc_add_test(bundles bundles.c)
target_compile_definitions(test_bundles PRIVATE PROGRAM="$<TARGET_FILE:petrichor>" EXAMPLES="${PROJECT_SOURCE_DIR}/examples/scenes")
add_dependencies(test_bundles petrichor)
