pc_add_test(shadows_casting casting.c yard.c)
pc_add_test(shadows_caching caching.c yard.c)
pc_add_test(shadows_cameras cameras.c yard.c)
target_include_directories(test_shadows_caching PRIVATE ${PROJECT_BINARY_DIR}/generated/petrichor_objects)
