pc_add_test(side_shadows blockers.c)
