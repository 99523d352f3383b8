pc_add_test(render_cameras cameras.c)
pc_add_test(render_environments environments.c)
pc_add_test(render_lights lights.c)
pc_add_test(render_materials materials.c)
pc_add_test(render_meshes meshes.c)
pc_add_test(render_detail detail.c)
pc_add_test(render_tiles tiles.c)
target_compile_definitions(test_render_tiles PRIVATE SCENES="${PROJECT_SOURCE_DIR}/examples/scenes")
pc_add_test(render_engine engine.c)

pc_add_test(render_examples examples.c)
add_dependencies(test_render_examples example_minimal example_still_life example_rainy_night example_waving_walker)
target_compile_definitions(test_render_examples PRIVATE MINIMAL="$<TARGET_FILE:example_minimal>"
                                                        STILL_LIFE="$<TARGET_FILE:example_still_life>"
                                                        RAINY_NIGHT="$<TARGET_FILE:example_rainy_night>"
                                                        WAVING_WALKER="$<TARGET_FILE:example_waving_walker>"
                                                        FIGURE="${PROJECT_SOURCE_DIR}/examples/scenes/figures/red.glb")
add_test(NAME figures COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/figures.sh)
add_test(NAME readme COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/readme.sh)
