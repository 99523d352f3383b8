pc_add_test(scenefile main.c fixture.c values.c keys.c groups.c changes.c assets.c robustness.c animation.c)
target_compile_definitions(test_scenefile PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
add_dependencies(test_scenefile petrichor_scene_docs)

add_test(NAME scene_docs COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/documents.py $<TARGET_FILE:petrichor_scene_docs>
                                 $<TARGET_FILE:petrichor>)
