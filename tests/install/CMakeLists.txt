# The shape of what we ship. A sanitizer adds symbols and libraries of its own, so these run on plain builds only.
if(PETRICHOR_SANITIZE)
    return()
endif()

set(here ${CMAKE_CURRENT_SOURCE_DIR})
add_test(NAME installed COMMAND ${here}/installed.sh ${PROJECT_BINARY_DIR} ${CMAKE_C_COMPILER})
add_test(NAME headers COMMAND ${here}/headers.sh ${CMAKE_C_COMPILER})
add_test(NAME symbols COMMAND ${here}/symbols.py $<TARGET_FILE:petrichor_shared> $<TARGET_FILE:petrichor_static>)
add_test(NAME layers COMMAND ${here}/layers.py)
if(TARGET petrichor_window_shared)
    add_test(NAME symbols_window
             COMMAND ${here}/symbols.py $<TARGET_FILE:petrichor_window_shared> $<TARGET_FILE:petrichor_window_static>)
endif()
