pc_add_test(water_waves waves.c)
pc_add_test(water_optics optics.c)
