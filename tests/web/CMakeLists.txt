# These need the target `web` and Chromium, so only `ctest -C web` runs them. The longest come first.
foreach(group Forest Scenes Page Export)
    string(TOLOWER web_${group} name)
    add_test(NAME ${name} CONFIGURATIONS web
             COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test_web.py $<TARGET_FILE:petrichor> ${group})
    set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT PETRICHOR_FONT=${PETRICHOR_FONT})
endforeach()
