# The manual's code, compiled against the public headers. A sanitizer would add nothing.
if(PETRICHOR_SANITIZE)
    return()
endif()

add_test(NAME manual COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/manual.py ${CMAKE_C_COMPILER} $<TARGET_FILE_DIR:petrichor_shared>)
