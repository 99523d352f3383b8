# A script that CPack runs on the files of each package, before it packs them.
set(prefix ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX})

execute_process(COMMAND gzip -9 --no-name ${prefix}/${CPACK_PETRICHOR_MAN}/man1/petrichor.1 COMMAND_ERROR_IS_FATAL ANY)

# The example scenes name compiled shaders. They take too long for every build, so only packages have them.
set(program ${CPACK_PETRICHOR_BUILD}/petrichor)
set(scenes ${prefix}/${CPACK_PETRICHOR_DATA}/examples/scenes)
file(GLOB sources ${scenes}/*.glsl)
foreach(source ${sources})
    get_filename_component(name ${source} NAME_WE)
    set(bundle ${CPACK_PETRICHOR_BUILD}/packaging/${name}.pcshader)
    if(${program} IS_NEWER_THAN ${bundle} OR ${source} IS_NEWER_THAN ${bundle})
        execute_process(COMMAND ${program} shader ${name}.glsl -o ${bundle} WORKING_DIRECTORY ${scenes}
                        COMMAND_ERROR_IS_FATAL ANY)
    endif()
    file(COPY ${bundle} DESTINATION ${scenes} NO_SOURCE_PERMISSIONS)
endforeach()
