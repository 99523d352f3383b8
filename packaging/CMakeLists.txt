# What an installed program has around it: a copyright file, a man page and completion for shells.
set(notices ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/docs/font-licence.txt)
set_property(DIRECTORY PROPERTY CMAKE_CONFIGURE_DEPENDS ${notices})
file(READ ${PROJECT_SOURCE_DIR}/LICENSE licence)
file(READ ${PROJECT_SOURCE_DIR}/docs/font-licence.txt font_licence)
file(CONFIGURE OUTPUT copyright CONTENT "Petrichor\n\n@licence@\n@font_licence@" @ONLY)
set(out ${CMAKE_CURRENT_BINARY_DIR})
set(data ${CMAKE_INSTALL_DATADIR})
install(FILES ${out}/copyright DESTINATION ${data}/doc/petrichor)

if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
    message(STATUS "There is no emulator to run petrichor --help, so there will be no man page or completion")
    return()
endif()

set(forms man bash zsh fish)
list(TRANSFORM forms APPEND .awk OUTPUT_VARIABLE writers)
list(TRANSFORM forms PREPEND petrichor. OUTPUT_VARIABLE outputs)
add_custom_command(
    OUTPUT ${outputs}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/from_help.sh ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:petrichor>
    DEPENDS petrichor from_help.sh help.awk ${writers}
    COMMENT "Writing the man page and the completion"
    VERBATIM)
add_custom_target(petrichor_help ALL DEPENDS ${outputs})

install(FILES ${out}/petrichor.man DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 RENAME petrichor.1)
install(FILES ${out}/petrichor.bash DESTINATION ${data}/bash-completion/completions RENAME petrichor)
install(FILES ${out}/petrichor.zsh DESTINATION ${data}/zsh/vendor-completions RENAME _petrichor)
install(FILES ${out}/petrichor.fish DESTINATION ${data}/fish/vendor_completions.d)
