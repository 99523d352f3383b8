pc_add_test(waves waves.c)
pc_add_test(side_basin pool.c surface.c swimmers.c files.c pictures.c)
