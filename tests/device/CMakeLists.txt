add_library(device_fixture STATIC fixture.c reference.c)
target_link_libraries(device_fixture PUBLIC petrichor_test_support Threads::Threads)
foreach(name paint cutout sculpt spread)
    pc_add_shader(device_fixture ${name} shaders/place.vert shaders/${name}.frag)
endforeach()
foreach(name lookup maths integers)
    pc_add_shader(device_fixture ${name} shaders/cover.vert shaders/${name}.frag)
endforeach()
pc_add_shader(device_fixture fetch shaders/fetch.vert shaders/fetch.frag)
pc_add_shader(device_fixture features shaders/place.vert shaders/features.frag VARIANTS "mirrored=1,steps=3" "mirrored=0,steps=2")

foreach(name determinism gl_backend gl_absent)
    pc_add_test(${name} ${name}.c)
    target_link_libraries(test_${name} PRIVATE device_fixture)
endforeach()
set_tests_properties(gl_absent PROPERTIES ENVIRONMENT __EGL_VENDOR_LIBRARY_FILENAMES=${CMAKE_CURRENT_BINARY_DIR}/none.json)

add_executable(test_conformance conformance.c raster.c vertices.c depth_stencil.c targets.c sampling.c
                                cubes_and_shadows.c language.c validation.c lifetime.c)
target_link_libraries(test_conformance PRIVATE device_fixture)

function(add_conformance_run name backend)
    add_test(NAME conformance_${name} COMMAND test_conformance ${backend})
    set_tests_properties(conformance_${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600 ENVIRONMENT "${ARGN}")
endfunction()

add_conformance_run(cpu cpu PETRICHOR_CPU=)
add_conformance_run(cpu_avx2 cpu PETRICHOR_CPU=avx2)
add_conformance_run(cpu_baseline cpu PETRICHOR_CPU=baseline)
add_conformance_run(gl_core gl-core)
# Mesa can be held to the oldest versions that we support.
add_conformance_run(gl_core_bare gl-core-bare MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330)
add_conformance_run(gl_es gl-es MESA_GLES_VERSION_OVERRIDE=3.0)
