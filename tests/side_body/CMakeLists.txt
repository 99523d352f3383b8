pc_add_test(side_body ../side/street.c yard.c motion.c shapes.c changes.c floating.c hardship.c)
pc_add_test(side_body_absent ../side/street.c absent.c ${PROJECT_SOURCE_DIR}/src/side/body/absent.c)
