pc_add_test(side_body ../side/street.c yard.c motion.c shapes.c changes.c floating.c hardship.c)
pc_add_test(side_body_absent ../side/street.c absent.c ${PROJECT_SOURCE_DIR}/src/side/body/absent.c)

if(PETRICHOR_HAS_BOX2D)
    add_test(NAME cellar_is_repeatable
             COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/repeatable.sh $<TARGET_FILE:petrichor>
                     ${PROJECT_SOURCE_DIR}/examples/scenes/flooded-cellar.json)
endif()
