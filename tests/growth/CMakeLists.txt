pc_add_test(growth growth.c)
pc_add_test(forest forest.c)
target_compile_definitions(test_forest PRIVATE FOREST="${PROJECT_SOURCE_DIR}/examples/scenes/forest.json")
