# The program. It sees only the public headers.
add_executable(petrichor main.c options.c values.c output.c stage.c aim.c ground.c clip.c render.c destination.c
               guard.c studio.c worker.c sequence.c video.c bench.c info.c info_scene.c compare.c
               impostor.c pack.c tiles.c shader.c process.c files.c web.c)
target_compile_definitions(petrichor PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(petrichor PRIVATE petrichor_static PkgConfig::PETRICHOR_SYSTEM m)
set_target_properties(petrichor PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(TARGET petrichor_window_static)
    target_sources(petrichor PRIVATE view.c view_camera.c view_canvas.c view_features.c view_panel.c view_pick.c
                                     view_status.c view_timeline.c view_watch.c)
    target_link_libraries(petrichor PRIVATE petrichor_window_static)
else()
    target_sources(petrichor PRIVATE view_absent.c)
endif()
