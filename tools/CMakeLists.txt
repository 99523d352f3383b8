# A build for another processor cannot run the translator that it would compile, so it is given one from a native build.
set(PETRICHOR_TRANSLATOR "" CACHE FILEPATH "A petrichor_translator of this release that runs on this machine")
if(PETRICHOR_TRANSLATOR)
    add_executable(petrichor_translator IMPORTED GLOBAL)
    set_target_properties(petrichor_translator PROPERTIES IMPORTED_LOCATION ${PETRICHOR_TRANSLATOR})
else()
    add_subdirectory(translator)
endif()

if(NOT PROJECT_IS_TOP_LEVEL AND NOT PETRICHOR_TESTS)
    return()
endif()

# The schema and the reference page of scene files, from the library's field tables.
add_executable(petrichor_scene_docs EXCLUDE_FROM_ALL scene_docs/main.c scene_docs/reference.c scene_docs/schema.c)
target_include_directories(petrichor_scene_docs PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(petrichor_scene_docs PRIVATE petrichor_static PkgConfig::PETRICHOR_SYSTEM m)
add_custom_target(scene_docs
                  COMMAND petrichor_scene_docs schema > ${PROJECT_SOURCE_DIR}/docs/scene.schema.json
                  COMMAND petrichor_scene_docs reference > ${PROJECT_SOURCE_DIR}/docs/scene-reference.md)
